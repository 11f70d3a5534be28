//! Plain words for the slips that make a file invalid TOML.

use std::ops::Range;

use super::repairs::{Repair, comma_above, differences, repairs};
use super::{Change, Code, Diagnostic, FileId, Fix, Span, bare};

pub(super) const MOST_DEPTH: usize = 32;
/// The longest line for which a fix is looked for.
const MOST_MENDED: usize = 2000;

pub fn explain(error: &toml::de::Error, text: &str, file: FileId) -> Diagnostic {
    let range = error.span().unwrap_or(0..0);
    let start = text.floor_char_boundary(range.start);
    let end = text.ceil_char_boundary(range.end.max(start));
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let complaint = error.message().trim();
    let (message, hint) = cause(complaint, line, &text[start..end]);
    let opened = text[..start].rfind("\"\"\"").filter(|_| text.matches("\"\"\"").count() % 2 == 1);
    match opened {
        Some(at) if complaint.contains("multi-line") => {
            Diagnostic::error(Code::Syntax, Span::new(file, at..at + 3), "this story is never closed")
                .hint("end it with \"\"\" on a line of its own")
        }
        _ if complaint.contains("duplicate key") && is_opening_below_turn(line, &text[..line_start]) => {
            let message = "this table stands below a turn, and is already part of the opening position";
            Diagnostic::error(Code::Misplaced, Span::new(file, start..end), message)
                .hint("for a change in this month, put `turn.` before its name, as in [turn.edicts]")
                .hint("if it has been so from the start, move these lines up under its first heading")
        }
        _ => {
            let span = |range: Range<usize>| Span::new(file, line_start + range.start..line_start + range.end);
            let problem = Diagnostic::error(Code::Syntax, Span::new(file, start..end), message).hint(hint);
            let is_in_story = line.contains("\"\"\"") || text[..line_start].matches("\"\"\"").count() % 2 == 1;
            if is_in_story || line.len() > MOST_MENDED || line.contains(['\0', '\r', '`']) {
                return problem;
            }
            // A repair is the right one if the parser then gets past its line.
            let mends = |(_, new): &(Repair, String)| {
                let text = format!("{}{new}{}", &text[..line_start], &text[line_start + line.len()..]);
                let stop = toml::de::DeTable::parse(&text).err().map(|error| error.span().unwrap_or(0..0).start);
                stop.is_none_or(|stop| !(line_start..=line_start + new.len()).contains(&stop))
            };
            let repair = repairs(line, start - line_start).into_iter().find(mends);
            match (repair, bare::find(line).filter(|_| is_value_fault(complaint, line))) {
                (Some((Repair { title, hint }, new)), _) => {
                    let hints = hint.map_or(problem.hints.clone(), |hint| vec![format!("{hint}: `{}`", new.trim())]);
                    let fix = Fix::new(title, differences(line, &new).map(|(old, new)| Change::Write(span(old), new)));
                    Diagnostic { hints, ..problem }.fixes([fix.sure()])
                }
                (None, Some(bare)) => Diagnostic::error(Code::Syntax, span(bare.range.clone()), bare.message)
                    .hint(bare.hint)
                    .fixes(bare.meant.iter().map(|meant| meant.at(span(bare.range.clone())))),
                (None, None) => problem.fixes(comma_above(complaint, text, start, file)),
            }
        }
    }
}

fn is_value_fault(complaint: &str, line: &str) -> bool {
    let is_heading = line.trim_start_matches(['\u{feff}', ' ']).starts_with('[') && !line.contains('=');
    // A line with no `=` holds values only within a list.
    let has_values = line.contains('=') || !complaint.contains("`=`") && !complaint.contains("key");
    has_values && !is_heading && !["duplicate key", "recursion"].iter().any(|it| complaint.contains(it))
}

fn is_opening_below_turn(line: &str, above: &str) -> bool {
    let is_monthly = ["[leaders]", "[edicts]", "[expect]"].iter().any(|heading| line.trim_start().starts_with(heading));
    is_monthly && above.lines().any(|line| line.trim_start().starts_with("[[turn]]"))
}

pub fn too_deep() -> String {
    format!("the limit is {MOST_DEPTH} lists and tables within one another")
}

