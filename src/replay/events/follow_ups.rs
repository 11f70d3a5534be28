//! What an event leaves for later: a foe to fight, an edict on offer, a friend abroad or a piece on show.

use super::strike::Strike;
use crate::kingdom::{Realm, lookup};
use crate::replay::edicts::affair;
use crate::replay::edicts::offers;
use crate::replay::{Halt, Month, Subject, checks};
use crate::rules::events::{Challenge, Showpiece};
use crate::rules::{Effect, Goodwill, Id};

pub(super) fn apply(month: &mut Month, effect: &Effect, strike: &Strike<'_>) -> Result<(), Halt> {
    let realm = strike.entry.realm.as_ref().map(|name| lookup::realm(month.kingdom, name));
    let realm = month.found(realm.transpose()).ok_or(Halt)?;
    effect.offers.iter().for_each(|offer| offers::make(month, offer, strike.event.settlement, realm));
    effect.goodwill.into_iter().for_each(|goodwill| win_goodwill(month, goodwill, realm));
    effect.exhibit.iter().for_each(|piece| put_on_show(month, piece, strike));
    effect.challenge.as_ref().map_or(Ok(()), |challenge| rate_foe(month, challenge, strike))
}

fn win_goodwill(month: &mut Month, goodwill: Goodwill, realm: Option<Id<Realm>>) {
    let Some(id) = realm else {
        let text = "Name the hosts with “realm”, and their goodwill counts in the kingdom’s dealings with them.";
        return affair::advise(month, text.into());
    };
    month.kingdom.realm_mut(id).goodwill = Some((goodwill, month.kingdom.turn + goodwill.months));
    affair::tell(month, &Subject::realm(id).counting(goodwill.months), "goodwill_won");
}

fn put_on_show(month: &mut Month, piece: &Showpiece, strike: &Strike<'_>) {
    let all =
        month.kingdom.land().towns().flat_map(|(id, town)| town.working().map(move |(at, built)| (id, at, built)));
    let halls = all.filter(|(_, _, built)| month.rules.serves_as(built.kind, &[piece.building]));
    let hall = halls.map(|(id, at, _)| (id, at)).min_by_key(|&(id, _)| Some(id) != strike.event.settlement);
    if let Some((town, building)) = hall {
        month.kingdom.land_mut()[town][building].exhibit += piece.worth;
    }
}

fn rate_foe(month: &mut Month, challenge: &Challenge, strike: &Strike<'_>) -> Result<(), Halt> {
    let (entry, path) = (strike.entry, strike.rolls.path.key("cr_roll"));
    // The die would tell the players how strong the foe is.
    let plus = affair::unseen(month, |month| {
        checks::optional_roll(month, entry.cr_roll.as_ref(), path, challenge.plus, strike.cause())
    })?;
    let level = entry.level.map_or(format!("{} level", challenge.level_of), |level| level.to_string());
    let rating = match (entry.level, plus) {
        (Some(level), Some(plus)) => (level + plus).to_string(),
        (None, Some(0)) => level,
        (None, Some(plus)) => format!("{level} + {plus}"),
        (_, None) => format!("{level} + {}", challenge.plus),
    };
    affair::advise(month, format!("The foe’s CR is {}.", rating.replace('-', "−")));
    Ok(())
}
