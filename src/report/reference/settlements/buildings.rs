//! Each building: its price, what it adds and what it needs.

use crate::document::{signed, thousands};
use crate::report::reference::words::{
    all, bp, by_class, count, figure, figures, given, joined, rolled_unrest, unrest, when,
};
use crate::report::reference::{Article, Layout, Section, manors};
use crate::rules::{Building, BuildingGroup, Class, Guard, Reach, Rules, Stat};
use crate::source::list;

pub fn buildings(rules: &Rules) -> Section {
    let entries = Article::each(&rules.buildings, |entry, building| {
        let slots = Class::ALL.iter().map(|&class| (building.figures.get(class.stat()), class));
        entry
            .note(format!("{}, {}", price(building), footprint(building)))
            .fact(
                if building.village.only { "Village" } else { "Kingdom" },
                joined([Some(some_figures(rules, building, |stat| !stat.is_local())), first_unrest(building)]),
            )
            .fact("Settlement", some_figures(rules, building, |stat| stat.is_local() && !is_slot(stat)))
            .fact("Items", joined(slots.map(|(number, class)| when(number != 0, format!("{number} {class}")))))
            .fact("Kinds of item", list(building.item_kinds.iter().map(|kind| kind.word()), "or"))
            .fact("Halves the price of", all(&rules.buildings, &building.discounts))
            .sentences(
                "Discount",
                [when(
                    building.discount_bp > 0,
                    format!("{} off every other building in its settlement", bp(building.discount_bp)),
                )],
            )
            .fact("Upgrade from", rules.buildings.either(&building.upgrades))
            .sentences("Needs", conditions(rules, building))
            .sentences("Also", powers(rules, building).into_iter().chain(peculiarities(rules, building)))
            .sentences("Against events", building.against.iter().map(|guard| Some(against(rules, guard))))
            .sentences("In a village", [Some(joined(manors::in_village(rules, building)))])
    });
    Section::new("Buildings", Layout::ThreeColumns, entries).sorted()
}

fn is_slot(stat: Stat) -> bool {
    Class::ALL.iter().any(|class| class.stat() == stat)
}

fn some_figures(rules: &Rules, building: &Building, wanted: impl Fn(Stat) -> bool) -> String {
    joined(building.figures.iter().map(|(stat, amount)| wanted(stat).then(|| figure(rules, stat, amount))))
}

fn price(building: &Building) -> String {
    match building.months {
        _ if building.cost_per_lot => format!("{} a lot", bp(building.cost)),
        0 => bp(building.cost),
        months if building.cost % months == 0 => format!("{} × {}", bp(building.cost / months), count(months, "month")),
        months => format!("{} over {months} months", bp(building.cost)),
    }
}

fn footprint(building: &Building) -> String {
    match (building.lots, building.most_lots) {
        _ if building.border => "a border".into(),
        (0, _) => "no lot".into(),
        (least, Some(most)) => format!("{least}–{most} lots"),
        (lots, None) => count(lots, "lot"),
    }
}

fn first_unrest(building: &Building) -> Option<String> {
    let time = if building.unrest_once { "for a settlement’s first" } else { "once" };
    unrest(building.unrest).or(building.rolled_unrest.and_then(rolled_unrest)).map(|unrest| format!("{unrest} {time}"))
}

fn company(rules: &Rules, company: &BuildingGroup) -> String {
    let kinds = rules.buildings.either(&company.of);
    if company.count == 1 { kinds } else { format!("{} × {kinds}", company.count) }
}

/// "Temple or Shrine and Graveyard".
pub fn companies(rules: &Rules, companies: &[BuildingGroup]) -> String {
    list(companies.iter().map(|of| company(rules, of)), "and")
}

fn conditions(rules: &Rules, building: &Building) -> [Option<String>; 14] {
    [
        building.needs_size.map(|size| format!("a {} or larger", rules.settlements.sizes.name(size))),
        given(companies(rules, &building.requires), |kinds| format!("{kinds} in the settlement")),
        when(building.needs_host, "a building to stand on"),
        building.requires_items.map(|class| format!("a {class} item slot in the settlement")),
        building.beside.as_ref().map(|of| format!("{} beside it", company(rules, of))),
        building.touches.as_ref().map(|wanted| format!("{} beside it", wanted.phrase(rules))),
        building.not_beside.as_ref().map(|of| format!("no {} beside it", rules.buildings.either(&of.of))),
        when(building.needs_water, "a water border beside it"),
        when(building.border && building.stands_on.is_empty(), "a land border"),
        given(rules.buildings.either(&building.stands_on), |base| format!("a {base} to stand on")),
        building.gate.map(|gate| format!("a {} where water meets it", rules.buildings.name(gate))),
        building.per_settlement.map(|most| format!("at most {most} in a settlement")),
        building.per_district.map(|most| format!("at most {most} in a district")),
        building.per_square.map(|most| format!("at most {most} in a square of four lots")),
    ]
}

