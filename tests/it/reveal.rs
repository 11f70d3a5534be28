//! A hidden change has not happened, as far as the players know, until a turn reveals it.

use crate::driver::{Folder, ministers};

/// Its buildings give Economy +1, Loyalty +3 and Stability +2: the Library 1, 1 and 0, and the Jail 0, 2 and 2.
/// Its edicts give 0, 0 and −1: no holidays Loyalty −1, no promotion Stability −1, and no taxes Loyalty +1.
const OPENING: &str = concat!(
    "rules = ['ultimate-campaign', 'uc-diplomacy']
army = { name = 'Levy', size = 'medium', cr = 2, hit_die = 8 }
realm = { name = 'Carrow', ruler = 'Ysmay' }
[kingdom]
alignment = 'LG'
treasury = 100
[leaders]
ruler = 0
",
    ministers!("\n"),
    "
[map]
[hexes]
C4 = { terrain = 'hills', claimed = true }
C5 = { terrain = 'forest' }
[[settlement]]
name = 'Stagfall'
hex = 'C4'
buildings = [{ type = 'House', at = 'A1' }, { type = 'Jail', at = 'C1' }, { type = 'Library', at = 'E1' }]
"
);

const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\n";

/// The players' Markdown after some turn.
struct Edition(Folder);

impl Edition {
    fn page(&self, route: &str) -> String {
        self.0.read(&format!("out/md/{route}.md")).replace('\u{a0}', " ")
    }

    /// The further cells of the kingdom sheet's row that begins so; none if there is no such row.
    fn row(&self, label: &str) -> Vec<String> {
        let sheet = self.page("kingdom");
        let row = sheet.lines().find(|line| line.starts_with(&format!("| {label}"))).unwrap_or_default();
        row.split_terminator('|').skip(2).map(|cell| cell.trim().to_owned()).collect()
    }

    fn has_building(&self, lot: &str, name: &str) -> bool {
        let is_it = |line: &str| line.split('|').map(str::trim).skip(1).take(2).eq([name, lot]);
        self.page("settlements/stagfall").lines().any(is_it)
    }
}

/// The editions before and after the third turn, which reveals `name`. The first turn has `secret`.
fn editions(secret: &str, name: &str) -> [Edition; 2] {
    let (secret, house) = secret.split_at(secret.find("[house").unwrap_or(secret.len()));
    let text = format!("{OPENING}{house}\n{QUIET}{secret}\n{QUIET}{QUIET}reveal = '{name}'\n");
    let [before, after] = [2, 3].map(|turn| {
        let folder = Folder::campaign(&text);
        folder.run(&format!("build --format md --turn {turn}")).succeeds();
        Edition(folder)
    });
    assert_eq!(before.page("chronicle/001"), after.page("chronicle/001"), "the past was rewritten");
    assert_eq!(before.row("**Total**"), after.row("**Total**"));
    assert!(after.page("chronicle/003").to_lowercase().contains(&name.to_lowercase()), "the month does not tell of it");
    assert_eq!(after.row("Other"), [""; 0]);
    [before, after]
}

#[test]
fn a_claim() {
    let [before, after] = editions("claim = { hex = 'C5', hidden = true }", "C5");
    // 20, and 1 for each hex and district.
    assert_eq!(before.row("Against DC 23").len(), 3);
    assert!(before.page("kingdom").contains("Hills 1") && !before.page("kingdom").contains("Forest"));
    assert!(after.page("kingdom").contains("Hills 1") && after.page("kingdom").contains("Forest 1"));
}

#[test]
fn an_edict() {
    // Heavy taxes give Economy +3 and Loyalty −4, in place of Loyalty +1.
    let [before, after] = editions("edicts = { taxation = { level = 'heavy', hidden = true } }", "taxation");
    assert_eq!([&before.row("Taxation")[0], &after.row("Taxation")[0]], ["**None**", "**Heavy**"]);
    assert_eq!([before.row("Edicts"), before.row("Other")], [["–", "–", "−1"], ["+3", "−5", "–"]]);
    assert_eq!(after.row("Edicts"), ["+3", "−5", "−1"]);
}

#[test]
fn a_demolition() {
    let [before, after] = editions("demolish = { at = 'E1', hidden = true }", "Library");
    assert!(before.has_building("E1", "Library") && !after.has_building("E1", "Library"));
    assert_eq!([before.row("Buildings"), before.row("Other")], [["+1", "+3", "+2"], ["−1", "−1", "–"]]);
    assert_eq!(after.row("Buildings"), ["–", "+2", "+2"]);
}

