//! A story's placeholders, and the figures that they are filled from.

use std::ops::Range;

use tera::Context;

use super::moment::last_above;
use super::{Form, Moment, Scanned};
use crate::project::{Project, published_turns};
use crate::replay;
use crate::report::Edition;

/// The placeholder of a story that `offset` is in, from its `{{` through its `}}` if it has that yet.
pub fn placeholder_at(file: &Scanned, word: usize, offset: usize) -> Option<Range<usize>> {
    let (story, text) = (file.parts[word].inner(), &*file.text);
    if file.parts[word].form != Form::Value || !file.slot(word).is_story() {
        return None;
    }
    let starts = text[story.clone()].match_indices("{{").map(|(at, _)| story.start + at);
    let start = starts.filter(|&start| start <= offset && !text[..start].ends_with('\\')).last()?;
    let inside = text[start + 2..story.end].split("{{").next()?;
    let length = inside.find("}}").map_or_else(|| inside.find(['\r', '\n']).unwrap_or(inside.len()), |end| end + 2);
    (offset <= start + 2 + length).then_some(start..start + 2 + length)
}

/// The figures that the pages give this story.
pub fn figures(project: &Project, file: &Scanned, word: usize) -> Option<Context> {
    let (sources, content) = (&project.sources, project.content.as_ref()?);
    let history = match file.is_under(word, "turn") {
        true => Moment::of(project, file, word)?.after(),
        false => replay::replay(content, published_turns(content)),
    };
    let entries = &content.campaign.chronicle;
    let entry = last_above(sources, file, word, entries.iter().map(|entry| entry.notes.span));
    let entry = entry.filter(|_| file.is_under(word, "chronicle")).map(|at| &entries[at]);
    Some(Edition::new(content, &history, sources, &|_, _| Err(String::new()), true).story_figures(entry))
}
