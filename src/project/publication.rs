//! Finished documents.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::options::{BuildOptions, Format};
use crate::campaign::Campaign;
use crate::document::{Document, TemplateError, Templates};
use crate::report::{Book, Outline, Page};

/// Contents by `/`-separated path.
pub(crate) type Files = BTreeMap<String, Arc<[u8]>>;

pub(super) struct Publication {
    /// The kingdom's.
    pub name: String,
    pub language: String,
    pub gm: bool,
    /// The site's address, if it has a feed. The GM's edition is never at that address.
    pub base_url: Option<String>,
    /// By route. The first is the website's front page.
    pub pages: IndexMap<String, (Page, Document)>,
    /// Empty unless PDFs are wanted.
    pub books: Vec<Book>,
    /// The players' copy of the campaign, for their website.
    pub copy: Option<String>,
    /// What plays that copy in a browser. Empty if the site has no planner.
    pub planner: Files,
}

pub(super) struct Printed {
    pub bytes: Arc<[u8]>,
    pub pages: usize,
    pub missing: Vec<char>,
}

impl Publication {
    /// Runs the template of each page that the wanted formats hold.
    pub fn new(
        outline: Outline,
        copy: Option<String>,
        campaign: &Campaign,
        options: &BuildOptions,
        templates: &Templates,
    ) -> Result<Self, TemplateError> {
        let Outline { mut pages, mut books } = outline;
        books.retain(|book| options.wants(Format::Pdf) && options.wants_route(&book.route));
        let printed: HashSet<&String> = books.iter().flat_map(|book| &book.pages).collect();
        let has_listed = options.wants(Format::Markdown) || options.wants(Format::Html);
        pages.retain(|page| (page.listed && has_listed) || printed.contains(&page.route));

        let fill = |page: Page| {
            let is_wanted = options.wants_route(&page.route) || printed.contains(&page.route);
            let document = if is_wanted { page.document(templates)? } else { Document::default() };
            // The figures have served, and are the larger part of a long campaign's memory.
            let page = Page { context: Default::default(), parts: Default::default(), ..page };
            Ok((page.route.clone(), (page, document)))
        };
        // Gathered first, so that the fault reported is the same one each time.
        let pages: Vec<Result<_, TemplateError>> = pages.into_par_iter().map(fill).collect();
        Ok(Self {
            name: campaign.kingdom.name.to_string(),
            language: campaign.style.language.as_ref().map_or("en", |language| &language.0).to_owned(),
            gm: options.gm,
            base_url: campaign.site.base_url.as_ref().filter(|_| !options.gm).map(|url| url.0.clone()),
            pages: pages.into_iter().collect::<Result<_, _>>()?,
            books,
            planner: if copy.is_some() { options.planner.clone() } else { Files::new() },
            copy,
        })
    }

    /// The pages that have a Markdown file and a web page.
    pub fn listed(&self) -> impl Iterator<Item = &(Page, Document)> {
        self.pages.values().filter(|(page, _)| page.listed)
    }

    /// The listed page at a route.
    pub fn page(&self, route: Option<&String>) -> Option<&Page> {
        self.pages.get(route?).map(|(page, _)| page).filter(|page| page.listed)
    }
}
