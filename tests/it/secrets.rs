//! Nothing secret, hidden or drafted reaches the players' edition.

use std::collections::{BTreeMap, BTreeSet};

use crate::driver::Folder;

const CAMPAIGN: &str = include_str!("secrets.toml");
const MANORS: &str = include_str!("secret_manors.toml");

fn picture(colour: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9Z" fill="{colour}"/></svg>"#
    )
}

/// The files of one edition, with `word` for SECRET in the campaign and in the name of its secret picture.
fn edition(campaign: &str, word: &str, gm: bool) -> BTreeMap<String, Vec<u8>> {
    let folder = Folder::campaign(&campaign.replace("SECRET", word).replace("DRAFT", &format!("{word}DRAFT")));
    folder.write("art/open.svg", picture("green"));
    folder.write(&format!("art/{word}2.svg"), picture(&format!("rgb({}, 0, 0)", word.len())));
    folder.run(if gm { "build --gm" } else { "build" }).succeeds();
    folder.files(if gm { "out-gm" } else { "out" })
}

fn text(files: &BTreeMap<String, Vec<u8>>, folder: &str) -> String {
    let within = files.iter().filter(|(name, _)| name.starts_with(folder));
    within.map(|(name, bytes)| format!("{name}\n{}\n", String::from_utf8_lossy(bytes))).collect()
}

fn words(text: &str, stem: &str) -> BTreeSet<String> {
    let number = |rest: &str| rest.chars().take_while(char::is_ascii_digit).collect::<String>();
    text.to_uppercase().split(stem).skip(1).map(number).filter(|number| !number.is_empty()).collect()
}

