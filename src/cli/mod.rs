//! The command line: one file a command. The doc comments on the arguments are the help.

mod asking;
mod battle;
mod build;
mod check;
mod completions;
mod console;
mod diagnostics;
mod diff;
#[cfg(windows)]
mod double_click;
mod explain;
mod export;
mod forecast;
mod import;
mod init;
mod items;
mod keep;
mod ledger;
mod lsp;
mod options;
mod plan;
mod roll;
mod rules;
mod schema;
mod seed;
mod serve;
mod show;
mod snapshot;
mod table;
mod target;
mod templates;
mod undo;
mod watch;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};

use crate::project::Error;
use target::{CampaignPath, Moment};

/// Keep a Pathfinder kingdom in a text file; get checked sheets, city grids and a chronicle.
#[derive(Parser)]
#[command(name = "domesday", version, after_help = "To start: domesday init my-kingdom")]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` means only on a terminal
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Import(import::Args),
    Export(export::Args),
    Check(check::Args),
    Show(show::Args),
    Explain(explain::Args),
    Ledger(ledger::Args),
    Diff(diff::Args),
    Keep(keep::Args),
    Build(build::Args),
    Watch(watch::Args),
    Serve(serve::Args),
    Roll(roll::Args),
    Undo(undo::Args),
    Options(options::Args),
    Plan(plan::Args),
    Forecast(forecast::Args),
    Snapshot(snapshot::Args),
    Battle(battle::Args),
    Items(items::Args),
    Rules(rules::Args),
    Templates(templates::Args),
    Lsp(lsp::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Init(args) => init::run(args),
            Self::Import(args) => import::run(args),
            Self::Export(args) => export::run(args),
            Self::Check(args) => check::run(args),
            Self::Show(args) => show::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Ledger(args) => ledger::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Keep(args) => keep::run(args),
            Self::Build(args) => build::run(args),
            Self::Watch(args) => watch::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Roll(args) => roll::run(args),
            Self::Undo(args) => undo::run(args),
            Self::Options(args) => options::run(args),
            Self::Plan(args) => plan::run(args),
            Self::Forecast(args) => forecast::run(args),
            Self::Snapshot(args) => snapshot::run(args),
            Self::Battle(args) => battle::run(args),
            Self::Items(args) => items::run(args),
            Self::Rules(args) => rules::run(args),
            Self::Templates(args) => templates::run(args),
            Self::Lsp(_) => lsp::run(),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// How a command ended; the number is the exit status.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Fine = 0,
    CampaignHasErrors = 1,
    /// Wrong usage, or a file that cannot be read or written. It has been explained already.
    Failed = 2,
}

type Outcome = Result<Status, Error>;

/// Runs the `domesday` program with this process's arguments.
pub fn run_command_line() -> ExitCode {
    #[cfg(windows)]
    if let Some(status) = double_click::run() {
        return ExitCode::from(status as u8);
    }
    let command_line = CommandLine::parse();
    console::set_colour(command_line.color);
    ExitCode::from(reported(command_line.command.run()) as u8)
}

fn reported(outcome: Outcome) -> Status {
    outcome.unwrap_or_else(|error| {
        console::report_error(&error);
        Status::Failed
    })
}
