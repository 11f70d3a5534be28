//! Armies as they now stand, for their cards and the kingdom sheet.

use serde::Serialize;

use crate::kingdom::war::forces;
use crate::kingdom::{Army, Kingdom, Officer, Origin};
use crate::report::edition::Told;
use crate::report::lens::Lens;
use crate::report::reference::war::powers;
use crate::report::reference::words::{all, capital};
use crate::report::{Edition, Page};
use crate::rules::war::{Power, Rated, War};
use crate::rules::{Catalog, Id, Thing};

#[derive(Serialize)]
pub struct ArmyList {
    pub own: Vec<Card>,
    pub others: Vec<Card>,
    /// BP a month for those in `own`.
    pay: i64,
    /// How many soldiers they have.
    soldiers: i64,
}

#[derive(Serialize)]
pub(in crate::report) struct Card {
    name: String,
    hidden: bool,
    owner: String,
    size: String,
    soldiers: i64,
    /// Who they are, such as "humans (fighter 2)".
    kind: String,
    alignment: String,
    /// Its garrison or hex.
    place: String,
    commander: Option<Commander>,
    /// The players get these only for the kingdom's own armies.
    figures: Option<Figures>,
    #[serde(flatten)]
    told: Told,
}

#[derive(Serialize)]
struct Commander {
    name: String,
    hidden: bool,
    #[serde(flatten)]
    told: Told,
}

#[derive(Serialize)]
struct Figures {
    cr: String,
    xp: Option<i64>,
    hp: i64,
    hp_left: i64,
    /// The hit points at which it checks against a rout.
    routs_at: i64,
    dv: i64,
    om: i64,
    ranged: bool,
    speed: Option<i64>,
    morale: i64,
    /// What it adds to a Morale check.
    morale_check: i64,
    /// BP a week.
    consumption: i64,
    /// BP a month from the Treasury.
    pay: i64,
    states: Vec<String>,
    strategies: Vec<Stance>,
    tactics: Vec<Trait>,
    /// Resources, special abilities and boons.
    traits: Vec<Trait>,
}

/// The army's figures under one strategy.
#[derive(Serialize)]
struct Stance {
    name: String,
    dv: i64,
    om: i64,
    damage: i64,
}

#[derive(Serialize)]
struct Trait {
    name: String,
    effect: String,
    /// Whether it is already counted in the DV and OM of the army.
    counted: bool,
    /// How often it can be used in a battle; 0 if there is nothing to count.
    uses: i64,
}

impl ArmyList {
    pub fn new(edition: &Edition, page: &mut Page) -> Self {
        let kingdom = edition.kingdom();
        let (own, others): (Vec<&Army>, Vec<&Army>) =
            kingdom.all_armies().map(|(_, army)| army).partition(|army| army.is_ours());
        Self {
            pay: own.iter().map(|army| forces::monthly_pay(kingdom, army)).sum(),
            soldiers: own.iter().map(|army| army.headcount(&kingdom.rules.war)).sum(),
            own: own.iter().map(|army| Card::new(edition, page, army)).collect(),
            others: others.iter().map(|army| Card::new(edition, page, army)).collect(),
        }
    }
}

impl Card {
    fn new(edition: &Edition, page: &mut Page, army: &Army) -> Self {
        let (kingdom, lens) = (edition.kingdom(), edition.today());
        let war = &kingdom.rules.war;
        let officer = army.officer();
        let mut tell = |origin: &Origin| edition.told(page, origin);
        let class = army.class.map(|class| format!("({} {})", war.classes.name(class), army.level.unwrap_or(1)));
        let kind: Vec<&str> = [army.soldiers.as_deref(), class.as_deref()].into_iter().flatten().collect();
        Self {
            name: army.name.to_string(),
            hidden: army.origin.is_hidden(),
            owner: army.owner.as_deref().unwrap_or_default().to_owned(),
            size: war.sizes.name(army.size).to_owned(),
            soldiers: army.headcount(war),
            kind: kind.join(" "),
            alignment: army.alignment.as_deref().unwrap_or_default().to_owned(),
            place: place(army, lens).unwrap_or_default(),
            commander: officer.map(|officer| Commander {
                name: officer.name.to_string(),
                hidden: officer.origin.is_hidden(),
                told: tell(&officer.origin),
            }),
            figures: lens.shows(!army.is_ours()).then(|| Figures::new(kingdom, army, officer)),
            told: tell(&army.origin),
        }
    }
}

