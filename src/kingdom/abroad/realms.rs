//! A foreign realm: how hard it is to win over, and what agreements with it are worth.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::campaign::{Aim, Alignment, Balance, Headline};
use crate::kingdom::council::fame;
use crate::kingdom::{Category, Cause, Hex, Kingdom, Origin, TermSink};
use crate::rules::abroad::{Attitude, Diplomacy, Relation};
use crate::rules::{Building, Goodwill, Id, Stat};

#[derive(Clone, Debug, Default)]
pub struct Realm {
    pub name: Arc<str>,
    pub ruler: Option<Arc<str>>,
    pub alignment: Alignment,
    pub size: i64,
    /// What the map shows it holding, unless the kingdom claims them.
    pub hexes: Vec<Id<Hex>>,
    /// Apart from `grudges`.
    pub attitude: Attitude,
    /// Steps of attitude that pass, each with the turn in which it has passed.
    pub grudges: Vec<(i64, i64)>,
    /// What a visit has earned the kingdom there, and the last turn of that.
    pub goodwill: Option<(Goodwill, i64)>,
    pub relation: Relation,
    pub treaty: Balance,
    pub alliance: Balance,
    /// The building that houses the kingdom's embassy there, and the entry that bought it.
    pub embassy: Option<(Id<Building>, Origin)>,
    pub sponsor: bool,
    pub vassal: bool,
    /// While a conquered vassal is not at peace: the Loyalty checks passed in a row.
    pub subdued_for: Option<i64>,
    pub at_war: bool,
    /// Whether it has become part of the kingdom.
    pub united: bool,
    /// How it stands with third realms.
    pub regards: Vec<(Id<Realm>, Regard)>,
    /// Offers that it has refused, each with the first turn in which it will hear them again.
    pub refusals: Vec<(Aim, i64)>,
    /// Those of its figures that are known.
    pub figures: IndexMap<Stat, i64>,
    pub treasury: i64,
    pub unrest: i64,
    pub origin: Origin,
    /// The entry that last set its relation or made it a vassal; a hidden one keeps that a secret.
    pub agreed: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Regard {
    Ally,
    Treaty,
    Enemy,
}

/// What a term or a change has to do with a realm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tie {
    Itself,
    Dealings,
    Agreement(Relation),
    Trade,
    Spies,
}

impl Tie {
    pub fn title(self, realm: &str) -> String {
        let words = match self {
            Self::Itself => return realm.to_owned(),
            Self::Dealings | Self::Agreement(Relation::None) => "Dealings with",
            Self::Agreement(Relation::Embassy) => "Embassy in",
            Self::Agreement(Relation::Treaty) => "Treaty with",
            Self::Agreement(Relation::Alliance) => "Alliance with",
            Self::Trade => "Trade with",
            Self::Spies => "Spies in",
        };
        format!("{words} {realm}")
    }
}

impl Realm {
    pub fn attitude_in(&self, turn: i64) -> Attitude {
        self.attitude.shifted(self.grudges.iter().filter(|&&(_, end)| turn < end).map(|&(steps, _)| steps).sum())
    }

    pub fn goodwill_in(&self, turn: i64) -> Goodwill {
        self.goodwill.filter(|&(_, last)| turn <= last).map(|(goodwill, _)| goodwill).unwrap_or_default()
    }

    /// What binds it to the kingdom, in a few words each.
    pub fn ties(&self) -> Vec<String> {
        let standing = [
            (self.sponsor, "sponsor"),
            (self.vassal, if self.subdued_for.is_some() { "restless vassal" } else { "vassal" }),
        ];
        let agreement = match (self.relation, self.balance(self.relation)) {
            (Relation::None, _) => None,
            (relation, Balance::Balanced) => Some(relation.to_string()),
            (relation, terms) => Some(format!("{terms} {relation}")),
        };
        standing.into_iter().filter(|&(holds, _)| holds).map(|(_, tie)| tie.to_owned()).chain(agreement).collect()
    }

    /// The terms of the treaty or the alliance.
    pub fn balance(&self, relation: Relation) -> Balance {
        if relation == Relation::Alliance { self.alliance } else { self.treaty }
    }
}

