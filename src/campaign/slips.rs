//! Which broken rules may only follow from a part of the file that could not be read.

use std::collections::HashSet;

use crate::source::{Code, Diagnostic, KeyValue, Node, Span, nearest};

/// What seems to be lacking once land could not be read.
pub const LACK_OF_LAND: &[Code] = &[Code::NotClaimed, Code::NotAdjacent, Code::NeedsRoad, Code::NeedsWater];

/// Keys of the opening or of a turn, and the rules that a slip under one of them would seem to break.
const FOLLOWING: [(&[&str], &[Code]); 5] = [
    (&["leaders"], &[Code::RoleVacant]),
    (&["hexes", "land", "map", "claim", "improve", "gain"], LACK_OF_LAND),
    (&["settlement", "settle"], &[Code::NeedsWater]),
    (&["realm", "realms", "diplomacy"], &[Code::NeedsRelation]),
    (&["reveal"], &[Code::NotExplored]),
];

/// The rules that cannot be judged until `problems` are mended.
pub(super) fn unjudged(tree: &Node, problems: &[Diagnostic]) -> Vec<Code> {
    let slips: HashSet<Span> = problems.iter().filter(|one| !one.code.is_waivable()).map(|one| one.span).collect();
    let turns = tree.get("turn").filter(|_| !slips.is_empty()).map_or(&[][..], Node::items);
    let entries = tree.entries().iter().chain(turns.iter().flat_map(Node::entries));
    let mut codes = Vec::new();
    for entry in entries.filter(|entry| has_slip(entry, &slips)) {
        let is_misspelt = slips.contains(&entry.key_span);
        let meant = nearest(&entry.key, FOLLOWING.iter().flat_map(|(keys, _)| keys.iter().copied()));
        let meant = meant.filter(|key| is_misspelt || entry.is(key));
        let rows = FOLLOWING.iter().filter(|(keys, _)| meant.is_some_and(|key| keys.contains(&key)));
        codes.extend(rows.flat_map(|(_, following)| *following));
    }
    codes
}

fn has_slip(entry: &KeyValue, slips: &HashSet<Span>) -> bool {
    let is_flawed = |item: &Node| slips.contains(&item.span) || item.entries().iter().any(|one| has_slip(one, slips));
    !slips.is_empty() && (slips.contains(&entry.key_span) || entry.node.items().iter().any(is_flawed))
}
