use std::collections::BTreeSet;

use rayon::prelude::*;

use super::*;
use crate::advice::samples::{RULE_SETS, opening, played};
use crate::campaign::Loaded;
use crate::campaign::edit::apply;
use crate::document::Templates;
use crate::kingdom::Kingdom;
use crate::replay::{self, Account, Happening, Record, Wanted, steps};
use crate::report::{self, Edition};
use crate::source::{FileId, Span};

/// Everything that a month can change, without the places in the file.
fn state(kingdom: &Kingdom) -> String {
    let land = kingdom.land();
    let running: Vec<_> = kingdom.events.iter().map(|e| (e.kind, e.settlement, e.hex, e.lot, e.begun)).collect();
    let working: Vec<Vec<_>> = land.towns().map(|(_, town)| town.working().map(|(id, _)| id).collect()).collect();
    let hexes: Vec<_> = land.claimed().map(|(id, hex)| (id, hex.has.len())).collect();
    let leaders: Vec<_> = kingdom.leaders().map(|(id, _)| id).collect();
    let rest = (kingdom.quiet, kingdom.anarchy, &kingdom.next_consumption, kingdom.petitions.len());
    format!("{:?}", (kingdom.standing(), running, working, hexes, leaders, rest))
}

fn editor_at_last_turn(text: &str) -> TurnEditor {
    let start = text.rfind("[[turn]]").unwrap();
    TurnEditor::new(text, Span::new(FileId::default(), start..start))
}

/// Rolls the last turn of `text` to its end, answering for the table, and adds it to `history`.
fn roll_month(content: &LoadedCampaign, history: &mut History, mut text: String, seed: u64) -> String {
    for _ in 0..10 {
        let orders = Orders { seed, through: None, say: Say::None, hand: Hand::Generator };
        let rolled = roll(content, history, editor_at_last_turn(&text), orders).unwrap();
        let edits = rolled.editor.edits();
        assert!(edits.iter().all(|edit| edit.range.is_empty()), "something was removed: {edits:?}");
        text = apply(&text, &edits);
        let mut editor = editor_at_last_turn(&text);
        let mut replayed = history.fork();
        let turn = editor.read(content).unwrap();
        let record = replayed.play_with(content, &turn, &mut Dice::default(), steps::play);
        assert_eq!(state(&replayed.kingdom), state(&rolled.history.kingdom), "{text}");
        let Some(need) = record.needs.first() else {
            history.kingdom = replayed.kingdom;
            history.months.push(record);
            return text;
        };
        let (key, answer) = match need.wanted {
            Wanted::Choice(key @ ("pay" | "accept")) => (key, Value::from(history.kingdom.treasury > 40)),
            Wanted::Choice("choose") => ("choose", vec!["pay", "restock"].into()),
            _ => panic!("roll left {} to the table:\n{text}", need.text),
        };
        editor.add(need.path.steps(), key, &answer).unwrap();
        text = apply(&text, &editor.edits());
    }
    panic!("the month does not end:\n{text}");
}

fn change(record: &Record, wanted: Account) -> i64 {
    let amounts = record.log.iter().map(|entry| match entry.what {
        Happening::Change { account, amount, .. } if account == wanted => amount,
        _ => 0,
    });
    amounts.sum()
}

/// As far as the pages, the turn sheet among them, before they are typeset.
fn builds_in_both_editions(text: &str) {
    let Loaded { content, sources, .. } = Loaded::from_text(text);
    let (content, templates) = (content.unwrap(), Templates::load(report::TEMPLATES, &[]).unwrap());
    let known = replay::known::history(&replay::known::replay(&content, usize::MAX));
    let formats = report::Formats { print: true, web: true, sliders: true, page: None };
    for (history, gm) in [(&known, false), (&replay::replay(&content, usize::MAX), true)] {
        let pages = report::outline(
            &Edition::new(&content, history, &sources, &|_, _| Err(String::new()), gm).made_for(formats),
        )
        .pages;
        assert!(pages.iter().any(|page| page.route == "turn-sheet"));
        pages.iter().for_each(|page| _ = page.document(&templates).unwrap());
    }
}

