//! No command loses the GM's work, and no output folder keeps or gains a secret.

use std::fs;

use serde_json::{Value, json};

use crate::driver::{Folder, Run, small_campaign};

const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9z'/></svg>";
const MANIFEST: &str = "out/.domesday/manifest.json";
const SPARE: &str = "out/.domesday/manifest.spare";

fn with_lair() -> Folder {
    let folder = small_campaign();
    folder.edit("campaign.toml", "[[turn]]", "[[settlement]]\nname = \"Wyrmlair\"\n# MARK\n\n[[turn]]");
    folder
}

/// The files of `out` that name the lair.
fn leaks(folder: &Folder) -> Vec<String> {
    let tells = |name: &str, bytes: &[u8]| format!("{name}{}", String::from_utf8_lossy(bytes)).contains("yrmlair");
    folder.files("out").into_iter().filter(|(name, bytes)| tells(name, bytes)).map(|(name, _)| name).collect()
}

fn edit_manifest(folder: &Folder, change: impl FnOnce(&mut Value)) {
    let mut manifest = serde_json::from_str(&folder.read(MANIFEST)).unwrap();
    change(&mut manifest);
    folder.write(MANIFEST, manifest.to_string());
}

#[test]
fn a_chart_replaces_an_old_chart_but_no_picture_of_the_campaign() {
    let folder = small_campaign();
    folder.edit("campaign.toml", "[kingdom]", "[kingdom]\narms = 'arms.svg'");
    folder.edit("campaign.toml", "title = \"The long frost\"", "draft = true\nsecret = '![plan](plan.svg)'");
    let chart = |name: &str| folder.run(&format!("forecast --runs 1 --months 1 --chart {name}"));
    for name in ["arms.svg", "plan.svg"] {
        folder.write(name, PICTURE);
        chart(&format!("./{name}")).exits(2).complains("the campaign reads that file");
        assert_eq!(folder.read(name), PICTURE);
    }
    folder.write("chart.svg", PICTURE);
    chart("chart.svg").succeeds();
    assert_ne!(folder.read("chart.svg"), PICTURE);
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_write_onto_the_campaign() {
    let folder = small_campaign();
    folder.run("build --format md").succeeds();
    fs::remove_file(folder.path("out/md/kingdom.md")).unwrap();
    fs::create_dir(folder.path("templates")).unwrap();
    let text = folder.read("campaign.toml");
    for (link, command, status) in [
        ("campaign.schema.json", "schema --write", 2),
        ("chart.svg", "forecast --runs 1 --months 1 --chart chart.svg", 2),
        ("out/md/kingdom.md", "build --format md", 0),
        ("templates/kingdom.md", "templates", 0),
    ] {
        std::os::unix::fs::symlink(folder.path("campaign.toml"), folder.path(link)).unwrap();
        folder.run(command).exits(status);
        assert_eq!(folder.read("campaign.toml"), text, "{command}");
    }
}

#[test]
fn a_build_spares_a_picture_that_only_a_secret_shows() {
    let folder = small_campaign();
    folder.write("out/plan.svg", PICTURE).edit("campaign.toml", "story =", "secret = '![plan](out/plan.svg)'\nstory =");
    folder.run("build --format md").exits(2).complains("the campaign reads");
}

#[test]
fn commands_that_run_at_once_each_add_their_entry() {
    let folder = Folder::campaign("rules = 'cities-and-kings'\n[kingdom]\ntreasury = 500\n");
    let run_all = |commands: &[&str]| -> Vec<Run> {
        std::thread::scope(|scope| {
            let runs: Vec<_> = commands.iter().map(|command| scope.spawn(|| folder.run(command))).collect();
            runs.into_iter().map(|run| run.join().unwrap()).collect()
        })
    };
    run_all(&["snapshot"; 8]).iter().for_each(|run| _ = run.succeeds());
    let written = run_all(&["roll --next --seed 1"; 4]).iter().filter(|run| run.stdout.contains("Written")).count();
    let text = folder.read("campaign.toml");
    assert_eq!((text.matches("[[chronicle]]").count(), text.matches("[[turn]]").count()), (8, written));
    assert!(written > 0 && text.contains("Month 8"));
    // A step for each, and `.gitignore`.
    assert_eq!((folder.files("").len(), folder.files(".domesday-undo").len()), (10 + written, 9 + written));
}

#[test]
fn an_edited_page_is_kept_outside_the_folder_whether_replaced_or_removed() {
    let folder = with_lair();
    folder.run("build --format md").succeeds();
    folder.edit("campaign.toml", "Greenmarch", "Redmarch").run("build --format md").succeeds();
    assert!(!folder.has("kept-edits"));

    folder.write("out/md/kingdom.md", "first").write("out/md/settlements/wyrmlair.md", "Wyrmlair burns");
    folder.edit("campaign.toml", "# MARK", "hidden = true");
    folder.run("build --format md").succeeds().complains("kept-edits").complains("kingdom.md");
    folder.write("out/md/kingdom.md", "second").run("build --format md").succeeds();
    let kept: Vec<_> = folder.files("kept-edits").into_iter().collect();
    let expected = [
        ("1/md/kingdom.md", "first"),
        ("1/md/settlements/wyrmlair.md", "Wyrmlair burns"),
        ("2/md/kingdom.md", "second"),
    ];
    assert_eq!(kept, expected.map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec())));
    assert_eq!(leaks(&folder), [""; 0]);
    folder.run("build --format md --out kept-edits/site").exits(2);
}

