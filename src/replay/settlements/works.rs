//! Buildings over time: work in progress, enchantments renewed, and businesses that close for want of neighbours.

use super::{Halt, Happening, Month, Test};
use crate::campaign::BuildingEntry;
use crate::dice::Cup;
use crate::kingdom::{Built, Condition, Quote, Settlement, Source, Work};
use crate::rules::{Building, Id, Neglect, Stat};
use crate::source::{Code, Diagnostic};

const MONTHS_IN_YEAR: i64 = 12;

impl Month<'_> {
    /// The kingdom's buildings of which `holds` is true.
    fn buildings_where(&self, holds: impl Fn(&Built) -> bool) -> Vec<(Id<Settlement>, Id<Built>)> {
        let towns = self.kingdom.kept_settlements();
        let all = towns.flat_map(|(id, town)| town.standing().map(move |(building, built)| (id, building, built)));
        all.filter(|(_, _, built)| holds(built)).map(|(id, building, _)| (id, building)).collect()
    }

    /// Takes a step at a building's own line.
    fn at_building<T>(
        &mut self,
        settlement: Id<Settlement>,
        building: Id<Built>,
        take: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.at(self.kingdom.land()[settlement][building].origin.span(), take)
    }

    /// The last months of a building that was begun before it came to the kingdom. `cost` is what is still to pay.
    pub(super) fn work_left(
        &self,
        settlement: Id<Settlement>,
        built: &Built,
        months: i64,
        cost: Option<i64>,
    ) -> Option<Work> {
        let listed = self.kingdom.list_price(settlement, built);
        let price = cost.unwrap_or(listed.price * months / listed.months.max(months).max(1));
        Quote { price, months, ..listed }.work()
    }

    /// Warns of what a building's entry asks in vain, and of a building whose effects nobody has given.
    pub(super) fn check_keys(&mut self, settlement: Id<Settlement>, kind: Id<Building>, entry: &BuildingEntry) {
        let rules = self.rules.clone();
        let (building, name) = (&rules.buildings[kind], rules.buildings.name(kind));
        let exotic = self.kingdom.kind_of(&self.kingdom.land()[settlement]);
        let is_holy = building.devotion.is_some();
        let idle = [
            ("wooden", entry.wooden && rules.construction.wood.is_none()),
            ("aided", entry.aided && exotic.is_none_or(|kind| kind.unaided_percent == 0)),
            ("airtight", entry.airtight && exotic.is_none_or(|kind| kind.airtight_percent == 0)),
            ("alignment", entry.alignment.is_some() && !is_holy && !building.doubled_if_unaligned),
            ("boosts", entry.boosts.iter().any(|stat| !is_holy || !Stat::CHECKS.contains(stat))),
            ("spell_level", entry.spell_level > 0 && building.spell_cost == 0),
        ];
        for (key, _) in idle.into_iter().filter(|&(_, is_idle)| is_idle) {
            let message = format!("under these rules `{key}` changes nothing for this {name}");
            self.needless(self.span(), &message, "leave it out, or add the optional rule that uses it to `rules`");
        }
        let has_effect = building.figures.iter().any(|(stat, _)| ![Stat::Population, Stat::Fame].contains(&stat));
        let is_first =
            || self.kingdom.land().all_towns().all(|(_, town)| town.buildings.iter().all(|built| built.kind != kind));
        if building.effects_unknown && !has_effect && is_first() {
            let message =
                format!("no source gives the effects or the lots of the {name}, so they must come from [house]");
            let hint = format!(
                "add [house.buildings.\"{name}\"] with lines like `economy = 1`, or with `effects_unknown = false`"
            );
            self.needless(self.span(), &message, &hint);
        }
    }

    /// A building opens as the month after its last payment begins.
    pub(super) fn finish_works(&mut self) {
        for (settlement, building) in self.buildings_where(|built| built.under_way().is_some_and(|work| work.is_paid()))
        {
            self.kingdom.land_mut()[settlement][building].condition = Condition::Working;
            self.at_building(settlement, building, |month| {
                month.record(Happening::Finished { settlement, building });
                month.open_doors(settlement, building);
            });
        }
    }

    /// The Unrest that a building causes or calms, once.
    pub(super) fn open_doors(&mut self, settlement: Id<Settlement>, building: Id<Built>) {
        let town = &self.kingdom.land()[settlement];
        let kind = &self.rules.buildings[town[building].kind];
        let has_twin = town.buildings[..building.index()].iter().any(|built| built.kind == town[building].kind);
        if !(kind.unrest_once && has_twin) {
            self.change_unrest(kind.unrest, Source::Building(settlement, building));
        }
    }

    /// Work that the Treasury cannot pay for waits a month.
    pub(super) fn pay_for_works(&mut self) {
        for (settlement, building) in self.buildings_where(|built| built.under_way().is_some()) {
            let Some(work) = self.kingdom.land()[settlement][building].under_way() else { continue };
            let (cause, due) = (Source::Building(settlement, building), work.next_payment());
            if !self.kingdom.anarchy && (due == 0 || due <= self.kingdom.treasury) {
                self.kingdom.land_mut()[settlement][building].work = Some(work.after_payment());
                self.at_building(settlement, building, |month| month.change_treasury(-due, cause));
                continue;
            }
            self.record(Happening::Stalled { settlement, building });
            if self.needs.is_empty() && !self.kingdom.anarchy {
                let (name, treasury) = (self.kingdom.name_of(cause), self.kingdom.treasury);
                let message = format!("work on the {name} pauses: it needs {due} BP, and the Treasury has {treasury}");
                let problem = Diagnostic::warning(Code::Suspicious, self.span(), message);
                let ordered = self.kingdom.land()[settlement][building].origin.span();
                self.object([problem.see(ordered, "ordered here").hint("it goes on when the Treasury can pay")]);
            }
        }
    }

    /// A companion spell is paid for again each year, or lapses.
    pub(super) fn renew_spells(&mut self) {
        let turn = self.kingdom.turn;
        let is_due = |built: &Built| built.spell_level > 0 && (turn - built.origin.since) % MONTHS_IN_YEAR == 0;
        for (settlement, building) in self.buildings_where(is_due) {
            let built = &self.kingdom.land()[settlement][building];
            let due = self.rules.buildings[built.kind].spell_cost * built.spell_level;
            self.at_building(settlement, building, |month| {
                if due <= month.kingdom.treasury {
                    month.change_treasury(-due, Source::Building(settlement, building));
                } else {
                    month.kingdom.land_mut()[settlement][building].spell_level = 0;
                    month.record(Happening::SpellLapsed { settlement, building });
                }
            });
        }
    }

    /// In Upkeep, a building that has lost the neighbour it needs runs down, and a closed one may open again.
    pub(super) fn neglect(&mut self) {
        let Some(terms) = self.rules.construction.neglect else { return };
        let mut cup = self.cup_for("abandoned_roll", self.turn.abandoned_roll.as_ref());
        let settlements: Vec<Id<Settlement>> = self.kingdom.land().towns().map(|(id, _)| id).collect();
        for settlement in settlements {
            for (building, is_served) in self.kingdom.bereaved(settlement) {
                _ = self.at(cup.span, |month| month.decline(settlement, building, is_served, terms, &mut cup));
            }
        }
    }

    fn decline(
        &mut self,
        settlement: Id<Settlement>,
        building: Id<Built>,
        is_served: bool,
        terms: Neglect,
        cup: &mut Cup<'_>,
    ) -> Result<(), Halt> {
        let (cause, turn) = (Source::Building(settlement, building), self.kingdom.turn);
        let Built { condition, closes, .. } = self.kingdom.land()[settlement][building];
        let closes = match (condition, is_served) {
            (Condition::Abandoned, true) if self.check(cup, Test::new(cause, Stat::Economy))?.passed() => {
                self.kingdom.land_mut()[settlement][building].condition = Condition::Working;
                self.record(Happening::Reopened { settlement, building });
                None
            }
            // The neighbour was lost last month.
            (Condition::Working, false) if closes.is_none() => Some(turn - 1 + self.roll(cup, terms.months, cause)?),
            (Condition::Working, false) => closes,
            _ => None,
        };
        let is_closing = closes.is_some_and(|closes| closes <= turn);
        self.kingdom.land_mut()[settlement][building].closes = closes.filter(|_| !is_closing);
        if is_closing {
            self.kingdom.land_mut()[settlement][building].condition = Condition::Abandoned;
            self.record(Happening::Closed { settlement, building });
            self.change_unrest(terms.unrest, cause);
        }
        Ok(())
    }
}
