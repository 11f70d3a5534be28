//! Walks a page's frames and scenes, and paints them on a canvas.

use std::collections::HashMap;
use std::sync::Arc;

use printpdf::{Actions, BorderArray, ColorArray, LinkAnnotation, Op, PdfPage, PdfResources, Pt, Rect};

use super::canvas::{Canvas, PageTransform, round};
use super::text::{Slant, utf16};
use super::{bitmap, svg};
use crate::document::{Art, Image, Picture};
use crate::draw::scene::{Anchor, Inset, Label, Mark, Point, Scene, Stroke};
use crate::render::pdf::frame::{Destination, Frame, Item, Page, Spot};
use crate::render::pdf::word::Variant;
use crate::render::pdf::{Fonts, bidi};

/// A label that is too wide is condensed this far, and then made smaller.
const MIN_CONDENSED: f32 = 0.85;

pub struct Painter<'a> {
    pub fonts: &'a Fonts,
    pub anchors: &'a HashMap<String, Spot>,
    pub page_heights: &'a [f32],
    pub sheet: Sheet,
}

/// One page. Its pictures wait, since they are shared with other pages, and so lie over all else.
pub struct Sheet {
    pub canvas: Canvas,
    paper: Rect,
    links: Vec<Op>,
    pictures: Vec<(Arc<Image>, Rect)>,
    /// Those that the canvas paints itself, under its own marks.
    backdrops: Vec<Arc<Image>>,
}

impl Sheet {
    pub fn blank(page: &Page) -> Sheet {
        let paper = Rect::from_wh(Pt(page.width), Pt(page.frame.height));
        Sheet { canvas: Canvas::new(), paper, links: Vec::new(), pictures: Vec::new(), backdrops: Vec::new() }
    }

    /// The page with its pictures and links, and what is to go under them.
    pub fn split(self, resources: &mut PdfResources) -> (PdfPage, Canvas) {
        let Sheet { canvas, paper, links: mut ops, pictures, backdrops } = self;
        canvas.forms.iter().for_each(|form| form.embed(resources));
        for image in backdrops {
            if let Some(Picture::Bitmap(pixels)) = image.picture() {
                bitmap::embed(pixels, &image.file, resources);
            }
        }
        for (image, area) in pictures {
            match image.picture() {
                Some(Picture::Vector(tree)) => ops.extend(svg::paint(tree, area, resources)),
                Some(Picture::Bitmap(pixels)) => ops.push(bitmap::paint(pixels, &image.file, area, resources)),
                None => {}
            }
        }
        (PdfPage { media_box: paper.clone(), trim_box: paper.clone(), crop_box: paper, ops }, canvas)
    }
}

