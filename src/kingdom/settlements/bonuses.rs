//! What each building adds, given what it is made of, whom it honours, and where it stands.

use super::traits;
use crate::kingdom::terms::{TermSink, TermWriter, Totals};
use crate::kingdom::{Category, Cause, Kingdom, PlacedBuilding, Settlement, read_town};
use crate::rules::{Building, Class, Devotion, Figures, Id, OnLand, Stat};

pub fn terms(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let (buildings, town) = (&kingdom.rules.buildings, &kingdom.land()[id]);
    let mut counted: Vec<Id<Building>> = Vec::new();
    for (building, built) in town.working() {
        let kind = &buildings[built.kind];
        let mut from = terms.from(Category::Buildings, Cause::Building(id, building), Some(built.origin.span()));
        own_terms(kingdom, built, &mut from);
        let land = kind.on_land.iter().find(|land| lies_on(kingdom, town, land));
        land.into_iter().for_each(|land| from.add_all(&land.figures, 1));
        let is_helped =
            |(_, other): (_, &PlacedBuilding)| !buildings[other.kind].first.is_empty() && built.may_touch(other);
        let assists = !kind.assists.is_empty() && town.working().any(is_helped);
        if (assists || !kind.first.is_empty()) && !counted.contains(&built.kind) {
            counted.push(built.kind);
            from.add_all(&kind.first, 1);
            from.add_all(&kind.assists, assists.into());
        }
    }
    help_terms(kingdom, id, terms);
}

/// What buildings gain from a neighbour that `helps` them. It is credited to the first such neighbour.
fn help_terms(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    let mut helped: Vec<(Id<Building>, Id<PlacedBuilding>)> = Vec::new();
    for (building, built) in town.working() {
        let Some(help) = &rules.buildings[built.kind].helps else { continue };
        let near = town.working().filter(|(_, other)| rules.serves_as(other.kind, &help.of) && built.may_touch(other));
        let fresh: Vec<_> = near.map(|(other, _)| (built.kind, other)).filter(|one| !helped.contains(one)).collect();
        let mut from = terms.from(Category::Buildings, Cause::Building(id, building), Some(built.origin.span()));
        from.add_all(&help.figures, fresh.len() as i64 / help.count);
        helped.extend(fresh);
    }
}

/// What the kingdom gets for every so many buildings. It is credited to each that completes a set.
pub fn pooled_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    for (kind, every) in kingdom.rules.buildings.iter().filter_map(|(id, kind)| Some((id, kind.every.as_ref()?))) {
        let has_some = |id| read_town(kingdom, id, |town| every.of.iter().chain([&kind]).any(|&it| town.may_have(it)));
        let towns = kingdom.land().towns().filter(|&(id, _)| has_some(id));
        let all = towns.flat_map(|(id, town)| town.working().map(move |(at, built)| (id, at, built)));
        let pool = all.filter(|(_, _, built)| built.kind == kind || every.of.contains(&built.kind));
        for (id, at, built) in pool.skip(every.count as usize - 1).step_by(every.count as usize) {
            // A kind with an `every` of its own is credited in its own turn.
            let is_ours = built.kind == kind || kingdom.rules.buildings[built.kind].every.is_none();
            let mut from = terms.from(Category::Buildings, Cause::Building(id, at), Some(built.origin.span()));
            from.add_all(&every.figures, is_ours.into());
        }
    }
}

/// What these buildings add by themselves, wherever they stand.
pub fn figures_from<'a>(kingdom: &Kingdom, buildings: impl Iterator<Item = &'a PlacedBuilding>) -> Figures {
    let totals = Totals::default().with(|terms| {
        let mut from = terms.from(Category::Buildings, Cause::Column(Category::Buildings), None);
        buildings.for_each(|built| own_terms(kingdom, built, &mut from));
    });
    Stat::ALL.iter().map(|&stat| (stat, totals[stat])).collect()
}

