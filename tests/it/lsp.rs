//! `domesday lsp`: diagnostics, which files it takes up, and that nothing ends it.

use serde_json::{Value, json};

use crate::driver::{Folder, examples};
use crate::lsp_editor::{Editor, FILE, OPENING, QUIET_MONTH, bytes, everywhere, framed, offset};

const TURNS: &str = "die Züge/year #1.toml";

fn in_two_files(turns: &str) -> Folder {
    let folder = Folder::campaign(&format!("include = \"die Züge/*.toml\"\n{OPENING}"));
    folder.write(TURNS, turns);
    folder
}

fn underlined<'a>(text: &'a str, found: &Value) -> &'a str {
    &text[bytes(text, &found["range"])]
}

#[test]
fn unsaved_text_is_checked_and_a_slip_is_underlined_after_emoji_and_crlf() {
    let text = format!("{OPENING}{QUIET_MONTH}build = {{ name = \"🏰 Café\", type = \"Tavern\" }}\n");
    let folder = Folder::campaign(&text.replace('\n', "\r\n"));
    let mut editor = Editor::start(&folder);
    assert_eq!(editor.open(FILE).diagnostics(FILE), [Value::Null; 0]);
    let [found] = &editor.edit(FILE, "Tavern", "Tavren").diagnostics(FILE)[..] else { panic!() };
    assert_eq!((&found["code"], &found["severity"]), (&json!("unknown-name"), &json!(1)));
    assert_eq!(underlined(&editor.text(FILE), found), "\"Tavren\"");
    assert!(found["message"].as_str().unwrap().contains("\nhelp: did you mean"), "{found}");
    editor.close(FILE);
    editor.comes_to(FILE, &[]);
    assert!(!folder.read(FILE).contains("Tavren"));
}

#[test]
fn an_included_file_finds_its_campaign_and_a_second_place_may_be_in_a_closed_file() {
    let folder = in_two_files(&format!("{QUIET_MONTH}build = {{ type = \"Tavern\", at = \"A1\" }}\n"));
    let mut editor = Editor::start(&folder);
    let [found] = &editor.open(TURNS).diagnostics(TURNS)[..] else { panic!() };
    let other = &found["relatedInformation"][0]["location"];
    assert_eq!((&found["code"], &*editor.name(&other["uri"])), (&json!("lot-taken"), FILE));
    assert!(underlined(&folder.read(FILE), other).contains("A1"));
    let main = editor.ask("domesday/campaign", json!({ "uri": editor.uri(TURNS) }));
    assert_eq!(std::path::Path::new(main.as_str().unwrap()), folder.path(FILE));

    editor.open(FILE).edit(FILE, "A1", "A2").comes_to(TURNS, &[]);
    editor.close(FILE);
    editor.comes_to(TURNS, &["lot-taken"]);
    folder.edit(FILE, "A1", "B1");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    editor.comes_to(TURNS, &[]);
}

#[test]
fn a_journal_keeps_a_campaign_that_does_not_parse_and_a_byte_order_mark_is_no_column() {
    let folder = in_two_files(QUIET_MONTH);
    folder.write(FILE, format!("\u{feff}calendar = earth\n{}", folder.read(FILE)));
    let mut editor = Editor::start(&folder);
    let found = editor.open(TURNS).comes_to(FILE, &["syntax"]);
    assert_eq!(found[0]["range"]["start"], json!({ "line": 0, "character": 11 }));
}

#[test]
fn a_file_that_was_never_saved_joins_and_one_that_is_no_longer_included_leaves() {
    let (folder, new) = (in_two_files(QUIET_MONTH), "die Züge/year #2.toml");
    let mut editor = Editor::start(&folder);
    editor.open(new).write(new, &format!("{QUIET_MONTH}bild = 1")).comes_to(new, &["unknown-key"]);
    editor.open(FILE).edit(FILE, "*.toml", "*1.toml").comes_to(new, &[]);
    editor.edit(FILE, "*1.toml", "*.toml").comes_to(new, &["unknown-key"]);
}

#[test]
fn a_campaign_of_any_name_has_its_rule_files_templates_and_pictures_checked() {
    let folder = Folder::empty();
    let opening = OPENING.replace("\"cities-and-kings\"", "[\"cities-and-kings\", \"rules/ours.toml\"]");
    folder.write("realm.toml", format!("{opening}{QUIET_MONTH}story = \"![Arms](arms.png)\"\n"));
    folder.write("rules/ours.toml", "[buildings.Inn]\ncost = 12\n").write("templates/kingdom.md", "# Ours\n");
    let mut editor = Editor::start(&folder);
    editor.open("rules/ours.toml").comes_to("realm.toml", &["picture"]);
    editor.edit("rules/ours.toml", "cost", "cots").comes_to("rules/ours.toml", &["unknown-key"]);
    editor.edit("rules/ours.toml", "cots", "cost").open("templates/kingdom.md");
    let found =
        editor.write("templates/kingdom.md", "# Ours\n\n{% if %}").comes_to("templates/kingdom.md", &["template"]);
    assert_eq!(found[0]["range"]["start"]["line"], 2);
}

#[test]
fn other_toml_files_are_left_alone() {
    let folder = Folder::campaign(OPENING);
    folder.write("Cargo.toml", "[package\n").write("lint/config.toml", "rules = [\"no-tabs\"]\n");
    folder.write("ads/campaign.toml", "budget = 4\n");
    let mut editor = Editor::start(&folder);
    for name in ["Cargo.toml", "lint/config.toml", "ads/campaign.toml"] {
        editor.open(name);
        for method in ["documentSymbol", "inlayHint", "codeAction", "codeLens"] {
            assert_eq!(editor.list(method, name, &everywhere()), [Value::Null; 0]);
        }
    }
    editor.open(FILE).diagnostics(FILE);
    assert_eq!(editor.publications, 1);
}

