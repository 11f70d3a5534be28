//! Which hexes can be claimed, and which the kingdom has.

use crate::kingdom::{CLAIMS, Hex, Kingdom, Settlement, Where, allowance, council};
use crate::rules::{Act, Id, Terrain};
use crate::source::{Code, Diagnostic, Span, list};

/// Everything but its price that forbids claiming `place` now.
pub fn check_claim(kingdom: &Kingdom, place: Where, span: Span) -> Vec<Diagnostic> {
    let vacancy = council::forbidden(kingdom, |vacancy| vacancy.forbids.contains(&Act::Claim), "claim hexes", span);
    let hex = place.hex().and_then(|hex| check_frontier(kingdom, hex, span));
    [allowance::check_order(kingdom, span), vacancy, hex, allowance::check_limit(kingdom, CLAIMS, span)]
        .into_iter()
        .flatten()
        .collect()
}

fn check_frontier(kingdom: &Kingdom, id: Id<Hex>, span: Span) -> Option<Diagnostic> {
    let (land, hex) = (kingdom.land(), &kingdom.land()[id]);
    let error = |code: Code, rest: &str| Diagnostic::about_land(code, span, &hex.label, |hex| format!("{hex} {rest}"));
    if hex.claimed {
        return Some(
            error(Code::HexOccupied, "is already part of the kingdom").hint("leave it out, or check the label"),
        );
    }
    if hex.origin.notes.hidden && hex.origin.is_hidden() {
        let problem = error(Code::NotExplored, "has not been explored").see(hex.origin.span(), "it is hidden");
        return Some(problem.hint(format!("once the party has been there, add `reveal = \"{}\"`", hex.label)));
    }
    // Land kept as counts could lie anywhere.
    let is_mapped = hex.position.is_some() && land.counted_size() == 0 && land.claimed().next().is_some();
    (is_mapped && !borders(kingdom, id)).then(|| error(Code::NotAdjacent, "does not touch the kingdom"))
}

fn borders(kingdom: &Kingdom, hex: Id<Hex>) -> bool {
    kingdom.land().neighbours(hex).any(|other| kingdom.land()[other].claimed)
}

/// Adds what could be claimed instead of a hex that lies apart. That takes a search of the whole map.
pub fn with_alternatives(kingdom: &Kingdom, problem: Diagnostic) -> Diagnostic {
    if problem.code != Code::NotAdjacent {
        return problem;
    }
    let is_open = |&(id, hex): &(Id<Hex>, &Hex)| !hex.claimed && !hex.origin.is_hidden() && borders(kingdom, id);
    let open = list(kingdom.land().all_hexes().filter(is_open).take(10).map(|(_, hex)| &*hex.label), "or");
    problem.hint(if open.is_empty() { "check `stagger` under [map]".into() } else { format!("it could claim {open}") })
}

/// The error for using land that the kingdom does not have.
pub fn check_claimed(kingdom: &Kingdom, place: Where, span: Span) -> Option<Diagnostic> {
    let land = kingdom.land();
    match place {
        Where::Hex(hex) if !land[hex].claimed => {
            let (label, message) = (&land[hex].label, |hex: &str| format!("{hex} is not part of the kingdom"));
            let hint = format!("claim it first: `claim = \"{label}\"` in a turn, or `claimed = true` under [hexes]");
            Some(Diagnostic::about_land(Code::NotClaimed, span, label, message).hint(hint))
        }
        Where::Counted(terrain) if !has_counted(kingdom, terrain) => {
            let terrain = terrain.map_or("land", |terrain| kingdom.rules.terrain.name(terrain));
            let message = format!("the kingdom has no {terrain} among the hexes that it keeps as counts");
            Some(Diagnostic::error(Code::NotClaimed, span, message).hint("name a `hex`, or claim such land first"))
        }
        _ => None,
    }
}

/// The error for using a free town, or one that was lost.
pub fn check_town(kingdom: &Kingdom, settlement: Id<Settlement>, span: Span) -> Option<Diagnostic> {
    let town = &kingdom.land()[settlement];
    (!town.ours).then(|| {
        Diagnostic::error(Code::NotClaimed, span, format!("{} is not part of the kingdom", town.name))
            .hint("claim its hex first")
    })
}

fn has_counted(kingdom: &Kingdom, wanted: Option<Id<Terrain>>) -> bool {
    let could_be = |terrain: Option<Id<Terrain>>| terrain.zip(wanted).is_none_or(|(a, b)| a == b);
    kingdom.land().counted.iter().any(|&(terrain, count)| count.value > 0 && could_be(terrain))
}
