//! Counts over many runs. They are whole numbers, so they add up the same in any order.

use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Tally {
    pub runs: u64,
    /// Runs in which a planned turn broke a rule, such as by spending more than there was.
    pub broke_rules: u64,
    pub months: Vec<MonthTally>,
}

#[derive(Clone, Debug, Default)]
pub struct MonthTally {
    pub treasury: Spread,
    pub unrest: Spread,
    /// Runs that have been in debt by the end of this month, however briefly; and likewise the other two.
    pub debt: u64,
    pub lost_hex: u64,
    pub anarchy: u64,
}

/// How often each value came up.
#[derive(Clone, Debug, Default)]
pub struct Spread(BTreeMap<i64, u64>);

/// The least values that 10%, half and 90% of the runs do not exceed.
#[derive(serde::Serialize)]
pub struct Range {
    pub low: i64,
    pub median: i64,
    pub high: i64,
    pub mean: f64,
}

impl Tally {
    pub(super) fn new(months: usize) -> Self {
        Self { runs: 0, broke_rules: 0, months: vec![MonthTally::default(); months] }
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.broke_rules += other.broke_rules;
        for (month, more) in self.months.iter_mut().zip(other.months) {
            more.treasury.0.into_iter().for_each(|(value, count)| month.treasury.add(value, count));
            more.unrest.0.into_iter().for_each(|(value, count)| month.unrest.add(value, count));
            month.debt += more.debt;
            month.lost_hex += more.lost_hex;
            month.anarchy += more.anarchy;
        }
        self
    }

    /// From 0 to 1.
    pub fn share(&self, runs: u64) -> f64 {
        runs as f64 / self.runs.max(1) as f64
    }
}

impl Spread {
    pub(super) fn add(&mut self, value: i64, count: u64) {
        *self.0.entry(value).or_default() += count;
    }

    pub fn range(&self) -> Range {
        let runs: u64 = self.0.values().sum();
        let [low, median, high] = [10, 50, 90].map(|percent| {
            let mut seen = 0;
            let reached = self.0.iter().find(|&(_, count)| {
                seen += count;
                seen * 100 >= runs * percent
            });
            reached.map_or(0, |(&value, _)| value)
        });
        let sum: i128 = self.0.iter().map(|(&value, &count)| i128::from(value) * i128::from(count)).sum();
        Range { low, median, high, mean: rounded(sum as f64 / runs.max(1) as f64) }
    }
}

/// Without the dust of binary fractions.
pub fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}
