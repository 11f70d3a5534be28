//! Where text goes, in each of TOML's ways of writing a table or a list.

use super::extent;
use crate::campaign::Turn;
use crate::source::{Key, KeyValue, Node, Read, Shape, Span, Value, keys_of};

/// Texts and the offsets at which they go, in rising order.
pub type Insertions = Vec<(usize, String)>;

/// A value, with what is known of its surroundings.
pub struct Spot<'n> {
    pub node: &'n Node,
    pub shape: Shape,
    key: Span,
    /// Whether it stands between braces or brackets, where commas take the place of lines.
    enclosed: bool,
    layout: Layout<'n>,
}

impl<'n> Spot<'n> {
    pub fn of_turn(node: &'n Node, layout: Layout<'n>) -> Self {
        Self { node, shape: Turn::shape(), key: node.span, enclosed: false, layout }
    }

    /// Every value of a file, each before those within it.
    pub fn all(file: &'n Node, layout: Layout<'n>) -> Vec<Self> {
        let mut found = Vec::new();
        let mut next = vec![Self { node: file, shape: Shape::Any, key: file.span, enclosed: false, layout }];
        while let Some(spot) = next.pop() {
            // The file itself starts where its first heading may.
            let is_inline = !found.is_empty() && layout.form(spot.node) == Form::Inline;
            let within =
                |node, key| Self { node, shape: Shape::Any, key, enclosed: spot.enclosed || is_inline, layout };
            next.extend(spot.node.entries().iter().map(|entry| within(&entry.node, entry.key_span)));
            if let Value::List(items) = &spot.node.value {
                next.extend(items.iter().map(|item| within(item, spot.key)));
            }
            found.push(spot);
        }
        found
    }

    pub fn child(&self, key: &str) -> Option<Self> {
        let entry = self.node.entries().iter().find(|entry| entry.is(key))?;
        let known = record_of(&self.shape).and_then(|(_, keys)| keys.into_iter().find(|known| known.name == key));
        let enclosed = self.enclosed || self.layout.form(self.node) == Form::Inline;
        let shape = known.map_or(Shape::Any, |known| (known.shape)());
        Some(Self { node: &entry.node, shape, key: entry.key_span, enclosed, layout: self.layout })
    }

    pub fn item(&self, index: usize) -> Option<Self> {
        Some(Self { node: self.node.items().get(index)?, shape: self.shape.clone(), ..*self })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Written out after its `=`, as any number or text is.
    Inline,
    /// A table, or a list of them, under [headings].
    Headed,
    /// A table that only dotted keys make.
    Dotted,
}

#[derive(Clone, Copy)]
pub struct Layout<'t>(pub &'t str);

