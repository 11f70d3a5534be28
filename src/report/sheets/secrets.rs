//! The GM's own page: all that is hidden, every secret, every price set and every rule waived.

use serde::Serialize;

use super::ongoing;
use super::settlements::growth;
use crate::campaign::{ChronicleEntry, Notes};
use crate::document::Story;
use crate::kingdom::{Cause, Origin, Where};
use crate::replay::{Happening, LogEntry, Record};
use crate::report::lens::Named;
use crate::report::reference::words::capital;
use crate::report::{Edition, Outline, Page};
use crate::rules::Id;
use crate::source::Span;

#[derive(Serialize)]
struct Hidden {
    /// "Leader", "Hex".
    kind: &'static str,
    #[serde(flatten)]
    named: Named,
    since: Named,
    /// "campaign.toml:42".
    line: String,
}

#[derive(Serialize)]
struct Secret {
    #[serde(flatten)]
    named: Named,
    secret: String,
}

#[derive(Serialize)]
struct Price {
    month: Named,
    name: String,
    cost: i64,
    listed: Option<i64>,
    line: String,
}

#[derive(Serialize)]
struct Waiver {
    month: Named,
    code: &'static str,
    message: String,
    line: String,
}

/// What kind of thing it is, its name, and the entry that made it.
type Thing<'a> = (&'static str, Option<Named>, &'a Origin);

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    if !edition.gm {
        return Outline::default();
    }
    let mut page = edition.sheet("secrets", "secrets.md", "Behind the screen");
    page.nav = Some("Secrets".into());
    page.summary = "All that is hidden, every secret, every price set and every rule waived.".into();
    let things = things(edition);
    let secrets = secrets(edition, &mut page, &things);
    let waivers = edition.history.violations.waivers.iter().map(|waiver| Waiver {
        month: edition.month(waiver.turn),
        code: waiver.problem.code.word(),
        message: capital(&waiver.problem.message),
        line: line(edition, waiver.problem.span),
    });
    page.set("hidden", &hidden(edition, &things));
    page.set("secrets", &secrets);
    let manors: Vec<Edition> = edition.kingdom().land().all_manors().map(|(id, _)| edition.of_manor(id)).collect();
    let books = || std::iter::once(edition).chain(&manors);
    let priced = edition.records().flat_map(|it| books().flat_map(|own| prices(own, own.record(it.number))));
    page.set("prices", &priced.collect::<Vec<_>>());
    page.set("waivers", &waivers.collect::<Vec<_>>());
    Outline::printed(page)
}

/// Everything that can be hidden until a turn reveals it.
fn things<'a>(edition: &Edition<'a>) -> Vec<Thing<'a>> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let plain = |name: String, origin: &Origin| Some(Named::plain(name, origin.is_hidden()));
    let mut things: Vec<Thing> = Vec::new();
    for (index, person) in kingdom.people.iter().enumerate() {
        things.push(("Leader", lens.name(Cause::Leader(person.role, Id::new(index))), &person.origin));
    }
    things.extend(kingdom.land().all_hexes().map(|(id, hex)| ("Hex", lens.hex(id), &hex.origin)));
    for (id, town) in kingdom.land().all_towns() {
        things.push(("Settlement", lens.settlement(id), &town.origin));
        things.extend(town.held().map(|(at, held)| ("Attribute", lens.name(Cause::Attribute(id, at)), &held.origin)));
        for (district, number) in town.districts.iter().zip(1..) {
            let name = district.name.as_deref().map_or_else(|| format!("District {number}"), str::to_owned);
            things.push(("District", plain(format!("{name} of {}", town.name), &district.origin), &district.origin));
        }
        let marked = town.buildings.iter().enumerate().filter(|(_, built)| {
            let notes = &built.origin.notes;
            notes.hidden || built.origin.is_hidden() || notes.secret.is_some() || notes.story.is_some()
        });
        for (index, built) in marked {
            let named = lens
                .building(id, Id::new(index))
                .map(|named| Named { name: format!("{} in {}", named.name, town.name), ..named });
            things.push(("Building", named, &built.origin));
        }
    }
    for (index, army) in kingdom.armies.iter().enumerate() {
        things.push(("Army", lens.name(Cause::Army(Id::new(index))), &army.origin));
        let commander = army.officer().map(|officer| (format!("{} of {}", officer.name, army.name), &officer.origin));
        things.extend(commander.map(|(name, origin)| ("Commander", plain(name, origin), origin)));
    }
    things.extend(super::abroad::things(edition));
    for (id, manor) in kingdom.land().all_manors() {
        things.push(("Manor", lens.name(Cause::Manor(id)), &manor.origin));
        let people = kingdom.books(Some(id)).people.iter().enumerate();
        things.extend(people.map(|(index, it)| ("Leader", lens.name(Cause::Vassal(id, Id::new(index))), &it.origin)));
    }
    things.extend(kingdom.notables.iter().map(|it| ("Person", plain(it.name.to_string(), &it.origin), &it.origin)));
    things.extend(kingdom.items.iter().map(|item| ("Item", plain(item.name.to_string(), &item.origin), &item.origin)));
    things.extend(kingdom.events.iter().map(|running| ("Event", ongoing::event(edition, running), &running.origin)));
    for (index, reason) in kingdom.reasons.iter().enumerate() {
        things.push(("Ruling", lens.name(Cause::Reason(Id::new(index))), &reason.origin));
    }
    things
}

