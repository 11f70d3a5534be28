//! Going to where a name comes from, and changing it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use domesday::assist::{definition, renamable, rename};

use crate::assist_cursor::{Marked, OPENING, open};
use crate::driver::{Folder, examples};

type Files = BTreeMap<PathBuf, String>;

fn problems(files: &Files) -> Vec<String> {
    open(files).check().iter().map(|problem| format!("{} {}", problem.severity, problem.code)).collect()
}

/// The files after the change, which must check as they did.
#[track_caller]
fn renamed(marked: &Marked, name: &str) -> Files {
    let mut files = marked.files.clone();
    for change in rename(&marked.project, &marked.file, marked.offset, name).unwrap() {
        let text = files.get_mut(&change.path).unwrap();
        change.edits.into_iter().rev().for_each(|edit| text.replace_range(edit.range, &edit.text));
    }
    assert_eq!(problems(&files), problems(&marked.files));
    files
}

/// In `text`, each `«Old»` is to change, and nothing else.
#[track_caller]
fn changes(files: &[(&str, &str)], name: &str) {
    let plain: Vec<String> = files.iter().map(|(_, text)| text.replace(['«', '»'], "")).collect();
    let marked = Marked::files(&files.iter().zip(&plain).map(|((path, _), text)| (*path, &**text)).collect::<Vec<_>>());
    assert!(problems(&marked.files).iter().all(|it| !it.starts_with("error")), "{:?}", marked.project.check());
    let wanted = |text: &str| -> String {
        let pieces = text.split(['«', '»']).enumerate();
        pieces.map(|(at, piece)| if at % 2 == 1 { name.into() } else { piece.replace('‸', "") }).collect()
    };
    assert_eq!(renamed(&marked, name), files.iter().map(|(path, text)| (path.into(), wanted(text))).collect());
}

fn refusal(marked: &Marked, name: &str) -> String {
    rename(&marked.project, &marked.file, marked.offset, name).unwrap_err().to_string()
}

const WOLVES: &str = "size = 'medium', cr = 2, hit_die = 8";

#[test]
fn a_town_is_renamed_in_every_file_but_not_in_prose_nor_its_namesakes() {
    let main = format!("include = 'turns/1.toml'\n{}", OPENING.replace("Stagfall", "«Stagfall»"));
    let turns = format!(
        "\u{feff}[[turn]] # Stagfall\r\ntitle = 'Stagfall'\r\n\
        build = {{ type = 'Shrine', name = 'Stagfall', in = '«stag‸fall»' }}\r\n\
        muster = {{ name = 'Stagfall', {WOLVES}, garrison = \"«Stagfall»\", owner = 'Trolls' }}\r\n\
        deploy = 'Stagfall'\r\n\
        story = \"\"\"\r\n🐉 Stagfall, [[«Stagfall»]], [[Towns/«Stagfall»#Inn|Stagfall]], ![[Stagfall]], [[Stagfall Road]]\"\"\"\r\n"
    );
    changes(&[("campaign.toml", &main), ("turns/1.toml", &turns)], "Château Neuf");
}

#[test]
fn a_leader_keeps_the_figures_beside_the_name() {
    let turn =
        format!("[[turn]]\nabsent = ['ruler', '«Hale»']\nmuster = {{ name = 'Hale', {WOLVES}, commander = '«Hale»' }}");
    changes(&[("campaign.toml", &(OPENING.replace("Hale", "«Ha‸le»") + &turn))], "Sir Piers");
    let files = renamed(&Marked::turn("absent = 'Ha‸le'\nstory = \"[[Hale]]\""), "Al \"d'Or\"");
    let text: toml::Table = files[Path::new("campaign.toml")].parse().unwrap();
    assert_eq!(text["leaders"]["general"].as_str(), Some("Al \"d'Or\" +3"));
    assert_eq!(text["turn"][0]["story"].as_str(), Some("[[Al \"d'Or\"]]"));
}

#[test]
fn a_reveal_goes_on_revealing_what_it_did() {
    let army = |hidden| {
        format!(
            "[[turn]]\nmuster = {{ name = 'Stag‸fall', {WOLVES}, hidden = {hidden} }}\n[[turn]]\n\
             allow = 'ambiguous'\nreveal = 'Stagfall'"
        )
    };
    for (town, army, reveal) in [
        (false, army(true), "reveal = 'Wolves'"),
        (true, army(false), "reveal = 'Stagfall'"),
        (true, army(true), "reveal = ['Stagfall', \"Wolves\"]"),
    ] {
        let text = &renamed(&Marked::below(&format!("hidden = {town}\n{army}")), "Wolves")[Path::new("campaign.toml")];
        assert!(text.ends_with(reveal), "{text}");
    }
}

