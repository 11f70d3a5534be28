//! The diplomatic edict.

use super::relations;
use crate::campaign::{Aim, Balance, DiplomacyEdict, Headline, Party};
use crate::dice::{Amount, Outcome};
use crate::kingdom::abroad::realms;
use crate::kingdom::council::fame;
use crate::kingdom::{Realm, Tie, lookup};
use crate::replay::edicts::checks::{self, SkillCheck};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, consequences, issuing};
use crate::replay::{Halt, Month, Offer, Question, needs};
use crate::rules::abroad::{Diplomacy, Relation, Talks};
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Id, Stat};
use crate::source::Code;

/// An envoy at a foreign court.
#[derive(Clone, Copy)]
struct Visit<'v> {
    rules: &'v Diplomacy,
    entry: &'v DiplomacyEdict,
    realm: Id<Realm>,
}

pub fn issue(month: &mut Month, entry: &DiplomacyEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = relations::diplomacy_rules(month, &all)?;
    let realm = month.found(lookup::realm(month.kingdom, &entry.with)).ok_or(Halt)?;
    let visit = Visit { rules, entry, realm };
    context::concern(month, context, realm, Tie::Dealings);
    issuing::announce(month, SpecialEdict::Diplomacy, &entry.decree);
    check_aim(month, visit);
    context.subject.name = entry.envoy.clone();
    context.kind = entry.seek.word().into();
    let key = match entry.seek {
        Aim::Embassy => "envoy_asked",
        Aim::Threat => "envoy_threatened",
        Aim::Treaty => "envoy_sought_treaty",
        Aim::Alliance => "envoy_sought_alliance",
        Aim::Balance => "envoy_offered_balance",
        Aim::Renegotiation => "envoy_reopened",
        Aim::Independence => "envoy_sought_freedom",
    };
    affair::tell(month, &context.subject, key);
    if entry.gifts > 0 {
        affair::tell(month, &context.subject.counting(entry.gifts), "gifts_given");
    }
    // The table needs the DC before it rolls anything, so a missing fee does not halt the edict yet.
    let paid = issuing::pay_fee(month, context, &entry.decree.terms, &[rules.cost], entry.gifts);
    match entry.seek {
        Aim::Embassy | Aim::Threat => seek_embassy(month, visit, context),
        Aim::Treaty => seek_agreement(month, visit, context, Relation::Treaty),
        Aim::Alliance => seek_agreement(month, visit, context, Relation::Alliance),
        Aim::Balance => {
            balance_terms(month, visit, context);
            Ok(())
        }
        Aim::Renegotiation if checks::loyalty(month, context, None)?.failed() => {
            consequences::apply(month, context, &rules.reopening_refused, 1)
        }
        Aim::Renegotiation => settle_terms(month, visit, context, Relation::Treaty),
        Aim::Independence => {
            let talks = &issuing::in_play(month, &all.independence, "independence")?.talks;
            seek_independence(month, visit, context, talks)
        }
    }?;
    paid
}

fn check_aim(month: &mut Month, Visit { entry, realm: id, .. }: Visit<'_>) {
    let (needed, sought) = match entry.seek {
        Aim::Embassy | Aim::Threat => (Relation::None, Some(Relation::Embassy)),
        Aim::Treaty => (Relation::Embassy, Some(Relation::Treaty)),
        Aim::Alliance => (Relation::Treaty, Some(Relation::Alliance)),
        Aim::Balance | Aim::Renegotiation => (Relation::Treaty, None),
        Aim::Independence => (Relation::None, None),
    };
    relations::require(month, id, needed, &format!("seeking {}", sought.map_or(entry.seek.word(), Relation::phrase)));
    let (realm, turn) = (month.kingdom.realm(id), month.kingdom.turn);
    let name = &realm.name;
    if let Some(&(_, again)) = realm.refusals.iter().rfind(|&&(aim, again)| aim == entry.seek && turn < again) {
        let message = format!("{name} has refused this, and will not hear it again before turn {again}");
        month.refuse(Code::Blocked, message, "wait until then");
    } else if let Some(sought) = sought.filter(|&sought| realm.relation >= sought) {
        let message = format!("the kingdom already has {} with {name}", sought.phrase());
        month.refuse(Code::NeedsRelation, message, "seek something closer, or \"new terms\"");
    } else if entry.seek == Aim::Independence && !realm.sponsor {
        let message = format!("{name} is not the kingdom’s sponsor");
        month.refuse(Code::NeedsRelation, message, "if it is, give it `sponsor = true`");
    }
}

