//! The special edicts. Their outcome waits for the dice, so an offer gives the fee and says what the edict is for.

use rayon::prelude::*;
use toml::Value;

use super::trial::{Trial, Verdict, free_name, table};
use super::{Kind, Offer, Subject};
use crate::campaign::Aim;
use crate::dice::{Amount, Average};
use crate::kingdom::{Kingdom, Realm, Settlement, lookup, money};
use crate::rules::abroad::{Cargo, Mission};
use crate::rules::edicts::{FestivalKind, SpecialEdict};
use crate::rules::{Building, Id};
use crate::source::{Span, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Diplomacy(Aim, Id<Realm>),
    Exploration,
    Trade(Id<Cargo>, Id<Realm>, Id<Settlement>),
    Colony,
    Commission(Id<Settlement>),
    Endowment(Id<Building>, Id<Settlement>),
    Espionage(Id<Mission>, Id<Realm>),
    Festival(Id<FestivalKind>, Id<Settlement>),
}

impl Special {
    pub fn edict(self) -> SpecialEdict {
        match self {
            Self::Diplomacy(..) => SpecialEdict::Diplomacy,
            Self::Exploration => SpecialEdict::Exploration,
            Self::Trade(..) => SpecialEdict::Trade,
            Self::Colony => SpecialEdict::Vassalage,
            Self::Commission(_) => SpecialEdict::Commission,
            Self::Endowment(..) => SpecialEdict::Endowment,
            Self::Espionage(..) => SpecialEdict::Espionage,
            Self::Festival(..) => SpecialEdict::Festival,
        }
    }

    pub fn settlement(self) -> Option<Id<Settlement>> {
        match self {
            Self::Trade(.., town) | Self::Commission(town) | Self::Endowment(_, town) | Self::Festival(_, town) => {
                Some(town)
            }
            _ => None,
        }
    }

    pub fn realm(self) -> Option<Id<Realm>> {
        match self {
            Self::Diplomacy(_, realm) | Self::Trade(_, realm, _) | Self::Espionage(_, realm) => Some(realm),
            _ => None,
        }
    }

    /// Its aim, cargo, building, mission or kind.
    pub fn purpose(self, kingdom: &Kingdom) -> Option<&str> {
        let rules = &kingdom.rules.special_edicts;
        Some(match self {
            Self::Diplomacy(aim, _) => aim.word(),
            Self::Trade(cargo, ..) => rules.trade.as_ref()?.cargoes.name(cargo),
            Self::Endowment(kind, _) => kingdom.rules.buildings.name(kind),
            Self::Espionage(mission, _) => rules.espionage.as_ref()?.missions.name(mission),
            Self::Festival(kind, _) => rules.festival.as_ref()?.kinds.name(kind),
            Self::Exploration | Self::Colony | Self::Commission(_) => return None,
        })
    }

    /// "Festival: civic".
    pub(super) fn name(self, kingdom: &Kingdom) -> String {
        let title = match self {
            Self::Diplomacy(..) => "Envoy",
            Self::Exploration => "Exploration",
            Self::Trade(..) => "Trade",
            Self::Colony => "Colony",
            Self::Commission(_) => "Commission",
            Self::Endowment(..) => "Endowment",
            Self::Espionage(..) => "Spies",
            Self::Festival(..) => "Festival",
        };
        self.purpose(kingdom).map_or(title.into(), |purpose| format!("{title}: {purpose}"))
    }
}

pub fn weigh_all(trial: &Trial) -> Vec<(Subject, Verdict)> {
    let Some(kingdom) = trial.kingdom_at(Kind::Special.step()) else { return Vec::new() };
    let weighed = candidates(kingdom).into_par_iter();
    weighed.filter_map(|special| Some((Subject::Special(special), weigh(trial, kingdom, special)?))).collect()
}

fn candidates(kingdom: &Kingdom) -> Vec<Special> {
    let (rules, land, mut all) = (&kingdom.rules.special_edicts, kingdom.land(), Vec::new());
    let (towns, realms) = (land.towns().map(|(id, _)| id), kingdom.realms().map(|(id, _)| id));
    let has = |town: Id<Settlement>, kind| land[town].count(&[kind], &kingdom.rules) > 0;
    for (kind, _) in rules.festival.iter().flat_map(|festival| festival.kinds.iter()) {
        all.extend(towns.clone().map(|town| Special::Festival(kind, town)));
    }
    for &aim in Aim::ALL.iter().filter(|_| rules.diplomacy.is_some()) {
        all.extend(realms.clone().map(|realm| Special::Diplomacy(aim, realm)));
    }
    for (id, cargo) in rules.trade.iter().flat_map(|trade| trade.cargoes.iter()) {
        let port = towns.clone().find(|&town| cargo.needs.iter().all(|&kind| has(town, kind))).or(kingdom.capital);
        all.extend(realms.clone().filter_map(|realm| Some(Special::Trade(id, realm, port?))));
    }
    for &kind in rules.endowment.iter().flat_map(|endowment| &endowment.buildings) {
        all.extend(towns.clone().filter(|&town| has(town, kind)).map(|town| Special::Endowment(kind, town)));
    }
    all.extend(towns.filter(|_| rules.commission.is_some()).map(Special::Commission));
    all.extend(rules.exploration.iter().map(|_| Special::Exploration));
    all.extend(rules.vassalage.iter().map(|_| Special::Colony));
    for (mission, _) in rules.espionage.iter().flat_map(|espionage| espionage.missions.iter()) {
        all.extend(realms.clone().map(|realm| Special::Espionage(mission, realm)));
    }
    all
}