#[test]
fn an_armys_orders() {
    let [before, after] = editions("orders = { army = 'Levy', morale = 3, wounds = 2, hidden = true }", "Levy");
    // A medium army of CR 2 has 2 × 4.5 hit points. The cells are commander, CR, hp, DV, OM and Morale.
    assert_eq!([&before.row("[Levy]")[2], &before.row("[Levy]")[5]], ["9", "+0"]);
    assert!(after.row("[Levy]")[2].starts_with('7'));
    assert_eq!(after.row("[Levy]")[5], "+3");
}

#[test]
fn a_change_in_a_realm() {
    let change = "realms = { name = 'Carrow', ruler = 'Mordant', attitude = 'hostile', hidden = true }";
    let [before, after] = editions(change, "Carrow");
    assert_eq!([&before.row("[Carrow]")[0], &after.row("[Carrow]")[0]], ["Indifferent", "Hostile"]);
    assert!(before.page("realms").contains("Ysmay") && !before.page("realms").contains("Mordant"));
    assert!(after.page("realms").contains("Mordant") && !after.page("realms").contains("Ysmay"));
}

#[test]
fn the_damage_of_an_event_that_is_over() {
    let event = "events = { type = 'Localized Disaster', at = 'E1', roll = 'fail', hidden = true, story = 'Arson.' }";
    let [before, after] = editions(event, "Localized Disaster");
    assert!(before.has_building("E1", "Library") && !after.has_building("E1", "Library"));
    assert_eq!([before.row("Buildings"), before.row("Other")], [["+1", "+3", "+2"], ["−1", "−1", "–"]]);
    assert_eq!(after.row("Buildings"), ["–", "+2", "+2"]);
    assert!(after.page("chronicle/003").contains("Arson."));
}

#[test]
fn a_house_rule() {
    let [before, after] = editions("[house.buildings.Library]\neconomy = 4\nhidden = true", "Library");
    assert_eq!([before.row("Buildings"), before.row("Other")], [["+1", "+3", "+2"], ["+3", "–", "–"]]);
    assert_eq!(after.row("Buildings"), ["+4", "+3", "+2"]);
}

#[test]
fn a_building_of_a_house_rule() {
    let secret = "build = { type = 'Oubliette', at = 'C3' }\n[house.buildings.Oubliette]\ncost = 4\nstability = 3\nhidden = true";
    let [before, after] = editions(secret, "Oubliette");
    assert!(!before.has_building("C3", "Oubliette") && after.has_building("C3", "Oubliette"));
    assert_eq!([before.row("Other"), after.row("Buildings")], [["–", "–", "+3"], ["+1", "+3", "+5"]]);
    // The reference is of the last turn.
    after.0.run("rules --format md").succeeds();
    before.0.edit("campaign.toml", "reveal = 'Oubliette'", "").run("rules --format md").succeeds();
    let reference = |edition: &Edition| edition.0.read("out/rules/md/rules.md");
    assert!(!reference(&before).contains("Oubliette") && reference(&after).contains("Oubliette"));
}

#[test]
fn a_building_keeps_its_name_and_an_item_gets_a_sentence() {
    let [before, after] =
        editions("build = { type = 'Park', at = 'C3', name = 'The Maze', hidden = true }", "The Maze");
    assert!(!before.page("settlements/stagfall").contains("The Maze"));
    assert!(after.page("settlements/stagfall").contains("The Maze"));
    assert!(after.page("chronicle/003").contains("The Maze, the Park in Stagfall"));

    let [before, after] =
        editions("stock = { item = 'Ring of Ash', hidden = true, allow = 'no-market' }", "Ring of Ash");
    assert!(!before.page("settlements/stagfall").contains("Ring of Ash"));
    assert!(after.page("chronicle/003").contains("A secret came to light: Ring of Ash."));
}

#[test]
fn a_milestone_that_only_a_hidden_building_reaches() {
    // The fourth lot is worth 1,600 XP, beside 2,400 for the kingdom and 1,200 for its capital.
    let [before, after] = editions("build = { type = 'Park', at = 'C3', hidden = true }", "Park");
    assert!(before.page("kingdom").contains("5,200 XP"));
    let is_told = |month| after.page(&format!("chronicle/00{month}")).contains("Fill 4 lots");
    assert_eq!([1, 2, 3].map(is_told), [false, false, true]);
}

