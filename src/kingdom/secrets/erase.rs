//! Takes every hidden thing out of a kingdom. One that has an id leaves a blank in its place, so that ids hold.

use std::sync::Arc;

use crate::campaign::Notes;
use crate::kingdom::{
    Army, Books, Cause, Command, Condition, District, HeldAttribute, Kingdom, Manor, Origin, Person, PlacedBuilding,
    Progress, Realm, Reason, RunningEvent, Scope, Settlement, Spot, Tie, Where,
};
use crate::rules::war::{Cr, Troops};
use crate::rules::{Id, Stat};
use crate::source::own_name;

fn blank() -> Origin {
    Origin { notes: Notes { hidden: true, ..Notes::default() }, ..Origin::default() }
}

pub(super) fn hidden_things(known: &mut Kingdom) {
    let real = known.clone();
    let is_hidden = |thing| real.is_hidden_at(thing, real.turn);
    land(known, &real);
    for (id, _) in real.land().all_towns() {
        settlement(known, &real, id);
    }
    known.capital = known.capital.filter(|&town| !is_hidden(Cause::Settlement(town)));
    known.capital = known.capital.or_else(|| known.land().towns().next().map(|(id, _)| id));
    Arc::make_mut(&mut known.items).retain(|item| !item.is_hidden(&real));
    known.withdrawn_items = Arc::default();
    Arc::make_mut(&mut known.notables)
        .retain(|it| !it.origin.is_hidden() && !is_hidden(Cause::Settlement(it.settlement)));
    for (at, _) in real.reasons.iter().enumerate().filter(|(_, reason)| reason.origin.is_hidden()) {
        Arc::make_mut(&mut known.reasons)[at] = Reason { why: None, origin: blank() };
    }
    for (id, edict) in real.rules.edicts.iter() {
        if real.level(id).is_some_and(|level| is_hidden(Cause::Edict(id, level))) {
            known.edicts[id.index()] = edict.default_level().map(|level| (level, None));
        }
    }
    books(known, &real);
    manors(known, &real);
    armies(known, &real);
    abroad(known, &real);
}

fn land(known: &mut Kingdom, real: &Kingdom) {
    let is_secret = |kind| real.is_hidden_at(Cause::Feature(kind, None), real.turn);
    for (id, hex) in real.land().all_hexes() {
        if hex.origin.is_hidden() {
            known.land_mut().erase_hex(id, blank());
        } else if hex.has.iter().any(|has| is_secret(has.value)) {
            known.land_mut()[id].has.retain(|has| !is_secret(has.value));
        }
    }
    known.land_mut().counted_features.retain(|&(kind, _)| !is_secret(kind));
}

fn settlement(known: &mut Kingdom, real: &Kingdom, id: Id<Settlement>) {
    let (town, is_hidden) = (&real.land()[id], |thing| real.is_hidden_at(thing, real.turn));
    let is_unknown = is_hidden(Cause::Settlement(id));
    for at in (0..town.buildings.len()).map(Id::new).filter(|&at| is_hidden(Cause::Building(id, at))) {
        let town = &mut known.land_mut()[id];
        town[at] = PlacedBuilding {
            condition: Condition::Gone,
            ..PlacedBuilding::new(Id::new(0), None, Spot::Unplaced, blank())
        };
        town.rubble.retain(|rubble| rubble.of != at);
        town.buildings.iter_mut().for_each(|built| _ = built.replaces.take_if(|old| *old == at));
    }
    for (at, _) in town.standing().filter(|(_, built)| built.work.is_some_and(|work| work.unseen != 0)) {
        known.land_mut()[id][at].work.iter_mut().for_each(|work| work.price -= std::mem::take(&mut work.unseen));
    }
    for at in (0..town.attributes.len()).filter(|&at| is_hidden(Cause::Attribute(id, Id::new(at)))) {
        known.land_mut()[id].attributes[at] =
            HeldAttribute { kind: Id::new(0), until: None, figure: None, passed: None, ended: true, origin: blank() };
    }
    for (at, _) in town.districts.iter().enumerate().filter(|(_, district)| is_unknown || district.origin.is_hidden()) {
        known.land_mut()[id].districts[at] =
            District { name: None, water: Vec::new(), ready: District::NEVER, origin: blank() };
    }
    if is_unknown {
        let town = &mut known.land_mut()[id];
        (town.name, town.hex, town.terrain, town.kind, town.manor, town.ours, town.squares) = Default::default();
        town.origin = blank();
    } else if town.hex.is_some_and(|hex| is_hidden(Cause::Hex(hex))) {
        known.land_mut()[id].hex = None;
    }
}

