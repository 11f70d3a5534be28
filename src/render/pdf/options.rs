//! What the PDF writer takes, and what it gives.

use super::fonts::Fonts;
use super::theme::Theme;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub fonts: &'a Fonts,
    pub theme: &'a Theme,
    /// For the viewer's title bar and a book's running header.
    pub title: &'a str,
    /// A tag such as `en-GB`, for a viewer that reads aloud.
    pub language: &'a str,
    /// A warning to print at the top of every page.
    pub banner: Option<&'a str>,
}

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The characters that no font has, in order. Each is printed as an empty box.
    pub missing: Vec<char>,
}