fn powers(rules: &Rules, building: &Building) -> [Option<String>; 16] {
    [
        building.halves.as_ref().map(|halving| {
            format!("halves what the {} edict costs in {}", rules.edicts.name(halving.edict), halving.figure.title())
        }),
        given(all(&rules.buildings, &building.counts_as), |other| format!("counts as a {other}")),
        when(building.is_water, "counts as a water border for its neighbors"),
        when(building.first_is_free, "the month’s first home is outside the building limit"),
        when(building.shares_any, "may share any building’s lot"),
        given(rules.buildings.either(&building.shares_with), |host| format!("may share the lot of a {host}")),
        when(building.calms_edicts, "its settlement adds no Unrest when an edict changes"),
        when(building.stores > 0, format!("stores up to {} of surplus for a month of need", bp(building.stores))),
        service(rules, building),
        when(building.dry_percent > 0, format!("costs {}% more where it touches no water", building.dry_percent)),
        when(building.extra_work, "one more building a month here, or one more improvement in or beside its hex"),
        building.helps.as_ref().map(|help| {
            let helped = if help.count == 1 { "each".to_owned() } else { format!("every {} ×", help.count) };
            format!("{} for {helped} {} beside it", figures(rules, &help.figures), rules.buildings.either(&help.of))
        }),
        building.every.as_ref().map(|every| {
            let pool = given(all(&rules.buildings, &every.of), |kinds| format!("counting each {kinds}"));
            joined([Some(format!("{} for every {} in the kingdom", figures(rules, &every.figures), every.count)), pool])
        }),
        when(building.morale.hex != 0 || building.morale.settlement != 0, {
            let (hex, settlement) = (signed(building.morale.hex), signed(building.morale.settlement));
            format!("the kingdom’s armies have Morale {hex} in its hex, and {settlement} in its settlement")
        }),
        building
            .rolled_slot
            .map(|slot| format!("its slot is of one class, by d% up to: {}", by_class(|it| slot.of(it)))),
        building.exhibit.as_ref().map(|exhibit| {
            let each = format!("{} +1 for every {} of its exhibit", exhibit.figure.title(), thousands(exhibit.per));
            joined([Some(each), exhibit.most.map(|most| format!("up to +{most}"))])
        }),
    ]
}

fn peculiarities(rules: &Rules, building: &Building) -> Vec<Option<String>> {
    let on_land = building.on_land.iter().map(|land| {
        let has = given(rules.features.either(&land.has), |has| format!(" with a {has}")).unwrap_or_default();
        Some(format!("a further {} in {}{has}", figures(rules, &land.figures), rules.terrain.either(&land.terrain)))
    });
    let others = [
        given(figures(rules, &building.first), |gives| format!("a settlement’s first gives {gives}")),
        given(figures(rules, &building.assists), |gives| {
            format!("one of them gives {gives} beside a building that does")
        }),
        building.devotion.map(|devotion| {
            format!(
                "its god can give {} × +{} in place of its Economy, Loyalty and Stability",
                devotion.count, devotion.bonus
            )
        }),
        when(
            building.spell_cost > 0,
            format!("a companion spell costs {} a level, each year", bp(building.spell_cost)),
        ),
        when(building.doubled_if_unaligned, "Loyalty and Unrest double if its alignment is not the kingdom’s"),
        when(building.impassable, "impassable"),
        when(building.gives_passage, "gives a way past the impassable buildings of its square"),
        when(building.effects_unknown, "no source gives its effects or lots: they must come from a house rule"),
    ];
    on_land.chain(others).collect()
}

fn service(rules: &Rules, building: &Building) -> Option<String> {
    let service = building.serves.as_ref()?;
    let kind = rules.features.name(service.feature);
    let each = if service.count == 1 { format!("each {kind}") } else { format!("every {} × {kind}", service.count) };
    let served = service.most.map_or(each, |most| count(most, kind));
    let place = match service.reach {
        Reach::Adjacent => "in or beside its hex".into(),
        Reach::Beside => "beside its hex".into(),
        Reach::Connected => format!("joined to it by {}", rules.features.either(&service.along)),
    };
    Some(joined([
        given(figures(rules, &service.figures), |gives| format!("{gives} for {served} {place}")),
        service.cost.map(|cost| format!("a {kind} {place} costs {}", bp(cost))),
    ]))
}

fn against(rules: &Rules, guard: &Guard) -> String {
    let foes = given(list(&guard.foes, "or"), |foes| format!(" ({foes})")).unwrap_or_default();
    format!("{}{foes}: {}", all(&rules.events, &guard.events), figures(rules, &guard.figures))
}
