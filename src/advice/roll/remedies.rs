//! The checks of Upkeep that a file may leave out, but that can only help: a regent's, and a routed army's rally.

use toml::{Table, Value};

use super::listen;
use crate::campaign::LoadedCampaign;
use crate::campaign::edit::TurnEditor;
use crate::dice::Say;
use crate::kingdom::{Cause, Rule, council, lookup};
use crate::replay::History;

/// Writes their keys for the dice to fill, unless the month is past its Stability check: what is played stands.
pub fn list(content: &LoadedCampaign, before: &History, editor: &mut TurnEditor) -> Option<()> {
    let (turn, mut kingdom) = (editor.read(content)?, before.kingdom.clone());
    for (role, people) in turn.absent.iter().filter_map(|name| lookup::leader(&before.kingdom, name).ok()) {
        kingdom.seats[role.index()].absent.extend(people);
    }
    let has_regent = council::regent(&kingdom).is_some();
    let routed = kingdom.own_armies().filter(|(_, army)| army.routed);
    let rally: Vec<Table> =
        routed.map(|(_, army)| Table::from_iter([("army".to_owned(), Value::from(&*army.name))])).collect();
    let is_unplayed = || {
        let heard = listen(content, before.fork(), &turn, Say::None);
        heard.latest().needs.first().is_some_and(|need| need.cause == Cause::Rule(Rule::StabilityCheck))
    };
    if (!has_regent && rally.is_empty()) || turn.stability_roll.is_some() || !is_unplayed() {
        return Some(());
    }
    if has_regent {
        editor.add(&[], "regent_roll", &Table::new().into())?;
    }
    if !rally.is_empty() {
        editor.add(&[], "rally", &rally.into())?;
    }
    Some(())
}
