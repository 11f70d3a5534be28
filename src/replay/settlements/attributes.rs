//! How a settlement gains and loses its attributes.

use crate::campaign::{AttributeEntry, EventEntry, Opposing};
use crate::dice::{Amount, Path, Rolls};
use crate::kingdom::settlements::limits;
use crate::kingdom::{Cause, HeldAttribute, Settlement};
use crate::replay::land::territory;
use crate::replay::{Check, Halt, Happening, Month};
use crate::rules::{Attribute, AttributeTable, Id, Stat};
use crate::source::{Code, Diagnostic};

/// A table none of whose rows suits the kingdom is given up after so many rolls.
const MOST_ROLLS: usize = 20;

/// Attributes that are simply there: in the opening position, at a founding, or as a gift.
pub fn install(month: &mut Month, settlement: Id<Settlement>, entries: &[AttributeEntry]) {
    for entry in entries {
        month.action(&entry.notes, |month| {
            check_attribute(month, settlement, entry.kind);
            if entry.figure.is_none() && month.rules.attributes[entry.kind].chosen != 0 {
                let message = format!("{} changes one settlement modifier", month.rules.attributes.name(entry.kind));
                let problem = Diagnostic::error(Code::BadValue, month.span(), message);
                month.report([problem.hint("say which, as in `figure = \"lore\"`")]);
            }
            hold(month, settlement, entry.kind, entry.next_months, entry.figure);
            let passed = (entry.passes > 0).then_some((month.kingdom.turn, entry.passes));
            month.kingdom.land_mut()[settlement]
                .attributes
                .last_mut()
                .into_iter()
                .for_each(|held| held.passed = passed);
        });
    }
}

fn check_attribute(month: &mut Month, settlement: Id<Settlement>, kind: Id<Attribute>) {
    let (town, span) = (&month.kingdom.land()[settlement], month.span());
    month.report(limits::check_attribute(month.kingdom, town, kind, span).or(limits::check_attribute_room(
        month.kingdom,
        town,
        span,
    )));
}

pub(super) fn hold(
    month: &mut Month,
    settlement: Id<Settlement>,
    kind: Id<Attribute>,
    months: Option<i64>,
    figure: Option<Stat>,
) {
    // A month tells the story, which may be an event's; the opening position has no page but the settlement's.
    let told = month.notes.untold();
    let origin = month.kingdom.origin(if month.phase.is_some() { &told } else { &month.notes });
    let until = months.map(|months| month.kingdom.turn + months);
    let held = &mut month.kingdom.land_mut()[settlement].attributes;
    held.push(HeldAttribute { kind, until, figure, passed: None, ended: false, origin });
    let attribute = Id::new(held.len() - 1);
    month.record(Happening::AttributeGained { settlement, attribute });
}

/// An event brings the attribute that its entry names, or one rolled on `table`; one that cannot be is rolled again.
pub fn draw(
    month: &mut Month,
    table: Id<AttributeTable>,
    settlement: Id<Settlement>,
    entry: &EventEntry,
    rolls: &mut Rolls<'_>,
) -> Result<(), Halt> {
    let (rules, cause, span) = (month.rules.clone(), Cause::Event(entry.kind), month.span());
    let table = &rules.attribute_tables[table];
    let mut kind = entry.attribute.inspect(|&kind| check_attribute(month, settlement, kind));
    for _ in 0..MOST_ROLLS {
        if kind.is_some()
            || limits::check_attribute_room(month.kingdom, &month.kingdom.land()[settlement], span).is_some()
        {
            break;
        }
        kind = table.at(month.roll(rolls, Amount::dice(1, 100), cause)?);
        kind = kind.filter(|&kind| {
            limits::check_attribute(month.kingdom, &month.kingdom.land()[settlement], kind, span).is_none()
        });
    }
    let Some(kind) = kind else {
        month.record(Happening::Told("In the end {place} stayed as it was.".into()));
        return Ok(());
    };
    let months = table.months.map(|months| month.roll(rolls, months, cause)).transpose()?;
    let figure = match (rules.attributes[kind].chosen, entry.figure) {
        (0, _) => None,
        (_, Some(figure)) => Some(figure),
        _ => Some(Stat::SETTLEMENT_MODIFIERS[month.roll(rolls, Amount::dice(1, 6), cause)? as usize - 1]),
    };
    hold(month, settlement, kind, months, figure);
    Ok(())
}

/// The attributes of the kingdom's settlements of which `holds` is true.
fn held_where(month: &Month, holds: impl Fn(&HeldAttribute) -> bool) -> Vec<(Id<Settlement>, Id<HeldAttribute>)> {
    let all = month.kingdom.land().towns().flat_map(|(id, town)| town.held().map(move |(at, held)| (id, at, held)));
    all.filter(|(_, _, held)| holds(held)).map(|(id, at, _)| (id, at)).collect()
}

pub fn cause_unrest(month: &mut Month) {
    for (settlement, at) in held_where(month, |held| month.rules.attributes[held.kind].unrest != 0) {
        let kind = month.kingdom.land()[settlement].attributes[at.index()].kind;
        month.change_unrest(month.rules.attributes[kind].unrest, Cause::Attribute(settlement, at));
    }
}

pub fn expire(month: &mut Month) {
    let turn = month.kingdom.turn;
    for (settlement, attribute) in held_where(month, |held| held.until.is_some_and(|last| last <= turn)) {
        end_attribute(month, settlement, attribute);
    }
}

fn end_attribute(month: &mut Month, settlement: Id<Settlement>, attribute: Id<HeldAttribute>) {
    month.kingdom.land_mut()[settlement].attributes[attribute.index()].ended = true;
    month.record(Happening::AttributeEnded { settlement, attribute });
}

/// At the end of the Event phase.
pub fn oppose_all(month: &mut Month) {
    for (index, entry) in month.turn.oppose.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("oppose").index(index), entry.notes.span);
        _ = month.action(&entry.notes, |month| oppose(month, entry, &mut rolls));
    }
}

fn oppose(month: &mut Month, entry: &Opposing, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let settlement = territory::own_town(month, entry.settlement.as_ref()).ok_or(Halt)?;
    let (rules, town, turn) = (month.rules.clone(), &month.kingdom.land()[settlement], month.kingdom.turn);
    let name = rules.attributes.name(entry.kind);
    let Some((attribute, held)) = town.held().find(|(_, held)| held.kind == entry.kind) else {
        let message = format!("{} does not have the attribute {name}", town.name);
        month.needless(month.span(), &message, "it may have run its course; leave this out");
        return Ok(());
    };
    if entry.ended {
        end_attribute(month, settlement, attribute);
        return Ok(());
    }
    let Some(terms) = rules.table_of(entry.kind).and_then(|table| table.opposition) else {
        month.needless(month.span(), &format!("no check can end {name}"), "if the heroes end it, add `ended = true`");
        return Ok(());
    };
    let earlier = held.passed.filter(|&(last, _)| last == turn - 1).map_or(0, |(_, in_a_row)| in_a_row);
    let test = Check { bonus: terms.bonus, ..Check::new(Cause::Attribute(settlement, attribute), Stat::Loyalty) };
    let passed = month.check(rolls, test)?.passed().then_some((turn, earlier + 1));
    month.kingdom.land_mut()[settlement].attributes[attribute.index()].passed = passed;
    if passed.is_some_and(|(_, in_a_row)| in_a_row >= terms.passes) {
        end_attribute(month, settlement, attribute);
    }
    Ok(())
}
