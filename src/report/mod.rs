//! History as the players' or the GM's edition: pages, each with the plain values that its template prints.
//!
//! The players' edition is made from the history as they know it. A [`lens::Lens`] marks what is hidden for the GM, and
//! keeps a revealed thing out of earlier months; whatever prints a story asks [`Edition::tell`].

pub mod board;
mod charts;
mod chronicle;
mod edition;
mod figures;
mod lens;
mod links;
mod map;
mod outline;
mod past;
pub mod reference;
mod sheets;
#[cfg(test)]
mod tests;
pub mod war;

use rayon::prelude::*;

pub use chronicle::{Phase, minutes, verdict};
pub use edition::{Edition, Formats};
pub use outline::{Book, Outline, Page};
use reference::Reference;
pub use sheets::bill;
use sheets::{chart_page, settlements};

use crate::campaign::LoadedCampaign;
use crate::document::ImageLoader;
use crate::replay::History;
use crate::source::{Diagnostic, Sources};

macro_rules! templates {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

/// The name and text of each built-in template of a document.
pub const TEMPLATES: &[(&str, &str)] = templates! {
    "armies.md",
    "blank/district.md",
    "blank/kingdom.md",
    "blank/tiles.md",
    "charts.md",
    "chronicle/index.md",
    "chronicle/latest.md",
    "chronicle/month.md",
    "chronicle/month-body.md",
    "chronicle/tables.md",
    "chronicle/year.md",
    "council.md",
    "for-sale.md",
    "index.md",
    "kingdom.md",
    "manor.md",
    "manors.md",
    "map.md",
    "map-poster.md",
    "map-proof.md",
    "parts/armies.md",
    "parts/options.md",
    "parts/realms.md",
    "parts/manors.md",
    "parts/moves.md",
    "parts/sheet.md",
    "realms.md",
    "rules.md",
    "secrets.md",
    "sentences.md",
    "settlement.md",
    "settlements.md",
    "turn-sheet.md",
};

/// What follows the front page, in the order of the website's top bar.
const PARTS: &[fn(&Edition) -> Outline] = &[
    sheets::kingdom::outline,
    chronicle::outline,
    settlements::outline,
    sheets::manor::outline,
    sheets::for_sale::outline,
    sheets::land::outline,
    sheets::council::outline,
    war::outline,
    sheets::abroad::outline,
    chart_page::outline,
    site_rules,
    sheets::secrets::outline,
];

/// What is only printed, and holds no story.
const WORKSHEETS: &[fn(&Edition) -> Outline] = &[sheets::turn::outline, sheets::blanks::outline];

/// Every page and PDF of `domesday build`. The first page is the front page.
pub fn outline(edition: &Edition) -> Outline {
    outline_of(edition, &[PARTS, if edition.formats.print { WORKSHEETS } else { &[] }].concat())
}

fn outline_of(edition: &Edition, parts: &[fn(&Edition) -> Outline]) -> Outline {
    let parts: Vec<Outline> = parts.par_iter().map(|part| part(edition)).collect();
    let mut outline: Outline = parts.into_iter().collect();
    outline.pages.insert(0, sheets::front::page(edition, &outline.pages));
    outline
}

/// The rules reference, which `domesday rules` writes.
pub fn rules_outline(edition: &Edition) -> Outline {
    Outline::printed(rules_page(edition))
}

/// The same as a page of the website.
fn site_rules(edition: &Edition) -> Outline {
    if !edition.formats.web {
        return Outline::default();
    }
    let page = rules_page(edition);
    let summary = "Every price, limit and bonus that this campaign plays by.".into();
    Outline { pages: vec![Page { nav: Some("Rules".into()), summary, web_only: true, ..page }], books: Vec::new() }
}

fn rules_page(edition: &Edition) -> Page {
    let reference = Reference::new(&edition.kingdom().rules, &edition.content.layers);
    let mut page = edition.page("rules", "rules.md", "Rules", edition.now());
    page.set("reference", &if edition.gm { reference } else { reference.without_surprises() });
    page
}

/// What is wrong with the stories, secrets and pictures of either edition.
pub fn check_stories(
    content: &LoadedCampaign,
    history: &History,
    sources: &Sources,
    images: &ImageLoader,
) -> Vec<Diagnostic> {
    let edition = Edition::new(content, history, sources, images, true).without_drawings();
    crate::free_later(outline_of(&edition, PARTS));
    edition.into_problems()
}
