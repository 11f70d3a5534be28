//! `watch` and `serve`, left running while files change.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::driver::{Folder, is_wine, small_campaign};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A command that runs until it is dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::of(folder.command().args(arguments.split(' ')))
    }

    fn of(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The next line that holds `text`.
    #[track_caller]
    fn says(&self, text: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        lines.find(|line| line.contains(text)).unwrap_or_else(|| panic!("it never said {text:?}"))
    }

    /// The host and port that `serve` listens on.
    fn address(&self) -> String {
        self.says("http://").split('/').nth(2).unwrap().to_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn soon(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came to hold");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn soon_holds(folder: &Folder, name: &str, text: &str) {
    soon(|| fs::read_to_string(folder.path(name)).is_ok_and(|found| found.contains(text)));
}

/// The whole answer, from its status line on.
fn get(address: &str, host: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into_owned()
}

#[test]
fn watch_survives_rename_saves_and_broken_files() {
    let folder = small_campaign();
    let (watch, text) = (Running::start(&folder, "watch --format md"), folder.read("campaign.toml"));
    watch.says("Watching");
    for name in ["Redmarch", "Bluemarch"] {
        folder.write("campaign.toml~", text.replace("Greenmarch", name));
        fs::rename(folder.path("campaign.toml~"), folder.path("campaign.toml")).unwrap();
        soon_holds(&folder, "out/md/kingdom.md", name);
    }
    folder.write("campaign.toml", "rules = \"");
    watch.says("error[syntax]");
    fs::remove_file(folder.path("campaign.toml")).unwrap();
    watch.says("cannot read");
    assert!(folder.read("out/md/kingdom.md").contains("Bluemarch"));
    folder.write("campaign.toml", text);
    soon_holds(&folder, "out/md/kingdom.md", "Greenmarch");
}

#[test]
fn watch_and_serve_tell_what_a_save_changed_since_the_last_that_was_understood() {
    for command in ["watch --format md", "serve --format md --port 0"] {
        let folder = small_campaign();
        let (watch, text) = (Running::start(&folder, command), folder.read("campaign.toml"));
        watch.says("Press Ctrl+C");
        let save = |line: &str| {
            folder.write("campaign.toml~", text.replace("played =", &format!("{line}\nplayed =")));
            fs::rename(folder.path("campaign.toml~"), folder.path("campaign.toml")).unwrap();
        };
        save("adjust = { why = 'Ransom', treasury = -9 }\nbuild = 'Inne'");
        watch.says("unknown-name");
        save("adjust = { why = 'Ransom', treasury = -5 }");
        assert_eq!(
            watch.says("Figures changed"),
            "Figures changed from Pharast 4711, turn 1: Ransom, 0 → -5 Treasury (campaign.toml:15)."
        );
        assert_eq!(watch.says("After"), "After Gozran 4711, turn 2: Treasury 50 → 45.");
    }
}

#[test]
fn watch_follows_new_includes_templates_and_pictures() {
    let square = |colour| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9H0z' fill='{colour}'/></svg>"
        )
    };
    for flags in ["", " --poll"] {
        let folder = small_campaign();
        folder.edit("campaign.toml", "[kingdom]", "include = [\"turns/*.toml\"]\n[kingdom]\narms = \"art/arms.svg\"");
        let watch = Running::start(&folder, &format!("watch --format md{flags}"));
        watch.says("there is no file `art/arms.svg`");
        watch.says("Watching");
        for colour in ["#123456", "#654321"] {
            folder.write("art/arms.svg", square(colour));
            let has_colour =
                |entry: fs::DirEntry| fs::read_to_string(entry.path()).is_ok_and(|svg| svg.contains(colour));
            soon(|| fs::read_dir(folder.path("out/md/images")).into_iter().flatten().flatten().any(has_colour));
        }
        folder.write("turns/3.toml", "[[turn]]\ntitle = \"A thaw\"");
        soon_holds(&folder, "out/md/chronicle/003.md", "A thaw");
        folder.write("templates/kingdom.md", "# My own sheet");
        soon_holds(&folder, "out/md/kingdom.md", "My own sheet");
    }
}

#[test]
fn watch_sees_a_new_include_in_any_of_many_folders() {
    let folder = small_campaign();
    folder.edit("campaign.toml", "[kingdom]", "include = [\"years/*/*.toml\"]\n[kingdom]");
    (0..300).for_each(|year| fs::create_dir_all(folder.path(&format!("years/{year}"))).unwrap());
    // Wine reports nothing from a subfolder that is older than the watch.
    let watch = Running::start(&folder, if is_wine() { "watch --format md --poll" } else { "watch --format md" });
    watch.says("Watching");
    for (month, year) in (3..).zip([0, 150, 299]) {
        folder.write(&format!("years/{year}/turn.toml"), format!("[[turn]]\ntitle = \"Year {year}\""));
        soon_holds(&folder, &format!("out/md/chronicle/{month:03}.md"), &format!("Year {year}"));
    }
}

