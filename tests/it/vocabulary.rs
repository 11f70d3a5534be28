//! Each word of the vocabulary gets its hint, and each entry that a hint shows really works.

use toml::{Table, Value};

use crate::driver::{Folder, repository};
use crate::fixes::with_fix;

/// A line `#NAME` is where the keys of such a table go.
const CAMPAIGN: &str = r#"rules = ["ultimate-campaign", "uc-diplomacy", "uc-exploration", "uc-trade"]
#top
[kingdom]
alignment = "NG"
treasury = 200
#kingdom
[leaders]
ruler = 2
councilor = 2
general = 2
grand_diplomat = 2
high_priest = 2
magister = 2
marshal = 2
spymaster = 2
treasurer = 2
warden = 2
#leaders
[hexes]
B1 = { terrain = "hills", claimed = true }
B2 = { terrain = "plains", claimed = true }
B3 = { terrain = "plains", claimed = true }
C4 = { terrain = "hills" }
D6 = { terrain = "hills", hidden = true }
#hexes
[[settlement]]
name = "Stagfall"
hex = "B1"
districts = 2
buildings = ["House x40", { type = "Shrine", spent = [] }, "Shrine", "Barracks", "Market", "Guildhall", "Arena"]
items = "Potion of heroism"
#settlement
[[realm]]
name = "Mivon"
size = 20
[[army]]
name = "Town Guard"
size = "medium"
class = "warrior"
level = 3
[[army]]
name = "Trolls"
owner = "Hargulka"
size = "small"
cr = 5
hit_die = 8
[[modifier]]
base_value = 8000
#opening
[[turn]]
#turn
"#;

fn phrases() -> Vec<(String, Value)> {
    let all: Table = std::fs::read_to_string(repository("src/campaign/vocabulary.toml")).unwrap().parse().unwrap();
    let of_place = |(place, phrases): (String, Value)| {
        phrases.as_array().unwrap().clone().into_iter().map(move |phrase| (place.clone(), phrase))
    };
    all.into_iter().flat_map(of_place).collect()
}

fn lines(phrase: &Value) -> Vec<&str> {
    let entry = &phrase["entry"];
    entry.as_array().map_or(std::slice::from_ref(entry), Vec::as_slice).iter().map(|it| it.as_str().unwrap()).collect()
}

fn with(place: &str, text: &str) -> String {
    CAMPAIGN.replace(&format!("#{place}\n"), &format!("{text}\n"))
}

#[test]
fn every_entry_works_as_it_is_shown() {
    let mut failed = Vec::new();
    for (_, phrase) in phrases() {
        let mut text = match &lines(&phrase)[..] {
            [line] => with("turn", line),
            ["[leaders]", line] => with("leaders", line),
            ["[hexes]", line] => with("hexes", line),
            ["[[turn]]", line] => with("turn", line),
            lines => with("opening", &lines.join("\n")),
        };
        if phrase.get("needs").and_then(Value::as_str) == Some("ur-special-edicts") {
            text = text.replacen("\"uc-trade\"", "\"ur-special-edicts\"", 1);
        }
        let found = Folder::campaign(&text).diagnostics();
        let faults = found.iter().filter(|it| it["code"] != "open-turn");
        failed.extend(faults.map(|it| format!("{}: {} {}", phrase["entry"], it["message"], it["hints"])));
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn every_entry_is_shown_for_some_word_of_its_own() {
    let mut failed = Vec::new();
    for (place, phrase) in phrases() {
        let is_shown = |word: &str| {
            let text = match &*place {
                "building" => with("turn", &format!("build = {{ type = 'Smith', {word} = 1 }}")),
                "event" => with("turn", &format!("events = {{ type = 'Feud', {word} = 1 }}")),
                "hex" => with("hexes", &format!("E1 = {{ {word} = 1 }}")),
                "adjust" => with("turn", &format!("adjust = {{ {word} = 1 }}")),
                "withdrawal" => with("turn", &format!("withdraw = {{ {word} = 1 }}")),
                place => with(place, &format!("{word} = 1")),
            };
            let said = Folder::campaign(&text).run("check").stderr;
            lines(&phrase).iter().all(|line| said.contains(line))
        };
        if !phrase["words"].as_str().unwrap().split(' ').rev().any(is_shown) {
            failed.push(phrase["words"].to_string());
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn what_a_gm_would_write_is_answered_with_what_to_write() {
    for (place, line, advice) in [
        ("turn", "magic_items = ['Cloak']", "`stock = { item = "),
        ("turn", "army = { name = 'First Foot' }", "`recruit = { name = "),
        ("turn", "war = 'Pitax'", "at_war = true"),
        ("turn", "loot = 12", "`deposit = { gp = 4000 }`"),
        ("turn", "new_settlement = 'Fordham'", "`settle = { name = "),
        ("turn", "new_ruler = 'Mira'", "`leaders = { ruler = 'Mira' }`"),
        ("turn", "roads = ['B2', 'B3']", "hex = ['B2', 'B3'] }`"),
        ("turn", "build = { type = 'Smith', free = true }", "cost = 0"),
        ("turn", "build = 'Inn (half price)'", "give the price paid"),
        ("turn", "build = 'Smith, House'", "[\"Smith\", \"House\"]"),
        ("turn", "claim = 'C4 and B2'", "[\"C4\", \"B2\"]"),
        ("turn", "events = 'Troll raid'", "an event of your own"),
        ("turn", "events = 'Plague in Stagfall'", "{ type = \"Plague\", in = \"Stagfall\" }"),
        ("turn", "recruit = { name = 'A', size = 50, class = 'cavalier 4' }", "level = 4"),
        ("turn", "secret = true", "`hidden = true`"),
        ("turn", "battle = { enemy = 'Trolls' }", "`battle = { attackers = "),
        ("turn", "edicts = { holidays = 'Bimonthly' }", "1 a year, 6 a year, 12 a year or 24 a year"),
        ("turn", "build = { House = 2, Smith = 1 }", "write [\"House x2\", \"Smith x1\"]"),
        ("leaders", "queen = 'Mira'", "title = \"Queen\""),
    ] {
        Folder::campaign(&with(place, line)).run("check").exits(1).complains(advice);
    }
}

#[test]
fn an_opening_is_asked_once_a_settlement_whether_its_discounts_are_spent() {
    let text = "rules = 'ultimate-campaign'\n[kingdom]\nalignment = 'NG'\n[land]\nhexes = 1\n[[settlement]]\nname = 'Stagfall'\n\
                buildings = ['Temple', { type = 'Shrine', count = 2 }, { type = 'Castle' }, 'Town Hall', 'Barracks']\n";
    let found = Folder::campaign(text).diagnostics();
    assert_eq!((found.len(), &found[0]["severity"], &found[0]["line"]), (1, &"warning".into(), &7.into()));
    let [spent, kept] = [0, 1].map(|at| with_fix(text, &found[0]["fixes"][at]));
    for part in ["{ type = 'Temple', spent = [\"Shrine\"] }", "{ type = 'Castle', spent = [\"Town Hall\"] }"] {
        assert!(spent.contains(part), "{spent}");
    }
    for answered in [spent, kept] {
        Folder::campaign(&answered).run("check").complains("No problems found");
    }
}
