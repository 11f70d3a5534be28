//! The keys that a table takes.

use super::{Completion, CompletionKind, Typing, values};
use crate::advice::schema::HOUSE_FLAGS;
use crate::assist::cursor::{Form, spread};
use crate::assist::hover::markdown::{key_example, key_help};
use crate::source::{Key, Shape, as_key, keys_of};

pub(super) fn offers(typing: &Typing) -> Vec<Completion> {
    let (file, slot) = (&typing.file, &typing.slot);
    let is_heading = file.parts[typing.word].form == Form::Heading;
    let is_table = |shape: &Shape| matches!(shape, Shape::Record { .. } | Shape::Map(..) | Shape::Catalog { .. });
    let mut keys: Vec<Key> = Vec::new();
    for shape in &slot.shapes {
        if let Shape::Record { keys: own, .. } = shape {
            keys.extend(keys_of(*own));
        }
    }
    keys.retain(|key| !is_heading || slot.under(key.name).shapes.iter().any(is_table));
    keys.sort_by_key(|key| !key.required);
    let offer = |key: &Key| {
        let example = key_example(typing.content(), slot, key);
        Completion { help: key_help(key, &example), ..Completion::new(CompletionKind::Key, key.name, example) }
    };
    let mut offers: Vec<Completion> = keys.iter().map(offer).collect();

    // Roles and edicts are keys of every campaign, and are written like the others.
    let is_plain = matches!(slot.noun(true), Some("role" | "edict"));
    let respell = |offer: Completion| match is_plain && offer.kind == CompletionKind::Rule {
        true => Completion { label: as_key(&offer.label), text: as_key(&offer.label), ..offer },
        false => offer,
    };
    let shapes = slot.names_as_keys().map(spread).unwrap_or_default();
    offers.extend(values::named(typing, &shapes).into_iter().map(respell));

    if file.is_in_rules(typing.word) && !is_heading && !slot.shapes.is_empty() {
        let extends = [("extends", "The rule sets and rule files that this one changes.", "\"kingmaker\"")];
        let own = match file.path_to(typing.word).is_empty() {
            true => extends.to_vec(),
            false => HOUSE_FLAGS.map(|(flag, help)| (flag, help, "true")).to_vec(),
        };
        offers.extend(own.into_iter().map(|(key, help, value)| Completion {
            help: help.into(),
            ..Completion::new(CompletionKind::Key, key, format!("{key} = {value}"))
        }));
    }
    offers
}
