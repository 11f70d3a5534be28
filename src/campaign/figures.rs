//! The kingdom's headline figures, by the names that `show --json`, `expect` and stories use.

use crate::rules::Stat;
use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, Spanned, capital, words};

words! {
    pub enum Headline: "figure" {
        Turn = "turn",
        Size = "size",
        ControlDc = "control_dc",
        Economy = "economy",
        Loyalty = "loyalty",
        Stability = "stability",
        Unrest = "unrest",
        Treasury = "treasury",
        Consumption = "consumption",
        Population = "population",
        /// By how much Consumption would be below 0.
        Surplus = "surplus",
        StoredFood = "stored_food",
        Fame = "fame",
        Infamy = "infamy",
        Xp = "xp",
        BattleXp = "battle_xp",
    }
}

impl Headline {
    /// The total that has this figure's terms, if it is a sum of terms.
    pub fn stat(self) -> Option<Stat> {
        Stat::ALL.iter().copied().find(|stat| stat.word() == self.word())
    }

    pub fn title(self) -> String {
        match self {
            Self::ControlDc => Stat::ControlDc.title(),
            Self::Xp => "XP".into(),
            Self::BattleXp => "Battle XP".into(),
            _ => capital(&self.word().replace('_', " ")),
        }
    }
}

/// The GM's own figures.
#[derive(Clone, Debug, Default)]
pub struct Expected(pub Vec<(Headline, Spanned<i64>)>);

impl Flat for Expected {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let given = |&figure: &Headline| Some((figure, fields.optional(figure.word(), None, reader)?));
        Some(Self(Headline::ALL.iter().filter_map(given).collect()))
    }

    fn keys(keys: &mut Vec<Key>) {
        let help = " Your own figure; a difference is reported.";
        let key =
            |figure: &Headline| Key { name: figure.word(), help, required: false, range: None, shape: i64::shape };
        keys.extend(Headline::ALL.iter().map(key));
    }
}

impl Read for Expected {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.record(node, None)
    }

    fn shape() -> Shape {
        Shape::Record { name: "Expected", short: None, keys: Self::keys }
    }
}
