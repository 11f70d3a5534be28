//! Putting one scene into another.

use super::path::{Rect, rect};
use super::scene::{Label, Link, Mark, Path, Point, Scene, Segment, Shape, Stroke};

/// No stamp reaches further from its point, and no hex's stretch of a road from its ends.
const REACH: f32 = 50.0;

impl Scene {
    /// Adds `other`, scaled about its top left corner, which then lies `at`. What falls wholly outside is left out.
    pub(super) fn paste(&mut self, other: &Self, at: Point, scale: f32) {
        let page = rect(0.0, 0.0, self.width, self.height);
        self.marks.extend(other.marks.iter().filter_map(|mark| placed(mark, at, scale, page)));
        let link = |link: &Link| Link { outline: link.outline.placed(at, scale), ..link.clone() };
        self.links.extend(other.links.iter().map(link));
        if let Some((inset, corner, size)) = &other.backdrop {
            self.backdrop = Some((inset.clone(), at + *corner * scale, size * scale));
        }
    }
}

fn placed(mark: &Mark, at: Point, scale: f32, page: Rect) -> Option<Mark> {
    let pen = |pen: Stroke| Stroke {
        width: pen.width * scale,
        dash: pen.dash.map(|(dash, gap)| (dash * scale, gap * scale)),
        ..pen
    };
    let moved =
        |shape: &Shape, at| Shape { path: shape.path.placed(at, scale), stroke: shape.stroke.map(pen), ..*shape };
    match mark {
        Mark::Shape(shape) => Some(Mark::Shape(moved(shape, at))),
        Mark::Stamps(shape, points) => {
            let points = points.iter().map(|point| at + *point * scale);
            let points: Vec<Point> = points.filter(|point| page.grown(REACH).holds(*point)).collect();
            (!points.is_empty()).then(|| Mark::Stamps(moved(shape, Point::default()), points))
        }
        Mark::Cased(path, pens) => {
            let mut path = path.placed(at, scale);
            let is_near = |step: &Segment| step.end().is_some_and(|end| page.grown(REACH).holds(end));
            let lines = || path.0.chunk_by(|_, next| !matches!(next, Segment::Move(_)));
            if !lines().all(|line| line.iter().any(is_near)) {
                path = Path(lines().filter(|line| line.iter().any(is_near)).flatten().copied().collect());
            }
            (!path.0.is_empty()).then(|| Mark::Cased(path, pens.map(pen)))
        }
        Mark::Label(label) => {
            let max_width = label.max_width.map(|width| width * scale);
            let label = Label { at: at + label.at * scale, size: label.size * scale, max_width, ..label.clone() };
            label.bounds().overlaps(page).then_some(Mark::Label(label))
        }
        Mark::Insets(inset, places) => {
            let places = places.iter().map(|(corner, size)| (at + *corner * scale, size * scale));
            Some(Mark::Insets(inset.clone(), places.collect()))
        }
    }
}
