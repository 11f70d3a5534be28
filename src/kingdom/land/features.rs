//! Whether a hex can have a feature or an improvement, and at what price.

use super::frontier;
use crate::kingdom::{Cause, Hex, Kingdom, Settlement, Where, allowance, council};
use crate::rules::{Feature, Id, Need, Terrain};
use crate::source::{Code, Diagnostic, Span, list};

impl Where {
    /// An error that names the terrain, which for land kept as counts is the name of the land itself.
    pub fn terrain_error(self, code: Code, span: Span, terrain: &str, message: impl Fn(&str) -> String) -> Diagnostic {
        match self {
            Self::Hex(_) => Diagnostic::error(code, span, message(terrain)),
            Self::Counted(_) => Diagnostic::about_land(code, span, terrain, message),
        }
    }
}

/// Everything but its price that forbids building an improvement now.
pub fn check_improvement(kingdom: &Kingdom, kind: Id<Feature>, place: Where, span: Span) -> Vec<Diagnostic> {
    let (feature, name) = (&kingdom.rules.features[kind], kingdom.rules.features.name(kind));
    let vacancy = council::forbidden(
        kingdom,
        |vacancy| vacancy.forbids_features.contains(&kind),
        &format!("build a {name}"),
        span,
    );
    let site = allowance::Site::Land(place);
    let limit = feature.limit.as_ref().and_then(|limit| allowance::check_work(kingdom, limit, site, span));
    let size = (kingdom.size() < feature.least_size).then(|| {
        let message =
            format!("a {name} needs a kingdom of size {}, and this one has {}", feature.least_size, kingdom.size());
        Diagnostic::error(Code::NeedsSize, span, message)
    });
    let blocked = kingdom.events.iter().find(|event| {
        let blocks = kingdom.rules.events[event.kind].blocks.as_ref().is_some_and(|block| block.improving);
        blocks && event.begun && event.hex.is_some() && event.hex == place.hex()
    });
    let blocked = blocked.map(|event| {
        let message = format!("this hex cannot be improved while {} lasts", kingdom.name_of(Cause::Event(event.kind)));
        Diagnostic::error(Code::Blocked, span, message).see(event.origin.span(), "it began here")
    });
    let has_all = |town: &Settlement| {
        feature.requires.iter().all(|wanted| town.count(&wanted.of, &kingdom.rules) >= wanted.count)
    };
    let lacking = (!feature.requires.is_empty() && !kingdom.land().towns().any(|(_, town)| has_all(town))).then(|| {
        let wanted = list(
            feature.requires.iter().map(|wanted| format!("a {}", kingdom.rules.buildings.either(&wanted.of))),
            "and",
        );
        Diagnostic::error(Code::NeedsBuilding, span, format!("{name} needs a settlement with {wanted}"))
    });
    let found = [
        allowance::check_order(kingdom, span),
        vacancy,
        frontier::check_claimed(kingdom, place, span),
        limit,
        size,
        blocked,
        lacking,
    ];
    let has = place.hex().map_or(0, |hex| kingdom.land()[hex].has.len());
    found.into_iter().flatten().chain(check_land(kingdom, kind, place, has, span)).collect()
}

/// Whether the land suits a feature. It can clash only with the first `earlier` features of its hex.
pub fn check_land(kingdom: &Kingdom, kind: Id<Feature>, place: Where, earlier: usize, span: Span) -> Vec<Diagnostic> {
    let (rules, feature) = (&*kingdom.rules, &kingdom.rules.features[kind]);
    let (allowed, name) = (feature.allowed_terrain(), rules.features.name(kind));
    let terrain = kingdom.land().terrain_of(place);
    if let Some(terrain) = terrain.filter(|terrain| !allowed.is_empty() && !allowed.contains(terrain)) {
        let message = |land: &str| format!("there can be no {name} in {land}");
        let problem = place.terrain_error(Code::WrongTerrain, span, rules.terrain.name(terrain), message);
        return vec![problem.hint(format!("it needs {}", rules.terrain.either(&allowed)))];
    }
    let Some(hex) = place.hex() else { return Vec::new() };
    let applies = |need: &&Need| need.on.is_empty() || terrain.is_some_and(|terrain| need.on.contains(&terrain));
    let unmet = feature.needs.iter().filter(applies).find(|need| !meets(kingdom, need, kind, hex));
    let unmet = unmet.map(|need| {
        let message = |hex: &str| format!("a {name} in {hex} needs {}", describe_need(kingdom, need, kind));
        let problem = Diagnostic::about_land(need.code, span, &kingdom.land()[hex].label, message);
        let buildable = need.has.iter().find(|&&other| rules.features[other].is_improvement());
        let hint = buildable.map_or("choose another hex, or add what it lacks to its `has`".to_owned(), |&other| {
            format!("build a {} there first; in a turn, list it earlier", rules.features.name(other))
        });
        problem.see(kingdom.land()[hex].origin.span(), "the hex is described here").hint(hint)
    });
    check_sharing(kingdom, kind, hex, earlier, span).into_iter().chain(unmet).collect()
}

