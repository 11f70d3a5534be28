//! The month, step by step, in the order of these rules.

use super::words::{bp, by_class, coins, count, dice, given, joined, rolled_unrest, unrest, when};
use super::{Article, Layout, Section};
use crate::rules::{Class, Rounding, Rules, Step};
use crate::source::list;

type Sentences = Vec<Option<String>>;

pub fn steps(rules: &Rules) -> Section {
    let phases = rules.phases.iter().map(|phase| {
        let entry =
            Article { aliases: vec![phase.name.to_string()], ..Article::topic(&format!("{} phase", phase.name)) };
        let entry = entry.note(if phase.needs_land { "skipped with no land" } else { "" });
        phase.steps.iter().fold(entry, |entry, &step| {
            let (label, sentences) = describe(rules, step);
            entry.sentences(label, sentences)
        })
    });
    Section::new("The month", Layout::OneColumn, phases)
}

pub fn describe(rules: &Rules, step: Step) -> (&'static str, Sentences) {
    let (label, sentences) = on_a_d20(rules, step);
    (label, super::moves::sentences(rules, step).unwrap_or(sentences))
}

fn on_a_d20(rules: &Rules, step: Step) -> (&'static str, Sentences) {
    let say = |text: &str| when(true, text);
    match step {
        Step::Stability => ("Stability check", stability(rules)),
        Step::Consumption => {
            let debt = unrest(rules.upkeep.debt_unrest).map(|unrest| format!("if that leaves it in debt, {unrest}"));
            ("Consumption", vec![say("pay it from the Treasury"), debt])
        }
        Step::Items => ("Item slots", vec![Some(restocking(rules))]),
        Step::Unrest => ("Unrest", disorder(rules)),
        Step::Leaders => {
            let wait = "a killed leader’s role stays vacant through the next month";
            ("Leaders", leaders(rules).into_iter().chain([when(rules.leadership.slow_succession, wait)]).collect())
        }
        Step::Abandon => {
            let town = unrest(rules.hexes.abandon_settlement_unrest);
            let costs = [
                unrest(rules.hexes.abandon_unrest).map(|unrest| format!("{unrest} for each hex given up")),
                town.map(|unrest| format!("{unrest} instead if it has a settlement")),
            ];
            ("Abandon", vec![Some(joined(costs))])
        }
        Step::Claim => ("Claim", claiming(rules)),
        Step::Settle => {
            let counts = when(rules.settlements.districts_count, "a further district counts as a new settlement");
            ("Settle", vec![say("prepare a site in a claimed hex, at the price of its terrain"), counts])
        }
        Step::Build => (
            "Build",
            vec![
                when(rules.buildings.iter().any(|(_, building)| building.months > 0), "pay for work in progress"),
                say("raise or demolish buildings, within the monthly limit"),
            ],
        ),
        Step::Improve => ("Improve", vec![say("build improvements in claimed hexes, within the monthly limit")]),
        Step::Edicts => ("Edicts", edicts(rules)),
        Step::Deposit => ("Deposit", deposits(rules)),
        Step::Withdraw => ("Withdraw", withdrawals(rules)),
        Step::Sell => ("Sell", sales(rules)),
        Step::Income => {
            let (money, check) = (&rules.money, "make an Economy check");
            let condition = if money.income_needs_pass { "if it passes, " } else { "" };
            let rounded = if rules.round_taxes == Rounding::Up { ", rounded up" } else { "" };
            (
                "Taxes",
                vec![say(check), Some(format!("{condition}gain its total ÷ {} in BP{rounded}", money.income_divisor))],
            )
        }
        Step::Events => ("Events", events(rules)),
    }
}

