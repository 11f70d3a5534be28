//! Better hints for a word that is the GM's own, or right but not where it stands. The nearest spelling would mislead:
//! `unrest = 2` in a turn is no slip for `rest`.

use std::collections::{HashMap, HashSet};

use super::settlements::counted;
use super::vocabulary::{self, Phrase};
use crate::source::{
    AT_THE_TOP, Change, Code, FileId, Fix, KeyValue, Node, Reader, Sources, Span, Value, as_key, fold, meant, quoted,
};

/// Replaces the hints of the unknown keys and names that reading `campaign` has reported.
pub fn redirect(campaign: &Node, sources: &Sources, reader: &mut Reader) {
    advise(campaign, "top", &|file| sources.text(file), reader);
}

/// The same for one turn of a file that reads `text`.
pub fn redirect_in_turn(turn: &Node, text: &str, reader: &mut Reader) {
    advise(turn, "turn", &|_| text, reader);
}

fn advise<'a>(table: &Node, place: &str, text: &dyn Fn(FileId) -> &'a str, reader: &mut Reader) {
    let text = |file| text(file);
    let found: HashMap<_, _> = reader.diagnostics.iter().map(|it| (it.code, it.span)).zip(0..).collect();
    if found.is_empty() {
        return;
    }
    let mut guide = Guide { text: &text, reader, found, needless: HashSet::new() };
    guide.table(table, place);
    let mut positions = 0..;
    let needless = guide.needless;
    reader.diagnostics.retain(|_| positions.next().is_some_and(|position| !needless.contains(&position)));
}

/// The kind of table that `key` holds, as the vocabulary calls it.
fn place_under(place: &str, key: &str) -> &'static str {
    match (place, &*fold(key)) {
        ("top", "turn") => "turn",
        ("top", "kingdom") => "kingdom",
        ("top", "hexes") => "hexes",
        ("hexes", _) => "hex",
        (_, "settlement" | "town") => "settlement",
        (_, "build" | "buildings") => "building",
        (_, "demolish" | "destroy" | "damage" | "repair") => "wreck",
        (_, "improve" | "improvements") => "improvement",
        (_, "events" | "event") => "event",
        (_, "adjust" | "grant") => "adjust",
        (_, "withdraw") => "withdrawal",
        (_, "class") => "class",
        (_, "leaders") => "leaders",
        _ => "",
    }
}

fn parts(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty())
}

fn hints(phrases: Vec<&Phrase>) -> Vec<String> {
    phrases.into_iter().map(Phrase::hint).collect()
}

struct Guide<'a> {
    text: &'a dyn Fn(FileId) -> &'a str,
    reader: &'a mut Reader,
    /// The position of each diagnostic that has not yet had its advice.
    found: HashMap<(Code, Span), usize>,
    /// Those that another one says better.
    needless: HashSet<usize>,
}

