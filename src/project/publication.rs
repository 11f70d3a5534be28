//! Finished documents, and the files that each format makes of them.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::look::Look;
use super::options::{BuildOptions, Format};
use super::output::Files;
use super::site::Website;
use super::templates::Overrides;
use crate::campaign::Campaign;
use crate::document::{self, Document, TemplateError, Templates};
use crate::render::{markdown, pdf};
use crate::report::{Book, Outline, Page};

const GM_BANNER: &str = "GM’s edition · holds secrets · not for the players";

pub(super) struct Publication {
    /// The kingdom's.
    pub name: String,
    pub gm: bool,
    /// The site's address, if it has a feed. The GM's edition is never at that address.
    pub base_url: Option<String>,
    /// By route. The first is the website's front page.
    pages: IndexMap<String, (Page, Document)>,
    /// Empty unless PDFs are wanted.
    pub books: Vec<Book>,
}

pub(super) struct Printed {
    pub bytes: Arc<[u8]>,
    pub pages: usize,
    missing: Vec<char>,
}

pub(super) struct Published {
    /// By path from the output folder.
    pub files: Files,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
}

impl Publication {
    /// Runs the template of each page that the wanted formats hold.
    pub fn new(
        outline: Outline,
        campaign: &Campaign,
        options: &BuildOptions,
        templates: &Templates,
    ) -> Result<Self, TemplateError> {
        let Outline { mut pages, mut books } = outline;
        if !options.wants(Format::Pdf) {
            books.clear();
        }
        let printed: HashSet<&String> = books.iter().flat_map(|book| &book.pages).collect();
        let has_listed = options.wants(Format::Markdown) || options.wants(Format::Html);
        pages.retain(|page| (page.listed && has_listed) || printed.contains(&page.route));

        let fill = |page: Page| {
            let document = page.document(templates)?;
            // The figures have served, and are the larger part of a long campaign's memory.
            let page = Page { context: Default::default(), parts: Default::default(), ..page };
            Ok((page.route.clone(), (page, document)))
        };
        // Gathered first, so that the fault reported is the same one each time.
        let pages: Vec<Result<_, TemplateError>> = pages.into_par_iter().map(fill).collect();
        Ok(Self {
            name: campaign.kingdom.name.to_string(),
            gm: options.gm,
            base_url: campaign.site.base_url.as_ref().filter(|_| !options.gm).map(|url| url.0.clone()),
            pages: pages.into_iter().collect::<Result<_, _>>()?,
            books,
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

    pub fn publish(
        &self,
        options: &BuildOptions,
        look: &Look,
        overrides: &Overrides,
    ) -> Result<Published, TemplateError> {
        let website = options.wants(Format::Html).then(|| Website::new(self, overrides)).transpose()?;
        let (pdfs, (markdown, html)) = rayon::join(
            || self.print(look),
            || {
                let markdown = if options.wants(Format::Markdown) { self.markdown() } else { Files::new() };
                (markdown, website.as_ref().map(|website| website.pages(look)).transpose())
            },
        );
        let downloads = website.map(|website| website.downloads(&pdfs)).transpose()?;

        let books = self.books.iter().zip(&pdfs).map(|(book, pdf)| (format!("{}.pdf", book.route), pdf.bytes.clone()));
        let trees = [
            (Format::Markdown, markdown),
            (Format::Html, html?.into_iter().chain(downloads).flatten().collect()),
            (Format::Pdf, books.collect()),
        ];
        let in_folder = |(format, files): (Format, Files)| {
            files.into_iter().map(move |(name, bytes)| (format!("{}/{name}", format.folder()), bytes))
        };
        let missing = pdfs.iter().flat_map(|pdf| pdf.missing.iter().copied()).collect();
        Ok(Published { files: trees.into_iter().flat_map(in_folder).collect(), missing })
    }

    fn banner(&self) -> Option<&'static str> {
        self.gm.then_some(GM_BANNER)
    }

    fn markdown(&self) -> Files {
        let files = |(page, document): &(Page, Document)| {
            let text: Arc<[u8]> = markdown::write(document, self.banner()).as_bytes().into();
            let pictures = document.assets(document::Format::Markdown).into_iter();
            let copies = page.files("md").map(|name| (name, text.clone()));
            pictures.map(|asset| (asset.path, asset.bytes)).chain(copies).collect::<Vec<_>>()
        };
        self.listed().collect::<Vec<_>>().into_par_iter().flat_map_iter(files).collect()
    }

    fn print(&self, look: &Look) -> Vec<Printed> {
        let print = |book: &Book| {
            let documents: Vec<&Document> = book.pages.iter().map(|route| &self.pages[route].1).collect();
            let options =
                pdf::Options { fonts: &look.fonts, theme: &look.theme, title: &book.title, banner: self.banner() };
            let pdf::Pdf { bytes, pages, missing } = pdf::write(&documents, &options);
            Printed { bytes: bytes.into(), pages, missing }
        };
        self.books.par_iter().with_max_len(1).map(print).collect()
    }
}
