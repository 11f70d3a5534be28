//! Stacking rule sets, rule files and house rules into one tree: tables merge by name, and anything else replaces.

use std::sync::Arc;

use super::hidden::HiddenRules;
use super::{Rules, Stat, catalog};
use crate::source::{
    Code, Diagnostic, FileId, Flat, KeyValue, Names, Node, Read, Reader, Sources, Span, Text, Value, fold, list,
    nearest, refuse_backslashes,
};

/// Each file's name and text. A name with a dot, such as `kingmaker.events`, is a piece that only `extends` names.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rule_sets.rs"));
const ITEM_TABLES: &str = "common.item-tables";
const MOST_LAYERS: usize = 200;
const MOST_OF_A_KIND: usize = 1000;

/// The names that `rules` accepts.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name).filter(|name| !name.contains('.'))
}

/// The built-in set with this heading, such as "special_edicts.trade".
pub fn set_that_has(heading: &str) -> Option<&'static str> {
    FILES.iter().find(|(_, text)| text.contains(&format!("\n[{heading}]"))).map(|&(name, _)| name)
}

pub struct Layers<'a> {
    sources: &'a mut Sources,
    reader: &'a mut Reader,
    tree: Node,
    /// The sets and files laid so far, in order; each is laid once.
    laid: Vec<String>,
    titles: Vec<Arc<str>>,
    /// Whether a layer could not be laid, so that the rules are not the ones meant.
    broken: bool,
    hidden: HiddenRules,
    /// The built-in sets that the GM's own files name, in the order in which they were laid.
    sets: Vec<Arc<str>>,
    /// Whether any layer is the GM's own.
    is_amended: bool,
}

impl<'a> Layers<'a> {
    pub fn new(sources: &'a mut Sources, reader: &'a mut Reader) -> Self {
        let tree = Node::table(Span::default(), Vec::new());
        Self {
            sources,
            reader,
            tree,
            laid: Vec::new(),
            titles: Vec::new(),
            broken: false,
            hidden: HiddenRules::default(),
            sets: Vec::new(),
            is_amended: false,
        }
    }

    /// Lays a built-in set or a rule file on top.
    pub fn add(&mut self, name: &Text) {
        match self.open(name, name.span) {
            Ok(title) => self.titles.extend(title),
            Err(problem) => {
                self.reader.report(problem);
                self.broken = true;
            }
        }
    }

    pub fn add_house(&mut self, house: Node) {
        if house.is_table() {
            self.lay(house);
        } else {
            self.reader.expected::<()>(&house, "a table", "[house]");
        }
    }

    /// What these built-in sets give by themselves, and its title.
    pub(super) fn printed(sets: &[Arc<str>], with_item_tables: bool) -> (Node, String) {
        let (mut sources, mut reader) = (Sources::default(), Reader::default());
        let mut layers = Layers::new(&mut sources, &mut reader);
        sets.iter().for_each(|set| layers.add(&Text::unplaced(set.clone())));
        let title = list(&layers.titles, "and");
        if with_item_tables {
            layers.add_item_tables();
        }
        (layers.tree, title)
    }

    /// The rules, and the names of all their layers.
    pub fn finish(mut self) -> Option<(Rules, Vec<String>)> {
        if self.broken {
            return None;
        }
        let merged = self.is_amended.then(|| Arc::new(self.tree.clone()));
        assume_effects(&mut self.tree);
        self.reader.forgiving = self.sources.built_in();
        catalog::announce(&self.tree, Rules::keys, self.reader);
        let mut rules = Rules::read(&self.tree, self.reader)?;
        if rules.name.is_empty() {
            rules.name = list(&self.titles, "and").into();
        }
        for (id, _) in rules.buildings.iter().filter(|(_, building)| building.lots == 3) {
            self.reader.bad::<()>(rules.buildings.span(id), "no building fills 3 lots", "give `lots` as 0, 1, 2 or 4");
        }
        for (id, _) in rules.events.iter().filter(|(_, event)| event.name.is_some()) {
            let name = rules.events.name(id);
            if rules.events.iter().any(|(other, _)| other != id && fold(rules.events.name(other)) == fold(name)) {
                let message = format!("there are two events called {name}");
                self.reader.bad::<()>(rules.events.span(id), message, "choose another `name`");
            }
        }
        rules.hidden = self.hidden.with_layers(self.sets, merged);
        Some((rules, self.laid))
    }

