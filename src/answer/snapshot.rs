//! A chronicle page with today's figures.

use crate::campaign::edit::FileEdit;
use crate::campaign::{Calendar, Headline, LoadedCampaign};
use crate::kingdom::standing;
use crate::project::Error;
use crate::replay::History;
use crate::source::Sources;

/// The page's month, and the edit that adds it: to the file of the last page, or else to the main file.
pub fn snapshot<'a>(
    sources: &'a Sources,
    content: &LoadedCampaign,
    history: &History,
    month: Option<String>,
    title: Option<&str>,
) -> Result<(String, FileEdit<'a>), Error> {
    let month = month.unwrap_or_else(|| next_month(content, history));
    let file = content.campaign.chronicle.last().map(|page| page.notes.span.file).unwrap_or_default();
    let change = FileEdit::append(sources, file, &entry(&month, title, history)).ok_or_else(|| {
        Error::new("a page cannot be added to a chronicle that is written as `chronicle = [ … ]`")
            .with_help("write each page under a [[chronicle]] heading of its own")
    })?;
    Ok((month, change))
}

fn next_month(content: &LoadedCampaign, history: &History) -> String {
    let (calendar, pages) = (&content.campaign.calendar, &content.campaign.chronicle);
    let Some(last) = pages.last().filter(|_| history.months.is_empty()) else { return history.latest().name.clone() };
    let date = last.month.as_ref().and_then(|month| calendar.parse(month).ok());
    let numbered = || {
        let number = last.month.as_ref().and_then(Calendar::parse_numbered);
        Calendar::numbered(number.unwrap_or(pages.len() as i64) + 1)
    };
    date.map_or_else(numbered, |date| calendar.name(calendar.next(date)))
}

fn entry(month: &str, title: Option<&str>, history: &History) -> String {
    let standing = &history.latest().standing;
    let is_wanted =
        |&figure: &Headline| figure != Headline::Turn && (figure != Headline::Surplus || standing[figure] != 0);
    let figures = standing::headlines(&history.kingdom)
        .filter(is_wanted)
        .map(|figure| format!("{figure} = {}", standing[figure]));
    let figures = figures.collect::<Vec<_>>().join(", ");
    let title = title.map_or("# title = \"\"".to_owned(), |title| format!("title = {}", toml::Value::from(title)));
    format!(
        "[[chronicle]]\nmonth = {}\n{title}\nfigures = {{ {figures} }}\nstory = \"\"\"\n\"\"\"\n",
        toml::Value::from(month)
    )
}
