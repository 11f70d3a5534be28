//! What the players have not been told, and the kingdom as they know it.
//!
//! A hidden *thing* says so in its [`Origin`](super::Origin). A hidden *change* is whatever a hidden action does to a
//! thing that the players know: beside the true state runs theirs, which follows every other change. So no rule has to
//! remember that it may be secret.

mod erase;
pub mod events;
mod facts;
pub mod known;
pub mod reveal;
pub mod withheld;

use std::sync::Arc;

use facts::{Facts, Part};

use super::{Army, Cause, Command, Kingdom, Origin};
use crate::campaign::Notes;
use crate::rules::{Event, Id, Milestone};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Secrets {
    /// The hidden action being taken.
    open: Option<HiddenAction>,
    /// How many have been taken.
    taken: usize,
    /// Those that left something to reveal, in order.
    actions: Arc<Vec<HiddenAction>>,
    /// None until a hidden action changes something.
    shadow: Option<Arc<Shadow>>,
    /// Positions among the hidden house rules, each with the turn that revealed it.
    revealed_rules: Vec<(usize, i64)>,
    /// Those that only hidden things have reached.
    pub untold_milestones: Vec<Id<Milestone>>,
    /// Only in the replay for the players' edition.
    appearances: Option<known::Appearances>,
}

#[derive(Clone, Debug)]
pub struct HiddenAction {
    id: Id<Self>,
    origin: Origin,
    event: Option<Id<Event>>,
    /// The entry and the turn with which its event began; else its own.
    began: (Span, i64),
    changed: Vec<Part>,
    last_seen: Vec<events::LastSeen>,
}

#[derive(Clone, Debug, Default)]
struct Shadow {
    /// What the players take to be so.
    known: Facts,
    /// What was so when `known` was last brought up to date.
    real: Facts,
}

impl Secrets {
    pub fn open_action(&self) -> Option<Id<HiddenAction>> {
        self.open.as_ref().map(|action| action.id)
    }

    /// Whether what the action changed has come to light; none if it changed nothing that the players know.
    pub fn is_revealed(&self, action: Option<Id<HiddenAction>>) -> Option<bool> {
        let at = self.actions.binary_search_by_key(&action?.index(), |action| action.id.index()).ok()?;
        Some(!self.actions[at].origin.is_hidden())
    }

    /// The turn that revealed the hidden house rule at this position.
    pub fn rule_revealed(&self, position: usize) -> Option<i64> {
        self.revealed_rules.iter().find(|&&(rule, _)| rule == position).map(|&(_, turn)| turn)
    }
}

/// Until [`end_hidden_action`], what is made is hidden, and what is changed stays as it was for the players.
pub fn begin_hidden_action(kingdom: &mut Kingdom, notes: &Notes) {
    if kingdom.secrets.open.is_some() {
        return;
    }
    kingdom.secrets.shadow.get_or_insert_default();
    catch_up(kingdom);
    let (id, origin) = (Id::new(kingdom.secrets.taken), kingdom.origin(notes));
    kingdom.secrets.taken += 1;
    let (began, changed, last_seen) = ((origin.span(), origin.since), Vec::new(), Vec::new());
    kingdom.secrets.open = Some(HiddenAction { id, began, origin, event: None, changed, last_seen });
}

/// Opens again the last hidden action that changed such a thing, if it is still hidden, so that what follows from the
/// change comes to light with it.
pub fn resume_hidden_action(kingdom: &mut Kingdom, is_it: impl Fn(Cause) -> bool) -> bool {
    let changed_it = |action: &HiddenAction| {
        action.origin.is_hidden() && action.changed.iter().any(|&part| matches!(part, Part::Thing(it) if is_it(it)))
    };
    let found = kingdom.secrets.actions.iter().rposition(changed_it);
    if let Some(at) = found.filter(|_| kingdom.secrets.open.is_none()) {
        catch_up(kingdom);
        kingdom.secrets.open = Some(Arc::make_mut(&mut kingdom.secrets.actions).remove(at));
    }
    found.is_some()
}

/// The same for the claim of a hex that the players do not know to be theirs.
pub fn resume_hidden_claim(kingdom: &mut Kingdom, hex: Id<super::Hex>) -> bool {
    let shadow = kingdom.secrets.shadow.as_deref();
    shadow.is_some_and(|Shadow { known, real }| real.is_claimed(hex) && !known.is_claimed(hex))
        && resume_hidden_action(kingdom, |thing| thing == Cause::Hex(hex))
}

/// A town that is founded in the open shows that its hex is claimed.
pub fn show_claim(kingdom: &mut Kingdom, hex: Id<super::Hex>) {
    let is_secret = |shadow: &&mut Arc<Shadow>| shadow.real.is_claimed(hex) && !shadow.known.is_claimed(hex);
    if let Some(Shadow { known, real }) = kingdom.secrets.shadow.as_mut().filter(is_secret).map(Arc::make_mut) {
        known.learn_of_claim(real, hex);
    }
}

pub fn end_hidden_action(kingdom: &mut Kingdom) {
    let Some(mut action) = kingdom.secrets.open.take() else { return };
    hide_with_their_owners(kingdom, action.id);
    // What is itself hidden has no other state to show, and is shown as it is when it is revealed.
    follow(kingdom, |kingdom, part| {
        let is_hidden = part.subject().is_some_and(|subject| kingdom.is_hidden_at(subject, kingdom.turn));
        action.changed.extend((!is_hidden).then_some(part));
        is_hidden
    });
    if action.event.is_some() || !action.changed.is_empty() {
        let actions = Arc::make_mut(&mut kingdom.secrets.actions);
        actions.insert(actions.partition_point(|other| other.id.index() < action.id.index()), action);
    } else if kingdom.secrets.actions.is_empty() {
        kingdom.secrets.shadow = None;
    }
}

