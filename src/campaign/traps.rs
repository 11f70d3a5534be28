//! Valid TOML that does not mean what the GM meant.

use crate::source::{Code, Diagnostic, Node, Sources, Span, Value};

/// Tables that are not part of the opening position. `turns` is a slip that the reader reports.
const MAY_FOLLOW_TURNS: [&str; 5] = ["turn", "turns", "chronicle", "style", "site"];

/// Looks through one file, before it is merged with others.
pub fn find(file: &Node, sources: &Sources, found: &mut Vec<Diagnostic>) {
    secrets_in_stories(file, sources, found);
    let Some(first_turn) = file.get("turn").and_then(|turns| turns.items().first()) else { return };
    if !is_heading(first_turn, sources) {
        return;
    }
    for entry in file.entries().iter().filter(|entry| !MAY_FOLLOW_TURNS.iter().any(|key| entry.is(key))) {
        let mut late = Vec::new();
        tables_below(&entry.node, first_turn.span, &mut late);
        found.extend(late.into_iter().map(|span| {
            let hint = match &*entry.key {
                "settlement" => {
                    "to found a settlement now, write `settle = …` or `gain = { settlement = … }` in the turn"
                }
                "realm" => "to meet a realm now, write `realms = …` in the turn",
                "army" => "for an army that appears now, write `recruit = …` or `muster = …` in the turn",
                "event" => "for this month's event, write `events = …` in the turn",
                "modifier" => "for a bonus from now on, write `adjust = …` in the turn",
                "leaders" | "edicts" | "expect" => "for this month, put `turn.` before its name, as in [turn.leaders]",
                _ => "a change during play belongs in its [[turn]]",
            };
            Diagnostic::error(
                Code::Misplaced,
                span,
                "this table stands below a turn, but would rewrite the opening position",
            )
            .see(first_turn.span, "the journal begins here")
            .hint(hint)
            .hint("if it has been so from the start, move it above the first [[turn]]")
        }));
    }
}

fn is_heading(node: &Node, sources: &Sources) -> bool {
    sources.text(node.span.file).get(node.span.range()).is_some_and(|text| text.starts_with('['))
}

fn tables_below(node: &Node, mark: Span, late: &mut Vec<Span>) {
    match &node.value {
        Value::Table(_) if node.span.start > mark.start => late.push(node.span),
        Value::Table(entries) => entries.iter().for_each(|entry| tables_below(&entry.node, mark, late)),
        Value::List(items) => items.iter().for_each(|item| tables_below(item, mark, late)),
        _ => {}
    }
}

fn secrets_in_stories(node: &Node, sources: &Sources, found: &mut Vec<Diagnostic>) {
    if let Value::List(items) = &node.value {
        items.iter().for_each(|item| secrets_in_stories(item, sources, found));
    }
    for entry in node.entries() {
        match &entry.node.value {
            Value::Text(story) if entry.is("story") => {
                found.extend(story.lines().find(|line| is_secret(line)).map(|line| {
                    let span = sources.narrow(entry.node.span, line.trim());
                    Diagnostic::error(
                        Code::Misplaced,
                        span,
                        "this secret is inside the story, so the players would read it",
                    )
                    .hint("close the story with \"\"\" on the line above")
                }))
            }
            _ => secrets_in_stories(&entry.node, sources, found),
        }
    }
}

fn is_secret(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, value)| match &*key.trim().to_lowercase() {
        "hidden" | "draft" => value.trim_start().starts_with("true"),
        key => key == "secret",
    })
}
