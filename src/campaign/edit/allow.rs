//! Adding codes to the `allow` of any entry of a file.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::TextEdit;
use super::splice::{Insertions, Layout, Spot};
use crate::campaign::{AllowSite, SiteForm};
use crate::source::{Code, Node, Span};

pub struct AllowEditor<'a> {
    layout: Layout<'a>,
    spots: HashMap<Span, Spot<'a>>,
}

impl<'a> AllowEditor<'a> {
    /// `tree` is what `text` parses as.
    pub fn new(text: &'a str, tree: &'a Node) -> Self {
        let layout = Layout(text);
        // A list under [[headings]] has the span of its first entry, which comes later and so wins.
        Self { layout, spots: Spot::all(tree, layout).into_iter().map(|spot| (spot.node.span, spot)).collect() }
    }

    /// A table that only the headings below it make has no line for a key of its own.
    pub fn has_room(&self, site: AllowSite) -> bool {
        self.insertions(site, &[]).is_some()
    }

    /// The edits that give each site its codes.
    pub fn edits<'c>(&self, sites: impl Iterator<Item = (AllowSite, &'c [Code])>) -> Vec<TextEdit> {
        let mut all = Vec::new();
        for (site, codes) in sites {
            all.extend(
                self.insertions(site, codes).into_iter().flatten().map(|(at, text)| (at, site.span.start, text)),
            );
        }
        // Where an entry ends just as the one around it does, the inner is closed first.
        all.sort_by_key(|&(at, start, _)| (at, Reverse(start)));
        let edit = |(at, _, text): (usize, u32, String)| TextEdit {
            range: at..at,
            text: text.replace('\n', self.layout.line_ending(at)),
        };
        all.into_iter().map(edit).collect()
    }

    fn insertions(&self, site: AllowSite, codes: &[Code]) -> Option<Insertions> {
        let spot = self.spots.get(&site.span)?;
        let codes = codes.iter().map(|code| format!("\"{code}\"")).collect::<Vec<_>>().join(", ");
        match site.form {
            SiteForm::Codes => Some(self.layout.push_inline(spot.node, &codes)),
            SiteForm::Table => self.layout.add_key(spot, "allow", &format!("[{codes}]")),
            SiteForm::Bare(key) => {
                let mut insertions = self.layout.expand(spot, key);
                insertions.insert(1, (site.span.end as usize, format!(", allow = [{codes}]")));
                Some(insertions)
            }
        }
    }
}
