//! The leaders, and the ruler's title.

pub mod leaders;
pub mod succession;
pub mod titles;
