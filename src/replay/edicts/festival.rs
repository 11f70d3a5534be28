//! The festival edict.

use super::{Errand, Subject};
use crate::campaign::Feast;
use crate::dice::Amount;
use crate::kingdom::{Festivity, Running, Scope, Settlement, Source, Where};
use crate::replay::{Halt, Month};
use crate::rules::special::{Festival, FestivalKind, Sequel, Special};
use crate::rules::{Event, Id, Stat};
use crate::source::Code;

/// A table that names no event of these rules is not rolled on for ever.
const MOST_TABLE_ROLLS: usize = 20;
const PERCENT: Amount = Amount::dice(1, 100);

impl Month<'_> {
    pub(super) fn hold_festival(&mut self, entry: &Feast, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.in_play(&all.special_edicts.festival, "special_edicts.festival")?;
        let id = self.found(rules.kinds.look_up(&entry.kind, entry.kind.span)).ok_or(Halt)?;
        let (kind, mut feast) = (&rules.kinds[id], self.festival_ground(entry)?);
        errand.subject.place = feast.settlement.map(Source::Settlement).or(feast.hex.map(Source::Hex));
        self.conceal(&errand.subject);
        self.promulgate(Special::Festival, &entry.decree);
        let what = format!("a {} festival", rules.kinds.name(id));
        let price = self.judge_venue(rules, kind, feast, &what);
        self.tell(&Subject { name: entry.name.clone(), ..errand.subject.with(rules.kinds.name(id)) }, "festival_held");
        let paid = self.pay_fee(errand, &entry.decree.terms, &price, 0);
        let trial = self.three_checks(errand, entry.decree.dc)?;
        paid?;
        let mut gains = None;
        if let Some(outcome) = rules.outcomes.get(trial.passed).filter(|_| !trial.skipped) {
            self.undergo(errand, &outcome.consequence, 1)?;
            match (outcome.boost, feast.settlement) {
                (Some(boost), Some(settlement)) => {
                    feast.boost = boost;
                    gains = all.settlements.kingdom_wide.as_ref().map(|_| kind.gives.iter());
                    self.boost_buildings(rules, kind, settlement, boost, errand.cause);
                }
                (Some(_), None) => self.undergo(errand, &rules.landmark, 1)?,
                (None, _) => {}
            }
            self.sequel(&outcome.sequels, feast, errand)?;
        }
        let figures = gains.into_iter().flatten().chain(rules.crowds.iter());
        self.grant(figures, Scope::Kingdom, Some(self.kingdom.turn), errand.cause);
        self.mishap(rules, trial.ones, feast, errand)?;
        self.kingdom.affairs_mut().festivals.push(feast);
        Ok(())
    }

    /// A hex with a settlement stands for that settlement.
    fn festival_ground(&mut self, entry: &Feast) -> Result<Festivity, Halt> {
        let (settlement, hex) = match entry.hex.as_ref().filter(|_| entry.settlement.is_none()) {
            Some(label) => {
                let hex = self.found(self.kingdom.hex_named(label)).ok_or(Halt)?;
                self.object(self.kingdom.check_claimed(Where::Hex(hex), label.span));
                (self.kingdom.land().towns_in(hex).next().map(|(id, _)| id), Some(hex))
            }
            None => {
                let town =
                    self.found(self.kingdom.settlement_named(entry.settlement.as_ref(), self.span())).ok_or(Halt)?;
                (Some(town), self.kingdom.land()[town].hex)
            }
        };
        Ok(Festivity { settlement, hex, boost: 0 })
    }

    /// Objects if the place cannot hold `what`, and gives the amounts that add up to its price.
    fn judge_venue(&mut self, rules: &Festival, kind: &FestivalKind, feast: Festivity, what: &str) -> Vec<Amount> {
        let land = self.kingdom.land();
        let has_landmark = feast.hex.is_some_and(|hex| land[hex].has_any(&rules.landmarks, &self.rules));
        let Some(settlement) = feast.settlement else {
            if !has_landmark {
                let message =
                    format!("{what} in the countryside needs a {}", self.rules.features.either(&rules.landmarks));
                self.refuse_with(Code::WrongTerrain, message, "hold it in a settlement, with `in`");
            }
            return vec![rules.landmark_cost];
        };
        let (lots, districts) = (land[settlement].lots_filled(&self.rules), land[settlement].districts.len());
        let position = rules.venues.iter().rposition(|venue| venue.lots <= lots || districts > 1).unwrap_or(0);
        let Some(venue) = rules.venues.get(position) else { return Vec::new() };
        if !has_landmark {
            let needs = kind.needs.get(position..).unwrap_or_default();
            self.require_building(settlement, needs, &format!("{what} in a {}", venue.name));
        }
        vec![venue.cost; if venue.per_district { districts } else { 1 }]
    }

    /// The buildings' figures are added up before the percentage is taken.
    fn boost_buildings(
        &mut self,
        rules: &Festival,
        kind: &FestivalKind,
        settlement: Id<Settlement>,
        percent: i64,
        cause: Source,
    ) {
        let working = self.kingdom.land()[settlement].working().map(|(_, built)| built);
        let totals =
            self.kingdom.figures_from(working.filter(|built| self.rules.serves_as(built.kind, &kind.buildings)));
        let raised = |stat| if rules.raises.contains(&stat) { totals.get(stat) * percent / 100 } else { 0 };
        // Where the kingdom has no settlement modifiers of its own, the host gets the festival's.
        let given = |stat| if self.rules.settlements.kingdom_wide.is_none() { kind.gives.get(stat) } else { 0 };
        let figures: Vec<_> = Stat::ALL.iter().map(|&stat| (stat, raised(stat) + given(stat))).collect();
        self.grant(figures.into_iter(), Scope::Settlement(settlement), Some(self.kingdom.turn), cause);
    }

    fn sequel(&mut self, sequels: &[Sequel], feast: Festivity, errand: &mut Errand<'_>) -> Result<(), Halt> {
        if !sequels.is_empty() {
            let percent = self.roll(&mut errand.cup, PERCENT, errand.cause)?;
            let events = sequels.iter().find(|sequel| percent <= sequel.up_to).into_iter().flat_map(|row| &row.events);
            events.for_each(|&event| self.bring_on(event, feast));
        }
        Ok(())
    }

    /// Each natural 1 takes a d%, until one brings an event, which a further d% chooses.
    fn mishap(&mut self, rules: &Festival, ones: usize, feast: Festivity, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let (all, Some(mut table)) = (self.rules.clone(), rules.mishap_table) else { return Ok(()) };
        let mut chances = (0..ones).map(|_| self.roll(&mut errand.cup, PERCENT, errand.cause));
        if chances.find(|percent| !percent.is_ok_and(|percent| percent > rules.mishap)).transpose()?.is_none() {
            return Ok(());
        }
        for _ in 0..MOST_TABLE_ROLLS {
            let percent = self.roll(&mut errand.cup, PERCENT, errand.cause)?;
            let mut rows = all.event_tables[table].rows.iter();
            let row = rows.find(|row| row.roll.first() <= Some(&percent) && Some(&percent) <= row.roll.last());
            if let Some(event) = row.and_then(|row| row.event) {
                self.bring_on(event, feast);
                break;
            }
            table = row.and_then(|row| row.table).unwrap_or(table);
        }
        Ok(())
    }

    /// The event waits for this month's Event phase, where the turn lists it with its own rolls.
    fn bring_on(&mut self, kind: Id<Event>, Festivity { settlement, hex, .. }: Festivity) {
        let origin = self.legacy();
        self.kingdom.events.push(Running {
            kind,
            settlement,
            hex,
            lot: None,
            begun: false,
            passes_in_a_row: 0,
            origin,
        });
    }
}
