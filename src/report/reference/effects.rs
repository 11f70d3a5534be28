//! An event's effects as sentences.

use super::words::{capital, change, coins, count, dice, given, joined, when};
use crate::document::signed;
use crate::rules::events::Changes;
use crate::rules::{Changed, Demand, Effect, Lasts, Rules, Wish};
use crate::source::list;

pub fn describe(rules: &Rules, effects: &[Effect]) -> String {
    let sentences = effects.iter().map(|effect| sentence(rules, effect)).filter(|sentence| !sentence.is_empty());
    sentences.collect::<Vec<_>>().join(" ")
}

fn sentence(rules: &Rules, effect: &Effect) -> String {
    let computed = given(deeds(rules, effect), |deeds| deeds + ".");
    let parts =
        [computed, effect.demand.as_ref().map(|wish| demand(rules, wish)), effect.narrate.as_deref().map(String::from)];
    let body = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
    match given(conditions(rules, effect), |conditions| capital(&conditions)) {
        Some(conditions) => format!("{conditions}: {}", if body.is_empty() { "nothing." } else { &body }),
        None => capital(&body),
    }
}

fn conditions(rules: &Rules, effect: &Effect) -> String {
    let percent = effect.if_percent.iter().map(i64::to_string).collect::<Vec<_>>().join("–");
    joined([
        given(percent, |range| format!("on a d% of {range}")),
        given(rules.buildings.either(&effect.if_building), |building| format!("with a {building}")),
        given(rules.buildings.either(&effect.unless_building), |building| format!("with no {building}")),
        effect.if_unrest.map(|least| format!("if Unrest is then {least} or more")),
        when(effect.if_calm, "if there was no Unrest and no continuous event"),
    ])
}

fn deeds(rules: &Rules, effect: &Effect) -> String {
    joined([
        effect.price.map(|price| format!("pay {} BP", dice(price))),
        changes(effect),
        effect.next_consumption.map(|percent| format!("next month’s Consumption is {percent}% of the usual")),
        effect.spoils.as_ref().map(|spoilage| {
            let kind = rules.features.name(spoilage.feature);
            format!("next month each {kind} in or beside the hex saves {} Consumption", spoilage.saves)
        }),
        when(effect.vacate, if effect.dies { "the leader dies" } else { "the leader’s role falls vacant" }),
        when(effect.lose_hex, "the hex is lost"),
        when(effect.destroy, "one building or improvement there is destroyed"),
        when(effect.lot_unrest, format!("with {} Unrest for each lot", rules.construction.unrest_per_lot)),
        effect.damage.map(|number| format!("buildings damaged: {}", dice(number))),
        effect.gift.map(|building| format!("a free {}", rules.buildings.name(building))),
        effect.treasure.map(|treasure| {
            let price = format!("at up to {}% of the usual highest price", treasure.percent);
            format!("an empty slot gets an item one class better, {price}; with none, an item is on offer for a month")
        }),
        effect.attribute.map(|table| format!("it gains one of the {}", rules.attribute_tables.name(table))),
        effect.challenge.as_ref().map(|foe| {
            let plus = when(foe.plus != Default::default(), format!(" + {}", dice(foe.plus))).unwrap_or_default();
            format!("the foe’s CR is {} level{plus}", foe.level_of)
        }),
        effect.offers.as_ref().filter(|offer| rules.special_edicts.issuing(offer.edict).is_some()).map(|offer| {
            let kinds = given(list(&offer.kinds, "or"), |kinds| format!(" ({kinds})")).unwrap_or_default();
            format!("a free {}{kinds} next month", offer.edict.title())
        }),
        effect.goodwill.map(|it| {
            let (time, fame, checks) = (count(it.months, "month"), signed(it.fame), signed(it.checks));
            format!("for {time}, Fame {fame} and {checks} on edict checks in dealings with that realm")
        }),
        effect.exhibit.as_ref().map(|piece| {
            format!("one {} gains exhibits worth {}", rules.buildings.name(piece.building), coins(rules, piece.worth))
        }),
    ])
}

/// "Unrest +1, Economy −1d4".
pub(super) fn amounts(changes: &Changes) -> String {
    joined(changes.0.iter().map(|&(changed, amount)| {
        let name = match changed {
            Changed::Treasury => "Treasury".into(),
            Changed::Unrest => "Unrest".into(),
            Changed::Figure(stat) => stat.title(),
        };
        Some(format!("{name} {}", change(amount)))
    }))
}

fn changes(effect: &Effect) -> Option<String> {
    let changes = amounts(&effect.changes);
    let scope = [
        effect.per_building_with.map(|stat| format!(" for each of its buildings that adds {}", stat.title())),
        when(effect.everywhere, " in every settlement"),
        match effect.lasts {
            Lasts::ForGood => None,
            Lasts::UntilEvents => when(true, " until the next Event phase"),
            Lasts::Months(months) => Some(format!(" for {}", count(months, "month"))),
        },
    ];
    given(changes, |changes| changes + &scope.into_iter().flatten().collect::<String>())
}

fn demand(rules: &Rules, demand: &Demand) -> String {
    let wish = match demand.wish {
        _ if !demand.of.is_empty() => format!("a {} is built there", rules.buildings.either(&demand.of)),
        Wish::ImprovementBeside => "the same improvement is built beside it".into(),
        Wish::Building | Wish::Improvement => "the demand is met".into(),
    };
    let ends = [("If", &demand.met), ("Unless", &demand.unmet)].map(|(word, effects)| {
        given(describe(rules, effects), |effects| format!("{word} {wish} next month: {effects}"))
    });
    ends.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
