//! Dice: expressions, rolls as the file records them, and the one interface through which a rule gets a roll.

mod amount;
mod average;
mod path;
mod rolls;
mod written;

pub use amount::Amount;
pub use average::Average;
pub use path::{Path, Step};
pub use rolls::{Answer, Dice, Hand, Missing, OpenCheck, Rolls, Say, Trial};
pub use written::{Given, Outcome, WrittenRolls};
