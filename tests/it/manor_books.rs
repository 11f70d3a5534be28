//! Manors that keep their own books and play their own month.

use crate::driver::Folder;
use crate::manors::{QUIET, THRIVING, oakhold, thriving_village};

const OWN: &str = "[[turn.manor]]\nname = 'Oakhold'\n";
const SKIP: &str = "stability_roll = 'skip'\nincome_roll = 'skip'\nconsumption = 'skip'\n";

/// DC 15, Economy +3 with the ruler's bonus counted twice, Stability +2, and Consumption 2.
fn manor(books: &str, months: &[&str]) -> Folder {
    let months: String = months.iter().map(|keys| format!("{QUIET}{OWN}{keys}\n")).collect();
    let village = "name = 'Oakley'\nbuildings = [{ type = 'House', count = 9 }, 'Well', 'Smith']";
    let leaders = "leaders = { ruler = { name = 'Edric', bonus = 1 }, councilor = { name = 'Maud', bonus = 0 } }";
    oakhold(
        "terrain = 'forest'",
        &format!("advanced = true\n{books}\n{leaders}\n[[manor.village]]\n{village}\n{months}"),
    )
}

/// The manor's Treasury and Unrest after months that have no errors.
#[track_caller]
fn books(opening: &str, months: &[&str]) -> (i64, i64) {
    let folder = manor(opening, months);
    assert_eq!(folder.run("check").succeeds().stderr.matches("open-turn").count(), 0);
    let own = &folder.show()["manors"][0];
    (own["treasury"].as_i64().unwrap(), own["unrest"].as_i64().unwrap())
}

#[test]
fn a_free_manor_climbs_by_its_own_turns_to_dc_45() {
    let mut text = "rules = ['kingmaker', 'villages-and-manors']\n[kingdom]\n[hexes]\nwood = 'forest'
        [[manor]]\nname = 'Oakhold'\nhex = 'wood'\nadvanced = true\ntreasury = 327\nleaders = { ruler = 0 }\n"
        .to_owned();
    let mut month = |keys: &str| text += &format!("[[turn]]\n{OWN}{SKIP}loyalty_roll = 20\n{keys}\n");
    for (village, seat) in [("Oakley", Some("Manor House")), ("Ashby", Some("Castle")), ("Elmstead", None)] {
        month(&format!("settle = '{village}'"));
        month("");
        let entry = |building: &str| format!("{{ type = '{building}', in = '{village}' }}");
        for (position, (building, needs_house)) in THRIVING.into_iter().enumerate() {
            if position < 13 && !needs_house {
                month(&format!("build = {}", entry("House")));
            }
            month(&format!(
                "build = [{}{}]",
                if needs_house { entry("House") + ", " } else { String::new() },
                entry(building)
            ));
        }
        seat.into_iter().flat_map(|seat| [format!("build = '{seat}'"), String::new()]).for_each(|keys| month(&keys));
    }
    // Consumption: 3 for each village's 13 houses and 3 for the castle, less 1 for each 1,000 of 3 × 3,500 gp.
    text += "#= manors.0.control_dc 45\n#= manors.0.treasury 0\n#= manors.0.economy 36\n#= manors.0.consumption 2
#= manors.0.fully_supported true\n#= manors.0.in_kingdom false\n#= treasury 0\n#= unrest 0";
    assert!(Folder::campaign(&text).check_marks().diagnostics().is_empty());
}

#[test]
fn its_month_runs_against_its_own_dc() {
    assert_eq!(books("treasury = 10", &["stability_roll = 13\nincome_roll = 12"]), (10 + 1 - 2 + 3, 0));
    assert_eq!(books("treasury = 10", &["stability_roll = 8\nincome_roll = 13"]), (8, 2));
    assert_eq!(
        books("treasury = 10", &["stability_roll = 12\nincome_roll = { roll = 20, dice = [5] }"]),
        (8 + 4 + 5, 0)
    );
    assert_eq!(books("treasury = 1", &["stability_roll = 12\nincome_roll = 2"]), (-1, 2));
}

