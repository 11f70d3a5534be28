//! Selling and buying magic items.

use super::shelves;
use crate::campaign::{Purchase, Sale};
use crate::dice::{Path, Rolls};
use crate::kingdom::{Category, Cause, Rule, Scope, Settlement, Until, allowance, edicts, lookup, standing, unknown};
use crate::replay::manors::sales;
use crate::replay::{Check, Halt, Happening, Month, moves};
use crate::rules::{Class, Id, Stat};
use crate::source::{Code, Diagnostic, Text, nearest, own_name};

const SALES: &str = "sales";
const CLEARINGS: &str = "clearings";
const SALE: Cause = Cause::Rule(Rule::Sale);

fn market_named(month: &mut Month, name: Option<&Text>) -> Option<Id<Settlement>> {
    name.and_then(|name| month.found(lookup::settlement(month.kingdom, Some(name), name.span)))
}

pub fn trade(month: &mut Month) {
    if month.turn.sell.is_empty() && month.turn.buy.is_empty() {
        return;
    }
    shelves::drop_unhoused(month);
    month.kingdom.allowance.unnamed_items = shelves::unnamed(month);
    for (index, entry) in month.turn.sell.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("sell").index(index), entry.terms.notes.span);
        _ = month.action(&entry.terms.notes, |month| sell(month, entry, &mut rolls));
    }
    month.turn.buy.iter().for_each(|entry| month.action(&entry.terms.notes, |month| buy(month, entry)));
}

fn sell(month: &mut Month, entry: &Sale, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    if let Some(manor) = sales::seller_of(month, entry) {
        return sales::sell(month, manor, entry, rolls);
    }
    let (rules, span) = (month.rules.clone(), month.span());
    let settlement = market_named(month, entry.settlement.as_ref());
    let slot = item_offered(month, entry, settlement);
    let item = slot.map(|slot| &month.kingdom.items[slot]);
    let (gp, class) =
        (entry.gp.or(entry.coins).or(item.and_then(|item| item.gp)), entry.class.or(item.map(|item| item.class)));
    month.report(allowance::check_order(month.kingdom, span));
    // Where shops keep their own takings, an item that is in no slot can only be the party's.
    let clearing = rules.money.sales.clearing_economy.filter(|_| slot.is_some());
    let donated = entry.donated || slot.is_none() && rules.money.sales.clearing_economy.is_some();
    let needs_slot = !donated && slot.is_none() && shelves::sales_need_slots(month);
    let unnamed = needs_slot.then(|| unnamed_item(month, entry, settlement)).flatten();
    let bp = match clearing {
        Some(economy) => clear_slot(month, rolls, economy)?.then_some(0),
        None => {
            let reason = "each district allows one";
            month.report(allowance::check_count(month.kingdom, SALES, month.kingdom.land().districts(), reason, span));
            month.kingdom.allowance.spend(SALES, span);
            check_base_value(month, gp, settlement);
            sale_brings(month, entry, rolls, gp, class, donated)?
        }
    };
    slot.filter(|_| bp.is_some()).map(|slot| shelves::take(month.kingdom, slot));
    unnamed.filter(|_| bp.is_some()).map(|position| month.kingdom.allowance.unnamed_items.remove(position));
    month.record(Happening::Offered { item: entry.item.as_ref().map(|name| name.value.clone()), donated, bp });
    month.change_treasury(bp.unwrap_or(0), SALE);
    month.pay_if_priced(&entry.terms, SALE);
    Ok(())
}

/// The position of the shop's item that a sale names. Only the kingdom's own settlements sell for it.
pub fn item_offered(month: &mut Month, entry: &Sale, settlement: Option<Id<Settlement>>) -> Option<usize> {
    let slot = entry.item.as_ref().filter(|_| !entry.donated).and_then(|name| shelves::find(month, name, settlement));
    let item = slot.map(|slot| &month.kingdom.items[slot]);
    let town = item.map(|item| item.settlement).or(settlement).map(|town| &month.kingdom.land()[town]);
    if let Some(town) = town.filter(|town| !town.ours) {
        let message = format!("{} is not part of the kingdom, and sells nothing for it", town.name);
        month.refuse(Code::NotClaimed, message, "`claim` its hex first, or sell in another settlement");
    } else if let Some(item) = item.filter(|item| entry.class > Some(item.class)) {
        let message = format!("{} is in stock as a {} item", item.name, item.class);
        month.refuse(Code::NoMarket, message, "leave `class` out of the sale");
    }
    slot
}

/// The slot that a shop's item comes from when no entry has stocked it.
fn unnamed_item(month: &mut Month, entry: &Sale, settlement: Option<Id<Settlement>>) -> Option<usize> {
    let (kingdom, land) = (&*month.kingdom, month.kingdom.land());
    let position = shelves::unnamed_for(&kingdom.allowance.unnamed_items, entry, settlement);
    let towns = || land.all_towns().filter(|&(id, town)| settlement.map_or(town.ours, |meant| meant == id));
    // A lost settlement has been reported, and an unreadable building may be the very shop.
    if position.is_some() || towns().any(|(_, town)| !town.ours || town.doubtful) {
        return position;
    }
    let place = settlement.map_or("the kingdom", |town| &land[town].name);
    let class = entry.class.map(|class| format!(" {class}")).unwrap_or_default();
    let message = format!("{place} has no{class} slot that this item could have come from");
    let stocked = entry.item.as_ref().and_then(|name| nearest(name, kingdom.items.iter().map(|item| &*item.name)));
    let hint = match stocked {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => "buildings give slots, and each sells once a month; if it is full, name the item in it".to_owned(),
    };
    let problem = Diagnostic::error(Code::NoMarket, month.span(), message).hint(hint);
    month.report([problem.hint("if it is the party's own, add `donated = true`")]);
    None
}

