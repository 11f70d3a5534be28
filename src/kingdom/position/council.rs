//! Leaders and edicts.

use toml::Table;

use super::Writer;
use super::entry::{entry, one_or_all};
use crate::kingdom::manors::household;
use crate::kingdom::{Person, council};
use crate::rules::{Id, Level, Stat};
use crate::source::{Span, as_key};

/// Of the open books. A role that is left out is vacant.
pub(super) fn leaders(writer: Writer) -> Table {
    let Writer { kingdom, rules, .. } = writer;
    let roles = rules.roles.iter().map(|(role, _)| role);
    let held =
        roles.filter(|&role| !household::leads_a_village(kingdom, role) && !kingdom.seat(role).holders.is_empty());
    let holders = |role| one_or_all(kingdom.seat(role).holders.iter().map(|&id| leader(writer, kingdom.person(id))));
    held.map(|role| (as_key(rules.roles.name(role)), holders(role))).collect()
}

pub(super) fn leader(writer: Writer, person: &Person) -> Table {
    let Person { role: _, name, title, pc: _, modifier, ability, scores, boosts, leadership, skill_ranks, origin } =
        person;
    // The players know that the seat is filled, and no more.
    if origin.is_hidden() {
        return entry! { "hidden" => true };
    }
    // A mark follows a name from role to role, and may be on someone who has left the council.
    let may_be_pc = |person: &Person| council::may_be_pc(writer.kingdom, person);
    let is_anybody_marked = !may_be_pc(&Person { name: None, pc: None, ..person.clone() });
    let mut entry = entry! {
        "name" => name.as_ref(),
        "title" => title.as_ref(),
        "bonus" => Some(*modifier),
        "ability" => ability.map(|ability| ability.word()),
        "boosts" => one_or_all(boosts.iter().take(preferences(boosts)).map(|it| it.word())),
        "leadership" => *leadership,
        "skill_ranks" => *skill_ranks,
        "pc" => Some(may_be_pc(person)).filter(|&is_pc| is_anybody_marked || !is_pc),
    };
    entry.extend(scores.iter().map(|(ability, &score)| (ability.word().to_owned(), score.into())));
    entry
}

/// How many of the stats must be named, since the rest follow in their usual order.
fn preferences(boosts: &[Stat; 3]) -> usize {
    (0..2).find(|&named| boosts[named..].is_sorted()).unwrap_or(2)
}

pub(super) fn edicts(writer: Writer, levels: &[Option<(Id<Level>, Option<Span>)>]) -> Table {
    let edicts = &writer.rules.edicts;
    let issued = edicts.iter().filter_map(|(id, edict)| {
        let (level, _) = levels[id.index()]?;
        Some((as_key(edicts.name(id)), writer.name(&edict.levels, level)?.into()))
    });
    issued.collect()
}
