//! Paints an SVG as vectors: paths, clips, plain masks, opacity and gradients. Filters and patterns are left out.

use printpdf::{
    Color, CurTransMat, ExtendedGraphicsState, ExtendedGraphicsStateId, GradientStop, Line, LineCapStyle,
    LineDashPattern, LineJoinStyle, LinePoint, Op, PaintMode, PdfResources, Polygon, PolygonRing, Pt, Rect, Rgb,
    Shading, ShadingGeometry, ShadingId, WindingOrder,
};
use usvg::tiny_skia_path::{self, PathBuilder, PathSegment};
use usvg::{Group, Node, Paint, Transform, Tree};

use crate::document::can_print;
use crate::draw::scene::{Point, Segment};

/// The operations leave the graphics state as they found it.
pub fn paint(tree: &Tree, area: Rect, resources: &mut PdfResources) -> Vec<Op> {
    if !can_print(tree) {
        return Vec::new();
    }
    let mut painter = SvgPainter { ops: Vec::new(), resources };
    let (across, down) = (area.width.0 / tree.size().width(), area.height.0 / tree.size().height());
    let to_page = Transform::from_row(across, 0.0, 0.0, -down, area.x.0, area.y.0 + area.height.0);
    painter.isolated(|painter| {
        painter.ops.push(Op::DrawRectangle { rectangle: Rect { mode: Some(PaintMode::Clip), ..area } });
        painter.transform(to_page);
        painter.group(tree.root(), 1.0);
    });
    painter.ops
}

struct SvgPainter<'a> {
    ops: Vec<Op>,
    resources: &'a mut PdfResources,
}

