//! From a path to a campaign and its rules.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::includes::Gatherer;
use super::{Campaign, FORMAT, misplaced_keys, misreads, slips};
use crate::rules::{Layers, Rules, built_in_names};
use crate::source::{Code, Diagnostic, FileId, Folder, Names, Node, Read, Reader, Sources, Text, Value, list};

/// The name of a campaign's main file, where only its folder is given.
pub const MAIN_FILE: &str = "campaign.toml";

/// A campaign as read, with everything that reading found wrong.
#[derive(Debug)]
pub struct Loaded {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if the files are too broken to mean anything.
    pub content: Option<LoadedCampaign>,
}

#[derive(Debug)]
pub struct LoadedCampaign {
    pub campaign: Campaign,
    pub rules: Arc<Rules>,
    /// Every rule set and rule file in use, lowest first.
    pub layers: Vec<String>,
    /// Whether part of the rules or the opening position could not be read.
    pub opening_flawed: bool,
    /// Rules that might only seem to be broken, because of what could not be read.
    pub unjudged: Vec<Code>,
    /// The names of each kind of rule thing, by its noun.
    pub names: HashMap<&'static str, Arc<Names>>,
    /// Include patterns, from the campaign's folder, that a new file could match.
    pub patterns: Vec<String>,
}

impl LoadedCampaign {
    /// For further text under the same rules.
    pub fn reader(&self) -> Reader {
        Reader { names: self.names.clone(), ..Reader::default() }
    }
}

impl Loaded {
    /// Reads the file `main` of a folder, with its includes and rule files; or says why that file cannot be read.
    pub fn read(folder: Folder, main: &Path) -> Result<Self, String> {
        let (found, mut sources) = (folder.find_anywhere(main), Sources::new(folder));
        let seen = found.iter().map(|found| found.real.clone()).collect();
        let main = sources.load(main.to_string_lossy(), found)?;
        Ok(Self::gather(sources, main, seen))
    }

    fn gather(mut sources: Sources, main: FileId, seen: HashSet<PathBuf>) -> Self {
        let (mut reader, patterns, search) = Default::default();
        let mut gatherer = Gatherer { sources: &mut sources, reader: &mut reader, seen, patterns, search };
        let tree = gatherer.gather(main, 0);
        let patterns = gatherer.patterns;
        let content = tree.and_then(|tree| content(tree, &mut sources, &mut reader, patterns));
        let content = reader.unless_swamped(content);
        Self { sources, diagnostics: reader.diagnostics, content }
    }

    #[cfg(test)]
    pub fn from_text(text: &str) -> Self {
        Self::from_text_in(Folder::default(), text)
    }

    /// A campaign whose main file is not in its folder yet.
    pub fn from_text_in(folder: Folder, text: &str) -> Self {
        let mut sources = Sources::new(folder);
        let main = sources.add(MAIN_FILE, Some(MAIN_FILE.into()), text);
        Self::gather(sources, main, HashSet::new())
    }
}

fn content(
    mut tree: Node,
    sources: &mut Sources,
    reader: &mut Reader,
    patterns: Vec<String>,
) -> Option<LoadedCampaign> {
    if let Some(&Node { span, value: Value::Integer(format) }) = tree.get("format")
        && format > FORMAT
    {
        let message = format!("this file is in format {format}, and this Domesday reads up to format {FORMAT}");
        return reader.bad(span, message, "install a newer Domesday");
    }
    let names: Vec<Text> = tree.get("rules").and_then(|names| Read::read(names, reader)).unwrap_or_default();
    // House rules may be all the rules there are, as in the players' copy of a rule set written from nothing.
    let is_all_house = tree.get("rules").is_some_and(|names| names.items().is_empty()) && tree.get("house").is_some();
    if names.is_empty() && !is_all_house {
        let sets = list(built_in_names().filter(|name| !name.starts_with("uc-") && !name.starts_with("ur-")), "or");
        let stray = tree.entries().iter().find_map(|entry| entry.node.get("rules"));
        reader.report(
            Diagnostic::error(
                Code::BadValue,
                stray.unwrap_or(&tree).span,
                "the campaign does not say which rules it uses",
            )
            .hint("put `rules = \"cities-and-kings\"` at the top of the file, above the first [heading]")
            .hint(format!("the rule sets are {sets}")),
        );
        return None;
    }
    let (mut layers, house) = (Layers::new(sources, reader), tree.remove("house"));
    let lay = || {
        names.iter().for_each(|name| layers.add(name));
        house.into_iter().for_each(|house| layers.add_house(house));
        layers.finish()
    };
    let mut misread = Vec::new();
    // The rules stay on this thread, which need not wait for the others to start.
    let (rules, layers) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| misreads::find(&mut tree, &mut misread));
        lay()
    })?;
    reader.diagnostics.append(&mut misread);
    let campaign = Campaign::read(&tree, reader);
    misplaced_keys::redirect(&tree, sources, reader);
    let campaign = campaign?;
    let opening_flawed = reader.flaws_since(0) > campaign.turns.iter().map(|turn| turn.flaws).sum();
    let unjudged = slips::unjudged(&tree, &reader.diagnostics);
    crate::free_later(tree);
    Some(LoadedCampaign {
        campaign,
        rules: Arc::new(rules),
        layers,
        opening_flawed,
        unjudged,
        names: reader.names.clone(),
        patterns,
    })
}
