//! Copies a PNG or JPEG without what it says beside the picture: where and when it was taken, by whom, and the like.
//!
//! Only parts that are known to bear on the pixels and their colours are kept, and those byte for byte.

use image::metadata::Orientation;

const PNG_SIGNATURE_LENGTH: usize = 8;
/// Pixels, transparency, colour, resolution and animation.
const PNG_CHUNKS: [&[u8]; 17] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"mDCV", b"cLLI",
    b"sBIT", b"pHYs", b"acTL", b"fcTL", b"fdAT",
];

// JPEG markers, from ITU-T T.81, table B.1.
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const JFIF: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const COLOUR_PROFILE: u8 = 0xe2;
const ADOBE: u8 = 0xee;

pub fn strip_png(file: &[u8], orientation: Orientation) -> Vec<u8> {
    let (signature, mut rest) = file.split_at(PNG_SIGNATURE_LENGTH);
    let mut clean = signature.to_vec();
    // A chunk is its length, its kind, its data and a checksum.
    while let Some((length, _)) = rest.split_first_chunk()
        && let Some((chunk, after)) = rest.split_at_checked((u32::from_be_bytes(*length) as usize).saturating_add(12))
    {
        let kind = &chunk[4..8];
        if PNG_CHUNKS.contains(&kind) {
            clean.extend(chunk);
        }
        if let Some(exif) = exif(orientation).filter(|_| kind == b"IHDR") {
            let checked = [b"eXIf", &exif[..]].concat();
            clean.extend((exif.len() as u32).to_be_bytes());
            clean.extend(&checked);
            clean.extend(zlib_rs::crc32::crc32(0, &checked).to_be_bytes());
        }
        rest = if kind == b"IEND" { &[] } else { after };
    }
    clean
}

/// It ends with the first picture: a phone puts previews, depth maps and even a video after that.
pub fn strip_jpeg(file: &[u8], orientation: Orientation) -> Vec<u8> {
    let (mut clean, mut rest) = (vec![0xff, START_OF_IMAGE], &file[2..]);
    let mut exif = exif(orientation).map(|exif| [b"Exif\0\0", &exif[..]].concat());
    while let Some((marker, data, after)) = next_segment(rest) {
        // JFIF's segment must be the first.
        if let Some(exif) = exif.take_if(|_| marker != JFIF) {
            push_segment(&mut clean, EXIF, &exif);
        }
        rest = after;
        match marker {
            // The two zeros are the size of its thumbnail.
            JFIF if data.starts_with(b"JFIF\0") && data.len() >= 12 => {
                push_segment(&mut clean, marker, &[&data[..12], &[0, 0]].concat());
            }
            COLOUR_PROFILE if data.starts_with(b"ICC_PROFILE\0") => push_segment(&mut clean, marker, data),
            // It says whether the channels are RGB, CMYK or another kind.
            ADOBE if data.starts_with(b"Adobe") => push_segment(&mut clean, marker, &data[..data.len().min(12)]),
            // The other applications' segments, extensions and comments.
            JFIF.. => {}
            START_OF_SCAN => {
                let (scan, after) = rest.split_at(next_marker(rest).unwrap_or(rest.len()));
                push_segment(&mut clean, marker, data);
                clean.extend(scan);
                rest = after;
            }
            _ => push_segment(&mut clean, marker, data),
        }
    }
    clean.extend([0xff, END_OF_IMAGE]);
    clean
}

/// Skips what belongs to a scan: stuffed zeros, padding and restarts.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    bytes.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd7 | 0xff))
}

/// Its marker, its data and what follows it.
fn next_segment(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (&[_, marker, high, low], rest) = bytes[next_marker(bytes)?..].split_first_chunk()?;
    let (data, after) = rest.split_at_checked(usize::from(u16::from_be_bytes([high, low])).checked_sub(2)?)?;
    (marker != END_OF_IMAGE).then_some((marker, data, after))
}

fn push_segment(file: &mut Vec<u8>, marker: u8, data: &[u8]) {
    file.extend([0xff, marker]);
    file.extend((data.len() as u16 + 2).to_be_bytes());
    file.extend(data);
}

/// A TIFF directory whose one entry says which way is up, if that needs saying.
fn exif(orientation: Orientation) -> Option<Vec<u8>> {
    let entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation.to_exif(), 0, 0];
    (orientation != Orientation::NoTransforms).then(|| [b"MM\0*\0\0\0\x08\0\x01", &entry[..], &[0; 4]].concat())
}
