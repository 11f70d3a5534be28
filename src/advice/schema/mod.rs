//! A JSON Schema of the campaign file, made from the reader's own description of what it accepts.

#[cfg(test)]
mod manual;
mod spelling;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

use crate::campaign::{Campaign, LoadedCampaign};
use crate::rules::{Edict, Rules, Thing, built_in_names};
use crate::source::{Key, Names, Read, Shape, keys_of};

/// The reader takes a key in any case and with any separators. Those spellings are left for `check` to judge.
const UNUSUAL_KEY: &str = "[^a-z_]";

/// The keys that any table of a house rule takes, with their help.
pub const HOUSE_FLAGS: [(&str, &str); 3] = [
    ("remove", "Deletes this from the rules."),
    ("replace", "Starts afresh, not from the rules' own."),
    ("hidden", "Keeps this house rule from the players until a turn reveals it."),
];

/// Draft 7, which Taplo reads. Nothing is required at the top, so that it suits an included file too.
pub fn schema(content: &LoadedCampaign) -> Value {
    let mut writer = Writer { content, definitions: Map::new(), is_house: false };
    let Shape::Record { keys, .. } = Campaign::shape() else { return Value::Null };
    let mut root = writer.table(keys);
    root.as_object_mut().map(|root| root.shift_remove("required"));
    let sets = json!({ "anyOf": [{ "enum": built_in_names().collect::<Vec<_>>() }, { "type": "string" }] });
    replace(&mut root["properties"]["rules"], one_or_many(sets));
    writer.is_house = true;
    replace(&mut root["properties"]["house"], writer.shape(Rules::shape()));

    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("A Domesday campaign under the rules of {}", content.rules.name),
        "description": "Written by `domesday schema`. Run it again after a change of `rules` or [house].",
    });
    merge(&mut schema, root);
    schema["definitions"] = writer.definitions.into();
    schema
}

struct Writer<'a> {
    content: &'a LoadedCampaign,
    definitions: Map<String, Value>,
    /// House rules change only what they mention, and may name things that they are about to add.
    is_house: bool,
}

