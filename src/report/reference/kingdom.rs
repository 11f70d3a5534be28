//! What holds for the kingdom as a whole.

use super::words::{bands, capital, count, figures, given, joined, when};
use super::{Article, Layout, Section};
use crate::document::{signed, thousands};
use crate::rules::{Alignments, Figures, Rules, Stat, UnrestFloor};
use crate::source::list;

pub fn basics(rules: &Rules) -> Section {
    let topics = [totals, alignment, renown, ranks, limits];
    Section::new("The kingdom", Layout::TwoColumns, topics.map(|topic| topic(rules)))
}

fn totals(rules: &Rules) -> Article {
    let floor =
        |name: &str, stops: bool| Some(format!("{name} {} below 0", if stops { "never falls" } else { "can fall" }));
    Article::topic("Figures")
        .fact("At the start", figures(rules, &rules.base))
        .fact("Each hex", figures(rules, &rules.per_hex))
        .fact("Each district", figures(rules, &rules.per_district))
        .fact("Each lot built on", figures(rules, &rules.per_lot))
        .sentences(
            "Unrest",
            [
                when(true, "it is taken off every check"),
                floor("it", rules.unrest_floor == UnrestFloor::Zero),
                when(rules.unrest_floor == UnrestFloor::Bank, "below 0 it gives no bonus"),
            ],
        )
        .sentences(
            "Consumption",
            [floor("it", rules.consumption_floor), when(!rules.consumption_floor, "a surplus goes to the Treasury")],
        )
}

fn alignment(rules: &Rules) -> Article {
    halves(rules, Article::topic("Alignment"), &rules.alignments)
}

/// A fact for what each half of an alignment adds.
pub fn halves(rules: &Rules, entry: Article, of: &Alignments) -> Article {
    let halves: [(&str, &Figures); 5] = [
        ("Lawful", &of.lawful),
        ("Chaotic", &of.chaotic),
        ("Good", &of.good),
        ("Evil", &of.evil),
        ("Each neutral half", &of.neutral),
    ];
    halves.into_iter().fold(entry, |entry, (half, gives)| entry.fact(half, figures(rules, gives)))
}

fn renown(rules: &Rules) -> Article {
    let entry = Article { aliases: vec!["Fame".into(), "Infamy".into()], ..Article::topic("Fame and Infamy") };
    let Some(renown) = &rules.fame else { return entry };
    let sizes = list(renown.sizes.iter().map(i64::to_string), "and");
    let from = |stats: &[Stat]| {
        let stats = list(stats.iter().map(|stat| stat.title()), "and");
        given(stats, |stats| format!("1 for every {} of the settlements’ {stats}", renown.per))
    };
    entry
        .sentences("At the founding", [when(renown.founding != 0, count(renown.founding, "point") + " of either")])
        .sentences("With growth", [given(sizes, |sizes| format!("1 point of either at size {sizes}"))])
        .sentences("Fame", [from(&renown.fame_from)])
        .sentences("Infamy", [from(&renown.infamy_from)])
        .sentences(
            "Claimed titles",
            [when(
                renown.pretence != 0,
                format!("Fame {} for each rank too high, and half that once it is given up", signed(renown.pretence)),
            )],
        )
}

fn ranks(rules: &Rules) -> Article {
    let multiplies = rules.ranks.iter().any(|rank| rank.edict_multiplier != 1);
    let has_titles = rules.ranks.windows(2).any(|pair| pair[0].title != pair[1].title);
    let rows = bands(&rules.ranks, |rank| rank.size).map(|(sizes, rank)| {
        let title = when(has_titles, &*rank.title).unwrap_or_default();
        let multiplier = when(multiplies, format!("×{}", rank.edict_multiplier)).unwrap_or_default();
        vec![sizes, title, rank.boosts.to_string(), multiplier]
    });
    Article::topic("Ranks").table(&["Size", "Title", ">Ruler’s stats", ">Edicts"], rows)
}

fn limits(rules: &Rules) -> Article {
    let mut kinds: Vec<&str> = Vec::new();
    for kind in rules.limits.iter().flat_map(|row| row.most.keys()) {
        if !kinds.contains(&&**kind) {
            kinds.push(kind);
        }
    }
    let headings = kinds.iter().map(|kind| format!(">{}", capital(kind)));
    let headings: Vec<String> = ["Size".to_owned()].into_iter().chain(headings).collect();
    let rows = bands(&rules.limits, |row| row.size).map(|(sizes, row)| {
        let most = kinds.iter().map(|&kind| row.most.get(kind).map_or("any".into(), |most| thousands(most.value)));
        [sizes].into_iter().chain(most).collect()
    });
    Article { aliases: vec!["limits".into()], ..Article::topic("Monthly limits") }.table(&headings, rows)
}

pub fn milestones(rules: &Rules) -> Section {
    let entries = Article::each(&rules.milestones, |entry, milestone| {
        let needs = joined([
            when(milestone.size > 0, format!("size {}", milestone.size)),
            when(milestone.settlements > 0, count(milestone.settlements, "settlement")),
            when(milestone.lots > 0, format!("{} filled in one settlement", count(milestone.lots, "lot"))),
        ]);
        let award = format!("{} XP", thousands(milestone.xp));
        entry.fact("Award", award).fact("First reached at", capital(&needs))
    });
    Section::new("Milestones", Layout::Rows, entries)
}

pub fn advice(rules: &Rules) -> Section {
    Section::new("At the table", Layout::Notes, Article::each(&rules.advice, |entry, _| Article { kind: "", ..entry }))
}
