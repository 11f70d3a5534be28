//! The armies' part of `show`.

use serde_json::{Value, json};

use super::console::printable;
use super::table::Table;
use crate::kingdom::war::forces;
use crate::kingdom::{Army, Kingdom};

/// Every army that still exists, the kingdom's own and others, in the order in which they came.
pub(super) fn data(kingdom: &Kingdom) -> Value {
    let (war, land) = (&kingdom.rules.war, kingdom.land());
    let describe = |army: &Army| {
        let strength = army.strength(war);
        json!({
            "name": army.name,
            "owner": army.owner,
            "size": war.sizes.name(army.size).to_lowercase(),
            "soldiers": army.headcount(war),
            "cr": strength.acr,
            "hp": strength.hp,
            "hp_left": army.hp_left(war),
            "dv": strength.dv,
            "om": strength.om,
            "ranged": strength.ranged,
            "speed": army.speed,
            "morale": army.spirits(war),
            "consumption": forces::weekly_pay(kingdom, army),
            "monthly_pay": forces::monthly_pay(kingdom, army),
            "arrears": army.arrears,
            "commander": army.officer().map(|officer| &officer.name),
            "tactics": army.repertoire(war).iter().map(|&id| war.tactics.name(id)).collect::<Vec<_>>(),
            "resources": army.resources.iter().map(|one| one.label(&war.resources)).collect::<Vec<_>>(),
            "abilities": army.abilities.iter().map(|one| one.label(&war.abilities)).collect::<Vec<_>>(),
            "active": army.active,
            "garrison": army.garrison.map(|town| &land[town].name),
            "hex": army.hex.map(|hex| &land[hex].label),
            "routed": army.routed,
            "diseased": army.diseased,
            "hidden": army.origin.is_hidden(),
        })
    };
    kingdom.all_armies().map(|(_, army)| describe(army)).collect()
}

pub(super) fn table(kingdom: &Kingdom) -> Option<String> {
    let war = &kingdom.rules.war;
    let mut table = Table::new(&["Army", ">CR", ">hp", ">DV", ">OM", ">Morale", ">BP a month", ""]);
    for (_, army) in kingdom.all_armies() {
        let strength = army.strength(war);
        let owner = army.owner.as_ref().map(|owner| format!("of {owner}"));
        let place = army.garrison.map(|town| format!("in {}", kingdom.land()[town].name));
        let hidden = army.origin.is_hidden().then(|| "hidden".to_owned());
        let notes: Vec<String> = [owner, place, hidden].into_iter().flatten().chain(army.states()).collect();
        table.row([
            printable(&army.name),
            strength.acr.to_string(),
            format!("{}/{}", army.hp_left(war), strength.hp),
            strength.dv.to_string(),
            format!("{:+}", strength.om),
            format!("{:+}", army.spirits(war)),
            if army.is_ours() { forces::monthly_pay(kingdom, army).to_string() } else { String::new() },
            printable(&notes.join(", ")),
        ]);
    }
    kingdom.all_armies().next().map(|_| table.to_string())
}
