use super::{CampaignPath, Outcome, Status, console, diagnostics};
use crate::advice::schema::schema;
use crate::campaign::LoadedCampaign;
use crate::project::Error;

/// Its name beside the campaign.
pub(super) const FILE: &str = "campaign.schema.json";

/// Print a JSON Schema of the campaign file, with which an editor completes and checks as you type
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Write it to campaign.schema.json, beside the campaign
    #[arg(long)]
    write: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let project = args.campaign.load()?;
    // Mistakes in the campaign are no reason to withhold what helps to find them, as long as its rules are known.
    let Some(content) = &project.content else {
        return Ok(diagnostics::report(&project.sources, &project.diagnostics(None)));
    };
    if !args.write {
        return console::print(schema(content)).map(|()| Status::Fine);
    }
    let path = project.file.with_file_name(FILE);
    // A link could lead the write to any file.
    if path.is_symlink() {
        let message = format!("cannot write {}: it is a link to another file", path.display());
        return Err(Error::new(message).with_help("delete the link, and run the command again"));
    }
    project.write_file(&path, &text(content))?;
    console::print(format!("Wrote {}.", path.display()))?;
    if !project.sources.text(Default::default()).contains("#:schema") {
        let name = project.sources.name(Default::default());
        console::print(format!("For your editor to use it, make this the first line of {name}:\n\n#:schema ./{FILE}"))?;
    }
    Ok(Status::Fine)
}

/// On one line: it is for editors to read, and indenting would double its size.
pub(super) fn text(content: &LoadedCampaign) -> String {
    format!("{}\n", schema(content))
}
