//! Tests of templates, stories and images.

use std::sync::Arc;

use serde_json::json;
use tera::Context;

use super::*;

fn figures() -> Context {
    Context::from_serialize(&json!({ "kingdom": { "name": "*Vale*", "treasury": 1250, "towns": ["A", "B", "C"] } }))
        .unwrap()
}

fn run(template: &str) -> Result<Document, TemplateError> {
    Templates::load(&[("page.md", template)], &[])?.document("page.md", "page", &figures(), &Parts::default())
}

fn story(text: &str) -> (Story, Vec<StoryError>) {
    Story::render(text, &figures(), &|path, _| Err(format!("no {path}")))
}

/// The text at fault, the message and the help of a story's only error.
fn fault(text: &str) -> (&str, String, String) {
    let [error] = <[StoryError; 1]>::try_from(story(text).1).unwrap();
    (&text[error.range], error.message, error.help.unwrap_or_default())
}

#[test]
fn filters_write_figures_as_a_sheet_does() {
    let template = "{{ 3 | signed }} {{ 0 | signed }} {{ (-1200) | signed }} {{ 1234567 | thousands }} {{ 112 | ordinal }} \
        {{ 22 | ordinal }} {{ 1 | plural(one='hex', many='hexes') }} {{ 0 | plural(one='lot') }}; \
        {{ kingdom.towns | and_list }}; {{ ['*x*', 'y'] | and_list(word='or') }}; {{ ['*x*' | safe, '*y*'] | and_list }}";
    let expected = "+3 +0 −1,200 1,234,567 112th 22nd 1 hex 0 lots; A, B and C; *x* or y; x and *y*";
    assert_eq!(run(template).unwrap().plain_text(), expected);
}

#[test]
fn an_override_replaces_the_template_of_its_name() {
    let built_in = [("page.md", "# A {% include 'part.md' %}"), ("part.md", "built-in")];
    let templates = Templates::load(&built_in, &[("part.md".to_owned(), "\u{feff}own".to_owned())]).unwrap();
    assert_eq!(templates.document("page.md", "page", &figures(), &Parts::default()).unwrap().title, "A own");
}

#[test]
fn a_template_error_has_its_line() {
    for template in ["Fine\n\n{{ kingdom.treasure }}", "Fine\n\n{% if %}", "Fine\n\n{{ 1 | sined }}"] {
        let error = run(template).unwrap_err();
        assert_eq!((error.template.as_str(), error.line), ("page.md", Some(3)), "{error}");
    }
}

#[test]
fn a_faulty_directive_is_quoted() {
    for (template, message) in [
        ("::: panel\nText", "the closing `:::` is missing, in `::: panel`"),
        (":::", "a `:::` closes nothing"),
        ("::: panel titel=\"A\"\n:::", "`panel` takes no argument `titel`, in `::: panel titel=\"A\"`"),
        (":: lines count=many", "`count` must be a whole number from 0 to 100, in `:: lines count=many`"),
        (":: figure id=map", "this page has no figure `map`, in `:: figure id=map`"),
        ("::: columns\nText\n:::", "only `column` directives and then `:::` may follow, in `::: columns`"),
    ] {
        assert_eq!(run(template).unwrap_err().message, message);
    }
}

#[test]
fn indentation_and_line_endings_do_not_matter() {
    let document = run("::: keep\r\n    <box>\r\n    **Done**\r\n:::\r\n").unwrap();
    let [Block::Group(Manner::Keep, blocks)] = document.blocks.as_slice() else { panic!("{document:?}") };
    let [Block::Paragraph(content)] = blocks.as_slice() else { panic!("{blocks:?}") };
    let done = Inline::Styled(Style::Strong, vec![Inline::Text("Done".into())]);
    assert_eq!(content, &[Inline::TickBox { checked: false }, Inline::Text(" ".into()), done]);
}

#[test]
fn headings_get_distinct_anchors() {
    let document = run("# Stag's Rise\n## Land\n## Land\n## Land 1").unwrap();
    let anchors: Vec<&str> = document.headings(Format::Html).iter().map(|heading| heading.anchor.as_str()).collect();
    assert_eq!(anchors, ["stags-rise", "land", "land-1", "land-1-1"]);
}

#[test]
fn a_story_shows_its_figures_as_text() {
    let text = "{{ kingdom.name }} has {{kingdom.treasury|thousands}} BP, {{ 'rich' if kingdom.treasury > 9 else 'poor' }}. \
        `{{ kingdom.name }}` \\{{ not this }} {# nor this #}";
    let (story, errors) = story(text);
    assert_eq!(errors, []);
    assert_eq!(story.plain_text(), "*Vale* has 1,250 BP, rich. *Vale* {{ not this }} {# nor this #}");
}

