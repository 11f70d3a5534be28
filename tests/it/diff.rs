//! `diff`: which figures differ between two versions, from which month, and why.

use serde_json::{Value, json};

use crate::driver::{Folder, small_campaign};

/// The small campaign, with a copy as `old/campaign.toml`.
fn copied() -> Folder {
    let folder = small_campaign();
    folder.write("old/campaign.toml", folder.read("campaign.toml"));
    folder
}

/// Each figure of a month as "name figure old new: why old new line, …".
fn told(month: &Value) -> Vec<String> {
    let word = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let reason = |it: &Value| [&it["why"], &it["old"], &it["new"], &it["new_at"]["line"]].map(word).join(" ");
    let figure = |it: &Value| {
        let reasons: Vec<String> = it["reasons"].as_array().unwrap().iter().map(reason).collect();
        let holder = it.get("name").unwrap_or(&it["of"]);
        format!("{}: {}", [holder, &it["figure"], &it["old"], &it["new"]].map(word).join(" "), reasons.join(", "))
    };
    month["figures"].as_array().unwrap().iter().map(figure).collect()
}

#[test]
fn comments_stories_and_waivers_are_no_difference() {
    let folder = copied();
    folder.edit("campaign.toml", "[kingdom]", "# A note\nallow = 'blocked'\n[kingdom]").edit(
        "campaign.toml",
        "ford",
        "hill",
    );
    assert_eq!(folder.run("diff old").succeeds().stdout, "No figure differs.\n");
    let end = json!({ "turn": 2, "month": "Gozran 4711", "figures": [] });
    let same = json!({ "months": [], "end": end, "added": [], "removed": [] });
    assert_eq!(folder.run("diff old/campaign.toml . --json").json(), same);
}

#[test]
fn a_lasting_difference_is_told_in_its_month_with_its_line_and_again_at_the_end() {
    let folder = copied();
    folder.edit("campaign.toml", "played =", "adjust = { why = 'Ransom', treasury = -5 }\nplayed =");
    let diff = folder.run("diff old --json").succeeds().json();
    assert_eq!((diff["months"].as_array().unwrap().len(), &diff["months"][0]["turn"]), (1, &json!(1)));
    assert_eq!(told(&diff["months"][0]), ["kingdom treasury 50 45: Ransom 0 -5 15"]);
    assert_eq!(told(&diff["end"]), ["kingdom treasury 50 45: "]);
    folder.run("diff old").prints("Figures differ from Pharast 4711, turn 1.").prints("campaign.toml:15");
    folder.run("diff . old").prints("was at campaign.toml:15");
}

#[test]
fn a_term_is_told_once_and_so_is_its_end() {
    let folder = copied();
    let blessing = "adjust = { why = 'Blessing', in = 'Stagfall', defense = 2, next_months = 1 }\nplayed =";
    folder.edit("campaign.toml", "played =", blessing);
    let diff = folder.run("diff old --json").json();
    assert_eq!(told(&diff["months"][0]), ["Stagfall defense 0 2: Blessing 0 2 15"]);
    assert!(told(&diff["months"][1])[0].starts_with("Stagfall defense 0 0:"));
    folder.run("diff old").prints("every figure is the same again");

    let folder = copied();
    folder.edit("campaign.toml", "[[turn]]", "[[modifier]]\nin = 'Stagfall'\nwhy = 'Moat'\ndefense = 1\n[[turn]]");
    folder.edit("campaign.toml", "frost\"", "frost\"\nadjust = { why = 'Tower', in = 'Stagfall', defense = 3 }");
    let diff = folder.run("diff old --json").json();
    assert_eq!(told(&diff["months"][0]), ["Stagfall defense 0 1: Moat 0 1 13"]);
    assert_eq!(told(&diff["months"][1]), ["Stagfall defense 0 4: Tower 0 3 26"]);
    folder.run("diff old").prints("Figures differ from the opening.");
}

#[test]
fn of_several_alike_the_line_is_that_of_the_new_one() {
    let folder = copied();
    folder.edit("campaign.toml", "}]", "},\n{ type = \"Shop\", at = \"B1\" }]");
    let diff = folder.run("diff old --json").json();
    assert!(told(&diff["months"][0]).iter().any(|line| line.ends_with("Shop in Stagfall 1 2 12")), "{diff}");
}

#[test]
fn months_and_holdings_that_one_version_lacks_are_named() {
    let folder = copied();
    folder.write("campaign.toml", folder.read("campaign.toml") + "[[turn]]\n");
    folder.run("diff old").prints("No figure differs. Turn 3 is new.");
    folder.run("diff . old").prints("Turn 3 is gone.");
    folder.edit("campaign.toml", "[[turn]]", "[[settlement]]\nname = 'Tatzlford'\n[[turn]]");
    let figures = told(&folder.run("diff old --json").json()["end"]);
    assert_eq!(figures.iter().filter(|line| line.starts_with("Tatzlford")).count(), 1);
    assert!(figures.iter().any(|line| line.starts_with("Tatzlford population null")));
}

#[test]
fn a_manors_books_and_an_army_are_compared() {
    let old = "rules = ['cities-and-kings', 'villages-and-manors']\n[kingdom]\n[hexes]\nwood = 'forest'\n\
               [[manor]]\nname = 'Oakhold'\nhex = 'wood'\nadvanced = true\ntreasury = 4\n\
               [[army]]\nname = 'Guard'\nsize = 'medium'\ncr = 1\nhit_die = 10\nmorale = 1\n";
    let folder = Folder::campaign(&old.replace("treasury = 4", "treasury = 9").replace("morale = 1", "morale = 2"));
    let diff = folder.write("old.toml", old).run("diff old.toml --json").json();
    assert_eq!(told(&diff["months"][0]), ["Oakhold treasury 4 9: Opening position 4 9 9", "Guard morale 1 2: "]);
}

#[test]
fn a_version_that_cannot_be_read_is_named() {
    let folder = copied();
    folder.run("diff older").exits(2).complains("cannot read older");
    folder.edit("campaign.toml", "played =", "expect.size = 9\nplayed =");
    folder.run("diff old").exits(1).prints("No figure differs.").complains("The new version has 1 error");
    folder.run("diff . old").succeeds();
    folder.write("old/campaign.toml", "rules = ");
    folder.run("diff old").exits(1).complains("the old version cannot be read");
}