/// A campaign whose first two turns each have a secret, and whose third has `reveal`.
fn two_secrets([first, second]: [&str; 2], reveal: &str) -> Folder {
    Folder::campaign(&format!("{OPENING}{QUIET}{first}\n{QUIET}{second}\n{QUIET}reveal = {reveal}\n"))
}

#[test]
fn a_name_that_two_hidden_things_share_reveals_only_what_is_meant() {
    let shrines =
        ["A3", "A4"].map(|lot| format!("gain.buildings = {{ type = 'Shrine', at = '{lot}', hidden = true }}"));
    let shown = |reveal: &str| {
        let folder = two_secrets([&shrines[0], &shrines[1]], reveal);
        folder.run("build --format md --force").succeeds();
        let (errors, sheet) = (folder.errors(), Edition(folder));
        let page = sheet.page("settlements/stagfall");
        let row = page.lines().find(|line| line.starts_with("| Shrine")).unwrap_or_default();
        (errors.join(" "), ["A3", "A4"].map(|lot| row.contains(lot)))
    };
    assert_eq!(shown("'Shrine'"), ("ambiguous".to_owned(), [false, false]));
    assert_eq!(shown("'Shrine (turn 2)'"), (String::new(), [false, true]));
    assert_eq!(shown("'Shrine'\nallow = 'ambiguous'"), (String::new(), [true, true]));
}

#[test]
fn events_grants_and_demolitions_of_one_name_are_told_apart() {
    let boom = "events = { type = 'Economic Boom', dice = [1, 1], hidden = true, story = 'STORY' }";
    let bribe = "grant = { why = 'Bribe', bp = 5, hidden = true, story = 'STORY' }";
    for (entry, name) in [(boom, "Economic Boom"), (bribe, "Bribe")] {
        let [first, second] = ["By land.", "By sea."].map(|story| entry.replace("STORY", story));
        let both = two_secrets([&first, &second], &format!("'{name}'"));
        both.run("check").exits(1).complains(&format!("as in \"{name} (turn 1)\""));
        let one = two_secrets([&first, &second], &format!("'{name} (turn 1)'"));
        one.run("build --format md").succeeds();
        let month = Edition(one).page("chronicle/003");
        assert!(month.contains("By land.") && !month.contains("By sea."), "{month}");
    }
    let demolitions = [
        "gain.buildings = { type = 'Jail', at = 'C3' }\ndemolish = { at = 'C1', hidden = true }",
        "demolish = { at = 'C3', hidden = true }",
    ];
    assert_eq!(two_secrets(demolitions, "'Jail'").errors(), ["ambiguous"]);
}

#[test]
fn the_months_of_one_event_and_the_roles_of_one_leader_are_one_thing() {
    let monster = |roll| format!("events = {{ type = 'Monster Attack', hex = 'C4', roll = '{roll}', hidden = true }}");
    two_secrets([&monster("fail"), &monster("pass")], "'Monster Attack'").run("check").succeeds();
    let roles = [
        "leaders.spymaster = { name = 'Wren', hidden = true }",
        "leaders = { spymaster = 'vacant', marshal = { name = 'Wren', hidden = true } }",
    ];
    two_secrets(roles, "'Wren'").run("check").succeeds();
}

#[test]
fn work_on_a_secret_claim_is_secret_with_it() {
    let work = "claim = { hex = 'C5', hidden = true }\n\
                improve = [{ type = 'road', hex = ['C4', 'C5'] }, { type = 'sawmill', hex = 'C5', story = 'Oaks fell.' }]\n\
                allow = 'monthly-limit'";
    let [before, after] = editions(work, "C5");
    let features = |edition: &Edition| {
        let map = edition.page("map").to_lowercase();
        let row =
            |hex: &str| map.lines().filter(|line| line.starts_with('|') && line.contains(hex)).collect::<String>();
        [row("c4").contains("road"), row("c5").contains("road"), row("c5").contains("sawmill")]
    };
    assert_eq!((features(&before), features(&after)), ([true, false, false], [true; 3]));
    let month = before.page("chronicle/001");
    assert!(month.contains("C4") && !month.contains("C5") && !month.contains("Oaks"), "{month}");
}

