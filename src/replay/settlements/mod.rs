//! Settlements and their buildings.

pub mod attributes;
pub mod building;
pub mod demolition;
mod discounts;
pub mod entries;
pub mod existing;
pub mod people;
pub mod settling;
mod state;
mod survey;
pub mod towns;
pub mod works;
