//! Notable people, who come with a settlement's entry or in a turn.

use std::sync::Arc;

use crate::campaign::NotableEntry;
use crate::kingdom::{Notable, Settlement, lookup};
use crate::replay::Month;
use crate::rules::Id;

pub fn install(month: &mut Month, entries: &[NotableEntry], home: Option<Id<Settlement>>) {
    for entry in entries {
        month.action(&entry.notes, |month| {
            let named = || lookup::settlement(month.kingdom, entry.settlement.as_ref(), entry.notes.span);
            let settlement = month.found(home.map_or_else(named, Ok))?;
            let (name, origin) = (entry.name.value.clone(), month.kingdom.origin(&entry.notes));
            Arc::make_mut(&mut month.kingdom.notables).push(Notable {
                name,
                role: entry.role.clone(),
                settlement,
                origin,
            });
            Some(())
        });
    }
}
