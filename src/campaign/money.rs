//! A turn's Consumption, grants, deposits, withdrawals and income.

use std::sync::Arc;

use super::{Notes, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::{Hoard, Id};
use crate::source::{Node, Read, Reader, Shape, Text, Value, fold, record};

record! {
    pub struct Grant short "bp" {
        /// BP that the Treasury gains.
        [required] bp: i64; 0..=1_000_000,
        /// Where they come from, for the ledger and the chronicle.
        why: Option<Arc<str>>,
        [flat] notes: Notes,
    }

    pub struct Deposit short "gp" {
        /// The value in gold pieces.
        gp: Option<i64>; 0..=10_000_000,
        /// The value in coins, in rules that count so.
        coins: Option<i64>; 0..=10_000_000,
        /// BP, where the gift is already counted so.
        bp: Option<i64>; 0..=1_000_000,
        /// The kind of lair whose goods are brought home, in rules that count them as BP.
        hoard: Option<Id<Hoard>>,
        /// The hero who claims an award for their `level`, in rules that give one.
        award: Option<Text>,
        /// That hero's character level.
        level: i64; 0..=100,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    pub struct Withdrawal short "bp" {
        /// BP taken out.
        [required] bp: i64; 1..=100_000,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    #[derive(Default)]
    pub struct Income short "roll" {
        [flat] rolls: WrittenRolls,
        /// The income itself, in place of a check.
        bp: Option<i64>,
    }
}

#[derive(Clone, Debug)]
pub enum Consumption {
    Skip,
    Figure(i64),
    Rolled(WrittenRolls),
}

impl Read for Consumption {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match &node.value {
            Value::Text(word) if fold(word).starts_with("skip") => Some(Self::Skip),
            Value::Integer(_) => i64::read(node, reader).map(Self::Figure),
            Value::Table(_) => WrittenRolls::read(node, reader).map(Self::Rolled),
            _ => reader.expected(node, "a month's Consumption", "4, \"skip\" or { dice = [3] }"),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Word(&[&["skip"]]), WrittenRolls::shape()])
    }
}
