//! Adding leaders, hexes, settlements and armies to the opening position, however that is written.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::splice::{Insertions, Layout, Spot};
use super::{FileEdit, TextEdit, extent};
use crate::campaign::Campaign;
use crate::source::{FileId, KeyValue, Node, Sources, Span, own_name};

/// A longer list gets a line for each entry.
const WIDEST_LIST: usize = 90;
/// What may stand below the opening position.
const LATER: [&str; 4] = ["turn", "chronicle", "style", "site"];

#[derive(Default)]
pub struct Additions {
    pub leaders: Table,
    pub hexes: Table,
    /// One whose `name` the campaign has adds its keys to that, and its lists to those of that.
    pub settlements: Vec<Table>,
    pub armies: Vec<Table>,
}

impl Additions {
    /// All of them as a file of their own.
    pub fn text(&self, campaign: &Campaign) -> String {
        let tables =
            [("leaders", &self.leaders), ("hexes", &self.hexes)].into_iter().filter(|(_, keys)| !keys.is_empty());
        let mut sections: Vec<String> = tables.map(|(name, keys)| section(&format!("[{name}]"), keys)).collect();
        for town in &self.settlements {
            match existing(campaign, town) {
                None => sections.push(section("[[settlement]]", town)),
                Some(_) if town.len() > 1 => {
                    sections.push(section("[[settlement]] # to join the one of this name", town))
                }
                Some(_) => {}
            }
        }
        sections.extend(self.armies.iter().map(|army| section("[[army]]", army)));
        sections.join("\n\n")
    }

    /// Each goes after the last of its kind, in whichever file that is. `None` if there is no room for one.
    pub fn edits<'a>(&self, sources: &'a Sources, campaign: &Campaign) -> Option<Vec<FileEdit<'a>>> {
        let file_of = |last: Option<Span>| last.unwrap_or_default().file;
        let leaders = file_of(campaign.leaders.last().map(|(_, seat)| seat.span));
        let hexes = file_of(campaign.hexes.last().map(|(_, hex)| hex.span));
        let towns = file_of(campaign.settlements.last().map(|town| town.notes.span));
        let armies = file_of(campaign.armies.last().map(|army| army.terms.notes.span));
        let old: Vec<_> = self.settlements.iter().filter_map(|town| Some((existing(campaign, town)?, town))).collect();
        let new: Vec<&Table> = self.settlements.iter().filter(|town| existing(campaign, town).is_none()).collect();

        let files = [leaders, hexes, towns, armies].into_iter().chain(old.iter().map(|(span, _)| span.file));
        let mut trees: BTreeMap<FileId, Option<Node>> = files.map(|file| (file, None)).collect();
        trees.iter_mut().for_each(|(&file, tree)| *tree = Node::parse(sources, file).ok());
        let mut changes = Vec::new();
        for (&file, tree) in &trees {
            let (layout, tree) = (Layout(sources.text(file)), tree.as_ref()?);
            let mut editor =
                Editor { layout, tree, spots: Spot::all(tree, layout), within: Vec::new(), below: Vec::new() };
            for (span, town) in old.iter().filter(|(span, _)| span.file == file) {
                editor.join(*span, town)?;
            }
            [(leaders, "leaders", &self.leaders), (hexes, "hexes", &self.hexes)]
                .into_iter()
                .filter(|(own, _, keys)| *own == file && !keys.is_empty())
                .for_each(|(_, name, keys)| editor.add_to_table(name, keys));
            for (_, name, tables) in
                [(towns, "settlement", new.clone()), (armies, "army", self.armies.iter().collect())]
                    .into_iter()
                    .filter(|(own, _, tables)| *own == file && !tables.is_empty())
            {
                editor.add_to_list(name, &tables)?;
            }
            let mut insertions = [editor.within, editor.below].concat();
            // A lone value that becomes a table, and the first of a list, opens the list first.
            insertions.sort_by_key(|(at, text)| (*at, text != "["));
            let edit = |(at, text): (usize, String)| TextEdit {
                range: at..at,
                text: text.replace('\n', layout.line_ending(at)),
            };
            changes.push(FileEdit::new(sources, file, insertions.into_iter().map(edit).collect()));
        }
        changes.retain(|change| !change.edits.is_empty());
        Some(changes)
    }
}

fn existing(campaign: &Campaign, town: &Table) -> Option<Span> {
    let name = own_name(town.get("name")?.as_str()?);
    campaign.settlements.iter().find(|entry| own_name(&entry.name) == name).map(|entry| entry.notes.span)
}

fn key(name: &str) -> String {
    let is_bare = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-');
    if is_bare { name.to_owned() } else { Value::from(name).to_string() }
}

fn written(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > 1 && value.to_string().len() > WIDEST_LIST => {
            format!("[\n{}]", items.iter().map(|item| format!("  {item},\n")).collect::<String>())
        }
        _ => value.to_string(),
    }
}