#[test]
fn a_name_added_to_the_manifest_does_not_make_a_file_ours() {
    let folder = small_campaign();
    folder.run("build --format html").succeeds();
    folder.write("out/html/CNAME", "example.org").write("out/html/about.html", "mine");
    edit_manifest(&folder, |manifest| {
        manifest["files"] = json!(["html/CNAME", "html/about.html"]);
    });
    folder.run("build --format html").succeeds();
    assert!(folder.has("out/html/CNAME") && folder.has("out/html/about.html"));
}

#[test]
fn a_folder_of_the_first_release_is_taken_over_and_nothing_in_it_is_lost() {
    let folder = with_lair();
    folder.run("build --format md,html").succeeds();
    fs::remove_file(folder.path(SPARE)).unwrap();
    edit_manifest(&folder, |manifest| {
        let written = manifest["checksums"].as_object().unwrap().keys();
        let files: Vec<String> = written.cloned().chain(["html/CNAME".to_owned()]).collect();
        *manifest = json!({ "gm": false, "files": files });
    });
    folder.write("out/html/CNAME", "example.org").write("out/md/kingdom.md", "edited");
    folder.edit("campaign.toml", "# MARK", "hidden = true").run("build --format md").succeeds();
    assert_eq!(leaks(&folder), [""; 0]);
    assert_eq!(folder.read("kept-edits/1/md/kingdom.md"), "edited");
    assert!(folder.has("out/html/CNAME") && !folder.has("kept-edits/1/html/style.css"));
    folder.edit("campaign.toml", "Greenmarch", "Redmarch").run("build --format md").succeeds();
    assert!(!folder.has("kept-edits/2"));
}

#[test]
fn a_damaged_manifest_is_mended() {
    for damaged in [&[MANIFEST][..], &[MANIFEST, SPARE]] {
        let folder = with_lair();
        folder.run("build --format md,html").succeeds();
        folder
            .write("out/html/.git/page.html", "mine")
            .write("out/html/CNAME", "mine")
            .write("out/md/notes.md", "mine");
        damaged.iter().for_each(|name| _ = folder.write(name, "<<<<<<< HEAD"));
        folder.edit("campaign.toml", "# MARK", "hidden = true").run("build --format md").succeeds();
        assert_eq!(leaks(&folder), [""; 0]);
        assert!(folder.has("out/html/.git/page.html") && folder.has("out/html/CNAME"));
        assert!(folder.has(if damaged.len() == 1 { "out/md/notes.md" } else { "kept-edits/1/md/notes.md" }));
        assert!(folder.read(MANIFEST).contains("html/index.html"));
    }
}

