//! Holds the README and the book to the program: every `toml` example is run through `domesday check`.
//!
//! - A block with a `rules =` line is a whole campaign.
//! - Any other is a fragment, added by itself to the last whole campaign on its page, or to [`DEFAULT`]. A block
//!   fenced as `toml continued` is added to the example just before it. Keys with no heading make a `[[turn]]`.
//! - A block whose first line is `# NAME.toml` is that file, beside each campaign of its page.
//! - `<!-- toml … -->` is a block that the reader does not see.
//! - A `json` block is what the command in the `console` block before it prints, for the page's last campaign.
//! - An example may have no error, unless a comment says `# error: CODE`.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use toml::{Table, Value};

use crate::driver::{Folder, repository};

const DEFAULT: &str = r#"
rules = "cities-and-kings"
kingdom = { name = "Greenmarch", alignment = "NG", treasury = 50 }
hexes = { C4 = { terrain = "hills", claimed = true }, C5 = "grassland" }
settlement = [{ name = "Stagfall", hex = "C4", buildings = ["House"] }]
"#;
const TOP_LEVEL_KEYS: [&str; 4] = ["format", "include", "calendar", "allow"];

struct Block {
    line: usize,
    text: String,
    continued: bool,
}

impl Block {
    fn file_name(&self) -> Option<&str> {
        let name = self.text.lines().next()?.strip_prefix("# ")?;
        (name.ends_with(".toml") && !name.contains(' ') && name != "campaign.toml").then_some(name)
    }

    fn is_whole(&self) -> bool {
        self.text.lines().take_while(|line| !line.starts_with('[')).any(|line| line.starts_with("rules ="))
    }

    fn added_to(&self, campaign: &str) -> Result<String, toml::de::Error> {
        let first = self.text.lines().find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
        let stands_alone = first.starts_with('[') || TOP_LEVEL_KEYS.iter().any(|key| first.starts_with(key));
        let heading = if stands_alone { "" } else { "[[turn]]\n" };
        let mut campaign: Table = campaign.parse()?;
        merge(&mut campaign, format!("{heading}{}", self.text).parse()?);
        // A table stands below a turn only if its key does.
        campaign.remove("turn").map(|turns| campaign.insert("turn".into(), turns));
        Ok(campaign.to_string())
    }

    fn marked_errors(&self) -> Vec<&str> {
        self.text.split("# error: ").skip(1).filter_map(|rest| rest.split_whitespace().next()).collect()
    }
}

fn merge(into: &mut Table, from: Table) {
    for (key, value) in from {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new),
            (Some(Value::Array(old)), Value::Array(new)) => old.extend(new),
            (_, value) => drop(into.insert(key, value)),
        }
    }
}

fn blocks(page: &str) -> Vec<Block> {
    let mut found = Vec::new();
    for (event, range) in Parser::new(page).into_offset_iter() {
        let line = page[..range.start].lines().count() + 1;
        let lines: Vec<&str> = page[range].lines().collect();
        let words = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => words.to_string(),
            Event::Start(Tag::HtmlBlock) => lines[0].trim_start_matches("<!-- ").to_owned(),
            _ => continue,
        };
        if words.split_whitespace().next() == Some("toml") {
            let text = lines[1..lines.len() - 1].join("\n") + "\n";
            found.push(Block { line, text, continued: words.ends_with("continued") });
        }
    }
    found
}

/// What is wrong with each example of a page.
fn faults(page: &str) -> Vec<String> {
    let (files, examples): (Vec<_>, Vec<_>) = blocks(page).into_iter().partition(|block| block.file_name().is_some());
    let (folder, mut faults) = (Folder::empty(), Vec::new());
    for file in &files {
        let name = file.file_name().unwrap();
        folder.write(name, &file.text);
        if !examples.iter().any(|example| example.text.contains(name.split('/').next().unwrap())) {
            faults.push(format!("{}: no campaign on the page uses {name}", file.line));
        }
    }
    let (mut whole, mut latest) = (DEFAULT.to_owned(), DEFAULT.to_owned());
    for example in examples {
        if example.is_whole() {
            whole.clone_from(&example.text);
            latest.clone_from(&example.text);
        } else {
            match example.added_to(if example.continued { &latest } else { &whole }) {
                Ok(campaign) => latest = campaign,
                Err(error) => faults.push(format!("{}: {error}", example.line)),
            }
        }
        paint_pictures(&folder, &latest);
        if folder.write("campaign.toml", &latest).errors() != example.marked_errors() {
            faults.push(format!("{}:\n{}", example.line, folder.run("check").stderr));
        }
    }
    faults
}

