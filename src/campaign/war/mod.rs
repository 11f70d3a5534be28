//! Armies and battles.

pub mod armies;
pub mod battle;
