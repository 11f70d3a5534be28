//! The requests about a whole file: each asks `assist`, and puts the answer in the protocol's terms.

use std::path::PathBuf;

use gen_lsp_types::{
    DocumentSymbol, DocumentSymbolParams, InlayHint, InlayHintParams, SymbolKind, TextDocumentIdentifier, Tooltip,
};

use super::lines::Lines;
use super::server::{Answer, Server};
use crate::assist::{self, Hint, Section, SectionKind};
use crate::campaign::edit;

pub fn hints(server: &mut Server, params: InlayHintParams) -> Answer<Vec<InlayHint>> {
    let Some((reading, name)) = server.workspace.campaign_of(&params.text_document.uri) else { return Ok(Vec::new()) };
    let (file, last_good) = (reading.file(&name), server.last_good.entry(params.text_document.uri).or_default());
    let (lines, (text, hints)) = (&file.lines, &mut last_good.hints);
    *hints = assist::hints(&reading.project, &name).unwrap_or_else(|| moved(hints, text, &lines.text));
    text.clone_from(&lines.text);
    let wanted = lines.offset(params.range.start)..=lines.offset(params.range.end);
    let hint = |hint: &Hint| InlayHint {
        position: lines.position(hint.offset),
        label: hint.label.clone().into(),
        tooltip: (!hint.details.is_empty()).then(|| Tooltip::String(hint.details.join("\n"))),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    };
    Ok(hints.iter().filter(|hint| wanted.contains(&hint.offset)).map(hint).collect())
}

/// The hints of `old` in their places in `new`, but for those on the lines that differ.
fn moved(hints: &[Hint], old: &str, new: &str) -> Vec<Hint> {
    let std::ops::Range { start: head, end } = edit::difference(old, new).range;
    let kept = hints.iter().filter(|hint| hint.offset < head || hint.offset > end);
    let offset = |hint: &Hint| if hint.offset < head { hint.offset } else { hint.offset + new.len() - old.len() };
    kept.map(|hint| Hint { offset: offset(hint), ..hint.clone() }).collect()
}

pub fn outline(server: &mut Server, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
    let Some((reading, name)) = server.workspace.campaign_of(&params.text_document.uri) else { return Ok(Vec::new()) };
    let outline = &mut server.last_good.entry(params.text_document.uri).or_default().outline;
    if let Some(sections) = assist::outline(&reading.project, &name) {
        *outline = sections;
    }
    Ok(symbols(outline, &reading.file(&name).lines))
}

// The protocol's field `deprecated` is itself deprecated, and must still be given.
#[allow(deprecated)]
fn symbols(sections: &[Section], lines: &Lines) -> Vec<DocumentSymbol> {
    let symbol = |section: &Section| DocumentSymbol {
        name: section.name.clone(),
        detail: Some(section.detail.clone()),
        kind: match section.kind {
            SectionKind::Table => SymbolKind::Namespace,
            SectionKind::Entry => SymbolKind::Class,
            SectionKind::Year => SymbolKind::Array,
            SectionKind::Month => SymbolKind::Event,
        },
        range: lines.range(&section.range),
        selection_range: lines.range(&section.heading),
        children: Some(symbols(&section.children, lines)),
        tags: None,
        deprecated: None,
    };
    sections.iter().map(symbol).collect()
}

/// The path to give to a command such as `serve`, for the campaign of an open file.
pub fn main_file(server: &mut Server, document: TextDocumentIdentifier) -> Answer<Option<PathBuf>> {
    let reading = server.workspace.campaign_of(&document.uri).map(|(reading, _)| reading);
    Ok(reading.and_then(|reading| Some(reading.shown_folder().join(reading.main.file_name()?))))
}
