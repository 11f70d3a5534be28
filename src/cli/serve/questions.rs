//! `serve --ask`: which campaign to show, or to start, for a GM who types no commands.

use std::path::{Path, PathBuf};

use crate::campaign::MAIN_FILE;
use crate::cli::asking::read_line;
use crate::cli::console::{self, bold, printable};
use crate::cli::init;
use crate::host::Home;
use crate::project::Error;

/// Offered to a new campaign, as `init --rules` names them and as a GM does.
const RULES: [(&str, &str); 5] = [
    ("cities-and-kings", "Of Cities and Kings, a fan revision of the Kingmaker rules"),
    ("kingmaker", "Kingmaker, as in the Adventure Path"),
    ("ultimate-campaign", "Ultimate Campaign"),
    ("ultimate-rulership", "Ultimate Campaign with Ultimate Rulership"),
    ("outpost", "Outpost, a 2d6 version of Kingmaker"),
];

/// A campaign in `place`, and whether to show the GM's edition, which is not asked if `gm` says so already.
pub(super) fn ask(place: &Path, gm: bool) -> Result<(PathBuf, bool), Error> {
    let (campaign, is_new) =
        if !place.is_dir() || Home::find(place).is_ok() { (place.to_owned(), false) } else { choose_campaign(place)? };
    let file = Home::find(&campaign)?.file;
    let editions = ["The players' edition".to_owned(), "The GM's edition, with every secret".to_owned()];
    let gm = gm || (!is_new && choose("What shall the browser show?", &editions)? == 1);
    console::print(format!(
        "\nThe campaign is the text file {}.\nEdit it in Notepad or another editor, and leave this window open.\n\
         The sheets to print are under Downloads, in the browser.\n",
        bold(file.display())
    ))?;
    Ok((file, gm))
}

/// Also says whether it is new.
fn choose_campaign(place: &Path) -> Result<(PathBuf, bool), Error> {
    let found = Home::all_in(place);
    let label = |folder: &PathBuf| format!("Open {}", folder.strip_prefix(place).unwrap_or(folder).display());
    let labels: Vec<String> = found.iter().map(label).chain(["Start a new campaign".to_owned()]).collect();
    if found.is_empty() {
        console::print(format!("There is no {MAIN_FILE} here yet, so this starts a campaign."))?;
    } else if let Some(folder) = found.get(choose("What would you like to do?", &labels)?) {
        return Ok((folder.clone(), false));
    }
    start_campaign(place).map(|folder| (folder, true))
}

fn start_campaign(place: &Path) -> Result<PathBuf, Error> {
    let rules = [RULES[choose("Which rules do you play by?", &RULES.map(|(_, title)| title.to_owned()))?].0.to_owned()];
    console::print(format!("\n{}", bold("What is the kingdom called?")))?;
    loop {
        let name = answer()?;
        if name.is_empty() || name.starts_with('.') || name.ends_with('.') || name.contains(is_forbidden) {
            console::print(
                "Its folder gets that name too, so type one without . at either end or \\ / : * ? \" < > |",
            )?;
            continue;
        }
        match init::create(&place.join(&name), &rules) {
            Ok(_) => return Ok(place.join(name)),
            Err(error) => console::report_error(&error.with_help("type another name")),
        }
    }
}

/// In a folder's name on Windows.
fn is_forbidden(letter: char) -> bool {
    letter.is_control() || r#"\/:*?"<>|"#.contains(letter)
}

/// The index of the choice that was made.
fn choose(question: &str, choices: &[String]) -> Result<usize, Error> {
    let rows: String =
        (1..).zip(choices).map(|(number, label)| format!("  {number}) {}\n", printable(label))).collect();
    console::write(format!("\n{}\n{rows}", bold(question)))?;
    loop {
        console::print(console::dim(format!(
            "Type a number from 1 to {} and Enter. Enter alone is 1.",
            choices.len()
        )))?;
        let typed = answer()?;
        let number = if typed.is_empty() { 1 } else { typed.parse().unwrap_or(0) };
        if (1..=choices.len()).contains(&number) {
            return Ok(number - 1);
        }
    }
}

fn answer() -> Result<String, Error> {
    read_line(">")?.ok_or_else(|| Error::new("the question was not answered"))
}
