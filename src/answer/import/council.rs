//! A table of the council, with ability scores or modifiers.

use toml::Table as Keys;

use super::cells::{self, Why};
use super::headers::Header;
use super::plan::{Entry, Kind, Source};
use super::tables::{Row, Table};
use super::{Importer, Remark};
use crate::campaign::Leader;
use crate::rules::{Ability, Id, Role, Stat};
use crate::source::{fold, list};

/// No council has only scores below this, and no leader a modifier above the next.
const LEAST_BEST_SCORE: i64 = 9;
const HIGHEST_MODIFIER: i64 = 12;

pub fn read(importer: &mut Importer, table: &Table) {
    let are_modifiers = are_modifiers(table);
    importer.each_row(table, |importer, row, source| leader(importer, row, source, are_modifiers));
}

/// Whether the columns that are headed like scores hold modifiers.
fn are_modifiers(table: &Table) -> bool {
    let columns =
        table.columns.iter().filter(|it| matches!(it.2, Some(Header::Ability(_) | Header::Key("score" | "ability"))));
    let mut numbers = columns.flat_map(|column| table.texts(column.0)).filter_map(|text| figure(text).ok());
    numbers.all(|(number, is_signed)| is_signed || number < LEAST_BEST_SCORE)
}

/// A number, and whether it has a sign. Of "18 (+4)" it is the first.
fn figure(text: &str) -> Result<(i64, bool), Why> {
    let text = cells::bracketed(text).filter(|(score, _)| !score.is_empty()).map_or(text, |(score, _)| score);
    cells::whole(text).map(|number| (number, number < 0 || text.starts_with('+')))
}

fn leader(importer: &mut Importer, row: Row, source: &Source, are_modifiers: bool) -> Result<(), Why> {
    let (rules, text) = (importer.rules, row.given("role")?.ok_or("it names no role")?);
    let (text, title) = cells::bracketed(&text).map_or((&*text, None), |(role, title)| (role, Some(title.to_owned())));
    let (role, mut keys) = (cells::named(&rules.roles, text)?, Keys::new());
    let name = row.given("name")?;
    keys.extend(name.clone().map(|name| ("name".into(), name.into())));
    keys.extend(row.given("title")?.or(title).map(|title| ("title".into(), title.into())));

    let boosts = cells::items(row.text("boosts")?);
    let stat = |text: &String| {
        let is_it = |stat: &Stat| fold(text).len() >= 3 && stat.word().starts_with(&fold(text));
        Stat::CHECKS.into_iter().find(is_it).ok_or_else(|| format!("\"{text}\" is not Economy, Loyalty or Stability"))
    };
    let boosts: Vec<Stat> = boosts.iter().filter(|text| fold(text) != "all").map(stat).collect::<Result<_, _>>()?;
    let fixed = rules.roles[role].boosts.fixed();
    let usable = rules.abilities_for(role, fixed.or(boosts.first().copied()).unwrap_or(Stat::Economy));
    let modifier = abilities(importer, row, source, usable, are_modifiers, &mut keys)?;
    // A sheet's formulas give an empty seat 0.
    if name.is_none() && (modifier.is_none_or(|modifier| modifier == 0) || !row.text("name")?.is_empty()) {
        return Ok(());
    }
    if fixed.is_none() && !boosts.is_empty() {
        keys.insert("boosts".into(), super::plan::one_or_many(boosts.iter().map(|stat| stat.word())));
    }
    let mark = row.text("pc")?;
    if fold(mark) == "pc" || fold(mark) != "npc" && cells::flag(mark)? {
        keys.insert("pc".into(), true.into());
    }
    if cells::flag(row.text("leadership")?)? {
        keys.insert("leadership".into(), true.into());
    }
    if let Some(ranks) = row.given("skill_ranks")? {
        keys.insert("skill_ranks".into(), cells::whole(&ranks)?.into());
    }
    keys.extend(row.notes().map(|notes| ("secret".into(), notes.into())));
    importer.vet::<Leader>(&keys)?;
    if is_held(importer, role, name.as_deref(), modifier)? {
        importer.already += 1;
        return Ok(());
    }
    let key = rules.roles.name(role).to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
    let seated = importer.entries.iter().filter(|entry| entry.kind == Kind::Leader && entry.key == key).count();
    if seated as i64 >= rules.roles[role].seats {
        return Err(format!("an earlier row has filled the role of {}", rules.roles.name(role)));
    }
    if modifier.is_none() {
        let wanted = list(usable.iter().map(|ability| ability.word()), "or");
        importer.note(Remark::Assumed, source, format!("it gives no {wanted} and no bonus, so this leader adds +0"));
    }
    importer.entries.push(Entry { kind: Kind::Leader, key, keys, source: source.clone() });
    Ok(())
}

