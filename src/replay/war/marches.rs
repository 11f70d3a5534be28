//! The days of a month that an army spends marching and resting.

use crate::kingdom::war::marching;
use crate::kingdom::{Army, Hex};
use crate::replay::Month;
use crate::rules::Id;
use crate::source::Code;

/// Counts the way to `to`, before the army is moved there.
pub(super) fn count_march(month: &mut Month, id: Id<Army>, to: Option<Id<Hex>>) {
    let days = to.and_then(|to| marching::days_to(month.kingdom, month.kingdom.army(id), to)).unwrap_or(0);
    spend(month, id, days, "this march");
}

/// A month of nothing but rest is never too long.
pub(super) fn count_rest(month: &mut Month, id: Id<Army>, days: i64) {
    let most = month.rules.war.marching.as_ref().map_or(days, |rules| rules.days);
    spend(month, id, days.min(most), "this rest");
}

/// Other realms' armies are not judged, since the file seldom has all their moves.
fn spend(month: &mut Month, id: Id<Army>, days: i64, what: &str) {
    let army = month.kingdom.army(id);
    let Some(rules) = month.rules.war.marching.as_ref().filter(|_| days > 0 && army.is_ours()) else { return };
    let spent = month.kingdom.allowance.army_days.iter().filter(|&&(other, _)| other == id).map(|&(_, days)| days);
    let left = (rules.days - spent.sum::<i64>()).max(0);
    if days > left {
        let message = format!("{what} takes {days} days, and {} has {left} left this month", army.name);
        month.refuse(Code::ArmyLimit, message, "`deploy` it part of the way, a month earlier");
    }
    month.kingdom.allowance.army_days.push((id, days));
}