impl Guide<'_> {
    /// Gives the first problem within the table that still says nothing of what to write.
    fn table(&mut self, table: &Node, place: &str) -> Option<usize> {
        if place == "building" && self.tally(table).is_some() {
            return None;
        }
        self.name(table.get("type").unwrap_or(table), place);
        let mut puzzle = None;
        for entry in table.entries() {
            puzzle = puzzle.or(self.key(entry, place));
            let inner = place_under(place, &entry.key);
            let within: Vec<_> = entry.node.items().iter().filter_map(|item| self.table(item, inner)).collect();
            match (within.first(), vocabulary::example(&entry.key).filter(|_| place == "turn" && !within.is_empty())) {
                (Some(&at), Some(example)) => self.reader.diagnostics[at].hints.insert(0, example.hint()),
                (first, _) => puzzle = puzzle.or(first.copied()),
            }
        }
        let own = self.found.get(&(Code::BadValue, table.span)).copied();
        own.filter(|&at| self.reader.diagnostics[at].fixes.is_empty()).or(puzzle)
    }

    fn is(&self, noun: &str, word: &str) -> bool {
        self.reader.names.get(noun).is_some_and(|names| names.find(word).is_some())
    }

    /// The value as the GM wrote it, if it fits in a hint.
    fn typed(&self, entry: &KeyValue) -> Option<&str> {
        let text = (self.text)(entry.node.span.file);
        let follows_key = text.get(entry.key_span.end as usize..entry.node.span.start as usize)?.trim() == "=";
        text.get(entry.node.span.range()).filter(|value| follows_key && value.len() < 80 && !value.contains('\n'))
    }

    fn key(&mut self, entry: &KeyValue, place: &str) -> Option<usize> {
        let code = if place == "leaders" { Code::UnknownName } else { Code::UnknownKey };
        let at = self.found.remove(&(code, entry.key_span))?;
        if AT_THE_TOP.contains(&&*entry.key) {
            return None;
        }
        let (key, is_sure) = (&*entry.key, self.reader.diagnostics[at].fixes.iter().any(|fix| fix.is_sure));
        let mut meanings = vocabulary::meanings(place, key);
        let moved = self.moved(entry, place, key).filter(|_| place != "turn" || !fold(key).starts_with("building"));
        if moved.is_none() && is_sure {
            return None;
        }
        let part_moved = || parts(key).rev().find_map(|part| self.moved(entry, place, part));
        let moved = moved.or_else(|| if meanings.is_empty() { part_moved() } else { None });
        let has_synonym = self.reader.diagnostics[at].fixes.len() > 1;
        if moved.is_none() && meanings.is_empty() && !has_synonym {
            meanings =
                parts(key).map(|part| vocabulary::meanings(place, part)).find(|it| !it.is_empty()).unwrap_or_default();
        }
        let line = Span { end: entry.node.span.end, ..entry.key_span };
        let fixes = moved.iter().filter(|_| self.typed(entry).is_some() && place != "kingdom");
        let fixes: Vec<_> = fixes.map(|(_, moved)| Fix::write(line, moved)).collect();
        let found = &mut self.reader.diagnostics[at];
        if moved.is_none() && meanings.is_empty() {
            if place == "turn" && found.fixes.is_empty() {
                let usual = "most turns need only stability_roll, leaders, claim, settle, build, improve, edicts, \
                             income_roll, events, adjust and story; the manual's chapter \"The keys of a turn\" has the rest";
                found.hints = vec![usual.into()];
            }
            return Some(at);
        }
        found.hints = moved.iter().map(|(say, moved)| format!("{say} `{moved}`")).chain(hints(meanings)).collect();
        found.fixes = fixes;
        None
    }

    /// For a key that is the name of a rule thing: a few words, and the GM's own line as it should be.
    fn moved(&self, entry: &KeyValue, place: &str, word: &str) -> Option<(&'static str, String)> {
        let (key, value) = (as_key(word), self.typed(entry).unwrap_or("…"));
        Some(match place {
            "turn" if self.is("edict", word) => ("an edict is issued with", format!("edicts = {{ {key} = {value} }}")),
            "turn" if self.is("role", word) => {
                ("a role changes hands with", format!("leaders = {{ {key} = {value} }}"))
            }
            "turn" if self.is("feature", word) && !key.starts_with("building") => {
                let hex = if matches!(entry.node.value, Value::Text(_) | Value::List(_)) { value } else { "\"B2\"" };
                ("this belongs to a hex: write", format!("improve = {{ type = {}, hex = {hex} }}", quoted(word)))
            }
            "kingdom" if self.is("edict", word) => ("move this line under [edicts]:", format!("{key} = {value}")),
            "kingdom" if self.is("role", word) => ("move this line under [leaders]:", format!("{key} = {value}")),
            "hex" if self.is("feature", word) && !matches!(entry.node.value, Value::Boolean(false)) => {
                ("all that a hex has goes in one list:", format!("has = [{}]", quoted(word)))
            }
            "settlement" if self.is("building", word) && matches!(entry.node.value, Value::Integer(_)) => {
                ("all its buildings go in one list:", format!("buildings = [{}]", quoted(&format!("{word} x{value}"))))
            }
            _ => return None,
        })
    }

    fn name(&mut self, node: &Node, place: &str) -> Option<()> {
        let name = node.as_name()?;
        let at = self.found.remove(&(Code::UnknownName, node.span))?;
        let is_counted = counted(&name).is_some();
        let (thing, rest) = name.split_once(" in ").or(name.split_once(" at ")).unwrap_or_default();
        let (class, level) = name.rsplit_once(' ').filter(|(_, level)| level.parse::<u8>().is_ok()).unwrap_or_default();
        let placed = |key: &str| vec![format!("write {{ type = {}, {key} = {} }}", quoted(thing), quoted(rest))];
        let mut advice = match place {
            "building" if self.is("building", thing) => placed(if name.contains(" in ") { "in" } else { "at" }),
            "event" if self.is("event", thing) => placed("in"),
            "improvement" if self.is("feature", thing) => placed("hex"),
            "class" if self.is("class", class) => vec![format!("write `class = {}, level = {level}`", quoted(class))],
            "building" if self.is("feature", &name) => {
                vec![format!("this belongs to a hex: write `improve = {{ type = {}, hex = \"B2\" }}`", quoted(&name))]
            }
            "improvement" if self.is("building", &name) => {
                vec![format!("this belongs to a settlement: write `build = {}`", quoted(&name))]
            }
            "improvement" if is_counted => {
                vec!["name the hexes: `improve = { type = \"farm\", hex = [\"B2\", \"B3\"] }`".into()]
            }
            "wreck" if is_counted => vec!["list it once for each, as in [\"House\", \"House\"]".into()],
            "building" => parts(&name).flat_map(|part| hints(vocabulary::meanings(place, part))).collect(),
            "event" if meant::is_nothing(&name) => vec!["for a quiet month, write `events = []`".into()],
            _ => Vec::new(),
        };
        let found = &mut self.reader.diagnostics[at];
        if !advice.is_empty() {
            advice.dedup();
            (found.hints, found.fixes) = (advice, Vec::new());
        } else if found.fixes.iter().all(|fix| !fix.is_sure) && !name.contains(',') {
            found.hints.extend(hints(vocabulary::meanings(place, "homebrew")));
        }
        Some(())
    }

    /// `{ House = 4, Inn = 1 }`, which is one slip and not three.
    fn tally(&mut self, table: &Node) -> Option<()> {
        let line = |entry: &KeyValue| match entry.node.value {
            Value::Integer(count) if self.is("building", &entry.key) => {
                Some(quoted(&format!("{} x{count}", entry.key)))
            }
            _ => None,
        };
        let list = table.entries().iter().map(line).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
        let (at, list) = (self.found.remove(&(Code::BadValue, table.span))?, format!("[{}]", list.join(", ")));
        self.needless
            .extend(table.entries().iter().filter_map(|entry| self.found.get(&(Code::UnknownKey, entry.key_span))));
        let (text, found) = ((self.text)(table.span.file), &mut self.reader.diagnostics[at]);
        found.message = "buildings are a list, and this is a table of counts".into();
        found.hints = vec![format!("write {list}")];
        let is_whole_value = text[..table.span.start as usize].trim_end().ends_with('=');
        found.fixes.extend(is_whole_value.then(|| Fix::new("Write a list", [Change::Write(table.span, list)]).sure()));
        Some(())
    }
}
