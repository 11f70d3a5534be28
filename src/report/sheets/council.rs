//! The council: who sits on it today, and who has held each role.

use serde::Serialize;

use super::Tale;
use crate::draw::timeline::{Bar, Row, Timeline};
use crate::kingdom::{Cause, Person, manors};
use crate::replay::Happening;
use crate::report::lens::Named;
use crate::report::reference::words::{capital, count, joined};
use crate::report::{Edition, Outline, charts, reference};
use crate::rules::{Id, Role, Rules, Stat};

#[derive(Serialize)]
pub(super) struct Seat {
    role: String,
    holders: Vec<Holder>,
    /// Whether it has a holder whom the reader may not know.
    undisclosed: bool,
    /// Whether the vacancy penalty applies.
    vacant: bool,
    penalty: String,
}

#[derive(Serialize)]
struct Holder {
    /// The name is empty if only the bonus is known.
    #[serde(flatten)]
    named: Named,
    title: String,
    ability: String,
    bonus: i64,
    stats: Vec<String>,
    since: Named,
}

#[derive(Serialize)]
struct Office {
    role: String,
    terms: Vec<Term>,
}

#[derive(Serialize)]
struct Term {
    #[serde(flatten)]
    named: Named,
    from: Named,
    /// Has no name while the term lasts.
    until: Named,
    months: i64,
}

/// One person's unbroken time in a role, in turns.
struct Tenure {
    person: Id<Person>,
    role: Id<Role>,
    from: i64,
    /// The last turn that named them.
    confirmed: i64,
    until: Option<i64>,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    if manors::is_only_manors(edition.kingdom()) {
        return Outline::default();
    }
    let (kingdom, lens, tenures) = (edition.kingdom(), edition.today(), tenures(edition));
    let mut page = edition.sheet("council", "council.md", "The council");
    page.nav = Some("Council".into());
    page.summary = format!("Who rules {}, and who did before.", edition.content.campaign.kingdom.name);
    let has_changed =
        tenures.iter().any(|tenure| tenure.until.is_some() || tenure.from > edition.history.opening.number);
    let offices = if has_changed { offices(edition, &tenures) } else { Vec::new() };
    let timeline =
        has_changed.then(|| edition.draw(&mut page, "council-timeline", || timeline(edition, &tenures).draw(500.0)));
    let tale = |tenure: &Tenure| {
        let source = Cause::Leader(tenure.role, tenure.person);
        edition.tale(&mut page, lens.name(source), &kingdom.person(tenure.person).origin)
    };
    let tales: Vec<Tale> = tenures.iter().filter_map(tale).collect();
    page.set("council", &seats(edition));
    page.set("offices", &offices);
    page.set("timeline", &timeline.unwrap_or_default());
    page.set("tales", &tales);
    Outline::printed(page)
}

pub(super) fn seats(edition: &Edition) -> Vec<Seat> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let holder = |&id: &Id<Person>| {
        let person = kingdom.person(id);
        Some(Holder {
            named: Named::plain(person.name.as_deref().unwrap_or_default(), lens.mark(&person.origin)?),
            title: person.title.as_deref().unwrap_or_default().to_owned(),
            ability: person.ability.map(|ability| capital(ability.word())).unwrap_or_default(),
            bonus: person.bonus(&kingdom.rules),
            stats: person.stats(&kingdom.rules, kingdom.size()).map(Stat::title).collect(),
            since: edition.month(person.origin.since),
        })
    };
    let seat = |(id, _): (Id<Role>, &Role)| {
        let seat = kingdom.seat(id);
        let holders: Vec<Holder> = seat.holders.iter().filter_map(holder).collect();
        Seat {
            role: kingdom.rules.roles.name(id).to_owned(),
            undisclosed: holders.is_empty() && !seat.holders.is_empty(),
            holders,
            vacant: seat.is_vacant(),
            penalty: if seat.is_vacant() { penalty(&kingdom.rules, id) } else { String::new() },
        }
    };
    kingdom.rules.roles.iter().map(seat).collect()
}

/// What a vacancy costs; empty if nothing.
pub(super) fn penalty(rules: &Rules, role: Id<Role>) -> String {
    joined(reference::vacancy(rules, &rules.roles[role]))
}

/// Those that the reader knows of, in the order in which they began.
fn tenures(edition: &Edition) -> Vec<Tenure> {
    let kingdom = edition.kingdom();
    let mut tenures: Vec<Tenure> = Vec::new();
    for (turn, entry) in edition.log() {
        let mut end = |ends: &dyn Fn(&Tenure) -> bool| {
            tenures
                .iter_mut()
                .filter(|tenure| tenure.until.is_none() && ends(tenure))
                .for_each(|tenure| tenure.until = Some(turn));
        };
        match entry.what {
            Happening::Appointed { person, .. } | Happening::Retasked(person) => {
                // A month names all of a role's holders, so any that it has not yet named may be leaving.
                let Person { role, name, origin, .. } = kingdom.person(person);
                end(&|tenure| tenure.role == *role && tenure.confirmed < turn);
                let is_theirs = |tenure: &&mut Tenure| {
                    (tenure.role, tenure.from, &kingdom.person(tenure.person).name) == (*role, origin.since, name)
                };
                let tenure = Tenure { person, role: *role, from: origin.since, confirmed: turn, until: None };
                match tenures.iter_mut().rfind(is_theirs).filter(|_| matches!(entry.what, Happening::Retasked(_))) {
                    Some(same) => *same = tenure,
                    None => tenures.push(tenure),
                }
            }
            Happening::Abdicated(person) => end(&|tenure| tenure.person == person),
            Happening::Vacated { ref by, .. } => end(&|tenure| by.contains(&tenure.person)),
            _ => {}
        }
    }
    tenures.retain(|tenure| edition.today().person(tenure.person).is_some());
    tenures
}

fn offices(edition: &Edition, tenures: &[Tenure]) -> Vec<Office> {
    let (kingdom, first) = (edition.kingdom(), edition.history.opening.number + 1);
    let term = |tenure: &Tenure| {
        Some(Term {
            named: edition.today().person(tenure.person)?,
            from: edition.month(tenure.from),
            until: tenure.until.map(|turn| edition.month(turn)).unwrap_or_default(),
            months: tenure.until.unwrap_or(kingdom.turn + 1) - tenure.from.max(first),
        })
    };
    let office = |(id, _)| Office {
        role: kingdom.rules.roles.name(id).to_owned(),
        terms: tenures.iter().filter(|tenure| tenure.role == id).filter_map(term).collect(),
    };
    kingdom.rules.roles.iter().map(office).filter(|office| !office.terms.is_empty()).collect()
}

fn timeline(edition: &Edition, tenures: &[Tenure]) -> Timeline {
    let (kingdom, records) = (edition.kingdom(), edition.records().collect::<Vec<_>>());
    let position = |turn: i64| (turn - edition.history.opening.number).max(0) as usize;
    let bar = |tenure: &Tenure| {
        let Named { name, hidden, .. } = edition.today().person(tenure.person)?;
        Some(Bar { name, hidden, months: position(tenure.from)..tenure.until.map_or(records.len(), position) })
    };
    let row = |(id, _)| Row {
        name: kingdom.rules.roles.name(id).to_owned(),
        bars: tenures.iter().filter(|tenure| tenure.role == id).filter_map(bar).collect(),
    };
    Timeline {
        description: format!("Who held each role, over {}", count(records.len() as i64 - 1, "month")),
        months: charts::labels(&edition.content.campaign.calendar, &records),
        rows: kingdom.rules.roles.iter().map(row).filter(|row| !row.bars.is_empty()).collect(),
    }
}
