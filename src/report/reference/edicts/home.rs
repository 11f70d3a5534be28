//! Commissions, endowments and festivals.

use super::{case, outcome, passed};
use crate::document::signed;
use crate::report::reference::Article;
use crate::report::reference::words::{all, bp, capital, coins, dice, figures, given, joined, unrest, when};
use crate::rules::Rules;
use crate::rules::edicts::{Commission, Endowment, Festival};

pub(super) fn commission(rules: &Rules, it: &Commission, entry: Article) -> Article {
    let (minor, medium) = (coins(rules, it.prices.minor), coins(rules, it.prices.medium));
    let savings = format!(
        "a medium slot saves {} of the month’s building there, and a major one {}",
        bp(it.savings.medium),
        bp(it.savings.major)
    );
    entry
        .sentences(
            "Items",
            [
                Some(format!("minor up to {minor}, medium up to {medium}")),
                Some(format!(
                    "each takes a building and a slot of its class, and a day for each {}",
                    coins(rules, it.per_day)
                )),
            ],
        )
        .sentences("Or instead", [Some(savings)])
        .sentences(
            "Each after the first",
            [unrest(it.unrest)
                .map(|unrest| format!("{unrest}, but for potions and scrolls under {}", coins(rules, it.trifle)))],
        )
}

pub(super) fn endowment(rules: &Rules, it: &Endowment, entry: Article) -> Article {
    entry
        .fact(
            "Cost",
            format!("{} for each BP of the building, then {}", coins(rules, it.per_bp), figures(rules, &it.upkeep)),
        )
        .fact("Gives", figures(rules, &it.gives))
        .fact("One each of", all(&rules.buildings, &it.buildings))
        .sentences(
            "Unpaid",
            [when(true, "it gives nothing, and takes a Loyalty check"), case(rules, "failed", &it.neglected)],
        )
        .sentences("Captured", [Some(figures(rules, &it.captured)), case(rules, "if it is pulled down", &it.razed)])
}

pub(super) fn festival(rules: &Rules, it: &Festival, entry: Article) -> Article {
    let crowds = format!(
        "{}, and a further {} on Stability checks about the place",
        figures(rules, &it.crowds),
        signed(it.local_stability)
    );
    let entry = entry
        .sentences("Checks", [when(true, "Economy, Loyalty and Stability")])
        .sentences("That month", [Some(crowds)]);
    let entry = it.outcomes.iter().enumerate().fold(entry, |entry, (checks, turnout)| {
        let sequels =
            turnout.sequels.iter().map(|row| Some(format!("{} up to {}", all(&rules.events, &row.events), row.up_to)));
        entry.sentences(
            &passed(checks),
            [
                turnout.boost.map(|percent| format!("the kind’s buildings give {percent}% more")),
                outcome(rules, &turnout.consequence),
                given(joined(sequels), |events| format!("on d%: {events}")),
            ],
        )
    });
    let mishap = it
        .mishap_table
        .map(|table| format!("a {}% chance of one of the {}", it.mishap, rules.event_tables.name(table)));
    let landmark = format!("costs {} BP, and stands in for a settlement’s building", dice(it.landmark_cost));
    let entry = it.kinds.iter().fold(entry.sentences("A natural 1", [mishap]), |entry, (id, kind)| {
        let raised = given(all(&rules.buildings, &kind.buildings), |kinds| format!("raises {kinds}"));
        entry.sentences(&capital(it.kinds.name(id)), [Some(figures(rules, &kind.gives)), raised])
    });
    let kinds = it.kinds.iter().map(|(id, _)| capital(it.kinds.name(id)));
    let headings: Vec<String> = ["Held in a", ">Lots", "BP"].map(str::to_owned).into_iter().chain(kinds).collect();
    let rows = it.venues.iter().enumerate().map(|(at, venue)| {
        let needs = it
            .kinds
            .iter()
            .map(|(_, kind)| kind.needs.get(at).map(|&id| rules.buildings.name(id).into()).unwrap_or_default());
        let cost = dice(venue.cost) + if venue.per_district { " a district" } else { "" };
        [capital(&venue.name), format!("{}+", venue.lots), cost].into_iter().chain(needs).collect()
    });
    entry.sentences("A landmark", [Some(landmark), case(rules, "a success there", &it.landmark)]).table(&headings, rows)
}
