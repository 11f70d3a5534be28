//! Mass combat: an army's figures, its keep, and a battle.

pub mod armies;
mod edges;
pub mod powers;

use super::words::{cell, count, figures, given, joined, when};
use super::{Article, Layout, Section};
use crate::document::{signed, thousands};
use crate::rules::Rules;
use crate::rules::war::{Cr, War};

pub fn mass_combat(rules: &Rules) -> Section {
    let war = &rules.war;
    let topics = [sizes(rules), keep(rules), battle(war), strategy(war), aftermath(rules), commanders(war)];
    Section::new("Mass combat", Layout::TwoColumns, topics.into_iter().filter(|_| !war.sizes.is_empty()))
}

fn sizes(rules: &Rules) -> Article {
    let war = &rules.war;
    let scales = war.sizes.iter().any(|(_, size)| size.resources != Cr::default());
    let rows = war.sizes.iter().map(|(id, size)| {
        let multiplier = when(scales, format!("×{}", size.resources)).unwrap_or_default();
        vec![war.sizes.name(id).into(), thousands(size.soldiers), signed(size.cr), multiplier]
    });
    Article::topic("An army")
        .fact("CR", format!("One soldier’s, moved by the army’s size; at least {}.", war.least_cr))
        .fact("Hit points", "CR × the average of one hit die.")
        .fact("DV and OM", format!("DV is {} + CR. OM is CR.", war.base_dv))
        .table(&["Size", ">Soldiers", ">CR", ">Resource prices"], rows)
}

fn keep(rules: &Rules) -> Article {
    let (war, pay, morale) = (&rules.war, &rules.war.pay, &rules.war.morale);
    let reserve = match pay.reserve_weeks {
        0 => "one in reserve costs nothing".into(),
        weeks => format!("one in reserve is paid for {}", count(weeks, "week")),
    };
    let unpaid = if pay.arrears { "until its arrears are paid" } else { "for each week without pay" };
    let quarters = war.sizes.iter().filter(|_| pay.reserves_need_quarters).map(|(id, size)| {
        let religious =
            given(rules.buildings.either(&size.religious_quarters), |ones| format!("; if religious, {ones}"));
        let ordinary = given(rules.buildings.either(&size.quarters), |ones| ones + &religious.unwrap_or_default());
        vec![war.sizes.name(id).into(), ordinary.unwrap_or("None".into())]
    });
    Article::topic("Pay and Morale")
        .sentences(
            "Consumption",
            [
                Some("half its CR a week, at least 1, and more for resources".into()),
                Some(format!("an active army is paid for {} a month; {reserve}", count(pay.weeks, "week"))),
                given(rules.buildings.either(&pay.halved_by), |store| format!("a {store} halves it for a garrison")),
            ],
        )
        .sentences(
            "Morale",
            [
                Some(format!("at most {}; at {} the army disbands", signed(morale.most), signed(morale.disbands_at))),
                Some(format!("{} {unpaid}", signed(morale.unpaid))),
                when(
                    morale.leaderless != 0,
                    format!("{} a week without a commander, unless paid double", signed(morale.leaderless)),
                ),
                Some(format!("{} for being split or reformed, or giving a resource away", signed(morale.upheaval))),
            ],
        )
        .sentences(
            "Marching",
            war.marching.iter().flat_map(|marching| {
                let eased =
                    given(rules.features.either(&marching.eased_by), |way| format!("unless the hex has a {way}"));
                let halved = given(rules.terrain.either(&marching.difficult), |land| {
                    joined([Some(format!("half that in {land}")), eased])
                });
                [Some(format!("its speed in hexes a day, for {} days a month less its rest", marching.days)), halved]
            }),
        )
        .fact("Rest", "It heals its CR a day, and again for a Loyalty check. A month in reserve heals it fully.")
        .sentences("Disbanding", [when(pay.resale_percent > 0, format!("resources sell for {}%", pay.resale_percent))])
        .table(&["Size", "Held in reserve by"], quarters)
}

