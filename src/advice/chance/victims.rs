//! Picking the lots, buildings and improvements that an event strikes or asks for.

use super::aim::Aim;
use super::text;
use crate::campaign::{EventEntry, Lots};
use crate::dice::{Amount, Path, Rolls, WrittenRolls};
use crate::kingdom::land::features;
use crate::kingdom::settlements::placement;
use crate::kingdom::{Origin, PlacedBuilding, Plan, RunningEvent, Settlement, Spot, Where, lookup};
use crate::rules::{Effect, Event, Id, Target, Wish};
use crate::source::{Span, Spanned};

impl Aim<'_> {
    /// How many lots or hexes are struck, and whether that is so in every settlement.
    fn extent(&mut self, event: &Event) -> Option<(Amount, bool)> {
        let Some(extent) = &event.extent else { return Some((Amount::fixed(1), false)) };
        Some(if self.dice.unrecorded(6)? == 6 { (extent.on_six, extent.everywhere) } else { (extent.usual, false) })
    }

    fn count(&mut self, amount: Amount) -> Option<usize> {
        let no_rolls = WrittenRolls::default();
        let mut rolls = Rolls::new(&no_rolls, Path::new("events"), Span::default());
        let (count, _) = self.dice.off_the_record(|dice| dice.amount(&mut rolls, amount)).ok()?;
        Some(count.max(1) as usize)
    }

    /// Up to `count` of `all`: one at random, and each further one as `near` to one already taken as any is.
    fn cluster<T: Copy>(&mut self, mut all: Vec<T>, count: usize, near: impl Fn(T, T) -> u8) -> Vec<T> {
        let mut taken = Vec::new();
        while taken.len() < count {
            let nearness: Vec<_> = all.iter().map(|&one| taken.iter().map(|&other| near(one, other)).max()).collect();
            let nearest = nearness.iter().max();
            let Some(next) = self.pick((0..all.len()).filter(|&at| Some(&nearness[at]) == nearest)) else { break };
            taken.push(all.remove(next));
        }
        taken
    }

    /// Names `count` of these buildings: by their lots as far as one district allows, and the rest by kind.
    fn name_buildings(
        &mut self,
        entry: &mut EventEntry,
        mut all: Vec<&PlacedBuilding>,
        town: Id<Settlement>,
        count: usize,
    ) {
        if let Some(district) = entry.district.as_ref().and_then(|name| lookup::district(self.kingdom, town, name).ok())
        {
            all.retain(|built| built.district.is_none_or(|own| own == district));
        }
        let struck = self.cluster(all, count, |a, b| u8::from(a.touches(b)) + u8::from(a.district == b.district));
        let district = struck.first().and_then(|first| first.district);
        for built in struck {
            match built.lots().each().next().filter(|_| built.district == district && entry.building.is_empty()) {
                Some(lot) => name_lot(entry, district.unwrap_or(0), lot),
                None => entry.building.push(built.kind),
            }
        }
    }

    /// Only lots that are built on can be struck.
    pub fn choose_lots(&mut self, entry: &mut EventEntry, begun: Option<&RunningEvent>) -> Option<Vec<EventEntry>> {
        if !entry.at.is_empty() || !entry.building.is_empty() {
            return Some(Vec::new());
        }
        let (land, rules) = (self.kingdom.land(), &self.kingdom.rules);
        let on_lots = |town: Id<Settlement>| {
            let standing = land[town].standing().map(|(_, built)| built);
            standing.filter(|built| rules.buildings[built.kind].lots > 0 && !rules.buildings[built.kind].border)
        };
        let mut towns = self.towns_for(entry);
        towns.retain(|&town| on_lots(town).next().is_some());
        let named = self.place_of(entry).0.or(begun.and_then(|begun| begun.settlement));
        let first = named.or_else(|| self.take(&mut towns))?;
        let (amount, everywhere) = self.extent(&rules.events[entry.kind])?;
        let mut strike = |entry: &mut EventEntry, town: Id<Settlement>| {
            entry.settlement.get_or_insert_with(|| text(&land[town].name));
            self.count(amount).map(|count| self.name_buildings(entry, on_lots(town).collect(), town, count))
        };
        strike(entry, first)?;
        let further = towns.into_iter().filter(|_| everywhere && named.is_none()).map(|town| {
            let mut other = EventEntry::bare(entry.kind);
            other.terms.notes.hidden = entry.terms.notes.hidden;
            strike(&mut other, town).map(|()| other)
        });
        further.collect()
    }

    /// Improved hexes that lie together; or improvements, where they are kept as counts.
    pub fn choose_hexes(&mut self, entry: &mut EventEntry) -> Option<()> {
        if !entry.hex.is_empty() || !entry.improvement.is_empty() {
            return Some(());
        }
        let (land, rules) = (self.kingdom.land(), &self.kingdom.rules);
        let is_made = |feature| rules.features[feature].is_improvement();
        let improved = land.claimed().filter(|(_, hex)| hex.has.iter().any(|has| is_made(has.value)));
        let improved: Vec<_> = improved.map(|(id, _)| id).collect();
        let counted = land.counted_features.iter().filter(|&&(feature, _)| is_made(feature));
        let mut counted: Vec<_> = counted.map(|&(feature, count)| (feature, count.value)).collect();
        let pools = [(true, improved.len() as i64), (false, counted.iter().map(|(_, count)| count).sum())];
        let is_listed = self.pick_counted(&pools)?;
        let (amount, _) = self.extent(&rules.events[entry.kind])?;
        let count = self.count(amount)?;
        if is_listed {
            let touch = |a, b| land.stagger.is_none() || land.neighbours(a).any(|other| other == b);
            let struck = self.cluster(improved, count, |a, b| touch(a, b).into());
            let joined =
                (0..struck.len()).take_while(|&at| at == 0 || struck[..at].iter().any(|&b| touch(struck[at], b)));
            entry.hex.extend(joined.map(|at| text(&land[struck[at]].label)));
            return Some(());
        }
        for _ in 0..count {
            let Some(feature) = self.pick_counted(&counted) else { break };
            counted.iter_mut().filter(|(other, _)| *other == feature).for_each(|(_, left)| *left -= 1);
            entry.improvement.push(feature);
        }
        Some(())
    }

    pub fn choose_free_lot(&mut self, entry: &mut EventEntry) -> Option<()> {
        let (land, is_given) = (self.kingdom.land(), !entry.at.is_empty() || entry.district.is_some());
        let free = |town: Id<Settlement>| {
            let districts = 0..land[town].districts.len();
            districts.flat_map(move |at| Lots::ALL.without(land[town].occupied(at)).each().map(move |lot| (at, lot)))
        };
        if is_given {
            return Some(());
        }
        let roomy = self.towns_for(entry).into_iter().filter(|&town| free(town).next().is_some());
        let town = self.place_of(entry).0.or_else(|| self.pick(roomy))?;
        entry.settlement.get_or_insert_with(|| text(&land[town].name));
        self.pick(free(town)).map(|(district, lot)| name_lot(entry, district, lot))
    }

    /// Marks as many buildings as the worst outcome could wreck, since the dice will only later say how many it does.
    pub fn choose_wrecks(&mut self, entry: &mut EventEntry, running: Option<&RunningEvent>) -> Option<()> {
        let event = &self.kingdom.rules.events[entry.kind];
        let worst = |amount: Amount| amount.with_sum(amount.count * amount.sides * if amount.explodes { 5 } else { 1 });
        let most: i64 = effects(event).map(|effect| i64::from(effect.destroy) + effect.damage.map_or(0, worst)).sum();
        let is_open = entry.at.is_empty() && entry.building.is_empty() && entry.district.is_none();
        if most <= 0 || !is_open || matches!(event.target, Target::Lots | Target::Hex | Target::Hexes) {
            return None;
        }
        let town = self.place_of(entry).0.or(running.and_then(|running| running.settlement))?;
        let working = self.kingdom.land()[town].working().map(|(_, built)| built).collect();
        self.name_buildings(entry, working, town, most as usize);
        Some(())
    }

    /// What the people ask for: something that the place could have, or that it has and is to lose.
    pub fn choose_demand(&mut self, entry: &mut EventEntry) -> Option<()> {
        let (kingdom, rules, land) = (self.kingdom, &self.kingdom.rules, self.kingdom.land());
        let demand = effects(&rules.events[entry.kind]).find_map(|effect| effect.demand.as_ref())?;
        if !demand.of.is_empty() || !entry.building.is_empty() || !entry.improvement.is_empty() {
            return None;
        }
        let (town, hex) = self.place_of(entry);
        let demolish = entry.demolish || self.dice.unrecorded(100)? <= demand.demolish_percent;
        if demand.wish == Wish::Building {
            let town = town?;
            let unwanted = self.pick(land[town].standing().map(|(_, built)| built.kind).filter(|_| demolish));
            let plan = |kind| Plan::new(town, PlacedBuilding::new(kind, None, Spot::Unplaced, Origin::default()));
            let mut kinds: Vec<_> = rules.buildings.iter().map(|(kind, _)| kind).collect();
            let mut shuffled = std::iter::from_fn(|| self.take(&mut kinds));
            entry.building.push(
                unwanted.or_else(|| shuffled.find(|&kind| placement::check_site(kingdom, &plan(kind)).is_empty()))?,
            );
            entry.demolish |= unwanted.is_some();
            return Some(());
        }
        let has: Vec<_> = hex.into_iter().flat_map(|hex| &land[hex].has).map(|has| has.value).collect();
        let kinds = rules.features.iter().filter(|(kind, feature)| {
            feature.is_improvement() && (demand.improvements.is_empty() || demand.improvements.contains(kind))
        });
        let kinds = kinds.map(|(kind, _)| kind);
        let place = hex.map_or(Where::Counted(entry.terrain), Where::Hex);
        let is_there =
            |kind: &Id<_>| if hex.is_some() { has.contains(kind) } else { land.counted_with(&[*kind], rules) > 0 };
        let unwanted = self.pick(kinds.clone().filter(|kind| demolish && is_there(kind)));
        let suited = kinds
            .clone()
            .filter(|&kind| features::check_land(kingdom, kind, place, has.len(), Span::default()).is_empty());
        entry.improvement.push(unwanted.or_else(|| self.pick(suited)).or_else(|| self.pick(kinds))?);
        entry.demolish |= unwanted.is_some();
        Some(())
    }
}

fn effects(event: &Event) -> impl Iterator<Item = &Effect> {
    event.first.iter().chain(event.outcomes.iter().chain([&event.unchecked]).flat_map(|outcome| &outcome.effects))
}

fn name_lot(entry: &mut EventEntry, district: usize, lot: Lots) {
    entry.at.push(Spanned { value: lot.into(), span: Span::default() });
    if district > 0 {
        entry.district.get_or_insert_with(|| text(&(district + 1).to_string()));
    }
}
