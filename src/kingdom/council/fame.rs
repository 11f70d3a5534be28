//! What the settlements add up to for the whole kingdom: its Fame and Infamy, and its own settlement modifiers.

use std::sync::Arc;

use super::totals::Terms;
use super::{Category, Kingdom, Rule, Source};
use crate::rules::{Renown, Stat};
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

impl Kingdom {
    pub(super) fn repute_terms(&self, terms: &mut Terms<'_>) {
        let (renown, wide) = (&self.rules.fame, &self.rules.settlements.kingdom_wide);
        if renown.is_none() && wide.is_none() {
            return;
        }
        let towns: Vec<_> = self.land().towns().map(|(id, _)| self.totals_of(id)).collect();
        let sum = |stats: &[Stat]| towns.iter().flat_map(|town| stats.iter().map(|&stat| town[stat])).sum::<i64>();
        let mut from = terms.from(Category::Settlements, Source::Rule(Rule::SettlementModifiers), None);
        if let Some(renown) = renown {
            from.add(Stat::Fame, sum(&renown.fame_from) / renown.per);
            from.add(Stat::Infamy, sum(&renown.infamy_from) / renown.per);
        }
        if let Some(wide) = wide {
            Stat::SETTLEMENT_MODIFIERS.into_iter().for_each(|stat| from.add(stat, sum(&[stat]) / wide.per));
            self.alignment_terms(&wide.alignments, terms);
        }
        renown.iter().for_each(|renown| self.renown_terms(renown, terms));
    }

    fn renown_terms(&self, renown: &Renown, terms: &mut Terms<'_>) {
        let (repute, size) = (&self.repute, self.size());
        let choice = |at: usize| repute.choices.get(at).or(repute.choices.last()).copied().unwrap_or(Stat::Fame);
        terms.from(Category::Base, Source::Rule(Rule::Founding), None).add(choice(0), renown.founding);
        for (at, _) in renown.sizes.iter().enumerate().filter(|&(_, &least)| least <= size.max(repute.greatest_size)) {
            terms.from(Category::Land, Source::Rule(Rule::Size), None).add(choice(at + 1), 1);
        }
        if self.treasury < 0 {
            let buildings = self.land().towns().flat_map(|(_, town)| town.working());
            let lost: i64 = buildings.map(|(_, built)| self.kept_fame(built)).sum();
            terms.from(Category::Buildings, Source::Rule(Rule::UpkeepUnpaid), None).add(Stat::Fame, -lost);
        }
        if let Some(title) = &repute.title {
            // A title that has been given up still costs half.
            let earned = self.rules.ranks.iter().rposition(|rank| rank.size <= size).unwrap_or(0);
            let penalty = |rank: usize| renown.pretence * rank.saturating_sub(earned) as i64;
            let amount = penalty(title.rank) + (penalty(repute.highest_rank) - penalty(title.rank)) / 2;
            terms.from(Category::Other, Source::Rule(Rule::ClaimedTitle), Some(title.span)).add(Stat::Fame, amount);
        }
    }
}
