//! The history as the players know it. Their documents are made from this alone, so no page can print a secret.

use super::{Deed, Happening, History, LogEntry, ManorDeed, Need, Record, Violations};
use crate::campaign::LoadedCampaign;
use crate::kingdom::secrets::known;
use crate::kingdom::{Category, Cause, Command, Kingdom, Standing};

/// The true history, but for a log that [keeps up appearances](super::appearances), of which [`history`] is made.
pub fn replay(content: &LoadedCampaign, turns: usize) -> History {
    replay_watched(content, turns, |_| {})
}

/// The same, showing `watch` the true kingdom at the opening and after each turn.
pub fn replay_watched(content: &LoadedCampaign, turns: usize, watch: impl FnMut(&Kingdom)) -> History {
    let mut history = super::opening::open(content);
    known::keep_up_appearances(&mut history.kingdom);
    history.opening.standing = known::standing(&mut history.kingdom);
    super::play_on(history, content, turns, watch)
}

pub fn history(real: &History) -> History {
    let record = |record| known_record(record, &real.kingdom);
    let mut violations = Violations::default();
    violations.allow.clone_from(&real.violations.allow);
    let months = real.months.iter().map(record).collect();
    History { opening: record(&real.opening), months, kingdom: known::kingdom(&real.kingdom), violations }
}

fn known_record(record: &Record, kingdom: &Kingdom) -> Record {
    let needs = record.needs.iter().filter(|need| !need.hidden);
    Record {
        name: record.name.clone(),
        log: known_log(&record.log, kingdom, record.number),
        needs: needs.map(|need| Need { text: String::new(), question: None, ..need.clone() }).collect(),
        standing: known_standing(record.standing.clone(), kingdom),
        ..*record
    }
}

fn known_standing(mut standing: Standing, kingdom: &Kingdom) -> Standing {
    standing.settlements.retain(|town| !kingdom.land()[town.id].origin.is_hidden());
    standing.manors = standing.manors.into_iter().map(|own| known_standing(own, kingdom)).collect();
    standing
}

fn known_log(log: &[LogEntry], kingdom: &Kingdom, turn: i64) -> Vec<LogEntry> {
    let known = |entry: &LogEntry| {
        let is_hidden = entry.hidden || entry.what.cause().is_some_and(|cause| kingdom.is_hidden_at(cause, turn));
        let what = match &entry.what {
            Happening::Manor(manor, ManorDeed::Played(log)) => {
                let log = known_log(log, &kingdom.manor_view(*manor), turn);
                Happening::Manor(*manor, ManorDeed::Played(Some(log).filter(|log| !log.is_empty())?))
            }
            &Happening::Change { account, amount, .. } if is_hidden => {
                Happening::Change { account, amount, balance: 0, cause: Cause::Column(Category::Other) }
            }
            // Today's pages tell when a thing came to be, once it is known; its own month still does not.
            what if is_hidden && is_of_a_lasting_thing(what) => {
                Some(what.clone()).filter(|_| kingdom.secrets.is_revealed(entry.action) != Some(false))?
            }
            _ if is_hidden => return None,
            Happening::Army(_, Deed::Commanded(Command::Named(officer))) if officer.origin.is_hidden() => return None,
            Happening::Battle(battle) => {
                let mut battle = battle.clone();
                if battle.ground.settlement.is_some_and(|town| kingdom.is_hidden_at(Cause::Settlement(town), turn)) {
                    (battle.ground.settlement, battle.ground.hex, battle.fortification) = (None, None, 0);
                }
                if battle.rounds_hold_a_secret {
                    battle.rounds.clear();
                }
                Happening::Battle(battle)
            }
            what => what.clone(),
        };
        Some(LogEntry { what, hidden: is_hidden, ..*entry })
    };
    log.iter().filter_map(known).collect()
}

/// Whether it belongs to the history of a seat on the council, or of a settlement.
fn is_of_a_lasting_thing(what: &Happening) -> bool {
    use Happening::*;
    matches!(what, Appointed { .. } | Retasked(_) | Vacated { .. } | Abdicated(_))
        || matches!(what, Settled { .. } | Annexed(_) | SettlementLost(_) | CapitalMoved(_))
        || matches!(what, Built { .. } | Begun { .. } | Finished { .. } | Closed { .. } | Reopened { .. })
        || matches!(what, Demolished { .. } | Destroyed { .. } | Damaged { .. } | Repaired { .. })
}
