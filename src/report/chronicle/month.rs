//! The page of one month, or of one `[[chronicle]]` entry.

use serde::Serialize;

use super::maps::Atlas;
use super::narrator::{Narrator, Passage, known};
use super::pages::{ChroniclePage, PageKind, Year};
use super::tables::{self, Figure, Ledger, Roll};
use super::things::{self, Thing};
use super::war::is_known;
use crate::campaign::ChronicleEntry;
use crate::draw::map::Map;
use crate::replay::{Happening, Record};
use crate::report::edition::Told;
use crate::report::reference::capital;
use crate::report::{Edition, Page};

const SUMMARY_LENGTH: usize = 150;

#[derive(Default, Serialize)]
struct Month<'a> {
    /// Empty for an entry that gives none.
    name: &'a str,
    /// 0 for an entry.
    turn: i64,
    title: &'a str,
    year: Option<&'a Year>,
    played: Option<String>,
    draft: bool,
    hidden: bool,
    /// Whether rolls or choices are still missing.
    open: bool,
    /// Which, for the GM.
    lacks: Vec<&'a str>,
    #[serde(flatten)]
    told: Told,
    passages: Vec<Passage>,
    figures: Vec<Figure>,
    rolls: Vec<Roll>,
    ledger: Option<Ledger>,
    manors: Vec<super::manors::ManorMonth>,
    map: String,
}

pub fn page(edition: &Edition, leaf: &ChroniclePage, atlas: &Atlas) -> Page {
    let given;
    let (record, notes, played) = match leaf.kind {
        PageKind::Month(turn) => (leaf.record, &turn.notes, &turn.played),
        PageKind::Entry(entry, _) => {
            given = as_given(leaf, entry);
            (&given, &entry.notes, &entry.played)
        }
    };
    let mut page = edition.page(&leaf.route, "chronicle/month.md", &leaf.full_title(), record);
    page.former_route.clone_from(&leaf.former_route);
    page.is_month = leaf.is_published();
    page.played = played.as_ref().map(|day| day.0.clone());
    let mut month = Month {
        name: &leaf.month,
        title: &leaf.title,
        year: leaf.year.as_ref(),
        played: page.played.clone(),
        draft: leaf.draft,
        hidden: leaf.hidden,
        told: edition.tell(&mut page, notes, record),
        ..Month::default()
    };
    page.summary = page.parts.story(&month.told.story).map(|story| opening_of(&story.plain_text())).unwrap_or_default();
    match leaf.kind {
        PageKind::Month(turn) => {
            month.replayed(edition, &mut page, leaf.record);
            month.manors = super::manors::months(edition, &mut page, turn, leaf.record);
        }
        PageKind::Entry(entry, before) => {
            month.figures = tables::given_figures(before.map(|before| &before.figures), &entry.figures);
        }
    }
    let views = atlas.changes(leaf);
    if !views.is_empty() {
        let id = format!("claims-{:03}", record.number);
        month.map = edition.draw(&mut page, &id, || Map::draw_parts(&views, 225.0, 165.0));
    }
    if edition.draws {
        page.set("month", &month);
    }
    page
}

impl<'a> Month<'a> {
    fn replayed(&mut self, edition: &Edition, page: &mut Page, record: &'a Record) {
        if !edition.draws && !record.entries().any(|entry| matches!(entry.what, Happening::Noted(_))) {
            return;
        }
        let mut narrator = Narrator::new(edition, record);
        narrator.tell_month();
        self.passages = narrator.finish(page);
        if !edition.draws {
            return;
        }
        self.turn = record.number;
        self.open = !record.needs.is_empty();
        self.lacks = record.needs.iter().filter(|_| edition.gm).map(|need| need.text.as_str()).collect();
        self.figures = tables::figures(edition, edition.record(record.number - 1), record);
        self.rolls = tables::rolls(edition, record);
        self.ledger = Some(tables::ledger(edition, record));
        if page.summary.is_empty() {
            page.summary = headlines(edition, record);
        }
    }
}

impl Edition<'_> {
    /// What the story of this chronicle entry is filled from, or else a story of the latest month.
    pub fn story_figures(&self, entry: Option<&ChronicleEntry>) -> tera::Context {
        let given = |entry: &ChronicleEntry| {
            let is_its =
                |leaf: &&ChroniclePage| matches!(leaf.kind, PageKind::Entry(own, _) if std::ptr::eq(own, entry));
            super::pages::leaves(self).iter().find(is_its).map(|leaf| as_given(leaf, entry))
        };
        self.context(entry.and_then(given).as_ref().unwrap_or(self.now()))
    }
}

/// A story's figures are the entry's own, where it gives them.
fn as_given(leaf: &ChroniclePage, entry: &ChronicleEntry) -> Record {
    let mut record = Record { name: leaf.month.clone(), ..leaf.record.clone() };
    for (key, value) in &entry.figures {
        tables::headline(key).into_iter().for_each(|figure| record.standing[figure] = value.value);
    }
    record
}

/// Whole sentences if they fit, and else whole words.
fn opening_of(story: &str) -> String {
    let words = story.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = words.char_indices().nth(SUMMARY_LENGTH) else { return words };
    let start = &words[..end];
    match start.rfind(". ").filter(|&stop| stop > end / 4) {
        Some(stop) => start[..=stop].into(),
        None => {
            format!("{}…", start.rsplit_once(' ').map_or(start, |(whole, _)| whole.trim_end_matches([',', ';', ':'])))
        }
    }
}

/// For a month with no story: "Feud. Fordham founded. Two hexes claimed. Two Houses built.".
fn headlines(edition: &Edition, record: &Record) -> String {
    let (lens, kingdom) = (edition.at(record.number), edition.kingdom());
    let (mut news, mut claims, mut buildings) = (Vec::new(), 0, Vec::new());
    for entry in record.entries().filter(|entry| !entry.hidden) {
        match entry.what {
            Happening::Event { event, .. } => news.push(kingdom.rules.events.name(event).to_owned()),
            Happening::Settled { settlement, district: 0, .. } => {
                news.extend(known(lens.settlement(settlement)).map(|name| format!("{name} founded")));
            }
            Happening::Battle(ref battle) if is_known(battle, lens) => {
                news.push(battle.name.as_deref().unwrap_or("a battle").into())
            }
            Happening::Claimed { land, .. } => {
                claims += i64::from(land.hex().is_none_or(|hex| known(lens.hex(hex)).is_some()))
            }
            Happening::Built { settlement, building, cost: Some(_), .. }
            | Happening::Finished { settlement, building } => {
                let kind = kingdom.rules.buildings.name(kingdom.land()[settlement][building].kind);
                buildings.extend(known(lens.building(settlement, building)).map(|_| Thing::One(kind.into())));
            }
            _ => {}
        }
    }
    news.dedup();
    news.extend((claims > 0).then(|| format!("{} claimed", things::counted("hex", claims))));
    news.extend(match buildings.len() {
        0 => None,
        1..=3 => Some(format!("{} built", things::phrase(&buildings))),
        count => Some(format!("{} raised", things::counted("building", count as i64))),
    });
    news.iter().map(|item| format!("{}.", capital(item))).collect::<Vec<_>>().join(" ")
}
