//! The parts that are always drawn alike, and those that lie on the ground.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::sketch::{EARTH, GRASS, LINE, MOSS, PAPER, RIPPLE, ROCK, Sketch, WOOD, dashes, ruled, strewn, wash};
use crate::draw::icons::Icon;
use crate::draw::ink::{BLUE, pen};
use crate::draw::path::{point, rect};
use crate::draw::scene::{Colour, Path, Point};
use crate::rules::parts::{Paint, Patch, Prop};

pub fn prop(prop: Prop) -> &'static Sketch {
    static ALL: LazyLock<Vec<Sketch>> = LazyLock::new(|| {
        let file: BTreeMap<String, Vec<String>> =
            toml::from_str(include_str!("props.toml")).expect("the props are compiled in");
        Prop::ALL.iter().map(|prop| layered(&file[prop.word()])).collect()
    });
    &ALL[prop as usize]
}

fn layered(layers: &[String]) -> Sketch {
    let mut sketch = Sketch::default();
    for (paint, data) in layers.iter().filter_map(|layer| layer.split_once(' ')) {
        let path = Path::parse(data);
        match (paint, paint.strip_prefix('~')) {
            ("line", _) => sketch.line(path, 0.55),
            ("fine", _) => sketch.line(path, 0.3),
            ("spray", _) => sketch.stroke(path, pen(BLUE, 0.5)),
            ("spoke", _) => sketch.stroke(path, pen(wash(Paint::Planks), 1.0)),
            (_, Some(bare)) => sketch.fill(path, colour(bare)),
            (_, None) => sketch.inked(path, colour(paint)),
        }
    }
    sketch
}

fn colour(name: &str) -> Colour {
    match name {
        "wood" => WOOD,
        "moss" => MOSS,
        "rock" => ROCK,
        "earth" => EARTH,
        "smoke" => Colour(0xc9, 0xc4, 0xbe),
        "glow" => Colour(0xfb, 0xee, 0xb0),
        _ => wash(*Paint::ALL.iter().find(|paint| paint.word() == name).expect("the props use only known paints")),
    }
}

/// A board that hangs from a post.
pub fn sign(icon: &str) -> Sketch {
    let mut sketch = Sketch::default();
    sketch.line(Path::parse("M5.8 0v-19h-11.3M5.8-16l-3-3M-3.5-19v2M1.5-19v2"), 0.7);
    sketch.inked(Path::parse("M-6-17h10v7.5q0 3-5 4.2q-5-1.2-5-4.2z"), PAPER);
    sketch.fill(Icon::named(icon).at(point(-1.0, -11.8), 8.6), wash(Paint::Red).shaded(0.45));
    sketch
}

pub fn patch(patch: Patch, width: f32, depth: f32) -> Sketch {
    let (mut sketch, area) = (Sketch::default(), rect(-width / 2.0, -depth, width, depth));
    let marks = |each: f32, length: f32| {
        let inside = rect(area.x + length, area.y + 1.5, width - 2.0 * length, depth - 3.0);
        dashes(strewn(inside, (width * depth / each) as usize + 1, width as i32), length)
    };
    let [far_left, far_right, right, left] = area.corners();
    match patch {
        Patch::Lawn => sketch.fill(area.rounded(4.0), GRASS),
        Patch::Paving => {
            sketch.fill(area.rounded(4.0), wash(Paint::Stone).paler(0.1));
            sketch.stroke(marks(55.0, 2.0), pen(ROCK, 0.45));
        }
        Patch::Pool => {
            sketch.outlined(area.rounded(5.0), wash(Paint::Water), pen(BLUE, 0.5));
            sketch.stroke(marks(130.0, 5.0), pen(RIPPLE, 0.35));
        }
        Patch::Field => {
            let lean = point(2.0, 0.0);
            sketch.fill(Path::polygon([left, right - lean, far_right, far_left + lean]), EARTH.paler(0.45));
            let rows = ruled([left, far_left + lean], [right - lean, far_right], 2.6);
            sketch.stroke(rows, pen(MOSS, 1.3).dashed(1.4, 0.8));
        }
        Patch::Jetty => {
            sketch.line([left, right].into_iter().map(|at| Path::line([at, at + point(0.0, 2.5)])).collect(), 1.0);
            sketch.inked(area.path(), wash(Paint::Planks));
            sketch.stroke(ruled([left, far_left], [right, far_right], 2.0), pen(WOOD, 0.3));
        }
        Patch::Fence => {
            let lean = point(depth / 8.0, 0.0);
            let posts = [left - lean, right - lean, far_right + lean, far_left + lean, left - lean];
            let sides = posts.windows(2).take(if depth > 2.0 { 4 } else { 1 }).map(|ends| rails(ends[0], ends[1]));
            sketch.stroke(sides.collect(), pen(WOOD.mixed(LINE, 0.4), 0.5));
        }
    }
    sketch
}

fn rails(from: Point, to: Point) -> Path {
    let up = |height: f32| [from, to].map(|at| at - point(0.0, height));
    [Path::line(up(1.2)), Path::line(up(2.6)), Path::line([from, up(3.5)[0]]), ruled([from, to], up(3.5), 5.0)]
        .into_iter()
        .collect()
}
