//! `export --players`, and the same copy in the players' website. `src/project/copy/tests.rs` compares the figures.

use crate::driver::Folder;

const CAMPAIGN: &str = r#"
rules = ["ultimate-campaign", "uc-diplomacy", "ours.toml"]
kingdom = { name = "Greenmarch", alignment = "NG", start = "Kuthona 4711", treasury = 50, story = "A tale." } # A remark.
leaders.ruler = { name = "Ysolde", cha = 18, secret = "A changeling." }
leaders.spymaster = { name = "Wren", dex = 18, hidden = true }
hexes.A1 = { terrain = "hills", claimed = true }
hexes.A2 = { terrain = "forest", has = "barrow", hidden = true }
settlement = [{ name = "Stagfall", hex = "A1", buildings = ["House", "Hall", { type = "Den", hidden = true }] }]
realm = [{ name = "Carrow", size = 23, alignment = "LE", economy = 47, treasury = 811, relation = "treaty" }]
army = [{ name = "Trolls", owner = "Carrow", size = "small", cr = 5, hit_die = 8 }]

[house]
buildings.Den = { cost = 5, economy = 3, hidden = true }
features.barrow = { loyalty = -1 }
events."Wyrm" = { first = [{ unrest = 4 }] }

[[turn]]
stability_roll = "skip"
income_roll = { bp = 4 }

[[turn]]
draft = true
build = { type = "Shrine", name = "Unbuilt" }
"#;

fn campaign() -> Folder {
    let folder = Folder::campaign(CAMPAIGN);
    folder.write("ours.toml", "buildings.Hall = { cost = 7, loyalty = 2, discounts = ['Den', 'Inn'] }");
    folder
}

fn copy_of(folder: &Folder) -> String {
    folder.run("export --players").succeeds().stdout.clone()
}

#[test]
fn the_copy_stands_alone_with_the_real_figures_and_takes_a_turn() {
    let folder = campaign();
    let (text, real) = (copy_of(&folder), folder.run("show --turn 1 --json").json());
    let copy = Folder::campaign(&text);
    assert_eq!(copy.diagnostics().len(), 0, "{text}");
    for figure in ["economy", "loyalty", "stability", "treasury", "unrest", "size", "control_dc"] {
        assert!(real[figure].is_number() && copy.show()[figure] == real[figure], "{figure}\n{text}");
    }
    copy.write("campaign.toml", text + "\n[[turn]]\ndraft = true\nbuild = 'House'\n");
    copy.run("show").succeeds().prints("Abadius 4712");
    assert_eq!(copy.show()["turn"], 2);
}

#[test]
fn the_copy_tells_nothing_that_the_players_pages_do_not() {
    let text = copy_of(&campaign());
    let secrets = ["tale", "remark", "changeling", "Wren", "A2", "barrow", "Den", "Wyrm", "Unbuilt", "Trolls"];
    for secret in secrets.into_iter().chain(["= 47\n", "= 23\n", "811", "lawful evil", "ours.toml"]) {
        assert!(!text.contains(secret), "{secret}\n{text}");
    }
    // A treaty gives a tenth, so +4 tells of 40.
    assert!(text.contains("economy = 40\n") && text.contains("discounts = [\"Inn\"]"), "{text}");
}

#[test]
fn only_the_players_website_offers_it() {
    let folder = campaign();
    folder.run("build --format html").succeeds();
    assert_eq!(folder.read("out/html/campaign.toml"), copy_of(&folder));
    assert!(folder.read("out/html/downloads.html").contains("href=\"campaign.toml\""));
    folder.run("build --gm --format html").succeeds();
    assert!(folder.has("out-gm/html/index.html") && !folder.has("out-gm/html/campaign.toml"));
}

#[test]
fn a_campaign_with_an_error_or_an_unread_secret_is_refused() {
    for (sound, slip) in [("dex = 18, hidden", "dex = 18, hiden"), ("\"House\"", "\"Huose\"")] {
        let run = campaign().edit("campaign.toml", sound, slip).run("export --players");
        assert_eq!(run.exits(1).complains("Nothing was exported").stdout, "");
    }
}

#[test]
fn without_an_audience_it_says_what_to_type() {
    campaign().run("export").exits(2).complains("domesday export --players");
}

#[test]
fn days_that_explorers_lose_in_a_hidden_encounter_stay_in_the_copy() {
    let days = |hidden| {
        let folder = Folder::campaign(&format!(
            "rules = ['ultimate-campaign', 'uc-exploration']\nkingdom = {{ alignment = 'N', treasury = 50 }}\n\
             hexes.A1 = 'hills'\nexpedition = [{{ hexes = 'A1', days = 60, next_months = 3 }}]\n[[turn]]\n\
             stability_roll = 'skip'\nincome_roll = 'skip'\nencounters = {{ cr = 1, roll = ['fail', 'pass'], hidden = {hidden} }}"
        ));
        let copy: toml::Table = copy_of(&folder).parse().unwrap();
        copy["expedition"][0]["days"].as_integer().unwrap()
    };
    assert_eq!([false, true].map(days), [30, 60]);
}

#[test]
fn what_is_going_on_comes_with_its_figures_and_without_its_words() {
    let text = "rules = 'ultimate-campaign'\nallow = 'role-vacant'\nkingdom = { alignment = 'N', treasury = 50 }\n\
        hexes.A1 = { terrain = 'hills', claimed = true, has = 'barrow' }\nevent = [{ type = 'Whispers' }]\n\
        [house]\nfeatures.barrow = { loyalty = -1, about = 'Qzx wight' }\n\
        [house.events.Whispers]\nabout = 'Qzx plot'\ntold = 'Qzx begins'\nparty = 'Qzx hunt'\nchecks = ['loyalty']\n\
        outcomes = [{ continues = true, effects = [{ unrest = 3, told = 'Qzx riot', narrate = 'Qzx mayor' }] }, \
        { told = 'Qzx unmasked' }]\n";
    let copy = copy_of(&Folder::campaign(text));
    assert!(!copy.contains("Qzx"), "{copy}");
    let turn =
        "\n[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\nevents = { type = 'Whispers', roll = 'fail' }";
    let [real, copied] = [text, &copy].map(|text| Folder::campaign(&format!("{text}{turn}")).show());
    for figure in ["economy", "loyalty", "stability", "treasury", "unrest"] {
        assert!(real[figure].is_number() && real[figure] == copied[figure], "{figure}\n{copy}");
    }
}