#[test]
fn a_typo_in_a_story_is_pointed_at() {
    let (at, message, help) = fault("Déjà {{ kingdom.name }} holds {{ kingdom.tresury + 1 }}.");
    assert_eq!(
        (at, &*message, &*help),
        ("tresury", "there is no figure `kingdom.tresury`", "did you mean `treasury`?")
    );
    assert_eq!(fault("{{ kingdon.name }}").2, "did you mean `kingdom`?");
    assert_eq!(fault("{{ kingdom }}").1, "`kingdom` is a group of figures");
    assert_eq!(fault("a {{ kingdom.name } b").0, "{{");
    assert_eq!(fault("{{ kingdom.name }} ![x](lost.png)").0, "![x](lost.png)");
}

#[test]
fn a_story_is_not_a_program() {
    for (text, at) in [
        ("{% include 'page.md' %}", "{%"),
        ("{{ range(end=99999) }}", "range"),
        ("{{ [x for x in kingdom.towns] }}", "for"),
        ("{{ 'aa' | replace(from='a', to='aaaa') }}", "replace"),
        ("{{ '*' | safe }}", "safe"),
        ("{{ 9 ** 999999 }}", "{{ 9 ** 999999 }}"),
        ("{{ 1 / 0 }}", "{{ 1 / 0 }}"),
    ] {
        assert_eq!(fault(text).0, at);
    }
    assert_eq!(fault(&"{{ 1 }}".repeat(600)).1, "a story may have at most 500 placeholders");
}

#[test]
fn a_story_cannot_reach_the_page_around_it() {
    let mut parts = Parts::default();
    parts.add_story("s", story("# Top\n:::\n:: page-break\n\n```\nnever closed").0);
    let templates = Templates::load(&[("page.md", "::: keep\n:: story id=s\n:::\n# After")], &[]).unwrap();
    let document = templates.document("page.md", "page", &figures(), &parts).unwrap();
    assert_eq!(document.plain_text(), "Top ::: :: page-break never closed After");
    let levels: Vec<u8> = document.headings(Format::Html).iter().map(|heading| heading.level).collect();
    assert_eq!(levels, [2, 1]);
}

#[test]
fn only_relative_images_reach_the_loader() {
    let loader = |path: &str, _| -> Result<Arc<Image>, String> { panic!("asked for {path}") };
    let (_, errors) = Story::render("![a](https://example.org/a.png) ![b](/b.png) ![c](C:/c.png)", &figures(), &loader);
    assert_eq!(errors.iter().filter(|error| error.warning).count(), 3);
}

#[test]
fn an_svg_keeps_only_its_shapes() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="alert(1)"><script>alert(2)</script>
        <image href="Cargo.toml" width="9" height="9"/><a href="javascript:alert(3)"><rect width="9" height="9"/></a></svg>"#;
    let image = Image::decode("art/My Arms.SVG", svg.into()).unwrap();
    let clean = String::from_utf8_lossy(&image.bytes);
    assert!(clean.contains("<path") && !clean.contains("alert") && !clean.contains("<image"), "{clean}");
    assert!(!image.file.contains("arms") && image.warning.is_some());
    assert_eq!(image.size, (30.0, 15.0));
}

#[test]
fn a_broken_or_huge_image_is_refused_by_name() {
    let png = |width: u32, height: u32| {
        let mut bytes = Vec::new();
        ::image::GrayImage::new(width, height)
            .write_to(&mut std::io::Cursor::new(&mut bytes), ::image::ImageFormat::Png)
            .unwrap();
        bytes
    };
    let refusal = |bytes: Vec<u8>| Image::decode("a.png", bytes).unwrap_err();
    assert_eq!(
        refusal(b"BM".to_vec()),
        "the image `a.png` cannot be used: it is not a PNG, JPEG, WebP, GIF or SVG file; save it as one of those"
    );
    assert!(refusal(png(50, 50)[..50].to_vec()).starts_with("the image `a.png` cannot be used"));
    assert!(refusal(png(10_000, 7001)).contains("more than 70 million pixels"));
}

#[test]
fn the_examples_in_the_manual_work() {
    let manual = [include_str!("../../book/src/stories.md"), include_str!("../../book/src/directives.md")]
        .concat()
        .replace('\r', "");
    let examples: Vec<&str> =
        manual.split("```markdown\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(story(examples[0]).0.plain_text().contains("1,250 BP"));
    assert!(run(examples[1]).unwrap().plain_text().contains("We hold 1250 BP"));
    let filters: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("| `{{")?.split_once("` | ")).collect();
    assert_eq!(filters.len(), 7);
    for (expression, printed) in filters {
        assert_eq!(story(&format!("{{{{{}", expression.replace("\\|", "|"))).0.plain_text() + " |", printed);
    }
}
