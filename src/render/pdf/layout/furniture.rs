//! What stands in a page's margins: the banner, the running header, the footer and the page number.

use super::lines::Indent;
use super::setter::Setter;
use crate::document::{Alignment, Inline};
use crate::draw::scene::Stroke;
use crate::render::pdf::frame::{Frame, Item, pen};

/// The size and margins of a page.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub width: f32,
    pub height: f32,
    pub side: f32,
    pub top: f32,
    pub bottom: f32,
}

/// The banner's place from the top of the paper, within reach of any printer.
const BANNER_TOP: f32 = 16.0;
const BANNER_HEIGHT: f32 = 14.0;

impl Geometry {
    /// A book has wide margins, for a line that is easy to read; a sheet uses all the paper that a printer can.
    pub fn new((width, height): (f32, f32), is_book: bool, has_banner: bool) -> Geometry {
        let (side, top, bottom) = if is_book { (72.0, 68.0, 64.0) } else { (40.0, 40.0, 44.0) };
        Geometry { width, height, side, top: top + if has_banner && !is_book { 12.0 } else { 0.0 }, bottom }
    }

    pub fn text_width(self) -> f32 {
        self.width - 2.0 * self.side
    }

    pub fn text_height(self) -> f32 {
        self.height - self.top - self.bottom
    }
}

impl Setter<'_> {
    /// One line in a margin, cut short with an ellipsis if it would not fit.
    fn marginal(self, text: &str, page: &mut Frame, x: f32, baseline: f32) {
        let mut shown = text.to_owned();
        let mut length = text.chars().count().min(300);
        loop {
            let content = [Inline::Text(shown)];
            let setter = self.shrunk_to_fit(&content, 0.8);
            let lines = setter.lines(&setter.atoms(&content), Indent::default());
            if lines.len() <= 1 || length == 0 {
                return lines.into_iter().take(1).for_each(|line| line.put_in(page, x, baseline));
            }
            length = length * 9 / 10;
            shown = text.chars().take(length).chain(['…']).collect();
        }
    }

    pub(super) fn banner(self, text: &str, geometry: Geometry, page: &mut Frame) {
        let stroke = Some(Stroke { dash: Some((5.0, 2.5)), ..pen(self.theme.secret, 1.1) });
        page.put(
            geometry.side,
            BANNER_TOP,
            Item::Rectangle { width: self.width, height: BANNER_HEIGHT, fill: None, stroke },
        );
        let look = self.text.scaled(9.5 / self.em()).bold().small_caps().coloured(self.theme.secret);
        self.with_type(look).aligned(Alignment::Center).marginal(text, page, geometry.side, BANNER_TOP + 10.0);
    }

    fn margin_type(self) -> Self {
        self.with_type(self.text.scaled(8.5 / self.em()).coloured(self.theme.muted))
    }

    pub(super) fn header(self, left: &str, right: &str, geometry: Geometry, page: &mut Frame) {
        let half = self.margin_type().with_width(self.width / 2.0 - 6.0);
        let baseline = geometry.top - (geometry.top / 3.2 - 1.0).min(if geometry.side > 50.0 { 21.0 } else { 11.5 });
        half.with_type(half.text.small_caps().old_style()).marginal(left, page, geometry.side, baseline);
        let x = geometry.side + self.width - half.width;
        half.with_type(half.text.italic().old_style()).aligned(Alignment::Right).marginal(right, page, x, baseline);
        page.rule(geometry.side, baseline + 4.0, self.width, pen(self.theme.rule, 0.4));
    }

    pub(super) fn footer(self, text: &str, number: Option<usize>, geometry: Geometry, page: &mut Frame) {
        let setter = self.margin_type();
        let baseline = geometry.height - 0.6 * geometry.bottom;
        let note = setter.with_width(self.width - 30.0).with_type(setter.text.italic());
        note.marginal(text, page, geometry.side, baseline);
        if let Some(number) = number {
            let alignment = if text.is_empty() { Alignment::Center } else { Alignment::Right };
            let folio = setter.with_type(setter.text.scaled(1.1)).aligned(alignment);
            folio.marginal(&number.to_string(), page, geometry.side, baseline);
        }
    }
}
