//! Terrain, improvements and what nature put in a hex.

use super::settlements::buildings;
use super::words::{all, bp, capital, count, dice, figures, given, joined, unrest, when};
use super::{Article, Layout, Section};
use crate::rules::{Feature, Id, Need, Price, Rules, Terrain};
use crate::source::list;

pub fn terrain(rules: &Rules) -> Section {
    let entries = rules.terrain.iter().map(|(id, terrain)| {
        let wait = if terrain.site_months == 0 { "at once".into() } else { count(terrain.site_months, "month") };
        let entry = Article::thing(&rules.terrain, id)
            .fact("To explore", when(terrain.explore_days > 0, count(terrain.explore_days, "day")).unwrap_or_default())
            .fact("To settle", terrain.site_cost.map(|cost| format!("{}, {wait}", bp(cost))).unwrap_or_default())
            .fact("Gives", figures(rules, &terrain.figures));
        let priced = rules.features.iter().filter(|(_, feature)| matches!(feature.cost, Some(Price::ByTerrain(_))));
        priced.fold(entry, |entry, (kind, feature)| {
            entry.fact(&capital(rules.features.name(kind)), feature.price(Some(id)).map(bp).unwrap_or_default())
        })
    });
    Section::new("Terrain", Layout::Rows, entries).met_in_play()
}

pub fn improvements(rules: &Rules) -> Section {
    Section::new("Improvements", Layout::TwoColumns, features(rules, true)).sorted()
}

pub fn natural_features(rules: &Rules) -> Section {
    Section::new("Special terrain", Layout::ThreeColumns, features(rules, false)).sorted().met_in_play()
}

fn features(rules: &Rules, built: bool) -> impl Iterator<Item = Article> {
    rules.features.iter().filter(move |(_, feature)| feature.is_improvement() == built).map(move |(id, feature)| {
        let entry = Article::thing(&rules.features, id);
        priced(rules, Article { kind: if built { "improvement" } else { entry.kind }, ..entry }, feature)
            .sentences("Gives", benefits(rules, feature))
            .sentences("Needs", conditions(rules, feature))
            .sentences("Also", uses(rules, feature))
    })
}

fn priced(rules: &Rules, entry: Article, feature: &Feature) -> Article {
    let unless =
        given(rules.features.either(&feature.unless), |unless| format!(" and no {unless}")).unwrap_or_default();
    let double = given(rules.features.either(&feature.doubled_by), |by| format!("double in a hex with a {by}{unless}"));
    let upgrade =
        given(rules.features.either(&feature.upgrades), |old| format!("in place of a {old}, pay the difference"));
    match &feature.cost {
        None => entry,
        Some(Price::Flat(price)) => entry.note(bp(*price)).sentences("Price", [double, upgrade]),
        Some(Price::ByTerrain(prices)) => {
            let prices =
                prices.iter().map(|(&id, price)| Some(format!("{} {}", rules.terrain.name(id), bp(price.value))));
            entry.sentences("Price", [Some(joined(prices)), double, upgrade])
        }
    }
}

fn benefits(rules: &Rules, feature: &Feature) -> Vec<Option<String>> {
    let once = unrest(feature.unrest).map(|unrest| format!("{unrest} when built"));
    let every = feature.every.iter().map(|every| {
        given(figures(rules, &every.figures), |gives| format!("{gives} for every {} hexes with one", every.count))
    });
    let with = feature.with.iter().map(|with| {
        given(figures(rules, &with.figures), |gives| {
            let unless = given(rules.features.either(&with.unless), |unless| format!(" and no {unless}"));
            format!("with a {}{}, a further {gives}", rules.features.either(&with.has), unless.unwrap_or_default())
        })
    });
    let counts = given(all(&rules.features, &feature.counts_as), |other| format!("counts as a {other}"));
    [Some(joined([Some(figures(rules, &feature.figures)), once])), counts]
        .into_iter()
        .chain(every)
        .chain(with)
        .chain([given(figures(rules, &feature.settled), |gives| format!("{gives}, once the hex has a settlement"))])
        .chain(
            feature
                .terrain_percent
                .iter()
                .map(|(stat, percent)| Some(format!("adds {percent}% of the terrain’s {}", stat.title()))),
        )
        .collect()
}

fn conditions(rules: &Rules, feature: &Feature) -> Vec<Option<String>> {
    let rivals = feature.excludes.iter().map(|&id| rules.features.name(id));
    let rivals = list(rivals.chain(feature.excludes_settlement.then_some("settlement")), "or");
    let line = feature.carries_water_from.as_ref().map(|source| {
        let (terrain, water) = (rules.terrain.either(&source.terrain), rules.features.either(&source.has));
        format!("an unbroken line from a {water} in {terrain} to a settlement, which then has water")
    });
    let simple = [
        when(!matches!(feature.cost, Some(Price::ByTerrain(_))), rules.terrain.either(&feature.terrain)),
        given(buildings::companies(rules, &feature.requires), |kinds| format!("{kinds} in one settlement")),
        when(feature.least_size > 0, format!("a kingdom of size {} or more", feature.least_size)),
        given(rivals, |rivals| format!("no {rivals} in its hex")),
        line,
    ];
    feature.needs.iter().map(|one| Some(need(rules, one))).chain(simple).collect()
}

fn need(rules: &Rules, need: &Need) -> String {
    let either = |features: &[Id<Feature>], terrain: &[Id<Terrain>]| {
        let terrain = terrain.iter().map(|&id| rules.terrain.name(id));
        list(features.iter().map(|&id| rules.features.name(id)).chain(terrain), "or")
    };
    let ways = [
        given(either(&need.has, &need.terrain), |here| format!("{here} in its hex")),
        given(either(&need.beside, &need.beside_terrain), |beside| format!("{beside} in the next hex")),
        need.beside_same.map(|same| format!("{same} more of its kind beside it")),
    ];
    let place = given(rules.terrain.either(&need.on), |terrain| format!("in {terrain}"));
    joined([place, Some(ways.into_iter().flatten().collect::<Vec<_>>().join("; or "))])
}

fn uses(rules: &Rules, feature: &Feature) -> [Option<String>; 4] {
    [
        given(all(&rules.buildings, &feature.becomes), |new| format!("when its hex is settled, it becomes a {new}")),
        feature.building_percent.map(|percent| match percent {
            0 => "one building here is free".into(),
            _ => format!("one building here costs {percent}% of its price"),
        }),
        feature.salvage.map(|amount| format!("salvaged instead, it saves {} BP on any building", dice(amount))),
        when(feature.town, "claiming its hex takes a Stability check"),
    ]
}
