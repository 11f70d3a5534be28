//! From an army's entry to the army, with all that is wrong with it.

use crate::campaign::person::{Described, is_nobody};
use crate::campaign::{ArmyEntry, Commander, Notes, Orders};
use crate::kingdom::{Army, Command, Kingdom, Officer, lookup};
use crate::rules::war::{Boon, Knack, Power, Rated, Tactic, War};
use crate::rules::{Ability, Id};
use crate::source::{Code, Diagnostic, Span, Spanned, Text, fold, list};

/// `None` if the entry does not say enough; a broken rule still gives the army.
pub fn army(kingdom: &Kingdom, entry: &ArmyEntry, problems: &mut Vec<Diagnostic>) -> Option<Army> {
    let (war, troops, span) = (&kingdom.rules.war, &entry.troops, entry.terms.notes.span);
    let sample = match &entry.like {
        Some(like) => Some(like.0?),
        None => war.armies.find(&entry.name).filter(|_| troops.size.is_none() && troops.cr.is_none()),
    };
    let Some(mut army) = Army::of(war, entry.name.value.clone(), sample, troops) else {
        let has_class = troops.class.is_some_and(|class| war.classes[class].hit_die.is_some());
        let (cr, hit_die) = (has_class || troops.cr.is_some(), has_class || troops.hit_die.is_some());
        let given = [("`size`", troops.size.is_some()), ("`cr`", cr), ("`hit_die`", hit_die)];
        let lacking = list(given.iter().filter(|(_, given)| !given).map(|(key, _)| key), "and");
        let problem = Diagnostic::error(Code::BadValue, span, format!("{} needs its {lacking}", entry.name))
            .hint("write, for one, size = \"medium\", class = \"fighter\", level = 2; or for monsters, cr = 5, hit_die = 8")
            .hint(format!("or name a sample army with `like`; {}", war.armies.names().advice(&entry.name)));
        // A value that could not be read has been reported already.
        problems.extend((troops.flaws == 0).then_some(problem));
        return None;
    };
    army.origin = kingdom.origin(&entry.terms.notes);
    army.owner = entry.owner.clone();
    if entry.raised_as.is_some() {
        (army.like, army.abilities) = (entry.raised_as, troops.abilities.iter().map(|it| it.value.clone()).collect());
    }
    (army.conscripts, army.diseased, army.sallied) = (entry.conscripts, entry.diseased, entry.sallied);
    army.gone = entry.gone;
    (army.arrears, army.ransom, army.spare_tactics) = (entry.arrears, entry.ransom, entry.spare_tactics);
    (army.morale, army.wounds) = (entry.morale.unwrap_or(0), entry.wounds);
    (army.active, army.routed, army.forage) = (entry.active, entry.routed, entry.forage);
    (army.orders, army.double_pay) = (entry.orders.clone(), entry.double_pay);
    let mut found = |result: Result<_, Diagnostic>| result.map_err(|problem| problems.push(problem)).ok();
    army.garrison = entry.garrison.as_ref().and_then(|name| found(lookup::settlement(kingdom, Some(name), span)));
    army.hex =
        entry.hex.as_ref().and_then(|label| lookup::hex(kingdom, label).map_err(|problem| problems.push(problem)).ok());
    if let Some(commander) = &entry.commander {
        army.command = command(kingdom, commander, army.is_ours(), problems);
    }
    army.fix(war, troops.overrides);
    problems.extend(check_name(kingdom, &entry.name));
    problems.extend(army.check_size(war, span));
    problems.extend(army.check_state(war, span));
    problems.extend(troops.tactics.iter().filter_map(|tactic| {
        let unusable = Diagnostic::warning(Code::NoEffect, tactic.span, army.cannot_use(war, tactic.value)?);
        Some(unusable.hint("give it the resource or ability for that; until then it fights without this tactic"))
    }));
    for ability in &troops.abilities {
        problems.extend(check_choice(war, &war.abilities[ability.id].power, ability.choice.as_deref(), ability.span));
    }
    problems.extend(army.check_orders(war, &entry.orders));
    Some(army)
}

pub fn check_name(kingdom: &Kingdom, name: &Text) -> Option<Diagnostic> {
    let other = kingdom.army(lookup::find_army(kingdom, name)?);
    let problem = Diagnostic::error(Code::BadValue, name.span, format!("there is already an army called \"{name}\""));
    Some(problem.see(other.span(), "it was raised here").hint("give each its own `name`; `like` names a sample"))
}

