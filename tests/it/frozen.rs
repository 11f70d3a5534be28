//! Campaigns and rule files of each released format still open whole, with the figures that they had.

use std::fs;

use serde_json::Value;

use crate::driver::{Folder, repository};

/// The paths of what `now` has lost or changed. It may have further fields.
fn differences(then: &Value, now: &Value, path: &str) -> Vec<String> {
    match (then, now) {
        (Value::Object(fields), _) => {
            fields.iter().flat_map(|(key, old)| differences(old, &now[key], &format!("{path}.{key}"))).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs.flat_map(|(at, (old, new))| differences(old, new, &format!("{path}.{at}"))).collect()
        }
        _ if then == now => Vec::new(),
        _ => vec![format!("{path} was {then}, and is {now}")],
    }
}

#[test]
fn every_frozen_campaign_has_its_figures_and_once_kept_no_error() {
    let mut count = 0;
    for entry in fs::read_dir(repository("tests/frozen/format-1")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let folder = Folder::copy_of(&format!("tests/frozen/format-1/{name}"));
        let figures: Value = serde_json::from_str(&folder.read("figures.json")).unwrap();
        // A corrected rule may find fault with a month. No `allow` waives a missing roll, so no new die is needed.
        folder.run("keep").succeeds();
        assert_eq!(folder.errors(), [""; 0], "{name}");
        assert!(folder.diagnostics().iter().all(|found| found["code"] != "open-turn"), "{name}");
        assert_eq!(differences(&figures, &folder.show(), &name), [""; 0]);
        count += 1;
    }
    assert!(count >= 12, "a frozen campaign is never taken away");
}

#[test]
fn a_lost_field_or_a_changed_figure_is_a_difference_and_a_new_field_is_not() {
    let [then, now] = [r#"{"a": 1, "b": [{"c": 2}], "d": 3}"#, r#"{"a": 1, "b": [{"c": 4}], "e": 5}"#]
        .map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_eq!(differences(&then, &now, ""), [".b.0.c was 2, and is 4", ".d was 3, and is null"]);
}
