//! Other words for keys, in whichever table has the key.

use super::fold;

/// Each key, and what people call it. A word is only a guess if it has a `?`, or stands for two keys of one table.
const SYNONYMS: &[(&str, &str)] = &[
    ("str", "strength"),
    ("dex", "dexterity"),
    ("con", "constitution"),
    ("int", "intelligence"),
    ("wis", "wisdom"),
    ("cha", "charisma"),
    ("bonus", "mod modifier"),
    ("boosts", "boost applies appliesto attribute? stat?"),
    ("name", "called character who?"),
    ("type", "kind building buildingtype improvement event what? name?"),
    ("in", "city town settlement village where? location?"),
    ("hex", "hexes where? location?"),
    ("at", "lot lots position? square? where? location?"),
    ("count", "number quantity qty amount? x?"),
    ("replaces", "upgrade upgrades upgradeof from?"),
    ("has", "feature features improvement improvements resource resources special?"),
    ("claimed", "owned controlled"),
    ("terrain", "type?"),
    ("water", "waterborders waterborder"),
    ("cost", "price? bp?"),
    ("gp", "price? value? worth? gold amount?"),
    ("bp", "amount? buildpoints treasury"),
    ("treasury", "bp buildpoints"),
    ("item", "name?"),
    ("army", "name? unit?"),
    ("soldiers", "troops race?"),
    ("commander", "leader? general?"),
    ("hit_die", "hd hitdice"),
    ("why", "reason cause source? from? for? name?"),
    ("next_months", "months? duration turns? lasts"),
    ("roll", "check? die d20 rolled result? outcome?"),
    ("stability_roll", "stabilitycheck upkeeproll upkeepcheck"),
    ("income_roll", "economyroll economycheck incomecheck taxroll taxcheck"),
    ("title", "name?"),
    ("month", "date?"),
    ("played", "date? session?"),
    ("start", "date? month founded? started"),
    ("first_turn", "turn?"),
    ("story", "note notes description comment comments text summary"),
    ("secret", "note notes description comment comments text summary gmnote gmnotes dmnote dmnotes"),
    ("hidden", "private gmonly dmonly"),
];

/// The keys that `word` may stand for, each with whether it is more than a guess.
pub(super) fn keys_called(word: &str) -> impl Iterator<Item = (&'static str, bool)> {
    let word = fold(word);
    SYNONYMS.iter().filter_map(move |&(key, words)| {
        words.split(' ').find(|other| other.trim_end_matches('?') == word).map(|other| (key, !other.ends_with('?')))
    })
}
