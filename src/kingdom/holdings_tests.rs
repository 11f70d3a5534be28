//! A kept sum must be what its terms add up to, whatever has changed since it was first asked for.

use std::path::Path;

use super::{Hex, Kingdom, Term};
use crate::campaign::Loaded;
use crate::replay::{replay, replay_watched};
use crate::rules::{Id, Stat};
use crate::source::Spanned;

fn assert_adds_up(kingdom: &Kingdom, campaign: &Path) {
    let sum = |terms: Vec<Term>| terms.iter().map(|term| term.amount).sum::<i64>();
    for &stat in Stat::ALL {
        let place = format!("{stat:?} after turn {} of {}", kingdom.turn, campaign.display());
        assert_eq!(kingdom.total(stat), sum(kingdom.terms(stat)), "{place}");
        for (id, town) in kingdom.land().all_towns() {
            assert_eq!(kingdom.totals_of(id)[stat], sum(kingdom.terms_of(id, stat)), "{}: {place}", town.name);
        }
    }
}

#[test]
fn every_total_of_every_month_of_the_examples_is_the_sum_of_its_terms() {
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("campaigns").read_dir().unwrap() {
        let folder = folder.unwrap().path();
        let content = crate::load(&folder).unwrap().content.unwrap();
        replay_watched(&content, usize::MAX, |kingdom| assert_adds_up(kingdom, &folder));
    }
}

#[test]
fn a_change_to_its_hex_reaches_a_town_and_spares_earlier_copies() {
    let text = "rules = 'ultimate-rulership'\n[kingdom]\nalignment = 'N'\n\
        [hexes]\nA1 = { terrain = 'hills', claimed = true }\n\
        [[settlement]]\nname = 'Roost'\nhex = 'A1'\nbuildings = ['Aerie']";
    let before = replay(&Loaded::from_text(text).content.unwrap(), 0).kingdom;
    let defense = |kingdom: &Kingdom| kingdom.totals_of(Id::new(0))[Stat::Defense];
    assert_eq!(defense(&before), 1);

    let mut after = before.clone();
    let (river, _) = before.rules.features.iter().find(|&(id, _)| before.rules.features.name(id) == "river").unwrap();
    after.land_mut()[Id::<Hex>::new(0)].has.push(Spanned { value: river, span: Default::default() });
    // An Aerie has 1 more Defense on hills by a river.
    assert_eq!((defense(&before), defense(&after)), (1, 2));
}
