//! The 2d6 moves of `outpost`.

use crate::driver::{Folder, council};

/// Economy +2, Loyalty +1, Stability +2, Consumption 3 and 20 BP, before `turn`.
fn camp(unrest: i64, turn: &str) -> Folder {
    Folder::campaign(&format!(
        r#"rules = "outpost"
kingdom = {{ alignment = "LN", treasury = 20, unrest = {unrest} }}
hexes = {{ A = {{ terrain = "hills", claimed = true }}, B = {{ terrain = "hills", claimed = true }} }}
settlement = {{ name = "Camp", hex = "A", buildings = ["Smith", "Shrine"] }}
modifier = {{ economy = -1 }}
{}
[expect]
control_dc = 10
consumption = 3
economy = {}
loyalty = {}
stability = {}
[[turn]]
{turn}"#,
        council!(),
        2 - unrest,
        1 - unrest,
        2 - unrest,
    ))
}

/// Treasury and Unrest after a month that has no errors.
#[track_caller]
fn after(unrest: i64, turn: &str) -> (i64, i64) {
    let camp = camp(unrest, turn);
    camp.run("check").succeeds();
    let shown = camp.show();
    (shown["treasury"].as_i64().unwrap(), shown["unrest"].as_i64().unwrap())
}

fn upkeep(unrest: i64, roll: &str) -> (i64, i64) {
    after(unrest, &format!("income_roll = 'skip'\nstability_roll = {roll}"))
}

fn income(keys: &str) -> (i64, i64) {
    let taxes = if keys.contains("income_roll") { "" } else { "income_roll = 'skip'" };
    after(0, &format!("stability_roll = 'skip'\n{taxes}\n{keys}"))
}

#[test]
fn a_full_upkeep_calms_or_pays_and_a_miss_does_nothing() {
    assert_eq!(upkeep(0, "8"), (21, 0));
    assert_eq!(upkeep(2, "10"), (20, 1));
    assert_eq!(upkeep(0, "4"), (20, 0));
    assert_eq!(upkeep(0, "2"), (20, 0));
}

#[test]
fn a_partial_upkeep_does_only_what_is_chosen() {
    assert_eq!(upkeep(0, "{ roll = 5, choose = ['pay', 'restock'] }"), (17, 0));
    assert_eq!(upkeep(0, "{ roll = 'partial', choose = ['pay', 'restock'] }"), (17, 0));
    let turn = "income_roll = 'skip'\nstability_roll = { roll = 7, choose = ['restock', 'lose hex'] }
        lose = 'B'\nstock = 'Potion'\n#= size 1\n#= treasury 20";
    assert!(camp(0, turn).check_marks().diagnostics().is_empty());
}

#[test]
fn choices_are_asked_for_and_checked() {
    let month = |keys: &str| camp(0, &format!("income_roll = 'skip'\n{keys}"));
    month("stability_roll = 7").run("check").succeeds().complains("`choose`");
    month("stability_roll = { roll = 7, choose = ['pay', 'lose hex'] }").run("check").complains("`lose`");
    month("stability_roll = { roll = 7, choose = ['pay', 'pay'] } # error: bad-value").check_marks();
    month("stability_roll = { roll = 7, choose = ['pay', 'pray'] } # error: unknown-name").check_marks();
    month("stability_roll = { roll = 12, choose = ['pay', 'restock'] } # warning: no-effect").check_marks();
    month("stability_roll = 12\nstock = 'Potion' # error: blocked").check_marks();
    month("stability_roll = 13 # error: bad-value").check_marks();
}

#[test]
fn taxes_bring_5_2_or_nothing() {
    assert_eq!([8, 7, 5, 4].map(|roll| income(&format!("income_roll = {roll}")).0), [25, 22, 22, 20]);
}

#[test]
fn a_withdrawal_stirs_unrest_unless_it_misses() {
    let withdrawn = [9, 6, 5].map(|roll| income(&format!("withdraw = {{ bp = 3, roll = {roll} }}")));
    assert_eq!(withdrawn, [(17, 1), (17, 4), (20, 0)]);
}

#[test]
fn a_sale_brings_15_or_the_chosen_bargain() {
    let rolls = ["8", "7, choose = 'half'", "7, choose = 'best'", "4"];
    let sold = rolls.map(|roll| income(&format!("sell = {{ item = 'Loot', coins = 300, roll = {roll} }}")).0);
    assert_eq!(sold, [35, 28, 22, 20]);
    let twice = "stability_roll = 12\nincome_roll = 2\nsell = [{ roll = 12 },\n{ roll = 12 }] # error: monthly-limit";
    camp(0, twice).check_marks();
}

#[test]
fn forty_coins_make_a_bp() {
    assert_eq!(income("deposit = { coins = 130 }"), (23, 0));
}

#[test]
fn d20_rules_have_no_partial_success() {
    let text =
        "rules = 'kingmaker'\n[kingdom]\n[land]\nhexes = 1\n[[turn]]\nstability_roll = 'partial' # error: bad-value";
    Folder::campaign(text).check_marks();
}

#[test]
fn the_sheet_shows_the_moves_and_their_odds_in_place_of_a_dc() {
    let folder = camp(0, "stability_roll = 2\nincome_roll = 8");
    folder.run("build --format md").succeeds();
    let (sheet, month) = (folder.read("out/md/kingdom.md"), folder.read("out/md/chronicle/001.md"));
    // At +2, 15 of the 36 throws reach 10, and 6 fall short of 7.
    assert!(sheet.contains("full 42%, partial 42%, miss 17%") && sheet.contains("Sell all for 15 BP"), "{sheet}");
    assert!(month.contains("miss") && month.contains("full success"), "{month}");
    assert!(!sheet.contains("DC") && !month.contains("DC"));
}

#[test]
fn roll_throws_two_dice_and_stops_for_the_choices() {
    let mut stopped = 0;
    for seed in 1..=8 {
        let folder = camp(0, "");
        let asks = folder.run(&format!("roll --seed {seed}")).succeeds().stdout.contains("choose = ");
        let text = folder.read("campaign.toml");
        let upkeep = text.lines().find(|line| line.starts_with("stability_roll")).unwrap();
        assert_eq!((upkeep.contains("partial"), text.contains("income_roll")), (asks, !asks), "{text}");
        stopped += i32::from(asks);
    }
    assert!((1..8).contains(&stopped));
}

#[test]
fn the_upkeep_move_may_be_written_as_stability_but_a_d20_check_may_not() {
    let turn = |key: &str| format!("{key} = {{ roll = 7, choose = ['pay', 'restock'] }}\nincome_roll = 8");
    let short = camp(0, &turn("stability"));
    assert_eq!((short.errors().len(), short.show()), (0, camp(0, &turn("stability_roll")).show()));
    let d20 = "rules = 'kingmaker'\n[kingdom]\nalignment = 'N'\n[land]\nhexes = 1\n[[turn]]\nstability = 7";
    assert_eq!(Folder::campaign(d20).errors(), ["unknown-key"]);
}
