//! A manor's ruler, assistants and village leaders.

use crate::campaign::{Leader, Leaders, ManorLeaders};
use crate::kingdom::{Manor, Settlement, lookup, unknown};
use crate::replay::council::leaders;
use crate::replay::{Happening, Month};
use crate::rules::{Id, Manors};
use crate::source::{Code, Diagnostic, Span, Text};

/// Each key is a role, or a village that is to have this leader.
pub fn appoint(month: &mut Month, id: Id<Manor>, leaders: &ManorLeaders) {
    let all = month.rules.clone();
    let Some(rules) = all.manors.as_ref().filter(|_| !leaders.is_empty()) else { return };
    let offices = all.roles.iter().map(|(role, _)| role).filter(|&role| Some(role) != rules.village_leader());
    let mut council = Leaders::default();
    for (name, entries) in leaders {
        let village =
            lookup::find_settlement(month.kingdom, name).filter(|&it| month.kingdom.land()[it].manor == Some(id));
        match (all.roles.find(name).filter(|&role| offices.clone().any(|office| office == role)), village) {
            (Some(role), _) => _ = council.insert(role, entries.clone()),
            (None, Some(village)) => lead_village(month, id, village, entries.first().and_then(|it| it.0.as_ref())),
            (None, None) => {
                let villages = month.kingdom.land().villages(id).map(|(_, village)| &*village.name);
                let known = offices.clone().map(|role| all.roles.name(role)).chain(villages);
                let name = Text { value: name.clone(), span: entries.span };
                month.report([unknown("role or village", &name, known, "name a role, such as \"ruler\"")]);
            }
        }
    }
    leaders::appoint(month, &council);
    let hired = council.iter().filter(|&(&role, _)| Some(role) != rules.ruler());
    let newest = hired.flat_map(|(_, entries)| &entries.value).filter_map(|entry| entry.0.as_ref()).next_back();
    newest
        .into_iter()
        .for_each(|entry| month.action(&entry.notes, |month| count_assistants(month, id, rules, entry.notes.span)));
}

fn count_assistants(month: &mut Month, id: Id<Manor>, rules: &Manors, span: Span) {
    let assists = |role| Some(role) != rules.ruler() && Some(role) != rules.village_leader();
    let assistants = month.kingdom.leaders().filter(|(_, person)| assists(person.role)).count();
    let villages = month.kingdom.land()[id].villages.len();
    if assistants > villages {
        let message = format!("a ruler has one assistant for each village: that is {villages}, not {assistants}");
        month.report([Diagnostic::error(Code::NeedsSize, span, message).hint("make another role \"vacant\" first")]);
    }
}

pub(super) fn lead_village(month: &mut Month, id: Id<Manor>, village: Id<Settlement>, entry: Option<&Leader>) {
    let Some(role) = month.rules.manors.as_ref().and_then(Manors::village_leader) else { return };
    let mut villages = month.kingdom.land()[id].villages.iter();
    let Some(position) = villages.position(|own| own.settlement == village) else { return };
    let held = month.kingdom.land()[id].villages[position].leader;
    let before: Vec<_> = month.kingdom.seats[role.index()].holders.extract_if(.., |it| Some(*it) == held).collect();
    let leader = entry.map(|entry| leaders::take_office(month, role, entry, &before));
    if leader.is_none() && !before.is_empty() {
        month.record(Happening::Vacated { role, by: before });
    }
    month.kingdom.land_mut()[id].villages[position].leader = leader;
    month.kingdom.seats[role.index()].holders.extend(leader);
    leader.into_iter().for_each(|leader| leaders::check_one_role(month, leader));
}