/// A kingdom leader brings their Charisma, counts levels as well as ranks, and has a boon of their role.
pub fn command(kingdom: &Kingdom, entry: &Commander, ours: bool, problems: &mut Vec<Diagnostic>) -> Command {
    if is_nobody(&entry.name) {
        return Command::Nobody;
    }
    let (war, told) = (&kingdom.rules.war, Described::of(&entry.name));
    // A bare number below 10 is a modifier, and any other a score.
    let number = entry
        .name
        .parse::<i8>()
        .ok()
        .map(|it| i64::from(if it < 10 || told.bonus.is_some() { it } else { it / 2 - 5 }));
    let name = if told.name.is_empty() || number.is_some() { "Commander" } else { told.name };
    let as_told = number.or(told.bonus).or(told.score(Ability::Cha).map(|score| score / 2 - 5));
    let leader = kingdom.leaders().map(|(_, person)| person).find(|person| ours && person.is_called(name));
    let leader = leader.filter(|_| entry.score.is_none());
    let as_leader = leader.filter(|person| person.ability == Some(Ability::Cha)).map(|person| person.modifier);
    let charisma = entry.bonus.or(entry.cha.map(|score| score / 2 - 5)).or(as_told).or(as_leader).unwrap_or(0);
    let by_ranks = entry.soldier.checked_div(war.command.ranks_per_bonus).unwrap_or(0);
    let by_level = entry.level.checked_div(war.command.levels_per_bonus).filter(|_| leader.is_some());
    let feat = entry.leadership.or(leader.map(|person| person.leadership)).unwrap_or(false);
    let hidden = entry.notes.hidden || leader.is_some_and(|person| person.origin.is_hidden());
    let mut officer = Officer {
        name: name.into(),
        origin: kingdom.origin(&Notes { hidden, ..entry.notes.clone() }),
        role: leader.map(|person| person.role),
        charisma,
        seasoning: by_level.map_or(by_ranks, |by_level| by_level.max(by_ranks).max(1)),
        leadership: entry.level + charisma + if feat { war.command.feat } else { 0 },
        boons: Vec::new(),
    };
    if let Some(score) = entry.score {
        (officer.leadership, officer.seasoning, officer.role) = (score, entry.seasoning, entry.role);
    }
    for boon in &entry.boons {
        problems.extend(officer.check_boon(war, boon));
        officer.boons.push(boon.value.clone());
    }
    // Where the role leaves no choice, its boon need not be written.
    let of_role: Vec<_> = war.boons.iter().map(|(id, _)| id).filter(|&id| officer.is_born_to(war, id)).collect();
    if let ([only], true) = (&of_role[..], officer.boons.iter().all(|boon| !of_role.contains(&boon.id))) {
        officer.boons.push((*only).into());
    }
    Command::Named(Box::new(officer))
}

fn check_choice(war: &War, power: &Power, choice: Option<&str>, span: Span) -> Option<Diagnostic> {
    if power.can(Knack::KnowsTactic) {
        let lacking =
            || Diagnostic::error(Code::BadValue, span, "this needs a tactic").hint("add one in brackets: (taunt)");
        return choice.map_or_else(|| Some(lacking()), |tactic| war.tactics.look_up(tactic, span).err());
    }
    let choice = choice.filter(|choice| power.choices.iter().all(|known| fold(known) != fold(choice)))?;
    (!power.choices.is_empty()).then(|| {
        Diagnostic::error(Code::UnknownName, span, format!("\"{choice}\" is not a choice here"))
            .hint(format!("choose from {}", list(&power.choices, "or")))
    })
}

impl Officer {
    fn is_born_to(&self, war: &War, boon: Id<Boon>) -> bool {
        self.role.is_some_and(|role| war.boons[boon].roles.contains(&role))
    }

    /// What keeps the commander from knowing one more boon.
    pub fn check_boon(&self, war: &War, boon: &Spanned<Rated<Boon>>) -> Option<Diagnostic> {
        let (name, kind) = (war.boons.name(boon.id), &war.boons[boon.id]);
        let is_birthright =
            self.is_born_to(war, boon.id) && self.boons.iter().all(|known| !self.is_born_to(war, known.id));
        let problem =
            |message: String, hint: &str| Some(Diagnostic::error(Code::ArmyLimit, boon.span, message).hint(hint));
        if self.boons.iter().any(|known| known.id == boon.id && known.choice == boon.choice) {
            problem(format!("{} already knows {name}", self.name), "choose another boon")
        } else if self.boons.len() as i64 >= self.most_boons() {
            let message = format!("{} cannot know more boons than {}", self.name, self.most_boons());
            problem(message, "ranks in Profession (soldier) raise the limit: give them as `soldier`")
        } else if self.leadership < kind.leadership && kind.leadership > 0 && !is_birthright {
            let message =
                format!("{name} needs Leadership {}, and {} has {}", kind.leadership, self.name, self.leadership);
            problem(message, "Leadership comes from the commander's `level` and `cha`")
        } else {
            check_choice(war, &kind.power, boon.choice.as_deref(), boon.span)
        }
    }
}