fn section(heading: &str, keys: &Table) -> String {
    keys.iter().fold(heading.to_owned(), |text, (name, value)| text + &format!("\n{} = {}", key(name), written(value)))
}

struct Editor<'a> {
    layout: Layout<'a>,
    tree: &'a Node,
    spots: Vec<Spot<'a>>,
    /// What joins a table that is there; at one place it goes before what is `below`, which brings new headings.
    within: Insertions,
    below: Insertions,
}

impl<'a> Editor<'a> {
    fn spot(&self, node: &Node) -> Option<&Spot<'a>> {
        self.spots.iter().find(|spot| std::ptr::eq(spot.node, node))
    }

    fn add_keys<'k>(&self, table: &Spot, keys: impl Iterator<Item = (&'k String, &'k Value)>) -> Option<Insertions> {
        let pairs: Vec<(String, String)> = keys.map(|(name, value)| (key(name), written(value))).collect();
        match &pairs[..] {
            // Between empty braces, only the first needs no comma.
            [(name, value), rest @ ..] if self.layout.is_inline(table.node) => {
                let rest: String = rest.iter().map(|(name, value)| format!(", {name} = {value}")).collect();
                self.layout.add_key(table, name, &format!("{value}{rest}"))
            }
            _ => Some(
                pairs
                    .iter()
                    .map(|(name, value)| self.layout.add_key(table, name, value))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            ),
        }
    }

    fn add_to_table(&mut self, name: &str, keys: &Table) {
        match self.tree.get(name).and_then(|table| self.add_keys(self.spot(table)?, keys.iter())) {
            Some(insertions) => self.within.extend(insertions),
            // Headings such as [hexes.C4] leave the table's own still to be written.
            None => self.add_section(section(&format!("[{name}]"), keys)),
        }
    }

    fn add_to_list(&mut self, name: &str, tables: &[&Table]) -> Option<()> {
        match self.tree.entries().iter().find(|entry| entry.is(name)) {
            Some(list) => self.push(list, &tables.iter().map(|&table| table.clone().into()).collect::<Vec<_>>())?,
            None => tables.iter().for_each(|table| self.add_section(section(&format!("[[{name}]]"), table))),
        }
        Some(())
    }

    /// After the opening position's last line, and so above any turn, even one that is still a comment.
    fn add_section(&mut self, text: String) {
        let end = |entry: &KeyValue| match LATER.iter().any(|key| entry.is(key)) {
            true => self.layout.end_of(&entry.node),
            false => Some(extent(&entry.node).end),
        };
        let last = self.tree.entries().iter().filter_map(end).max().unwrap_or(0);
        self.below.push((self.layout.line_end(last), format!("\n\n{text}")));
    }

    fn push(&mut self, list: &KeyValue, items: &[Value]) -> Option<()> {
        let (node, text) = (&list.node, self.layout.0);
        if self.layout.is_inline(node) {
            let last = node.items().last().map_or(node.span, |last| last.span);
            let is_tall = text[node.span.range()].contains('\n');
            let between = if is_tall { format!(",\n{}", self.layout.indent(last.start as usize)) } else { ", ".into() };
            let items: Vec<String> = items.iter().map(Value::to_string).collect();
            self.within.extend(self.layout.push_inline(node, &items.join(&between)));
            return Some(());
        }
        let heading = node.items().last()?.span.range();
        let name = text[heading.clone()].strip_prefix('[')?.trim_matches(['[', ']']);
        if node.is_table() {
            self.within.extend([(heading.start, "[".into()), (heading.end, "]".into())]);
        }
        for item in items {
            let table =
                item.as_table().cloned().unwrap_or_else(|| Table::from_iter([("type".to_owned(), item.clone())]));
            let text = section(&format!("[[{name}]]"), &table);
            self.below.push((self.layout.line_end(extent(node).end), format!("\n\n{text}")));
        }
        Some(())
    }

    /// Adds to the settlement whose entry has this span.
    fn join(&mut self, span: Span, town: &Table) -> Option<()> {
        let tree = self.tree;
        let node = tree.get("settlement")?.items().iter().find(|node| node.span == span)?;
        let own = |name: &str| node.entries().iter().find(|entry| entry.is(name));
        for (list, items) in town.iter().filter_map(|(name, value)| Some((own(name)?, value.as_array()?))) {
            self.push(list, items)?;
        }
        let lacking = town.iter().filter(|(name, _)| *name != "name" && own(name).is_none());
        if node.is_table() {
            self.within.extend(self.add_keys(self.spot(node)?, lacking)?);
        } else if town.len() > 1 {
            let rest: String = lacking.map(|(name, value)| format!(", {name} = {value}")).collect();
            self.within.extend([(span.start as usize, "{ name = ".into()), (span.end as usize, format!("{rest} }}"))]);
        }
        Some(())
    }
}
