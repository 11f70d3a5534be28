use super::*;
use crate::advice::samples::{RULE_SETS, opening, played};
use crate::campaign::edit::read_turn;
use crate::dice::Dice;
use crate::kingdom::Cause;
use crate::kingdom::settlements::layout;
use crate::replay::{Account, Happening, Record, steps};
use crate::source::Code;

/// The errors of a turn with these lines, and its record.
fn check(content: &LoadedCampaign, before: &History, lines: &str) -> (Vec<Diagnostic>, Record) {
    let (turn, mut history) = (read_turn(content, lines).unwrap(), before.fork());
    let record = history.play_with(content, &turn, &mut Dice::default(), steps::play);
    (history.violations.diagnostics.into_iter().filter(Diagnostic::is_error).collect(), record)
}

/// The whole price of everything that the month's entries buy.
fn price(record: &Record) -> i64 {
    let prices = record.log.iter().map(|entry| match entry.what {
        Happening::Built { cost: Some(cost), .. }
        | Happening::Begun { cost, .. }
        | Happening::Settled { cost, .. }
        | Happening::Claimed { cost: Some(cost), .. }
        | Happening::Improved { cost: Some(cost), .. } => cost,
        Happening::Change { account: Account::Treasury, amount, cause: Cause::Edict(..), .. } => -amount,
        _ => 0,
    });
    prices.sum()
}

#[test]
fn each_offer_passes_at_its_price_and_each_building_left_out_fails_everywhere() {
    RULE_SETS.par_iter().enumerate().for_each(|(number, (line, content))| {
        for seed in [0, 1].map(|seed| seed + 2 * number as u64) {
            let (content, before) = played(&opening(line, content, seed));
            let written = ["", "stability_roll = 'skip'\nconsumption = 2\n"][(seed / 2 % 2) as usize];
            let options = Options::of(&content, &before, &read_turn(&content, written).unwrap(), Spots::First);
            let with = |key: &str, entry: &str| check(&content, &before, &format!("{written}{key} = {entry}"));
            assert!(options.offers.iter().any(|offer| offer.subject.key() == "build"), "{line}");
            for offer in &options.offers {
                let (mut errors, record) = with(offer.subject.key(), &offer.toml);
                if [Kind::Recruit, Kind::Special].contains(&offer.subject.kind()) {
                    // Their price may wait for dice.
                    errors.retain(|error| error.code != Code::CannotAfford || offer.short == 0);
                    assert_eq!(errors, [], "{line}{}", offer.toml);
                    continue;
                }
                let messages = |errors: &[Diagnostic]| errors.iter().map(|it| it.message.clone()).collect::<Vec<_>>();
                assert_eq!(messages(&errors), messages(&offer.unaffordable), "{line}{}", offer.toml);
                assert_eq!(offer.cost, price(&record).into(), "{line}{}", offer.toml);
            }

            let (settlement, town) = before.kingdom.land().towns().next().unwrap();
            for (kind, _) in content.rules.buildings.iter() {
                let subject = Subject::Building { kind, settlement, way: Way::New };
                if options.offers.iter().any(|offer| offer.subject == subject) {
                    continue;
                }
                let spots =
                    layout::spots_for(&before.kingdom, kind).into_iter().filter(|_| seed.is_multiple_of(2)).step_by(5);
                for at in spots.filter_map(|spot| Some(format!(", at = {:?}", spot.label()?))).chain([String::new()]) {
                    let entry =
                        format!("{{ type = {:?}, in = {:?}{at} }}", content.rules.buildings.name(kind), town.name);
                    assert_ne!(with("build", &entry).0, [], "{line}{entry}");
                }
            }
        }
    });
}
