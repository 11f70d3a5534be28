//! `domesday lsp` while a GM types in the last month of a long campaign.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use wait4::Wait4;

use super::{DOMESDAY, Result, median, run};

const KEYS: usize = 21;
const BURST: usize = 50;

pub fn measure(folder: &Path, name: &str) -> Result {
    let mut editor = Editor::open(&folder.join(name))?;
    let mut time = |what: &str, target: &str, work: fn(&mut Editor) -> Result| -> Result {
        // Taking turns, the two meet the same noise.
        let once = |_| {
            let check = run(folder, DOMESDAY, &format!("check {name}"))?.milliseconds;
            let start = Instant::now();
            work(&mut editor)?;
            let time = start.elapsed().as_secs_f64() * 1e3;
            editor.await_diagnostics().map(|()| (time, time / check))
        };
        let (times, ratios) = (0..KEYS).map(once).collect::<Result<(Vec<_>, Vec<_>)>>()?;
        println!("lsp, {what}: {:.0} ms, {:.2} × check{target}", median(times), median(ratios));
        Ok(())
    };
    time("a key to its diagnostics", " (target 2)", |editor| editor.type_keys(1))?;
    time("a key to its completions", " (target 2)", Editor::complete)?;
    time(&format!("{BURST} keys at once to their diagnostics"), "", |editor| editor.type_keys(BURST))?;
    editor.close()?;

    let memory = |keys| {
        let mut editor = Editor::open(&folder.join(name))?;
        (0..keys).try_for_each(|_| editor.type_keys(1))?;
        editor.close()
    };
    println!("lsp, most memory: {:.0} MB over 100 keys, {:.0} MB over 1,000", memory(100)?, memory(1000)?);
    Ok(())
}

struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
    text: String,
    version: i32,
    /// The last version whose diagnostics have come.
    checked: Value,
}

impl Editor {
    fn open(file: &Path) -> Result<Self> {
        let mut server = Command::new(DOMESDAY).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
        let path = file.to_string_lossy().replace('\\', "/");
        let uri = format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), NON_ALPHANUMERIC));
        let (text, output) = (std::fs::read_to_string(file)?, BufReader::new(output));
        let mut editor = Self { server, input, output, uri, text, version: 0, checked: Value::Null };
        editor.ask("initialize", json!({ "capabilities": {} }))?;
        let document = json!({ "uri": editor.uri, "languageId": "toml", "version": 0, "text": editor.text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        editor.await_diagnostics()?;
        Ok(editor)
    }

    /// Gives the most memory that it held, in MB.
    fn close(mut self) -> Result<f64> {
        self.notify("exit", Value::Null)?;
        Ok(self.server.wait4()?.rusage.maxrss as f64 / 1e6)
    }

    fn type_keys(&mut self, keys: usize) -> Result {
        (0..keys).try_for_each(|_| self.end_with(&format!("[[turn]]\nstory = '{}'", self.version)))?;
        self.await_diagnostics()
    }

    /// The dearest list: every building, tried in this month. The file does not parse meanwhile.
    fn complete(&mut self) -> Result {
        let line = "build = { in = 'City 1', type = \"";
        self.end_with(&format!("[[turn]]\n{line}"))?;
        let position = json!({ "line": self.text.lines().count() + 1, "character": line.len() });
        let list =
            self.ask("textDocument/completion", json!({ "textDocument": { "uri": self.uri }, "position": position }))?;
        list.get(0).map(drop).ok_or("nothing was offered".into())
    }

    fn end_with(&mut self, lines: &str) -> Result {
        self.version += 1;
        let (document, text) = (json!({ "uri": self.uri, "version": self.version }), format!("{}{lines}", self.text));
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [{ "text": text }] }))
    }

    fn notify(&mut self, method: &str, params: Value) -> Result {
        Ok(Message::from(Notification { method: method.into(), params }).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        Message::from(Request { id: self.version.into(), method: method.into(), params }).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return response.response_result.map_err(|error| error.message.into());
            }
        }
    }

    fn await_diagnostics(&mut self) -> Result {
        while self.checked != self.version {
            self.receive()?;
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Message> {
        let message = Message::read(&mut self.output)?.ok_or("the server stopped")?;
        if let Message::Notification(published) = &message {
            self.checked = published.params["version"].clone();
        }
        Ok(message)
    }
}