#[test]
fn every_example_has_the_problems_that_check_finds() {
    for name in examples() {
        let folder = Folder::copy_of(&format!("campaigns/{name}"));
        let checked = folder.diagnostics().into_iter().filter(|found| found["file"] == FILE);
        let shown = Editor::start(&folder).open(FILE).diagnostics(FILE);
        assert!(
            shown.iter().map(|found| found["code"].clone()).eq(checked.map(|found| found["code"].clone())),
            "{name}"
        );
    }
}

#[test]
fn hints_and_the_outline_stay_while_a_line_is_half_typed() {
    let month = "[[turn]]\nstability_roll = 20\nincome_roll = \"skip\"\n";
    let folder = Folder::campaign(&format!("{OPENING}{month}title = \"🏰\"\n{month}"));
    let mut editor = Editor::start(&folder);
    let places = |editor: &mut Editor| {
        let (text, hints) = (editor.text(FILE), editor.list("inlayHint", FILE, &everywhere()));
        let line = |hint: &Value| text[..offset(&text, &hint["position"])].rsplit('\n').next().unwrap().to_owned();
        hints.iter().map(|hint| (line(hint), hint["label"].clone())).collect::<Vec<_>>()
    };
    let (hints, outline) = (places(editor.open(FILE)), editor.list("documentSymbol", FILE, &Value::Null));
    assert_eq!(hints.iter().map(|(line, _)| line).collect::<Vec<_>>(), ["[[turn]]", "stability_roll = 20"].repeat(2));
    assert_eq!(outline.last().unwrap()["children"][1]["name"], "Kuthona 4711");
    editor.edit(FILE, "title", "build = { type = \"\ntitle").comes_to(FILE, &["syntax"]);
    assert_eq!(places(&mut editor), hints);
    assert_eq!(editor.list("documentSymbol", FILE, &Value::Null).len(), outline.len());
}

#[test]
fn a_burst_of_keys_is_checked_far_fewer_times_and_what_it_overtakes_is_dropped() {
    let folder = Folder::campaign(OPENING);
    let mut editor = Editor::start(&folder);
    editor.open(FILE).diagnostics(FILE);
    let params = json!({ "textDocument": { "uri": editor.uri(FILE) }, "range": everywhere() });
    let keys = (0..200).map(|key| {
        let hints = json!({ "id": format!("key {key}"), "method": "textDocument/inlayHint", "params": params });
        editor.change(FILE, &format!("{OPENING}# {key}\n")) + &framed(hints)
    });
    let burst: String = keys.collect();
    editor.send_bytes(burst);
    let answers: Vec<_> =
        std::iter::repeat_with(|| editor.receive()).filter(|it| it["id"].is_string()).take(200).collect();
    editor.diagnostics(FILE);
    assert!(answers.iter().filter(|answer| answer["error"]["code"] == -32801).count() > 100);
    assert!(answers[199]["result"].is_array() && editor.publications < 100, "{}", editor.publications);
}

#[test]
fn no_message_ends_the_server_but_exit() {
    let folder = Folder::campaign(&format!("{OPENING}{QUIET_MONTH}"));
    let mut editor = Editor::start(&folder);
    editor.open(FILE).diagnostics(FILE);
    for (body, code) in [("{", -32700), ("", -32700), ("[]", -32600), (r#"{"id": 0.5, "method": 7}"#, -32600)] {
        editor.send_bytes(framed(body));
        assert_eq!(editor.receive()["error"]["code"], code, "{body}");
    }
    editor.send_bytes(b"\xff\xfe\r\n\r\nContent-Length: many\r\n\r\n{}Content-Length: 99999999999999\r\n\r\n{}");
    assert_eq!(editor.request("no/such", Value::Null)["error"]["code"], -32601);

    let (here, far) =
        (json!({ "uri": editor.uri(FILE) }), json!({ "line": 2_000_000_000, "character": 2_000_000_000 }));
    let backwards = json!({ "start": far, "end": { "line": 2, "character": 9 } });
    let asked = |document: Value| {
        let context = json!({ "diagnostics": [], "triggerKind": 1 });
        json!({ "textDocument": document, "position": far, "range": backwards, "context": context, "newName": "X" })
    };
    let at_a_cursor = ["completion", "hover", "definition", "prepareRename"];
    for method in ["inlayHint", "documentSymbol", "codeAction", "codeLens"].into_iter().chain(at_a_cursor) {
        let method = format!("textDocument/{method}");
        for params in [Value::Null, json!([1]), json!({ "textDocument": 3 })] {
            assert_eq!(editor.request(&method, params)["error"]["code"], -32602, "{method}");
        }
        for document in [here.clone(), json!({ "uri": "untitled:1" }), json!({ "uri": "file:///%" })] {
            editor.ask(&method, asked(document));
        }
    }
    for method in ["didOpen", "didChange", "didClose", "didSave"] {
        editor.notify(&format!("textDocument/{method}"), json!({ "textDocument": null }));
    }
    assert_eq!(
        editor.request("workspace/executeCommand", json!({ "command": "domesday.roll" }))["error"]["code"],
        -32602
    );
    editor.edit(FILE, "\"N\"", "N").comes_to(FILE, &["syntax"]);
    editor.ask("shutdown", Value::Null);
    assert_eq!(editor.leave(), Some(0));
    assert_eq!(Editor::start(&folder).leave(), Some(1));
    folder.run("lsp --stdio").succeeds();
}