/// What a kingdom and a manor both keep. `real` has the same books open.
fn books(own: &mut Books, real: &Kingdom) {
    let is_hidden = |thing| real.is_hidden_at(thing, real.turn);
    for (at, &Person { role, .. }) in real.people.iter().enumerate() {
        if is_hidden(Cause::Leader(role, Id::new(at))) {
            let (name, title, modifier, ability, scores, leadership, skill_ranks) = Default::default();
            let (boosts, origin) = (Stat::CHECKS, blank());
            Arc::make_mut(&mut own.people)[at] = Person {
                role,
                name,
                title,
                pc: None,
                modifier,
                ability,
                scores,
                boosts,
                leadership,
                skill_ranks,
                origin,
            };
        }
    }
    for seat in &mut own.seats {
        seat.absent.retain(|&person| !is_hidden(Cause::Leader(real.person(person).role, person)));
    }
    own.modifiers.retain(|modifier| {
        let is_elsewhere = matches!(modifier.scope, Scope::Settlement(town) if is_hidden(Cause::Settlement(town)));
        !(modifier.hidden || is_elsewhere || is_hidden(modifier.source))
    });
    let is_known = |event: &mut RunningEvent| {
        event.hex = event.known_hex(real);
        event.settlement = event.settlement.filter(|&town| event.aimed_at_town || !is_hidden(Cause::Settlement(town)));
        !event.origin.is_hidden() && !is_hidden(Cause::Event(event.kind))
    };
    own.finds.retain(|find| !find.hidden && !is_hidden(Cause::Settlement(find.settlement)));
    own.events.retain_mut(is_known);
    own.petitions.retain_mut(|petition| is_known(&mut petition.event));
    (own.quiet, own.awarded, own.unread_armies) = (own.seems_quiet, Vec::new(), Vec::new());
}

fn manors(known: &mut Kingdom, real: &Kingdom) {
    for (id, manor) in real.land().all_manors() {
        let own = known.books_mut(Some(id));
        books(own, &real.manor_view(id));
        if manor.origin.is_hidden() {
            let people = own.people.iter().map(|person| Person { name: None, origin: blank(), ..person.clone() });
            *own = Books { people: Arc::new(people.collect()), ..Books::new(own.rules.clone()) };
            known.land_mut()[id] = Manor::new("".into(), Where::Counted(None), blank());
        } else if manor.place.hex().is_some_and(|hex| real.land()[hex].origin.is_hidden()) {
            known.land_mut()[id].place = Where::Counted(None);
        }
        known.land_mut()[id].villages.retain(|village| !real.land()[village.settlement].origin.is_hidden());
    }
}

fn armies(known: &mut Kingdom, real: &Kingdom) {
    let realms = real.affairs.realms.iter().filter(|realm| realm.origin.is_hidden());
    let unknown_realms: Vec<String> = realms.map(|realm| own_name(&realm.name)).collect();
    let nobody = Troops { size: Some(Id::new(0)), cr: Some(Cr::default()), hit_die: Some(0), ..Troops::default() };
    for army in Arc::make_mut(&mut known.armies) {
        if let Some(empty) = Army::of(&real.rules.war, "".into(), None, &nobody).filter(|_| army.origin.is_hidden()) {
            *army = Army { origin: blank(), owner: Some("".into()), gone: true, ..empty };
        }
        if army.owner.as_ref().is_some_and(|owner| unknown_realms.contains(&own_name(owner))) {
            army.owner = Some("".into());
        }
        if army.officer().is_some_and(|officer| officer.origin.is_hidden()) {
            army.command = Command::Ordinary;
        }
    }
}

fn abroad(known: &mut Kingdom, real: &Kingdom) {
    let (affairs, turn) = (known.affairs_mut(), real.turn);
    let knows = |origin: &Origin, thing| !origin.is_hidden() && !real.is_hidden_at(thing, turn);
    // What has ended in secret is still over when its time is up.
    affairs.routes.retain(|route| {
        let (Progress::Outbound { arrives: last, .. } | Progress::Established { last, .. }) = route.progress;
        last > turn && knows(&route.origin, Cause::Settlement(route.from)) && !real.realm(route.to).origin.is_hidden()
    });
    affairs.expeditions.retain(|party| party.returns > turn && !party.origin.is_hidden());
    affairs.expeditions.iter_mut().for_each(|party| party.days += std::mem::take(&mut party.unseen_days));
    affairs.endowments.retain(|it| knows(&it.origin, Cause::Building(it.settlement, it.building)));
    affairs.commissions.retain(|work| knows(&work.origin, Cause::Settlement(work.settlement)));
    affairs.offers.retain(|offer| {
        let places = offer.settlement.map(Cause::Settlement).into_iter();
        let mut places = places.chain(offer.realm.map(|realm| Cause::Realm(realm, Tie::Itself)));
        !offer.hidden && !places.any(|place| real.is_hidden_at(place, turn))
    });
    affairs.realms.iter_mut().for_each(|realm| realm.hexes.retain(|&hex| !real.land()[hex].origin.is_hidden()));
    for realm in affairs.realms.iter_mut().filter(|realm| realm.origin.is_hidden()) {
        *realm = Realm { united: true, origin: blank(), ..Realm::default() };
    }
}
