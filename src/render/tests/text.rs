use pulldown_cmark::{Event, Parser};

use super::*;
use crate::render::{html, markdown};

const NAMES: [&str; 8] = [
    "*A|B* <x> {{y}} ../z",
    "::: secret",
    "1. # - [a](b) ![c](d)",
    "\"q\" &amp; &#42; \\",
    "`x` ~~y~~ __z__ <blank>",
    "--- ===",
    "> a \\| b",
    "+ x",
];

/// Every place that a template can put a value, each between two markers.
const PLACES: [&str; 14] = [
    "{{ name }}",
    "a **{{ name }}** b",
    "# {{ name }}",
    "- {{ name }}",
    "> {{ name }}",
    "|a|b|\n|-|-|\n|{{ name }}|c|",
    "[{{ name }}](doc:kingdom)",
    "<small>{{ name }}</small>",
    "::: panel title=\"{{ name }}\"\nx\n:::",
    "::: stats\n:: stat label=\"a\" value=\"{{ name }}\"\n:::",
    "::: cards\n::: card title=\"a\" note=\"{{ name }}\"\n:::\n:::",
    "::: masthead\n# {{ name }}\n:::",
    ":: figure id=arms caption=\"{{ name }}\"",
    ":: story id=story",
];

/// What a reader of the rendered Markdown sees as text.
fn shown(markdown: &str) -> String {
    let options = pulldown_cmark::Options::ENABLE_TABLES | pulldown_cmark::Options::ENABLE_STRIKETHROUGH;
    let texts = Parser::new_ext(markdown, options).map(|event| match event {
        Event::Text(text) => text.to_string(),
        _ => "¶".to_owned(),
    });
    texts.collect()
}

#[test]
fn a_name_is_text_in_every_place_and_format() {
    for (name, place) in NAMES.iter().flat_map(|name| PLACES.map(|place| (name, place))) {
        let document = try_document("page", place, name, "{{ name }}").unwrap();
        let markdown = markdown::write(&document, None);
        assert!(shown(&markdown).contains(name), "{name} in {place}:\n{markdown}");
        assert!(html::write(&document).contains(&html::escape(name)), "{name} in {place}");
        assert!(page_texts(&typeset(&[&document], None))[0].contains(&squeezed(name)), "{name} in {place}");
    }
}

#[test]
fn links_between_documents_are_relative_in_each_format() {
    let document =
        document("[a](doc:kingdom) [b](doc:chronicle/002#the-end) [c](doc:chronicle/001#top) [d](<a b.txt>)");
    let expected = "[a](../kingdom.md) [b](002.md#the-end) [c](#top) [d](a%20b.txt)\n";
    assert_eq!(markdown::write(&document, None), expected);
    let expected = r##"<p><a href="../kingdom.html">a</a> <a href="002.html#the-end">b</a> <a href="#top">c</a>"##;
    assert!(html::write(&document).starts_with(expected));
}

#[test]
fn a_story_has_no_html_and_no_strange_links() {
    let story = "<script>alert(1)</script>\n\n<b onclick=x>b</b> <box> [a](javascript:x) [b](JaVa&#9;script:x) [c](//host) \
        [d](doc:secret) [e](file:///etc) [f](\\\\\\\\host) <data:x> [g](HTTPS://example.org) ![h](https://example.org/h.png)";
    let page = html::write(&try_document("page", ":: story id=story", "", story).unwrap());
    assert_eq!(page.matches("href").count(), 2, "{page}");
    assert_eq!(page.matches('<').count(), 10, "a div, two paragraphs and two links: {page}");
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;"));
}

#[test]
fn markdown_flattens_the_layout() {
    let template = "# Realm\n::: columns\n::: column\n::: panel title=\"Land\" note=\"claimed\"\n::: table total\n\
        | Kind | Hexes |\n|---|--:|\n| Hills | 4 |\n| All | 4 |\n:::\n:::\n:::\n:::\n\
        ::: panel title=\"Notes\"\n:: lines count=3\n:::\n::: secret\nOne<br>two\n:::\n::: only pdf html\nNo\n:::";
    let expected = "> **GM**\n\n# Realm\n\n## Land\n\n*claimed*\n\n| Kind    | Hexes |\n| ------- | ----: |\n\
        | Hills   |     4 |\n| **All** | **4** |\n\n> **Secret**\n>\n> One\\\n> two\n";
    assert_eq!(markdown::write(&document(template), Some("GM")), expected);
}

#[test]
fn markdown_keeps_nested_lists_and_code() {
    let source = "1. One\n   - ``a`b`` and\n   - c\n2. Two\n\n````\n```\n````\n";
    assert_eq!(markdown::write(&document(source), None), source.replace("``a`b``", "`` a`b ``"));
}

#[test]
fn every_html_element_of_the_specimen_is_closed() {
    let page = html::write(&document(SPECIMEN));
    let mut open = Vec::new();
    for tag in page.split('<').skip(1).filter_map(|rest| rest.split([' ', '>']).next()) {
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None if ["br", "hr", "img", "col"].contains(&tag) => {}
            None => open.push(tag),
        }
    }
    assert!(open.is_empty());
    assert!(page.contains(r#"<img src="../images/"#) && page.contains(r#"<h2 class="panel-title">Council</h2>"#));
}
