//! Which keys of a turn are the council's to decide. All others are the GM's: dice, prices, waivers and gifts.

use toml::Value as Toml;

use crate::source::{Code, Diagnostic, KeyValue, Node, Value, list};

pub struct Decision {
    pub key: &'static str,
    /// What the planner calls it.
    pub verb: &'static str,
    /// The keys that an entry may have.
    keys: &'static str,
}

const fn decision(key: &'static str, verb: &'static str, keys: &'static str) -> Decision {
    Decision { key, verb, keys }
}

pub const EDICTS: &str = "edicts";
pub const MANOR: &str = "manor";

pub const DECISIONS: &[Decision] = &[
    decision("abandon", "Abandon", "hex terrain"),
    decision("claim", "Claim", "hex terrain"),
    decision("settle", "Settle", "name hex terrain water manor district adjoins"),
    decision("demolish", "Demolish", "type in district at"),
    decision("repair", "Repair", "type in district at"),
    decision("build", "Build", "type in district at count name replaces ruin wooden alignment boosts"),
    decision("improve", "Improve", "type hex terrain demolish"),
    decision("disband", "Disband", "army"),
    decision("recruit", "Recruit", "name like in"),
    decision("deploy", "Deploy", "army hex"),
    decision("garrison", "Garrison", "army in active"),
    decision(EDICTS, "Set", "*"),
    decision("diplomacy", "Treat", "with seek envoy gifts"),
    decision("exploration", "Explore", "name hexes months"),
    decision("trade", "Trade", "to type from route invest"),
    decision("vassalage", "Make a vassal of", "realm"),
    decision("commission", "Commission", "in divert"),
    decision("endowment", "Endow", "type in name"),
    decision("espionage", "Spy", "against mission army learn"),
    decision("festival", "Hold a festival:", "type in hex name"),
    decision("capital", "Move the capital", "in"),
    decision("withdraw", "Withdraw", "bp"),
];

/// The keys that the tables within those entries may have. What is not listed may have none.
fn inner_keys(path: &[&str]) -> &'static str {
    match path {
        [MANOR] => "name settle demolish repair build withdraw",
        [MANOR, rest @ ..] => inner_keys(rest),
        [key] => named(key).map_or("", |decision| decision.keys),
        [EDICTS, _] => "level",
        ["settle", "adjoins"] => "north east south west",
        ["trade", "route"] | ["commission", "divert"] => "*",
        _ => "",
    }
}

pub fn named(key: &str) -> Option<&'static Decision> {
    DECISIONS.iter().find(|decision| decision.key == key)
}

/// An error for each key of a turn that is not the council's.
pub fn overreach(turn: &Node) -> Vec<Diagnostic> {
    let own = DECISIONS.iter().map(|decision| decision.key).chain([MANOR, "month", "title", "draft"]);
    let mut found = Vec::new();
    check(turn, &own.collect::<Vec<_>>(), &[], &mut found);
    found
}

fn check(node: &Node, allowed: &[&'static str], path: &[&str], found: &mut Vec<Diagnostic>) {
    if let Value::List(items) = &node.value {
        items.iter().for_each(|item| check(item, allowed, path, found));
    }
    for entry in node.entries() {
        let Some(key) = allowed.iter().find(|&&key| key == "*" || entry.is(key)) else {
            found.push(refusal(entry, allowed));
            continue;
        };
        let path = [path, &[key]].concat();
        check(&entry.node, &inner_keys(&path).split_whitespace().collect::<Vec<_>>(), &path, found);
    }
}

fn refusal(entry: &KeyValue, allowed: &[&str]) -> Diagnostic {
    let problem = Diagnostic::error(Code::UnknownKey, entry.key_span, format!("a plan may not hold `{}`", entry.key))
        .hint("take it out: a plan holds the council's decisions, and dice, prices, waivers and grants are the GM's");
    let keys = list(allowed.iter().map(|key| format!("`{key}`")), "and");
    if allowed.is_empty() { problem } else { problem.hint(format!("here it may hold {keys}")) }
}

/// The same value without its place, so that none of its comments or layout is carried over.
pub fn plain(node: &Node) -> Toml {
    match &node.value {
        Value::Text(text) => Toml::from(&**text),
        Value::Integer(number) => Toml::from(*number),
        Value::Decimal(text) | Value::Date(text) => Toml::from(&**text),
        Value::Boolean(truth) => Toml::from(*truth),
        Value::List(items) => Toml::Array(items.iter().map(plain).collect()),
        Value::Table(entries) => Toml::Table(entries.iter().map(|it| (it.key.to_string(), plain(&it.node))).collect()),
    }
}
