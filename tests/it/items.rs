//! `domesday items`, and house rules for its tables.

use serde_json::json;

use crate::driver::Folder;

fn with_tables(tables: &str) -> Folder {
    Folder::campaign(&format!("rules = \"kingmaker\"\nkingdom.name = \"K\"\n[house.item_tables]\n{tables}\n"))
}

#[test]
fn a_seed_gives_the_same_items_with_or_without_a_campaign() {
    let command = "items --class major --count 300 --seed 4 --json";
    let answer = Folder::empty().run(command).succeeds().json();
    assert_eq!(with_tables("").run(command).succeeds().json(), answer);
    assert_ne!(Folder::empty().run("items --class major --count 300 --seed 5 --json").json(), answer);

    let items = answer["items"].as_array().unwrap();
    let mut kinds: Vec<&str> = items.iter().map(|item| item["kind"].as_str().unwrap()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(items.len(), 300);
    assert_eq!(kinds, ["armor", "potion", "ring", "rod", "scroll", "staff", "wand", "weapon", "wondrous"]);
}

#[test]
fn a_house_rule_replaces_a_table() {
    let folder = with_tables(
        "kinds = { replace = true, ring = { minor = 1 } }\n\
         ring = { replace = true, \"ring of the stag\" = { minor = 1, gp = 3500 } }",
    );
    assert_eq!(folder.run("items --class minor --count 2").succeeds().stdout, "ring of the stag, 3,500 gp\n".repeat(2));
    let wanted = json!({ "items": [{ "item": "ring of the stag", "kind": "ring", "class": "minor", "gp": 3500 }] });
    assert_eq!(folder.run("items --class minor --json").json(), wanted);
    folder.run("items --class major").exits(2).complains("no major item");
}

#[test]
fn a_rule_file_adds_changes_and_removes_rows() {
    let folder = Folder::campaign("rules = [\"kingmaker\", \"rings.toml\"]\nkingdom.name = \"K\"\n");
    folder.write(
        "rings.toml",
        "[item_tables]\nkinds = { replace = true, ring = { minor = 1 } }\n[item_tables.ring]\n\
         \"ring of the stag\" = { minor = [101, 120], gp = 3500 }\n\"Ring of Climbing\".gp = 900\n\
         \"ring of protection +1\".remove = true\n",
    );
    let run = folder.run("items --class minor --count 200 --seed 1");
    run.succeeds().prints("ring of the stag, 3,500").prints("ring of climbing, 900").prints("ring of jumping, 2,500");
    assert!(!run.stdout.contains("protection +1"));
}

#[test]
fn check_finds_a_bad_row() {
    with_tables(
        "ring.a = { minor = [1, 5] } # error: bad-value\n\
         ring.b = { gp = 5 } # error: bad-value\n\
         ring.c = { minor = [5, 1], gp = 5 } # error: bad-value\n\
         kinds.hat = { minor = 1 } # error: unknown-name",
    )
    .check_marks();
}
