//! A scene as SVG.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::decimal::{hundredths, push_bytes, push_decimal};
use super::scene::{Anchor, Colour, Inset, Label, Mark, Path, Point, Scene, Segment, Shape, Stroke};
use crate::source::digest;

/// Faces whose widths are close to those that the labels were fitted with.
const FACES: &str = "'Libertinus Serif','Linux Libertine','Times New Roman',Times,'Liberation Serif',serif";
/// A picture brings its own paper, so that it reads on a dark page too.
const PAPER: Colour = Colour(0xff, 0xfe, 0xfa);
/// CSS pixels to a point.
const PIXELS: f32 = 4.0 / 3.0;
/// A path that would be written again and again is defined once, if that saves about so many segments.
const WORTH_DEFINING: usize = 12;

impl Scene {
    /// A standalone `<svg>` element, for a file of its own.
    pub fn to_svg(&self) -> String {
        self.svg("picture", Svg::picture)
    }

    /// The same for a web page, with its links. `address` is that of an anchor in a document, escaped.
    pub fn to_linked_svg(&self, address: impl Fn(&str, &str) -> String) -> String {
        self.svg("picture", |svg, scene| {
            svg.picture(scene);
            for link in &scene.links {
                svg.raw("<a");
                if let Some((document, anchor)) = &link.target {
                    svg.word("href", &address(document, anchor)).word("tabindex", "-1");
                }
                svg.raw("><title>").text(&link.title).raw("</title><path d=\"").path(&link.outline);
                svg.raw("\" fill=\"transparent\"/></a>\n");
            }
        })
    }

    /// Every piece of its growth, each in a group that gives the first step that shows it and the first that does not.
    pub fn growth_svg(&self) -> Option<String> {
        let growth = self.growth.as_ref()?;
        Some(self.svg("growth", |svg, _| {
            for piece in &growth.pieces {
                svg.raw("<g").sizes("data-from", &[piece.steps.start as f32]);
                svg.sizes("data-to", &[piece.steps.end as f32]).raw(">").marks(&piece.marks).raw("</g>");
            }
        }))
    }

    fn svg(&self, role: &str, content: impl FnOnce(&mut Svg, &Self)) -> String {
        let mut svg = Svg { salt: crc32fast::hash([role, &self.alt].concat().as_bytes()), ..Svg::default() };
        svg.raw(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 "#);
        svg.numbers(&[self.width, self.height]).raw("\"");
        svg.sizes("width", &[(self.width * PIXELS).round()]).sizes("height", &[(self.height * PIXELS).round()]);
        svg.word("role", "img").word("font-family", FACES).word("text-anchor", "middle");
        svg.word("stroke-linejoin", "round").word("stroke-linecap", "round");
        svg.raw("><title>").text(&self.alt).raw("</title>\n<rect");
        svg.sizes("width", &[self.width])
            .sizes("height", &[self.height])
            .word("rx", "3")
            .colour("fill", PAPER)
            .raw("/>\n");
        content(&mut svg, self);
        // They stand apart, since a browser leaves out a marker whose group is hidden.
        if !svg.definitions.is_empty() {
            svg.raw("<defs>");
            std::mem::take(&mut svg.definitions).into_values().for_each(|definition| svg.out.extend(definition));
            svg.raw("</defs>");
        }
        svg.raw("</svg>\n");
        String::from_utf8(svg.out).expect("only whole characters are written")
    }
}

impl Path {
    /// As the `d` of a `<path>`.
    pub fn to_svg(&self) -> String {
        let mut svg = Svg::default();
        svg.path(self);
        svg.out.into_iter().map(char::from).collect()
    }
}

#[derive(Default)]
struct Svg {
    out: Vec<u8>,
    /// Elements that others refer to, by id.
    definitions: BTreeMap<String, Vec<u8>>,
    /// Keeps its ids apart from those of the other pictures on a web page.
    salt: u32,
}

impl Svg {
    fn picture(&mut self, scene: &Scene) {
        if let Some((inset, at, scale)) = &scene.backdrop {
            self.insets(inset, &[(*at, *scale)]);
        }
        self.marks(&scene.marks);
    }

