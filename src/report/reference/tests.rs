use super::*;
use crate::campaign::Loaded;

fn reference(rules: &str, house: &str) -> Reference {
    let loaded = Loaded::from_text(&format!("rules = {rules}\n[kingdom]\nname = \"Test\"\n{house}"));
    let content = loaded.content.unwrap();
    Reference::new(&content.rules, &content.layers)
}

fn fact<'a>(reference: &'a Reference, name: &str, label: &str) -> &'a str {
    let facts = reference.find(name).into_iter().flat_map(|entry| &entry.facts);
    facts.filter(|fact| fact.label == label).map(|fact| &*fact.text).next().unwrap_or_default()
}

#[test]
fn built_in_rules_have_no_house_rules() {
    for rules in ["'cities-and-kings'", "'kingmaker'", "'outpost'", "['ultimate-campaign', 'uc-self-funded']"] {
        assert!(reference(rules, "").house_rules.is_empty(), "{rules}");
    }
}

#[test]
fn a_building_gives_its_price_figures_and_needs() {
    let rules = reference("'kingmaker'", "");
    assert_eq!(rules.find("markets")[0].note, "48 BP, 2 lots");
    assert_eq!(fact(&rules, "Market", "Kingdom"), "Economy +2, Stability +2");
    assert_eq!(fact(&rules, "Market", "Settlement"), "Base value +2,000 gp");
    assert_eq!(fact(&rules, "Market", "Needs"), "2 × House beside it.");
}

#[test]
fn a_building_gives_what_it_does_around_it() {
    let rules = reference("'ultimate-rulership'", "");
    let yard = "Income +1 BP for every 2 × sawmill in or beside its hex, a sawmill in or beside its hex costs 2 BP.";
    assert_eq!(fact(&rules, "Lumberyard", "Also"), yard);
    assert_eq!(fact(&rules, "Sacred Grove", "Needs"), "A Park or border with no wall or moat beside it.");
    let guards = "Plague: Stability +2. Monster Attack (undead): Stability +2.";
    assert_eq!(fact(&rules, "Crematorium", "Against events"), guards);
}

#[test]
fn an_event_gives_each_outcome() {
    let rules = reference("'cities-and-kings'", "");
    let failure = "Unrest +4. If Unrest is then 5 or more: the hex is lost. It continues.";
    assert_eq!(fact(&rules, "Monster Attack", "Fail"), failure);
    assert_eq!(fact(&rules, "Monster Attack", "Pass"), "It ends.");
    assert_eq!(fact(&rules, "Bandits", "Fail"), "Treasury −1d6 (exploding). It continues.");
}

#[test]
fn house_rules_are_marked_whether_they_change_add_or_remove() {
    let house = "[house]\nunrest_floor = false\nbuildings.Smithy.cost = 9\nbuildings.Palisade.cost = 8\n\
                 buildings.Brewery.remove = true";
    let rules = reference("'cities-and-kings'", house);
    let changes: Vec<String> = rules.house_rules.iter().map(|one| format!("{}: {}", one.name, one.text)).collect();
    let unrest = "Figures: “Unrest” was: It is taken off every check. It never falls below 0.";
    assert_eq!(changes, [unrest, "Palisade: Added.", "Smith: Was 6 BP, 1 lot.", "Brewery: Removed."]);
    let origins = ["Smith", "Palisade", "Inn"].map(|name| rules.find(name)[0].origin);
    assert_eq!(origins, [Origin::Changed, Origin::Added, Origin::Printed]);
}

#[test]
fn a_name_finds_every_kind_of_thing_that_has_it_or_else_a_section() {
    let rules = reference("'ultimate-campaign'", "");
    let kinds: Vec<&str> = rules.find("watch tower").iter().map(|entry| entry.kind).collect();
    assert_eq!(kinds, ["improvement", "building"]);
    assert_eq!(rules.find("buildings").first().map(|entry| entry.kind), Some("building"));
    assert_eq!(rules.find("buildings").len(), 70);
}
