//! Named rule things, and the ids by which everything else refers to them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

use super::Event;
use super::hidden::UNDISCLOSED;
use crate::source::{
    Diagnostic, Key, KeyValue, Names, Node, Read, Reader, Shape, Span, Value, fold, keys_of, list, record,
};

/// A position in a list of `T`, which never changes.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// Derives would demand these traits of `T` too.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A kind of rule thing that has names.
pub trait Thing {
    /// What messages call one, such as "building".
    const NOUN: &'static str;

    fn about(&self) -> &About;
}

/// Makes each type a [`Thing`]; it needs a field `[flat] about: About`.
macro_rules! things {
    ($($type:ty = $noun:literal),+ $(,)?) => {$(
        impl $crate::rules::Thing for $type {
            const NOUN: &'static str = $noun;

            fn about(&self) -> &$crate::rules::About {
                &self.about
            }
        }
    )+};
}

pub(crate) use things;

record! {
    /// What every named rule thing has.
    #[derive(Default)]
    pub struct About {
        /// Other names that it answers to.
        aliases: Vec<Arc<str>>,
        /// A line for the rules reference.
        about: Option<Arc<str>>,
    }
}

impl<T: Thing> Read for Id<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.name(node, T::NOUN).map(Self::new)
    }

    fn shape() -> Shape {
        Shape::Name(T::NOUN)
    }
}

/// The things of one kind, in the order in which the rules give them.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    names: Arc<Names>,
    things: Vec<T>,
    spans: Vec<Span>,
    /// In the players' rules, the positions of hidden things, which are not listed.
    undisclosed: Vec<usize>,
}

impl<T: Thing> Default for Catalog<T> {
    fn default() -> Self {
        Self { names: Arc::new(Names::new(T::NOUN)), things: Vec::new(), spans: Vec::new(), undisclosed: Vec::new() }
    }
}

impl<T> Index<Id<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.things[id.index()]
    }
}

impl<T> Catalog<T> {
    pub fn len(&self) -> usize {
        self.things.len()
    }

    pub fn is_empty(&self) -> bool {
        self.things.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + Clone {
        let listed = self.things.iter().enumerate().filter(|(index, _)| !self.undisclosed.contains(index));
        listed.map(|(index, thing)| (Id::new(index), thing))
    }

    pub fn name(&self, id: Id<T>) -> &str {
        &self.names.names()[id.index()]
    }

    /// "House or Mansion".
    pub fn either(&self, ids: &[Id<T>]) -> String {
        list(ids.iter().map(|&id| self.name(id)), "or")
    }

    /// Where the last layer to touch this thing did so. A file on disk means a house rule.
    pub fn span(&self, id: Id<T>) -> Span {
        self.spans[id.index()]
    }

    /// The same names, for what `convert` makes of each thing.
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Catalog<U> {
        Catalog {
            names: self.names.clone(),
            things: self.things.iter().map(convert).collect(),
            spans: self.spans.clone(),
            undisclosed: self.undisclosed.clone(),
        }
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.names.find(name).map(Id::new)
    }

    pub fn look_up(&self, name: &str, span: Span) -> Result<Id<T>, Diagnostic> {
        self.names.look_up(name, span).map(Id::new)
    }
}

pub(super) fn aliases(entry: &KeyValue) -> Vec<Arc<str>> {
    entry.node.get("aliases").map_or(&[][..], Node::items).iter().filter_map(Node::as_name).collect()
}

fn names_in(noun: &'static str, table: &Node) -> Arc<Names> {
    let mut names = Names::new(noun);
    for entry in table.entries() {
        let own = entry.node.get("name").filter(|_| noun == Event::NOUN).and_then(Node::as_name);
        let own = own.filter(|own| !fold(own).is_empty());
        let others: Vec<_> = own.iter().map(|_| entry.key.clone()).chain(aliases(entry)).collect();
        names.push(own.as_ref().unwrap_or(&entry.key), others.iter().map(|alias| &**alias));
    }
    Arc::new(names)
}

/// Tells the reader the names in every catalog under `table`, so that things can refer to each other in any order.
pub(super) fn announce(table: &Node, describe: fn(&mut Vec<Key>), reader: &mut Reader) {
    for key in keys_of(describe) {
        match (table.get(key.name), (key.shape)()) {
            (Some(node), Shape::Catalog { noun, .. }) => drop(reader.names.insert(noun, names_in(noun, node))),
            (Some(node), Shape::Record { keys, .. }) => announce(node, keys, reader),
            _ => {}
        }
    }
}

/// No key of a thing may be `[required]`: a bad entry stays as a blank one, so that ids hold.
impl<T: Thing + Read> Read for Catalog<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            return reader.expected(node, "a table", "{ Name = { … } }");
        }
        let thing = |entry: &KeyValue| {
            T::read(&entry.node, reader).or_else(|| T::read(&Node::table(entry.node.span, Vec::new()), reader))
        };
        Some(Self {
            things: node.entries().iter().map(thing).collect::<Option<_>>()?,
            names: names_in(T::NOUN, node),
            spans: node.entries().iter().map(|entry| entry.key_span).collect(),
            undisclosed: (0..node.entries().len()).filter(|&at| *node.entries()[at].key == *UNDISCLOSED).collect(),
        })
    }

    fn shape() -> Shape {
        Shape::Catalog { noun: T::NOUN, thing: T::shape }
    }
}
