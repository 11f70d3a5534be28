//! Sizes pictures and sets their captions.

use std::sync::Arc;

use super::flow::{self, Body, Piece};
use super::setter::Setter;
use crate::document::{Alignment, Art, Figure, Width};
use crate::render::pdf::frame::{Frame, Item};

/// The share of a page that a GM's image takes at most, so that it sits in its story and leaves no page half empty.
const MAX_IMAGE_HEIGHT: f32 = 0.45;

impl Setter<'_> {
    pub(super) fn figure(self, figure: &Figure) -> Vec<Piece> {
        let (width, height) = (figure.art.size().0.max(0.01), figure.art.size().1.max(0.01));
        let tallest = match (figure.max_height, &figure.art) {
            (Some(tallest), _) => tallest.min(self.page_height),
            (None, Art::Image(_)) => MAX_IMAGE_HEIGHT * self.page_height,
            (None, Art::Scene { .. }) => self.page_height,
        };
        let scale = match figure.width {
            Width::Exact(points) => points / self.zoom / width,
            Width::Share(share) => (share * self.width / width).min(tallest / height),
            Width::Wanted(points) => (points.min(self.width) / width).min(tallest / height),
            Width::Natural => (self.width / width).min(tallest / height).min(1.0),
        };
        let mut frame = Frame::new(height * scale);
        frame.put((self.width - width * scale) / 2.0, 0.0, Item::Art { art: figure.art.clone(), scale });
        let elastic = !matches!(figure.width, Width::Exact(_));
        let picture = Piece::new(Body::Fixed { frame: Arc::new(frame), width: self.width, elastic });
        let mut pieces = vec![picture.spaced(0.0, 0.3 * self.em())];
        pieces.extend(self.muted().aligned(Alignment::Center).line_pieces(&figure.caption));
        flow::spaced(flow::kept(pieces), 0.6 * self.em(), 0.8 * self.em())
    }
}
