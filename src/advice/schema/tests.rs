use std::collections::BTreeSet;

use super::*;
use crate::campaign::Loaded;
use crate::source::{Code, Node, Sources};

/// Finds each table with fixed keys, with one way to reach it from the top.
fn tables<'a>(root: &'a Value, at: &'a Value, path: &[&'a str], found: &mut Vec<(Vec<&'a str>, &'a Value)>) {
    let at = at["$ref"].as_str().map_or(at, |name| root.pointer(&name[1..]).unwrap());
    if at["patternProperties"].get(UNUSUAL_KEY).is_some() {
        if found.iter().any(|(_, seen)| std::ptr::eq(*seen, at)) {
            return;
        }
        found.push((path.to_vec(), at));
    }
    at["anyOf"].as_array().into_iter().flatten().for_each(|choice| tables(root, choice, path, found));
    let others = at.get("additionalProperties").map(|value| ("x", value));
    for (key, value) in at["properties"].as_object().into_iter().flatten().map(|(k, v)| (&**k, v)).chain(others) {
        tables(root, value, &[path, &[key]].concat(), found);
    }
}

/// Offers every table every key that any table has: the reader must refuse just those that the schema does.
#[test]
fn the_schema_has_the_keys_that_the_reader_takes() {
    let content = Loaded::from_text("rules = 'ultimate-rulership'\n[kingdom]").content.unwrap();
    let (schema, mut found) = (schema(&content), Vec::new());
    tables(&schema, &schema, &[], &mut found);
    assert!(found.len() > 80, "only {} tables were found", found.len());
    let keys_of = |table: &Value| table["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    let mut all: BTreeSet<String> = found.iter().flat_map(|(_, table)| keys_of(table)).collect();
    // Layering takes these two out before anything is read.
    all.retain(|key| key != "remove" && key != "replace");

    for (path, table) in &found {
        let (is_house, mut sources, mut reader) =
            (path.first() == Some(&"house"), Sources::default(), content.reader());
        let prefix: String = path[usize::from(is_house)..].iter().map(|key| format!("{key:?}.")).collect();
        let file = sources.add("", None, all.iter().map(|key| format!("{prefix}{key} = true\n")).collect::<String>());
        let tree = Node::parse(&sources, file).unwrap();
        if is_house {
            drop(Rules::read(&tree, &mut reader))
        } else {
            drop(Campaign::read(&tree, &mut reader))
        }
        let unknown = reader.diagnostics.iter().filter(|problem| problem.code == Code::UnknownKey);
        let refused: BTreeSet<String> =
            unknown.map(|problem| sources.text(file)[problem.span.range()].into()).collect();
        // In house rules, layering takes `hidden` out as well.
        let taken = all.iter().filter(|&key| !refused.contains(key) || is_house && key == "hidden");
        assert_eq!(taken.cloned().collect::<BTreeSet<_>>(), &keys_of(table) & &all, "at {path:?}");
        let properties = table["properties"].as_object().unwrap();
        let is_told = |key: &&String| properties[*key]["description"].as_str().is_some_and(|help| !help.is_empty());
        assert_eq!(
            properties.keys().find(|key| all.contains(*key) && !(is_told(key) || is_house && *key == "hidden")),
            None,
            "no description at {path:?}"
        );
    }
}
