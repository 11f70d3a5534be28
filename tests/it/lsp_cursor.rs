//! `domesday lsp`: completion, hover, definition and rename, in a file with CRLF and an emoji before the cursor.

use serde_json::{Value, json};

use crate::driver::Folder;
use crate::lsp_editor::{Editor, FILE, OPENING, QUIET_MONTH, bytes};

const TURNS: &str = "turns.toml";

fn campaign() -> Folder {
    let folder = Folder::campaign(&format!("\u{feff}include = \"{TURNS}\"\n{OPENING}"));
    let build = "build = { name = \"🏰 Café\", in = \"Stagfall\", type = \"Inn\" }\n";
    folder.write(TURNS, format!("{QUIET_MONTH}{build}").replace('\n', "\r\n"));
    folder
}

#[test]
fn a_half_typed_building_is_completed_with_its_price() {
    let folder = campaign();
    let mut editor = Editor::start(&folder);
    let at = editor.open(TURNS).edit(TURNS, "\"Inn\" }", "\"Tav").at(TURNS, "\"Tav‸");
    let offers = editor.ask("textDocument/completion", at);
    assert!(offers.as_array().unwrap().is_sorted_by_key(|offer| offer["sortText"].as_str().unwrap()));
    assert!(offers[0]["label"] == "Tavern" && offers[0]["detail"].as_str().unwrap().contains("12 BP"), "{}", offers[0]);
    editor.apply(&json!({ "changes": { editor.uri(TURNS): [offers[0]["textEdit"]] } }));
    assert!(editor.text(TURNS).ends_with("type = \"Tavern\"\r\n"), "{}", editor.text(TURNS));
}

#[test]
fn a_rule_is_explained_and_a_town_leads_to_its_entry() {
    let folder = campaign();
    let mut editor = Editor::start(&folder);
    let at = editor.open(TURNS).at(TURNS, "\"I‸nn");
    let hover = editor.ask("textDocument/hover", at);
    assert_eq!(editor.text(TURNS)[bytes(&editor.text(TURNS), &hover["range"])].trim_matches('"'), "Inn");
    assert!(hover["contents"]["value"].as_str().unwrap().contains("10"), "{hover}");

    let entry = editor.ask("textDocument/definition", editor.at(TURNS, "Stag‸fall"));
    assert_eq!(editor.name(&entry["uri"]), FILE);
    assert_eq!(folder.read(FILE)[bytes(&folder.read(FILE), &entry["range"])].trim_matches('"'), "Stagfall");
}

#[test]
fn a_town_is_renamed_in_a_closed_file_too() {
    let folder = campaign();
    let mut editor = Editor::start(&folder);
    let mut at = editor.open(TURNS).at(TURNS, "Stag‸fall");
    let name = editor.ask("textDocument/prepareRename", at.clone());
    assert_eq!(&editor.text(TURNS)[bytes(&editor.text(TURNS), &name)], "Stagfall");
    at["newName"] = "".into();
    assert_eq!(editor.request("textDocument/rename", at.clone())["error"]["code"], -32803);

    at["newName"] = "Elk’s Rest".into();
    let edit = editor.ask("textDocument/rename", at);
    editor.apply(&edit);
    for file in [FILE, TURNS] {
        assert_eq!(editor.text(file), folder.read(file).replace('\u{feff}', "").replace("Stagfall", "Elk’s Rest"));
        assert_eq!(editor.diagnostics(file), [Value::Null; 0]);
    }
}
