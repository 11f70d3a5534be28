//! Seats, feasts, and a manor's work over months.

use super::ManorDeed;
use crate::campaign::{BuildingEntry, Terms};
use crate::kingdom::{BUILDINGS, Manor, Plan, Settlement, Source, Work};
use crate::replay::Month;
use crate::rules::{Id, ManorSeat};
use crate::source::Spanned;

impl Month<'_> {
    /// The manor and its seat, if that is what an entry of `build` asks for.
    pub(in crate::replay) fn seat_of(&self, entry: &BuildingEntry) -> Option<(Id<Manor>, Id<ManorSeat>)> {
        let (rules, kind) = (self.rules.manors.as_ref()?, entry.kind.0?);
        let seat = rules.seat_for(kind)?;
        let is_lone = self.rules.buildings[kind].village.seat && self.kingdom.land().manors.len() == 1;
        let manor = match &entry.settlement {
            Some(name) => self.kingdom.manor_around(name),
            None => self.kingdom.viewpoint().or(is_lone.then(|| Id::new(0))),
        };
        Some((manor?, seat))
    }

    /// The kingdom pays at once, and a manor month by month.
    pub(in crate::replay) fn raise_seat(&mut self, manor: Id<Manor>, seat: Id<ManorSeat>, entry: &BuildingEntry) {
        let span = self.span();
        self.object(self.kingdom.check_seat(manor, seat, entry.ruin, span));
        self.kingdom.allowance.spend(BUILDINGS, span);
        let (listed, months) = self.kingdom.seat_terms_for(manor, seat, entry.ruin);
        if let Some((ruin, _)) = self.kingdom.ruin_at(manor).filter(|_| entry.ruin) {
            self.remove_feature(ruin, self.kingdom.land()[manor].place);
        }
        let cost = self.agreed_price(&entry.terms, Some(listed));
        let (at_once, price) = if self.fief.is_some() { (0, cost) } else { (cost, 0) };
        let work = Work { price, months: entry.months.unwrap_or(months).max(1), months_paid: 0 };
        self.check_funds(at_once + work.next_payment());
        self.manor_deed(manor, ManorDeed::SeatBegun { seat, cost });
        self.change_treasury(-at_once, Source::ManorSeat(manor, seat));
        self.work_on_seat(manor, Spanned { value: seat, span }, work);
    }

    fn work_on_seat(&mut self, manor: Id<Manor>, seat: Spanned<Id<ManorSeat>>, work: Work) {
        let (cause, left) = (Source::ManorSeat(manor, seat.value), work.after_payment());
        self.change_treasury(-work.next_payment(), cause);
        let own = &mut self.kingdom.land_mut()[manor];
        own.rising = (!left.is_paid()).then_some((seat, left));
        if left.is_paid() {
            own.seat = Some(seat);
            own.begun.push((None, seat.span));
            self.manor_deed(manor, ManorDeed::SeatFinished(seat.value));
            let unrest = self.kingdom.seat_building(manor).map_or(0, |kind| self.rules.buildings[kind].unrest);
            self.change_unrest(unrest, cause);
        }
    }

    /// Once the month's instalments are paid. What a manor builds gives its bonuses in its last month of work.
    pub(in crate::replay) fn continue_manor_works(&mut self) {
        for manor in self.kingdom.kept_manors() {
            let Some((seat, work)) = self.kingdom.land()[manor].rising else { continue };
            self.at(seat.span, |month| match work.next_payment() > month.kingdom.treasury.max(0) {
                true => month.manor_deed(manor, ManorDeed::SeatStalled(seat.value)),
                false => month.work_on_seat(manor, seat, work),
            });
        }
        let Some(manor) = self.kingdom.viewpoint() else { return };
        let buildings = self.kingdom.land().villages(manor).flat_map(|(_, village)| village.standing());
        let paid = buildings.filter(|(_, built)| built.under_way().is_some_and(Work::is_paid));
        let paid: Vec<_> = paid.map(|(_, built)| (None, built.origin.span())).collect();
        self.kingdom.land_mut()[manor].begun.extend(paid);
        self.finish_works();
    }

    /// Counts a village's new building against its manor's month. True means that it was a feast, and has been held.
    pub(in crate::replay) fn begin_in_village(&mut self, plan: &Plan, entry: &BuildingEntry) -> bool {
        let (village, kind) = (plan.settlement, plan.built.kind);
        let Some(manor) = self.kingdom.land()[village].manor else { return false };
        let (quote, is_feast) = (self.kingdom.quote(plan), self.rules.buildings[kind].village.feast);
        if is_feast || entry.months.unwrap_or(quote.months) == 0 {
            self.kingdom.land_mut()[manor].begun.push((Some(kind), plan.built.origin.span()));
        }
        if is_feast {
            // Nothing stands that could keep its story.
            self.action(&entry.terms.notes, |month| month.feast(manor, plan, &entry.terms, quote.price));
        }
        is_feast
    }

    fn feast(&mut self, manor: Id<Manor>, plan: &Plan, terms: &Terms, listed: i64) {
        let (village, kind) = (plan.settlement, plan.built.kind);
        let (cost, cause) = (self.price(terms, Some(listed)), Source::Feast(village, kind));
        self.manor_deed(manor, ManorDeed::Feast { village, kind, cost });
        self.change_treasury(-cost, cause);
        self.change_unrest(self.rules.buildings[kind].unrest, cause);
    }

    /// A house and the building that needs it may come in either order, so this waits until the month's building is done.
    pub(in crate::replay) fn judge_all_housing(&mut self) {
        self.kept_villages().into_iter().for_each(|village| self.judge_housing(village));
    }

    pub(super) fn judge_housing(&mut self, village: Id<Settlement>) {
        let found = self.kingdom.check_housing(village).map(|(built, problem)| (built.origin.notes.clone(), problem));
        found.into_iter().for_each(|(notes, problem)| self.action(&notes, |month| month.object([problem])));
    }
}
