//! Claims, improvements, new settlements and further districts.

use std::collections::{HashMap, HashSet};

use super::Subject;
use super::trial::{Trial, Verdict, free_name, table};
use crate::kingdom::land::{countryside, features, frontier};
use crate::kingdom::settlements::sites;
use crate::kingdom::{Hex, Kingdom, Where, lookup};
use crate::rules::{Feature, Id, Step, Terrain};
use crate::source::{Diagnostic, Span};

pub fn weigh_all(trial: &Trial) -> Vec<(Subject, Verdict)> {
    let mut verdicts = Vec::new();
    for step in [Step::Claim, Step::Improve, Step::Settle] {
        let Some(kingdom) = trial.kingdom_at(step) else { continue };
        let subjects = match step {
            Step::Claim => claims(kingdom),
            Step::Improve => improvements(kingdom),
            _ => new_sites(kingdom),
        };
        let (around, name) =
            (Surroundings::of(kingdom), free_name("New town", |it| lookup::find_settlement(kingdom, it).is_some()));
        verdicts.extend(trial.with_each(
            subjects,
            |subject| check(kingdom, subject),
            |subject| around.likeness(subject),
            |subject| entry(kingdom, subject, &name),
        ));
        if step == Step::Settle {
            let offers = verdicts.iter_mut().filter_map(|(_, verdict)| verdict.as_mut().ok());
            offers.for_each(|offer| offer.terms.extend(preparation(kingdom, offer.subject)));
        }
    }
    verdicts
}

fn claims(kingdom: &Kingdom) -> Vec<Subject> {
    let land = kingdom.land();
    // A hex that the players do not know has no label in their kingdom.
    let listed =
        land.all_hexes().filter(|(_, hex)| !hex.claimed && !hex.label.is_empty()).map(|(id, _)| Where::Hex(id));
    let counted =
        kingdom.rules.terrain.iter().filter(|_| land.is_kept_as_counts()).map(|(id, _)| Where::Counted(Some(id)));
    listed.chain(counted).map(Subject::Claim).collect()
}

fn improvements(kingdom: &Kingdom) -> Vec<Subject> {
    let kinds = kingdom.rules.features.iter().filter(|(_, feature)| feature.is_improvement());
    kinds.flat_map(|(kind, _)| own_land(kingdom).map(move |place| Subject::Improvement(kind, place))).collect()
}

fn new_sites(kingdom: &Kingdom) -> Vec<Subject> {
    let districts = kingdom.land().towns().map(|(id, _)| Subject::District(id));
    own_land(kingdom).map(Subject::Settlement).chain(districts).collect()
}

fn own_land(kingdom: &Kingdom) -> impl Iterator<Item = Where> {
    let land = kingdom.land();
    // Land without a terrain could be of any.
    let could_be =
        move |terrain| land.counted.iter().any(|(own, count)| count.value > 0 && own.is_none_or(|t| t == terrain));
    let counted = kingdom.rules.terrain.iter().filter(move |&(id, _)| could_be(id));
    land.claimed().map(|(id, _)| Where::Hex(id)).chain(counted.map(|(id, _)| Where::Counted(Some(id))))
}

fn check(kingdom: &Kingdom, subject: Subject) -> Vec<Diagnostic> {
    let span = Span::default();
    match subject {
        Subject::Claim(place) => frontier::check_claim(kingdom, place, span),
        Subject::Improvement(kind, place) => features::check_improvement(kingdom, kind, place, span),
        Subject::Settlement(place) => sites::check_settle(kingdom, place, None, None, span),
        _ => Vec::new(),
    }
}

/// `new_name` is one that no settlement has.
fn entry(kingdom: &Kingdom, subject: Subject, new_name: &str) -> toml::Value {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let site = match subject.land() {
        Some(Where::Hex(hex)) => ("hex", Some((*land[hex].label).into())),
        place => ("terrain", place.and_then(|it| land.terrain_of(it)).map(|id| rules.terrain.name(id).into())),
    };
    match subject {
        Subject::Improvement(kind, _) => table([("type", Some(rules.features.name(kind).into())), site]),
        Subject::Settlement(_) => table([("name", Some(new_name.into())), site]),
        _ => subject.place(kingdom).map_or_else(|| table([site]), Into::into),
    }
}

