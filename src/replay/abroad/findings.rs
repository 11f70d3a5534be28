//! What spies bring home of the figures that the file has for a realm.

use crate::kingdom::abroad::realms;
use crate::kingdom::war::marching;
use crate::kingdom::{Cause, Realm, Regard, Tie};
use crate::replay::edicts::affair;
use crate::replay::{Happening, Month, Subject};
use crate::rules::Id;
use crate::rules::abroad::{Finding, Mission};
use crate::source::{Code, list, own_name};

pub(super) fn check(month: &mut Month, mission: &Mission, sought: &[Finding]) {
    for finding in sought.iter().filter(|finding| !mission.finds.contains(finding)) {
        let hint = match &mission.finds[..] {
            [] => "leave `learn` out".to_owned(),
            finds => format!("it can learn {}", list(finds.iter().map(|it| format!("\"{it}\"")), "or")),
        };
        month.refuse(Code::EdictTerms, format!("this mission cannot learn a realm’s {finding}"), hint);
    }
}

/// Tells the first of what is sought, or the first two after a great success, and gives their number.
pub(super) fn report(month: &mut Month, id: Id<Realm>, sought: &[Finding], is_great: bool) -> usize {
    let subject = Subject::realm(id);
    let found = &sought[..sought.len().min(1 + usize::from(is_great))];
    for finding in found {
        let (realm, logged) = (month.kingdom.realm(id).clone(), month.log.len());
        match finding {
            Finding::Size => affair::tell(month, &subject.counting(realm.size), "learned_size"),
            Finding::Unrest => affair::tell(month, &subject.with("Unrest").counting(realm.unrest), "learned_figure"),
            Finding::Figures => realm.figures.iter().for_each(|(stat, &amount)| {
                affair::tell(month, &subject.with(stat.title()).counting(amount), "learned_figure");
            }),
            Finding::Agreements => tell_regards(month, id, &[Regard::Ally, Regard::Treaty]),
            Finding::Enemies => tell_regards(month, id, &[Regard::Enemy]),
            Finding::Armies => tell_armies(month, id),
        }
        if month.log.len() == logged {
            affair::tell(month, &subject.with(finding.word()), "learned_nothing");
        }
    }
    found.len()
}

/// A hidden realm stays unheard of.
fn tell_regards(month: &mut Month, id: Id<Realm>, wanted: &[Regard]) {
    let kingdom = &*month.kingdom;
    let others = kingdom.realms().filter(|(_, other)| !other.origin.is_hidden());
    let ties = others.filter_map(|(other, _)| Some((other, realms::regard_between(kingdom, id, other)?)));
    for (other, regard) in ties.filter(|(_, regard)| wanted.contains(regard)).collect::<Vec<_>>() {
        let key = match regard {
            Regard::Ally => "learned_alliance",
            Regard::Treaty => "learned_treaty",
            Regard::Enemy => "learned_enemy",
        };
        affair::tell(month, &Subject { thing: Some(Cause::Realm(other, Tie::Itself)), ..Subject::realm(id) }, key);
    }
}

/// Hidden armies are revealed by it, unless the mission is hidden itself.
fn tell_armies(month: &mut Month, id: Id<Realm>) {
    let owner = own_name(&month.kingdom.realm(id).name);
    let theirs =
        month.kingdom.all_armies().filter(|(_, army)| army.owner.as_ref().is_some_and(|it| own_name(it) == owner));
    for army in theirs.map(|(army, _)| army).collect::<Vec<_>>() {
        if month.kingdom.army(army).origin.is_hidden() && !month.notes.hidden {
            month.kingdom.army_mut(army).origin.revealed = Some(month.kingdom.turn);
            month.record(Happening::Revealed(Cause::Army(army)));
        }
        let place = marching::hex_of(month.kingdom, month.kingdom.army(army)).map(Cause::Hex);
        let place = place.filter(|&hex| !month.kingdom.is_hidden_at(hex, month.kingdom.turn));
        let subject = Subject { place, thing: Some(Cause::Army(army)), ..Subject::realm(id) };
        affair::tell(month, &subject, if place.is_some() { "learned_army_at" } else { "learned_army" });
    }
}
