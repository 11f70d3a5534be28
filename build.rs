//! Lists the files in `src/rules/sets`, so that adding a rule set takes no Rust, and picks out the fonts.

use std::path::Path;
use std::{env, fs, io};

/// The places, among the 17 fonts of `typst-assets`, of the five that `src/draw/fonts.rs` compiles in.
const FONTS: [(&str, usize); 5] =
    [("regular", 0), ("italic", 2), ("semibold", 4), ("semibold-italic", 5), ("monospace", 16)];

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let out = Path::new(&out);
    for (name, place) in FONTS {
        fs::write(out.join(format!("{name}.font")), typst_assets::fonts().nth(place).ok_or(io::ErrorKind::NotFound)?)?;
    }

    let folder = "src/rules/sets";
    println!("cargo::rerun-if-changed={folder}");
    let mut names: Vec<String> = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().to_str().and_then(|file| file.strip_suffix(".toml")).map(String::from));
    }
    names.sort();
    let row = |name: &String| {
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{name}.toml\"))),")
    };
    fs::write(out.join("rule_sets.rs"), format!("&[{}]", names.iter().map(row).collect::<String>()))
}