/// The DC of an envoy's check, before gifts. A threat takes no account of Fame and Infamy.
pub fn diplomacy_dc(kingdom: &Kingdom, rules: &Diplomacy, id: Id<Realm>, is_threat: bool) -> i64 {
    let realm = kingdom.realm(id);
    let (ours, theirs) = (kingdom.alignment.axes(), realm.alignment.axes());
    let apart = |a: usize, b: usize| rules.alignment.get(a.abs_diff(b)).copied().unwrap_or(0);
    let goodwill = realm.goodwill_in(kingdom.turn);
    let fame = fame::score(kingdom, Headline::Fame) + kingdom.rules.fame.as_ref().map_or(0, |_| goodwill.fame);
    let repute = if is_threat { 0 } else { fame::score(kingdom, Headline::Infamy) - fame };
    let third_parties = kingdom.realms().map(|(other, _)| third_party(kingdom, rules, id, other));
    rules.dc
        + realm.size / rules.size_per
        + kingdom.size() / rules.size_per
        + apart(ours.0, theirs.0)
        + apart(ours.1, theirs.1)
        + third_parties.sum::<i64>()
        + (Attitude::Helpful as i64 - realm.attitude_in(kingdom.turn) as i64) * rules.attitude_step
        + repute
        - goodwill.checks
}

/// Either realm's entry may say how the two stand.
pub fn regard_between(kingdom: &Kingdom, one: Id<Realm>, other: Id<Realm>) -> Option<Regard> {
    let regard = |of, to| kingdom.realm(of).regards.iter().find(|&&(id, _)| id == to).map(|&(_, regard)| regard);
    regard(one, other).or(regard(other, one))
}

fn third_party(kingdom: &Kingdom, rules: &Diplomacy, target: Id<Realm>, other: Id<Realm>) -> i64 {
    let (table, ours) = (&rules.third_parties, kingdom.realm(other).relation);
    match (regard_between(kingdom, target, other), ours) {
        (None, _) | (_, Relation::None) => 0,
        (Some(Regard::Enemy), _) => table.with_enemy.get(ours as usize - 1).copied().unwrap_or(0),
        (_, Relation::Embassy) => 0,
        (Some(Regard::Ally), Relation::Alliance) => table.both_allied,
        (Some(Regard::Ally), Relation::Treaty) => table.treaty_with_ally,
        (Some(Regard::Treaty), _) => table.both_treaties,
    }
}

pub fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let Some(rules) = &kingdom.rules.special_edicts.diplomacy else { return };
    let mut add = |id: Id<Realm>, relation: Relation, origin: &Origin, stat: Stat, amount: i64| {
        let mut from = terms.from(Category::Realms, Cause::Realm(id, Tie::Agreement(relation)), Some(origin.span()));
        from.term.hidden = origin.is_hidden() || kingdom.realm(id).agreed.is_hidden();
        from.add(stat, amount);
    };
    for (id, &(kind, ref bought)) in kingdom.realms().filter_map(|(id, realm)| Some((id, realm.embassy.as_ref()?))) {
        let own = kingdom.rules.buildings[kind].figures.iter().filter(|(stat, _)| {
            !stat.is_local() && *stat != Stat::Population || Stat::SETTLEMENT_MODIFIERS.contains(stat)
        });
        own.chain(rules.embassy.housed.iter())
            .for_each(|(stat, amount)| add(id, Relation::Embassy, bought, stat, amount));
    }
    for share in shares(kingdom) {
        add(share.realm, share.relation, &kingdom.realm(share.realm).agreed, share.stat, share.amount());
    }
}

/// The part of a realm's figure that a treaty or an alliance adds to the kingdom's.
pub struct Share {
    pub realm: Id<Realm>,
    relation: Relation,
    pub stat: Stat,
    theirs: i64,
    pub percent: i64,
    /// What is taken off, for any agreement of its kind but the first.
    pub less: i64,
}

impl Share {
    pub fn amount(&self) -> i64 {
        (self.theirs * self.percent / 100 - self.less).max(0)
    }
}

pub fn shares(kingdom: &Kingdom) -> impl Iterator<Item = Share> {
    let kinds = kingdom.rules.special_edicts.diplomacy.iter().flat_map(|rules| {
        let kinds = [(Relation::Treaty, rules.treaty.raises), (Relation::Alliance, rules.alliance.raises)];
        kinds.into_iter().filter_map(move |(relation, stat)| Some((&rules.shares, relation, stat?)))
    });
    kinds.flat_map(move |(shares, relation, stat)| {
        let partners = kingdom.realms().filter(move |(_, realm)| realm.relation >= relation);
        partners.enumerate().map(move |(position, (id, realm))| {
            let percent = match realm.balance(relation) {
                Balance::Balanced => shares.balanced,
                Balance::Favorable => shares.favorable,
                Balance::Unfavorable => shares.unfavorable,
            };
            let theirs = realm.figures.get(&stat).or(realm.figures.get(&Stat::Economy)).copied().unwrap_or(0);
            Share { realm: id, relation, stat, theirs, percent, less: if position == 0 { 0 } else { shares.further } }
        })
    })
}
