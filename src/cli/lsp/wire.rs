//! Messages on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// What the editor sends, until it closes the pipe. What is not a message is answered here.
pub fn listen() -> Receiver<Message> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input) {
            match serde_json::from_slice(&body) {
                Ok(message) => drop(sender.send(message)),
                Err(cause) => refuse(&body, &cause),
            }
        }
    });
    inbox
}

/// `Message::read` would allocate whatever length it is told, and never find its place again after a bad header.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut bytes = Vec::new();
        input.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        if let Some((_, figure)) = line.rsplit_once("content-length:") {
            // No file of a campaign comes near this.
            length = figure.trim().parse::<u64>().ok().filter(|&length| length < 1 << 28);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

fn refuse(body: &[u8], cause: &serde_json::Error) {
    let (code, id) = match serde_json::from_slice::<Value>(body) {
        Ok(json) => (ErrorCode::InvalidRequest, json["id"].clone()),
        Err(_) => (ErrorCode::ParseError, Value::Null),
    };
    // A `Response` cannot be without an id.
    let error = json!({ "code": code as i32, "message": format!("this is not a message: {cause}") });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}

/// If the editor has gone, the end of the input says so.
pub fn send(outbox: &mut Vec<Message>) {
    for message in outbox.drain(..) {
        let _ = message.write(&mut io::stdout().lock());
    }
}
