//! Armies: what each is made of, what it costs, and how many the people can bear.

pub mod army;
pub mod forces;
pub mod manpower;
pub mod marching;
pub mod muster;
pub mod strength;
#[cfg(test)]
mod tests;
