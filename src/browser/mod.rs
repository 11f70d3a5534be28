//! The compiler in a browser. `web/src/engine/api.ts` describes each request and its answer.

mod exports;
mod parts;
mod rolling;
mod store;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::plan::Plan;
use crate::answer::planner::{self, Entry, OpenMonth, Target};
use crate::answer::{Refusal, import};
use crate::campaign::edit::{self, FileEdit};
use crate::lsp::Server;
use crate::project::{self, BuildOptions, Error, Files, Format, Project, Subject};
use crate::source::{Folder, Sources};
use parts::{Part, Parts};
use store::Store;

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase")]
enum Request {
    Open { main: PathBuf, files: BTreeMap<PathBuf, Part> },
    Write { path: PathBuf, bytes: Option<Part> },
    RuleSets {},
    Starter { name: String, rules: Vec<String> },
    Import { file: String, bytes: Part, settlement: Option<String> },
    Lsp { message: Value },
    Settle {},
    Page { url: String, gm: bool },
    Handouts { gm: bool },
    Print { path: String, gm: bool },
    Build { gm: bool, formats: Vec<String>, planner: BTreeMap<String, Part> },
    Roll(rolling::Request),
    Planner { gm: bool },
    Offers { gm: bool, at: Target },
    Add { entry: Entry },
    Remove { gm: bool, index: usize },
    CleanPlan { text: String },
    AddPlan { text: String },
}

struct Engine {
    main: PathBuf,
    store: Store,
    /// Dropped when a file changes.
    project: Option<Rc<Project>>,
    server: Server,
    /// Where the last roll waits.
    stop: Option<crate::answer::stop::Stop>,
}

impl Engine {
    fn new() -> Self {
        let store = Store::default();
        Self { main: PathBuf::new(), server: Server::new(Box::new(store.clone())), store, project: None, stop: None }
    }

    fn project(&mut self) -> Result<Rc<Project>, Error> {
        let project =
            self.project.take().map_or_else(|| Project::open(self.store.clone(), &self.main).map(Rc::new), Ok)?;
        Ok(self.project.insert(project).clone())
    }

    fn answer(&mut self, request: Request, parts: &mut Parts) -> Result<Value, Error> {
        match request {
            Request::Open { main, files } => {
                self.store.replace(files.into_iter().map(|(path, part)| (path, parts.take(part))).collect());
                (self.main, self.project) = (main, None);
                self.server.workspace.forget_disk();
            }
            Request::Write { path, bytes } => {
                self.store.write(path, bytes.map(|part| parts.take(part)));
                self.project = None;
                self.server.workspace.forget_disk();
            }
            Request::RuleSets {} => {
                return Ok(project::starting_sets().map(|(id, name)| json!({ "id": id, "name": name })).collect());
            }
            Request::Starter { name, rules } => return Ok(project::starter(&name, &rules, Folder::default)?.into()),
            Request::Lsp { message } => {
                self.server.take(serde_json::from_value(message).map_err(unreadable)?, &VecDeque::new());
                self.server.publish();
                return Ok(json!(std::mem::take(&mut self.server.outbox)));
            }
            Request::Settle {} => {
                self.server.settle();
                return Ok(json!(std::mem::take(&mut self.server.outbox)));
            }
            request => {
                let project = self.project()?;
                return self.about(&project, request, parts).map_err(|refusal| refusal.into_error(&project.sources));
            }
        }
        Ok(Value::Null)
    }

    fn about(&mut self, project: &Project, request: Request, parts: &mut Parts) -> Result<Value, Refusal> {
        let only = |gm, format, route: &str| {
            render(project, &BuildOptions { gm, formats: vec![format], only: Some(route.into()), ..Default::default() })
        };
        Ok(match request {
            Request::Import { file, bytes, settlement } => {
                let (bytes, settlement) = (&parts.take(bytes), settlement.as_deref());
                let report =
                    import::import(project, &import::Request { file: &file, bytes, settlement, dry_run: false })?;
                json!({ "changes": changes(&report.changes), "report": report })
            }
            Request::Page { url, gm } => {
                let page = percent_encoding::percent_decode_str(&url).decode_utf8_lossy();
                let mut files = only(gm, Format::Html, page.trim_end_matches(".html"))?;
                let is_known = files.contains_key(&format!("html/{page}"));
                if !is_known {
                    files = only(gm, Format::Html, "index")?;
                }
                let files = files.into_iter().map(|(path, bytes)| (path["html/".len()..].to_owned(), bytes));
                json!({ "url": if is_known { &*page } else { "index.html" }, "files": parts.give_all(files) })
            }
            Request::Handouts { gm } => {
                let books = project.handouts(gm).into_iter();
                books.map(|book| json!({ "path": format!("pdf/{}.pdf", book.route), "title": book.title })).collect()
            }
            Request::Print { path, gm } => {
                let route = path.strip_prefix("pdf/").and_then(|name| name.strip_suffix(".pdf")).unwrap_or_default();
                let pdf = only(gm, Format::Pdf, route)?.remove(&path);
                json!(parts.give(pdf.ok_or_else(|| Error::new(format!("there is no handout {path}")))?))
            }
            Request::Build { gm, formats, planner } => {
                let formats =
                    Format::ALL.into_iter().filter(|it| formats.iter().any(|name| name == it.folder())).collect();
                let planner = planner.into_iter().map(|(name, part)| (name, parts.take(part).into())).collect();
                json!(parts.give_all(render(project, &BuildOptions { gm, formats, planner, ..Default::default() })?))
            }
            Request::Roll(request) => rolling::roll(project, request, &mut self.stop)?,
            Request::Planner { gm } => json!(OpenMonth::of(project, gm)?.planner()),
            Request::Offers { gm, at } => json!(OpenMonth::of(project, gm)?.offers(&at)?),
            Request::Add { entry } => changes(&[planner::add(project, &entry)?]),
            Request::Remove { gm, index } => changes(&[OpenMonth::of(project, gm)?.remove(index)?]),
            Request::CleanPlan { text } => {
                json!(plan(project, text)?.text().ok_or_else(|| Error::new("this is no plan"))?)
            }
            Request::AddPlan { text } => changes(&[plan(project, text)?.draft(project)?.change]),
            _ => Value::Null,
        })
    }
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::new(format!("the engine cannot read this request: {cause}"))
}

fn render(project: &Project, options: &BuildOptions) -> Result<Files, Refusal> {
    let rendering = project.render_subject(Subject::Kingdom, options)?;
    rendering.files.ok_or(Refusal::Problems(rendering.diagnostics))
}

fn plan(project: &Project, text: String) -> Result<Plan, Refusal> {
    let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let mut sources = Sources::default();
    sources.add("the plan", None, text);
    Ok(Plan::read(&sources, content).map_err(|problems| Refusal::Problems(problems).into_error(&sources))?)
}

/// With their places in UTF-16 units, as JavaScript counts.
fn changes(changes: &[FileEdit]) -> Value {
    let change = |FileEdit { path, old, edits }: &FileEdit| {
        let (text, unit) = (old.unwrap_or_default(), |at| old.unwrap_or_default()[..at].encode_utf16().count());
        let edit =
            |it: &edit::TextEdit| json!({ "from": unit(it.range.start), "to": unit(it.range.end), "insert": it.text });
        json!({ "path": path, "old": old, "edits": edits.iter().map(edit).collect::<Value>(), "text": edit::apply(text, edits) })
    };
    changes.iter().filter(|change| !change.edits.is_empty()).map(change).collect()
}
