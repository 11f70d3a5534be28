//! What the Treasury pays and receives each month.

pub mod bill;
pub mod consumption;
pub mod deposits;
pub mod grants;
pub mod taxes;
pub mod withdrawals;
