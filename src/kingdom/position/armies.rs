//! Armies and their commanders.

use toml::{Table, Value};

use super::entry::{all, entry};
use super::{Writer, land, settlements};
use crate::campaign::Orders;
use crate::kingdom::war::army::Offsets;
use crate::kingdom::{Army, Command, Officer};
use crate::rules::war::Cr;

/// None for one that is no more, unless its commander is still held.
pub(super) fn army(writer: Writer, army: &Army) -> Option<Table> {
    let Army {
        name,
        owner,
        like,
        size,
        cr,
        hit_die,
        soldiers,
        class,
        level,
        alignment,
        speed,
        ranged,
        mercenary,
        conscripts,
        tactics,
        spare_tactics,
        resources,
        abilities,
        immune,
        offsets: Offsets { acr, hp, dv, om, consumption },
        command,
        orders: Orders { tactic, strategy, target, uses, heal_at, withdraw_at, feint_in },
        morale,
        wounds,
        active,
        garrison,
        hex,
        routed,
        diseased,
        forage,
        double_pay,
        sallied,
        arrears,
        ransom,
        gone,
        origin: _,
    } = army;
    let war = Some(&writer.rules.war).filter(|_| !gone || ransom.is_some())?;
    let strength = army.strength(war);
    let rating = |cr: Cr| if cr.whole() > 0 { Value::from(cr.whole()) } else { cr.to_string().into() };
    let commander = match command {
        Command::Ordinary => None,
        Command::Nobody => Some("none".into()),
        Command::Named(officer) => Some(Value::from(commander(writer, officer))),
    };
    Some(entry! {
        "name" => name,
        "owner" => owner.as_ref(),
        "raised_as" => like.and_then(|sample| writer.name(&war.armies, sample)),
        "size" => writer.name(&war.sizes, *size)?,
        "soldiers" => soldiers.as_ref(),
        "class" => class.and_then(|class| writer.name(&war.classes, class)),
        "level" => *level,
        "cr" => rating(*cr),
        "hit_die" => *hit_die,
        "alignment" => alignment.as_ref(),
        "speed" => *speed,
        "ranged" => *ranged,
        "mercenary" => *mercenary,
        "conscripts" => *conscripts,
        "tactics" => all(tactics.iter().map(|&tactic| writer.name(&war.tactics, tactic))),
        "spare_tactics" => *spare_tactics,
        "resources" => all(resources.iter().map(|one| writer.rated(&war.resources, one))),
        "abilities" => all(abilities.iter().map(|one| writer.rated(&war.abilities, one))),
        "immune" => all(immune.iter().map(|&ability| writer.name(&war.abilities, ability))),
        "acr" => (*acr != 0).then(|| rating(strength.acr)),
        "hp" => (*hp != 0).then_some(strength.hp),
        "dv" => (*dv != 0).then_some(strength.dv),
        "om" => (*om != 0).then_some(strength.om),
        "consumption" => (*consumption != 0).then_some(strength.consumption),
        "commander" => commander,
        "ransom" => *ransom,
        "gone" => *gone,
        "morale" => *morale,
        "wounds" => *wounds,
        "active" => (!active).then_some(false),
        "garrison" => garrison.and_then(|town| settlements::name(writer, town)),
        "hex" => hex.and_then(|hex| land::label(writer, hex)),
        "routed" => *routed,
        "diseased" => *diseased,
        "forage" => *forage,
        "double_pay" => *double_pay,
        "sallied" => *sallied,
        "arrears" => *arrears,
        "orders" => entry! {
            "tactic" => tactic.and_then(|tactic| writer.name(&war.tactics, *tactic)),
            "strategy" => strategy.and_then(|strategy| writer.name(&war.strategies, *strategy)),
            "target" => target.as_deref(),
            "use" => all(uses.iter().map(|what| &what.value)),
            "heal_at" => *heal_at,
            "withdraw_at" => withdraw_at.map(|hp| hp.value),
            "feint_in" => *feint_in,
        },
    })
}

fn commander(writer: Writer, officer: &Officer) -> Table {
    let Officer { name, role, charisma, seasoning, leadership, boons, origin: _ } = officer;
    entry! {
        "name" => name,
        "bonus" => *charisma,
        "score" => Some(*leadership),
        "seasoning" => *seasoning,
        "role" => role.and_then(|role| writer.name(&writer.rules.roles, role)),
        "boons" => all(boons.iter().map(|boon| writer.rated(&writer.rules.war.boons, boon))),
    }
}
