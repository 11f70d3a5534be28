//! The chronicle: a page for each month and each `[[chronicle]]` entry, a summary of each year, and their PDFs.
//!
//! A [`narrator::Narrator`] turns a month's log into sentences without words; `templates/sentences.md` has the words.

mod abroad;
mod council;
mod events;
mod happenings;
mod land;
mod manors;
mod maps;
pub mod minutes;
mod money;
mod month;
mod narrator;
mod pages;
mod tables;
mod things;
mod war;
mod year;

use rayon::prelude::*;
use serde::Serialize;

use maps::Atlas;
pub use minutes::{Phase, minutes, verdict};
pub(super) use pages::route_of;
use pages::{ChroniclePage, PageKind, Year};

use super::{Book, Edition, Outline, Page};
use crate::campaign::Headline;
use crate::replay;

const INDEX: &str = "chronicle/index";

/// A page as the index and its year list it.
#[derive(Serialize)]
struct Listed {
    route: String,
    name: String,
    title: String,
    summary: String,
    draft: bool,
    hidden: bool,
    /// None for a `[[chronicle]]` entry.
    size: Option<i64>,
    treasury: Option<i64>,
    unrest: Option<i64>,
}

/// Pages that follow one another in one year, or in none.
#[derive(Serialize)]
struct Run<'a> {
    year: Option<&'a Year>,
    months: Vec<&'a Listed>,
}

pub(super) fn outline(edition: &Edition) -> Outline {
    let next = edition.content.campaign.turns.get(edition.history.months.len());
    if edition.gm && next.is_some_and(|turn| turn.draft) {
        return edition.looking_ahead(&replay::replay(edition.content, usize::MAX), chronicle);
    }
    chronicle(edition)
}

fn chronicle(edition: &Edition) -> Outline {
    let mut leaves = pages::leaves(edition);
    if leaves.is_empty() {
        return Outline::default();
    }
    keep_whole_years(&mut leaves);
    let runs: Vec<&[ChroniclePage]> = leaves.chunk_by(|a, b| a.year == b.year).collect();
    let latest = leaves.iter().rposition(ChroniclePage::is_published);
    let year_ends = runs.iter().filter_map(|run| run.iter().rfind(|leaf| leaf.is_month()));
    let atlas =
        Atlas::new(edition, &leaves, year_ends.chain(latest.map(|at| &leaves[at])).map(|leaf| leaf.record.number));

    let mut months: Vec<Page> = leaves.par_iter().map(|leaf| month::page(edition, leaf, &atlas)).collect();
    let listed: Vec<Listed> = leaves.iter().zip(&months).map(|(leaf, page)| listed(leaf, page)).collect();
    let mut rest = listed.iter();
    let index: Vec<Run> = runs
        .iter()
        .map(|run| Run { year: run[0].year.as_ref(), months: rest.by_ref().take(run.len()).collect() })
        .collect();
    let year_page = |(leaves, run): (&&[ChroniclePage], &Run)| {
        let records: Vec<_> = leaves.iter().filter(|leaf| leaf.is_month()).map(|leaf| leaf.record).collect();
        Some(year::page(edition, run.year.filter(|_| edition.draws)?, &records, &run.months, &atlas))
    };
    let (mut years, handout): (Vec<Option<Page>>, _) = rayon::join(
        || runs.par_iter().zip(&index).with_max_len(1).map(year_page).collect(),
        || latest.map(|at| handout(edition, &months[at], leaves[at].record.number, &atlas)),
    );

    Page::link(months.iter_mut());
    Page::link(years.iter_mut().flatten());
    let (mut pages, mut months) = (vec![index_page(edition, &leaves, &index)], months.into_iter());
    for (year, run) in years.into_iter().zip(&runs) {
        let up = year.as_ref().map_or(INDEX, |year| &year.route).to_owned();
        pages.extend(year.map(|year| Page { up: Some(INDEX.into()), ..year }));
        pages.extend(months.by_ref().take(run.len()).map(|month| Page { up: Some(up.clone()), ..month }));
    }
    let title = format!("The Chronicle of {}", edition.content.campaign.kingdom.name);
    let book = Book { route: "chronicle".into(), title, pages: pages.iter().map(|page| page.route.clone()).collect() };
    std::iter::once(Outline { pages, books: vec![book] }).chain(handout.map(Outline::printed)).collect()
}

/// An entry among a year's months belongs to it, and one apart from them does not. A single month needs no summary.
fn keep_whole_years(leaves: &mut [ChroniclePage]) {
    let is_short = leaves.iter().filter(|leaf| leaf.is_month() && leaf.year.is_some()).count() < 2;
    let mut year = None;
    for leaf in leaves.iter_mut() {
        match leaf.kind {
            _ if is_short => leaf.year = None,
            PageKind::Month(_) => year = Some(leaf.year.clone()),
            PageKind::Entry(..) => leaf.year = year.clone().unwrap_or(leaf.year.take()),
        }
    }
    for run in leaves.chunk_by_mut(|a, b| a.year == b.year).filter(|run| !run.iter().any(ChroniclePage::is_month)) {
        run.iter_mut().for_each(|leaf| leaf.year = None);
    }
}

fn listed(leaf: &ChroniclePage, page: &Page) -> Listed {
    let figure = |figure| leaf.is_month().then(|| leaf.record.standing[figure]);
    Listed {
        route: leaf.route.clone(),
        name: leaf.month.clone(),
        title: leaf.title.clone(),
        summary: page.summary.clone(),
        draft: leaf.draft,
        hidden: leaf.hidden,
        size: figure(Headline::Size),
        treasury: figure(Headline::Treasury),
        unrest: figure(Headline::Unrest),
    }
}

fn index_page(edition: &Edition, leaves: &[ChroniclePage], runs: &[Run]) -> Page {
    let mut page = edition.page(INDEX, "chronicle/index.md", "Chronicle", edition.now());
    let mut dated = leaves.iter().filter(|leaf| !leaf.draft).map(|leaf| &leaf.month).filter(|month| !month.is_empty());
    let span = match (dated.next(), dated.next_back()) {
        (Some(first), Some(last)) if first != last => format!("{first} to {last}"),
        (first, _) => first.cloned().unwrap_or_default(),
    };
    let arms = edition.arms(&mut page);
    page.set("arms", &arms);
    page.set("span", &span);
    page.set("runs", runs);
    Page { nav: Some("Chronicle".into()), summary: span, ..page }
}

/// The latest month again, under the kingdom's arms, to be printed by itself.
fn handout(edition: &Edition, latest: &Page, turn: i64, atlas: &Atlas) -> Page {
    let (title, context, parts) = (latest.title.clone(), latest.context.clone(), latest.parts.clone());
    let mut page = Page {
        route: "latest-month".into(),
        template: "chronicle/latest.md",
        title,
        context,
        parts,
        ..Page::default()
    };
    let arms = edition.arms(&mut page);
    page.set("arms", &arms);
    let map = atlas.realm(turn, turn - 1).map(|map| edition.draw(&mut page, "latest-map", || map.draw(515.0, 290.0)));
    page.set("map", &map.unwrap_or_default());
    page
}