/// Without a settlement, the richest one is meant.
fn check_base_value(month: &mut Month, gp: Option<i64>, settlement: Option<Id<Settlement>>) {
    let Some(gp) = gp.filter(|_| month.rules.money.sales.within_base_value) else { return };
    let towns = month.kingdom.land().towns().filter(|&(id, _)| settlement.is_none_or(|wanted| wanted == id));
    let best = towns.map(|(id, _)| standing::of_settlement(month.kingdom, id)).max_by_key(|figures| figures.base_value);
    if let Some(town) = best.filter(|town| town.base_value < gp) {
        let (name, base_value) = (town.name, town.base_value);
        let message = format!("at {gp} gp this is beyond the market of {name}, whose base value is {base_value} gp");
        month.refuse(Code::NoMarket, message, "shops and markets raise the base value");
    }
}

/// The BP, or none if nobody buys.
fn sale_brings(
    month: &mut Month,
    entry: &Sale,
    rolls: &mut Rolls<'_>,
    gp: Option<i64>,
    class: Option<Class>,
    donated: bool,
) -> Result<Option<i64>, Halt> {
    let (sales, threshold) = (month.rules.money.sales.clone(), month.rules.money.deposit);
    if entry.bp.is_some() && !rolls.has_check() {
        return Ok(entry.bp);
    }
    if gp.is_some_and(|gp| gp <= threshold) {
        let message = format!("only an item worth more than {threshold} {} is sold like this", month.rules.money.coin);
        let hint = "a cheaper one of the party's belongs in `deposit`, and a shop's in `buy`";
        month.report([Diagnostic::warning(Code::Suspicious, month.span(), message).hint(hint)]);
    }
    if let Some(moves) = &month.rules.clone().moves {
        return Ok(moves::sale_move(month, moves, rolls)?.map(|bp| entry.bp.unwrap_or(bp)));
    }
    let dc = match (sales.class_dc, sales.dc) {
        (Some(dcs), _) => Some(dcs.of(given(month, class, "class")?)),
        (None, Some(dc)) => Some(dc + given(month, gp, "gp")? / sales.dc_per),
        (None, None) => None,
    };
    if dc.is_some() && !month.check(rolls, Check { dc, ..Check::new(SALE, Stat::Economy) })?.passed() {
        return Ok(None);
    }
    let by_tax = edicts::levels_in_force(month.kingdom).find_map(|(_, level)| level.sale).unwrap_or_default();
    Ok(Some(match (entry.bp, sales.class_bp) {
        (Some(bp), _) => bp,
        (None, Some(prices)) => prices.of(given(month, class, "class")?),
        (None, None) if donated => given(month, gp, "gp")? / sales.donated_per_bp,
        (None, None) => by_tax.of(given(month, class, "class")?),
    }))
}

fn given<T>(month: &mut Month, value: Option<T>, key: &str) -> Result<T, Halt> {
    value.ok_or_else(|| {
        let hint = "add `gp = 11250` and `class = \"medium\"`, or give what it brought as `bp = N`";
        month.report([
            Diagnostic::error(Code::BadValue, month.span(), format!("this needs the item's `{key}`")).hint(hint)
        ]);
        Halt
    })
}

/// Whether a buyer is found. Each attempt after a month's first harms the Economy.
fn clear_slot(month: &mut Month, rolls: &mut Rolls<'_>, economy: i64) -> Result<bool, Halt> {
    let span = month.span();
    if allowance::check_count(month.kingdom, CLEARINGS, 1, "", span).is_some() {
        let figures = [(Stat::Economy, -economy.abs())].into_iter().collect();
        month.add_modifier(&figures, Scope::Kingdom, Until::Never, Category::Other, Cause::Rule(Rule::ForcedSales));
    }
    month.kingdom.allowance.spend(CLEARINGS, span);
    Ok(month.check(rolls, Check::new(SALE, Stat::Economy))?.passed())
}

fn buy(month: &mut Month, entry: &Purchase) {
    let settlement = market_named(month, entry.settlement.as_ref());
    let Some(slot) = shelves::find(month, &entry.item, settlement) else {
        let stocked = month.kingdom.items.iter().map(|item| &*item.name);
        return month.report([unknown("item for sale", &entry.item, stocked, "`stock` puts an item in a slot")]);
    };
    let by = entry.by.as_ref().map(|name| name.value.clone());
    let is_buyer = |name: &str| by.as_ref().is_some_and(|by| own_name(by) == own_name(name));
    let mut buyers = month.kingdom.people.iter().filter(|person| person.name.as_deref().is_some_and(is_buyer));
    let is_secret = buyers.any(|person| person.origin.is_hidden());
    month.hide_if(is_secret);
    let (item, cause) = (shelves::take(month.kingdom, slot), Cause::Rule(Rule::Purchase));
    let (_, rate) = month.rules.money.rates_at(month.kingdom.size());
    let bp = (entry.with_bp || entry.personal || entry.terms.cost.is_some()).then(|| {
        let gp = entry.terms.cost.map_or_else(|| given(month, item.gp, "gp").ok(), |_| item.gp);
        month.price(&entry.terms, gp.map(|gp| (gp + rate - 1) / rate))
    });
    month.record(Happening::Bought { item: item.name, by, settlement: item.settlement, bp });
    month.change_treasury(-bp.unwrap_or(0), cause);
    if let Some(bp) = bp.filter(|_| entry.personal) {
        month.change_unrest(month.rules.money.unrest_of_withdrawing(bp), cause);
    }
}
