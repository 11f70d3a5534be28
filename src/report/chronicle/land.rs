//! Sentences about land, settlements and buildings.

use super::narrator::{Narrator, facts, known, mention};
use super::things::{Thing, counted, phrase};
use crate::kingdom::{Cause, HeldAttribute, Hex, PlacedBuilding, Saving, Settlement, Where};
use crate::report::lens::Named;
use crate::rules::{Feature, Id};

impl Narrator<'_> {
    pub(super) fn land(&mut self, land: Where) -> Option<Thing> {
        let terrain = self.kingdom.land().terrain_of(land).map(|terrain| self.kingdom.rules.terrain.name(terrain));
        let Some(hex) = land.hex() else {
            return Some(Thing::One(terrain.map_or("hex".into(), |terrain| format!("hex of {terrain}"))));
        };
        let name = self.about(self.lens.hex(hex))?.name;
        Some(match terrain {
            _ if self.kingdom.land()[hex].name.is_some() => Thing::Name(name),
            terrain => Thing::Hex(terrain.unwrap_or("land").into(), name),
        })
    }

    pub(super) fn cut_off(&mut self, hexes: &[Id<Hex>], held: bool) {
        let hidden = self.hidden;
        for &hex in hexes {
            self.hidden = hidden;
            let Some(thing) = self.land(Where::Hex(hex)) else { continue };
            self.gather(if held { "cut_off_held" } else { "cut_off" }, facts![], Some(thing), 0);
        }
    }

    pub(super) fn improvement(
        &mut self,
        key: &'static str,
        feature: Id<Feature>,
        land: Where,
        cost: Option<i64>,
    ) -> Option<()> {
        let rules = &self.kingdom.rules;
        let noun = rules.features.name(feature).into();
        let thing = match land {
            Where::Hex(hex) => Thing::OneIn(noun, self.about(self.lens.hex(hex))?.name),
            Where::Counted(Some(terrain)) => Thing::OneIn(noun, format!("the {}", rules.terrain.name(terrain))),
            Where::Counted(None) => Thing::One(noun),
        };
        self.gather(key, facts![], Some(thing), cost.unwrap_or(0));
        Some(())
    }

    pub(super) fn of_town(&mut self, key: &'static str, settlement: Id<Settlement>) -> Option<()> {
        let place = self.about(self.lens.settlement(settlement))?;
        self.say(key, facts![place = place]);
        Some(())
    }

    pub(super) fn settled(&mut self, id: Id<Settlement>, district: usize, ready: i64, cost: i64) -> Option<()> {
        let (place, town) = (self.about(self.lens.settlement(id))?, &self.kingdom.land()[id]);
        if district > 0 {
            let name = town.districts[district].name.as_deref();
            let what = name.map_or("a new district".into(), |name| format!("a new district, {name}"));
            self.say("district_added", facts![place = place, what = what, amount = cost]);
        } else {
            let terrain = town.terrain.map(|terrain| self.kingdom.rules.terrain.name(terrain));
            let wilds = format!("the {}", terrain.unwrap_or("wilds"));
            let site = mention(town.hex.and_then(|hex| self.lens.hex(hex)), &wilds);
            self.say(
                town.manor.map_or("founded", |_| "village_founded"),
                facts![place = place, site = site, amount = cost],
            );
        }
        let months = ready - self.record.number;
        (months > 0).then(|| self.say("site_cleared", facts![time = counted("month", months)]));
        Some(())
    }

    pub(super) fn built(
        &mut self,
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        cost: Option<i64>,
        savings: &[Saving],
    ) -> Option<()> {
        let manner = savings.iter().find_map(|saving| match saving {
            Saving::Rebuilding => Some("rebuilt"),
            Saving::Ruin(_) => Some("restored"),
            _ => None,
        });
        let old = savings.iter().find_map(|&saving| match saving {
            Saving::Upgrade(old) => known(self.lens.building(settlement, old)).and(Some(old)),
            _ => None,
        });
        if let Some(old) = old {
            let (place, thing) = self.building(settlement, building)?;
            let old = counted(self.kingdom.rules.buildings.name(self.kingdom.land()[settlement][old].kind), 1);
            let what = phrase(&[thing]);
            self.say("upgraded", facts![place = place, what = what, old = old, amount = cost.unwrap_or(0)]);
        } else {
            let key = cost.map_or("building_gained", |_| manner.unwrap_or("built"));
            self.of_building(key, settlement, building, cost.unwrap_or(0))?;
        }
        self.note(&self.kingdom.land()[settlement][building].origin.notes);
        Some(())
    }

    pub(super) fn begun(
        &mut self,
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        months: i64,
    ) -> Option<()> {
        let (place, thing) = self.building(settlement, building)?;
        self.gather("begun", facts![place = place, time = counted("month", months)], Some(thing), 0);
        self.note(&self.kingdom.land()[settlement][building].origin.notes);
        Some(())
    }

    pub(super) fn of_attribute(
        &mut self,
        key: &'static str,
        settlement: Id<Settlement>,
        id: Id<HeldAttribute>,
    ) -> Option<()> {
        self.about(self.lens.name(Cause::Attribute(settlement, id)))?;
        let name = self.kingdom.rules.attributes.name(self.kingdom.land()[settlement].attributes[id.index()].kind);
        self.say(key, facts![place = self.lens.settlement(settlement)?, attribute = name]);
        Some(())
    }

    pub(super) fn of_building(
        &mut self,
        key: &'static str,
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        amount: i64,
    ) -> Option<()> {
        let (place, thing) = self.building(settlement, building)?;
        self.gather(key, facts![place = place], Some(thing), amount);
        Some(())
    }

    fn building(&mut self, settlement: Id<Settlement>, id: Id<PlacedBuilding>) -> Option<(Named, Thing)> {
        self.about(self.lens.building(settlement, id))?;
        let built = &self.kingdom.land()[settlement][id];
        let kind = self.kingdom.rules.buildings.name(built.kind);
        let named = |name| Thing::Name(format!("{} called {name}", counted(kind, 1)));
        Some((self.lens.settlement(settlement)?, built.name.as_ref().map_or_else(|| Thing::One(kind.into()), named)))
    }
}
