//! The requests about the place of the cursor.

use std::path::PathBuf;
use std::rc::Rc;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionItemTextEdit, Contents, Documentation,
    Hover, Location, MarkupContent, MarkupKind, Range, RenameParams, TextDocumentPositionParams, TextEdit,
    WorkspaceEdit,
};

use super::actions::file_edits;
use super::reading::{File, Reading};
use super::server::{Answer, Server};
use crate::assist::{self, Completion, CompletionKind};

struct Cursor {
    reading: Rc<Reading>,
    name: PathBuf,
    file: Rc<File>,
    offset: usize,
}

impl Cursor {
    fn of(server: &mut Server, at: &TextDocumentPositionParams) -> Option<Self> {
        let (reading, name) = server.workspace.campaign_of(&at.text_document.uri)?;
        let file = reading.file(&name);
        Some(Self { offset: file.lines.offset(at.position), reading, name, file })
    }

    fn ask<'a, T>(&'a self, question: fn(&'a crate::Project, &std::path::Path, usize) -> T) -> T {
        question(&self.reading.project, &self.name, self.offset)
    }
}

pub fn completions(server: &mut Server, at: TextDocumentPositionParams) -> Answer<Vec<CompletionItem>> {
    let Some(cursor) = Cursor::of(server, &at) else { return Ok(Vec::new()) };
    let has_label_details = server.can("/textDocument/completion/completionItem/labelDetailsSupport");
    let item = |(rank, Completion { label, kind, detail, help, replaces, text }): (usize, _)| CompletionItem {
        label,
        kind: Some(match kind {
            CompletionKind::Key => CompletionItemKind::Property,
            CompletionKind::Rule => CompletionItemKind::EnumMember,
            CompletionKind::Name => CompletionItemKind::Class,
            CompletionKind::Lot => CompletionItemKind::Unit,
            CompletionKind::Placeholder => CompletionItemKind::Variable,
            CompletionKind::Value => CompletionItemKind::Value,
        }),
        // This one shows on every row, so that prices can be compared; `detail` only on the chosen.
        label_details: has_label_details
            .then(|| CompletionItemLabelDetails { detail: None, description: Some(detail.clone()) }),
        detail: Some(detail),
        documentation: (!help.is_empty()).then(|| Documentation::MarkupContent(markdown(help))),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
            range: cursor.file.lines.range(&replaces),
            new_text: text,
        })),
        ..CompletionItem::default()
    };
    Ok(cursor.ask(assist::completions).into_iter().enumerate().map(item).collect())
}

pub fn hover(server: &mut Server, at: TextDocumentPositionParams) -> Answer<Option<Hover>> {
    Ok(Cursor::of(server, &at).and_then(|cursor| {
        let hover = cursor.ask(assist::hover)?;
        let range = Some(cursor.file.lines.range(&hover.range));
        Some(Hover { contents: Contents::MarkupContent(markdown(hover.markdown)), range })
    }))
}

pub fn definition(server: &mut Server, at: TextDocumentPositionParams) -> Answer<Option<Location>> {
    Ok(Cursor::of(server, &at).and_then(|cursor| Some(cursor.reading.location(&cursor.ask(assist::definition)?))))
}

pub fn renamable(server: &mut Server, at: TextDocumentPositionParams) -> Answer<Option<Range>> {
    Ok(Cursor::of(server, &at).and_then(|cursor| Some(cursor.file.lines.range(&cursor.ask(assist::renamable)?))))
}

pub fn rename(server: &mut Server, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    // Not every editor says when a closed file changes.
    server.workspace.forget_disk();
    let Some(cursor) = Cursor::of(server, &params.text_document_position_params) else { return Ok(None) };
    let changes = assist::rename(&cursor.reading.project, &cursor.name, cursor.offset, &params.new_name)?;
    Ok(Some(file_edits(server, &cursor.reading, &changes)?))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
