//! Which months and `[[chronicle]]` entries an edition has, in order, and the years that they fall in.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::campaign::{Calendar, ChronicleEntry, Date, Turn};
use crate::replay::Record;
use crate::report::Edition;

/// Without a calendar.
const TURNS_A_YEAR: i64 = 12;

/// One page to be.
pub struct ChroniclePage<'a> {
    pub route: String,
    pub former_route: Option<String>,
    pub month: String,
    pub title: String,
    pub draft: bool,
    pub hidden: bool,
    /// None if the journal has nothing of that year.
    pub year: Option<Year>,
    /// A month's own; for an entry, the last before it.
    pub record: &'a Record,
    pub kind: PageKind<'a>,
}

#[derive(Clone, Copy)]
pub enum PageKind<'a> {
    Month(&'a Turn),
    /// With the entry before it.
    Entry(&'a ChronicleEntry, Option<&'a ChronicleEntry>),
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Year {
    /// "4711", or "Year 2".
    pub name: String,
    pub route: String,
}

impl ChroniclePage<'_> {
    pub fn is_month(&self) -> bool {
        matches!(self.kind, PageKind::Month(_))
    }

    /// Whether the players' edition has it.
    pub fn is_published(&self) -> bool {
        !self.draft && !self.hidden
    }

    /// "Gozran 4711: The ford is bridged".
    pub fn full_title(&self) -> String {
        let parts = [self.month.as_str(), self.title.as_str()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

/// The page of the turn with this number, if the edition has one.
pub fn route_of(edition: &Edition, turn: i64) -> Option<String> {
    let index = usize::try_from(turn - edition.history.opening.number - 1).ok()?;
    let turns = edition.content.campaign.turns.get(index).filter(|_| index < edition.history.months.len());
    turns.filter(|turn| edition.gm || !turn.notes.hidden).map(|_| format!("chronicle/{turn:03}"))
}

pub fn leaves<'a>(edition: &Edition<'a>) -> Vec<ChroniclePage<'a>> {
    let mut leaves = months(edition);
    let entries = entries(edition, &leaves);
    leaves.extend(entries);
    // An entry follows the month that it is dated in.
    leaves.sort_by_key(|leaf| leaf.record.number);
    leaves
}

fn months<'a>(edition: &Edition<'a>) -> Vec<ChroniclePage<'a>> {
    let mut draft = false;
    let leaf = |(turn, record): (&'a Turn, &'a Record)| {
        // What follows a plan is a plan.
        draft |= turn.draft;
        Some(ChroniclePage {
            route: route_of(edition, record.number)?,
            former_route: None,
            month: record.name.clone(),
            title: turn.title.as_deref().unwrap_or_default().into(),
            draft,
            hidden: turn.notes.hidden,
            year: (!draft).then(|| year_of(edition, record.date, record.number)),
            record,
            kind: PageKind::Month(turn),
        })
    };
    edition.content.campaign.turns.iter().map(|turn| &**turn).zip(&edition.history.months).filter_map(leaf).collect()
}

fn year_of(edition: &Edition, date: Option<Date>, turn: i64) -> Year {
    let number = date.map_or((turn - 1) / TURNS_A_YEAR + 1, |date| date.year);
    let name = date.map_or(format!("Year {number}"), |_| edition.content.campaign.calendar.year_name(number));
    Year { name, route: format!("chronicle/{}-{number}", if date.is_some() { "year" } else { "reign" }) }
}

/// Entries that give no `number`, or one that is taken, are counted in order. Hidden ones count, so that none moves.
fn numbers(entries: &[ChronicleEntry]) -> Vec<i64> {
    let mut taken = BTreeSet::new();
    let given: Vec<_> = entries.iter().map(|entry| entry.number.filter(|&number| taken.insert(number))).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    given.into_iter().filter_map(|number| number.or_else(|| free.next())).collect()
}

fn entries<'a>(edition: &Edition<'a>, months: &[ChroniclePage<'a>]) -> Vec<ChroniclePage<'a>> {
    let campaign = &edition.content.campaign;
    let played = campaign.turns.iter().take_while(|turn| !turn.draft).count();
    let (mut leaves, mut before, mut record) = (Vec::new(), None, &edition.history.opening);
    for (number, entry) in numbers(&campaign.chronicle).into_iter().zip(&campaign.chronicle) {
        let date = entry.month.as_ref().and_then(|month| campaign.calendar.parse(month).ok());
        let is_by_then = |record: &&Record| match (date, record.date) {
            (Some(date), Some(then)) => then <= date,
            _ => entry.month.as_ref().is_some_and(|month| *month.value == record.name),
        };
        let is_secret = entry.draft || entry.notes.hidden;
        let now = edition.history.months.iter().take(played).rfind(is_by_then).unwrap_or(record);
        record = if is_secret { record } else { now };
        // With `--turn`, it may not have been written yet.
        let number_given = entry.month.as_ref().and_then(Calendar::parse_numbered);
        let is_later = date.zip(edition.now().date).is_some_and(|(date, today)| date > today)
            || number_given.is_some_and(|number| number > edition.now().number);
        let is_to_come = is_later && edition.history.months.len() < played;
        if is_to_come || is_secret && !edition.gm {
            continue;
        }
        let year = date.map(|date| year_of(edition, Some(date), 0));
        let is_free = played == 0 && route_of(edition, number).is_none() || number < campaign.kingdom.first_turn;
        let title = entry.title.as_deref().or(entry.month.is_none().then_some("Untitled"));
        leaves.push(ChroniclePage {
            route: format!("chronicle/entry-{number:03}"),
            former_route: is_free.then(|| format!("chronicle/{number:03}")),
            month: entry.month.as_ref().map(|month| month.to_string()).unwrap_or_default(),
            title: title.unwrap_or_default().into(),
            draft: entry.draft,
            hidden: entry.notes.hidden,
            year: year.filter(|year| months.iter().any(|month| month.year.as_ref() == Some(year))),
            record: now,
            kind: PageKind::Entry(entry, before),
        });
        before = if is_secret { before } else { Some(entry) };
    }
    leaves
}
