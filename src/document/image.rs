//! A GM's picture: checked and scaled once for each use, and kept in the forms that the writers need.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageResult, RgbImage};

use super::raster::{self, Raster, Room};
use super::tree::POINTS_PER_PIXEL;
use super::{svg, zlib};
use crate::draw::map::{Cutting, MapImage};
use crate::draw::scene::Inset;
use crate::source::{Memo, digest};

/// A picture with more is unpacked only while no other such is.
const MANY_PIXELS: u64 = 16_000_000;

/// Finds the image at a path relative to the campaign, or says in a sentence why it cannot. The path may start with
/// [`ANYWHERE`](super::ANYWHERE).
pub type ImageLoader<'a> = dyn Fn(&str, Purpose) -> Result<Arc<Image>, String> + Sync + 'a;

/// What a picture is shown as, which decides how large it need be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    Story,
    Arms,
    Building,
    Map,
}

impl Purpose {
    /// None for the map, which is scaled only after it has been masked.
    fn room(self) -> Option<Room> {
        match self {
            // 250 dots an inch at the size that a PDF gives a photograph, so pages and PDFs share one copy. The output
            // holds it four times: for Markdown, for the site, in the chronicle's PDF and in the site's download of that.
            Self::Story => Some(Room { side: 8000, pixels: 1_700_000, bytes: 330_000 }),
            // 300 dots an inch on the chronicle's title page.
            Self::Arms => Some(Room { side: 800, pixels: 800 * 800, bytes: 200_000 }),
            // 240 dots an inch across four lots of a town.
            Self::Building => Some(Room { side: 400, pixels: 400 * 400, bytes: 60_000 }),
            Self::Map => None,
        }
    }
}

pub struct Image {
    /// Where the image goes in the output, named after its content alone: the GM's own name for it may be a secret.
    pub file: String,
    /// The file to publish: a scaled copy, or an SVG written anew from its shapes, which leaves no script or outside
    /// reference. Empty for the map.
    pub bytes: Arc<[u8]>,
    /// The natural width and height of the GM's file, in points.
    pub size: (f32, f32),
    /// How many the GM's file unpacks to; none for an SVG.
    pub pixels: u64,
    /// What was left out of the picture.
    pub warning: Option<&'static str>,
    media_type: &'static str,
    vector: Option<usvg::Tree>,
    bitmap: OnceLock<Option<Bitmap>>,
    original: Option<Original>,
}

/// The GM's own file of a map, which is unpacked only for a cutting that has not been kept.
struct Original {
    file: Vec<u8>,
    digest: u128,
    memo: Memo,
    pixels: OnceLock<Option<RgbImage>>,
}

/// An image as a PDF takes it.
pub enum Picture<'a> {
    Vector(&'a usvg::Tree),
    Bitmap(&'a Bitmap),
}

/// Upright RGB pixels.
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// A JPEG file if `is_jpeg`, or else zlib data.
    pub colour: Arc<[u8]>,
    pub is_jpeg: bool,
    /// One byte a pixel, as zlib data.
    pub alpha: Option<Vec<u8>>,
    /// The ICC profile that says what its colours mean, as zlib data.
    pub profile: Option<Vec<u8>>,
}

