//! The chronicle's pages, read from the Markdown tree.

use crate::driver::{Folder, examples, repository};

/// Economy, Loyalty and Stability are all above the Control DC of 22, so every check passes but on a 1.
const OPENING: &str = r#"
rules = "cities-and-kings"
allow = ["monthly-limit"]
kingdom = { name = "Greenmarch", alignment = "NG", start = "Neth 4711", treasury = 100 }
modifier = [{ why = "Charter", economy = 30, loyalty = 30, stability = 30 }]
settlement = [{ name = "Stagfall", hex = "C4", buildings = ["House", "Tenement"] }]
map = { stagger = "even-columns" }

[leaders]
ruler = "Ysolde"
councilor = "Aldric"
general = "Bryn"
grand_diplomat = "Cass"
high_priest = "Dunstan"
magister = "Elva"
marshal = "Finn"
spymaster = { name = "Wren", hidden = true }
treasurer = "Hale"
warden = "Isa"

[hexes]
C4 = { terrain = "hills", claimed = true }
C5 = { terrain = "grassland", claimed = true }
C3 = "hills"
B4 = "hills"
D4 = { terrain = "forest", hidden = true }
"#;
const ROLLS: &str = "stability_roll = 10\nincome_roll = 10\n";

/// A campaign with these keys in its turns, each of which has its two rolls.
fn journal(turns: &[&str]) -> Folder {
    Folder::campaign(&turns.iter().fold(OPENING.to_owned(), |text, keys| format!("{text}\n[[turn]]\n{ROLLS}{keys}\n")))
}

/// In small letters, with single spaces and without links' addresses.
fn page(folder: &Folder, path: &str) -> String {
    let text = folder.read(&format!("{path}.md")).to_lowercase().replace('[', "");
    let mut pieces = text.split("](");
    let first = pieces.next().unwrap().to_owned();
    let text = pieces.fold(first, |text, piece| text + piece.split_once(')').unwrap().1);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn month(folder: &Folder, name: &str) -> String {
    folder.run("build --format md").succeeds();
    page(folder, &format!("out/md/chronicle/{name}"))
}

fn gm_month(folder: &Folder, name: &str) -> String {
    folder.run("build --format md --gm").succeeds();
    page(folder, &format!("out-gm/md/chronicle/{name}"))
}

#[track_caller]
fn holds(page: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(page.contains(phrase), "no {phrase:?} in:\n{page}"));
}

#[track_caller]
fn lacks(page: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(!page.contains(phrase), "{phrase:?} is in:\n{page}"));
}

