//! The months played so far, and playing one more.

use super::edicts::standing;
use super::{LogEntry, Month, Need, Violations, steps};
use crate::campaign::{Calendar, Date, LoadedCampaign, Turn};
use crate::dice::Dice;
use crate::kingdom::secrets::known;
use crate::kingdom::{Kingdom, Standing};
use crate::source::{Code, Diagnostic};

/// Each month's log and figures, and the kingdom after the last.
#[derive(Clone, Debug)]
pub struct History {
    pub opening: Record,
    /// One for each turn played, in the order of the campaign's `turns`.
    pub months: Vec<Record>,
    pub kingdom: Kingdom,
    pub violations: Violations,
}

#[derive(Clone, Debug)]
pub struct Record {
    /// The turn's number.
    pub number: i64,
    /// "Pharast 4711", or "Month 3". The opening has the first turn's.
    pub name: String,
    pub date: Option<Date>,
    pub log: Vec<LogEntry>,
    /// The rolls and choices that the file still lacks.
    pub needs: Vec<Need>,
    /// The figures at the month's end.
    pub standing: Standing,
}

impl History {
    pub fn latest(&self) -> &Record {
        self.months.last().unwrap_or(&self.opening)
    }

    /// How many months lead up to the end of the turn of this number.
    pub fn months_through(&self, turn: i64) -> usize {
        (turn - self.opening.number) as usize
    }

    pub fn record(&self, turn: i64) -> &Record {
        self.months_through(turn).checked_sub(1).map_or(&self.opening, |index| &self.months[index])
    }

    pub fn name_of(&self, turn: i64) -> String {
        if turn == self.opening.number { "Opening".into() } else { self.record(turn).name.clone() }
    }

    /// What the next month would ask for, if nothing were decided: for the turn sheet.
    pub fn next_month(&self, content: &LoadedCampaign) -> Record {
        self.fork().play(content, &Turn::default(), &mut Dice::default())
    }

    /// Just enough to play on from, with nothing yet found wrong: for trying a month out.
    pub fn fork(&self) -> Self {
        let bare = |record: &Record| Record {
            name: record.name.clone(),
            log: Vec::new(),
            needs: Vec::new(),
            standing: record.standing.clone(),
            ..*record
        };
        let mut violations = Violations::default();
        violations.allow.clone_from(&self.violations.allow);
        let months = self.months.last().map(bare).into_iter().collect();
        Self { opening: bare(&self.opening), months, kingdom: self.kingdom.clone(), violations }
    }

    /// The date and name that `turn` has if it is played next.
    pub fn date_of(&mut self, content: &LoadedCampaign, turn: &Turn) -> (Option<Date>, String) {
        let calendar = &content.campaign.calendar;
        let last = self.months.last().and_then(|record| record.date);
        let due = if self.months.is_empty() { self.opening.date } else { last.map(|date| calendar.next(date)) };
        let given = turn.month.as_ref().and_then(|month| {
            let date = calendar.parse(month).map_err(|problem| self.violations.report(problem)).ok()?;
            let Some(due) = due.filter(|&due| date < due) else { return Some(date) };
            let message =
                format!("{month} has already passed: this turn can be no earlier than {}", calendar.name(due));
            let hint = "turns stand in order; leave `month` out to take the next one";
            self.violations.report(Diagnostic::error(Code::BadValue, month.span, message).hint(hint));
            None
        });
        let date = given.or(due);
        (date, date.map_or_else(|| Calendar::numbered(self.kingdom.turn + 1), |date| calendar.name(date)))
    }

    pub(super) fn play(&mut self, content: &LoadedCampaign, turn: &Turn, dice: &mut Dice) -> Record {
        self.play_with(content, turn, dice, steps::play)
    }

    /// Plays the next month, whose phases `take` goes through. The caller adds it to `months`, if it is to be kept.
    pub fn play_with(
        &mut self,
        content: &LoadedCampaign,
        turn: &Turn,
        dice: &mut Dice,
        take: impl FnOnce(&mut Month),
    ) -> Record {
        let record = self.play_without_figures(content, turn, dice, take);
        Record { standing: known::standing(&mut self.kingdom).sharing_with(&self.latest().standing), ..record }
    }

    /// The same for one of many trials, which would spend most of their time on adding up every settlement.
    pub fn play_without_figures(
        &mut self,
        content: &LoadedCampaign,
        turn: &Turn,
        dice: &mut Dice,
        take: impl FnOnce(&mut Month),
    ) -> Record {
        let (date, name) = self.date_of(content, turn);
        let calendar = &content.campaign.calendar;
        let months_left = date.map(|date| (calendar.months_in_year() - date.month - 1) as i64);
        let is_new_year = date.map(|date| date.year) != self.latest().date.map(|date| date.year);
        let mut month = steps::begin(&mut self.kingdom, turn, dice, &mut self.violations);
        months_left.into_iter().for_each(|months_left| standing::keep_calendar(&mut month, months_left, is_new_year));
        take(&mut month);
        let (log, needs) = steps::finish(month);
        Record { number: self.kingdom.turn, name, date, log, needs, standing: Standing::default() }
    }
}
