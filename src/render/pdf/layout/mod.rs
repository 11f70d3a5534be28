//! Lays documents out as pages. Blocks become a column of pieces, which `flow` then pours into pages.

mod blocks;
mod book;
mod figure;
mod flow;
mod front;
mod furniture;
mod inline;
mod lines;
mod prose;
mod setter;
mod sheet;
mod table;

pub use book::{Book, book};