#[test]
fn things_of_a_kind_share_a_sentence_and_a_line_of_the_ledger() {
    let folder = journal(&[r#"
        claim = ["C3", "B4"]
        build = ["House", "Shop", "House"]
        improve = [{ type = "road", hex = "C5" }, { type = "farm", hex = "C5" }]"#]);
    // 100 + 1 for order − 3 Consumption − 2 − 14 − 1 − 2, and (10 + 31) ÷ 5 in taxes.
    holds(
        &month(&folder, "001"),
        &[
            "two houses and a shop",
            "the hills of c3 and b4",
            "a road and a farm in c5",
            "| *brought forward* | 100 | 0 |",
            "| land | −2 |",
            "| buildings in stagfall | −14 |",
            "| 10 + 31 = 41 | 24 | passed |",
            "| **carried forward** | **87** | **0** |",
            "**87** (−13)",
            "map of greenmarch: 4 claimed",
        ],
    );
}

#[test]
fn the_wording_varies_from_month_to_month_but_not_from_build_to_build() {
    let folder = journal(&["build = 'Park'"; 9]);
    folder.run("build --format md").succeeds();
    let sentence = |turn: i64| {
        let text = page(&folder, &format!("out/md/chronicle/{turn:03}"));
        text.split(". ").find(|sentence| sentence.contains("a park")).unwrap().to_owned()
    };
    assert!((1..=9).map(sentence).collect::<std::collections::HashSet<_>>().len() >= 4);
    folder.run("build --format md --out again").succeeds();
    assert!(folder.files("out/md") == folder.files("again/md"));
}

#[test]
fn an_event_is_told_with_its_dice_and_its_cost() {
    let folder = journal(&[
        r#"events = [{ type = "Bandit Activity", roll = 1, dice = [6, 2], story = "They wore masks." },
                     { type = "Monster Attack", hex = "C5", roll = "pass" }]"#,
        r#"events = [{ type = "Bandit Activity", roll = 9 }, "Good Weather"]
           adjust = { why = "A royal wedding", economy = 2, next_months = 3 }"#,
    ]);
    holds(
        &month(&folder, "001"),
        &[
            "**bandit activity.** bandits took to the roads",
            "8 bp",
            "| 6 + 2 = 8 |",
            "they wore masks. **monster attack.** a monster made its lair in c5.",
        ],
    );
    let second = month(&folder, "002");
    holds(
        &second,
        &[
            "the patrols ran the bandits down",
            "loyalty +4",
            "**a royal wedding.** that meant economy +2 for three months",
        ],
    );
    lacks(&second, &["bandits took to the roads"]);
}

#[test]
fn what_an_event_leaves_to_the_gm_is_noted_for_the_gm_alone() {
    let folder = journal(&[r#"events = { type = "Treasury Theft", roll = "pass", dice = [1, 2, 3, 4] }"#]);
    lacks(&month(&folder, "001"), &["left to the gm", "decide which of the council"]);
    folder.run("build --gm --format md").succeeds();
    assert!(folder.read("out-gm/md/chronicle/001.md").contains("*Left to the GM:* Decide which of the council"));
}

#[test]
fn changes_of_office_land_and_buildings_are_all_told() {
    let folder = journal(&[
        r#"
        absent = "Isa"
        leaders = { general = "Oda", magister = "vacant", royal_assassin = "Sable" }
        reveal = ["Wren", "D4"]
        settle = { name = "Fordham", hex = "C5" }
        build = [{ type = "House", in = "Stagfall", replaces = "Tenement" }, { type = "Shrine", in = "Stagfall", name = "Saint Ode's" }]
        gain = { hexes = ["C3"], buildings = { type = "Library", in = "Fordham" } }
        edicts = { taxation = "light" }
        deposit = { gp = 8000 }
        withdraw = { bp = 1, roll = 10 }
        sell = { item = "A silver harp", gp = 9000, donated = true, roll = 10, in = "Stagfall" }"#,
        r#"
        stock = { item = "Wand of light", in = "Stagfall" }
        abandon = "C3"
        demolish = { type = "Library", in = "Fordham" }
        damage = { type = "Shrine", in = "Stagfall" }
        destroy = { type = "House", in = "Stagfall" }"#,
    ]);
    let first = month(&folder, "001");
    holds(&first, &["isa", "bryn", "oda", "elva", "sable", "wren served the realm as spymaster", "the forest of d4"]);
    holds(&first, &["fordham", "a tenement", "a shrine called saint ode", "a library in fordham", "the hills of c3"]);
    holds(&first, &["“light”", "8,000 gp", "2,000 gp", "a silver harp for sale, which raised 2 bp"]);
    holds(&month(&folder, "002"), &["wand of light", "the hills of c3", "a library", "was badly damaged", "a house"]);
}

#[test]
fn a_story_has_the_figures_of_its_own_month() {
    // Each month: +1 for order, −3 Consumption, +8 taxes.
    let folder = journal(&["story = 'We hold {{ kingdom.treasury }} BP in {{ kingdom.month }}.'"; 2]);
    holds(&month(&folder, "001"), &["we hold 106 bp in neth 4711."]);
    holds(&month(&folder, "002"), &["we hold 112 bp in kuthona 4711."]);
}

#[test]
fn a_typo_in_any_story_is_an_error_at_its_line() {
    journal(&[
        "story = '''\nAll is well.\nWe hold {{ kingdom.tresury }} BP. # error: template\n'''",
        "deposit = { bp = 1, secret = '{{ kingdom.nope }}' } # error: template",
        "draft = true\nstory = '{{ realm }}' # error: template",
    ])
    .check_marks();
}

#[test]
fn what_is_hidden_counts_for_the_players_and_is_marked_for_the_gm() {
    let folder = journal(&[
        r#"stock = { item = "Cursed ring", hidden = true, allow = "building-limit" }
           build = [{ type = "Shrine", hidden = true, story = "Chanting." }, "Park"]
           events = [{ type = "Economic Boom", dice = [3], hidden = true },
                     { type = "Assassination Attempt", target = "spymaster", roll = 10 }]
           secret = "Bryn knows.""#,
        "buy = 'Cursed ring'",
    ]);
    folder.edit("campaign.toml", r#""House", "Tenement""#, r#""House", "Herbalist""#);
    let players = month(&folder, "001");
    lacks(&players, &["shrine", "chanting", "boom", "wren", "bryn knows", "hidden", "cursed"]);
    // The Shrine's 8 BP, less the boom's 3.
    holds(&players, &["a park", "an assassin came for one of the council", "| other | −5 |"]);
    lacks(&month(&folder, "002"), &["cursed"]);
    holds(&gm_month(&folder, "001"), &["shrine in stagfall *(hidden)*", "chanting.", "wren (hidden)", "bryn knows."]);
}

#[test]
fn a_draft_and_a_hidden_month_are_only_in_the_gms_edition() {
    let folder = journal(&[
        "title = 'Spring'",
        "hidden = true\ntitle = 'Plots'",
        "",
        "draft = true\ntitle = 'Doom'\nsettle = { name = 'Ashby', hex = 'C5' }",
    ]);
    lacks(&month(&folder, "index"), &["plots", "doom"]);
    assert!(!folder.has("out/md/chronicle/002.md") && !folder.has("out/md/chronicle/004.md"));
    holds(&gm_month(&folder, "index"), &["plots *(hidden)*", "doom *(draft)*"]);
    holds(&gm_month(&folder, "004"), &["this is a plan", "ashby"]);
    lacks(&page(&folder, "out-gm/md/kingdom"), &["ashby"]);
}

#[test]
fn an_open_month_says_so_and_tells_only_the_gm_what_it_lacks() {
    let folder = Folder::campaign(&format!("{OPENING}[[turn]]\nstability_roll = 10\n"));
    holds(&month(&folder, "001"), &["still being played"]);
    lacks(&month(&folder, "001"), &["against dc"]);
    holds(&gm_month(&folder, "001"), &["economy +30 against dc 22"]);
}

#[test]
fn each_year_is_summed_up() {
    let folder = journal(&["claim = 'C3'\nbuild = 'Park'", "build = 'Park'\nevents = 'Good Weather'", ""]);
    holds(
        &month(&folder, "year-4711"),
        &[
            "from 2 to 3 hexes",
            "two buildings rose in stagfall",
            "good weather",
            // 100 + 2 for order − 3 − 4 Consumption − 1 − 8 + 16.
            "taxes came to 16 bp in all, and the treasury went from 100 bp to 102",
        ],
    );
    holds(&month(&folder, "year-4712"), &["still held 3 hexes", "abadius 4712"]);
}

#[test]
fn without_a_journal_each_entry_is_a_page_with_its_own_figures() {
    let folder = Folder::campaign(&format!(
        "{OPENING}[[chronicle]]\nmonth = 'Spring'\nfigures = {{ treasury = 7 }}\nstory = 'Only {{{{ kingdom.treasury }}}} BP.'\n\
         [[chronicle]]\ndraft = true\nfigures = {{ treasury = 1 }}\n\
         [[chronicle]]\ntitle = 'Plenty'\nfigures = {{ treasury = 12, sheep = 40 }}\n"
    ));
    holds(&month(&folder, "001"), &["# spring", "only 7 bp."]);
    holds(&month(&folder, "003"), &["# plenty", "**12** (+5)", "sheep"]);
    assert!(!folder.has("out/md/chronicle/002.md"));
}

#[test]
fn an_entry_stands_by_its_date_among_the_months() {
    let folder = journal(&["title = 'One'", "title = 'Two'", "title = 'Three'"]);
    let entries = "[[chronicle]]\nmonth = 'Rova 4711'\ntitle = 'Before'\n[[chronicle]]\nmonth = 'Kuthona 4711'\ntitle = 'Aside'\n";
    folder.edit("campaign.toml", "[[turn]]", &format!("{entries}[[turn]]"));
    let index = month(&folder, "index");
    assert!(
        ["before", "one", "two", "aside", "three"].map(|title| index.find(&format!("**{title}")).unwrap()).is_sorted()
    );
    folder.run("build --format md --turn 1").succeeds();
    assert!(folder.has("out/md/chronicle/entry-001.md") && !folder.has("out/md/chronicle/entry-002.md"));
}

#[test]
fn a_gm_rewords_or_silences_single_sentences() {
    let folder = journal(&["build = ['Park', 'Park']\nclaim = 'C3'\ndeposit = { gp = 4000 }"]);
    folder.write(
        "templates/sentences.md",
        "## built\n- lo, {{ what }} {{ was }} raised for {{ amount }} BP!\n## claimed\n",
    );
    let text = month(&folder, "001");
    holds(&text, &["two parks were raised for 8 bp", "4,000 gp"]);
    lacks(&text, &["the hills of c3"]);
    assert!(folder.read("out/md/chronicle/001.md").contains("Lo, two Parks"));
}

#[test]
fn a_slip_in_a_wording_is_reported_at_its_line() {
    let folder = journal(&["build = 'Park'"]);
    for (text, line, message) in [
        ("\n## biult\n", 2, "did you mean `built`?"),
        ("## anarchy\n- Fine.\n- {{ what }}\n", 3, "the sentence `anarchy` has no `what`"),
        ("## built\n\n- {{ what \n", 3, ""),
        ("## built\n- {{ kingdom.nmae }}\n", 2, "nmae"),
    ] {
        folder.write("templates/sentences.md", text);
        folder.run("build --format md").exits(1).complains(&format!("sentences.md:{line}:")).complains(message);
    }
}

#[test]
fn a_name_stays_text_in_a_sentence() {
    let folder = journal(&["build = { type = 'Park', name = '*A|B* <x> {{y}}' }"]);
    folder.edit("campaign.toml", "Stagfall", "[S](z) <b>").run("build --format html").succeeds();
    let html = folder.read("out/html/chronicle/001.html");
    holds(
        &html,
        &["a Park called *A|B* &lt;x&gt; {{y}}", ">[S](z) &lt;b&gt;</a>"].map(|text| text.trim_start_matches("a ")),
    );
}

#[test]
fn the_chronicle_is_one_pdf_and_its_latest_month_another() {
    let folder = journal(&["", ""]);
    folder.run("build --format pdf").succeeds();
    let files = folder.files("out/pdf");
    assert!(["chronicle.pdf", "latest-month.pdf"].iter().all(|name| files[*name].starts_with(b"%PDF")));
    assert!(!files.keys().any(|name| name.starts_with("chronicle/")));
}

/// A month takes only one wording of a sentence, so this gives each sentence all of its wordings as one.
fn say_every_wording(folder: &Folder) {
    let built_in = std::fs::read_to_string(repository("templates/sentences.md")).unwrap();
    let lines = built_in.lines().filter_map(|line| match line.strip_prefix("- ") {
        Some(wording) => Some(format!("{wording} ")),
        None => line.starts_with("## ").then(|| format!("\n{line}\n- ")),
    });
    folder.write("templates/sentences.md", lines.collect::<String>());
}

#[test]
fn every_wording_that_the_examples_could_take_can_be_printed() {
    for name in examples() {
        let folder = Folder::copy_of(&format!("campaigns/{name}"));
        say_every_wording(&folder);
        folder.run("build --gm --format md").succeeds();
    }
}

#[test]
fn rare_happenings_and_events_without_words_of_their_own_are_told() {
    let folder = journal(&[
        r#"leaders = { general = "Oda", magister = 2, royal_assassin = 1 }
           gain = { improvements = { type = "road", hex = "C5" } }
           events = [{ type = "Comet", roll = 10 }, { type = "Comet", roll = 1 }, { type = "Promising Trader", pay = false }]
           adjust = { why = "A pact", hidden = true, economy = 1 }"#,
        r#"reveal = "A pact"
           absent = "royal assassin"
           improve = { type = "road", hex = "C5", demolish = true }
           set = { unrest = 20 }"#,
    ]);
    let comet = "[house.events.Comet]\nchecks = ['loyalty']\noutcomes = [{ effects = [{ unrest = 1 }] }, {}]\n[hexes]";
    say_every_wording(folder.edit("campaign.toml", "[hexes]", comet));
    let first = month(&folder, "001");
    holds(
        &first,
        &["oda succeeded bryn as general", "a new royal assassin", "came by a road in c5", "the council declined"],
    );
    holds(&first, &["**comet.** it was the talk of the realm. the realm rose", "found wanting. unrest rose by 1."]);
    lacks(&first, &["pact"]);
    holds(
        &month(&folder, "002"),
        &["came to light: a pact", "met without the royal assassin", "cleared away", "fell into anarchy"],
    );
}
