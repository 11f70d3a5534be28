//! The state that an action can change, and how one copy of it follows the changes made to another.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::kingdom::{
    Affairs, Army, Books, Cause, Command, District, HeldAttribute, Hex, Item, Kingdom, Land, Manor, Origin,
    PlacedBuilding, Realm, Seat, Settlement, Tie, Title, position,
};
use crate::rules::war::Rated;
use crate::rules::{Edict, Id, Level, Role};
use crate::source::{Span, Spanned};

/// The balances are left out, since the players are told every total.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    land: Arc<Land>,
    items: Arc<Vec<Item>>,
    armies: Arc<Vec<Army>>,
    affairs: Arc<Affairs>,
    edicts: Vec<Option<(Id<Level>, Option<Span>)>>,
    crown: Crown,
    /// The kingdom's, and then each manor's.
    books: Vec<BookFacts>,
}

#[derive(Clone, Debug, Default)]
struct Crown {
    capital: Option<Id<Settlement>>,
    title: Option<Title>,
    highest_rank: usize,
}

#[derive(Clone, Debug, Default)]
struct BookFacts {
    seats: Vec<Seat>,
    next_consumption: Vec<(i64, Cause)>,
    spoilage: i64,
}

/// The least that is kept secret or revealed as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    /// A hex, settlement, building, attribute, manor, army or realm.
    Thing(Cause),
    CountedLand,
    /// By its entry. Only its sale can be a secret of its own.
    Item(Id<Settlement>, Span),
    /// The same for the end of a trade route or an expedition.
    Venture(Span),
    Edict(Id<Edict>),
    /// The capital and the ruler's title.
    Crown,
    Seat(Option<Id<Manor>>, Id<Role>),
    NextConsumption(Option<Id<Manor>>),
}

impl Part {
    /// The thing with which it is hidden.
    pub fn subject(self) -> Option<Cause> {
        match self {
            Self::Thing(thing) => Some(thing),
            Self::Item(town, _) => Some(Cause::Settlement(town)),
            Self::Seat(manor, _) | Self::NextConsumption(manor) => manor.map(Cause::Manor),
            Self::CountedLand | Self::Venture(_) | Self::Edict(_) | Self::Crown => None,
        }
    }
}

/// Asked about each part that has changed.
type IsTold<'a> = &'a mut dyn FnMut(Part) -> bool;

impl Facts {
    pub fn of(kingdom: &Kingdom) -> Self {
        let books = |own: &Arc<Books>| BookFacts {
            seats: own.seats.clone(),
            next_consumption: own.next_consumption.clone(),
            spoilage: own.spoilage,
        };
        let realm = kingdom.books(None);
        let (title, highest_rank) = (realm.repute.title.clone(), realm.repute.highest_rank);
        Self {
            land: kingdom.land.clone(),
            items: kingdom.items.clone(),
            armies: realm.armies.clone(),
            affairs: realm.affairs.clone(),
            edicts: realm.edicts.clone(),
            crown: Crown { capital: realm.capital, title, highest_rank },
            books: kingdom.books.iter().map(books).collect(),
        }
    }

    pub fn write_to(self, kingdom: &mut Kingdom) {
        (kingdom.land, kingdom.items) = (self.land, self.items);
        let (realm, Crown { capital, title, highest_rank }) = (kingdom.books_mut(None), self.crown);
        (realm.armies, realm.affairs, realm.edicts) = (self.armies, self.affairs, self.edicts);
        (realm.capital, realm.repute.title, realm.repute.highest_rank) = (capital, title, highest_rank);
        for (own, books) in kingdom.books.iter_mut().map(Arc::make_mut).zip(self.books) {
            (own.seats, own.next_consumption, own.spoilage) = (books.seats, books.next_consumption, books.spoilage);
        }
    }

    pub fn seat(&self, manor: Option<Id<Manor>>, role: Id<Role>) -> Option<&Seat> {
        self.books.get(position(manor))?.seats.get(role.index())
    }

    pub fn is_claimed(&self, hex: Id<Hex>) -> bool {
        self.land.hexes.get(hex.index()).is_some_and(|hex| hex.claimed)
    }

    /// Takes over the claim of a hex, and nothing else about it.
    pub fn learn_of_claim(&mut self, real: &Self, hex: Id<Hex>) {
        let (known, real) = (&mut Arc::make_mut(&mut self.land)[hex], &real.land[hex]);
        (known.claimed, known.claimed_in) = (real.claimed, real.claimed_in);
    }

