//! Armor, shields and weapons: a bonus, special abilities, and equipment that fits them.

use super::{Priced, Roller};
use crate::rules::items::tables::{Equipment, Form, ItemKind, ItemTables, SpecialAbility};
use crate::source::list;

/// Ends the rolling on a house table whose every row says to roll again.
const MOST_ROLLS: usize = 50;

pub(super) fn roll(roller: &mut Roller<'_>, kind: ItemKind) -> Option<Priced> {
    let tables = roller.tables;
    let (table, prices) = match kind {
        ItemKind::Weapon => (&tables.weapon, &tables.prices.weapon),
        _ => (&tables.armor, &tables.prices.armor),
    };
    let (row, abilities) = (0..MOST_ROLLS).find_map(|abilities| {
        // A specific item takes no further ability.
        let rows = table.values().filter(|row| abilities == 0 || !row.specific);
        roller.row(rows.map(|row| (row, &row.chances))).filter(|row| !row.special).map(|row| (row, abilities))
    })?;
    let form = match (kind, row.shield, row.specific) {
        (ItemKind::Weapon, _, true) => return roller.named(&tables.specific_weapon),
        (_, true, true) => return roller.named(&tables.specific_shield),
        (_, false, true) => return roller.named(&tables.specific_armor),
        (ItemKind::Weapon, ..) => {
            roller.evenly(tables.equipment.values().map(|one| one.form).filter(|&form| is_weapon(form)))?
        }
        (_, true, _) => Form::Shield,
        (_, false, _) => Form::Armor,
    };
    let mut work = Work { form, plus: row.plus, most_bonus: prices.bonus.len() as i64, abilities: Vec::new() };
    work.add_abilities(roller, abilities);

    let (name, equipment) = roller.evenly(tables.equipment.iter().filter(|(_, one)| work.fits(one)))?;
    let masterwork = prices.masterwork * if equipment.double { 2 } else { 1 };
    let abilities_gp: i64 = work.abilities.iter().map(|(_, ability)| ability.gp).sum();
    let magic = prices.bonus.get(work.bonus() as usize - 1)? + abilities_gp;
    Some((work.name(roller, name)?, equipment.gp + (masterwork + magic) as f64))
}

fn is_weapon(form: Form) -> bool {
    matches!(form, Form::Melee | Form::Ranged)
}

type NamedAbility<'a> = (&'a str, &'a SpecialAbility);

fn family<'a>((name, ability): NamedAbility<'a>) -> &'a str {
    ability.family.as_deref().unwrap_or(name)
}

/// An enchantment for which the equipment is not yet chosen.
#[derive(Clone)]
struct Work<'a> {
    form: Form,
    plus: i64,
    most_bonus: i64,
    abilities: Vec<NamedAbility<'a>>,
}

impl<'a> Work<'a> {
    fn bonus(&self) -> i64 {
        self.plus + self.abilities.iter().map(|(_, ability)| ability.bonus).sum::<i64>()
    }

    fn fits(&self, equipment: &Equipment) -> bool {
        let suits = |needs: &[_]| needs.is_empty() || needs.iter().any(|need| equipment.is.contains(need));
        equipment.form == self.form && self.abilities.iter().all(|(_, ability)| suits(&ability.needs))
    }

    fn add_abilities(&mut self, roller: &mut Roller<'a>, mut wanted: usize) {
        let tables = roller.tables;
        for _ in 0..MOST_ROLLS {
            if wanted == 0 {
                return;
            }
            let rows = tables.abilities(self.form).iter().filter_map(|(name, row)| {
                let enchanted = if row.twice { None } else { Some(self.with((name, row), tables)?) };
                Some((enchanted, &row.chances))
            });
            match roller.row(rows) {
                Some(Some(enchanted)) => (*self, wanted) = (enchanted, wanted - 1),
                Some(None) => wanted += 1,
                None => return,
            }
        }
    }

    /// `None` if the ability is to be rolled again.
    fn with(&self, new: NamedAbility<'a>, tables: &ItemTables) -> Option<Self> {
        let mut next = self.clone();
        match next.abilities.iter_mut().find(|old| family(**old) == family(new)) {
            None => next.abilities.push(new),
            Some(_) if is_weapon(self.form) => return None,
            // Armor keeps the better of two versions.
            Some(old) if (old.1.bonus, old.1.gp) < (new.1.bonus, new.1.gp) => *old = new,
            Some(_) => {}
        }
        (next.bonus() <= next.most_bonus && tables.equipment.values().any(|one| next.fits(one))).then_some(next)
    }

    /// "+1 flaming longsword of speed".
    fn name(&self, roller: &mut Roller<'_>, equipment: &str) -> Option<String> {
        let (mut before, mut after) = (String::new(), Vec::new());
        for &(name, ability) in &self.abilities {
            if ability.foe {
                let foes = roller.tables.foes.iter().map(|(foe, chances)| (foe, &chances.value));
                before += &format!("{}-{name} ", roller.row(foes)?);
            } else if let Some(name) = name.strip_prefix("of ") {
                after.push(name);
            } else {
                before += &format!("{name} ");
            }
        }
        let of = if after.is_empty() { "" } else { " of " };
        Some(format!("+{} {before}{equipment}{of}{}", self.plus, list(after, "and")))
    }
}
