//! Tests of the writers, from a template's text to each format.

mod mutation;
mod pdf;
mod text;

use std::sync::{Arc, LazyLock};

use tera::Context;

use super::pdf::{Fonts, Options, Pdf, Theme};
use crate::document::{Document, Image, Parts, Purpose, Story, TemplateError, Templates};

const SPECIMEN: &str = include_str!("tests/specimen.md");
const STORY: &str = "The first fine days of spring found the officers of the realm at the ford, where the river runs \
    quick and shallow over 120 yards of gravel. \"It will hold,\" said the warden -- and it did, *for a while*.\n\n\
    > Let no toll be taken of those who built it.\n\n---\n\n# Afterwards\n\n| Who | Gave |\n|---|--:|\n| Oda | 3 BP |\n\n\
    ![A shield](arms.svg \"As painted on the gate\")\n\n![Dots](dots.png)\n\n```\nlet it be\n  written\n```\n";
const SHIELD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="120">
    <linearGradient id="g"><stop stop-color="#a22"/><stop offset="1" stop-color="#fc3"/></linearGradient>
    <clipPath id="c"><path d="M5 5H95V60Q95 100 50 115Q5 100 5 60Z"/></clipPath>
    <g clip-path="url(#c)"><rect width="100" height="120" fill="url(#g)"/>
    <circle cx="50" cy="30" r="40" fill="#fff" opacity=".5" stroke="#000" stroke-width="3"/></g></svg>"##;

static FONTS: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(Vec::new(), Vec::new()).unwrap());

fn load_image(path: &str, _: Purpose) -> Result<Arc<Image>, String> {
    let mut bytes = SHIELD.as_bytes().to_vec();
    if let Ok(format) = image::ImageFormat::from_path(path) {
        let pixels =
            image::RgbaImage::from_fn(60, 40, |x, y| image::Rgba([4 * x as u8, 6 * y as u8, 90, 255 - 4 * x as u8]));
        bytes.clear();
        image::DynamicImage::from(pixels)
            .write_to(std::io::Cursor::new(&mut bytes), format)
            .map_err(|e| e.to_string())?;
    }
    Image::decode(path, bytes).map(Arc::new)
}

/// Runs a template that can use the value `name`, the figure `arms` and the story `story`.
fn try_document(path: &str, template: &str, name: &str, story: &str) -> Result<Document, TemplateError> {
    let mut context = Context::new();
    context.insert("name", name);
    let mut parts = Parts::new(true);
    parts.add_image("arms", load_image("arms.svg", Purpose::Arms).unwrap());
    parts.add_story("story", Story::render(story, &context, &load_image).0);
    Templates::load(&[("page.md", template)], &[])?.document("page.md", path, &context, &parts)
}

fn document(template: &str) -> Document {
    try_document("chronicle/001", template, "", STORY).unwrap()
}

fn typeset(documents: &[&Document], banner: Option<&str>) -> Pdf {
    super::pdf::write(
        documents,
        &Options { fonts: &FONTS, theme: &Theme::default(), title: "Annals", language: "en", banner },
    )
}

/// The text of each page as a PDF reader finds it, without any white space.
fn page_texts(pdf: &Pdf) -> Vec<String> {
    let file = lopdf::Document::load_mem(&pdf.bytes).unwrap();
    (1..=pdf.pages as u32).map(|page| squeezed(&file.extract_text(&[page]).unwrap())).collect()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}
