//! The options as text and as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::advice::options::{Offer, Options, Subject, Way, grouped};
use crate::cli::console::{bold, dim, printable};
use crate::cli::table::Table;
use crate::kingdom::{Kingdom, Manor, Where};
use crate::rules::Changed;
use crate::source::list;

const SECTIONS: [(&str, &str); 4] =
    [("build", "Buildings"), ("claim", "Claims"), ("improve", "Improvements"), ("edicts", "Edicts")];
const MOST_PLACES: usize = 5;

pub(super) fn data(options: &Options, figure: Option<Changed>, with_refusals: bool) -> Value {
    let kingdom = &options.kingdom;
    let mut all = json!({ "turn": kingdom.turn, "month": options.month, "treasury": kingdom.treasury });
    for (key, _) in SECTIONS {
        let offers = options.offers.iter().filter(|offer| offer.subject.key() == key);
        all[key] = offers.map(|offer| offer_data(offer, kingdom, figure)).collect();
    }
    if with_refusals {
        let refusals = options.refusals.iter().map(|refusal| {
            let mut data = subject_data(refusal.subject, kingdom);
            let problems = refusal.problems.iter().map(|one| json!({ "code": one.code, "message": one.message }));
            (data["key"], data["problems"]) = (refusal.subject.key().into(), problems.collect());
            data
        });
        all["refused"] = refusals.collect();
    }
    all
}

fn subject_data(subject: Subject, kingdom: &Kingdom) -> Value {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let hex = |place: Where| place.hex().map(|hex| &land[hex].label);
    let terrain = |place| land.terrain_of(place).map(|terrain| rules.terrain.name(terrain));
    match subject {
        Subject::Building { kind, settlement, way } => {
            let old = if let Way::Replacing(old) = way { Some(rules.buildings.name(old)) } else { None };
            json!({ "type": rules.buildings.name(kind), "in": land[settlement].name, "replaces": old })
        }
        Subject::Claim(place) => json!({ "hex": hex(place), "terrain": terrain(place) }),
        Subject::Improvement(kind, place) => {
            json!({ "type": rules.features.name(kind), "hex": hex(place), "terrain": terrain(place) })
        }
        Subject::Edict(edict, level) => {
            json!({ "type": rules.edicts.name(edict), "level": rules.edicts[edict].levels.name(level) })
        }
    }
}

fn offer_data(offer: &Offer, kingdom: &Kingdom, figure: Option<Changed>) -> Value {
    let mut data = subject_data(offer.subject, kingdom);
    let word = |changed| if let Changed::Figure(stat) = changed { stat.word() } else { "unrest" };
    data["cost"] = offer.cost.into();
    data["changes"] = offer.changes.iter().map(|&(changed, amount)| (word(changed), amount)).collect();
    data["gain"] = offer.gain(figure).into();
    if let Subject::Building { .. } = offer.subject {
        data["months"] = offer.months.into();
        data["fits"] = offer.fits.iter().map(|(at, spot)| json!({ "district": at + 1, "at": spot.label() })).collect();
    }
    (data["notes"], data["toml"]) = ([&offer.terms[..], &offer.notes].concat().into(), offer.toml.clone().into());
    data
}

