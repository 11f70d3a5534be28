//! What holds for every settlement, and for each size and exotic kind.

pub mod attributes;
pub mod buildings;

use super::words::{all, bands, bp, coins, count, dice, figures, given, joined, unrest, when};
use super::{Article, Layout, Section};
use crate::document::signed;
use crate::rules::{Borders, ExoticKind, Material, Rules, Size, Stat, Traits};
use crate::source::list;

pub fn general(rules: &Rules) -> Section {
    let topics = [construction, building_options, base_value, districts, spells, kingdom_wide];
    Section::new("Settlements", Layout::TwoColumns, topics.map(|topic| topic(rules)))
}

fn construction(rules: &Rules) -> Article {
    let terms = &rules.construction;
    let discount = if terms.discounts_once { "the next one of each kind" } else { "every later one" };
    let magic_limit = terms.magic_per_month.map(|most| format!("on at most {} a month", count(most, "building")));
    let demolition = [
        Some(if terms.demolition == 0 { "free".into() } else { bp(terms.demolition) }),
        when(terms.demolition_counts, "it counts against the monthly limit"),
        when(terms.demolition_leaves_rubble, "it leaves rubble"),
    ];
    let rubble = [
        unrest(terms.unrest_per_lot).map(|unrest| format!("{unrest} for each lot destroyed")),
        when(true, "the same building costs half on its own rubble"),
        when(terms.rubble_percent > 0, format!("any other saves {}% of the old one’s price", terms.rubble_percent)),
    ];
    let shared = if terms.neighbours_once { "only one other" } else { "any number of others" };
    Article::topic("Construction")
        .fact("Discounts", format!("A building halves the price of {discount} in its settlement. They do not stack."))
        .fact(
            "Neighbors",
            format!("Lots that share a side are beside each other. A building meets the need of {shared}."),
        )
        .sentences(
            "Magic",
            [(terms.magic > 0).then(|| joined([Some(format!("saves {}", bp(terms.magic))), magic_limit]))],
        )
        .sentences("Demolition", demolition)
        .sentences("Ruin", rubble)
}

fn base_value(rules: &Rules) -> Article {
    let entry = Article::topic("Base value");
    match &rules.settlements.base_value_caps[..] {
        [only] => entry.fact("At most", format!("{} in one settlement.", coins(rules, only.most))),
        caps => {
            let rows = bands(caps, |cap| cap.population).map(|(people, cap)| {
                vec![people, cap.name.as_deref().unwrap_or_default().to_owned(), coins(rules, cap.most)]
            });
            entry.table(&["Population", "Size", ">At most"], rows)
        }
    }
}

fn building_options(rules: &Rules) -> Article {
    let (terms, buildings) = (&rules.construction, &rules.buildings);
    let duplicates = terms.duplicates.as_ref().map(|duplicates| {
        let except = given(buildings.either(&duplicates.except), |kinds| format!("unless it is a {kinds}"));
        joined([Some(format!("a second of a kind in one district costs {}% more", duplicates.percent)), except])
    });
    let wood = terms.wood.iter().flat_map(|wood| {
        [
            when(true, "half the price or time, half the Defense, and no Fame"),
            when(wood.checks != 0, format!("{} on a check that would save it", signed(wood.checks))),
            given(buildings.either(&wood.always), |kinds| format!("a {kinds} is always wooden")),
            given(buildings.either(&wood.never), |kinds| format!("a {kinds} never is")),
        ]
    });
    let neglect = terms.neglect.iter().flat_map(|neglect| {
        let closes =
            format!("a building that loses the neighbor it needs closes {} months later", dice(neglect.months));
        [
            Some(joined([Some(closes), unrest(neglect.unrest)])),
            when(true, "with a new one, an Economy check reopens it"),
        ]
    });
    let upkeep = format!("each point from a building adds {} Consumption, and is lost in debt", terms.fame_upkeep);
    let homes = buildings.either(&terms.sharing_needs_small_square);
    Article::topic("Building options")
        .sentences("Duplicates", [duplicates])
        .sentences("Wood", wood)
        .sentences(
            "Neighborhoods",
            [given(homes, |homes| {
                format!("a {homes} shares its lot only in a square with no large building, and only with what suits every home there")
            })],
        )
        .sentences("Abandoned buildings", neglect)
        .sentences("Fame", [when(terms.fame_upkeep > 0 && rules.fame.is_some(), upkeep)])
}

fn districts(rules: &Rules) -> Article {
    let settlements = &rules.settlements;
    let growth = settlements.further_district.iter().flat_map(|growth| {
        [
            Some(format!("{}, at once", bp(growth.cost))),
            when(
                growth.filled_percent > 0,
                format!("{}% of the settlement’s lots must be filled", growth.filled_percent),
            ),
            when(growth.every_square, "each square of four lots must have a building"),
            given(rules.features.either(&growth.water), |water| format!("it needs a {water}, or water carried to it")),
        ]
    });
    let walls = settlements.every_wall.iter().map(|every| {
        let kinds = rules.buildings.either(&settlements.walls);
        given(figures(rules, &every.figures), |gives| format!("{gives} for every {} × {kinds}", every.count))
    });
    Article::topic("Districts and walls").sentences("A further district", growth).sentences("Walls", walls)
}

