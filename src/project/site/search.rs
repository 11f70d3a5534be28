//! The search index: a script and not JSON, because a page opened from a file cannot fetch.

use std::collections::HashSet;

use rayon::prelude::*;
use serde::Serialize;

use super::url;
use crate::document::Document;
use crate::render::link;
use crate::report::Page;

#[derive(Serialize)]
struct Entry {
    title: String,
    url: String,
    text: String,
    kind: Kind,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// The front page, and those that list others and so repeat their words.
    Index,
    Page,
    Month,
    /// A hex or a lot.
    Row,
}

pub(super) fn index(pages: &[&(Page, Document)]) -> String {
    let front = pages.first().map(|(page, _)| &page.route);
    let indexes: HashSet<&String> = pages.iter().filter_map(|(page, _)| page.up.as_ref()).chain(front).collect();
    let entries = |(page, document): &&(Page, Document)| {
        let kind = match page.is_month {
            true => Kind::Month,
            false if indexes.contains(&page.route) => Kind::Index,
            false => Kind::Page,
        };
        let whole = Entry { title: page.title.clone(), url: url(page), text: document.plain_text(), kind };
        let rows = document.anchored_rows().into_iter().map(|row| Entry {
            title: format!("{} · {}", row.title, page.title),
            url: format!("{}#{}", url(page), link::encode(row.anchor)),
            text: row.text,
            kind: Kind::Row,
        });
        [whole].into_iter().chain(rows).filter_map(|entry| serde_json::to_string(&entry).ok()).collect::<Vec<_>>()
    };
    format!("const searchIndex = [\n{}\n];\n", pages.par_iter().flat_map_iter(entries).collect::<Vec<_>>().join(",\n"))
}