impl Writer<'_> {
    fn shape(&mut self, shape: Shape) -> Value {
        match shape {
            Shape::Boolean => json!({ "type": "boolean" }),
            Shape::Integer => json!({ "type": "integer" }),
            Shape::Number => json!({ "type": "number" }),
            Shape::Text => json!({ "type": ["string", "integer"] }),
            Shape::Pattern(pattern) => json!({ "type": "string", "pattern": pattern }),
            Shape::Any => json!({}),
            Shape::Word(words) => {
                let name = format!("{} to {} of {}", words[0][0], words[words.len() - 1][0], words.len());
                self.define(&name, |_| spelling::one_of(&Names::of_words("", words)))
            }
            Shape::Name(noun) => self.define(noun, |writer| match writer.names(noun) {
                names if writer.is_house => json!({ "anyOf": [{ "enum": names.names() }, writer.shape(Shape::Text)] }),
                names => spelling::one_of(&names),
            }),
            Shape::List(item) if matches!(item(), Shape::Record { .. }) => {
                let item = self.shape(item());
                by_type("array", json!({ "items": item }), item)
            }
            Shape::List(item) => one_or_many(self.shape(item())),
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.into_iter().map(|one| self.shape(one)).collect::<Value>() })
            }
            Shape::Map(key, value) => self.map(&key(), value()),
            Shape::Catalog { noun, thing } => self.map(&Shape::Name(noun), thing()),
            Shape::Record { name, short, keys } => {
                let name = name.trim_start_matches("domesday::");
                let table = self.define(name, |writer| writer.table(keys));
                let bare = keys_of(keys).into_iter().find(|key| Some(key.name) == short);
                // Whatever is not a table stands for the short key's value.
                bare.map_or(table.clone(), |key| {
                    self.define(&format!("{name} or its {}", key.name), |writer| {
                        by_type("object", table, writer.key(&key))
                    })
                })
            }
        }
    }

    /// A reference to a definition, which is written the first time.
    fn define(&mut self, name: &str, write: impl FnOnce(&mut Self) -> Value) -> Value {
        let name =
            name.replace("::", ".").replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-");
        let name = if self.is_house { format!("house.{name}") } else { name };
        if self.definitions.insert(name.clone(), self.definitions.get(&name).cloned().unwrap_or_default()).is_none() {
            let definition = write(self);
            self.definitions.insert(name.clone(), definition);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn names(&self, noun: &'static str) -> Names {
        self.content.names.get(noun).map_or_else(|| Names::new(noun), |names| Names::clone(names))
    }

    fn table(&mut self, keys: fn(&mut Vec<Key>)) -> Value {
        let keys = keys_of(keys);
        let properties = keys.iter().map(|key| (key.name.to_owned(), self.key(key))).collect();
        let mut table = self.object(properties, false.into());
        table["patternProperties"] = json!({ UNUSUAL_KEY: {} });
        let required: Vec<&str> =
            keys.iter().filter(|key| key.required && !self.is_house).map(|key| key.name).collect();
        if !required.is_empty() {
            table["required"] = required.into();
        }
        table
    }

    fn key(&mut self, key: &Key) -> Value {
        let mut schema = json!({ "description": key.help.trim() });
        merge(&mut schema, self.value((key.shape)()));
        if let Some(range) = &key.range {
            (schema["minimum"], schema["maximum"]) = ((*range.start()).into(), (*range.end()).into());
        }
        schema
    }

    /// The value of a key, which a house rule can take away with `{ remove = true }`.
    fn value(&mut self, shape: Shape) -> Value {
        let plain = match shape {
            Shape::Record { .. } | Shape::Map(..) | Shape::Catalog { .. } => return self.shape(shape),
            _ if !self.is_house => return self.shape(shape),
            Shape::Boolean | Shape::Integer | Shape::Text => Some(format!("{shape:?}")),
            _ => None,
        };
        let removal = self.define("removal", |writer| writer.object(Map::new(), false.into()));
        let schema = json!({ "anyOf": [self.shape(shape), removal] });
        plain.map_or(schema.clone(), |name| self.define(&name, |_| schema))
    }

    fn object(&mut self, mut properties: Map<String, Value>, others: Value) -> Value {
        for (flag, help) in HOUSE_FLAGS {
            if self.is_house {
                let flag_schema = self.define(flag, |_| json!({ "description": help, "type": "boolean" }));
                properties.entry(flag).or_insert(flag_schema);
            }
        }
        json!({ "type": "object", "properties": properties, "additionalProperties": others })
    }

    /// A table whose keys are names. Those of the rules are offered, and no others are taken outside [house].
    fn map(&mut self, key: &Shape, value: Shape) -> Value {
        let (noun, names) = match *key {
            Shape::Name(noun) => (noun, self.names(noun)),
            Shape::Word(words) => ("", Names::of_words("", words)),
            _ => ("", Names::default()),
        };
        let is_closed = matches!(key, Shape::Name(_) | Shape::Word(_)) && !self.is_house;
        let any = self.value(value);
        let (mut properties, mut spellings) = (Map::new(), Map::new());
        for (position, name) in names.names().iter().enumerate() {
            let schema = if noun == Edict::NOUN && is_closed { self.level_of(position, &any) } else { any.clone() };
            properties.insert(crate::source::as_key(name), schema.clone());
            let own = names.spellings().filter(|spelling| names.find(spelling) == Some(position));
            spellings.extend(is_closed.then(|| (spelling::pattern(own), schema)));
        }
        let mut table = self.object(properties, if is_closed { false.into() } else { any });
        if is_closed {
            table["patternProperties"] = spellings.into();
        }
        table
    }

    /// An edict's level is any text to the reader, since its meaning depends on the edict.
    fn level_of(&mut self, edict: usize, entry: &Value) -> Value {
        let (edicts, id) = (&self.content.rules.edicts, crate::rules::Id::new(edict));
        let levels = self.define(&format!("level {edict}"), |_| spelling::one_of(edicts[id].levels.names()));
        let as_table = json!({ "type": "object", "allOf": [entry], "properties": { "level": levels } });
        json!({ "description": edicts[id].about.about.as_deref().unwrap_or("The edict's level."), "anyOf": [levels, as_table] })
    }
}

/// With `if`, a slip is marked where it is, and not as a whole list that fits no choice. Editors complete only from
/// `anyOf`, so the two are named again there, after a choice that always holds.
fn by_type(kind: &str, then: Value, otherwise: Value) -> Value {
    json!({ "if": { "type": kind }, "then": then, "else": otherwise, "anyOf": [{}, then, otherwise] })
}

fn one_or_many(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

fn merge(schema: &mut Value, more: Value) {
    if let (Value::Object(schema), Value::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

/// Keeps the key's description.
fn replace(key: &mut Value, schema: Value) {
    *key = json!({ "description": key["description"] });
    merge(key, schema);
}
