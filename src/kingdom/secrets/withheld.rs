//! What the players' pages never print of things that they know: a realm's figures, and a foreign army's.

use std::sync::Arc;

use indexmap::IndexMap;

use super::known::unseen;
use crate::campaign::{Balance, Orders};
use crate::kingdom::abroad::realms;
use crate::kingdom::{Books, Kingdom, Manor, Origin, Realm, Scope};
use crate::rules::Id;
use crate::rules::abroad::Relation;

/// Takes that out of the kingdom as the players know it. Every total stays true.
pub fn take_out(known: &mut Kingdom) {
    let totals = known.totals();
    let plain = known.land().all_manors().filter(|(_, manor)| !manor.advanced).map(|(id, _)| id);
    plain.collect::<Vec<_>>().into_iter().for_each(|manor| close_books(known, manor));
    for army in Arc::make_mut(&mut known.armies) {
        army.orders = Orders::default();
        if !army.is_ours() {
            (army.gone, army.ransom) = (true, None);
        }
    }
    known.affairs_mut().realms.iter_mut().for_each(keep_to_itself);
    let told: Vec<_> = realms::shares(known).filter(|share| share.amount() > 0 && share.percent > 0).collect();
    known.affairs_mut().realms.iter_mut().for_each(|realm| realm.figures.clear());
    // What an agreement is worth is no secret, so the least figure that explains it is none either.
    for share in told {
        let least = ((share.amount() + share.less) * 100 + share.percent - 1) / share.percent;
        let figure = known.realm_mut(share.realm).figures.entry(share.stat).or_default();
        *figure = least.max(*figure);
    }
    // An alliance that is worth nothing would now go by the realm's Economy.
    for share in realms::shares(known).filter(|share| share.amount() > 0).collect::<Vec<_>>() {
        known.realm_mut(share.realm).figures.entry(share.stat).or_default();
    }
    let unseen = unseen(totals, known.totals(), Scope::Kingdom);
    known.modifiers.extend(unseen);
}

/// A manor that has begun its own books in secret seems to have none.
fn close_books(known: &mut Kingdom, manor: Id<Manor>) {
    let totals = known.manor_view(manor).totals();
    let Books { rules, people, seats, modifiers, .. } = known.books(Some(manor)).clone();
    *known.books_mut(Some(manor)) = Books { people, seats, modifiers, ..Books::new(rules) };
    let unseen = unseen(totals, known.manor_view(manor).totals(), Scope::Kingdom);
    known.books_mut(Some(manor)).modifiers.extend(unseen);
}

fn keep_to_itself(realm: &mut Realm) {
    let Realm { alignment, size, regards, refusals, treasury, unrest, .. } = realm;
    (*alignment, *size, *regards, *refusals, *treasury, *unrest) = Default::default();
    realm.embassy.take_if(|(_, bought)| bought.is_hidden());
    if realm.agreed.is_hidden() {
        (realm.relation, realm.treaty, realm.alliance) = (Relation::None, Balance::Balanced, Balance::Balanced);
        (realm.sponsor, realm.vassal, realm.subdued_for, realm.embassy) = Default::default();
        (realm.figures, realm.agreed) = (IndexMap::new(), Origin::default());
    }
}
