//! Standing edicts, what all special edicts share, and those that concern no other realm.

pub mod affair;
pub mod checks;
mod commission;
pub mod consequences;
pub mod context;
pub mod endowment;
mod festival;
pub mod issuing;
pub mod offers;
pub mod record;
pub mod special;
pub mod standing;
