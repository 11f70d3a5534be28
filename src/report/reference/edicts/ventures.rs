//! Explorers, traders and spies.

use super::{case, outcome, passed};
use crate::document::signed;
use crate::report::reference::effects::amounts;
use crate::report::reference::words::{all, bp, capital, coins, count, dice, given, joined, when};
use crate::report::reference::{Article, Layout, Section};
use crate::rules::abroad::{Espionage, Trade};
use crate::rules::edicts::Exploration;
use crate::rules::{Rules, Stat};
use crate::source::list;

pub(super) fn exploration(rules: &Rules, it: &Exploration, entry: Article) -> Article {
    entry.fact("Cost", format!("{} BP for each month, paid at once", dice(it.cost))).sentences(
        "An encounter",
        [
            Some(format!("Stealth against DC {} + {} × CR", it.stealth_dc, it.per_cr)),
            Some(format!("if that fails, Stability against the Control DC + {} × CR", it.per_cr)),
            when(true, "passed: a month is lost"),
            Some(joined([when(true, "failed: the explorers die"), outcome(rules, &it.lost)])),
        ],
    )
}

pub(super) fn trade(rules: &Rules, it: &Trade, entry: Article) -> Article {
    let dc = format!(
        "Economy, Loyalty and Stability against the Control DC, plus the route modifier (length ÷ {}), plus size less \
         length (at least 0), plus the settlement’s Corruption less its Productivity",
        it.length_per
    );
    let help = given(rules.buildings.either(&it.helped_by), |kinds| {
        format!("each {kinds} adds {}% to a route’s value, up to {}%", it.help, it.most_help)
    });
    let entry = entry.fact("Cost", format!("{} or more", bp(it.stake))).sentences("On arrival", [Some(dc), help]);
    let entry = it.outcomes.iter().enumerate().fold(entry, |entry, (checks, voyage)| {
        let modifier = if voyage.route.is_some() { " + route modifier" } else { "" };
        entry.sentences(
            &passed(checks),
            [Some(joined([
                voyage.route.map(|economy| format!("Economy {} for {}", signed(economy), count(it.months, "month"))),
                outcome(rules, &voyage.consequence),
                when(
                    voyage.takings != Default::default(),
                    format!("{}{modifier} BP for each {} invested", dice(voyage.takings), it.stake),
                ),
            ]))],
        )
    });
    let ways = it.ways.iter().map(|(id, way)| {
        let times = |percent: i64| format!("×{}", percent as f64 / 100.0);
        let eased =
            given(rules.buildings.either(&way.eased_by), |by| format!("{} with a {by}", times(way.eased_length)));
        let length = joined([Some(times(way.length)), eased]);
        vec![capital(it.ways.name(id)), length, way.speed.to_string(), rules.buildings.either(&way.needs)]
    });
    entry.table(&["Way", ">Length", ">Hexes a day", "Needs"], ways)
}

pub(super) fn cargoes(rules: &Rules) -> Article {
    let entry = Article::topic("Kinds of trade route");
    let Some(trade) = &rules.special_edicts.trade else { return entry };
    trade.cargoes.iter().fold(entry.note("one of each"), |entry, (id, cargo)| {
        let counted = joined([
            given(all(&rules.buildings, &cargo.buildings), |kinds| format!("{kinds} in the settlement")),
            given(all(&rules.features, &cargo.features), |kinds| format!("{kinds} in the kingdom")),
            given(all(&rules.features, &cargo.refined), |kinds| {
                format!("and {kinds} with a {}", rules.buildings.either(&cargo.refined_by))
            }),
        ]);
        entry.sentences(
            &capital(trade.cargoes.name(id)),
            [
                given(all(&rules.buildings, &cargo.needs), |kinds| format!("needs a {kinds}")),
                given(counted, |counted| format!("Economy +1 for every {} of {counted}", cargo.per)),
                when(cargo.surplus, "only while Consumption is below 0"),
            ],
        )
    })
}

pub(super) fn espionage(rules: &Rules, it: &Espionage, entry: Article) -> Article {
    let titles = |stats: &[Stat]| list(stats.iter().map(|stat| stat.title()), "and");
    let dc = format!(
        "Economy, Loyalty and Stability against the Control DC and the mission’s figure, plus the target’s {}, less its {}",
        titles(&it.hindered_by),
        titles(&it.eased_by)
    );
    entry
        .sentences("Checks", [Some(dc), when(true, "two passed are a success, and three double it")])
        .fact("A bribe", format!("{} for each point of the army’s challenge rating", coins(rules, it.bribe)))
        .sentences(
            "Caught",
            [
                when(true, "if none passes, or on a natural 1, a Loyalty check at the same DC"),
                case(rules, "failed", &it.exposed),
            ],
        )
        .sentences(
            "By a friend",
            [
                Some(joined([Some(format!("all that ×{}", it.betrayal_times)), outcome(rules, &it.betrayal)])),
                Some(joined([
                    when(true, "a Loyalty check for each agreement, and a failure ends the closest"),
                    outcome(rules, &it.breach),
                ])),
            ],
        )
        .sentences(
            "Enemy spies",
            [
                when(true, "the same checks and missions, by the other realm"),
                given(rules.buildings.either(&it.guarded_by), |kinds| {
                    format!("each {kinds} adds {} to the DC", it.guard)
                }),
                case(rules, "if an army of the kingdom deserts or turns", &it.army_lost),
            ],
        )
}

pub fn missions(rules: &Rules) -> Section {
    let entries = rules.special_edicts.espionage.iter().flat_map(|espionage| {
        Article::each(&espionage.missions, |entry, mission| {
            let at_war = mission.dc_at_war.map(|dc| format!("{} at war", signed(dc)));
            let price = espionage.price(mission, mission.dc);
            let price = price.chunk_by(|a, b| a == b).map(|same| match same.len() {
                1 => dice(same[0]),
                times => format!("{times} × {}", dice(same[0])),
            });
            let effects = [
                outcome(rules, &mission.gain),
                when(mission.trade_doubles, "doubled by a treaty or a trade route"),
                given(amounts(&mission.harm.changes), |harm| format!("the realm’s {harm}")),
                when(mission.morale.is_rolled(), format!("the army’s Morale falls by {}", dice(mission.morale))),
                mission
                    .bribe
                    .map(|_| format!("the spies are to {}", mission.task.as_deref().unwrap_or("bribe an army"))),
                mission.narrate.as_deref().map(|text| text.trim_end_matches('.').to_owned()),
            ];
            entry
                .fact("DC", joined([Some(signed(mission.dc)), at_war]))
                .fact("BP", price.collect::<Vec<_>>().join(" + "))
                .sentences("A success", effects)
        })
    });
    Section::new("Missions of spies", Layout::Rows, entries)
}
