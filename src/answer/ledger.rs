//! Every change of Treasury and Unrest.

use serde::Serialize;

use super::{Played, usage};
use crate::kingdom::lookup;
use crate::project::{Error, Place};
use crate::replay::{Account, Happening, Record};
use crate::source::Text;

#[derive(Serialize)]
pub struct Ledger {
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
pub struct Line {
    pub turn: i64,
    pub month: String,
    pub account: Account,
    pub why: String,
    pub change: i64,
    pub balance: i64,
    pub hidden: bool,
    #[serde(flatten)]
    pub place: Option<Place>,
}

/// The kingdom's, or else that of this manor's own books.
pub fn ledger(played: Played, manor: Option<&str>) -> Result<Ledger, Error> {
    let manor =
        manor.map(|name| lookup::manor(&played.history.kingdom, &Text::unplaced(name))).transpose().map_err(usage)?;
    let own = manor.map(|manor| played.history.of_manor(manor));
    let played = Played { history: own.as_ref().unwrap_or(played.history), ..played };
    let opening = lines(played, &played.history.opening).map(|line| Line { month: "Opening".into(), ..line });
    Ok(Ledger { lines: opening.chain(played.history.months.iter().flat_map(|month| lines(played, month))).collect() })
}

pub(super) fn lines(played: Played, record: &Record) -> impl Iterator<Item = Line> {
    let kingdom = &played.history.kingdom;
    record.log.iter().filter_map(move |entry| {
        let Happening::Change { account, amount: change, balance, cause } = entry.what else { return None };
        let (why, hidden) = (kingdom.name_of(cause), entry.hidden || kingdom.is_hidden_at(cause, kingdom.turn));
        let (turn, month, place) = (record.number, record.name.clone(), played.place(entry.span));
        Some(Line { turn, month, account, why, change, balance, hidden, place })
    })
}
