//! The entries that are to be added, tried against the rules until `check` has nothing against them.

use std::collections::HashMap;

use serde::Serialize;
use toml::{Table as Keys, Value};

use super::sheet::Sheet;
use super::{Importer, Remark};
use crate::campaign::LoadedCampaign;
use crate::campaign::edit::{Additions, FileEdit};
use crate::project::{Error, Project};
use crate::source::{Diagnostic, Span, own_name};

/// Leaving one entry out may leave another without what it names, and so on, but not for long.
const MOST_ROUNDS: usize = 10;

/// Where something stands in the imported file.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Source {
    pub sheet: Option<String>,
    /// Such as "row 7", "column F" or "cells B2 to G7".
    pub cells: String,
}

impl Source {
    pub fn new(sheet: &Sheet, cells: String) -> Self {
        Self { sheet: sheet.name.clone(), cells }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Leader,
    Hex,
    /// It stands just before its buildings. It may be one that the campaign has.
    Settlement,
    Building,
    Army,
}

pub struct Entry {
    pub kind: Kind,
    /// The role's key, the hex's label, or the name of the army or settlement.
    pub key: String,
    pub keys: Keys,
    pub source: Source,
}

pub fn one_or_many<'a>(words: impl Iterator<Item = &'a str>) -> Value {
    let words: Vec<&str> = words.collect();
    if let [only] = words[..] { only.into() } else { words.into() }
}

pub fn additions(entries: &[Entry]) -> Additions {
    // A table with only its first key is written as that value.
    let short =
        |keys: &Keys, first: &str| keys.get(first).filter(|_| keys.len() == 1).cloned().unwrap_or(keys.clone().into());
    let mut all = Additions::default();
    for Entry { kind, key, keys, .. } in entries {
        let named = || [("name".to_owned(), key.as_str().into())].into_iter().chain(keys.clone()).collect();
        match kind {
            Kind::Leader => match all.leaders.get_mut(key) {
                Some(Value::Array(joint)) => joint.push(keys.clone().into()),
                Some(first) => *first = vec![first.clone(), keys.clone().into()].into(),
                None => _ = all.leaders.insert(key.clone(), keys.clone().into()),
            },
            Kind::Hex => _ = all.hexes.insert(key.clone(), short(keys, "terrain")),
            Kind::Settlement => all.settlements.push(named()),
            Kind::Building => {
                let list =
                    all.settlements.last_mut().map(|town| town.entry("buildings").or_insert(Value::Array(Vec::new())));
                list.and_then(Value::as_array_mut).into_iter().for_each(|list| list.push(short(keys, "type")));
            }
            Kind::Army => all.armies.push(named()),
        }
    }
    all
}

/// Leaves out each entry that cannot be understood, and gives an `allow` to each that breaks a rule. With the edits
/// comes the campaign as it would then be.
pub fn prove<'a>(importer: &mut Importer, project: &'a Project) -> Result<(Vec<FileEdit<'a>>, Project), Error> {
    for _ in 0..MOST_ROUNDS {
        let changes = additions(&importer.entries).edits(&project.sources, importer.campaign).ok_or_else(|| {
            Error::new("the way in which the campaign is written leaves no room for these entries")
                .with_help("`--dry-run` prints them, once each settlement stands under a [[settlement]] heading")
        })?;
        let after = project.edited(&changes)?;
        let Some((content, history)) = after.replay(Some(0))? else {
            let cause = after.diagnostics(None).into_iter().next().map(|found| found.message);
            return Err(Error::new(format!(
                "the campaign could not hold these entries: {}",
                cause.unwrap_or_default()
            )));
        };
        let starts = starts(&importer.entries, content);
        let is_new = |span: Span| {
            let change = changes.iter().find(|change| after.sources.path(span.file) == Some(&change.path));
            change.is_some_and(|change| change.inserts(span.start as usize))
        };
        let blamed = |error: Diagnostic| {
            let before = &starts
                [..starts.partition_point(|(span, _)| (span.file, span.start) <= (error.span.file, error.span.start))];
            Some((before.last().filter(|_| error.is_error() && is_new(error.span))?.1, error))
        };
        let errors: Vec<_> = after.diagnostics(Some(&history)).into_iter().filter_map(blamed).collect();
        let (broken, unread): (Vec<_>, Vec<_>) = errors.into_iter().partition(|(_, error)| error.code.is_waivable());
        if !unread.is_empty() {
            leave_out(importer, unread);
        } else if !waive(importer, broken) {
            return Ok((changes, after));
        }
    }
    Err(Error::new("too many entries of this file depend on others that cannot be used"))
}

fn leave_out(importer: &mut Importer, errors: Vec<(usize, Diagnostic)>) {
    let mut is_out = vec![false; importer.entries.len()];
    for (index, error) in errors {
        let source = importer.entries[index].source.clone();
        importer.note(Remark::Unused, &source, super::sentence(error));
        let own = importer.entries[index + 1..].iter().take_while(|entry| entry.kind == Kind::Building).count();
        is_out[index..=index + if importer.entries[index].kind == Kind::Settlement { own } else { 0 }].fill(true);
    }
    let mut is_out = is_out.into_iter();
    importer.entries.retain(|_| is_out.next() != Some(true));
}

/// Says whether any entry has gained an `allow`.
fn waive(importer: &mut Importer, errors: Vec<(usize, Diagnostic)>) -> bool {
    let mut has_changed = false;
    for (index, error) in errors {
        let (entry, code) = (&mut importer.entries[index], Value::from(error.code.word()));
        let allow = entry.keys.entry("allow").or_insert(Value::Array(Vec::new())).as_array_mut();
        if let Some(codes) = allow.filter(|codes| !codes.contains(&code)) {
            codes.push(code);
            has_changed = true;
        }
        let source = entry.source.clone();
        importer.note(Remark::Waived, &source, format!("{} ({})", error.message, error.code));
    }
    has_changed
}

/// Where each entry begins in a campaign that has them all, in the order of its files.
fn starts(entries: &[Entry], LoadedCampaign { campaign, rules, .. }: &LoadedCampaign) -> Vec<(Span, usize)> {
    let towns: HashMap<_, _> = campaign.settlements.iter().map(|town| (own_name(&town.name), town)).collect();
    let mut starts = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let town = towns.get(&own_name(&entry.key));
        let spans: Vec<Span> = match entry.kind {
            Kind::Leader => {
                let seat = rules.roles.find(&entry.key).and_then(|role| campaign.leaders.get(&role));
                let earlier =
                    entries[..index].iter().filter(|it| it.kind == Kind::Leader && it.key == entry.key).count();
                seat.and_then(|seat| seat.value.get(earlier)?.0.as_ref()).map(|it| it.notes.span).into_iter().collect()
            }
            Kind::Hex => campaign.hexes.get(entry.key.as_str()).map(|hex| hex.span).into_iter().collect(),
            Kind::Settlement => {
                town.iter().flat_map(|town| town.hex.iter().map(|hex| hex.span).chain([town.notes.span])).collect()
            }
            Kind::Building => {
                let later = entries[index + 1..].iter().take_while(|entry| entry.kind == Kind::Building).count();
                town.and_then(|town| town.buildings.iter().nth_back(later))
                    .map(|it| it.terms.notes.span)
                    .into_iter()
                    .collect()
            }
            Kind::Army => campaign
                .armies
                .iter()
                .filter(|army| own_name(&army.name) == own_name(&entry.key))
                .map(|it| it.terms.notes.span)
                .collect(),
        };
        starts.extend(spans.into_iter().map(|span| (span, index)));
    }
    starts.sort_unstable();
    starts
}
