//! The website's style sheet, fonts and icon, with the campaign's `[style]` applied.

use crate::campaign::Color;
use crate::draw;
use crate::project::look::Look;
use crate::project::publication::Files;

/// Each face's file, and whether it is bold and italic.
const FACES: [(&str, bool, bool); 4] = [
    ("fonts/regular.otf", false, false),
    ("fonts/italic.otf", false, true),
    ("fonts/bold.otf", true, false),
    ("fonts/bold-italic.otf", true, true),
];
const FONT_LICENCE: &[u8] = include_bytes!("../../../templates/site/font-licence.txt");
/// The size of text, in points, that the style sheet's own sizes stand for.
const USUAL_SIZE: f32 = 10.5;

pub(super) fn files(style_sheet: &str, look: &Look, kingdom: &str) -> Files {
    let mut files = Files::new();
    let mut css = format!("{style_sheet}\n/* From the campaign's [style] */\n\n");
    for (file, bold, italic) in FACES {
        let face = look.fonts.text_face(bold, italic);
        // Where a family lacks a style, the browser can imitate it.
        if files.values().all(|other| **other != *face) {
            let (weight, slant) = (if bold { "bold" } else { "normal" }, if italic { "italic" } else { "normal" });
            css += &format!(
                "@font-face {{ font-family: Chronicle; src: url(\"{file}\"); font-weight: {weight}; \
                 font-style: {slant}; font-display: swap; }}\n"
            );
            files.insert(file.into(), face.into());
        }
    }
    if look.style.font.is_empty() {
        // The labels of pictures were fitted to the built-in font, and may not fit in another.
        css += "figure svg { font-family: inherit; }\n";
        files.insert("fonts/licence.txt".into(), FONT_LICENCE.into());
    }

    let colors = &look.style.colors;
    let variables = [
        ("accent", colors.accent),
        ("secret", colors.secret),
        ("day-ink", colors.ink),
        ("day-muted", colors.muted),
        ("day-rule", colors.rule),
        ("day-tint", colors.tint),
    ];
    for (variable, color) in variables {
        if let Some(Color([red, green, blue])) = color {
            css += &format!(":root {{ --{variable}: #{red:02x}{green:02x}{blue:02x}; }}\n");
        }
    }
    if let Some(size) = look.style.font_size {
        css += &format!(":root {{ --scale: {:.2}; }}\n", size as f32 / USUAL_SIZE);
    }

    files.insert("style.css".into(), css.as_bytes().into());
    files.insert("icon.svg".into(), draw::seal(kingdom, 48.0).to_svg().as_bytes().into());
    files
}
