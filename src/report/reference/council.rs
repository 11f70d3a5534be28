//! Leadership roles and edicts.

use super::words::{all, capital, cell, dice, figures, given, joined, unrest, when};
use super::{Article, Layout, Section};
use crate::document::signed;
use crate::rules::{Act, Boosts, Class, Edict, Level, Role, Rules, Stat};
use crate::source::list;

pub fn roles(rules: &Rules) -> Section {
    let usual = usual_abdication(rules);
    let entries = Article::each(&rules.roles, |entry, role| {
        let skill = role.skill.as_deref().filter(|_| rules.leadership.ranks_per_bonus > 0);
        let own_terms = abdication(role).filter(|terms| Some(terms) != usual.as_ref());
        entry
            .note(when(role.seats > 1, format!("{} seats", role.seats)).unwrap_or_default())
            .sentences("Adds", [Some(bonus(role))])
            .fact("Skill", skill.unwrap_or_default())
            .sentences("In Upkeep", duties(rules, role))
            .sentences("Stepping down", [own_terms])
            .sentences("If vacant", vacancy(rules, role))
    });
    Section::new("Roles", Layout::ThreeColumns, entries)
}

fn bonus(role: &Role) -> String {
    let abilities = match &role.abilities[..] {
        [] => "the leader’s bonus".into(),
        abilities => list(abilities.iter().map(|ability| capital(ability.word())), "or"),
    };
    let stat = match role.boosts {
        Boosts::ByRank => "as many stats as the rank allows".into(),
        boosts => boosts.fixed().map_or("any one stat".into(), Stat::title),
    };
    format!("{}{abilities} to {stat}", if role.half { "half of " } else { "" })
}

fn duties(rules: &Rules, role: &Role) -> [Option<String>; 3] {
    let enforces = role.enforces.as_ref().map(|power| {
        let risk =
            given(figures(rules, &power.fail), |loss| format!("but must then pass a Loyalty check or take {loss}"));
        joined([Some(format!("may choose Unrest {}", signed(power.unrest))), risk])
    });
    let stands_in = role.stands_in.as_ref().map(|cover| {
        let risk = unrest(cover.unrest).map(|unrest| format!("with {unrest} unless a Loyalty check passes"));
        joined([Some(format!("may stand in for the {}", rules.roles.name(cover.role))), risk])
    });
    [unrest(role.upkeep_unrest), enforces, stands_in]
}

fn abdication(role: &Role) -> Option<String> {
    let terms = role.abdication.as_ref()?;
    let at = when(terms.check != 0, format!(" at {}", signed(terms.check))).unwrap_or_default();
    let vacancy = format!("a month’s vacancy penalty unless a Loyalty check{at} passes");
    let firm = when(!terms.may_move, "even to take another role");
    Some(joined([Some(list(unrest(terms.unrest).into_iter().chain([vacancy]), "and")), firm]))
}

/// The terms that most roles have, which the month's steps give once for all.
pub fn usual_abdication(rules: &Rules) -> Option<String> {
    let terms: Vec<Option<String>> = rules.roles.iter().map(|(_, role)| abdication(role)).collect();
    terms.iter().max_by_key(|one| terms.iter().filter(|other| other == one).count())?.clone()
}

pub fn vacancy(rules: &Rules, role: &Role) -> [Option<String>; 5] {
    let vacant = &role.vacant;
    let acts = vacant.forbids.iter().map(|act| match act {
        Act::Claim => "claim".to_owned(),
        Act::Settle => "district".to_owned(),
        Act::Income => "tax income".to_owned(),
    });
    let features = vacant.forbids_features.iter().map(|&id| rules.features.name(id).to_owned());
    let monthly = unrest(vacant.unrest).map(|unrest| format!("{unrest} a month"));
    [
        Some(joined([Some(figures(rules, &vacant.figures)), monthly])),
        given(list(acts.chain(features), "or"), |acts| format!("no new {acts}")),
        given(rules.edicts.either(&vacant.cancels), |edicts| format!("no bonus from {edicts}")),
        given(all(&rules.edicts, &vacant.suspends), |edicts| format!("{edicts} counts as “none”")),
        given(all(&rules.edicts, &vacant.forbids_edicts), |edicts| format!("{edicts} can only be changed to “none”")),
    ]
}

pub fn edicts(rules: &Rules) -> Section {
    Section::new(
        "Edicts",
        Layout::TwoColumns,
        Article::each(&rules.edicts, |entry, edict| {
            let cost =
                given(figures(rules, &edict.lowering), |cost| format!("{cost} for each step, until the year ends"));
            levels(entry.sentences("Cutting back", [cost]), edict)
        }),
    )
}

/// A column for every figure that a level can have; the unused ones drop out.
fn levels(entry: Article, edict: &Edict) -> Article {
    let others = [">Unrest", ">Rolled Consumption", ">Claims", ">Income", ">Sales", "Notes"];
    let stats = Stat::ALL.iter().map(|stat| format!(">{}", stat.title()));
    let headings: Vec<String> = ["Level".to_owned()].into_iter().chain(stats).chain(others.map(String::from)).collect();
    let rows = edict.levels.iter().map(|(id, level)| {
        let stats = Stat::ALL.iter().map(|&stat| cell(level.figures.get(stat)));
        [capital(edict.levels.name(id))].into_iter().chain(stats).chain(other_cells(level)).collect()
    });
    let default = edict.default_level().map(|level| format!("“{}” unless set", edict.levels.name(level)));
    let any = |test: fn(&Level) -> bool| edict.levels.iter().any(|(_, level)| test(level));
    entry
        .note(default.unwrap_or_default())
        .sentences("Unrest", [when(any(|level| level.unrest != 0), "added every month")])
        .sentences("Sales", [when(any(|level| level.sale.is_some()), "BP for a shop’s minor, medium and major item")])
        .table(&headings, rows)
}

fn other_cells(level: &Level) -> [String; 6] {
    [
        cell(level.unrest),
        level.rolled_consumption.map(dice).unwrap_or_default(),
        cell(level.claims),
        level.income_divisor.map(|divisor| format!("total ÷ {divisor}")).unwrap_or_default(),
        joined(Class::ALL.iter().map(|&class| level.sale.map(|sale| sale.of(class).to_string()))),
        level.about.about.as_deref().unwrap_or_default().to_owned(),
    ]
}