/// One check of the envoy's, at the DC as it now stands.
fn plead(month: &mut Month, visit: Visit<'_>, context: &mut EdictContext<'_>) -> Result<(Outcome, bool), Halt> {
    let Visit { rules, entry, realm } = visit;
    let is_threat = entry.seek == Aim::Threat;
    let dc = entry.decree.dc.unwrap_or(realms::diplomacy_dc(month.kingdom, rules, realm, is_threat) - entry.gifts);
    let armies = month.kingdom.own_armies().filter(|(_, army)| army.active).count() as i64;
    let menace = fame::score(month.kingdom, Headline::Infamy) + armies * rules.threat.per_army;
    let (skill, more) = if is_threat { ("Intimidate", menace) } else { ("Diplomacy", 0) };
    let test = SkillCheck { skill, modifier: ("bonus", entry.bonus.map(|bonus| bonus + more)), dc };
    let (outcome, margin) = checks::skill(month, context, &test)?;
    Ok((outcome, margin >= rules.triumph_by))
}

fn be_refused(month: &mut Month, visit: Visit<'_>, context: &EdictContext<'_>) {
    let turn = month.kingdom.turn;
    let refusals = &mut month.kingdom.realm_mut(visit.realm).refusals;
    refusals.retain(|&(_, again)| turn < again);
    refusals.push((visit.entry.seek, turn + visit.rules.wait_months));
    affair::tell(month, &context.subject, "envoy_refused");
}

fn seek_embassy(month: &mut Month, visit: Visit<'_>, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let (outcome, is_triumph) = plead(month, visit, context)?;
    if outcome == Outcome::Pass {
        consequences::set_relation(
            month,
            visit.realm,
            month.kingdom.realm(visit.realm).relation.max(Relation::Embassy),
        );
        affair::tell(month, &context.subject, "embassy_agreed");
    } else {
        be_refused(month, visit, context);
    }
    let Diplomacy { embassy, threat, .. } = visit.rules;
    let consequence = match (visit.entry.seek, outcome) {
        (Aim::Threat, Outcome::Pass) => &threat.pass,
        (Aim::Threat, Outcome::FailBadly) => &threat.fail_badly,
        (Aim::Threat, _) => &threat.fail,
        (_, Outcome::Pass) if is_triumph => &embassy.triumph,
        (_, Outcome::FailBadly) => &embassy.blunder,
        _ => return Ok(()),
    };
    consequences::apply(month, context, consequence, 1)
}

/// Whether the talks succeed. A triumph or a blunder moves the realm's attitude, and so the next check's DC.
fn talk(month: &mut Month, visit: Visit<'_>, context: &mut EdictContext<'_>, talks: &Talks) -> Result<bool, Halt> {
    consequences::apply(month, context, &talks.opening, 1)?;
    let mut passed = 0;
    for _ in 0..talks.checks {
        let (outcome, is_triumph) = plead(month, visit, context)?;
        passed += i64::from(outcome == Outcome::Pass);
        let embassy = &visit.rules.embassy;
        let steps = match outcome {
            Outcome::Pass if is_triumph => embassy.triumph.attitude,
            Outcome::FailBadly => embassy.blunder.attitude,
            _ => 0,
        };
        consequences::shift_attitude(month, &context.subject, steps, None);
    }
    if passed < talks.passes {
        be_refused(month, visit, context);
        consequences::apply(month, context, &talks.fail, 1)?;
    }
    Ok(passed >= talks.passes)
}

fn seek_agreement(
    month: &mut Month,
    visit: Visit<'_>,
    context: &mut EdictContext<'_>,
    relation: Relation,
) -> Result<(), Halt> {
    if talk(month, visit, context, visit.rules.talks_for(relation))? {
        settle_terms(month, visit, context, relation)?;
    }
    Ok(())
}

fn settle_terms(
    month: &mut Month,
    visit: Visit<'_>,
    context: &mut EdictContext<'_>,
    relation: Relation,
) -> Result<(), Halt> {
    let advantage = advantage(month, visit, context, visit.rules.talks_for(relation).contests)?;
    let (balance, consequence) = match (advantage, visit.entry.unbalanced) {
        (Party::Us, true) => (Balance::Favorable, Some(&visit.rules.grasping)),
        (Party::Us, false) => (Balance::Balanced, Some(&visit.rules.generous)),
        (Party::Them, true) => (Balance::Unfavorable, None),
        (Party::Them, false) => (Balance::Balanced, None),
    };
    conclude_agreement(month, visit.rules, context, visit.realm, relation, balance)?;
    consequence.map_or(Ok(()), |consequence| consequences::apply(month, context, consequence, 1))
}