/// Puts a blank picture at each path under `art/` that a campaign names.
fn paint_pictures(folder: &Folder, campaign: &str) {
    for name in campaign.split(['"', '(', ')', ' ']).filter(|word| word.starts_with("art/")) {
        folder.write(name, r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#);
        if !name.ends_with(".svg") {
            image::RgbImage::new(8, 8).save(folder.path(name)).unwrap();
        }
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

fn chapters() -> impl Iterator<Item = String> {
    Folder::copy_of("book/src").files("").into_keys().filter(|name| name.ends_with(".md") && name != "SUMMARY.md")
}

#[test]
fn every_example_checks() {
    let readme = repository("README.md").exists().then(|| "README.md".to_owned());
    let pages = chapters().map(|name| format!("book/src/{name}")).chain(readme);
    let faults: Vec<String> =
        pages.flat_map(|page| faults(&read(&page)).into_iter().map(move |fault| format!("{page}:{fault}"))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_json_answer_is_what_the_command_prints() {
    let example = regex_lite::Regex::new(r"\$ domesday (.* --json)\n```\n\n```json\n([^`]*)").unwrap();
    let mut commands = Vec::new();
    for page in chapters().map(|name| read(&format!("book/src/{name}"))) {
        for (_, [command, printed]) in example.captures_iter(&page).map(|found| found.extract()) {
            let folder = Folder::campaign(&blocks(&page).into_iter().rfind(Block::is_whole).unwrap().text);
            let printed: serde_json::Value = serde_json::from_str(printed).unwrap();
            assert_eq!(folder.run(command).succeeds().json(), printed, "{command}");
            commands.extend(command.split(' ').next().map(str::to_owned));
        }
    }
    assert!(["explain", "ledger", "roll"].iter().all(|name| commands.iter().any(|command| command == name)));
}

#[test]
fn a_wrong_example_is_caught() {
    let fenced = |text: &str| format!("```toml\n{text}\n```\n");
    assert_eq!(faults(&fenced("build = 'Inn'")), [""; 0]);
    for wrong in ["build = 'Inne'", "build = ", "build = 'Inn' # error: lot-taken", "# unused.toml", "rules = 'x'"] {
        assert_eq!(faults(&fenced(wrong)).len(), 1, "{wrong}");
    }
}

#[test]
fn the_summary_lists_every_chapter_and_no_other() {
    let summary = read("book/src/SUMMARY.md");
    let mut listed: Vec<&str> = summary.split("](").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    listed.sort_unstable();
    assert_eq!(listed, chapters().collect::<Vec<_>>());
}

#[test]
fn every_diagnostic_code_is_explained() {
    let page = read("book/src/diagnostics.md");
    let mut explained: Vec<&str> = page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let source = read("src/source/diagnostic.rs");
    let variants = source.split("pub enum Code").nth(1).unwrap().lines().take_while(|line| line.trim() != "}");
    let mut codes: Vec<&str> = variants.filter_map(|line| line.split(" = \"").nth(1)?.split('"').next()).collect();
    explained.sort_unstable();
    codes.sort_unstable();
    assert_eq!(explained, codes);
}

#[test]
fn the_map_of_the_code_names_every_folder_and_only_files_that_exist() {
    let map = fs::read_to_string(repository("book/src/code.md")).unwrap();
    for folder in fs::read_dir(repository("src")).unwrap().flatten().filter(|entry| entry.path().is_dir()) {
        assert!(map.contains(&format!("| `{}` |", folder.file_name().display())), "{folder:?}");
    }
    for path in map.split('`').filter(|code| code.starts_with("src/")) {
        assert!(repository(path).exists(), "{path}");
    }
}
