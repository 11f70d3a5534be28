//! From a building's entry to the buildings that it means.

use super::towns;
use crate::campaign::{BuildingEntry, Notes};
use crate::dice::{Amount, Rolls};
use crate::kingdom::manors::villages;
use crate::kingdom::settlements::{layout, limits, placement, traits};
use crate::kingdom::{Cause, Condition, PlacedBuilding, Plan, Settlement, Spot, lookup};
use crate::replay::{Halt, Month};
use crate::rules::{Building, Class, Id, Stat};
use crate::source::{Code, Diagnostic, Fix, quoted};

/// Finding free lots is slow, and a file with this many problems has greater ones.
const MOST_PROBLEMS_WITH_HINTS: usize = 100;

/// Adds to a building's first problem of position the places where it could stand.
pub fn with_free_lots(month: &Month, mut problems: Vec<Diagnostic>, plan: &Plan) -> Vec<Diagnostic> {
    let of_position = [Code::LotTaken, Code::NeedsNeighbour, Code::BadNeighbour, Code::NeedsWater, Code::NeedsLand];
    let is_worth_it = plan.built.spot != Spot::Unplaced
        && month.violations.diagnostics.len() + month.violations.waivers.len() < MOST_PROBLEMS_WITH_HINTS;
    let Some(problem) = problems.iter_mut().find(|problem| is_worth_it && of_position.contains(&problem.code)) else {
        return problems;
    };
    let spots = layout::legal_spots(month.kingdom, plan, plan.built.district.unwrap_or(0));
    let names = spots.iter().take(8).filter_map(|spot| spot.label());
    let beside = month.rules.buildings[plan.built.kind].beside.as_ref();
    let beside =
        beside.map(|wanted| format!(" beside a {}", month.rules.buildings.either(&wanted.of))).unwrap_or_default();
    let places = if month.rules.buildings[plan.built.kind].border { "borders" } else { "lots" };
    if let Some(at) = plan.built.written_at {
        problem.fixes.extend(names.clone().map(|name| Fix::write(at, quoted(&name))));
    }
    problem.hints.extend(
        (!spots.is_empty()).then(|| format!("free {places}{beside}: {}", names.collect::<Vec<_>>().join(", "))),
    );
    problems
}

/// One building for each place in `at`, and unplaced ones up to `count`.
pub(super) fn buildings_of(
    month: &mut Month,
    settlement: Id<Settlement>,
    entry: &BuildingEntry,
) -> Vec<PlacedBuilding> {
    let Some(kind) = entry.kind.0.map(|kind| villages::kind_in(month.kingdom, settlement, kind)) else {
        month.kingdom.land_mut()[settlement].doubtful = true;
        return Vec::new();
    };
    let district =
        entry.district.as_ref().and_then(|name| month.found(lookup::district(month.kingdom, settlement, name)));
    if let Some(count) = entry.given_count() {
        let other = match entry.kind.1 {
            Some(named) if named != count.value => Some(format!("`type` says {named}")),
            _ => ((count.value as usize) < entry.at.len()).then(|| format!("`at` names {} places", entry.at.len())),
        };
        let problem =
            |other| Diagnostic::error(Code::BadValue, count.span, format!("the count is {count}, but {other}"));
        month.report(other.map(|other| problem(other).hint("leave the count out")));
    }
    check_keys(month, settlement, kind, entry);
    // The first that finds no room is reported, and the rest need not be looked at.
    let most = match towns::room_in(month, settlement) {
        0 => 0,
        room => room + 1,
    };
    let is_alone = month.kingdom.land()[settlement].districts.len() == 1;
    let build = |position: usize| {
        let place = entry.at.get(position);
        let spot =
            place.and_then(|place| month.found(placement::spot_for(month.kingdom, kind, place.value, place.span)));
        let span = place.filter(|_| entry.at.len() > 1).map_or(entry.terms.notes.span, |place| place.span);
        let origin = month.kingdom.origin(&Notes { span, ..entry.terms.notes.clone() });
        let district = district.or((spot.is_some() || is_alone).then_some(0));
        let built = PlacedBuilding {
            name: entry.name.clone(),
            written_at: place.map(|place| place.span),
            picture: entry.picture.clone(),
            alignment: entry.alignment,
            boosts: entry.boosts.iter().map(|stat| stat.value).filter(|stat| Stat::CHECKS.contains(stat)).collect(),
            spell_level: entry.spell_level,
            condition: if entry.damaged { Condition::Damaged } else { Condition::Working },
            exhibit: entry.exhibit,
            spent: entry.spent.clone().unwrap_or_default(),
            ..PlacedBuilding::new(kind, district, spot.unwrap_or(Spot::Unplaced), origin)
        };
        let wooden = limits::is_wooden(month.kingdom, &month.kingdom.land()[settlement], &built);
        PlacedBuilding { wooden: wooden || entry.wooden && month.rules.construction.wood.is_some(), ..built }
    };
    (0..entry.how_many().min(most)).map(build).collect()
}

/// Settles the rolled slots of the buildings from `first` on. Without a die, and unless it `may_roll`, one stays minor.
pub(super) fn roll_slots(
    month: &mut Month,
    settlement: Id<Settlement>,
    first: usize,
    rolls: &mut Rolls<'_>,
    may_roll: bool,
) -> Result<(), Halt> {
    for id in (first..month.kingdom.land()[settlement].buildings.len()).map(Id::new) {
        let kind = month.kingdom.land()[settlement][id].kind;
        let Some(table) = month.rules.buildings[kind].rolled_slot.filter(|_| may_roll || rolls.has_die()) else {
            break;
        };
        let percent = month.roll(rolls, Amount::dice(1, 100), Cause::Building(settlement, id))?;
        month.kingdom.land_mut()[settlement][id].slot = Class::ALL.iter().copied().find(|&it| percent <= table.of(it));
    }
    Ok(())
}

/// Warns of what a building's entry asks in vain, and of a building whose effects nobody has given.
fn check_keys(month: &mut Month, settlement: Id<Settlement>, kind: Id<Building>, entry: &BuildingEntry) {
    let rules = month.rules.clone();
    let (building, name) = (&rules.buildings[kind], rules.buildings.name(kind));
    let exotic = traits::kind_of(month.kingdom, &month.kingdom.land()[settlement]);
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
        month.needless(month.span(), &message, "leave it out, or add the optional rule that uses it to `rules`");
    }
    let has_effect = building.figures.iter().any(|(stat, _)| ![Stat::Population, Stat::Fame].contains(&stat));
    let is_first =
        || month.kingdom.land().all_towns().all(|(_, town)| town.buildings.iter().all(|built| built.kind != kind));
    if building.effects_unknown && !has_effect && is_first() {
        let message = format!("no source gives the effects or the lots of the {name}, so they must come from [house]");
        let hint = format!(
            "add [house.buildings.\"{name}\"] with lines like `economy = 1`, or with `effects_unknown = false`"
        );
        month.needless(month.span(), &message, &hint);
    }
}
