//! Claiming, settling and improving hexes.

use super::{Halt, Happening, Month, Test};
use crate::campaign::{Claim, HexEntry, HexRef, Improve, Notes, Settle, SettlementEntry};
use crate::dice::{Cup, Path};
use crate::kingdom::{Built, CLAIMS, District, Hex, Rule, SETTLEMENTS, Settlement, Source, Spot, Where};
use crate::rules::{Feature, Id, Stat};
use crate::source::{Code, Diagnostic, Spanned};

impl Month<'_> {
    /// The land that an entry names. Where `may_be_new`, an unrecorded label with a terrain records the hex.
    pub(super) fn land_of(&mut self, entry: &HexRef, may_be_new: bool) -> Option<Where> {
        let Some(label) = &entry.hex else { return Some(Where::Counted(entry.terrain)) };
        match self.kingdom.hex_named(label) {
            Ok(hex) => Some(Where::Hex(hex)),
            Err(_) if may_be_new && entry.terrain.is_some() => {
                let has = entry.has.iter().map(|&value| Spanned { value, span: self.span() }).collect();
                let notes = Notes::default();
                let new = HexEntry { terrain: entry.terrain, claimed: false, has, name: None, at: None, notes };
                self.add_hex(&label.value, &new, self.span()).map(Where::Hex)
            }
            Err(unknown) => {
                let is_terrain = self.rules.terrain.find(label).is_some();
                let hint = format!("for land kept as counts, write {{ terrain = \"{label}\" }}");
                self.found(Err(if is_terrain { Diagnostic { hints: vec![hint], ..unknown } } else { unknown }))
            }
        }
    }

    pub(super) fn source_of(&self, land: Where) -> Source {
        match land {
            Where::Hex(hex) => Source::Hex(hex),
            Where::Counted(terrain) => terrain.map_or(Source::Rule(Rule::CountedHex), Source::Terrain),
        }
    }

    fn take_land(&mut self, land: Where, cost: Option<i64>) {
        let (turn, span) = (self.kingdom.turn, self.span());
        match land {
            Where::Hex(hex) => {
                let hex = &mut self.kingdom.land_mut()[hex];
                (hex.claimed, hex.claimed_in, hex.cut_off) = (true, Some(turn), None);
            }
            Where::Counted(terrain) => self.kingdom.land_mut().count_hexes(terrain, 1, span),
        }
        self.record(Happening::Claimed { land, cost });
    }

    /// A gift of land, with the settlements on it. Unless the gift is hidden too, it reveals a hidden hex.
    pub(super) fn receive(&mut self, land: Where) {
        self.take_land(land, None);
        let Some(hex) = land.hex() else { return };
        if !self.notes.hidden {
            let turn = self.kingdom.turn;
            self.kingdom.land_mut()[hex].origin.revealed.get_or_insert(turn);
        }
        self.free_towns_in(hex).into_iter().for_each(|town| self.annex(town));
    }

    pub(super) fn free_towns_in(&self, hex: Id<Hex>) -> Vec<Id<Settlement>> {
        self.kingdom.land().towns_in(hex).filter(|(_, town)| !town.ours).map(|(id, _)| id).collect()
    }

    pub(super) fn annex(&mut self, town: Id<Settlement>) {
        if !std::mem::replace(&mut self.kingdom.land_mut()[town].ours, true) {
            if self.kingdom.land()[town].manor.is_none() {
                self.kingdom.capital.get_or_insert(town);
            }
            self.record(Happening::Annexed(town));
        }
    }

    pub(super) fn claim(&mut self) {
        for (index, entry) in self.turn.claim.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("claim").index(index), entry.land.terms.notes.span);
            _ = self.action(&entry.land.terms.notes, |month| month.claim_one(entry, &mut cup));
        }
    }

    fn claim_one(&mut self, entry: &Claim, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let Some(land) = self.land_of(&entry.land, true) else { return Ok(()) };
        let (span, cause) = (self.span(), self.source_of(land));
        self.object(self.kingdom.check_claim(land, span));
        self.kingdom.allowance.spend(CLAIMS, span);
        let cost = self.price(&entry.land.terms, Some(self.rules.hexes.claim));
        let mut has_town = entry.town.is_some() || entry.land.has.iter().any(|&has| self.rules.features[has].town);
        has_town |= land.hex().is_some_and(|hex| self.is_town(hex) || !self.free_towns_in(hex).is_empty());
        self.take_land(land, Some(cost));
        self.change_treasury(-cost, cause);
        if land.hex().is_none() {
            entry.land.has.iter().for_each(|&feature| self.kingdom.land_mut().count_features(feature, 1, span));
        }
        // The check is made against the new size, before the town adds its own bonuses.
        let unrest = has_town.then(|| self.annexation_unrest(cup, cause));
        if let Some(town) = &entry.town {
            let hex = town.hex.clone().or(entry.land.hex.clone());
            self.install_settlement(
                &SettlementEntry { hex, terrain: town.terrain.or(entry.land.terrain), ..town.clone() },
                true,
            );
        }
        land.hex().map(|hex| self.free_towns_in(hex)).into_iter().flatten().for_each(|town| self.annex(town));
        self.change_unrest(unrest.unwrap_or(Ok(0))?, cause);
        self.rejoin(cup)
    }

    fn annexation_unrest(&mut self, cup: &mut Cup<'_>, cause: Source) -> Result<i64, Halt> {
        let failed = self.check(cup, Test::new(cause, Stat::Stability))?.failed();
        if failed { self.roll(cup, self.rules.hexes.annex_unrest, cause) } else { Ok(0) }
    }

    pub(super) fn settle(&mut self) {
        self.turn.settle.iter().for_each(|entry| _ = self.action(&entry.terms.notes, |month| month.settle_one(entry)));
    }

    fn settle_one(&mut self, entry: &Settle) -> Option<()> {
        if self.settles_village(entry) {
            return self.settle_village(entry);
        }
        let (span, existing) = (self.span(), self.kingdom.find_settlement(&entry.name));
        let town = existing.map(|id| &self.kingdom.land()[id]);
        let land = match town.map(|town| (town.hex, town.terrain)) {
            Some((Some(hex), _)) => Where::Hex(hex),
            Some((None, terrain)) => Where::Counted(entry.terrain.or(terrain).or(self.only_terrain())),
            None => self.site_of(entry.hex.as_ref(), entry.terrain.or(self.only_terrain())),
        };
        if let Some(label) = entry.hex.as_ref().filter(|_| existing.is_some() && land.hex().is_some())
            && self.kingdom.land().find_hex(label) != land.hex()
        {
            let message = format!("{} already stands in another hex, so this adds a district there", entry.name);
            let hint = "give a new settlement a name of its own; for a district, leave `hex` out";
            self.object([Diagnostic::warning(Code::Suspicious, label.span, message).hint(hint)]);
        }
        let is_lost = existing.is_none() && land.hex().is_none() && (entry.hex.is_some() || self.lacks_hex(land));
        if !is_lost {
            self.object(self.kingdom.check_settle(land, existing, entry.kind.map(|kind| kind.value), span));
        }
        if existing.is_none() || self.rules.settlements.districts_count {
            self.kingdom.allowance.spend(SETTLEMENTS, span);
        }
        let site = self.kingdom.site_terms(land, existing.is_some());
        if site.is_none() && entry.terms.cost.is_none() && !is_lost {
            self.unpriced("this site", land);
        }
        let cost = self.price(&entry.terms, site.map(|(cost, _)| cost));
        let ready = self.kingdom.turn + site.map_or(0, |(_, months)| months);
        let notes = if existing.is_some() { entry.terms.notes.clone() } else { Notes { span, ..Notes::default() } };
        let new = District {
            name: entry.district.clone(),
            water: entry.water.clone(),
            ready,
            origin: self.kingdom.origin(&notes),
        };
        let (settlement, district) = match existing {
            Some(id) => (id, self.add_district(id, new)?),
            None => (self.add_settlement(&entry.name, land, new)?, 0),
        };
        self.kingdom.capital.get_or_insert(settlement);
        self.record(Happening::Settled { settlement, district, ready, cost });
        self.change_treasury(-cost, Source::Settlement(settlement));
        entry.kind.filter(|_| existing.is_none()).into_iter().for_each(|kind| self.charter(settlement, kind, land));
        self.install_attributes(settlement, &entry.attributes);
        land.hex().filter(|_| existing.is_none()).map(|hex| self.absorb(hex, settlement))
    }

    /// The terrain of the land kept as counts, if that is all the kingdom has and it is all alike.
    fn only_terrain(&self) -> Option<Id<crate::rules::Terrain>> {
        match self.kingdom.land().counted[..] {
            [(terrain, _)] if self.kingdom.land().claimed().next().is_none() => terrain,
            _ => None,
        }
    }

    /// Reports an action that names no place, in a kingdom whose every hex is listed.
    fn lacks_hex(&mut self, place: Where) -> bool {
        let land = self.kingdom.land();
        let is_unplaced = matches!(place, Where::Counted(None)) && land.counted_size() == 0;
        let example = land.claimed().last().filter(|_| is_unplaced).map(|(_, hex)| hex.label.clone());
        let Some(example) = example else { return false };
        let problem = Diagnostic::error(Code::BadValue, self.span(), "this does not say in which hex");
        self.object([problem.hint(format!("write it as a table with a `hex`, such as {{ …, hex = \"{example}\" }}"))]);
        true
    }

    pub(super) fn unpriced(&mut self, what: &str, land: Where) {
        if let Some(terrain) = self.kingdom.land().terrain_of(land) {
            let message = |land: &str| format!("the rules give no price for {what} in {land}");
            let problem = land.terrain_error(Code::BadValue, self.span(), self.rules.terrain.name(terrain), message);
            self.object([problem.hint("set `cost = N`")]);
        } else if !self.judge.doubtful {
            // A terrain that could not be read has already been reported.
            let message = format!("the price of {what} depends on its terrain, which is not known");
            let hint = "name a `hex` that has a terrain, or give `terrain = \"hills\"`, or set `cost = N`";
            self.object([Diagnostic::error(Code::BadValue, self.span(), message).hint(hint)]);
        }
    }

    /// A fort or a watchtower becomes buildings of the settlement founded in its hex.
    fn absorb(&mut self, hex: Id<Hex>, settlement: Id<Settlement>) {
        let rules = self.rules.clone();
        let absorbed =
            self.kingdom.land_mut()[hex].has.extract_if(.., |has| !rules.features[has.value].becomes.is_empty());
        for has in absorbed.collect::<Vec<_>>() {
            for &kind in &rules.features[has.value].becomes {
                let origin = self.kingdom.origin(&Notes { span: has.span, ..Notes::default() });
                let Some(building) = self.add_building(settlement, Built::new(kind, None, Spot::Unplaced, origin))
                else {
                    return;
                };
                self.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
            }
        }
    }

    pub(super) fn improve(&mut self) {
        self.turn.improve.iter().for_each(|entry| self.improve_hexes(entry, false));
    }

    pub(super) fn improve_hexes(&mut self, entry: &Improve, is_gift: bool) {
        self.action(&entry.terms.notes, |month| {
            let hexes = entry.hex.iter().filter_map(|label| month.found(month.kingdom.hex_named(label)));
            let mut places: Vec<Where> = hexes.map(Where::Hex).collect();
            places.extend(entry.hex.is_empty().then(|| Where::Counted(entry.terrain.or(month.only_terrain()))));
            for land in places {
                match entry.demolish {
                    _ if !is_gift && month.lacks_hex(land) => {}
                    true => month.demolish_improvement(entry, land),
                    false => month.improve_one(entry, land, is_gift),
                }
            }
        });
    }

    fn improve_one(&mut self, entry: &Improve, land: Where, is_gift: bool) {
        let (rules, kind, span) = (self.rules.clone(), entry.kind, self.span());
        let (feature, cause) = (&rules.features[kind], Source::Feature(kind, land.hex()));
        let terrain = self.kingdom.land().terrain_of(land);
        let has: Vec<Id<Feature>> = land
            .hex()
            .map_or(entry.has.clone(), |hex| self.kingdom.land()[hex].has.iter().map(|has| has.value).collect());
        let (listed, replaced) = self.kingdom.improvement_price(kind, terrain, &has);
        let cost = if is_gift {
            self.object(self.kingdom.check_feature(kind, land, has.len(), span));
            None
        } else {
            self.object(self.kingdom.check_improvement(kind, land, span));
            feature.limit.iter().for_each(|limit| self.kingdom.allowance.spend(limit, span));
            if entry.terms.cost.is_none() && !feature.is_improvement() {
                let message = format!("a {} is a natural feature, and has no price", rules.features.name(kind));
                let hint = "set `cost = N`, or list it under `gain = { improvements = … }`";
                self.object([Diagnostic::error(Code::BadValue, span, message).hint(hint)]);
            } else if entry.terms.cost.or(listed).is_none() && terrain.is_none_or(|id| feature.terrain.contains(&id)) {
                self.unpriced("this improvement", land);
            }
            Some(self.price(&entry.terms, listed))
        };
        replaced.into_iter().for_each(|old| _ = self.remove_feature(old, land));
        match land {
            Where::Hex(_) if feature.is_improvement() && has.contains(&kind) => {}
            Where::Hex(hex) => self.kingdom.land_mut()[hex].has.push(Spanned { value: kind, span }),
            Where::Counted(_) => {
                self.kingdom.land_mut().count_features(kind, 1, span);
                self.object(self.kingdom.check_counts(kind, span));
            }
        }
        self.record(Happening::Improved { feature: kind, land, cost });
        if let Some(cost) = cost {
            self.change_treasury(-cost, cause);
            self.change_unrest(feature.unrest, cause);
        }
    }

    fn demolish_improvement(&mut self, entry: &Improve, land: Where) {
        if !self.remove_feature(entry.kind, land) {
            let message = format!("there is no {} here to pull down", self.rules.features.name(entry.kind));
            return self.object([Diagnostic::error(Code::BadValue, self.span(), message).hint("check the hex")]);
        }
        self.record(Happening::ImprovementLost { feature: entry.kind, land, demolished: true });
        self.pay_if_priced(&entry.terms, Source::Feature(entry.kind, land.hex()));
    }

    /// Whether there was one to remove.
    pub(super) fn remove_feature(&mut self, kind: Id<Feature>, land: Where) -> bool {
        let span = self.span();
        let Some(hex) = land.hex() else {
            let had =
                self.kingdom.land().counted_features.iter().any(|&(other, count)| other == kind && count.value > 0);
            self.kingdom.land_mut().count_features(kind, -1, span);
            return had;
        };
        let has = &mut self.kingdom.land_mut()[hex].has;
        has.iter().position(|has| has.value == kind).map(|position| has.remove(position)).is_some()
    }
}
