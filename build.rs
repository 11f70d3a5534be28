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

    // Windows gives the main thread 1 or 2 MB of stack, and other systems the 8 MB that the limits on nesting allow for.
    match (env::var("CARGO_CFG_TARGET_OS").as_deref(), env::var("CARGO_CFG_TARGET_ENV").as_deref()) {
        (Ok("windows"), Ok("msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20),
        (Ok("windows"), _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{}", 8 << 20),
        _ => {}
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
