//! The kingdom sheet.

use serde::Serialize;

use super::odds::Check;
use super::settlements;
use super::{Fact, Tile, bill, ongoing, tally};
use crate::campaign::Headline;
use crate::document::{signed, thousands};
use crate::kingdom::{Category, Kingdom, Term, allowance, edicts, manors, money, standing};
use crate::report::reference::words::{self, capital, joined, when};
use crate::report::{Edition, Outline};
use crate::rules::Stat;

#[derive(Serialize)]
pub(super) struct Breakdown {
    #[serde(flatten)]
    check: Check,
    columns: Vec<Amount>,
}

#[derive(Serialize)]
struct Amount {
    name: String,
    amount: i64,
}

#[derive(Serialize)]
pub(super) struct Edict {
    pub name: String,
    pub level: String,
    effect: String,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    if manors::is_only_manors(edition.kingdom()) {
        return Outline::default();
    }
    let mut page = edition.sheet("kingdom", "kingdom.md", "Kingdom sheet");
    page.nav = Some("Kingdom".into());
    page.summary = summary(edition);
    page.set("rules", &*edition.content.rules.name);
    page.set("stats", &stats(edition));
    page.set("figures", &figures(edition));
    page.set("facts", &facts(edition));
    page.set("council", &super::council::seats(edition));
    page.set("edicts", &edicts(edition.kingdom()));
    page.set("land", &super::land::holdings(edition));
    page.set("limits", &limits(edition.kingdom()));
    page.set("settlements", &settlements::summaries(edition));
    let armies = crate::report::war::ArmyList::new(edition, &mut page);
    page.set("armies", &armies);
    page.set("realms", &super::abroad::neighbours(edition));
    page.set("manors", &super::manor::summaries(edition));
    page.set("moves", &super::moves::table(edition.kingdom()));
    page.set("matters", &ongoing::in_force(edition));
    Outline::printed(page)
}

/// "A neutral good barony of 12 hexes and 3,250 people."
pub(super) fn summary(edition: &Edition) -> String {
    let (kingdom, now) = (edition.kingdom(), &edition.now().standing);
    if manors::is_only_manors(kingdom) {
        return format!(
            "{}, and no crown above.",
            capital(&words::count(super::manor::summaries(edition).len() as i64, "manor"))
        );
    }
    let realm = kingdom.rules.rank(kingdom.size()).map_or("realm".into(), |rank| rank.realm.to_lowercase());
    let hexes = if kingdom.size() == 1 { "hex" } else { "hexes" };
    let people = when(now[Headline::Population] > 0, format!(" and {} people", thousands(now[Headline::Population])));
    format!("A {} {realm} of {} {hexes}{}.", kingdom.alignment, thousands(kingdom.size()), people.unwrap_or_default())
}

/// What the reader may not know of counts under "Other".
fn columns(edition: &Edition, stat: Stat) -> Vec<(Category, i64)> {
    let column =
        |term: Term| (if edition.today().shows(term.hidden) { term.category } else { Category::Other }, term.amount);
    let mut columns: Vec<_> = tally(edition.kingdom().terms(stat).into_iter().map(column)).into_iter().collect();
    columns.retain(|&(_, amount)| amount != 0);
    columns.sort();
    columns
}

/// All three have the same columns, so that they can be read across.
pub(super) fn stats(edition: &Edition) -> Vec<Breakdown> {
    let all = Stat::CHECKS.map(|stat| columns(edition, stat));
    let is_used = |category: &&Category| all.iter().flatten().any(|(used, _)| used == *category);
    let breakdown = |(stat, own): (Stat, &Vec<(Category, i64)>)| {
        let amount = |category: &Category| Amount {
            name: category.to_string(),
            amount: own.iter().find(|(other, _)| other == category).map_or(0, |&(_, amount)| amount),
        };
        let columns = Category::ALL.iter().filter(is_used).map(amount).collect();
        Breakdown { check: Check::of(edition.kingdom(), stat, 0), columns }
    };
    Stat::CHECKS.into_iter().zip(&all).map(breakdown).collect()
}

/// The row of boxes under the three stats.
pub(super) fn figures(edition: &Edition) -> Vec<Tile> {
    shown_figures(edition.kingdom()).map(|figure| tile(edition, figure)).collect()
}

pub(super) fn tile(edition: &Edition, figure: Headline) -> Tile {
    let (kingdom, now) = (edition.kingdom(), &edition.now().standing);
    if figure == Headline::Consumption
        && let Some(total) = bill::total(&bill::of(edition), now[figure])
    {
        return Tile::new("Next bill", total, "BP in all");
    }
    let before = edition.records().rev().nth(1).map(|record| &record.standing);
    let change = before.map(|before| now[figure] - before[figure]).filter(|&change| change != 0);
    let caption = match figure {
        Headline::Unrest if kingdom.anarchy => "anarchy".into(),
        Headline::Consumption if now[Headline::Surplus] > 0 => format!("{} to spare", now[Headline::Surplus]),
        Headline::Consumption => "BP a month".into(),
        _ => change.map(|change| format!("{} this month", signed(change))).unwrap_or_default(),
    };
    let value = if figure == Headline::Treasury { words::bp(now[figure]) } else { thousands(now[figure]) };
    Tile::new(figure.title(), value, caption)
}

