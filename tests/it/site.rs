//! The website and the Markdown tree, as a reader follows them.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::driver::{Folder, examples, small_campaign};

/// Each stretch of `text` from just after `start` to the next quotation mark.
fn quoted<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(|rest| rest.split('"').next().unwrap())
}

/// The addresses in a file, each with whether a browser loads it unasked.
fn addresses(name: &str, text: &str) -> Vec<(String, bool)> {
    let find = |start, loads| quoted(text, start).map(move |address| (address.replace("&amp;", "&"), loads));
    match name.rsplit('.').next().unwrap() {
        "html" | "svg" => {
            let head = text.split("</head>").next().filter(|head| head.len() < text.len()).unwrap_or_default();
            let in_head = quoted(head, " href=\"").map(|address| (address.to_owned(), true));
            in_head
                .chain(find(" href=\"", false))
                .chain(find(" action=\"", false))
                .chain(find(" src=\"", true))
                .chain(find(" data-growth=\"", true))
                .collect()
        }
        "css" => find("url(\"", true).collect(),
        "js" => find("\"url\":\"", false).collect(),
        "md" => (Parser::new_ext(text, Options::ENABLE_TABLES))
            .filter_map(|event| match event {
                Event::Start(Tag::Link { dest_url, .. }) => Some((dest_url.to_string(), false)),
                Event::Start(Tag::Image { dest_url, .. }) => Some((dest_url.to_string(), true)),
                _ => None,
            })
            .chain(find("<img src=\"", true))
            .collect(),
        _ => Vec::new(),
    }
}