    /// Lays `name` over what it extends, and gives its title. `asked` is the GM's own mention that led here.
    fn open(&mut self, name: &Text, asked: Span) -> Result<Option<Arc<str>>, Diagnostic> {
        let Some(file) = self.fetch(name)? else { return Ok(None) };
        let mut layer = Node::parse(self.sources, file)?;
        let asked = if self.sources.path(name.span.file).is_some() { name.span } else { asked };
        for base in self.names(&mut layer, "extends") {
            self.open(&base, asked)?;
        }
        let needs = self.names(&mut layer, "needs");
        let is_laid = |need: &&Text| built_in(need).is_ok_and(|(set, _)| self.laid.iter().any(|laid| laid == set));
        let lacking: Vec<&str> = needs.iter().filter(|need| !is_laid(need)).map(|need| &*need.value).collect();
        // `needs_any` lists bases of which one is enough.
        let choices = self.names(&mut layer, "needs_any");
        let is_laid = |need: &Text| self.laid.iter().any(|laid| **laid == *need.value);
        let lacks_choice = choices.first().filter(|_| !choices.iter().any(is_laid)).map(|first| &*first.value);
        let lacking: Vec<&str> = lacks_choice.into_iter().chain(lacking).collect();
        if !lacking.is_empty() {
            let quoted: Vec<String> = lacking.iter().chain([&&*name.value]).map(|set| format!("\"{set}\"")).collect();
            return Err(Diagnostic::error(
                Code::BadValue,
                asked,
                format!("{name} builds on {}", list(&lacking, "and")),
            )
            .hint(format!("list what it builds on first: rules = [{}]", quoted.join(", "))));
        }
        let rivals = self.names(&mut layer, "excludes");
        if let Some(rival) = rivals.iter().find(|rival| self.laid.iter().any(|laid| **laid == *rival.value)) {
            let message = format!("{name} cannot be used with {rival}: they are two rules for the same thing");
            return Err(Diagnostic::error(Code::BadValue, asked, message).hint("leave one of them out of `rules`"));
        }
        self.check_size(&layer)?;
        let title = layer.remove("name").and_then(|title| title.as_name());
        self.lay(layer);
        let is_named = self.sources.path(name.span.file).is_some() && *name.value != *ITEM_TABLES;
        if is_named && self.sources.path(file).is_none() {
            self.sets.push(built_in(name)?.0.into());
        }
        Ok(title)
    }

    /// The item tables are long, so they are laid only beneath a layer that changes them.
    fn lay(&mut self, mut layer: Node) {
        if layer.get("item_tables").is_some() {
            self.add_item_tables();
        }
        if self.sources.path(layer.span.file).is_some() {
            self.is_amended = true;
            self.hidden.take_marks(&self.tree, &mut layer);
        }
        merge(&mut self.tree, layer);
    }

    pub(super) fn add_item_tables(&mut self) {
        self.add(&Text::unplaced(ITEM_TABLES));
    }

    /// Merging compares each of a layer's things with each that is there.
    fn check_size(&self, layer: &Node) -> Result<(), Diagnostic> {
        let laid = |kind: &KeyValue| self.tree.get(&kind.key).map_or(0, |things| things.entries().len());
        let crowded = layer.entries().iter().find(|kind| kind.node.entries().len() + laid(kind) > MOST_OF_A_KIND);
        crowded.map_or(Ok(()), |kind| {
            let message = format!("the limit is {MOST_OF_A_KIND} `{}` in all the rule files", kind.key);
            Err(Diagnostic::error(Code::BadValue, kind.key_span, message))
        })
    }

    fn names(&mut self, layer: &mut Node, key: &str) -> Vec<Text> {
        layer.remove(key).and_then(|names| Read::read(&names, self.reader)).unwrap_or_default()
    }

    /// `None` if it is already laid.
    fn fetch(&mut self, name: &Text) -> Result<Option<FileId>, Diagnostic> {
        let unreadable = |reason: String| Diagnostic::error(Code::BadValue, name.span, reason);
        let set = if name.to_lowercase().ends_with(".toml") { None } else { Some(built_in(name)?) };
        let key = set.map_or(&*name.value, |(set, _)| set);
        if self.laid.iter().any(|laid| laid == key) {
            return Ok(None);
        }
        if self.laid.len() >= MOST_LAYERS {
            return Err(unreadable(format!("the limit is {MOST_LAYERS} rule sets and rule files")));
        }
        self.laid.push(key.to_owned());
        if let Some((set, text)) = set {
            return Ok(Some(self.sources.add(format!("<{set}>"), None, text)));
        }
        refuse_backslashes(key).map_err(unreadable)?;
        self.sources.load(key, self.sources.folder.find(key)).map(Some).map_err(|reason| {
            unreadable(format!("cannot read the rule file {key}: {reason}"))
                .hint("give its path from the campaign's folder, with forward slashes")
        })
    }
}

fn built_in(name: &Text) -> Result<(&'static str, &'static str), Diagnostic> {
    let exact = |wanted: &str| FILES.iter().copied().find(|&(file, _)| file == wanted);
    if let Some(file) = exact(name) {
        return Ok(file);
    }
    let mut names = Names::new("rule set");
    built_in_names().for_each(|set| names.push(set, []));
    let position = names.look_up(name, name.span).map_err(|mut unknown| {
        if nearest(name, names.spellings()).is_none() {
            unknown.hints = vec![format!("choose from {}", list(names.names(), "or"))];
        }
        unknown.hint("a rule file's name ends in .toml")
    })?;
    Ok(exact(&names.names()[position]).unwrap_or_default())
}

