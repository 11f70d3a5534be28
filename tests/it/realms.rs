//! Diplomacy, trade, exploration, vassals, independence and union, in the kingdom of `special_edicts`.
//!
//! An envoy to Ost faces DC 26: 10, 4 and 2 for the two sizes, and 10 for indifference.

use crate::special_edicts::{PLAIN, Setup, passing};

const EMBASSY: Setup = Setup { ost: "relation = \"embassy\"\neconomy = 47\nstability = 30", ..PLAIN };
const TREATY: Setup = Setup { ost: "relation = \"treaty\"\neconomy = 47\nstability = 30", ..PLAIN };

fn envoy(seek: &str, rest: &str) -> String {
    format!(r#"diplomacy = {{ with = "Ost", seek = "{seek}", bonus = 10, {rest} }}"#)
}

#[test]
fn the_dc_of_diplomacy_adds_up_its_terms() {
    let ask = envoy("embassy", "cost = 0");
    PLAIN.lacks(&[&ask], "Diplomacy +10 against DC 26");
    PLAIN.lacks(&[&envoy("embassy", "gifts = 3")], "against DC 23");
    Setup { ost: "alignment = \"LE\"\nattitude = \"hostile\"", ..PLAIN }.lacks(&[&ask], "against DC 46");
    let folder = Setup { ost: "alignment = \"CG\"\nattitude = \"helpful\"", ..PLAIN }.play(&[&ask]);
    folder.edit("campaign.toml", "alignment = \"N\"", "alignment = \"LG\"").edit(
        "campaign.toml",
        "infamy = 10",
        "infamy = 14",
    );
    folder.run("check").complains("against DC 35");
    folder.edit("campaign.toml", r#", "uc-fame""#, "").run("check").complains("against DC 31");
}

#[test]
fn third_realms_change_the_dc() {
    let cases = [
        ("allies", "alliance", -8),
        ("allies", "treaty", -4),
        ("allies", "embassy", 0),
        ("treaties", "treaty", -2),
        ("enemies", "embassy", 2),
        ("enemies", "treaty", 5),
        ("enemies", "alliance", 10),
    ];
    for (theirs, ours, change) in cases {
        let (ost, more) =
            (format!("{theirs} = \"West\""), format!("[[realm]]\nname = \"West\"\nrelation = \"{ours}\""));
        Setup { ost: &ost, more: &more, ..PLAIN }
            .lacks(&[&envoy("embassy", "cost = 0")], &format!("DC {}", 26 + change));
    }
}

#[test]
fn an_embassy_has_four_outcomes() {
    let cases = [
        (31, "treasury -3, fame +1", ["embassy", "friendly"]),
        (26, "treasury -3", ["embassy", "indifferent"]),
        (22, "treasury -3", ["none", "indifferent"]),
        (21, "treasury -3, fame -1", ["none", "unfriendly"]),
    ];
    for (total, changes, fields) in cases {
        let turn = envoy("embassy", &format!("total = {total}, dice = [3]"));
        assert_eq!(PLAIN.changes(&[&turn]), changes);
        assert_eq!(["relation", "attitude"].map(|field| PLAIN.ost(&[&turn], field)), fields);
    }
}

#[test]
fn a_refusal_holds_for_a_year_and_diplomacy_needs_a_grand_diplomat() {
    let ask = envoy("embassy", "cost = 0, roll = 15");
    let after = |idle: usize| [vec![&*ask], vec![""; idle], vec![&*ask]].concat();
    PLAIN.refuses(&after(10), "blocked");
    assert_eq!(PLAIN.changes(&after(11)), "");
    PLAIN.refuses(&[&format!("absent = \"grand diplomat\"\n{ask}")], "role-vacant");
    PLAIN.refuses(&[&envoy("treaty", "cost = 0, roll = [2, 2, 2]")], "needs-relation");
}

#[test]
fn a_threat_adds_infamy_to_the_check_and_may_end_in_war() {
    PLAIN.lacks(&[&envoy("threat", "cost = 0")], "Intimidate +20 against DC 26");
    let threat = |die| envoy("threat", &format!("cost = 0, roll = {die}"));
    assert_eq!([6, 5, 1].map(|die| PLAIN.changes(&[&threat(die)])), ["infamy +1", "infamy +2", "infamy +3"]);
    assert_eq!([5, 1].map(|die| PLAIN.ost(&[&threat(die)], "at_war")), [false, true]);
}

#[test]
fn a_house_for_the_embassy_gives_its_own_figures_and_more() {
    // A Mansion costs 10 BP and gives Stability +1.
    let buy = r#"embassies = { in = "Ost", type = "Mansion" }"#;
    assert_eq!(EMBASSY.changes(&[buy]), "treasury -10, economy +2, stability +1, consumption +1");
    EMBASSY.refuses(&[r#"embassies = { in = "Ost", type = "Inn" }"#], "needs-building");
    PLAIN.refuses(&[buy], "needs-relation");
}

#[test]
fn a_treaty_gives_a_share_of_the_other_realms_economy() {
    let treaty = |rest: &str| EMBASSY.changes(&[&envoy("treaty", &format!("cost = 0, roll = [16, 15, 16], {rest}"))]);
    assert_eq!(treaty("advantage = \"us\""), "economy +4, fame +1");
    assert_eq!(treaty("advantage = \"us\", unbalanced = true"), "economy +7, infamy +1");
    assert_eq!(treaty("advantage = \"them\", unbalanced = true"), "economy +2");
    // A tie that is rolled again and won, two more won, and two lost.
    assert_eq!(treaty("ours = 2, theirs = 0, dice = [8, 10, 9, 10, 5, 1, 5, 1, 1, 9, 1, 9]"), "economy +4, fame +1");
    assert_eq!(EMBASSY.changes(&[&envoy("treaty", "cost = 0, roll = [16, 15, 15]")]), "fame -1");
}

#[test]
fn a_triumph_or_a_blunder_changes_the_dc_of_the_next_check() {
    EMBASSY.lacks(&[&envoy("treaty", "cost = 0, roll = [{ total = 31 }]")], "against DC 21");
    EMBASSY.lacks(&[&envoy("treaty", "cost = 0, roll = [11]")], "against DC 31");
}

#[test]
fn an_unknown_economy_is_estimated_and_a_second_treaty_gives_one_less() {
    let more = "[[realm]]\nname = \"West\"\nrelation = \"treaty\"\neconomy = 50";
    let turn = envoy("treaty", "cost = 0, roll = [16, 16, 16], advantage = \"them\", dice = [6, 4]");
    assert_eq!(Setup { ost: "sponsor = true", more, ..PLAIN }.changes(&[&turn]), "economy +2");
}

#[test]
fn an_alliance_takes_four_of_six_and_raises_stability() {
    let seek =
        |fourth| envoy("alliance", &format!("cost = 0, roll = [16, 16, 16, {fourth}, 15, 15], advantage = \"them\""));
    assert_eq!([16, 15].map(|die| TREATY.changes(&[&seek(die)])), ["stability +3", "fame -1"]);
}

#[test]
fn terms_can_be_balanced_or_reopened() {
    let favored = Setup { ost: "treaty = \"favorable\"\neconomy = 47", ..PLAIN };
    assert_eq!(favored.changes(&[&envoy("balanced terms", "dice = [1]")]), "treasury -1, economy -3");
    let reopen =
        |roll| envoy("new terms", &format!("cost = 0, roll = \"{roll}\", advantage = \"them\", unbalanced = true"));
    assert_eq!(TREATY.changes(&[&reopen("pass")]), "economy -2");
    assert!(TREATY.changes(&[&reopen("fail")]).starts_with("unrest +1,"));
}

#[test]
fn breaking_faith_costs_more_the_closer_the_relation() {
    let cases = [
        ("embassy", "close embassy", "pass", "", (0, 0, "none")),
        ("embassy", "close embassy", "fail", "", (0, 0, "embassy")),
        ("treaty", "withdraw", "pass", "", (1, 0, "embassy")),
        ("treaty", "withdraw", "fail", "", (2, 0, "embassy")),
        ("embassy", "attack", "pass", "", (0, 1, "embassy")),
        ("embassy", "attack", "fail", "", (1, 1, "embassy")),
        ("treaty", "attack", "pass", "2, 1", (1, 2, "treaty")),
        ("treaty", "attack", "fail", "4, 3", (3, 4, "treaty")),
        ("alliance", "attack", "pass", "4, 3", (3, 4, "alliance")),
        ("alliance", "attack", "fail", "4, 4, 3, 3", (6, 8, "alliance")),
        ("alliance", "host army", "fail", "2", (2, 0, "alliance")),
        ("alliance", "refuse aid", "skip", "4", (0, 4, "alliance")),
    ];
    let infamy = PLAIN.play(&[]).show()["infamy"].as_i64().unwrap();
    for (relation, act, roll, dice, (unrest, disgrace, left)) in cases {
        let turn = format!(r#"relations = {{ with = "Ost", act = "{act}", roll = "{roll}", dice = [{dice}] }}"#);
        let shown = Setup { ost: &format!("relation = \"{relation}\""), ..PLAIN }.play(&[&turn]).show();
        assert_eq!([&shown["unrest"], &shown["infamy"]], [unrest, infamy + disgrace], "{turn}");
        assert_eq!(shown["realms"][0]["relation"], left, "{turn}");
    }
}

fn traders(route: &str, rest: &str) -> String {
    format!(r#"trade = {{ to = "Ost", type = "raw materials", route = {{ {route} }}, {rest} }}"#)
}

#[test]
fn the_dc_of_trade_depends_on_the_routes_length() {
    // Length 2 + 2 + 1 = 5, so the length modifier is 10 − 5.
    PLAIN.lacks(&[&traders("road = 2, plains = 1, highway = 2", "invest = 5")], "against DC 36");
    PLAIN.lacks(&[&traders("desert = 12", "invest = 5")], "against DC 33");
    PLAIN.refuses(&[&traders("downstream = 4", "roll = [\"skip\", 2, 2]")], "needs-building");
    PLAIN.refuses(&[&traders("road = 4", "invest = 4, roll = [\"skip\", 2, 2]")], "edict-terms");
}

#[test]
fn a_trade_route_has_four_outcomes_and_lasts_a_year() {
    let venture = |passed| traders("road = 20", &format!("invest = 10, {}, dice = [1, 2, 3, 4]", passing(passed)));
    assert_eq!(PLAIN.changes(&[&venture(0)]), "treasury -10, unrest +1, economy -1, loyalty -1, stability -1, fame -1");
    assert_eq!(PLAIN.changes(&[&venture(1)]), "treasury -7");
    // Each 5 BP bring 2 + 2d4.
    assert_eq!(PLAIN.changes(&[&venture(2)]), "treasury +4, economy +1");
    let best = venture(3);
    let year = [vec![&*best], vec![""; 11]].concat();
    assert_eq!(PLAIN.changes(&year[..11]), "treasury +4, economy +2, fame +1");
    assert_eq!(PLAIN.changes(&year), "treasury +4, fame +1");
    PLAIN.refuses(&[&best, &best], "edict-terms");
}

#[test]
fn traders_on_a_long_road_roll_in_the_month_when_they_arrive() {
    let leave = traders("road = 30", "invest = 5");
    assert_eq!(PLAIN.changes(&[&leave]), "treasury -5");
    PLAIN.lacks(&[&leave, ""], "`trade_roll`: Economy +0 against DC 34");
    assert_eq!(PLAIN.changes(&[&leave, &format!("trade_roll = {{ {}, dice = [1, 1] }}", passing(2))]), "economy +1");
}

#[test]
fn a_cargo_adds_one_for_every_ten_of_its_sources() {
    let bonus = |kind: &str, buildings: &str, has: &str| {
        let economy = |more: &str| {
            let folder = Setup { buildings, more, ..PLAIN }.play(&[]);
            folder.edit("campaign.toml", "plains = 10 }", &format!("plains = 10, hills = 10 }}, has = {{ {has} }}"));
            folder.show()["economy"].as_i64().unwrap()
        };
        economy(&format!("[[trade_route]]\nto = \"Ost\"\ntype = \"{kind}\"")) - economy("")
    };
    assert_eq!(bonus("goods", r#""Guildhall", { type = "Smithy", count = 9 }"#, ""), 2);
    assert_eq!(bonus("luxuries", r#""Luxury Store", { type = "Herbalist", count = 8 }"#, ""), 1);
    assert_eq!(["", "\"Foundry\""].map(|foundry| bonus("raw materials", foundry, "mine = 6, quarry = 4")), [1, 2]);
    // Consumption is 21, less 2 for each farm.
    assert_eq!(["farm = 10", "farm = 11"].map(|farms| bonus("food", "\"Granary\"", farms)), [1, 2]);
}

#[test]
fn foreign_quarters_add_to_the_takings_and_smugglers_prey_on_routes() {
    let quarters = Setup { buildings: r#"{ type = "Foreign Quarter", count = 2 }"#, ..PLAIN };
    let venture = traders("road = 20", &format!("{}, dice = [4, 4]", passing(2)));
    assert_eq!(quarters.changes(&[&venture]), "treasury +6, economy +1");
    PLAIN.lacks(&[&format!("{venture}\nevents = \"Smugglers\"")], "Loyalty -1 against DC 31");
}

/// Three days to map the marsh, and two the forest.
const WILDS: Setup = Setup {
    more: "[hexes]\nA1 = { terrain = \"marsh\", hidden = true }\nA2 = { terrain = \"forest\", hidden = true }",
    ..PLAIN
};
const EXPEDITION: &str = "exploration = { hexes = [\"A1\", \"A2\"], travel_days = 26, dice = [3, 4] }\n";

#[test]
fn explorers_are_paid_by_the_month_and_reveal_their_hexes_on_returning() {
    assert_eq!(WILDS.changes(&[EXPEDITION]), "treasury -7");
    WILDS.refuses(&[EXPEDITION, "claim = \"A2\""], "not-explored");
    assert_eq!(WILDS.play(&[EXPEDITION, "", "claim = \"A2\""]).errors(), [""; 0]);
    WILDS.refuses(&["exploration = { hexes = \"A1\", travel_days = 28, months = 1, cost = 1 }"], "edict-terms");
}

#[test]
fn explorers_slip_away_scatter_or_die() {
    let meet = |rolls: &str| format!("encounters = {{ cr = 3, stealth = 2, roll = [{rolls}] }}");
    WILDS.lacks(&[EXPEDITION, &meet("")], "Stealth +2 against DC 16");
    WILDS.lacks(&[EXPEDITION, &meet("13")], "Stability +3 against DC 37");
    let can_claim =
        |rolls, hex| WILDS.play(&[EXPEDITION, &meet(rolls), &format!("claim = \"{hex}\"")]).errors().is_empty();
    // Scattered, they have 4 days left for mapping.
    assert_eq!([can_claim("14", "A2"), can_claim("13, 20", "A1"), can_claim("13, 20", "A2")], [true, true, false]);
    assert!(!can_claim("13, 2", "A1"));
    assert!(WILDS.changes(&[EXPEDITION, &meet("13, 2")]).starts_with("treasury -7, unrest +1,"));
}

#[test]
fn a_colony_takes_land_and_a_grant_and_agrees_to_anything() {
    let found = |rest: &str| format!(r#"vassalage = {{ realm = "Newmark", cede = {{ terrain = "plains" }}, {rest} }}"#);
    // Its Economy is estimated at 1 + 12, of which 15% is 1.
    let allied = found("grant = 25, relation = \"alliance\", unbalanced = true, dice = [2, 6, 6]");
    assert_eq!(PLAIN.changes(&[&allied]), "treasury -27, economy +1, stability +1, consumption -1, size -1");
    PLAIN.refuses(&[&found("grant = 26, cost = 0")], "edict-terms");
    PLAIN.refuses(&[&found("cost = 0"), "vassalage = { realm = \"Far Isles\", cost = 0 }"], "role-vacant");
}

#[test]
fn a_subjugated_realm_is_restless_until_three_checks_pass_in_a_row() {
    let conquer = "vassalage = { realm = \"Ost\", cost = 0, roll = \"pass\" }";
    let (pass, fail) = ("vassal_roll = \"pass\"", "vassal_roll = { roll = \"fail\", dice = [2] }");
    PLAIN.lacks(&[conquer, ""], "`vassal_roll`: Loyalty +0 against DC 35");
    assert_eq!(PLAIN.changes(&[conquer, pass, pass, ""]), "");
    PLAIN.lacks(&[conquer, pass, fail, pass, pass, ""], "`vassal_roll`");
    assert!(PLAIN.changes(&[conquer, fail]).starts_with("unrest +2,"));
}

#[test]
fn a_division_shares_the_treasury_and_unrest_and_lifts_loyalty_for_six_months() {
    let split = r#"independence = { realm = "North", cede = [{ terrain = "plains" }, { terrain = "plains" }] }"#;
    let shown = PLAIN.play(&["set = { unrest = 7 }", split]).show();
    assert_eq!(["size", "treasury", "unrest", "loyalty"].map(|figure| &shown[figure]), [8, 80, 3, -2]);
    let months = [split, "", "", "", "", "", ""];
    let loyalty = |count: usize| PLAIN.play(&months[..count]).show()["loyalty"].clone();
    assert_eq!([loyalty(6), loyalty(7)], [0, -1]);
}

#[test]
fn a_union_adds_the_treasuries_and_averages_unrest() {
    let setup = Setup { ost: "treasury = 30\nunrest = 5", ..PLAIN };
    let shown = setup.play(&["union = { with = \"Ost\", gain = { land = { hexes = 20 } } }"]).show();
    assert_eq!(["size", "treasury", "unrest"].map(|figure| &shown[figure]), [30, 130, 2]);
    assert_eq!(shown["realms"], serde_json::json!([]));
}

#[test]
fn a_sponsor_lets_go_or_goes_to_war() {
    let ward = Setup { ost: "sponsor = true\nrelation = \"treaty\"\neconomy = 47\nattitude = \"friendly\"", ..PLAIN };
    ward.lacks(&[&envoy("independence", "cost = 0")], "against DC 31");
    let ask = |outcome: &str| envoy("independence", &format!("cost = 0, roll = {:?}", [outcome; 6]));
    assert_eq!(ward.changes(&[&ask("pass")]), "economy -4");
    assert_eq!(["pass", "fail"].map(|outcome| ward.ost(&[&ask(outcome)], "at_war")), [false, true]);
}

const BUSY_MONTH: &str = r#"allow = "monthly-limit"
diplomacy = { with = "Ost", seek = "alliance", envoy = "Wen", bonus = 25, ours = 8, theirs = 9 }
exploration = { name = "Scouts", months = 2 }
trade = { to = "Ost", type = "raw materials", route = { road = 34 } }
vassalage = { realm = "Newmark", cede = { terrain = "plains" }, relation = "treaty" }
commission = { items = { item = "Boots", gp = 3500, months = 2 } }
endowment = { type = "Library", name = "The Bequest" }
espionage = { against = "Ost", mission = "crime spree" }
festival = { type = "civic", name = "Hay Fair" }
encounters = { cr = 1, stealth = 3 }
"#;

#[test]
fn roll_completes_every_edict_and_the_chronicle_tells_it() {
    let more = "[[modifier]]\neconomy = 25\nloyalty = 25\nstability = 25";
    let setup = Setup { buildings: r#""Tavern", "Library", "Alchemist""#, more, ..TREATY };
    for seed in 1..=4 {
        let folder = setup.play(&[BUSY_MONTH]);
        folder.run(&format!("roll --auto --seed {seed}")).succeeds().prints("Wen went to Ost to seek an alliance.");
        folder.run(&format!("roll --next --auto --seed {seed}")).succeeds().prints("Word came of the traders");
        folder.run("build --format md --force");
        let month = folder.read("out/md/chronicle/001.md");
        for told in ["Scouts set out", "founded Newmark", "The Bequest", "Spies were sent into Ost", "Hay Fair"] {
            assert!(month.contains(told), "{told}: {month}");
        }
        assert!(folder.read("out/md/kingdom.md").contains("Newmark"));
    }
}

#[test]
fn hidden_realms_and_secret_dealings_never_reach_the_players() {
    let more = r#"[[realm]]
name = "SECRET1"
ruler = "SECRET2"
story = "SECRET3"
relation = "embassy"
economy = 40
hidden = true
[[trade_route]]
to = "SECRET1"
type = "raw materials""#;
    let turns = [
        r#"diplomacy = { with = "SECRET1", seek = "treaty", envoy = "SECRET4", cost = 2, roll = ["pass", "pass", "pass"], advantage = "us", story = "SECRET5" }"#,
        r#"espionage = { against = "Ost", mission = "minor secrets", cost = 1, roll = [20, 20, 20], hidden = true, story = "SECRET6" }"#,
        r#"diplomacy = { with = "Ost", seek = "embassy", envoy = "SECRET7", cost = 1, roll = "pass", hidden = true }"#,
        r#"exploration = { name = "SECRET8", months = 3, cost = 1, hidden = true }"#,
    ];
    let folder = Setup { more, ..PLAIN }.play(&turns);
    folder.run("build --format md").succeeds();
    folder.run("build --format md --gm").succeeds();
    let text = |out| folder.files(out).into_values().map(|bytes| String::from_utf8(bytes).unwrap()).collect::<String>();
    let (players, gm) = (text("out/md"), text("out-gm/md"));
    for secret in (1..=8).map(|number| format!("SECRET{number}")).chain(["Spies".into(), "Embassy".into()]) {
        assert!(gm.contains(&secret) && !players.contains(&secret), "{secret}");
    }
}
