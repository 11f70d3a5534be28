//! Footnotes and pictures in stories, and the chronicle as a book.

use crate::driver::Folder;

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0H9V9Z"/></svg>"#;
const ENTRY: &str = "chronicle/entry-001";

fn telling(story: &str) -> Folder {
    let kingdom = "rules = 'cities-and-kings'\nkingdom = { name = 'Vale', alignment = 'NG' }";
    Folder::campaign(&format!("{kingdom}\n[[chronicle]]\ntitle = 'The ford'\nstory = '''\n{story}\n'''\n"))
}

/// The story in the Markdown tree, after a build with these flags.
fn told(folder: &Folder, flags: &str) -> String {
    let out = if flags.contains("--gm") { "gm" } else { "out" };
    folder.run(format!("build --out {out} {flags}").trim()).succeeds();
    folder.read(&format!("{out}/md/{ENTRY}.md")).split_once("# The ford").unwrap().1.trim().to_owned()
}

/// Each page's text, without white space.
fn pages(pdf: &lopdf::Document) -> Vec<String> {
    pdf.get_pages().keys().map(|&page| pdf.extract_text(&[page]).unwrap().split_whitespace().collect()).collect()
}

fn chronicle(folder: &Folder) -> lopdf::Document {
    lopdf::Document::load(folder.path("out/pdf/chronicle.pdf")).unwrap()
}

/// The line and the message of each problem with the story.
fn problems(folder: &Folder) -> Vec<String> {
    let about_story = |it: &&serde_json::Value| it["code"] == "template" || it["code"] == "picture";
    let line = |it: &serde_json::Value| format!("{}: {}", it["line"], it["message"].as_str().unwrap());
    folder.diagnostics().iter().filter(about_story).map(line).collect()
}

