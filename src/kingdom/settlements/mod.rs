//! A settlement: its districts, its buildings and their wreckage.

pub mod bonuses;
pub mod grid;
pub mod layout;
pub mod limits;
pub mod neighbours;
pub mod placement;
pub mod prices;
pub mod sites;
pub mod traits;

use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::holdings::TownSummary;
use super::{Hex, Manor, Origin};
use crate::campaign::{Alignment, Lots, Side};
use crate::rules::{Attribute, Building, Class, ExoticKind, Id, Rules, Stat, Terrain};
use crate::source::{Span, Text};

/// How long a building's companion spell lasts before it is paid for again, whatever the calendar.
pub const SPELL_MONTHS: i64 = 12;

#[derive(Clone, Debug)]
pub struct Settlement {
    pub name: Arc<str>,
    pub hex: Option<Id<Hex>>,
    pub terrain: Option<Id<Terrain>>,
    /// Never empty.
    pub districts: Vec<District>,
    /// Each border that two districts share, as each of them calls it.
    pub seams: Vec<[(usize, Side); 2]>,
    /// Every building that it ever had.
    pub buildings: Vec<PlacedBuilding>,
    pub rubble: Vec<Rubble>,
    pub kind: Option<Id<ExoticKind>>,
    /// The squares of an exotic settlement that came ready with its districts.
    pub squares: i64,
    /// Every attribute that it ever had.
    pub attributes: Vec<HeldAttribute>,
    /// The manor whose village it is.
    pub manor: Option<Id<Manor>>,
    /// False for a free town, and for one that was lost.
    pub ours: bool,
    /// Whether one of its buildings could not be read, so that nothing can be said of what it lacks.
    pub doubtful: bool,
    /// Only as the players know it: by how much hidden things lift the cap on its base value.
    pub unseen_value: i64,
    pub origin: Origin,
    pub summary: OnceLock<TownSummary>,
}

#[derive(Clone, Debug)]
pub struct District {
    pub name: Option<Arc<str>>,
    pub water: Vec<Side>,
    /// The first turn in which it can be built on.
    pub ready: i64,
    pub origin: Origin,
}

impl District {
    /// When the blank that stands for a hidden district is ready.
    pub const NEVER: i64 = i64::MAX;
}

#[derive(Clone, Debug)]
pub struct PlacedBuilding {
    pub kind: Id<Building>,
    pub name: Option<Arc<str>>,
    pub picture: Option<Text>,
    /// From 0. Only an unplaced building can be in no particular district.
    pub district: Option<usize>,
    pub spot: Spot,
    /// Where the file gives its spot.
    pub written_at: Option<Span>,
    pub condition: Condition,
    pub exhibit: i64,
    /// The one-use discounts that it has given.
    pub spent: Vec<Id<Building>>,
    /// Its building work, unless it was there at once.
    pub work: Option<Work>,
    /// The finished building that it was begun as an upgrade of.
    pub replaces: Option<Id<PlacedBuilding>>,
    pub wooden: bool,
    pub alignment: Option<Alignment>,
    pub boosts: Vec<Stat>,
    pub spell_level: i64,
    /// The class that its rolled slot turned out to be.
    pub slot: Option<Class>,
    /// The turn in which it closes, unless it has its neighbour again.
    pub closes: Option<i64>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Unplaced,
    Lots(Lots),
    Border(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Working,
    /// It takes its lot and gives nothing.
    Damaged,
    /// Being built: it takes its lot and gives nothing yet.
    Rising,
    /// Closed for want of a neighbour: it takes its lot and gives nothing.
    Abandoned,
    /// Demolished, destroyed or upgraded.
    Gone,
}

/// A price that is paid in equal parts over some months, which are never 0.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub price: i64,
    pub months: i64,
    pub months_paid: i64,
    /// What hidden things add to the price.
    pub unseen: i64,
}

