//! Names as an editor should offer them, and as loosely as the reader takes them.

use serde_json::{Value, json};

use crate::source::{Names, fold};

/// What people put between the letters of a name. A wider class would make the patterns too large to compile.
const GAP: &str = "[ _'’.-]*";

/// The usual names, for completion; or any other spelling that the reader would take.
pub fn one_of(names: &Names) -> Value {
    if names.names().is_empty() {
        return json!({ "not": {} });
    }
    let numbers = names.spellings().filter_map(|spelling| spelling.parse::<i64>().ok()).map(Value::from);
    let usual: Value = names.names().iter().map(|name| Value::from(&**name)).chain(numbers).collect();
    json!({ "anyOf": [{ "enum": usual }, { "type": "string", "pattern": pattern(names.spellings()) }] })
}

/// Matches these names in any case, spacing or number.
pub fn pattern<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let one = |name: &str| {
        let folded = fold(name);
        let endings = [("ies", "(ies|y)"), ("y", "(ys?|ies)"), ("man", "m(a|e)n"), ("s", "(s|ses)?"), ("", "(e?s)?")];
        let (stem, ending) =
            endings.iter().find_map(|(end, any)| Some((folded.strip_suffix(end)?, *any))).unwrap_or_default();
        let gap_after = |letter: char| format!("{}{GAP}", either_case(letter));
        let letters: String = stem.chars().map(gap_after).collect();
        letters + &ending.chars().map(either_case).collect::<String>()
    };
    format!("^ *({}) *$", names.map(one).collect::<Vec<_>>().join("|"))
}

fn either_case(letter: char) -> String {
    let upper: String = letter.to_uppercase().collect();
    if upper.chars().count() == 1 && upper != letter.to_string() { format!("[{letter}{upper}]") } else { letter.into() }
}