fn hidden(edition: &Edition, things: &[Thing]) -> Vec<Hidden> {
    let (kingdom, campaign) = (edition.kingdom(), &edition.content.campaign);
    let entry =
        |kind, named: Named, turn, span| Hidden { kind, named, since: edition.month(turn), line: line(edition, span) };
    let still = things.iter().filter(|(.., origin)| origin.is_hidden());
    let mut hidden: Vec<Hidden> = still
        .filter_map(|(kind, named, origin)| Some(entry(*kind, named.clone()?, origin.since, origin.span())))
        .collect();
    let mut listed: std::collections::HashSet<Span> = things.iter().map(|(.., origin)| origin.span()).collect();
    for (turn, logged) in edition.log().filter(|(_, logged)| logged.hidden) {
        let is_revealed = kingdom.secrets.is_revealed(logged.action) == Some(true);
        let Some(name) = deed(edition, logged).filter(|_| listed.insert(logged.span) && !is_revealed) else { continue };
        hidden.push(entry("Action", Named::plain(name, true), turn, logged.span));
    }
    for (at, rule) in kingdom.rules.hidden.all().iter().enumerate() {
        let named = kingdom.secrets.rule_revealed(at).is_none().then(|| Named::plain(rule.name(), true));
        hidden.extend(named.map(|named| entry("House rule", named, i64::MIN, rule.span)));
    }
    // What follows a plan is a plan.
    let first_draft = campaign.turns.iter().position(|turn| turn.draft).unwrap_or(usize::MAX);
    for (at, (turn, number)) in campaign.turns.iter().zip(campaign.kingdom.first_turn..).enumerate() {
        let is_shown = at < edition.history.months.len();
        let kind = if at >= first_draft { Some("Draft") } else { (turn.notes.hidden && is_shown).then_some("Turn") };
        let name = turn.title.as_deref().map_or(format!("Turn {number}"), |title| format!("Turn {number}: {title}"));
        let since = if is_shown { number } else { i64::MIN };
        hidden.extend(kind.map(|kind| entry(kind, Named::plain(name, true), since, turn.span())));
    }
    for page in campaign.chronicle.iter().filter(|page| page.notes.hidden || page.draft) {
        hidden.push(entry(
            if page.draft { "Draft" } else { "Chronicle page" },
            Named::plain(title_of(page), true),
            i64::MIN,
            page.notes.span,
        ));
    }
    hidden.dedup_by(|a, b| (a.kind, &a.named, &a.since) == (b.kind, &b.named, &b.since));
    hidden
}