#[test]
fn a_build_without_its_manifest_keeps_no_page_that_is_now_hidden() {
    let folder = with_lair();
    folder.run("build --format md").succeeds();
    std::fs::remove_dir_all(folder.path("out/.domesday")).unwrap();
    folder.edit("campaign.toml", "# MARK", "hidden = true").run("build --format md").succeeds();
    assert_eq!(leaks(&folder), [""; 0]);
}

#[test]
fn a_folder_of_unknown_edition_never_gets_the_gms() {
    let folder = small_campaign();
    folder.write("site/.domesday/manifest.json", "").write("out-gm/.domesday/manifest.json", "");
    folder.run("build --format md --gm --out site").exits(2).complains("may be of the other edition");
    folder.run("build --format md --gm").succeeds();
}

#[test]
fn any_build_brings_the_whole_folder_up_to_date() {
    let folder = with_lair();
    folder.run("build").succeeds();
    assert!(leaks(&folder).contains(&"html/pdf/settlements/wyrmlair.pdf".to_owned()));
    let before = folder.files("out");
    folder.edit("campaign.toml", "# MARK", "hidden = true").run("build --out whole").succeeds();
    for command in ["build --format pdf", "build --format html", "rules --format md"] {
        before.iter().for_each(|(name, bytes)| _ = folder.write(&format!("out/{name}"), bytes));
        folder.run(command).succeeds().prints("which the folder already held");
        assert_eq!(leaks(&folder), [""; 0], "{command}");
        for tree in ["md", "html", "pdf"] {
            assert!(
                folder.files(&format!("out/{tree}")) == folder.files(&format!("whole/{tree}")),
                "{command}: {tree}"
            );
        }
    }
    fs::remove_dir_all(folder.path("out/pdf")).unwrap();
    folder.run("build --format html").succeeds();
    assert!(folder.has("out/html/pdf/kingdom.pdf") && !folder.has("out/pdf"));
}

#[test]
fn a_part_that_was_not_asked_for_keeps_its_own_turn() {
    let folder = with_lair();
    folder.run("build --format html --turn 1").succeeds();
    folder.edit("campaign.toml", "# MARK", "hidden = true").run("build --format md").succeeds();
    assert!(folder.has("out/md/chronicle/002.md") && !folder.has("out/html/chronicle/002.html"));
    assert_eq!(leaks(&folder), [""; 0]);
    folder.run("build --format html --turn 0").succeeds();
    assert!(folder.has("out/md/chronicle/002.md"));
}

#[test]
fn a_part_that_errors_keep_out_of_date_is_named_and_left() {
    let folder = small_campaign();
    folder.run("build --format md").succeeds();
    let before = folder.files("out/md");
    folder.edit("campaign.toml", "\"A2\"", "\"A1\"").run("rules --format md").exits(2).complains("md up to date");
    assert!(folder.has("out/rules/md/rules.md") && folder.files("out/md") == before);
    folder.run("rules --format md --out fresh").succeeds();
}

