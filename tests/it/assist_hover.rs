//! What is said of the word under the pointer.

use domesday::assist::hover;

use crate::assist_cursor::{Marked, OPENING};

#[track_caller]
fn says(marked: Marked, word: &str, pieces: &[&str]) {
    let hover = hover(&marked.project, &marked.file, marked.offset).expect(word);
    assert_eq!(&marked.files[&marked.file][hover.range], word);
    for piece in pieces {
        assert!(hover.markdown.contains(piece), "{piece} is not in:\n{}", hover.markdown);
    }
}

#[test]
fn a_rule_shows_its_entry() {
    says(Marked::turn("build = 'Tav‸erns x2'"), "'Taverns x2'", &["**Tavern** (building", "12 BP"]);
    says(Marked::turn("edicts.taxation = 'li‸ght'"), "'light'", &["**Taxation**", "| Light |"]);
    says(Marked::turn("leaders = { war‸den = 2 }"), "warden", &["**Warden** (role"]);
    says(
        Marked::below("[house.buildings.Inn]\ncost = 7\n[[turn]]\nbuild = 'I‸nn'\noops"),
        "'Inn'",
        &["7 BP", "House rule"],
    );
}

#[test]
fn a_key_shows_its_help_and_an_example() {
    says(Marked::turn("withdraw = { b‸p = 1 }"), "bp", &["BP taken out. From 1 to 100000.", "```toml\nbp = 2\n```"]);
    let marked = Marked::turn("title = 'Tav‸ern' # Inn");
    assert_eq!(hover(&marked.project, &marked.file, marked.offset), None);
}

/// Stability is 2 for the alignment, 3 for the general, 1 for the Smith and -1 for no promotion. The DC is 20 + 2 hexes.
fn without_vacancies(lines: &str) -> Marked {
    let roles =
        ["councilor", "grand_diplomat", "high_priest", "magister", "marshal", "spymaster", "treasurer", "warden"];
    let filled: String = roles.iter().map(|role| format!("{role} = 0\n")).collect();
    Marked::text(&(OPENING.replace("[leaders]\n", &format!("[leaders]\n{filled}")) + lines))
}

#[test]
fn a_roll_shows_its_sum() {
    let sum = ["**Stability check**: 17 + 5 = 22 against DC 22, passed", "| Smith", "| +3 |"];
    says(without_vacancies("[[turn]]\nstability_roll = 1‸7"), "17", &sum);
    says(without_vacancies("[[turn]]\nstabi‸lity_roll = { roll = 17 }"), "stability_roll", &sum);
    says(without_vacancies("[[turn]]\nstability_roll = { total = 2‸0 }"), "20", &["20 against DC 22, failed"]);
}

#[test]
fn a_months_heading_shows_its_ledger() {
    let month = "[[tu‸rn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\ngrant = { why = 'Loot', bp = 7 }";
    says(without_vacancies(month), "turn", &["- Loot: ", "7 → "]);
}

#[test]
fn a_figure_shows_its_terms() {
    says(without_vacancies("[expect]\nstab‸ility = 5"), "stability", &["**Stability 5** (At the opening)", "Hale"]);
    let turn = "[[turn]]\nbuild = 'Shrine'\nexpect = { treasury = 2‸2 }\n[[turn]]\nbuild = 'Inn'";
    says(without_vacancies(turn), "22", &["(After Pharast 4711)", "| Before this month | +30 |", "| -8 |"]);
}

#[test]
fn a_name_shows_its_thing_and_stays_text() {
    says(Marked::turn("claim = 'A‸3'"), "A3", &["**A3** (hex)", "forest, claimed"]);
    says(Marked::turn("story = 'At [[stag‸fall|home]].'"), "stagfall", &["**Stagfall** (settlement)", "hex A1"]);
    says(Marked::turn("leaders.warden = '<b>*Al‸*'"), "<b>*Al*", &["**\\<b\\>\\*Al\\*** (leader)"]);
}

#[test]
fn a_placeholder_shows_its_value() {
    let turns = "set.treasury = 1200\nstory = 'é {{ kingdom.tre‸asury | thousands }} BP'\n[[turn]]\nset.treasury = 1";
    says(Marked::turn(turns), "{{ kingdom.treasury | thousands }}", &["reads: 1,200"]);
    says(Marked::turn("story = '{{ kingdom.s‸ise }}'"), "{{ kingdom.sise }}", &["did you mean \\`size\\`?"]);
    let entry = "[[chronicle]]\nfigures = { size = 41 }\nstory = '{{ kingdom.si‸ze }}'";
    says(Marked::below(entry), "{{ kingdom.size }}", &["reads: 41"]);
}
