//! Raising armies, and the sample armies.

use crate::document::signed;
use crate::kingdom::Army;
use crate::report::reference::words::{capital, cell, count, figures, given, joined, unrest, when};
use crate::report::reference::{Article, Layout, Section};
use crate::rules::Rules;
use crate::rules::war::{Manpower, Troops};
use crate::source::list;

pub fn recruitment(rules: &Rules) -> Section {
    let limits = rules.war.manpower.iter().flat_map(|manpower| [militarism(rules, manpower), elites(manpower)]);
    let topics = [raising(rules)].into_iter().chain(limits).chain([classes(rules)]);
    Section::new("Recruiting", Layout::TwoColumns, topics.filter(|_| !rules.war.sizes.is_empty()))
}

fn raising(rules: &Rules) -> Article {
    let (war, recruiting) = (&rules.war, &rules.war.recruiting);
    let limit =
        |limit| format!("raising, expanding, equipping or reinforcing an army counts among the month’s {limit}");
    let morale = |places| format!("a {places} gives Morale {}", signed(recruiting.morale));
    let entry = Article::topic("Raising an army")
        .fact("Price", "That of its resources.")
        .sentences("Limit", [recruiting.limit.as_ref().map(limit)])
        .sentences(
            "Where it is raised",
            [
                given(rules.buildings.either(&recruiting.morale_from), morale),
                given(rules.buildings.either(&recruiting.tactic_from), |places| {
                    format!("a {places} gives a further tactic")
                }),
            ],
        );
    let Some(edict) = &recruiting.edict else { return entry };
    let places = edict.places.iter().map(|place| {
        let features = place.features.iter().map(|&id| rules.features.name(id));
        let names = list(place.buildings.iter().map(|&id| rules.buildings.name(id)).chain(features), "or");
        let largest = place.largest.map(|size| format!(" (up to {})", war.sizes.name(size)));
        format!("a {names}{}", largest.unwrap_or_default())
    });
    let further = joined([Some(format!("DC {}", signed(edict.dc_step))), unrest(edict.unrest)]);
    entry.sentences(
        "Recruitment Edict",
        [
            Some("a Loyalty check for each army, outside that limit".into()),
            Some(format!("it needs {}", places.collect::<Vec<_>>().join(", or "))),
            Some(format!("each army after the first: {further}")),
        ],
    )
}

fn militarism(rules: &Rules, manpower: &Manpower) -> Article {
    let rows = manpower.levels.iter().map(|(id, level)| {
        let [soldiers, elites] = [level.manpower, level.elites].map(|percent| format!("{percent}%"));
        vec![capital(manpower.levels.name(id)), soldiers, elites, cell(level.defense)]
    });
    Article::topic("Manpower")
        .fact("Limit", "That share of the people can be soldiers, and as many militia. Any more are conscripts.")
        .sentences("Under arms", [given(figures(rules, &manpower.per_point), |loss| format!("{loss} for each percentage point beyond it"))])
        .sentences("Mercenaries", [given(figures(rules, &manpower.per_mercenary), |loss| format!("{loss} for each army; they take no manpower"))])
        .sentences("Changing militarism", [
            Some(format!("more than one step takes a Loyalty check, at {} for each further step; a failure adds 1 Unrest a step", signed(manpower.leap))),
            Some("after lowering it, each point beyond the limit adds 1 Unrest and costs the newest armies 1 Morale".into()),
        ])
        .table(&["Militarism", ">Manpower", ">Elites", ">Defense"], rows)
}

fn elites(manpower: &Manpower) -> Article {
    let rows =
        manpower.elites.iter().map(|row| vec![row.level.to_string(), count(row.counts, "elite"), row.size.to_string()]);
    Article::topic("Elites")
        .fact("Limit", "Their share cannot be exceeded. They are raised in a settlement with their class’s buildings.")
        .table(&["Level", "Each counts as", ">Least kingdom size"], rows)
}

fn classes(rules: &Rules) -> Article {
    let war = &rules.war;
    let rows = war.classes.iter().map(|(id, class)| {
        let gains = (1..).zip(&class.gains).map(|(level, gains)| {
            given(joined(gains.iter().map(|gain| Some(gain.label(&war.abilities)))), |gains| {
                format!("{level}: {gains}")
            })
        });
        let needs = class.requires.iter().map(|one_of| rules.buildings.either(one_of));
        let needs = needs.chain(given(list(&class.alignments, "or"), |one_of| format!("a {one_of} kingdom")));
        let [gains, needs] = [gains.flatten().collect::<Vec<_>>(), needs.collect()].map(|parts| parts.join("; "));
        vec![capital(war.classes.name(id)), gains, needs]
    });
    let rows = rows.filter(|row| row[1..].iter().any(|cell| !cell.is_empty()));
    Article::topic("Soldiers’ classes").table(&["Class", "Abilities by level", "Elites need"], rows)
}

pub fn samples(rules: &Rules) -> Section {
    let war = &rules.war;
    let entries = war.armies.iter().filter_map(|(id, sample)| {
        let army = Army::of(war, war.armies.name(id).into(), Some(id), &Troops::default())?;
        let strength = army.strength(war);
        let tactics = army.tactics.iter().map(|&tactic| war.tactics.name(tactic).to_owned());
        let resources = army.resources.iter().map(|one| one.label(&war.resources));
        let has = tactics.chain(resources).chain(army.abilities.iter().map(|one| one.label(&war.abilities)));
        let needs = [
            when(sample.least_size > 0, format!("size {}", sample.least_size)),
            Some(rules.buildings.either(&sample.requires)),
        ];
        let entry = Article::thing(&war.armies, id)
            .fact("Size", war.sizes.name(army.size))
            .fact("CR", strength.acr.to_string())
            .fact("hp", strength.hp.to_string())
            .fact("DV", strength.dv.to_string())
            .fact("OM", signed(strength.om))
            .fact("BP a week", strength.consumption.to_string())
            .fact("Has", joined([when(army.ranged, "ranged attacks")].into_iter().chain(has.map(Some))))
            .fact("Needs", joined(needs));
        Some(entry)
    });
    Section::new("Sample armies", Layout::Rows, entries).met_in_play()
}
