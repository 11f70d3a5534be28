//! Checks and dice as a file records them.

use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, Span, Spanned, Text, Value, fold, record, words};

words! {
    pub enum Outcome: "outcome" {
        Pass = "pass" | "passed" | "success" | "full success",
        /// Only in rules with moves.
        Partial = "partial" | "partial success",
        Fail = "fail" | "failed" | "failure" | "miss",
        FailBadly = "fail badly" | "failed badly",
    }
}

/// One check, in whichever way the table recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Die(i64),
    Total(i64),
    Outcome(Outcome),
    /// Also the placeholder for a check that could not be read.
    Skip,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub given: Given,
    /// The outcome that the table played.
    pub was: Option<Outcome>,
    pub span: Span,
    dice: Vec<Spanned<i64>>,
}

record! {
    pub struct RollKeys {
        /// The check: the die as rolled, "pass", "fail", "fail badly" or "skip". A list where there are several.
        roll: Vec<Check>,
        /// The check's total, in place of its die.
        total: Option<Spanned<i64>>,
        /// The outcome that the table played, kept even if a later correction would change it.
        was: Option<Outcome>,
        /// Further dice, one by one, in the order in which the rule asks for them.
        dice: Vec<Spanned<i64>>,
        /// What the players choose after a partial success, in rules with moves.
        choose: Vec<Text>,
    }
}

/// The checks and further dice of one step. A bare check stands for `{ roll = … }`.
#[derive(Clone, Debug, Default)]
pub struct WrittenRolls {
    pub checks: Vec<Check>,
    pub dice: Vec<Spanned<i64>>,
    pub choose: Vec<Text>,
}

impl Flat for WrittenRolls {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let RollKeys { roll: mut checks, total, was, dice: more, choose } = RollKeys::take(fields, reader)?;
        if let Some(Spanned { value, span }) = total {
            if !checks.is_empty() {
                reader.bad::<()>(span, "this check has both a `roll` and a `total`", "keep one of the two");
            }
            checks = vec![Check { given: Given::Total(value), was: None, span, dice: Vec::new() }];
        }
        if let Some(first) = checks.first_mut() {
            first.was = was.or(first.was);
        }
        let dice = checks.iter_mut().flat_map(|check| std::mem::take(&mut check.dice)).chain(more).collect();
        Some(Self { checks, dice, choose })
    }

    fn keys(keys: &mut Vec<Key>) {
        RollKeys::keys(keys);
    }
}

impl Read for WrittenRolls {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.record(node, Some("roll"))
    }

    fn shape() -> Shape {
        Shape::Record { name: "Rolls", short: Some("roll"), keys: Self::keys }
    }
}

impl Read for Check {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let given = match &node.value {
            Value::Table(_) => {
                let WrittenRolls { checks, dice, .. } = reader.record(node, None)?;
                return checks.into_iter().next().map(|check| Self { dice, ..check });
            }
            Value::Integer(_) => i64::read(node, reader).map(Given::Die),
            Value::Text(word) if fold(word).starts_with("skip") => Some(Given::Skip),
            Value::Text(word) if word.parse::<Outcome>().is_ok() => word.parse().ok().map(Given::Outcome),
            _ => reader.expected(node, "a check", "14, { total = 31 }, \"pass\", \"fail\", \"fail badly\" or \"skip\""),
        };
        Some(Self { given: given.unwrap_or(Given::Skip), was: None, span: node.span, dice: Vec::new() })
    }

    fn shape() -> Shape {
        Shape::Either(vec![
            Shape::Integer,
            Outcome::shape(),
            Shape::Word(&[&["skip"]]),
            Shape::Record { name: "Check", short: None, keys: WrittenRolls::keys },
        ])
    }
}
