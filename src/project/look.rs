//! The campaign's `[style]`, made ready for the writers.

use super::options::Paper;
use super::pictures;
use crate::campaign::{self, Color, Style};
use crate::render::pdf::{self, Fonts, Theme};
use crate::source::{Code, Diagnostic, Folder, Text};

pub(super) struct Look<'a> {
    pub style: &'a Style,
    pub theme: Theme,
    pub fonts: Fonts,
}

impl<'a> Look<'a> {
    /// `paper` overrides the campaign's own.
    pub fn new(style: &'a Style, paper: Option<Paper>, folder: &Folder) -> Result<Self, Diagnostic> {
        let usual = Theme::default();
        let color = |own: Option<Color>, usual| own.map_or(usual, |Color(own)| own);
        let is_letter = paper.map_or(style.paper == Some(campaign::Paper::Letter), |paper| paper == Paper::Letter);
        let theme = Theme {
            paper: if is_letter { pdf::Paper::Letter } else { pdf::Paper::A4 },
            accent: color(style.colors.accent, usual.accent),
            ink: color(style.colors.ink, usual.ink),
            muted: color(style.colors.muted, usual.muted),
            rule: color(style.colors.rule, usual.rule),
            tint: color(style.colors.tint, usual.tint),
            secret: color(style.colors.secret, usual.secret),
            font_size: style.font_size.map_or(usual.font_size, |size| size as f32),
        };
        Ok(Self { style, theme, fonts: fonts(style, folder)? })
    }
}

fn fonts(style: &Style, folder: &Folder) -> Result<Fonts, Diagnostic> {
    let paths: Vec<&Text> = style.font.iter().chain(&style.fallback_font).collect();
    let unusable = |path: &Text, message: String| Diagnostic::error(Code::BadValue, path.span, message);
    let read = |path: &Text| {
        let hint = "a font is named by its .ttf or .otf file, as in \"fonts/Cardo-Regular.ttf\"";
        pictures::read(folder, path).map_err(|message| unusable(path, message).hint(hint))
    };
    let read_all = |paths: &[Text]| paths.iter().map(read).collect::<Result<Vec<_>, _>>();
    Fonts::new(read_all(&style.font)?, read_all(&style.fallback_font)?)
        .map_err(|error| unusable(paths[error.index], error.message))
}
