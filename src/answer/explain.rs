//! Each term of a figure, with the line that it comes from.

use serde::Serialize;

use super::{Played, When, ledger, usage};
use crate::campaign::Headline;
use crate::kingdom::{self, Category, Cause, Settlement, lookup, standing};
use crate::project::{Error, Place};
use crate::replay::Account;
use crate::rules::{Class, Id, Stat};
use crate::source::{Span, Text, list, nearest};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Size,
    #[serde(untagged)]
    Total(Stat),
    #[serde(untagged)]
    Balance(Account),
}

#[derive(Serialize)]
pub struct Explanation {
    pub figure: Figure,
    #[serde(flatten)]
    pub when: When,
    /// One for each settlement, if the figure is a settlement's and none was named.
    pub totals: Vec<Total>,
}

#[derive(Default, Serialize)]
pub struct Total {
    /// "Economy", or "Defense of Stagfall".
    pub title: String,
    pub value: i64,
    /// The balance before the turn, to which the terms are changes.
    pub before: Option<i64>,
    pub terms: Vec<Term>,
    /// What a floor or a cap adds to the sum of the terms.
    pub limit: i64,
}

#[derive(Default, Serialize)]
pub struct Term {
    /// Its column of the sheet, if the figure has columns.
    pub category: Option<Category>,
    /// Whether it is that column itself, which is not told apart any further.
    #[serde(skip)]
    pub is_column: bool,
    pub why: String,
    pub amount: i64,
    pub hidden: bool,
    #[serde(flatten)]
    pub place: Option<Place>,
}

impl std::str::FromStr for Figure {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let size = (typed.parse() == Ok(Headline::Size)).then_some(Self::Size);
        let found = typed.parse().map(Self::Total).or_else(|_| typed.parse().map(Self::Balance));
        found.ok().or(size).ok_or_else(|| {
            let names = Stat::ALL.iter().map(|stat| stat.word()).chain(["treasury", "unrest", "size"]);
            match nearest(typed, names.clone()) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("choose from {}", list(names, "or")),
            }
        })
    }
}

/// The kingdom's figure, or else that of the settlement, village or manor called `name`.
pub fn explain(played: Played, figure: Figure, name: Option<&str>) -> Result<Explanation, Error> {
    let kingdom = &played.history.kingdom;
    // A name that a manor shares with its village means the village, but for what no village has.
    let is_total = matches!(figure, Figure::Total(stat) if ![Stat::ControlDc, Stat::Consumption].contains(&stat));
    let manor = name.filter(|name| !is_total || lookup::find_settlement(kingdom, name).is_none());
    let manor = manor.and_then(|name| lookup::find_manor(kingdom, name)).map(|manor| played.history.of_manor(manor));
    let played = Played { history: manor.as_ref().unwrap_or(played.history), ..played };
    let misplaced = |message| Err(Error::new(message).with_help("leave out `--in`"));
    let totals = match (figure, name.filter(|_| manor.is_none())) {
        (Figure::Total(stat), Some(name)) => {
            let town = lookup::settlement(kingdom, Some(&Text::unplaced(name)), Span::default()).map_err(usage)?;
            vec![of_settlement(played, town, stat)]
        }
        (_, Some(_)) => return misplaced("only the kingdom has that figure"),
        (Figure::Total(stat), None) if stat.is_local() && manor.is_none() => {
            kingdom.land().towns().map(|(id, _)| of_settlement(played, id, stat)).collect()
        }
        (Figure::Total(stat), None) => vec![of_kingdom(played, stat)],
        (Figure::Balance(account), None) => vec![balance(played, account)],
        (Figure::Size, None) if manor.is_some() => return misplaced("a manor is one hex"),
        (Figure::Size, None) => vec![size(played)],
    };
    Ok(Explanation { figure, when: played.when(), totals })
}

fn of_kingdom(played: Played, stat: Stat) -> Total {
    let kingdom = &played.history.kingdom;
    let headline = Headline::ALL.iter().find(|figure| figure.stat() == Some(stat));
    let value = headline.map_or_else(|| kingdom.total(stat), |&figure| kingdom.headline(figure));
    total(played, stat.title(), value, &kingdom.terms(stat))
}

fn of_settlement(played: Played, id: Id<Settlement>, stat: Stat) -> Total {
    let kingdom = &played.history.kingdom;
    let figures = standing::of_settlement(kingdom, id);
    let value = match Class::ALL.iter().find(|class| class.stat() == stat) {
        Some(&class) => figures.items.of(class),
        None if stat == Stat::BaseValue => figures.base_value,
        None => figures.totals[stat],
    };
    total(played, format!("{} of {}", stat.title(), figures.name), value, &standing::terms_in(kingdom, id, stat))
}

fn total(played: Played, title: String, value: i64, terms: &[kingdom::Term]) -> Total {
    let term = |&kingdom::Term { amount, category, source, span, hidden, .. }: &kingdom::Term| {
        let (why, place) = (played.history.kingdom.name_of(source), span.and_then(|span| played.place(span)));
        Term { category: Some(category), is_column: matches!(source, Cause::Column(_)), why, amount, hidden, place }
    };
    let terms: Vec<Term> = terms.iter().map(term).collect();
    Total { title, value, before: None, limit: value.saturating_sub(sum(&terms)), terms }
}

pub fn sum(terms: &[Term]) -> i64 {
    terms.iter().map(|term| term.amount).fold(0, i64::saturating_add)
}

fn balance(played: Played, account: Account) -> Total {
    let figure = if account == Account::Treasury { Headline::Treasury } else { Headline::Unrest };
    let (latest, value) = (played.history.latest(), played.history.latest().standing[figure]);
    let lines: Vec<_> = ledger::lines(played, latest).filter(|line| line.account == account).collect();
    let before = played.history.months.last().map(|_| lines.first().map_or(value, |it| it.balance - it.change));
    let term = |ledger::Line { why, change, hidden, place, .. }| Term {
        why,
        amount: change,
        hidden,
        place,
        ..Term::default()
    };
    Total { title: figure.title(), value, before, terms: lines.into_iter().map(term).collect(), limit: 0 }
}

fn size(played: Played) -> Total {
    let kingdom = &played.history.kingdom;
    let hexes = kingdom.land().claimed().map(|(id, hex)| {
        let (why, place) = (kingdom.name_of(Cause::Hex(id)), played.place(hex.origin.span()));
        Term { why, amount: 1, hidden: hex.origin.is_hidden(), place, ..Term::default() }
    });
    let mut terms: Vec<Term> = hexes.collect();
    let amount = kingdom.size() - sum(&terms);
    terms.extend((amount != 0).then(|| Term { why: "Land kept as counts".into(), amount, ..Term::default() }));
    Total { title: Headline::Size.title(), value: kingdom.size(), terms, ..Total::default() }
}
