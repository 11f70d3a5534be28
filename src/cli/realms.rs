//! Foreign realms and trade routes, as `show` prints them.

use serde_json::{Value, json};

use super::console::printable;
use super::table::Table;
use crate::kingdom::abroad::realms;
use crate::kingdom::{Kingdom, Progress, Realm};
use crate::rules::Stat;

pub(super) fn data(kingdom: &Kingdom) -> Value {
    let realm = |(id, realm): (_, &Realm)| {
        let diplomacy = kingdom.rules.special_edicts.diplomacy.as_ref();
        json!({
            "name": realm.name, "alignment": realm.alignment, "size": realm.size,
            "attitude": realm.attitude_in(kingdom.turn), "relation": realm.relation,
            "sponsor": realm.sponsor, "vassal": realm.vassal, "at_war": realm.at_war,
            "economy": realm.figures.get(&Stat::Economy), "treasury": realm.treasury, "unrest": realm.unrest,
            "diplomacy_dc": diplomacy.map(|rules| realms::diplomacy_dc(kingdom, rules, id, false)),
        })
    };
    kingdom.realms().map(realm).collect()
}

pub(super) fn table(kingdom: &Kingdom) -> Option<String> {
    let special = &kingdom.rules.special_edicts;
    let mut table = Table::new(&["Realm", ">Size", "Attitude", ">Envoy's DC", "Relations"]);
    for (id, realm) in kingdom.realms() {
        let routes = kingdom.affairs.routes.iter().filter(|route| route.to == id).filter_map(|route| {
            let cargo = special.trade.as_ref()?.cargoes.name(route.cargo);
            Some(match route.progress {
                Progress::Outbound { arrives, .. } => format!("{cargo} arriving in turn {arrives}"),
                Progress::Established { last, .. } => format!("trade in {cargo} through turn {last}"),
            })
        });
        let ties: Vec<String> =
            realm.at_war.then(|| "at war".into()).into_iter().chain(realm.ties()).chain(routes).collect();
        let dc = special.diplomacy.as_ref().map(|rules| realms::diplomacy_dc(kingdom, rules, id, false).to_string());
        let attitude = realm.attitude_in(kingdom.turn).to_string();
        table.row([
            printable(&realm.name),
            realm.size.to_string(),
            attitude,
            dc.unwrap_or_default(),
            printable(&ties.join(", ")),
        ]);
    }
    kingdom.realms().next().map(|_| table.to_string())
}