/// Writes the scores, or else the `bonus`, and gives the modifier that the role will use.
fn abilities(
    importer: &mut Importer,
    row: Row,
    source: &Source,
    usable: &[Ability],
    are_modifiers: bool,
    keys: &mut Keys,
) -> Result<Option<i64>, Why> {
    let named = row.text("ability")?.parse::<Ability>().ok().or(usable.first().copied());
    let (mut scores, mut modifiers, mut bonus) = (Vec::new(), Vec::new(), None);
    for (header, text) in row.cells().filter(|(_, text)| !cells::is_nothing(text)) {
        let (ability, is_modifier) = match header {
            Header::Ability(ability) => (Some(ability), are_modifiers),
            Header::Modifier(ability) => (Some(ability), true),
            Header::Key("score") => (named, are_modifiers),
            Header::Key("ability") if figure(text).is_ok() => (named, are_modifiers),
            Header::Key("bonus") => (None, true),
            _ => continue,
        };
        let (number, is_signed) = figure(cells::sound(text)?)?;
        if is_modifier && !is_signed && number > HIGHEST_MODIFIER {
            return Err(format!("{number} looks like an ability score; head its column Score, or write +{number}"));
        }
        match ability {
            Some(ability) if is_modifier || is_signed => modifiers.push((ability, number)),
            Some(ability) => scores.push((ability, number)),
            None => bonus = Some(number),
        }
    }
    let best = |all: &[(Ability, i64)]| all.iter().filter(|it| usable.contains(&it.0)).map(|it| it.1).max();
    let (of_score, given) = (best(&scores).map(|score| (score - 10).div_euclid(2)), best(&modifiers));
    let Some(modifier) = of_score.max(given) else {
        keys.extend(bonus.map(|bonus| ("bonus".into(), bonus.into())));
        return Ok(bonus);
    };
    if of_score == Some(modifier) {
        scores.sort_unstable();
        keys.extend(scores.into_iter().map(|(ability, score)| (ability.word().into(), score.into())));
    } else {
        keys.insert("bonus".into(), modifier.into());
    }
    if let Some(bonus) = bonus.filter(|&bonus| bonus != modifier) {
        importer.note(
            Remark::Assumed,
            source,
            format!("its abilities give {modifier:+}, which was taken over its bonus of {bonus:+}"),
        );
    }
    Ok(Some(modifier))
}

/// Whether the campaign has this leader already; an error if it has another in the role.
fn is_held(importer: &Importer, role: Id<Role>, name: Option<&str>, modifier: Option<i64>) -> Result<bool, Why> {
    if !importer.campaign.leaders.contains_key(&role) {
        return Ok(false);
    }
    let mut holders = importer.opening.seat(role).holders.iter().map(|&id| importer.opening.person(id));
    let is_same =
        holders.any(|it| name.is_none_or(|name| it.is_called(name)) && modifier.is_none_or(|own| own == it.modifier));
    if is_same { Ok(true) } else { Err(super::differs(&format!("the {}", importer.rules.roles.name(role)))) }
}