#[test]
fn an_army_that_is_named_for_a_sample_stays_like_it() {
    for (old, new) in [
        ("[[army]]\nname = 'Knights‸'", "name = \"Guard\"\nlike = 'Knights'"),
        ("[[turn]]\nmuster = { name = 'Knights‸' }", "{ name = \"Guard\", like = 'Knights' }"),
        ("[[turn]]\nmuster = ['Knights‸']", "[{ name = \"Guard\", like = 'Knights' }]"),
    ] {
        let marked = Marked::below(&format!("[house.war.armies]\nKnights = {{ {WOLVES} }}\n{old}"));
        assert!(renamed(&marked, "Guard")[Path::new("campaign.toml")].ends_with(new), "{old}");
    }
}

#[test]
fn a_name_that_is_taken_or_means_something_else_is_refused() {
    let town = Marked::turn("settle = { name = 'Ford‸ham', hex = 'A2' }");
    assert_eq!(refusal(&town, " stagfall"), "there is already a settlement called \"stagfall\"");
    assert_eq!(refusal(&town, " "), "a name cannot be empty");
    assert!(renamed(&town, "FORDHAM")[Path::new("campaign.toml")].contains("'FORDHAM'"));
    assert!(renamed(&town, "Oda")[Path::new("campaign.toml")].contains("name = 'Oda'"));
    let leader = Marked::turn("absent = 'Ha‸le'");
    assert_eq!(refusal(&leader, "Oda"), "there is already a leader called \"Oda\"");
    assert_eq!(refusal(&leader, "Warden"), "\"Warden\" is the name of a role");
    assert_eq!(refusal(&leader, "vacant"), "\"vacant\" would leave the role empty");
    assert_eq!(refusal(&leader, "Al +9"), "\"Al +9\" would be read as a leader's figures");
    assert!(refusal(&Marked::turn("absent = 'Ha‸le'\noops"), "Al").starts_with("the campaign cannot be read"));
    for line in ["absent = 'gen‸eral'", "title = 'Stag‸fall'", "claim = 'A‸3'", "story = 'Stag‸fall [[Oda]]'"] {
        let marked = Marked::turn(line);
        assert_eq!(renamable(&marked.project, &marked.file, marked.offset), None, "{line}");
        assert_eq!(refusal(&marked, "Al"), "there is nothing here to rename");
    }
}

#[test]
fn the_names_of_the_examples_can_be_changed() {
    let names = regex_lite::Regex::new(r#"\b(?:name|into|manor) = ""#).unwrap();
    let mut count = 0;
    for example in examples() {
        let files = Folder::copy_of(&format!("campaigns/{example}"))
            .files("")
            .into_iter()
            .filter(|(path, _)| path.ends_with(".toml"));
        let files: Files = files.map(|(path, bytes)| (path.into(), String::from_utf8(bytes).unwrap())).collect();
        let project = open(&files);
        for (file, text) in &files {
            for offset in names.find_iter(text).step_by(5).map(|found| found.end()) {
                let Some(range) = renamable(&project, file, offset) else { continue };
                // It refuses whatever would change a problem or a figure.
                let changes = rename(&project, file, offset, "Zzyzx");
                assert!(changes.is_ok(), "{example}: {}: {changes:?}", &text[range]);
                count += 1;
            }
        }
    }
    assert!(count > 10, "{count}");
}

#[test]
fn a_name_leads_to_where_it_comes_from() {
    let main = format!("include = 'turns.toml'\n{OPENING}[house.buildings.Lighthouse]\ncost = 4\n");
    let leads = |turns: &str, file: &str, before: &str, word: &str| {
        let marked = Marked::files(&[("campaign.toml", &main), ("turns.toml", &format!("[[turn]]\n{turns}"))]);
        let found = definition(&marked.project, &marked.file, marked.offset).expect(turns);
        let text = &marked.files[&found.file];
        assert_eq!((&*found.file, &text[found.range.clone()]), (Path::new(file), word));
        assert!(text[..found.range.start].ends_with(before), "{turns}");
    };
    leads("settle = 'Stag‸fall'", "campaign.toml", "name = \"", "Stagfall");
    leads("absent = 'ha‸le'\noops", "campaign.toml", "general = \"", "Hale");
    leads("claim = 'a‸3'", "campaign.toml", "\n", "A3");
    leads("build = 'light‸houses'", "campaign.toml", "buildings.", "Lighthouse");
    leads("story = 'To [[O‸da]]'", "campaign.toml", "name = \"", "Oda");
    let again = "muster = 'Rats'\ndisband = 'Rats'\n[[turn]]\nrecruit = 'Rats'\n[[turn]]\nrest = 'R‸ats'";
    leads(again, "turns.toml", "recruit = '", "Rats");
    let marked = Marked::files(&[("campaign.toml", &main.replace("turns.", "tur‸ns.")), ("turns.toml", "")]);
    assert_eq!(definition(&marked.project, &marked.file, marked.offset).unwrap().file, Path::new("turns.toml"));
}
