//! A manor's seat, and its work over months.

use super::books;
use crate::campaign::BuildingEntry;
use crate::kingdom::manors::{self, household, ladder, legal};
use crate::kingdom::secrets::known;
use crate::kingdom::{BUILDINGS, Cause, Manor, Work, lookup};
use crate::replay::land::territory;
use crate::replay::money::bill::{self, Charge};
use crate::replay::settlements::works;
use crate::replay::{ManorDeed, Month};
use crate::rules::{Id, ManorSeat};
use crate::source::Spanned;

/// The manor and its seat, if that is what an entry of `build` asks for.
pub fn named_by(month: &Month, entry: &BuildingEntry) -> Option<(Id<Manor>, Id<ManorSeat>)> {
    let (rules, kind) = (month.rules.manors.as_ref()?, entry.kind.0?);
    let seat = rules.seat_for(kind)?;
    let is_lone = month.rules.buildings[kind].village.seat && month.kingdom.land().manors.len() == 1;
    let manor = match &entry.settlement {
        Some(name) => lookup::manor_around(month.kingdom, name),
        None => month.kingdom.viewpoint().or(is_lone.then(|| Id::new(0))),
    };
    Some((manor?, seat))
}

/// The kingdom pays at once, and a manor month by month.
pub fn raise(month: &mut Month, manor: Id<Manor>, seat: Id<ManorSeat>, entry: &BuildingEntry) {
    let span = month.span();
    month.report(legal::check_seat(month.kingdom, manor, seat, entry.ruin, span));
    month.kingdom.allowance.spend(BUILDINGS, span);
    let (listed, months) = ladder::seat_price(month.kingdom, manor, seat, entry.ruin);
    if let Some((ruin, _)) = ladder::ruin_at(month.kingdom, manor).filter(|_| entry.ruin) {
        territory::remove_feature(month, ruin, month.kingdom.land()[manor].place);
    }
    let cost = month.agreed_price(&entry.terms, Some(listed));
    let (at_once, price) = if month.manor.is_some() { (0, cost) } else { (cost, 0) };
    let work = Work { price, months: entry.months.unwrap_or(months).max(1), months_paid: 0, unseen: 0 };
    month.check_funds(at_once + work.next_payment());
    books::record(month, manor, ManorDeed::SeatBegun { seat, cost });
    month.change_treasury(-at_once, Cause::ManorSeat(manor, seat));
    work_on_seat(month, manor, Spanned { value: seat, span }, work);
}

fn work_on_seat(month: &mut Month, manor: Id<Manor>, seat: Spanned<Id<ManorSeat>>, work: Work) {
    let (cause, left) = (Cause::ManorSeat(manor, seat.value), work.after_payment());
    bill::pay(month, Charge::Instalment, work.next_payment(), cause);
    let own = &mut month.kingdom.land_mut()[manor];
    own.rising = (!left.is_paid()).then_some((seat, left));
    if left.is_paid() {
        own.seat = Some(seat);
        own.begun.push((None, seat.span));
        books::record(month, manor, ManorDeed::SeatFinished(seat.value));
        let unrest =
            household::seat_building(month.kingdom, manor).map_or(0, |kind| month.rules.buildings[kind].unrest);
        month.change_unrest(unrest, cause);
    }
}

/// Once the month's instalments are paid. What a manor builds gives its bonuses in its last month of work.
pub fn continue_work(month: &mut Month) {
    for manor in manors::kept(month.kingdom) {
        let Some((seat, work)) = month.kingdom.land()[manor].rising else { continue };
        if !month.kingdom.land()[manor].advanced && !month.kingdom.land().is_vassal(manor) {
            continue;
        }
        let blocked = legal::check_builders(month.kingdom, manor, month.span());
        let is_barred = month.kingdom.anarchy || works::is_stopped(month, Cause::ManorSeat(manor, seat.value), blocked);
        let is_secret = known::if_changed(month.kingdom).is_some_and(|known| known.land()[manor].rising.is_none());
        month.at(seat.span, |month| {
            month.hide_if(is_secret && !month.kingdom.land()[manor].origin.is_hidden());
            match is_barred || work.next_payment() > month.kingdom.treasury.max(0) {
                true => books::record(month, manor, ManorDeed::SeatStalled(seat.value)),
                false => work_on_seat(month, manor, seat, work),
            }
        });
    }
    let Some(manor) = month.kingdom.viewpoint() else { return };
    let buildings = month.kingdom.land().villages(manor).flat_map(|(_, village)| village.standing());
    let paid = buildings.filter(|(_, built)| built.under_way().is_some_and(Work::is_paid));
    let paid: Vec<_> = paid.map(|(_, built)| (None, built.origin.span())).collect();
    month.kingdom.land_mut()[manor].begun.extend(paid);
    works::finish(month);
}