/// Land kept as counts has no places, so only what the counts themselves rule out draws a warning.
pub fn check_counts(kingdom: &Kingdom, kind: Id<Feature>, span: Span) -> Option<Diagnostic> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let (feature, name, count) = (&rules.features[kind], rules.features.name(kind), land.counted_with(&[kind], rules));
    let allowed = feature.allowed_terrain();
    let suits = |terrain: Option<Id<Terrain>>| allowed.is_empty() || terrain.is_none_or(|t| allowed.contains(&t));
    let room: i64 = land.counted.iter().filter(|&&(terrain, _)| suits(terrain)).map(|(_, count)| count.value).sum();
    let warn = |code: Code, lack: String| {
        Diagnostic::warning(code, span, format!("the land kept as counts has {count} × {name}, but {lack}"))
            .hint("check the counts under [land]")
    };
    if feature.is_improvement() && count > room {
        return Some(warn(Code::WrongTerrain, format!("only {room} hexes that could hold one")));
    }
    let is_countable = |need: &&Need| {
        let only_has = need.on.is_empty() && need.terrain.is_empty() && need.beside.is_empty();
        only_has && !need.has.is_empty() && need.has.iter().all(|&other| rules.features[other].is_improvement())
    };
    let need = feature.needs.iter().filter(is_countable).find(|need| land.counted_with(&need.has, rules) < count)?;
    Some(warn(need.code, format!("each needs {}", describe_need(kingdom, need, kind))))
}

fn check_sharing(kingdom: &Kingdom, kind: Id<Feature>, id: Id<Hex>, earlier: usize, span: Span) -> Option<Diagnostic> {
    let (features, hex) = (&kingdom.rules.features, &kingdom.land()[id]);
    let feature = &features[kind];
    let clashes = |other: Id<Feature>| {
        let is_twin = feature.is_improvement() && kingdom.rules.feature_serves_as(other, &[kind]);
        let excluded = feature.excludes.contains(&other) || features[other].excludes.contains(&kind);
        is_twin || excluded && !feature.upgrades.contains(&other)
    };
    let other = hex.has[..earlier].iter().find(|other| clashes(other.value));
    let other = other.map(|other| (format!("a {}", features.name(other.value)), other.span));
    let town = kingdom.land().towns_in(id).next().filter(|_| feature.excludes_settlement);
    let (by, there) = other.or(town.map(|(_, town)| (town.name.to_string(), town.origin.span())))?;
    let message = |hex: &str| format!("{hex} has no room for a {}: it already holds {by}", features.name(kind));
    let problem = Diagnostic::about_land(Code::HexOccupied, span, &hex.label, message);
    Some(problem.see(there, "it is here").hint("choose another hex"))
}

fn meets(kingdom: &Kingdom, need: &Need, kind: Id<Feature>, id: Id<Hex>) -> bool {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let offers = |hex: &Hex, has: &[Id<Feature>], terrain: &[Id<Terrain>]| {
        hex.has_any(has, rules) || hex.terrain.is_some_and(|own| terrain.contains(&own))
    };
    let looks_around = !need.beside.is_empty() || !need.beside_terrain.is_empty() || need.beside_same.is_some();
    let alike = land.neighbours(id).filter(|&other| land[other].has_any(&[kind], rules));
    offers(&land[id], &need.has, &need.terrain)
        || looks_around && land[id].position.is_none()
        || land.neighbours(id).any(|other| offers(&land[other], &need.beside, &need.beside_terrain))
        || need.beside_same.is_some_and(|least| alike.count() as i64 >= least)
}

/// "a road", or "a river or lake; or a neighbouring marsh".
fn describe_need(kingdom: &Kingdom, need: &Need, kind: Id<Feature>) -> String {
    let names = |features: &[Id<Feature>], terrain: &[Id<Terrain>]| {
        let features = features.iter().map(|&id| kingdom.rules.features.name(id));
        list(features.chain(terrain.iter().map(|&id| kingdom.rules.terrain.name(id))), "or")
    };
    let ways =
        [("a ", names(&need.has, &need.terrain)), ("a neighbouring ", names(&need.beside, &need.beside_terrain))];
    let ways = ways.into_iter().filter(|(_, names)| !names.is_empty()).map(|(lead, names)| lead.to_owned() + &names);
    let alike =
        need.beside_same.map(|n| format!("{n} neighbouring hexes with a {}", kingdom.rules.features.name(kind)));
    ways.chain(alike).collect::<Vec<_>>().join("; or ")
}

/// The price of an improvement in a hex of this terrain that `has` these features, and the one that it replaces.
/// No price means that the terrain has none.
pub fn improvement_price(
    kingdom: &Kingdom,
    kind: Id<Feature>,
    terrain: Option<Id<Terrain>>,
    has: &[Id<Feature>],
) -> (Option<i64>, Option<Id<Feature>>) {
    let price = |kind: Id<Feature>| {
        let feature = &kingdom.rules.features[kind];
        let has_any = |wanted: &[Id<Feature>]| has.iter().any(|&has| kingdom.rules.feature_serves_as(has, wanted));
        Some(feature.price(terrain)? * if has_any(&feature.doubled_by) && !has_any(&feature.unless) { 2 } else { 1 })
    };
    let old = has.iter().copied().find(|old| kingdom.rules.features[kind].upgrades.contains(old));
    (price(kind).map(|new| (new - old.and_then(price).unwrap_or(0)).max(0)), old)
}
