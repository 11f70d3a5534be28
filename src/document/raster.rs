//! Reads a picture made of pixels, and writes a copy of the size that its use needs.
//!
//! A copy is written anew from the pixels and their colour profile, so nothing else in the file can reach a reader.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{self, PngEncoder};
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, ImageResult, RgbImage, RgbaImage};

/// Room for a phone's 48, 50 or 64 megapixels.
const MAX_PIXELS: u64 = 70_000_000;
/// Tried in turn, until a photograph is small enough.
const QUALITIES: [u8; 4] = [85, 75, 62, 50];

/// How large a copy may be.
#[derive(Clone, Copy)]
pub struct Room {
    pub side: u32,
    pub pixels: u64,
    /// An aim, which a transparent or very grainy picture can miss.
    pub bytes: usize,
}

/// A file's pixels, as they are stored.
pub struct Raster {
    pixels: DynamicImage,
    orientation: Orientation,
    profile: Option<Vec<u8>>,
    format: ImageFormat,
    file_length: usize,
}

pub fn is_raster(file: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    matches!(image::guess_format(file), Ok(Png | Jpeg | WebP | Gif))
}

pub fn decoder(file: &[u8]) -> ImageResult<impl ImageDecoder> {
    ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder()
}

/// How many pixels the file unpacks to. The error ends a sentence.
pub fn count_pixels(file: &[u8]) -> Result<u64, String> {
    let (width, height) = decoder(file).map_err(damaged)?.dimensions();
    if is_cut_short(file) {
        return Err(damaged("its end is missing"));
    }
    match u64::from(width) * u64::from(height) {
        0 => Err("it has no pixels".to_owned()),
        pixels @ ..=MAX_PIXELS => Ok(pixels),
        _ => Err(format!("it has more than {} million pixels; save a smaller copy", MAX_PIXELS / 1_000_000)),
    }
}

/// The JPEG decoder would fill the rest with grey. Within a scan, `FF D9` can only be the picture's end.
fn is_cut_short(file: &[u8]) -> bool {
    let Some(mut rest) = file.strip_prefix(&[0xff, 0xd8]) else { return false };
    // The segments before the first scan, of which one may hold a thumbnail with an end of its own.
    while let &[0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

pub fn damaged(error: impl ToString) -> String {
    format!("it seems to be damaged ({}); copy or save it again", error.to_string().trim())
}

impl Raster {
    /// Of an animation, the first frame.
    pub fn read(file: &[u8]) -> ImageResult<Self> {
        let mut decoder = decoder(file)?;
        let (format, orientation) = (image::guess_format(file)?, decoder.orientation()?);
        // A profile of greys or inks would not fit the copy.
        let profile = decoder.icc_profile()?.filter(|profile| profile.get(16..20) == Some(b"RGB "));
        Ok(Self { pixels: DynamicImage::from_decoder(decoder)?, orientation, profile, format, file_length: file.len() })
    }

    /// The width and height once it is turned as the camera's note says, which is how a browser shows it.
    pub fn upright_size(&self) -> [u32; 2] {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [self.pixels.height(), self.pixels.width()],
            _ => [self.pixels.width(), self.pixels.height()],
        }
    }

    /// Upright, and laid on white paper.
    pub fn flattened(mut self) -> RgbImage {
        self.pixels.apply_orientation(self.orientation);
        if !self.pixels.has_alpha() {
            return self.pixels.into_rgb8();
        }
        let mut paper = RgbaImage::from_pixel(self.pixels.width(), self.pixels.height(), [u8::MAX; 4].into());
        image::imageops::overlay(&mut paper, &self.pixels.into_rgba8(), 0, 0);
        DynamicImage::from(paper).into_rgb8()
    }

    /// An upright PNG if the picture is transparent or packs well without loss, as a drawing does; or else a JPEG.
    pub fn copy(self, room: Room) -> ImageResult<Vec<u8>> {
        let Self { pixels, orientation, profile, format, file_length } = self;
        let (width, height) = (f64::from(pixels.width()), f64::from(pixels.height()));
        let (by_side, by_area) = (f64::from(room.side) / width.max(height), room.pixels as f64 / (width * height));
        // Scaling would blur its lines, and make the file larger.
        let is_small_drawing = matches!(format, ImageFormat::Png | ImageFormat::Gif)
            && (file_length <= room.bytes && by_side >= 1.0 && by_area >= 1.0 / 3.0);
        let scale = by_side.min(by_area.sqrt());

        let mut pixels = eight_bit(pixels);
        if scale < 1.0 && !is_small_drawing {
            pixels = shrink(pixels, [width, height].map(|length| ((length * scale).round() as u32).max(1)));
        }
        pixels.apply_orientation(orientation);

        let mut file = Vec::new();
        if format != ImageFormat::Jpeg {
            let encoder =
                PngEncoder::new_with_quality(&mut file, png::CompressionType::Default, png::FilterType::Adaptive);
            write(&pixels, profile.clone(), encoder)?;
            if is_small_drawing || pixels.has_alpha() || file.len() <= room.bytes {
                return Ok(file);
            }
        }
        for quality in QUALITIES {
            file.clear();
            write(&pixels, profile.clone(), JpegEncoder::new_with_quality(&mut file, quality))?;
            if file.len() <= room.bytes {
                break;
            }
        }
        Ok(file)
    }
}

/// RGB, or RGBA if some of it is transparent.
fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    if !pixels.has_alpha() {
        return pixels.into_rgb8().into();
    }
    let pixels = pixels.into_rgba8();
    match pixels.pixels().all(|pixel| pixel[3] == u8::MAX) {
        true => DynamicImage::from(pixels).into_rgb8().into(),
        false => pixels.into(),
    }
}

fn shrink(mut pixels: DynamicImage, [width, height]: [u32; 2]) -> DynamicImage {
    // Colours are weighed by their opacity, or those of transparent pixels would leave a fringe.
    let weigh = |pixels: &mut DynamicImage, weighed: fn(u32, u32) -> u32| {
        for pixel in pixels.as_mut_rgba8().into_iter().flat_map(RgbaImage::pixels_mut) {
            let [colours @ .., alpha] = &mut pixel.0;
            colours.iter_mut().for_each(|colour| *colour = weighed((*colour).into(), (*alpha).into()).min(255) as u8);
        }
    };
    weigh(&mut pixels, |colour, alpha| (colour * alpha + 127) / 255);
    pixels = pixels.resize_exact(width, height, FilterType::Triangle);
    weigh(&mut pixels, |colour, alpha| (colour * 255 + alpha / 2) / alpha.max(1));
    pixels
}

fn write(pixels: &DynamicImage, profile: Option<Vec<u8>>, mut encoder: impl ImageEncoder) -> ImageResult<()> {
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile).map_err(image::ImageError::Unsupported)?;
    }
    pixels.write_with_encoder(encoder)
}