impl Army {
    pub fn check_size(&self, war: &War, span: Span) -> Option<Diagnostic> {
        (self.acr(war) < war.least_cr).then(|| {
            let message =
                format!("{} would be CR {}, and an army is at least CR {}", self.name, self.acr(war), war.least_cr);
            Diagnostic::error(Code::ArmyLimit, span, message).hint("it needs a larger `size`")
        })
    }

    /// Wounds or a Morale with which it could not exist.
    fn check_state(&self, war: &War, span: Span) -> Option<Diagnostic> {
        let (hp, least) = (self.strength(war).hp, war.morale.disbands_at + 1);
        let (message, hint) = if self.wounds >= hp {
            (format!("{} has only {hp} hit points", self.name), "`wounds` is the hit points that it has lost")
        } else if !(least..=war.morale.most).contains(&self.morale) {
            (format!("Morale runs from {least} to {:+}", war.morale.most), "a commander's bonus goes in `commander`")
        } else {
            return None;
        };
        Some(Diagnostic::error(Code::ArmyLimit, span, message).hint(hint))
    }

    /// Why it cannot use a tactic, if so.
    fn cannot_use(&self, war: &War, tactic: Id<Tactic>) -> Option<String> {
        let needs = war.tactics[tactic].needs.as_ref().filter(|_| !self.can_use(war, tactic))?;
        Some(format!("{} cannot use {}: the army must be {needs}", self.name, war.tactics.name(tactic)))
    }

    pub fn too_many_tactics(&self, war: &War, span: Span) -> Diagnostic {
        let most = self.acr(war).whole() / 2 + self.spare_tactics;
        let message = format!("{} cannot know more tactics than {most}", self.name);
        Diagnostic::error(Code::ArmyLimit, span, message).hint("an army knows up to half its challenge rating")
    }

    /// What keeps it from learning a tactic.
    pub fn check_lesson(&self, war: &War, tactic: Spanned<Id<Tactic>>) -> Option<Diagnostic> {
        if war.tactics[tactic.value].common || self.tactics.contains(&tactic) {
            let message = format!("{} already knows {}", self.name, war.tactics.name(tactic.value));
            return Some(Diagnostic::error(Code::ArmyLimit, tactic.span, message).hint("choose another tactic"));
        }
        (self.room_for_tactics(war) <= 0).then(|| self.too_many_tactics(war, tactic.span))
    }

    /// Orders that this army cannot be given.
    pub fn check_orders(&self, war: &War, orders: &Orders) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let mut refuse = |span, message: String, hint: String| {
            problems.push(Diagnostic::error(Code::ArmyLimit, span, message).hint(hint));
        };
        let known = self.repertoire(war);
        if let Some(tactic) = orders.tactic.filter(|tactic| !war.tactics[tactic.value].common) {
            let usable = war.tactics.iter().filter(|(id, tactic)| tactic.common || known.contains(id));
            let hint = format!("it knows {}", list(usable.map(|(id, _)| war.tactics.name(id)), "and"));
            if !known.contains(&tactic.value) {
                refuse(tactic.span, format!("{} has not learned {}", self.name, war.tactics.name(tactic.value)), hint);
            } else if let Some(reason) = self.cannot_use(war, tactic.value) {
                refuse(tactic.span, reason, "equip it first, or choose another tactic".into());
            }
        }
        let strays = orders.strategy.filter(|strategy| Some(strategy.value) != war.standard_strategy());
        if let Some(strategy) = strays.filter(|_| self.can(war, Knack::FixedStrategy)) {
            refuse(strategy.span, format!("{} cannot change its strategy", self.name), "leave `strategy` out".into());
        }
        let can_withdraw = war.tactics.iter().any(|(_, tactic)| tactic.power.can(Knack::Withdraws));
        if let Some(hp) = orders.withdraw_at.filter(|_| !can_withdraw) {
            let hint = "to end a battle early, give its `winner` and the army's `fate = \"withdrew\"`".into();
            refuse(hp.span, "these rules have no way to withdraw".into(), hint);
        }
        problems
    }
}
