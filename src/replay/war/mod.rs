//! Armies and battles.

pub mod aftermath;
pub mod armies;
pub mod battle;
pub mod deed;
pub mod militarism;
pub mod military;
pub mod pay;
mod recruit;
mod reshape;
