//! Keeps an interpolated value plain text wherever a template puts it.
//!
//! Character references are used and not backslashes, since they also hold inside a table cell, a link's address and a
//! directive's quoted argument.

use std::io::{self, Write};

/// Writes `text` so that neither Markdown nor a directive finds any meaning in it.
pub fn escape(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut written = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        // A space at either end would stop the `**` around a value from being emphasis.
        let at_edge = at == 0 || end == text.len();
        let is_markup = c.is_ascii_punctuation() && !matches!(c, ',' | '/' | '?' | ';');
        if is_markup || c.is_control() || (at_edge && c.is_whitespace()) {
            out.write_all(&text.as_bytes()[written..at])?;
            write!(out, "&#{};", if c.is_control() { 32 } else { c as u32 })?;
            written = end;
        }
    }
    out.write_all(&text.as_bytes()[written..])
}

/// The same as a string.
pub fn escaped(text: &str) -> String {
    let mut bytes = Vec::new();
    _ = escape(text, &mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Undoes [`escape`] in the places where Markdown does not: code, and arguments that are not text.
pub fn unescape(text: &str) -> String {
    let mut pieces = text.split("&#");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let reference =
            piece.split_once(';').and_then(|(code, rest)| Some((char::from_u32(code.parse().ok()?)?, rest)));
        match reference {
            Some((c, rest)) if !c.is_control() => {
                plain.push(c);
                plain.push_str(rest);
            }
            _ => plain.extend(["&#", piece]),
        }
    }
    plain
}
