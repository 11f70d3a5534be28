//! A table of hexes.

use toml::Table as Keys;

use super::cells::{self, Why};
use super::headers::Header;
use super::plan::{Entry, Kind, Source};
use super::settlements::Town;
use super::sheet::letters;
use super::tables::{Row, Table};
use super::{Importer, Remark};
use crate::campaign::HexEntry;
use crate::kingdom::Land;
use crate::rules::{Feature, Id};
use crate::source::{fold, own_name};

pub fn read(importer: &mut Importer, table: &Table) {
    if !table.has("claimed") {
        let source = Source::new(table.sheet, format!("row {}", table.head.start + 1));
        importer.note(
            Remark::Assumed,
            &source,
            "there is no column Claimed, so each explored hex was taken as claimed",
        );
    }
    importer.each_row(table, hex);
}

/// A spreadsheet drops the first 0 of 0304.
pub fn label(importer: &Importer, text: &str) -> String {
    let is_bare = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_bare && importer.campaign.map.is_some() { format!("0{text}") } else { text.to_owned() }
}

/// What two labels of one hex share.
pub fn identity(importer: &Importer, label: &str) -> String {
    let position = Land::position_of(label).filter(|_| importer.campaign.map.is_some());
    position.map_or_else(|| own_name(label), |position| format!("{position:?}"))
}

fn label_of(importer: &Importer, row: Row) -> Result<String, Why> {
    if let Some(text) = row.given("hex")? {
        return Ok(label(importer, &text));
    }
    let (column, line) = row.given("column")?.zip(row.given("row")?).ok_or("it names no hex")?;
    let column = match cells::whole(&column) {
        Ok(number @ 1..) => letters(number as usize - 1),
        Ok(_) => return Err("columns count from 1; give this hex a label under Hex".into()),
        Err(_) => column,
    };
    Ok(format!("{column}{}", cells::whole(&line)?))
}

fn hex(importer: &mut Importer, row: Row, source: &Source) -> Result<(), Why> {
    let (rules, label) = (importer.rules, label_of(importer, row)?);
    if row.cells().filter(|(_, text)| !text.is_empty()).count() < 2 {
        return Err(format!("it says nothing of \"{label}\""));
    }
    let terrain = row.given("terrain")?.map(|text| cells::named(&rules.terrain, &text)).transpose()?;
    let status = row.text("claimed")?;
    let is_unexplored =
        fold(status) == "unexplored" || row.table.has("explored") && !cells::flag(row.text("explored")?)?;
    let claimed = match fold(status).as_str() {
        _ if !row.table.has("claimed") => !is_unexplored,
        "claimed" | "owned" | "ours" | "capital" => true,
        "unclaimed" | "notclaimed" | "explored" | "unexplored" => false,
        _ => cells::flag(status)?,
    };
    let hidden = is_unexplored && !claimed || cells::flag(row.text("hidden")?)?;
    let has = features(importer, row)?;

    let mut keys = Keys::new();
    keys.extend(terrain.map(|id| ("terrain".into(), rules.terrain.name(id).into())));
    keys.extend(claimed.then(|| ("claimed".into(), true.into())));
    let names: Vec<&str> = has.iter().map(|&id| rules.features.name(id)).collect();
    keys.extend((!has.is_empty()).then(|| ("has".into(), names.into())));
    keys.extend(row.given("name")?.map(|name| ("name".into(), name.into())));
    keys.extend(hidden.then(|| ("hidden".into(), true.into())));
    keys.extend(row.notes().map(|notes| ("secret".into(), notes.into())));
    importer.vet::<HexEntry>(&keys)?;
    let town = row.given("settlement")?;
    if town.as_ref().is_some_and(|name| cells::flag(name) == Ok(true)) {
        return Err("it has a mark where its settlement's name should be".into());
    }

    if let Some(there) = importer.opening.land().find_hex(&label).map(|id| &importer.opening.land()[id]) {
        let has_all = has.iter().all(|&id| there.has.iter().any(|own| own.value == id));
        if !has_all || there.claimed != claimed || terrain.is_some_and(|terrain| there.terrain != Some(terrain)) {
            return Err(super::differs(&format!("hex {}", there.label)));
        }
        importer.already += 1;
    } else if importer.campaign.map.is_some() && Land::position_of(&label).is_none() {
        return Err(format!("the map cannot tell where \"{label}\" lies; label it like C4 or 0304, or take [map] out"));
    } else if !importer.labels.insert(identity(importer, &label)) {
        return Err(format!("an earlier row has hex {label}"));
    } else {
        importer.entries.push(Entry { kind: Kind::Hex, key: label.clone(), keys, source: source.clone() });
    }
    if let Some(name) = town.filter(|name| cells::flag(name).is_err()) {
        Town::named(importer, &name, source)?.hex.get_or_insert((label, source.clone()));
    }
    Ok(())
}

fn features(importer: &Importer, row: Row) -> Result<Vec<Id<Feature>>, Why> {
    let (features, mut has) = (&importer.rules.features, Vec::new());
    for (header, text) in row.cells() {
        match header {
            Header::Feature(feature) if cells::flag(cells::sound(text)?)? => has.push(feature),
            Header::Key("has") => {
                for item in cells::items(cells::sound(text)?) {
                    // The kind of a "Resource (gold)" changes no figure.
                    let item = cells::bracketed(&item)
                        .filter(|(_, remark)| cells::is_remark(remark))
                        .map_or(&*item, |it| it.0);
                    // "Farm Road" has only a space between the two.
                    let words = item.split(' ').map(|word| features.find(word)).collect::<Option<Vec<_>>>();
                    has.extend(cells::named(features, item).map(|id| vec![id]).or_else(|why| words.ok_or(why))?);
                }
            }
            _ => {}
        }
    }
    let mut seen = std::collections::HashSet::new();
    has.retain(|&feature| seen.insert(feature));
    Ok(has)
}
