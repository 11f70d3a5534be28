//! One reader, many errors: a bad value is reported and left out, and reading goes on.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::meant::{self, Meant};
use super::names::is_typo;
use super::{
    Code, Diagnostic, FileId, Fix, KeyValue, Names, Node, Span, Value, bare, fold, guesses, list, quoted, synonyms,
};

/// Each may cost a search for the nearest name.
const MOST_PROBLEMS: usize = 1000;

/// The keys that must stand above the first heading.
pub const AT_THE_TOP: [&str; 4] = ["rules", "include", "calendar", "format"];

/// A type that one TOML value can be read as. `None` means that the reader has been told why not.
pub trait Read: Sized {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self>;
    fn shape() -> Shape;
}

/// A type that is read from some of a table's keys.
pub trait Flat: Sized {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self>;
    fn keys(keys: &mut Vec<Key>);
}

/// What a reader accepts, as editors are told it.
#[derive(Clone, Debug)]
pub enum Shape {
    Boolean,
    Integer,
    Number,
    /// Text, or a whole number standing for its digits.
    Text,
    /// Text in which this regular expression is found.
    Pattern(&'static str),
    Any,
    /// Each inner list is one meaning's spellings.
    Word(&'static [&'static [&'static str]]),
    /// The name of a rule thing of this kind, such as "building".
    Name(&'static str),
    /// A list, or one item by itself.
    List(fn() -> Shape),
    /// A table whose keys are of the first shape and values of the second.
    Map(fn() -> Shape, fn() -> Shape),
    /// A table that defines rule things of this kind, by name.
    Catalog {
        noun: &'static str,
        thing: fn() -> Shape,
    },
    Either(Vec<Shape>),
    Record {
        name: &'static str,
        short: Option<&'static str>,
        keys: fn(&mut Vec<Key>),
    },
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: &'static str,
    pub help: &'static str,
    pub required: bool,
    pub range: Option<RangeInclusive<i64>>,
    pub shape: fn() -> Shape,
}

#[derive(Debug, Default)]
pub struct Reader {
    pub diagnostics: Vec<Diagnostic>,
    /// The names of each kind of rule thing.
    pub names: HashMap<&'static str, Arc<Names>>,
    /// Built-in rule sets may name things that another layer removed or has not added; such a name is dropped.
    pub forgiving: Vec<FileId>,
    /// How many names were dropped in that way.
    pub forgiven: usize,
    /// The key being read, which says in what unit a number counts.
    pub key: Option<Arc<str>>,
}

impl Reader {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Whether so much is wrong that lists and tables are no longer read.
    pub fn is_swamped(&self) -> bool {
        self.diagnostics.len() >= MOST_PROBLEMS
    }

    /// Drops what was read only in part, and says so.
    pub fn unless_swamped<T>(&mut self, read: Option<T>) -> Option<T> {
        if !self.is_swamped() {
            return read;
        }
        self.diagnostics.truncate(MOST_PROBLEMS);
        let message = format!("reading stopped at the limit of {MOST_PROBLEMS} problems");
        self.bad(Span::default(), message, "mend these, and check again")
    }

    /// How many things could not be understood since there were `count` diagnostics.
    pub fn flaws_since(&self, count: usize) -> usize {
        self.diagnostics[count..].iter().filter(|found| !found.code.is_waivable()).count()
    }

    pub fn bad<T>(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        self.report(Diagnostic::error(Code::BadValue, span, message).hint(hint));
        None
    }

    /// Reports that `node` is not `wanted`, such as "a whole number".
    pub fn expected<T>(&mut self, node: &Node, wanted: &str, example: &str) -> Option<T> {
        self.report_unexpected(node, wanted, example);
        None
    }

    fn report_unexpected(&mut self, node: &Node, wanted: &str, example: &str) {
        let (key, typed) = (self.key.as_deref().unwrap_or_default(), node.as_name().unwrap_or_default());
        let counts = ["a whole number", "a check", "a month's Consumption"].contains(&wanted);
        let meant = match &node.value {
            Value::Decimal(number) if wanted == "text" => Some(Meant::sure(quoted(number))),
            Value::Decimal(number) if counts => {
                meant::number(key, &number.replace('.', ",")).map(|it| Meant::perhaps(it.toml))
            }
            _ if wanted == "true or false" => meant::switch(&typed),
            _ if counts => meant::number(key, &typed),
            _ => None,
        };
        let hint = match &meant {
            Some(meant) if wanted == "text" => format!("put it in quotes: {}", meant.toml),
            Some(meant) if *meant.toml == *typed => format!("leave out the quotes: {typed}"),
            Some(meant) => format!("write {}", meant.toml),
            None if key == "secret" && matches!(node.value, Value::Boolean(_)) => {
                "`secret` takes the text of one; to keep the whole entry from the players, write `hidden = true`".into()
            }
            None if counts && meant::is_money(&typed) => bare::UNITS.into(),
            None if wanted != "text"
                && typed.parse::<toml::Value>().is_ok_and(|value| !value.is_str() && !value.is_integer()) =>
            {
                format!("leave out the quotes: {typed}")
            }
            None => format!("write it like {example}"),
        };
        let message = format!("expected {wanted}, but this is {}", node.describe());
        self.report(
            Diagnostic::error(Code::BadValue, node.span, message).hint(hint).fixes(meant.map(|it| it.at(node.span))),
        );
    }

    /// Reads one of `words`, and gives its position.
    pub fn word(&mut self, node: &Node, noun: &'static str, words: &[&[&str]]) -> Option<usize> {
        let Some(typed) = node.as_name() else { return self.expected(node, "text", &format!("\"{}\"", words[0][0])) };
        let exact = words.iter().position(|spellings| spellings.contains(&&*typed));
        exact.or_else(|| Names::of_words(noun, words).look_up(&typed, node.span).map_err(|e| self.report(e)).ok())
    }

    /// Reads the name of a rule thing, and gives its position in the rules.
    pub fn name(&mut self, node: &Node, noun: &'static str) -> Option<usize> {
        let Some(typed) = node.as_name() else { return self.expected(node, "text", "\"its name\"") };
        let names = self.names.entry(noun).or_insert_with(|| Arc::new(Names::new(noun)));
        if self.forgiving.contains(&node.span.file) {
            let found = names.find(&typed);
            self.forgiven += usize::from(found.is_none());
            return found;
        }
        names.look_up(&typed, node.span).map_err(|unknown| self.diagnostics.push(unknown)).ok()
    }

    /// Reads a table as `T`, and reports the keys that `T` does not know.
    pub fn record<T: Flat>(&mut self, node: &Node, short: Option<&'static str>) -> Option<T> {
        let mut value = None;
        self.table(node, short, T::keys, &mut |fields, reader| value = T::take(fields, reader));
        value
    }

    // What is generic here is compiled for each of some 250 records, so all that need not be stands apart.
    fn table(
        &mut self,
        node: &Node,
        short: Option<&'static str>,
        keys: fn(&mut Vec<Key>),
        take: &mut dyn FnMut(&mut Fields<'_>, &mut Self),
    ) {
        let only: [KeyValue; 1];
        let entries = match (&node.value, short) {
            (Value::Table(entries), _) => entries.as_slice(),
            (_, Some(key)) => {
                only = [KeyValue { key: key.into(), key_span: node.span, node: node.clone() }];
                &only
            }
            _ => {
                let example = keys_of(keys).first().map_or("key", |key| key.name);
                return self.report_unexpected(node, "a table", &format!("{{ {example} = … }}"));
            }
        };
        let mut fields = Fields::new(node.span, short.filter(|_| !node.is_table()), entries);
        take(&mut fields, self);
        fields.finish(keys, self);
    }
}

pub fn keys_of(describe: fn(&mut Vec<Key>)) -> Vec<Key> {
    let mut keys = Vec::new();
    describe(&mut keys);
    keys
}

/// A table whose keys are being taken one by one.
pub struct Fields<'a> {
    pub span: Span,
    /// The one key, if a bare value stands for the table.
    pub short: Option<&'static str>,
    all: &'a [KeyValue],
    /// The entries not yet taken, each with its key folded if that changes more than underscores.
    left: Vec<(&'a KeyValue, Option<String>)>,
    missing: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn new(span: Span, short: Option<&'static str>, entries: &'a [KeyValue]) -> Self {
        let is_plain = |key: &str| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let left = entries.iter().map(|entry| (entry, (!is_plain(&entry.key)).then(|| fold(&entry.key)))).collect();
        Self { span, short, all: entries, left, missing: Vec::new() }
    }

    pub fn take(&mut self, key: &str) -> Option<&'a KeyValue> {
        let position = self.position(key)?;
        Some(self.left.remove(position).0)
    }

    /// Looks at a key that is yet to be taken.
    pub fn peek(&self, key: &str) -> Option<&'a KeyValue> {
        Some(self.left[self.position(key)?].0)
    }

    fn position(&self, key: &str) -> Option<usize> {
        let matches = |(entry, folded): &(&KeyValue, Option<String>)| match folded {
            Some(folded) => folded.chars().eq(key.chars().filter(|&c| c != '_')),
            None => *entry.key == *key,
        };
        self.left.iter().position(matches)
    }

    #[inline(never)]
    pub fn optional<T: Read>(
        &mut self,
        key: &str,
        range: Option<RangeInclusive<i64>>,
        reader: &mut Reader,
    ) -> Option<T> {
        let (node, outer) = self.enter(key, range, reader)?;
        let value = T::read(node, reader);
        reader.key = outer;
        value
    }

    /// Takes a key and makes it the reader's. Gives its value, and the key that the reader had.
    fn enter(
        &mut self,
        key: &str,
        range: Option<RangeInclusive<i64>>,
        reader: &mut Reader,
    ) -> Option<(&'a Node, Option<Arc<str>>)> {
        let entry = self.take(key)?;
        within(&entry.node, key, range, reader)?;
        // A short form goes by the key that the GM wrote.
        let outer = reader.key.clone();
        if entry.key_span != entry.node.span || outer.is_none() {
            reader.key = Some(entry.key.clone());
        }
        Some((&entry.node, outer))
    }

    pub fn required<T: Read>(
        &mut self,
        key: &'static str,
        range: Option<RangeInclusive<i64>>,
        reader: &mut Reader,
    ) -> Option<T> {
        let before = self.left.len();
        let value = self.optional(key, range, reader);
        if self.left.len() == before {
            self.missing.push(key);
        }
        value
    }

    /// The keys that an unknown one may stand for, and whether it is sure to be the only one.
    fn meant_by(&self, entry: &KeyValue, keys: &[Key]) -> (Vec<&'static str>, bool) {
        let names = || keys.iter().map(|key| key.name);
        let is_free = |key: &str| !self.all.iter().any(|other| other.is(key));
        let known = synonyms::keys_called(&entry.key).filter(|(key, _)| names().any(|it| it == *key));
        // Another word may come with another kind of value.
        let mut likely: Vec<_> = known.map(|(key, is_sure)| (key, is_sure && !entry.node.is_table())).collect();
        if likely.is_empty() {
            likely.extend(names().filter(|key| is_typo(&entry.key, key)).map(|key| (key, true)));
        }
        match likely[..] {
            [] => (guesses(&entry.key, names()).into_iter().take(1).collect(), false),
            [(only, is_sure)] => (vec![only], is_sure && is_free(only)),
            _ => (likely.iter().map(|&(key, _)| key).collect(), false),
        }
    }

    fn finish(mut self, describe: fn(&mut Vec<Key>), reader: &mut Reader) {
        if self.left.is_empty() && self.missing.is_empty() {
            return;
        }
        let keys = keys_of(describe);
        for (entry, _) in &self.left {
            if reader.is_swamped() {
                return;
            }
            if let Some(first) = self.all.iter().take(keys.len()).find(|first| first.is(&entry.key))
                && first.key != entry.key
            {
                let message = format!("`{}` and `{}` are the same key", first.key, entry.key);
                let twice = Diagnostic::error(Code::BadValue, entry.key_span, message);
                reader.report(twice.see(first.key_span, "first given here").hint("spell it one way throughout"));
                continue;
            }
            let (near, is_sure) = self.meant_by(entry, &keys);
            // A misspelt key is one mistake, not an unknown key and a missing one.
            self.missing.retain(|key| !near.contains(key));
            let hint = match near.first() {
                Some(_) if near == ["story", "secret"] => {
                    "write `story` if the players may read it, or else `secret`".into()
                }
                Some(_) => format!("did you mean {}?", list(near.iter().map(|key| format!("`{key}`")), "or")),
                None if AT_THE_TOP.contains(&&*entry.key) => {
                    "move this line to the top of the file, above the first [heading]".into()
                }
                None if entry.key.parse::<u32>().is_ok() => "a label with a dot needs quotes, like \"15.20\"".into(),
                None => format!("the keys here are {}", list(keys.iter().map(|key| key.name), "and")),
            };
            let message = format!("unknown key `{}`", entry.key);
            let fixes = near.iter().map(|key| Fix::respell(entry.key_span, &entry.key, key).sure_if(is_sure));
            reader.report(Diagnostic::error(Code::UnknownKey, entry.key_span, message).hint(hint).fixes(fixes));
        }
        for key in keys.iter().filter(|key| self.missing.contains(&key.name)) {
            let hint = format!("add `{} = …`:{}", key.name, key.help);
            reader.bad::<()>(self.span, format!("`{}` is missing here", key.name), hint);
        }
    }
}

fn within(node: &Node, key: &str, range: Option<RangeInclusive<i64>>, reader: &mut Reader) -> Option<()> {
    let Some(range) = range else { return Some(()) };
    let stray = node.items().iter().find_map(|item| match item.value {
        Value::Integer(number) if !range.contains(&number) => Some((item.span, number)),
        _ => None,
    });
    stray.map_or(Some(()), |(span, number)| {
        let hint = format!("give a number from {} to {}", range.start(), range.end());
        reader.bad(span, format!("`{key}` cannot be {number}"), hint)
    })
}