fn own_terms(kingdom: &Kingdom, built: &PlacedBuilding, from: &mut TermWriter<'_>) {
    let kind = &kingdom.rules.buildings[built.kind];
    let devoted = kind.devotion.and_then(|devotion| Some((devotion.bonus, devoted_stats(built, devotion)?)));
    for (stat, amount) in kind.figures.iter() {
        let amount = match stat {
            _ if devoted.is_some() && Stat::CHECKS.contains(&stat) => 0,
            Stat::Fame if built.wooden => 0,
            Stat::Defense if built.wooden => amount / 2,
            Stat::Loyalty => amount * unaligned_factor(kingdom, built),
            _ => amount,
        };
        from.add(stat, amount);
    }
    if let Some((bonus, stats)) = devoted {
        stats.into_iter().for_each(|stat| from.add(stat, bonus));
    }
    if let Some(class) = built.slot.filter(|&class| class != Class::Minor) {
        from.add(Stat::MinorItems, -1);
        from.add(class.stat(), 1);
    }
    if let Some(exhibit) = &kind.exhibit {
        from.add(exhibit.figure, (built.exhibit / exhibit.per).min(exhibit.most.unwrap_or(i64::MAX)));
    }
    from.add(Stat::Consumption, kept_fame(kingdom, built) * kingdom.rules.construction.fame_upkeep);
}

/// The Fame that a building gives only while its upkeep is paid.
pub fn kept_fame(kingdom: &Kingdom, built: &PlacedBuilding) -> i64 {
    let is_kept = kingdom.rules.fame.is_some() && kingdom.rules.construction.fame_upkeep > 0;
    let kind = &kingdom.rules.buildings[built.kind];
    if is_kept && !built.wooden && !kind.can_share() { kind.figures.get(Stat::Fame).max(0) } else { 0 }
}

/// What a building's Loyalty and Unrest are multiplied by.
pub fn unaligned_factor(kingdom: &Kingdom, built: &PlacedBuilding) -> i64 {
    let differs = built.alignment.is_some_and(|alignment| alignment != kingdom.alignment.value);
    if differs && kingdom.rules.buildings[built.kind].doubled_if_unaligned { 2 } else { 1 }
}

fn lies_on(kingdom: &Kingdom, town: &Settlement, land: &OnLand) -> bool {
    let has = || town.hex.is_some_and(|hex| kingdom.land()[hex].has_any(&land.has, &kingdom.rules));
    town.terrain.is_some_and(|terrain| land.terrain.contains(&terrain)) && (land.has.is_empty() || has())
}

/// Whether nobody can cut across a building's lots.
pub fn is_impassable(kingdom: &Kingdom, town: &Settlement, built: &PlacedBuilding) -> bool {
    let building = &kingdom.rules.buildings[built.kind];
    let is_solid =
        building.impassable || building.lots > 0 && traits::kind_of(kingdom, town).is_some_and(|kind| kind.impassable);
    let is_a_way = |way: &PlacedBuilding| kingdom.rules.buildings[way.kind].gives_passage && way.shares_square(built);
    is_solid && !town.working().any(|(_, other)| is_a_way(other))
}

/// The stats that a god's alignment or portfolio raises; none if the entry names neither.
fn devoted_stats(built: &PlacedBuilding, devotion: Devotion) -> Option<Vec<Stat>> {
    let count = devotion.count as usize;
    let Some(alignment) = built.alignment else {
        return (!built.boosts.is_empty()).then(|| built.boosts.iter().copied().cycle().take(count).collect());
    };
    let (order, morals) = alignment.axes();
    let mut stats = vec![
        [Stat::Economy, Stat::Stability, Stat::Loyalty][order],
        [Stat::Loyalty, Stat::Stability, Stat::Economy][morals],
    ];
    stats.sort_by_key(|stat| !built.boosts.contains(stat));
    stats.truncate(count);
    Some(stats)
}