fn stability(rules: &Rules) -> Sentences {
    let upkeep = &rules.upkeep;
    let surplus = when(upkeep.surplus != 0, format!("or gain {} if there is none", bp(upkeep.surplus)));
    vec![
        Some(joined([when(true, "on a pass, Unrest −1"), surplus])),
        rolled_unrest(upkeep.fail).map(|unrest| format!("failed by 4 or less, {unrest}")),
        rolled_unrest(upkeep.fail_badly).map(|unrest| format!("failed by 5 or more, {unrest}")),
    ]
}

fn restocking(rules: &Rules) -> String {
    if let Some(rates) = rules.slot_economy {
        let rates = Class::ALL.iter().map(|&class| Some(format!("{} for a {class} one", rates.of(class))));
        return format!("slots hold no items and add to Economy: {}; the sum rounds down", joined(rates));
    }
    match rules.settlements.restock_percent {
        100 => "roll a magic item for each empty slot".into(),
        chance => format!("each district has a {chance}% chance to fill one empty slot"),
    }
}

fn disorder(rules: &Rules) -> Sentences {
    let upkeep = &rules.upkeep;
    vec![
        when(true, "add any from vacancies and edicts"),
        unrest(upkeep.negative_stat_unrest).map(|unrest| format!("{unrest} for each stat below 0")),
        upkeep.lose_hex_at.map(|at| format!("at {at} or more, lose a hex")),
        upkeep
            .anarchy_at
            .map(|at| format!("at {at} the kingdom falls into anarchy: it cannot act, and every check is 0")),
    ]
}

fn leaders(rules: &Rules) -> Sentences {
    let leadership = &rules.leadership;
    vec![
        when(true, "fill or change roles, one to a person"),
        when(leadership.feat != 0, format!("the Leadership feat adds {} to a leader’s bonus", leadership.feat)),
        when(
            leadership.feat_income != 0,
            format!("each leader with the feat brings {} a month", bp(leadership.feat_income)),
        ),
        when(
            leadership.ranks_per_bonus != 0,
            format!("every {} ranks in the role’s skill add 1", leadership.ranks_per_bonus),
        ),
        abdication(rules),
        when(
            leadership.moving_bonus != 0,
            format!("one who moves to another role adds no Unrest, and {} to that check", leadership.moving_bonus),
        ),
    ]
}

fn abdication(rules: &Rules) -> Option<String> {
    let usual = super::council::usual_abdication(rules)?;
    Some(format!("stepping down costs {usual}"))
}

fn claiming(rules: &Rules) -> Sentences {
    let hexes = &rules.hexes;
    vec![
        Some(format!("{} for each explored hex beside the realm", bp(hexes.claim))),
        rolled_unrest(hexes.annex_unrest)
            .map(|unrest| format!("annexing a town takes a Stability check; if it fails, {unrest}")),
        when(!hexes.keep_improvements, "a hex that was lost has lost its improvements too"),
        hexes.rejoin_bonus.map(|bonus| {
            format!(
                "a settlement that was cut off returns on a Stability check, at +{bonus} less 1 for each further month"
            )
        }),
    ]
}

fn edicts(rules: &Rules) -> Sentences {
    let calming = rules.buildings.iter().filter(|(_, building)| building.calms_edicts);
    let calming = rules.buildings.either(&calming.map(|(id, _)| id).collect::<Vec<_>>());
    let spared = given(calming, |calming| format!(" with no {calming}")).unwrap_or_default();
    let cost = |amount| rolled_unrest(amount).unwrap_or("nothing".into());
    vec![
        when(true, "set the level of each"),
        unrest(rules.leadership.edict_change_unrest)
            .map(|unrest| format!("each change costs {unrest} for every settlement{spared}")),
        rules.leadership.capital.as_ref().map(|capital| {
            let (pass, fail) = (cost(capital.pass), cost(capital.fail));
            format!("moving the capital takes a Stability check: {pass} on a pass, {fail} on a failure")
        }),
    ]
}

