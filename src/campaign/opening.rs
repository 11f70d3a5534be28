//! Who the kingdom is, and the modifiers and chronicle that it opens with.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Notes;
use crate::rules::{Figures, Id, Milestone};
use crate::source::{Spanned, Text, record, words};

words! {
    #[derive(Default)]
    pub enum Alignment: "alignment" {
        LawfulGood = "lawful good" | "LG",
        NeutralGood = "neutral good" | "NG",
        ChaoticGood = "chaotic good" | "CG",
        LawfulNeutral = "lawful neutral" | "LN",
        #[default]
        Neutral = "neutral" | "N" | "true neutral" | "TN" | "NN",
        ChaoticNeutral = "chaotic neutral" | "CN",
        LawfulEvil = "lawful evil" | "LE",
        NeutralEvil = "neutral evil" | "NE",
        ChaoticEvil = "chaotic evil" | "CE",
    }

    pub enum Repute: "kind of renown" { Fame = "fame", Infamy = "infamy" }
}

impl Alignment {
    /// Steps from lawful and from good: 0, 1 or 2 each.
    pub fn axes(self) -> (usize, usize) {
        (self as usize % 3, self as usize / 3)
    }
}

record! {
    pub struct Identity {
        /// The kingdom's name.
        name: Arc<str> = "The Kingdom".into(),
        /// Such as "NG" or "neutral good".
        alignment: Option<Spanned<Alignment>>,
        /// The first turn's month, such as "Pharast 4711".
        start: Option<Text>,
        /// The first turn's number, for a campaign taken up midway.
        first_turn: i64 = 1; 1..=100_000,
        /// The position was reached in play, so it is taken as written and no rule is checked against it.
        as_played: bool,
        /// BP in the Treasury.
        treasury: Spanned<i64>,
        /// Unrest.
        unrest: Spanned<i64>,
        /// The part of it that leaders and buildings caused, which a division or a union does not share.
        own_unrest: i64; 0..=100_000,
        /// BP of food stored against a lean month.
        stored_food: i64; 0..=100_000,
        /// Fame from past deeds, beyond what buildings and size give.
        fame: Option<Spanned<i64>>,
        /// Infamy from past deeds.
        infamy: Option<Spanned<i64>>,
        /// "fame" or "infamy" for the founding, then for each size reached; the last stands for the rest.
        renown: Vec<Repute>,
        /// The title that the ruler claims, such as "Duchess".
        title: Option<Text>,
        /// The highest title ever claimed, if it has been given up.
        highest_title: Option<Text>,
        /// The greatest size that the kingdom has had, if it has shrunk.
        greatest_size: i64; 0..=1_000_000,
        /// Milestones reached before; those that the position reaches need no mention.
        milestones: Vec<Id<Milestone>>,
        /// Experience beyond what those milestones give.
        xp: i64,
        /// Experience earned by defeating armies.
        battle_xp: i64; 0..=10_000_000,
        /// The kingdom's motto.
        motto: Option<Arc<str>>,
        /// The coat of arms: a PNG, JPEG, WebP, GIF or SVG file.
        arms: Option<Text>,
        [flat] notes: Notes,
    }

    pub struct ModifierEntry {
        /// What it is for.
        why: Option<Arc<str>>,
        [flat] figures: Figures,
        /// The settlement that it belongs to.
        settlement as "in": Option<Text>,
        /// It ends after this many turns.
        next_months: Option<i64>; 1..=100_000,
        /// It ends as the next Event phase begins.
        until_events: bool,
        /// It is the penalty for an edict cut back, and ends with the year.
        cut_back: bool,
        /// Its settlement modifiers count only for the kingdom as a whole, and in no settlement.
        kingdom_only: bool,
        /// The column of the sheet that it counts in, such as "Events"; else "Other".
        column: Option<Text>,
        [flat] notes: Notes,
    }

    pub struct ChronicleEntry {
        /// The month, as it should be printed.
        month: Option<Text>,
        /// The page's title.
        title: Option<Arc<str>>,
        /// The number in the page's address. Give an unused one to an entry that you put before published ones.
        number: Option<i64>; 1..=100_000,
        /// Figures, printed as given; `domesday snapshot` fills them in.
        figures: IndexMap<Arc<str>, Spanned<i64>>,
        /// The real date of play.
        played: Option<super::turn::Day>,
        /// A draft is never published.
        draft: bool,
        [flat] notes: Notes,
    }
}
