//! The summary that opens each year.

use indexmap::IndexMap;
use serde::Serialize;

use super::Listed;
use super::maps::Atlas;
use super::narrator::{Narrator, Passage, Topic, facts, known};
use super::pages::Year;
use super::tables::{self, Figure};
use super::things::{Thing, counted, number};
use super::war::is_known;
use crate::campaign::Headline;
use crate::document::thousands;
use crate::kingdom::{Cause, Rule};
use crate::replay::{Happening, Record};
use crate::report::{Edition, Page, charts};

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    passages: Vec<Passage>,
    figures: Vec<Figure>,
    months: &'a [&'a Listed],
    map: String,
    charts: Vec<String>,
}

/// `months` is not empty.
pub fn page(edition: &Edition, year: &Year, months: &[&Record], listed: &[&Listed], atlas: &Atlas) -> Page {
    let (before, last) = (edition.record(months[0].number - 1), months[months.len() - 1]);
    let mut page = edition.page(&year.route, "chronicle/year.md", &year.name, last);
    page.summary = format!("{} in {}", edition.content.campaign.kingdom.name, year.name);
    let mut narrator = Narrator::new(edition, last);
    narrator.tell_year(before, months);

    let id = year.route.trim_start_matches("chronicle/");
    let map = atlas.realm(last.number, before.number);
    let calendar = &edition.content.campaign.calendar;
    let charts = [("treasury", charts::treasury(calendar, months)), ("checks", charts::checks(calendar, months))];
    let charts = charts.into_iter().filter(|_| months.len() > 2);
    let summary = Summary {
        name: &year.name,
        passages: narrator.finish(&mut page),
        figures: tables::figures(edition, before, last),
        months: listed,
        map: map
            .map(|map| edition.draw(&mut page, &format!("{id}-map"), || map.draw(450.0, 260.0)))
            .unwrap_or_default(),
        charts: charts
            .map(|(name, chart)| edition.draw(&mut page, &format!("{id}-{name}"), || chart.draw(230.0, 125.0)))
            .collect(),
    };
    page.set("year", &summary);
    page
}

impl Narrator<'_> {
    /// It tells only of what the players knew at the time, in either edition.
    fn tell_year(&mut self, before: &Record, months: &[&Record]) {
        let (from, to) = (before.standing[Headline::Size], self.record.standing[Headline::Size]);
        let key = match to - from {
            ..0 => "year_shrank",
            0 => "year_held",
            1.. if from == 0 => "year_began",
            1.. => "year_grew",
        };
        let (time, people) =
            (counted("month", months.len() as i64), thousands(self.record.standing[Headline::Population]));
        let (before_size, size) =
            (thousands(from), format!("{} {}", thousands(to), if to == 1 { "hex" } else { "hexes" }));
        self.say(key, facts![time = time, before = before_size, size = size, people = people]);

        let (mut built, mut events, mut taxes) = (IndexMap::<String, i64>::new(), IndexMap::<&str, i64>::new(), 0);
        for month in months {
            let lens = self.edition.at(month.number);
            for entry in month.log.iter().filter(|entry| !entry.hidden) {
                let (key, name) = match entry.what {
                    Happening::Settled { settlement, district: 0, .. } => ("year_founded", lens.settlement(settlement)),
                    Happening::Annexed(settlement) => ("year_annexed", lens.settlement(settlement)),
                    Happening::SettlementLost(settlement) => ("year_lost", lens.settlement(settlement)),
                    Happening::Appointed { person, .. } if self.kingdom.person(person).name.is_some() => {
                        ("year_appointed", lens.person(person))
                    }
                    Happening::Built { settlement, building, cost: Some(_), .. }
                    | Happening::Finished { settlement, building } => {
                        let town = known(lens.building(settlement, building)).and(known(lens.settlement(settlement)));
                        town.into_iter().for_each(|town| *built.entry(town).or_default() += 1);
                        continue;
                    }
                    Happening::Battle(ref battle) if is_known(battle, lens) => {
                        let unnamed = || Thing::One("battle".into());
                        let name = battle.name.as_deref().map_or_else(unnamed, |name| Thing::Name(name.into()));
                        self.gather("year_battles", facts![], Some(name), 0);
                        continue;
                    }
                    Happening::Event { event, new: true, .. } => {
                        *events.entry(self.kingdom.rules.events.name(event)).or_default() += 1;
                        continue;
                    }
                    Happening::Change { amount, cause: Cause::Rule(Rule::Income), .. } => {
                        taxes += amount;
                        continue;
                    }
                    _ => continue,
                };
                known(name).into_iter().for_each(|name| self.gather(key, facts![], Some(Thing::Name(name)), 0));
            }
        }
        if let Some((town, &most)) = built.iter().rev().max_by_key(|&(_, count)| count) {
            let (key, total) = (if built.len() > 1 { "year_built_widely" } else { "year_built" }, built.values().sum());
            self.say(key, facts![what = counted("building", total), place = town.as_str(), most = number(most)]);
        }

        self.topic = Topic::Coffers;
        for (event, count) in events {
            let name = match count {
                1 => event.into(),
                2 => format!("{event} (twice)"),
                _ => format!("{event} ({} times)", number(count)),
            };
            self.gather("year_events", facts![], Some(Thing::Name(name)), 0);
        }
        let [from, to] = [before, self.record].map(|record| thousands(record.standing[Headline::Treasury]));
        self.say("year_treasury", facts![taxes = thousands(taxes), before = from, after = to]);
        let bills = months.iter().map(|month| self.bill(&month.log, month.number));
        let paid = bills.fold([0; 4], |sum, bill| std::array::from_fn(|part| sum[part] + bill[part]));
        self.tell_bill(paid, ["year_charged", "year_billed"]);
        let unrest = |month: &&&Record| month.standing[Headline::Unrest];
        match months.iter().rev().max_by_key(unrest).filter(|month| unrest(month) > 0) {
            Some(worst) => self.say("year_unrest", facts![month = worst.name.as_str(), amount = unrest(&worst)]),
            None => self.say("year_calm", facts![]),
        }
    }
}
