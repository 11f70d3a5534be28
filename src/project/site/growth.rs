//! The scripts that a page loads when its reader first moves a picture's slider.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use crate::document::Document;
use crate::draw::Scene;
use crate::project::publication::Files;
use crate::render::{html, link};
use crate::report::Page;

#[derive(Serialize)]
struct Growth<'a> {
    steps: Vec<Step<'a>>,
    svg: String,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'a str,
    /// From the script's own address.
    url: Option<String>,
}

pub(super) fn files(pages: &[&(Page, Document)]) -> Files {
    // A manor's page shows its villages too, without their growth.
    let scenes = pages.iter().flat_map(|(_, document)| document.scenes()).filter(|(_, scene)| scene.growth.is_some());
    let scenes: BTreeMap<&str, &Scene> = scenes.collect();
    let file = |(id, scene): (&str, &Scene)| {
        let (name, steps) = (html::growth_file(id), scene.growth.iter().flat_map(|growth| &growth.steps));
        let url = |document: &str| (!document.is_empty()).then(|| link::relative(&name, &format!("{document}.html")));
        let steps = steps.map(|step| Step { name: &step.name, url: url(&step.document) }).collect();
        let growth = serde_json::to_string(&Growth { svg: scene.growth_svg()?, steps }).ok()?;
        Some((name, format!("document.currentScript.growth = {growth};\n").as_bytes().into()))
    };
    scenes.into_par_iter().filter_map(file).collect()
}
