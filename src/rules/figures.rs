//! The figures that things can add to a kingdom or a settlement.

use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, capital, record, words};

words! {
    pub enum Stat: "figure" {
        Economy = "economy",
        Loyalty = "loyalty",
        Stability = "stability",
        Consumption = "consumption",
        ControlDc = "control_dc" | "command_dc",
        Population = "population",
        Income = "income",
        Fame = "fame",
        Infamy = "infamy",
        EventChecks = "event_checks",
        BaseValue = "base_value",
        Defense = "defense" | "defence",
        MinorItems = "minor_items",
        MediumItems = "medium_items",
        MajorItems = "major_items",
        Corruption = "corruption",
        Crime = "crime",
        Law = "law",
        Lore = "lore",
        Productivity = "productivity",
        Society = "society",
        Danger = "danger",
        Spellcasting = "spellcasting",
        PurchaseLimit = "purchase_limit",
    }

    /// How potent a magic item is.
    pub enum Class: "class of item" { Minor = "minor", Medium = "medium" | "moderate", Major = "major" }
}

impl Stat {
    pub const COUNT: usize = Self::ALL.len();
    /// The three that kingdom checks use.
    pub const CHECKS: [Self; 3] = [Self::Economy, Self::Loyalty, Self::Stability];
    pub const SETTLEMENT_MODIFIERS: [Self; 6] =
        [Self::Corruption, Self::Crime, Self::Law, Self::Lore, Self::Productivity, Self::Society];

    /// Whether each settlement has its own, rather than the kingdom one for all.
    pub fn is_local(self) -> bool {
        self >= Self::BaseValue
    }

    /// The name as a sheet prints it.
    pub fn title(self) -> String {
        match self {
            Self::ControlDc => "Control DC".into(),
            _ => capital(&self.word().replace('_', " ")),
        }
    }

    /// The keys by which a table gives figures, each of `shape`.
    pub(super) fn keys(keys: &mut Vec<Key>, shape: fn() -> Shape) {
        let key = |stat: &Self| Key { name: stat.word(), help: stat.help(), required: false, range: None, shape };
        keys.extend(Self::ALL.iter().map(key));
    }

    fn help(self) -> &'static str {
        match self {
            Self::Economy => "Added to Economy.",
            Self::Loyalty => "Added to Loyalty.",
            Self::Stability => "Added to Stability.",
            Self::Consumption => "Added to the BP that are paid each month.",
            Self::ControlDc => "Added to the Control DC.",
            Self::Population => "Added to the population.",
            Self::Income => "BP that come in with the taxes, whatever the check.",
            Self::Fame => "Added to Fame.",
            Self::Infamy => "Added to Infamy.",
            Self::EventChecks => "A bonus on checks to end a continuous event.",
            Self::BaseValue => "Added to a settlement's base value, in gp.",
            Self::Defense => "Added to a settlement's Defense.",
            Self::MinorItems => "A settlement's slots for minor magic items.",
            Self::MediumItems => "A settlement's slots for medium magic items.",
            Self::MajorItems => "A settlement's slots for major magic items.",
            Self::Corruption => "Added to a settlement's Corruption.",
            Self::Crime => "Added to a settlement's Crime.",
            Self::Law => "Added to a settlement's Law.",
            Self::Lore => "Added to a settlement's Lore.",
            Self::Productivity => "Added to a settlement's Productivity.",
            Self::Society => "Added to a settlement's Society.",
            Self::Danger => "Added to a settlement's Danger.",
            Self::Spellcasting => "Added to the highest level of spell for hire in a settlement.",
            Self::PurchaseLimit => "Added to the most that a settlement pays for one item, in gp.",
        }
    }
}

impl Class {
    /// The next class, if there is one.
    pub fn better(self) -> Self {
        [Self::Medium, Self::Major, Self::Major][self as usize]
    }

    pub fn stat(self) -> Stat {
        [Stat::MinorItems, Stat::MediumItems, Stat::MajorItems][self as usize]
    }
}

record! {
    /// A number for each class of magic item.
    #[derive(Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
    pub struct Slots {
        /// For minor items.
        minor: i64,
        /// For medium items.
        medium: i64,
        /// For major items.
        major: i64,
    }

    pub struct ItemKeys {
        /// Magic item slots, as in { minor = 2, medium = 1 }.
        items: Slots,
    }
}

impl Slots {
    pub fn of(self, class: Class) -> i64 {
        [self.minor, self.medium, self.major][class as usize]
    }
}

/// Amounts added to figures, none of them 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures(Vec<(Stat, i64)>);

impl Figures {
    pub fn iter(&self) -> impl Iterator<Item = (Stat, i64)> + '_ {
        self.0.iter().copied()
    }

    pub fn get(&self, stat: Stat) -> i64 {
        self.iter().filter(|&(other, _)| other == stat).map(|(_, amount)| amount).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<(Stat, i64)> for Figures {
    fn from_iter<I: IntoIterator<Item = (Stat, i64)>>(amounts: I) -> Self {
        Self(amounts.into_iter().filter(|&(_, amount)| amount != 0).collect())
    }
}

impl Flat for Figures {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let ItemKeys { items } = ItemKeys::take(fields, reader)?;
        let slots = Class::ALL.iter().map(|&class| (class.stat(), items.of(class)));
        let amounts = Stat::ALL.iter().filter_map(|&stat| Some((stat, fields.optional(stat.word(), None, reader)?)));
        Some(amounts.chain(slots).collect())
    }

    fn keys(keys: &mut Vec<Key>) {
        Stat::keys(keys, i64::shape);
        ItemKeys::keys(keys);
    }
}

impl Read for Figures {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.record(node, None)
    }

    fn shape() -> Shape {
        Shape::Record { name: "Figures", short: None, keys: Self::keys }
    }
}