#[test]
fn its_unrest_reaches_the_kingdom_and_the_kingdoms_does_not_reach_it() {
    let folder = manor(
        "unrest = 3\n#= unrest 6\n#= manors.0.unrest 2\n#= manors.0.economy 1",
        &[&format!("{SKIP}build = 'House'\nadjust = {{ treasury = 1 }}")],
    );
    folder.edit("campaign.toml", "treasury = 1000", "treasury = 1000, unrest = 4").edit(
        "campaign.toml",
        "advanced = true",
        "advanced = true\ntreasury = 1",
    );
    folder.check_marks().run("ledger --in Oakhold").prints("House in Oakley");
    folder.run("explain control_dc --in Oakhold").prints("Control DC is 15");
}

#[test]
fn a_hoard_calls_for_a_loyalty_check_and_doubles_the_unrest_of_events() {
    assert_eq!(books("treasury = 21", &[&format!("{SKIP}loyalty_roll = 14")]), (21, 2));
    assert_eq!(books("treasury = 21", &[&format!("{SKIP}loyalty_roll = 15")]), (21, 0));
    let feud = format!("{SKIP}loyalty_roll = 15\nevents = {{ type = 'Feud', roll = 2, dice = [3] }}");
    assert_eq!([books("treasury = 20", &[&feud]).1, books("treasury = 21", &[&feud]).1], [3, 6]);
}

#[test]
fn an_event_with_no_words_of_its_own_is_told_of_the_manor() {
    let spate = |roll| format!("{SKIP}events = {{ type = 'Spate', roll = {roll} }}");
    let house = "[house.events.Spate]\nchecks = 'stability'\noutcomes = [{ effects = { unrest = 1 } }, {}]";
    let folder = manor("", &[&spate(20), &spate(1)]);
    folder.edit("campaign.toml", "[[manor]]", &format!("{house}\n[[manor]]"));
    folder.run("build --format md").succeeds();
    assert!(folder.read("out/md/chronicle/001.md").contains("The manor rose to the occasion."));
    assert!(folder.read("out/md/chronicle/002.md").contains("The manor was found wanting."));
}

#[test]
fn a_monster_costs_the_kingdom_no_hex() {
    let attack = format!(
        "{SKIP}events = {{ type = 'Monster Attack', in = 'Oakley', roll = 2 }}\n#= size 1\n#= manors.0.unrest 7"
    );
    manor("unrest = 3", &[&attack]).check_marks();
}

#[test]
fn a_tax_holiday_spares_the_next_upkeep() {
    let holiday = "stability_roll = 'skip'\nconsumption = 0\ntax_holiday = true";
    assert_eq!(books("treasury = -5\nunrest = 4", &[holiday]), (-4, 5));
    // 13 + 2 passes only without the Unrest, and the debt adds none.
    assert_eq!(books("treasury = -5\nunrest = 4", &[holiday, "stability_roll = 13\nincome_roll = 2"]), (-6, 4));
    manor("treasury = 5", &["stability_roll = 'skip'\ntax_holiday = true # error: blocked"]).check_marks();
}

#[test]
fn a_deputy_rules_for_two_months() {
    let away = format!("{SKIP}absent = 'ruler'\ndeputy = 'Maud'");
    assert_eq!([2, 3].map(|months| books("", &vec![&*away; months]).1), [0, 4]);
    assert_eq!(books("", &[&away, &away, SKIP, &away]).1, 0);
    manor(
        "treasury = 5",
        &[&format!("{SKIP}absent = 'ruler'\nbuild = 'House' # error: role-vacant\n#= manors.0.unrest 3")],
    )
    .check_marks();
    manor("", &[&format!("{SKIP}leaders = {{ sheriff = 'Hob' }} # error: needs-size")]).check_marks();
}

#[test]
fn it_builds_one_structure_a_month_and_no_duplicates() {
    let month = |build: &str| manor("treasury = 20", &[&format!("{SKIP}build = {build}")]).check_marks().show();
    month("['House', 'Inn']");
    month("['House',\n'Library'] # error: monthly-limit");
    month("'Smith' # error: building-limit");
    let kingdom_builds = manor("", &[SKIP]);
    kingdom_builds.edit(
        "campaign.toml",
        "[[turn]]",
        "[[turn]]\nbuild = { type = 'House', in = 'Oakley' } # error: blocked",
    );
    kingdom_builds.check_marks();
}

