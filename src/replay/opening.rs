//! The opening position. It is judged whole, costs nothing, and causes no Unrest.

use super::council::{leaders, titles};
use super::edicts::{special, standing};
use super::land::hexes;
use super::manors::founding;
use super::settlements::existing;
use super::war::military;
use super::{Footing, History, Month, Record, Violations, carried, corrections, events, milestones};
use crate::campaign::{Calendar, Campaign, Identity, LoadedCampaign, Turn};
use crate::dice::Dice;
use crate::kingdom::{Category, Cause, Kingdom, Rule, Scope, Until};
use crate::rules::{Stat, UnrestFloor};
use crate::source::{Code, Diagnostic, Spanned};

pub fn open(content: &LoadedCampaign) -> History {
    let campaign = &content.campaign;
    let mut violations = Violations::default();
    (violations.allow, violations.doubtful) = (campaign.allow.clone(), content.opening_flawed);
    violations.unjudged.extend(&content.unjudged);
    violations.as_played = campaign.kingdom.as_played;
    let mut kingdom = Kingdom::new(content.rules.clone(), campaign.map.as_ref().map(|map| map.stagger));
    kingdom.turn = campaign.kingdom.first_turn - 1;
    let (mut no_turn, mut dice) = (Turn::default(), Dice::default());
    no_turn.notes.allow_site = campaign.kingdom.notes.allow_site;
    let mut month = Month::new(&mut kingdom, &no_turn, &mut dice, &mut violations);
    month.notes.allow = campaign.kingdom.notes.allow.clone();
    set_up(&mut month, campaign);
    let start = campaign.kingdom.start.as_ref();
    let date = start.and_then(|start| month.found(campaign.calendar.parse(start)));
    let name =
        date.map_or_else(|| Calendar::numbered(campaign.kingdom.first_turn), |date| campaign.calendar.name(date));
    let mut log = month.log;
    log.retain(|entry| {
        use crate::replay::Happening::{Appointed, Change, Manor, Priced};
        matches!(entry.what, Change { .. } | Priced { .. } | Manor(..) | Appointed { .. })
    });
    let opening = Record { number: kingdom.turn, name, date, log, needs: Vec::new(), standing: kingdom.standing() };
    violations.settle(0, Footing::Played);
    violations.as_played = false;
    History { opening, months: Vec::new(), kingdom, violations }
}

fn set_up(month: &mut Month, campaign: &Campaign) {
    set_identity(month, &campaign.kingdom, campaign.leaders.is_empty() && !campaign.manors.is_empty());
    leaders::appoint(month, &campaign.leaders);
    standing::issue_edicts(month, &campaign.edicts, false);
    let hexes = hexes::install(month, &campaign.hexes, false);
    hexes::install_counts(month, &campaign.land);
    campaign.settlements.iter().for_each(|entry| _ = existing::install_settlement(month, entry, false));
    campaign.manors.iter().for_each(|entry| founding::install(month, entry));
    hexes::check(month, &hexes);
    corrections::install_modifiers(month, &campaign.modifiers);
    campaign.events.iter().for_each(|entry| events::resume(month, entry));
    military::muster(month, &campaign.armies);
    special::open(month, campaign);
    carried::install(month, &campaign.carried);
    campaign.manors.iter().for_each(|entry| founding::review_manor(month, entry));
    milestones::award(month);
    milestones::note_size(month);
    corrections::expect(month, &campaign.expect);
}

fn set_identity(month: &mut Month, identity: &Identity, is_only_manors: bool) {
    month.kingdom.stored_food = identity.stored_food;
    month.kingdom.repute.choices =
        identity.renown.iter().map(|&choice| [Stat::Fame, Stat::Infamy][choice as usize]).collect();
    month.kingdom.repute.greatest_size = identity.greatest_size;
    (month.kingdom.other_xp, month.kingdom.battle_xp) = (identity.xp, identity.battle_xp);
    let milestones = month.rules.milestones.iter().map(|(id, _)| id);
    month.kingdom.milestones = milestones.filter(|id| identity.milestones.contains(id)).collect();
    identity.highest_title.iter().chain(&identity.title).for_each(|title| titles::proclaim(month, title));
    match identity.alignment {
        Some(alignment) => month.kingdom.alignment = alignment,
        None if month.violations.doubtful || is_only_manors => {}
        None => month.report([Diagnostic::warning(
            Code::Suspicious,
            identity.notes.span,
            "the kingdom has no alignment, so it counts as neutral",
        )
        .hint("add a line like `alignment = \"NG\"`")]),
    }
    set_balances(month, identity.treasury, identity.unrest);
    month.kingdom.own_unrest = identity.own_unrest.min(identity.unrest.value).max(0);
    for (stat, points) in [(Stat::Fame, identity.fame), (Stat::Infamy, identity.infamy)] {
        let Some(points) = points else { continue };
        let (figures, cause) = ([(stat, points.value)].into_iter().collect(), Cause::Rule(Rule::PastDeeds));
        month.at(points.span, |month| {
            month.add_modifier(&figures, Scope::Kingdom, Until::Never, Category::Other, cause)
        });
    }
}

/// Of whichever books are open.
pub(super) fn set_balances(month: &mut Month, treasury: Spanned<i64>, unrest: Spanned<i64>) {
    if month.rules.unrest_floor == UnrestFloor::Zero && unrest.value < 0 {
        month.report([Diagnostic::error(Code::BadValue, unrest.span, "Unrest cannot be below 0")
            .hint("if your table banks it, put `unrest_floor = \"bank\"` under [house]")]);
    }
    let cause = Cause::Rule(Rule::Opening);
    month.at(treasury.span, |month| month.change_treasury(treasury.value, cause));
    month.at(unrest.span, |month| month.change_unrest(unrest.value, cause));
}