    fn marks(&mut self, marks: &[Mark]) -> &mut Self {
        let is_alike = |a: &Mark, b: &Mark| match (a, b) {
            (Mark::Label(a), Mark::Label(b)) => (a.size, a.colour) == (b.size, b.colour),
            _ => false,
        };
        for run in marks.chunk_by(is_alike) {
            match &run[0] {
                Mark::Shape(shape) => self.shape(&shape.path, shape.fill, shape.stroke),
                Mark::Stamps(shape, points) => self.stamps(shape, points),
                Mark::Cased(path, pens) => self.cased(path, *pens),
                Mark::Label(label) if run.len() == 1 => self.label(label, true),
                Mark::Label(first) => {
                    self.raw("<g").letters(first).raw(">");
                    run.iter().filter_map(Mark::as_label).for_each(|label| self.label(label, false));
                    self.raw("</g>");
                }
                Mark::Insets(inset, places) => self.insets(inset, places),
            }
        }
        self
    }

    /// Gives the id of an element, which `write` writes from just after that id.
    fn define(&mut self, element: &str, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        let rest = self.out.split_off(start);
        let id = format!("d{:010x}", (digest(&rest) as u64 ^ u64::from(self.salt)) & 0xff_ffff_ffff);
        let whole = || [format!("<{element} id=\"{id}\"").as_bytes(), &rest].concat();
        self.definitions.entry(id.clone()).or_insert_with(whole);
        id
    }

    fn raw(&mut self, markup: &str) -> &mut Self {
        self.out.extend_from_slice(markup.as_bytes());
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            match letter {
                '&' => self.raw("&amp;"),
                '<' => self.raw("&lt;"),
                '>' => self.raw("&gt;"),
                // XML forbids or discourages these.
                '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => self.raw(" "),
                _ => self.raw(letter.encode_utf8(&mut [0; 4])),
            };
        }
        self
    }

    fn numbers(&mut self, numbers: &[f32]) -> &mut Self {
        for (i, &number) in numbers.iter().enumerate() {
            self.raw(if i > 0 { " " } else { "" });
            push_decimal::<2>(&mut self.out, hundredths(number).into());
        }
        self
    }

