//! Several buildings or districts in one short form: "House x3", `districts = 2`.

use super::DistrictEntry;
use crate::campaign::Notes;
use crate::rules::{Building, Id, Thing};
use crate::source::{Node, Read, Reader, Shape, Value};

pub const MOST_BUILDINGS: i64 = 500;
pub const MOST_DISTRICTS: usize = 50;
pub const MOST_SETTLEMENTS: usize = 250;

/// The name and the number of "House x3", "3 Houses", "3x House" or "Tenement (2)".
pub fn counted(text: &str) -> Option<(&str, i64)> {
    const TIMES: [char; 4] = ['x', 'X', '×', '*'];
    let is_digit = |letter: char| letter.is_ascii_digit();
    let text = text.trim();
    let rest = text.trim_start_matches(is_digit);
    if let Ok(count) = text[..text.len() - rest.len()].parse() {
        let after_sign = rest.trim_start().strip_prefix(TIMES).filter(|name| name.starts_with(' '));
        return Some((after_sign.or(rest.strip_prefix(' '))?.trim(), count));
    }
    let (name, count) = match text.strip_suffix(')') {
        Some(text) => text.rsplit_once('(')?,
        None => {
            let name = text.trim_end_matches(is_digit);
            (name.trim_end().strip_suffix(TIMES)?, &text[name.len()..])
        }
    };
    Some((name.trim(), count.trim_matches(TIMES).trim().parse::<u32>().ok()?.into()))
}

/// A kind of building, and how many if its name says so. A bad kind is `None`, so that its later uses can stay silent.
#[derive(Clone, Copy, Debug)]
pub struct CountedKind(pub Option<Id<Building>>, pub Option<i64>);

impl Read for CountedKind {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let is_known = |name: &str| reader.names.get(Building::NOUN).is_some_and(|names| names.find(name).is_some());
        let text = node.as_name().unwrap_or_default();
        Some(match counted(&text).filter(|_| !is_known(&text)) {
            Some((_, count)) if count > MOST_BUILDINGS => Self(
                reader.bad(node.span, "these are too many buildings", format!("the limit is {MOST_BUILDINGS}")),
                None,
            ),
            Some((name, count)) => {
                Self(Id::read(&Node { span: node.span, value: Value::Text(name.into()) }, reader), Some(count))
            }
            None => Self(Id::read(node, reader), None),
        })
    }

    fn shape() -> Shape {
        Shape::Either(vec![Id::<Building>::shape(), Shape::Pattern("[0-9]")])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Districts(pub Vec<DistrictEntry>);

impl Read for Districts {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = node.as_name().unwrap_or_default().to_lowercase();
        match text.trim_end_matches('s').trim_end_matches("district").trim().parse::<i64>() {
            Ok(count) if (0..=MOST_DISTRICTS as i64).contains(&count) => {
                let district = DistrictEntry { notes: Notes::at(node.span), ..DistrictEntry::default() };
                Some(Self(vec![district; count as usize]))
            }
            Ok(count) => reader.bad(
                node.span,
                format!("`districts` cannot be {count}"),
                format!("give a number from 1 to {MOST_DISTRICTS}"),
            ),
            Err(_) => Read::read(node, reader).map(Self),
        }
    }

    fn shape() -> Shape {
        Vec::<DistrictEntry>::shape()
    }
}
