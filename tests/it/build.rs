//! What `build` writes, and what it leaves alone.

use std::fs;

use crate::driver::{Folder, small_campaign};

/// The width of a PDF's first page, in whole points.
fn page_width(folder: &Folder, name: &str) -> i64 {
    let pdf = lopdf::Document::load(folder.path(name)).unwrap();
    let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
    page.get(b"MediaBox").unwrap().as_array().unwrap()[2].as_float().unwrap() as i64
}

#[test]
fn the_promised_files_are_written_and_two_builds_are_the_same() {
    let folder = small_campaign();
    folder.run("build").succeeds().prints("the players' edition in out:");
    let files = folder.files("out");
    for page in ["kingdom", "settlements/stagfall", "chronicle/001", "index"] {
        assert!(
            files.contains_key(&format!("md/{page}.md")) && files.contains_key(&format!("html/{page}.html")),
            "{page}"
        );
    }
    for book in ["kingdom", "settlements/stagfall", "chronicle", "latest-month", "turn-sheet"] {
        assert!(files[&format!("pdf/{book}.pdf")].starts_with(b"%PDF-"));
    }
    crate::driver::Run::of(folder.command().args(["build", "--out", "again"]).env("RAYON_NUM_THREADS", "1")).succeeds();
    assert!(folder.files("again") == files);
}

#[test]
fn an_unchanged_file_is_not_touched() {
    let folder = small_campaign();
    folder.run("build --format md").succeeds();
    let file = fs::File::options().write(true).open(folder.path("out/md/kingdom.md")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.run("build --format md").succeeds().prints(" 0 files written");
    assert_eq!(fs::metadata(folder.path("out/md/kingdom.md")).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn only_our_own_stale_files_are_removed() {
    let folder = small_campaign();
    folder.run("build --format md,html").succeeds();
    folder.run("rules --format md").succeeds();
    folder.write("out/md/settlements/notes.md", "mine").edit("campaign.toml", "Stagfall", "Fordham");
    folder.run("build --format md").succeeds();
    assert!(folder.has("out/md/settlements/fordham.md") && !folder.has("out/md/settlements/stagfall.md"));
    assert!(folder.has("out/html/settlements/fordham.html") && folder.has("out/rules/md/rules.md"));
    assert!(!folder.has("out/pdf"));
    assert_eq!(folder.read("out/md/settlements/notes.md"), "mine");
}

#[test]
fn errors_stop_a_build_unless_it_is_forced() {
    let folder = small_campaign();
    folder.edit("campaign.toml", "\"A2\"", "\"A1\"");
    folder.run("build --format md").exits(1).complains("lot-taken").complains("--force");
    assert!(!folder.has("out"));
    folder.run("build --format md --force").succeeds().complains("lot-taken");
    assert!(folder.has("out/md/kingdom.md"));

    let before = folder.files("out");
    folder.write("campaign.toml", "rules = ").run("build --force").exits(1).complains("Nothing was written.\n");
    assert!(folder.files("out") == before);
}

#[test]
fn a_build_can_stop_at_any_turn_before_the_drafts() {
    let folder = small_campaign();
    folder.edit("campaign.toml", "title = \"The long frost\"", "draft = true\nclaim = [\"Z9\"]");
    folder.run("build --format md").exits(1).complains("Z9");
    folder.run("build --format md --turn 2").exits(2).complains("turn 2 is a draft");
    folder.run("build --format md --turn 1").succeeds();
    assert!(folder.has("out/md/chronicle/001.md") && !folder.has("out/md/chronicle/002.md"));
    folder.run("build --format md --turn 0").succeeds();
    assert!(!folder.has("out/md/chronicle/001.md"));
}

#[test]
fn neither_edition_enters_the_others_folder_or_the_sources() {
    let folder = small_campaign();
    folder.run("build --format md --gm").succeeds();
    assert!(folder.has("out-gm/md/kingdom.md") && !folder.has("out"));
    folder.run("build --format md --out site").succeeds();
    for arguments in ["--gm --out out", "--out out-gm", "--gm --out site", "--gm --out site/gm", "--out .", "--out .."]
    {
        folder.run(&format!("build --format md {arguments}")).exits(2).complains("cannot build into");
    }
}

#[test]
fn the_flag_for_paper_wins_over_the_style() {
    let folder = small_campaign();
    folder.run("rules --format pdf").succeeds();
    assert_eq!(page_width(&folder, "out/rules/pdf/rules.pdf"), 595);
    folder
        .edit("campaign.toml", "[kingdom]", "[style]\npaper = \"letter\"\n[kingdom]")
        .run("build --format pdf")
        .succeeds();
    assert_eq!(page_width(&folder, "out/pdf/kingdom.pdf"), 612);
    folder.run("build --format pdf --paper A4").succeeds();
    assert_eq!(page_width(&folder, "out/pdf/kingdom.pdf"), 595);
}

#[test]
fn a_character_that_no_font_has_is_pointed_at_until_a_font_is_named() {
    let folder = small_campaign();
    // Of the fonts that come with the typeface, only the one for mathematics has this letter.
    folder.edit("campaign.toml", "Greenmarch", "Greenmarch 𝔊");
    folder.run("build --format pdf").succeeds().complains("no font has 𝔊 (U+1D50A)").complains("campaign.toml:4:20");

    let name = b"NewCMMath";
    let font = typst_assets::fonts().find(|font| font.windows(name.len()).any(|bytes| bytes == name)).unwrap();
    folder.edit("campaign.toml", "[kingdom]", "[style]\nfallback_font = \"fonts/more.otf\"\n[kingdom]");
    folder.run("check").exits(1).complains("there is no file `fonts/more.otf`");
    folder.write("fonts/more.otf", "not a font").run("check").exits(1).complains("not a TrueType or OpenType font");
    assert!(!folder.write("fonts/more.otf", font).run("build --format pdf").succeeds().stderr.contains("no font has"));
}

#[test]
fn copied_templates_change_nothing_until_they_are_edited() {
    let folder = small_campaign();
    folder.run("build --format md,html --out before").succeeds();
    folder.run("templates").succeeds();
    folder.run("build --format md,html").succeeds();
    assert!(folder.files("out") == folder.files("before"));

    folder
        .write("templates/kingdom.md", "# Long live {{ kingdom.name }}")
        .write("templates/site/style.css", "p { color: teal }");
    folder.run("templates").succeeds().prints("Kept your");
    folder.run("build --format md,html").succeeds();
    assert!(folder.read("out/md/kingdom.md").contains("Long live Greenmarch"));
    assert!(folder.read("out/html/kingdom.html").contains("Long live Greenmarch"));
    assert!(folder.read("out/html/style.css").starts_with("p { color: teal }"));
}

#[test]
fn a_fault_in_a_template_is_shown_at_its_line() {
    let folder = small_campaign();
    folder.run("templates --only kingdom.mb").exits(2).complains("kingdom.md");
    let faults = [
        ("kingdom.md", "# Title\n{{ kingdom.nmae }}"),
        ("kingdom.md", "# Title\n{{ kingdom.name | shout }}"),
        ("chronicle/month.md", "# Title\n{% if %}"),
        ("site/page.html", "{% block content %}{% endblock %}\n{{ site.nmae }}"),
    ];
    for (name, text) in faults {
        folder.write(&format!("templates/{name}"), text);
        for command in ["check", "build --force"] {
            folder.run(command).exits(1).complains("error[template]").complains(&format!("templates/{name}:2:"));
        }
        assert!(!folder.has("out"));
        fs::remove_dir_all(folder.path("templates")).unwrap();
    }
}
