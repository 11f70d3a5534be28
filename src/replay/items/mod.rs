//! Magic items: the GM names them into a settlement's slots, and they stay there until they are sold or bought.

pub mod market;
pub mod stock;