/// Makes a treaty or an alliance, and estimates the realm's Economy if the file has not given it.
pub(super) fn conclude_agreement(
    month: &mut Month,
    rules: &Diplomacy,
    context: &mut EdictContext<'_>,
    id: Id<Realm>,
    relation: Relation,
    balance: Balance,
) -> Result<(), Halt> {
    if !month.kingdom.realm(id).figures.contains_key(&Stat::Economy) {
        let economy = month.kingdom.realm(id).size + month.roll(&mut context.rolls, rules.estimate, context.cause)?;
        month.kingdom.realm_mut(id).figures.insert(Stat::Economy, economy);
    }
    consequences::set_relation(month, id, month.kingdom.realm(id).relation.max(relation));
    let realm = month.kingdom.realm_mut(id);
    *if relation == Relation::Alliance { &mut realm.alliance } else { &mut realm.treaty } = balance;
    let key = match balance {
        Balance::Balanced => "sealed_balanced",
        Balance::Favorable => "sealed_favorable",
        Balance::Unfavorable => "sealed_unfavorable",
    };
    affair::tell(month, &context.subject.with(relation.word()), key);
    Ok(())
}

/// Each opposed check takes our d20 and then theirs, again and again while they tie.
fn advantage(
    month: &mut Month,
    visit: Visit<'_>,
    context: &mut EdictContext<'_>,
    contests: i64,
) -> Result<Party, Halt> {
    let DiplomacyEdict { advantage, ours, theirs, .. } = visit.entry;
    let (None, Some(our_last), Some(their_last)) = (advantage, ours.last(), theirs.last()) else {
        let what =
            format!("\"us\" or \"them\", whoever won most of {contests} opposed checks; or give `ours` and `theirs`");
        let mut even = Offer::new("The dice decide, at even odds", "ours", 0);
        even.keys.insert("theirs".into(), 0.into());
        let offers = [Offer::new("Our envoy", "advantage", "us"), Offer::new("Their court", "advantage", "them"), even];
        let text = format!("{}: who won most of {contests} opposed checks?", month.kingdom.name_of(context.cause));
        let question = Question::new(text, offers).assuming_the_last();
        return advantage
            .ok_or_else(|| needs::ask(month, context.cause, &context.rolls, ("advantage", &what), question));
    };
    let mut won = 0;
    for contest in 0..contests as usize {
        let mut lead = 0;
        while lead == 0 {
            lead = ours.get(contest).unwrap_or(our_last) - theirs.get(contest).unwrap_or(their_last);
            lead += month.roll(&mut context.rolls, Amount::dice(1, 20), context.cause)?;
            lead -= month.roll(&mut context.rolls, Amount::dice(1, 20), context.cause)?;
        }
        won += i64::from(lead > 0);
    }
    affair::tell(month, &context.subject.counting(won), "bargained");
    Ok(if won * 2 > contests { Party::Us } else { Party::Them })
}

fn balance_terms(month: &mut Month, visit: Visit<'_>, context: &EdictContext<'_>) {
    let realm = month.kingdom.realm_mut(visit.realm);
    let favorable = [&mut realm.treaty, &mut realm.alliance].into_iter().find(|terms| **terms == Balance::Favorable);
    if let Some(terms) = favorable {
        *terms = Balance::Balanced;
        affair::tell(month, &context.subject, "terms_balanced");
    } else if realm.relation >= Relation::Treaty {
        let message = format!("no terms with {} favor the kingdom", realm.name);
        month.refuse(Code::NeedsRelation, message, "to better unfavorable terms, seek \"new terms\"");
    }
}

fn seek_independence(
    month: &mut Month,
    visit: Visit<'_>,
    context: &mut EdictContext<'_>,
    talks: &Talks,
) -> Result<(), Halt> {
    if talk(month, visit, context, talks)? {
        consequences::set_relation(month, visit.realm, Relation::Embassy);
        month.kingdom.realm_mut(visit.realm).sponsor = false;
        affair::tell(month, &context.subject, "freed");
    }
    Ok(())
}
