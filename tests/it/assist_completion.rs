//! What is offered at a cursor.

use domesday::assist::{Completion, CompletionKind, completions};

use crate::assist_cursor::{Marked, OPENING, open};

impl Marked {
    fn offers(&self) -> Vec<Completion> {
        completions(&self.project, &self.file, self.offset)
    }

    fn labels(&self) -> Vec<String> {
        self.offers().into_iter().map(|offer| offer.label).collect()
    }

    #[track_caller]
    fn offer(&self, label: &str) -> Completion {
        self.offers().into_iter().find(|it| it.label == label).unwrap_or_else(|| panic!("{label}: {:?}", self.labels()))
    }

    /// The file once this offer is taken.
    #[track_caller]
    fn taking(&self, label: &str) -> String {
        let (offer, mut text) = (self.offer(label), self.files[&self.file].clone());
        text.replace_range(offer.replaces, &offer.text);
        text
    }

    fn has(&self, label: &str) -> bool {
        self.labels().iter().any(|own| own == label)
    }
}

#[test]
fn a_bare_word_gets_the_keys_of_its_table_with_an_example() {
    let marked = Marked::turn("claim = 'A3'\nbui‸\nincome_roll = 4\n");
    let first = &marked.offers()[0];
    assert_eq!((&*first.label, first.kind), ("build", CompletionKind::Key));
    assert!(first.detail.starts_with("build = { type = \"Smith\"") && first.help.starts_with("New buildings."));
    assert!(marked.taking("build").contains("\nbuild = \nincome_roll"));
    assert!(marked.has("settle") && !marked.has("claim") && !marked.has("income_roll") && !marked.has("kingdom"));

    let inline = Marked::turn("build = [{ ‸");
    assert_eq!(inline.labels()[0], "type");
    assert_eq!(inline.offer("in").detail, "in = \"Stagfall\"");
    assert!(Marked::turn("bu‸ld = 'Inn'").taking("build").ends_with("\nbuild = 'Inn'"));
    assert!(Marked::turn("expect.ec‸").taking("economy").ends_with("expect.economy = "));
    assert!(Marked::turn("leaders = { gr‸ }").taking("grand_diplomat").ends_with("{ grand_diplomat =  }"));
    assert_eq!(Marked::turn("# bui‸").labels(), [""; 0]);
}

#[test]
fn a_heading_gets_only_tables() {
    let marked = Marked::turn("[[turn.ba‸");
    assert!(marked.taking("battle").ends_with("[[turn.battle") && !marked.has("draft"));
    assert_eq!(Marked::below("[[se‸]]").labels()[0], "settlement");
}

#[test]
fn a_campaign_that_is_only_begun_gets_keys_and_rule_sets() {
    assert_eq!(Marked::text("ru‸").labels()[0], "rules");
    assert_eq!(Marked::text("rules = \"kingm‸").taking("kingmaker"), "rules = \"kingmaker\"");
}

#[test]
fn rule_files_and_house_rules_have_the_keys_of_the_rules() {
    let main = OPENING.replace("\"kingmaker\"", "[\"kingmaker\", \"rules/ours.toml\"]");
    let ours = |text| Marked::files(&[("campaign.toml", &main), ("rules/ours.toml", text)]);
    let top = ours("‸");
    assert!(top.has("buildings") && top.has("extends") && !top.has("turn"));
    let building = ours("[buildings.Lighthouse]\nco‸");
    assert!(building.has("cost") && building.has("remove"));
    assert!(ours("[buildings.Lighthouse]\ncost = 4\n[buildings.Pharos]\nupgrades = [\"‸").has("Lighthouse"));
    assert!(Marked::below("[house.buildings.Cast‸]").taking("Caster's Tower").ends_with(".\"Caster's Tower\"]"));
}

#[test]
fn the_rules_names_and_fixed_words_are_offered() {
    assert!(Marked::turn("events = \"Pla‸\"").offer("Plague").help.starts_with("**Plague** (event"));
    assert!(Marked::turn("edicts = { taxation = ‸ }").taking("light").ends_with("{ taxation = \"light\" }"));
    assert!(Marked::turn("draft = ‸").taking("true").ends_with("draft = true"));
    assert!(Marked::turn("stability_roll = '‸'").has("fail badly"));
    assert!(!Marked::turn("stability_roll = '‸'").has("partial"));
    let improvements = Marked::turn("improve = { type = '‸' }");
    assert!(improvements.has("farm") && !improvements.has("river"));
    assert!(!Marked::turn("allow = '‸'").has("syntax"));
    assert!(Marked::turn("allow = ['lot‸").taking("lot-taken").ends_with("['lot-taken'"));
}

#[test]
fn legal_buildings_come_first_however_the_line_is_left() {
    for line in [
        "build = [{ type = \"‸",
        "build = [{ type = \"‸ }]\nincome_roll = 3",
        "build = [{ type = \"‸, in = \"Stagfall\" }]",
        "build = [\n  { type = ‸\n\n[[turn]]\nbuild = 'Inn'",
        "build = \"‸\"",
        "build = [\"‸\nincome_roll = 3\noops",
        "[[turn.build]]\ntype = \"‸",
    ] {
        let offers = Marked::turn(line).offers();
        let detail = |label: &str| &*offers.iter().find(|offer| offer.label == label).expect(line).detail;
        // Two hexes and a district have consumed 3 of the 30 BP, and the town has no water.
        assert_eq!([detail("Tavern"), detail("Castle")], ["12 BP", "54 BP, 27 BP short"], "{line}");
        let rank = |offer: &Completion| (offer.detail.starts_with("not now"), offer.detail.ends_with("short"));
        assert!(offers.is_sorted_by_key(rank) && rank(offers.last().unwrap()).0, "{line}");
    }
    assert!(Marked::turn("build = [{ type = \"Ta‸").taking("Tavern").ends_with("[{ type = \"Tavern\""));
}

