//! Free text and short forms that would be taken as they stand, but hardly as they were meant.

use std::collections::HashSet;

use super::Turn;
use crate::source::{Code, Diagnostic, Fix, Flat, KeyValue, Node, Shape, Span, Value, fold, keys_of, meant, own_name};

/// Whoever writes this many BP is probably counting gold.
const LEAST_LIKELY_GOLD: i64 = 2000;

/// Lists that a turn does not have.
const OTHER_LISTS: [&str; 7] = ["settlement", "realm", "army", "event", "village", "items", "buildings"];

/// A "none" that stands for an empty list is taken out of the campaign, so that it gets no second message.
pub fn find(campaign: &mut Node, found: &mut Vec<Diagnostic>) {
    let keys = keys_of(Turn::keys);
    let lists = keys.iter().filter(|key| matches!((key.shape)(), Shape::List(_))).map(|key| fold(key.name));
    let kingdom = campaign.get("kingdom").and_then(|it| it.get("name")?.as_name()).map(|name| own_name(&name));
    Search { lists: lists.collect(), kingdom, found }.table(campaign, "", false);
}

struct Search<'a> {
    lists: HashSet<String>,
    kingdom: Option<String>,
    found: &'a mut Vec<Diagnostic>,
}

impl Search<'_> {
    /// `outer` is the key that holds the table.
    fn table(&mut self, table: &mut Node, outer: &str, is_allowed: bool) {
        let allows = table.get("allow").map_or(&[][..], Node::items).iter().filter_map(Node::as_name);
        let is_allowed = is_allowed || allows.into_iter().any(|code| fold(&code) == "suspicious");
        self.report(idle_modifier(table, outer), is_allowed);
        let Value::Table(entries) = &mut table.value else { return };
        for entry in entries {
            let key = fold(&entry.key);
            let is_list = match outer {
                "turn" => self.lists.contains(&key),
                "" | "gain" | "settlement" | "manor" | "village" => {
                    self.lists.contains(&key) || OTHER_LISTS.contains(&&*key)
                }
                _ => false,
            };
            if is_list && entry.node.as_name().is_some_and(|it| meant::is_nothing(&it)) {
                self.report(Some(nothing(entry, &key)), is_allowed);
                entry.node.value = Value::List(Vec::new());
            }
            self.report((outer == "hexes").then(|| several_hexes(&entry.key, entry.key_span)).flatten(), is_allowed);
            for item in entry.node.items() {
                self.report(self.value(outer, &key, item), is_allowed);
            }
            match &mut entry.node.value {
                Value::List(items) => items.iter_mut().for_each(|item| self.table(item, &key, is_allowed)),
                _ => self.table(&mut entry.node, &key, is_allowed),
            }
        }
    }

    fn report(&mut self, problem: Option<Diagnostic>, is_allowed: bool) {
        self.found.extend(problem.filter(|problem| problem.is_error() || !is_allowed));
    }

    fn value(&self, outer: &str, key: &str, node: &Node) -> Option<Diagnostic> {
        let (text, is_number) = (node.as_name()?, matches!(node.value, Value::Integer(_)));
        let refuse =
            |message: String, hint: &str| Some(Diagnostic::error(Code::BadValue, node.span, message).hint(hint));
        let doubt =
            |message: String, hint: &str| Some(Diagnostic::warning(Code::Suspicious, node.span, message).hint(hint));
        let has_word =
            |words: &[&str]| text.split([' ', '(', ')', ',']).any(|word| words.contains(&&*word.to_lowercase()));
        match (outer, key) {
            ("" | "gain", "settlement") | ("turn" | "manor", "settle") | ("manor", "village") if is_number => refuse(
                format!("this would be one settlement called \"{text}\""),
                "give each its name, as in { name = \"Fordham\", hex = \"B3\" }",
            ),
            (_, "secret") if meant::switch(&text).is_some_and(|it| it.is_sure && it.toml == "true") => refuse(
                format!("this would be a secret that reads \"{text}\", and the entry itself would be published"),
                "to keep the whole entry from the players, write `hidden = true`",
            ),
            ("claim", "hex") => several_hexes(&text, node.span),
            (_, "build") if text.starts_with('-') && !is_number => refuse(
                format!("`build` cannot take away: \"{text}\""),
                "to pull a building down, write `demolish = \"House\"`",
            ),
            ("army" | "muster" | "recruit", "owner") if self.is_ours(&text) => refuse(
                format!("this would be a foreign army of \"{text}\", which the kingdom neither pays nor commands"),
                "leave `owner` out of the kingdom's own armies",
            ),
            ("endowment", "patron") if self.is_ours(&text) => refuse(
                format!("this would have a patron called \"{text}\" pay, and not the Treasury"),
                "leave `patron` out where the Treasury pays",
            ),
            ("army" | "muster" | "recruit", "soldiers") if is_number => doubt(
                "`soldiers` says who they are, so this number changes nothing".into(),
                "give their number as `size`, such as `size = \"medium\"` for 100",
            ),
            ("commander", "cha") if is_number && text.parse().is_ok_and(|score: i64| score < 6) => doubt(
                format!("`cha` is an ability score, and {text} looks like a modifier"),
                &format!("write `bonus = {text}`, or the score"),
            ),
            ("settlement" | "village", "items") | (_, "stock")
                if is_number
                    || has_word(&["medium", "major"]) && text.contains(['(', ','])
                    || text.ends_with(" minor") =>
            {
                doubt(
                    format!("this is one minor item called \"{text}\""),
                    "list each item, as in { item = \"Wand of fireball\", class = \"medium\", gp = 11250 }",
                )
            }
            (_, "districts") | ("", "realm") | ("turn", "realms") | ("" | "gain", "settlement")
                if text.contains(", ") =>
            {
                doubt(
                    format!("\"{text}\" is read as one name"),
                    "for several, give each its own quotes: [\"First\", \"Second\"]; for one, write { name = \"…\" }",
                )
            }
            ("", "realm") | ("turn", "realms") if is_number || text.ends_with(')') => doubt(
                format!("this is a realm called \"{text}\""),
                "give the rest as keys, as in { name = \"Pitax\", attitude = \"hostile\" }",
            ),
            ("adjust", "treasury") if text.parse().is_ok_and(|bp: i64| bp >= LEAST_LIKELY_GOLD && bp % 100 == 0) => {
                doubt(
                    format!("this adds {text} BP, and looks like gold pieces"),
                    &format!(
                        "for gold, write `deposit = {{ gp = {text} }}`; if BP are meant, add `allow = \"suspicious\"`"
                    ),
                )
            }
            _ => None,
        }
    }

    fn is_ours(&self, name: &str) -> bool {
        let words = ["us", "we", "ours", "kingdom", "thekingdom", "ourkingdom", "treasury", "thetreasury"];
        meant::is_nothing(name) || words.contains(&&*fold(name)) || self.kingdom == Some(own_name(name))
    }
}

