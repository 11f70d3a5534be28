//! The figures and filters that a story's `{{ placeholder }}` can use.

use serde_json::Value;

use super::{Completion, CompletionKind, Typing};
use crate::assist::cursor::{figures, placeholder_at, run_around};
use crate::document::STORY_FILTERS;

pub(super) fn offers(typing: &Typing, offset: usize) -> Option<Vec<Completion>> {
    let (file, word) = (&typing.file, typing.word);
    let placeholder = placeholder_at(file, word, offset)?;
    let is_closed = file.text[placeholder.clone()].ends_with("}}");
    let inside = placeholder.start + 2..placeholder.end - if is_closed { 2 } else { 0 };
    let (expression, at) =
        (&file.text[inside.clone()], offset.checked_sub(inside.start).filter(|_| offset <= inside.end)?);
    let name = run_around(expression, at, |letter| letter.is_alphanumeric() || "_.[]".contains(letter));
    let mut offers = Vec::new();
    if expression[..name.start].trim_end().ends_with('|') {
        offers.extend(STORY_FILTERS.map(|filter| Completion::new(CompletionKind::Placeholder, filter, "filter")));
    } else {
        let figures = figures(typing.readable()?, file, word)?;
        for root in ["kingdom", "gm"] {
            gather(root.into(), &serde_json::to_value(figures.get(root)?).ok()?, &mut offers);
        }
    }
    for offer in &mut offers {
        offer.replaces = inside.start + name.start..inside.start + name.end;
        offer.text += if is_closed { "" } else { " }}" };
    }
    Some(offers)
}

fn gather(name: String, value: &Value, offers: &mut Vec<Completion>) {
    match value {
        Value::Object(group) => {
            let shown = group.iter().filter(|(key, _)| *key != "route");
            shown.for_each(|(key, value)| gather(format!("{name}.{key}"), value, offers));
        }
        Value::Array(list) => {
            list.iter().enumerate().for_each(|(at, item)| gather(format!("{name}[{at}]"), item, offers))
        }
        Value::String(text) => offers.push(Completion::new(CompletionKind::Placeholder, name, text)),
        _ => offers.push(Completion::new(CompletionKind::Placeholder, name, value.to_string())),
    }
}
