//! The conversation with the editor: which function answers which message, and that no message ends it.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, MessageType, ShowMessageParams,
    TextDocumentContentChangeEvent, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use super::diagnostics::Diagnostics;
use super::workspace::Workspace;
use super::{Host, actions, cursor, requests};
use crate::assist::{Hint, Section};
use crate::project::Error;
use crate::source::capital;

pub struct Server {
    /// For the host to send.
    pub outbox: Vec<Message>,
    pub workspace: Workspace,
    /// Whether the slow checks have been made since the last change.
    pub is_settled: bool,
    pub last_good: HashMap<Uri, LastGood>,
    /// What to tell the GM once the editor has made an edit, by the request for it.
    pub to_tell: HashMap<RequestId, String>,
    diagnostics: Diagnostics,
    is_published: bool,
    /// `None` until the editor has introduced itself.
    abilities: Option<Value>,
    is_shut_down: bool,
    requests_sent: i32,
}

/// What was shown of a file while the campaign could be understood. Without it, the page would jump at every key.
#[derive(Default)]
pub struct LastGood {
    /// With the text that they were for.
    pub hints: (Arc<str>, Vec<Hint>),
    pub outline: Vec<Section>,
    pub lenses: Vec<gen_lsp_types::CodeLens>,
}

pub struct Failure(ErrorCode, String);

pub type Answer<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(ErrorCode::RequestFailed, in_sentences(&error))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(cause: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, cause.to_string())
    }
}

/// How the editor ended the conversation.
pub enum Exit {
    AfterShutdown,
    Abrupt,
}

impl Server {
    pub fn new(host: Box<dyn Host>) -> Self {
        let (outbox, last_good, to_tell, diagnostics, abilities, is_shut_down, requests_sent) = Default::default();
        let (workspace, is_settled, is_published) = (Workspace::new(host), true, true);
        Self {
            outbox,
            workspace,
            is_settled,
            last_good,
            to_tell,
            diagnostics,
            is_published,
            abilities,
            is_shut_down,
            requests_sent,
        }
    }

    /// `later` is what has come since this message.
    pub fn take(&mut self, message: Message, later: &VecDeque<Message>) -> Option<Exit> {
        match message {
            Message::Notification(Notification { method, .. }) if method == "exit" => {
                return Some(if self.is_shut_down { Exit::AfterShutdown } else { Exit::Abrupt });
            }
            Message::Notification(Notification { method, params }) => {
                if let Err(Failure(_, why)) = self.guarded(|server| server.notice(&method, params)) {
                    self.notify(
                        "window/logMessage",
                        json!({ "type": MessageType::Error, "message": format!("{method}: {why}") }),
                    );
                }
            }
            Message::Request(request) => {
                let (id, overtaken) = (request.id.clone(), overtaken(&request, later));
                let response = match overtaken.map_or_else(|| self.guarded(|server| server.answer(request)), Err) {
                    Ok(result) => Response::new_ok(id, result),
                    Err(Failure(code, why)) => Response::new_err(id, code as i32, why),
                };
                self.outbox.push(response.into());
            }
            Message::Response(Response { id, response_result }) => match self.to_tell.remove(&id) {
                Some(news) if response_result.is_ok_and(|result| result["applied"] == true) => {
                    self.tell(MessageType::Info, news)
                }
                Some(_) => self.tell(MessageType::Warning, "The editor did not write the dice. Roll again.".into()),
                None => {}
            },
        }
        None
    }

