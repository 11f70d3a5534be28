//! The slips of a GM's first evening: each gets one message, which says what to write.

use crate::driver::Folder;

const CAMPAIGN: &str = r#"rules = "kingmaker"
[kingdom]
name = "Greenmarch"
alignment = "NG"
treasury = 50
[leaders]
ruler = { name = "Ysolde", cha = 14 }
treasurer = 2
[edicts]
promotion = "none"
[hexes]
B2 = { terrain = "hills", claimed = true }
B3 = { terrain = "hills", claimed = true }
[[settlement]]
name = "Stagfall"
hex = "B2"
[[turn]]
stability_roll = 20
income_roll = 20
"#;

#[track_caller]
fn assert_advice(campaign: &str, advice: &str) {
    let folder = Folder::campaign(campaign);
    folder.run("check").exits(1).complains(advice).complains("Found 1 error.");
}

#[test]
fn a_slip_in_a_turn_is_told_what_to_write() {
    for (slip, advice) in [
        ("unrest = 2", "unrest = 2 }`"),
        ("loyalty = 2", "loyalty = 2, next_months = 3 }`"),
        ("taxation = 'light'", "`edicts = { taxation = 'light' }`"),
        ("general = 'Oda'", "`leaders = { general = 'Oda' }`"),
        ("farm = 'B3'", "`improve = { type = \"farm\", hex = 'B3' }`"),
        ("build = 'Farm'", "`improve = { type = \"Farm\", hex = \"B2\" }`"),
        ("improve = { type = 'Smith', hex = 'B3' }", "`build = \"Smith\"`"),
        ("buildings = 'Smith'", "`build"),
        ("roll = 'pass'", "goes inside its entry"),
        ("loot = 5", "`grant = {"),
        ("events = { type = 'Good Weather', bp = 10 }", "`adjust = {"),
        ("secret = 'yes'", "`hidden = true`"),
        ("event_roll = 43", "the d% is not kept"),
        ("events = 'none'", "`events = []`"),
        ("adjust = { why = 'A gift', bp = 5 }", "did you mean `treasury`?"),
        ("improve = 'road'", "does not say in which hex"),
        ("settle = 'Fordham'", "does not say in which hex"),
        ("[turn]", "write `[[turn]]`"),
        ("[edicts]\ntaxation = 'light'", "as in [turn.edicts]"),
        ("draft = True", "small letters: true"),
        ("build = ['Smith' 'House']", "a comma is missing"),
        ("build = { \"Smith\", \"House\" }", "use square brackets"),
        ("story = \"The \"Stag\" burned.\"", "a quote inside the text"),
        ("story = '{{ treasury }} BP'", "did you mean `kingdom.treasury`?"),
        ("xyzzy = 1", "most turns need only"),
        ("[[turns]]", "did you mean `turn`?"),
        ("[[army]]\nname = 'Paltry Militia'", "`recruit = …`"),
    ] {
        assert_advice(&format!("{CAMPAIGN}{slip}\n"), advice);
    }
}

#[test]
fn a_slip_in_the_opening_is_told_what_to_write() {
    for (right, slip, advice) in [
        ("treasury = 50", "size = 5", "`[land]`, then `hexes = 5`"),
        ("treasury = 50", "economy = 5", "`[expect]`"),
        ("treasury = 50", "taxation = 'light'", "under [edicts]"),
        ("kingmaker", "pathfinder", "kingmaker, "),
        ("cha = 14", "charisma = 14", "did you mean `cha`?"),
        ("claimed = true", "claimed = true, road = true", "`has = [\"road\"]`"),
    ] {
        assert_advice(&CAMPAIGN.replacen(right, slip, 1), advice);
    }
}

#[test]
fn a_forgotten_roll_names_the_turn_to_roll() {
    let campaign = CAMPAIGN.replace("treasury = 50", "treasury = 50\nfirst_turn = 31").replace("income_roll = 20", "");
    assert_advice(&format!("{campaign}[[turn]]\nstability_roll = 20\nincome_roll = 20\n"), "roll --turn 31`");
}

#[test]
fn a_reserve_whose_garrison_is_not_named_is_only_a_warning() {
    let reserve = "[[army]]\nname = 'Militia (Large)'\nactive = false\n[[turn]]";
    let folder = Folder::campaign(&CAMPAIGN.replace("kingmaker", "ultimate-campaign").replace("[[turn]]", reserve));
    folder.run("check").succeeds().complains("warning[needs-building]");
}