#[test]
fn no_build_sets_off_another() {
    for flags in ["", " --poll"] {
        let folder = small_campaign();
        // The output has a file of this name too.
        folder.write("templates/kingdom.md", "# My own sheet");
        let watch = Running::start(&folder, &format!("watch --format md --out public/site{flags}"));
        watch.says("Watching");
        folder.run("build --gm --format md").succeeds();
        folder.write(".git/config.toml", "");
        // A wrong build would find nothing to write, and say so before the right one.
        std::thread::sleep(Duration::from_secs(1));
        folder.write("campaign.toml~", folder.read("campaign.toml").replace("Greenmarch", "Redmarch"));
        fs::rename(folder.path("campaign.toml~"), folder.path("campaign.toml")).unwrap();
        let built = watch.says("Built");
        assert!(!built.contains(" 0 files written"), "{flags}: {built}");
    }
}

#[cfg(unix)]
#[test]
fn watch_follows_a_main_file_that_is_a_link() {
    let (folder, elsewhere) = (Folder::empty(), small_campaign());
    std::os::unix::fs::symlink(elsewhere.path("campaign.toml"), folder.path("campaign.toml")).unwrap();
    let watch = Running::start(&folder, "watch --format md");
    watch.says("Watching");
    elsewhere.edit("campaign.toml", "Greenmarch", "Redmarch");
    soon_holds(&folder, "out/md/kingdom.md", "Redmarch");
}

/// `serve --ask`, with these lines typed.
fn answering(folder: &Folder, place: &str, typed: &str) -> Running {
    let mut command = folder.command();
    let mut serve =
        Running::of(command.args(["serve", "--ask", "--port=0", "--format=html", place]).stdin(Stdio::piped()));
    serve.child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    serve
}

#[test]
fn serve_asks_for_the_rules_and_name_of_a_new_campaign() {
    let folder = Folder::empty();
    folder.write("Taken/campaign.toml", "mine");
    let serve = answering(&folder, ".", "2\r\n9\r\n3\r\n\r\n../Up\r\nTaken\r\nStolen Lands\r\n");
    serve.says("already there");
    let address = serve.address();
    assert!(get(&address, &address, "/").contains("Stolen Lands"));
    assert!(folder.read("Stolen Lands/campaign.toml").contains("rules = \"ultimate-campaign\""));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    assert_eq!(folder.read("Taken/campaign.toml"), "mine");
}

