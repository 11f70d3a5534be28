//! Runs the real binary in a temporary folder.
//!
//! ```ignore
//! let folder = Folder::campaign("rules = \"kingmaker\"\n[kingdom]\nname = \"Greenmarch\"\n");
//! folder.check_marks();
//! assert_eq!(folder.show()["size"], 0);
//! folder.run("build --format md").succeeds();
//! assert!(folder.read("out/md/kingdom.md").contains("Greenmarch"));
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Every role of a council but the ruler's, each at +0, with `$between` between them.
macro_rules! ministers {
    ($between:literal) => {
        $crate::driver::ministers!($between councilor general grand_diplomat high_priest magister marshal spymaster treasurer warden)
    };
    ($between:literal $first:ident $($role:ident)*) => {
        concat!(stringify!($first), " = 0", $($between, stringify!($role), " = 0"),*)
    };
}

/// The line for a whole council at +0, so that no vacancy costs anything.
macro_rules! council {
    () => {
        concat!("leaders = { ruler = 0, ", $crate::driver::ministers!(", "), " }")
    };
}

pub(crate) use {council, ministers};

pub const BINARY: &str = env!("CARGO_BIN_EXE_domesday");

/// Whether `.ci/windows` is running the tests. Wine falls short of Windows in a few things.
pub fn is_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()
}

/// A path inside this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The names of the folders under `campaigns/`.
pub fn examples() -> Vec<String> {
    let files = files_under(&repository("campaigns"));
    files.keys().filter_map(|name| name.strip_suffix("/campaign.toml")).map(str::to_owned).collect()
}

/// A sound campaign of one settlement and two months, for tests that are not about the rules.
pub fn small_campaign() -> Folder {
    Folder::campaign(
        r#"rules = "cities-and-kings"

[kingdom]
name = "Greenmarch"
alignment = "NG"
start = "Pharast 4711"
treasury = 50

[[settlement]]
name = "Stagfall"
buildings = [{ type = "House", at = "A1" }, { type = "Shop", at = "A2" }]

[[turn]]
title = "The charter"
played = 2026-03-14
stability_roll = "skip"
income_roll = "skip"
story = "A wagon train came over the ford."

[[turn]]
title = "The long frost"
stability_roll = "skip"
income_roll = "skip"
"#,
    )
}

/// What befalls a command in the middle of writing a file.
#[cfg(unix)]
#[derive(Clone, Copy, PartialEq)]
pub enum Mishap {
    FullDisk,
    Kill,
}