#[test]
fn changing_what_is_hidden_changes_no_byte_of_the_players_edition() {
    let moves = [
        (r#"at = [9, 9], terrain = "marsh", has = "lair""#, r#"at = [-4, 20], terrain = "desert", has = "ruins""#),
        (r#"at = "north""#, r#"at = "west""#),
        (r#"type = "Tavern", in = "Stagfall", at = "A3""#, r#"type = "Tavern", in = "Stagfall", at = "C1""#),
        (r#"in = "Stagfall", at = "A3""#, r#"in = "Stagfall", at = "C1""#),
        ("dex = 16, hidden", "int = 16, hidden"),
    ];
    let changed = moves.iter().fold(CAMPAIGN.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    });
    look_the_same_to_players(CAMPAIGN, &changed);
    look_the_same_to_players(MANORS, MANORS);
}

fn look_the_same_to_players(campaign: &str, changed: &str) {
    let (before, after) = (edition(campaign, "SECRET", false), edition(changed, "Another Kept Word", false));
    assert_eq!(before.keys().collect::<Vec<_>>(), after.keys().collect::<Vec<_>>());
    let differing: Vec<&String> = before.keys().filter(|&name| before[name] != after[name]).collect();
    assert!(differing.is_empty(), "these give something away: {differing:?}");
    for stem in ["SECRET", "DRAFT"] {
        assert_eq!(words(&text(&before, ""), stem), BTreeSet::new(), "{stem}");
    }
    assert!(before.keys().any(|name| name.starts_with("html/images/")), "the open picture is missing");
}

#[test]
fn the_gms_edition_has_every_secret() {
    let files = edition(CAMPAIGN, "SECRET", true);
    for format in ["md/", "html/"] {
        let text = text(&files, format);
        let missing: Vec<String> = words(CAMPAIGN, "SECRET").difference(&words(&text, "SECRET")).cloned().collect();
        assert!(missing.is_empty(), "{format} lacks the secrets numbered {missing:?}");
        assert_eq!(files.keys().filter(|name| name.starts_with(&format!("{format}images/"))).count(), 2);
    }
    assert_eq!(words(&text(&edition(MANORS, "SECRET", true), "md/"), "SECRET"), words(MANORS, "SECRET"));
    let list = text(&files, "md/secrets.md");
    let row = |cells: &[&str]| list.lines().any(|line| cells.iter().all(|cell| line.contains(cell)));
    assert!(
        row(&["Leader", "SECRET4, Spymaster"]) && row(&["Building", "SECRET37 in Stagfall", "Pharast 4711"]),
        "{list}"
    );
    assert!(row(&["Claimed: B4", "4 BP", "1 BP"]) && row(&["monthly-limit", "Pharast 4711"]), "{list}");
    assert!(!row(&["Leader", "Isa"]), "Isa has been revealed:\n{list}");
}

#[test]
fn a_hidden_leader_counts_as_other_and_leaves_no_vacancy() {
    let folder = Folder::campaign(
        "rules = 'cities-and-kings'\n[kingdom]\n[leaders]\ntreasurer = { name = 'Wren', int = 18, hidden = true }\n\
         [[turn]]\nreveal = 'Wren'\n",
    );
    let cells = |file: &str, label: &str| -> Option<Vec<String>> {
        let sheet = folder.read(file);
        let row = sheet.lines().find(|line| line.starts_with(&format!("| {label} ")))?;
        Some(row.split('|').skip(2).map(|cell| cell.trim().to_owned()).collect())
    };
    folder.run("build --format md --turn 0").succeeds();
    assert_eq!(cells("out/md/kingdom.md", "Treasurer").unwrap()[0], "*undisclosed*");
    assert_eq!(cells("out/md/kingdom.md", "Other").unwrap()[0], "+4");
    assert_eq!(cells("out/md/kingdom.md", "Leaders"), None);
    assert!(!folder.has("out/md/secrets.md"));

    folder.run("build --format md --turn 0 --gm").succeeds();
    assert_eq!(cells("out-gm/md/kingdom.md", "Treasurer").unwrap()[0], "**Wren** (hidden)");
    assert_eq!(cells("out-gm/md/kingdom.md", "Leaders").unwrap()[0], "+4");

    folder.run("build --format md").succeeds();
    assert_eq!(cells("out/md/kingdom.md", "Treasurer").unwrap()[0], "**Wren**");
}

#[test]
fn the_secrets_page_lists_drafts_and_the_comments_of_stories() {
    let folder = Folder::campaign(
        "rules = 'cities-and-kings'\n[kingdom]\nstory = 'Founded. %% By a lich. %%'\n\
         [[settlement]]\nname = 'Stagfall'\nbuildings = { type = 'House', story = 'Snug. <!-- Haunted. -->' }\n\
         [[chronicle]]\ntitle = 'Notes'\ndraft = true\nstory = 'Later. %% Much later. %%'\n\
         [[turn]]\nstory = 'Calm. %% A storm is coming. %%'\n[[turn]]\ntitle = 'The siege'\ndraft = true\n",
    );
    folder.run("build --gm --format md").succeeds();
    let page = folder.read("out-gm/md/secrets.md");
    let is_draft = |name| page.lines().any(|line| line.starts_with("| Draft") && line.contains(name));
    assert!(is_draft("Turn 2: The siege") && is_draft("Notes"), "{page}");
    for comment in ["By a lich.", "Haunted.", "Much later.", "A storm is coming."] {
        assert_eq!(page.matches(comment).count(), 1, "{comment}\n{page}");
    }
    assert!(!page.contains("Calm."));
}

#[test]
fn a_picture_that_only_a_secret_shows_leaves_neither_its_file_nor_its_name() {
    let folder = Folder::campaign(
        "rules = 'cities-and-kings'\n[kingdom]\nsecret = '![Qzx](qzx1.svg)'\n\
         story = '![](open.svg) %% ![Qzx](qzx2.svg) %% <!-- ![[qzx3.svg]] -->'\n\
         [[settlement]]\nname = 'Lair'\nhidden = true\nstory = '![Qzx](qzx4.svg)'\n\
         [[turn]]\nhidden = true\nstory = '![Qzx](qzx5.svg)'\n[[turn]]\ndraft = true\nstory = '![Qzx](qzx6.svg)'\n",
    );
    folder.write("open.svg", picture("green")).write("qzx1.svg", picture("green"));
    (2..=6).for_each(|number| _ = folder.write(&format!("qzx{number}.svg"), picture("red")));
    folder.run("build").succeeds();
    let all = text(&folder.files("out"), "").to_lowercase();
    assert!(all.contains("images/") && !all.contains("qzx"));
    assert_eq!(folder.files("out/md/images").len(), 1);
}

#[test]
fn only_the_gms_rules_reference_has_the_gms_own_events() {
    let folder = Folder::campaign(
        "rules = 'cities-and-kings'\n[kingdom]\n[house]\nbuildings.Palisade.cost = 8\n\
         events.Qzxdragon.first = [{ unrest = 4 }]",
    );
    folder.run("rules --format md").succeeds();
    folder.run("rules --gm --format md").succeeds();
    let [theirs, ours] = ["out", "out-gm"].map(|out| folder.read(&format!("{out}/rules/md/rules.md")));
    assert!(theirs.contains("Palisade") && !theirs.contains("Qzxdragon"), "{theirs}");
    assert!(ours.contains("Palisade") && ours.contains("Qzxdragon"), "{ours}");
}

#[test]
fn a_secret_block_of_a_template_is_the_gms_alone() {
    let template = |secret: &str| format!("# Ours\n\n{secret}\n\n## Lair\n\nOpen.\n");
    let block = "::: secret title=Qzxtitle\n:: document title=Qzxpage\n## Lair\n::: small\nQzxmayor\n:::\nQzxmore\n:::";
    let folder = Folder::campaign("rules = 'cities-and-kings'\n[kingdom]");
    let published = |secret: &str| {
        folder.write("templates/kingdom.md", template(secret)).run("build --format md,html").succeeds();
        ["out/md", "out/html"].map(|out| folder.files(out))
    };
    let plain = published("");
    for secret in ["> [!secret]\n> Qzx", "```ad-secret\nQzx\n```", "> ::: secret\n> Qzx\n> :::", block] {
        assert!(published(secret) == plain, "{secret}");
    }
    folder.run("build --gm --format md").succeeds();
    assert!(folder.read("out-gm/md/kingdom.md").contains("Qzxmayor"));
}
