//! The things that a council might do, and what they are called.

use super::special::Special;
use crate::kingdom::{Cause, Kingdom, Rule, Settlement, Where};
use crate::rules::war::Sample;
use crate::rules::{Building, Edict, Feature, Id, Level, Step};
use crate::source::words;

words! {
    /// A list of options.
    pub enum Kind: "kind of option" {
        Build = "build",
        Claim = "claim",
        Improve = "improve",
        Edicts = "edicts",
        Settle = "settle",
        Recruit = "recruit",
        Special = "special_edicts",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Building { kind: Id<Building>, settlement: Id<Settlement>, way: Way },
    Claim(Where),
    Improvement(Id<Feature>, Where),
    Edict(Id<Edict>, Id<Level>),
    Settlement(Where),
    District(Id<Settlement>),
    Army(Id<Sample>, Id<Settlement>),
    Special(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    New,
    Replacing(Id<Building>),
    OnRuin,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Build => "Buildings",
            Self::Claim => "Claims",
            Self::Improve => "Improvements",
            Self::Edicts => "Edicts",
            Self::Settle => "Settlements",
            Self::Recruit => "Armies",
            Self::Special => "Special edicts",
        }
    }

    /// The step of the month in which it is done.
    pub fn step(self) -> Step {
        match self {
            Self::Build => Step::Build,
            Self::Claim => Step::Claim,
            Self::Improve | Self::Recruit => Step::Improve,
            Self::Edicts | Self::Special => Step::Edicts,
            Self::Settle => Step::Settle,
        }
    }
}

impl Subject {
    pub fn kind(self) -> Kind {
        match self {
            Self::Building { .. } => Kind::Build,
            Self::Claim(_) => Kind::Claim,
            Self::Improvement(..) => Kind::Improve,
            Self::Edict(..) => Kind::Edicts,
            Self::Settlement(_) | Self::District(_) => Kind::Settle,
            Self::Army(..) => Kind::Recruit,
            Self::Special(_) => Kind::Special,
        }
    }

    /// The turn's key.
    pub fn key(self) -> &'static str {
        if let Self::Special(special) = self { special.edict().word() } else { self.kind().word() }
    }

    /// "Mansion from House"; "hills"; "Taxation: light".
    pub fn name(self, kingdom: &Kingdom) -> String {
        let rules = &kingdom.rules;
        let terrain = |land| kingdom.land().terrain_of(land);
        match self {
            Self::Building { kind, way, .. } => match (rules.buildings.name(kind), way) {
                (name, Way::New) => name.into(),
                (name, Way::Replacing(old)) => format!("{name} from {}", rules.buildings.name(old)),
                (name, Way::OnRuin) => format!("{name} on the ruin"),
            },
            Self::Claim(land) => kingdom.name_of(terrain(land).map_or(Cause::Rule(Rule::CountedHex), Cause::Terrain)),
            Self::Improvement(kind, _) => kingdom.name_of(Cause::Feature(kind, None)),
            Self::Edict(edict, level) => kingdom.name_of(Cause::Edict(edict, level)),
            Self::Settlement(land) => {
                terrain(land).map_or("Settlement".into(), |id| format!("Settlement in {}", rules.terrain.name(id)))
            }
            Self::District(_) => "District".into(),
            Self::Army(sample, _) => rules.war.armies.name(sample).into(),
            Self::Special(special) => special.name(kingdom),
        }
    }

    pub fn settlement(self) -> Option<Id<Settlement>> {
        match self {
            Self::Building { settlement, .. } | Self::District(settlement) | Self::Army(_, settlement) => {
                Some(settlement)
            }
            Self::Special(special) => special.settlement(),
            _ => None,
        }
    }

    pub fn land(self) -> Option<Where> {
        match self {
            Self::Claim(land) | Self::Improvement(_, land) | Self::Settlement(land) => Some(land),
            _ => None,
        }
    }

    /// The name of a realm or a settlement, a hex's label, or the terrain of land kept as counts.
    pub fn place(self, kingdom: &Kingdom) -> Option<&str> {
        match (self, self.land()) {
            (Self::Special(special), _) if special.realm().is_some() => Some(&kingdom.realm(special.realm()?).name),
            (Self::Improvement(_, Where::Counted(Some(terrain))), _) => Some(kingdom.rules.terrain.name(terrain)),
            (_, Some(Where::Hex(hex))) => Some(&kingdom.land()[hex].label),
            _ => Some(&kingdom.land()[self.settlement()?].name),
        }
    }
}
