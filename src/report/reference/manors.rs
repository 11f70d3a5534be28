//! Villages and manors.

use super::words::{all, bp, coins, count, dice, figures, given, joined, unrest, when};
use super::{Article, Layout, Section};
use crate::document::signed;
use crate::rules::{Building, Manors, Rules, Stat};
use crate::source::list;

pub fn manors(rules: &Rules) -> Section {
    let topics: [fn(&Rules, &Manors) -> Article; 5] = [villages, ladder, support, household, advanced];
    let entries = rules.manors.iter().flat_map(|manors| topics.map(|topic| topic(rules, manors)));
    Section::new("Villages and manors", Layout::TwoColumns, entries)
}

fn villages(rules: &Rules, manors: &Manors) -> Article {
    let terms = &manors.villages;
    let room = [
        Some(format!("no building fills more than {}", count(terms.most_lots, "lot"))),
        terms.most_large.map(|most| format!("at most {most} fill more than one")),
        when(terms.houses_percent > 0, format!("houses fill at least {}% of the lots in use", terms.houses_percent)),
    ];
    let wells = rules.buildings.either(&terms.wells);
    let sale =
        format!("one a month, on the village’s own Economy against DC {}, for {}", terms.sale_dc, bp(terms.sale_bp));
    Article::topic("Villages")
        .fact("Site", "As for a district. It adds no Consumption, and its buildings’ bonuses stay in it.")
        .fact(
            "Prices",
            format!("{}% of the usual, rounded up. Village buildings are at their own price.", terms.price_percent),
        )
        .sentences("Room", room)
        .sentences(
            "Water",
            [unrest(terms.thirst_unrest).map(|it| format!("without a {wells} or a water border, {it} in each Upkeep"))],
        )
        .fact("Items", format!("Every slot is a minor one, for up to {}.", coins(rules, terms.most_gp)))
        .sentences("Sales", [Some(sale)])
}

fn ladder(rules: &Rules, manors: &Manors) -> Article {
    let thriving = |villages: i64| when(villages > 0, count(villages, "thriving village"));
    let entry = Article::topic("Manors")
        .fact("Thriving", format!("Economy, Loyalty and Stability of {} each.", signed(manors.thriving)))
        .fact("Each manor", figures(rules, &manors.base))
        .fact("Each village", figures(rules, &manors.per_village));
    let entry = manors.seats.iter().fold(entry, |entry, (id, seat)| {
        let all = seat.building.into_iter().flat_map(|kind| rules.buildings[kind].figures.iter());
        let (local, bonuses): (Vec<_>, Vec<_>) = all.partition(|(stat, _)| stat.is_local());
        let price = joined([Some(bp(seat.cost)), Some(count(seat.months, "month")), thriving(seat.thriving)]);
        let own =
            given(figures(rules, &seat.figures.iter().chain(local).collect()), |own| format!("to the manor, {own}"));
        let shared = given(figures(rules, &bonuses.into_iter().collect()), |bonuses| {
            format!("to each village and the kingdom, {bonuses}")
        });
        entry.sentences(manors.seats.name(id), [Some(price), shared, own])
    });
    manors.charters.iter().zip(1..).fold(entry, |entry, (charter, number)| {
        let needs =
            joined([charter.seat.map(|seat| format!("a {}", manors.seats.name(seat))), thriving(charter.thriving)]);
        entry.sentences(&format!("Village {number}"), [given(needs, |needs| format!("needs {needs}"))])
    })
}

fn support(rules: &Rules, manors: &Manors) -> Article {
    let terms = &manors.support;
    let sale = [
        Some(format!("one medium item a month, on its villages’ Economy against DC {}", terms.sale_dc)),
        Some(format!("a dear minor item brings {}", bp(terms.minor_bp))),
        unrest(terms.sale_unrest).map(|it| format!("after a sale, {it} unless their Stability passes the same DC")),
    ];
    Article::topic("Full support")
        .fact("When", format!("The last seat stands, and {} thrive.", count(manors.charters.len() as i64, "village")))
        .fact("Manor", figures(rules, &terms.manor))
        .fact("Kingdom", joined([Some(format!("{} a month", bp(terms.tribute))), Some(figures(rules, &terms.kingdom))]))
        .sentences("Sales", sale)
}