impl<'t> Layout<'t> {
    /// How the line at `near` ends.
    pub fn line_ending(self, near: usize) -> &'static str {
        let line_feed = self.0[near..].find('\n').map(|at| near + at).or(self.0.rfind('\n'));
        if line_feed.is_some_and(|at| self.0[..at].ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// `14` becomes `{ roll = 14 }`.
    pub fn expand(self, spot: &Spot, key: &str) -> Insertions {
        let value = spot.node.span.range();
        vec![(value.start, format!("{{ {key} = ")), (value.end, " }".into())]
    }

    /// `total = 31` becomes `roll = { total = 31 }`.
    pub fn nest(self, spot: &Spot, key: &str) -> Insertions {
        vec![(spot.key.start as usize, format!("{key} = {{ ")), (spot.node.span.end as usize, " }".into())]
    }

    pub fn add_key(self, table: &Spot, key: &str, value: &str) -> Option<Insertions> {
        let (span, entries) = (table.node.span.range(), table.node.entries());
        let last = entries.iter().filter_map(|entry| self.end_of(&entry.node)).max();
        let pair = |at: usize| format!("{key} = {}", value.replace('\n', &format!("\n{}", self.indent(at))));
        Some(vec![match (self.form(table.node), last) {
            (Form::Inline, Some(end)) => (end, format!(", {}", pair(end))),
            (Form::Inline, None) => (span.start + 1, format!(" {} ", pair(span.start))),
            (Form::Dotted, end) => {
                let (end, key_end) = (end?, table.key.end as usize);
                let start = self.0[..table.key.start as usize].rfind(['\n', '{', ',']).map_or(0, |at| at + 1);
                let line =
                    format!("{}.{}", self.0[start..key_end].trim_start_matches(['\u{feff}', ' ', '\t']), pair(key_end));
                if table.enclosed { (end, format!(", {line}")) } else { self.line_after(end, key_end, &line) }
            }
            (Form::Headed, _) => {
                let (end, model) = self.forerunner(table, key).unwrap_or((span.end, span.start));
                self.line_after(end, model, &pair(model))
            }
        }])
    }

    /// The end, and the start, of the last entry that the format lists before `key`: a month then reads in its order.
    /// In a table of unknown shape, that is its last entry.
    fn forerunner(self, table: &Spot, key: &str) -> Option<(usize, usize)> {
        let keys = record_of(&table.shape).map(|(_, keys)| keys);
        let precedes = |entry: &&KeyValue| {
            keys.as_ref().is_none_or(|keys| keys.iter().take_while(|other| other.name != key).any(|k| entry.is(k.name)))
        };
        let earlier = table.node.entries().iter().filter(precedes);
        earlier.filter_map(|entry| Some((self.end_of(&entry.node)?, entry.key_span.start as usize))).max()
    }

    /// Adds `item` to a list, or to the single value that stands for one.
    pub fn push(self, list: &Spot, item: &toml::Value) -> Option<Insertions> {
        match (self.form(list.node), &list.node.value) {
            (Form::Inline, _) => Some(self.push_inline(list.node, &item.to_string())),
            (Form::Dotted, _) => None,
            (Form::Headed, value) => {
                let last = list.node.items().last()?;
                let (heading, mut insertions) = (last.span.range(), Vec::new());
                if !matches!(value, Value::List(_)) {
                    insertions = vec![(heading.start, "[".into()), (heading.end, "]".into())];
                }
                let (name, indent) = (self.0[heading.clone()].trim_matches(['[', ']']), self.indent(heading.start));
                let pairs = item.as_table()?.iter().map(|(key, value)| format!("\n{indent}{key} = {value}"));
                let section = format!("\n\n{indent}[[{name}]]{}", pairs.collect::<String>());
                insertions.push((self.line_end(extent(last).end), section));
                Some(insertions)
            }
        }
    }

    /// The first entry of `list`, at the end of a turn that stands under a heading and has no such list.
    pub fn first_section(self, turn: &Node, list: &str, line: &str) -> Option<Insertions> {
        let section = || vec![(self.line_end(extent(turn).end), format!("\n\n[[turn.{list}]]\n{line}"))];
        (self.form(turn) == Form::Headed && turn.get(list).is_none()).then(section)
    }

    /// Adds `item` to a list in brackets, or to the single value that stands for one.
    pub fn push_inline(self, node: &Node, item: &str) -> Insertions {
        let list = node.span.range();
        let Value::List(items) = &node.value else {
            return vec![(list.start, "[".into()), (list.end, format!(", {item}]"))];
        };
        let last = items.last();
        let end = last.map_or(list.start + 1, |last| last.span.end as usize);
        let line_end = self.line_end(end);
        let has_comma = self.0[end..line_end].trim_start().starts_with(',');
        let comma_follows = self.0[end..list.end].lines().any(|line| line.trim_start().starts_with(','));
        match last {
            None if line_end >= list.end => vec![(end, item.into())],
            None => vec![(line_end, format!("\n{}  {item},", self.indent(list.start)))],
            Some(_) if line_end >= list.end || comma_follows && !has_comma => vec![(end, format!(", {item}"))],
            Some(last) => {
                let comma = (!has_comma).then(|| (end, ",".to_owned()));
                comma.into_iter().chain([self.line_after(end, last.span.start as usize, &format!("{item},"))]).collect()
            }
        }
    }

    pub fn is_inline(self, node: &Node) -> bool {
        self.form(node) == Form::Inline
    }

    fn form(self, node: &Node) -> Form {
        match (&node.value, self.0.as_bytes().get(node.span.start as usize)) {
            (Value::Table(_), Some(b'{')) => Form::Inline,
            (Value::Table(_), Some(b'[')) => Form::Headed,
            (Value::Table(_), _) => Form::Dotted,
            (Value::List(items), _) if items.first().is_some_and(|first| self.form(first) == Form::Headed) => {
                Form::Headed
            }
            _ => Form::Inline,
        }
    }

    /// Where a value ends; nowhere if it stands apart under a heading.
    pub fn end_of(self, node: &Node) -> Option<usize> {
        match self.form(node) {
            Form::Inline => Some(node.span.end as usize),
            Form::Dotted => node.entries().iter().filter_map(|entry| self.end_of(&entry.node)).max(),
            Form::Headed => None,
        }
    }

    /// A new line below the one that holds `at`, and below its comment, indented as the one that holds `model`.
    fn line_after(self, at: usize, model: usize, line: &str) -> (usize, String) {
        (self.line_end(at), format!("\n{}{line}", self.indent(model)))
    }

    pub fn line_end(self, at: usize) -> usize {
        self.0[at..].find(['\r', '\n']).map_or(self.0.len(), |length| at + length)
    }

    pub fn indent(self, at: usize) -> &'t str {
        let line = &self.0[self.0[..at].rfind('\n').map_or(0, |line_feed| line_feed + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}

/// The key that a bare value stands for, and all the keys, of a table or of each table of a list.
pub fn record_of(shape: &Shape) -> Option<(Option<&'static str>, Vec<Key>)> {
    match shape {
        Shape::Record { short, keys, .. } => Some((*short, keys_of(*keys))),
        Shape::List(item) => record_of(&item()),
        Shape::Either(shapes) => shapes.iter().find_map(record_of),
        _ => None,
    }
}
