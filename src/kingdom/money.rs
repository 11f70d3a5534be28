//! What the Treasury can pay, what a tax check brings, and the food that can be stored.

use super::{Kingdom, edicts, holdings};
use crate::rules::Rounding;
use crate::source::{Code, Diagnostic, Span};

/// No purchase may take the Treasury below 0.
pub fn check_funds(kingdom: &Kingdom, price: i64, span: Span) -> Option<Diagnostic> {
    (price > 0 && price > kingdom.treasury).then(|| {
        let message = format!("this costs {price} BP, but the Treasury has {}", kingdom.treasury);
        let grant = format!("grant = {{ why = \"Loot\", bp = {} }}", price - kingdom.treasury);
        let place = if kingdom.viewpoint().is_some() { "its [[turn.manor]]" } else { "the turn" };
        Diagnostic::error(Code::CannotAfford, span, message)
            .hint("`domesday ledger` shows where the BP went; income, `deposit` and `adjust` come only after building")
            .hint(format!("to spend this month's loot, add `{grant}` to {place}"))
            .hint("if the table paid another price, add `cost = N`")
    })
}

/// The BP that an income check with this total brings; never fewer than 0.
pub fn income_from(kingdom: &Kingdom, total: i64) -> i64 {
    let by_edict = edicts::levels_in_force(kingdom).find_map(|(_, level)| level.income_divisor);
    // Hundredths are exact where binary fractions are not.
    let hundredths = (by_edict.unwrap_or(kingdom.rules.money.income_divisor) * 100.0).round() as i64;
    let rounding = if kingdom.rules.round_taxes == Rounding::Up { hundredths - 1 } else { 0 };
    if hundredths > 0 { (total.max(0) * 100).saturating_add(rounding) / hundredths } else { 0 }
}

pub fn food_storage(kingdom: &Kingdom) -> i64 {
    holdings::summary(kingdom).storage
}
