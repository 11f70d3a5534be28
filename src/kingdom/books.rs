//! What a kingdom and each of its manors keep for themselves: rules, leaders, balances, and all that is going on.

use std::sync::Arc;

use super::items::Find;
use super::{
    Affairs, Allowance, Army, Cause, Modifier, Person, Petition, Realm, Repute, RunningEvent, Seat, Settlement,
};
use crate::campaign::Alignment;
use crate::rules::{Edict, Id, Level, Milestone, Role, Rules};
use crate::source::{Span, Spanned, Text};

#[derive(Clone, Debug)]
pub struct Books {
    pub rules: Arc<Rules>,
    pub alignment: Spanned<Alignment>,
    pub treasury: i64,
    pub unrest: i64,
    /// The part of it that leaders and buildings have caused, which a division or a union does not share.
    pub own_unrest: i64,
    /// It begins when Unrest reaches the rules' figure, and only the GM's correction ends it.
    pub anarchy: bool,
    pub stored_food: i64,
    pub people: Arc<Vec<Person>>,
    /// By role.
    pub seats: Vec<Seat>,
    /// By edict: the level, and where it was chosen if it is not the default.
    pub edicts: Vec<Option<(Id<Level>, Option<Span>)>>,
    pub capital: Option<Id<Settlement>>,
    pub modifiers: Vec<Modifier>,
    /// Continuous events.
    pub events: Vec<RunningEvent>,
    pub petitions: Vec<Petition>,
    /// Whether the last Event phase brought nothing new.
    pub quiet: bool,
    /// The same, as far as the players know.
    pub seems_quiet: bool,
    /// Percentages by which events scale the next Consumption paid.
    pub next_consumption: Vec<(i64, Cause)>,
    /// What spoilt harvests add to the next Consumption paid.
    pub spoilage: i64,
    /// Items that events have brought, and that no entry has named yet.
    pub finds: Vec<Find>,
    pub milestones: Vec<Id<Milestone>>,
    /// Experience that no listed milestone explains.
    pub other_xp: i64,
    /// The experience earned by defeating armies.
    pub battle_xp: i64,
    pub armies: Arc<Vec<Army>>,
    /// Armies whose entries could not be taken, so that later mentions of them stay silent.
    pub unread_armies: Vec<Arc<str>>,
    pub affairs: Arc<Affairs>,
    pub allowance: Allowance,
    pub repute: Repute,
    /// The heroes who have claimed their award.
    pub awarded: Vec<Text>,
}

impl Books {
    /// No leaders, nothing in the Treasury, and the default edicts.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            alignment: Spanned::default(),
            treasury: 0,
            unrest: 0,
            own_unrest: 0,
            anarchy: false,
            stored_food: 0,
            people: Arc::default(),
            seats: vec![Seat::default(); rules.roles.len()],
            edicts: rules.edicts.iter().map(|(_, edict)| edict.default_level().map(|level| (level, None))).collect(),
            capital: None,
            modifiers: Vec::new(),
            events: Vec::new(),
            petitions: Vec::new(),
            quiet: false,
            seems_quiet: false,
            next_consumption: Vec::new(),
            spoilage: 0,
            finds: Vec::new(),
            milestones: Vec::new(),
            other_xp: 0,
            battle_xp: 0,
            armies: Arc::default(),
            unread_armies: Vec::new(),
            affairs: Arc::default(),
            allowance: Allowance::default(),
            repute: Repute::default(),
            awarded: Vec::new(),
            rules,
        }
    }

    pub fn seat(&self, role: Id<Role>) -> &Seat {
        &self.seats[role.index()]
    }

    pub fn person(&self, person: Id<Person>) -> &Person {
        &self.people[person.index()]
    }

    /// Every role's holders.
    pub fn leaders(&self) -> impl Iterator<Item = (Id<Person>, &Person)> {
        self.seats.iter().flat_map(|seat| &seat.holders).map(|&person| (person, self.person(person)))
    }

    /// The level as issued. A manor's own books have no edicts, though their rules may name one.
    pub fn level(&self, edict: Id<Edict>) -> Option<Id<Level>> {
        self.edicts.get(edict.index())?.map(|(level, _)| level)
    }

    pub fn affairs_mut(&mut self) -> &mut Affairs {
        Arc::make_mut(&mut self.affairs)
    }

    pub fn realm(&self, id: Id<Realm>) -> &Realm {
        &self.affairs.realms[id.index()]
    }

    pub fn realm_mut(&mut self, id: Id<Realm>) -> &mut Realm {
        &mut self.affairs_mut().realms[id.index()]
    }

    /// The realms that are still foreign.
    pub fn realms(&self) -> impl Iterator<Item = (Id<Realm>, &Realm)> + Clone {
        let all = self.affairs.realms.iter().enumerate();
        all.filter(|(_, realm)| !realm.united).map(|(index, realm)| (Id::new(index), realm))
    }

    pub fn army(&self, id: Id<Army>) -> &Army {
        &self.armies[id.index()]
    }

    pub fn army_mut(&mut self, id: Id<Army>) -> &mut Army {
        &mut Arc::make_mut(&mut self.armies)[id.index()]
    }

    pub fn add_army(&mut self, army: Army) -> Id<Army> {
        Arc::make_mut(&mut self.armies).push(army);
        Id::new(self.armies.len() - 1)
    }

    /// Every army that still exists, whoever owns it.
    pub fn all_armies(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.armies.iter().enumerate().filter(|(_, army)| !army.gone).map(|(index, army)| (Id::new(index), army))
    }

    pub fn own_armies(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.all_armies().filter(|(_, army)| army.is_ours())
    }
}