fn preparation(kingdom: &Kingdom, subject: Subject) -> Option<String> {
    let (place, is_further) = match subject {
        Subject::Settlement(place) => (place, false),
        Subject::District(id) => {
            let town = &kingdom.land()[id];
            (town.hex.map_or(Where::Counted(town.terrain), Where::Hex), true)
        }
        _ => return None,
    };
    Some(match sites::price(kingdom, place, is_further)? {
        (_, 0) => "ready to build on at once".into(),
        (_, 1) => "ready to build on in a month".into(),
        (_, months) => format!("ready to build on in {months} months"),
    })
}

/// All on which the price and the effect of work in a hex depend: the improvement, the terrain, what is there, and the
/// buildings that reach it.
type Likeness<'a> = (Option<Id<Feature>>, Option<Id<Terrain>>, Vec<Id<Feature>>, &'a [usize]);

struct Surroundings<'a> {
    kingdom: &'a Kingdom,
    settled: HashSet<Id<Hex>>,
    /// For each hex, the positions in [`countryside::reaches`] of those that hold it.
    reached_by: HashMap<Id<Hex>, Vec<usize>>,
    /// What buildings draw on from afar, such as mines…
    served: Vec<Id<Feature>>,
    /// …and what connects the two, such as roads.
    links: Vec<Id<Feature>>,
}

impl<'a> Surroundings<'a> {
    fn of(kingdom: &'a Kingdom) -> Self {
        let (mut reached_by, mut served, mut links) = (HashMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
        for (position, (service, hexes)) in countryside::reaches(kingdom).enumerate() {
            hexes.into_iter().for_each(|hex| reached_by.entry(hex).or_default().push(position));
            served.extend(Some(service.feature).filter(|feature| !served.contains(feature)));
            links.extend(service.along.iter().filter(|link| !links.contains(*link)).collect::<Vec<_>>());
        }
        let settled = kingdom.land().all_towns().filter_map(|(_, town)| town.hex).collect();
        Self { kingdom, settled, reached_by, served, links }
    }

    fn reached_by(&self, hex: Id<Hex>) -> &[usize] {
        self.reached_by.get(&hex).map_or(&[], Vec::as_slice)
    }

    /// None where the very place may matter.
    fn likeness(&self, subject: Subject) -> Option<Likeness<'_>> {
        let (rules, land, id) = (&*self.kingdom.rules, self.kingdom.land(), subject.land()?.hex()?);
        let new = if let Subject::Improvement(kind, _) = subject { Some(kind) } else { None };
        let has: Vec<Id<Feature>> = land[id].has.iter().map(|has| has.value).collect();
        let beside = |wanted: Vec<Id<Feature>>| land.neighbours(id).filter(move |&it| land[it].has_any(&wanted, rules));
        // An aqueduct may finish a line, a road may bring a mine within reach, and a claim may join lost land.
        let mut channels = has.iter().copied().chain(new).filter(|&it| rules.features[it].carries_water_from.is_some());
        let joins_line = channels.any(|channel| beside(vec![channel]).next().is_some());
        let gains_link = match subject {
            Subject::Claim(_) => land[id].has_any(&self.links, rules),
            _ => new.is_some_and(|new| rules.feature_serves_as(new, &self.links)),
        };
        let joins_roads = gains_link && {
            let networks: HashSet<_> = beside(self.links.clone()).map(|hex| self.reached_by(hex)).collect();
            networks.len() > 1
                || land[id].has_any(&self.served, rules)
                || land.neighbours(id).any(|it| self.settled.contains(&it))
        };
        let joins_land = land.neighbours(id).chain([id]).any(|hex| land[hex].cut_off.is_some());
        let is_special = self.settled.contains(&id) || joins_line || joins_roads || joins_land;
        (!is_special).then(|| (new, land[id].terrain, has, self.reached_by(id)))
    }
}
