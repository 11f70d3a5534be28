//! The fonts that are compiled in, which `build.rs` picks out.

macro_rules! fonts {
    ($($name:literal),*) => { [$(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".font"))),*] };
}

/// Four styles of Libertinus Serif; and DejaVu Sans Mono, which also has many symbols that the serif lacks.
pub static BUILT_IN: [&[u8]; 5] = fonts!["regular", "italic", "semibold", "semibold-italic", "monospace"];
