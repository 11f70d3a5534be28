use super::*;
use crate::dice::Outcome;
use Step::{Index, Key};

const FAILED: Answer = Answer::Check { die: 8, was: Some(Outcome::Fail) };

/// The first turn of `text` after `edit`, which must do the same to a file with Windows line endings.
fn edited(text: &str, edit: impl Fn(&mut TurnEditor) -> Option<()>) -> String {
    let [unix, windows] = [text.to_owned(), text.replace('\n', "\r\n")].map(|text| {
        let mut editor = TurnEditor::new(&text, parse(&text).unwrap().get("turn").unwrap().items()[0].span);
        edit(&mut editor).unwrap();
        assert!(parse(&editor.text).is_some(), "{}", editor.text);
        assert_eq!(apply(&text, &editor.edits()), editor.text);
        editor.text
    });
    assert_eq!(unix.replace('\n', "\r\n"), windows);
    unix
}

#[test]
fn a_new_key_goes_where_the_month_has_it_and_leaves_comments_with_their_lines() {
    let text = "[[turn]] # one\n  title = 'A' # good\n\n  # at last\n  build = 'Inn'\n  story = '''\nx\n'''\n[[turn]]";
    let new = edited(text, |turn| {
        turn.add_rolls(&[Key("income_roll")], &[FAILED])?;
        turn.add_rolls(&[Key("stability_roll")], &[FAILED, Answer::Die(2)])
    });
    let expected = "[[turn]] # one\n  title = 'A' # good\n  stability_roll = { roll = 8, was = \"fail\", dice = [2] }\n\n  \
                    # at last\n  build = 'Inn'\n  income_roll = { roll = 8, was = \"fail\" }\n  story = '''\nx\n'''\n[[turn]]";
    assert_eq!(new, expected);
}

#[test]
fn dice_join_a_check_however_it_is_written() {
    for (old, new) in [
        ("stability_roll = 3 # low", "stability_roll = { roll = 3, dice = [2] } # low"),
        ("Stability-Roll = {total=9}", "Stability-Roll = {total=9, dice = [2]}"),
        ("stability_roll = { roll = 3, dice = 6 }", "stability_roll = { roll = 3, dice = [6, 2] }"),
        ("stability_roll = { roll = 3, dice = [6,] }", "stability_roll = { roll = 3, dice = [6, 2,] }"),
        ("stability_roll.roll = 3 # low", "stability_roll.roll = 3 # low\nstability_roll.dice = [2]"),
        ("[turn.stability_roll]\nroll = 3\n# end", "[turn.stability_roll]\nroll = 3\ndice = [2]\n# end"),
    ] {
        let text =
            edited(&format!("[[turn]]\n{old}"), |turn| turn.add_rolls(&[Key("stability_roll")], &[Answer::Die(2)]));
        assert_eq!(text, format!("[[turn]]\n{new}"));
    }
}

#[test]
fn a_second_check_follows_the_first() {
    for (old, new) in [
        ("'Plague'", "{ type = 'Plague', roll = 8, was = \"fail\" }"),
        ("[{ type = 'Plague', roll = 3 }]", "[{ type = 'Plague', roll = [3, { roll = 8, was = \"fail\" }] }]"),
        ("{ total = 30, type = 'X' }", "{ roll = [{ total = 30 }, { roll = 8, was = \"fail\" }], type = 'X' }"),
    ] {
        let old = format!("[[turn]]\nevents = {old}\n");
        let text = edited(&old, |turn| turn.add_rolls(&[Key("events"), Index(0)], &[FAILED]));
        assert_eq!(text, format!("[[turn]]\nevents = {new}\n"));
    }
}

#[test]
fn an_entry_joins_a_list_however_it_is_written() {
    let feud: Value = "{ type = \"Feud\" }".parse().unwrap();
    for (old, new) in [
        ("events = []", "events = [{ type = \"Feud\" }]"),
        ("events = 'A' # a", "events = ['A', { type = \"Feud\" }] # a"),
        ("events = [ # none\n]", "events = [ # none\n  { type = \"Feud\" },\n]"),
        ("events = [\n\t'A' # a, b]\n]", "events = [\n\t'A', # a, b]\n\t{ type = \"Feud\" },\n]"),
        ("events = [ 'A'\n,\n]", "events = [ 'A', { type = \"Feud\" }\n,\n]"),
        ("[[turn.events]]\ntype = 'A'", "[[turn.events]]\ntype = 'A'\n\n[[turn.events]]\ntype = \"Feud\""),
        ("[turn.events]\ntype = 'A'", "[[turn.events]]\ntype = 'A'\n\n[[turn.events]]\ntype = \"Feud\""),
    ] {
        let old = format!("[[turn]]\n{old}\n# next\n[[turn]]\n");
        let text = edited(&old, |turn| turn.extend(&[], "events", std::slice::from_ref(&feud)));
        assert_eq!(text, format!("[[turn]]\n{new}\n# next\n[[turn]]\n"));
    }
}

#[test]
fn entries_that_are_not_there_yet_are_made() {
    let round = |number| [Key("battle"), Index(0), Key("rounds"), Index(number), Key("morale")];
    let text = edited("turn = [{ battle.rounds = [[1, 2]] }]\n", |turn| {
        turn.add_rolls(&round(0), &[Answer::Check { die: 5, was: None }])?;
        turn.add_rolls(&round(2), &[Answer::Die(4)])
    });
    let rounds = "[{ roll = [1, 2], morale = { roll = 5 } }, {}, { morale = { dice = [4] } }]";
    assert_eq!(text, format!("turn = [{{ battle.rounds = {rounds} }}]\n"));
}

#[test]
fn a_new_turn_needs_a_journal_of_headings() {
    let editor = TurnEditor::with_new_turn("\u{feff}a = 1\r\nb = 2", "Month\n1").unwrap();
    assert_eq!(editor.text, "\u{feff}a = 1\r\nb = 2\r\n\r\n[[turn]] # Month 1\r\n");
    assert!(TurnEditor::with_new_turn("turn = [{}]", "Month 2").is_none());
}