pub(super) fn shown_figures(kingdom: &Kingdom) -> impl Iterator<Item = Headline> {
    use Headline::*;
    let all = [Treasury, Unrest, Consumption, ControlDc, Size, Population, Fame, Infamy];
    let is_used = |&figure: &Headline| figure != ControlDc || kingdom.rules.moves.is_none();
    all.into_iter().filter(is_used).filter(|&figure| standing::headlines(kingdom).any(|kept| kept == figure))
}

/// The lines of the panel "The realm": whatever has no box or table of its own.
fn facts(edition: &Edition) -> Vec<Fact> {
    let (kingdom, now) = (edition.kingdom(), &edition.now().standing);
    let seat = kingdom.capital.filter(|_| kingdom.rules.leadership.capital.is_some());
    let seat = seat.and_then(|id| edition.today().settlement(id));
    let (room, income) = (money::food_storage(kingdom), kingdom.total(Stat::Income));
    let consumption = columns(edition, Stat::Consumption).into_iter();
    let consumption =
        consumption.map(|(column, amount)| Some(format!("{} {}", column.word().to_lowercase(), signed(amount))));
    let ranks = &kingdom.rules.ranks;
    let rank = kingdom.rules.rank(kingdom.size()).filter(|rank| ranks.iter().any(|other| other.title != rank.title));
    let facts = [
        rank.map(|rank| Fact::new("Ruler’s title", &*rank.title)),
        seat.map(|seat| Fact { hidden: seat.hidden, ..Fact::new("Capital", seat.name) }),
        next_bill(edition),
        Some(Fact::new("Consumption", joined(consumption))).filter(|fact| !fact.text.is_empty()),
        kingdom.repute.title.as_ref().map(|title| Fact::new("Claimed title", &*title.words)),
        kingdom.rules.settlements.kingdom_wide.as_ref().map(|_| {
            let modifiers =
                Stat::SETTLEMENT_MODIFIERS.map(|stat| Some(words::figure(&kingdom.rules, stat, kingdom.total(stat))));
            Fact::new("Everywhere", joined(modifiers))
        }),
        (income != 0).then(|| Fact::new("Standing income", format!("{} a month", words::bp(income)))),
        (room > 0 || kingdom.stored_food > 0)
            .then(|| Fact::new("Stored food", format!("{} of {}", thousands(kingdom.stored_food), words::bp(room)))),
        Some(now[Headline::Xp] + now[Headline::BattleXp])
            .filter(|&xp| xp > 0)
            .map(|xp| Fact::new("Experience", format!("{} XP earned", thousands(xp)))),
    ];
    facts.into_iter().flatten().collect()
}

/// The parts of the bill, where it is more than Consumption.
pub(super) fn next_bill(edition: &Edition) -> Option<Fact> {
    let due = bill::of(edition);
    bill::total(&due, edition.now().standing[Headline::Consumption]).map(|_| Fact::new("Next bill", bill::parts(&due)))
}

/// With what each comes to at this rank, after buildings and vacancies.
pub(super) fn edicts(kingdom: &Kingdom) -> Vec<Edict> {
    let rules = &*kingdom.rules;
    let edicts = rules.edicts.iter().filter_map(|(id, edict)| {
        let (issued, in_force) = (kingdom.level(id)?, edicts::level_in_force(kingdom, id));
        let effects = in_force.map(|level| &edict.levels[level]).map(|level| {
            let figures =
                level.figures.iter().map(|(stat, amount)| (stat, edicts::effective(kingdom, id, stat, amount)));
            joined([
                Some(words::figures(rules, &figures.collect())),
                level.rolled_consumption.map(|dice| format!("Consumption {}", words::change(dice))),
                words::unrest(level.unrest).map(|unrest| format!("{unrest} a month")),
                level.income_divisor.map(|divisor| format!("income is the check ÷ {divisor}")),
                when(level.claims != 0, format!("claims {}", signed(level.claims))),
            ])
        });
        let effect = joined([when(in_force != Some(issued), "suspended by a vacancy"), effects]);
        Some(Edict { name: capital(rules.edicts.name(id)), level: capital(edict.levels.name(issued)), effect })
    });
    edicts.collect()
}

fn limits(kingdom: &Kingdom) -> Vec<Amount> {
    allowance::limits(kingdom).into_iter().map(|(name, amount)| Amount { name: capital(name), amount }).collect()
}
