//! A table of armies.

use toml::{Table as Keys, Value};

use super::cells::{self, Why};
use super::headers::Header;
use super::plan::{Entry, Kind, Source};
use super::tables::{Row, Table};
use super::{Importer, land};
use crate::campaign::ArmyEntry;
use crate::kingdom::lookup;
use crate::source::own_name;

pub fn read(importer: &mut Importer, table: &Table) {
    importer.each_row(table, army);
}

fn army(importer: &mut Importer, row: Row, source: &Source) -> Result<(), Why> {
    let name = row.given("name")?.ok_or("it names no army")?;
    let mut keys = Keys::from_iter([("name".to_owned(), name.clone().into())]);
    // In the format's order, whatever that of the columns.
    for key in super::headers::army_keys().skip(1) {
        let text = row.under(Header::Key(key))?;
        let is_unsaid = cells::is_nothing(text) && !(key == "active" && row.table.has(key));
        if !is_unsaid {
            let (key, value) = value(importer, key, text).map_err(|why| format!("under {key}, {why}"))?;
            keys.insert(key.into(), value);
        }
    }
    keys.retain(|key, value| value.as_bool() != Some(key == "active"));
    keys.extend(row.notes().map(|notes| ("secret".into(), notes.into())));
    importer.vet::<ArmyEntry>(&keys)?;
    let is_earlier = |entry: &Entry| entry.kind == Kind::Army && own_name(&entry.key) == own_name(&name);
    if lookup::find_army(importer.opening, &name).is_some() {
        importer.already += 1;
    } else if importer.entries.iter().any(is_earlier) {
        return Err(format!("an earlier row has an army called \"{name}\"; give each its own name"));
    } else {
        importer.entries.push(Entry { kind: Kind::Army, key: name, keys, source: source.clone() });
    }
    Ok(())
}

fn value(importer: &Importer, key: &'static str, text: &str) -> Result<(&'static str, Value), Why> {
    let (sizes, line) = (&importer.rules.war.sizes, cells::one_line(text));
    let value = match key {
        "size" => {
            // "Medium (100)", or only the 100.
            let text = cells::bracketed(text).map_or(text, |(size, _)| size);
            let by_count = sizes.iter().find(|(_, size)| cells::whole(text) == Ok(size.soldiers));
            let size = by_count.map_or_else(|| cells::named(sizes, text), |(id, _)| Ok(id))?;
            sizes.name(size).to_lowercase().into()
        }
        "cr" | "acr" => rating(text),
        "hit_die" => cells::whole(text.to_lowercase().trim_start_matches("1d").trim_start_matches('d'))?.into(),
        "level" | "speed" | "morale" | "wounds" | "hp" | "dv" | "om" | "consumption" => cells::whole(text)?.into(),
        "ranged" | "mercenary" | "active" => cells::flag(text)?.into(),
        "tactics" | "resources" | "abilities" => {
            let parts = text.split([',', ';', '\n']).map(|part| part.trim().to_lowercase());
            parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().into()
        }
        // "Location" may give either.
        "hex" | "garrison" => {
            let label = land::label(importer, &line);
            let is_hex = importer.has_hex(&label) && !importer.towns.iter().any(|town| town.is_called(&line));
            let is_hex = key == "hex" || is_hex && lookup::find_settlement(importer.opening, &line).is_none();
            let is_town = importer.settlement_names().iter().any(|name| own_name(name) == own_name(&line));
            if !is_hex && !is_town && lookup::find_settlement(importer.opening, &line).is_none() {
                return Err(format!(
                    "there is no settlement {line}; bring in the settlements, and then this file again"
                ));
            }
            return Ok(if is_hex { ("hex", label.into()) } else { (key, line.into()) });
        }
        _ => line.into(),
    };
    Ok((key, value))
}

/// A fraction may have become a decimal. What is neither is left for the reader to refuse.
fn rating(text: &str) -> Value {
    let glyph = ["½", "⅓", "¼", "⅙", "⅛"].iter().zip([2, 3, 4, 6, 8]).find(|(glyph, _)| **glyph == text);
    let is_near =
        |parts: &i32| cells::decimal(text).is_some_and(|number| (number - 1.0 / f64::from(*parts)).abs() < 0.01);
    match (cells::whole(text), glyph.map(|(_, parts)| parts).or_else(|| [2, 3, 4, 6, 8].into_iter().find(is_near))) {
        (Ok(number), _) => number.into(),
        (_, Some(parts)) => format!("1/{parts}").into(),
        _ => text.into(),
    }
}
