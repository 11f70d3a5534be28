use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;
use crate::answer::plan::Plan;
use crate::campaign::edit::{FileEdit, apply};
use crate::source::Sources;

const REALM: &str = "rules = 'ultimate-campaign'\nallow = ['role-vacant']\nmap = {}\n\
    kingdom = { name = 'Greenmarch', alignment = 'N', start = 'Pharast 4711', treasury = 40 }\n\
    hexes.B2 = { terrain = 'plains', claimed = true }\nhexes.B3 = 'plains'\nhexes.F9 = 'plains'\n\
    [[settlement]]\nname = 'Stagfall'\nhex = 'B2'\n";

fn open(text: &str) -> Project {
    Project::open(BTreeMap::from([("campaign.toml".into(), text.into())]), "campaign.toml").unwrap()
}

fn month(project: &Project, gm: bool) -> OpenMonth<'_> {
    OpenMonth::of(project, gm).ok().unwrap()
}

fn offers(text: &str, at: Value) -> Value {
    json!(month(&open(text), false).offers(&serde_json::from_value(at).unwrap()).unwrap())
}

fn lot(lot: &str) -> Value {
    json!({ "kind": "lot", "settlement": "Stagfall", "district": 0, "lot": lot })
}

fn named<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array().unwrap().iter().find(|it| it["name"] == name)
}

fn changed(change: FileEdit) -> String {
    apply(change.old.unwrap(), &change.edits)
}

fn taking(text: &str, at: Value, name: &str) -> String {
    let entry = named(&offers(text, at)["offers"], name).expect(name)["ways"][0]["entry"].clone();
    changed(add(&open(text), &serde_json::from_value(entry).unwrap()).ok().unwrap())
}

#[test]
fn a_house_makes_the_inn_beside_it_legal() {
    let refused = offers(REALM, lot("A2"));
    assert!(named(&refused["refused"], "Inn").unwrap()["reasons"][0].as_str().unwrap().contains("House"));
    let text = taking(&taking(REALM, lot("A1"), "House"), lot("A2"), "Inn");
    let lines = "[[turn]] # Pharast 4711\nbuild = [\n  { type = \"House\", in = \"Stagfall\", at = \"A1\" },\n  \
                 { type = \"Inn\", in = \"Stagfall\", at = \"A2\" },\n]\n";
    assert_eq!(text, format!("{REALM}\n{lines}"));

    // A House costs 3 BP, and is outside the limit. An Inn costs 10, for Economy +1 and Loyalty +1.
    let planner = json!(month(&open(&text), false).planner());
    let change = |name| {
        named(&planner["figures"], name).map(|it| it["after"].as_i64().unwrap() - it["before"].as_i64().unwrap())
    };
    assert_eq!(["Treasury", "Stability"].map(change), [Some(-13), Some(change("Economy").unwrap() - 1)]);
    assert_eq!(*named(&planner["limits"], "Buildings").unwrap(), json!({ "name": "Buildings", "left": 0, "most": 1 }));
    assert_eq!(planner["steps"][1]["label"], "Build Inn in Stagfall at A2");
    assert_eq!(named(&planner["settlements"][0]["districts"][0]["picture"]["spots"], "A2").unwrap()["about"], "Inn");

    let without_house = changed(month(&open(&text), false).remove(0).unwrap());
    let planner = json!(month(&open(&without_house), false).planner());
    assert!(planner["steps"][0]["problems"][0].as_str().unwrap().contains("House"));
    assert_eq!(
        changed(month(&open(&without_house), false).remove(0).unwrap()),
        format!("{REALM}\n[[turn]] # Pharast 4711\n")
    );
}

#[test]
fn a_hex_is_claimed_only_beside_the_realm() {
    let hex = |label| json!({ "kind": "hex", "hex": label });
    assert_eq!(offers(REALM, hex("F9"))["offers"], json!([]));
    let claim = offers(REALM, hex("B3"))["offers"][0]["name"].as_str().unwrap().to_owned();
    let text = taking(REALM, hex("B3"), &claim);
    assert!(text.ends_with("claim = [\"B3\"]\n"), "{text}");
    assert!(named(&offers(&text, hex("B3"))["offers"], "Road").is_some());
}