/// The rate at each size: "1,000 gp up to size 25 and then 4,000 gp".
fn rates(rules: &Rules, of: fn((i64, i64)) -> i64) -> String {
    let money = &rules.money;
    let small = money.rates.iter().map(|rate| (of((rate.deposit, rate.withdrawal)), rate.up_to_size));
    let small = small.map(|(rate, size)| format!("{} up to size {size}", coins(rules, rate)));
    list(small.chain([coins(rules, of((money.deposit, money.withdrawal)))]), "and then")
}

fn deposits(rules: &Rules) -> Sentences {
    let hoards = rules
        .money
        .hoards
        .iter()
        .map(|(id, hoard)| Some(format!("{} {}", rules.money.hoards.name(id), dice(hoard.bp))));
    vec![
        Some(format!("1 BP costs {}", rates(rules, |(deposit, _)| deposit))),
        Some(format!("an item worth over {} must be sold instead", coins(rules, rules.money.deposit))),
        given(joined(hoards), |hoards| format!("a lair’s goods bring BP: {hoards}")),
        rules.money.award.map(|award| {
            format!("once, a hero of level {} or more may claim {} a level", award.least_level, bp(award.per_level))
        }),
    ]
}

fn withdrawals(rules: &Rules) -> Sentences {
    let money = &rules.money;
    vec![
        Some(format!("1 BP gives {}", rates(rules, |(_, withdrawal)| withdrawal))),
        unrest(money.withdrawal_unrest).map(|unrest| format!("{unrest} each time")),
        unrest(money.withdrawal_unrest_per_bp).map(|unrest| format!("{unrest} for each BP")),
        when(
            money.withdrawal_check,
            "make a Loyalty check at the Control DC plus the BP taken; if it fails, a further 1 Unrest for each BP",
        ),
        money.withdrawals_per_month.map(|most| format!("at most {} a month", count(most, "withdrawal"))),
    ]
}

fn sales(rules: &Rules) -> Sentences {
    let sales = &rules.money.sales;
    let priced = rules.edicts.iter().find(|(_, edict)| edict.levels.iter().any(|(_, level)| level.sale.is_some()));
    let dc = match (sales.class_dc, sales.dc) {
        (Some(dc), _) => Some(format!("a DC by class: {}", by_class(|class| dc.of(class)))),
        (_, dc) => dc.map(|dc| format!("DC {dc}, plus 1 for each {} of the price", coins(rules, sales.dc_per))),
    };
    let donated =
        format!("the party’s own item brings 1 BP for each {} of its price", coins(rules, sales.donated_per_bp));
    vec![
        when(true, "one item for each district"),
        when(sales.within_base_value, "its price cannot exceed the settlement’s base value"),
        dc.map(|dc| format!("make an Economy check against {dc}")),
        Some(sales.class_bp.map_or(donated, |bp| format!("it brings BP by class: {}", by_class(|class| bp.of(class))))),
        priced.map(|(id, _)| format!("a shop’s item brings what the {} edict says", rules.edicts.name(id))),
        sales.clearing_economy.map(|loss| {
            format!("a shop’s item brings nothing, but an Economy check clears its slot; each check after the month’s first costs {loss} Economy")
        }),
    ]
}

fn events(rules: &Rules) -> Sentences {
    let phase = &rules.event_phase;
    let hires = phase.adventurers.iter();
    let hires = hires.map(|band| format!("+{} for {} (level {} and up)", band.bonus, bp(band.cost), band.level));
    vec![
        Some(format!(
            "the chance of an event is {}%, or {}% after a month without one",
            phase.chance, phase.chance_after_quiet
        )),
        when(phase.reroll_idle, "an event that finds nothing to strike is rolled again"),
        when(true, "a continuous event is checked again each month until it ends"),
        phase.aftermath.map(|after| {
            format!("{}% of events are followed by a roll on {}", after.chance, rules.event_tables.name(after.table))
        }),
        given(list(hires, "or"), |hires| format!("once a month, hired adventurers can help with one check: {hires}")),
    ]
}
