//! The opening position. It is judged whole, costs nothing, and causes no Unrest.

use super::{History, Judge, Month, Record};
use crate::campaign::{Calendar, Campaign, Content, Identity, Turn};
use crate::dice::Dice;
use crate::kingdom::{Category, Kingdom, Modifier, Rule, Scope, Source, Until};
use crate::rules::Stat;
use crate::source::{Code, Diagnostic};

pub fn open(content: &Content) -> History {
    let campaign = &content.campaign;
    let mut judge = Judge::default();
    (judge.allow, judge.doubtful) = (campaign.allow.clone(), content.opening_flawed);
    let mut kingdom = Kingdom::new(content.rules.clone(), campaign.map.as_ref().map(|map| map.stagger));
    kingdom.turn = campaign.kingdom.first_turn - 1;
    let (no_turn, mut dice) = (Turn::default(), Dice::default());
    let mut month = Month::new(&mut kingdom, &no_turn, &mut dice, &mut judge);
    month.notes.allow = campaign.kingdom.notes.allow.clone();
    month.set_up(campaign);
    let start = campaign.kingdom.start.as_ref();
    let date = start.and_then(|start| month.found(campaign.calendar.parse(start)));
    let name =
        date.map_or_else(|| Calendar::numbered(campaign.kingdom.first_turn), |date| campaign.calendar.name(date));
    let mut log = month.log;
    log.retain(|entry| {
        matches!(
            entry.what,
            super::Happening::Change { .. } | super::Happening::Priced { .. } | super::Happening::Manor(..)
        )
    });
    let opening = Record { number: kingdom.turn, name, date, log, needs: Vec::new(), standing: kingdom.standing() };
    History { opening, months: Vec::new(), kingdom, judge }
}

impl Month<'_> {
    fn set_up(&mut self, campaign: &Campaign) {
        self.identity(&campaign.kingdom, campaign.leaders.is_empty() && !campaign.manors.is_empty());
        self.appoint(&campaign.leaders);
        self.issue_edicts(&campaign.edicts, false);
        let hexes = self.install_hexes(&campaign.hexes, false);
        self.install_land(&campaign.land);
        campaign.settlements.iter().for_each(|entry| _ = self.install_settlement(entry, false));
        campaign.manors.iter().for_each(|entry| self.install_manor(entry));
        self.check_hexes(&hexes);
        for entry in &campaign.modifiers {
            let source = self.kingdom.add_reason(entry.why.clone(), &entry.notes);
            self.action(&entry.notes, |month| month.install_modifier(entry, source));
        }
        campaign.events.iter().for_each(|entry| self.resume_event(entry));
        self.muster(&campaign.armies);
        self.open_affairs(campaign);
        campaign.manors.iter().for_each(|entry| self.review_manor(entry));
        self.milestones();
        self.note_size();
        self.expect(&campaign.expect);
    }

    fn identity(&mut self, identity: &Identity, is_only_manors: bool) {
        self.kingdom.stored_food = identity.stored_food;
        self.kingdom.repute.choices =
            identity.renown.iter().map(|&choice| [Stat::Fame, Stat::Infamy][choice as usize]).collect();
        identity.title.iter().for_each(|title| self.proclaim(title));
        match identity.alignment {
            Some(alignment) => self.kingdom.alignment = alignment,
            None if self.judge.doubtful || is_only_manors => {}
            None => self.object([Diagnostic::warning(
                Code::Suspicious,
                identity.notes.span,
                "the kingdom has no alignment, so it counts as neutral",
            )
            .hint("add a line like `alignment = \"NG\"`")]),
        }
        if self.rules.unrest_floor && identity.unrest.value < 0 {
            self.object([Diagnostic::error(Code::BadValue, identity.unrest.span, "Unrest cannot be below 0")
                .hint("if your table banks it, put `unrest_floor = false` under [house]")]);
        }
        let cause = Source::Rule(Rule::Opening);
        self.at(identity.treasury.span, |month| month.change_treasury(identity.treasury.value, cause));
        self.at(identity.unrest.span, |month| month.change_unrest(identity.unrest.value, cause));
        for (stat, points) in [(Stat::Fame, identity.fame), (Stat::Infamy, identity.infamy)] {
            let Some(points) = points else { continue };
            let (figures, span) = ([(stat, points.value)].into_iter().collect(), points.span);
            let (scope, until, category) = (Scope::Kingdom, Until::Never, Category::Other);
            self.add_modifier(Modifier {
                figures,
                scope,
                until,
                category,
                source: Source::Rule(Rule::PastDeeds),
                span,
                hidden: false,
            });
        }
    }
}
