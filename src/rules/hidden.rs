//! House rules marked `hidden = true`, and the rules as they are without them.

use std::sync::Arc;

use super::layers::{assume_effects, flag, position};
use super::{Rules, catalog};
use crate::source::{Fields, Flat, Key, KeyValue, Node, Read, Reader, Span, Value, fold};

/// The name that a hidden thing has in the players' rules, where it keeps its place so that ids hold.
pub const UNDISCLOSED: &str = "something undisclosed";

/// A mark above this depth, as on `[house.buildings]`, is one on each entry below it.
const DEPTH_OF_A_THING: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct HiddenRules {
    all: Vec<HiddenRule>,
    /// The built-in sets that the GM's own files name.
    pub(super) sets: Vec<Arc<str>>,
    /// All the layers, merged; kept only if one of them is the GM's own.
    tree: Option<Arc<Node>>,
}

#[derive(Clone, Debug)]
pub struct HiddenRule {
    /// Such as `buildings`, `Smith`.
    path: Vec<Arc<str>>,
    /// What the layers below have there.
    before: Option<Node>,
    pub span: Span,
}

impl HiddenRule {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", |key| key)
    }

    /// A single figure also answers to its table's name.
    pub fn names(&self) -> [Option<&str>; 2] {
        let is_figure = self.before.as_ref().is_some_and(|before| !before.is_table());
        [Some(self.name()), self.path.iter().rev().nth(1).filter(|_| is_figure).map(|key| &**key)]
    }
}

impl HiddenRules {
    pub fn all(&self) -> &[HiddenRule] {
        &self.all
    }

    /// The position of the rule that adds the thing `name` to a table such as "buildings".
    pub fn adding(&self, table: &str, name: &str) -> Option<usize> {
        let adds =
            |rule: &HiddenRule| matches!(&rule.path[..], [.., own, last] if **last == *name && fold(own) == table);
        self.all.iter().position(|rule| rule.before.is_none() && adds(rule))
    }

    /// Takes the marks out of a layer that is about to be laid over `base`.
    pub(super) fn take_marks(&mut self, base: &Node, layer: &mut Node) {
        let is_hidden = flag(layer, "hidden");
        self.gather(Some(base), layer, &[], is_hidden);
    }

    fn gather(&mut self, base: Option<&Node>, layer: &mut Node, path: &[Arc<str>], is_hidden: bool) {
        let (Value::Table(changes), olds) = (&mut layer.value, base.map_or(&[][..], Node::entries)) else { return };
        for change in changes {
            let old = position(olds, &change.key).map(|at| &olds[at]);
            let path = [path, &[old.unwrap_or(change).key.clone()]].concat();
            let (is_hidden, before) = (flag(&mut change.node, "hidden") || is_hidden, old.map(|old| &old.node));
            let is_group = path.len() < DEPTH_OF_A_THING && before.is_some_and(Node::is_table);
            if is_hidden && !is_group {
                self.all.push(HiddenRule { path: path.clone(), before: before.cloned(), span: change.key_span });
            }
            self.gather(before, &mut change.node, &path, is_hidden && is_group);
        }
    }

    pub(super) fn with_layers(self, sets: Vec<Arc<str>>, tree: Option<Arc<Node>>) -> Self {
        Self { sets, tree, ..self }
    }

    /// Whether any layer is the GM's own.
    #[cfg(test)]
    pub fn is_amended(&self) -> bool {
        self.tree.is_some()
    }

    /// The merged layers without the rules at the positions of which `is_left_out` holds.
    pub(super) fn tree_without(&self, is_left_out: impl Fn(usize) -> bool) -> Option<Node> {
        let mut tree = Node::clone(self.tree.as_ref()?);
        for (_, rule) in self.all.iter().enumerate().rev().filter(|&(at, _)| is_left_out(at)) {
            revert_at(&mut tree, &rule.path, rule.before.as_ref());
        }
        Some(tree)
    }

    /// The rules without those; none if that is all the same.
    pub fn leave_out(&self, title: &Arc<str>, is_left_out: impl Fn(usize) -> bool) -> Option<Rules> {
        self.all.first()?;
        let (mut tree, mut hidden) = (self.tree_without(&is_left_out)?, Self { tree: None, ..self.clone() });
        for (_, rule) in hidden.all.iter_mut().enumerate().filter(|&(at, _)| is_left_out(at)) {
            (rule.path, rule.before) = Default::default();
        }
        assume_effects(&mut tree);
        // Whatever names a hidden thing cannot be read now, and is dropped.
        let mut reader = Reader::default();
        catalog::announce(&tree, Rules::keys, &mut reader);
        Some(Rules { name: title.clone(), hidden, ..Rules::read(&tree, &mut reader)? })
    }
}

fn revert_at(table: &mut Node, path: &[Arc<str>], before: Option<&Node>) {
    let (Value::Table(entries), [key, deeper @ ..]) = (&mut table.value, path) else { return };
    let Some(at) = entries.iter().position(|entry| entry.key == *key) else { return };
    if !deeper.is_empty() {
        revert_at(&mut entries[at].node, deeper, before);
    } else if !revert(&mut entries[at], before) {
        entries.remove(at);
    }
}

/// Makes an entry what it was `before`, with every table still in its place. False means that it should go.
fn revert(entry: &mut KeyValue, before: Option<&Node>) -> bool {
    match (&mut entry.node.value, before) {
        (Value::Table(entries), Some(before)) if before.is_table() => {
            entries.retain_mut(|entry| revert(entry, before.get(&entry.key)));
            let removed = before.entries().iter().filter(|old| entries.iter().all(|entry| !entry.is(&old.key)));
            entries.extend(removed.cloned().collect::<Vec<_>>());
        }
        (_, Some(before)) => entry.node = before.clone(),
        (Value::Table(entries), None) => {
            entries.retain_mut(|entry| revert(entry, None));
            entry.key = UNDISCLOSED.into();
        }
        (_, None) => return false,
    }
    true
}

/// It has no key: layering fills it in.
impl Flat for HiddenRules {
    fn take(_: &mut Fields<'_>, _: &mut Reader) -> Option<Self> {
        Some(Self::default())
    }

    fn keys(_: &mut Vec<Key>) {}
}
