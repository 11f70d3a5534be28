//! What `battle` prints: one fight round by round, or the odds of many.

use serde_json::{Value, json};

use crate::advice::odds::{Losses, Odds};
use crate::campaign::{Camp, Fate};
use crate::cli::console::{bold, dim, printable};
use crate::cli::table::Table;
use crate::document::thousands;
use crate::replay::war::battle::{Battle, Entrant, Fought};
use crate::report::war::{ToldRound, tell_rounds};
use crate::source::list;

pub(super) struct Answer<'a> {
    pub battle: &'a Battle<'a>,
    pub odds: Odds,
    /// The fight, if only one is told.
    pub fought: Option<Fought>,
    pub seed: u64,
}

impl Answer<'_> {
    pub fn data(&self) -> Value {
        let (war, odds) = (&self.battle.rules.war, &self.odds);
        let army = |(entrant, losses): (&Entrant, &Losses)| {
            let (strength, share) = (entrant.army.strength(war), |fate: Fate| odds.mean(losses.fates[fate as usize]));
            json!({
                "name": entrant.army.name, "cr": strength.acr, "dv": strength.dv, "om": strength.om,
                "hp": entrant.army.hp_left(war), "hp_lost": self.hp_lost(entrant, losses),
                "withdrew": share(Fate::Withdrew), "routed": share(Fate::Routed), "defeated": share(Fate::Defeated),
            })
        };
        let side = |&camp: &Camp| json!({ "wins": odds.mean(odds.wins[camp as usize]), "armies": self.side(camp).map(army).collect::<Value>() });
        let mut data = json!({
            "runs": odds.fights, "seed": self.seed, "sides": Camp::ALL.iter().map(side).collect::<Value>(),
            "stalemate": odds.mean(odds.stalemates), "both_beaten": odds.mean(odds.both_beaten()),
            "mean_rounds": odds.mean(odds.rounds),
        });
        if let Some(fought) = &self.fought {
            data["rounds"] = json!(self.rounds(fought));
        }
        data
    }

    pub fn text(&self) -> String {
        let [attackers, defenders] = [Camp::Attackers, Camp::Defenders].map(|camp| bold(self.names(camp)));
        let walls: i64 = self.side(Camp::Defenders).take(1).flat_map(|(one, _)| &one.shelter).map(|part| part.1).sum();
        let behind = if walls > 0 { format!(", behind Defense {walls}") } else { String::new() };
        let body = self.fought.as_ref().map_or_else(|| self.chances(), |fought| self.story(fought));
        let notes = self.unused_remedies().chain([format!("--seed {} repeats this.", self.seed)]);
        format!("{attackers} against {defenders}{behind}\n\n{body}\n\n{}", dim(notes.collect::<Vec<_>>().join("\n")))
    }

    fn side(&self, camp: Camp) -> impl Iterator<Item = (&Entrant<'_>, &Losses)> {
        self.battle.entrants.iter().zip(&self.odds.armies).filter(move |(entrant, _)| entrant.camp == camp)
    }

    fn names(&self, camp: Camp) -> String {
        printable(&list(self.side(camp).map(|(entrant, _)| &entrant.army.name), "and"))
    }

    fn hp_lost(&self, entrant: &Entrant, losses: &Losses) -> f64 {
        let brought = entrant.army.hp_left(&self.battle.rules.war) * self.odds.fights as i64;
        (brought - losses.hp_left as i64) as f64 / self.odds.fights as f64
    }

    fn rounds(&self, fought: &Fought) -> Vec<ToldRound> {
        let names: Vec<String> = self.battle.entrants.iter().map(|entrant| entrant.army.name.to_string()).collect();
        tell_rounds(&self.battle.rules.war, &fought.rounds, &names)
    }

    /// Each army's figures, and after them its `cells`.
    fn roster(&self, headings: &[&str], cells: impl Fn(usize) -> Vec<String>) -> Table {
        let war = &self.battle.rules.war;
        let mut table = Table::new(&[&["Army", ">CR", ">DV", ">OM", ">hp"], headings].concat());
        for (at, Entrant { army, .. }) in self.battle.entrants.iter().enumerate() {
            let (strength, name) = (army.strength(war), printable(&army.name));
            let [dv, hp] = [strength.dv, army.hp_left(war)].map(|figure| figure.to_string());
            table.row(
                [name, strength.acr.to_string(), dv, format!("{:+}", strength.om), hp].into_iter().chain(cells(at)),
            );
        }
        table
    }

    fn story(&self, fought: &Fought) -> String {
        let mut lines = Vec::new();
        for round in self.rounds(fought) {
            let hp: Vec<String> = round.hp.iter().map(i64::to_string).collect();
            lines.push(format!("{} {}", bold(&round.title), dim(format!("(hp after: {})", hp.join(", ")))));
            lines.extend(round.sentences.iter().map(|sentence| format!("  {}", printable(sentence))));
        }
        let verdict = match fought.winner {
            Some(camp) => format!("Victory for {}.", self.names(camp)),
            None if fought.stalemate => "Stalemate: neither side can win.".to_owned(),
            None => "Both sides are beaten.".to_owned(),
        };
        let ends = self
            .roster(&[">Left", "Fate"], |at| vec![fought.ends[at].hp.to_string(), fought.ends[at].fate.to_string()]);
        format!("{}\n\n{}\n{ends}", lines.join("\n"), bold(verdict))
    }

    fn chances(&self) -> String {
        let odds = &self.odds;
        let percent = |count: u64| format!("{:.1}%", odds.mean(count) * 100.0);
        let mut results = Table::new(&[">", ""]);
        for &camp in Camp::ALL {
            results.row([bold(percent(odds.wins[camp as usize])), format!("victory for {}", self.names(camp))]);
        }
        let draws = [(odds.stalemates, "stalemate"), (odds.both_beaten(), "both sides beaten")];
        draws
            .iter()
            .filter(|(count, _)| *count > 0)
            .for_each(|&(count, how)| results.row([percent(count), how.into()]));
        let losses = self.roster(&[">Mean loss", ">Withdrew", ">Routed", ">Defeated"], |at| {
            let fates = odds.armies[at].fates[Fate::Withdrew as usize..].iter().map(|&count| percent(count));
            let lost = self.hp_lost(&self.battle.entrants[at], &odds.armies[at]);
            std::iter::once(format!("{lost:.1}")).chain(fates).collect()
        });
        let (fights, rounds) = (thousands(odds.fights as i64), odds.mean(odds.rounds));
        format!("{results}\n\n{losses}\n\nFights: {fights}. Mean length: {rounds:.1} rounds.")
    }

    /// Healing waits for an order, which a GM who is weighing the odds could overlook.
    fn unused_remedies(&self) -> impl Iterator<Item = String> {
        let war = &self.battle.rules.war;
        let unordered = self.battle.entrants.iter().filter(|entrant| entrant.orders.heal_at.is_none());
        unordered.filter_map(|Entrant { army, .. }| {
            let remedy = army.edges(war).into_iter().find(|held| held.edge.heals > 0)?.asset.name(war);
            Some(printable(&format!("{} did not heal by {remedy}: that takes `heal_at` in its `orders`.", army.name)))
        })
    }
}
