//! The map, its hexes, and land kept as counts.

use std::sync::Arc;

use toml::{Table, Value};

use super::Writer;
use super::entry::{Written, all, entry, one_or_all};
use crate::campaign::{CourseEntry, CourseKind, MapEntry};
use crate::kingdom::{Hex, Land, Where};
use crate::rules::{Catalog, Id, Thing};
use crate::source::{Spanned, fold};

/// The tables `map`, `hexes` and `land`.
pub(super) fn land(writer: Writer, land: &Land, map: Option<&MapEntry>) -> Table {
    let Land {
        stagger,
        hexes,
        counted,
        counted_features,
        unseen_size,
        // These have entries of their own.
        settlements: _,
        manors: _,
        // These follow from the rest.
        viewpoint: _,
        by_label: _,
        by_position: _,
        summary: _,
        other_summaries: _,
        last_hex_sums: _,
    } = land;
    let courses = map.iter().flat_map(|map| &map.courses).flat_map(|course| stretches(writer, course));
    let known = hexes.iter().filter(|hex| !hex.origin.is_hidden());
    let by_terrain =
        counts(writer, &writer.rules.terrain, counted.iter().filter_map(|&(kind, count)| Some((kind?, count))));
    let others = land.counted_size() - by_terrain.values().filter_map(Value::as_integer).sum::<i64>();
    let (count, others) = if by_terrain.is_empty() { (others.into(), 0) } else { (Value::from(by_terrain), others) };
    entry! {
        "map" => entry! { "stagger" => stagger.map(|stagger| stagger.word()), "course" => all(courses) },
        "hexes" => known.map(|known| (known.label.to_string(), hex(writer, known).into())).collect::<Table>(),
        "land" => entry! {
            "hexes" => count,
            "other_hexes" => others,
            "has" => counts(writer, &writer.rules.features, counted_features.iter().copied()),
            "undisclosed" => *unseen_size,
        },
    }
}

/// In the order of the rules, since the order in which they came could tell of something hidden.
fn counts<T: Thing>(
    writer: Writer,
    catalog: &Catalog<T>,
    counts: impl Iterator<Item = (Id<T>, Spanned<i64>)>,
) -> Table {
    let mut counts: Vec<_> = counts.filter(|(_, count)| count.value > 0).collect();
    counts.sort_by_key(|(kind, _)| kind.index());
    counts
        .into_iter()
        .filter_map(|(kind, count)| Some((writer.name(catalog, kind)?.into(), count.value.into())))
        .collect()
}

fn hex(writer: Writer, hex: &Hex) -> Table {
    let Hex { label, name, position, terrain, has, claimed, claimed_in, cut_off, origin: _ } = hex;
    entry! {
        "terrain" => terrain.and_then(|terrain| writer.name(&writer.rules.terrain, terrain)),
        "name" => name.as_ref(),
        "at" => position.filter(|&at| Land::position_of(label) != Some(at)).map(|(column, row)| all([column, row])),
        "has" => one_or_all(has.iter().map(|has| writer.name(&writer.rules.features, has.value))),
        "claimed" => *claimed,
        "claimed_in" => claimed_in.filter(|_| *claimed),
        "cut_off_in" => *cut_off,
    }
}

/// The parts of a river or a road that the players' map shows. The rest is unexplored, or only planned.
fn stretches(writer: Writer, course: &CourseEntry) -> Vec<Table> {
    let (land, features) = (writer.kingdom.land(), &writer.rules.features);
    let carries = |hex: &Id<Hex>| {
        let looks =
            land[*hex].has.iter().map(|has| features[has.value].icon.as_deref().unwrap_or(features.name(has.value)));
        looks.map(fold).any(|look| look.parse::<CourseKind>() == Ok(course.kind))
    };
    let hexes: Vec<_> = course.hexes.iter().map(|name| label(writer, land.find_hex(name).filter(carries)?)).collect();
    let stretch = |hexes: &[_]| {
        entry! { "type" => course.kind.word(), "name" => course.name.as_ref(), "hexes" => all(hexes.iter().copied()) }
    };
    hexes.split(Option::is_none).filter(|hexes| !hexes.is_empty()).map(stretch).collect()
}

/// None for a hidden hex.
pub(super) fn label(writer: Writer<'_>, hex: Id<Hex>) -> Option<&Arc<str>> {
    let hex = &writer.kingdom.land()[hex];
    (!hex.origin.is_hidden()).then_some(&hex.label)
}

pub(super) fn labels(writer: Writer, hexes: &[Id<Hex>]) -> Value {
    all(hexes.iter().map(|&hex| label(writer, hex)))
}

/// The key `hex` or `terrain`.
pub(super) fn site(writer: Writer, place: Where) -> Table {
    let (key, value) = match place {
        Where::Hex(hex) => ("hex", label(writer, hex).written()),
        Where::Counted(terrain) => ("terrain", terrain.and_then(|it| writer.name(&writer.rules.terrain, it)).written()),
    };
    value.map(|value| (key.to_owned(), value)).into_iter().collect()
}