fn nothing(entry: &KeyValue, key: &str) -> Diagnostic {
    // Here the word changes no total, so a file that has it must still build.
    let is_harmless = ["stock", "items", "realm", "realms"].contains(&key);
    let (span, message) = (entry.node.span, format!("`{}` takes a list, and a word for nothing is not one", entry.key));
    let problem = if is_harmless {
        Diagnostic::warning(Code::Suspicious, span, message)
    } else {
        Diagnostic::error(Code::BadValue, span, message)
    };
    problem.hint(format!("write `{} = []`, or leave the line out", entry.key)).fixes([Fix::write(
        entry.node.span,
        "[]",
    )
    .sure()])
}

/// Such as "D4, D5" or "D4-D7". "3,4" is a fair label for one hex.
fn several_hexes(label: &str, span: Span) -> Option<Diagnostic> {
    let is_label = |part: &&str| {
        part.starts_with(|it: char| it.is_ascii_alphabetic())
            && part.len() > 1
            && part.bytes().skip(1).all(|it| it.is_ascii_digit())
    };
    let parts: Vec<&str> =
        label.split([',', '-', '–', ' ', '&']).filter(|it| !["", "and", "to"].contains(it)).collect();
    let is_several = parts.len() > 1
        && parts.iter().all(is_label)
        && (parts.len() > 2 || !label.contains('-') || {
            let (first, last) = (parts[0].split_at(1), parts[1].split_at(1));
            first.0 == last.0 || first.1 == last.1
        });
    is_several.then(|| {
        Diagnostic::error(Code::BadValue, span, format!("\"{label}\" would count as one hex"))
            .hint("give each hex an entry of its own, or count them under [land], as in `hexes = { hills = 4 }`")
    })
}

/// An `adjust` or a `[[modifier]]` whose figure stands only in its `why`.
fn idle_modifier(table: &Node, outer: &str) -> Option<Diagnostic> {
    let why = table.get("why").filter(|_| ["adjust", "modifier"].contains(&outer))?;
    let is_note = |entry: &KeyValue| ["why", "story", "secret", "hidden", "in"].iter().any(|key| entry.is(key));
    let text = why.as_name().filter(|_| table.entries().iter().all(is_note))?.to_lowercase();
    let is_signed = |word: &str| word.starts_with(['+', '-']) && word.parse::<i64>().is_ok();
    text.split([' ', '(', ')', ',', '.']).any(|word| is_signed(word) || word == "bp").then(|| {
        Diagnostic::warning(Code::Suspicious, why.span, "`why` is only a name, so this entry changes nothing")
            .hint("give the figure a key of its own, such as `economy = 2`, or `treasury = 20` in an `adjust`")
    })
}
