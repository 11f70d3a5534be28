//! Keeping the editor's list of problems up to date.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use gen_lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri};

use super::reading::Reading;
use super::workspace::Workspace;
use crate::assist::{self, Finding};

#[derive(Default)]
pub struct Diagnostics {
    /// What the editor has, and the version of the text that it was for.
    published: HashMap<Uri, (Option<i32>, Vec<Diagnostic>)>,
    /// By main file: what only the slow checks find. It stands until they are made again.
    late: BTreeMap<PathBuf, Vec<(Uri, Diagnostic)>>,
}

impl Diagnostics {
    pub fn check_thoroughly(&mut self, workspace: &mut Workspace) {
        let late = workspace.campaigns().into_iter().map(|reading| {
            let found = assist::thorough_findings(&reading.project);
            let late = found.iter().filter(|found| !reading.findings().contains(found));
            (reading.main.clone(), late.map(|found| diagnostic(&reading, found)).collect())
        });
        self.late = late.collect();
    }

    /// What the editor must be told.
    pub fn publish(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let open = workspace.documents().map(|open| (open.uri.clone(), (Some(open.version), Vec::new())));
        let mut now: HashMap<Uri, (Option<i32>, Vec<Diagnostic>)> = open.collect();
        for reading in workspace.campaigns() {
            let late = self.late.get(&reading.main).into_iter().flatten().cloned();
            for (uri, diagnostic) in reading.findings().iter().map(|found| diagnostic(&reading, found)).chain(late) {
                now.entry(uri).or_default().1.push(diagnostic);
            }
        }
        let mut news = Vec::new();
        let mut send = |uri: &Uri, version, diagnostics| {
            news.push(PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics })
        };
        // These go first, since the editor may take two spellings of a URI for the same file.
        self.published.keys().filter(|uri| !now.contains_key(uri)).for_each(|uri| send(uri, None, Vec::new()));
        for (uri, (version, diagnostics)) in now.iter().filter(|&(uri, new)| self.published.get(uri) != Some(new)) {
            send(uri, *version, diagnostics.clone());
        }
        self.published = now;
        news
    }
}

pub fn diagnostic(reading: &Reading, found: &Finding) -> (Uri, Diagnostic) {
    let at = reading.location(&found.at);
    let related = found.related.iter();
    let related =
        related.map(|(at, why)| DiagnosticRelatedInformation { location: reading.location(at), message: why.clone() });
    let message = found.hints.iter().fold(found.message.clone(), |message, hint| format!("{message}\nhelp: {hint}"));
    let diagnostic = Diagnostic {
        range: at.range,
        severity: Some(if found.is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(found.code.to_owned().into()),
        source: Some("domesday".into()),
        message: message.into(),
        related_information: (!found.related.is_empty()).then(|| related.collect()),
        ..Diagnostic::default()
    };
    (at.uri, diagnostic)
}