#[test]
fn a_price_is_the_one_that_this_town_would_pay_this_month() {
    // A Temple halves the price of a Shrine, which is 8 BP.
    let towns = "[[settlement]]\nname = 'Fordham'\nhex = 'A2'\nbuildings = 'Temple'\n[[turn]]\n";
    let shrine = |entry: &str| Marked::below(&format!("{towns}build = {entry}")).offer("Shrine").detail;
    assert_eq!(shrine("{ in = 'Stagfall', type = '‸' }"), "8 BP");
    assert_eq!(shrine("{ type = '‸', in = 'Fordham' }"), "4 BP");
    assert_eq!(shrine("'‸'"), "4 BP in Fordham");
    assert!(Marked::turn("build = ['Shrine', '‸").offer("Tavern").detail.starts_with("not now"));
}

#[test]
fn at_offers_the_lots_that_fit() {
    // A Tavern needs a House beside it.
    let marked = Marked::turn("build = { type = 'Tavern', at = '‸' }");
    let mut lots = marked.labels();
    lots.sort();
    assert_eq!(lots, ["A2", "B1"]);
    assert_eq!((marked.offer("B1").kind, &*marked.offer("B1").detail), (CompletionKind::Lot, "12 BP"));
    let text = marked.taking("B1");
    let problems = open(&[("campaign.toml".into(), text)].into()).check();
    assert!(problems.iter().all(|problem| problem.severity != "error"), "{problems:?}");

    let beside_new = Marked::turn("build = [{ type = 'House', at = 'D4' }, { type = 'Tavern', at = \"‸");
    assert!(beside_new.has("D5") && !beside_new.has("D4"));
    assert_eq!(Marked::turn("[[turn.build]]\ntype = 'House'\nat = ['C3', '‸']").labels().len(), 36 - 3);
    assert_eq!(Marked::text(&OPENING.replace("\"F6\"", "\"F‸6\"")).labels().len(), 36 - 1);
    assert_eq!(Marked::turn("demolish = { type = 'Smith', at = '‸' }").labels(), ["F6"]);
}

#[test]
fn the_campaigns_names_are_those_of_that_month() {
    let main = format!("include = 'turns/*.toml'\n{OPENING}");
    let months = [
        "[[turn]]\nstock = 'Wand of light'\n",
        "[[turn]]\nsettle = { name = 'Fordham', hex = 'A2' }\nleaders.general = 'Mira'\n",
        "[[turn]]\nmuster = { name = 'Wolves', size = 'small', cr = 2, hit_die = 8 }\n",
    ];
    let labels = |month: usize, line: &str| {
        let text = format!("{}{line}\n{}", months[..=month].concat(), months[month + 1..].concat());
        Marked::files(&[("campaign.toml", &main), ("turns/1.toml", &text)]).labels()
    };
    assert_eq!(labels(0, "build = { type = 'Inn', in = \"‸"), ["Stagfall"]);
    assert_eq!(labels(2, "build = { type = 'Inn', in = \"‸"), ["Stagfall", "Fordham"]);
    assert_eq!(labels(0, "absent = '‸'")[..2], ["Oda", "Hale"]);
    assert_eq!(labels(2, "absent = '‸'")[..2], ["Oda", "Mira"]);
    assert_eq!(labels(1, "disband = '‸'"), [""; 0]);
    assert_eq!(labels(2, "battle = { attackers = ['‸"), ["Wolves"]);
    assert_eq!(labels(0, "claim = ['‸"), ["A3", "E5", "A1", "A2"]);
    assert_eq!(labels(0, "improve = { type = 'road', hex = '‸' }")[..2], ["A1", "A2"]);
    let shop = OPENING.replace("\"Smith\"", "\"Shrine\"") + "items = 'Wand of light'\n[[turn]]\nbuy = '‸";
    assert_eq!(Marked::text(&shop).labels(), ["Wand of light"]);
}

#[test]
fn a_slip_in_another_file_does_not_end_the_help() {
    let main = format!("include = 'a.toml'\n{OPENING}oops = \"\n");
    let marked = Marked::files(&[("campaign.toml", &main), ("a.toml", "[[turn]]\r\nclaim = \"é‸\r\n")]);
    assert_eq!(marked.taking("A3"), "[[turn]]\r\nclaim = \"A3\"\r\n");
}

#[test]
fn a_placeholder_gets_the_figures_of_its_month() {
    let marked = Marked::turn(
        "set.treasury = 77\nstory = \"\"\"\n🐉 We hold {{ kingdom.tr‸\n\"\"\"\n[[turn]]\nset.treasury = 5",
    );
    assert_eq!((&*marked.labels()[0], &*marked.offer("kingdom.treasury").detail), ("kingdom.treasury", "77"));
    assert!(marked.taking("kingdom.treasury").contains("hold {{ kingdom.treasury }}\n"));
    assert_eq!(Marked::turn("story = \"Well, {{ ‸").offer("kingdom.settlements[0].name").detail, "Stagfall");
    assert!(Marked::turn("secret = '{{ kingdom.size | si‸ }}'").taking("signed").ends_with("| signed }}'"));
    assert_eq!(
        Marked::turn("story = \"\"\"\n{{ kingdom.‸\n[[turn]]\nstory = \"\"\"\nA\"\"\"").offer("kingdom.size").detail,
        "2"
    );
    assert_eq!(Marked::turn("story = 'The {{ gm }} king‸'").labels(), [""; 0]);
}
