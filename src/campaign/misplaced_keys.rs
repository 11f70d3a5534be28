//! Better hints for a word that is right, but not where it stands. The nearest spelling would mislead:
//! `unrest = 2` in a turn is no slip for `rest`.

use super::Turn;
use crate::source::{Code, Flat, Node, Reader, Span, fold, nearest};

const STATS: [&str; 3] = ["economy", "loyalty", "stability"];

type Advice = fn(&str, &Reader) -> Option<String>;

/// Replaces the hints of the unknown keys and names that reading `campaign` has reported.
pub fn redirect(campaign: &Node, reader: &mut Reader) {
    for turn in under(campaign, "turn") {
        keys(turn, in_turn, reader);
        names(under(turn, "build"), in_build, reader);
        names(under(turn, "improve"), in_improve, reader);
        names(under(turn, "events"), in_events, reader);
    }
    under(campaign, "kingdom").iter().for_each(|kingdom| keys(kingdom, in_kingdom, reader));
    values(campaign, "hexes").for_each(|hex| keys(hex, in_hex, reader));
}

fn under<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], Node::items)
}

fn values<'a>(table: &'a Node, key: &str) -> impl Iterator<Item = &'a Node> {
    under(table, key).iter().flat_map(Node::entries).flat_map(|entry| entry.node.items())
}

fn keys(table: &Node, advice: Advice, reader: &mut Reader) {
    table.entries().iter().for_each(|entry| advise(Code::UnknownKey, entry.key_span, &entry.key, advice, reader));
}

fn names(entries: &[Node], advice: Advice, reader: &mut Reader) {
    for node in entries.iter().map(|entry| entry.get("type").unwrap_or(entry)) {
        node.as_name().iter().for_each(|name| advise(Code::UnknownName, node.span, name, advice, reader));
    }
}

fn advise(code: Code, span: Span, word: &str, advice: Advice, reader: &mut Reader) {
    if let Some(position) = reader.diagnostics.iter().position(|found| found.code == code && found.span == span)
        && let Some(hint) = advice(word, reader)
    {
        let found = &mut reader.diagnostics[position];
        (found.hints, found.fixes) = (vec![hint], Vec::new());
    }
}

fn is(noun: &str, word: &str, reader: &Reader) -> bool {
    reader.names.get(noun).is_some_and(|names| names.find(word).is_some())
}

fn in_turn(key: &str, reader: &Reader) -> Option<String> {
    let word = &*fold(key);
    Some(match word {
        "treasury" | "unrest" => format!(
            "write `adjust = {{ {word} = 2 }}` to add to it, `set = {{ {word} = 2 }}` to replace it, \
             or `expect = {{ {word} = 2 }}` to check it"
        ),
        _ if STATS.contains(&word) => {
            format!("write `adjust = {{ {word} = 2 }}` for a bonus, or `expect = {{ {word} = 2 }}` to check it")
        }
        "eventroll" => "the d% is not kept: name what it gave, as in `events = \"Feud\"`".into(),
        "loyaltyroll" => "a check goes with what calls for it, as in `events = { type = \"Feud\", roll = 8 }`".into(),
        _ if is("edict", key, reader) => format!("an edict is issued with `edicts = {{ {key} = … }}`"),
        _ if is("role", key, reader) => format!("a role changes hands with `leaders = {{ {key} = … }}`"),
        _ if is("feature", key, reader) && !word.starts_with("building") => return in_build(key, reader),
        _ => {
            let mut known = Vec::new();
            Turn::keys(&mut known);
            let is_slip = nearest(key, known.iter().map(|key| key.name)).is_some();
            if is_slip || ["rules", "include", "calendar", "format"].contains(&word) {
                return None;
            }
            "most turns need only stability_roll, leaders, claim, settle, build, improve, edicts, income_roll, \
             events, adjust and story; the manual's chapter \"The campaign file\" has the rest"
                .into()
        }
    })
}

fn in_build(name: &str, reader: &Reader) -> Option<String> {
    is("feature", name, reader)
        .then(|| format!("this belongs to a hex: write `improve = {{ type = \"{name}\", hex = … }}`"))
}

fn in_improve(name: &str, reader: &Reader) -> Option<String> {
    is("building", name, reader).then(|| format!("this belongs to a settlement: write `build = \"{name}\"`"))
}

fn in_events(name: &str, _: &Reader) -> Option<String> {
    ["", "none", "nothing", "noevent"].contains(&&*fold(name)).then(|| "for a quiet month, write `events = []`".into())
}

fn in_kingdom(key: &str, reader: &Reader) -> Option<String> {
    let word = &*fold(key);
    match word {
        "size" => Some("size is counted from the claimed [hexes], or from `hexes = 5` under [land]".into()),
        _ if STATS.contains(&word) || ["consumption", "controldc", "population"].contains(&word) => {
            Some("this is worked out for you: put your figure under [expect] to check it, or add a [[modifier]]".into())
        }
        _ if is("edict", key, reader) => Some("move this line under [edicts]".into()),
        _ if is("role", key, reader) => Some("move this line under [leaders]".into()),
        _ => None,
    }
}

fn in_hex(key: &str, reader: &Reader) -> Option<String> {
    is("feature", key, reader).then(|| format!("write `has = [\"{key}\"]`"))
}