fn spells(rules: &Rules) -> Article {
    let caps = rules.settlements.spellcasting.iter().map(|cap| {
        let from = when(cap.lots > 0, format!(" from {}", count(cap.lots, "lot")));
        Some(format!("level {}{}", cap.most, from.unwrap_or_default()))
    });
    Article::topic("Spells for hire").sentences("At most", [given(joined(caps), |caps| caps)])
}

fn kingdom_wide(rules: &Rules) -> Article {
    let entry = Article::topic("Kingdom-wide modifiers");
    let Some(wide) = &rules.settlements.kingdom_wide else { return entry };
    let entry = entry.sentences(
        "Each modifier",
        [
            Some(format!("1 for every {} among the settlements", wide.per)),
            when(true, "a settlement uses its own if that is higher"),
        ],
    );
    super::kingdom::halves(rules, entry, &wide.alignments)
}

/// "Every modifier −2, Danger −10, Population −50%".
pub fn traits(rules: &Rules, traits: &Traits) -> String {
    let percents = traits.percent.iter().map(|(stat, percent)| Some(format!("{} {}%", stat.title(), signed(percent))));
    let modifiers = when(traits.modifiers != 0, format!("Every modifier {}", signed(traits.modifiers)));
    joined([modifiers, Some(figures(rules, &traits.figures))].into_iter().chain(percents))
}

pub fn sizes(rules: &Rules) -> Section {
    Section::new(
        "Sizes of settlement",
        Layout::TwoColumns,
        Article::each(&rules.settlements.sizes, |entry, one| size(rules, entry, one)),
    )
}

fn size(rules: &Rules, entry: Article, size: &Size) -> Article {
    let every = size.every.iter().map(|every| {
        given(figures(rules, &every.figures), |gives| format!("{gives} for every {} of this size", every.count))
    });
    let base_value = size.most.get(Stat::BaseValue);
    let most = [
        when(base_value > 0, format!("base value {}", coins(rules, base_value))),
        size.most_walls.map(|most| count(most, "wall") + if size.districts > 1 { " a district" } else { "" }),
        size.most_attributes.filter(|_| !rules.attributes.is_empty()).map(|most| count(most, "attribute")),
    ];
    let items = size.rolled_items.iter().map(|(class, amount)| Some(format!("{} {class}", dice(amount.value))));
    let from = joined([
        when(size.lots > 0, count(size.lots, "lot")),
        when(size.districts > 0, count(size.districts, "district")),
    ]);
    entry
        .note(given(from, |from| format!("from {from}")).unwrap_or_default())
        .sentences("Has", [Some(traits(rules, &size.traits))].into_iter().chain(every))
        .sentences("Each further district", [Some(traits(rules, &size.further_district))])
        .sentences("Items each month", [Some(joined(items))])
        .sentences("At most", [Some(joined(most))])
}

pub fn kinds(rules: &Rules) -> Section {
    Section::new(
        "Exotic settlements",
        Layout::TwoColumns,
        Article::each(&rules.settlements.kinds, |entry, one| kind(rules, entry, one)),
    )
}

fn kind(rules: &Rules, entry: Article, kind: &ExoticKind) -> Article {
    let buildings = &rules.buildings;
    let sites =
        kind.terrain.iter().map(|&id| rules.terrain.name(id)).chain(kind.has.iter().map(|&id| rules.features.name(id)));
    let fabric = [
        kind.borders.map(|borders| {
            if borders == Borders::Water { "every border is water" } else { "no border is water" }.into()
        }),
        kind.first.map(|first| format!("its first building is a {} at a border", buildings.name(first))),
        kind.material.map(|material| {
            if material == Material::Wood { "all is built of wood" } else { "nothing is built of wood" }.into()
        }),
        kind.natural_wall.map(|wall| {
            format!("it has a free {} for each size that it reaches, and each further district", buildings.name(wall))
        }),
        given(all(buildings, &kind.essential), |early| format!("it can have {early} at any size")),
        when(kind.impassable, "every building is impassable"),
    ];
    let prices = kind.prices.iter().map(|(&id, price)| Some(format!("{} {}", buildings.name(id), bp(price.value))));
    let prices = [
        Some(joined(prices)),
        when(kind.unaided_percent > 0, format!("the rest cost {}% more without native builders", kind.unaided_percent)),
        when(kind.airtight_percent > 0, format!("an airtight building costs {}% more", kind.airtight_percent)),
    ];
    let waiting = kind.waits_for.as_ref().map(|wait| {
        format!("{}, until it is a {}", all(buildings, &wait.buildings), rules.settlements.sizes.name(wait.size))
    });
    entry
        .note(list(sites, "or"))
        .sentences("Has", [Some(traits(rules, &kind.traits))].into_iter().chain(fabric))
        .sentences("Prices", prices)
        .sentences("Banned", [Some(all(buildings, &kind.banned)), waiting])
}
