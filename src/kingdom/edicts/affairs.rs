//! What special edicts leave behind: relations with foreign realms, and ventures that run for months.

mod realm;
mod ventures;

use std::sync::Arc;

pub use realm::{Realm, Regard, Tie};
pub use ventures::{Crafting, Endowed, Expedition, Festivity, Progress, Route};

use super::{Kingdom, Origin, Source};
use crate::rules::Id;

#[derive(Clone, Debug, Default)]
pub struct Affairs {
    /// Never removed, so that ids hold.
    pub realms: Vec<Realm>,
    pub routes: Vec<Route>,
    pub expeditions: Vec<Expedition>,
    pub endowments: Vec<Endowed>,
    pub commissions: Vec<Crafting>,
    /// This month's.
    pub festivals: Vec<Festivity>,
}

impl Kingdom {
    pub fn affairs_mut(&mut self) -> &mut Affairs {
        Arc::make_mut(&mut self.affairs)
    }

    /// Every origin here that `reveal` can name, with its names and what it is.
    pub(super) fn affair_origins(&mut self, visit: &mut impl FnMut(&[Option<&str>], &mut Origin, Option<Source>)) {
        let Affairs { realms, routes, expeditions, endowments, commissions, .. } = self.affairs_mut();
        for (index, realm) in realms.iter_mut().enumerate() {
            visit(&[Some(&realm.name)], &mut realm.origin, Some(Source::Realm(Id::new(index), Tie::Itself)));
            visit(&[Some(&realm.name)], &mut realm.agreed, None);
            realm.embassy.iter_mut().for_each(|(_, bought)| visit(&[Some(&realm.name)], bought, None));
        }
        routes.iter_mut().for_each(|route| visit(&[Some(&realms[route.to.index()].name)], &mut route.origin, None));
        expeditions.iter_mut().for_each(|party| visit(&[party.name.as_deref()], &mut party.origin, None));
        endowments.iter_mut().for_each(|endowed| visit(&[endowed.name.as_deref()], &mut endowed.origin, None));
        commissions.iter_mut().for_each(|work| visit(&[Some(&work.item)], &mut work.origin, None));
    }
}
