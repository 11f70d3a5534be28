//! Armies and battles.

pub mod aftermath;
pub mod armies;
pub mod battle;
mod captives;
pub mod deed;
mod marches;
pub mod militarism;
pub mod military;
pub mod pay;
mod recruit;
mod reshape;