#[test]
fn serve_asks_which_campaign_and_shows_secrets_only_if_told_to() {
    let (folder, text) = (Folder::empty(), small_campaign().read("campaign.toml"));
    folder.write("mine/campaign.toml", &text).write("campaigns/red/campaign.toml", text.replace("Green", "Red"));
    let cases = [
        (".", "\n\n", "mine/out", "Greenmarch"),
        (".", "2\n2\n", "campaigns/red/out-gm", "Redmarch"),
        ("campaigns/red", "1\n", "campaigns/red/out", "Redmarch"),
        ("mine/campaign.toml", "2\n", "mine/out-gm", "Greenmarch"),
    ];
    for (place, typed, built, name) in cases {
        assert!(!folder.has(built));
        let serve = answering(&folder, place, typed);
        let address = serve.address();
        assert!(get(&address, &address, "/").contains(name) && folder.has(built), "{built}");
    }
    Folder::empty().run("serve --ask").exits(2).prints("Which rules").complains("not answered");
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_watching_goes_on() {
    let folder = small_campaign();
    let watch = Running::start(&folder, "watch --format md");
    watch.says("Watching");
    // A folder in its place refuses the rename on every system, as a viewer's lock does on Windows.
    fs::remove_file(folder.path("out/md/kingdom.md")).unwrap();
    folder.write("out/md/kingdom.md/in-the-way", "").edit("campaign.toml", "Greenmarch", "Redmarch");
    assert!(watch.says("cannot replace").contains("kingdom.md"));
    soon_holds(&folder, "out/md/index.md", "Redmarch");
    fs::remove_dir_all(folder.path("out/md/kingdom.md")).unwrap();
    folder.edit("campaign.toml", "Redmarch", "Bluemarch");
    soon_holds(&folder, "out/md/kingdom.md", "Bluemarch");
}

#[test]
fn serve_gives_the_built_site_to_this_computer_and_nothing_else() {
    let folder = small_campaign();
    folder.write("out/html/mine.txt", "mine");
    let serve = Running::start(&folder, "serve --port 0 --format md");
    let address = serve.address();
    assert!(address.starts_with("127.0.0.1:"));
    assert!(get(&address, &address, "/").contains("Greenmarch"));
    assert!(get(&address, "localhost", "/style.css?x").contains("text/css"));
    for path in ["/../../campaign.toml", "/%2e%2e/md/index.md", "/../.domesday/manifest.json", "/mine.txt"] {
        assert!(get(&address, &address, path).starts_with("HTTP/1.0 404"), "{path}");
    }
    assert!(get(&address, "example.org", "/").starts_with("HTTP/1.0 403"));
    folder.run(&format!("serve --port {}", address.rsplit(':').next().unwrap())).exits(2).complains("--port");
}

#[test]
fn serve_starts_on_a_broken_campaign_and_tells_only_the_gm_why() {
    for (flags, tells) in [("", false), (" --gm", true)] {
        let folder = small_campaign();
        folder.edit("campaign.toml", "\"Shop\"", "\"Hidden Vault\"");
        let serve = Running::start(&folder, &format!("serve --port 0 --format html{flags}"));
        let address = serve.address();
        let page = get(&address, &address, "/");
        assert!(page.contains("out of date"));
        assert_eq!(page.contains("Hidden Vault"), tells);
        folder.edit("campaign.toml", "Hidden Vault", "Shop");
        soon(|| get(&address, &address, "/").starts_with("HTTP/1.0 200"));
    }
}

/// Asks for the front page's headers, and leaves the connection open.
fn ask(address: &str) -> BufReader<TcpStream> {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    BufReader::new(stream)
}

fn status(connection: &mut BufReader<TcpStream>) -> String {
    connection.lines().next().unwrap().unwrap()
}

#[test]
fn connections_that_are_opened_at_once_and_kept_are_all_answered() {
    let folder = small_campaign();
    let serve = Running::start(&folder, "serve --port 0 --format html");
    let address = serve.address();
    for _ in 0..20 {
        let mut connections: Vec<_> = (0..6).map(|_| ask(&address)).collect();
        assert_eq!(connections.iter_mut().map(status).collect::<Vec<_>>(), ["HTTP/1.1 200 OK"; 6]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn serve_goes_on_after_it_could_not_accept_a_connection() {
    let folder = small_campaign();
    let script = "ulimit -n 40; exec \"$0\" serve --port 0 --format html";
    let mut command = Command::new("sh");
    command.args(["-c", script, crate::driver::BINARY]).env("RAYON_NUM_THREADS", "2").current_dir(folder.path(""));
    let serve = Running::of(&mut command);
    let address = serve.address();
    let crowd: Vec<_> = (0..60).map(|_| TcpStream::connect(&address).unwrap()).collect();
    soon(|| fs::symlink_metadata(format!("/proc/{}/fd/39", serve.child.id())).is_ok());
    drop(crowd);
    soon(|| status(&mut ask(&address)) == "HTTP/1.1 200 OK");
}

#[test]
fn serve_builds_again_what_was_deleted() {
    let folder = small_campaign();
    let serve = Running::start(&folder, "serve --port 0 --format md");
    let address = serve.address();
    let before = folder.files("out/html");
    for deleted in ["out", "out/html", "out/html/chronicle"] {
        fs::remove_dir_all(folder.path(deleted)).unwrap();
        assert!(get(&address, &address, "/chronicle/001.html").contains("A wagon train"), "{deleted}");
        assert!(folder.files("out/html") == before && folder.has("out/md/index.md"), "{deleted}");
    }
}

#[test]
fn a_page_hears_only_of_builds_of_its_own_edition() {
    let folder = small_campaign();
    let servers = ["", " --gm"].map(|flag| Running::start(&folder, &format!("serve --port 0 --format html{flag}")));
    let addresses = servers.each_ref().map(Running::address);
    for (own, other) in [(&addresses[0], &addresses[1]), (&addresses[1], &addresses[0])] {
        let page = get(own, own, "/");
        let poll = page.split("data-poll=\"").nth(1).unwrap().split('"').next().unwrap();
        assert!(get(own, own, poll).starts_with("HTTP/1.0 200"));
        assert!(get(other, other, poll).starts_with("HTTP/1.0 404"));
    }
}

#[test]
fn each_edition_has_a_port_of_its_own() {
    let folder = small_campaign();
    for (flag, address) in [("", "127.0.0.1:4711"), (" --gm", "127.0.0.1:4712")] {
        // It names the address whether or not something else has taken it.
        assert!(Running::start(&folder, &format!("serve --format html{flag}")).says("127.0.0.1:").contains(address));
    }
}
