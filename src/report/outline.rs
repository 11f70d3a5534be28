//! The pages of an edition and their places among each other, before any template has run.

use serde::Serialize;
use tera::Context;

use crate::document::{Document, Parts, TemplateError, Templates};

#[derive(Default)]
pub struct Outline {
    pub pages: Vec<Page>,
    pub books: Vec<Book>,
}

/// Other pages are given by their routes.
#[derive(Default)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Page {
    /// The path of its files, without their extension.
    pub route: String,
    /// A path in the same folder that gets a copy, because links from elsewhere may lead there.
    pub former_route: Option<String>,
    pub template: &'static str,
    pub title: String,
    pub summary: String,
    /// Its label in the website's top bar, if it has one.
    pub nav: Option<String>,
    pub up: Option<String>,
    pub previous: Option<String>,
    pub next: Option<String>,
    /// Whether it has a Markdown file and a web page, and is not only a part of a PDF.
    pub listed: bool,
    /// It has no Markdown file after all, and no page that has one links to it.
    pub web_only: bool,
    pub is_month: bool,
    /// The real date, as in 2026-03-14.
    pub played: Option<String>,
    pub context: Context,
    pub parts: Parts,
}

/// One PDF.
#[cfg_attr(test, derive(PartialEq))]
pub struct Book {
    pub route: String,
    pub title: String,
    /// The routes of its pages.
    pub pages: Vec<String>,
}

impl Page {
    /// The paths of its files with this extension.
    pub fn files(&self, extension: &str) -> impl Iterator<Item = String> {
        [&self.route].into_iter().chain(&self.former_route).map(move |route| format!("{route}.{extension}"))
    }

    pub fn document(&self, templates: &Templates) -> Result<Document, TemplateError> {
        templates.document(self.template, &self.route, &self.context, &self.parts)
    }

    /// Gives the template a variable.
    pub(super) fn set(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) {
        self.context.insert(name, value);
    }

    /// Gives each page the one before it and the one after.
    pub(super) fn link<'a>(pages: impl Iterator<Item = &'a mut Page>) {
        pages.reduce(|before, page| {
            (before.next, page.previous) = (Some(page.route.clone()), Some(before.route.clone()));
            page
        });
    }

    /// A PDF of this page alone.
    pub(super) fn book(&self) -> Book {
        Book { route: self.route.clone(), title: self.title.clone(), pages: vec![self.route.clone()] }
    }
}

impl Outline {
    /// One page, with a PDF of its own.
    pub(super) fn printed(page: Page) -> Self {
        Self { books: vec![page.book()], pages: vec![page] }
    }

    /// An index, and then the sheets that it lists, each with a PDF of its own.
    pub(super) fn indexed(index: Page, sheets: Vec<Page>) -> Self {
        let books = sheets.iter().map(Page::book).collect();
        Self { pages: std::iter::once(index).chain(sheets).collect(), books }
    }
}

impl FromIterator<Self> for Outline {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut whole, part| {
            whole.pages.extend(part.pages);
            whole.books.extend(part.books);
            whole
        })
    }
}
