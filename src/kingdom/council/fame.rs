//! What the settlements add up to for the whole kingdom: its Fame and Infamy, and its own settlement modifiers.

use std::sync::Arc;

use crate::campaign::Headline;
use crate::kingdom::settlements::bonuses;
use crate::kingdom::terms::TermSink;
use crate::kingdom::{Category, Cause, Kingdom, Rule};
use crate::rules::Stat;
use crate::rules::council::Renown;
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Repute {
    /// Fame or Infamy for the founding and for each size reached; the last choice stands for the rest.
    pub choices: Arc<[Stat]>,
    /// Before this month.
    pub greatest_size: i64,
    /// The title that the ruler claims, if the file names one.
    pub title: Option<Title>,
    /// The position, among the ranks, of the highest title ever claimed.
    pub highest_rank: usize,
}

#[derive(Clone, Debug)]
pub struct Title {
    pub words: Arc<str>,
    /// Its position among the ranks.
    pub rank: usize,
    pub span: Span,
}

pub fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let (renown, wide) = (&kingdom.rules.fame, &kingdom.rules.settlements.kingdom_wide);
    if renown.is_none() && wide.is_none() {
        return;
    }
    let towns: Vec<_> = kingdom.land().towns().map(|(id, _)| kingdom.totals_of(id)).collect();
    let sum = |stats: &[Stat]| towns.iter().flat_map(|town| stats.iter().map(|&stat| town[stat])).sum::<i64>();
    let mut from = terms.from(Category::Settlements, Cause::Rule(Rule::SettlementModifiers), None);
    if let Some(renown) = renown {
        from.add(Stat::Fame, sum(&renown.fame_from) / renown.per);
        from.add(Stat::Infamy, sum(&renown.infamy_from) / renown.per);
    }
    if let Some(wide) = wide {
        Stat::SETTLEMENT_MODIFIERS.into_iter().for_each(|stat| from.add(stat, sum(&[stat]) / wide.per));
        super::alignment_terms(kingdom, &wide.alignments, terms);
    }
    renown.iter().for_each(|renown| renown_terms(kingdom, renown, terms));
}

fn renown_terms(kingdom: &Kingdom, renown: &Renown, terms: &mut TermSink<'_>) {
    let (repute, size) = (&kingdom.repute, kingdom.size());
    let choice = |at: usize| repute.choices.get(at).or(repute.choices.last()).copied().unwrap_or(Stat::Fame);
    terms.from(Category::Base, Cause::Rule(Rule::Founding), None).add(choice(0), renown.founding);
    for (at, _) in renown.sizes.iter().enumerate().filter(|&(_, &least)| least <= size.max(repute.greatest_size)) {
        terms.from(Category::Land, Cause::Rule(Rule::Size), None).add(choice(at + 1), 1);
    }
    if kingdom.treasury < 0 {
        let buildings = kingdom.land().towns().flat_map(|(_, town)| town.working());
        let lost: i64 = buildings.map(|(_, built)| bonuses::kept_fame(kingdom, built)).sum();
        terms.from(Category::Buildings, Cause::Rule(Rule::UpkeepUnpaid), None).add(Stat::Fame, -lost);
    }
    if let Some(title) = &repute.title {
        // A title that has been given up still costs half.
        let earned = kingdom.rules.ranks.iter().rposition(|rank| rank.size <= size).unwrap_or(0);
        let penalty = |rank: usize| renown.pretence * rank.saturating_sub(earned) as i64;
        let amount = penalty(title.rank) + (penalty(repute.highest_rank) - penalty(title.rank)) / 2;
        terms.from(Category::Other, Cause::Rule(Rule::ClaimedTitle), Some(title.span)).add(Stat::Fame, amount);
    }
}

/// Fame or Infamy, which count for nothing in rules without them.
pub fn score(kingdom: &Kingdom, figure: Headline) -> i64 {
    if kingdom.rules.fame.is_some() { kingdom.headline(figure) } else { 0 }
}
