use std::path::{Path, PathBuf};

use super::{Outcome, Status, console, schema};
use crate::campaign::MAIN_FILE;
use crate::host;
use crate::project::{self, Error};

/// Start a campaign: write a short, commented file that builds
#[derive(clap::Args)]
pub(super) struct Args {
    /// The campaign's folder, which is made if need be; the kingdom is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The rule set, such as kingmaker or ultimate-campaign, or several with commas between them
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "cities-and-kings")]
    rules: Vec<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let file = create(&args.folder, &args.rules)?;
    let path = args.folder.display().to_string();
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    console::print(format!("Wrote {}. Open it in a text editor, and then:\n", file.display()))?;
    console::print(format!("  domesday serve {path} --open    to see the kingdom as you type"))?;
    console::print(format!("  domesday build {path}           to write its sheets and chronicle"))?;
    Ok(Status::Fine)
}

/// Writes a new campaign, and returns its main file.
pub(super) fn create(folder: &Path, rules: &[String]) -> Result<PathBuf, Error> {
    let whole = std::path::absolute(folder).unwrap_or_default();
    let text = project::starter(
        &project::kingdom_name(&whole.file_name().unwrap_or_default().to_string_lossy()),
        rules,
        || host::folder(".".as_ref()),
    )?;
    let file = folder.join(MAIN_FILE);
    if !host::create_file(&file, &text)? {
        return Err(Error::new(format!("{} is already there", file.display())).with_help("choose another folder"));
    }
    host::create_file(&folder.join(".gitignore"), "/out/\n/out-gm/\n")?;
    if let Some(content) = host::load(&file)?.content {
        host::create_file(&folder.join(schema::FILE), &schema::text(&content))?;
    }
    Ok(file)
}