impl Work {
    /// Odd BP are paid early.
    pub fn next_payment(self) -> i64 {
        self.price / self.months + i64::from(self.months_paid < self.price % self.months)
    }

    pub fn after_payment(self) -> Self {
        Self { months_paid: self.months_paid + 1, ..self }
    }

    pub fn is_paid(self) -> bool {
        self.months_paid >= self.months
    }
}

/// An attribute of one settlement.
#[derive(Clone, Debug)]
pub struct HeldAttribute {
    pub kind: Id<Attribute>,
    /// Its last turn.
    pub until: Option<i64>,
    /// The modifier that it changes, where it leaves a choice.
    pub figure: Option<Stat>,
    /// The last turn in which a check against it passed, and how many in a row that made.
    pub passed: Option<(i64, i64)>,
    pub ended: bool,
    pub origin: Origin,
}

/// Someone whom a settlement's sheet lists. No rule reads it.
#[derive(Clone, Debug)]
pub struct Notable {
    pub name: Arc<str>,
    pub role: Option<Arc<str>>,
    pub settlement: Id<Settlement>,
    pub origin: Origin,
}

/// What is left of a building, which makes the next one there cheaper.
#[derive(Clone, Debug)]
pub struct Rubble {
    pub of: Id<PlacedBuilding>,
    /// The lots not yet built over; none for a building that had none, or was not placed.
    pub lots: Lots,
}

impl Index<Id<PlacedBuilding>> for Settlement {
    type Output = PlacedBuilding;

    fn index(&self, id: Id<PlacedBuilding>) -> &PlacedBuilding {
        &self.buildings[id.index()]
    }
}

impl IndexMut<Id<PlacedBuilding>> for Settlement {
    fn index_mut(&mut self, id: Id<PlacedBuilding>) -> &mut PlacedBuilding {
        &mut self.buildings[id.index()]
    }
}

impl Spot {
    /// As `at` gives it: "C3-D4" or "north".
    pub fn label(self) -> Option<String> {
        match self {
            Self::Unplaced => None,
            Self::Lots(lots) => Some(lots.to_string()),
            Self::Border(side) => Some(side.to_string()),
        }
    }
}

impl PlacedBuilding {
    pub fn new(kind: Id<Building>, district: Option<usize>, spot: Spot, origin: Origin) -> Self {
        Self {
            kind,
            name: None,
            picture: None,
            district,
            spot,
            written_at: None,
            condition: Condition::Working,
            exhibit: 0,
            spent: Vec::new(),
            work: None,
            replaces: None,
            wooden: false,
            alignment: None,
            boosts: Vec::new(),
            spell_level: 0,
            slot: None,
            closes: None,
            origin,
        }
    }

    pub fn under_way(&self) -> Option<Work> {
        self.work.filter(|_| self.condition == Condition::Rising)
    }

    /// Whether it can be the neighbour or prerequisite of another, which it can while it is still being built.
    pub fn can_serve(&self) -> bool {
        matches!(self.condition, Condition::Working | Condition::Rising)
    }

    pub fn works(&self) -> bool {
        self.condition == Condition::Working
    }

    /// None unless it is placed on lots.
    pub fn lots(&self) -> Lots {
        if let Spot::Lots(lots) = self.spot { lots } else { Lots::default() }
    }

    /// Whether both are placed, and share a side or a lot.
    pub fn touches(&self, other: &Self) -> bool {
        self.district == other.district && self.lots().and_around().overlaps(other.lots())
    }

    /// Whether both are placed, and reach into the same square of four lots.
    pub fn shares_square(&self, other: &Self) -> bool {
        self.district == other.district
            && Lots::squares().any(|square| square.overlaps(self.lots()) && square.overlaps(other.lots()))
    }

    /// Whether they touch, or could because one is not placed.
    pub fn may_touch(&self, other: &Self) -> bool {
        let same_district = self.district.zip(other.district).is_none_or(|(a, b)| a == b);
        self.touches(other) || same_district && (self.spot == Spot::Unplaced || other.spot == Spot::Unplaced)
    }
}