    pub fn item(&self, entry: Span) -> Option<&str> {
        self.items.iter().find(|item| item.origin.span() == entry).map(|item| &*item.name)
    }

    pub fn level(&self, edict: Id<Edict>) -> Option<Id<Level>> {
        self.edicts.get(edict.index())?.map(|(level, _)| level)
    }

    pub fn arms_otherwise(&self, other: &Self, army: Id<Army>) -> bool {
        self.armies.get(army.index()).zip(other.armies.get(army.index())).is_some_and(|(ours, theirs)| {
            values_differ(&ours.command, &theirs.command, commander)
                || ours.tactics != theirs.tactics
                || lists_differ(&ours.resources, &theirs.resources, rating)
        })
    }

    /// Makes each change from `before` to `after` that is told. New things always come over: their origins hide them.
    pub fn follow(&mut self, before: &Self, after: &Self, is_told: IsTold) {
        if !Arc::ptr_eq(&before.land, &after.land) {
            follow_land(Arc::make_mut(&mut self.land), &before.land, &after.land, is_told);
        }
        if !Arc::ptr_eq(&before.armies, &after.armies) {
            let is_told = |army| is_told(Part::Thing(Cause::Army(Id::new(army))));
            follow_each(Arc::make_mut(&mut self.armies), &before.armies, &after.armies, is_told);
        }
        if !Arc::ptr_eq(&before.affairs, &after.affairs) {
            follow_affairs(Arc::make_mut(&mut self.affairs), &before.affairs, &after.affairs, is_told);
        }
        if !Arc::ptr_eq(&before.items, &after.items) {
            follow_items(Arc::make_mut(&mut self.items), &before.items, &after.items, is_told);
        }
        follow_each(&mut self.edicts, &before.edicts, &after.edicts, |edict| is_told(Part::Edict(Id::new(edict))));
        if before.crown.differs(&after.crown) && is_told(Part::Crown) {
            self.crown.follow(&before.crown, &after.crown);
        }
        self.books.extend(after.books.iter().skip(self.books.len()).cloned());
        for (at, ((known, before), after)) in self.books.iter_mut().zip(&before.books).zip(&after.books).enumerate() {
            let manor = at.checked_sub(1).map(Id::new);
            follow_each(&mut known.seats, &before.seats, &after.seats, |role| {
                is_told(Part::Seat(manor, Id::new(role)))
            });
            if before.differs(after) && is_told(Part::NextConsumption(manor)) {
                known.follow(before, after);
            }
        }
    }
}

fn follow_land(known: &mut Land, before: &Land, after: &Land, is_told: IsTold) {
    let is_recounted = (&before.counted, &before.counted_features) != (&after.counted, &after.counted_features);
    if is_recounted && is_told(Part::CountedLand) {
        follow_counts(&mut known.counted, &before.counted, &after.counted);
        follow_counts(&mut known.counted_features, &before.counted_features, &after.counted_features);
    }
    let mut is_told = |thing| is_told(Part::Thing(thing));
    if !Arc::ptr_eq(&before.hexes, &after.hexes) {
        follow_each(Arc::make_mut(&mut known.hexes), &before.hexes, &after.hexes, |at| {
            is_told(Cause::Hex(Id::new(at)))
        });
    }
    follow_each(&mut known.manors, &before.manors, &after.manors, |at| is_told(Cause::Manor(Id::new(at))));
    let (towns, olds, news) = (&mut known.settlements, &before.settlements, &after.settlements);
    follow_each(towns, olds, news, |at| is_told(Cause::Settlement(Id::new(at))));
    for (at, (before, after)) in olds.iter().zip(news).enumerate().filter(|(_, (old, new))| !Arc::ptr_eq(old, new)) {
        let (town, known) = (Id::new(at), Arc::make_mut(&mut towns[at]));
        follow_each(&mut known.districts, &before.districts, &after.districts, |_| is_told(Cause::Settlement(town)));
        let building = |at| is_told(Cause::Building(town, Id::new(at)));
        follow_each(&mut known.buildings, &before.buildings, &after.buildings, building);
        let attribute = |at| is_told(Cause::Attribute(town, Id::new(at)));
        follow_each(&mut known.attributes, &before.attributes, &after.attributes, attribute);
    }
}