impl SvgPainter<'_> {
    fn isolated(&mut self, paint: impl FnOnce(&mut Self)) {
        self.ops.push(Op::SaveGraphicsState);
        paint(self);
        self.ops.push(Op::RestoreGraphicsState);
    }

    fn transform(&mut self, t: Transform) {
        if !t.is_identity() && t.is_finite() {
            self.ops
                .push(Op::SetTransformationMatrix { matrix: CurTransMat::Raw([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty]) });
        }
    }

    fn group(&mut self, group: &Group, opacity: f32) {
        let opacity = opacity * group.opacity().get();
        self.isolated(|painter| {
            painter.transform(group.transform());
            if let Some(clip) = group.clip_path() {
                painter.clip(clip.root(), clip.transform());
            }
            if let Some(mask) = group.mask() {
                let region = lines(&PathBuilder::from_rect(mask.rect().to_rect()), Transform::identity());
                painter.ops.push(polygon(region, PaintMode::Clip, WindingOrder::NonZero));
                painter.clip(mask.root(), Transform::identity());
            }
            for node in group.children() {
                match node {
                    Node::Group(group) => painter.group(group, opacity),
                    Node::Path(path) if path.is_visible() => painter.path(path, opacity),
                    _ => {}
                }
            }
        });
    }

    fn clip(&mut self, shapes: &Group, transform: Transform) {
        let (mut outline, mut winding) = (Vec::new(), WindingOrder::NonZero);
        outlines(shapes, transform, &mut outline, &mut winding);
        self.ops.push(polygon(outline, PaintMode::Clip, winding));
    }

    fn path(&mut self, path: &usvg::Path, opacity: f32) {
        let lines = lines(path.data(), Transform::identity());
        if let Some(fill) = path.fill() {
            self.isolated(|painter| painter.fill(fill, lines.clone(), opacity));
        }
        if let Some(stroke) = path.stroke() {
            self.isolated(|painter| painter.stroke(stroke, lines, opacity));
        }
    }

    fn fill(&mut self, fill: &usvg::Fill, lines: Vec<Line>, opacity: f32) {
        self.set_opacity(opacity * fill.opacity().get());
        let winding =
            if fill.rule() == usvg::FillRule::EvenOdd { WindingOrder::EvenOdd } else { WindingOrder::NonZero };
        let (geometry, gradient): (_, &usvg::BaseGradient) = match fill.paint() {
            Paint::Color(colour) => {
                return self
                    .ops
                    .extend([Op::SetFillColor { col: rgb(*colour) }, polygon(lines, PaintMode::Fill, winding)]);
            }
            Paint::LinearGradient(g) => (ShadingGeometry::Axial { coords: [g.x1(), g.y1(), g.x2(), g.y2()] }, g),
            Paint::RadialGradient(g) => {
                (ShadingGeometry::Radial { coords: [g.fx(), g.fy(), g.fr().get(), g.cx(), g.cy(), g.r().get()] }, g)
            }
            Paint::Pattern(_) => return,
        };
        let stops = gradient.stops().iter().map(|stop| {
            let colour = stop.color();
            GradientStop {
                offset: stop.offset().get(),
                color: [colour.red, colour.green, colour.blue].map(|level| f32::from(level) / 255.0),
            }
        });
        let id = ShadingId(format!("S{}", self.resources.shadings.map.len()));
        self.resources
            .shadings
            .map
            .insert(id.clone(), Shading { geometry, stops: stops.collect(), extend: (true, true) });
        self.ops.push(polygon(lines, PaintMode::Clip, winding));
        self.transform(gradient.transform());
        self.ops.push(Op::PaintShading { id });
    }

    /// A gradient's stroke takes its first colour.
    fn stroke(&mut self, stroke: &usvg::Stroke, lines: Vec<Line>, opacity: f32) {
        let colour = match stroke.paint() {
            Paint::Color(colour) => Some(*colour),
            Paint::LinearGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
            Paint::RadialGradient(gradient) => gradient.stops().first().map(usvg::Stop::color),
            Paint::Pattern(_) => None,
        };
        let Some(colour) = colour else { return };
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => LineCapStyle::Butt,
            usvg::LineCap::Round => LineCapStyle::Round,
            usvg::LineCap::Square => LineCapStyle::ProjectingSquare,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Round => LineJoinStyle::Round,
            usvg::LineJoin::Bevel => LineJoinStyle::Bevel,
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => LineJoinStyle::Miter,
        };
        self.set_opacity(opacity * stroke.opacity().get());
        self.ops.extend([
            Op::SetOutlineColor { col: rgb(colour) },
            Op::SetOutlineThickness { pt: Pt(stroke.width().get()) },
            Op::SetLineCapStyle { cap },
            Op::SetLineJoinStyle { join },
            Op::SetMiterLimit { limit: Pt(stroke.miterlimit().get()) },
            Op::SetLineDashPattern {
                dash: LineDashPattern::new(stroke.dashoffset(), stroke.dasharray().unwrap_or_default()),
            },
        ]);
        self.ops.extend(lines.into_iter().map(|line| Op::DrawLine { line }));
    }

    fn set_opacity(&mut self, opacity: f32) {
        let percent = (opacity * 100.0).round();
        if percent < 100.0 {
            let (id, alpha) = (ExtendedGraphicsStateId(format!("A{percent}")), percent / 100.0);
            let state =
                ExtendedGraphicsState::default().with_current_fill_alpha(alpha).with_current_stroke_alpha(alpha);
            self.resources.extgstates.map.insert(id.clone(), state);
            self.ops.push(Op::LoadGraphicsState { gs: id });
        }
    }
}

fn rgb(colour: usvg::Color) -> Color {
    let [r, g, b] = [colour.red, colour.green, colour.blue].map(|level| (f32::from(level) / 0.255).round() / 1000.0);
    Color::Rgb(Rgb { r, g, b, icc_profile: None })
}

fn polygon(lines: Vec<Line>, mode: PaintMode, winding_order: WindingOrder) -> Op {
    let rings = lines.into_iter().map(|line| PolygonRing { points: line.points }).collect();
    Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order } }
}

/// Gathers the outlines of a clip path or a mask, and the rule that keeps their holes.
fn outlines(group: &Group, transform: Transform, found: &mut Vec<Line>, winding: &mut WindingOrder) {
    let transform = transform.pre_concat(group.transform());
    for node in group.children() {
        match node {
            Node::Group(group) => outlines(group, transform, found, winding),
            Node::Path(path) => {
                if path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd) {
                    *winding = WindingOrder::EvenOdd;
                }
                found.extend(lines(path.data(), transform));
            }
            _ => {}
        }
    }
}

