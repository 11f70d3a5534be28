//! Loot, rewards and gifts, which come before the month's purchases.

use crate::campaign::Grant;
use crate::replay::{Happening, Month};

pub fn receive(month: &mut Month, grants: &[Grant]) {
    for grant in grants {
        month.action(&grant.notes, |month| {
            let cause = month.kingdom.add_reason(grant.why.clone().or(Some("A grant".into())), &grant.notes);
            month.record(Happening::Corrected(cause));
            month.change_treasury(grant.bp, cause);
        });
    }
}
