//! A turn's `reveal`: it brings to light the hidden things, changes, events and house rules of one name.

use std::sync::Arc;

use indexmap::IndexMap;

use super::facts::Part;
use super::{HiddenAction, Shadow, catch_up, hidden_kind_of};
use crate::kingdom::{Books, Cause, Command, Kingdom, Origin, Tie};
use crate::rules::Id;
use crate::source::{Span, own_name};

#[derive(Default)]
pub struct Revelation {
    pub things: Vec<Cause>,
    /// The names of whatever else came to light.
    pub others: Vec<Arc<str>>,
    /// The entries of the events, grants and modifiers among `things`, whose stories can now be told.
    pub stories: Vec<Origin>,
    /// The entry and the turn of each separate thing that came to light, of which the GM may have meant only one.
    pub namesakes: IndexMap<Identity, (Span, i64)>,
}

/// What makes two finds of one name the same thing.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    Entry(Span),
    /// A leader, in whichever role.
    Person(String),
    /// A hex, with the settlement or manor that shares its name.
    Place,
}

/// Why nothing came to light.
pub enum Unrevealed {
    NotHidden,
    /// With the names of what is hidden.
    Unknown(Vec<String>),
}

/// One `reveal`, as it goes through all that has a name.
struct Search {
    wanted: String,
    /// With "Shrine (turn 3)", only what came in that turn is meant.
    since: Option<i64>,
    turn: i64,
    found: Revelation,
    is_a_name: bool,
    still_hidden: Vec<String>,
}

impl Search {
    fn matches(&mut self, names: &[Option<&str>], is_hidden: bool) -> bool {
        let is_it = names.iter().flatten().any(|name| own_name(name) == self.wanted);
        self.is_a_name |= is_it;
        self.still_hidden.extend(names.iter().flatten().next().filter(|_| is_hidden).map(|name| name.to_string()));
        is_it && is_hidden
    }

    fn is_hidden(&self, origin: &Origin) -> bool {
        origin.is_hidden() && self.is_in_turn(origin.since)
    }

    fn is_in_turn(&self, turn: i64) -> bool {
        self.since.is_none_or(|since| since == turn)
    }

    fn count(&mut self, identity: Option<Identity>, (entry, turn): (Span, i64)) {
        self.found.namesakes.entry(identity.unwrap_or(Identity::Entry(entry))).or_insert((entry, turn));
    }
}