#[test]
fn footnotes_are_numbered_as_they_are_read_in_every_format() {
    let folder = telling(
        "It *held*[^Z], twice![^a] Or so[^z]\\(they say).\n\n[^a]: In spring.[^more]\n\n    And in autumn.\n\n\
         [^more]: A wet one.\n[^z]: Just.\n\nThe end.",
    );
    assert_eq!(
        told(&folder, ""),
        "It *held*[^1], twice\\![^2] Or so[^1]\\(they say).\n\nThe end.\n\n\
         [^1]: Just.\n\n[^2]: In spring.[^3]\n\n    And in autumn.\n\n[^3]: A wet one."
    );
    let page = folder.read(&format!("out/html/{ENTRY}.html"));
    assert!(page.contains(r##"twice!<sup><a href="#note.2" role="doc-noteref">2</a></sup>"##), "{page}");
    assert!(page.contains(r#"<li id="note.3" value="3"><p>A wet one."#), "{page}");
    let printed = pages(&chronicle(&folder)).concat();
    assert!(printed.contains("held1,twice!2Orso1(theysay).Theend.Just.1.Inspring.32."), "{printed}");
    assert_eq!(problems(&folder), [""; 0]);
}

#[test]
fn the_stories_of_one_page_share_its_numbers() {
    let folder = telling("Open.[^1]\n\n[^1]: First.\n'''\nsecret = '''Shut.[^1]\n\n[^1]: Second.");
    let text = told(&folder, "--gm");
    assert!(["Open.[^1]", "[^1]: First.", "Shut.[^2]", "[^2]: Second."].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn a_footnote_that_is_secret_or_only_marked_in_secret_leaves_no_trace() {
    let deep = format!("{0}Deep.\n{0}\n{0}[^qzx9]: Qzx9.", "> ".repeat(14));
    let story = format!(
        "Dry![^qzx1] %% Or not[^qzx2][^qzx9] %% Cold.[^a][^qzx5]\n\n<!-- [^qzx1]: Qzx1. -->\n\n\
         [^qzx2]: Qzx2.[^qzx3]\n\n    Qzx7. ![](qzx.svg)\n\n[^qzx3]: Qzx3.\n\n[^a]: Very. %% Qzx4. %%\n\n\
         [^qzx5]: %% Qzx5. %%\n\n[^qzx6]: Qzx6.\n\n::: secret\nSo[^qzx8].\n\n[^qzx8]: Qzx8.\n:::\n\n{deep}\n'''\nsecret = '''See[^qzx6]."
    );
    let (folder, plain) =
        (telling(&story), telling(&format!("Dry! Cold.[^a]\n\n[^a]: Very.\n\n{}Deep.", "> ".repeat(14))));
    folder.write("qzx.svg", PICTURE);
    assert_eq!(told(&folder, ""), told(&plain, ""));
    let published = |folder: &Folder| ["md", "html", "pdf"].map(|format| folder.files(&format!("out/{format}")));
    assert!(published(&folder) == published(&plain));

    let text = told(&folder, "--gm --format md");
    assert!(text.contains("Cold.[^1]") && text.contains("\n[^1]: Very."), "{text}");
    for secret in (1..=8).map(|number| format!("Qzx{number}.")) {
        assert!(text.lines().any(|line| line.starts_with('>') && line.contains(&secret)), "{secret}\n{text}");
    }
    assert!(folder.read("gm/md/secrets.md").contains("Qzx3."));
}

#[test]
fn half_a_footnote_is_warned_of_at_its_line() {
    let folder = telling("One[^a] two[^b] \\[^c] `[^d]`\n\n[^a]: Yes.\n[^a]: Again.\n[^e]: Lost.");
    assert_eq!(told(&folder, "--format md"), "One[^1] two \\[^c\\] `[^d]`\n\n[^1]: Yes.");
    assert_eq!(
        problems(&folder),
        [
            "6: the footnote `[^b]` has no text, so its mark is left out",
            "9: the footnote `[^a]` is given twice, so the players do not see this text",
            "10: the footnote `[^e]` has no mark, so the players do not see this text",
        ]
    );
}

#[test]
fn an_embedded_picture_is_found_by_its_name_and_takes_a_width_and_words() {
    let folder = telling("![[Old Ford.svg]]\n\n![[old ford.svg|300]]\n\n![[spring/Old Ford.svg|At *dawn*|120x80]]");
    folder.write("art/spring/Old Ford.svg", PICTURE).write(".trash/Old Ford.svg", PICTURE);
    let text = told(&folder, "");
    let labels: Vec<_> = text.split("\n\n").map(|image| image.split_once("](../images/").unwrap().0).collect();
    assert_eq!(labels, ["![", "![|300", "![At \\*dawn\\*|120"]);
    assert!(folder.read(&format!("out/html/{ENTRY}.html")).contains(r#"<figure style="--width:225.0pt"><img"#));
}

#[test]
fn an_embed_never_guesses_between_two_pictures_nor_takes_one_that_was_built() {
    let folder = telling("");
    folder.run("build --gm --format md --out gm").succeeds();
    assert!(folder.has("gm/md/pictures/seal.svg"));
    folder.edit("campaign.toml", "'''\n\n", "'''\n![[seal.svg]]\n![[map.svg|30]]\n![[Notes]]\n");
    folder.write("a/map.svg", PICTURE).write("secret/map.svg", PICTURE);
    assert_eq!(
        problems(&folder),
        [
            "6: there is no file `seal.svg` in the campaign's folder",
            "7: `map.svg` could be `a/map.svg` or `secret/map.svg`; write its whole path",
            "8: this embedded file is left out",
        ]
    );
    folder.write("map.svg", PICTURE);
    assert_eq!(problems(&folder).len(), 2);
}

#[test]
fn neither_a_pictures_name_nor_a_link_to_a_note_is_published() {
    let folder = telling(
        "![[qzx is the traitor.svg]] ![A miller](qzx%20is%20the%20traitor.svg)\n\n\
         [The *mill*](Cult/Qzx%20Lair.md#Rites), [a note](Qzx%20Lair), [a town](../settlements/qzx.md), [a cave](../settlements/qzx.html), \
         [the realm](../kingdom.md#council), [Ford](../settlements/ford.html) and [a letter](../letter.pdf).",
    );
    let towns = "settlement = [{ name = 'Ford' }, { name = 'Qzx', hidden = true }]\n[[chronicle]]";
    folder.edit("campaign.toml", "[[chronicle]]", towns).write("qzx is the traitor.svg", PICTURE);
    let text = told(&folder, "");
    let kept = "The *mill*, a note, a town, a cave, [the realm](../kingdom.md#council), [Ford](../settlements/ford.html) and \
                [a letter](../letter.pdf).";
    assert!(text.ends_with(kept) && text.matches("](../images/").count() == 2, "{text}");
    for (name, bytes) in folder.files("out") {
        let all = format!("{name} {}", String::from_utf8(bytes).unwrap_or_default());
        assert!(!all.to_lowercase().contains("qzx"), "{name}");
    }
    assert!(told(&folder, "--gm --format md").contains("(Cult/Qzx%20Lair.md#Rites)"));
}

#[test]
fn a_pictures_path_may_have_spaces() {
    let folder = telling("![One](my art/the ford (2).svg \"In spring\") ![Two](<my art/the ford (2).svg>)");
    folder.write("my art/the ford (2).svg", PICTURE);
    let text = told(&folder, "--format md");
    assert!(text.matches("](../images/").count() == 2 && text.contains("*In spring*"), "{text}");
    assert_eq!(
        problems(&telling("Here.\n![](no such.png)")),
        ["7: there is no file `no such.png` in the campaign's folder"]
    );
}

#[test]
fn the_pdfs_and_the_site_have_the_campaigns_language() {
    let folder = telling("Die Furt.");
    let language = || {
        folder.run("build").succeeds();
        let tag = lopdf::decode_text_string(chronicle(&folder).catalog().unwrap().get(b"Lang").unwrap()).unwrap();
        assert!(folder.read("out/html/index.html").contains(&format!("<html lang=\"{tag}\"")));
        tag
    };
    assert_eq!(language(), "en");
    folder.edit("campaign.toml", "[[chronicle]]", "[style]\nlanguage = 'de-AT'\n[[chronicle]]");
    assert_eq!(language(), "de-AT");
    folder.edit("campaign.toml", "de-AT", "German").run("check").exits(1).complains("a language's code");
}

/// So many quiet months from Neth 4711, the last month but one of that year.
fn reign(months: usize) -> Folder {
    let opening = "rules = 'cities-and-kings'\nallow = ['role-vacant']\nleaders = { ruler = 'Oda' }\n\
        kingdom = { name = 'Vale', alignment = 'NG', start = 'Neth 4711', treasury = 100 }\n\
        modifier = [{ why = 'Charter', economy = 60, loyalty = 60, stability = 60 }]\n";
    let turn = |number| format!("[[turn]]\nstory = 'Tale{number}end'\nstability_roll = 10\nincome_roll = 10\n");
    Folder::campaign(&(1..=months).map(turn).fold(opening.to_owned(), |text, turn| text + &turn))
}

#[test]
fn a_year_opens_a_page_and_holds_its_months_and_a_months_link_opens_the_book_there() {
    let folder = reign(4);
    folder.run("build").succeeds();
    let pdf = chronicle(&folder);
    let pages = pages(&pdf);
    let marks = pdf.get_toc().unwrap().toc;
    let levels: Vec<_> = marks.iter().map(|mark| format!("{} {}", mark.level, mark.title)).collect();
    assert_eq!(levels, ["1 4711", "2 Neth 4711", "2 Kuthona 4711", "1 4712", "2 Abadius 4712", "2 Calistril 4712"]);
    for year in marks.iter().filter(|mark| mark.level == 1) {
        assert!(pages[year.page - 1].starts_with(&format!("Theyear{}", year.title)), "{}", pages[year.page - 1]);
    }

    let names = pdf.get_dict_in_dict(pdf.catalog().unwrap(), b"Dests").unwrap();
    for month in 1..=4 {
        let page = folder.read(&format!("out/html/chronicle/00{month}.html"));
        let name = page.split_once("\"../pdf/chronicle.pdf#nameddest=").unwrap().1.split('"').next().unwrap();
        let target = names.get(name.as_bytes()).unwrap().as_array().unwrap()[0].as_reference().unwrap();
        let at = pdf.page_iter().position(|page| page == target).unwrap();
        assert!(pages[at].contains(&format!("Tale{month}end")), "{name} is on page {}", at + 1);
    }
}

#[test]
fn charts_and_the_timeline_name_their_years() {
    for (months, named, unnamed) in [(4, ">Neth 4711<", ">Neth<"), (16, ">4713<", ">Abadius")] {
        let folder = reign(months);
        folder.edit("campaign.toml", "story = 'Tale2end'", "leaders = { ruler = 'Bryn' }");
        folder.run("build --format html").succeeds();
        for page in ["charts", "council"] {
            let page = folder.read(&format!("out/html/{page}.html"));
            let drawing = page.split("<figure").find(|it| it.contains("Chart of") || it.contains("Who held")).unwrap();
            let drawing = drawing.split("</svg>").next().unwrap();
            assert!(drawing.contains(named) && !drawing.contains(unnamed), "{months}: {drawing}");
        }
    }
}
