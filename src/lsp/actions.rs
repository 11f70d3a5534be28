//! What changes the text: quick fixes and rolls. The editor makes each edit, so its own undo takes it back.

use std::path::Path;

use gen_lsp_types::{
    ApplyWorkspaceEditParams, CodeAction, CodeActionKind, CodeActionParams, CodeLens, CodeLensParams, Command,
    CreateFile, DocumentChange, Edit, ExecuteCommandParams, MessageType, OptionalVersionedTextDocumentIdentifier,
    TextDocumentEdit, TextDocumentIdentifier, Uri, WorkspaceEdit,
};
use serde_json::{from_value, json};

use super::diagnostics::diagnostic;
use super::reading::Reading;
use super::server::{Answer, Server, in_sentences};
use crate::assist::{self, FileEdit, Finding, QuickFix, RollOffer, TextEdit, Which};
use crate::project::Error;

/// Its arguments are the URI of an open file of the campaign, and perhaps a turn's number.
pub const ROLL: &str = "domesday.roll";
pub const ROLL_NEXT: &str = "domesday.rollNext";

pub fn at_cursor(server: &mut Server, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
    let uri = &params.text_document.uri;
    let Some((reading, name)) = server.workspace.campaign_of(uri) else { return Ok(Vec::new()) };
    let (project, file, mut actions) = (&reading.project, reading.file(&name), Vec::<CodeAction>::new());
    let is_here = |found: &&Finding| {
        let range = file.lines.range(&found.at.range);
        range.start.line <= params.range.end.line && params.range.start.line <= range.end.line
    };
    for found in reading.findings().iter().filter(|found| found.at.file == name).filter(is_here) {
        let roll = assist::missing_roll(project, found);
        let choices = roll.iter().flat_map(|roll| assist::choices(project, roll)).collect::<Vec<_>>();
        let fix = |fix: &QuickFix| CodeAction {
            title: fix.title.clone(),
            is_preferred: Some(fix.is_sure),
            edit: Some(workspace_edit(server, &reading, [(&*fix.file, &*fix.edits)])),
            ..CodeAction::default()
        };
        let roll = roll.filter(|_| choices.is_empty()).map(|roll| rolling(&roll, uri));
        for action in found.fixes.iter().chain(&choices).map(fix).chain(roll) {
            // One roll mends all that a month lacks.
            if !actions.iter().any(|other| (&other.edit, &other.command) == (&action.edit, &action.command)) {
                let diagnostics = Some(vec![diagnostic(&reading, found).1]);
                actions.push(CodeAction { kind: Some(CodeActionKind::QuickFix), diagnostics, ..action });
            }
        }
    }
    let next = assist::next_roll(project, reading.findings());
    actions.extend(next.map(|roll| CodeAction { kind: Some(CodeActionKind::Source), ..rolling(&roll, uri) }));
    if let Some(only) = params.context.only {
        actions.retain(|action| action.kind.as_ref().is_some_and(|kind| only.contains(kind)));
    }
    Ok(actions)
}

fn rolling(offer: &RollOffer, uri: &Uri) -> CodeAction {
    let (command, arguments) = match offer.which {
        Which::Current => (ROLL, vec![json!(uri)]),
        Which::Turn(turn) => (ROLL, vec![json!(uri), json!(turn)]),
        Which::Next => (ROLL_NEXT, vec![json!(uri)]),
    };
    let command =
        Command { title: offer.title.into(), command: command.into(), arguments: Some(arguments), tooltip: None };
    CodeAction { title: offer.title.into(), command: Some(command), ..CodeAction::default() }
}

pub fn lenses(server: &mut Server, params: CodeLensParams) -> Answer<Vec<CodeLens>> {
    let uri = &params.text_document.uri;
    let Some((reading, name)) = server.workspace.campaign_of(uri) else { return Ok(Vec::new()) };
    let lenses = &mut server.last_good.entry(uri.clone()).or_default().lenses;
    if reading.is_understood() {
        let next = assist::next_roll(&reading.project, reading.findings()).filter(|roll| roll.at.file == name);
        let lens = |roll: RollOffer| CodeLens {
            range: reading.location(&roll.at).range,
            command: rolling(&roll, uri).command,
            data: None,
        };
        *lenses = next.map(lens).into_iter().collect();
    }
    Ok(lenses.clone())
}

