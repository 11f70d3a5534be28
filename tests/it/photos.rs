//! Pictures are scaled for their use, and the copies that are kept never change what a build makes.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use image::{DynamicImage, GenericImageView, GrayImage, ImageFormat, RgbImage, RgbaImage};

use crate::driver::{Folder, small_campaign};

const CACHE: &str = ".domesday-cache";

fn with_story(story: &str) -> Folder {
    let folder = small_campaign();
    folder.edit("campaign.toml", "\"A wagon train came over the ford.\"", &format!("'{story}'"));
    folder
}

fn file(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    pixels.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn plain(colour: [u8; 3], format: ImageFormat) -> Vec<u8> {
    file(RgbImage::from_pixel(16, 16, colour.into()), format)
}

fn build(folder: &Folder, arguments: &str) -> BTreeMap<String, Vec<u8>> {
    folder.run(format!("build {arguments}").trim()).succeeds();
    folder.files("out")
}

/// The extension and the pixels of each published picture, the widest first.
fn copies(files: &BTreeMap<String, Vec<u8>>) -> Vec<(String, DynamicImage)> {
    let copies = files.iter().filter(|(name, _)| name.starts_with("md/images/"));
    let mut copies: Vec<_> = copies
        .map(|(name, bytes)| (name.rsplit('.').next().unwrap().to_owned(), image::load_from_memory(bytes).unwrap()))
        .collect();
    copies.sort_by_key(|(_, pixels)| std::cmp::Reverse(pixels.width()));
    copies
}

#[test]
fn a_picture_is_scaled_for_each_use_and_the_pdf_takes_the_same_copy() {
    let folder = with_story("![](wide.jpg)");
    folder.edit("campaign.toml", "[kingdom]", "[kingdom]\narms = 'wide.jpg'");
    folder.write("wide.jpg", file(GrayImage::from_fn(9000, 45, |x, _| [(x / 40) as u8].into()), ImageFormat::Jpeg));
    let files = build(&folder, "");
    let sizes: Vec<_> = copies(&files).into_iter().map(|(kind, pixels)| (kind, pixels.dimensions())).collect();
    assert_eq!(sizes, [("jpg".to_owned(), (8000, 40)), ("jpg".to_owned(), (800, 4))]);

    let pdf = lopdf::Document::load_mem(&files["pdf/chronicle.pdf"]).unwrap();
    for (name, bytes) in files.iter().filter(|(name, _)| name.starts_with("html/images/")) {
        assert!(pdf.objects.values().any(|it| it.as_stream().is_ok_and(|it| it.content == *bytes)), "{name}");
    }
}

#[test]
fn a_drawing_stays_a_png_and_a_grainy_picture_does_not() {
    let folder = with_story("![](a.png) ![](b.gif) ![](c.webp) ![](grain.png)");
    let lines = RgbaImage::from_fn(60, 40, |x, y| if (x + y) % 7 == 0 { [200, 0, 0, 255] } else { [0; 4] }.into());
    for name in ["a.png", "b.gif", "c.webp"] {
        folder.write(name, file(lines.clone(), ImageFormat::from_path(name).unwrap()));
    }
    let mut state = 1_u32;
    let grain = RgbImage::from_fn(420, 420, |_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        [state >> 24, state >> 16, state >> 8].map(|channel| channel as u8).into()
    });
    folder.write("grain.png", file(grain, ImageFormat::Png));
    let copies = copies(&build(&folder, "--format md"));
    assert_eq!((&*copies[0].0, copies[0].1.width()), ("jpg", 420));
    // The three drawings have the same pixels, and so one copy.
    assert!(copies[1..] == [("png".to_owned(), lines.into())]);
}

#[test]
fn the_colour_of_transparent_pixels_leaves_no_fringe() {
    let folder = with_story("");
    folder.edit("campaign.toml", "[kingdom]", "[kingdom]\narms = 'arms.png'");
    let stripes = RgbaImage::from_fn(1700, 9, |x, _| if x % 5 < 2 { [255, 0, 0, 255] } else { [0, 255, 0, 0] }.into());
    folder.write("arms.png", file(stripes, ImageFormat::Png));
    let arms = copies(&build(&folder, "--format md")).remove(0).1.into_rgba8();
    assert_eq!(arms.width(), 800);
    assert!(arms.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255, 0, 0]));
}

