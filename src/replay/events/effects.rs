//! What an event does: each effect of the rules' closed list.

use super::{Halt, Happening, Month};
use crate::campaign::{EventEntry, HexRef, Notes};
use crate::dice::{Amount, Cup};
use crate::kingdom::{Built, Category, Modifier, Person, Plan, Running, Scope, Settlement, Source, Spot, Until, Where};
use crate::rules::{Building, Changed, Effect, Id, Lasts, Stat, Target};

/// A building that an event strikes, with its settlement.
type Victim = (Id<Settlement>, Id<Built>);

/// One month of one event.
pub struct Strike<'e> {
    pub entry: &'e EventEntry,
    pub event: Running,
    pub cup: Cup<'e>,
    /// The position, among the lots, buildings or hexes that the entry names, of the next to be struck.
    pub next_victim: usize,
    leader: Option<Id<Person>>,
    calm: bool,
    percent: Option<i64>,
}

impl<'e> Strike<'e> {
    pub fn new(entry: &'e EventEntry, event: Running, cup: Cup<'e>, leader: Option<Id<Person>>, calm: bool) -> Self {
        Self { entry, event, cup, next_victim: 0, leader, calm, percent: None }
    }

    fn cause(&self) -> Source {
        Source::Event(self.event.kind)
    }
}

