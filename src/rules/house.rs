//! All of the GM's rule files and `[house]`, folded into one layer over the built-in sets.

use std::collections::HashSet;
use std::sync::Arc;

use super::layers::Layers;
use super::war::{BattleCondition, Boon, Sample, SpecialAbility, Tactic};
use super::{Attribute, AttributeTable, Event, EventTable, Feature, Rules, Terrain, Thing, UNDISCLOSED, catalog};
use crate::source::{Flat, KeyValue, Node, Read, Reader, Span, Value};

/// The things that the players come upon rather than choose, by their tables.
const SURPRISES: [(&[&str], &str); 11] = [
    (&["terrain"], Terrain::NOUN),
    (&["features"], Feature::NOUN),
    (&["events"], Event::NOUN),
    (&["event_tables"], EventTable::NOUN),
    (&["attributes"], Attribute::NOUN),
    (&["attribute_tables"], AttributeTable::NOUN),
    (&["war", "tactics"], Tactic::NOUN),
    (&["war", "abilities"], SpecialAbility::NOUN),
    (&["war", "boons"], Boon::NOUN),
    (&["war", "conditions"], BattleCondition::NOUN),
    (&["war", "armies"], Sample::NOUN),
];
/// What an event says of itself, beside `told`. No page of the players' has the GM's own.
const EVENT_NOTES: [&str; 3] = ["about", "narrate", "party"];
/// Dropping a name can leave its entry without a key that it needs, and so on outwards.
const MOST_ROUNDS: usize = 6;

pub struct Folded {
    /// For the key `rules`.
    pub sets: Vec<Arc<str>>,
    /// For `[house]`.
    pub house: Vec<KeyValue>,
}

/// Leaves out the hidden rules at the positions of which `is_hidden` holds, and the GM's own surprises but for those
/// of which `is_met` holds, given a kind's noun and a thing's position. Those keep their figures, but not the words
/// that would tell what is to come.
pub fn fold(rules: &Rules, is_hidden: impl Fn(usize) -> bool, is_met: impl Fn(&'static str, usize) -> bool) -> Folded {
    let sets = rules.hidden.sets.clone();
    let Some(mut tree) = rules.hidden.tree_without(is_hidden) else { return Folded { sets, house: Vec::new() } };
    let (printed, title) = Layers::printed(&sets, tree.get("item_tables").is_some());
    for (path, noun) in SURPRISES {
        let below = path.iter().try_fold(&printed, |table, key| table.get(key));
        let Some(things) = entries_at(&mut tree, path) else { continue };
        for (at, thing) in things.iter_mut().enumerate() {
            let old = below.and_then(|below| below.get(&thing.key));
            take_back(unpublished_words(rules, noun, at), &mut thing.node, old);
            match old {
                _ if is_met(noun, at) => {}
                // What a common terrain costs is a price like any other.
                Some(_) if noun == Terrain::NOUN => {}
                Some(old) => thing.node = old.clone(),
                None => thing.key = UNDISCLOSED.into(),
            }
        }
    }
    remove(&mut tree, &|key, _| key == UNDISCLOSED);
    tree.remove("name");
    // The copy has no chronicle.
    take_back(&["told"], &mut tree, Some(&printed));
    let mut house = Node::table(Span::default(), changes(&printed, &tree));
    if !house.entries().is_empty() {
        drop_unreadable(&mut house, tree);
        drop_idle(&mut house, &printed);
    }
    let name = (*rules.name != *title).then(|| entry("name", Value::Text(rules.name.clone())));
    Folded { sets, house: name.into_iter().chain(house.entries().iter().cloned()).collect() }
}

/// The keys of a surprise whose text the players do not get by meeting it. A sheet prints that of the other kinds.
fn unpublished_words(rules: &Rules, noun: &str, at: usize) -> &'static [&'static str] {
    let is_improvement = || rules.features.iter().nth(at).is_some_and(|(_, feature)| feature.is_improvement());
    match noun {
        Event::NOUN => &EVENT_NOTES,
        Feature::NOUN if is_improvement() => &[],
        Feature::NOUN | Terrain::NOUN | Sample::NOUN => &["about"],
        _ => &[],
    }
}

/// Gives each text under one of `keys`, at any depth, its `printed` words, or else none.
fn take_back(keys: &[&str], node: &mut Node, printed: Option<&Node>) {
    if printed.is_some_and(|printed| is_same(printed, node)) {
        return;
    }
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| take_back(keys, item, None)),
        Value::Table(entries) => entries.retain_mut(|entry| {
            let old = printed.and_then(|printed| printed.get(&entry.key));
            if matches!(entry.node.value, Value::Text(_)) && keys.iter().any(|key| entry.is(key)) {
                return old.map(|old| entry.node = old.clone()).is_some();
            }
            take_back(keys, &mut entry.node, old);
            true
        }),
        _ => {}
    }
}