#[test]
fn a_large_building_takes_two_months_and_half_its_price_in_each() {
    let (center, smith) = (format!("{SKIP}build = 'Village Center'"), format!("{SKIP}build = 'Smith'"));
    manor("treasury = 20\n#= manors.0.treasury 14\n#= manors.0.villages.0.loyalty 0", &[&center]).check_marks();
    manor("treasury = 20\n#= manors.0.treasury 8\n#= manors.0.villages.0.loyalty 1", &[&center, SKIP]).check_marks();
    manor("treasury = 20", &[&center, &format!("{smith} # error: monthly-limit")]).check_marks();
    // The Center halves a Smith, so there may be three.
    assert_eq!(books("treasury = 20", &[&center, SKIP, &smith, &smith]), (4, 0));
    manor("treasury = 20", &[&center, SKIP, &smith, &smith, &format!("{smith} # error: building-limit")]).check_marks();
}

#[test]
fn troops_need_quarters_and_eat() {
    manor("", &[&format!("{SKIP}troops = 1 # error: needs-building")]).check_marks();
    let marks = "#= manors.0.consumption 6\n#= manors.0.loyalty 2\n#= manors.0.offense 2\n#= manors.0.defense 5";
    manor("treasury = 5", &[&format!("{SKIP}build = 'Barracks'\ntroops = 2\n{marks}")]).check_marks();
}

#[test]
fn only_a_villages_own_item_pays_the_manor() {
    let (shrine, stock) = (format!("{SKIP}build = 'Shrine'"), "stock = { item = 'Potion', gp = 300 }");
    for (item, own, kingdom) in [("Potion", 1, 1000), ("Scroll", 0, 1001)] {
        let sale = format!(
            "{SKIP}{stock}\nsell = {{ item = '{item}', roll = 20 }}\n#= treasury {kingdom}\n#= manors.0.treasury {own}"
        );
        manor("treasury = 4", &[&shrine, &sale]).check_marks();
    }
    manor("treasury = 4", &[&shrine, &format!("{SKIP}stock = {{ item = 'Rod', gp = 4100 }} # error: no-market")])
        .check_marks();
}

#[test]
fn a_supported_castle_pays_its_tribute_from_its_own_treasury() {
    let villages = ["Oakley", "Ashby", "Elmstead"].map(thriving_village).concat();
    let opening = format!("advanced = true\ntreasury = 9\nseat = 'castle'\nleaders = {{ ruler = 0 }}\n{villages}");
    let marks = "#= manors.0.treasury 7\n#= treasury 1002\n#= consumption 3";
    oakhold("terrain = 'forest'", &format!("{opening}{QUIET}{OWN}{SKIP}{marks}")).check_marks();
}

#[test]
fn the_kingdom_can_give_a_manor_its_own_books() {
    let month =
        |keys: &str| oakhold("terrain = 'forest'", &format!("village = 'Oakley'\n{QUIET}[[turn.manor]]\n{keys}"));
    let keys = "name = 'Oakhold'\nadvanced = true\ngrant = 5\nleaders = { ruler = 2, Oakley = 1 }\nbuild = 'House'\nincome_roll = 2";
    month(&format!("{keys}\n#= treasury 995\n#= manors.0.treasury 4\n#= manors.0.villages.0.economy 3")).check_marks();
    month("name = 'Oakhold' # error: bad-value\nbuild = 'House'").check_marks();
    month("name = 'Oakholt' # error: unknown-name").check_marks();
}

