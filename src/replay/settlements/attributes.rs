//! How a settlement gains and loses its attributes.

use super::{Halt, Happening, Month, Test};
use crate::campaign::{AttributeEntry, EventEntry, Notes, Opposing};
use crate::dice::{Amount, Cup, Path};
use crate::kingdom::{Quality, Settlement, Source};
use crate::rules::{Attribute, AttributeTable, Id, Stat};
use crate::source::{Code, Diagnostic};

/// A table none of whose rows suits the kingdom is given up after so many rolls.
const MOST_ROLLS: usize = 20;

impl Month<'_> {
    /// Attributes that are simply there: in the opening position, at a founding, or as a gift.
    pub(super) fn install_attributes(&mut self, settlement: Id<Settlement>, entries: &[AttributeEntry]) {
        for entry in entries {
            self.action(&entry.notes, |month| {
                month.check_attribute(settlement, entry.kind);
                if entry.figure.is_none() && month.rules.attributes[entry.kind].chosen != 0 {
                    let message =
                        format!("{} changes one settlement modifier", month.rules.attributes.name(entry.kind));
                    let problem = Diagnostic::error(Code::BadValue, month.span(), message);
                    month.object([problem.hint("say which, as in `figure = \"lore\"`")]);
                }
                month.hold(settlement, entry.kind, entry.next_months, entry.figure);
            });
        }
    }

    fn check_attribute(&mut self, settlement: Id<Settlement>, kind: Id<Attribute>) {
        let (town, span) = (&self.kingdom.land()[settlement], self.span());
        self.object(self.kingdom.check_attribute(town, kind, span).or(self.kingdom.check_attribute_room(town, span)));
    }

    fn hold(&mut self, settlement: Id<Settlement>, kind: Id<Attribute>, months: Option<i64>, figure: Option<Stat>) {
        // A month tells the story, which may be an event's; the opening position has no page but the settlement's.
        let told = Notes { story: None, secret: None, ..self.notes.clone() };
        let origin = self.kingdom.origin(if self.phase.is_some() { &told } else { &self.notes });
        let until = months.map(|months| self.kingdom.turn + months);
        let held = &mut self.kingdom.land_mut()[settlement].attributes;
        held.push(Quality { kind, until, figure, passed: None, ended: false, origin });
        let attribute = Id::new(held.len() - 1);
        self.record(Happening::AttributeGained { settlement, attribute });
    }

    /// An event brings the attribute that its entry names, or one rolled on `table`; one that cannot be is rolled again.
    pub(super) fn draw_attribute(
        &mut self,
        table: Id<AttributeTable>,
        settlement: Id<Settlement>,
        entry: &EventEntry,
        cup: &mut Cup<'_>,
    ) -> Result<(), Halt> {
        let (rules, cause, span) = (self.rules.clone(), Source::Event(entry.kind), self.span());
        let table = &rules.attribute_tables[table];
        let mut kind = entry.attribute.inspect(|&kind| self.check_attribute(settlement, kind));
        for _ in 0..MOST_ROLLS {
            if kind.is_some() || self.kingdom.check_attribute_room(&self.kingdom.land()[settlement], span).is_some() {
                break;
            }
            kind = table.at(self.roll(cup, Amount::dice(1, 100), cause)?);
            kind = kind
                .filter(|&kind| self.kingdom.check_attribute(&self.kingdom.land()[settlement], kind, span).is_none());
        }
        let Some(kind) = kind else {
            self.record(Happening::Told("In the end {place} stayed as it was.".into()));
            return Ok(());
        };
        let months = table.months.map(|months| self.roll(cup, months, cause)).transpose()?;
        let figure = match (rules.attributes[kind].chosen, entry.figure) {
            (0, _) => None,
            (_, Some(figure)) => Some(figure),
            _ => Some(Stat::SETTLEMENT_MODIFIERS[self.roll(cup, Amount::dice(1, 6), cause)? as usize - 1]),
        };
        self.hold(settlement, kind, months, figure);
        Ok(())
    }

    /// The attributes of the kingdom's settlements of which `holds` is true.
    fn held_where(&self, holds: impl Fn(&Quality) -> bool) -> Vec<(Id<Settlement>, Id<Quality>)> {
        let all = self.kingdom.land().towns().flat_map(|(id, town)| town.held().map(move |(at, held)| (id, at, held)));
        all.filter(|(_, _, held)| holds(held)).map(|(id, at, _)| (id, at)).collect()
    }

    pub(super) fn attribute_unrest(&mut self) {
        for (settlement, at) in self.held_where(|held| self.rules.attributes[held.kind].unrest != 0) {
            let kind = self.kingdom.land()[settlement].attributes[at.index()].kind;
            self.change_unrest(self.rules.attributes[kind].unrest, Source::Attribute(settlement, at));
        }
    }

    pub(super) fn end_attributes(&mut self) {
        let turn = self.kingdom.turn;
        for (settlement, attribute) in self.held_where(|held| held.until.is_some_and(|last| last <= turn)) {
            self.end_attribute(settlement, attribute);
        }
    }

    fn end_attribute(&mut self, settlement: Id<Settlement>, attribute: Id<Quality>) {
        self.kingdom.land_mut()[settlement].attributes[attribute.index()].ended = true;
        self.record(Happening::AttributeEnded { settlement, attribute });
    }

    /// At the end of the Event phase.
    pub(super) fn oppose_attributes(&mut self) {
        for (index, entry) in self.turn.oppose.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("oppose").index(index), entry.notes.span);
            _ = self.action(&entry.notes, |month| month.oppose(entry, &mut cup));
        }
    }

    fn oppose(&mut self, entry: &Opposing, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let settlement =
            self.found(self.kingdom.settlement_named(entry.settlement.as_ref(), self.span())).ok_or(Halt)?;
        let (rules, town, turn) = (self.rules.clone(), &self.kingdom.land()[settlement], self.kingdom.turn);
        let name = rules.attributes.name(entry.kind);
        let Some((attribute, held)) = town.held().find(|(_, held)| held.kind == entry.kind) else {
            let message = format!("{} does not have the attribute {name}", town.name);
            self.needless(self.span(), &message, "it may have run its course; leave this out");
            return Ok(());
        };
        if entry.ended {
            self.end_attribute(settlement, attribute);
            return Ok(());
        }
        let Some(terms) = rules.table_of(entry.kind).and_then(|table| table.opposition) else {
            self.needless(self.span(), &format!("no check can end {name}"), "if the heroes end it, add `ended = true`");
            return Ok(());
        };
        let earlier = held.passed.filter(|&(last, _)| last == turn - 1).map_or(0, |(_, in_a_row)| in_a_row);
        let test = Test { bonus: terms.bonus, ..Test::new(Source::Attribute(settlement, attribute), Stat::Loyalty) };
        let passed = self.check(cup, test)?.passed().then_some((turn, earlier + 1));
        self.kingdom.land_mut()[settlement].attributes[attribute.index()].passed = passed;
        if passed.is_some_and(|(_, in_a_row)| in_a_row >= terms.passes) {
            self.end_attribute(settlement, attribute);
        }
        Ok(())
    }
}
