//! The website: each document in its frame, with navigation, search, downloads and a feed.
//!
//! Every address is relative, so the folder works from a file and under any path of any host.

mod feed;
mod growth;
pub(super) mod planner;
mod search;
mod theme;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use tera::{Context, Tera};

use super::look::Look;
use super::publication::{Files, Printed, Publication};
use super::templates::{Overrides, SITE_FILES};
use crate::campaign::MAIN_FILE;
use crate::document::{Document, Engine, Format, PAGE_ALLOWANCE, TemplateError};
use crate::render::{html, link, pdf, printable};
use crate::report::Page;

#[derive(Clone, Serialize)]
struct Link<'a> {
    title: &'a str,
    url: String,
}

/// `site` in a template.
#[derive(Serialize)]
struct About<'a> {
    name: &'a str,
    language: &'a str,
    gm: bool,
    home: String,
    nav: Vec<Link<'a>>,
    feed: Option<&'static str>,
}

/// `page` in a template.
#[derive(Default, Serialize)]
struct Frame<'a> {
    title: &'a str,
    summary: &'a str,
    url: String,
    /// The address of the entry in the top bar that the page belongs under.
    section: String,
    up: Option<Link<'a>>,
    previous: Option<Link<'a>>,
    next: Option<Link<'a>>,
    pdf: Option<String>,
}

#[derive(Serialize)]
struct Download<'a> {
    title: &'a str,
    url: String,
    pages: usize,
    kilobytes: usize,
}

pub(super) struct Website<'a> {
    publication: &'a Publication,
    overrides: &'a Overrides,
    engine: Engine,
    /// The address of the PDF to offer on each page, by the page's route.
    pdf_of: BTreeMap<&'a String, String>,
}

impl<'a> Website<'a> {
    pub fn new(publication: &'a Publication, overrides: &'a Overrides) -> Result<Self, TemplateError> {
        // A page that has a PDF to itself offers that, and any other the shortest PDF that holds it, opened there.
        let mut books: Vec<_> = publication.books.iter().collect();
        books.sort_by_key(|book| std::cmp::Reverse(book.pages.len()));
        let mut pdf_of = BTreeMap::new();
        for book in books {
            for (index, page) in book.pages.iter().enumerate() {
                let place = (index > 0).then(|| format!("#nameddest={}", pdf::destination_name(page)));
                pdf_of.insert(page, pdf_url(&book.route) + &link::encode(&place.unwrap_or_default()));
            }
        }

        let mut website = Self { publication, overrides, engine: Engine::default(), pdf_of };
        let mut tera = Tera::default();
        tera.set_escape_fn(|text, out| tera::escape_html(&printable(text), out));
        tera.global_context().insert("site", &website.about());
        let names =
            SITE_FILES.iter().map(|&(name, _)| name).filter(|name| name.ends_with(".html") || name.ends_with(".xml"));
        let has_own = names.clone().any(|name| overrides.text(name).is_some());
        let sources: Vec<_> = names.map(|name| (name, website.text(name))).collect();
        website.engine = Engine::load(tera, &sources, has_own, PAGE_ALLOWANCE)?;
        Ok(website)
    }

    /// The page at a route, with all that it shows or loads.
    pub fn page_alone(&self, route: &str, look: &Look) -> Result<Files, TemplateError> {
        let mut files = theme::files(self.text("site/style.css"), look, &self.publication.name);
        files.insert("pictures.js".into(), self.text("site/pictures.js").as_bytes().into());
        if let Some((page, document)) = self.publication.listed().find(|(page, _)| page.route == route) {
            files.extend(self.page(page, document)?);
        }
        Ok(files)
    }

    /// All but the PDFs and their list, by path from the site's folder.
    pub fn pages(&self, look: &Look) -> Result<Files, TemplateError> {
        let listed: Vec<_> = self.publication.listed().collect();
        let (pages, (search_index, growth)) = rayon::join(
            || listed.par_iter().map(|(page, document)| self.page(page, document)).collect::<Vec<_>>(),
            || (search::index(&listed), growth::files(&listed)),
        );
        let mut files = theme::files(self.text("site/style.css"), look, &self.publication.name);
        files.extend(growth);
        for page in pages {
            files.extend(page?);
        }
        let mut add = |name: &str, text: &str| files.insert(name.to_owned(), text.as_bytes().into());
        add("search-index.js", &search_index);
        add("search.js", self.text("site/search.js"));
        add("pictures.js", self.text("site/pictures.js"));
        add("search.html", &self.own_page("Search", "search", Context::new())?);
        if !self.publication.planner.is_empty() {
            let mut context = Context::new();
            context.insert("campaign", &self.publication.copy);
            add("planner.html", &self.own_page("Planner", "planner", context)?);
        }
        if let Some(context) = feed::context(self.publication, url) {
            add(feed::FILE, &self.render("site/feed.xml", &context)?);
        }
        files.extend(self.publication.planner.iter().map(|(name, bytes)| (format!("planner/{name}"), bytes.clone())));
        Ok(files)
    }

