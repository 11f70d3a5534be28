//! What a story or a picture carries beside what it shows stays out of the players' files, and every file is sound.

use std::collections::BTreeMap;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader, RgbImage};

use crate::driver::{Folder, small_campaign};

fn with_story(story: &str) -> Folder {
    let folder = small_campaign();
    folder.edit("campaign.toml", "\"A wagon train came over the ford.\"", &format!("'''{story}'''"));
    folder.edit("campaign.toml", "[kingdom]", "[site]\nbase_url = 'https://example.org/'\n[kingdom]");
    folder
}

fn players_files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    folder.run("build").succeeds();
    folder.files("out")
}

#[track_caller]
fn assert_same(first: &BTreeMap<String, Vec<u8>>, second: &BTreeMap<String, Vec<u8>>) {
    assert_eq!(first.keys().collect::<Vec<_>>(), second.keys().collect::<Vec<_>>());
    first.iter().for_each(|(name, bytes)| assert!(second[name] == *bytes, "{name} differs"));
}

const COMMENTED: &str = "---\r\ntags: [Qzxtag]\r\n---\r\nWe met at [[Qzxcult|the old mill]]. <!-- Qzxthief -->\r\n\r\n\
    %%\r\nQzxmiller {{ no.such }}\r\n\r\n![](lost.png)\r\n%%\r\n\r\n- One %% Qzxitem %%\r\n- %% Qzxbullet %%\r\n- Two\r\n\r\nThe end.";

#[test]
fn comments_change_no_byte_of_the_players_edition() {
    let commented = with_story(COMMENTED);
    commented.edit("campaign.toml", "name = \"Stagfall\"", "name = \"Stagfall\"\nstory = '%% Qzxtown %%'");
    let plain = with_story("We met at the old mill.\n\n- One\n- Two\n\nThe end.");
    assert_same(&players_files(&commented), &players_files(&plain));
}

#[test]
fn the_gm_reads_each_comment_below_its_paragraph() {
    let folder = with_story(COMMENTED);
    folder.run("build --gm --format md").succeeds();
    let expected = "> **Secret**\n>\n> ```\n> tags: [Qzxtag]\n> ```\n\nWe met at the old mill.\n\n\
        > **Secret**\n>\n> Links to *Qzxcult*\n>\n> Qzxthief\n>\n> Qzxmiller \\{\\{ no.such }}\n\n\
        - One\n- Two\n\n> **Secret**\n>\n> Qzxitem\n>\n> Qzxbullet\n\nThe end.";
    let page = folder.read("out-gm/md/chronicle/001.md");
    assert!(page.contains(expected), "{page}");
}

#[test]
fn a_comment_that_is_never_closed_hides_the_rest_and_says_so() {
    for (opening, closing) in [("%%", "%%"), ("<!--", "-->")] {
        let folder = with_story(&format!("Known. {opening} Qzx\n\nQzx"));
        folder.run("check").succeeds().complains(&format!("end the comment with `{closing}`"));
        folder.run("build --format md").succeeds();
        let page = folder.read("out/md/chronicle/001.md");
        assert!(page.contains("Known.") && !page.contains("Qzx"));
    }
}

#[test]
fn a_template_has_comments_too_but_a_name_has_none() {
    let folder = with_story("");
    folder.edit("campaign.toml", "Greenmarch", "A %% B <!-- C");
    folder.write("templates/kingdom.md", "<!-- Qzx -->\n# {{ kingdom.name }} %% Qzx %% D");
    folder.write("templates/sentences.md", "<!--\n## Qzx\n- Qzx\n-->\n");
    folder.run("build --format html").succeeds();
    let page = folder.read("out/html/kingdom.html");
    assert!(page.contains("A %% B &lt;!-- C D</h1>") && !page.contains("Qzx"), "{page}");
}

/// Red at the top left, so that every turn and flip shows.
fn picture(format: ImageFormat) -> Vec<u8> {
    let mut file = Vec::new();
    let pixels = RgbImage::from_fn(48, 32, |x, y| [255 - 5 * x as u8, 8 * y as u8, (x * y) as u8].into());
    pixels.write_to(&mut Cursor::new(&mut file), format).unwrap();
    file
}

