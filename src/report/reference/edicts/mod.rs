//! Special edicts, and the splitting and joining of kingdoms.

mod diplomacy;
mod home;
mod ventures;

use diplomacy::{dealings, diplomacy, independence, vassalage};
use home::{commission, endowment, festival};
pub use ventures::missions;
use ventures::{cargoes, espionage, exploration, trade};

use super::effects::amounts;
use super::words::{count, dice, given, joined, when};
use super::{Article, Layout, Section};
use crate::document::signed;
use crate::rules::Rules;
use crate::rules::edicts::{Consequence, SpecialEdict};

pub fn edicts(rules: &Rules) -> Section {
    let special = &rules.special_edicts;
    let entries = special.in_play().filter_map(|(edict, issuing)| {
        let role = |role: Option<_>| role.map(|role| rules.roles.name(role)).unwrap_or_default();
        let about = issuing.about.about.as_deref().unwrap_or_default().to_owned();
        let entry = Article { about, aliases: vec![edict.word().into()], ..Article::topic(edict.title()) }
            .note(role(issuing.leader))
            .fact("Not without", given(role(issuing.needs).into(), |role| format!("a {role}")).unwrap_or_default());
        Some(match edict {
            SpecialEdict::Diplomacy => diplomacy(rules, special.diplomacy.as_ref()?, entry),
            SpecialEdict::Exploration => exploration(rules, special.exploration.as_ref()?, entry),
            SpecialEdict::Trade => trade(rules, special.trade.as_ref()?, entry),
            SpecialEdict::Vassalage => vassalage(rules, special.vassalage.as_ref()?, entry),
            SpecialEdict::Commission => commission(rules, special.commission.as_ref()?, entry),
            SpecialEdict::Endowment => endowment(rules, special.endowment.as_ref()?, entry),
            SpecialEdict::Espionage => espionage(rules, special.espionage.as_ref()?, entry),
            SpecialEdict::Festival => festival(rules, special.festival.as_ref()?, entry),
        })
    });
    let limit = format!("{} of whatever kind, after the standing edicts", special.per_month);
    let one_more = special.one_more.as_ref().map(|terms| {
        let (seat, checks) = (rules.buildings.either(&terms.with), signed(terms.checks));
        format!("a {seat} allows one more, and then the kingdom checks of each take {checks}")
    });
    let limits = [Some(limit), one_more].map(|line| line.filter(|_| special.in_play().next().is_some()));
    let limit = Article::topic("Issuing them").sentences("Each month", limits);
    let further = [dealings(rules), cargoes(rules), independence(rules)];
    Section::new("Special edicts", Layout::TwoColumns, [limit].into_iter().chain(entries).chain(further))
}

fn outcome(rules: &Rules, what: &Consequence) -> Option<String> {
    let mut changes = what.changes.clone();
    changes.0.retain(|(changed, _)| rules.counts(*changed));
    let months = what.months.map(|months| format!(" for {} months", dice(months))).unwrap_or_default();
    let passing = what.attitude_months.map(|months| format!(" for {}", count(months, "month"))).unwrap_or_default();
    let phrases = [
        given(amounts(&changes), |changes| changes + &months),
        when(what.attitude != 0, format!("attitude {}{passing}", signed(what.attitude))),
        what.relation.map(|left| format!("leaving {}", left.phrase())),
        when(what.war, "war"),
        when(what.war_if_hostile, "war if the realm is then hostile"),
    ];
    given(joined(phrases), |text| text)
}

/// "On a triumph: Fame +1", unless nothing follows.
fn case(rules: &Rules, condition: &str, what: &Consequence) -> Option<String> {
    outcome(rules, what).map(|outcome| format!("{condition}: {outcome}"))
}

fn passed(checks: usize) -> String {
    format!("{checks} passed")
}
