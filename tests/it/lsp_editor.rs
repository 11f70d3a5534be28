//! An editor for the tests of `domesday lsp`: it runs the real binary, and counts positions in its own way.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::driver::{Folder, ministers};

pub const FILE: &str = "campaign.toml";

/// Stability is +3 against DC 23, and Consumption is 4: three hexes and a district.
pub const OPENING: &str = concat!(
    r#"rules = "cities-and-kings"
[kingdom]
name = "Grünmark"
alignment = "N"
start = "Neth 4711"
treasury = 50
[leaders]
ruler = { name = "Ysolde", bonus = 0 }
"#,
    ministers!("\n"),
    r#"
[hexes]
C3 = { terrain = "hills", claimed = true }
C4 = { terrain = "hills", claimed = true }
C5 = { terrain = "hills", claimed = true }
[[settlement]]
name = "Stagfall"
hex = "C4"
buildings = [{ type = "House", at = "A1" }]
"#
);
pub const QUIET_MONTH: &str = "[[turn]]\nstability_roll = \"skip\"\nincome_roll = \"skip\"\n";

pub struct Editor<'a> {
    folder: &'a Folder,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    /// The open files' texts and versions.
    buffers: BTreeMap<String, (String, i64)>,
    /// The last that was published for each file.
    published: BTreeMap<String, Value>,
    pub publications: usize,
    /// What the GM has been shown in a box.
    pub told: Vec<String>,
    requests: i64,
}

impl<'a> Editor<'a> {
    pub fn start(folder: &'a Folder) -> Self {
        let edits = json!({ "documentChanges": true, "resourceOperations": ["create"] });
        Self::with_abilities(folder, json!({ "workspace": { "workspaceEdit": edits } }))
    }

