//! The names of months.

use std::sync::Arc;

use crate::source::{Code, Diagnostic, Names, Node, Read, Reader, Shape, Text, fold, record, words};

const GOLARION: &str = "Abadius Calistril Pharast Gozran Desnus Sarenith Erastus Arodus Rova Lamashan Neth Kuthona";
const EARTH: &str = "January February March April May June July August September October November December";

words! {
    pub enum Known: "calendar" { Golarion = "golarion", Earth = "earth" }
}

record! {
    pub struct OwnCalendar {
        /// The months of a year, in order.
        [required] months: Vec<Arc<str>>,
        /// What follows the year, such as "AF".
        era: Option<Arc<str>>,
    }
}

#[derive(Clone, Debug)]
pub struct Calendar(OwnCalendar);

/// A month of a year; `month` counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i64,
    pub month: usize,
}

impl Default for Calendar {
    fn default() -> Self {
        Self::known(Known::Golarion)
    }
}

impl Calendar {
    fn known(known: Known) -> Self {
        let months = if known == Known::Earth { EARTH } else { GOLARION };
        Self(OwnCalendar { months: months.split(' ').map(Arc::from).collect(), era: None })
    }

    /// As the key `calendar` gives it; none for the default.
    pub fn written(&self) -> Option<toml::Value> {
        let OwnCalendar { months, era } = &self.0;
        let is = |known: Known| *months == Self::known(known).0.months && era.is_none();
        let months = ("months".to_owned(), months.iter().map(|month| &**month).collect::<Vec<_>>().into());
        let own = [months].into_iter().chain(era.as_deref().map(|era| ("era".to_owned(), era.into())));
        let own = || if is(Known::Earth) { Known::Earth.word().into() } else { toml::Table::from_iter(own).into() };
        (!is(Known::Golarion)).then(own)
    }

    pub fn months_in_year(&self) -> usize {
        self.0.months.len()
    }

    pub fn next(&self, date: Date) -> Date {
        let month = (date.month + 1) % self.months_in_year();
        Date { year: date.year + i64::from(month == 0), month }
    }

    pub fn month_name(&self, date: Date) -> &str {
        &self.0.months[date.month]
    }

    pub fn year_name(&self, year: i64) -> String {
        self.0.era.as_ref().map_or_else(|| year.to_string(), |era| format!("{year} {era}"))
    }

    pub fn name(&self, date: Date) -> String {
        format!("{} {}", self.month_name(date), self.year_name(date.year))
    }

    /// The name of a month that has no date.
    pub fn numbered(number: i64) -> String {
        format!("Month {number}")
    }

    /// Reads "Month 3".
    pub fn parse_numbered(text: &Text) -> Option<i64> {
        text.strip_prefix("Month ")?.parse::<u32>().ok().map(i64::from)
    }

    /// Reads "Pharast 4711"; an era after the year is ignored.
    pub fn parse(&self, text: &Text) -> Result<Date, Diagnostic> {
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let year = words.iter().enumerate().skip(1).rev().find_map(|(at, word)| Some((at, word.parse::<i32>().ok()?)));
        let Some((at, year)) = year else {
            return Err(Diagnostic::error(Code::BadValue, text.span, format!("\"{text}\" is not a month and a year"))
                .hint(format!("write it like \"{} 4711\"", self.0.months[0])));
        };
        let typed = words[..at].join(" ");
        let month = self.0.months.iter().position(|month| fold(month) == fold(&typed)).map_or_else(
            || {
                let mut names = Names::new("month");
                self.0.months.iter().for_each(|month| names.push(month, []));
                names.look_up(&typed, text.span).map_err(|unknown| unknown.hint("`calendar` sets the months' names"))
            },
            Ok,
        )?;
        Ok(Date { year: year.into(), month })
    }
}

impl Read for Calendar {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !node.is_table() {
            return Known::read(node, reader).map(Self::known);
        }
        let own = OwnCalendar::read(node, reader)?;
        if !(1..=400).contains(&own.months.len()) {
            return reader.bad(node.span, "a year needs from 1 to 400 months", "write months = [\"Thaw\", \"Seed\"]");
        }
        Some(Self(own))
    }

    fn shape() -> Shape {
        Shape::Either(vec![Known::shape(), OwnCalendar::shape()])
    }
}
