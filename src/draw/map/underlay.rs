//! The GM's own map, under the realm.

use std::fmt::Debug;
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, RgbImage};

use super::{Cell, Layout, Map, Sheet, Stagger};
use crate::draw::ink::{CRIMSON, INK, WHITE, pen};
use crate::draw::path::{Rect, point, rect};
use crate::draw::scene::{Inset, Path, Point, Scene};
use crate::draw::text::label;

/// Along the longer side: 260 dots an inch down a page.
const MOST_PIXELS: f32 = 2000.0;
const QUALITY: u8 = 82;

/// How a picture lies on the lattice. It may be stretched a little, as scans are, but not turned.
#[derive(Debug, Clone, Copy)]
pub struct Fit {
    /// The pixel of the lattice's origin.
    origin: Point,
    /// Pixels to a hex's radius, across and down.
    scale: Point,
    size: Point,
    anchors: [Cell; 2],
}

#[derive(Debug, Clone)]
pub struct Underlay {
    pub image: Arc<dyn MapImage>,
    pub fit: Fit,
    /// Whether the reader sees all of it, and not only the hexes of the map.
    pub is_whole: bool,
}

/// The GM's file, which may have kept a cutting from an earlier build.
pub trait MapImage: Debug + Send + Sync {
    /// What [`Cutting::apply`] makes of its pixels.
    fn cut(&self, cutting: &Cutting) -> Option<Vec<u8>>;
}

/// Which pixels of the GM's file a reader gets, and at what size.
#[derive(Hash)]
pub struct Cutting {
    /// Left, right, top and bottom.
    window: [u32; 4],
    /// The stretches that may be seen: a row, and from which column to which.
    seen: Vec<[u32; 3]>,
    size: [u32; 2],
}

impl Cutting {
    /// A JPEG file. Only what may be seen is ever copied, so scaling cannot blur anything else into it.
    pub fn apply(&self, pixels: &RgbImage) -> Option<Vec<u8>> {
        let [left, right, top, bottom] = self.window;
        let mut seen = vec![u8::MAX; 3 * (right - left) as usize * (bottom - top) as usize];
        for &[y, from, to] in &self.seen {
            let (from, to) = (from.clamp(left, right), to.clamp(left, right));
            let first = 3 * (y as usize * pixels.width() as usize + from as usize);
            let source = pixels.as_raw().get(first..first + 3 * (to - from) as usize)?;
            let start = 3 * ((y - top) as usize * (right - left) as usize + (from - left) as usize);
            seen[start..][..source.len()].copy_from_slice(source);
        }
        let seen = DynamicImage::from(RgbImage::from_raw(right - left, bottom - top, seen)?);
        let mut file = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut file, QUALITY);
        seen.resize_exact(self.size[0], self.size[1], FilterType::Triangle).write_with_encoder(encoder).ok()?;
        Some(file)
    }
}

impl Fit {
    /// From the pixels at the centres of two hexes. None unless hexes that lie so could have those centres.
    pub fn new(stagger: Stagger, centres: [(Cell, [f32; 2]); 2], [width, height]: [f32; 2]) -> Option<Self> {
        let [(first, from), (second, to)] = centres.map(|(cell, [x, y])| (cell, point(x, y)));
        let (step, pixels) = (stagger.centre(second) - stagger.centre(first), to - from);
        let along = |pixels: f32, step: f32| (step.abs() > 1.0).then(|| pixels / step);
        let (across, down) = (along(pixels.x, step.x), along(pixels.y, step.y));
        let scale = point(across.or(down)?, down.or(across)?);
        let miss = point(pixels.x / scale.x - step.x, pixels.y / scale.y - step.y);
        let is_sound = scale.x.min(scale.y) > width.max(height) / 500.0
            && (0.8..1.25).contains(&(scale.x / scale.y))
            && miss.length() < 0.4;
        let origin = from - point(stagger.centre(first).x * scale.x, stagger.centre(first).y * scale.y);
        is_sound.then_some(Self { origin, scale, size: point(width, height), anchors: [first, second] })
    }

