//! The WebAssembly module's exports, which `web/src/engine/instance.ts` calls.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::parts::Parts;
use super::{Engine, unreadable};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new());
    static PARTS: RefCell<Parts> = RefCell::default();
}

/// Makes room for a part of the next request. The last is its JSON.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    PARTS.with_borrow_mut(|parts| parts.received.push_mut(vec![0; length]).as_mut_ptr())
}

/// Answers that request, and gives the number of the part that holds the answer's JSON.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    PARTS.with_borrow_mut(|parts| {
        parts.given.clear();
        let request = serde_json::from_slice::<Value>(&parts.received.pop().unwrap_or_default()).map_err(unreadable);
        let result = ENGINE.with_borrow_mut(|engine| {
            let request = request?;
            engine.store.set_seed(request["seed"].as_u64().unwrap_or_default());
            engine.answer(serde_json::from_value(request).map_err(unreadable)?, parts)
        });
        let reply = match result {
            Ok(result) => json!({ "result": result }),
            Err(error) => json!({ "error": error.to_string(), "help": error.help() }),
        };
        parts.received.clear();
        parts.give(reply.to_string().as_bytes().into()).index
    })
}

#[unsafe(no_mangle)]
extern "C" fn part(index: usize) -> *const u8 {
    PARTS.with_borrow(|parts| parts.given[index].as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn part_length(index: usize) -> usize {
    PARTS.with_borrow(|parts| parts.given[index].len())
}
