//! Estimates, in bytes, what a page takes once it is parsed and written: a few letters can stand for a great deal.

use super::tree::Art;
use crate::draw::scene::Mark;

/// A node of the tree, a cell of a table, a box or a ruled line.
const NODE: usize = 32;
/// It may start a page of its own.
pub const DIRECTIVE: usize = 256;
/// A book's contents have a line for each of its documents.
pub const CONTENTS: usize = 256 << 10;
const MAX_BOXES: usize = 500;

pub fn of_markdown(text: &str) -> usize {
    let marks = text.bytes().filter(|byte| b"*_~[<`>\n".contains(byte)).count();
    let counts = text.split("count=").skip(1).map(|rest| {
        let rest = rest.trim_start_matches('"');
        rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().unwrap_or(MAX_BOXES).min(MAX_BOXES)
    });
    let nodes = counts.fold((marks / 2).saturating_add(cells(text)), usize::saturating_add);
    nodes.saturating_mul(NODE).saturating_add(text.len())
}

/// A short row of a table is filled up to the width of its header.
fn cells(text: &str) -> usize {
    let mut columns = 0;
    let row = |line: &str| {
        columns = if line.trim_matches([' ', '\t']).is_empty() { 0 } else { line.matches('|').count().max(columns) };
        columns
    };
    text.lines().flat_map(|line| line.split('\r')).map(row).fold(0, usize::saturating_add)
}

/// A web page holds a drawing once for each time that it is shown, and a PDF an SVG too.
pub fn of_art(art: &Art) -> usize {
    let steps = |mark: &Mark| match mark {
        Mark::Shape(shape) => shape.path.0.len(),
        Mark::Stamps(shape, points) => shape.path.0.len() * points.len(),
        Mark::Cased(path, _) => 2 * path.0.len(),
        Mark::Label(label) => label.text.len(),
        Mark::Insets(inset, _) => inset.bytes.len() / 6,
    };
    match art {
        Art::Scene { scene, .. } => {
            let backdrop = scene.backdrop.as_ref().map_or(0, |(inset, ..)| inset.bytes.len());
            scene.marks.iter().map(|mark| 2 * NODE + 8 * steps(mark)).sum::<usize>()
                + backdrop
                + 8 * NODE * scene.links.len()
        }
        Art::Image(image) if image.pixels == 0 => image.bytes.len(),
        Art::Image(_) => 0,
    }
}