/// As a camera writes it: little-endian, turned by a quarter, and with `private` where its other directories lie.
fn exif(private: &str) -> Vec<u8> {
    [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0", private.as_bytes()].concat()
}

/// Only its header, which names its kind of colours.
fn profile() -> Vec<u8> {
    [&[0; 16][..], b"RGB ", &[7; 108]].concat()
}

fn jpeg(private: &str) -> Vec<u8> {
    let segment = |marker: u8, parts: &[&[u8]]| {
        [&[0xff, marker], &(parts.concat().len() as u16 + 2).to_be_bytes(), &parts.concat()[..]].concat()
    };
    let (file, text) = (picture(ImageFormat::Jpeg), private.as_bytes());
    // The encoder's own JFIF segment ends at byte 20.
    let parts: [&[u8]; 11] = [
        &file[..2],
        &segment(0xe0, &[&file[6..18], &[text.len() as u8, 1], &text.repeat(3)]),
        &segment(0xe1, &[b"Exif\0\0", &exif(private)]),
        &segment(0xe1, &[b"http://ns.adobe.com/xap/1.0/\0", text]),
        &segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", &profile()]),
        &segment(0xe2, &[b"FPXR\0", text]),
        &segment(0xed, &[b"Photoshop 3.0\0", text]),
        &file[20..file.len() - 2],
        &segment(0xfe, &[text]),
        &file[file.len() - 2..],
        &[&file, text].concat(),
    ];
    parts.concat()
}

fn png(private: &str) -> Vec<u8> {
    let chunk = |kind: &str, data: &[u8]| {
        let checked = [kind.as_bytes(), data].concat();
        [&(data.len() as u32).to_be_bytes(), &checked[..], &zlib_rs::crc32::crc32(0, &checked).to_be_bytes()].concat()
    };
    let mut room = [0; 500];
    let profile = zlib_rs::compress_slice(&mut room, &profile(), zlib_rs::DeflateConfig::new(6)).0;
    let file = picture(ImageFormat::Png);
    let (header, end) = (33, file.len() - 12);
    let parts: [&[u8]; 9] = [
        &file[..header],
        &chunk("iCCP", &[b"P3\0\0", &*profile].concat()),
        &chunk("eXIf", &exif(private)),
        &chunk("tEXt", format!("Author\0{private}").as_bytes()),
        &file[header..end],
        &chunk("iTXt", format!("Comment\0\0\0\0\0{private}").as_bytes()),
        &chunk("prVW", private.as_bytes()),
        &file[end..],
        private.as_bytes(),
    ];
    parts.concat()
}

fn svg(private: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><!-- {private} --><title>{private}</title>\
         <metadata>{private}</metadata><linearGradient id='{private}&amp;&lt;'><stop/><stop offset='1' stop-color='red'/>\
         </linearGradient><g id='{private} &quot;&amp;'><desc>{private}</desc>\
         <path d='M0 0H9V9z' fill='url(#{private}&amp;&lt;)'/><path visibility='hidden' d='M0 0H{}V9z'/></g>\
         <image width='9' height='9' href='data:image/png,{private}'/></svg>",
        private.len()
    )
}

fn with_pictures(private: &str) -> Folder {
    let folder = with_story("![](a.jpg) ![](b.png) ![](c.svg)");
    folder.write("a.jpg", jpeg(private)).write("b.png", png(private)).write("c.svg", svg(private));
    folder
}

#[test]
fn pictures_lose_their_metadata_and_keep_their_looks() {
    let files = players_files(&with_pictures("QzxGPS"));
    assert_same(&files, &players_files(&with_pictures("Elsewhere")));
    let published =
        |end: &str| files.iter().find(|(name, _)| name.contains("images/") && name.ends_with(end)).unwrap().1;

    for (name, original, loss) in [(".jpg", ImageFormat::Jpeg, 6), (".png", ImageFormat::Png, 0)] {
        let reader = ImageReader::new(Cursor::new(published(name))).with_guessed_format().unwrap();
        let mut decoder = reader.into_decoder().unwrap();
        assert_eq!(decoder.orientation().unwrap(), Orientation::NoTransforms);
        assert_eq!(decoder.icc_profile().unwrap(), Some(profile()));
        let pixels = |file: &[u8]| image::load_from_memory(file).unwrap();
        let (copy, upright) = (pixels(published(name)), pixels(&picture(original)).rotate90());
        assert_eq!((copy.width(), copy.height()), (32, 48));
        let error: usize =
            copy.as_bytes().iter().zip(upright.as_bytes()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(error <= loss * 3 * 32 * 48, "{name}: {error}");
    }
    assert_eq!(String::from_utf8_lossy(&files["pdf/chronicle.pdf"]).matches("/ICCBased").count(), 2);

    let drawing = std::str::from_utf8(published(".svg")).unwrap();
    let xml = usvg::roxmltree::Document::parse(drawing).unwrap();
    let attribute = |tag, name| xml.descendants().find(|node| node.has_tag_name(tag)).unwrap().attribute(name).unwrap();
    assert_eq!(attribute("path", "fill"), format!("url(#{})", attribute("linearGradient", "id")));
}

#[test]
fn a_control_character_breaks_no_file() {
    let folder = with_story("# A&#1;B\n\n## A&#1;B");
    for name in ["Greenmarch", "Stagfall", "The long frost"] {
        folder.edit("campaign.toml", name, &format!("{name}\\u0001\\u001b\\u0085\\uffff"));
    }
    folder.edit("campaign.toml", "[kingdom]", "[kingdom]\nstory = \"`\\u0001`\\n\\n    \\u0001\"");
    let is_sound = |text: &str| !text.contains(['\u{1}', '\u{1b}', '\u{85}']);
    for (name, bytes) in players_files(&folder) {
        let text = String::from_utf8_lossy(&bytes);
        match name.rsplit('.').next().unwrap() {
            "xml" | "svg" => assert!(usvg::roxmltree::Document::parse(&text).is_ok(), "{name}"),
            "html" | "md" => assert!(is_sound(&text), "{name}"),
            "js" if name.contains("index") => {
                let index = text.split_once('=').unwrap().1.trim_end().trim_end_matches(';');
                assert!(serde_json::from_str::<serde_json::Value>(index).unwrap().is_array());
            }
            "pdf" => {
                let file = lopdf::Document::load_mem(&bytes).unwrap();
                let titles = file.objects.values().filter_map(|object| object.as_dict().ok()?.get(b"Title").ok());
                assert!(
                    titles.map(|title| lopdf::decode_text_string(title).unwrap()).all(|it| is_sound(&it)),
                    "{name}"
                );
            }
            _ => {}
        }
    }
}

#[test]
fn a_secret_block_in_a_story_is_a_comment() {
    let plain = players_files(&with_story("Before.\n\nAfter."));
    for block in ["::: secret\nMiller\n\n::: panel\nx\n:::\nMiller\n:::", "  > [!GM]- Miller\n> did it,\nMiller."] {
        let folder = with_story(&format!("Before.\n\n{block}\n\nAfter."));
        assert_same(&players_files(&folder), &plain);
        folder.run("build --format md --gm").succeeds();
        assert!(folder.read("out-gm/md/chronicle/001.md").contains("Miller"));
    }
}