impl Image {
    /// `name` is the path as the GM typed it. With the file's `stamp`, a copy that was kept is found without `read`.
    /// The error is a whole sentence.
    pub fn load(
        name: &str,
        purpose: Purpose,
        memo: &Memo,
        stamp: Option<String>,
        read: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Image, String> {
        let stamp = stamp.filter(|_| purpose != Purpose::Map);
        let known = stamp.as_ref().and_then(|stamp| memo.recall(stamp)?.try_into().ok()).map(u128::from_le_bytes);
        if let Some(image) = known.and_then(|digest| Image::of_entry(&memo.recall((digest, purpose))?)) {
            return Ok(image);
        }

        let (file, refusal) = (read()?, |reason: String| format!("the image `{name}` cannot be used: {reason}"));
        if !raster::is_raster(&file) {
            return Image::vector(name, &file).map_err(refusal);
        }
        let digest = digest(&file);
        let entry = memo.get_or_make((digest, purpose), || entry(&file, purpose)).map_err(refusal)?;
        stamp.inspect(|stamp| memo.keep(stamp, &digest.to_le_bytes()));
        let image = Image::of_entry(&entry).ok_or_else(|| refusal("its scaled copy is damaged".to_owned()))?;
        let original = || Original { file, digest, memo: memo.clone(), pixels: OnceLock::new() };
        Ok(Image { original: (purpose == Purpose::Map).then(original), ..image })
    }

    #[cfg(test)]
    pub fn decode(name: &str, file: Vec<u8>) -> Result<Image, String> {
        Image::load(name, Purpose::Story, &Memo::default(), None, || Ok(file))
    }

    /// The picture that a drawing carries, which has been checked and scaled already.
    pub fn of_inset(inset: &Inset) -> Option<Image> {
        match raster::is_raster(&inset.bytes) {
            true => Some(Image::new(inset.bytes.clone(), inset.size)),
            false => Image::vector(&inset.file, &inset.bytes).ok(),
        }
    }

    fn new(bytes: Arc<[u8]>, size: (f32, f32)) -> Image {
        let (extension, media_type) = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png) => ("png", "image/png"),
            Ok(ImageFormat::Jpeg) => ("jpg", "image/jpeg"),
            _ => ("svg", "image/svg+xml"),
        };
        let (file, bitmap) = (format!("images/{:016x}.{extension}", digest(&bytes) as u64), OnceLock::new());
        Image { file, bytes, size, pixels: 0, warning: None, media_type, vector: None, bitmap, original: None }
    }

    fn of_entry(entry: &[u8]) -> Option<Image> {
        let (width, rest) = entry.split_first_chunk()?;
        let (height, copy) = rest.split_first_chunk()?;
        let [width, height] = [*width, *height].map(u32::from_le_bytes);
        let size = (width as f32 * POINTS_PER_PIXEL, height as f32 * POINTS_PER_PIXEL);
        Some(Image { pixels: u64::from(width) * u64::from(height), ..Image::new(copy.into(), size) })
    }

    fn vector(name: &str, bytes: &[u8]) -> Result<Image, String> {
        if !name.to_lowercase().ends_with(".svg") {
            return Err("it is not a PNG, JPEG, WebP, GIF or SVG file; save it as one of those".to_owned());
        }
        let (tree, warning) = svg::read(bytes)?;
        let size = (tree.size().width() * POINTS_PER_PIXEL, tree.size().height() * POINTS_PER_PIXEL);
        let image = Image::new(svg::write(&tree).into_bytes().into(), size);
        Ok(Image { warning, vector: Some(tree), ..image })
    }

    /// The width and height of the file as it was saved, turned upright; none for an SVG.
    pub fn size_in_pixels(&self) -> Option<[f32; 2]> {
        self.vector.is_none().then(|| <[f32; 2]>::from(self.size).map(|points| (points / POINTS_PER_PIXEL).round()))
    }

    /// The same, for a drawing to carry.
    pub fn inset(&self) -> Arc<Inset> {
        let (file, bytes) = (self.file.clone(), self.bytes.clone());
        Arc::new(Inset { file, media_type: self.media_type, bytes, size: self.size })
    }

    pub fn picture(&self) -> Option<Picture<'_>> {
        match &self.vector {
            Some(tree) => Some(Picture::Vector(tree)),
            None => self.bitmap.get_or_init(|| bitmap(&self.bytes).ok()).as_ref().map(Picture::Bitmap),
        }
    }
}

impl MapImage for Image {
    fn cut(&self, cutting: &Cutting) -> Option<Vec<u8>> {
        let Original { file, digest, memo, pixels } = self.original.as_ref()?;
        let cut = || cutting.apply(pixels.get_or_init(|| Raster::read(file).ok().map(Raster::flattened)).as_ref()?);
        memo.get_or_make((digest, Purpose::Map, cutting), || cut().ok_or(())).ok()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({})", self.file)
    }
}

/// What is kept of a sound file: its upright width and height, and then its copy for this purpose.
fn entry(file: &[u8], purpose: Purpose) -> Result<Vec<u8>, String> {
    static UNPACKING: Mutex<()> = Mutex::new(());
    let _alone = (raster::count_pixels(file)? > MANY_PIXELS).then(|| UNPACKING.lock());
    let raster = Raster::read(file).map_err(raster::damaged)?;
    let size = raster.upright_size().map(u32::to_le_bytes);
    let copy = purpose.room().map(|room| raster.copy(room)).transpose().map_err(raster::damaged)?;
    Ok([size.as_flattened(), &copy.unwrap_or_default()].concat())
}

/// `copy` is a file of our own, so a JPEG is upright and in colour, and goes into a PDF as it is.
fn bitmap(copy: &Arc<[u8]>) -> ImageResult<Bitmap> {
    let deflate = |bytes: &[u8]| zlib::compress(bytes, 3);
    let mut decoder = raster::decoder(copy)?;
    let ((width, height), profile) = (decoder.dimensions(), decoder.icc_profile()?.as_deref().map(deflate));
    if image::guess_format(copy)? == ImageFormat::Jpeg {
        return Ok(Bitmap { width, height, colour: copy.clone(), is_jpeg: true, alpha: None, profile });
    }
    let pixels = DynamicImage::from_decoder(decoder)?;
    let alpha = pixels.as_rgba8().map(|pixels| deflate(&pixels.pixels().map(|pixel| pixel[3]).collect::<Vec<u8>>()));
    Ok(Bitmap { width, height, colour: deflate(&pixels.into_rgb8()).into(), is_jpeg: false, alpha, profile })
}
