//! The blocks in which note-taking programs keep a GM's secrets: `::: secret` to `:::`, the callout `> [!secret]`,
//! and a fence of code named `ad-secret`.

use crate::source::fold;

const WORDS: [&str; 9] = ["secret", "secrets", "hidden", "private", "gm", "dm", "gmonly", "dmonly", "gmnote"];

/// The length and the contents of the block that `text` begins with. One that is never closed runs to the end.
pub fn leading(text: &str) -> Option<(usize, &str)> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    let is_secret = |name: &str| {
        let mut words = name.split(['|', '[', '{', '}']).map(fold).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| WORDS.contains(&&*word))
    };
    if let Some(callout) = first.strip_prefix('>') {
        let (name, title) = callout.trim_start_matches(['>', ' ', '\t']).strip_prefix("[!")?.split_once(']')?;
        // A quotation goes on to the next empty line, with or without its marks.
        let rest = || lines.take_while(|line| !line.trim().is_empty()).map(str::len).sum::<usize>();
        let length = first.len() + is_secret(name).then(rest)?;
        return Some((length, &text[first.len() - title.len()..length]));
    }
    let mut fence = fence_of(first);
    let name = match fence {
        Some(marks) => first[marks.len()..].trim_start().strip_prefix("ad-")?,
        None => first.strip_prefix(":::")?.trim_start_matches(':'),
    };
    let (mut depth, mut end) =
        (is_secret(name.split_whitespace().next()?).then_some(i32::from(fence.is_none()))?, first.len());
    for line in lines {
        let bare = line.trim_start_matches(['>', ' ', '\t']).trim_end();
        match fence {
            Some(marks) => fence = fence.filter(|_| !(bare.starts_with(marks) && fence_of(bare) == Some(bare))),
            None if bare.starts_with(":::") => depth += if bare.trim_matches(':').is_empty() { -1 } else { 1 },
            None => fence = fence_of(bare),
        }
        if depth == 0 && fence.is_none() {
            return Some((end + line.len(), &text[first.len()..end]));
        }
        end += line.len();
    }
    Some((end, &text[first.len()..]))
}

/// The backticks or tildes with which a line opens or closes a block of code.
fn fence_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| ['`', '~'].contains(mark))?;
    Some(&line[..line.len() - line.trim_start_matches(mark).len()]).filter(|marks| marks.len() >= 3)
}
