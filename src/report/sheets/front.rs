//! The front page.

use serde::Serialize;

use super::odds::Check;
use super::{ongoing, settlements};
use crate::kingdom::manors;
use crate::report::{Edition, Page};
use crate::rules::Stat;

/// How many of the latest months it shows.
const NEWS: usize = 4;

#[derive(Serialize)]
struct Link<'a> {
    title: &'a str,
    summary: &'a str,
    route: &'a str,
}

impl<'a> Link<'a> {
    fn to(page: &'a Page) -> Self {
        Self { title: &page.title, summary: &page.summary, route: &page.route }
    }
}

/// `others` are all the other pages.
pub(in crate::report) fn page(edition: &Edition, others: &[Page]) -> Page {
    let identity = &edition.content.campaign.kingdom;
    let mut page = edition.sheet("index", "index.md", &identity.name);
    page.summary = super::kingdom::summary(edition);
    let notes = Some(&identity.notes).filter(|notes| edition.today().shows(notes.hidden));
    let told = notes.map(|notes| edition.tell(&mut page, notes, edition.now())).unwrap_or_default();
    let map = super::land::draw_map(edition, &mut page, edition.todays_map().as_ref());
    let tales = ongoing::tales(edition, &mut page);
    let months = others.iter().rev().filter(|other| other.is_month && other.listed).take(NEWS);
    page.set("summary", &page.summary.clone());
    page.set("told", &told);
    let has_realm = !manors::is_only_manors(edition.kingdom());
    page.set("stats", &has_realm.then(|| Stat::CHECKS.map(|stat| Check::of(edition.kingdom(), stat, 0))));
    page.set("figures", &has_realm.then(|| super::kingdom::figures(edition)));
    page.set("manors", &super::manor::summaries(edition));
    page.set("map", &map);
    page.set("months", &months.map(Link::to).collect::<Vec<_>>());
    page.set("settlements", &settlements::summaries(edition));
    page.set("tales", &tales);
    page.set(
        "pages",
        &others.iter().filter(|other| other.nav.is_some() && !other.web_only).map(Link::to).collect::<Vec<_>>(),
    );
    page
}
