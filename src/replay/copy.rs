//! The players' copy: the kingdom as they know it today, as a campaign file with no turns.

use super::{Account, Happening, History, Record, milestones, month};
use crate::campaign::{Date, Headline, LoadedCampaign};
use crate::kingdom::position::Position;
use crate::kingdom::secrets::withheld;

/// `known` is the history as the players know it: see [`super::known::history`].
pub fn players_copy(content: &LoadedCampaign, known: &History) -> String {
    // All that the violations carry on is the campaign's own `allow`.
    let History { opening: _, months, kingdom, violations: _ } = known;
    let (mut kingdom, identity) = (kingdom.clone(), &content.campaign.kingdom);
    withheld::take_out(&mut kingdom);
    kingdom.own_unrest = own_unrest(known, identity.own_unrest);

    // Which milestones hidden things have reached is a secret, though the experience is not.
    let (xp, rules) = (kingdom.headline(Headline::Xp), kingdom.rules.clone());
    let log = months.iter().flat_map(|month| &month.log);
    let told = log.filter_map(|entry| if let Happening::Milestone(id) = entry.what { Some(id) } else { None });
    let told: Vec<_> = told.chain(identity.milestones.iter().copied()).collect();
    let reached = rules.milestones.iter().filter(|(id, it)| told.contains(id) || milestones::is_reached(&kingdom, it));
    kingdom.milestones = reached.map(|(id, _)| id).collect();
    kingdom.other_xp += xp - kingdom.headline(Headline::Xp);

    Position::of(&kingdom, content, next_date(content, known)).without_surprises()
}

/// The date of the month to come, unless it skips some.
pub fn next_date(content: &LoadedCampaign, history: &History) -> Option<Date> {
    let next = |last: &Record| last.date.map(|date| content.campaign.calendar.next(date));
    history.months.last().map_or(history.opening.date, next)
}

/// The part of Unrest that leaders and buildings have caused, by the ledger that the players have.
fn own_unrest(known: &History, at_opening: i64) -> i64 {
    let mut unrest = known.opening.standing[Headline::Unrest];
    let mut own = at_opening.min(unrest).max(0);
    for record in &known.months {
        for entry in record.log.iter().filter(|entry| !entry.hidden) {
            if let Happening::Change { account: Account::Unrest, amount, cause, .. } = entry.what {
                unrest += amount;
                own = month::own_unrest(own, amount, cause, unrest);
            }
        }
        unrest = record.standing[Headline::Unrest];
        own = own.min(unrest).max(0);
    }
    own
}
