//! The month: its phases, events and ledger. Every figure comes from replaying the journal from the opening position.

mod abroad;
mod appearances;
mod carried;
mod checks;
pub mod copy;
mod corrections;
mod council;
mod dependants;
mod edicts;
pub mod events;
mod gifts;
mod history;
pub mod items;
pub mod known;
pub mod land;
mod log;
pub mod manors;
mod milestones;
mod money;
mod month;
pub mod moves;
mod needs;
mod opening;
mod settlements;
pub mod steps;
mod upkeep;
mod violations;
pub mod war;

pub use checks::{Check, Checked, Halt, outcome_of};
pub use edicts::record::{Affair, Subject};
pub use history::{History, Record};
pub use log::{Account, Choice, Happening, LogEntry, ManorDeed};
pub use money::bill::{Bill, Charge};
pub use needs::{Need, Offer, Question, Wanted};

pub use month::Month;

pub use violations::{Breach, Footing, Violations};
pub use war::deed::{BattleRecord, Deed, Participant};

use crate::campaign::LoadedCampaign;
use crate::dice::Dice;
use crate::kingdom::Kingdom;
use crate::source::{Code, Diagnostic};

const MOST_TURNS: usize = 5000;
/// Enough for a long journal that has no rolls yet.
const MOST_PROBLEMS: usize = 5000;

/// Replays the opening position and the campaign's first `turns` turns.
pub fn replay(content: &LoadedCampaign, turns: usize) -> History {
    replay_watched(content, turns, |_| {})
}

/// The same, showing `watch` the kingdom at the opening and after each turn.
pub fn replay_watched(content: &LoadedCampaign, turns: usize, watch: impl FnMut(&Kingdom)) -> History {
    play_on(opening::open(content), content, turns, watch)
}

fn play_on(mut history: History, content: &LoadedCampaign, turns: usize, mut watch: impl FnMut(&Kingdom)) -> History {
    watch(&history.kingdom);
    let all = &content.campaign.turns;
    let last_played = all.iter().rposition(|turn| !turn.draft);
    let first_draft = all.iter().position(|turn| turn.draft).unwrap_or(all.len());
    for (index, turn) in all.iter().enumerate().take(turns) {
        if index == MOST_TURNS || history.violations.diagnostics.len() > MOST_PROBLEMS {
            let message = match index {
                MOST_TURNS => format!("the limit is {MOST_TURNS} turns in one campaign"),
                _ => format!("the journal stops here, over the limit of {MOST_PROBLEMS} problems"),
            };
            history.violations.report(Diagnostic::error(Code::BadValue, turn.span(), message));
            break;
        }
        history.violations.doubtful |= turn.flaws > 0;
        let (reported, breached) = (history.violations.diagnostics.len(), history.violations.breaches.len());
        let record = history.play(content, turn, &mut Dice::default());
        // A key that could not be read may well be the roll that seems to be missing.
        if turn.flaws == 0 {
            history.violations.missing(
                &record.needs,
                turn,
                history.kingdom.turn,
                turn.draft || Some(index) == last_played,
            );
        }
        let footing = match record.needs.is_empty() {
            _ if index >= first_draft => Footing::Draft,
            true => Footing::Played,
            false => Footing::Open,
        };
        // A journal of one month has no past to have been corrected.
        if history.violations.settle(breached, footing) == Footing::Played && last_played > Some(0) {
            history.violations.offer_keep(reported);
        }
        history.months.push(record);
        watch(&history.kingdom);
    }
    history
}