    pub fn with_abilities(folder: &'a Folder, abilities: Value) -> Self {
        let mut server = folder.command().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut from) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || std::iter::from_fn(|| read(&mut from)).try_for_each(|message| sender.send(message)));
        let (buffers, published, publications, told, requests) = Default::default();
        let mut editor = Self { folder, server, input, output, buffers, published, publications, told, requests };
        editor.ask("initialize", json!({ "capabilities": abilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    /// As VS Code spells it, with even a drive's colon escaped.
    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        parts.fold("file://".into(), |uri, part| format!("{uri}/{}", utf8_percent_encode(part, NON_ALPHANUMERIC)))
    }

    pub fn name(&self, uri: &Value) -> String {
        let plain = |uri: &str| percent_decode_str(uri).decode_utf8().unwrap().into_owned();
        let folder = plain(&self.uri(""));
        plain(uri.as_str().unwrap()).strip_prefix(&folder).unwrap().to_owned()
    }

    pub fn send_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(framed(json!({ "jsonrpc": "2.0", "method": method, "params": params })));
    }

    /// The next message, once the editor has done its part about it.
    #[track_caller]
    pub fn receive(&mut self) -> Value {
        let message = self.output.recv_timeout(Duration::from_secs(120)).expect("the server says nothing");
        let params = &message["params"];
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(self.name(&params["uri"]), params.clone());
                self.publications += 1;
            }
            Some("window/showMessage") => self.told.push(params["message"].as_str().unwrap().to_owned()),
            Some("workspace/applyEdit") => {
                self.apply(&params["edit"]);
                self.send_bytes(framed(
                    json!({ "jsonrpc": "2.0", "id": message["id"], "result": { "applied": true } }),
                ));
            }
            _ => {}
        }
        message
    }

    /// The whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        self.send_bytes(framed(json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params })));
        loop {
            let message = self.receive();
            if message["id"] == self.requests && message["method"].is_null() {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    pub fn open(&mut self, name: &str) -> &mut Self {
        let saved = if self.folder.has(name) { self.folder.read(name) } else { String::new() };
        let text = saved.trim_start_matches('\u{feff}').to_owned();
        let version = self.buffers.get(name).map_or(1, |(_, version)| version + 1);
        let document = json!({ "uri": self.uri(name), "languageId": "toml", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.buffers.insert(name.into(), (text, version));
        self
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn text(&self, name: &str) -> String {
        self.buffers[name].0.clone()
    }

    /// The message that says that a file now has this text.
    pub fn change(&mut self, name: &str, text: &str) -> String {
        let version = self.buffers[name].1 + 1;
        self.buffers.insert(name.into(), (text.into(), version));
        let params = json!({ "textDocument": { "uri": self.uri(name), "version": version }, "contentChanges": [{ "text": text }] });
        framed(json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }))
    }

    pub fn write(&mut self, name: &str, text: &str) -> &mut Self {
        let message = self.change(name, text);
        self.send_bytes(message);
        self
    }

    #[track_caller]
    pub fn edit(&mut self, name: &str, from: &str, to: &str) -> &mut Self {
        assert!(self.text(name).contains(from), "{name} does not hold {from:?}");
        self.write(name, &self.text(name).replacen(from, to, 1))
    }

    /// Those of the open file's latest text.
    #[track_caller]
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        while self.published.get(name).is_none_or(|last| last["version"] != self.buffers[name].1) {
            self.receive();
        }
        self.known(name)
    }

    /// Waits until a file's diagnostics have these codes.
    #[track_caller]
    pub fn comes_to(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        while !self.known(name).iter().map(|found| &found["code"]).eq(codes) {
            self.receive();
        }
        self.known(name)
    }

    pub fn known(&self, name: &str) -> Vec<Value> {
        self.published.get(name).map_or(Vec::new(), |last| last["diagnostics"].as_array().unwrap().clone())
    }

    /// Asks about the place that `‸` marks in `around`, which the file must hold.
    #[track_caller]
    pub fn at(&self, name: &str, around: &str) -> Value {
        let (text, mark) = (self.text(name), around.find('‸').unwrap());
        let before = &text[..text.find(&around.replace('‸', "")).unwrap() + mark];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position })
    }

    #[track_caller]
    pub fn list(&mut self, method: &str, name: &str, range: &Value) -> Vec<Value> {
        let params =
            json!({ "textDocument": { "uri": self.uri(name) }, "range": range, "context": { "diagnostics": [] } });
        self.ask(&format!("textDocument/{method}"), params).as_array().unwrap().clone()
    }

    pub fn quick_fixes(&mut self, name: &str, found: &Value) -> Vec<Value> {
        let actions = self.list("codeAction", name, &found["range"]).into_iter();
        actions.filter(|action| action["kind"] == "quickfix" && action["diagnostics"][0] == *found).collect()
    }

    /// Takes a code action, or clicks a lens.
    pub fn take(&mut self, action: &Value) {
        if action["edit"].is_object() {
            return self.apply(&action["edit"]);
        }
        let told = self.told.len();
        self.ask("workspace/executeCommand", action["command"].clone());
        while self.told.len() == told {
            self.receive();
        }
    }

    pub fn apply(&mut self, edit: &Value) {
        let plain = edit["changes"].as_object().into_iter().flatten();
        let plain = plain.map(|(uri, edits)| json!({ "textDocument": { "uri": uri }, "edits": edits }));
        for step in plain.chain(edit["documentChanges"].as_array().into_iter().flatten().cloned()) {
            if step["kind"] == "create" {
                self.folder.write(&self.name(&step["uri"]), "");
                continue;
            }
            let name = self.name(&step["textDocument"]["uri"]);
            match self.buffers.get(&name) {
                Some((_, version)) => {
                    assert!(edit["changes"].is_object() || step["textDocument"]["version"] == *version)
                }
                None => _ = self.open(&name),
            }
            let mut text = self.text(&name);
            for edit in step["edits"].as_array().unwrap().iter().rev() {
                text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
            }
            self.write(&name, &text);
        }
    }

    /// The exit status.
    pub fn leave(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

pub fn framed(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn read(from: &mut impl std::io::BufRead) -> Option<Value> {
    let mut header = String::new();
    from.read_line(&mut header).and_then(|_| from.read_line(&mut header)).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length: ")?.trim().parse().ok()?];
    from.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

pub fn offset(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}

pub fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    offset(text, &range["start"])..offset(text, &range["end"])
}

pub fn everywhere() -> Value {
    json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1_000_000, "character": 0 } })
}
