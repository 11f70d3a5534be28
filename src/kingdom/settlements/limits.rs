//! What a settlement's size and kind allow: its site, its buildings, a further district, and its attributes.

use super::{lots_taken, traits};
use crate::campaign::{Lots, Side};
use crate::kingdom::land::countryside;
use crate::kingdom::{Kingdom, PlacedBuilding, Settlement, Spot, Where};
use crate::rules::{Attribute, Borders, ExoticKind, Growth, Id, Leaning, Material, Size};
use crate::source::{Code, Diagnostic, Span, list};

/// What forbids `built` in a settlement of its size and kind.
pub(super) fn check_building(kingdom: &Kingdom, town: &Settlement, built: &PlacedBuilding) -> Vec<Diagnostic> {
    let (building, name) = (&kingdom.rules.buildings[built.kind], kingdom.rules.buildings.name(built.kind));
    let error = |code: Code, rest: String| Diagnostic::error(code, built.origin.span(), format!("the {name} {rest}"));
    let kind = town.kind.map(|id| (&kingdom.rules.settlements.kinds[id], kingdom.rules.settlements.kinds.name(id)));
    let wait = kind.and_then(|(kind, _)| kind.waits_for.as_ref()).filter(|wait| wait.buildings.contains(&built.kind));
    let least = wait.map(|wait| wait.size).or(building.needs_size);
    let is_essential = |kind: &ExoticKind| kind.first == Some(built.kind) || kind.essential.contains(&built.kind);
    let least = least.filter(|_| !town.doubtful && !kind.is_some_and(|(kind, _)| is_essential(kind)));
    let too_small = least.and_then(|least| {
        let size = traits::size_of(kingdom, town).filter(|size| size.index() < least.index())?;
        let sizes = &kingdom.rules.settlements.sizes;
        let message = format!("needs a {}, and {} is a {}", sizes.name(least), town.name, sizes.name(size));
        Some(error(Code::NeedsSize, message).hint(describe_size(kingdom, least)))
    });
    let misplaced = match kind {
        Some((kind, called)) if kind.banned.contains(&built.kind) => {
            Some(error(Code::WrongTerrain, format!("cannot be built in a {called}")))
        }
        None if building.opens_square => {
            Some(error(Code::WrongTerrain, format!("is of no use in {}, whose lots are all ready", town.name)))
        }
        _ => wrong_material(kingdom, built, kind).map(|why| error(Code::WrongTerrain, why)),
    };
    misplaced.or(too_small).into_iter().collect()
}

fn describe_size(kingdom: &Kingdom, id: Id<Size>) -> String {
    let (size, name) = (&kingdom.rules.settlements.sizes[id], kingdom.rules.settlements.sizes.name(id));
    match size.districts {
        ..=1 => format!("a settlement is a {name} once finished buildings fill {} lots", size.lots),
        districts => format!("a settlement is a {name} once it has {districts} districts"),
    }
}

fn wrong_material(kingdom: &Kingdom, built: &PlacedBuilding, kind: Option<(&ExoticKind, &str)>) -> Option<String> {
    let wood = kingdom.rules.construction.wood.as_ref()?;
    let has_own_price = kind.is_some_and(|(kind, _)| kind.prices.contains_key(&built.kind));
    match kind.and_then(|(kind, called)| Some((kind.material?, called))) {
        Some((Material::Stone, called)) if built.wooden => Some(format!("is wooden, and a {called} allows no wood")),
        Some((Material::Wood, called)) if wood.never.contains(&built.kind) && !has_own_price => {
            Some(format!("cannot be wooden, as all of a {called} must be"))
        }
        _ => (built.wooden && wood.never.contains(&built.kind)).then(|| "cannot be wooden".to_owned()),
    }
}

/// Whether a building of this kind is wooden without its entry saying so.
pub fn is_wooden(kingdom: &Kingdom, town: &Settlement, built: &PlacedBuilding) -> bool {
    let Some(wood) = &kingdom.rules.construction.wood else { return false };
    let building = &kingdom.rules.buildings[built.kind];
    let by_kind = traits::kind_of(kingdom, town).is_some_and(|kind| kind.material == Some(Material::Wood));
    let has_fabric = (building.lots > 0 || building.border) && !wood.never.contains(&built.kind);
    wood.always.contains(&built.kind) || by_kind && has_fabric
}

