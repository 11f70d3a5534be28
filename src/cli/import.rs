use std::path::PathBuf;

use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::answer::Refusal;
use crate::answer::import::{Counts, Imported, MOST_MEGABYTES, Remark, Request, Source, Subject, import};
use crate::host;
use crate::source::list;

/// Bring hexes, buildings, the council and armies from a spreadsheet into the opening position
#[derive(clap::Args)]
pub(super) struct Args {
    /// A CSV, XLSX or ODS file
    file: PathBuf,
    #[command(flatten)]
    campaign: CampaignPath,
    /// The settlement of any grid or list of buildings that has no column for it [default: from its title]
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// Print the TOML, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let bytes = host::read_file(&args.file, MOST_MEGABYTES)?;
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    let file = args.file.file_name().unwrap_or_default().to_string_lossy();
    let request = Request { file: &file, bytes: &bytes, settlement: args.settlement.as_deref(), dry_run: args.dry_run };
    let imported = match import(&project, &request) {
        Ok(imported) => imported,
        Err(Refusal::Usage(error)) => return Err(error),
        Err(refusal) => {
            let status = diagnostics::refuse(&project.sources, refusal, args.json)?;
            console::remark("Nothing was imported, since the campaign cannot be read.");
            return Ok(status);
        }
    };
    if !args.dry_run {
        project.apply(&imported.changes.iter().collect::<Vec<_>>())?;
    }
    if args.dry_run && !args.json {
        if !imported.toml.is_empty() {
            console::print(printable(&imported.toml))?;
        }
        console::remark(format!("\n{}", report(&imported)));
    } else {
        console::print_answer(&imported, args.json, report)?;
    }
    Ok(if imported.errors.is_empty() { Status::Fine } else { Status::CampaignHasErrors })
}

fn report(imported: &Imported) -> String {
    let mut found = Table::new(&["", ""]);
    imported.tables.iter().for_each(|table| found.row([place(&table.source), subject(table.holds).into()]));
    let mut sections = vec![format!("{}\n{found}", bold("Read"))];
    for (kind, heading) in [
        (Remark::Unused, "Not used"),
        (Remark::Assumed, "Please check"),
        (Remark::Waived, "Against the rules, and let stand by an `allow`"),
    ] {
        let (mut table, mut notes) =
            (Table::new(&["", ""]), imported.notes.iter().filter(|it| it.kind == kind).peekable());
        if notes.peek().is_some() {
            notes.for_each(|note| table.row([place(&note.source), printable(&note.message)]));
            sections.push(format!("{}\n{table}", bold(heading)));
        }
    }
    sections.push(outcome(imported));
    sections.join("\n\n")
}

fn outcome(Imported { dry_run, added, already, errors, turns, changes, .. }: &Imported) -> String {
    let &Counts { leaders, hexes, settlements, buildings, armies } = added;
    let counts = [
        (leaders, "leader", "leaders"),
        (hexes, "hex", "hexes"),
        (settlements, "settlement", "settlements"),
        (buildings, "building", "buildings"),
        (armies, "army", "armies"),
    ];
    let counts = counts
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
    let what = Some(list(counts, "and")).filter(|what| !what.is_empty()).unwrap_or("what settlements lacked".into());
    let files = printable(&list(changes.iter().map(|change| change.path.to_string_lossy().replace('\\', "/")), "and"));
    let mut lines = vec![match (changes.is_empty(), dry_run) {
        (true, _) => "There is nothing to add.".to_owned(),
        (_, true) => format!("Would add {what} to {files}. Nothing was changed."),
        (_, false) => format!("Added {what} to {files}."),
    }];
    if *already > 0 {
        lines.push(format!("The campaign already had {already} of the things in this file."));
    }
    if *turns > 0 && !changes.is_empty() {
        let months = console::count(*turns, "month");
        lines.push(format!("This is the opening position, so the figures of the journal's {months} change with it."));
    }
    if !errors.is_empty() {
        let has = if *dry_run { "would have" } else { "has" };
        lines.push(format!(
            "The campaign {has} {}, which `domesday check` explains.",
            console::count(errors.len(), "error")
        ));
    }
    lines.join("\n")
}

fn place(Source { sheet, cells }: &Source) -> String {
    dim(sheet.as_ref().map_or(cells.clone(), |sheet| format!("{sheet}, {cells}")))
}

fn subject(subject: Subject) -> &'static str {
    match subject {
        Subject::Council => "the council",
        Subject::Hexes => "hexes",
        Subject::District => "a district",
        Subject::Buildings => "settlements and buildings",
        Subject::Armies => "armies",
    }
}
