//! What a tactic, resource, ability, boon or condition does, in words made from its figures.

use crate::dice::Amount;
use crate::document::signed;
use crate::report::reference::words::{all, bp, capital, change, count, dice, given, joined, when};
use crate::rules::Rules;
use crate::rules::war::{Edge, Knack, Power, Scale, Tag};
use crate::source::list;

/// A sentence for each edge that does something.
pub fn describe(rules: &Rules, power: &Power) -> String {
    let sentence = |edge: &Edge| {
        let effects = joined(figures(edge).into_iter().chain(harms(rules, edge)).chain(defences(rules, edge)));
        let effects = joined([Some(effects)].into_iter().chain(edge.can.iter().map(|&can| Some(knack(can).into()))));
        given(effects, |effects| capital(&effects) + &conditions(edge) + ".")
    };
    let ordered = when(power.ordered, "It waits for an order.");
    ordered.into_iter().chain(power.edges().filter_map(sentence)).collect::<Vec<_>>().join(" ")
}

fn figures(edge: &Edge) -> Vec<Option<String>> {
    let times = match edge.per {
        Scale::One => "",
        Scale::Rating => " × its number",
        Scale::HalfRating => " × half its number",
        Scale::Cr => " × its CR",
        Scale::HalfCr => " × half its CR",
    };
    let figure =
        |before: &str, amount: i64, after: &str| when(amount != 0, format!("{before}{}{times}{after}", signed(amount)));
    vec![
        figure("OM ", edge.om, ""),
        figure("DV ", edge.dv, ""),
        when(edge.damage != Amount::default(), format!("damage {}{times}", change(edge.damage))),
        figure("Morale checks ", edge.morale, ""),
        figure("", edge.courage, " against fear and routs"),
        figure("", edge.escape, " to withdraw"),
        figure("", edge.pursuit, " to stop a withdrawal"),
        figure("", edge.drill, " to change tactics"),
        figure("its target has ", -edge.grip, " to withdraw and against a rout"),
        figure("hit points ", edge.regains, " each round"),
        figure("hit points ", edge.recovers, " each hour outside battle"),
        figure("hit points ", edge.heals, if edge.rests { " in place of an attack" } else { " on order" }),
        figure("hit points ", edge.feeds, " for destroying an army at least as large"),
        figure("bleeding ", -edge.resistance, ""),
        edge.uses.map(|uses| format!("{} a battle", count(uses, "use"))),
        when(edge.spoils > 0, format!("a victory saves {} of pay", bp(edge.spoils))),
    ]
}

fn harms(rules: &Rules, edge: &Edge) -> [Option<String>; 7] {
    let weakens = edge.weakens.map(|loss| {
        let figures =
            [("OM", loss.om), ("DV", loss.dv)].map(|(name, by)| when(by > 0, format!("{name} {}", signed(-by))));
        format!(
            "{} gives the target {}",
            if loss.stacks { "each hit" } else { "a hit" },
            list(figures.iter().flatten(), "and")
        )
    });
    [
        weakens,
        when(edge.bleed != Amount::default(), format!("{} more damage in the round after a hit", dice(edge.bleed))),
        edge.deals_percent.map(|percent| format!("deals {percent}% of its damage")),
        when(edge.batters != Amount::default(), format!("takes {} off fortifications each round", dice(edge.batters))),
        match edge.bypasses_percent {
            0 => None,
            100 => Some("ignores fortifications".into()),
            percent => Some(format!("ignores {percent}% of fortifications")),
        },
        given(rules.buildings.either(&edge.bypasses), |walls| format!("ignores the Defense of a {walls}")),
        edge.raises.map(|condition| format!("raises a {}", rules.war.conditions.name(condition))),
    ]
}

fn defences(rules: &Rules, edge: &Edge) -> [Option<String>; 6] {
    let war = &rules.war;
    [
        edge.takes_percent.map(|percent| format!("takes {percent}% of an attack’s damage")),
        given(all(&war.abilities, &edge.immune), |harms| format!("immune to {harms}")),
        given(all(&war.abilities, &edge.evades), |harms| format!("halves an attacker’s bonus from {harms}")),
        given(war.conditions.either(&edge.ignores), |conditions| format!("no penalty for {conditions}")),
        given(war.conditions.either(&edge.endures), |conditions| format!("half the penalty for {conditions}")),
        given(all(&war.conditions, &edge.counters), |conditions| format!("halves an enemy’s {conditions}")),
    ]
}

fn knack(knack: Knack) -> &'static str {
    match knack {
        Knack::Ranged => "makes ranged attacks",
        Knack::NoRanged => "makes no ranged attacks",
        Knack::PassesRout => "never routs",
        Knack::PassesMorale => "passes Morale checks",
        Knack::RerollsRout => "rerolls a failed check against a rout",
        Knack::FixedStrategy => "keeps to the standard strategy",
        Knack::FixedTactic => "uses no tactics",
        Knack::Frenzied => "takes no careful tactic or strategy",
        Knack::Withdraws => "tries to withdraw",
        Knack::SlipsAway => "withdraws at will",
        Knack::Feints => "makes one false retreat",
        Knack::Taunts => "taunts its target",
        Knack::BreaksEngines => "a second check after a hit destroys a siege engine",
        Knack::Frightens => "a hit causes fear",
        Knack::Sickens => "a hit causes disease",
        Knack::CuresAlly => "cures an ally’s disease",
        Knack::FightsOn => "fights one more round when beaten",
        Knack::Regrows => "falls only if an enemy is left",
        Knack::IgnoresArmor => "ignores armor",
        Knack::Brews => "makes potions without a building",
        Knack::KnowsTactic => "knows the tactic in brackets",
        Knack::Forages => "can forage",
        Knack::Unhindered => "is not slowed by terrain",
        Knack::Teleports => "travels any distance in a day",
        Knack::KillsCaptives => "kills the commanders that it captures",
    }
}

/// Such as " (melee phase; against undead)".
fn conditions(edge: &Edge) -> String {
    let tags = |before: &str, tags: &[Tag], word: &str| {
        let texts = tags.iter().map(|tag| if *tag == Tag::Chosen { "what it names" } else { tag.text() });
        given(list(texts, word), |tags| format!("{before}{tags}"))
    };
    let parts = [
        edge.choice.as_ref().map(|choice| format!("if it chooses {choice}")),
        tags("", &edge.when, "and"),
        tags("unless ", &edge.unless, "or"),
        tags("against ", &edge.against, "or"),
        tags("not against ", &edge.not_against, "or"),
        when(edge.from_leadership > 0, format!("from Leadership {}", edge.from_leadership)),
    ];
    given(parts.into_iter().flatten().collect::<Vec<_>>().join("; "), |parts| format!(" ({parts})")).unwrap_or_default()
}
