//! Giving a settlement, manor, leader, army or realm another name, in every file.

use std::ops::Range;
use std::path::Path;

use super::{Kind, Mention};
use crate::assist::cursor::{Form, Scanned, file_id};
use crate::campaign::edit::{FileEdit, TextEdit};
use crate::campaign::person::{Described, is_nobody};
use crate::campaign::{Headline, LoadedCampaign};
use crate::project::{Error, Project};
use crate::source::{Code, own_name, quoted};

/// A `reveal` finds everything of a name, so it may be about the thing renamed, about a namesake, or both.
#[derive(Clone, Copy)]
enum Reveal {
    Both,
    New,
    Old,
}

/// The name at `offset`, if it is one that can be changed.
pub fn renamable(project: &Project, file: &Path, offset: usize) -> Option<Range<usize>> {
    let (here, files) = (Scanned::new(project, file)?, Scanned::all(project));
    let mention = Mention::at(&here, offset)?;
    kind_to_rename(&mention, &Mention::of(&files, &mention.name)).map(|_| mention.range)
}

/// A hex's label says where it lies, and items of one name are not one thing.
fn kind_to_rename(mention: &Mention, all: &[Mention]) -> Option<Kind> {
    mention.kind(all).filter(|kind| !matches!(kind, Kind::Hex | Kind::Item))
}

/// The edits that give the thing at `offset` this name wherever the files refer to it. Prose is left as it is.
///
/// # Errors
///
/// If nothing there can be renamed, the name is taken, or the campaign would not play as it did.
pub fn rename<'a>(project: &'a Project, file: &Path, offset: usize, name: &str) -> Result<Vec<FileEdit<'a>>, Error> {
    let unread = || Error::new("the campaign cannot be read, so a use of the name might be missed");
    let content = project.content.as_ref().ok_or_else(|| unread().with_help("mend its errors first"))?;
    let nothing = || {
        Error::new("there is nothing here to rename")
            .with_help("put the cursor on the name of a settlement, a manor, a leader, an army or a realm")
    };
    let (here, files, name) = (Scanned::new(project, file).ok_or_else(nothing)?, Scanned::all(project), name.trim());
    let mention = Mention::at(&here, offset).ok_or_else(nothing)?;
    let all = Mention::of(&files, &mention.name);
    let kind = kind_to_rename(&mention, &all).ok_or_else(nothing)?;
    check_name(content, kind, name)?;
    if own_name(name) != own_name(&mention.name) {
        check_free(&Mention::of(&files, name), kind, name)?;
    }

    let uses: Vec<&Mention> = all.iter().filter(|it| it.kind(&all) == Some(kind) || is_reveal(it)).collect();
    let before = outcome(project);
    let ways = [Reveal::Both, Reveal::New, Reveal::Old];
    let ways = if uses.iter().any(|it| is_reveal(it)) { &ways[..] } else { &ways[..1] };
    for &reveal in ways {
        let change = |file: &Scanned| {
            let own = uses.iter().filter(|it| it.file.path == file.path);
            let mut edits: Vec<TextEdit> = own.filter_map(|it| edit(content, it, name, reveal)).collect();
            edits.sort_by_key(|edit| edit.range.start);
            let id = file_id(&project.sources, &file.path).filter(|_| !edits.is_empty())?;
            Some(FileEdit::new(&project.sources, id, edits))
        };
        let changes: Vec<FileEdit> = files.iter().filter_map(change).collect();
        if outcome(&project.edited(&changes)?) == before {
            return Ok(changes);
        }
    }
    Err(Error::new(format!("as \"{name}\", this {} would change how the campaign plays", kind.noun()))
        .with_help("choose another name, or mend the campaign's errors first"))
}

fn check_name(content: &LoadedCampaign, kind: Kind, name: &str) -> Result<(), Error> {
    let refuse = |why: &str| Err(Error::new(format!("\"{name}\" {why}")).with_help("choose another name"));
    match kind {
        _ if name.is_empty() => Err(Error::new("a name cannot be empty")),
        _ if name.contains(char::is_control) => Err(Error::new("a name must be one line of text")),
        Kind::Person if content.rules.roles.find(name).is_some() => refuse("is the name of a role"),
        Kind::Person if is_nobody(name) => refuse("would leave the role empty"),
        Kind::Person if Described::of(name).name != name || name.parse::<i64>().is_ok() => {
            refuse("would be read as a leader's figures")
        }
        _ => Ok(()),
    }
}

