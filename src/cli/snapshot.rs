use super::console::{self, printable};
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::campaign::edit::appended;
use crate::campaign::{Calendar, Headline, LoadedCampaign};
use crate::kingdom::standing;
use crate::project::{self, Error};
use crate::replay::{self, History};
use crate::source::FileId;

/// Add a chronicle page with today's figures, for a GM who keeps no journal
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// The page's month, as it should be printed [default: the one after the last page's]
    #[arg(long)]
    month: Option<String>,
    /// The page's title
    #[arg(long)]
    title: Option<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    // A plan is not today, and its figures must not reach a published page.
    let history = project.content.as_ref().map(|content| replay::replay(content, project::published_turns(content)));
    let status = diagnostics::report(&project.sources, &project.diagnostics(history.as_ref()));
    let (Some(content), Some(history), Status::Fine) = (&project.content, &history, status) else {
        console::remark("Nothing was written, since the figures may be wrong.");
        return Ok(status);
    };

    let month = args.month.unwrap_or_else(|| next_month(content, history));
    let file = home_of_chronicle(content);
    let old = project.sources.text(file);
    let new = appended(old, &entry(&month, args.title.as_deref(), history));
    refuse_if_broken(&new)?;
    project::replace_file(project.sources.path(file).unwrap_or(&project.home.file), old, &new)?;
    let (month, name) = (printable(&month), project.sources.name(file));
    console::print(format!("Added a page for {month} to the end of {name}. Write its story there."))?;
    Ok(Status::Fine)
}

/// The file of the last page, so that the new one comes after it; or else the main file.
fn home_of_chronicle(content: &LoadedCampaign) -> FileId {
    content.campaign.chronicle.last().map(|page| page.notes.span.file).unwrap_or_default()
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

/// A heading cannot extend a list that was written as `chronicle = [ … ]`.
fn refuse_if_broken(text: &str) -> Result<(), Error> {
    toml::de::DeTable::parse(text).map(drop).map_err(|_| {
        Error::new("a page cannot be added to a chronicle that is written as `chronicle = [ … ]`")
            .with_help("write each page under a [[chronicle]] heading of its own")
    })
}
