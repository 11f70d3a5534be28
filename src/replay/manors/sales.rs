//! Selling a cheap item in a village, and a dear one from a fully supported castle.

use super::books;
use crate::campaign::Sale;
use crate::dice::Rolls;
use crate::kingdom::manors::{figures, ladder, legal};
use crate::kingdom::{Cause, Manor, Rule, Settlement, allowance, lookup};
use crate::replay::items::{market, shelves, stock};
use crate::replay::{Check, Checked, Halt, Happening, ManorDeed, Month};
use crate::rules::{Class, Id, Manors, Stat};
use crate::source::{Code, Diagnostic};

const SALE: Cause = Cause::Rule(Rule::Sale);

/// The manor in which an item is offered, if it is in one.
pub fn seller_of(month: &Month, entry: &Sale) -> Option<Id<Manor>> {
    month.kingdom.viewpoint().or_else(|| lookup::manor_around(month.kingdom, entry.settlement.as_ref()?))
}

pub fn sell(month: &mut Month, manor: Id<Manor>, entry: &Sale, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let (all, span) = (month.rules.clone(), month.span());
    let Some(rules) = &all.manors else { return Ok(()) };
    let slot = market::item_offered(month, entry, None);
    let item = slot.map(|slot| &month.kingdom.items[slot]);
    let (gp, maker) = (entry.gp.or(entry.coins).or(item.and_then(|item| item.gp)), item.map(|item| item.settlement));
    let class = entry.class.or(item.map(|item| item.class)).unwrap_or(Class::Minor);
    month.report(
        legal::check_keeper(month.kingdom, manor, span).or_else(|| allowance::check_order(month.kingdom, span)),
    );
    let too_dear = stock::check_village_item(month, class, gp);
    let names_manor =
        entry.settlement.as_ref().is_none_or(|name| lookup::find_manor(month.kingdom, name) == Some(manor));
    let village = match too_dear {
        Some(_) if names_manor => None,
        _ => Some(market_of(month, manor, entry, maker)?),
    };
    let name = village.map_or(&month.kingdom.land()[manor].name, |village| &month.kingdom.land()[village].name);
    let limit = format!("sales {} {name}", if village.is_some() { "in" } else { "from" });
    month.report(allowance::check_count(month.kingdom, &limit, 1, "the limit is 1", span));
    month.kingdom.allowance.spend(&limit, span);
    let (modifier, dc, bp) = match village {
        Some(village) => {
            let hint = format!(
                "a fully supported castle sells dearer ones, with `in = \"{}\"`",
                month.kingdom.land()[manor].name
            );
            month.report(too_dear.map(|problem| problem.hint(hint)));
            (month.kingdom.totals_of(village)[Stat::Economy], rules.villages.sale_dc, rules.villages.sale_bp)
        }
        None => {
            check_castle_sale(month, manor, class);
            let medium = month.manor.map_or_else(|| books::sale_price(month, Class::Medium), |manor| manor.medium_bp);
            let bp = if class == Class::Minor { rules.support.minor_bp } else { medium };
            (figures::castle_modifier(month.kingdom, manor, Stat::Economy), rules.support.sale_dc, bp)
        }
    };
    let is_sold =
        entry.bp.is_some() && !rolls.has_check() || check_alone(month, rolls, Stat::Economy, modifier, dc)?.passed();
    let bp = is_sold.then(|| entry.bp.unwrap_or(bp));
    slot.filter(|_| is_sold).map(|slot| shelves::take(month.kingdom, slot));
    let item = entry.item.as_ref().map(|name| name.value.clone());
    month.record(Happening::Offered { item, donated: entry.donated, bp });
    let is_own = village.is_some() && maker.is_some_and(|maker| month.kingdom.land()[maker].manor == Some(manor));
    match bp {
        Some(bp) if month.manor.is_some() && !is_own && month.kingdom.land().is_vassal(manor) => {
            books::record(month, manor, ManorDeed::Dues(bp));
        }
        _ => month.change_treasury(bp.unwrap_or(0), SALE),
    }
    month.pay_if_priced(&entry.terms, SALE);
    if is_sold && village.is_none() { keep_the_peace(month, manor, rules, rolls) } else { Ok(()) }
}

/// The village that the entry names; else the one that made the item, or the only one.
fn market_of(
    month: &mut Month,
    manor: Id<Manor>,
    entry: &Sale,
    maker: Option<Id<Settlement>>,
) -> Result<Id<Settlement>, Halt> {
    let maker = maker.filter(|&maker| entry.settlement.is_none() && month.kingdom.land()[maker].manor == Some(manor));
    let named = maker.map_or_else(|| lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span()), Ok);
    month.found(named).ok_or(Halt)
}

fn check_castle_sale(month: &mut Month, manor: Id<Manor>, class: Class) {
    let (span, name) = (month.span(), &month.kingdom.land()[manor].name);
    let fault = match class {
        Class::Major => Some("no manor can sell a major item".to_owned()),
        _ if ladder::is_supported(month.kingdom, manor) => None,
        _ => Some(format!("only a fully supported castle sells so dear an item, and {name} is not yet one")),
    };
    let fault = fault.map(|message| Diagnostic::error(Code::NoMarket, span, message).hint("sell it in a city"));
    month.report(fault.or_else(|| legal::check_noble(month.kingdom, "sell a medium item", span)));
}

fn keep_the_peace(month: &mut Month, manor: Id<Manor>, rules: &Manors, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let modifier = figures::castle_modifier(month.kingdom, manor, Stat::Stability);
    if check_alone(month, rolls, Stat::Stability, modifier, rules.support.sale_dc)?.failed() {
        month.change_unrest(rules.support.sale_unrest, SALE);
    }
    Ok(())
}

/// A check with this modifier, and nothing else that the books would add.
fn check_alone(month: &mut Month, rolls: &mut Rolls<'_>, stat: Stat, modifier: i64, dc: i64) -> Result<Checked, Halt> {
    month.check(rolls, Check { bonus: modifier - month.kingdom.total(stat), dc: Some(dc), ..Check::new(SALE, stat) })
}