    /// A fault of ours costs one answer. The panic's own message goes to the editor's log.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Answer<T>) -> Answer<T> {
        let fault = || Failure(ErrorCode::InternalError, "this is a fault in Domesday; please report it".into());
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| Err(fault()))
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Answer<Value> {
        match &*method {
            "initialize" => {
                self.abilities = Some(params["capabilities"].clone());
                Ok(introduction())
            }
            _ if self.abilities.is_none() => Err(Failure(ErrorCode::ServerNotInitialized, "initialize first".into())),
            _ if self.is_shut_down => Err(Failure(ErrorCode::InvalidRequest, "the server has shut down".into())),
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            "textDocument/completion" => self.call(params, cursor::completions),
            "textDocument/hover" => self.call(params, cursor::hover),
            "textDocument/definition" => self.call(params, cursor::definition),
            "textDocument/prepareRename" => self.call(params, cursor::renamable),
            "textDocument/rename" => self.call(params, cursor::rename),
            "textDocument/inlayHint" => self.call(params, requests::hints),
            "textDocument/documentSymbol" => self.call(params, requests::outline),
            "textDocument/codeAction" => self.call(params, actions::at_cursor),
            "textDocument/codeLens" => self.call(params, actions::lenses),
            "workspace/executeCommand" => self.call(params, actions::execute),
            "domesday/campaign" => self.call(params, requests::main_file),
            _ => Err(Failure(ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        }
    }

    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        params: Value,
        work: fn(&mut Self, P) -> Answer<R>,
    ) -> Answer<Value> {
        Ok(serde_json::to_value(work(self, from_value(params)?)?)?)
    }

    fn notice(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            "initialized" if self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") => {
                let watchers = [json!({ "globPattern": "**/*.toml" }), json!({ "globPattern": "**/templates/**" })];
                let method = "workspace/didChangeWatchedFiles";
                let watch = json!({ "id": method, "method": method, "registerOptions": { "watchers": watchers } });
                self.ask("client/registerCapability", json!({ "registrations": [watch] }));
                return Ok(());
            }
            "textDocument/didOpen" => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.open(opened.uri, opened.version, opened.text);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document: it, mut content_changes } = from_value(params)?;
                // Whole texts are asked for, so that one lost message cannot put every later edit in the wrong place.
                let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
                    content_changes.pop()
                else {
                    return Err(Failure(ErrorCode::InvalidParams, "send the whole text".into()));
                };
                self.workspace.change(&it.text_document_identifier.uri, it.version, whole.text);
            }
            "textDocument/didClose" => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.workspace.close(&uri);
                self.last_good.remove(&uri);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.forget_disk(),
            _ => return Ok(()),
        }
        (self.is_published, self.is_settled) = (false, false);
        Ok(())
    }

    /// Sends the diagnostics, if a file has changed.
    pub fn publish(&mut self) {
        if !std::mem::replace(&mut self.is_published, true) {
            let _ = self.guarded(|server| {
                for news in server.diagnostics.publish(&mut server.workspace) {
                    server.notify("textDocument/publishDiagnostics", news);
                }
                Ok(())
            });
        }
    }

    /// What waits for a pause in the typing.
    pub fn settle(&mut self) {
        (self.is_published, self.is_settled) = (false, true);
        let _ = self.guarded(|server| {
            server.workspace.find_campaigns();
            server.diagnostics.check_thoroughly(&mut server.workspace);
            Ok(())
        });
        self.publish();
        // A change in one file moves the figures of those after it.
        for feature in ["inlayHint", "codeLens"] {
            if self.can(&format!("/workspace/{feature}/refreshSupport")) {
                self.ask(&format!("workspace/{feature}/refresh"), Value::Null);
            }
        }
    }

    /// One of the editor's capabilities, by its JSON pointer.
    pub fn ability(&self, pointer: &str) -> &Value {
        self.abilities.as_ref().and_then(|all| all.pointer(pointer)).unwrap_or(&Value::Null)
    }

    pub fn can(&self, pointer: &str) -> bool {
        *self.ability(pointer) == true
    }

    pub fn ask(&mut self, method: &str, params: impl Serialize) -> RequestId {
        self.requests_sent += 1;
        self.outbox.push(Request::new(self.requests_sent.into(), method.into(), params).into());
        self.requests_sent.into()
    }

    pub fn notify(&mut self, method: &str, params: impl Serialize) {
        self.outbox.push(Notification::new(method.into(), params).into());
    }

    pub fn tell(&mut self, kind: MessageType, message: String) {
        self.notify("window/showMessage", ShowMessageParams { kind, message });
    }
}

/// Why a request is no longer worth answering.
fn overtaken(request: &Request, later: &VecDeque<Message>) -> Option<Failure> {
    let uri = &request.params["textDocument"]["uri"];
    later.iter().find_map(|message| {
        let Message::Notification(Notification { method, params }) = message else { return None };
        match &**method {
            "$/cancelRequest" if params["id"] == json!(request.id) => {
                Some(Failure(ErrorCode::RequestCanceled, "it was cancelled".into()))
            }
            "textDocument/didChange" if uri.is_string() && params["textDocument"]["uri"] == *uri => {
                Some(Failure(ErrorCode::ContentModified, "the text has changed since".into()))
            }
            _ => None,
        }
    })
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "domesday", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["\"", "'", "."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "renameProvider": { "prepareProvider": true },
            "inlayHintProvider": true,
            "documentSymbolProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "source"] },
            "codeLensProvider": {},
            "executeCommandProvider": { "commands": [actions::ROLL, actions::ROLL_NEXT] },
        },
    })
}

/// On one line, since an editor's message box has no others.
pub fn in_sentences(error: &Error) -> String {
    let text = format!("{error}\n{}", error.help().unwrap_or_default());
    let sentences = text.lines().filter(|line| !line.is_empty()).map(|line| {
        let stop = if line.ends_with(['.', '?']) { "" } else { "." };
        capital(line) + stop
    });
    sentences.collect::<Vec<_>>().join(" ")
}