pub fn by_name(kingdom: &mut Kingdom, name: &str) -> Result<Revelation, Unrevealed> {
    let (found, is_a_name, still_hidden) = Default::default();
    let name = own_name(name);
    let dated = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (turn "));
    let dated = dated.and_then(|(name, turn)| Some((name, Some(turn.parse().ok()?))));
    let (wanted, since) = dated.unwrap_or((&name, None));
    let mut search = Search { wanted: wanted.to_owned(), since, turn: kingdom.turn, found, is_a_name, still_hidden };
    let (makers, mut kinds) = things(kingdom, &mut search);
    actions(kingdom, &mut search, &makers);
    kinds.extend(&search.found.things);
    let kinds: Vec<usize> = kinds.into_iter().filter_map(|thing| hidden_kind_of(kingdom, thing)).collect();
    for (at, rule) in kingdom.rules.clone().hidden.all().iter().enumerate() {
        let is_hidden = kingdom.secrets.rule_revealed(at).is_none();
        if search.matches(&rule.names(), is_hidden && since.is_none()) || is_hidden && kinds.contains(&at) {
            kingdom.secrets.revealed_rules.push((at, search.turn));
            search.found.others.push(rule.name().into());
        }
    }
    let mut found = search.found;
    // One sentence is enough for a thing and all that came with it.
    found.others.truncate(usize::from(found.things.is_empty()));
    match (found.things.len() + found.others.len(), search.is_a_name) {
        (0, true) => Err(Unrevealed::NotHidden),
        (0, false) => Err(Unrevealed::Unknown(search.still_hidden)),
        _ => Ok(found),
    }
}

/// Gives the actions that made what it reveals, and all things of the name, since their kinds may be hidden.
fn things(kingdom: &mut Kingdom, search: &mut Search) -> (Vec<Id<HiddenAction>>, Vec<Cause>) {
    let (mut makers, mut namesakes) = (Vec::new(), Vec::new());
    let notables = kingdom.notables.iter().map(|it| (&*it.name, &it.origin));
    for (name, origin) in notables.chain(kingdom.items.iter().map(|it| (&*it.name, &it.origin))) {
        if search.is_hidden(origin) && own_name(name) == search.wanted {
            search.count(None, (origin.span(), origin.since));
        }
    }
    each_origin(kingdom, &mut |names, origin, thing| {
        namesakes.extend(thing.filter(|_| names.iter().flatten().any(|name| own_name(name) == search.wanted)));
        if search.matches(names, search.is_hidden(origin)) {
            origin.revealed = Some(search.turn);
            makers.extend(origin.made_in);
            search.found.stories.extend(matches!(thing, Some(Cause::Reason(_))).then(|| origin.clone()));
            let identity = thing.map(|thing| match thing {
                Cause::Leader(..) | Cause::Vassal(..) => names[0].map(|name| Identity::Person(own_name(name))),
                Cause::Hex(_) | Cause::Settlement(_) | Cause::Manor(_) => Some(Identity::Place),
                _ => None,
            });
            identity.into_iter().for_each(|identity| search.count(identity, (origin.span(), origin.since)));
            let name = names.iter().flatten().next().filter(|_| thing.is_none());
            search.found.others.extend(name.map(|&name| name.into()));
            search.found.things.extend(thing.filter(|thing| !search.found.things.contains(thing)));
        }
    });
    (makers, namesakes)
}

fn actions(kingdom: &mut Kingdom, search: &mut Search, makers: &[Id<HiddenAction>]) {
    let (mut actions, mut parts, mut events) = ((*kingdom.secrets.actions).clone(), Vec::new(), Vec::new());
    for action in actions.iter_mut().filter(|action| action.origin.is_hidden()) {
        let is_meant = search.is_in_turn(action.began.1);
        let event = action.event.filter(|&event| search.matches(&[Some(kingdom.rules.events.name(event))], is_meant));
        event.iter().for_each(|_| search.count(None, action.began));
        let named = action.changed.iter().filter_map(|&part| {
            let (names, title) = names_of(kingdom, part)?;
            search.matches(&names, is_meant).then(|| {
                // Only these can share their name with another of their kind.
                let is_one_of_many =
                    matches!(part, Part::Thing(Cause::Building(..) | Cause::Attribute(..)) | Part::Item(..));
                if is_one_of_many && !parts.contains(&part) {
                    search.count(None, action.began);
                }
                title
            })
        });
        let named: Vec<_> = named.collect();
        if event.is_none() && named.is_empty() && !makers.contains(&action.id) {
            continue;
        }
        action.origin.revealed = Some(search.turn);
        parts.extend(&action.changed);
        search.found.others.extend(named.into_iter().map(Arc::from));
        if let Some(event) = event.map(Cause::Event) {
            events.push(action.id);
            search.found.stories.push(action.origin.clone());
            search.found.things.extend((!search.found.things.contains(&event)).then_some(event));
        }
    }
    kingdom.secrets.actions = Arc::new(actions);
    // An event's gifts come to light with it, and so does a village's leader.
    let has_village = search.found.things.iter().any(|thing| matches!(thing, Cause::Settlement(_)));
    each_origin(kingdom, &mut |_, origin, thing| {
        let leads = has_village && matches!(thing, Some(Cause::Vassal(..))) && !origin.notes.hidden;
        if origin.made_in.is_some_and(|action| events.contains(&action) || leads && makers.contains(&action)) {
            origin.revealed.get_or_insert(search.turn);
        }
    });
    for modifier in kingdom.books.iter_mut().flat_map(|books| &mut Arc::make_mut(books).modifiers) {
        let is_its = |&thing: &Cause| match (thing, modifier.source) {
            (Cause::Realm(realm, _), Cause::Realm(other, _)) => realm == other,
            (Cause::Army(army), Cause::ArmyDefeat(other)) => army == other,
            (thing, cause) => thing == cause,
        };
        modifier.hidden &= !search.found.things.iter().any(is_its);
    }
    catch_up(kingdom);
    if let Some(Shadow { known, real }) = kingdom.secrets.shadow.as_mut().map(Arc::make_mut) {
        known.follow(&known.clone(), real, &mut |part| parts.contains(&part));
    }
}

/// The names by which `reveal` finds a change, and what the chronicle calls it.
fn names_of(kingdom: &Kingdom, part: Part) -> Option<([Option<&str>; 2], String)> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let (names, cause) = match part {
        Part::Thing(thing) => {
            let names = match thing {
                Cause::Hex(hex) => [Some(&*land[hex].label), land[hex].name.as_deref()],
                Cause::Settlement(town) => [Some(&*land[town].name), None],
                Cause::Building(town, at) => {
                    [land[town][at].name.as_deref().or(Some(rules.buildings.name(land[town][at].kind))), None]
                }
                Cause::Attribute(town, at) => {
                    [Some(rules.attributes.name(land[town].attributes[at.index()].kind)), None]
                }
                Cause::Manor(manor) => [Some(&*land[manor].name), None],
                Cause::Army(army) => [Some(&*kingdom.army(army).name), None],
                Cause::Realm(realm, _) => [Some(&*kingdom.realm(realm).name), None],
                _ => return None,
            };
            (names, thing)
        }
        Part::Edict(edict) => ([Some(rules.edicts.name(edict)), None], Cause::Edict(edict, kingdom.level(edict)?)),
        Part::Seat(manor, role) => {
            let own = kingdom.books(manor);
            let known = kingdom.secrets.shadow.as_ref()?.known.seat(manor, role)?.holders.first();
            let holder = own.seat(role).holders.first();
            let name = holder.or(known).and_then(|&person| own.person(person).name.as_deref());
            let cause = holder.filter(|&&it| !own.person(it).origin.is_hidden()).map(|&it| Cause::Leader(role, it));
            let cause = cause.unwrap_or(if holder.is_some() { Cause::Role(role) } else { Cause::Vacancy(role) });
            let title = manor.map_or_else(|| kingdom.name_of(cause), |manor| kingdom.manor_view(manor).name_of(cause));
            return Some(([Some(own.rules.roles.name(role)), name], title));
        }
        Part::Item(_, entry) => {
            let name = kingdom.secrets.shadow.as_ref()?.known.item(entry)?;
            return Some(([Some(name), None], format!("the sale of {name}")));
        }
        Part::CountedLand => return Some(([Some("land"), None], "the true extent of the realm".into())),
        Part::Crown => return Some(([Some("capital"), Some("title")], "a decree of the crown".into())),
        Part::Venture(_) | Part::NextConsumption(_) => return None,
    };
    Some((names, kingdom.name_of(cause)))
}

