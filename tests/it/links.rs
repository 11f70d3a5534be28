//! Every relative link of the README and the book leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::driver::{Folder, repository};

/// The anchors of a page's headings, as GitHub and mdBook both make them.
fn anchors(page: &str) -> Vec<String> {
    let (mut found, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let anchor = heading.to_lowercase().replace(' ', "-");
                found.push(anchor.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', ""));
            }
            _ => {}
        }
    }
    found
}

fn broken_links(page: &Path) -> Vec<String> {
    let resolves = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
        target.exists()
            && (anchor.is_empty() || anchors(&fs::read_to_string(target).unwrap()).iter().any(|known| known == anchor))
    };
    let text = fs::read_to_string(page).unwrap();
    let links = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    // On GitHub a file is at REPOSITORY/blob/BRANCH/PATH, so this leads to the releases of any copy of the project.
    let depth = page.strip_prefix(repository("")).map_or(0, |path| path.components().count());
    let releases = format!("{}releases/latest", "../".repeat(depth + 1));
    links.filter(|link| !link.contains("://") && *link != releases && !resolves(link)).collect()
}

#[test]
fn every_link_of_the_manual_resolves() {
    let chapters = fs::read_dir(repository("book/src")).unwrap().map(|entry| entry.unwrap().path());
    let pages = chapters.filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let broken: Vec<String> = pages
        .chain(["README.md", "CHANGELOG.md", "NOTICE.md"].map(repository))
        .flat_map(|page| broken_links(&page).into_iter().map(move |link| format!("{}: {link}", page.display())))
        .collect();
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

#[test]
fn a_missing_file_or_heading_is_caught() {
    let folder = Folder::empty();
    folder.write("a.md", "# What’s `new`?\n[1](#whats-new) [2](a.md#old) ![3](b.png) [4](https://example.org)");
    assert_eq!(broken_links(&folder.path("a.md")), ["a.md#old", "b.png"]);
}