/// The error for one wall more than a settlement with `earlier` buildings has room for at its size.
pub(super) fn check_walls(
    kingdom: &Kingdom,
    town: &Settlement,
    built: &PlacedBuilding,
    earlier: &[&PlacedBuilding],
) -> Option<Diagnostic> {
    let settlements = &kingdom.rules.settlements;
    let size = settlements.walls.contains(&built.kind).then(|| traits::size_of(kingdom, town))??;
    let most = settlements.sizes[size].most_walls? * town.district_count();
    let walls: Vec<&&PlacedBuilding> = earlier.iter().filter(|other| settlements.walls.contains(&other.kind)).collect();
    (walls.len() as i64 >= most && !town.doubtful).then(|| {
        let (size, kinds) = (settlements.sizes.name(size), kingdom.rules.buildings.either(&settlements.walls));
        let message = format!("{} is a {size}, and has room for {most} × {kinds}", town.name);
        let problem = Diagnostic::error(Code::BuildingLimit, built.origin.span(), message);
        walls.last().into_iter().fold(problem, |problem, wall| problem.see(wall.origin.span(), "the last is here"))
    })
}

/// An exotic settlement begins with one certain building, and can use only the squares that have been prepared.
pub(super) fn check_foothold(kingdom: &Kingdom, town: &Settlement, built: &PlacedBuilding) -> Option<Diagnostic> {
    let (kind, buildings, span) = (traits::kind_of(kingdom, town)?, &kingdom.rules.buildings, built.origin.span());
    let is_first = town.buildings.iter().all(|other| buildings[other.kind].opens_square);
    if let Some(first) = kind.first.filter(|_| is_first && !buildings[built.kind].opens_square) {
        let at_border =
            built.spot == Spot::Unplaced || Side::ALL.iter().any(|&side| Lots::along(side).overlaps(built.lots()));
        if built.kind != first || !at_border {
            let message =
                format!("the first building of {} must be a {} at a border", town.name, buildings.name(first));
            return Some(Diagnostic::error(Code::NeedsBuilding, span, message));
        }
    }
    let standing = town.standing().map(|(_, other)| other);
    let (before, after) = (squares_used(kingdom, standing.clone()), squares_used(kingdom, standing.chain([built])));
    let ready = town.squares + squares_opened(kingdom, town);
    (after > before && after > ready).then(|| {
        let opener = buildings.iter().find(|(_, building)| building.opens_square);
        let hint = opener.map(|(id, _)| format!("build a \"{}\" a month ahead", buildings.name(id)));
        let message = format!("{} would use {after} of its squares of four lots, and has prepared {ready}", town.name);
        hint.into_iter().fold(Diagnostic::error(Code::SiteNotReady, span, message), Diagnostic::hint)
    })
}

pub fn squares_opened(kingdom: &Kingdom, town: &Settlement) -> i64 {
    town.working().filter(|(_, built)| kingdom.rules.buildings[built.kind].opens_square).count() as i64
}

/// The squares that placed buildings touch, or that all of them need if that is more.
pub fn squares_used<'a>(kingdom: &Kingdom, buildings: impl Iterator<Item = &'a PlacedBuilding> + Clone) -> i64 {
    let lots = lots_taken(buildings.clone(), &kingdom.rules);
    squares_touched(buildings).max((lots + 3) / 4)
}

/// What is wrong with land, or with its `water` borders, for a settlement of an exotic kind.
pub fn check_kind(kingdom: &Kingdom, id: Id<ExoticKind>, place: Where, water: &[Side], span: Span) -> Vec<Diagnostic> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let (kind, name) = (&rules.settlements.kinds[id], rules.settlements.kinds.name(id));
    let suits = land.terrain_of(place).is_none_or(|terrain| kind.terrain.contains(&terrain))
        || place.hex().map_or(land.counted_with(&kind.has, rules) > 0, |hex| land[hex].has_any(&kind.has, rules));
    let terrain = (!suits).then(|| {
        let features = kind.has.iter().map(|&feature| rules.features.name(feature));
        let sites = list(kind.terrain.iter().map(|&terrain| rules.terrain.name(terrain)).chain(features), "or");
        Diagnostic::error(Code::WrongTerrain, span, format!("a {name} needs {sites}"))
    });
    let borders = (kind.borders == Some(Borders::Land) && !water.is_empty()).then(|| {
        Diagnostic::error(Code::NeedsLand, span, format!("a {name} has no water borders")).hint("leave `water` out")
    });
    terrain.into_iter().chain(borders).collect()
}

