//! The commission edict: items made to order, or their makers turned to construction.

use super::context::EdictContext;
use super::{affair, consequences, issuing};
use crate::campaign::{CommissionEdict, CraftingEntry, OrderedItem};
use crate::kingdom::{Cause, Crafting, Scope, Settlement, Where};
use crate::replay::land::territory;
use crate::replay::{Account, Halt, Happening, Month, Subject};
use crate::rules::edicts::{Commission, SpecialEdict};
use crate::rules::{Class, Id};
use crate::source::{Code, list};

const MOST_COMMISSIONS: usize = 500;

fn class_of(rules: &Commission, item: &OrderedItem) -> Class {
    [Class::Minor, Class::Medium].into_iter().find(|&class| item.gp <= rules.prices.of(class)).unwrap_or(Class::Major)
}

pub(super) fn issue(month: &mut Month, entry: &CommissionEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.special_edicts.commission, "special_edicts.commission")?;
    let settlement = territory::own_town(month, entry.settlement.as_ref()).ok_or(Halt)?;
    context.subject.place = Some(Cause::Settlement(settlement));
    affair::conceal(month, &context.subject);
    issuing::announce(month, SpecialEdict::Commission, &entry.decree);
    check_workshops(month, rules, entry, settlement);
    let (turn, scope) = (month.kingdom.turn, Scope::Settlement(settlement));
    for item in &entry.items {
        let per_month = rules.per_day * all.special_edicts.month_days;
        let ready = turn + item.months.unwrap_or((item.gp + per_month - 1) / per_month).max(1) - 1;
        let subject = Subject { name: Some(item.item.value.clone()), ..context.subject.clone() };
        affair::tell(month, &subject, "item_ordered");
        consequences::grant(month, [(class_of(rules, item).stat(), -1)].into_iter(), scope, Some(ready), context.cause);
        if month.has_room(month.kingdom.affairs.commissions.len(), MOST_COMMISSIONS, "items being made at once") {
            let work = Crafting { item: item.item.value.clone(), settlement, ready, origin: affair::origin(month) };
            month.kingdom.affairs_mut().commissions.push(work);
        }
    }
    let diverted = Class::ALL.iter().map(|&class| (class, entry.divert.of(class).max(0)));
    let slots: i64 = diverted.clone().map(|(_, count)| count).sum();
    if slots > 0 {
        affair::tell(month, &context.subject, "slots_diverted");
        consequences::grant(
            month,
            diverted.clone().map(|(class, count)| (class.stat(), -count)),
            scope,
            Some(turn),
            context.cause,
        );
        let (worth, spent) = (
            diverted.map(|(class, count)| count * rules.savings.of(class)).sum::<i64>(),
            spent_around(month, settlement),
        );
        if spent < worth {
            let message =
                format!("the diverted slots could save {worth} BP, but only {spent} BP was spent here this month");
            month.needless(month.span(), &message, "divert fewer slots, or build more");
        }
        month.change_treasury(worth.min(spent), context.cause);
    }
    month.pay_if_priced(&entry.decree.terms, context.cause);
    let resented = entry.items.iter().filter(|item| !(item.consumable && item.gp < rules.trifle)).count() as i64;
    month.change_unrest((resented + slots - 1).max(0) * rules.unrest, context.cause);
    Ok(())
}

/// An item that is being made in the opening position. The slot that it borrows is a modifier of its own.
pub(super) fn resume(month: &mut Month, entry: &CraftingEntry) -> Result<(), Halt> {
    let all = month.rules.clone();
    issuing::in_play(month, &all.special_edicts.commission, "special_edicts.commission")?;
    let settlement = territory::own_town(month, entry.settlement.as_ref()).ok_or(Halt)?;
    let (ready, origin) = (month.kingdom.turn + entry.next_months, month.kingdom.origin(&entry.notes));
    if month.has_room(month.kingdom.affairs.commissions.len(), MOST_COMMISSIONS, "items being made at once") {
        let work = Crafting { item: entry.item.value.clone(), settlement, ready, origin };
        month.kingdom.affairs_mut().commissions.push(work);
    }
    Ok(())
}

/// Every item needs a slot of its class, and a building of its own that has such a slot.
fn check_workshops(month: &mut Month, rules: &Commission, entry: &CommissionEdict, settlement: Id<Settlement>) {
    let (town, slots) = (&month.kingdom.land()[settlement], month.kingdom.totals_of(settlement));
    let ordered = |class: Class| entry.items.iter().filter(|item| class_of(rules, item) == class).count() as i64;
    let short_of_slots = Class::ALL.iter().find_map(|&class| {
        let (wanted, has) = (ordered(class) + entry.divert.of(class).max(0), slots[class.stat()].max(0));
        (wanted > has)
            .then(|| format!("this takes {wanted} of the {class} item slots of {}, which has {has}", town.name))
    });
    // Items can be matched to buildings unless some set of classes has more of them than it has makers.
    let short_of_makers = (1..8_usize).find_map(|set| {
        let classes = Class::ALL.iter().copied().filter(move |&class| set >> class as usize & 1 == 1);
        let makes = |kind| classes.clone().any(|class| month.rules.buildings[kind].figures.get(class.stat()) > 0);
        let makers = town.working().filter(|(_, built)| makes(built.kind)).count() as i64;
        let wanted: i64 = classes.clone().map(ordered).sum();
        let kinds = list(classes.map(Class::word), "or");
        (wanted > makers).then(|| {
            format!("each building crafts one item, and {} has {makers} for these {wanted} {kinds} items", town.name)
        })
    });
    if let Some(message) = short_of_slots.or(short_of_makers).filter(|_| !town.doubtful) {
        month.refuse(Code::NoMarket, message, "order less, or order it elsewhere");
    }
}

/// What this month has paid for building in a settlement, and for improving its hex and those beside it.
fn spent_around(month: &Month, settlement: Id<Settlement>) -> i64 {
    let land = month.kingdom.land();
    let is_near = |place: Where| match (place.hex(), land[settlement].hex) {
        (Some(hex), Some(home)) if land.stagger.is_some() => {
            hex == home || land.neighbours(home).any(|other| other == hex)
        }
        _ => true,
    };
    let paid = month.log.iter().map(|entry| match entry.what {
        Happening::Change { account: Account::Treasury, amount, cause: Cause::Building(town, _), .. }
            if town == settlement =>
        {
            -amount
        }
        Happening::Improved { land, cost: Some(cost), .. } if is_near(land) => cost,
        _ => 0,
    });
    paid.sum::<i64>().max(0)
}

pub(super) fn deliver(month: &mut Month) {
    let turn = month.kingdom.turn;
    while let Some(position) = month.kingdom.affairs.commissions.iter().position(|work| work.ready <= turn) {
        let Crafting { item, settlement, origin, .. } = month.kingdom.affairs_mut().commissions.remove(position);
        if !month.kingdom.land()[settlement].ours {
            continue;
        }
        let subject = Subject { name: Some(item), place: Some(Cause::Settlement(settlement)), ..Subject::default() };
        affair::follow_up(month, &origin, &subject, |month| affair::tell(month, &subject, "item_delivered"));
    }
}
