//! Everything that is printed goes through here: answers to standard output, remarks to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use clap::builder::styling::Style;
use serde::Serialize;

use crate::answer::{Stage, When};
use crate::project::{Error, Place};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(super) fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Prints text and a line end. Styles are dropped unless colour is on.
pub(super) fn print(text: impl Display) -> Result<(), Error> {
    write(format!("{text}\n"))
}

pub(super) fn write(text: String) -> Result<(), Error> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop listening; the command still ends as it would have.
        Err(cause) if !is_closed_pipe(&cause) => Err(Error::io("write", Path::new("the answer"), &cause)),
        _ => Ok(()),
    }
}

fn is_closed_pipe(cause: &io::Error) -> bool {
    // Windows has one more way to say so, for which Rust has no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    cause.kind() == ErrorKind::BrokenPipe || (cfg!(windows) && cause.raw_os_error() == Some(PIPE_NOT_CONNECTED))
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print(serde_json::to_string_pretty(value).map_err(|cause| Error::new(format!("cannot write JSON: {cause}")))?)
}

/// Prints an answer as JSON, or else as `text` words it.
pub(super) fn print_answer<A: Serialize>(answer: &A, json: bool, text: impl FnOnce(&A) -> String) -> Result<(), Error> {
    if json { print_json(answer) } else { print(text(answer)) }
}

/// Prints a line to standard error.
pub(super) fn remark(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub(super) fn report_error(error: &Error) {
    remark(describe_error(error));
}

pub(super) fn describe_error(error: &Error) -> String {
    let title = Level::ERROR.primary_title(printable(&error.to_string()));
    Renderer::styled()
        .render(&[Group::with_title(title).elements(error.help().map(|help| Level::HELP.message(printable(help))))])
}

pub(super) fn bold(text: impl Display) -> String {
    format!("{BOLD}{}{BOLD:#}", printable(&text.to_string()))
}

pub(super) fn dim(text: impl Display) -> String {
    format!("{DIM}{}{DIM:#}", printable(&text.to_string()))
}

/// "after Desnus 4711, turn 3", or "at the opening".
pub(super) fn when(When { turn, month, stage }: &When) -> String {
    let state = match stage {
        Stage::Opening => return "at the opening".to_owned(),
        Stage::Draft => " (a draft)",
        Stage::Open => " (still open)",
        Stage::Finished => "",
    };
    format!("after {}, turn {turn}{state}", printable(month))
}

/// "campaign.toml:12", for a table's last column.
pub(super) fn line(place: &Option<Place>) -> String {
    place.as_ref().map(dim).unwrap_or_default()
}

/// "1 file", "2 files".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A campaign's text without the control characters with which it could command the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