/// A GM's folder, deleted when dropped. Commands run with it as the current folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with this text as its `campaign.toml`.
    pub fn campaign(text: &str) -> Self {
        let folder = Self::empty();
        folder.write("campaign.toml", text);
        folder
    }

    /// A copy of a folder of this repository, such as `campaigns/NAME`, without anything built in it.
    pub fn copy_of(path: &str) -> Self {
        let folder = Self::empty();
        for (name, bytes) in files_under(&repository(path)) {
            if !name.starts_with("out/") && !name.starts_with("out-gm/") {
                folder.write(&name, bytes);
            }
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Replaces the first `from` in a file, which must hold it.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(from), "{name} does not hold {from:?}");
        self.write(name, text.replacen(from, to, 1))
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Every file under a subfolder, by its `/`-separated path from there.
    pub fn files(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(name))
    }

    /// The binary, set up to run here.
    pub fn command(&self) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
        command
    }

    /// Runs `domesday` with these arguments, split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_args(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs `domesday` with arguments that may hold spaces.
    pub fn run_args(&self, arguments: &[&str]) -> Run {
        Run::of(self.command().args(arguments))
    }

    /// Runs `domesday` so that the mishap strikes once a file reaches this many blocks of 512 bytes, and checks that it did.
    #[cfg(unix)]
    #[track_caller]
    pub fn run_into(&self, mishap: Mishap, blocks: u32, arguments: &str) {
        // Past its limit on the size of a file, a process is killed; if it ignores that signal, the write fails.
        let trap = if mishap == Mishap::FullDisk { "trap '' XFSZ;" } else { "" };
        let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {arguments}");
        let run = Run::of(Command::new("sh").args(["-c", &script, BINARY]).current_dir(self.0.path()));
        match mishap {
            Mishap::FullDisk => _ = run.exits(2).complains("cannot write"),
            Mishap::Kill => assert_eq!(run.status, None, "{}", run.transcript()),
        }
    }

    /// Runs `domesday` within 1 GB and 30 seconds of processor time, on systems that can hold it to them.
    pub fn run_capped(&self, arguments: &str) -> Run {
        if !cfg!(target_os = "linux") {
            return self.run(arguments);
        }
        let script = format!("ulimit -c 0; ulimit -v 1048576; ulimit -t 30; exec \"$0\" {arguments}");
        // Each thread reserves addresses that it never uses.
        Run::of(
            Command::new("sh").args(["-c", &script, BINARY]).env("RAYON_NUM_THREADS", "2").current_dir(self.0.path()),
        )
    }

    /// `show --json`, whether or not a rule is broken.
    #[track_caller]
    pub fn show(&self) -> Value {
        self.run("show --json").json()
    }

    /// The diagnostics of `check --json`.
    #[track_caller]
    pub fn diagnostics(&self) -> Vec<Value> {
        self.run("check --json").diagnostics()
    }

    /// The code of each error that `check` finds, in order.
    #[track_caller]
    pub fn errors(&self) -> Vec<String> {
        let errors = self.diagnostics().into_iter().filter(|found| found["severity"] == "error");
        errors.map(|found| found["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Holds `campaign.toml` to the answers marked in it:
    ///
    /// - `# error: CODE` ends each line that an error points at, and no other error may appear;
    /// - `# warning: CODE` does the same for a warning, but further warnings are allowed;
    /// - a line `#= settlements.0.defense 4` gives a field of `show --json` and its value in JSON.
    #[track_caller]
    pub fn check_marks(&self) -> &Self {
        let text = self.read("campaign.toml");
        let marked = marks(&text);
        let run = self.run("check --json");
        let word = |found: &Value, key: &str| found[key].as_str().unwrap().to_owned();
        let found: BTreeSet<Mark> = (run.diagnostics().iter())
            .map(|found| (found["line"].as_u64().unwrap_or(0), word(found, "severity"), word(found, "code")))
            .filter(|mark| mark.1 == "error" || marked.contains(mark))
            .collect();
        assert_eq!(found, marked, "found (left) and marked (right) differ:\n{}", self.run("check").stderr);
        run.exits(marked.iter().any(|mark| mark.1 == "error").into());

        let figures: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("#= ")?.split_once(' ')).collect();
        let shown = if figures.is_empty() { Value::Null } else { self.show() };
        for (field, wanted) in figures {
            let wanted: Value = serde_json::from_str(wanted).unwrap();
            assert_eq!(shown.pointer(&format!("/{}", field.replace('.', "/"))), Some(&wanted), "{field}");
        }
        self
    }
}

/// A line number, a severity and a code.
type Mark = (u64, String, String);

fn marks(text: &str) -> BTreeSet<Mark> {
    let mut marks = BTreeSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        for severity in ["error", "warning"] {
            for rest in line.split(&format!("# {severity}: ")).skip(1) {
                let code = rest.chars().take_while(|&letter| letter.is_ascii_lowercase() || letter == '-').collect();
                marks.insert((number, severity.to_owned(), code));
            }
        }
    }
    marks
}

fn files_under(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).into_iter().flatten() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            files.extend(files_under(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            files.insert(name.to_owned(), fs::read(&path).unwrap());
        }
    }
    files
}

/// A finished command. Its assertions chain, and print everything it said when they fail.
pub struct Run {
    /// The exit status; `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.transcript());
        self
    }

    /// Standard output holds this text.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}{}", self.transcript());
        self
    }

    /// Standard error holds this text.
    #[track_caller]
    pub fn complains(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}{}", self.transcript());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("not JSON: {error}{}", self.transcript()))
    }

    #[track_caller]
    fn diagnostics(&self) -> Vec<Value> {
        self.json()["diagnostics"].as_array().unwrap().clone()
    }

    fn transcript(&self) -> String {
        format!("\n--- stdout\n{}\n--- stderr\n{}", self.stdout, self.stderr)
    }
}
