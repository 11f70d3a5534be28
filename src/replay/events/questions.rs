//! What an event asks of the table: an offer, an optional check, a culprit, and the party's acting in place of a check.

use toml::Value;

use super::strike::Strike;
use crate::dice::{Outcome, Say};
use crate::kingdom::council;
use crate::kingdom::edicts::festivals;
use crate::replay::{Halt, Month, Offer, Question, needs};
use crate::rules::{Event, Stat, Target};
use crate::source::list;

pub(super) fn offer(month: &mut Month, strike: &Strike<'_>, has_price: bool) -> Halt {
    let (kind, name) = (&month.rules.events[strike.event.kind], month.rules.events.name(strike.event.kind));
    let prices = list(kind.first.iter().filter_map(|effect| Some(effect.price?.to_string())), "and");
    let (key, yes) = if has_price { ("pay", format!("Pay {prices} BP")) } else { ("accept", "Accept".to_owned()) };
    let offers = [Offer::new(yes, key, true), Offer::new("Decline", key, false)];
    let question = Question::new(format!("{name}: what does the council answer?"), offers).assuming_the_last();
    needs::ask(month, strike.cause(), &strike.rolls, (key, "true or false, as the players decide"), question)
}

/// Whether the event's checks are made. A file that says nothing passes up optional ones.
pub(super) fn is_tried(month: &mut Month, kind: &Event, strike: &Strike<'_>) -> Result<bool, Halt> {
    let is_due = !kind.checks_optional || strike.rolls.has_check();
    if is_due && strike.entry.check == Some(false) && !strike.rolls.has_check() {
        let hint = "if the party acted in its place, write `roll = \"pass\"` or `roll = \"fail\"`";
        month.needless(month.span(), "this event's check is not optional", hint);
    }
    if is_due || strike.entry.check.is_some() || month.dice.say < Say::Full {
        return Ok(is_due || strike.entry.check == Some(true));
    }
    let stats = list(kind.checks.iter().map(|stat| stat.title()), "and");
    let text = format!("{}: does the council try a {stats} check?", month.rules.events.name(strike.event.kind));
    let offers = [Offer::new("Try it", "check", true), Offer::new("Let it be", "check", false)];
    let question = Question::new(text, offers).assuming_the_last();
    Err(needs::ask(month, strike.cause(), &strike.rolls, ("check", "true or false, as the players decide"), question))
}

/// Whose seat an event empties, where that is the GM's pick. A file that names nobody empties none.
pub(super) fn culprit(month: &mut Month, strike: &Strike<'_>) -> Result<(), Halt> {
    let kingdom = &*month.kingdom;
    if month.dice.say < Say::Full || kingdom.leaders().next().is_none() {
        return Ok(());
    }
    let (heroes, others): (Vec<_>, Vec<_>) = kingdom.leaders().partition(|(_, it)| council::may_be_pc(kingdom, it));
    let offers = if others.is_empty() { heroes } else { others }.into_iter().map(|(_, person)| {
        let name = person.name.as_deref().unwrap_or(kingdom.rules.roles.name(person.role));
        Offer::new(person.label(&kingdom.rules), "target", name)
    });
    let question = Question::new(format!("{}: who loses their seat?", kingdom.name_of(strike.cause())), offers);
    Err(needs::ask(month, strike.cause(), &strike.rolls, ("target", "the leader who loses their seat"), question))
}

/// Halts a month that is being rolled, if the party may settle the event's `rounds` of checks and the file is silent.
pub(super) fn wait_for_the_party(
    month: &mut Month,
    kind: &Event,
    strike: &Strike<'_>,
    rounds: usize,
    bonus: i64,
) -> Result<(), Halt> {
    let is_open = month.dice.say >= Say::Party && !strike.rolls.has_check() && strike.entry.check != Some(true);
    let (Some(adventure), Some(&stat)) = (kind.party.as_ref().filter(|_| is_open), kind.checks.first()) else {
        return Ok(());
    };
    let target = strike.leader.filter(|_| kind.target == Target::Leader).map(|id| month.kingdom.person(id));
    if target.is_some_and(|person| !council::may_be_pc(month.kingdom, person)) {
        return Ok(());
    }
    let outcome = |outcome: Outcome| match rounds * kind.checks.len() {
        1 => Value::from(outcome.word()),
        checks => vec![outcome.word(); checks].into(),
    };
    let guards = super::guards::bonus(month.kingdom, stat, &strike.event, &strike.entry.foe);
    let modifier = month.kingdom.total(stat) + bonus + guards + festivals::crowding(month.kingdom, stat, &strike.event);
    let odds = match month.kingdom.anarchy {
        true => "The party stays out, and in anarchy the check fails".to_owned(),
        false => {
            format!(
                "The dice decide: {} {modifier:+} against DC {}",
                stat.title(),
                month.kingdom.total(Stat::ControlDc)
            )
        }
    };
    let offers = [
        Offer::new("The party wins", "roll", outcome(Outcome::Pass)),
        Offer::new("The party loses", "roll", outcome(Outcome::Fail)),
        Offer::new(odds, "check", true),
    ];
    let whom = target.map(|person| format!(" ({})", person.label(&month.rules))).unwrap_or_default();
    let text = format!("{}{whom}: {adventure}", month.rules.events.name(strike.event.kind));
    let what = "\"pass\" or \"fail\", once the party has acted; or `check = true`, to let the dice decide";
    Err(needs::ask(
        month,
        strike.cause(),
        &strike.rolls,
        ("roll", what),
        Question::new(text, offers).assuming_the_last(),
    ))
}
