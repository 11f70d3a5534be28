//! The campaign's own templates, which override the built-in ones by name.

use std::collections::{BTreeMap, BTreeSet};

use super::TEMPLATES;
use crate::document::{TemplateError, Templates};
use crate::report;
use crate::source::{Code, Diagnostic, FileId, Folder, Sources, Span};

/// The kinds of file that are read; an editor's backups and the like are not.
pub(crate) const EXTENSIONS: [&str; 5] = ["md", "html", "css", "js", "xml"];

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

/// The names and texts of the website's files that a campaign may override.
pub(super) const SITE_FILES: [(&str, &str); 8] = built_in![
    "site/page.html",
    "site/search.html",
    "site/downloads.html",
    "site/planner.html",
    "site/feed.xml",
    "site/style.css",
    "site/search.js",
    "site/pictures.js"
];

/// Every built-in template's name and text.
pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    report::TEMPLATES.iter().copied().chain(SITE_FILES)
}

/// By name, such as `kingdom.md` or `site/style.css`.
#[derive(Default)]
pub(super) struct Overrides(BTreeMap<String, (FileId, String)>);

impl Overrides {
    /// Reads them into `sources`, so that a fault in one can be shown at its line.
    pub fn read(sources: &mut Sources, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut overrides = BTreeMap::new();
        let subfolders: BTreeSet<&str> = built_in().map(|(name, _)| name.trim_end_matches(|c| c != '/')).collect();
        for name in subfolders.into_iter().flat_map(|subfolder| names(&sources.folder, subfolder)).collect::<Vec<_>>() {
            let shown = format!("{TEMPLATES}/{name}");
            match sources.load(shown.as_str(), sources.folder.find(&shown)) {
                Ok(file) => {
                    let text = sources.text(file).trim_start_matches('\u{feff}').to_owned();
                    overrides.insert(name.to_lowercase(), (file, text));
                }
                Err(reason) => {
                    let message = format!("cannot read {shown}: {reason}");
                    diagnostics.push(Diagnostic::error(Code::Template, Span::default(), message));
                }
            }
        }
        Self(overrides)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|(_, text)| text.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The templates of documents.
    pub fn templates(&self) -> Result<Templates, TemplateError> {
        let markdown = self.0.iter().filter(|(name, _)| name.ends_with(".md"));
        let own: Vec<_> = markdown.map(|(name, (_, text))| (name.clone(), text.clone())).collect();
        Templates::load(report::TEMPLATES, &own)
    }

    pub fn diagnostic(&self, error: &TemplateError, sources: &Sources) -> Diagnostic {
        let Some((file, text)) = self.0.get(&error.template) else {
            return Diagnostic::error(Code::Template, Span::default(), format!("a template fails: {error}"));
        };
        let mark = sources.text(*file).len() - text.len();
        let range = error.range.clone().unwrap_or_else(|| {
            let start: usize =
                text.split_inclusive('\n').take(error.line.unwrap_or(1).saturating_sub(1)).map(str::len).sum();
            start..start + text[start..].lines().next().map_or(0, str::len)
        });
        Diagnostic::error(Code::Template, Span::new(*file, range.start + mark..range.end + mark), &error.message)
            .hint(format!("without the file {}, the built-in template is used", sources.name(*file)))
    }
}

fn names(folder: &Folder, subfolder: &str) -> impl Iterator<Item = String> {
    let entries = folder.list(&folder.locate(format!("{TEMPLATES}/{subfolder}"))).into_iter();
    let is_template = |name: &String| {
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        !name.starts_with('.') && EXTENSIONS.contains(&extension.as_str())
    };
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.into_os_string().into_string().ok()).filter(is_template).collect();
    names.sort();
    names.into_iter().map(move |name| format!("{subfolder}{name}"))
}