fn place(army: &Army, lens: Lens) -> Option<String> {
    let named = army.garrison.map_or_else(|| lens.hex(army.hex?), |town| lens.settlement(town));
    named.map(|named| named.name)
}

impl Figures {
    /// `officer` is its commander, if the reader knows of one.
    fn new(kingdom: &Kingdom, army: &Army, officer: Option<&Officer>) -> Self {
        let war = &kingdom.rules.war;
        let strength = army.strength(war);
        let resources = army.resources.iter().map(|one| Trait::rated(kingdom, &war.resources, one, |it| &it.power));
        let abilities = army.abilities.iter().map(|one| Trait::rated(kingdom, &war.abilities, one, |it| &it.power));
        let boons = officer.iter().flat_map(|officer| &officer.boons);
        let boons = boons.map(|one| Trait::rated(kingdom, &war.boons, one, |it| &it.power));
        let immune = (!army.immune.is_empty()).then(|| Trait {
            name: "Immune".into(),
            effect: capital(&all(&war.abilities, &army.immune)) + ".",
            counted: false,
            uses: 0,
        });
        let tactic =
            |id: Id<_>| Trait { counted: false, ..Trait::rated(kingdom, &war.tactics, &id.into(), |it| &it.power) };
        Self {
            cr: strength.acr.to_string(),
            xp: war.xp_for(strength.acr).filter(|_| !army.is_ours()),
            hp: strength.hp,
            hp_left: army.hp_left(war),
            routs_at: strength.acr.whole(),
            dv: strength.dv,
            om: strength.om,
            ranged: strength.ranged,
            speed: army.speed,
            morale: army.spirits(war),
            morale_check: army.morale_bonus(war) + steady_morale(war, army),
            consumption: forces::weekly_pay(kingdom, army),
            pay: forces::monthly_pay(kingdom, army),
            states: army.states().collect(),
            strategies: (war.strategies.iter())
                .map(|(id, strategy)| Stance {
                    name: war.strategies.name(id).to_owned(),
                    dv: strength.dv + strategy.dv,
                    om: strength.om + strategy.om,
                    damage: strategy.damage,
                })
                .collect(),
            tactics: army.repertoire(war).into_iter().map(tactic).collect(),
            traits: resources.chain(abilities).chain(boons).chain(immune).collect(),
        }
    }
}

/// What boons and abilities add to every Morale check.
fn steady_morale(war: &War, army: &Army) -> i64 {
    let (edges, cr) = (army.edges(war), army.acr(war).whole());
    let steady = edges.iter().filter(|held| !held.ordered && held.edge.is_constant());
    steady.map(|held| held.edge.morale * held.edge.factor(held.rating, cr)).sum()
}

impl Trait {
    fn rated<T: Thing>(kingdom: &Kingdom, catalog: &Catalog<T>, one: &Rated<T>, power: fn(&T) -> &Power) -> Self {
        let (thing, power) = (&catalog[one.id], power(&catalog[one.id]));
        Self {
            name: capital(&one.label(catalog)),
            effect: powers::effect(&kingdom.rules, thing.about(), power),
            counted: !power.ordered && power.edges().any(|edge| edge.is_constant() && (edge.om, edge.dv) != (0, 0)),
            uses: power.edges().filter_map(|edge| edge.uses).max().unwrap_or(0),
        }
    }
}
