//! Manors. One with its own books plays each phase after the kingdom, as a month within the month.

pub mod books;

pub mod founding;
mod history;
pub mod officers;
pub mod oversight;
pub mod own_month;
pub mod sales;
pub mod seats;
pub mod village_life;