#[test]
fn a_damaged_picture_is_an_error_at_its_line_even_after_a_sound_one_was_kept() {
    for name in ["a.png", "a.jpg", "a.gif", "a.webp"] {
        let folder = with_story(&format!("![]({name})"));
        let pixels = RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8, 0, 0].into());
        let whole = file(pixels, ImageFormat::from_path(name).unwrap());
        folder.write(name, &whole).run("check").succeeds();
        let line = folder.read("campaign.toml").lines().position(|line| line.contains(name)).unwrap() + 1;
        folder.write(name, &whole[..whole.len() * 3 / 4]);
        let refusal = format!("the image `{name}` cannot be used: it seems to be damaged");
        folder.run("check").exits(1).complains(&refusal).complains(&format!("campaign.toml:{line}:"));
    }
}

#[test]
fn no_state_of_the_cache_changes_the_output() {
    let folder = with_story("![](a.jpg) ![](b.png)");
    folder.write("a.jpg", plain([200, 0, 0], ImageFormat::Jpeg)).write("b.png", plain([0, 0, 200], ImageFormat::Png));
    let first = build(&folder, "");
    assert_eq!(folder.read(&format!("{CACHE}/.gitignore")), "*\n");
    let mut entries = folder.files(CACHE);
    entries.remove(".gitignore");
    let times = || entries.keys().map(|name| folder.path(CACHE).join(name).metadata().unwrap().modified().unwrap());
    let written: Vec<_> = times().collect();
    assert!(entries.len() >= 2 && build(&folder, "") == first);
    assert!(times().eq(written), "a kept copy was made again");

    let another = entries.values().next().unwrap();
    let damages: [&dyn Fn(&[u8]) -> _; 4] = [
        &|_| Vec::new(),
        &|bytes| bytes[..bytes.len() / 2].to_vec(),
        &|bytes| [&[!bytes[0]], &bytes[1..]].concat(),
        &|_| another.clone(),
    ];
    for damage in damages {
        for (name, bytes) in &entries {
            folder.write(&format!("{CACHE}/{name}"), damage(bytes));
        }
        assert!(build(&folder, "") == first);
    }
    fs::remove_dir_all(folder.path(CACHE)).unwrap();
    folder.write(CACHE, "a file, so that nothing can be kept");
    assert!(build(&folder, "") == first);
}

#[test]
fn a_picture_that_changes_is_scaled_again_though_its_size_and_date_stay() {
    let folder = with_story("![](a.gif)");
    let (red, blue) = (plain([200, 0, 0], ImageFormat::Gif), plain([0, 0, 200], ImageFormat::Gif));
    assert_eq!(red.len(), blue.len());
    let shown = || copies(&build(&folder, "--format md"))[0].1.get_pixel(0, 0).0;
    let date = folder.write("a.gif", red).path("a.gif").metadata().unwrap().modified().unwrap();
    // Until then the file is read every time, and its stamp is not put to the test.
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert_eq!([shown(), shown()], [[200, 0, 0, 255]; 2]);
    folder.write("a.gif", blue);
    fs::File::options().write(true).open(folder.path("a.gif")).unwrap().set_modified(date).unwrap();
    assert_eq!(shown(), [0, 0, 200, 255]);
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert_eq!(shown(), [0, 0, 200, 255]);
}

#[test]
fn a_secret_picture_that_was_kept_does_not_reach_the_players() {
    let folder = with_story("Known.");
    let without = build(&folder, "");
    folder.edit("campaign.toml", "'Known.'", "'Known.'\nsecret = '![](lair.png)'");
    folder.write("lair.png", plain([200, 0, 0], ImageFormat::Png)).run("build --gm").succeeds();
    assert_eq!(copies(&folder.files("out-gm")).len(), 1);
    assert!(build(&folder, "") == without);
    folder.run(&format!("build --out {CACHE}")).exits(2).complains("kept for scaled pictures");
}

#[cfg(unix)]
#[test]
fn nothing_is_kept_behind_a_link() {
    let folder = with_story("![](a.png)");
    folder.write("a.png", plain([200, 0, 0], ImageFormat::Png)).write("public/index.html", "");
    std::os::unix::fs::symlink("public", folder.path(CACHE)).unwrap();
    folder.run("check").succeeds();
    assert_eq!(folder.files("public").len(), 1);
}
