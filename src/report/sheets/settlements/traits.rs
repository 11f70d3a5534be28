//! The lines of a sheet about a settlement's kind, attributes and building works.

use crate::kingdom::settlements::limits;
use crate::kingdom::{Settlement, items};
use crate::report::Edition;
use crate::report::reference::settlements::attributes::effects;
use crate::report::reference::words::{self, capital, count, given, joined};
use crate::report::sheets::Fact;
use crate::rules::{Class, Id};

pub fn facts(edition: &Edition, id: Id<Settlement>) -> Vec<Fact> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    let kind = town.kind.map(|kind| {
        let squares = format!(
            "Prepared: {} of four lots.",
            count(town.squares + limits::squares_opened(kingdom, town), "square")
        );
        let about = rules.settlements.kinds[kind].about.about.as_deref().unwrap_or_default();
        Fact::new(rules.settlements.kinds.name(kind), format!("{about} {squares}"))
    });
    let attributes = town.held().filter_map(|(_, held)| {
        let attribute = &rules.attributes[held.kind];
        let left = held.until.map(|last| format!("for {}", count(last - kingdom.turn, "more month")));
        let gives = given(joined(effects(rules, attribute).into_iter().chain([left])), |gives| capital(&gives) + ".");
        let text = format!("{} {}", attribute.about.about.as_deref().unwrap_or_default(), gives.unwrap_or_default());
        Some(Fact { hidden: lens.mark(&held.origin)?, ..Fact::new(rules.attributes.name(held.kind), text.trim()) })
    });
    let works = town.standing().filter_map(|(building, built)| {
        let (work, named) = (built.under_way()?, lens.building(id, building)?);
        let progress = match work.months - work.months_paid {
            0 => "opens next month".to_owned(),
            left => format!("{} to pay, {} next", count(left, "more month"), words::bp(work.next_payment())),
        };
        Some(Fact { hidden: named.hidden, ..Fact::new("Being built", format!("{}: {progress}", named.name)) })
    });
    let rolled = Class::ALL.iter().map(|&class| {
        let dice: Vec<String> = items::rolled(kingdom, town, class).into_iter().map(words::dice).collect();
        given(dice.join(" + "), |dice| format!("{dice} {class}"))
    });
    let rolled = given(joined(rolled), |items| items).map(|items| Fact::new("Also on sale each month", items));
    kind.into_iter().chain(attributes).chain(works).chain(rolled).collect()
}
