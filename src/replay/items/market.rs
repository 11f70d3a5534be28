//! Magic items: the GM names them into a settlement's slots, and they stay there until they are sold or bought.

use super::{Halt, Happening, Month, Test};
use crate::campaign::{ItemEntry, Purchase, Sale};
use crate::dice::{Cup, Path};
use crate::kingdom::{Category, Item, Modifier, Rule, Scope, Settlement, Source, Until, unknown};
use crate::rules::{Class, Id, Stat};
use crate::source::{Code, Diagnostic, Text, own_name};

const SALES: &str = "sales";
const CLEARINGS: &str = "clearings";
const SALE: Source = Source::Rule(Rule::Sale);

impl Month<'_> {
    /// `home` is the settlement whose entry lists the items.
    pub(super) fn stock(&mut self, entries: &[ItemEntry], home: Option<Id<Settlement>>) {
        for entry in entries {
            self.action(&entry.notes, |month| {
                let named = || month.kingdom.settlement_named(entry.settlement.as_ref(), entry.notes.span);
                let settlement = month.found(home.map_or_else(named, Ok))?;
                month.check_stock(entry, settlement);
                let (name, origin) = (entry.item.value.clone(), month.kingdom.origin(&entry.notes));
                month.record(Happening::Stocked { item: name.clone(), settlement });
                month.kingdom.items.push(Item { name, class: entry.class, gp: entry.gp, settlement, origin });
                Some(())
            });
        }
    }

    fn check_stock(&mut self, entry: &ItemEntry, settlement: Id<Settlement>) {
        let town = &self.kingdom.land()[settlement];
        if let Some(problem) = town.manor.and_then(|_| self.check_village_item(entry.class, entry.gp)) {
            self.object([problem]);
        } else if !self.kingdom.can_stock(settlement, entry.class) && !town.doubtful {
            let message = format!("{} has no empty slot for a {} item", town.name, entry.class);
            let hint = "check its `class`, or empty a slot first with `sell` or `buy`";
            self.object([Diagnostic::error(Code::NoMarket, self.span(), message).hint(hint)]);
        }
        self.check_base_value(entry.gp.filter(|_| self.rules.money.sales.stock_within_base_value), Some(settlement));
    }

    /// Without a settlement, the richest one is meant.
    fn check_base_value(&mut self, gp: Option<i64>, settlement: Option<Id<Settlement>>) {
        let Some(gp) = gp.filter(|_| self.rules.money.sales.within_base_value) else { return };
        let towns = self.kingdom.land().towns().filter(|&(id, _)| settlement.is_none_or(|wanted| wanted == id));
        let best = towns.map(|(id, _)| self.kingdom.figures_of(id)).max_by_key(|figures| figures.base_value);
        if let Some(town) = best.filter(|town| town.base_value < gp) {
            let message = format!(
                "at {gp} gp this is beyond the market of {}, whose base value is {} gp",
                town.name, town.base_value
            );
            self.object([
                Diagnostic::error(Code::NoMarket, self.span(), message).hint("shops and markets raise the base value")
            ]);
        }
    }

    pub(super) fn find_item(&self, name: &Text, settlement: Option<Id<Settlement>>) -> Option<usize> {
        let is_it =
            |item: &Item| own_name(&item.name) == own_name(name) && settlement.is_none_or(|s| s == item.settlement);
        self.kingdom.items.iter().position(is_it)
    }

    fn market(&mut self, name: Option<&Text>) -> Option<Id<Settlement>> {
        name.and_then(|name| self.found(self.kingdom.settlement_named(Some(name), name.span)))
    }

    pub(super) fn trade_items(&mut self) {
        for (index, entry) in self.turn.sell.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("sell").index(index), entry.terms.notes.span);
            _ = self.action(&entry.terms.notes, |month| month.sell(entry, &mut cup));
        }
        self.turn.buy.iter().for_each(|entry| self.action(&entry.terms.notes, |month| month.buy(entry)));
    }

    fn sell(&mut self, entry: &Sale, cup: &mut Cup<'_>) -> Result<(), Halt> {
        if let Some(manor) = self.seller_of(entry) {
            return self.sell_in_manor(manor, entry, cup);
        }
        let (rules, span) = (self.rules.clone(), self.span());
        let settlement = self.market(entry.settlement.as_ref());
        let slot = entry.item.as_ref().filter(|_| !entry.donated).and_then(|name| self.find_item(name, settlement));
        let item = slot.map(|slot| &self.kingdom.items[slot]);
        self.notes.hidden |= item.is_some_and(|item| item.origin.is_hidden());
        let (gp, class) =
            (entry.gp.or(entry.coins).or(item.and_then(|item| item.gp)), entry.class.or(item.map(|item| item.class)));
        self.object(self.kingdom.check_order(span));
        // Where shops keep their own takings, an item that is in no slot can only be the party's.
        let clearing = rules.money.sales.clearing_economy.filter(|_| slot.is_some());
        let donated = entry.donated || slot.is_none() && rules.money.sales.clearing_economy.is_some();
        let bp = match clearing {
            Some(economy) => self.clear_slot(cup, economy)?.then_some(0),
            None => {
                let reason = "each district allows one";
                self.object(self.kingdom.check_count(SALES, self.kingdom.land().districts(), reason, span));
                self.kingdom.allowance.spend(SALES, span);
                self.check_base_value(gp, settlement);
                self.sale_brings(entry, cup, gp, class, donated)?
            }
        };
        slot.filter(|_| bp.is_some()).map(|slot| self.kingdom.items.remove(slot));
        self.record(Happening::Offered { item: entry.item.as_ref().map(|name| name.value.clone()), donated, bp });
        self.change_treasury(bp.unwrap_or(0), SALE);
        self.pay_if_priced(&entry.terms, SALE);
        Ok(())
    }

    /// The BP, or none if nobody buys.
    fn sale_brings(
        &mut self,
        entry: &Sale,
        cup: &mut Cup<'_>,
        gp: Option<i64>,
        class: Option<Class>,
        donated: bool,
    ) -> Result<Option<i64>, Halt> {
        let (sales, threshold) = (self.rules.money.sales.clone(), self.rules.money.deposit);
        if entry.bp.is_some() && !cup.has_check() {
            return Ok(entry.bp);
        }
        if gp.is_some_and(|gp| gp <= threshold) {
            let message =
                format!("only an item worth more than {threshold} {} is sold like this", self.rules.money.coin);
            self.object([
                Diagnostic::warning(Code::Suspicious, self.span(), message).hint("a cheaper one belongs in `deposit`")
            ]);
        }
        if let Some(moves) = &self.rules.clone().moves {
            return Ok(self.sale_move(moves, cup)?.map(|bp| entry.bp.unwrap_or(bp)));
        }
        let dc = match (sales.class_dc, sales.dc) {
            (Some(dcs), _) => Some(dcs.of(self.given(class, "class")?)),
            (None, Some(dc)) => Some(dc + self.given(gp, "gp")? / sales.dc_per),
            (None, None) => None,
        };
        if dc.is_some() && !self.check(cup, Test { dc, ..Test::new(SALE, Stat::Economy) })?.passed() {
            return Ok(None);
        }
        let by_tax = self.kingdom.levels_in_force().find_map(|(_, level)| level.sale).unwrap_or_default();
        Ok(Some(match (entry.bp, sales.class_bp) {
            (Some(bp), _) => bp,
            (None, Some(prices)) => prices.of(self.given(class, "class")?),
            (None, None) if donated => self.given(gp, "gp")? / sales.donated_per_bp,
            (None, None) => by_tax.of(self.given(class, "class")?),
        }))
    }

    fn given<T>(&mut self, value: Option<T>, key: &str) -> Result<T, Halt> {
        value.ok_or_else(|| {
            let hint = "add `gp = 11250` and `class = \"medium\"`, or give what it brought as `bp = N`";
            self.object([
                Diagnostic::error(Code::BadValue, self.span(), format!("this needs the item's `{key}`")).hint(hint)
            ]);
            Halt
        })
    }

    /// Whether a buyer is found. Each attempt after a month's first harms the Economy.
    fn clear_slot(&mut self, cup: &mut Cup<'_>, economy: i64) -> Result<bool, Halt> {
        let span = self.span();
        if self.kingdom.check_count(CLEARINGS, 1, "", span).is_some() {
            let (figures, source) =
                ([(Stat::Economy, -economy.abs())].into_iter().collect(), Source::Rule(Rule::ForcedSales));
            let (scope, until, category) = (Scope::Kingdom, Until::Never, Category::Other);
            self.add_modifier(Modifier { figures, scope, until, category, source, span, hidden: false });
        }
        self.kingdom.allowance.spend(CLEARINGS, span);
        Ok(self.check(cup, Test::new(SALE, Stat::Economy))?.passed())
    }

    fn buy(&mut self, entry: &Purchase) {
        let settlement = self.market(entry.settlement.as_ref());
        let Some(slot) = self.find_item(&entry.item, settlement) else {
            let stocked = self.kingdom.items.iter().map(|item| &*item.name);
            return self.object([unknown("item for sale", &entry.item, stocked, "`stock` puts an item in a slot")]);
        };
        let (item, cause) = (self.kingdom.items.remove(slot), Source::Rule(Rule::Purchase));
        self.notes.hidden |= item.origin.is_hidden();
        let (_, rate) = self.rules.money.rates_at(self.kingdom.size());
        let bp = (entry.with_bp || entry.personal || entry.terms.cost.is_some()).then(|| {
            let gp = entry.terms.cost.map_or_else(|| self.given(item.gp, "gp").ok(), |_| item.gp);
            self.price(&entry.terms, gp.map(|gp| (gp + rate - 1) / rate))
        });
        self.record(Happening::Bought { item: item.name, settlement: item.settlement, bp });
        self.change_treasury(-bp.unwrap_or(0), cause);
        if let Some(bp) = bp.filter(|_| entry.personal) {
            self.change_unrest(
                self.rules.money.withdrawal_unrest + bp * self.rules.money.withdrawal_unrest_per_bp,
                cause,
            );
        }
    }
}
