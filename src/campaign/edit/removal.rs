//! Taking an entry or a key out of a file, and nothing else.

use std::ops::Range;

use super::{TextEdit, apply, parse};
use crate::source::{Node, Value};

/// All the text of a value. Its own span is only the heading, where it has one.
pub fn extent(node: &Node) -> Range<usize> {
    let items = if let Value::List(items) = &node.value { &items[..] } else { &[] };
    let inner = items.iter().chain(node.entries().iter().map(|entry| &entry.node)).map(extent);
    inner.fold(node.span.range(), |whole, part| whole.start.min(part.start)..whole.end.max(part.end))
}

/// Takes out these bytes, with their comma, and with their lines if nothing else is on them. `None` if that would
/// leave no TOML.
pub fn removal(text: &str, Range { start, end }: Range<usize>) -> Option<TextEdit> {
    let (before, after) = (text[..start].trim_end_matches([' ', '\t']), text[end..].trim_start_matches([' ', '\t']));
    let rest = after.strip_prefix(',').unwrap_or(after).trim_start_matches([' ', '\t']);
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    // What stands before a key on its line may be the rest of that key, as in `edicts.taxation`.
    let is_first = !before[line_start..].contains(['=', ',', '{']);
    let range = match rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')) {
        Some(next_line) if is_first => line_start..text.len() - next_line.len(),
        None if is_first && (rest.is_empty() || rest.starts_with('#')) => line_start..text.len() - rest.len(),
        _ if after.starts_with(',') => start..text.len() - rest.len(),
        _ => before.strip_suffix(',').map_or(start, str::len)..end,
    };
    let edit = TextEdit { range, text: String::new() };
    parse(&apply(text, std::slice::from_ref(&edit))).map(|_| edit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_entry_goes() {
        for (marked, left) in [
            ("a = [«1», 2]\n", "a = [2]\n"),
            ("a = [1, «2»]\n", "a = [1]\n"),
            ("a = [\r\n  «{ b = 1 }»,\r\n  2,\r\n]\r\n", "a = [\r\n  2,\r\n]\r\n"),
            ("«a = 1» # why\nb = 2", "# why\nb = 2"),
            ("a.«b = 1»\na.c = 2\n", "a.c = 2\n"),
            ("a = { «b = 1», c = 2 }\n", "a = { c = 2 }\n"),
            ("«[[a]]\nb = 1»\n[[a]]\nb = 2\n", "[[a]]\nb = 2\n"),
        ] {
            let (start, end) = (marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
            let text = marked.replace(['«', '»'], "");
            assert_eq!(apply(&text, &[removal(&text, start..end).unwrap()]), left, "{marked}");
        }
    }
}