fn follow_items(known: &mut Vec<Item>, before: &[Item], after: &[Item], is_told: IsTold) {
    let entry = |item: &Item| item.origin.span();
    follow_list(known, before, after, entry, |item| is_told(Part::Item(item.settlement, entry(item))));
    // An upgraded shop hands its stock on.
    let shops: HashMap<Span, _> = before.iter().map(|item| (entry(item), item.shop)).collect();
    for moved in after.iter().filter(|item| shops.get(&entry(item)).is_some_and(|&shop| shop != item.shop)) {
        if is_told(Part::Item(moved.settlement, entry(moved))) {
            known.iter_mut().filter(|item| entry(item) == entry(moved)).for_each(|item| item.shop = moved.shop);
        }
    }
}

fn follow_affairs(known: &mut Affairs, before: &Affairs, after: &Affairs, is_told: IsTold) {
    let realm = |at| is_told(Part::Thing(Cause::Realm(Id::new(at), Tie::Itself)));
    follow_each(&mut known.realms, &before.realms, &after.realms, realm);
    let mut ends = |origin: &Origin| is_told(Part::Venture(origin.span()));
    follow_list(&mut known.routes, &before.routes, &after.routes, |it| it.origin.span(), |it| ends(&it.origin));
    let (known, before, after) = (&mut known.expeditions, &before.expeditions, &after.expeditions);
    follow_list(known, before, after, |it| it.origin.span(), |it| ends(&it.origin));
}

/// For a list in which a position is an id.
fn follow_each<T: Follow>(known: &mut Vec<T>, before: &[T], after: &[T], mut is_told: impl FnMut(usize) -> bool) {
    known.extend(after.iter().skip(known.len()).cloned());
    for (at, (before, after)) in before.iter().zip(after).enumerate() {
        if before.differs(after) && is_told(at) {
            known[at].follow(before, after);
        }
    }
}

/// For a list whose members come and go. Each keeps its place, or the order would show what was touched.
fn follow_list<T: Clone, K: Eq + Hash>(
    known: &mut Vec<T>,
    before: &[T],
    after: &[T],
    key: impl Fn(&T) -> K,
    mut goes: impl FnMut(&T) -> bool,
) {
    if !lists_differ(before, after, &key) {
        return;
    }
    let [old, new] = [before, after].map(|list| list.iter().map(&key).collect::<HashSet<K>>());
    known.retain(|one| new.contains(&key(one)) || !old.contains(&key(one)) || !goes(one));
    let had: HashSet<K> = known.iter().map(&key).collect();
    for (at, one) in after.iter().enumerate().filter(|(_, one)| !old.contains(&key(one)) && !had.contains(&key(one))) {
        let is_last = after[at..].iter().all(|later| !old.contains(&key(later)));
        known.insert(if is_last { known.len() } else { at.min(known.len()) }, one.clone());
    }
}

fn lists_differ<T, K: Eq>(before: &[T], after: &[T], key: impl Fn(&T) -> K) -> bool {
    !before.iter().map(&key).eq(after.iter().map(&key))
}

type Counts<K> = [(K, Spanned<i64>)];

fn follow_counts<K: Copy + PartialEq>(known: &mut Vec<(K, Spanned<i64>)>, before: &Counts<K>, after: &Counts<K>) {
    if known == before {
        return after.clone_into(known);
    }
    for &(key, count) in after {
        let old = before.iter().find(|(other, _)| *other == key).map_or(0, |(_, old)| old.value);
        crate::kingdom::land::tally(known, key, count.value - old, count.span);
    }
}

trait Follow: Clone {
    fn differs(&self, other: &Self) -> bool;

    /// Changes what differs between `before` and `after`, and nothing else.
    fn follow(&mut self, before: &Self, after: &Self);
}

impl<T: Follow> Follow for Arc<T> {
    fn differs(&self, other: &Self) -> bool {
        !Arc::ptr_eq(self, other) && T::differs(self, other)
    }

    fn follow(&mut self, before: &Self, after: &Self) {
        Arc::make_mut(self).follow(before, after);
    }
}

impl Follow for Option<(Id<Level>, Option<Span>)> {
    fn differs(&self, other: &Self) -> bool {
        self != other
    }

    fn follow(&mut self, _: &Self, after: &Self) {
        *self = *after;
    }
}

fn values_differ<T, K: PartialEq>(before: &T, after: &T, key: impl Fn(&T) -> K) -> bool {
    key(before) != key(after)
}

