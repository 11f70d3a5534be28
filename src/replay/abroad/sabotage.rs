//! What saboteurs wreck, abroad and at home.

use crate::campaign::{EnemySpies, Sabotage};
use crate::kingdom::{Realm, Spot, Where, lookup};
use crate::replay::edicts::affair;
use crate::replay::edicts::context::EdictContext;
use crate::replay::land::territory;
use crate::replay::settlements::demolition;
use crate::replay::{Halt, Happening, Month, Subject};
use crate::rules::abroad::{Mission, Wreckable};
use crate::rules::{Figures, Id, Stat};
use crate::source::Code;

pub(super) fn check(month: &mut Month, mission: &Mission, entry: &Sabotage) {
    let rules = month.rules.clone();
    let named = [(Wreckable::Building, entry.building.len()), (Wreckable::Improvement, entry.improvement.len())];
    for (key, _) in named.into_iter().filter(|&(key, count)| count > 0 && mission.wrecks != Some(key)) {
        month.needless(month.span(), &format!("this mission sabotages no {key}"), &format!("leave `{key}` out"));
    }
    let buildings = entry.building.iter().map(|&id| (rules.buildings.name(id), &rules.buildings[id].figures));
    for (name, _) in buildings.filter(|(_, figures)| figures.get(Stat::Defense) > 0) {
        month.refuse(Code::EdictTerms, format!("a {name} gives Defense, and cannot be sabotaged"), "choose another");
    }
}

/// How many things are struck, and whether they are destroyed.
fn extent(entry: &Sabotage, is_great: bool) -> (usize, bool) {
    (if is_great && !entry.destroy { 2 } else { 1 }, is_great && entry.destroy)
}

/// The realm's known figures lose what the wrecks gave. The result is how many successes that used.
pub(super) fn abroad(month: &mut Month, mission: &Mission, id: Id<Realm>, entry: &Sabotage, is_great: bool) -> usize {
    let (rules, (most, is_destroyed)) = (month.rules.clone(), extent(entry, is_great));
    let (buildings, features) = (&rules.buildings, &rules.features);
    let mut wrecks: Vec<(&str, &Figures, i64)> = match mission.wrecks {
        Some(Wreckable::Building) => {
            entry.building.iter().map(|&it| (buildings.name(it), &buildings[it].figures, buildings[it].cost)).collect()
        }
        Some(Wreckable::Improvement) => (entry.improvement.iter())
            .map(|&it| (features.name(it), &features[it].figures, features[it].price(None).unwrap_or(0)))
            .collect(),
        None => Vec::new(),
    };
    wrecks.truncate(most);
    for &(name, figures, price) in &wrecks {
        month.kingdom.realm_mut(id).figures.iter_mut().for_each(|(&stat, known)| *known -= figures.get(stat));
        let key = if is_destroyed { "saboteurs_destroyed" } else { "saboteurs_damaged" };
        affair::tell(month, &Subject::realm(id).with(name).counting(price / 2), key);
    }
    wrecks.len() * (1 + usize::from(is_destroyed))
}

pub(super) fn at_home(
    month: &mut Month,
    mission: &Mission,
    entry: &EnemySpies,
    context: &EdictContext<'_>,
    is_great: bool,
) -> Result<(), Halt> {
    let (Sabotage { building, improvement, .. }, Some(key)) = (&entry.sabotage, mission.wrecks) else { return Ok(()) };
    let (most, is_destroyed) = extent(&entry.sabotage, is_great);
    match key {
        Wreckable::Building if !building.is_empty() => {
            let named = lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span());
            let town = month.found(named).ok_or(Halt)?;
            for &kind in building.iter().take(most) {
                let alike = month.kingdom.land()[town].working().filter(|(_, built)| built.kind == kind);
                match alike.max_by_key(|(_, built)| built.spot == Spot::Unplaced).map(|(id, _)| id) {
                    Some(id) if is_destroyed => demolition::destroy(month, town, id, true),
                    Some(id) => demolition::damage(month, town, id),
                    None => find_nothing(month, month.rules.clone().buildings.name(kind)),
                }
            }
        }
        Wreckable::Improvement if !improvement.is_empty() => {
            for (at, &feature) in improvement.iter().take(most).enumerate() {
                let label = entry.hex.get(at).or(entry.hex.last());
                let hex = label.map(|label| month.found(lookup::hex(month.kingdom, label)).ok_or(Halt)).transpose()?;
                let land = hex.map_or(Where::Counted(None), Where::Hex);
                if !territory::remove_feature(month, feature, land) {
                    find_nothing(month, month.rules.clone().features.name(feature));
                    continue;
                }
                month.record(Happening::ImprovementLost { feature, land, demolished: false });
                let price = month.rules.features[feature].price(month.kingdom.land().terrain_of(land));
                if let Some(price) = price.filter(|_| !is_destroyed) {
                    let text = format!("It can be mended: “improve” it again, with “cost = {}”.", price / 2);
                    affair::advise(month, text);
                }
            }
        }
        _ => return Err(month.need_choice(context.cause, &context.rolls, key.word(), "what the spies sabotage")),
    }
    Ok(())
}

fn find_nothing(month: &mut Month, name: &str) {
    month.needless(month.span(), &format!("there is no working {name} here to sabotage"), "check `in` or `hex`");
}
