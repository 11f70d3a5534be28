//! Which keys hold a name of the GM's own, and which things have one in a kingdom.

use crate::assist::cursor::Slot;
use crate::kingdom::{Kingdom, Origin, standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Settlement,
    Manor,
    Person,
    Army,
    Realm,
    Hex,
    Item,
}

use Kind::{Army, Hex, Item, Manor, Person, Realm, Settlement};

impl Kind {
    pub const ALL: &[Self] = &[Settlement, Manor, Person, Army, Realm, Hex, Item];

    pub fn noun(self) -> &'static str {
        ["settlement", "manor", "leader", "army", "realm", "hex", "magic item"][self as usize]
    }
}

/// How a word is used as a name.
#[derive(Clone, Copy)]
pub struct Usage {
    /// What it may name; the first kind that has the name is meant.
    pub kinds: &'static [Kind],
    /// Whether a name that is new makes the thing.
    pub defines: bool,
}

/// The use of a value in this slot, or of a key in this table.
pub fn usage(slot: &Slot, is_key: bool) -> Option<Usage> {
    let defines = |kinds| Some(Usage { kinds, defines: true });
    let names = |kinds| Some(Usage { kinds, defines: false });
    if is_key {
        return match (slot.record, slot.key_name()) {
            ("Campaign" | "Gain", "hexes") => defines(&[Hex]),
            ("MapEntry", "centres") => names(&[Hex]),
            ("ManorEntry" | "ManorTurn", "leaders") => names(&[Settlement]),
            _ => None,
        };
    }
    match (slot.record, slot.key_name()) {
        ("SettlementEntry" | "VillageEntry" | "Settle", "name") => defines(&[Settlement]),
        ("ManorEntry", "name") | ("Settle", "manor") => defines(&[Manor]),
        ("Leader" | "Commander", "name") => defines(&[Person]),
        ("ArmyEntry" | "Recruit", "name") | ("Split", "into") => defines(&[Army]),
        ("RealmEntry", "name") | ("VassalageEdict" | "Secession", "realm") => defines(&[Realm]),
        ("HexEntry", "name") => defines(&[Hex]),
        ("ItemEntry" | "OrderedItem", "item") => defines(&[Item]),
        ("ManorTurn", "name") => names(&[Manor]),
        ("EmbassyEntry", "in") | ("EnemySpies", "from") => names(&[Realm]),
        ("RouteEntry" | "TradeEdict", "from") | (_, "in") | ("ArmyEntry" | "Recruit", "garrison") => {
            names(&[Settlement, Manor])
        }
        ("EventEntry", "target") | (_, "absent" | "deputy" | "by" | "award" | "envoy" | "patron") => names(&[Person]),
        ("Combine", "with") | ("Equip", "from") | (_, "army" | "armies" | "unpaid" | "target") => names(&[Army]),
        ("Ransom", "for") => names(&[Army, Person]),
        (_, "with" | "to" | "against" | "realm" | "allies" | "treaties" | "enemies" | "owner") => names(&[Realm]),
        ("LandEntry", _) => None,
        (_, "hex" | "hexes") => names(&[Hex]),
        ("Sale" | "Purchase", "item") => names(&[Item]),
        (_, "reveal") => names(Kind::ALL),
        _ => None,
    }
}

pub struct Thing<'a> {
    pub name: &'a str,
    /// Such as "hills, claimed".
    pub about: String,
    pub origin: &'a Origin,
}

pub fn things(kingdom: &Kingdom, kind: Kind) -> Vec<Thing<'_>> {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let thing = |name, origin, facts: &[Option<String>]| Thing {
        name,
        origin,
        about: facts.iter().flatten().cloned().collect::<Vec<_>>().join(", "),
    };
    match kind {
        Settlement => Vec::from_iter(land.all_towns().map(|(id, town)| {
            let manor = town.manor.map(|manor| format!("village of {}", land[manor].name));
            let hex = town.hex.map(|hex| format!("hex {}", land[hex].label));
            let population = format!("population {}", standing::of_settlement(kingdom, id).population);
            thing(&*town.name, &town.origin, &[manor, hex, Some(population)])
        })),
        Manor => Vec::from_iter(land.all_manors().map(|(id, manor)| {
            let villages = crate::source::list(land.villages(id).map(|(_, village)| &*village.name), "and");
            thing(&*manor.name, &manor.origin, &[Some(format!("manor of {villages}"))])
        })),
        Person => {
            let manors = land.all_manors().map(|(id, manor)| (kingdom.books(Some(id)), Some(&manor.name)));
            let councils = [(kingdom.books(None), None)].into_iter().chain(manors);
            let leaders = councils.flat_map(|(books, manor)| {
                books.leaders().filter_map(move |(_, person)| {
                    let role = format!("{} {:+}", books.rules.roles.name(person.role), person.bonus(&books.rules));
                    let facts = [Some(role), manor.map(|manor| format!("in {manor}"))];
                    Some(thing(person.name.as_deref()?, &person.origin, &facts))
                })
            });
            let officers = kingdom.all_armies().filter_map(|(_, army)| {
                let officer = army.officer()?;
                Some(thing(&*officer.name, &officer.origin, &[Some(format!("commander of {}", army.name))]))
            });
            leaders.chain(officers).collect()
        }
        Army => Vec::from_iter(kingdom.all_armies().map(|(_, army)| {
            let (own, hp) = (army.strength(&rules.war), army.hp_left(&rules.war));
            let figures = format!("ACR {}, {hp} of {} hp, DV {}, OM {:+}", own.acr, own.hp, own.dv, own.om);
            thing(&*army.name, &army.origin, &[army.owner.as_ref().map(|owner| format!("of {owner}")), Some(figures)])
        })),
        Realm => Vec::from_iter(kingdom.realms().map(|(_, realm)| {
            let facts = format!("{}, size {}", realm.attitude_in(kingdom.turn), realm.size);
            thing(&*realm.name, &realm.origin, &[Some(facts)])
        })),
        Hex => Vec::from_iter(land.all_hexes().map(|(_, hex)| {
            let terrain = hex.terrain.map(|terrain| rules.terrain.name(terrain).to_owned());
            let claim = Some(if hex.claimed { "claimed" } else { "unclaimed" }.to_owned());
            let mut facts = vec![hex.name.as_deref().map(String::from), terrain, claim];
            facts.extend(hex.has.iter().map(|feature| Some(rules.features.name(feature.value).to_owned())));
            thing(&*hex.label, &hex.origin, &facts)
        })),
        Item => Vec::from_iter(kingdom.items.iter().map(|item| {
            let place = format!("{} item in {}", item.class, land[item.settlement].name);
            thing(&*item.name, &item.origin, &[Some(place), item.gp.map(|gp| format!("{gp} gp"))])
        })),
    }
}
