//! The pages about the kingdom as it stands: sheets, map, council, and what is printed for the table.

pub(super) mod abroad;
pub mod bill;
pub(super) mod blanks;
pub mod chart_page;
pub(super) mod council;
pub(super) mod for_sale;
pub(super) mod front;
pub(super) mod kingdom;
pub(super) mod land;
pub(super) mod manor;
mod moves;
pub(super) mod odds;
mod ongoing;
mod options;
pub(super) mod secrets;
pub mod settlements;
pub(super) mod turn;

use serde::Serialize;

use super::edition::Told;
use super::lens::Named;
use super::{Edition, Page};
use crate::kingdom::Origin;
use crate::replay::Record;

/// A line of a sheet, such as "Government: Oligarchy".
#[derive(Serialize)]
pub(super) struct Fact {
    label: String,
    text: String,
    hidden: bool,
}

/// A figure in a box of its own.
#[derive(Serialize)]
struct Tile {
    label: String,
    value: String,
    caption: String,
}

/// A line in the history of a hex or a lot.
#[derive(Clone, Serialize)]
struct Dated {
    what: String,
    /// Without a name for what was so at the start.
    month: Named,
    hidden: bool,
}

/// Something with a story or a secret.
#[derive(Serialize)]
struct Tale {
    #[serde(flatten)]
    named: Named,
    #[serde(flatten)]
    told: Told,
}

impl Fact {
    fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self { label: label.into(), text: text.into(), hidden: false }
    }
}

impl Tile {
    fn new(label: impl Into<String>, value: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), caption: caption.into() }
    }
}

impl Edition<'_> {
    /// A page about today, with the kingdom's `arms` and the words for `when` it is.
    pub(super) fn sheet(&self, route: &str, template: &'static str, title: &str) -> Page {
        let mut page = self.page(route, template, title, self.now());
        let arms = self.arms(&mut page);
        page.set("arms", &arms);
        page.set("when", &self.when());
        page
    }

    /// "End of Pharast 4711"; empty for an opening position without a date.
    fn when(&self) -> String {
        match (self.history.months.last(), &self.history.opening) {
            (Some(month), _) => format!("End of {}", month.name),
            (None, opening) if opening.date.is_some() || opening.number > 0 => format!("Start of {}", opening.name),
            (None, _) => String::new(),
        }
    }

    /// A month's name, and its page in the chronicle. The opening position has neither.
    pub(super) fn month(&self, turn: i64) -> Named {
        if turn <= self.history.opening.number {
            return Named::default();
        }
        let route = super::chronicle::route_of(self, turn).unwrap_or_default();
        Named { name: self.record(turn).name.clone(), route, hidden: false }
    }

    /// The story of a thing from the opening position has today's figures, and any other those of its month.
    fn record_of(&self, origin: &Origin) -> &Record {
        if origin.since > self.history.opening.number { self.record(origin.since) } else { self.now() }
    }

    pub(super) fn told(&self, page: &mut Page, origin: &Origin) -> Told {
        self.tell(page, &origin.notes, self.record_of(origin))
    }

    /// Nothing for a thing that has no name for this reader, or nothing to tell.
    fn tale(&self, page: &mut Page, named: Option<Named>, origin: &Origin) -> Option<Tale> {
        Some(Tale { named: named?, told: self.told(page, origin) }).filter(|tale| !tale.told.is_empty())
    }
}

/// Each distinct item with how often it comes, in the order of first coming.
fn tally<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = (T, i64)>) -> indexmap::IndexMap<T, i64> {
    let mut counts = indexmap::IndexMap::new();
    items.into_iter().for_each(|(item, count)| *counts.entry(item).or_default() += count);
    counts
}
