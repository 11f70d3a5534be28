//! The words with which an edge says when it holds, and what it does beyond its figures.

use std::sync::Arc;

use crate::source::{Node, Read, Reader, Shape, fold, words};

words! {
    /// What can be true of an army at one point of a battle.
    pub enum Moment: "moment" {
        RangedPhase = "ranged phase",
        MeleePhase = "melee phase",
        FirstMelee = "first melee round",
        LaterMelee = "later melee round",
        /// Its first melee round with its present tactic.
        FreshTactic = "fresh tactic",
        /// The round after its false retreat, against the army that it lured.
        AfterRetreat = "after retreat",
        /// At half its hit points or fewer.
        Bloodied = "bloodied",
        /// The first or second melee round, when an attack has only just been made.
        JustEngaged = "just engaged",
        /// Making the check that springs its ambush.
        Ambushing = "ambushing",
        Afraid = "afraid",
        /// A round in which it heals by this very ability.
        InUse = "in use",
        /// Its attack on an army that is leaving the field.
        PartingShot = "parting shot",
        /// Its second check, against a siege engine.
        BreakingEngines = "breaking engines",
        /// Facing the army that was its target when it called on an ability.
        Challenged = "challenged",
        Unchallenged = "unchallenged",
        /// Behind fortifications that still stand.
        Fortified = "fortified",
        /// Fighting on after it was defeated or routed.
        LastStand = "last stand",
        /// Having given up its attack to heal.
        Resting = "resting",
    }

    /// A mechanism without a figure.
    pub enum Knack: "knack" {
        Ranged = "ranged",
        NoRanged = "no ranged",
        PassesRout = "passes rout checks",
        PassesMorale = "passes morale checks",
        RerollsRout = "rerolls rout checks",
        FixedStrategy = "fixed strategy",
        FixedTactic = "fixed tactic",
        /// It takes no strategy that lowers its OM, and no tactic that is `careful`.
        Frenzied = "frenzied",
        Withdraws = "withdraws",
        SlipsAway = "slips away",
        Feints = "feints",
        Taunts = "taunts",
        BreaksEngines = "breaks engines",
        Frightens = "frightens",
        Sickens = "sickens",
        CuresAlly = "cures an ally",
        FightsOn = "fights on",
        /// At 0 hit points it is defeated only if an enemy is left to finish it.
        Regrows = "regrows",
        IgnoresArmor = "ignores armor",
        /// It lifts the need for a building from resources that are `brewed`.
        Brews = "brews",
        /// It knows the tactic named in brackets, outside its limit.
        KnowsTactic = "knows a tactic",
        /// With `forage = true` its Consumption and speed are halved.
        Forages = "forages",
        /// Difficult terrain does not slow it; only that in brackets, if one is named.
        Unhindered = "marches unhindered",
        Teleports = "teleports",
        KillsCaptives = "kills captives",
    }

    /// What an edge's figures are multiplied by.
    pub enum Scale: "scale" {
        One = "one",
        Rating = "rating",
        HalfRating = "half rating",
        Cr = "cr",
        HalfCr = "half cr",
    }
}

/// Something that can be true of an army.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tag {
    /// Whatever the army names in brackets, as in `favored enemy (orc)`.
    Chosen,
    Moment(Moment),
    Knack(Knack),
    Word(Word),
}

/// Equal whatever its case, spacing or plural.
#[derive(Clone, Debug, Eq)]
pub struct Word {
    key: Arc<str>,
    written: Arc<str>,
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Tag {
    /// One spelling for "Orcs" and "orc", "dwarves" and "dwarf".
    pub fn word(text: &str) -> Self {
        let word = fold(text);
        let singular = match word.strip_suffix("ves") {
            Some(stem) => format!("{stem}f"),
            None => word.trim_end_matches('s').to_owned(),
        };
        Self::Word(Word { key: singular.into(), written: text.into() })
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Chosen => "chosen",
            Self::Moment(moment) => moment.word(),
            Self::Knack(knack) => knack.word(),
            Self::Word(word) => &word.written,
        }
    }
}

impl Read for Tag {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = String::read(node, reader)?.to_lowercase();
        let moment = Moment::ALL.iter().find(|moment| moment.word() == text).copied().map(Self::Moment);
        let knack = Knack::ALL.iter().find(|knack| knack.word() == text).copied().map(Self::Knack);
        Some(moment.or(knack).unwrap_or_else(|| if text == "chosen" { Self::Chosen } else { Self::word(&text) }))
    }

    fn shape() -> Shape {
        Shape::Either(vec![Moment::shape(), Knack::shape(), Shape::Text])
    }
}
