//! Figures shown within the text, so that the journal reads like a ledger.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use super::file_id;
use crate::campaign::{Headline, Turn};
use crate::kingdom::{Kingdom, manors};
use crate::project::Project;
use crate::replay::{self, Account, Happening, LogEntry, ManorDeed, Record};
use crate::report::verdict;
use crate::source::{FileId, Span};

/// Text that an editor shows at a place, and that is not in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The byte that it stands before.
    pub offset: usize,
    /// Such as "+ 22 = 36 against 31, passed".
    pub label: String,
    /// For a month's heading, its whole ledger; a line each.
    pub details: Vec<String>,
}

/// The hints of a file, in its order. `None` while the campaign cannot be understood.
pub fn hints(project: &Project, file: &Path) -> Option<Vec<Hint>> {
    let (content, file) = (project.content.as_ref()?, file_id(&project.sources, file)?);
    let (text, turns) = (project.sources.text(file), &content.campaign.turns);
    let Some(last) = turns.iter().rposition(|turn| turn.span().file == file) else { return Some(Vec::new()) };
    let (history, mut hints) = (replay::replay(content, last + 1), Vec::new());
    for (index, (turn, record)) in turns.iter().zip(&history.months).enumerate() {
        if turn.span().file != file {
            continue;
        }
        let next = turns.get(index + 1).map(|next| next.span()).filter(|next| next.file == file);
        let within = turn.span().start as usize + 1..next.map_or(text.len(), |next| next.start as usize);
        let month = Month { kingdom: &history.kingdom, file, text, within };
        let mut notes = BTreeMap::new();
        month.note(&record.log, &mut notes);
        hints.push(month.heading(turn, record));
        hints.extend(notes.into_iter().filter_map(|(offset, note)| note.into_hint(offset)));
    }
    hints.sort_by_key(|hint| hint.offset);
    crate::free_later(history);
    Some(hints)
}

/// What came of one entry or die.
#[derive(Default)]
struct Note {
    checks: Vec<String>,
    /// Each is the sum of the changes, and the balance after the last.
    treasury: (i64, i64),
    unrest: (i64, i64),
}

impl Note {
    fn into_hint(self, offset: usize) -> Option<Hint> {
        let changes = [(Account::Treasury, self.treasury), (Account::Unrest, self.unrest)].into_iter();
        let changes = changes.filter(|(_, (amount, _))| *amount != 0);
        let changes = changes.map(|(account, (amount, balance))| change(account, amount, balance));
        let parts: Vec<String> = self.checks.into_iter().chain(changes).collect();
        (!parts.is_empty()).then(|| Hint { offset, label: parts.join("; "), details: Vec::new() })
    }
}

struct Month<'a> {
    kingdom: &'a Kingdom,
    file: FileId,
    text: &'a str,
    /// Where its entries start. What has no line of its own is logged at the heading, or in an earlier month.
    within: Range<usize>,
}

impl Month<'_> {
    fn note(&self, log: &[LogEntry], notes: &mut BTreeMap<usize, Note>) {
        for LogEntry { span, what, .. } in log {
            let is_own = span.file == self.file && self.within.contains(&(span.start as usize));
            match *what {
                Happening::Manor(_, ManorDeed::Played(ref own)) => self.note(own, notes),
                Happening::Check { die, modifier, total: Some(total), dc, outcome, .. } if is_own => {
                    let sum = match die {
                        Some(_) => format!("{} {} = {total}", sign(modifier), modifier.abs()),
                        None if self.written(*span) == total.to_string() => String::new(),
                        None => format!("counts as {total}"),
                    };
                    let against = if self.kingdom.rules.moves.is_none() { format!(" against {dc}") } else { "".into() };
                    let check = format!("{sum}{against}, {}", verdict(outcome));
                    let checks = &mut notes.entry(span.end as usize).or_default().checks;
                    checks.push(check.trim_start_matches([' ', ',']).to_owned());
                }
                Happening::Change { account, amount, balance, .. } if is_own => {
                    let note = notes.entry(span.end as usize).or_default();
                    let sum = if account == Account::Treasury { &mut note.treasury } else { &mut note.unrest };
                    *sum = (sum.0 + amount, balance);
                }
                _ => {}
            }
        }
    }

    fn written(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    fn heading(&self, turn: &Turn, record: &Record) -> Hint {
        let end = turn.span().end as usize;
        let rest = self.text[end..].split(['\r', '\n']).next().unwrap_or_default();
        let comment = if rest.trim_start().starts_with('#') { rest } else { "" };
        // `roll` names the month in a comment already.
        let name = (!comment.contains(&record.name)).then(|| record.name.clone());
        let state = if turn.draft { Some("draft") } else { record.needs.first().map(|_| "unfinished") };
        let parts = name.into_iter().chain(state.map(str::to_owned)).chain([closing_figures(self.kingdom, record)]);
        let ledger = record.log.iter().filter_map(|entry| match entry.what {
            Happening::Change { account, amount, balance, cause } => {
                Some(format!("{}: {}", self.kingdom.name_of(cause), change(account, amount, balance)))
            }
            _ => None,
        });
        Hint { offset: end + comment.len(), label: parts.collect::<Vec<_>>().join(" · "), details: ledger.collect() }
    }
}

/// Where a month leaves the kingdom; or each manor, if there is no kingdom.
pub(super) fn closing_figures(kingdom: &Kingdom, record: &Record) -> String {
    use Headline::{Size, Treasury, Unrest};
    let figures = &record.standing;
    if !manors::is_only_manors(kingdom) {
        return format!(
            "{} BP · Unrest {} · Size {}",
            figure(figures[Treasury]),
            figure(figures[Unrest]),
            figures[Size]
        );
    }
    let own = kingdom.land().all_manors().zip(&figures.manors).filter(|((_, manor), _)| manor.advanced);
    let own: Vec<_> = own.map(|((_, manor), books)| format!("{} {} BP", manor.name, figure(books[Treasury]))).collect();
    if own.is_empty() { format!("{} BP", figure(figures[Treasury])) } else { own.join(" · ") }
}

fn change(account: Account, amount: i64, balance: i64) -> String {
    let change = format!("{}{} → {}", sign(amount), amount.abs(), figure(balance));
    if account == Account::Treasury { format!("{change} BP") } else { format!("Unrest {change}") }
}

fn sign(number: i64) -> char {
    if number < 0 { '−' } else { '+' }
}

fn figure(number: i64) -> String {
    number.to_string().replace('-', "−")
}