/// The file that a relative path in the file `from` leads to; `None` if it leaves the folder.
fn resolve(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = from.split('/').collect();
    let name = parts.pop()?;
    for part in if path.is_empty() { name } else { path }.split('/') {
        if part == ".." { _ = parts.pop()? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}

/// Every address leads to something in the folder, and every page can be reached from the front page.
fn check_links(files: &BTreeMap<String, Vec<u8>>, front_page: &str) {
    let (mut reached, mut queue) = (BTreeSet::from([front_page.to_owned()]), vec![front_page.to_owned()]);
    while let Some(name) = queue.pop() {
        for (address, loads) in addresses(&name, &String::from_utf8_lossy(&files[&name])) {
            if ["http://", "https://", "mailto:"].iter().any(|scheme| address.starts_with(scheme)) {
                assert!(!loads, "{name} loads {address}");
                continue;
            }
            let address = percent_decode_str(&address).decode_utf8().unwrap();
            let (path, anchor) = address.split_once('#').unwrap_or((&address, ""));
            let target = resolve(&name, path).filter(|target| files.contains_key(target));
            let target = target.unwrap_or_else(|| panic!("{name}: {address} leads nowhere"));
            if !anchor.is_empty() && !target.ends_with(".md") {
                let mark =
                    anchor.strip_prefix("nameddest=").map_or(format!(" id=\"{anchor}\""), |name| format!("/{name}["));
                let has_anchor = String::from_utf8_lossy(&files[&target]).contains(&mark);
                assert!(has_anchor, "{name}: {address} has no such anchor");
            }
            // Search would find a page that nothing links to.
            if !name.ends_with(".js") && reached.insert(target.clone()) {
                queue.push(target);
            }
        }
    }
    let is_copy = |name: &str| reached.contains(&name.replace("chronicle/", "chronicle/entry-"));
    let orphans: Vec<_> = files
        .keys()
        .filter(|name| !reached.contains(*name) && !is_copy(name) && *name != "fonts/licence.txt")
        .collect();
    assert!(orphans.is_empty(), "nothing leads to {orphans:?}");
}

/// What a screen reader needs of a page.
fn check_outline(name: &str, page: &str) {
    assert_eq!((page.matches("<h1").count(), page.matches("<main").count()), (1, 1), "{name}");
    let ids: Vec<_> = quoted(page, " id=\"").collect();
    assert_eq!(ids.len(), ids.iter().collect::<BTreeSet<_>>().len(), "{name} has an id twice");
    for (start, label) in [("<img ", " alt=\""), ("<svg ", "><title")] {
        let mut tags =
            page.split(start).skip(1).map(|rest| format!(" {}", rest.split_inclusive('>').take(2).collect::<String>()));
        assert!(tags.all(|tag| tag.contains(label)), "{name} has a picture with no label");
    }
}

#[test]
fn every_link_of_every_example_leads_somewhere() {
    assert!(!examples().is_empty());
    for example in examples() {
        let folder = Folder::copy_of(&format!("campaigns/{example}"));
        for (command, out, front) in
            [("build", "out", "index"), ("build --gm", "out-gm", "index"), ("rules", "out/rules", "rules")]
        {
            folder.run(command).succeeds();
            let site = folder.files(&format!("{out}/html"));
            check_links(&site, &format!("{front}.html"));
            check_links(&folder.files(&format!("{out}/md")), &format!("{front}.md"));
            for (name, page) in site.iter().filter(|(name, _)| name.ends_with(".html")) {
                check_outline(&format!("{example}/{out}/{name}"), &String::from_utf8_lossy(page));
            }
        }
    }
}

#[test]
fn a_site_without_pdfs_offers_none() {
    let folder = small_campaign();
    folder.run("build --format html").succeeds();
    check_links(&folder.files("out/html"), "index.html");
    assert!(!folder.has("out/html/pdf") && !folder.read("out/html/downloads.html").contains(".pdf"));
}

#[test]
fn the_feed_lists_the_months_newest_first_at_the_sites_address() {
    let folder = small_campaign();
    folder.run("build --format html").succeeds();
    assert!(!folder.has("out/html/feed.xml"));

    folder.edit("campaign.toml", "[kingdom]", "[site]\nbase_url = \"https://example.org/realm\"\n[kingdom]");
    folder.edit("campaign.toml", "The long frost", "Frost & <fire>").run("build --format html").succeeds();
    let text = folder.read("out/html/feed.xml");
    let feed = usvg::roxmltree::Document::parse(&text).unwrap();
    let of_entries = |tag: &str| -> Vec<&str> {
        let entries = feed.descendants().filter(|node| node.has_tag_name("entry"));
        entries.map(|entry| entry.children().find(|node| node.has_tag_name(tag)).unwrap().text().unwrap()).collect()
    };
    assert_eq!(of_entries("id"), [2, 1].map(|turn| format!("https://example.org/realm/chronicle/00{turn}.html")));
    assert!(of_entries("title")[0].contains("Frost & <fire>"));
    assert_eq!(of_entries("updated"), ["2026-03-14T12:00:01Z", "2026-03-14T12:00:00Z"]);

    folder.run("build --format html --gm").succeeds();
    assert!(!folder.has("out-gm/html/feed.xml"));
}

#[test]
fn the_sites_address_must_be_one() {
    for address in [
        "example.org/realm",
        "javascript://x",
        "https://",
        "https:///x",
        "https://example.org/my realm",
        "https://a.org/?p",
    ] {
        let folder = small_campaign();
        folder.edit(
            "campaign.toml",
            "[kingdom]",
            &format!("[site]\nbase_url = \"{address}\" # error: bad-value\n[kingdom]"),
        );
        folder.check_marks();
    }
}

#[test]
fn the_style_reaches_the_site_without_a_template() {
    let folder = small_campaign();
    let font = typst_assets::fonts().last().unwrap();
    let style = "[style]\ncolors = { accent = \"navy\" }\nfont = \"fonts/own.ttf\"\n[kingdom]";
    folder.write("fonts/own.ttf", font).edit("campaign.toml", "[kingdom]", style).run("build --format html").succeeds();
    assert!(folder.read("out/html/style.css").contains("--accent: #000080;"));
    assert!(folder.files("out/html/fonts").values().eq([font]));
}
