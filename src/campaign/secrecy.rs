//! Mistakes that may have been meant to keep something from the players. Reading leaves out what it cannot understand,
//! so `hiden = true` would publish the very thing.

use std::collections::HashMap;

use crate::source::{Code, Diagnostic, KeyValue, Node, Sources, Span, Value, fold};

const WORDS: [&str; 14] = [
    "hidden",
    "secret",
    "draft",
    "private",
    "concealed",
    "spoiler",
    "gm",
    "dm",
    "gmonly",
    "dmonly",
    "public",
    "published",
    "visible",
    "visibility",
];

/// Adds a hint to each such mistake among those that reading found, and says whether there was one.
pub fn mark_unread_secrets(sources: &Sources, diagnostics: &mut [Diagnostic]) -> bool {
    let (mut trees, mut any) = (HashMap::new(), false);
    for found in diagnostics.iter_mut().filter(|found| found.is_error()) {
        let tree = trees.entry(found.span.file).or_insert_with(|| Node::parse(sources, found.span.file));
        // A misplaced line or table has slipped out of a secret, a draft or a hidden turn, for all we know.
        if tree.as_ref().is_ok_and(|tree| found.code == Code::Misplaced || touches_secret(tree, found)) {
            found
                .hints
                .push("in case this was meant to hide something, even `--force` builds only the GM's edition".into());
            any = true;
        }
    }
    any
}

fn touches_secret(node: &Node, found: &Diagnostic) -> bool {
    if let Value::List(items) = &node.value {
        return items.iter().any(|item| touches_secret(item, found));
    }
    // The whole file's span stands for no place in particular.
    if node.span == found.span && found.span != Span::default() && holds_mark(node) {
        return true;
    }
    let is_hidden = node.get("hidden").is_some_and(|hidden| !matches!(hidden.value, Value::Boolean(false)));
    node.entries().iter().any(|entry| {
        let at_key = entry.key_span == found.span;
        let at_value = entry.node.span == found.span || entry.node.items().iter().any(|item| item.span == found.span);
        (at_key || at_value) && (is_hidden || is_mark(entry))
            || at_key && (holds_mark(&entry.node) || found.code == Code::UnknownKey && is_switch(&entry.node))
            || touches_secret(&entry.node, found)
    })
}

/// Such as `hiden`, `gm_notes` or `status = "draft"`.
fn is_mark(entry: &KeyValue) -> bool {
    let is_like =
        |text: &str| WORDS.iter().any(|word| strsim::normalized_damerau_levenshtein(&fold(text), word) >= 0.6);
    let says_so = |item: &Node| matches!(&item.value, Value::Text(text) if WORDS.contains(&&*fold(text)));
    is_like(&entry.key) || entry.key.split(['_', '-', ' ']).any(is_like) || entry.node.items().iter().any(says_so)
}

fn holds_mark(node: &Node) -> bool {
    node.items().iter().flat_map(Node::entries).any(|entry| is_mark(entry) || holds_mark(&entry.node))
}

/// An unknown key that is switched on or off may mean "hidden" in any words.
fn is_switch(node: &Node) -> bool {
    match &node.value {
        Value::Text(text) => ["yes", "no", "true", "false", "on", "off"].contains(&&*fold(text)),
        value => matches!(value, Value::Boolean(_)),
    }
}