#[test]
fn an_edict_that_is_changed_twice_has_one_level() {
    let edicts = || json!({ "kind": "edicts" });
    let text = taking(&taking(REALM, edicts(), "Taxation: light"), edicts(), "Taxation: heavy");
    assert!(text.ends_with("edicts = { taxation = \"heavy\" }\n"), "{text}");
}

#[test]
fn the_players_see_nothing_hidden_and_cannot_take_it_out() {
    let den = "{ type = 'Tenement', at = 'C3', name = 'The Den', hidden = true }";
    let text = format!(
        "{REALM}buildings = [{{ type = 'Shrine', at = 'F6', hidden = true }}]\n[[turn]]\nbuild = [{den}, 'House']\n"
    );
    let project = open(&text);
    let seen = |gm| format!("{}", json!(month(&project, gm).planner()));
    for secret in ["The Den", "Shrine"] {
        assert!(seen(true).contains(secret) && !seen(false).contains(secret), "{secret}");
    }
    for turn in [
        "hidden = true\nbuild = { type = 'House', name = 'The Den' }",
        "claim = { hex = 'B3', town = { name = 'Ford', secret = 'The Den' } }",
    ] {
        let project = open(&format!("{REALM}[[turn]]\n{turn}"));
        assert!(!json!(month(&project, false).planner()).to_string().contains("The Den"), "{turn}");
    }
    assert!(named(&offers(&text, lot("F6"))["offers"], "Park").is_some());
    assert!(changed(month(&project, false).remove(0).unwrap()).ends_with(&format!("build = [{den}]\n")));
}

#[test]
fn the_open_month_is_the_first_that_is_unfinished_or_a_draft() {
    let played = "[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\ngrant = 5\n";
    let (unfinished, draft) = ("[[turn]]\ngrant = 100\n", &format!("{played}draft = true\n")[..]);
    for (turns, is_draft) in [
        (&[played][..], false),
        (&[played, unfinished], false),
        (&[played, unfinished, played], false),
        (&[played, unfinished, draft], false),
        (&[played, draft, unfinished], true),
    ] {
        let project = open(&format!("{REALM}{}", turns.concat()));
        let treasury = replay::replay(project.content.as_ref().unwrap(), 1).kingdom.treasury;
        for month in [true, false].map(|gm| month(&project, gm)) {
            assert_eq!((month.index, month.before.months.len(), month.before.kingdom.treasury), (1, 1, treasury));
            let planner = month.planner();
            assert_eq!((planner.turn, planner.is_draft), (2, is_draft), "{turns:?}");
        }
    }
}

#[test]
fn whatever_is_offered_in_an_example_can_be_added_and_sent_as_a_plan() {
    for name in ["cinder-gap", "harrowdown", "kestrel-march", "skerrow"] {
        let text =
            std::fs::read_to_string(format!("{}/campaigns/{name}/campaign.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (project, mut tried) = (open(&text), std::collections::HashSet::new());
        let planner = json!(month(&project, true).planner());
        let towns = planner["settlements"].as_array().unwrap().iter();
        let towns = towns.map(|town| json!({ "kind": "settlement", "settlement": town["name"] }));
        for at in towns.chain(["land", "edicts", "other"].map(|kind| json!({ "kind": kind }))) {
            for offer in offers(&text, at)["offers"].as_array().unwrap() {
                let entry: Entry = serde_json::from_value(offer["ways"][0]["entry"].clone()).unwrap();
                let mut plan = Sources::default();
                plan.add("plan", None, format!("{} = {}", entry.key, entry.toml));
                assert!(Plan::read(&plan, project.content.as_ref().unwrap()).is_ok(), "{name}: {}", entry.toml);
                if tried.insert((entry.key.clone(), entry.manor.clone())) {
                    let after = json!(month(&open(&changed(add(&project, &entry).ok().unwrap())), true).planner());
                    let steps = |planner: &Value| planner["steps"].as_array().unwrap().len();
                    assert_eq!(steps(&after), steps(&planner) + 1, "{name}: {}", entry.toml);
                }
            }
        }
        assert!(!tried.is_empty(), "{name}");
    }
}
