use std::path::PathBuf;

use super::{CampaignPath, Outcome, Status, console, diagnostics};
use crate::host::Build;
use crate::project::{BuildOptions, Format, Paper, Project, Subject};
use crate::source::list;

/// Write the sheets, the chronicle and the website
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub campaign: CampaignPath,
    #[command(flatten)]
    destination: Destination,
    /// Build the GM's edition, which shows every secret
    #[arg(long)]
    pub gm: bool,
    /// Build everything as of this turn; 0 is the opening position
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Build although the campaign has errors, unless one of them could publish a secret
    #[arg(long)]
    force: bool,
}

/// The flags of every command that writes documents.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// The folder to write to [default: out, or out-gm, beside the campaign]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The formats to write, with commas between them [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true, default_value = "md,html,pdf", hide_default_value = true)]
    format: Vec<Format>,
    /// The paper for PDFs [default: the campaign's `[style]`, or else a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
}

impl Args {
    pub fn options(&self) -> BuildOptions {
        BuildOptions { gm: self.gm, turn: self.turn, force: self.force, ..self.destination.options() }
    }
}

impl Destination {
    pub fn options(&self) -> BuildOptions {
        BuildOptions { out: self.out.clone(), formats: self.format.clone(), paper: self.paper, ..Default::default() }
    }
}

pub(super) fn run(args: Args) -> Outcome {
    let (project, options) = (args.campaign.load()?, args.options());
    let outcome = report(&project, edition(&options), &project.make(Subject::Kingdom, &options)?, "");
    crate::free_later(project);
    outcome
}

pub(super) fn edition(options: &BuildOptions) -> &'static str {
    if options.gm { "the GM's edition" } else { "the players' edition" }
}

/// Says how the build of `what` went; `suffix` ends the line that tells of success.
pub(super) fn report(project: &Project, what: &str, build: &Build, suffix: &str) -> Outcome {
    let status = diagnostics::report(&project.sources, &build.diagnostics);
    let Some(changes) = &build.changes else {
        let advice = if build.can_be_forced { " `--force` builds in spite of errors." } else { "" };
        console::remark(format!("Nothing was written.{advice}"));
        return Ok(status);
    };
    changes.stuck.iter().for_each(console::report_error);

    let others = [(changes.unchanged, "unchanged"), (changes.removed, "removed")].into_iter();
    let others: String =
        others.filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}")).collect();
    let written = console::count(changes.written, "file");
    console::print(format!("Built {what} in {}: {written} written{others}{suffix}.", build.folder.display()))?;
    if !build.also.is_empty() {
        let also = list(&build.also, "and");
        console::print(format!("That includes {also}, which the folder already held."))?;
    }
    if !changes.kept.is_empty() {
        console::remark(describe_kept(&changes.kept));
    }
    // The GM who forces a build has been told of the errors, and has what was asked for.
    Ok(if changes.stuck.is_empty() { Status::Fine } else { Status::Failed })
}

fn describe_kept(copies: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 10;
    let named = copies.iter().take(MOST_NAMED).map(|copy| format!("  {}\n", copy.display()));
    let others = (copies.len() > MOST_NAMED).then(|| format!("  and {} more\n", copies.len() - MOST_NAMED));
    format!(
        "Some built files may have held edits of yours. They were kept as:\n{}\
         To change a page for good, edit the campaign or its templates.",
        named.chain(others).collect::<String>()
    )
}