    /// The whole picture, in hexes of radius 1.
    pub(super) fn extent(self) -> Rect {
        let Self { origin, scale, size, .. } = self;
        rect(-origin.x / scale.x, -origin.y / scale.y, size.x / scale.x, size.y / scale.y)
    }
}

impl Underlay {
    /// What the reader may see of the picture within `area` of the sheet: its pixels, their corner and their scale.
    pub(super) fn cut(&self, sheet: &Sheet, area: Rect) -> Option<(Arc<Inset>, Point, f32)> {
        let (layout, width, height) = (sheet.layout, self.fit.size.x as u32, self.fit.size.y as u32);
        let picture = self.fit.extent().placed(layout.origin, layout.radius);
        let density = point(width as f32 / picture.width, height as f32 / picture.height);
        let column = |x: f32| (((x - picture.x) * density.x).round() as u32).min(width);
        let row = |y: f32| (((y - picture.y) * density.y).round() as u32).min(height);
        let (left, right, top, bottom) = (column(area.x), column(area.right()), row(area.y), row(area.bottom()));
        if left == right || top == bottom {
            return None;
        }

        let mut seen = Vec::new();
        if self.is_whole {
            seen.extend((top..bottom).map(|y| [y, left, right]));
        }
        for centre in sheet.map.shown().filter(|_| !self.is_whole).map(|hex| sheet.centre(hex.cell)) {
            for y in row(centre.y - layout.radius).max(top)..row(centre.y + layout.radius).min(bottom) {
                let down = picture.y + (y as f32 + 0.5) / density.y - centre.y;
                // A hair more than the hex, or rounding would leave white specks between neighbours.
                let radius = layout.radius * 1.002;
                if let Some(reach) = sheet.map.stagger.reach(down / radius) {
                    seen.push([y, column(centre.x - reach * radius), column(centre.x + reach * radius)]);
                }
            }
        }

        let size = point((right - left) as f32 / density.x, (bottom - top) as f32 / density.y);
        let density_out = density.x.min(MOST_PIXELS / size.x.max(size.y));
        let size_out = [size.x, size.y].map(|length| ((length * density_out).round() as u32).max(1));
        let file = self.image.cut(&Cutting { window: [left, right, top, bottom], seen, size: size_out })?;
        let inset =
            Inset { file: "map.jpg".into(), media_type: "image/jpeg", bytes: file.into(), size: (size.x, size.y) };
        Some((Arc::new(inset), point(picture.x + left as f32 / density.x, picture.y + top as f32 / density.y), 1.0))
    }
}

impl Map<'_> {
    /// The whole of the GM's picture under a bare grid, with a cross at each of the two centres that place it.
    pub fn proof(&self, width: f32, height: f32) -> Option<Scene> {
        let (underlay, layout) = (self.underlay.as_ref()?, Layout::fit(self, width, height));
        let (sheet, radius) = (Sheet::new(self, layout), layout.radius);
        let mut scene = layout.blank(format!("The grid of hexes over the map of {}", self.name));
        scene.backdrop = underlay.cut(&sheet, layout.frame);
        let hex = Path::polygon(self.stagger.corners().map(|corner| corner * radius));
        let centres = self.stagger.cells_in(underlay.fit.extent()).map(|cell| sheet.centre(cell));
        scene.stamp(hex, None, Some(pen(CRIMSON, 0.5 / layout.scale)), centres.collect());
        for hex in self.shown() {
            let at = sheet.centre(hex.cell) - point(0.0, radius * 0.42);
            scene.write(label(hex.label, at, radius * 0.34).haloed(WHITE));
        }
        let cross = [point(0.3, 0.0), point(0.0, 0.3)].map(|arm| Path::line([arm * -radius, arm * radius]));
        let (cross, anchors): (Path, _) =
            (cross.into_iter().collect(), underlay.fit.anchors.map(|cell| sheet.centre(cell)));
        scene.stamp(cross.clone(), None, Some(pen(WHITE, 2.4 / layout.scale)), anchors.into());
        scene.stamp(cross, None, Some(pen(INK, 0.8 / layout.scale)), anchors.into());
        sheet.draw_frame(&mut scene);
        Some(layout.shrink(scene))
    }
}
