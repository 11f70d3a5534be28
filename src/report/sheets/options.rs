//! The turn sheet's second page: what the council could do next month.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;

use crate::advice::options::{Offer, Options, Spots, Subject};
use crate::campaign::Turn;
use crate::document::signed;
use crate::kingdom::{Kingdom, Where, manors};
use crate::report::Edition;
use crate::report::lens::{Lens, Named};
use crate::rules::Step;

/// Few enough for one page.
const MOST_ROWS: [usize; 3] = [24, 6, 7];
const MOST_PLACES: usize = 4;

#[derive(Default, Serialize)]
pub(super) struct Choices {
    /// BP left after Consumption, unless that is rolled.
    treasury: i64,
    build: Section,
    claim: Section,
    improve: Section,
    edicts: Section,
}

#[derive(Default, Serialize)]
struct Section {
    /// The best gain for each BP first.
    rows: Vec<Row>,
    /// Those that there is room only to name.
    others: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    cost: i64,
    months: i64,
    changes: String,
    places: Vec<Named>,
    more_places: usize,
}

pub(super) fn next_month(edition: &Edition) -> Choices {
    if manors::is_only_manors(edition.kingdom()) {
        return Choices::default();
    }
    let mut options = Options::of(edition.content, edition.history, &Turn::default(), Spots::First);
    options.sort_by_gain(None);
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let section = |step: Step, most: usize| {
        let offers = options.offers.iter().filter(|offer| offer.subject.step() == step);
        // What needs the luck of a surplus is not promised.
        let offers = offers.filter(|offer| offer.is_covered);
        // Offers that differ only in their place share a row.
        let mut alike = IndexMap::<_, Vec<_>>::new();
        offers.for_each(|it| {
            alike.entry((it.subject.name(kingdom), it.cost, &it.changes, it.months)).or_default().push(it)
        });
        let mut rows: Vec<Row> = alike.values().map(|group| row(group, kingdom, lens)).collect();
        let (mut others, mut named) = (rows.split_off(most.min(rows.len())), HashSet::new());
        // Further buildings are only named, and once each.
        named.extend(rows.iter().map(|row| row.name.clone()));
        others.retain(|row| step != Step::Build || named.insert(row.name.clone()));
        Section { rows, others }
    };
    Choices {
        treasury: options.kingdom.treasury.max(0),
        build: section(Step::Build, MOST_ROWS[0]),
        claim: section(Step::Claim, MOST_ROWS[1]),
        improve: section(Step::Improve, MOST_ROWS[2]),
        edicts: section(Step::Edicts, usize::MAX),
    }
}

fn row(group: &[&Offer], kingdom: &Kingdom, lens: Lens) -> Row {
    let place = |offer: &&Offer| match offer.subject {
        Subject::Building { settlement, .. } => lens.settlement(settlement),
        Subject::Claim(Where::Hex(hex)) | Subject::Improvement(_, Where::Hex(hex)) => {
            Some(Named::plain(&*kingdom.land()[hex].label, kingdom.land()[hex].origin.is_hidden()))
        }
        subject => subject.place(kingdom).map(|terrain| Named::plain(terrain, false)),
    };
    let (offer, mut places) = (group[0], group.iter().filter_map(place).collect::<Vec<_>>());
    let more_places = places.drain(MOST_PLACES.min(places.len())..).count();
    let changes = offer.changes.iter().map(|&(changed, amount)| format!("{}\u{a0}{}", changed.title(), signed(amount)));
    let changes = changes.chain(offer.terms.iter().cloned()).collect::<Vec<_>>().join(", ");
    Row { name: offer.subject.name(kingdom), cost: offer.cost, months: offer.months, changes, places, more_places }
}