fn cause(complaint: &str, line: &str, culprit: &str) -> (String, String) {
    let said = |message: &str, hint: &str| (message.to_owned(), hint.to_owned());
    let key = culprit.trim_matches('"');
    if complaint.contains("recursion") {
        return said(&too_deep(), "look for a `[` or `{` that is typed many times");
    }
    if complaint.contains("carriage return") {
        return said(
            "this line ends in a carriage return alone, as on old Macs",
            "save the file again with Unix (LF) or Windows (CRLF) line endings",
        );
    }
    if line.trim_start_matches('\u{feff}').starts_with("```") {
        return said(
            "this line is a Markdown fence, which only frames an example",
            "delete it, and the one at the end",
        );
    }
    if complaint.contains("duplicate key") && line.trim_start().starts_with("[turn]") {
        return said("a month's heading needs double brackets", "write `[[turn]]`");
    }
    if complaint.contains("duplicate key") && line.trim_start().starts_with('[') {
        return (
            format!("the table `{key}` is already begun above"),
            "move these lines up under its first heading".into(),
        );
    }
    if complaint.contains("duplicate key") {
        let hint = format!(
            "keep one `{key} =`; if it is a list, extend it: `{key} = [first, second]`. A new month starts with `[[turn]]`"
        );
        return (format!("`{key}` is set twice"), hint);
    }
    if complaint.contains("escape") || (complaint.contains("unicode") && line.contains('\\')) {
        return said(
            "a backslash inside double quotes starts an escape, and this is not one",
            "write a path with forward slashes, as in \"art/arms.png\", or put the text in 'single quotes'",
        );
    }
    let outside_quotes = || line.split('"').step_by(2);
    if outside_quotes().any(|part| part.contains(['“', '”', '„', '‘', '’']))
        || (line.matches('"').count() % 2 == 1 && line.contains(['“', '”']))
    {
        return said(
            "TOML does not accept curly quotes around text",
            "retype them as straight quotes (\"), and turn off smart quotes in your editor",
        );
    }
    if line.matches('"').count() % 2 == 1 && !line.contains("\"\"\"") {
        return said(
            "a quote is missing on this line",
            "text needs a \" at each end; text of several lines needs \"\"\"",
        );
    }
    if line.contains('\0') {
        return said("this file is not UTF-8 text", "save it again as UTF-8, not UTF-16 (\"Unicode\")");
    }
    if outside_quotes().any(|part| part.contains(['\u{a0}', '−', '–'])) {
        return said(
            "this line has a word processor's dash or no-break space",
            "retype it with a plain minus (-) and plain spaces",
        );
    }
    if line.trim_end().ends_with('=') {
        return said("this key has no value", "give it one, or delete the line; an empty role is \"vacant\"");
    }
    if complaint.contains("missing comma") {
        return said("a comma is missing before this", "put one after each entry of a list, also at the end of a line");
    }
    if outside_quotes().skip(1).any(|part| part.starts_with(char::is_alphabetic)) {
        return said(
            "a quote inside the text ends it early",
            "put text that holds quotes between \"\"\" and \"\"\", or use 'single quotes' inside it",
        );
    }
    if complaint.contains("inline table") && complaint.contains("expected `=`") {
        return said("braces hold `key = value` pairs", "for a list, use square brackets: [\"Smith\", \"House\"]");
    }
    if complaint.contains("must be quoted") || complaint.contains("leading zero") || complaint.contains("invalid") {
        return (
            format!("this is not valid TOML: {complaint}"),
            "text and labels go in quotes, as in \"Stagfall\"".into(),
        );
    }
    let hint = "each line is `key = value`; look for a missing comma, bracket or `=` here or just above";
    (format!("this is not valid TOML: {complaint}"), hint.into())
}

#[cfg(test)]
mod tests {
    use crate::source::{Node, Sources};

    #[test]
    fn common_slips_are_named() {
        for (text, cause, line) in [
            ("a = 1\nname = “Greenmarch”\n", "curly quotes", 2),
            ("arms = \"art\\arms.png\"\n", "backslash", 1),
            ("arms = \"C:\\Users\\me.png\"\n", "backslash", 1),
            ("name = \"Greenmarch\nb = 2\n", "quote is missing", 1),
            ("build = 1\nbuild = 2\n", "`build` is set twice", 2),
            ("a = 1\nstory = \"\"\"\nOnce\n\nupon\n", "never closed", 2),
            ("a = 1\rb = 2\r", "carriage return alone", 1),
            ("```toml\na = 1\n```\n", "Markdown fence", 1),
            ("treasury = −5\n", "dash", 1),
        ] {
            let mut sources = Sources::default();
            let file = sources.add("t.toml", None, text);
            let problem = Node::parse(&sources, file).unwrap_err();
            assert!(problem.message.contains(cause), "{text}: {}", problem.message);
            assert_eq!(sources.position(problem.span).0, line, "{text}");
        }
    }
}