impl Month<'_> {
    pub(super) fn apply(&mut self, effects: &[Effect], strike: &mut Strike<'_>) -> Result<(), Halt> {
        for effect in effects {
            if self.holds(effect, strike)? {
                effect.told.iter().for_each(|told| self.record(Happening::Told(told.clone())));
                self.change_figures(effect, strike)?;
                self.change_holdings(effect, strike)?;
                effect.demand.iter().for_each(|demand| self.petition(demand, strike));
                effect.narrate.iter().for_each(|text| self.record(Happening::Narrate(text.clone())));
            }
        }
        Ok(())
    }

    fn holds(&mut self, effect: &Effect, strike: &mut Strike<'_>) -> Result<bool, Halt> {
        let has =
            |kinds: &[Id<Building>]| self.kingdom.land().towns().any(|(_, town)| town.count(kinds, &self.rules) > 0);
        let holds = (effect.if_building.is_empty() || has(&effect.if_building))
            && (effect.unless_building.is_empty() || !has(&effect.unless_building))
            && effect.if_unrest.is_none_or(|least| self.kingdom.unrest >= least)
            && (strike.calm || !effect.if_calm);
        let (true, Some(&lowest), Some(&highest)) = (holds, effect.if_percent.first(), effect.if_percent.last()) else {
            return Ok(holds);
        };
        if strike.percent.is_none() {
            strike.percent =
                Some(self.roll(&mut strike.cup, Amount::dice(1, 100), Source::Event(strike.event.kind))?);
        }
        Ok(strike.percent.is_some_and(|percent| (lowest..=highest).contains(&percent)))
    }

    fn change_figures(&mut self, effect: &Effect, strike: &mut Strike<'_>) -> Result<(), Halt> {
        let (cause, settlement) = (strike.cause(), strike.event.settlement);
        if let Some(price) = effect.price {
            let listed = self.roll(&mut strike.cup, price, cause)?;
            let price = self.price(&strike.entry.terms, Some(listed));
            self.change_treasury(-price, cause);
        }
        let times = effect.per_building_with.map_or(1, |stat| {
            let buildings = settlement.into_iter().flat_map(|id| self.kingdom.land()[id].working());
            buildings.filter(|(_, built)| self.rules.buildings[built.kind].figures.get(stat) > 0).count() as i64
        });
        let mut figures = Vec::new();
        for &(changed, amount) in &effect.changes.0 {
            let amount = self.roll(&mut strike.cup, amount, cause)? * times;
            match changed {
                Changed::Treasury => self.change_treasury(amount, cause),
                Changed::Unrest => self.change_unrest(amount, cause),
                Changed::Figure(stat) => figures.push((stat, amount)),
            }
        }
        let until = match effect.lasts {
            Lasts::ForGood => Until::Never,
            // A bonus for resolving events would be of no use if it ended as the next Event phase began.
            Lasts::UntilEvents if figures.iter().any(|&(stat, _)| stat == Stat::EventChecks) => {
                Until::EndOf(self.kingdom.turn + 1)
            }
            Lasts::UntilEvents => Until::Events,
            Lasts::Months(months) => Until::EndOf(self.kingdom.turn + months),
        };
        let scope = if effect.everywhere {
            Scope::EverySettlement
        } else {
            settlement.map_or(Scope::Kingdom, Scope::Settlement)
        };
        let (figures, span) = (figures.into_iter().collect(), self.span());
        self.add_modifier(Modifier {
            figures,
            scope,
            until,
            category: Category::Events,
            source: cause,
            span,
            hidden: false,
        });
        if let Some(percent) = effect.next_consumption {
            self.kingdom.next_consumption.push((percent, cause));
            self.record(Happening::NextConsumption(percent));
        }
        if let Some(spoils) = &effect.spoils {
            let Some(hex) = strike.event.hex else {
                let hint = "give the settlement a `hex`, or add next month's loss with `adjust = { consumption = N, next_months = 1 }`";
                self.needless(span, "which fields are spoilt cannot be told without a hex", hint);
                return Ok(());
            };
            let loss = self
                .kingdom
                .savings_around(hex, spoils.feature)
                .iter()
                .map(|saves| (saves - spoils.saves).max(0))
                .sum();
            self.kingdom.spoilage += loss;
            self.record(Happening::Spoilt(loss));
        }
        Ok(())
    }

    fn change_holdings(&mut self, effect: &Effect, strike: &mut Strike<'_>) -> Result<(), Halt> {
        let (cause, target) = (strike.cause(), self.rules.events[strike.event.kind].target);
        match strike.leader {
            Some(person) if effect.vacate => self.vacate(person),
            None if effect.vacate && target == Target::Leader && strike.entry.target.is_none() => {
                return Err(self.need_choice(cause, &strike.cup, "target", "the leader whom it strikes"));
            }
            _ => {}
        }
        // A manor has no land to lose but the hex that it stands in.
        if effect.lose_hex && self.fief.is_none() {
            let land = strike.event.hex.map_or(Where::Counted(strike.entry.terrain), Where::Hex);
            if land.hex().is_none() && self.kingdom.land().counted_size() == 0 && self.kingdom.size() > 0 {
                return Err(self.need_choice(cause, &strike.cup, "hex", "the hex that it strikes"));
            }
            if self.kingdom.check_claimed(land, self.span()).is_none() {
                self.lose(land, &HexRef { has: strike.entry.improvement.clone(), ..HexRef::default() }, false);
            }
        }
        if effect.destroy && matches!(target, Target::Hex | Target::Hexes) {
            self.destroy_improvement(strike)?;
        } else if let Some((settlement, building)) =
            effect.destroy.then(|| self.next_building(strike)).transpose()?.flatten()
        {
            self.destroy(settlement, building, effect.lot_unrest);
        }
        for _ in 0..effect.damage.map_or(Ok(0), |amount| self.roll(&mut strike.cup, amount, cause))? {
            let Some((settlement, building)) = self.next_building(strike)? else { break };
            self.damage(settlement, building);
        }
        if let Some((table, settlement)) = effect.attribute.zip(strike.event.settlement) {
            self.draw_attribute(table, settlement, strike.entry, &mut strike.cup)?;
        }
        effect
            .gift
            .zip(strike.event.settlement)
            .map_or(Ok(()), |(kind, settlement)| self.bestow(kind, settlement, strike))
    }

    fn vacate(&mut self, person: Id<Person>) {
        let (role, span) = (self.kingdom.person(person).role, self.span());
        let seat = &mut self.kingdom.seats[role.index()];
        seat.holders.retain(|&holder| holder != person);
        seat.span = Some(span);
        self.record(Happening::Vacated { role, by: vec![person] });
    }

    pub(super) fn district_of(&mut self, entry: &EventEntry, settlement: Id<Settlement>) -> Result<usize, Halt> {
        entry
            .district
            .as_ref()
            .map_or(Ok(0), |name| self.found(self.kingdom.district_named(settlement, name)).ok_or(Halt))
    }

    /// How many lots or hexes the entry names, each to have its own check.
    pub(super) fn victims(&mut self, target: Target, strike: &Strike<'_>) -> Result<usize, Halt> {
        let entry = strike.entry;
        match target {
            Target::Lots if entry.at.len() + entry.building.len() > 0 => Ok(entry.at.len() + entry.building.len()),
            Target::Lots => Err(self.need_choice(strike.cause(), &strike.cup, "at", "the lots that it strikes")),
            _ if entry.hex.len().max(entry.improvement.len()) > 0 => Ok(entry.hex.len().max(entry.improvement.len())),
            _ => Err(self.need_choice(strike.cause(), &strike.cup, "hex", "the improved hexes that it strikes")),
        }
    }

    /// The building that the entry names next: those on the lots of `at` come first, then the kinds in `building`.
    fn victim(&mut self, strike: &Strike<'_>) -> Option<Victim> {
        let (entry, settlement) = (strike.entry, strike.event.settlement?);
        let building = match entry.at.get(strike.next_victim) {
            Some(place) => {
                let district = self.district_of(entry, settlement).ok()?;
                self.building_at(settlement, district, place.value)
            }
            None => {
                let kind = *entry.building.get(strike.next_victim - entry.at.len())?;
                let alike = self.kingdom.land()[settlement].standing().filter(|(_, built)| built.kind == kind);
                alike.max_by_key(|(_, built)| (built.works(), built.spot == Spot::Unplaced)).map(|(id, _)| id)
            }
        };
        Some((settlement, building?))
    }

    /// What the building to be struck next adds to the check that would save it.
    pub(super) fn frailty(&mut self, strike: &Strike<'_>) -> i64 {
        let is_wooden = self.victim(strike).is_some_and(|(town, built)| self.kingdom.land()[town][built].wooden);
        self.rules.construction.wood.as_ref().filter(|_| is_wooden).map_or(0, |wood| wood.checks)
    }

    pub(super) fn has_victim(&mut self, strike: &Strike<'_>) -> bool {
        self.victim(strike).is_some()
    }

    fn next_building(&mut self, strike: &mut Strike<'_>) -> Result<Option<Victim>, Halt> {
        let is_named = strike.next_victim < strike.entry.at.len() + strike.entry.building.len();
        let any_left = strike.event.settlement.is_some_and(|id| self.kingdom.land()[id].working().next().is_some());
        if !is_named && any_left {
            let what = "the lot of each building that it strikes, or the kinds in `building`";
            return Err(self.need_choice(strike.cause(), &strike.cup, "at", what));
        }
        let victim = self.victim(strike);
        strike.next_victim += 1;
        Ok(victim)
    }

    /// The improvement that the entry names for this hex, or else the hex's newest.
    fn destroy_improvement(&mut self, strike: &Strike<'_>) -> Result<(), Halt> {
        let label = strike.entry.hex.get(strike.next_victim);
        let hex = label.map(|label| self.found(self.kingdom.hex_named(label)).ok_or(Halt)).transpose()?;
        let land = hex.or(strike.event.hex).map_or(Where::Counted(strike.entry.terrain), Where::Hex);
        let has = land.hex().into_iter().flat_map(|hex| &self.kingdom.land()[hex].has).map(|has| has.value);
        let newest = has.rev().find(|&feature| self.rules.features[feature].is_improvement());
        let feature = strike.entry.improvement.get(strike.next_victim).copied().or(newest);
        if let Some(feature) = feature.filter(|&feature| self.remove_feature(feature, land)) {
            self.record(Happening::ImprovementLost { feature, land, demolished: false });
        }
        Ok(())
    }

    /// A building that an event gives is free and outside the limit, but has its usual effect on Unrest.
    fn bestow(&mut self, kind: Id<Building>, settlement: Id<Settlement>, strike: &Strike<'_>) -> Result<(), Halt> {
        let spot =
            strike.entry.at.first().and_then(|place| self.found(self.kingdom.spot_for(kind, place.value, place.span)));
        let district = spot.map(|_| self.district_of(strike.entry, settlement)).transpose()?;
        let origin = self.kingdom.origin(&Notes { story: None, secret: None, ..self.notes.clone() });
        let plan = Plan::new(settlement, Built::new(kind, district, spot.unwrap_or(Spot::Unplaced), origin));
        let problems = self.kingdom.check_site(&plan);
        if spot.is_none() && !problems.is_empty() {
            let message = format!("there is no room for the {} that is offered", self.rules.buildings.name(kind));
            self.needless(self.span(), &message, "to grant it later, use `gain = { buildings = … }`");
            return Ok(());
        }
        self.object(self.with_free_lots(problems, &plan));
        let building = self.add_building(settlement, plan.built).ok_or(Halt)?;
        self.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
        self.change_unrest(self.rules.buildings[kind].unrest, Source::Building(settlement, building));
        Ok(())
    }
}
