use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console::{self, printable};
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::answer::Refusal;
use crate::answer::plan::{self, MOST_MEGABYTES, Plan};
use crate::host;
use crate::project::{Attempt, Error};
use crate::source::Sources;

/// Add a player's plan to the journal as a draft, and check it against the real kingdom
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file that holds one [[turn]], or - to paste it
    file: PathBuf,
    #[command(flatten)]
    campaign: CampaignPath,
}

pub(super) fn run(args: Args) -> Outcome {
    let text = read(&args.file)?;
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    let refuse = |sources, refusal| {
        let status = diagnostics::refuse(sources, refusal, false)?;
        console::remark("The plan was not added.");
        Ok(status)
    };
    let Some(content) = &project.content else {
        return refuse(&project.sources, Refusal::Problems(project.diagnostics(None)));
    };
    let drafted = match Plan::read(&text, content).map(|plan| plan.draft(&project)) {
        Ok(Ok(drafted)) => drafted,
        Ok(Err(refusal)) => return refuse(&project.sources, refusal),
        Err(problems) => return refuse(&text, Refusal::Problems(problems)),
    };
    project.apply(&[&drafted.change])?;

    let file = drafted.change.path.to_string_lossy().replace('\\', "/");
    let (month, turn) = (&drafted.month, drafted.turn);
    console::print(printable(&match drafted.is_joined {
        true => format!("Added the plan to your draft of {month}, turn {turn}, in {file}."),
        false => format!("Added {month}, turn {turn}, to {file} as a draft."),
    }))?;
    let project = args.campaign.load()?;
    let status = diagnostics::report_below(&project.sources, &plan::problems(&project));
    console::print(match status {
        Status::Fine => "It is legal. To play it, remove its `draft = true` and run `domesday roll`.",
        _ => "Mend it, or take it back with `domesday undo`.",
    })?;
    Ok(status)
}

fn read(file: &Path) -> Result<Sources, Error> {
    let (name, bytes) = if file == Path::new("-") {
        let mut bytes = Vec::new();
        io::stdin().take((MOST_MEGABYTES << 20) + 1).read_to_end(&mut bytes).or_cannot("read", "the plan".as_ref())?;
        if bytes.len() as u64 > MOST_MEGABYTES << 20 {
            return Err(Error::new(format!("the plan is over the limit of {MOST_MEGABYTES} MB")));
        }
        ("the plan".to_owned(), bytes)
    } else {
        (file.display().to_string(), host::read_file(file, MOST_MEGABYTES)?)
    };
    let text = String::from_utf8(bytes).map_err(|_| {
        Error::new(format!("cannot read {name}: it is not UTF-8 text"))
            .with_help("save it again as UTF-8, not UTF-16 (\"Unicode\") or ANSI")
    })?;
    let mut sources = Sources::default();
    sources.add(name, None, text);
    Ok(sources)
}
