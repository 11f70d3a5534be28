//! `domesday lsp`: quick fixes and rolls.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::driver::Folder;
use crate::lsp_editor::{Editor, FILE, OPENING, QUIET_MONTH};

const MONTHS: &str = r#"[[turn]]
stability_roll = 20
build = { name = "🏰 Café", type = "Tavern", at = "A2" }
income_roll = "skip"
events = []
expect = { size = 3 }
[[turn]]
stability_roll = "skip"
edicts = { taxation = "light" }
income_roll = "skip"
"#;

/// What is right, a slip, and how the title of one of its fixes begins.
const SLIPS: [(&str, &str, &str); 8] = [
    ("\"Tavern\"", "\"Tavren\"", "Write Tavern"),
    ("treasury = 50", "tresury = 50", "Write treasury"),
    ("\"light\"", "\"ligth\"", "Write light"),
    ("\"Grünmark\"", "Grünmark", ""),
    ("\"A2\"", "\"A1\"", "Write \"B1\""),
    ("\"A2\"", "\"A1\"", "Let it stand: allow lot-taken"),
    ("size = 3", "size = 7", "Write 3"),
    ("stability_roll = 20\n", "", "Roll what this month lacks"),
];

fn titles(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["title"].as_str().unwrap()).collect()
}

fn lens(editor: &mut Editor, name: &str, title: &str) -> Value {
    let [lens] = &editor.list("codeLens", name, &Value::Null)[..] else { panic!("no lens") };
    assert_eq!(lens["command"]["title"], title);
    lens.clone()
}

#[test]
fn each_kind_of_slip_has_a_fix_that_leaves_no_error() {
    let folder = Folder::campaign(&format!("{OPENING}{MONTHS}"));
    let mut editor = Editor::with_abilities(&folder, json!({}));
    for (right, slip, title) in SLIPS {
        let found = editor.open(FILE).edit(FILE, right, slip).diagnostics(FILE);
        let fixes = editor.quick_fixes(FILE, &found[0]);
        let fix = fixes.iter().find(|fix| fix["title"].as_str().unwrap().starts_with(title));
        editor.take(fix.unwrap_or_else(|| panic!("{slip}: {:?}", titles(&fixes))));
        assert!(editor.diagnostics(FILE).iter().all(|found| found["severity"] != 1), "{}", editor.text(FILE));
    }
}

#[test]
fn every_quick_fix_takes_its_diagnostic_away() {
    let (mut chance, mut made, folder) = (ChaCha8Rng::seed_from_u64(18), 0, Folder::campaign(OPENING));
    let mut editor = Editor::start(&folder);
    editor.open(FILE);
    for _ in 0..15 {
        let slips = SLIPS.sample(&mut chance, 3);
        let text = slips.fold(format!("{OPENING}{MONTHS}"), |text, (right, slip, _)| text.replacen(right, slip, 1));
        let text = text.replace('\n', if chance.random() { "\r\n" } else { "\n" });
        for found in editor.write(FILE, &text).diagnostics(FILE) {
            for number in 0..editor.write(FILE, &text).quick_fixes(FILE, &found).len() {
                let (fix, told) =
                    (editor.write(FILE, &text).quick_fixes(FILE, &found)[number].clone(), editor.told.len());
                editor.take(&fix);
                // No die is rolled on figures that may be wrong, and the GM is told so.
                let is_refused = editor.told[told..].iter().any(|told| told.starts_with("Nothing was rolled"));
                let is_gone = editor.diagnostics(FILE).iter().all(|other| other["message"] != found["message"]);
                assert!(is_gone || is_refused, "{fix}\n{}", editor.text(FILE));
                made += usize::from(is_gone);
            }
        }
    }
    assert!(made >= 40, "{made}");
}

#[test]
fn a_month_is_begun_and_rolled_in_the_editor_and_nothing_is_saved() {
    let text = format!("{OPENING}# 🏰\n").replace('\n', "\r\n");
    let folder = Folder::campaign(&text);
    let mut editor = Editor::start(&folder);
    let begin = lens(editor.open(FILE), FILE, "Begin the first month");
    editor.take(&begin);
    let begun = editor.text(FILE);
    assert!(begun.starts_with(&format!("{text}\r\n[[turn]] # Neth 4711\r\nstability_roll = ")), "{begun}");
    assert!(!begun.contains("income_roll") && editor.told[0].ends_with("What does the council decide?"));

    editor.take(&begin);
    assert!(editor.told[1].starts_with("Neth 4711 is not finished. It lacks"), "{:?}", editor.told);
    lens(editor.write(FILE, &format!("{begun}build = \"\"")), FILE, "Roll this month");
    let roll = lens(editor.write(FILE, &format!("{begun}events = []\r\n")), FILE, "Roll this month");
    editor.take(&roll);
    assert!(editor.text(FILE).contains("income_roll = ") && editor.told[2].ends_with("The month is complete."));
    assert_eq!(editor.diagnostics(FILE), [Value::Null; 0]);
    let last_line = editor.text(FILE).lines().count();
    assert_eq!(lens(&mut editor, FILE, "Begin the next month")["range"]["start"]["line"], last_line);
    assert_eq!(folder.read(FILE), text);
}

#[test]
fn a_journal_of_one_file_a_month_gets_a_new_file() {
    let folder = Folder::campaign(&format!("include = \"turns/*.toml\"\n{OPENING}"));
    folder.write("turns/01.toml", QUIET_MONTH);
    let mut plain = Editor::with_abilities(&folder, json!({}));
    let begin = lens(plain.open("turns/01.toml"), "turns/01.toml", "Begin the next month");
    plain.take(&begin);
    assert!(plain.told[0].ends_with("Run `domesday roll --next`."), "{:?}", plain.told);

    let mut editor = Editor::start(&folder);
    editor.open("turns/01.toml").take(&begin);
    assert!(editor.text("turns/02.toml").starts_with("[[turn]] # Kuthona 4711\nstability_roll = "));
    editor.comes_to("turns/02.toml", &["open-turn"]);
}

#[test]
fn a_question_for_the_table_has_its_answers_as_quick_fixes() {
    let events = "events = { type = \"Monster Attack\", hex = \"C5\" }\n";
    let folder = Folder::campaign(&format!("{OPENING}{QUIET_MONTH}{events}"));
    let mut editor = Editor::start(&folder);
    let found = editor.open(FILE).comes_to(FILE, &["open-turn"]);
    let fixes = editor.quick_fixes(FILE, &found[0]);
    assert!(fixes.len() == 3 && titles(&fixes)[0].starts_with("The party wins"), "{:?}", titles(&fixes));
    editor.take(&fixes[0]);
    assert!(editor.diagnostics(FILE).is_empty() && editor.text(FILE).contains("roll = \"pass\""));
}
