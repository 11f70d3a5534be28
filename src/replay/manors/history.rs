//! A manor's own history, cut out of the kingdom's.

use crate::kingdom::Manor;
use crate::replay::{Happening, History, LogEntry, ManorDeed, Record, Violations};
use crate::rules::Id;

impl LogEntry {
    /// The manor and its own log, if this is a part of a manor's month.
    pub fn played(&self) -> Option<(Id<Manor>, &[LogEntry])> {
        if let Happening::Manor(manor, ManorDeed::Played(log)) = &self.what { Some((*manor, log)) } else { None }
    }

    /// What it holds for the books of this manor, or else of the kingdom.
    pub fn of(&self, manor: Option<Id<Manor>>) -> &[LogEntry] {
        match (manor, self.played()) {
            (None, _) => std::slice::from_ref(self),
            (Some(manor), Some((other, log))) if other == manor => log,
            _ => &[],
        }
    }
}

impl Record {
    /// The kingdom's log with the manors' own in their places. A leader named in one of those is not the kingdom's.
    pub fn entries(&self) -> impl Iterator<Item = &LogEntry> {
        self.log.iter().flat_map(|entry| entry.played().map_or(std::slice::from_ref(entry), |(_, log)| log))
    }
}

impl History {
    /// The same months, with the log and figures of one manor's books. Before its founding it has its first figures.
    pub fn of_manor(&self, id: Id<Manor>) -> Self {
        let kingdom = self.kingdom.manor_view(id);
        let first = [&self.opening].into_iter().chain(&self.months).find_map(|it| it.standing.manors.get(id.index()));
        let first = first.cloned().unwrap_or_else(|| kingdom.standing());
        let own = |record: &Record| Record {
            name: record.name.clone(),
            log: record.log.iter().flat_map(|entry| entry.of(Some(id))).cloned().collect(),
            needs: record.needs.iter().filter(|need| need.manor == Some(id)).cloned().collect(),
            standing: record.standing.manors.get(id.index()).unwrap_or(&first).clone(),
            ..*record
        };
        Self {
            opening: own(&self.opening),
            months: self.months.iter().map(own).collect(),
            kingdom,
            violations: Violations::default(),
        }
    }
}
