//! Claiming, improving and losing hexes.

pub mod claims;
pub mod hexes;
pub mod improvements;
pub mod losses;
pub mod territory;