fn battle(war: &War) -> Article {
    let rules = &war.battle;
    let tactic =
        rules.tactic_dc.map_or("one for the whole battle".into(), |dc| format!("a DC {dc} Morale check changes it"));
    let in_a_row = if rules.taunt_in_a_row { " in a row" } else { "" };
    Article::topic("A battle")
        .fact("Phases", "Tactics, a round of ranged attacks, then melee until one side is gone. Attacks are simultaneous.")
        .sentences("Tactic", [Some(tactic)])
        .fact("Attack", "d20 + OM deals what it exceeds the DV by. A natural 20 deals at least 1. A natural 1 misses, and costs the next attack.")
        .fact("Fortifications", "The Defense of a settlement or hex adds to its defenders’ DV.")
        .fact("Ambush", "An Offense check; if it hits, the target starts without its tactic.")
        .fact("Rout", format!("At its CR in hit points or fewer, an army passes a DC {} Morale check or flees under a parting shot.", rules.rout_dc))
        .fact("Fear and taunts", format!("The Morale check is DC {} + the enemy’s CR. {} passes{in_a_row} end a taunt.", rules.resist_dc, rules.taunt_passes))
        .fact("The party", format!("Winning its own fight adds {} to OM and DV; losing takes as much off.", rules.party))
}

fn strategy(war: &War) -> Article {
    let rows = war.strategies.iter().map(|(id, strategy)| {
        vec![war.strategies.name(id).into(), cell(strategy.dv), cell(strategy.om), cell(strategy.damage)]
    });
    Article::topic("The strategy track")
        .fact(
            "In melee",
            format!("One step a round is free. A longer move takes a DC {} Morale check.", war.battle.strategy_dc),
        )
        .table(&["Strategy", ">DV", ">OM", ">Damage"], rows)
}

fn aftermath(rules: &Rules) -> Article {
    let war = &rules.war;
    let hp = if war.battle.rout_resets_hp { "its CR" } else { "at least its CR" };
    let by_size = war
        .sizes
        .iter()
        .filter_map(|(id, size)| Some(vec![war.sizes.name(id).into(), figures(rules, size.defeat.as_ref()?)]));
    Article::topic("After a battle")
        .sentences(
            "Victory",
            [
                Some("hit points rise to at least its CR".into()),
                Some(format!(
                    "a Loyalty check teaches a tactic, up to half its CR, and gives Morale {}",
                    signed(war.morale.victory)
                )),
                when(!war.boons.is_empty(), "a second teaches its commander a boon"),
            ],
        )
        .fact(
            "Rout",
            format!(
                "It has {hp} in hit points and Morale {}. It attacks nobody until a Loyalty check in Upkeep.",
                signed(war.morale.routed)
            ),
        )
        .sentences(
            "Defeat",
            [
                Some("the army is gone".into()),
                given(figures(rules, &war.defeat), |loss| format!("the kingdom has {loss}")),
            ],
        )
        .fact("Experience", "Defeating an enemy army earns as much as an encounter of its CR.")
        .table(&["Defeated", "The kingdom has"], by_size)
}

fn commanders(war: &War) -> Article {
    let command = &war.command;
    let (killed, captured) = (command.killed, command.captured);
    Article::topic("Commanders")
        .fact("Morale check", "d20 + Morale + the commander’s Charisma modifier.")
        .sentences(
            "Experience",
            [
                when(
                    command.ranks_per_bonus > 0,
                    format!(
                        "each {} in Profession (soldier) add 1, and a further boon",
                        count(command.ranks_per_bonus, "rank")
                    ),
                ),
                when(
                    command.levels_per_bonus > 0,
                    format!(
                        "a kingdom leader can count each {} instead, and adds at least 1",
                        count(command.levels_per_bonus, "level")
                    ),
                ),
            ],
        )
        .sentences(
            "Leadership",
            [when(!war.boons.is_empty(), format!("level + Charisma modifier; the feat adds {}", command.feat))],
        )
        .sentences(
            "In defeat",
            [when(
                captured > 0,
                format!(
                    "on a d%, killed up to {killed} and captured up to {captured}; the ransom is the army’s Consumption"
                ),
            )],
        )
}
