//! Settlement attributes, and the tables that choose them.

use super::traits;
use crate::document::signed;
use crate::report::reference::words::{all, dice, given, percentile, unrest, when};
use crate::report::reference::{Article, Layout, Section};
use crate::rules::{Attribute, Leaning, Rules};
use crate::source::list;

pub fn tables(rules: &Rules) -> Section {
    let entries = Article::each(&rules.attribute_tables, |entry, table| {
        let rows =
            table.rows.iter().map(|row| vec![percentile(&row.roll), rules.attributes.name(row.attribute).to_owned()]);
        let opposition = table.opposition.map(|terms| {
            format!("a Loyalty check at {}, passed {} months in a row", signed(terms.bonus), terms.passes)
        });
        entry
            .note(table.months.map_or("for good".into(), |months| format!("{} months", dice(months))))
            .sentences("To end one", [opposition])
            .table(&[">d%", "Attribute"], rows)
    });
    Section::new("Attribute tables", Layout::ThreeColumns, entries).met_in_play()
}

pub fn attributes(rules: &Rules) -> Section {
    let entries = Article::each(&rules.attributes, |entry, attribute| {
        let leanings = |leanings: &[Leaning]| list(leanings.iter().map(|leaning| leaning.word()), "or");
        let needs = [
            given(leanings(&attribute.only), |only| format!("a kingdom that is {only}")),
            given(leanings(&attribute.never), |never| format!("a kingdom that is not {never}")),
            attribute
                .needs_edict
                .as_ref()
                .map(|needed| format!("{} as its {}", needed.level, rules.edicts.name(needed.edict))),
        ];
        entry.sentences("Gives", effects(rules, attribute)).sentences("Needs", needs)
    });
    Section::new("Attributes", Layout::ThreeColumns, entries).sorted().met_in_play()
}

pub fn effects(rules: &Rules, attribute: &Attribute) -> [Option<String>; 8] {
    [
        Some(traits(rules, &attribute.traits)),
        unrest(attribute.unrest).map(|unrest| format!("{unrest} a month")),
        when(attribute.chosen != 0, format!("one settlement modifier {}", signed(attribute.chosen))),
        when(
            attribute.best_items != 0,
            format!("{} item of the best class that its size offers", signed(attribute.best_items)),
        ),
        attribute.rolled_items.map(|amount| {
            format!("{} more items of each class that its size offers, and one of any other", dice(amount))
        }),
        when(attribute.larger_market, "the base value of the next size up, or double at the largest"),
        given(rules.buildings.either(&attribute.discounts), |kinds| {
            format!("a {kinds} costs {}% less", attribute.discount_percent)
        }),
        given(all(&rules.edicts, &attribute.cancels), |edicts| format!("the {edicts} has no effect there")),
    ]
}
