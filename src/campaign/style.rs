//! How the documents look, and where the website lives.

use crate::source::{Node, Read, Reader, Shape, Text, record, words};

words! {
    pub enum Paper: "paper size" { A4 = "a4", Letter = "letter" | "us letter" }

    #[derive(Default)]
    pub enum GridStyle: "grid style" { #[default] Illustrated = "illustrated", Plan = "plan" }
}

record! {
    #[derive(Default)]
    pub struct Style {
        /// "a4" or "letter".
        paper: Option<Paper>,
        /// How a district is drawn: "illustrated", or "plan" to spare ink.
        grid: GridStyle,
        /// The language of your stories, such as "de" or "pt-BR", for programs that read aloud.
        language: Option<Language>,
        /// Colours, each like "#7a1f1f".
        colors: Colors,
        /// The size of the text, in points.
        font_size: Option<i64>; 7..=16,
        /// Font files for the text: regular, bold, italic and bold italic.
        font: Vec<Text>,
        /// Font files for characters that the text's font lacks.
        fallback_font: Vec<Text>,
    }

    #[derive(Default)]
    pub struct Colors {
        /// Headings and highlights.
        accent: Option<Color>,
        /// Text.
        ink: Option<Color>,
        /// Captions and remarks.
        muted: Option<Color>,
        /// Lines.
        rule: Option<Color>,
        /// Shaded panels.
        tint: Option<Color>,
        /// Secrets, in the GM's edition.
        secret: Option<Color>,
    }

    #[derive(Default)]
    pub struct Site {
        /// The website's address; with it, the site has an Atom feed.
        base_url: Option<BaseUrl>,
    }
}

/// The web address of a folder, ending in a slash.
#[derive(Clone, Debug)]
pub struct BaseUrl(pub String);

impl Read for BaseUrl {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        const EXAMPLE: &str = "\"https://example.org/greenmarch/\"";
        let typed = node.as_name().or_else(|| reader.expected(node, "a web address", EXAMPLE))?;
        let url = typed.trim().trim_end_matches("index.html").trim_end_matches('/');
        let is_web = |scheme: &str| scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http");
        let fault = match url.split_once("://") {
            Some((scheme, rest)) if is_web(scheme) && !rest.starts_with('/') => {
                if !rest.contains(|letter: char| {
                    letter.is_whitespace() || letter.is_control() || "?#<>\"\\".contains(letter)
                }) {
                    return Some(Self(format!("{url}/")));
                }
                "the site's address cannot hold a space, or any of ? # < > \" \\"
            }
            _ => "the site's address must start with https:// or http://, and then a host",
        };
        reader.bad(node.span, fault, format!("give the address of the site's folder, as in {EXAMPLE}"))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

/// A tag of BCP 47.
#[derive(Clone, Debug)]
pub struct Language(pub String);

impl Read for Language {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let is_tag = |tag: &str| {
            let is_code = |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|c| c.is_ascii_alphabetic());
            let is_subtag =
                |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|c| c.is_ascii_alphanumeric());
            tag.split('-').next().is_some_and(is_code) && tag.split('-').all(is_subtag)
        };
        let tag = node
            .as_name()
            .filter(|tag| is_tag(tag))
            .or_else(|| reader.expected(node, "a language's code", "\"de\""))?;
        Some(Self(tag.to_string()))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Color(pub [u8; 3]);

impl Read for Color {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let parsed = node.as_name().and_then(|text| text.parse::<svgtypes::Color>().ok());
        let color = parsed.or_else(|| reader.expected(node, "a colour", "\"#7a1f1f\""))?;
        Some(Self([color.red, color.green, color.blue]))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}
