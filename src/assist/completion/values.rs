//! Fixed words, the rules' names, and the campaign's own as of the month.

use super::{Completion, CompletionKind, Typing, buildings};
use crate::assist::hover::markdown::{article, find_article};
use crate::assist::names::{Kind, Usage, things, usage};
use crate::kingdom::Kingdom;
use crate::report::reference::Reference;
use crate::rules::built_in_names;
use crate::source::{Code, Shape, fold, own_name};

pub(super) fn offers(typing: &Typing) -> Vec<Completion> {
    let top = typing.file.path_to(typing.word);
    let special = match (typing.slot.record, typing.slot.key_name()) {
        _ if top.len() == 1 && ["rules", "extends"].contains(&&*fold(&top[0])) => {
            Some(built_in_names().map(|name| Completion::new(CompletionKind::Rule, name, "rule set")).collect())
        }
        ("BuildingEntry", "type") => buildings::kinds(typing),
        ("BuildingEntry", "at") => buildings::free_lots(typing),
        ("BuildingRef" | "EventEntry", "at") => buildings::built_lots(typing),
        ("BuildingEntry" | "BuildingRef" | "EventEntry", "district") => buildings::districts(typing),
        ("EdictChoice", "level") => levels(typing),
        ("Improve", "type") => improvements(typing),
        (_, "allow") if !typing.file.is_in_rules(typing.word) => {
            let codes = Code::ALL.iter().filter(|code| code.is_waivable());
            Some(codes.map(|code| Completion::new(CompletionKind::Value, code.word(), "")).collect())
        }
        _ => None,
    };
    special.unwrap_or_else(|| named(typing, &typing.slot.shapes))
}

/// Whatever has a name and fits the word, which has one of these shapes.
pub(super) fn named(typing: &Typing, shapes: &[Shape]) -> Vec<Completion> {
    let part = &typing.file.parts[typing.word];
    let usage = usage(&typing.slot, part.is_key()).filter(|_| !typing.file.is_in_rules(typing.word));
    let mut offers = usage.and_then(|usage| own_names(typing, usage)).unwrap_or_default();
    offers.extend(typing.slot.noun(part.is_key()).and_then(|noun| rules(typing, noun)).unwrap_or_default());
    let word = |word: &str| Completion::new(CompletionKind::Value, word, "");
    for shape in shapes {
        match shape {
            Shape::Word(words) => offers.extend(words.iter().map(|spellings| word(spellings[0]))),
            Shape::Boolean if part.quote.is_empty() => offers.extend(["true", "false"].map(word)),
            _ => {}
        }
    }
    let has_moves = || typing.content().is_none_or(|content| content.rules.moves.is_some());
    offers.retain(|offer| offer.kind != CompletionKind::Value || offer.label != "partial" || has_moves());
    offers.extend((typing.slot.record == "Leader" && typing.is_short()).then(|| word("vacant")));
    offers
}

pub(super) fn rules(typing: &Typing, noun: &'static str) -> Option<Vec<Completion>> {
    let content = typing.content()?;
    let reference = Reference::unmarked(&content.rules);
    let offer = |name: &String| {
        let entry = find_article(&reference, noun, name);
        let detail = entry.map(|entry| &*entry.note).filter(|note| !note.is_empty()).unwrap_or(noun);
        let help = entry.map(|entry| article(&reference, entry)).unwrap_or_default();
        Completion { help, ..Completion::new(CompletionKind::Rule, name, detail) }
    };
    Some(content.names.get(noun)?.names().iter().map(offer).collect())
}

/// The features that can be built.
fn improvements(typing: &Typing) -> Option<Vec<Completion>> {
    let (features, mut offers) = (&typing.content()?.rules.features, rules(typing, "feature")?);
    offers.retain(|offer| features.find(&offer.label).is_some_and(|id| features[id].cost.is_some()));
    Some(offers)
}

fn levels(typing: &Typing) -> Option<Vec<Completion>> {
    let rules = &typing.content()?.rules;
    let (edict, reference) = (rules.edicts.find(&typing.slot.entry)?, Reference::unmarked(rules));
    let name = rules.edicts.name(edict);
    let help = find_article(&reference, "edict", name).map(|entry| article(&reference, entry)).unwrap_or_default();
    let offer = |level| Completion { help: help.clone(), ..Completion::new(CompletionKind::Rule, level, name) };
    Some(rules.edicts[edict].levels.names().names().iter().map(offer).collect())
}

fn own_names(typing: &Typing, usage: Usage) -> Option<Vec<Completion>> {
    let (record, key) = (typing.slot.record, typing.slot.key_name());
    let is_turn = typing.file.is_under(typing.word, "turn");
    match usage.kinds {
        [Kind::Army] if usage.defines => return rules(typing, "sample army").filter(|_| key == "name"),
        // In a turn, a known name adds to a settlement or a realm, or moves a leader.
        [Kind::Settlement | Kind::Manor | Kind::Realm] if is_turn => {}
        [Kind::Person] if is_turn || record == "Commander" => {}
        _ if usage.defines => return None,
        _ => {}
    }
    let moment = typing.moment()?;
    let (before, after) = (&moment.before.kingdom, &moment.after().kingdom);
    let mut offers = Vec::new();
    // The month may both bring things and take them away.
    for (&kind, kingdom) in usage.kinds.iter().flat_map(|kind| [(kind, after), (kind, before)]) {
        let mut known = things(kingdom, kind);
        known.retain(|thing| key != "reveal" || thing.origin.is_hidden());
        if kind == Kind::Hex {
            known.sort_by_cached_key(|hex| hex_rank(kingdom, hex.name, record == "Claim"));
        }
        if let Some(town) = typing.beside("in").filter(|_| kind == Kind::Item) {
            let is_there = |name: &str| {
                let mut items = kingdom.items.iter().filter(|item| *item.name == *name);
                items.any(|item| own_name(&kingdom.land()[item.settlement].name) == own_name(&town))
            };
            known.sort_by_cached_key(|item| !is_there(item.name));
        }
        offers.extend(known.into_iter().map(|thing| Completion::new(CompletionKind::Name, thing.name, thing.about)));
    }
    Some(offers)
}

/// A claim is most likely of a hex on the border, and anything else of a hex within it.
fn hex_rank(kingdom: &Kingdom, label: &str, is_claim: bool) -> Option<(bool, bool)> {
    let land = kingdom.land();
    let hex = land.find_hex(label)?;
    Some((land[hex].claimed == is_claim, !land.neighbours(hex).any(|other| land[other].claimed)))
}
