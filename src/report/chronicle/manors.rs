//! Manors in a month's page: sentences for their deeds, and a section for each one's own month.

use serde::Serialize;

use super::narrator::{Narrator, Passage, facts};
use super::tables::{self, Figure, Ledger, Roll};
use super::things::counted;
use crate::campaign::{Headline, Turn};
use crate::kingdom::{Cause, Manor, lookup};
use crate::replay::{ManorDeed, Record};
use crate::report::edition::Told;
use crate::report::lens::Named;
use crate::report::{Edition, Page};
use crate::rules::{Id, ManorSeat};

const FIGURES: [Headline; 8] = {
    use Headline::*;
    [Population, Treasury, Consumption, Unrest, Economy, Loyalty, Stability, ControlDc]
};

#[derive(Serialize)]
pub struct ManorMonth {
    #[serde(flatten)]
    named: Named,
    #[serde(flatten)]
    told: Told,
    passages: Vec<Passage>,
    /// These three are empty for a manor that kept no books of its own.
    figures: Vec<Figure>,
    rolls: Vec<Roll>,
    ledger: Option<Ledger>,
    treasury: i64,
    unrest: i64,
}

pub fn months(edition: &Edition, page: &mut Page, turn: &Turn, record: &Record) -> Vec<ManorMonth> {
    let (kingdom, lens) = (edition.kingdom(), edition.at(record.number));
    let month = |(id, _)| {
        let (named, own) = (lens.name(Cause::Manor(id))?, edition.of_manor(id));
        let (before, now) = (own.record(record.number - 1), own.record(record.number));
        let entry = turn.manors.iter().find(|entry| lookup::find_manor(kingdom, &entry.name) == Some(id));
        let notes = entry.map(|entry| &entry.own.turn.notes).filter(|notes| lens.shows(notes.hidden));
        let told = notes.map(|notes| edition.tell(page, notes, record)).unwrap_or_default();
        let mut narrator = Narrator::new(&own, now);
        narrator.tell_log(&now.log);
        let (passages, rolls) = (narrator.finish(page), tables::rolls(&own, now));
        let has_books = !rolls.is_empty();
        let figures = FIGURES.into_iter().filter(|_| has_books).map(|it| tables::figure(before, now, it));
        (!passages.is_empty() || !told.is_empty()).then(|| ManorMonth {
            named,
            told,
            passages,
            figures: figures.collect(),
            ledger: has_books.then(|| tables::ledger(&own, now)),
            treasury: now.standing[Headline::Treasury],
            unrest: now.standing[Headline::Unrest],
            rolls,
        })
    };
    kingdom.land().all_manors().filter_map(month).collect()
}

/// The sentence that a manor has in place of one that speaks of a realm.
pub fn in_a_manor(key: &'static str) -> &'static str {
    match key {
        "order_kept" => "manor_order_kept",
        "order_mending" => "manor_order_mending",
        "order_kept_at_first" | "order_kept_in_war" => "manor_order_kept_at_first",
        "order_shaken" | "order_broken" => "manor_order_shaken",
        "vacancy_felt" => "manor_vacancy_felt",
        "anarchy" => "manor_anarchy",
        "anarchy_ended" => "manor_anarchy_ended",
        "event_met" => "manor_event_met",
        "event_unmet" => "manor_event_unmet",
        "gained" => "manor_gained",
        "paid" => "manor_paid",
        "debt" => "manor_debt",
        "consumed" => "manor_consumed",
        "taxed_and_paid" | "taxed_and_short" => "manor_rents_and_keep",
        "taxed_and_fed" | "taxed" => "manor_rents",
        "taxes_failed" => "manor_no_rents",
        _ => key,
    }
}

impl Narrator<'_> {
    pub(super) fn manor_deed(&mut self, id: Id<Manor>, deed: &ManorDeed) -> Option<()> {
        let (kingdom, lens) = (self.kingdom, self.lens);
        if matches!(deed, ManorDeed::Played(_)) {
            return None;
        }
        let (manor, seats) = (self.about(lens.name(Cause::Manor(id)))?, &kingdom.rules.manors.as_ref()?.seats);
        let seat = |seat: Id<ManorSeat>| counted(seats.name(seat), 1);
        let companies = |count: i64| counted("company", count);
        let (key, mut facts) = match *deed {
            ManorDeed::Played(_) => return None,
            ManorDeed::Founded => ("manor_founded", facts![]),
            ManorDeed::Enfranchised => ("manor_enfranchised", facts![]),
            ManorDeed::Granted(amount) => ("manor_granted", facts![amount = amount]),
            ManorDeed::SeatBegun { seat: kind, cost } => ("seat_begun", facts![what = seat(kind), amount = cost]),
            ManorDeed::SeatStalled(kind) => ("seat_stalled", facts![what = seat(kind)]),
            ManorDeed::SeatFinished(kind) => ("seat_finished", facts![what = seat(kind)]),
            ManorDeed::Feast { village, kind, cost } => {
                let (place, what) =
                    (self.about(lens.settlement(village))?, counted(kingdom.rules.buildings.name(kind), 1));
                ("feast", facts![place = place, what = what, amount = cost])
            }
            ManorDeed::Tribute(amount) => ("manor_tribute", facts![amount = amount]),
            ManorDeed::Dues(amount) => ("manor_dues", facts![amount = amount]),
            ManorDeed::Holiday => ("tax_holiday", facts![]),
            ManorDeed::Troops { from, to } if to > from => ("troops_hired", facts![what = companies(to - from)]),
            ManorDeed::Troops { from, to } => ("troops_dismissed", facts![what = companies(from - to)]),
            ManorDeed::Deputy(person) => ("manor_deputy", facts![name = self.about(lens.person(person))?]),
            ManorDeed::Thrives(village) => ("village_thrives", facts![place = self.about(lens.settlement(village))?]),
            ManorDeed::Supported(is) => (if is { "manor_supported" } else { "manor_unsupported" }, facts![]),
        };
        facts.extend(facts![manor = manor]);
        self.say(key, facts);
        Some(())
    }
}
