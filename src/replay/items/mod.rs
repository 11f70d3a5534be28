//! Magic items: entries name them into a settlement's slots, and they stay until they are sold, bought or lose the slot.

pub mod finds;
pub mod market;
pub mod shelves;
pub mod stock;
