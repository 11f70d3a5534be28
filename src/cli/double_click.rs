//! On Windows, a double click gives the program a window that closes when it ends, and no way to type a command.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;
use windows_sys::Win32::System::Console::GetConsoleProcessList;

use super::{CommandLine, Outcome, Status, asking, console, reported};
use crate::host::resolve;
use crate::project::{Attempt, Error};

/// Serves a campaign, if the program was double-clicked or had a file or folder dropped on it.
pub(super) fn run() -> Option<Status> {
    let dropped: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    // Explorer gives whole paths, which no command looks like.
    if !(dropped.iter().all(|path| path.is_absolute()) && asking::has_terminal() && is_alone_in_console()) {
        return None;
    }
    let status = reported(serve(dropped));
    let _ = asking::read_line(&format!("\n{}", console::dim("Press Enter to close this window.")));
    Some(status)
}

/// A shell or a script would be there too.
fn is_alone_in_console() -> bool {
    let mut process = 0;
    // SAFETY: there is room for the one number that it is allowed to write.
    unsafe { GetConsoleProcessList(&raw mut process, 1) == 1 }
}

fn serve(mut dropped: Vec<PathBuf>) -> Outcome {
    if dropped.len() > 1 {
        return Err(Error::new("several things were dropped at once").with_help("drop the campaign's folder alone"));
    }
    let place = dropped.pop().map_or_else(own_folder, Ok)?;
    let words = ["domesday", "serve", "--ask", "--open"].map(OsString::from);
    CommandLine::parse_from(words.into_iter().chain([place.into()])).command.run()
}

fn own_folder() -> Result<PathBuf, Error> {
    let mut folder = env::current_exe().or_cannot("find", "this program".as_ref())?;
    folder.pop();
    // Windows runs a program that is still in its archive from a temporary copy.
    if resolve(&folder)?.starts_with(resolve(&env::temp_dir())?) {
        return Err(Error::new("Domesday is in a temporary folder, where a campaign would be lost").with_help(
            "right-click the archive, choose Extract All, and double-click domesday.exe in the new folder",
        ));
    }
    Ok(folder)
}
