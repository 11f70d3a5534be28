//! Letting what was played stand: an `allow` for each rule that a finished month breaks.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::Refusal;
use super::outcomes::KeptOutcome;
use crate::campaign::AllowSite;
use crate::campaign::edit::{AllowEditor, FileEdit, TextEdit, apply};
use crate::project::{Place, Problem, Project};
use crate::replay::{Breach, Footing};
use crate::source::{Code, Diagnostic, FileId, Node, Sources, Span};

#[derive(Serialize)]
pub struct Kept<'a> {
    /// If so, no file is changed, and places are those of the files as they are.
    pub dry_run: bool,
    pub outcomes: Vec<KeptOutcome>,
    pub waived: Vec<Waived>,
    /// The errors that remain.
    pub left: Vec<Left>,
    #[serde(skip)]
    pub changes: Vec<FileEdit<'a>>,
}

#[derive(Serialize)]
pub struct Waived {
    pub turn: i64,
    /// Its name, or "Opening".
    pub month: String,
    pub code: Code,
    pub message: String,
    /// The entry that takes the `allow`.
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct Left {
    pub because: Obstacle,
    #[serde(flatten)]
    pub problem: Problem,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// It is no broken rule, but something that cannot be understood or is missing.
    NotARule,
    /// It may only follow from such a thing.
    InDoubt,
    OpenMonth,
    Draft,
}

type Edits = BTreeMap<FileId, Vec<TextEdit>>;

/// A breach, and the place for its `allow`.
type Waiver<'a> = (&'a Breach, AllowSite);

/// `outcomes` are those that were kept first, since a month that lacks dice is not finished.
pub fn keep(project: &Project, outcomes: Vec<KeptOutcome>, dry_run: bool) -> Result<Kept<'_>, Refusal> {
    let (_, history) = project.replay(None)?.ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let (sources, breaches) = (&project.sources, &history.violations.breaches);
    // A table or a line in the wrong place means something else than the GM meant, in any month.
    let is_misread = project.diagnostics(None).iter().any(|found| found.code == Code::Misplaced);
    let is_history = |breach: &&Breach| breach.footing == Footing::Played && !is_misread;

    let files = breaches.iter().flat_map(|breach| breach.sites).flatten().map(|site| site.span.file);
    let files: HashSet<FileId> = files.collect();
    let trees: Vec<_> = files.into_iter().filter_map(|file| Some((file, Node::parse(sources, file).ok()?))).collect();
    let editors = trees.iter().map(|(file, tree)| (*file, AllowEditor::new(sources.text(*file), tree))).collect();
    let plan = Plan { editors };
    let wanted = breaches.iter().filter(is_history).filter_map(|breach| Some((breach, plan.narrowest(breach)?)));
    let waivers: Vec<Waiver> = wanted.collect();

    let edits = if dry_run { BTreeMap::new() } else { plan.edits(&waivers) };
    let after = edited(sources, &edits);
    let mut seen = HashSet::new();
    let new = waivers.iter().filter(|(breach, site)| seen.insert((*site, breach.code, &breach.message)));
    let waived = new.map(|&(breach, site)| Waived {
        turn: breach.turn,
        month: history.name_of(breach.turn),
        code: breach.code,
        message: breach.message.clone(),
        place: Place::of(&after, moved(site.span, &edits)),
    });
    let waived = waived.collect();

    // A message that several months share stays for as long as one of them is not waived.
    let done: HashSet<&Breach> = waivers.iter().map(|&(breach, _)| breach).collect();
    let mut obstacles = BTreeMap::new();
    for breach in breaches {
        let obstacle = obstacles.entry((breach.span, breach.code, &breach.message)).or_insert(None);
        *obstacle = obstacle.or((!done.contains(breach)).then_some(match breach.footing {
            Footing::Played if !is_misread => Obstacle::NotARule,
            Footing::Played | Footing::Doubtful => Obstacle::InDoubt,
            Footing::Open => Obstacle::OpenMonth,
            Footing::Draft => Obstacle::Draft,
        }));
    }
    let left = |error: Diagnostic| {
        let because = obstacles.get(&(error.span, error.code, &error.message)).copied();
        let because = because.unwrap_or(Some(Obstacle::NotARule))?;
        let error = Diagnostic { span: moved(error.span, &edits), ..error };
        Some(Left { because, problem: Problem::all(&after, &[error]).pop()? })
    };
    let left = project.diagnose().into_iter().filter(Diagnostic::is_error).filter_map(left).collect();
    let changes = edits.into_iter().map(|(file, edits)| FileEdit::new(sources, file, edits)).collect();
    Ok(Kept { dry_run, outcomes, waived, left, changes })
}

struct Plan<'a> {
    editors: BTreeMap<FileId, AllowEditor<'a>>,
}

impl Plan<'_> {
    fn narrowest(&self, breach: &Breach) -> Option<AllowSite> {
        let has_room = |site: &AllowSite| self.editors.get(&site.span.file).is_some_and(|it| it.has_room(*site));
        breach.sites.into_iter().flatten().find(has_room)
    }

    fn edits(&self, waivers: &[Waiver]) -> Edits {
        let mut sites: IndexMap<AllowSite, Vec<Code>> = IndexMap::new();
        for (breach, site) in waivers {
            let codes = sites.entry(*site).or_default();
            codes.extend(Some(breach.code).filter(|code| !codes.contains(code)));
        }
        let of_file = |(&file, editor): (&FileId, &AllowEditor)| {
            let own = sites.iter().filter(|(site, _)| site.span.file == file);
            (file, editor.edits(own.map(|(site, codes)| (*site, &codes[..]))))
        };
        self.editors.iter().map(of_file).filter(|(_, edits)| !edits.is_empty()).collect()
    }
}

fn edited(sources: &Sources, edits: &Edits) -> Sources {
    let mut after = Sources::default();
    for file in sources.ids() {
        after.add(sources.name(file), None, apply(sources.text(file), edits.get(&file).map_or(&[], Vec::as_slice)));
    }
    after
}

/// Where a span starts once the edits are made.
fn moved(span: Span, edits: &Edits) -> Span {
    let earlier = edits.get(&span.file).into_iter().flatten().take_while(|edit| edit.range.start < span.start as usize);
    let start = span.start as usize + earlier.map(|edit| edit.text.len()).sum::<usize>();
    Span::new(span.file, start..start)
}