/// Each `secret`, and the comments of each `story`.
fn secrets(edition: &Edition, page: &mut Page, things: &[Thing]) -> Vec<Secret> {
    let campaign = &edition.content.campaign;
    let (mut told, mut secrets) = (std::collections::HashSet::new(), Vec::new());
    let mut list = |named: Option<Named>, notes: &Notes, record: &Record| {
        let Some(named) = named else { return };
        if notes.secret.as_ref().is_some_and(|secret| told.insert(secret.span)) {
            let secret = edition.tell(page, &Notes { story: None, ..notes.clone() }, record).secret;
            secrets.push(Secret { named: named.clone(), secret });
        }
        let story = notes.story.as_ref().filter(|story| told.insert(story.span));
        if let Some(comments) = story.and_then(|story| Story::of_comments(story)) {
            let secret = format!("story-{}", page.parts.stories() + 1);
            page.parts.add_story(&secret, comments);
            secrets.push(Secret { named, secret });
        }
    };
    let whole = |name: &str| Some(Named::plain(name, false));
    list(whole(&campaign.kingdom.name), &campaign.kingdom.notes, edition.now());
    list(whole("The countryside"), &campaign.land.notes, edition.now());
    let standing = ongoing::opening(edition);
    let standing = standing.iter().map(|(named, origin)| (named, origin));
    for (named, origin) in things.iter().map(|(_, named, origin)| (named, *origin)).chain(standing) {
        list(named.clone(), &origin.notes, edition.record_of(origin));
    }
    for entry in &campaign.chronicle {
        list(whole(title_of(entry)), &entry.notes, edition.now());
    }
    for (turn, record) in campaign.turns.iter().zip(&edition.history.months) {
        let noted = record
            .entries()
            .filter_map(|entry| if let Happening::Noted(notes) = &entry.what { Some(&**notes) } else { None });
        for notes in noted.chain([&turn.notes]).chain(turn.manors.iter().map(|manor| &manor.own.turn.notes)) {
            list(Some(edition.month(record.number)), notes, record);
        }
    }
    secrets
}

fn title_of(entry: &ChronicleEntry) -> &str {
    entry.title.as_deref().or(entry.month.as_ref().map(|month| &***month)).unwrap_or("The chronicle")
}

/// A price is logged just before what it is the price of, or else just after.
fn prices<'a>(edition: &'a Edition, record: &'a Record) -> impl Iterator<Item = Price> + 'a {
    record.log.iter().enumerate().filter_map(|(at, entry)| {
        let Happening::Priced { cost, listed } = entry.what else { return None };
        let around = record.log[at..].iter().take(3).chain(record.log[..at].iter().rev().take(1));
        let name = around.filter_map(|other| deed(edition, other)).next().unwrap_or_default();
        Some(Price { month: edition.month(record.number), name, cost, listed, line: line(edition, entry.span) })
    })
}

/// A few words for an action or an event.
fn deed(edition: &Edition, entry: &LogEntry) -> Option<String> {
    let kingdom = edition.kingdom();
    if let Some((what, town, building)) = growth::change(entry) {
        let source = building.map_or(Cause::Settlement(town), |building| Cause::Building(town, building));
        return Some(format!("{what}: {}", kingdom.name_of(source)));
    }
    let place = |land: Where| land.hex().map_or("a hex".into(), |hex| kingdom.land()[hex].label.to_string());
    Some(match entry.what {
        Happening::Claimed { land, .. } => format!("Claimed: {}", place(land)),
        Happening::Lost { land, .. } => format!("Lost: {}", place(land)),
        Happening::Improved { feature, land, .. } => kingdom.name_of(Cause::Feature(feature, land.hex())),
        Happening::EdictChanged { edict, to, .. } => kingdom.name_of(Cause::Edict(edict, to)),
        Happening::Event { event, .. } => kingdom.name_of(Cause::Event(event)),
        Happening::Affair(crate::replay::Affair::Issued { edict, .. }) => edict.title().into(),
        Happening::Change { cause, .. } | Happening::Check { cause, .. } => kingdom.name_of(cause),
        _ => return None,
    })
}

fn line(edition: &Edition, span: Span) -> String {
    format!("{}:{}", edition.sources.name(span.file), edition.sources.position(span).0)
}