pub fn execute(server: &mut Server, params: ExecuteCommandParams) -> Answer<()> {
    let argument = |at: usize| params.arguments.iter().flatten().nth(at).cloned().unwrap_or_default();
    let which = match &*params.command {
        ROLL => from_value::<Option<u32>>(argument(1))?.map_or(Which::Current, Which::Turn),
        ROLL_NEXT => Which::Next,
        other => return Err(Error::new(format!("there is no command {other}")).into()),
    };
    // A refusal is news for the GM. As an error, editors would show it as a fault of the server's.
    roll(server, &from_value(argument(0))?, which)
        .unwrap_or_else(|error| server.tell(MessageType::Warning, in_sentences(&error)));
    Ok(())
}

fn roll(server: &mut Server, uri: &Uri, which: Which) -> Result<(), Error> {
    server.workspace.forget_disk();
    let (reading, _) =
        server.workspace.campaign_of(uri).ok_or_else(|| Error::new("this file is part of no campaign"))?;
    let roll = assist::roll(&reading.project, which, server.workspace.host.seed()?)?;
    if roll.change.edits.is_empty() {
        server.tell(MessageType::Info, format!("Nothing was rolled. {}", roll.summary));
        return Ok(());
    }
    let edit = file_edits(server, &reading, &[roll.change])?;
    server.notify("window/logMessage", json!({ "type": MessageType::Log, "message": roll.minutes.join("\n") }));
    let asked = server
        .ask("workspace/applyEdit", ApplyWorkspaceEditParams { label: Some("Roll".into()), edit, metadata: None });
    server.to_tell.insert(asked, roll.summary);
    Ok(())
}

/// The same as [`workspace_edit`], where a file may be new.
pub fn file_edits(server: &Server, reading: &Reading, changes: &[FileEdit]) -> Result<WorkspaceEdit, Error> {
    let mut edit = workspace_edit(server, reading, changes.iter().map(|change| (&*change.path, &*change.edits)));
    for FileEdit { path, .. } in changes.iter().filter(|change| change.old.is_none()) {
        let Some(steps) = edit.document_changes.as_mut().filter(|_| can_create(server)) else {
            let error = Error::new(format!("this editor cannot be asked to make {}", path.display()));
            return Err(error.with_help("run `domesday roll --next`"));
        };
        let uri = reading.file(path).uri.clone();
        steps.insert(0, DocumentChange::CreateFile(CreateFile { uri, options: None, annotation_id: None }));
    }
    Ok(edit)
}

fn can_create(server: &Server) -> bool {
    let operations = server.ability("/workspace/workspaceEdit/resourceOperations").as_array();
    operations.is_some_and(|all| all.contains(&json!("create")))
}

/// With versions where the editor takes them, so that it refuses an edit to a text that has changed meanwhile.
fn workspace_edit<'a>(
    server: &Server,
    reading: &Reading,
    changes: impl IntoIterator<Item = (&'a Path, &'a [TextEdit])>,
) -> WorkspaceEdit {
    let changes = changes.into_iter().map(|(name, edits)| {
        let file = reading.file(name);
        (file.uri.clone(), file.version, edits.iter().map(|edit| file.lines.edit(edit)).collect::<Vec<_>>())
    });
    // Neovim claims only the second, which cannot be had without the first.
    if !server.can("/workspace/workspaceEdit/documentChanges") && !can_create(server) {
        return WorkspaceEdit {
            changes: Some(changes.map(|(uri, _, edits)| (uri, edits)).collect()),
            ..WorkspaceEdit::default()
        };
    }
    let changes = changes.map(|(uri, version, edits)| {
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version,
            text_document_identifier: TextDocumentIdentifier { uri },
        };
        DocumentChange::TextDocumentEdit(TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(Edit::TextEdit).collect(),
        })
    });
    WorkspaceEdit { document_changes: Some(changes.collect()), ..WorkspaceEdit::default() }
}
