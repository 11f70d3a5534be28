//! A scene as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::decimal::{hundredths, push_decimal};
use super::scene::{Anchor, Colour, Inset, Label, Mark, Path, Point, Scene, Segment, Shape};

/// Faces whose widths are close to those that the labels were fitted with.
const FACES: &str = "'Libertinus Serif','Linux Libertine','Times New Roman',Times,'Liberation Serif',serif";
/// A picture brings its own paper, so that it reads on a dark page too.
const PAPER: Colour = Colour(0xff, 0xfe, 0xfa);
/// CSS pixels to a point.
const PIXELS: f32 = 4.0 / 3.0;

impl Scene {
    /// A standalone `<svg>` element, for a file of its own.
    pub fn to_svg(&self) -> String {
        self.svg(Svg::picture)
    }

    /// The same for a web page, with its links. `address` is that of an anchor in a document, escaped.
    pub fn to_linked_svg(&self, address: impl Fn(&str, &str) -> String) -> String {
        self.svg(|svg, scene| {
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
        Some(self.svg(|svg, _| {
            for piece in &growth.pieces {
                svg.raw(&format!("<g data-from=\"{}\" data-to=\"{}\">", piece.steps.start, piece.steps.end));
                svg.marks(&piece.marks).raw("</g>");
            }
        }))
    }

    fn svg(&self, content: impl FnOnce(&mut Svg, &Self)) -> String {
        let mut svg = Svg(String::new());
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
        svg.0 + "</svg>\n"
    }
}

impl Path {
    /// As the `d` of a `<path>`.
    pub fn to_svg(&self) -> String {
        let mut svg = Svg(String::new());
        svg.path(self);
        svg.0
    }
}

struct Svg(String);

impl Svg {
    fn picture(&mut self, scene: &Scene) {
        if let Some((inset, at, scale)) = &scene.backdrop {
            self.insets(inset, &[(*at, *scale)]);
        }
        self.marks(&scene.marks);
    }

    fn marks(&mut self, marks: &[Mark]) -> &mut Self {
        for mark in marks {
            match mark {
                Mark::Shape(shape) => self.raw("<path d=\"").path(&shape.path).paint(shape),
                Mark::Stamps(shape, points) => self.raw("<path d=\"").stamps(&shape.path, points).paint(shape),
                Mark::Label(label) => self.label(label),
                Mark::Insets(inset, places) => self.insets(inset, places),
            }
        }
        self
    }

    fn raw(&mut self, markup: &str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            match letter {
                '&' => self.0.push_str("&amp;"),
                '<' => self.0.push_str("&lt;"),
                '>' => self.0.push_str("&gt;"),
                // XML forbids or discourages these.
                '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => self.0.push(' '),
                _ => self.0.push(letter),
            }
        }
        self
    }

    fn numbers(&mut self, numbers: &[f32]) -> &mut Self {
        for (i, &number) in numbers.iter().enumerate() {
            self.raw(if i > 0 { " " } else { "" });
            push_decimal::<2>(&mut self.0, hundredths(number).into());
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
        self.attribute(name).raw("#").0.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
        self.raw("\"")
    }

    /// Steps are relative, which is shorter, and are taken between rounded points, so that errors do not add up.
    fn path(&mut self, path: &Path) -> &mut Self {
        let rounded = |point: &Point| [point.x, point.y].map(|length| i64::from(hundredths(length)));
        let (mut pen, mut start) = ([0, 0], [0, 0]);
        for segment in &path.0 {
            let (command, points): (char, &[Point]) = match *segment {
                Segment::Move(to) => ('m', &[to]),
                Segment::Line(to) => ('l', &[to]),
                Segment::Curve(a, b, to) => ('c', &[a, b, to]),
                Segment::Close => ('z', &[]),
            };
            self.0.push(command);
            let steps = points.iter().map(rounded).flat_map(|[x, y]| [x - pen[0], y - pen[1]]);
            for (i, step) in steps.enumerate() {
                if i > 0 && step >= 0 {
                    self.0.push(' ');
                }
                push_decimal::<2>(&mut self.0, step);
            }
            pen = points.last().map_or(start, rounded);
            if command == 'm' {
                start = pen;
            }
        }
        self
    }

    fn stamps(&mut self, path: &Path, points: &[Point]) -> &mut Self {
        let mut stamp = Svg(String::new());
        stamp.path(path);
        points.iter().fold(self, |svg, point| svg.raw("M").numbers(&[point.x, point.y]).raw(&stamp.0))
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

    /// Ends a `<path>` after its steps.
    fn paint(&mut self, shape: &Shape) {
        self.raw("\"");
        match shape.fill {
            Some(colour) => self.colour("fill", colour),
            None => self.word("fill", "none"),
        };
        if let Some(stroke) = shape.stroke {
            self.colour("stroke", stroke.colour).sizes("stroke-width", &[stroke.width]);
            if let Some((dash, gap)) = stroke.dash {
                self.sizes("stroke-dasharray", &[dash, gap]).word("stroke-linecap", "butt");
            }
        }
        self.raw("/>\n");
    }

    fn label(&mut self, label: &Label) {
        let Point { x, y } = label.at;
        self.raw("<text")
            .sizes("x", &[x])
            .sizes("y", &[y])
            .sizes("font-size", &[label.size])
            .colour("fill", label.colour);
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
        assert_eq!(Svg(String::new()).path(&path).0, "m1 2l.5-.05l10 2.05zm-1 0l0 1.25");
    }

    #[test]
    fn text_stays_text() {
        let mut scene = Scene::new(10.0, 10.0, "</title>");
        scene.write(label("<script>&\u{1}", Point::default(), 5.0));
        let svg = scene.to_svg();
        assert!(svg.contains("<title>&lt;/title&gt;</title>") && svg.contains(">&lt;script&gt;&amp; </text>"));
    }
}
