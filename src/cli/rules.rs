use super::build::{self, Destination};
use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::project::{BuildOptions, Error, Subject};
use crate::report::reference::{self, Article, Origin, Reference};
use crate::source::nearest;

const LINE_WIDTH: usize = 100;

/// Write a reference of the campaign's own rules, or look up one rule
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Print one entry, such as Castle, Plague or taxation, or a whole section, such as "Events"
    #[arg(long, value_name = "NAME", conflicts_with = "Destination")]
    show: Option<String>,
    #[command(flatten)]
    destination: Destination,
    /// Write the GM's reference, which has your own events and the like, and every hidden rule
    #[arg(long)]
    gm: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let project = args.campaign.load()?;
    match (&args.show, &project.content) {
        (Some(name), Some(content)) => {
            show(&Reference::new(&content.rules, &content.layers), name).map(|()| Status::Fine)
        }
        (Some(_), None) => Ok(diagnostics::report(&project.sources, &project.diagnostics(None))),
        (None, _) => {
            let options = BuildOptions { gm: args.gm, ..args.destination.options() };
            build::report(&project, "the rules", &project.make(Subject::Rules, &options)?, "")
        }
    }
}

fn show(reference: &Reference, name: &str) -> Result<(), Error> {
    let entries = reference.find(name);
    if entries.is_empty() {
        let help = match nearest(name, reference.names()) {
            Some(near) => format!("did you mean {}?", printable(near)),
            None => "`domesday rules` writes the whole reference".to_owned(),
        };
        return Err(Error::new(format!("these rules have nothing called \"{}\"", printable(name))).with_help(help));
    }
    console::print(entries.into_iter().map(|entry| describe(reference, entry)).collect::<Vec<_>>().join("\n\n"))
}

fn describe(reference: &Reference, entry: &Article) -> String {
    let asides: Vec<&str> = [entry.kind, &entry.note].into_iter().filter(|aside| !aside.is_empty()).collect();
    let aside = if asides.is_empty() { String::new() } else { dim(format!(" ({})", printable(&asides.join(": ")))) };
    let mut lines = vec![bold(&entry.name) + &aside];
    lines.extend(wrap(&entry.about, LINE_WIDTH).into_iter().map(|line| format!("  {line}")));

    let changes =
        reference.house_rules.iter().filter(|change| change.name == entry.name && entry.origin != Origin::Printed);
    let facts = entry.facts.iter().map(|fact| (&*fact.label, &*fact.text));
    let facts: Vec<(&str, &str)> = facts.chain(changes.map(|change| ("House rule", &*change.text))).collect();
    let room = LINE_WIDTH.saturating_sub(4 + facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0));
    let mut table = Table::new(&["", ""]);
    for (label, text) in &facts {
        for (number, line) in wrap(text, room).into_iter().enumerate() {
            table.row([dim(if number == 0 { printable(label) } else { String::new() }), line]);
        }
    }
    lines.extend(entry.table.as_ref().map(columns));
    lines.extend((!facts.is_empty()).then(|| table.to_string()));
    lines.join("\n")
}

fn columns(table: &reference::Table) -> String {
    let mark = |numeric| if numeric { ">" } else { "" };
    let headings: Vec<String> =
        table.columns.iter().map(|one| printable(&[mark(one.numeric), &one.title].concat())).collect();
    let mut printed = Table::new(&headings.iter().map(String::as_str).collect::<Vec<_>>());
    table.rows.iter().for_each(|row| printed.row(row.iter().map(|cell| printable(cell))));
    printed.to_string()
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