/// None if there is nothing for it to be about.
fn weigh(trial: &Trial, kingdom: &Kingdom, special: Special) -> Option<Verdict> {
    let (entry, fee) = (entry(kingdom, special)?, fee(kingdom, special)?);
    let mut verdict = trial.with(Subject::Special(special), entry);
    if let Ok(offer) = &mut verdict {
        offer.terms.extend(about(kingdom, special));
        offer.notes.extend(placeholder(special).map(str::to_owned));
        charge(trial, kingdom, offer, &fee);
    }
    Some(verdict)
}

fn entry(kingdom: &Kingdom, special: Special) -> Option<Value> {
    let (rules, purpose) = (&kingdom.rules.special_edicts, special.purpose(kingdom).map(Value::from));
    let town = special.settlement().map(|town| Value::from(&*kingdom.land()[town].name));
    let realm = special.realm().map(|realm| Value::from(&*kingdom.realm(realm).name));
    Some(match special {
        Special::Diplomacy(..) => table([("with", realm), ("seek", purpose)]),
        Special::Exploration => table([("hexes", Some(Value::Array(Vec::new())))]),
        Special::Trade(..) => {
            let ways = &rules.trade.as_ref()?.ways;
            let (way, _) = ways.iter().find(|(_, way)| way.needs.is_empty())?;
            let route = table([(ways.name(way), Some(1.into()))]);
            table([("to", realm), ("type", purpose), ("from", town), ("route", Some(route))])
        }
        Special::Colony => {
            let name = free_name("New colony", |name| lookup::find_realm(kingdom, name).is_some());
            table([("realm", Some(name.into()))])
        }
        Special::Commission(_) => {
            let item = table([("item", Some("an item".into())), ("gp", Some(1000.into()))]);
            table([("in", town), ("items", Some(vec![item].into()))])
        }
        Special::Endowment(..) | Special::Festival(..) => table([("type", purpose), ("in", town)]),
        Special::Espionage(mission, _) => {
            let mut hirelings = kingdom.all_armies().filter(|(_, army)| army.mercenary && !army.is_ours());
            let army = match rules.espionage.as_ref()?.missions[mission].bribe {
                Some(_) => Some(Value::from(&*hirelings.next()?.1.name)),
                None => None,
            };
            table([("against", realm), ("mission", purpose), ("army", army)])
        }
    })
}

/// What the GM must still put into the entry.
fn placeholder(special: Special) -> Option<&'static str> {
    match special {
        Special::Exploration => Some("list the hexes; the price is for a month"),
        Special::Trade(..) => Some("put in the real route"),
        Special::Commission(_) => Some("put in the real item and price"),
        _ => None,
    }
}

/// The amounts that add up to its fee, where the trial stops at the dice before that is paid.
fn fee(kingdom: &Kingdom, special: Special) -> Option<Vec<Amount>> {
    let rules = &kingdom.rules.special_edicts;
    Some(match special {
        Special::Diplomacy(..) => vec![rules.diplomacy.as_ref()?.cost],
        Special::Exploration => vec![rules.exploration.as_ref()?.cost],
        Special::Trade(..) => vec![Amount::fixed(rules.trade.as_ref()?.stake)],
        Special::Colony => vec![rules.vassalage.as_ref()?.cost],
        Special::Espionage(mission, realm) => {
            let espionage = rules.espionage.as_ref()?;
            let mission = &espionage.missions[mission];
            espionage.price(mission, mission.difficulty(kingdom.realm(realm).at_war))
        }
        Special::Festival(_, town) => {
            let town = &kingdom.land()[town];
            rules.festival.as_ref()?.price(town.lots_filled(&kingdom.rules), town.districts.len())
        }
        Special::Commission(_) | Special::Endowment(..) => Vec::new(),
    })
}

fn charge(trial: &Trial, kingdom: &Kingdom, offer: &mut Offer, fee: &[Amount]) {
    if fee.is_empty() {
        return;
    }
    offer.cost = Average::near(fee.iter().map(|amount| amount.mean_of(|result| result)).sum());
    let due = offer.cost.get().ceil() as i64;
    offer.short = if due > 0 { (due - kingdom.treasury).max(0) } else { 0 };
    if fee.iter().any(|amount| amount.is_rolled()) {
        let parts = fee.chunk_by(|a, b| a == b).map(|alike| match alike.len() {
            1 => alike[0].to_string(),
            count => format!("{count} × {}", alike[0]),
        });
        offer.terms.push(format!("costs {} BP, counted at its average", list(parts, "and")));
        offer.unaffordable =
            trial.unwaived(money::check_funds(kingdom, due, Span::default())).err().unwrap_or_default();
    }
}

/// The rules' own line about it.
fn about(kingdom: &Kingdom, special: Special) -> Option<String> {
    let rules = &kingdom.rules.special_edicts;
    let own = match special {
        Special::Espionage(mission, _) => {
            let mission = &rules.espionage.as_ref()?.missions[mission];
            mission.about.about.as_deref().map(str::to_owned).or(mission.task.as_ref().map(|task| format!("To {task}")))
        }
        Special::Festival(kind, _) => {
            let buildings = &rules.festival.as_ref()?.kinds[kind].buildings;
            Some(format!("For a month, a success gets more from each {}", kingdom.rules.buildings.either(buildings)))
        }
        _ => None,
    };
    let text = own.or_else(|| rules.issuing(special.edict())?.about.about.as_deref().map(str::to_owned))?;
    Some(text.trim_end_matches('.').to_owned())
}
