//! A list of settlements or of buildings: a row for each, or a count in a column for each.

use super::cells::{self, Mention, Why};
use super::headers::Header;
use super::plan::Source;
use super::settlements::{Town, Wanted};
use super::tables::{Row, Table};
use super::{Importer, Remark, land, lots, titles};
use crate::campaign::{GridPlace, Lots, MOST_BUILDINGS, Side};
use crate::rules::Stat;
use crate::source::{fold, own_name};

/// The columns that are headed by a settlement's name, in a table with a row for each building.
pub fn settlement_columns(importer: &Importer, table: &Table) -> Vec<(usize, String)> {
    let names = importer.settlement_names();
    let named = |&(column, heading, header): &(usize, &str, Option<Header>)| {
        let name = names.iter().find(|name| own_name(name) == own_name(heading) && header.is_none())?;
        Some((column, name.clone()))
    };
    table.columns.iter().filter(|_| table.has("building") && !table.has("settlement")).filter_map(named).collect()
}

pub fn read(importer: &mut Importer, table: &Table, whole: &Source) -> Result<(), Why> {
    let by_column = settlement_columns(importer, table);
    if !by_column.is_empty() {
        importer.each_row(table, |importer, row, source| {
            for (column, name) in &by_column {
                let count = count_of(table.sheet.get((row.number, *column)))?;
                let mention = cells::named(&importer.rules.buildings, row.text("building")?).map(Mention::of);
                let wanted =
                    (count > 0).then(|| wanted(importer, mention?, Some(count), &[], None, source)).transpose()?;
                Town::named(importer, name, source)?.listed.extend(wanted.unwrap_or_default());
            }
            Ok(())
        });
        return Ok(());
    }
    let is_catalog = is_catalog(importer, table);
    refuse_without_counts(table, is_catalog)?;
    let starts_with_heading =
        table.rows.first().is_some_and(|&number| heading(importer, Row { table, number }).is_some());
    let mut place = match table.has("settlement") || starts_with_heading {
        true => importer.settlement.map(|name| (name.to_owned(), None)),
        false => Some(titles::place(importer, table.sheet, table.title, whole)?),
    };
    importer.each_row(table, |importer, row, source| {
        // A settlement's name may stand once, over or beside all its rows.
        let heading = heading(importer, row);
        if let Some(name) = row.given("settlement")?.or(heading.map(str::to_owned)) {
            let is_same = place.as_ref().is_some_and(|(last, _)| own_name(last) == own_name(&name));
            let district =
                place.take().and_then(|(_, district)| district).filter(|_| is_same && !table.has("settlement"));
            place = Some((name, district));
            if row.lone_text().is_some() {
                let is_followed = table.rows.last() != Some(&row.number) || heading.is_some();
                return if is_followed { Ok(()) } else { Err("it gives no hex and no building".into()) };
            }
        }
        let (name, district) = place.as_mut().ok_or("it names no settlement")?;
        if let Some(given) = row.given("district")? {
            *district = Some(given);
        }
        settlement(importer, row, source, name, district.as_deref(), is_catalog)
    });
    Ok(())
}

/// A settlement's name on a row by itself.
fn heading<'a>(importer: &Importer, row: Row<'a>) -> Option<&'a str> {
    row.lone_text().filter(|text| importer.settlement_names().iter().any(|name| own_name(name) == own_name(text)))
}

/// Whether it lists most of the buildings that there are, as a price list or a form to fill in does.
fn is_catalog(importer: &Importer, table: &Table) -> bool {
    let texts = table.column(Header::Key("building")).into_iter().flat_map(|column| table.texts(column));
    let kinds: Vec<_> = texts.filter_map(|text| importer.rules.buildings.find(text)).collect();
    let distinct = kinds.iter().collect::<std::collections::HashSet<_>>().len();
    distinct == kinds.len() && distinct > 20 && !table.has("settlement") && !table.has("lot")
}

/// A row is one building only if nothing suggests that its count stands elsewhere.
fn refuse_without_counts(table: &Table, is_catalog: bool) -> Result<(), Why> {
    let is_figure = |heading: &str| {
        let common = ["cost", "bp", "price", "lot", "size", "turn", "month", "year", "no", "id", "unrest", "total"];
        fold(heading).is_empty()
            || heading.parse::<Stat>().is_ok()
            || common.iter().any(|word| fold(heading).starts_with(word))
    };
    let may_count = |&&(column, heading, header): &&(usize, &str, Option<Header>)| {
        let mut texts = table.texts(column).peekable();
        header.is_none()
            && !is_figure(heading)
            && texts.peek().is_some()
            && texts.all(|text| cells::whole(text).is_ok())
    };
    match table.columns.iter().find(may_count) {
        _ if table.has("count") || table.has("lot") || !table.has("building") => Ok(()),
        Some((_, heading, _)) => Err(format!(
            "\"{heading}\" may count buildings; head it Count, or add a [[settlement]] of that name, or delete it"
        )),
        None if is_catalog => {
            Err("it looks like a price list, since it names so many buildings and has no Count".into())
        }
        None => Ok(()),
    }
}