/// A name is taken if some line that has it now could then mean the renamed thing.
fn check_free(namesakes: &[Mention], kind: Kind, name: &str) -> Result<(), Error> {
    let rival = |it: &Mention| {
        let other = it.kind(namesakes)?;
        (!it.is_link && it.usage.kinds.contains(&kind)).then_some(other)
    };
    namesakes.iter().find_map(rival).map_or(Ok(()), |other| {
        let article = if other == Kind::Army { "an" } else { "a" };
        Err(Error::new(format!("there is already {article} {} called \"{name}\"", other.noun()))
            .with_help("choose another name"))
    })
}

fn is_reveal(mention: &Mention) -> bool {
    !mention.is_link && mention.usage.kinds == Kind::ALL
}

fn edit(content: &LoadedCampaign, mention: &Mention, name: &str, reveal: Reveal) -> Option<TextEdit> {
    let &Mention { file, word, .. } = mention;
    let part = &file.parts[word];
    let in_place = |text: String| Some(TextEdit { range: mention.range.clone(), text });
    if mention.is_link {
        return in_place(match part.quote.starts_with('"') {
            true => name.replace('\\', "\\\\").replace('"', "\\\""),
            false if part.quote.len() == 1 => name.replace('\'', "’"),
            false => name.into(),
        });
    }
    let whole = |text: String| Some(TextEdit { range: part.range.clone(), text });
    let (old, holder) = (&file.text[part.range.clone()], part.parent.map(|parent| file.parts[parent].form));
    // A leader's figures may follow the name.
    let new = quoted(&file.word(word).replacen(&mention.name, name, 1));
    match reveal {
        Reveal::Old if is_reveal(mention) => None,
        Reveal::Both if is_reveal(mention) && holder == Some(Form::List) => whole(format!("{old}, {new}")),
        Reveal::Both if is_reveal(mention) => whole(format!("[{old}, {new}]")),
        _ if is_sample(content, mention) => {
            whole(match file.path_to(word).last().map(|key| crate::source::fold(key)) {
                Some(key) if key != "name" => format!("{{ name = {new}, like = {old} }}"),
                _ if file.parts[file.table_of(word)?].form == Form::Table => format!("{new}, like = {old}"),
                _ => format!("{new}{}like = {old}", if file.text.contains("\r\n") { "\r\n" } else { "\n" }),
            })
        }
        _ if part.quote.len() == 1
            && !name.contains(['"', '\'', '\\'])
            && file.text[mention.range.clone()] == mention.name =>
        {
            in_place(name.into())
        }
        _ => whole(new),
    }
}

/// Whether an army has its figures from its name, and so would lose them with it.
fn is_sample(content: &LoadedCampaign, mention: &Mention) -> bool {
    let &Mention { file, word, .. } = mention;
    let is_described = ["like", "size", "cr"].iter().any(|key| file.beside(word, key).is_some());
    mention.defines(Kind::Army)
        && file.slot(word).key_name() == "name"
        && !is_described
        && content.rules.war.armies.find(&mention.name).is_some()
}

/// What no change of name may change: the problems, each month's figures, and what is revealed in it.
#[derive(PartialEq)]
struct Outcome {
    problems: Vec<Code>,
    months: Vec<(Vec<i64>, usize)>,
    hidden: usize,
}

fn outcome(project: &Project) -> Option<Outcome> {
    let (_, history) = project.replay(None).ok()??;
    let records = [&history.opening].into_iter().chain(&history.months);
    let months = records.map(|it| (Headline::ALL.iter().map(|&figure| it.standing[figure]).collect(), it.log.len()));
    let things = Kind::ALL.iter().flat_map(|&kind| super::things(&history.kingdom, kind));
    Some(Outcome {
        problems: project.diagnostics(Some(&history)).iter().map(|problem| problem.code).collect(),
        months: months.collect(),
        hidden: things.filter(|thing| thing.origin.is_hidden()).count(),
    })
}