/// Lets the players know of every change since the last hidden action.
pub fn catch_up(kingdom: &mut Kingdom) {
    follow(kingdom, |_, _| true);
}

fn follow(kingdom: &mut Kingdom, mut is_told: impl FnMut(&Kingdom, Part) -> bool) {
    let Some(mut shadow) = kingdom.secrets.shadow.take() else { return };
    let Shadow { known, real } = Arc::make_mut(&mut shadow);
    let now = Facts::of(kingdom);
    known.follow(real, &now, &mut |part| is_told(kingdom, part));
    *real = now;
    kingdom.secrets.shadow = Some(shadow);
}

/// What a hidden town or army was given comes to light with it, unless it is marked `hidden` itself.
fn hide_with_their_owners(kingdom: &mut Kingdom, action: Id<HiddenAction>) {
    let is_new = |origin: &Origin| origin.made_in == Some(action);
    let hand_over = |origin: &mut Origin| _ = origin.made_in.take_if(|made_in| *made_in == action);
    let towns = kingdom.land().all_towns().filter(|(_, town)| town.origin.is_hidden());
    for id in towns.map(|(id, _)| id).collect::<Vec<_>>() {
        let items = Arc::make_mut(&mut kingdom.items).iter_mut();
        items.filter(|item| item.settlement == id).for_each(|item| hand_over(&mut item.origin));
        let town = &kingdom.land()[id];
        let newest = [
            town.districts.last().map(|district| &district.origin),
            town.buildings.last().map(|built| &built.origin),
            town.attributes.last().map(|held| &held.origin),
        ];
        if newest.into_iter().flatten().any(is_new) {
            let town = &mut kingdom.land_mut()[id];
            town.districts.iter_mut().for_each(|district| hand_over(&mut district.origin));
            town.buildings.iter_mut().for_each(|built| hand_over(&mut built.origin));
            town.attributes.iter_mut().for_each(|held| hand_over(&mut held.origin));
        }
    }
    if kingdom.armies.iter().filter_map(|army| army.officer()).any(|officer| is_new(&officer.origin)) {
        for army in Arc::make_mut(&mut kingdom.armies).iter_mut().filter(|army| army.origin.is_hidden()) {
            if let Command::Named(officer) = &mut army.command {
                hand_over(&mut officer.origin);
            }
        }
    }
}

/// Whether naming this cause would give away a hidden change, such as the edict that is really in force.
pub fn betrays_a_change(kingdom: &Kingdom, cause: Cause) -> bool {
    let Some(Shadow { known, real }) = kingdom.secrets.shadow.as_deref() else { return false };
    let seats = |role| known.seat(kingdom.viewpoint(), role).zip(real.seat(kingdom.viewpoint(), role));
    match cause {
        Cause::Edict(edict, level) => real.level(edict) == Some(level) && known.level(edict) != Some(level),
        Cause::Vacancy(role) => seats(role).is_some_and(|(known, real)| real.is_vacant() && !known.is_vacant()),
        Cause::Leader(role, person) => {
            seats(role).is_some_and(|(known, real)| real.holders.contains(&person) && !known.holders.contains(&person))
        }
        _ => false,
    }
}

/// Whether the army would fight with a commander, a boon, a tactic or equipment that the players do not know of.
pub fn has_a_hidden_edge(kingdom: &Kingdom, id: Id<Army>) -> bool {
    let shadow = kingdom.secrets.shadow.as_deref();
    kingdom.army(id).officer().is_some_and(|officer| officer.origin.is_hidden())
        || shadow.is_some_and(|Shadow { known, real }| known.arms_otherwise(real, id))
}

/// Whether the cause is of a kind that only a house rule has, which was still hidden in `turn`.
pub(super) fn is_of_a_hidden_kind(kingdom: &Kingdom, cause: Cause, turn: i64) -> bool {
    hidden_kind_of(kingdom, cause).is_some_and(|rule| kingdom.secrets.rule_revealed(rule).is_none_or(|at| turn < at))
}

/// The position of the hidden house rule that adds the cause's kind.
fn hidden_kind_of(kingdom: &Kingdom, cause: Cause) -> Option<usize> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    rules.hidden.all().first()?;
    let (table, name) = match cause {
        Cause::Building(town, built) => ("buildings", rules.buildings.name(land[town][built].kind)),
        Cause::Feast(_, kind) => ("buildings", rules.buildings.name(kind)),
        Cause::Attribute(town, held) => ("attributes", rules.attributes.name(land[town].attributes[held.index()].kind)),
        Cause::Event(kind) => ("events", rules.events.name(kind)),
        Cause::Feature(kind, _) => ("features", rules.features.name(kind)),
        Cause::Leader(role, _) | Cause::Role(role) | Cause::Vacancy(role) => ("roles", rules.roles.name(role)),
        Cause::Edict(edict, level) => {
            let level = rules.hidden.adding("levels", rules.edicts[edict].levels.name(level));
            return level.or_else(|| rules.hidden.adding("edicts", rules.edicts.name(edict)));
        }
        _ => return None,
    };
    rules.hidden.adding(table, name)
}
