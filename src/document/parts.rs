//! The stories and pictures that a template places by id.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Art, Image, Sentence, Story};
use crate::draw::Scene;

/// What `:: story id="…"`, `:: figure id="…"` and `{{ prose[…] }}` can name.
#[derive(Debug, Clone, Default)]
pub struct Parts {
    pub(super) stories: HashMap<String, Story>,
    pub(super) figures: HashMap<String, Art>,
    pub(super) prose: Vec<Vec<Sentence>>,
    /// Whether the page keeps its `::: secret` blocks.
    pub(super) gm: bool,
}

impl Parts {
    /// None yet, for a page of the GM's edition or of the players'.
    pub fn new(gm: bool) -> Self {
        Self { gm, ..Self::default() }
    }

    pub fn add_story(&mut self, id: impl Into<String>, story: Story) {
        self.stories.insert(id.into(), story);
    }

    /// Returns the paragraph's position in the template's `prose`.
    pub fn add_prose(&mut self, sentences: Vec<Sentence>) -> usize {
        self.prose.push(sentences);
        self.prose.len() - 1
    }

    pub fn story(&self, id: &str) -> Option<&Story> {
        self.stories.get(id)
    }

    pub fn stories(&self) -> usize {
        self.stories.len()
    }

    /// The id also names the scene's file, so it must be a slug that is unique in the edition.
    pub fn add_scene(&mut self, id: impl Into<String>, scene: Arc<Scene>) {
        let id = id.into();
        self.figures.insert(id.clone(), Art::Scene { id, scene });
    }

    pub fn scene(&self, id: &str) -> Option<&Scene> {
        if let Art::Scene { scene, .. } = self.figures.get(id)? { Some(scene) } else { None }
    }

    pub fn add_image(&mut self, id: impl Into<String>, image: Arc<Image>) {
        self.figures.insert(id.into(), Art::Image(image));
    }
}

#[cfg(test)]
impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        let words = |parts: &Self| {
            format!("{:?}", (parts.stories.iter().collect::<std::collections::BTreeMap<_, _>>(), &parts.prose))
        };
        let has = |(id, art): (&String, &Art)| match (art, other.figures.get(id)) {
            (Art::Scene { scene, .. }, Some(Art::Scene { scene: theirs, .. })) => scene == theirs,
            (Art::Image(image), Some(Art::Image(theirs))) => image.bytes == theirs.bytes,
            _ => false,
        };
        words(self) == words(other) && self.figures.len() == other.figures.len() && self.figures.iter().all(has)
    }
}