impl Painter<'_> {
    pub fn page(mut self, page: &Page) -> Sheet {
        self.frame(&page.frame, PageTransform { x: 0.0, y: page.frame.height, scale: 1.0 });
        self.sheet
    }

    fn frame(&mut self, frame: &Frame, origin: PageTransform) {
        frame.items.iter().for_each(|(x, y, item)| self.item(item, origin.at(*x, *y)));
    }

    fn item(&mut self, item: &Item, place: PageTransform) {
        match item {
            Item::Word(word, text) => {
                self.sheet.canvas.set_fill(text.colour);
                self.sheet.canvas.word(word, text.size, (place, 0.0), Slant::NONE);
            }
            Item::PageNumber(anchor, text) => {
                let Some(spot) = self.anchors.get(anchor) else { return };
                let number = self.fonts.word(&(spot.page + 1).to_string(), text.variant);
                self.sheet.canvas.set_fill(text.colour);
                self.sheet.canvas.word(&number, text.size, (place, -number.width), Slant::NONE);
            }
            Item::ReadAs(text, frame) => self.read_as(text, |painter| painter.frame(frame, place)),
            Item::Line { across, down, stroke } => {
                self.sheet.canvas.line(place, Point { x: *across, y: *down }, *stroke)
            }
            Item::Rectangle { width, height, fill, stroke } => {
                self.sheet.canvas.rectangle(place, (*width, *height), *fill, *stroke)
            }
            Item::Shape(shape) => self.sheet.canvas.shape(place, shape),
            Item::Art { art, scale } => self.art(art, place.scaled(*scale)),
            Item::Group { frame, scale } => self.frame(frame, place.scaled(*scale)),
            Item::Link { width, height, to } => self.link(place.rect(*width, *height), to),
            Item::Anchor(_) | Item::TitlePage => {}
        }
    }

    /// Whatever `paint` paints is searched and copied as `text`.
    fn read_as(&mut self, text: &str, paint: impl FnOnce(&mut Self)) {
        let actual: String = utf16(text).iter().map(|byte| format!("{byte:02X}")).collect();
        self.sheet.canvas.apart(&format!("/Span<</ActualText<{actual}>>>BDC"));
        paint(self);
        self.sheet.canvas.apart("EMC");
    }

    fn link(&mut self, area: Rect, to: &Destination) {
        let action = match to {
            Destination::Web(address) => Actions::Uri(address.to_string()),
            Destination::Anchor(name) => {
                let Some(spot) = self.anchors.get(&**name) else { return };
                let top = Some(round(self.page_heights[spot.page] - spot.y));
                Actions::Goto(printpdf::Destination::Xyz { page: spot.page + 1, left: None, top, zoom: None })
            }
        };
        let link =
            LinkAnnotation::new(area, action, Some(BorderArray::Solid([0.0; 3])), Some(ColorArray::Transparent), None);
        self.sheet.links.push(Op::LinkAnnotation { link });
    }

    fn art(&mut self, art: &Art, place: PageTransform) {
        match art {
            Art::Scene { scene, .. } => self.scene(scene, place),
            Art::Image(image) => self.sheet.pictures.push((image.clone(), place.rect(image.size.0, image.size.1))),
        }
    }

    fn scene(&mut self, scene: &Scene, place: PageTransform) {
        let decoded = |inset: &Inset| Image::of_inset(inset).map(Arc::new);
        let area =
            |inset: &Inset, at: Point, scale| place.at(at.x, at.y).scaled(scale).rect(inset.size.0, inset.size.1);
        let outside = self.sheet.canvas.clip(place.rect(scene.width, scene.height));
        if let Some((inset, at, scale)) = &scene.backdrop
            && let Some(image) = decoded(inset)
        {
            self.sheet.canvas.image(&bitmap::name(&image.file), area(inset, *at, *scale));
            self.sheet.backdrops.push(image);
        }
        for mark in &scene.marks {
            match mark {
                Mark::Shape(shape) => self.sheet.canvas.shape(place, shape),
                Mark::Stamps(shape, points) => self.sheet.canvas.stamps(place, shape, points),
                Mark::Cased(path, pens) => self.sheet.canvas.cased(place, path, *pens),
                Mark::Label(label) => self.label(label, place.at(label.at.x, label.at.y)),
                Mark::Insets(inset, places) => {
                    let Some(image) = decoded(inset) else { continue };
                    self.sheet
                        .pictures
                        .extend(places.iter().map(|&(at, scale)| (image.clone(), area(inset, at, scale))));
                }
            }
        }
        self.sheet.canvas.unclip(outside);
    }

    fn label(&mut self, label: &Label, place: PageTransform) {
        let shape = |(text, right_to_left)| {
            self.fonts
                .word(text, Variant { bold: label.bold, italic: label.italic, right_to_left, ..Variant::default() })
        };
        let text = label.text.replace('\'', "’");
        let words: Vec<_> = bidi::stretches(&text).into_iter().map(shape).collect();
        let width: f32 = words.iter().map(|word| word.width).sum();
        let fit = label.max_width.map_or(1.0, |most| (most / (width * label.size).max(0.01)).clamp(0.01, 1.0));
        let slant = Slant { rotation: label.rotation, condensed: fit.max(MIN_CONDENSED) };
        let size = label.size * fit / slant.condensed;
        let start = match label.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -width / 2.0,
            Anchor::End => -width,
        };
        let write = |painter: &mut Self| {
            let mut start = start;
            for word in &words {
                painter.sheet.canvas.word(word, size, (place, start), slant);
                start += word.width;
            }
        };
        if let Some(colour) = label.halo {
            self.sheet.canvas.set_stroke(Stroke { colour, width: Label::HALO * size, dash: None }, place.scale);
            self.sheet.canvas.apart("1 Tr");
            self.read_as("", write);
            self.sheet.canvas.apart("0 Tr");
        }
        self.sheet.canvas.set_fill(label.colour);
        write(self);
    }
}
