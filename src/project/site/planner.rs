//! The planner's script, style sheet and engine, which `web/build` makes.

use crate::project::publication::Files;

#[cfg(feature = "planner")]
pub fn built_in() -> Files {
    macro_rules! files {
        ($($name:literal),*) => {
            [$(($name.to_owned(), include_bytes!(concat!("../../../web/dist/planner/", $name))[..].into())),*]
        };
    }
    static FILES: std::sync::LazyLock<Files> =
        std::sync::LazyLock::new(|| files!["planner.js", "planner.css", "engine.js"].into());
    FILES.clone()
}

#[cfg(not(feature = "planner"))]
pub fn built_in() -> Files {
    Files::new()
}
