//! Selling a cheap item in a village, and a dear one from a fully supported castle.

use super::ManorDeed;
use crate::campaign::Sale;
use crate::dice::Cup;
use crate::kingdom::{Manor, Rule, Settlement, Source};
use crate::replay::{Halt, Happening, Month, Test, Tested};
use crate::rules::{Class, Id, Manors, Stat};
use crate::source::{Code, Diagnostic};

const SALE: Source = Source::Rule(Rule::Sale);

impl Month<'_> {
    /// What the kingdom gets for a shop's item.
    pub(super) fn sale_price(&self, class: Class) -> i64 {
        let by_tax = || self.kingdom.levels_in_force().find_map(|(_, level)| level.sale);
        self.rules.money.sales.class_bp.or_else(by_tax).unwrap_or_default().of(class)
    }

    /// The manor in which an item is offered, if it is in one.
    pub(in crate::replay) fn seller_of(&self, entry: &Sale) -> Option<Id<Manor>> {
        self.kingdom.viewpoint().or_else(|| self.kingdom.manor_around(entry.settlement.as_ref()?))
    }

    /// The error for an item that a village can neither make nor sell.
    pub(in crate::replay) fn check_village_item(&self, class: Class, gp: Option<i64>) -> Option<Diagnostic> {
        let most = self.rules.manors.as_ref()?.villages.most_gp;
        (class != Class::Minor || gp.is_some_and(|gp| gp > most)).then(|| {
            let message = format!("a village deals only in minor items of up to {most} {}", self.rules.money.coin);
            Diagnostic::error(Code::NoMarket, self.span(), message)
        })
    }

    pub(in crate::replay) fn sell_in_manor(
        &mut self,
        manor: Id<Manor>,
        entry: &Sale,
        cup: &mut Cup<'_>,
    ) -> Result<(), Halt> {
        let (all, span) = (self.rules.clone(), self.span());
        let Some(rules) = &all.manors else { return Ok(()) };
        let slot = entry.item.as_ref().filter(|_| !entry.donated).and_then(|name| self.find_item(name, None));
        let item = slot.map(|slot| &self.kingdom.items[slot]);
        let (gp, maker) =
            (entry.gp.or(entry.coins).or(item.and_then(|item| item.gp)), item.map(|item| item.settlement));
        let class = entry.class.or(item.map(|item| item.class)).unwrap_or(Class::Minor);
        self.object(self.kingdom.check_keeper(manor, span).or_else(|| self.kingdom.check_order(span)));
        let too_dear = self.check_village_item(class, gp);
        let names_manor = entry.settlement.as_ref().is_none_or(|name| self.kingdom.find_manor(name) == Some(manor));
        let village = match too_dear {
            Some(_) if names_manor => None,
            _ => Some(self.market_of(manor, entry, maker)?),
        };
        let name = village.map_or(&self.kingdom.land()[manor].name, |village| &self.kingdom.land()[village].name);
        let limit = format!("sales {} {name}", if village.is_some() { "in" } else { "from" });
        self.object(self.kingdom.check_count(&limit, 1, "the limit is 1", span));
        self.kingdom.allowance.spend(&limit, span);
        let (modifier, dc, bp) = match village {
            Some(village) => {
                let hint = format!(
                    "a fully supported castle sells dearer ones, with `in = \"{}\"`",
                    self.kingdom.land()[manor].name
                );
                self.object(too_dear.map(|problem| problem.hint(hint)));
                (self.kingdom.totals_of(village)[Stat::Economy], rules.villages.sale_dc, rules.villages.sale_bp)
            }
            None => {
                self.check_castle_sale(manor, class);
                let medium = self.fief.map_or_else(|| self.sale_price(Class::Medium), |fief| fief.medium_bp);
                let bp = if class == Class::Minor { rules.support.minor_bp } else { medium };
                (self.kingdom.castle_modifier(manor, Stat::Economy), rules.support.sale_dc, bp)
            }
        };
        let is_sold =
            entry.bp.is_some() && !cup.has_check() || self.check_alone(cup, Stat::Economy, modifier, dc)?.passed();
        let bp = is_sold.then(|| entry.bp.unwrap_or(bp));
        slot.filter(|_| is_sold).map(|slot| self.kingdom.items.remove(slot));
        let item = entry.item.as_ref().map(|name| name.value.clone());
        self.record(Happening::Offered { item, donated: entry.donated, bp });
        let is_own = village.is_some() && maker.is_some_and(|maker| self.kingdom.land()[maker].manor == Some(manor));
        match bp {
            Some(bp) if self.fief.is_some() && !is_own && self.kingdom.land().is_vassal(manor) => {
                self.manor_deed(manor, ManorDeed::Dues(bp));
            }
            _ => self.change_treasury(bp.unwrap_or(0), SALE),
        }
        self.pay_if_priced(&entry.terms, SALE);
        if is_sold && village.is_none() { self.keep_the_peace(manor, rules, cup) } else { Ok(()) }
    }

    /// The village that the entry names; else the one that made the item, or the only one.
    fn market_of(
        &mut self,
        manor: Id<Manor>,
        entry: &Sale,
        maker: Option<Id<Settlement>>,
    ) -> Result<Id<Settlement>, Halt> {
        let maker =
            maker.filter(|&maker| entry.settlement.is_none() && self.kingdom.land()[maker].manor == Some(manor));
        let named = maker.map_or_else(|| self.kingdom.settlement_named(entry.settlement.as_ref(), self.span()), Ok);
        self.found(named).ok_or(Halt)
    }

    fn check_castle_sale(&mut self, manor: Id<Manor>, class: Class) {
        let (span, name) = (self.span(), &self.kingdom.land()[manor].name);
        let fault = match class {
            Class::Major => Some("no manor can sell a major item".to_owned()),
            _ if self.kingdom.is_supported(manor) => None,
            _ => Some(format!("only a fully supported castle sells so dear an item, and {name} is not yet one")),
        };
        let fault = fault.map(|message| Diagnostic::error(Code::NoMarket, span, message).hint("sell it in a city"));
        self.object(fault.or_else(|| self.kingdom.check_noble("sell a medium item", span)));
    }

    fn keep_the_peace(&mut self, manor: Id<Manor>, rules: &Manors, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let modifier = self.kingdom.castle_modifier(manor, Stat::Stability);
        if self.check_alone(cup, Stat::Stability, modifier, rules.support.sale_dc)?.failed() {
            self.change_unrest(rules.support.sale_unrest, SALE);
        }
        Ok(())
    }

    /// A check with this modifier, and nothing else that the books would add.
    fn check_alone(&mut self, cup: &mut Cup<'_>, stat: Stat, modifier: i64, dc: i64) -> Result<Tested, Halt> {
        self.check(cup, Test { bonus: modifier - self.kingdom.total(stat), dc: Some(dc), ..Test::new(SALE, stat) })
    }
}
