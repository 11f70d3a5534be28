//! The files that each format makes of the finished documents.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::look::Look;
use super::options::{BuildOptions, Format};
use super::publication::{Files, Printed, Publication};
use super::site::Website;
use super::templates::Overrides;
use crate::document::{self, Document, TemplateError};
use crate::render::{markdown, pdf};
use crate::report::{Book, Page};

const GM_BANNER: &str = "GM’s edition · holds secrets · not for the players";

pub(super) struct Published {
    /// By path from the output folder.
    pub files: Files,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
}

impl Publication {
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
                let pages = |website: &Website| match &options.only {
                    Some(route) => website.page_alone(route, look),
                    None => website.pages(look),
                };
                (markdown, website.as_ref().map(pages).transpose())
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
        self.listed()
            .filter(|(page, _)| !page.web_only)
            .collect::<Vec<_>>()
            .into_par_iter()
            .flat_map_iter(files)
            .collect()
    }

    fn print(&self, look: &Look) -> Vec<Printed> {
        let print = |book: &Book| {
            let documents: Vec<&Document> = book.pages.iter().map(|route| &self.pages[route].1).collect();
            let options = pdf::Options {
                fonts: &look.fonts,
                theme: &look.theme,
                title: &book.title,
                language: &self.language,
                banner: self.banner(),
            };
            let pdf::Pdf { bytes, pages, missing } = pdf::write(&documents, &options);
            Printed { bytes: bytes.into(), pages, missing }
        };
        self.books.par_iter().with_max_len(1).map(print).collect()
    }
}
