//! What the Treasury pays and receives each month.

pub mod consumption;
pub mod deposits;
pub mod taxes;
pub mod withdrawals;
