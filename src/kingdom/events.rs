//! Events that go on from month to month, what they demand, and what they forbid.

use super::land::frontier;
use super::{Hex, Kingdom, Origin, PlacedBuilding, Settlement, Where};
use crate::campaign::Lots;
use crate::rules::{Building, Demand, Event, Feature, Id, Target};
use crate::source::{Code, Diagnostic, Span};

/// An event and the place that it struck; among the kingdom's `events`, one that goes on.
#[derive(Clone, Debug)]
pub struct RunningEvent {
    pub kind: Id<Event>,
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    /// Whether `hex` is only where its settlement lies.
    pub aimed_at_town: bool,
    /// The district and lot that it occupies.
    pub lot: Option<(usize, Lots)>,
    /// False for one that has spread and strikes first next month, at a place still to be named.
    pub begun: bool,
    pub passes_in_a_row: i64,
    pub origin: Origin,
}

impl RunningEvent {
    /// Its hex, unless that would point at a hidden settlement.
    pub fn known_hex(&self, kingdom: &Kingdom) -> Option<Id<Hex>> {
        let is_hidden = |town: Id<Settlement>| kingdom.land()[town].origin.is_hidden();
        self.hex.filter(|_| !(self.aimed_at_town && self.settlement.is_some_and(is_hidden)))
    }

    /// Whether an edict of this turn has brought it on, at a known place, for this turn's Event phase.
    pub fn is_provoked_in(&self, turn: i64) -> bool {
        !self.begun && self.origin.since == turn
    }
}

/// Something that the people want done by the next Event phase.
#[derive(Clone, Debug)]
pub struct Petition {
    pub event: RunningEvent,
    pub demand: Demand,
    pub buildings: Vec<Id<Building>>,
    pub improvement: Option<Id<Feature>>,
    pub demolish: bool,
    /// How many there were when it was made.
    pub before: i64,
}

/// The error for an event whose place is no part of the kingdom.
pub fn check_place(kingdom: &Kingdom, event: &RunningEvent, span: Span) -> Option<Diagnostic> {
    let problem = match (kingdom.rules.events[event.kind].target, event.settlement, event.hex) {
        (Target::Leader | Target::Wilds | Target::Hexes, ..) => None,
        // A manor with its own books may stand in no kingdom.
        _ if kingdom.viewpoint().is_some() => None,
        (Target::Hex, _, Some(hex)) => frontier::check_claimed(kingdom, Where::Hex(hex), span),
        (_, Some(settlement), _) => frontier::check_town(kingdom, settlement, span),
        _ => None,
    };
    let hint = "an event there no longer concerns the kingdom: leave it out";
    problem.map(|problem| Diagnostic { hints: vec![hint.into()], ..problem })
}

/// Whether the kingdom has lost the place where an event goes on, and so is rid of it.
pub fn is_left_behind(kingdom: &Kingdom, event: &RunningEvent) -> bool {
    event.begun && check_place(kingdom, event, Span::default()).is_some()
}

/// The error for work in a settlement that an event has stopped. Work on no building is on no lot.
pub fn check_work(
    kingdom: &Kingdom,
    settlement: Id<Settlement>,
    built: Option<&PlacedBuilding>,
    span: Span,
) -> Option<Diagnostic> {
    let town = &kingdom.land()[settlement];
    // A manor with its own books also suffers those of the kingdom's events that strike its own ground.
    let above = kingdom.viewpoint().into_iter().flat_map(|_| &kingdom.books(None).events);
    let above = above.filter(|event| event.settlement.is_some() || event.hex.is_some());
    kingdom.events.iter().chain(above).filter(|event| event.begun).find_map(|event| {
        let kind = &kingdom.rules.events[event.kind];
        let block = kind.blocks.as_ref().filter(|block| block.building)?;
        let is_here = match (event.settlement, event.hex) {
            (_, Some(hex)) if kind.target == Target::Hex => town.hex == Some(hex),
            (Some(struck), _) => struck == settlement,
            (None, Some(hex)) => town.hex == Some(hex),
            (None, None) => kind.target == Target::Kingdom,
        };
        let on_lot = event.lot.map_or(kind.target != Target::FreeLot, |(district, lot)| {
            built.is_some_and(|built| built.district == Some(district) && built.lots().overlaps(lot))
        });
        (is_here && on_lot && town.count(&block.unless, &kingdom.rules) == 0).then(|| {
            let message = format!("nothing can be built here while {} lasts", kingdom.rules.events.name(event.kind));
            let hint = match &block.unless[..] {
                [] => "wait until the event has ended".to_owned(),
                kinds => format!("only a settlement with a {} can build", kingdom.rules.buildings.either(kinds)),
            };
            Diagnostic::error(Code::Blocked, span, message).see(event.origin.span(), "it began here").hint(hint)
        })
    })
}
