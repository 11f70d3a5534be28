//! Gathers sentences into paragraphs, for one audience.

use std::collections::HashMap;

use serde::Serialize;

use super::minutes::Minutes;
use super::things::{self, Thing};
use crate::campaign::Notes;
use crate::document::{Fact, Sentence};
use crate::kingdom::Kingdom;
use crate::replay::{LogEntry, Record};
use crate::report::edition::Told;
use crate::report::lens::{Lens, Named};
use crate::report::war::BattleReport;
use crate::report::{Edition, Page};
use crate::source::Span;

/// The paragraphs of a page, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Realm,
    Coffers,
    Armies,
    /// Each has a paragraph and a title of its own: an event, a battle, a correction.
    Episode,
    Closing,
}

/// A paragraph, as its template sees it.
#[derive(Serialize)]
pub struct Passage {
    topic: Topic,
    title: String,
    hidden: bool,
    /// The position of its text in `prose`.
    prose: usize,
    /// The stories and secrets of the actions that it tells of.
    notes: Vec<Told>,
    /// What the rules leave to the GM.
    narrate: Vec<String>,
    battle: Option<BattleReport>,
}

pub struct Narrator<'a> {
    pub edition: &'a Edition<'a>,
    pub kingdom: &'a Kingdom,
    pub lens: Lens<'a>,
    pub record: &'a Record,
    /// Where the next sentence goes, unless an episode is open.
    pub topic: Topic,
    /// Whether the players may not know of what is being told.
    pub hidden: bool,
    /// Kept only for `roll`.
    pub minutes: Option<Minutes<'a>>,
    /// The entry in the GM's file that is being told of.
    span: Span,
    episode: Option<Episode>,
    paragraphs: Vec<Paragraph<'a>>,
    /// The last entries that the players were told of, and were not.
    spoken: Option<Span>,
    withheld: Option<Span>,
}

struct Episode {
    number: usize,
    title: String,
    /// The entry in the GM's file with whose last happening it ends.
    ends_with: Option<Span>,
}

struct Paragraph<'a> {
    place: (Topic, usize, bool),
    title: String,
    drafts: Vec<Draft>,
    notes: Vec<&'a Notes>,
    narrate: Vec<String>,
    battle: Option<BattleReport>,
}

/// A sentence to which more may be added.
struct Draft {
    key: &'static str,
    facts: Vec<(&'static str, Fact)>,
    things: Vec<Thing>,
    amount: Option<i64>,
}

/// `facts![place = town, amount = 3]`, for [`Narrator::say`].
macro_rules! facts {
    ($($name:ident = $value:expr),* $(,)?) => { vec![$((stringify!($name), crate::document::Fact::from($value))),*] };
}
pub(super) use facts;

impl From<Named> for Fact {
    fn from(Named { name, route, .. }: Named) -> Self {
        if route.is_empty() { Self::Text(name) } else { Self::Link(name, route) }
    }
}

impl<'a> Narrator<'a> {
    pub fn new(edition: &'a Edition<'a>, record: &'a Record) -> Self {
        let (kingdom, lens, topic) = (edition.kingdom(), edition.at(record.number), Topic::Realm);
        let (hidden, minutes, span, episode, paragraphs, spoken, withheld) = Default::default();
        Self { edition, kingdom, lens, record, topic, hidden, minutes, span, episode, paragraphs, spoken, withheld }
    }

    /// The subject of the next sentence, which is hidden if its subject is. Follow it with `?`.
    pub fn about(&mut self, subject: Option<Named>) -> Option<Named> {
        if subject.as_ref().is_none_or(|subject| subject.hidden) {
            (self.hidden, self.withheld) = (true, Some(self.span));
        }
        subject
    }

    /// Adds to the minutes, if they are kept.
    pub fn jot(&mut self, write: impl FnOnce(&mut Minutes<'a>)) {
        self.minutes.as_mut().map(write);
    }

    /// Says the sentence `key` of `sentences.md`.
    pub fn say(&mut self, key: &'static str, facts: Vec<(&'static str, Fact)>) {
        self.paragraph().drafts.push(Draft { key, facts, things: Vec::new(), amount: None });
    }

    /// Adds to the paragraph's sentence with the same key and facts, or else starts it. Its wordings also have
    /// `what` (all its things), `count`, `was` ("was" or "were") and `amount` (the sum).
    pub fn gather(&mut self, key: &'static str, facts: Vec<(&'static str, Fact)>, thing: Option<Thing>, amount: i64) {
        let drafts = &mut self.paragraph().drafts;
        let at = drafts.iter().position(|draft| draft.key == key && draft.facts == facts).unwrap_or_else(|| {
            drafts.push(Draft { key, facts, things: Vec::new(), amount: None });
            drafts.len() - 1
        });
        drafts[at].things.extend(thing);
        *drafts[at].amount.get_or_insert(0) += amount;
    }

