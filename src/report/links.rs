//! Which of a story's relative links the players may follow.

/// The folders and pages whose names are the same in every campaign, but for a number.
const BUILT_IN: &str =
    "index kingdom settlements manors for-sale map rules council armies realms charts chronicle year reign entry";

/// Whether an address is that of a note in the GM's vault, or of a settlement or manor that has no page. Its words may
/// give a secret away. `is_place` knows the names of the pages that settlements and manors have.
pub(super) fn is_private(address: &str, is_place: impl Fn(&str) -> bool) -> bool {
    let path = address.split(['#', '?']).next().unwrap_or_default().to_lowercase();
    let mut folders = path.split('/').rev().skip(1);
    let is_of_a_place = folders.next().is_some_and(|folder| ["settlements", "manors"].contains(&folder));
    let route = path.strip_suffix(".md").or_else(|| path.strip_suffix(".html").filter(|_| is_of_a_place));
    // Obsidian finds a note without its extension.
    let is_bare = !path.starts_with('/')
        && !path.contains(':')
        && path.rsplit('/').next().is_some_and(|name| !name.is_empty() && !name.contains('.'));
    let route = route.or(is_bare.then_some(&path));
    let is_public = |name: &str| {
        let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || ".-".contains(letter));
        word.is_empty() || BUILT_IN.split(' ').any(|it| it == word) || is_place(name)
    };
    route.is_some_and(|route| !route.split('/').all(is_public))
}
