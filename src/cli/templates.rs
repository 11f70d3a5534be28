use super::{CampaignPath, Outcome, Status, console};
use crate::host::{self, Home};
use crate::project::{self, Error, TEMPLATES};
use crate::source::list;

/// Copy the built-in templates and theme into a campaign, to change them
///
/// A file in the campaign's `templates` folder is used in place of the built-in one of its name. Files that are
/// already there are never overwritten.
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Copy only these, such as kingdom.md or site/style.css; the others then keep improving with Domesday
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let names = || project::built_in_templates().map(|(name, _)| name);
    if let Some(unknown) = args.only.iter().find(|wanted| names().all(|name| name != *wanted)) {
        let help = format!("the templates are {}", list(names(), "and"));
        return Err(Error::new(format!("there is no built-in template `{unknown}`")).with_help(help));
    }
    let folder = Home::find(&args.campaign.path)?.beside(TEMPLATES);
    let is_wanted = |(name, _): &(&str, &str)| args.only.is_empty() || args.only.iter().any(|wanted| wanted == name);
    for (name, text) in project::built_in_templates().filter(is_wanted) {
        let path = folder.join(name);
        let done = if host::create_file(&path, text)? { "Wrote" } else { "Kept your" };
        console::print(format!("{done} {}", path.display()))?;
    }
    console::print("Delete those that you do not change, so that they keep improving with Domesday.")?;
    Ok(Status::Fine)
}
