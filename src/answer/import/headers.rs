//! What GMs call their columns, and which columns make which table.

use serde::Serialize;

use super::cells::bracketed;
use crate::rules::{Ability, Building, Feature, Id, Rules};
use crate::source::fold;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    // In the order in which they are brought in: each may name what stands before it.
    Council,
    Hexes,
    District,
    Buildings,
    Armies,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    /// By the key of the campaign file where there is one.
    Key(&'static str),
    Ability(Ability),
    /// "Cha mod".
    Modifier(Ability),
    /// A column for one feature, with a mark in each hex that has it.
    Feature(Id<Feature>),
    /// A column for one building, with a count for each settlement.
    Building(Id<Building>),
}

/// Each key with its other spellings, folded.
type Vocabulary = &'static [(&'static str, &'static str)];

const SETTLEMENT: &str = "city town village settlementname cityname townname";
const HEX: &str = "hexid hexno hexnumber hexlabel hexref hexcode hexcoordinate coordinate coord";
const COUNCIL: Vocabulary = &[
    ("role", "leadershiprole leaderrole position office seat post councilrole kingdomrole"),
    ("name", "leader leadername character charactername holder heldby who pcname filledby"),
    ("title", ""),
    ("pc", "playercharacter pcnpc"),
    ("bonus", "mod modifier abilitymod abilitymodifier abilitybonus statmod statbonus"),
    ("score", "abilityscore statscore"),
    ("ability", "keyability attribute stat abilityused"),
    ("boosts", "appliesto addsto affect benefit bonusto kingdomstat"),
    ("leadership", "leadershipfeat"),
    ("skill_ranks", "ranks"),
];
const HEXES: Vocabulary = &[
    ("hex", HEX),
    ("column", "col x"),
    ("row", "y"),
    ("terrain", "terraintype type land biome"),
    ("claimed", "claim owned ours controlled inkingdom status"),
    ("explored", ""),
    ("hidden", ""),
    ("has", "improvement terrainimprovement feature terrainfeature special specialterrain upgrade"),
    ("name", "hexname place placename"),
    ("settlement", SETTLEMENT),
];
const BUILDINGS: Vocabulary = &[
    ("settlement", SETTLEMENT),
    ("building", "buildingtype structure type improvement buildingname"),
    ("count", "qty quantity number num no amount howmany built owned numberbuilt"),
    ("lot", "at location position square gridref place"),
    ("district", "ward quarter"),
    ("name", "propername nickname"),
    ("damaged", ""),
    ("status", "state condition"),
    ("hex", HEX),
    ("capital", ""),
    ("water", "waterborder"),
];
const ARMIES: Vocabulary = &[
    ("name", "army armyname unit unitname regiment"),
    ("like", "sample template basedon"),
    ("size", "armysize"),
    ("cr", "unitcr soldiercr challengerating"),
    ("hit_die", "hd hitdice"),
    ("soldiers", "troops race creature type"),
    ("class", ""),
    ("level", "lvl"),
    ("alignment", "al"),
    ("speed", ""),
    ("ranged", ""),
    ("mercenary", "mercenaries"),
    ("owner", ""),
    ("commander", "leader general commandedby"),
    ("morale", ""),
    ("wounds", ""),
    ("active", ""),
    ("garrison", "location garrisonedat stationed base settlement"),
    ("hex", HEX),
    ("tactics", ""),
    ("resources", "equipment"),
    ("abilities", "special specialabilities ability"),
    ("acr", "armycr"),
    ("hp", "hitpoint maxhp"),
    ("dv", "defensevalue defencevalue"),
    ("om", "offensemodifier offencemodifier"),
    ("consumption", ""),
];

impl Subject {
    /// Those that are told by their headers. An army's table may have a Hex, and a hex's a Settlement.
    pub const TABLES: [Self; 4] = [Self::Council, Self::Armies, Self::Hexes, Self::Buildings];

    pub fn header(self, rules: &Rules, text: &str) -> Option<Header> {
        let exact = |text: &str| self.folded(rules, &if text == "#" { "count".into() } else { fold(text) });
        exact(text).or_else(|| exact(bracketed(text)?.0))
    }

    fn folded(self, rules: &Rules, word: &str) -> Option<Header> {
        let vocabulary = match self {
            Self::Council => COUNCIL,
            Self::Hexes => HEXES,
            Self::Buildings | Self::District => BUILDINGS,
            Self::Armies => ARMIES,
        };
        let (singular, is_short) = (word.strip_suffix('s').unwrap_or(word), (1..30).contains(&word.len()));
        let is_it = |spelling: &str| [word, singular].contains(&spelling) || word.strip_suffix("es") == Some(spelling);
        let known =
            |(key, others): &&(&str, &str)| is_it(&key.replace('_', "")) || others.split_whitespace().any(is_it);
        let ability = |text: &str| text.parse::<Ability>().ok();
        let is_ability = || Ability::ALL.iter().any(|ability| word.starts_with(ability.word()));
        match (is_short.then_some(vocabulary)?.iter().find(known), self) {
            (Some((key, _)), _) => Some(Header::Key(key)),
            (_, Self::Council) if is_ability() => {
                let modifier = ["mod", "modifier", "bonus"].iter().find_map(|end| ability(word.strip_suffix(end)?));
                let score = || ability(word.strip_suffix("score").unwrap_or(word)).map(Header::Ability);
                modifier.map(Header::Modifier).or_else(score)
            }
            (_, Self::Hexes) => rules.features.find(word).map(Header::Feature),
            (_, Self::Buildings) => rules.buildings.find(word).map(Header::Building),
            _ => None,
        }
    }

    /// Whether these headers are enough for such a table.
    pub fn is_headed_by(self, headers: &[Header]) -> bool {
        let any = |keys: &[&'static str]| keys.iter().any(|key| headers.contains(&Header::Key(key)));
        let has_own = headers.iter().any(|header| !matches!(header, Header::Key(_)));
        match self {
            Self::Council => any(&["role"]) && (has_own || any(&["name", "pc", "bonus", "score"])),
            Self::Armies => any(&["name"]) && any(&["cr", "acr", "like", "hit_die", "dv", "commander"]),
            Self::Hexes => {
                let is_labelled = any(&["hex"]) || any(&["column"]) && any(&["row"]);
                is_labelled && (has_own || any(&["terrain", "claimed", "has"]))
            }
            Self::Buildings | Self::District => {
                any(&["building"]) || any(&["settlement"]) && (has_own || any(&["hex", "capital", "water"]))
            }
        }
    }
}

/// A column of prose. It makes no table by itself, so it is no [`Header`].
pub fn is_notes(heading: &str) -> bool {
    let word = fold(heading);
    let word = word.trim_start_matches("gm").trim_start_matches("dm").trim_end_matches('s');
    ["note", "comment", "remark", "description", "secret", "story"].contains(&word)
}

pub fn army_keys() -> impl Iterator<Item = &'static str> {
    ARMIES.iter().map(|(key, _)| *key)
}