fn count_of(text: &str) -> Result<i64, Why> {
    let text = cells::sound(text)?;
    if fold(text) == "na" {
        return Err(format!("its count is \"{text}\""));
    }
    let count =
        cells::whole(text.trim_matches(['x', '×'])).or_else(|why| cells::flag(text).map(i64::from).map_err(|_| why))?;
    let too_many = || format!("{count} is no count of buildings, which is 0 to {MOST_BUILDINGS}");
    (0..=MOST_BUILDINGS).contains(&count).then_some(count).ok_or_else(too_many)
}

fn settlement(
    importer: &mut Importer,
    row: Row,
    source: &Source,
    name: &str,
    district: Option<&str>,
    is_catalog: bool,
) -> Result<(), Why> {
    let side = |text: &String| text.parse::<Side>().map_err(|advice| format!("\"{text}\" is no border; {advice}"));
    let water: Vec<Side> = cells::items(row.text("water")?).iter().map(side).collect::<Result<_, _>>()?;
    let (hex, capital) =
        (row.given("hex")?.map(|text| land::label(importer, &text)), cells::flag(row.text("capital")?)?);
    let mut all = Vec::new();
    for (header, text) in row.cells() {
        if let Header::Building(kind) = header {
            all.extend(wanted(importer, Mention::of(kind), Some(count_of(text)?), &[], district, source)?);
        }
    }
    let mentions = cells::mentions(importer.rules, row.text("building")?);
    let text = row.text("count")?;
    let count = if text.is_empty() { is_catalog.then_some(0) } else { Some(count_of(text)?) };
    let places = places(row.text("lot")?)?;
    if mentions.len() != 1 && (count.is_some_and(|count| count > 1) || !places.is_empty()) {
        return Err("it has a count or a lot, but does not name just one building".into());
    }
    let is_alone = mentions.len() == 1;
    for mention in mentions.into_iter().filter(|_| count != Some(0)) {
        let own = mention.and_then(|mut mention| {
            mention.name = row.given("name")?.filter(|_| is_alone).or(mention.name);
            mention.notes = row.notes().filter(|_| is_alone);
            mention.damaged |= cells::flag(row.text("damaged")?)? | cells::is_damaged(row.text("status")?)?;
            if count.zip(mention.count).is_some_and(|(one, other)| one != other) {
                return Err("it gives two counts that differ".to_owned());
            }
            let count = count.or(mention.count);
            wanted(importer, mention, count, &places, district, source)
        });
        match own {
            Ok(own) => all.extend(own),
            Err(why) if is_alone => return Err(why),
            Err(why) => importer.note(Remark::Unused, source, why),
        }
    }
    if count.is_none() && places.is_empty() && all.len() == 1 && row.table.has("count") {
        importer.note(Remark::Assumed, source, "its count is empty, and was taken as 1");
    }
    if all.is_empty() && hex.is_none() && !capital && water.is_empty() {
        let says_none = count == Some(0) || !row.table.has("building");
        return if says_none { Ok(()) } else { Err("it names no building".into()) };
    }
    let town = Town::named(importer, name, source)?;
    town.listed.extend(all);
    town.notes.extend(row.notes().filter(|_| !is_alone));
    town.capital |= capital;
    town.hex = town.hex.take().or(hex.map(|label| (label, source.clone())));
    town.water.extend(water.into_iter().map(|side| (district.map(str::to_owned), side)));
    Ok(())
}

fn places(text: &str) -> Result<Vec<GridPlace>, Why> {
    let mut places = Vec::new();
    for item in cells::items(text) {
        let words = || item.split(' ').map(GridPlace::parse).collect::<Option<Vec<_>>>();
        let own = GridPlace::parse(&item).map(|place| vec![place]).or_else(words);
        places.extend(own.ok_or_else(|| format!("\"{item}\" is no lot, such as B2 or C3-D4, and no border"))?);
    }
    Ok(places)
}

/// One for each place, and more that have none up to `count`.
fn wanted(
    importer: &Importer,
    mention: Mention,
    count: Option<i64>,
    places: &[GridPlace],
    district: Option<&str>,
    source: &Source,
) -> Result<Vec<Wanted>, Why> {
    // "A1, A2" may be the two lots of one Temple, and "A1-A3" three Houses.
    let size = importer.rules.buildings[mention.kind].lots.max(1);
    let all = places.iter().try_fold(Lots::default(), |all, place| Some(all.with(place.lots()?)));
    let are_own = places.iter().all(|place| place.lots().is_some_and(|lots| lots.count() == size))
        || places.len() == 1 && count.is_none();
    let tiled = all.filter(|_| !are_own).and_then(|all| lots::tiling(all, size));
    let tiled = tiled.filter(|tiled| count.is_none_or(|count| count == tiled.len() as i64));
    let places = tiled.map_or_else(|| places.to_vec(), |tiled| tiled.into_iter().map(GridPlace::from).collect());
    let count = count.map_or(places.len().max(1), |count| count.min(MOST_BUILDINGS) as usize);
    if count < places.len() {
        return Err(format!("its count is {count}, but it names {} places", places.len()));
    }
    let (mention, district) = (Mention { count: None, ..mention }, district.map(str::to_owned));
    let one = |at| Wanted {
        mention: mention.clone(),
        district: district.clone(),
        at: places.get(at).copied(),
        source: source.clone(),
    };
    Ok((0..count).map(one).collect())
}
