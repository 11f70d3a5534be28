//! Turns laid-out pages into a file, through printpdf.

mod bitmap;
mod canvas;
mod file;
mod forms;
mod glyphs;
mod paint;
mod svg;
mod text;

pub use file::save;
