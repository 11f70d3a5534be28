//! A GM's picture: checked once, and kept in the forms that the writers need.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, Mutex, OnceLock};

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbImage, RgbaImage};

use super::{metadata, svg, zlib};
use crate::draw::scene::Inset;

const MAX_FILE: usize = 20 << 20;
const MAX_PIXELS: u64 = 40_000_000;
/// A picture with more is unpacked only while no other such is.
const MANY_PIXELS: u64 = 8_000_000;
/// Enough for 300 dots an inch across a page.
const PRINT_PIXELS: u32 = 2200;
/// Enough for 240 dots an inch across four lots of a town.
const INSET_PIXELS: u32 = 400;
const POINTS_PER_PIXEL: f32 = 0.75;

/// Finds the image at a path relative to the campaign, or says in a sentence why it cannot. The path may start with
/// [`ANYWHERE`](super::ANYWHERE).
pub type ImageLoader<'a> = dyn Fn(&str) -> Result<Arc<Image>, String> + Sync + 'a;

pub struct Image {
    /// Where the image goes in the output, named after its content so that two never clash.
    pub file: String,
    /// The file to publish, without metadata. An SVG is written anew from its shapes, which leaves no script or
    /// outside reference.
    pub bytes: Arc<[u8]>,
    /// The natural width and height, in points.
    pub size: (f32, f32),
    /// How many the file unpacks to; none for an SVG.
    pub pixels: u64,
    /// What was left out of the picture.
    pub warning: Option<&'static str>,
    vector: Option<usvg::Tree>,
    bitmap: OnceLock<Option<Bitmap>>,
    inset: OnceLock<Option<Arc<Inset>>>,
    flattened: OnceLock<Option<Arc<RgbImage>>>,
}

/// An image as a PDF takes it.
pub enum Picture<'a> {
    Vector(&'a usvg::Tree),
    Bitmap(&'a Bitmap),
}

/// Upright RGB pixels, at no more than print resolution.
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// A JPEG file if `is_jpeg`, or else zlib data.
    pub colour: Vec<u8>,
    pub is_jpeg: bool,
    /// One byte a pixel, as zlib data.
    pub alpha: Option<Vec<u8>>,
    /// The ICC profile that says what its colours mean, as zlib data.
    pub profile: Option<Vec<u8>>,
}

impl Image {
    /// `name` is the path as the GM typed it. The error is a whole sentence.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Image, String> {
        let image = match image::guess_format(&bytes) {
            _ if bytes.len() > MAX_FILE => Err(format!("it is larger than {} MB", MAX_FILE >> 20)),
            Ok(ImageFormat::Png) => Image::raster(name, "png", &bytes, metadata::strip_png),
            Ok(ImageFormat::Jpeg) => Image::raster(name, "jpg", &bytes, metadata::strip_jpeg),
            _ if name.to_lowercase().ends_with(".svg") => Image::vector(name, &bytes),
            _ => Err("it is not a PNG, JPEG or SVG file".to_owned()),
        };
        image.map_err(|reason| format!("the image `{name}` cannot be used: {reason}"))
    }

    fn new(name: &str, extension: &str, bytes: Vec<u8>, (width, height): (f32, f32)) -> Image {
        let file = file_name(name, extension, &bytes);
        let size = (width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL);
        Image {
            file,
            bytes: bytes.into(),
            size,
            pixels: 0,
            warning: None,
            vector: None,
            bitmap: OnceLock::new(),
            inset: OnceLock::new(),
            flattened: OnceLock::new(),
        }
    }

    fn raster(
        name: &str,
        extension: &str,
        file: &[u8],
        strip: fn(&[u8], Orientation) -> Vec<u8>,
    ) -> Result<Image, String> {
        let mut original = decoder(file).map_err(|error| error.to_string())?;
        let (width, height) = original.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS {
            return Err(format!("it has more than {} million pixels", MAX_PIXELS / 1_000_000));
        }
        let bytes = strip(file, original.orientation().map_err(|error| error.to_string())?);
        let upright = upright_pixels(&bytes).map_err(|error| error.to_string())?;
        Ok(Image { pixels, ..Image::new(name, extension, bytes, (upright.width() as f32, upright.height() as f32)) })
    }

    fn vector(name: &str, bytes: &[u8]) -> Result<Image, String> {
        let (tree, warning) = svg::read(bytes)?;
        let clean = svg::write(&tree).into_bytes();
        let image = Image::new(name, "svg", clean, (tree.size().width(), tree.size().height()));
        Ok(Image { warning, vector: Some(tree), ..image })
    }

    /// The width and height of the file as it was saved, turned upright; none for an SVG.
    pub fn size_in_pixels(&self) -> Option<[f32; 2]> {
        self.vector.is_none().then(|| <[f32; 2]>::from(self.size).map(|points| (points / POINTS_PER_PIXEL).round()))
    }

    /// Its pixels, laid on white paper.
    pub fn flattened(&self) -> Option<Arc<RgbImage>> {
        let flatten = || {
            let pixels = upright_pixels(&self.bytes).ok()?;
            if !pixels.has_alpha() {
                return Some(pixels.into_rgb8().into());
            }
            let mut paper = RgbaImage::from_pixel(pixels.width(), pixels.height(), [u8::MAX; 4].into());
            image::imageops::overlay(&mut paper, &pixels.into_rgba8(), 0, 0);
            Some(DynamicImage::from(paper).into_rgb8().into())
        };
        self.flattened.get_or_init(flatten).clone()
    }

    /// A small copy, for a drawing to carry.
    pub fn inset(&self) -> Option<Arc<Inset>> {
        let shrink = || {
            let (media_type, bytes) = match self.vector {
                Some(_) => ("image/svg+xml", self.bytes.clone()),
                None => thumbnail(&self.bytes).ok()?,
            };
            Some(Arc::new(Inset { file: self.file.clone(), media_type, bytes, size: self.size }))
        };
        self.inset.get_or_init(shrink).clone()
    }

    pub fn picture(&self) -> Option<Picture<'_>> {
        static UNPACKING: Mutex<()> = Mutex::new(());
        let unpack = || {
            let _alone = (self.pixels > MANY_PIXELS).then(|| UNPACKING.lock());
            bitmap(&self.bytes).ok()
        };
        match &self.vector {
            Some(tree) => Some(Picture::Vector(tree)),
            None => self.bitmap.get_or_init(unpack).as_ref().map(Picture::Bitmap),
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({})", self.file)
    }
}

fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()
}

/// The pixels, turned as the camera's note says, which is how a browser shows them.
fn upright_pixels(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    let mut pixels = DynamicImage::from_decoder(decoder)?;
    pixels.apply_orientation(orientation);
    Ok(pixels)
}

fn thumbnail(bytes: &[u8]) -> ImageResult<(&'static str, Arc<[u8]>)> {
    let mut pixels = upright_pixels(bytes)?;
    if pixels.width().max(pixels.height()) > INSET_PIXELS {
        pixels = pixels.thumbnail(INSET_PIXELS, INSET_PIXELS);
    }
    let (pixels, format): (DynamicImage, _) = match pixels.has_alpha() {
        true => (pixels.into_rgba8().into(), ImageFormat::Png),
        false => (pixels.into_rgb8().into(), ImageFormat::Jpeg),
    };
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format)?;
    Ok((format.to_mime_type(), file.into_inner().into()))
}

fn bitmap(bytes: &[u8]) -> ImageResult<Bitmap> {
    let mut pixels = upright_pixels(bytes)?;
    if pixels.width().max(pixels.height()) > PRINT_PIXELS {
        pixels = pixels.thumbnail(PRINT_PIXELS, PRINT_PIXELS);
    }
    let deflate = |bytes: &[u8]| zlib::compress(bytes, 3);
    let alpha = pixels.has_alpha().then(|| deflate(&pixels.to_rgba8().pixels().map(|p| p[3]).collect::<Vec<u8>>()));
    let rgb = pixels.into_rgb8();
    let is_jpeg = image::guess_format(bytes)? == ImageFormat::Jpeg;
    let mut colour = Vec::new();
    if is_jpeg {
        JpegEncoder::new_with_quality(&mut colour, 90).encode_image(&rgb)?;
    } else {
        colour = deflate(&rgb);
    }
    // A profile of greys or inks no longer fits the pixels.
    let profile = decoder(bytes)?.icc_profile()?.filter(|profile| profile.get(16..20) == Some(b"RGB "));
    let profile = profile.as_deref().map(deflate);
    Ok(Bitmap { width: rgb.width(), height: rgb.height(), colour, is_jpeg, alpha, profile })
}

fn file_name(name: &str, extension: &str, bytes: &[u8]) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let slug: String = stem.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(40).collect();
    // FNV-1a, which is the same on every platform and in every release.
    let hash = bytes.iter().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193));
    format!("images/{}-{hash:08x}.{extension}", slug.to_lowercase())
}
