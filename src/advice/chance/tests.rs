use super::*;
use crate::advice::samples::played;

const DRAWS: u64 = 20_000;

/// The entries of each of many Event phases, as their names and settlements.
fn phases(rules: &str, more: &str, quiet: bool) -> Vec<Vec<(String, Option<String>)>> {
    let town = |name| format!("[[settlement]]\nname = '{name}'\nbuildings = {{ type = 'House', count = 8 }}\n");
    let text = format!("rules = ['{rules}']\n[kingdom]\n[leaders]\nruler = 1\n[land]\nhexes = 4\n");
    let (_, mut history) = played(&(text + &town("A") + &town("B") + more));
    history.kingdom.quiet = quiet;
    let name = |entry: EventEntry| {
        (history.kingdom.rules.events.name(entry.kind).to_owned(), entry.settlement.map(|name| name.to_string()))
    };
    let phase = |stream| Agenda::new(&history.kingdom, None, &mut Dice::rolling(7, stream)).entries;
    (0..DRAWS).map(|stream| phase(stream).into_iter().map(name).collect()).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_share(count: usize, chance: f64) {
    let (expected, deviation) = (chance * DRAWS as f64, (chance * (1.0 - chance) * DRAWS as f64).sqrt());
    assert!((count as f64 - expected).abs() <= 4.0 * deviation, "{count}, where about {expected} were due");
}

#[test]
fn an_event_comes_one_month_in_four_or_three_in_four_after_a_quiet_one() {
    for (quiet, chance) in [(false, 0.25), (true, 0.75)] {
        assert_share(phases("cities-and-kings", "", quiet).iter().filter(|phase| !phase.is_empty()).count(), chance);
    }
}

#[test]
fn rows_that_the_rules_lack_are_rolled_again() {
    // Kingmaker lacks the 17 results from 84 up. Bandits have 9 of the other 83, and a Disaster 5.
    let phases = phases("kingmaker", "", true);
    let count = |name: &str, entries| phases.iter().filter(|p| p.len() == entries && p[0].0 == name).count();
    assert_share(count("Bandit Activity", 1), 0.75 * 9.0 / 83.0);
    assert_share(count("Disaster", 1), 0.75 * 5.0 / 83.0 * 5.0 / 6.0);
    assert_share(count("Disaster", 2), 0.75 * 5.0 / 83.0 / 6.0);
}

#[test]
fn a_second_roll_brings_a_second_event_but_not_the_same_one_in_the_same_place() {
    let house = "[house.event_tables.'Event Type']\nrows = [\n\
                 { roll = [1, 50], event = 'Good Weather', again = true },\n\
                 { roll = [51, 75], event = 'Vandals', again = true, may_repeat = true },\n\
                 { roll = [76, 100], event = 'Feud' }]";
    let phases = phases("ultimate-campaign", house, true);
    let are = |phase: &&Vec<(String, _)>, names: &[&str]| phase.iter().map(|(name, _)| name).eq(names);
    assert_share(phases.iter().filter(|phase| are(phase, &["Good Weather"])).count(), 0.75 * 0.5 * 0.5);
    assert_share(phases.iter().filter(|phase| are(phase, &["Good Weather", "Feud"])).count(), 0.75 * 0.5 * 0.25);
    let twice: Vec<_> = phases.iter().filter(|phase| are(phase, &["Vandals", "Vandals", "Feud"])).collect();
    assert_share(twice.len(), 0.75 * 0.25 * 0.25 * 0.25);
    assert!(twice.iter().all(|phase| phase[0].1 != phase[1].1));
}

#[test]
fn tables_that_lead_nowhere_end_without_an_event() {
    let house = "[house.event_tables.'Kingdom Events']\nrows = { roll = [1, 50], table = 'Kingdom Events' }";
    assert!(phases("kingmaker", house, false).iter().all(Vec::is_empty));
}

#[test]
fn danger_is_added_to_the_first_roll_on_each_table_and_never_to_a_reroll() {
    let with = |danger: i64| phases("ultimate-rulership", &format!("[[modifier]]\ndanger = {danger}"), true);
    let alone =
        |phases: &[Vec<(String, _)>], name: &str| phases.iter().filter(|p| p.len() == 1 && p[0].0 == name).count();
    // At +60, 40 dice in 100 lead to Table D4. There 8 give a Sensational Crime, and 60 the higher of two rolls.
    let higher_of_two = (83.0 * 83.0 - 75.0 * 75.0) / 10_000.0;
    assert_share(alone(&with(60), "Sensational Crime"), 0.75 * 0.5 * 0.4 * (0.08 + 0.6 * higher_of_two));
    // At -100 every settlement event is a windfall, with a second event of either sort in the same place.
    let lucky = with(-100);
    let booms: Vec<_> = lucky.iter().filter(|phase| phase.first().is_some_and(|first| first.0 == "Boomtown")).collect();
    assert_share(booms.len(), 0.75 * 0.5 * 0.5);
    assert!(booms.iter().all(|phase| phase.iter().skip(1).all(|next| next.0 != "Boomtown")));
    let feuds: Vec<_> = booms.iter().filter(|phase| phase.get(1).is_some_and(|next| next.0 == "Feud")).collect();
    assert!(!feuds.is_empty() && feuds.iter().all(|phase| phase[0].1 == phase[1].1));
}

#[test]
fn one_event_in_twenty_can_leave_an_attribute_behind() {
    let house = "[house.event_tables.'Event Type']\nrows = { roll = [1, 100], event = 'Good Weather' }";
    let phases = phases("ultimate-campaign', 'ur-lingering-attributes", house, true);
    assert_share(phases.iter().filter(|phase| phase.len() == 2).count(), 0.75 * 0.05);
}

#[test]
fn an_event_that_cannot_strike_is_rolled_again_where_the_rules_say_so() {
    // Neither town has a shrine for pilgrims, and no hex is improved for a disaster to strike.
    let count = |house| phases("ultimate-campaign", house, true).iter().filter(|phase| !phase.is_empty()).count();
    assert_share(count(""), 0.75);
    assert!(count("[house.event_phase]\nreroll_idle = false") < count("") - 300);
}