impl Settlement {
    pub fn district_count(&self) -> i64 {
        self.districts.iter().filter(|district| district.ready != District::NEVER).count().max(1) as i64
    }

    /// The buildings that take up room, working or not.
    pub fn standing(&self) -> impl Iterator<Item = (Id<PlacedBuilding>, &PlacedBuilding)> + Clone {
        let all = self.buildings.iter().enumerate().map(|(index, built)| (Id::new(index), built));
        all.filter(|(_, built)| built.condition != Condition::Gone)
    }

    pub fn working(&self) -> impl Iterator<Item = (Id<PlacedBuilding>, &PlacedBuilding)> + Clone {
        self.standing().filter(|(_, built)| built.works())
    }

    /// The buildings of one kind that stand, as an entry's `which` counts them.
    pub fn alike(&self, kind: Id<Building>) -> impl Iterator<Item = Id<PlacedBuilding>> {
        self.standing().filter(move |(_, built)| built.kind == kind).map(|(id, _)| id)
    }

    /// The lots that make its size. A building counts from the day that it opens; until then, the one that it replaces.
    pub fn lots_finished(&self, rules: &Rules) -> i64 {
        let finished = self.standing().filter_map(|(_, built)| match built.condition {
            Condition::Rising => built.replaces.map(|old| &self[old]),
            _ => Some(built),
        });
        lots_taken(finished, rules)
    }

    /// The attributes that it has now.
    pub fn held(&self) -> impl Iterator<Item = (Id<HeldAttribute>, &HeldAttribute)> + Clone {
        self.attributes.iter().enumerate().filter(|(_, held)| !held.ended).map(|(index, held)| (Id::new(index), held))
    }

    /// How many working buildings serve as one of `wanted`.
    pub fn count(&self, wanted: &[Id<Building>], rules: &Rules) -> i64 {
        self.working().filter(|(_, built)| rules.serves_as(built.kind, wanted)).count() as i64
    }

    /// The lots of its working buildings.
    pub fn lots_filled(&self, rules: &Rules) -> i64 {
        lots_taken(self.working().map(|(_, built)| built), rules)
    }

    /// The border of `district` on which `built` stands, whichever of two districts it was listed in.
    pub fn border_under(&self, built: &PlacedBuilding, district: usize) -> Option<Side> {
        let (Some(own), Spot::Border(side)) = (built.district, built.spot) else { return None };
        let seams = self.seams.iter().filter(|seam| seam.contains(&(own, side))).flatten();
        [(own, side)].iter().chain(seams).find(|&&(other, _)| other == district).map(|&(_, side)| side)
    }

    /// The lots of one district that placed buildings stand on.
    pub fn occupied(&self, district: usize) -> Lots {
        let here = self.standing().filter(|(_, built)| built.district == Some(district));
        here.fold(Lots::default(), |lots, (_, built)| lots.with(built.lots()))
    }
}

/// A shared lot counts once.
pub(super) fn lots_taken<'a>(buildings: impl Iterator<Item = &'a PlacedBuilding> + Clone, rules: &Rules) -> i64 {
    let own_lots = |(position, built): (usize, &PlacedBuilding)| {
        let building = &rules.buildings[built.kind];
        match built.spot {
            _ if building.lots == 0 || building.border => 0,
            Spot::Lots(lots) if building.can_share() => {
                let hosts = buildings.clone().enumerate().filter(|(other_position, other)| {
                    let kind = &rules.buildings[other.kind];
                    other.district == built.district
                        && kind.lots > 0
                        && (!kind.can_share() || *other_position < position)
                });
                hosts.fold(lots, |left, (_, host)| left.without(host.lots())).count()
            }
            Spot::Lots(lots) => lots.count(),
            _ if !building.stands_on.is_empty() => 0,
            _ => building.lots,
        }
    };
    buildings.clone().enumerate().map(own_lots).sum()
}