/// What a settlement lacks for a further district.
pub(super) fn check_growth(kingdom: &Kingdom, town: &Settlement, growth: &Growth, span: Span) -> Vec<Diagnostic> {
    let (rules, districts) = (&*kingdom.rules, town.district_count());
    let standing = town.standing().map(|(_, built)| built);
    let (filled, wanted) =
        (lots_taken(standing.clone(), rules), districts * Lots::PER_DISTRICT * growth.filled_percent / 100);
    let unplaced = lots_taken(standing.clone().filter(|built| built.spot == Spot::Unplaced), rules);
    let empty = districts * Lots::squares().count() as i64 - squares_touched(standing) - unplaced;
    let lack = match (filled < wanted, growth.every_square && empty > 0) {
        (true, _) => Some(format!("{wanted} of its lots filled, and it has {filled}")),
        (_, true) => Some(format!("a building in each square of four lots, and {empty} have none")),
        _ => None,
    };
    let is_watered = growth.water.is_empty()
        || town.districts.iter().any(|district| !district.water.is_empty())
        || town.hex.is_none_or(|hex| kingdom.land()[hex].has_any(&growth.water, rules))
        || countryside::has_carried_water(kingdom, town);
    let thirst = (!is_watered).then(|| format!("a {}, or water carried to it", rules.features.either(&growth.water)));
    let error = |code: Code, lack: String| {
        Diagnostic::error(code, span, format!("to add a district, {} needs {lack}", town.name))
    };
    let lack = lack.filter(|_| !town.doubtful).map(|lack| error(Code::NeedsSize, lack));
    lack.into_iter().chain(thirst.map(|lack| error(Code::NeedsWater, lack))).collect()
}

/// Why the kingdom cannot have an attribute, or the settlement has it already.
pub fn check_attribute(kingdom: &Kingdom, town: &Settlement, id: Id<Attribute>, span: Span) -> Option<Diagnostic> {
    let (attribute, name) = (&kingdom.rules.attributes[id], kingdom.rules.attributes.name(id));
    let axes = kingdom.alignment.axes();
    let leans = |leaning: &Leaning| match leaning {
        Leaning::Lawful => axes.0 == 0,
        Leaning::Chaotic => axes.0 == 2,
        Leaning::Good => axes.1 == 0,
        Leaning::Evil => axes.1 == 2,
    };
    let words = |leanings: &[Leaning]| list(leanings.iter().map(|leaning| leaning.word()), "or");
    let lacks_level =
        attribute.needs_edict.as_ref().filter(|_| !kingdom.edicts.is_empty()).filter(|needed| {
            kingdom.level(needed.edict) != kingdom.rules.edicts[needed.edict].levels.find(&needed.level)
        });
    let message = if town.held().any(|(_, held)| held.kind == id) {
        format!("{} has the attribute {name} already", town.name)
    } else if !attribute.only.is_empty() && !attribute.only.iter().any(leans) {
        format!("{name} is only for a kingdom that is {}", words(&attribute.only))
    } else if attribute.never.iter().any(leans) {
        format!("{name} is not for a kingdom that is {}", words(&attribute.never))
    } else {
        let needed = lacks_level?;
        format!("{name} needs {} as the {}", needed.level, kingdom.rules.edicts.name(needed.edict))
    };
    Some(Diagnostic::error(Code::Blocked, span, message).hint("choose another attribute"))
}

/// The error for one attribute more than a settlement's size allows.
pub fn check_attribute_room(kingdom: &Kingdom, town: &Settlement, span: Span) -> Option<Diagnostic> {
    let (size, sizes) = (traits::size_of(kingdom, town)?, &kingdom.rules.settlements.sizes);
    let most = sizes[size].most_attributes.filter(|&most| town.held().count() as i64 >= most && !town.doubtful)?;
    let message = format!("{} is a {}, whose attributes are limited to {most}", town.name, sizes.name(size));
    Some(Diagnostic::error(Code::NeedsSize, span, message))
}

fn squares_touched<'a>(buildings: impl Iterator<Item = &'a PlacedBuilding>) -> i64 {
    let mut districts: Vec<Lots> = Vec::new();
    for (district, built) in buildings.filter_map(|built| Some((built.district?, built))) {
        districts.resize(districts.len().max(district + 1), Lots::default());
        districts[district] = districts[district].with(built.lots());
    }
    districts.iter().map(|&lots| Lots::squares().filter(|square| square.overlaps(lots)).count() as i64).sum()
}
