//! Between paths and `file:` URIs. It works on text, so that Windows' forms are tested everywhere.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `None` for what is not a file, such as an untitled text or an old version from Git.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    decode(&uri.0, cfg!(windows)).map(PathBuf::from)
}

pub fn from_path(path: &Path) -> Uri {
    Uri(encode(&path.to_string_lossy(), cfg!(windows)))
}

fn decode(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    match (host, is_windows) {
        ("" | "localhost", false) => path.starts_with('/').then(|| path.to_owned()),
        (_, false) => None,
        ("" | "localhost", true) => Some(path.strip_prefix('/')?.replace('/', "\\")),
        (drive, true) if drive.ends_with(':') => Some(format!("{drive}{path}").replace('/', "\\")),
        (_, true) => Some(format!("//{host}{path}").replace('/', "\\")),
    }
}

fn encode(path: &str, is_windows: bool) -> String {
    let path = match is_windows.then(|| path.replace('\\', "/").replacen("//?/UNC/", "//", 1).replacen("//?/", "", 1)) {
        Some(share) if share.starts_with("//") => share,
        Some(drive) => format!("///{drive}"),
        None => format!("//{path}"),
    };
    format!("file:{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_spells_a_windows_path_in_its_own_way() {
        for uri in
            ["file:///c%3A/My%20K%C3%B6nig/a.toml", "file:///c:/My%20K%c3%b6nig/a.toml", "file://c:/My König/a.toml"]
        {
            assert_eq!(decode(uri, true).unwrap(), r"c:\My König\a.toml");
        }
        assert_eq!(decode("file://nas/games/a.toml", true).unwrap(), r"\\nas\games\a.toml");
        assert_eq!(encode(r"\\?\C:\My König\#1.toml", true), "file:///C:/My%20K%C3%B6nig/%231.toml");
        assert_eq!(encode(r"\\?\UNC\nas\games\a.toml", true), "file://nas/games/a.toml");
    }

    #[test]
    fn only_a_file_of_this_computer_has_a_path() {
        assert_eq!(decode("file:/a%20b/100%25.toml", false).unwrap(), "/a b/100%.toml");
        assert_eq!(encode("/a b/100%.toml", false), "file:///a%20b/100%25.toml");
        for uri in
            ["untitled:Untitled-1", "git:/a.toml", "file://nas/a.toml", "file:a.toml", "file://", "file:///%FF", ""]
        {
            assert_eq!(decode(uri, false), None, "{uri}");
        }
    }
}
