//! The files of a request and of its answer travel beside the JSON, which gives their numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Part {
    #[serde(rename = "$part")]
    pub index: usize,
}

#[derive(Default)]
pub struct Parts {
    pub received: Vec<Vec<u8>>,
    pub given: Vec<Arc<[u8]>>,
}

impl Parts {
    pub fn take(&mut self, part: Part) -> Vec<u8> {
        self.received.get_mut(part.index).map(std::mem::take).unwrap_or_default()
    }

    pub fn give(&mut self, bytes: Arc<[u8]>) -> Part {
        self.given.push(bytes);
        Part { index: self.given.len() - 1 }
    }

    pub fn give_all(&mut self, files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> BTreeMap<String, Part> {
        files.into_iter().map(|(path, bytes)| (path, self.give(bytes))).collect()
    }
}