/// Every field must be named, so a new one does not compile until it is decided whether a change to it can be secret.
/// `values` are replaced, `amounts` rise and fall, `lists` gain and lose members, and the `rest` are always true.
macro_rules! follow {
    ($($type:ident {
        values: [$($value:ident $(by $view:expr)?),*],
        $(amounts: [$($amount:ident),*],)?
        $(lists: [$($list:ident by $key:expr),*],)?
        rest: [$($rest:ident),*]
    })+) => {$(
        impl Follow for $type {
            fn differs(&self, other: &Self) -> bool {
                let Self { $($value: _,)* $($($amount: _,)*)? $($($list: _,)*)? $($rest: _,)* } = self;
                $(follow!(@differ self.$value, other.$value $(, $view)?) ||)*
                $($(self.$amount != other.$amount ||)*)?
                $($(lists_differ(&self.$list, &other.$list, $key) ||)*)? false
            }

            fn follow(&mut self, before: &Self, after: &Self) {
                $(if follow!(@differ before.$value, after.$value $(, $view)?) {
                    self.$value.clone_from(&after.$value);
                })*
                $($(self.$amount = (self.$amount + after.$amount - before.$amount).max(0);)*)?
                $($(follow_list(&mut self.$list, &before.$list, &after.$list, $key, |_| true);)*)?
            }
        }
    )+};
    (@differ $before:expr, $after:expr) => { $before != $after };
    (@differ $before:expr, $after:expr, $view:expr) => { values_differ(&$before, &$after, $view) };
}

fn rating<T>(rated: &Rated<T>) -> (Id<T>, Option<i64>, Option<Arc<str>>) {
    (rated.id, rated.rating, rated.choice.clone())
}

fn commander(command: &Command) -> impl PartialEq + use<> {
    let officer = if let Command::Named(officer) = command { Some(officer) } else { None };
    (std::mem::discriminant(command), officer.map(|officer| (officer.origin.span(), officer.boons.len())))
}

follow! {
    Crown { values: [capital, title by |title| title.as_ref().map(|title| title.span), highest_rank], rest: [] }
    BookFacts { values: [], amounts: [spoilage], lists: [next_consumption by |&scale| scale], rest: [seats] }
    Seat { values: [holders, unsettled_until, killed], rest: [absent, covered, span] }
    Hex {
        values: [claimed, claimed_in, cut_off],
        lists: [has by |has| has.value],
        rest: [label, name, position, terrain, origin]
    }
    Settlement {
        values: [ours],
        amounts: [squares],
        lists: [rubble by |rubble| (rubble.of, rubble.lots), seams by |&seam| seam],
        rest: [name, hex, terrain, districts, buildings, kind, attributes, manor, doubtful, unseen_value, origin, summary]
    }
    District { values: [water], rest: [name, ready, origin] }
    PlacedBuilding {
        values: [condition, spell_level, closes],
        amounts: [exhibit],
        lists: [spent by |&kind| kind],
        rest: [
            kind, name, picture, district, spot, written_at, work, replaces, wooden, alignment, boosts, slot, origin
        ]
    }
    HeldAttribute { values: [ended, passed], rest: [kind, until, figure, origin] }
    Manor {
        values: [advanced, seat, rising by |rising| rising.map(|(seat, _)| seat), troops, holiday],
        rest: [name, place, villages, begun, months_away, was_supported, origin]
    }
    Army {
        values: [
            owner, size, command by commander, morale, active, garrison, hex, routed, diseased, forage, double_pay,
            gone, sallied, ransom, spare_tactics
        ],
        amounts: [wounds, arrears],
        lists: [tactics by |&tactic| tactic, resources by rating],
        rest: [
            name, origin, like, cr, hit_die, soldiers, class, level, alignment, speed, ranged, mercenary, conscripts,
            abilities, immune, offsets, orders
        ]
    }
    Realm {
        values: [
            ruler, alignment, size, attitude, relation, treaty, alliance, sponsor, vassal, subdued_for, at_war, united,
            goodwill by |goodwill| goodwill.as_ref().map(|&(_, until)| until),
            figures, agreed by Origin::span, embassy by |house| house.as_ref().map(|(_, bought)| bought.span())
        ],
        lists: [grudges by |&it| it, hexes by |&hex| hex, regards by |&it| it, refusals by |&it| it],
        rest: [name, treasury, unrest, origin]
    }
}
