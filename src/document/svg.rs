//! Reads the shapes of an SVG, unless its shorthands would unfold beyond all measure.

use std::collections::HashMap;

use usvg::roxmltree::{Document, Node, ParsingOptions};

const MAX_FILE: usize = 2 << 20;
/// With every entity and every reused shape written out.
const MAX_UNFOLDED: usize = 8 << 20;
const MAX_DEPTH: u32 = 64;
/// What an element counts for, beside its attributes.
const ELEMENT: usize = 40;
const LEFT_OUT: &str =
    "text, markers and embedded pictures in an SVG are left out; convert them to paths, or save it as a PNG";
const NOT_PRINTED: &str =
    "an SVG whose mask is more than one plain white shape is left out of the PDFs; save it as a PNG";

/// The shapes, and a warning if something was left out.
pub fn read(bytes: &[u8]) -> Result<(usvg::Tree, Option<&'static str>), String> {
    if bytes.len() > MAX_FILE {
        return Err(format!("an SVG may be at most {} MB", MAX_FILE >> 20));
    }
    let text = String::from_utf8_lossy(bytes);
    check_entities(&text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let xml = Document::parse_with_options(&text, options).map_err(|error| error.to_string())?;
    let mut by_id: HashMap<&str, Vec<Node>> = HashMap::new();
    for (id, node) in xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        by_id.entry(id).or_default().push(node);
    }
    unfold(xml.root_element(), &by_id, 0, &mut 0)?;

    // A marker is copied to every corner of a path, and may hold paths with markers.
    let (mut plain, mut copied) = (String::new(), 0);
    for marker in xml.descendants().filter(|node| node.has_tag_name("marker")).map(|node| node.range()) {
        plain.push_str(text.get(copied..marker.start).unwrap_or_default());
        copied = copied.max(marker.end);
    }
    plain.push_str(&text[copied..]);
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { max_depth: MAX_DEPTH, ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(&plain, &options, &usvg::Resolvers { image_href }).map_err(|e| e.to_string())?;
    let is_left_out = |node: Node| ["text", "marker", "image"].contains(&node.tag_name().name());
    let warning = (!can_print(&tree)).then_some(NOT_PRINTED).or(xml.descendants().any(is_left_out).then_some(LEFT_OUT));
    Ok((tree, warning))
}

/// Whether each mask is as good as a clip. If not, no part is safe to print: what is masked may be a secret, or the
/// fog that covers one.
pub fn can_print(tree: &usvg::Tree) -> bool {
    tree.masks().iter().all(|mask| mask.mask().is_none() && is_one_shape(mask.root(), mask.kind()))
}

/// Whether a mask's contents let everything through one outline, and nothing elsewhere.
fn is_one_shape(group: &usvg::Group, kind: usvg::MaskType) -> bool {
    let is_clear = |fill: &usvg::Fill| {
        let usvg::Paint::Color(colour) = fill.paint() else { return false };
        fill.opacity() == usvg::Opacity::ONE && (kind == usvg::MaskType::Alpha || *colour == usvg::Color::white())
    };
    !group.should_isolate()
        && match group.children() {
            [usvg::Node::Group(inner)] => is_one_shape(inner, kind),
            [usvg::Node::Path(path)] => {
                path.is_visible() && path.stroke().is_none() && path.fill().is_some_and(is_clear)
            }
            _ => false,
        }
}

/// The shapes as a file, without those that cannot be seen, and with numbers for ids.
///
/// An editor makes ids from the names of layers, and usvg writes them out with only their quotes escaped.
pub fn write(tree: &usvg::Tree) -> String {
    let written = tree.to_string(&usvg::WriteOptions::default());
    let mut numbers = HashMap::new();
    let mut rename = |id: &str| {
        let next = numbers.len();
        format!("i{}", numbers.entry(id.to_owned()).or_insert(next))
    };
    let (mut svg, mut pieces) = (String::new(), written.split('"'));
    while let Some(markup) = pieces.next() {
        svg.push_str(markup);
        let Some(value) = pieces.next() else { break };
        let value = if markup.ends_with(" id=") {
            rename(value)
        } else if markup.ends_with("href=") {
            format!("#{}", rename(value.strip_prefix('#').unwrap_or(value)))
        } else if let Some(ids) = value.strip_prefix("url(#").and_then(|ids| ids.strip_suffix(')')) {
            ids.split(") url(#").map(|id| format!("url(#{})", rename(id))).collect::<Vec<_>>().join(" ")
        } else {
            value.to_owned()
        };
        svg.extend(["\"", &value, "\""]);
    }
    // Each path is one line.
    svg.split_inclusive('\n')
        .filter(|line| !(line.contains("<path ") && line.contains(r#" visibility="hidden""#)))
        .collect()
}

fn too_large() -> String {
    format!("with all that it repeats written out, it is over the limit of {} MB", MAX_UNFOLDED >> 20)
}

/// Illustrator declares a few short entities, for addresses and styles.
fn check_entities(text: &str) -> Result<(), String> {
    let uses = text.matches('&').count();
    for (start, _) in text.match_indices("<!ENTITY") {
        let Some(quote) = text[start..].find(['"', '\'']).map(|at| start + at) else { break };
        let value = text[quote + 1..].split(&text[quote..=quote]).next().unwrap_or_default();
        if value.contains(['&', '<']) || text[start + 1..quote].contains('<') {
            return Err("an entity in an SVG may hold only plain text".into());
        }
        if value.len().saturating_mul(uses) > MAX_UNFOLDED {
            return Err(too_large());
        }
    }
    Ok(())
}

/// Adds to `size` that of an element, with all that it holds or refers to.
fn unfold(node: Node, by_id: &HashMap<&str, Vec<Node>>, depth: u32, size: &mut usize) -> Result<(), String> {
    *size += ELEMENT + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
    if *size > MAX_UNFOLDED {
        return Err(too_large());
    }
    if depth > MAX_DEPTH {
        return Err(format!("it is over the limit of {MAX_DEPTH} shapes within one another"));
    }
    let references = node.attributes().filter(|attribute| match attribute.name() {
        "href" => !node.has_tag_name("a"),
        _ => attribute.value().contains("url("),
    });
    let ids = references.flat_map(|attribute| attribute.value().split('#').skip(1));
    let targets = ids.filter_map(|id| by_id.get(id.split([')', '"', '\'', ' ']).next()?)).flatten().copied();
    node.children().filter(Node::is_element).chain(targets).try_for_each(|inner| unfold(inner, by_id, depth + 1, size))
}