#[test]
fn the_editions_never_nest_at_any_depth_or_in_any_order() {
    for (outer, inner) in [("", "--gm"), ("--gm", "")] {
        let (outer, inner) = (format!("{outer} --out site"), format!("{inner} --out site/html/a/b"));
        for (first, second) in [(&outer, &inner), (&inner, &outer)] {
            let folder = small_campaign();
            folder.run(&format!("build --format md {first}")).succeeds();
            folder.run(&format!("build --format md {second}")).exits(2).complains("cannot build into");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_the_gms_edition_is_refused_in_the_players_folder() {
    let folder = small_campaign();
    folder.write("out/html/CNAME", "").run("build --format md --gm").succeeds();
    std::os::unix::fs::symlink(folder.path("out-gm/md"), folder.path("out/html/gm")).unwrap();
    folder.run("build --format md").exits(2).complains("holds the GM's edition");
}

#[test]
fn force_does_not_pass_over_what_may_have_been_meant_as_secret() {
    let slips = [
        "hiden = true",
        "hidden = 'yes'",
        "hidden = 1",
        "hidden = false\nHIDDEN = true",
        "secert = 'A dragon'",
        "secret = true",
        "gm_notes = 'A dragon'",
        "versteckt = true",
        "status = 'draft'",
        "hidden = true\nhex = []",
        "story = '''\nA cave.\nhidden = true\n'''",
        "[[turn]]\ndraft = 'yes'",
        "[[turn]]\ndarft = 1",
        "[[turn]]\nedicts = { hidden = 'yes' }",
        "[[turn]]\nbiuld = { type = 'Shrine', hidden = true }",
        "[[turn]]\ndraft = true\n[[modifier]]\nwhy = 'The plot'",
        "[[chronicle]]\ndraft = 'yes'",
        "[house.buildings.Vault]\nhiden = true",
    ];
    for slip in slips {
        let folder = with_lair();
        folder.edit("campaign.toml", "# MARK", slip);
        folder
            .run("build --format md --force")
            .exits(1)
            .complains("even `--force`")
            .complains("Nothing was written.\n");
        assert!(!folder.has("out"), "{slip}");
    }
    for (from, to, text) in [
        ("[kingdom]", "include = 'more.toml'\n[kingdom]", "[[chronicle]]\nhiden = true"),
        ("\"cities-and-kings\"", "['cities-and-kings', 'more.toml']", "[buildings.Vault]\nhidden = 'yes'"),
    ] {
        let folder = small_campaign();
        folder.edit("campaign.toml", from, to).write("more.toml", text);
        for command in ["build --format md --force", "rules --format md"] {
            folder.run(command).exits(1).complains("more.toml:2").complains("even `--force`");
        }
        folder.run("build --format md --force --gm").succeeds();
    }
}

#[test]
fn force_passes_over_other_slips() {
    for slip in ["storry = 'A cave'", "buildings = 'Hidden Vault'", "secret = 'A dragon'\nbuildings = 'Hoard'"] {
        with_lair()
            .edit("campaign.toml", "# MARK", slip)
            .run("build --format md --force")
            .succeeds()
            .complains("error[");
    }
}

#[test]
fn a_page_keeps_its_address_and_id_as_turns_and_entries_are_added() {
    let folder = Folder::campaign(
        "rules = 'cities-and-kings'\n[site]\nbase_url = 'https://example.org/'\n[kingdom]\n\
         [[chronicle]]\ntitle = 'Charter'\n[[chronicle]]\ntitle = 'Flood'\n",
    );
    let has_pages = |pages: &[(&str, &str)]| {
        folder.run("build --format html").succeeds();
        let feed = folder.read("out/html/feed.xml");
        for (page, title) in pages {
            assert!(
                folder.read(&format!("out/html/chronicle/{page}.html")).contains(&format!("{title}</h1>")),
                "{page}"
            );
            let id = format!("<id>https://example.org/chronicle/{page}.html</id>");
            assert!(feed.split("<entry>").any(|entry| entry.contains(&id) && entry.contains(title)), "{page}");
        }
    };
    let (charter, flood) = (("entry-001", "Charter"), ("entry-002", "Flood"));
    has_pages(&[charter, flood]);
    assert_eq!(folder.read("out/html/chronicle/001.html"), folder.read("out/html/chronicle/entry-001.html"));

    folder.write("campaign.toml", folder.read("campaign.toml") + "[[turn]]\ntitle = 'Thaw'\n");
    has_pages(&[charter, flood, ("001", "Thaw")]);
    folder.edit("campaign.toml", "[[chronicle]]", "[[chronicle]]\ntitle = 'Prologue'\nnumber = 100\n[[chronicle]]");
    has_pages(&[charter, flood, ("001", "Thaw"), ("entry-100", "Prologue")]);
    folder.edit("campaign.toml", "[kingdom]", "[kingdom]\nfirst_turn = 31");
    has_pages(&[charter, flood]);
}
