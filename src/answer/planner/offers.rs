//! What a tap offers, and what it refuses.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Entry, OpenMonth};
use crate::advice::options::{self, Options, Place, Subject};
use crate::answer::options::{notes, shortfall};
use crate::answer::{books_named, usage};
use crate::campaign::Lots;
use crate::dice::Average;
use crate::kingdom::{Kingdom, Spot, lookup};
use crate::project::Error;
use crate::rules::Changed;
use crate::source::Text;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Target {
    Lot { settlement: String, district: usize, lot: String },
    Settlement { settlement: String },
    Hex { hex: String },
    Land,
    Edicts,
    Other,
}

#[derive(Serialize)]
pub struct Offers {
    offers: Vec<Offer>,
    refused: Vec<Refused>,
}

#[derive(Clone, Serialize, PartialEq, Eq, Hash)]
struct Thing {
    group: &'static str,
    name: String,
    place: Option<String>,
}

#[derive(Serialize)]
struct Offer {
    #[serde(flatten)]
    thing: Thing,
    cost: Average,
    months: i64,
    changes: Vec<Change>,
    notes: Vec<String>,
    ways: Vec<Way>,
}

#[derive(Serialize)]
struct Change {
    name: String,
    amount: Average,
    is_good: bool,
}

#[derive(Serialize)]
struct Way {
    lots: Vec<String>,
    entry: Entry,
}

#[derive(Serialize)]
struct Refused {
    #[serde(flatten)]
    thing: Thing,
    cost: Option<Average>,
    reasons: Vec<String>,
}

impl OpenMonth<'_> {
    pub fn offers(&self, target: &Target) -> Result<Offers, Error> {
        let Self { content, before, turn, .. } = self;
        // The month itself may have founded the settlement.
        let kingdom = options::as_decided(content, before, turn, None);
        let town =
            |name: &str| lookup::settlement(&kingdom, Some(&Text::unplaced(name)), Default::default()).map_err(usage);
        let (place, books) = match target {
            Target::Lot { settlement, district, lot } => {
                let lot = Lots::ALL.each().find(|it| it.to_string() == *lot).unwrap_or_default();
                (Place::Lot(town(settlement)?, *district, lot), Some(settlement))
            }
            Target::Settlement { settlement } => (Place::Settlement(town(settlement)?), Some(settlement)),
            Target::Hex { .. } | Target::Land => (Place::Land, None),
            Target::Edicts => (Place::Edicts, None),
            Target::Other => (Place::Other, None),
        };
        let manor = books.and_then(|name| books_named(&before.kingdom, Some(name)).ok()?);
        let Options { kingdom, offers, refusals, .. } = Options::at(content, before, turn, manor, place);
        let is_wanted = |subject: Subject| match target {
            // Its items need a price, which is the GM's to give.
            _ if subject.key() == "commission" => false,
            Target::Hex { hex } => subject.land().is_some() && subject.place(&kingdom) == Some(hex),
            _ => true,
        };

        let (mut possible, mut refused) = (IndexMap::<_, Offer>::new(), IndexMap::new());
        for offer in offers.iter().filter(|offer| is_wanted(offer.subject)) {
            let mut thing = thing(offer.subject, &kingdom);
            // The error may be that of a later step, which this would leave unpaid.
            if !offer.unaffordable.is_empty() {
                refused.entry(thing).or_insert((Some(offer.cost), vec![shortfall(offer)]));
                continue;
            }
            let mut lots = Lots::default();
            match offer.fits.first() {
                Some(&(_, Spot::Lots(covered))) => lots = covered,
                Some(&(0, Spot::Border(side))) => thing.place = Some(side.to_string()),
                Some(&(district, Spot::Border(side))) => {
                    thing.place = Some(format!("{side} of district {}", district + 1))
                }
                _ => {}
            }
            let manor = manor.map(|manor| kingdom.land()[manor].name.to_string());
            let entry = Entry { key: offer.subject.key().into(), toml: offer.toml.clone(), manor };
            let lots = lots.each().map(|lot| lot.to_string()).collect();
            let alike = possible.entry((thing.clone(), offer.cost));
            alike.or_insert_with(|| described(offer, thing)).ways.push(Way { lots, entry });
        }
        for refusal in refusals.iter().filter(|it| is_wanted(it.subject)) {
            let errors = refusal.problems.iter().filter(|it| it.is_error());
            refused
                .entry(thing(refusal.subject, &kingdom))
                .or_insert((None, errors.map(|it| it.message.clone()).collect()));
        }
        let refused = refused.into_iter().map(|(thing, (cost, reasons))| Refused { thing, cost, reasons });
        Ok(Offers {
            offers: possible.into_values().collect(),
            refused: refused.filter(|it| !it.reasons.is_empty()).collect(),
        })
    }
}

fn thing(subject: Subject, kingdom: &Kingdom) -> Thing {
    Thing { group: subject.kind().title(), name: subject.name(kingdom), place: subject.place(kingdom).map(Into::into) }
}

fn described(offer: &options::Offer, thing: Thing) -> Offer {
    let change = |&(changed, amount): &(Changed, Average)| Change {
        name: changed.title().to_string(),
        amount,
        is_good: offer.gain(Some(changed)).get() > 0.0,
    };
    Offer {
        thing,
        cost: offer.cost,
        months: offer.months,
        changes: offer.changes.iter().map(change).collect(),
        notes: notes(offer),
        ways: Vec::new(),
    }
}
