//! The Atom feed of the chronicle.

use serde::Serialize;
use tera::Context;

use crate::project::publication::Publication;
use crate::report::Page;

pub(super) const FILE: &str = "feed.xml";
const MOST_ENTRIES: usize = 50;
/// Atom needs a date, and the clock may not reach the output. This serves until a month says when it was `played`.
const NO_DAY: &str = "2000-01-01";
const SECONDS_IN_DAY: usize = 24 * 60 * 60;

#[derive(Serialize)]
struct FeedEntry<'a> {
    title: &'a str,
    summary: &'a str,
    url: String,
    updated: String,
}

/// What the feed's template needs, if the site has an address.
pub(super) fn context(publication: &Publication, url: fn(&Page) -> String) -> Option<Context> {
    let base_url = publication.base_url.as_ref()?;
    let mut day = NO_DAY;
    let mut entries = Vec::new();
    for (number, (page, _)) in publication.listed().filter(|(page, _)| page.is_month).enumerate() {
        day = page.played.as_deref().unwrap_or(day);
        let (title, summary) = (&page.title, &page.summary);
        entries.push(FeedEntry { title, summary, url: url(page), updated: moment(day, number) });
    }
    entries.reverse();
    entries.truncate(MOST_ENTRIES);

    let mut context = Context::new();
    context.insert("base_url", base_url);
    context.insert("updated", entries.iter().map(|entry| &entry.updated).max().unwrap_or(&moment(NO_DAY, 0)));
    context.insert("entries", &entries);
    Some(context)
}

/// Noon is the same day nearly everywhere; a second more for each month keeps one evening's months in order.
fn moment(day: &str, number: usize) -> String {
    let seconds = (SECONDS_IN_DAY / 2 + number).min(SECONDS_IN_DAY - 1);
    format!("{day}T{:02}:{:02}:{:02}Z", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
