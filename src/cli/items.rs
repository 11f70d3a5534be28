use std::path::{Path, PathBuf};

use super::console::{self, printable};
use super::seed::Seed;
use super::{Outcome, Status, diagnostics};
use crate::advice::items::loose_items;
use crate::campaign::MAIN_FILE;
use crate::dice::Dice;
use crate::document::thousands;
use crate::host;
use crate::project::Error;
use crate::rules::Class;
use crate::rules::items::tables::ItemTables;

/// Roll magic items that belong to no settlement, as for a hoard or a pedlar
#[derive(clap::Args)]
pub(super) struct Args {
    /// The campaign whose tables to use [default: the one in this folder, or else the built-in tables]
    path: Option<PathBuf>,
    /// How potent the items are
    #[arg(long, value_name = "minor|medium|major")]
    class: Class,
    /// How many to roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    #[command(flatten)]
    seed: Seed,
    /// Print the items as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let here = Some(Path::new(MAIN_FILE)).filter(|file| file.exists());
    let Some(path) = args.path.as_deref().or(here) else {
        return args.print(ItemTables::built_in()).map(|()| Status::Fine);
    };
    let project = host::load(path)?;
    let found = project.diagnostics(None);
    match &project.content {
        Some(content) => args.print(content.rules.item_tables())?,
        None if args.json => diagnostics::print_json(&project.sources, &found)?,
        None => {}
    }
    Ok(diagnostics::report(&project.sources, &found))
}

impl Args {
    fn print(&self, tables: &ItemTables) -> Result<(), Error> {
        let mut dice = Dice::rolling(self.seed.get()?, 0);
        let answer = loose_items(tables, self.class, self.count as usize, &mut dice).ok_or_else(|| {
            Error::new(format!("these rules have no {} item to roll", self.class))
                .with_help(format!("give a row of `item_tables` some rolls, as in `{} = [1, 5]`", self.class))
        })?;
        if self.json {
            return console::print_json(&answer);
        }
        let lines = answer.items.iter().map(|item| format!("{}, {} gp", printable(&item.item), thousands(item.gp)));
        console::print(lines.collect::<Vec<_>>().join("\n"))
    }
}
