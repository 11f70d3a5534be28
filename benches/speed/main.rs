//! Measures the program against its targets: `cargo bench --bench speed`. The manual's chapter on speed gives the method.

mod campaign;
mod editor;
mod photos;
mod scaling;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use campaign::{Size, campaign};
use wait4::Wait4;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const DOMESDAY: &str = env!("CARGO_BIN_EXE_domesday");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/campaigns");
const MONTHS: usize = 180;
const RUNS: usize = 7;

type Part = fn(&Path) -> Result;

const PARTS: [(&str, Part); 7] = [
    ("build", build),
    ("growth", scaling::growth),
    ("largest", scaling::largest),
    ("options", scaling::options),
    ("forecast", scaling::forecast),
    ("photos", |folder| photos::measure(&folder.join("photos"))),
    ("lsp", |folder| editor::measure(folder, "long.toml")),
];

/// Runs the parts that are named, or else all.
fn main() -> Result {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("long.toml"), campaign(Size::grown_for(MONTHS))?)?;
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |(name, _): &(&str, Part)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    PARTS.into_iter().filter(is_wanted).try_for_each(|(_, part)| part(scratch.path()))
}

fn build(folder: &Path) -> Result {
    write_peer_sources(folder)?;
    let typst = ("typst", "compile --ignore-system-fonts chronicle.typ");
    compare(folder, "check long.toml", typst, 0.12)?;
    compare(folder, "build long.toml --format pdf", typst, 0.8)?;
    compare(folder, "build long.toml --format html", ("mdbook", "build --dest-dir out"), 0.6)?;
    let Cost { milliseconds, memory, output } = typical(folder, "build long.toml", RUNS)?;
    println!("all formats: {milliseconds:.0} ms, {memory:.0} MB of memory (target 150), {output:.0} MB of output");
    println!("watch, save to rebuilt: {:.0} ms (target 150)", save_to_rebuilt(folder)?);
    Ok(())
}

/// What one run took; memory and output are in MB.
#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    memory: f64,
    output: f64,
}

/// Runs a program in `folder`, with nothing built there yet.
fn run(folder: &Path, program: &str, arguments: &str) -> Result<Cost> {
    let _ = fs::remove_dir_all(folder.join("out"));
    run_again(folder, program, arguments)
}

fn run_again(folder: &Path, program: &str, arguments: &str) -> Result<Cost> {
    let out = folder.join("out");
    let mut command = Command::new(program);
    // A tilde stands for a space within an argument.
    command
        .args(arguments.split(' ').map(|argument| argument.replace('~', " ")))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn().map_err(|cause| format!("cannot run {program}: {cause}"))?.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    if !usage.status.success() {
        return Err(format!("`{program} {arguments}` failed").into());
    }
    let bytes: u64 = files_under(&out)?.iter().filter_map(|file| file.metadata().ok()).map(|facts| facts.len()).sum();
    Ok(Cost { milliseconds, memory: usage.rusage.maxrss as f64 / 1e6, output: bytes as f64 / 1e6 })
}

/// The run of median time.
fn typical(folder: &Path, arguments: &str, runs: usize) -> Result<Cost> {
    let mut costs = (0..runs).map(|_| run(folder, DOMESDAY, arguments)).collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    Ok(costs[runs / 2])
}

fn compare(folder: &Path, arguments: &str, (peer, peer_arguments): (&str, &str), target: f64) -> Result {
    let (mut ours, mut ratios) = (Vec::new(), Vec::new());
    // Taking turns, the two meet the same noise.
    for _ in 0..RUNS {
        let time = run(folder, DOMESDAY, arguments)?.milliseconds;
        ours.push(time);
        ratios.push(run(folder, peer, peer_arguments).map(|theirs| time / theirs.milliseconds));
    }
    let comparison = match ratios.into_iter().collect() {
        Ok(ratios) => format!("{:.2} × {peer} (target {target})", median(ratios)),
        Err(cause) => cause.to_string(),
    };
    println!("{arguments}: {:.0} ms; {comparison}", median(ours));
    Ok(())
}

/// The peers get each month's story and one small table, with nothing to work out or draw.
fn write_peer_sources(folder: &Path) -> Result {
    let (mut typst, mut summary) = (String::new(), String::new());
    fs::create_dir(folder.join("src"))?;
    for month in 0..MONTHS {
        let story = campaign::story(month);
        typst += &format!(
            "= Month {month}\n{story}\n#table(columns: 2, [Size], [Unrest], [{month}], [0])\n#pagebreak(weak: true)\n"
        );
        summary += &format!("- [Month {month}]({month}.md)\n");
        let page = format!("# Month {month}\n\n{story}\n\n| Size | Unrest |\n|-|-|\n| {month} | 0 |\n");
        fs::write(folder.join(format!("src/{month}.md")), page)?;
    }
    fs::write(folder.join("src/SUMMARY.md"), summary)?;
    Ok(fs::write(folder.join("chronicle.typ"), typst)?)
}

/// From saving the example under a new name, which is on every page, until `watch` has written all three formats.
fn save_to_rebuilt(folder: &Path) -> Result<f64> {
    let folder = &copy_example(folder, "bellwater")?;
    let file = folder.join("campaign.toml");
    let text = fs::read_to_string(&file)?;
    let mut watch =
        Command::new(DOMESDAY).arg("watch").arg(folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut lines = BufReader::new(watch.stdout.take().ok_or("no output")?).lines().map_while(|line| line.ok());
    lines.find(|line| line.starts_with("Watching"));
    let save = |number| {
        std::thread::sleep(Duration::from_millis(200));
        let start = Instant::now();
        fs::write(&file, text.replacen("\nname = \"", &format!("\nname = \"{number} "), 1))?;
        lines.find(|line| line.starts_with("Built")).ok_or("`watch` stopped")?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let times = (0..RUNS).map(save).collect::<Result<_>>();
    watch.kill()?;
    watch.wait()?;
    times.map(median)
}

/// Gives the copy's folder, which has the example's name.
fn copy_example(folder: &Path, name: &str) -> Result<PathBuf> {
    for file in files_under(&Path::new(EXAMPLES).join(name))? {
        let copy = folder.join(file.strip_prefix(EXAMPLES)?);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs::copy(file, copy)?;
    }
    Ok(folder.join(name))
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let pattern = format!("{}/**/*", glob::Pattern::escape(&folder.to_string_lossy()));
    Ok(glob::glob(&pattern)?.flatten().filter(|path| path.is_file()).collect())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
