//! Ways to show a picture that Markdown lacks, written anew as Markdown.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::escape::escaped;
use super::tree::{POINTS_PER_PIXEL, Width};

/// Before a path, it asks for that file in whichever folder has it.
pub const ANYWHERE: &str = "**/";
const EXTENSIONS: [&str; 6] = [".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif"];
const MAX_PATH: usize = 300;

fn is_picture(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    EXTENSIONS.iter().any(|extension| path.ends_with(extension))
}

/// What is inside Obsidian's `![[ford.png|The ford|300]]` as an image, unless it names a note or the like.
pub fn as_image(inside: &str) -> Option<String> {
    // In a table the bar is written `\|`.
    let inside = inside.replace("\\|", "|");
    let file = inside.split(['|', '#']).next().map(str::trim).filter(|file| is_picture(file))?;
    let options = inside.find('|').map_or("", |bar| &inside[bar..]);
    // The file's name is no label, since it may give a secret away.
    let label = match options.strip_prefix('|') {
        Some(label) if !sized(options).0.is_empty() => label.trim(),
        _ => options,
    };
    Some(format!("![{}]({ANYWHERE}{})", escaped(label), utf8_percent_encode(file, NON_ALPHANUMERIC)))
}

/// The words and the width of `The ford|300` or `The ford|300x200`. A picture keeps its shape, so the height is not used.
pub fn sized(alt: &str) -> (&str, Width) {
    let split = alt.rsplit_once('|').and_then(|(words, size)| {
        let (width, height) = size.trim().split_once('x').unwrap_or((size.trim(), "1"));
        let pixels = width.parse::<u16>().ok().filter(|&pixels| pixels > 0 && height.parse::<u16>().is_ok())?;
        Some((words.trim(), Width::Wanted(f32::from(pixels) * POINTS_PER_PIXEL)))
    });
    split.unwrap_or((alt, Width::Natural))
}

/// The picture's path that `address` starts with, if it has a space, at which Markdown would give up.
pub fn spaced_path(address: &str) -> Option<&str> {
    let line = address[..address.floor_char_boundary(MAX_PATH)].split(['\n', '<', '>', '"', '[']).next()?;
    let ends = line.match_indices([')', ' ']).map(|(end, _)| line.split_at(end));
    let mut paths = ends.filter(|(path, after)| after.starts_with(')') || is_before_title(&address[path.len()..]));
    let (path, _) = paths.find(|(path, _)| is_picture(path))?;
    // Beyond a bracket that closes the address, it is other text.
    let is_one = path.matches('(').count() == path.matches(')').count()
        && path.find(')').is_none_or(|close| path[..close].contains('('));
    (is_one && path.trim().contains(' ')).then_some(path)
}

fn is_before_title(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(['"', '\'', ')'])
}