#[test]
fn what_is_rolled_replays_the_same_keeps_the_text_sums_to_the_ledger_and_builds() {
    RULE_SETS.par_iter().enumerate().for_each(|(number, (line, content))| {
        for seed in [0, 1].map(|seed| seed + 2 * number as u64) {
            let ending = if number % 2 == 0 { "\n" } else { "\r\n" };
            let mut text = opening(line, content, seed).replace('\n', ending);
            let (content, mut history) = played(&text);
            let mut own_lines: Vec<String> = text.lines().map(str::to_owned).collect();
            for month in 1..=12 {
                let turn = format!("\n[[turn]] # {month}\n\n# A note\ntitle = 'T'  # late\nset = {{ unrest = 1 }}\n\n");
                own_lines.extend(turn.lines().map(str::to_owned));
                text += &roll_month(&content, &mut history, turn.replace('\n', ending), seed);
            }
            let mut lines = text.lines();
            assert!(own_lines.iter().all(|own| lines.any(|line| line == own)), "{text}");
            assert_eq!(text.matches('\n').count(), text.matches(ending).count());
            assert_eq!(text.contains('\r'), ending == "\r\n");

            let (_, whole) = played(&text);
            assert_eq!(state(&whole.kingdom), state(&history.kingdom), "{text}");
            let sum = |account| whole.months.iter().chain([&whole.opening]).map(|month| change(month, account)).sum();
            assert_eq!((sum(Account::Treasury), sum(Account::Unrest)), (whole.kingdom.treasury, whole.kingdom.unrest));
            // The sets take turns at being built with a map and with counted land.
            if seed as usize % 2 == number % 2 {
                builds_in_both_editions(&text);
            }
        }
    });
}

#[test]
fn every_event_finds_its_targets_and_is_listed_again_while_it_lasts() {
    let mut sets: Vec<_> = RULE_SETS.iter().collect();
    sets.sort_by_key(|(_, content)| content.rules.events.names().names().to_vec());
    sets.dedup_by_key(|(_, content)| content.rules.events.names().names().to_vec());
    for (line, content) in &sets {
        (0..4).into_par_iter().for_each(|seed| {
            let (content, opened) = played(&opening(line, content, seed));
            for (number, event) in (0..).zip(content.rules.events.names().names()) {
                let (mut history, seed) = (opened.fork(), seed * 1000 + number);
                let text = roll_month(&content, &mut history, format!("[[turn]]\nevents = {event:?}\n"), seed);
                roll_month(&content, &mut history, text + "[[turn]]\nevents = []\n", seed);
            }
        });
    }
}

#[test]
fn an_empty_lot_in_a_disaster_does_not_take_the_next_lots_check() {
    let (line, content) = RULE_SETS.iter().find(|(line, _)| line.contains("[\"cities-and-kings\"]")).unwrap();
    let (content, mut history) = played(&opening(line, content, 0));
    let turn = "[[turn]]\nevents = { type = 'Disaster', in = 'Stagfall', at = ['F6', 'A1'] }\n";
    assert!(roll_month(&content, &mut history, turn.into(), 1).contains("roll = [\"skip\", { roll = "));
}

#[test]
fn a_plague_spreads_to_a_neighbour_until_every_hex_has_it() {
    let (line, content) = RULE_SETS.iter().find(|(line, _)| line.contains("[\"ultimate-campaign\"]")).unwrap();
    let (content, mut history) = played(&opening(line, content, 0));
    // In anarchy every check fails.
    history.kingdom.anarchy = true;
    let mut struck = Vec::new();
    for events in ["{ type = 'Plague', hex = 'A3' }", "[]", "[]", "[]", "[]"] {
        roll_month(&content, &mut history, format!("[[turn]]\nevents = {events}\n"), 1);
        let hexes = history.kingdom.events.iter().filter(|running| running.begun).filter_map(|running| running.hex);
        struck.push(hexes.map(|hex| history.kingdom.land()[hex].label.to_string()).collect::<BTreeSet<_>>());
    }
    assert_eq!(struck.iter().map(BTreeSet::len).collect::<Vec<_>>(), [1, 2, 4, 6, 6]);
    assert!(struck[1].iter().all(|label| ["A2", "A3", "B2", "B3"].contains(&&**label)));
    assert_eq!(history.kingdom.events.len(), 6);
}