#[test]
fn a_revealed_grant_tells_its_story() {
    let [before, after] =
        editions("grant = { why = 'Bribe', bp = 5, hidden = true, story = 'It came by night.' }", "Bribe");
    assert!(!before.page("chronicle/001").contains("by night") && after.page("chronicle/003").contains("by night"));
}

#[test]
fn a_town_that_is_founded_openly_shows_its_claim() {
    for (hidden, is_claimed) in [(false, true), (true, false)] {
        let settle = format!("settle = {{ name = 'Newtown', hex = 'C5', hidden = {hidden} }}");
        let folder = Folder::campaign(&format!("{OPENING}{QUIET}claim = {{ hex = 'C5', hidden = true }}\n{settle}"));
        folder.run("build --format md").succeeds();
        assert_eq!(!Edition(folder).page("map").to_lowercase().contains("unclaimed"), is_claimed);
    }
}

/// The events of the players' copy after these turns, with `event` running at the opening. The sheet must agree.
fn known_events(event: &str, turns: &[&str]) -> Vec<toml::Value> {
    let turns: String = turns.iter().map(|turn| format!("{QUIET}{turn}\n")).collect();
    let folder = Folder::campaign(&format!("{OPENING}[[event]]\ntype = '{event}'\nin = 'Stagfall'\n{turns}"));
    folder.run("build --format md,html").succeeds();
    let copy: toml::Table = folder.read("out/html/campaign.toml").parse().unwrap();
    let events = copy.get("event").map_or(Vec::new(), |events| events.as_array().unwrap().clone());
    let sheet = Edition(folder).page("kingdom");
    let listed = sheet.matches("(goes on)").count() + sheet.matches("(spreads next month)").count();
    assert_eq!(listed, events.len(), "{sheet}");
    events
}

#[test]
fn the_end_of_an_open_event() {
    let plague = |turns: &[&str]| known_events("Plague", turns).len();
    let cure = "events = { type = 'Plague', roll = ['pass', 'pass'], dice = [1] }";
    assert_eq!(plague(&[cure]), 0);
    for secret in [
        "events = { type = 'Plague', roll = ['pass', 'pass'], dice = [1], hidden = true }",
        &format!("hidden = true\n{cure}"),
    ] {
        assert_eq!(plague(&[secret, ""]), 1, "{secret}");
        assert_eq!(plague(&[secret, "reveal = 'Plague'"]), 0, "{secret}");
        // A new plague in the same town takes its place.
        assert_eq!(plague(&[secret, cure]), 0, "{secret}");
    }
}

#[test]
fn the_progress_of_an_open_event() {
    let passes = |turns: &[&str]| known_events("Inquisition", turns)[0].get("passes").and_then(toml::Value::as_integer);
    let secret = "events = { type = 'Inquisition', roll = 'pass', hidden = true }";
    assert_eq!(passes(&["events = { type = 'Inquisition', roll = 'pass' }"]), Some(1));
    assert_eq!([passes(&[secret]), passes(&[secret, secret])], [None, None]);
    assert!(known_events("Inquisition", &[secret, "events = { type = 'Inquisition', roll = 'pass' }"]).is_empty());
}

#[test]
fn the_spread_of_an_open_event() {
    let spread = "claim = 'C5'\nevents = { type = 'Plague', roll = ['fail', 'fail'], dice = [1, 1] }";
    assert_eq!(known_events("Plague", &[spread]).len(), 2);
    let secret = &format!("hidden = true\n{spread}");
    assert_eq!(known_events("Plague", &[secret]).len(), 1);
    // Where it then strikes is as secret, though that entry is not marked.
    let both = "events = [{ type = 'Plague', in = 'Stagfall', roll = ['pass', 'pass'], dice = [1] }, \
                { type = 'Plague', hex = 'C5', roll = ['pass', 'fail'], dice = [1, 1] }]";
    assert!(known_events("Plague", &[secret, both]).is_empty());
}

#[test]
fn an_open_event_whose_place_is_lost() {
    let first = "claim = 'C5'\nevents = { type = 'Plague', roll = ['pass', 'fail'], dice = [1, 1] }";
    let plague = |hidden| known_events("Plague", &[first, &format!("abandon = {{ hex = 'C4', hidden = {hidden} }}")]);
    assert_eq!([plague(false).len(), plague(true).len()], [0, 1]);
}