/// A building's `assumed` table holds its effects until some layer says itself what the building does.
pub(super) fn assume_effects(tree: &mut Node) {
    let Value::Table(kinds) = &mut tree.value else { return };
    let Some(Value::Table(buildings)) = kinds.iter_mut().find(|kind| kind.is("buildings")).map(|it| &mut it.node.value)
    else {
        return;
    };
    // Other layers give every building its people and its Fame.
    let figures = Stat::ALL.iter().filter(|stat| !matches!(stat, Stat::Population | Stat::Fame));
    let effects: Vec<&str> = figures.map(|stat| stat.word()).chain(["items", "unrest", "lots"]).collect();
    for KeyValue { node, .. } in buildings {
        if let Some(assumed) = node.remove("assumed").filter(|_| effects.iter().all(|key| node.get(key).is_none())) {
            let own = std::mem::replace(node, assumed);
            merge(node, own);
        }
    }
}

/// Takes `key = true` out of a layer's table.
pub(super) fn flag(node: &mut Node, key: &str) -> bool {
    matches!(node.get(key), Some(Node { value: Value::Boolean(_), .. }))
        && matches!(node.remove(key), Some(Node { value: Value::Boolean(true), .. }))
}

pub(super) fn position(entries: &[KeyValue], key: &str) -> Option<usize> {
    entries.iter().position(|entry| entry.is(key)).or_else(|| {
        // A thing may also be named by an alias or in the plural.
        let mut names = Names::new("");
        let things = entries.iter().enumerate().filter(|(_, entry)| entry.node.is_table());
        let positions: Vec<usize> = things
            .inspect(|(_, entry)| names.push(&entry.key, catalog::aliases(entry).iter().map(|alias| &**alias)))
            .map(|(position, _)| position)
            .collect();
        names.find(key).map(|found| positions[found])
    })
}

/// In `layer`, `remove = true` deletes a table, and `replace = true` empties it first.
fn merge(base: &mut Node, layer: Node) {
    let (entries, changes) = match (&mut base.value, layer.value) {
        (Value::Table(entries), Value::Table(changes)) => (entries, changes),
        (_, value) => {
            *base = Node { value, ..layer };
            return;
        }
    };
    let mut added: Vec<KeyValue> = Vec::new();
    for mut change in changes {
        let found = position(entries, &change.key);
        let blank = Node::table(change.node.span, Vec::new());
        if flag(&mut change.node, "remove") {
            found.map(|position| entries.remove(position));
            continue;
        }
        let replaces = flag(&mut change.node, "replace");
        let entry = match found {
            Some(position) => &mut entries[position],
            None => {
                added.push_mut(KeyValue { key: change.key.clone(), key_span: change.key_span, node: blank.clone() })
            }
        };
        if replaces {
            entry.node = blank;
        }
        entry.key_span = change.key_span;
        merge(&mut entry.node, change.node);
    }
    entries.append(&mut added);
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The rules of these sets with these house rules, and the reader that read them.
    pub fn layered(sets: &[&str], house: &str) -> (Option<Rules>, Reader) {
        let (mut sources, mut reader) = (Sources::default(), Reader::default());
        let file = sources.add("house.toml", Some("house.toml".into()), house);
        let house = Node::parse(&sources, file).unwrap();
        let mut layers = Layers::new(&mut sources, &mut reader);
        sets.iter().for_each(|&set| layers.add(&Text::unplaced(set)));
        layers.add_house(house);
        (layers.finish().map(|(rules, _)| rules), reader)
    }

    #[test]
    fn the_base_sets_read_cleanly_and_name_only_what_they_have() {
        for set in ["cities-and-kings", "ultimate-campaign"] {
            let (_, reader) = layered(&[set], "");
            assert_eq!((reader.diagnostics, reader.forgiven), (Vec::new(), 0), "{set}");
        }
    }

    #[test]
    fn house_rules_merge_by_any_name_add_and_remove() {
        let house = "[buildings.smithies]\ncost = 9\n[buildings.Dump]\nremove = true\n[buildings.Palisade]\nlots = 0";
        let (rules, reader) = layered(&["Cities and Kings"], house);
        let buildings = rules.unwrap().buildings;
        let smith = &buildings[buildings.find("Smith").unwrap()];
        assert_eq!((smith.cost, smith.figures.get(crate::rules::Stat::Economy)), (9, 1));
        assert_eq!((buildings.find("Dump"), buildings.len()), (None, 44));
        assert_eq!(reader.diagnostics, []);
    }
}