fn lines(path: &tiny_skia_path::Path, transform: Transform) -> Vec<Line> {
    let point = |mut point: tiny_skia_path::Point| {
        transform.map_point(&mut point);
        Point { x: point.x, y: point.y }
    };
    let two_thirds = |from: Point, to: Point| Point { x: (from.x + 2.0 * to.x) / 3.0, y: (from.y + 2.0 * to.y) / 3.0 };
    let mut segments = Vec::new();
    for segment in path.segments() {
        segments.push(match (segment, segments.last()) {
            (PathSegment::MoveTo(to), _) => Segment::Move(point(to)),
            (PathSegment::LineTo(to), _) => Segment::Line(point(to)),
            (PathSegment::CubicTo(first, second, to), _) => Segment::Curve(point(first), point(second), point(to)),
            (
                PathSegment::QuadTo(control, to),
                Some(&(Segment::Move(from) | Segment::Line(from) | Segment::Curve(_, _, from))),
            ) => Segment::Curve(two_thirds(from, point(control)), two_thirds(point(to), point(control)), point(to)),
            (PathSegment::QuadTo(..) | PathSegment::Close, _) => Segment::Close,
        });
    }
    subpaths(&segments)
}

/// A path's subpaths, each with whether it is closed.
fn subpaths(segments: &[Segment]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let on = |at: &Point| LinePoint { p: printpdf::Point { x: Pt(at.x), y: Pt(at.y) }, bezier: false };
    let off = |at: &Point| LinePoint { bezier: true, ..on(at) };
    for segment in segments {
        match (segment, lines.last_mut()) {
            (Segment::Move(to), _) => lines.push(Line { points: vec![on(to)], is_closed: false }),
            (Segment::Line(to), Some(line)) => line.points.push(on(to)),
            (Segment::Curve(first, second, to), Some(line)) => line.points.extend([off(first), off(second), on(to)]),
            (Segment::Close, Some(line)) => line.is_closed = true,
            (_, None) => {}
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Image, Picture};

    /// How each outline of a masked square is used and how wide it is, and whether the GM is warned.
    fn painted(mask: &str) -> (Vec<(PaintMode, WindingOrder, f32)>, bool) {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><mask id='m' maskUnits='userSpaceOnUse' \
             x='0' y='0' width='8' height='8'>{mask}</mask><rect width='9' height='9' mask='url(#m)'/></svg>"
        );
        let image = Image::decode("a.svg", svg.into()).unwrap();
        let Picture::Vector(tree) = image.picture().unwrap() else { panic!("an SVG has shapes") };
        let ops = paint(tree, Rect::from_wh(Pt(9.0), Pt(9.0)), &mut PdfResources::default());
        let outlines = ops.iter().filter_map(|op| {
            let Op::DrawPolygon { polygon } = op else { return None };
            let width = polygon.rings[0].points.iter().map(|point| point.p.x.0).fold(0.0, f32::max);
            Some((polygon.mode, polygon.winding_order, width))
        });
        (outlines.collect(), image.warning.is_some())
    }

    #[test]
    fn a_mask_of_one_white_shape_clips_and_keeps_its_holes() {
        let outlines = vec![
            (PaintMode::Clip, WindingOrder::NonZero, 8.0),
            (PaintMode::Clip, WindingOrder::EvenOdd, 4.0),
            (PaintMode::Fill, WindingOrder::NonZero, 9.0),
        ];
        assert_eq!(painted("<path d='M0 0H4V4H0Z M1 1H2V2H1Z' fill='#fff' fill-rule='evenodd'/>"), (outlines, false));
    }

    #[test]
    fn a_picture_with_any_other_mask_is_left_out_with_a_warning() {
        let white = "<rect width='9' height='9' fill='#fff'/>";
        for mask in
            [format!("{white}<circle r='3'/>"), white.replace("#fff", "#111"), format!("<g opacity='.1'>{white}</g>")]
        {
            assert_eq!(painted(&mask), (Vec::new(), true), "{mask}");
        }
    }
}