pub(super) fn text(options: &Options, figure: Option<Changed>, with_refusals: bool) -> String {
    let kingdom = &options.kingdom;
    let title =
        format!("{}, turn {}: {} BP to spend", printable(&options.month), kingdom.turn, kingdom.treasury.max(0));
    let mut parts = vec![bold(title)];
    for (key, heading) in SECTIONS {
        let groups = grouped(options.offers.iter().filter(|offer| offer.subject.key() == key), kingdom);
        let mut refusals = options.refusals.iter().filter(|refusal| refusal.subject.key() == key);
        let heading = format!("{} {}", bold(heading), dim(format!("({key} = …)")));
        if !groups.is_empty() {
            parts.push(format!("{heading}\n{}", section(&groups, kingdom, figure)));
        } else if let Some(first) = refusals.find_map(|refusal| refusal.problems.first())
            && figure.is_none()
            && !with_refusals
        {
            parts.push(format!("{heading}\n  None. For instance, {}.", printable(&first.message)));
        }
    }
    parts.extend(with_refusals.then(|| reasons(options)).into_iter().flatten());
    if parts.len() == 1 {
        parts.push(format!("Nothing of the kind is open to the {}, or it is already so.", kingdom.noun()));
    }
    let own = |manor: &Manor| match kingdom.viewpoint() {
        Some(_) => format!("These go under the [[turn.manor]] of {}.", manor.name),
        None => format!("{0} has its own books: see `domesday options --in \"{0}\"`.", manor.name),
    };
    let manors =
        kingdom.land().all_manors().filter(|&(id, it)| it.advanced && kingdom.viewpoint().is_none_or(|own| own == id));
    parts.extend(manors.map(|(_, manor)| dim(printable(&own(manor)))));
    parts.join("\n\n")
}

/// Each row, with the entry to paste and the other places below it.
fn section(groups: &[Vec<&Offer>], kingdom: &Kingdom, figure: Option<Changed>) -> String {
    let mut table = Table::new(&["", ">BP", ">Gain/BP", "Changes"]);
    for offer in groups.iter().map(|group| group[0]) {
        let gain = if offer.cost > 0 { format!("{:.2}", offer.gain_per_bp(figure)) } else { String::new() };
        let name = printable(&offer.subject.name(kingdom));
        table.row([name, offer.cost.to_string(), gain, offer.describe_changes()]);
    }
    let table = table.to_string();
    let mut rows = table.lines();
    let mut lines: Vec<String> = rows.next().map(str::to_owned).into_iter().collect();
    for (row, group) in rows.zip(groups) {
        let (first, others) = (group[0], &group[1..]);
        let lots = first.fits.iter().skip(1).filter_map(|&(district, spot)| {
            Some(if district == 0 { spot.label()? } else { format!("{} of district {}", spot.label()?, district + 1) })
        });
        let asides = [
            (first.months > 0)
                .then(|| format!("paid over {}", crate::cli::console::count(first.months as usize, "month"))),
            some_of(lots.collect()).map(|lots| format!("or at {lots}")),
            some_of(others.iter().filter_map(|offer| offer.subject.place(kingdom)).collect())
                .map(|all| format!("also {all}")),
        ];
        let asides: Vec<String> =
            first.terms.iter().chain(&first.notes).cloned().chain(asides.into_iter().flatten()).collect();
        let comment = if asides.is_empty() { String::new() } else { format!("  # {}", asides.join("; ")) };
        lines.extend([row.to_owned(), dim(printable(&format!("      {}{comment}", first.toml)))]);
    }
    lines.join("\n")
}

/// "A1, A2 and 12 more".
fn some_of(places: Vec<impl AsRef<str>>) -> Option<String> {
    let more = (places.len() > MOST_PLACES).then(|| format!("{} more", places.len() - MOST_PLACES));
    let shown = places.iter().take(MOST_PLACES).map(|place| place.as_ref().to_owned());
    (!places.is_empty()).then(|| list(shown.chain(more), "and"))
}

/// Places that are refused in the same words share a paragraph.
fn reasons(options: &Options) -> Vec<String> {
    let mut alike = IndexMap::<_, Vec<&str>>::new();
    for refusal in &options.refusals {
        let place = refusal.subject.place(&options.kingdom);
        let problems = refusal.problems.iter().map(|problem| {
            let message = problem.of_any_hex.as_ref().unwrap_or(&problem.message);
            format!("\n  {} {}", printable(message), dim(format!("[{}]", problem.code)))
        });
        alike.entry((refusal.subject.name(&options.kingdom), problems.collect::<String>())).or_default().extend(place);
    }
    let paragraph = |((name, problems), places): ((String, String), _)| {
        let places = some_of(places).map(|places| format!(" in {places}")).unwrap_or_default();
        format!("{}{problems}", bold(printable(&format!("Not possible: {name}{places}"))))
    };
    alike.into_iter().map(paragraph).collect()
}
