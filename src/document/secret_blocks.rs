//! The blocks in which note-taking programs keep a GM's secrets: `::: secret` to `:::`, and the callout `> [!secret]`.

use crate::source::fold;

const WORDS: [&str; 9] = ["secret", "secrets", "hidden", "private", "gm", "dm", "gmonly", "dmonly", "gmnote"];

/// The length and the contents of the block that `text` begins with. One that is never closed runs to the end.
pub fn leading(text: &str) -> Option<(usize, &str)> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    let is_secret = |name: &str| WORDS.contains(&&*fold(name));
    if let Some(callout) = first.strip_prefix('>') {
        let (name, title) = callout.trim_start_matches(['>', ' ', '\t']).strip_prefix("[!")?.split_once(']')?;
        // A quotation goes on to the next empty line, with or without its marks.
        let rest = || lines.take_while(|line| !line.trim().is_empty()).map(str::len).sum::<usize>();
        let length = first.len() + is_secret(name).then(rest)?;
        return Some((length, &text[first.len() - title.len()..length]));
    }
    let name = first.strip_prefix(":::")?.trim_start_matches(':').split_whitespace().next()?;
    let (mut depth, mut end) = (is_secret(name).then_some(1)?, first.len());
    for line in lines {
        if line.trim_start().starts_with(":::") {
            depth += if line.trim().trim_matches(':').is_empty() { -1 } else { 1 };
        }
        if depth == 0 {
            return Some((end + line.len(), &text[first.len()..end]));
        }
        end += line.len();
    }
    Some((end, &text[first.len()..]))
}