fn household(rules: &Rules, manors: &Manors) -> Article {
    let own = rules.of_manor(manors);
    let entry = own.roles.iter().fold(Article::topic("Leaders of a manor"), |entry, (id, role)| {
        let stat = role.boosts.fixed().map_or("one stat".into(), Stat::title);
        let reach = match Some(id) {
            role if role == manors.ruler() => "each village and the manor",
            role if role == manors.village_leader() => "one village",
            _ => "the manor",
        };
        let vacant =
            unrest(role.vacant.unrest).map(|it| format!("vacant, {it} a month for a manor with its own books"));
        entry.sentences(own.roles.name(id), [Some(format!("adds to {stat} of {reach}")), vacant])
    });
    let all = [&manors.abilities.economy, &manors.abilities.loyalty, &manors.abilities.stability];
    Stat::CHECKS.into_iter().zip(all).fold(entry, |entry, (stat, abilities)| {
        entry.fact(&stat.title(), list(abilities.iter().map(|it| super::words::capital(it.word())), "or"))
    })
}

fn advanced(rules: &Rules, manors: &Manors) -> Article {
    let terms = &manors.advanced;
    let consumption = [
        terms.houses_per_consumption.map(|per| format!("1 for each {per} houses of a village")),
        terms.value_per_saving.map(|per| format!("less 1 for each {} of base value from buildings", coins(rules, per))),
    ];
    let building = [
        when(true, "one structure a month, with a house if it needs one"),
        when(terms.large_months > 1, format!("a large one takes {}", count(terms.large_months, "month"))),
        terms.most_alike.map(|most| format!("a village has {most} of each kind but houses")),
        terms.most_alike_discounted.map(|most| format!("it may have {most} of a kind whose price is halved")),
    ];
    let envy = terms.hoard.zip(unrest(terms.hoard_unrest)).map(|(hoard, unrest)| {
        let times = terms.hoard_event_multiplier;
        format!(
            "above {}, {unrest} in Upkeep unless a Loyalty check passes, and Unrest from events × {times}",
            bp(hoard)
        )
    });
    let holiday = joined([
        Some(format!("in debt and Unrest, forgo income for {}", bp(terms.holiday_bp))),
        unrest(terms.holiday_unrest),
    ]);
    let troops =
        format!("each company gives {}, offense {}", figures(rules, &terms.per_troop), signed(terms.troop_offense));
    Article::topic("A manor’s own books")
        .fact("Checks", "Its villages’ stats and its leaders’ bonuses, less its own Unrest, against its own DC.")
        .sentences("Consumption", [Some(joined(consumption))])
        .sentences("Building", building)
        .sentences("Envy", [envy])
        .sentences(
            "Income",
            [when(terms.windfall.is_rolled(), format!("a natural 20 adds {} BP", dice(terms.windfall)))],
        )
        .sentences("Tax holiday", [Some(holiday), when(true, "the next Upkeep overlooks both")])
        .sentences(
            "Deputy",
            [Some(format!("an assistant can rule for {} in a row", count(terms.deputy_months, "month")))],
        )
        .sentences(
            "Troops",
            [Some(troops), given(rules.buildings.either(&terms.troops_need), |it| format!("they need a {it}"))],
        )
}

/// How a building differs in a village.
pub fn in_village(rules: &Rules, building: &Building) -> Vec<Option<String>> {
    let own = &building.village;
    let land = [rules.terrain.either(&own.terrain), rules.features.either(&own.has)];
    let mut lodged = own.lodges.clone();
    lodged.dedup();
    vec![
        when(own.only, "nowhere else"),
        when(own.seat, "only outside it, as the manor’s seat"),
        when(own.banned, "not allowed"),
        own.means.map(|other| format!("see {}", rules.buildings.name(other))),
        own.cost.map(bp),
        when(own.population != 0, format!("{} people", own.population)),
        when(own.uncounted, "not counted among the large buildings"),
        when(own.workers > 0, format!("uses up {}", count(own.workers, "house"))),
        given(all(&rules.buildings, &lodged), |it| format!("lodges the workers of {} × {it}", own.lodges.len())),
        given(list(land.iter().filter(|it| !it.is_empty()), "or a"), |land| format!("needs {land}")),
        given(rules.terrain.either(&own.doubled_in), |terrain| format!("costs double in {terrain}")),
        given(rules.buildings.either(&own.halved_by), |it| format!("costs half if the kingdom has a {it}")),
        when(own.yields != 0, format!("offsets Consumption as {} of base value would", coins(rules, own.yields))),
        when(own.feast, "held for a month, in place of all building"),
    ]
}