    /// The PDFs, so that the site's folder is complete by itself, the players' copy, and the page that lists them.
    pub fn downloads(&self, pdfs: &[Printed]) -> Result<Files, TemplateError> {
        let mut files = Files::new();
        let mut shelves: BTreeMap<&str, Vec<Download>> = BTreeMap::new();
        for (book, pdf) in self.publication.books.iter().zip(pdfs) {
            let (url, kilobytes) = (pdf_url(&book.route), pdf.bytes.len().div_ceil(1024));
            let folder = book.route.rsplit_once('/').map_or("", |(folder, _)| folder);
            shelves.entry(folder).or_default().push(Download { title: &book.title, url, pages: pdf.pages, kilobytes });
            files.insert(format!("pdf/{}.pdf", book.route), Arc::clone(&pdf.bytes));
        }
        files.extend(self.publication.copy.as_ref().map(|text| (MAIN_FILE.into(), text.as_bytes().into())));
        if !files.is_empty() {
            let shelves: Vec<_> =
                shelves.iter().map(|(folder, pdfs)| serde_json::json!({ "folder": folder, "pdfs": pdfs })).collect();
            let mut context = Context::new();
            context.insert("shelves", &shelves);
            let copy = |text: &String| serde_json::json!({ "url": MAIN_FILE, "kilobytes": text.len().div_ceil(1024) });
            context.insert("copy", &self.publication.copy.as_ref().map(copy));
            files.insert("downloads.html".into(), self.own_page("Downloads", "downloads", context)?.as_bytes().into());
        }
        Ok(files)
    }

    fn about(&self) -> About<'a> {
        let publication = self.publication;
        let in_bar = |(page, _): &'a (Page, Document)| Some(Link { title: page.nav.as_deref()?, url: url(page) });
        let downloads = (!publication.books.is_empty() || publication.copy.is_some())
            .then(|| Link { title: "Downloads", url: "downloads.html".into() });
        let planner = (!publication.planner.is_empty()).then(|| Link { title: "Planner", url: "planner.html".into() });
        About {
            name: &publication.name,
            language: &publication.language,
            gm: publication.gm,
            home: publication.listed().next().map(|(page, _)| url(page)).unwrap_or_default(),
            nav: publication.listed().filter_map(in_bar).chain(planner).chain(downloads).collect(),
            feed: publication.base_url.as_ref().map(|_| feed::FILE),
        }
    }

    /// The page's own file, and its pictures.
    fn page(&self, page: &Page, document: &Document) -> Result<Files, TemplateError> {
        let at = |route: &Option<String>| self.publication.page(route.as_ref());
        let link = |route| at(route).map(|other| Link { title: &other.title, url: url(other) });
        let lineage = std::iter::successors(Some(page), |page| at(&page.up));
        let frame = Frame {
            title: &page.title,
            summary: &page.summary,
            url: url(page),
            section: lineage.filter(|page| page.nav.is_some()).map(url).next().unwrap_or_default(),
            up: link(&page.up),
            previous: link(&page.previous),
            next: link(&page.next),
            pdf: self.pdf_of.get(&page.route).cloned(),
        };
        let mut context = Context::new();
        context.insert("body", &html::write(document));
        let text = self.framed("site/page.html", &frame, context)?;
        let pictures = document.assets(Format::Html).into_iter().map(|asset| (asset.path, asset.bytes));
        Ok(pictures.chain(page.files("html").map(|name| (name, text.as_bytes().into()))).collect())
    }

    /// A page that only the website has.
    fn own_page(&self, title: &str, route: &str, context: Context) -> Result<String, TemplateError> {
        let frame = Frame { title, url: format!("{route}.html"), ..Frame::default() };
        self.framed(&format!("site/{route}.html"), &frame, context)
    }

    fn framed(&self, template: &str, frame: &Frame, mut context: Context) -> Result<String, TemplateError> {
        context.insert("root", &"../".repeat(frame.url.matches('/').count()));
        context.insert("page", frame);
        self.render(template, &context)
    }

    fn render(&self, template: &str, context: &Context) -> Result<String, TemplateError> {
        self.engine.render(template, context)
    }

    fn text(&self, name: &str) -> &str {
        let built_in = || SITE_FILES.iter().find(|(other, _)| *other == name).map(|&(_, text)| text);
        self.overrides.text(name).or_else(built_in).unwrap_or_default()
    }
}

/// A page's address from the site's folder.
fn url(page: &Page) -> String {
    link::encode(&format!("{}.html", page.route))
}

fn pdf_url(route: &str) -> String {
    link::encode(&format!("pdf/{route}.pdf"))
}