    fn attribute(&mut self, name: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"")
    }

    fn word(&mut self, name: &str, value: &str) -> &mut Self {
        self.attribute(name).raw(value).raw("\"")
    }

    fn sizes(&mut self, name: &str, values: &[f32]) -> &mut Self {
        self.attribute(name).numbers(values).raw("\"")
    }

    fn colour(&mut self, name: &str, Colour(red, green, blue): Colour) -> &mut Self {
        let digits = [red, green, blue].into_iter().flat_map(|level| [level >> 4, level & 0xf]);
        self.attribute(name).raw("#").out.extend(digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]));
        self.raw("\"")
    }

    /// Steps are relative, which is shorter, and are taken between rounded points, so that errors do not add up.
    fn path(&mut self, path: &Path) -> &mut Self {
        let (mut pen, mut start) = ([0, 0], [0, 0]);
        for segment in &path.0 {
            pen = match *segment {
                Segment::Move(to) => {
                    start = self.raw("m").step(pen, to, false);
                    start
                }
                Segment::Line(to) => self.raw("l").step(pen, to, false),
                Segment::Curve(a, b, to) => {
                    self.raw("c").step(pen, a, false);
                    self.step(pen, b, true);
                    self.step(pen, to, true)
                }
                Segment::Close => {
                    self.raw("z");
                    start
                }
            };
        }
        self
    }

    /// Writes the way from `pen` to a point, and gives that point in hundredths, as `pen` is.
    fn step(&mut self, pen: [i64; 2], to: Point, follows_number: bool) -> [i64; 2] {
        let to = [i64::from(hundredths(to.x)), i64::from(hundredths(to.y))];
        for (length, follows_number) in [(to[0] - pen[0], follows_number), (to[1] - pen[1], true)] {
            push_bytes(&mut self.out, b' '.into(), u32::from(follows_number && length >= 0));
            push_decimal::<2>(&mut self.out, length);
        }
        to
    }

    fn shape(&mut self, path: &Path, fill: Option<Colour>, stroke: Option<Stroke>) {
        self.raw("<path d=\"").path(path).raw("\"").paint(fill, stroke);
    }

    fn cased(&mut self, path: &Path, pens: [Stroke; 2]) {
        if path.0.len() < WORTH_DEFINING {
            return pens.into_iter().for_each(|pen| self.shape(path, None, Some(pen)));
        }
        let id = self.define("path", |svg| _ = svg.attribute("d").path(path).raw("\"/>\n"));
        pens.into_iter().for_each(|pen| self.raw("<use").word("href", &format!("#{id}")).paint(None, Some(pen)));
    }

    /// Many are markers on the corners of an unseen line, which takes a third of the room that `<use>` would.
    fn stamps(&mut self, shape: &Shape, points: &[Point]) {
        if shape.path.0.len() * points.len() < WORTH_DEFINING {
            self.raw("<path d=\"");
            points.iter().for_each(|point| _ = self.raw("M").numbers(&[point.x, point.y]).path(&shape.path));
            return self.raw("\"").paint(shape.fill, shape.stroke);
        }
        let id = self.define("marker", |svg| {
            svg.raw(" overflow=\"visible\">").shape(&shape.path, shape.fill, shape.stroke);
            svg.raw("</marker>");
        });
        let (marker, mut pen) = (format!("url(#{id})"), [0, 0]);
        self.raw("<path d=\"m");
        points.iter().enumerate().for_each(|(index, &point)| pen = self.step(pen, point, index > 0));
        self.raw("h1\"").word("marker-start", &marker).word("marker-mid", &marker).paint(None, None);
    }

    fn insets(&mut self, inset: &Inset, places: &[(Point, f32)]) {
        let id = format!("inset-{:08x}", crc32fast::hash(&inset.bytes));
        let data = format!("data:{};base64,{}", inset.media_type, BASE64_STANDARD.encode(&inset.bytes));
        self.raw("<defs><image").word("id", &id).sizes("width", &[inset.size.0]).sizes("height", &[inset.size.1]);
        self.word("href", &data).raw("/></defs>");
        for (at, scale) in places {
            self.raw("<use").word("href", &format!("#{id}")).attribute("transform").raw("translate(");
            self.numbers(&[at.x, at.y]).raw(&format!(") scale({scale:.5})\"/>\n"));
        }
    }

    /// Ends an element that has a shape.
    fn paint(&mut self, fill: Option<Colour>, stroke: Option<Stroke>) {
        match fill {
            Some(colour) => self.colour("fill", colour),
            None => self.word("fill", "none"),
        };
        if let Some(stroke) = stroke {
            self.colour("stroke", stroke.colour).sizes("stroke-width", &[stroke.width]);
            if let Some((dash, gap)) = stroke.dash {
                self.sizes("stroke-dasharray", &[dash, gap]).word("stroke-linecap", "butt");
            }
        }
        self.raw("/>\n");
    }

    fn letters(&mut self, label: &Label) -> &mut Self {
        self.sizes("font-size", &[label.size]).colour("fill", label.colour)
    }

    /// Unless it `stands_alone`, its group has its size and colour.
    fn label(&mut self, label: &Label, stands_alone: bool) {
        let Point { x, y } = label.at;
        self.raw("<text").sizes("x", &[x]).sizes("y", &[y]);
        if stands_alone {
            self.letters(label);
        }
        match label.anchor {
            Anchor::Start => self.word("text-anchor", "start"),
            Anchor::Middle => &mut *self,
            Anchor::End => self.word("text-anchor", "end"),
        };
        if label.bold {
            self.word("font-weight", "bold");
        }
        if label.italic {
            self.word("font-style", "italic");
        }
        if label.rotation != 0.0 {
            self.attribute("transform").raw("rotate(").numbers(&[label.rotation, x, y]).raw(")\"");
        }
        if let Some(halo) = label.halo {
            self.colour("stroke", halo)
                .sizes("stroke-width", &[label.size * Label::HALO])
                .word("paint-order", "stroke");
        }
        // The reader's face may be a little wider than ours, so a close fit is pinned as well.
        if let Some(room) = label.max_width.filter(|room| label.width() > 0.94 * room) {
            self.sizes("textLength", &[room.min(label.width())]).word("lengthAdjust", "spacingAndGlyphs");
        }
        self.raw(">").text(&label.text).raw("</text>\n");
    }
}

#[cfg(test)]
mod tests {
    use super::super::path::point;
    use super::super::text::label;
    use super::*;

    #[test]
    fn steps_are_relative_and_resume_from_a_closed_subpath() {
        let mut path = Path::polygon([point(1.0, 2.0), point(1.5, 1.95), point(11.5, 4.0)]);
        path.append(Path::line([point(0.0, 2.0), point(0.0, 3.25)]));
        assert_eq!(Svg::default().path(&path).out, b"m1 2l.5-.05l10 2.05zm-1 0l0 1.25");
    }

    #[test]
    fn text_stays_text() {
        let mut scene = Scene::new(10.0, 10.0, "</title>");
        scene.write(label("<script>&\u{1}", Point::default(), 5.0));
        let svg = scene.to_svg();
        assert!(svg.contains("<title>&lt;/title&gt;</title>") && svg.contains(">&lt;script&gt;&amp; </text>"));
    }
}