type Visit<'a> = &'a mut dyn FnMut(&[Option<&str>], &mut Origin, Option<Cause>);

/// Every origin that `reveal` can name, with its names and what it is.
fn each_origin(kingdom: &mut Kingdom, visit: Visit) {
    let rules = kingdom.rules.clone();
    let events = |own: &mut Books, visit: Visit| {
        for event in own.events.iter_mut().chain(own.petitions.iter_mut().map(|petition| &mut petition.event)) {
            visit(&[Some(rules.events.name(event.kind))], &mut event.origin, Some(Cause::Event(event.kind)));
        }
    };
    for (index, person) in Arc::make_mut(&mut kingdom.people).iter_mut().enumerate() {
        let names = [person.name.as_deref(), Some(rules.roles.name(person.role))];
        visit(&names, &mut person.origin, Some(Cause::Leader(person.role, Id::new(index))));
    }
    for (index, reason) in Arc::make_mut(&mut kingdom.reasons).iter_mut().enumerate() {
        visit(&[reason.why.as_deref()], &mut reason.origin, Some(Cause::Reason(Id::new(index))));
    }
    events(kingdom, visit);
    for (index, army) in Arc::make_mut(&mut kingdom.armies).iter_mut().enumerate() {
        visit(&[Some(&army.name)], &mut army.origin, Some(Cause::Army(Id::new(index))));
        if let Command::Named(officer) = &mut army.command {
            visit(&[Some(&officer.name), officer.role.map(|role| rules.roles.name(role))], &mut officer.origin, None);
        }
    }
    each_origin_abroad(kingdom, visit);
    Arc::make_mut(&mut kingdom.items).iter_mut().for_each(|item| visit(&[Some(&item.name)], &mut item.origin, None));
    Arc::make_mut(&mut kingdom.notables).iter_mut().for_each(|it| visit(&[Some(&it.name)], &mut it.origin, None));
    for (manor, own) in kingdom.books[1..].iter_mut().map(Arc::make_mut).enumerate() {
        for (index, person) in Arc::make_mut(&mut own.people).iter_mut().enumerate() {
            visit(&[person.name.as_deref()], &mut person.origin, Some(Cause::Vassal(Id::new(manor), Id::new(index))));
        }
        events(own, visit);
    }
    let land = kingdom.land_mut();
    for (index, manor) in land.manors.iter_mut().enumerate() {
        visit(&[Some(&manor.name)], &mut manor.origin, Some(Cause::Manor(Id::new(index))));
        for village in manor.villages.iter().filter(|village| village.hidden_with_manor) {
            let village = Arc::make_mut(&mut land.settlements[village.settlement.index()]);
            visit(&[Some(&manor.name)], &mut village.origin, None);
        }
    }
    for (index, hex) in Arc::make_mut(&mut land.hexes).iter_mut().map(Arc::make_mut).enumerate() {
        visit(&[Some(&hex.label), hex.name.as_deref()], &mut hex.origin, Some(Cause::Hex(Id::new(index))));
    }
    for (index, town) in land.settlements.iter_mut().map(Arc::make_mut).enumerate() {
        let id = Id::new(index);
        visit(&[Some(&town.name)], &mut town.origin, Some(Cause::Settlement(id)));
        for (index, held) in town.attributes.iter_mut().enumerate() {
            let names = [Some(rules.attributes.name(held.kind))];
            visit(&names, &mut held.origin, Some(Cause::Attribute(id, Id::new(index))));
        }
        town.districts.iter_mut().for_each(|district| visit(&[district.name.as_deref()], &mut district.origin, None));
        for (index, built) in town.buildings.iter_mut().enumerate() {
            let names = [built.name.as_deref().or(Some(rules.buildings.name(built.kind)))];
            visit(&names, &mut built.origin, Some(Cause::Building(id, Id::new(index))));
        }
    }
}

fn each_origin_abroad(kingdom: &mut Kingdom, visit: Visit) {
    let affairs = kingdom.affairs_mut();
    for (index, realm) in affairs.realms.iter_mut().enumerate() {
        let (names, id) = ([Some(&*realm.name)], Id::new(index));
        visit(&names, &mut realm.origin, Some(Cause::Realm(id, Tie::Itself)));
        visit(&names, &mut realm.agreed, None);
        realm.embassy.iter_mut().for_each(|(_, bought)| visit(&names, bought, None));
        affairs
            .routes
            .iter_mut()
            .filter(|route| route.to == id)
            .for_each(|route| visit(&names, &mut route.origin, None));
    }
    affairs.expeditions.iter_mut().for_each(|party| visit(&[party.name.as_deref()], &mut party.origin, None));
    affairs.endowments.iter_mut().for_each(|endowed| visit(&[endowed.name.as_deref()], &mut endowed.origin, None));
    affairs.commissions.iter_mut().for_each(|work| visit(&[Some(&work.item)], &mut work.origin, None));
}