fn entries_at<'a>(table: &'a mut Node, path: &[&str]) -> Option<&'a mut Vec<KeyValue>> {
    let Value::Table(entries) = &mut table.value else { return None };
    let [key, deeper @ ..] = path else { return Some(entries) };
    entries_at(&mut entries.iter_mut().find(|entry| entry.is(key))?.node, deeper)
}

fn entry(key: &str, value: Value) -> KeyValue {
    KeyValue { key: key.into(), key_span: Span::default(), node: Node { span: Span::default(), value } }
}

/// The layer that makes the table `new` of the table `old`.
fn changes(old: &Node, new: &Node) -> Vec<KeyValue> {
    let flag = |key: &str| entry(key, Value::Boolean(true));
    let removed = old.entries().iter().filter(|was| new.get(&was.key).is_none());
    let removed = removed.map(|was| entry(&was.key, Value::Table(vec![flag("remove")])));
    let changed = new.entries().iter().filter_map(|now| {
        let Some(was) = old.get(&now.key) else { return Some(now.clone()) };
        let entries = match was.is_table() && now.node.is_table() {
            false => return (!is_same(was, &now.node)).then(|| now.clone()),
            true if is_reordered(was, &now.node) => [&[flag("replace")], now.node.entries()].concat(),
            true => Some(changes(was, &now.node)).filter(|changes| !changes.is_empty())?,
        };
        Some(KeyValue { node: Node::table(now.node.span, entries), ..now.clone() })
    });
    removed.chain(changed).collect()
}

/// Whether these are things, such as an edict's levels, in an order that adding to the old ones cannot give.
fn is_reordered(old: &Node, new: &Node) -> bool {
    let kept = old.entries().iter().filter(|was| new.get(&was.key).is_some());
    new.entries().iter().all(|thing| thing.node.is_table())
        && kept.zip(new.entries()).any(|(was, now)| !now.is(&was.key))
}

fn is_same(one: &Node, other: &Node) -> bool {
    match (&one.value, &other.value) {
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Integer(a), Value::Integer(b)) => a == b,
        (Value::Decimal(a), Value::Decimal(b)) | (Value::Date(a), Value::Date(b)) => a == b,
        (Value::Boolean(a), Value::Boolean(b)) => a == b,
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Table(a), Value::Table(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.key == b.key && is_same(&a.node, &b.node))
        }
        _ => false,
    }
}

/// Takes out of `house` whatever names a thing that has been left out of `tree`, the rules that it gives.
fn drop_unreadable(house: &mut Node, mut tree: Node) {
    for _ in 0..MOST_ROUNDS {
        let mut reader = Reader::default();
        catalog::announce(&tree, Rules::keys, &mut reader);
        Rules::read(&tree, &mut reader);
        let faults = reader.diagnostics.iter().filter(|found| found.is_error()).map(|found| found.span);
        let faults: HashSet<Span> = faults.filter(|&span| span != Span::default()).collect();
        let is_faulty = |_: &str, spans: [Span; 2]| spans.iter().any(|span| faults.contains(span));
        if !remove(house, &is_faulty) {
            return;
        }
        remove(&mut tree, &is_faulty);
    }
}

/// A table that is left with no change in it would still show that it had one.
fn drop_idle(house: &mut Node, printed: &Node) {
    let (false, Value::Table(entries)) = (house.get("replace").is_some(), &mut house.value) else { return };
    entries.retain_mut(|entry| {
        let Some(below) = printed.get(&entry.key).filter(|below| below.is_table() && entry.node.is_table()) else {
            return true;
        };
        drop_idle(&mut entry.node, below);
        !entry.node.entries().is_empty()
    });
}

/// Removes, at any depth, what `goes` picks by its key and the places of its key and value. True if there was any.
fn remove(node: &mut Node, goes: &impl Fn(&str, [Span; 2]) -> bool) -> bool {
    let mut any = false;
    let mut stays = |is_picked: bool, node: &mut Node| {
        any |= is_picked || remove(node, goes);
        !is_picked
    };
    match &mut node.value {
        Value::List(items) => items.retain_mut(|item| stays(goes("", [item.span; 2]), item)),
        Value::Table(entries) => {
            entries.retain_mut(|it| stays(goes(&it.key, [it.key_span, it.node.span]), &mut it.node))
        }
        _ => {}
    }
    any
}
