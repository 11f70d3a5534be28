//! The sample armies that a kingdom can raise from its own people.

use super::trial::{Trial, Verdict, free_name, table};
use super::{Kind, Subject};
use crate::kingdom::war::{forces, manpower};
use crate::kingdom::{Army, Depot, Kingdom};
use crate::rules::Id;
use crate::rules::war::{Sample, Troops};
use crate::source::{Span, own_name};

pub fn weigh_all(trial: &Trial) -> Vec<(Subject, Verdict)> {
    let Some(kingdom) = trial.kingdom_at(Kind::Recruit.step()) else { return Vec::new() };
    let (war, mut verdicts) = (&kingdom.rules.war, Vec::new());
    for (sample, _) in war.armies.iter().filter(|(_, sample)| !sample.foreign) {
        let like = war.armies.name(sample);
        let is_taken = |name: &str| kingdom.armies.iter().any(|army| own_name(&army.name) == own_name(name));
        let name = free_name(&format!("New {like}"), is_taken);
        let Some(army) = Army::of(war, like.into(), Some(sample), &Troops::default()) else { continue };
        let check = |subject: Subject| {
            let depot = subject.settlement().map(Depot::Settlement);
            manpower::check_recruit(kingdom, &army, depot, needs_edict(kingdom, sample), Span::default())
        };
        let entry = |subject: Subject| {
            let town = subject.place(kingdom).map(Into::into);
            table([("name", Some(name.as_str().into())), ("like", Some(like.into())), ("in", town)])
        };
        let subjects = kingdom.land().towns().map(|(town, _)| Subject::Army(sample, town)).collect();
        // Where it may be raised at all, it costs the same.
        let mut weighed = trial.with_each(subjects, check, |_| Some(()), entry);
        let offers = weighed.iter_mut().filter_map(|(_, verdict)| verdict.as_mut().ok());
        offers
            .for_each(|offer| offer.terms.extend(needs_edict(kingdom, sample).then(|| "takes a Loyalty check".into())));
        verdicts.extend(weighed);
    }
    verdicts
}

/// Whether it is raised by a check, which a trial takes as passed.
pub fn needs_edict(kingdom: &Kingdom, sample: Id<Sample>) -> bool {
    let war = &kingdom.rules.war;
    war.recruiting.edict.is_some() && war.armies[sample].troops.mercenary != Some(true)
}

/// The strength and the keep of the army raised last.
pub fn terms(kingdom: &Kingdom) -> Vec<String> {
    let Some(army) = kingdom.armies.last() else { return Vec::new() };
    let (strength, pay) = (army.strength(&kingdom.rules.war), forces::monthly_pay(kingdom, army));
    vec![
        format!("ACR {}, hp {}, DV {}, OM {:+}", strength.acr, strength.hp, strength.dv, strength.om),
        format!("{pay} BP a month in the field"),
    ]
}