#[test]
fn roll_plays_every_manors_month_into_the_file() {
    let second = "[[manor]]\nname = 'Fen End'\nadvanced = true\nleaders = { ruler = 4 }\nvillage = { name = 'Reed', water = 'east' }";
    // Bonuses this large keep Unrest from costing the kingdom a hex, which would stop the dice.
    let calm = ["", "in = 'Oakhold'", "in = 'Fen End'"]
        .map(|of| format!("\n[[modifier]]\nstability = 40\nloyalty = 40\n{of}"));
    let calm = &calm.concat();
    let folder = manor("treasury = 30", &[]);
    folder.write("campaign.toml", folder.read("campaign.toml") + second + calm);
    for seed in 1..=6 {
        folder.run(&format!("roll --next --seed {seed}")).prints("Upkeep in Oakhold").prints("Income in Fen End");
    }
    assert_eq!(folder.read("campaign.toml").matches("[[turn.manor]]").count(), 12);
    assert!(folder.diagnostics().iter().all(|found| found["code"] != "open-turn" && found["code"] != "missing-roll"));
}

#[test]
fn options_and_forecast_answer_for_a_manor() {
    let folder = manor("treasury = 19", &[SKIP]);
    let offers = folder.run("options --in Oakhold --json").json()["build"].as_array().unwrap().clone();
    let offer = |kind: &str| offers.iter().find(|offer| offer["type"] == kind);
    let center = offer("Village Center").unwrap();
    assert_eq!([&center["cost"], &center["months"], &center["changes"]["loyalty"]], [12, 2, 1]);
    assert!(["Smith", "Tenement", "Mill", "Manor House"].iter().all(|kind| offer(kind).is_none()));
    for offer in offers.iter().step_by(4) {
        manor("treasury = 19", &[&format!("{SKIP}build = {}", offer["toml"].as_str().unwrap())])
            .run("check")
            .succeeds();
    }
    assert_eq!(folder.run("options --json").json()["build"].as_array().unwrap().len(), 0);

    // Stability +2 against DC 15 passes on 13 or more.
    let forecast = folder.run("forecast --in Oakhold --months 1 --runs 400 --seed 1 --json").json();
    assert_eq!((&forecast["checks"][0]["dc"], &forecast["checks"][0]["pass"]), (&15.into(), &0.4.into()));
    assert!((17..=22).contains(&forecast["months"][0]["treasury"]["median"].as_i64().unwrap()));
}

#[test]
fn a_manor_spends_a_grant_from_elsewhere_in_the_month_that_brings_it() {
    let loot = format!("{SKIP}grant = {{ why = 'Loot', bp = 5 }}\nbuild = 'House'");
    // A House is 1 BP, and no kingdom pays.
    assert_eq!(books("treasury = 0", &[&loot]).0, 4);
    let treasury = |month: &str| manor("treasury = 0", &[month]).show()["treasury"].clone();
    assert_eq!(treasury(&loot), treasury(SKIP));
    manor("", &[&format!("{SKIP}grant = {{ bp = 5 }}")]).run("check").exits(1).complains("`why`");
}

#[test]
fn an_event_that_is_still_running_builds_in_both_editions() {
    let folder = manor("", &[&format!("{SKIP}events = {{ type = 'Bandit Activity', roll = 'fail', dice = [2] }}")]);
    for (command, out) in [("build", "out"), ("build --gm", "out-gm")] {
        folder.run(command).succeeds();
        assert!(folder.read(&format!("{out}/md/manors/oakhold.md")).contains("Bandit Activity"));
        assert!(folder.has(&format!("{out}/pdf/turn-sheet.pdf")));
    }
}

#[test]
fn a_hidden_manors_modifiers_come_to_light_with_it_unless_they_are_hidden_themselves() {
    for hidden in [false, true] {
        let event = format!("{SKIP}events = {{ type = 'Good Weather', hidden = {hidden} }}");
        let folder = manor("hidden = true", &[&event]);
        let later = "[[turn]]\nreveal = 'Oakhold'\nstability_roll = 'skip'\nincome_roll = 'skip'\n";
        let lasting = "[house.events.'Good Weather']\nfirst = [{ economy = 3 }]\n";
        let text = folder.read("campaign.toml").replacen("[[turn]]", &format!("{lasting}[[turn]]"), 1);
        folder.write("campaign.toml", format!("{text}{later}{OWN}{SKIP}"));
        folder.run("build --format md").succeeds();
        let page = folder.read("out/md/manors/oakhold.md");
        assert_eq!(page.contains("| Other"), hidden, "{page}");
    }
}