    /// Gives all that is said from now until [`Self::close`] or [`Self::end_with_entry`] a paragraph of its own.
    pub fn open(&mut self, title: impl Into<String>) {
        self.episode = Some(Episode { number: self.paragraphs.len(), title: title.into(), ends_with: None });
        self.paragraph();
    }

    pub fn close(&mut self) {
        self.episode = None;
    }

    /// Closes the episode once all has been told of the entry in hand, whose story is logged last.
    pub fn end_with_entry(&mut self) {
        self.episode.iter_mut().for_each(|episode| episode.ends_with = Some(self.span));
    }

    /// Turns to the next happening of the log.
    pub fn turn_to(&mut self, entry: &LogEntry) {
        (self.hidden, self.span) = (entry.hidden, entry.span);
        self.episode.take_if(|episode| episode.ends_with.is_some_and(|span| span != entry.span));
    }

    pub fn is_in_episode(&self) -> bool {
        self.episode.is_some()
    }

    /// Sets an entry's story and secret below the paragraph. They are hidden if all that the entry did was.
    pub fn note(&mut self, notes: &'a Notes) {
        self.hidden |= self.withheld == Some(self.span) && self.spoken != self.withheld;
        let has_text = notes.story.is_some() || notes.secret.is_some() && self.edition.gm;
        if has_text && self.lens.shows(self.hidden) {
            let texts = |notes: &Notes| [&notes.story, &notes.secret].map(|text| text.as_ref().map(|text| text.span));
            let noted = &mut self.paragraph().notes;
            // The buildings of one entry share its story.
            if noted.last().is_none_or(|last| texts(last) != texts(notes)) {
                noted.push(notes);
            }
        }
    }

    pub fn leave_to_gm(&mut self, text: String) {
        let narrate = &mut self.paragraph().narrate;
        narrate.extend((!narrate.contains(&text)).then_some(text));
    }

    /// Sets the tables of a battle below the paragraph.
    pub fn tabulate(&mut self, battle: BattleReport) {
        self.paragraph().battle = Some(battle);
    }

    pub fn is_silent(&self) -> bool {
        self.paragraphs.iter().all(|paragraph| paragraph.place.2)
    }

    fn paragraph(&mut self) -> &mut Paragraph<'a> {
        self.spoken = if self.hidden { self.spoken } else { Some(self.span) };
        let (place, title) = match &self.episode {
            Some(Episode { number, title, .. }) => ((Topic::Episode, *number, self.hidden), title.as_str()),
            None => ((self.topic, 0, self.hidden), ""),
        };
        let at = self.paragraphs.iter().rposition(|paragraph| paragraph.place == place).unwrap_or_else(|| {
            let (drafts, notes, narrate, battle) = Default::default();
            self.paragraphs.push(Paragraph { place, title: title.into(), drafts, notes, narrate, battle });
            self.paragraphs.len() - 1
        });
        &mut self.paragraphs[at]
    }

    /// Puts what the reader may know on `page`.
    pub fn finish(mut self, page: &mut Page) -> Vec<Passage> {
        self.paragraphs.retain(|paragraph| self.lens.shows(paragraph.place.2));
        self.paragraphs.sort_by_key(|paragraph| paragraph.place);
        let mut uses = HashMap::new();
        let passage = |Paragraph { place: (topic, _, hidden), title, drafts, notes, narrate, battle }| {
            let sentence = |draft: Draft| {
                let repeat = *uses.entry((draft.key, hidden)).and_modify(|count| *count += 1).or_insert(0);
                let key = self.kingdom.viewpoint().map_or(draft.key, |_| super::manors::in_a_manor(draft.key));
                Sentence { key, turn: self.record.number, repeat, facts: draft.into_facts() }
            };
            let prose = page.parts.add_prose(drafts.into_iter().map(sentence).collect());
            let notes = notes.into_iter().map(|notes| self.edition.tell(page, notes, self.record)).collect();
            Passage { topic, title, hidden, prose, notes, narrate, battle }
        };
        self.paragraphs.into_iter().map(passage).collect()
    }
}

impl Draft {
    fn into_facts(mut self) -> Vec<(&'static str, Fact)> {
        if let Some(amount) = self.amount {
            let (count, was) = (self.things.len() as i64, if things::are_many(&self.things) { "were" } else { "was" });
            self.facts.extend(facts![what = things::phrase(&self.things), count = count, was = was, amount = amount]);
        }
        self.facts
    }
}

/// A name that is not what a sentence is about: `stranger` for the players if it is hidden, and marked for the GM.
pub fn mention(named: Option<Named>, stranger: &str) -> String {
    named.map_or(stranger.into(), |named| if named.hidden { format!("{} (hidden)", named.name) } else { named.name })
}

/// The name, if the players know of it.
pub fn known(named: Option<Named>) -> Option<String> {
    named.filter(|named| !named.hidden).map(|named| named.name)
}
