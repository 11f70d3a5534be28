//! The kingdom's state; its totals; and what is legal and what it costs, as functions of that state.

pub mod abroad;
pub mod allowance;
mod books;
mod cause;
pub mod council;
pub mod edicts;
pub mod events;
mod holdings;
#[cfg(test)]
mod holdings_tests;
pub mod items;
pub mod land;
pub mod lookup;
pub mod manors;
mod modifiers;
pub mod money;
pub mod position;
mod rule;
pub mod secrets;
pub mod settlements;
pub mod standing;
mod terms;
pub mod totals;
pub mod war;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub use abroad::realms::{Realm, Regard, Tie};
pub use abroad::routes::{Progress, Route};
pub use allowance::{Allowance, BUILDINGS, CLAIMS, SETTLEMENTS};
pub use books::Books;
pub use cause::{Cause, Origin, Reason};
pub use council::fame::{Repute, Title};
pub use council::{Person, Seat};
pub use edicts::affairs::{Affairs, Crafting, Expedition, OpenOffer};
pub use edicts::endowments::Endowed;
pub use edicts::festivals::HeldFestival;
pub use events::{Petition, RunningEvent};
pub use holdings::read_town;
pub use items::Item;
pub use land::{Hex, Land, Where};
pub use lookup::unknown;
pub use manors::ladder::Rung;
pub use manors::{Manor, Village};
pub use modifiers::{Modifier, Scope, Until};
pub use rule::Rule;

pub use settlements::prices::{Plan, Quote, Saving};
pub use settlements::{Condition, District, HeldAttribute, Notable, PlacedBuilding, Rubble, Settlement, Spot, Work};
pub use standing::{SettlementFigures, Standing};
pub use terms::{Category, Term, TermSink, Totals};
pub use war::army::{Army, Command, Officer};
pub use war::forces::Shelter;
pub use war::manpower::{Depot, Levy};
pub use war::strength::{Asset, Held, Strength};

use crate::campaign::Stagger;
use crate::rules::{Id, Rules};

/// One land, and the books of all who hold it. One set of books is open, and its fields are read and written as the
/// kingdom's own: so `kingdom.treasury` is a manor's while its month is played, and one rule serves both.
///
/// Cheap to clone. Hexes, settlements, buildings, people and reasons are never removed, so their ids hold for good.
#[derive(Clone, Debug)]
pub struct Kingdom {
    /// The turn being played, or last played; one before the first for the opening position.
    pub turn: i64,
    pub reasons: Arc<Vec<Reason>>,
    pub items: Arc<Vec<Item>>,
    /// Items that left the market unsold, so that a later mention of one can be told from a slip.
    pub withdrawn_items: Arc<Vec<Item>>,
    pub notables: Arc<Vec<Notable>>,
    pub secrets: secrets::Secrets,
    land: Arc<Land>,
    /// The kingdom's, and then each manor's.
    books: Vec<Arc<Books>>,
}

impl Deref for Kingdom {
    type Target = Books;

    fn deref(&self) -> &Books {
        self.books(self.viewpoint())
    }
}

impl DerefMut for Kingdom {
    fn deref_mut(&mut self) -> &mut Books {
        self.books_mut(self.viewpoint())
    }
}

fn position(manor: Option<Id<Manor>>) -> usize {
    manor.map_or(0, |manor| manor.index() + 1)
}

impl Kingdom {
    /// A kingdom with no land, and empty books.
    pub fn new(rules: Arc<Rules>, stagger: Option<Stagger>) -> Self {
        let (reasons, items, withdrawn_items, secrets) = Default::default();
        let (land, books) = (Arc::new(Land::new(stagger)), vec![Arc::new(Books::new(rules))]);
        Self { turn: 0, notables: Arc::default(), reasons, items, withdrawn_items, secrets, land, books }
    }

    pub fn land(&self) -> &Land {
        &self.land
    }

    /// The only way to change hexes and settlements, so that their cached totals are never stale.
    pub fn land_mut(&mut self) -> &mut Land {
        let land = Arc::make_mut(&mut self.land);
        let others = land.other_summaries.drain(..).map(|(_, summary)| summary);
        if let Some(hexes) = others.chain(land.summary.take()).find_map(|summary| summary.hexes.clone()) {
            land.last_hex_sums = Some(hexes);
        }
        land
    }

    pub fn size(&self) -> i64 {
        self.land.size()
    }

    /// The books of a manor, or else of the kingdom, whichever are open.
    pub fn books(&self, manor: Option<Id<Manor>>) -> &Books {
        &self.books[position(manor)]
    }

    fn books_mut(&mut self, manor: Option<Id<Manor>>) -> &mut Books {
        Arc::make_mut(&mut self.books[position(manor)])
    }

    /// The manor whose books are open, if the kingdom's are not.
    pub fn viewpoint(&self) -> Option<Id<Manor>> {
        self.land.viewpoint
    }

    /// With a manor's books open, its villages are the settlements and its size is their number.
    pub fn open_books(&mut self, manor: Option<Id<Manor>>) {
        let land = Arc::make_mut(&mut self.land);
        land.other_summaries.extend(land.summary.take().map(|summary| (land.viewpoint, summary)));
        if let Some(at) = land.other_summaries.iter().position(|&(books, _)| books == manor) {
            land.summary = land.other_summaries.swap_remove(at).1.into();
        }
        land.viewpoint = manor;
    }

    /// A copy with a manor's books open.
    pub fn manor_view(&self, manor: Id<Manor>) -> Self {
        let mut view = self.clone();
        view.open_books(Some(manor));
        view
    }

    /// What messages call the owner of the open books.
    pub fn noun(&self) -> &'static str {
        if self.viewpoint().is_some() { "manor" } else { "kingdom" }
    }
}
