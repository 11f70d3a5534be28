//! The campaign that `init` writes. Roles and edicts come from the rules, so it suits any rule set.

use serde_json::{Value, json};
use tera::{Context, Tera};

use super::error::Error;
use crate::campaign::{Loaded, LoadedCampaign};
use crate::rules::{Boosts, Edict, Role, built_in_names};
use crate::source::{Folder, capital};

const TEMPLATE: &str = include_str!("../../templates/starter.toml");
const LEADERS: [&str; 12] =
    ["Ysolde", "Aldric", "Bryn", "Corvin", "Dara", "Edda", "Finn", "Greta", "Hale", "Isa", "Jory", "Kestrel"];

/// The text of a new campaign for the kingdom called `name`. `folder` gives the one that holds any rule files.
pub(crate) fn starter(name: &str, sets: &[String], folder: impl Fn() -> Folder) -> Result<String, Error> {
    let (sets, LoadedCampaign { rules, layers, .. }) = with_base(sets, folder)?;
    let (mut names, mut leaders, mut optional) = (LEADERS.into_iter().cycle(), Vec::new(), Vec::new());
    for (id, role) in rules.roles.iter() {
        let key = key(rules.roles.name(id));
        // Every seat that costs something while it is empty gets a holder.
        if role.vacant.figures.is_empty() && role.vacant.unrest == 0 && role.vacant.forbids.is_empty() {
            optional.push(key);
        } else {
            leaders.push(json!({ "key": key, "name": names.next(), "details": details(role) }));
        }
    }
    let edicts: Vec<Value> = rules.edicts.iter().map(|(id, edict)| choice(rules.edicts.name(id), edict)).collect();
    let sets = match &sets[..] {
        [set] => quoted(set),
        _ => toml::Value::from(sets).to_string(),
    };
    let context = json!({
        "rules": sets, "layers": layers, "name": quoted(name),
        "leaders": leaders, "optional_roles": optional, "edicts": edicts,
    });
    let text = Context::from_serialize(&context).and_then(|context| Tera::one_off(TEMPLATE, &context, false));
    text.map_err(|cause| Error::new(format!("cannot make a starter: {cause}")))
}

/// The built-in rule sets that stand alone, each with its title.
pub(crate) fn starting_sets() -> impl Iterator<Item = (&'static str, String)> {
    let titled = |set| {
        let Loaded { content, diagnostics, .. } =
            Loaded::from_text_in(Folder::default(), &format!("rules = '{set}'\nkingdom.name = '?'"));
        let content = content.filter(|_| diagnostics.is_empty())?;
        Some((set, content.rules.name.to_string()))
    };
    built_in_names().filter_map(titled)
}

/// The sets, after the first base that they can be laid on if they cannot stand alone, and the rules that they give.
fn with_base(sets: &[String], folder: impl Fn() -> Folder) -> Result<(Vec<String>, LoadedCampaign), Error> {
    let read = |sets: &[String]| {
        Loaded::from_text_in(folder(), &format!("rules = {}\n[kingdom]", toml::Value::from(sets.to_vec())))
    };
    let Loaded { content, diagnostics, .. } = read(sets);
    let on_base = |base: &str| {
        let sets = [&[base.to_owned()], sets].concat();
        read(&sets).content.map(|content| (sets, content))
    };
    content.map(|content| (sets.to_vec(), content)).or_else(|| built_in_names().find_map(on_base)).ok_or_else(|| {
        let (messages, hints): (Vec<_>, Vec<_>) =
            diagnostics.into_iter().map(|found| (found.message, found.hints)).unzip();
        Error::new(messages.join("; ")).with_help(hints.concat().join("\n"))
    })
}

/// "stolen-lands" becomes "Stolen Lands".
pub(crate) fn kingdom_name(folder: &str) -> String {
    let words: Vec<String> = folder.split([' ', '-', '_']).filter(|word| !word.is_empty()).map(capital).collect();
    if words.is_empty() { "My Kingdom".to_owned() } else { words.join(" ") }
}

fn details(role: &Role) -> String {
    let score = role.abilities.first().map_or("bonus = 2".to_owned(), |ability| format!("{ability} = 14"));
    let chooses = matches!(role.boosts, Boosts::Chosen | Boosts::ByRank);
    if chooses { format!("{score}, boosts = \"economy\"") } else { score }
}

fn choice(name: &str, edict: &Edict) -> Value {
    let level = edict.default_level().map(|level| quoted(&edict.levels.name(level).to_lowercase()));
    let levels: Vec<String> = edict.levels.iter().map(|(level, _)| edict.levels.name(level).to_lowercase()).collect();
    json!({ "setting": format!("{:<24}", format!("{} = {}", key(name), level.unwrap_or_default())), "levels": levels })
}

fn key(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
