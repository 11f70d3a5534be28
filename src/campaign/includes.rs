//! Gathering a campaign's files into one tree: lists append, and a key set twice is an error.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::patterns::Search;
use super::traps;
use crate::source::{Code, Diagnostic, FileId, Node, Read, Reader, Sources, Text, Value, own_name, refuse_backslashes};

const MOST_FILES: usize = 5000;
const MOST_DEPTH: usize = 8;

pub struct Gatherer<'a> {
    pub sources: &'a mut Sources,
    pub reader: &'a mut Reader,
    /// The real paths of the files read, so that none is read twice.
    pub seen: HashSet<PathBuf>,
    /// Patterns, from the campaign's folder, that a new file could match.
    pub patterns: Vec<String>,
    pub search: Search,
}

impl Gatherer<'_> {
    /// `None` if any file is missing or is not TOML: what is left would not be the campaign.
    pub fn gather(&mut self, file: FileId, depth: usize) -> Option<Node> {
        let mut tree = Node::parse(self.sources, file).map_err(|problem| self.reader.report(problem)).ok()?;
        traps::find(&tree, self.sources, &mut self.reader.diagnostics);
        let patterns: Vec<Text> =
            tree.remove("include").and_then(|node| Read::read(&node, self.reader)).unwrap_or_default();
        let from =
            Path::new(self.sources.name(file)).parent().filter(|_| depth > 0).unwrap_or(Path::new("")).to_owned();
        let mut whole = true;
        for pattern in &patterns {
            let files = self.open(&from, pattern, depth).map_err(|problem| self.reader.report(problem));
            whole &= files.is_ok();
            if self.search.is_spent() || self.reader.is_swamped() {
                return None;
            }
            for file in files.unwrap_or_default() {
                match self.gather(file, depth + 1) {
                    Some(part) => append(&mut tree, part, self.reader),
                    None => whole = false,
                }
            }
        }
        whole.then_some(tree)
    }

    fn open(&mut self, from: &Path, pattern: &Text, depth: usize) -> Result<Vec<FileId>, Diagnostic> {
        let bad = |message: String| Diagnostic::error(Code::BadValue, pattern.span, message);
        if depth >= MOST_DEPTH {
            return Err(bad(format!("the limit is {MOST_DEPTH} includes within one another")));
        }
        refuse_backslashes(pattern).map_err(bad)?;
        let relative = from.join(&*pattern.value);
        if relative.has_root() || relative.to_string_lossy().contains("..") && pattern.contains(['*', '?']) {
            return Err(bad("an included file must be inside the campaign's folder".into()));
        }
        let paths = if pattern.contains(['*', '?']) {
            self.patterns.push(relative.to_string_lossy().into_owned());
            self.search.files(&self.sources.folder, &relative).map_err(bad)?
        } else {
            vec![self.sources.folder.locate(&relative)]
        };
        let mut files = Vec::new();
        for path in paths {
            let name = path.to_string_lossy().replace('\\', "/");
            let unreadable = |reason: String| bad(format!("cannot read {name}: {reason}"));
            let found = self.sources.folder.find(&path).map_err(|why| unreadable(why.to_string()))?;
            if self.seen.len() >= MOST_FILES {
                return Err(bad(format!("the limit is {MOST_FILES} files in one campaign")));
            }
            if self.seen.insert(found.real.clone()) {
                files.push(self.sources.load(name.as_str(), Ok(found)).map_err(unreadable)?);
            }
        }
        Ok(files)
    }
}

fn append(tree: &mut Node, part: Node, reader: &mut Reader) {
    let (Value::Table(entries), Value::Table(additions)) = (&mut tree.value, part.value) else { return };
    let positions: HashMap<String, usize> = entries.iter().map(|entry| own_name(&entry.key)).zip(0..).collect();
    for addition in additions {
        let Some(entry) = positions.get(&own_name(&addition.key)).map(|&position| &mut entries[position]) else {
            entries.push(addition);
            continue;
        };
        match (&mut entry.node.value, addition.node.value) {
            (Value::List(items), Value::List(more)) => items.extend(more),
            (Value::Table(_), value @ Value::Table(_)) if !addition.key.eq_ignore_ascii_case("turn") => {
                append(&mut entry.node, Node { span: addition.node.span, value }, reader);
            }
            _ => reader.report(
                Diagnostic::error(Code::BadValue, addition.key_span, format!("`{}` is set twice", addition.key))
                    .see(entry.key_span, "first set here")
                    .hint("keep one of the two; entries of a list need double brackets, as in [[turn]]"),
            ),
        }
    }
}
