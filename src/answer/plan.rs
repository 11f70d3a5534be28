//! Taking a player's plan into the journal. It is a stranger's text, so only the council's decisions get through.

use super::Refusal;
use super::journal::OpenedTurn;
use crate::campaign::decisions::{self, DECISIONS, EDICTS, MANOR};
use crate::campaign::edit::{FileEdit, TurnEditor};
use crate::campaign::{Calendar, LoadedCampaign, Turn};
use crate::dice::Step;
use crate::kingdom::{Kingdom, lookup};
use crate::project::{Error, Project, published_turns};
use crate::replay::{self, History};
use crate::source::{Code, Diagnostic, FileId, KeyValue, Node, Read, Sources, Span, Text, Value};

pub const MOST_MEGABYTES: u64 = 1;

/// A plan that holds nothing of the GM's.
pub struct Plan {
    keys: Node,
    /// The month that it says it is for.
    month: Option<Text>,
}

pub struct Drafted<'a> {
    pub turn: i64,
    pub month: String,
    /// Whether the GM had a draft of that month already, which it joins.
    pub is_joined: bool,
    pub change: FileEdit<'a>,
}

impl Plan {
    /// Reads the one file of `plan`, which the problems point into.
    pub fn read(plan: &Sources, content: &LoadedCampaign) -> Result<Self, Vec<Diagnostic>> {
        let mut file = Node::parse(plan, FileId::default()).map_err(|problem| vec![problem])?;
        let keys = match file.remove("turn") {
            None => file,
            Some(turns) => only_turn(&file, &turns).map_err(|problem| vec![problem])?.clone(),
        };
        let mut reader = content.reader();
        reader.diagnostics = decisions::overreach(&keys);
        reader.diagnostics.extend(foreign_recruits(&keys, content));
        let turn = reader.diagnostics.is_empty().then(|| Turn::read(&keys, &mut reader)).flatten();
        match turn.filter(|_| !reader.diagnostics.iter().any(Diagnostic::is_error)) {
            Some(turn) => Ok(Self { keys, month: turn.month }),
            None => Err(reader.diagnostics),
        }
    }

    /// As a draft turn by itself.
    pub fn text(&self) -> Option<String> {
        let heading = "[[turn]]\n";
        let mut editor = TurnEditor::new(heading, Span::default());
        write(&self.keys, &mut editor)?;
        Some(editor.text().to_owned())
    }

    /// Adds it as the month after the last that is published, which is the one that the players plan.
    pub fn draft<'a>(&self, project: &'a Project) -> Result<Drafted<'a>, Refusal> {
        let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
        let index = published_turns(content);
        let before = replay::replay(content, index);
        if !self.keys.entries().iter().any(|entry| ["draft", "month", "title"].iter().all(|key| !entry.is(key))) {
            return Err(Error::new("this plan holds no decision").with_help(EXAMPLE).into());
        }
        let (land, claims) = (before.kingdom.land(), self.keys.get("claim").map_or(&[][..], Node::items));
        if claims.iter().any(|it| it.is_table() && it.get("hex").is_none()) && !land.is_kept_as_counts() {
            let error = Error::new("this plan claims land that is not on the map");
            return Err(error.with_help("give each claim its hex, as in `claim = \"C5\"`").into());
        }
        let month = self.month_after(content, &before, content.campaign.turns.get(index).map(|turn| &**turn))?;
        let OpenedTurn { path, old, mut editor } = OpenedTurn::at(&project.sources, content, &before, index)?;
        write(&with_true_districts(&self.keys, &before.kingdom), &mut editor)
            .ok_or_else(|| Error::new("this plan cannot be written as a turn").with_help(EXAMPLE))?;
        let change = FileEdit { path, old, edits: editor.edits() };
        Ok(Drafted { turn: before.kingdom.turn + 1, month, is_joined: index < content.campaign.turns.len(), change })
    }

    /// The calendar is the GM's, so only the GM's `draft` can skip a month.
    fn month_after(&self, content: &LoadedCampaign, before: &History, draft: Option<&Turn>) -> Result<String, Error> {
        let (due, name) = before.fork().date_of(content, draft.unwrap_or(&Turn::default()));
        let is_due = |month: &Text| {
            due.is_some() && content.campaign.calendar.parse(month).ok() == due
                || Calendar::parse_numbered(month) == Some(before.kingdom.turn + 1)
        };
        match self.month.as_ref().filter(|month| !is_due(month)) {
            Some(month) => Err(Error::new(format!("this plan is for {month}, and the next month is {name}"))
                .with_help("to use it all the same, take out its `month`")),
            None => Ok(name),
        }
    }
}

fn write(keys: &Node, editor: &mut TurnEditor) -> Option<()> {
    editor.add(&[], "draft", &true.into())?;
    for entry in keys.entries().iter().filter(|entry| !entry.is("draft") && !entry.is("month")) {
        let key = DECISIONS.iter().map(|decision| decision.key).chain([MANOR]).find(|key| entry.is(key));
        match (key, decisions::plain(&entry.node)) {
            (None, title) => editor.add(&[], "title", &title)?,
            (Some(EDICTS), toml::Value::Table(edicts)) => editor.put(&[Step::Key(EDICTS)], &edicts)?,
            (Some(key), toml::Value::Array(items)) => items.iter().try_for_each(|it| editor.add_entry(&[], key, it))?,
            (Some(key), value) => editor.put(&[], &toml::Table::from_iter([(key.to_owned(), value)]))?,
        }
    }
    Some(())
}

/// The GM may give the kingdom a monster, and the council may not.
fn foreign_recruits(keys: &Node, content: &LoadedCampaign) -> Vec<Diagnostic> {
    let samples = &content.rules.war.armies;
    let refusal = |entry: &Node| {
        let name = entry.get("like").or(entry.get("name")).unwrap_or(entry);
        let sample = samples.find(&name.as_name()?).filter(|&sample| samples[sample].foreign)?;
        let message = format!("a plan may not recruit {}", samples.name(sample));
        Some(
            Diagnostic::error(Code::BadValue, name.span, message)
                .hint("`domesday options` lists the armies that the kingdom can raise"),
        )
    };
    keys.get("recruit").map_or(&[][..], Node::items).iter().filter_map(refusal).collect()
}

/// The players' pages and copy number a settlement's districts without the hidden ones.
fn with_true_districts(keys: &Node, kingdom: &Kingdom) -> Node {
    // None if the number stays.
    let true_number = |town: Option<&Node>, theirs: &Node| {
        let (name, span) = (town.and_then(Node::as_name).map(Text::unplaced), theirs.span);
        let town = &kingdom.land()[lookup::settlement(kingdom, name.as_ref(), span).ok()?];
        let theirs = theirs.as_name()?.parse::<usize>().ok()?;
        let is_known = |at: &usize| town.districts.get(*at).is_none_or(|district| !district.origin.is_hidden());
        let ours = (0..=u16::MAX.into()).filter(is_known).nth(theirs.checked_sub(1)?)? + 1;
        (ours != theirs).then_some(Node { span, value: Value::Integer(ours as i64) })
    };
    let renumber_site = |entry: &mut Node| {
        let first = Node { span: entry.span, value: Value::Integer(1) };
        let node = true_number(entry.get("in"), entry.get("district").or(entry.get("at").map(|_| &first))?)?;
        entry.remove("district");
        let Value::Table(keys) = &mut entry.value else { return None };
        keys.push(KeyValue { key: "district".into(), key_span: node.span, node });
        Some(())
    };
    let renumber_neighbours = |entry: &mut Node| {
        let town = entry.get("name").cloned();
        for side in entries_mut(entry).iter_mut().filter(|it| it.is("adjoins")).flat_map(|it| entries_mut(&mut it.node))
        {
            if let Some(node) = true_number(town.as_ref(), &side.node) {
                side.node = node;
            }
        }
    };
    let mut keys = keys.clone();
    for list in entries_mut(&mut keys) {
        let (is_settling, has_site) =
            (list.is("settle"), ["build", "demolish", "repair"].iter().any(|key| list.is(key)));
        let renumber = |entry: &mut Node| {
            if is_settling {
                renumber_neighbours(entry);
            } else if has_site {
                renumber_site(entry);
            }
        };
        match &mut list.node.value {
            Value::List(entries) => entries.iter_mut().for_each(renumber),
            _ => renumber(&mut list.node),
        }
    }
    keys
}

fn entries_mut(table: &mut Node) -> &mut [KeyValue] {
    if let Value::Table(entries) = &mut table.value { entries } else { &mut [] }
}

const EXAMPLE: &str = "a plan looks like this:\n[[turn]]\nbuild = [{ type = \"House\", at = \"B2\" }]";

fn only_turn<'a>(rest: &Node, turns: &'a Node) -> Result<&'a Node, Diagnostic> {
    if let Some(other) = rest.entries().first() {
        let problem =
            Diagnostic::error(Code::UnknownKey, other.key_span, format!("a plan may not hold `{}`", other.key));
        return Err(problem.hint("take it out: a plan is one [[turn]], and nothing else"));
    }
    match turns.items() {
        [only] if only.is_table() => Ok(only),
        all => Err(Diagnostic::error(Code::BadValue, all.last().unwrap_or(turns).span, "a plan is one [[turn]]")
            .hint("put each month in a file of its own")),
    }
}

/// All that is wrong with the campaign once it has the draft, but for the dice that a draft is bound to lack.
pub fn problems(project: &Project) -> Vec<Diagnostic> {
    let history = project.content.as_ref().map(|content| replay::replay(content, usize::MAX));
    let mut found = project.diagnostics(history.as_ref());
    found.retain(|problem| problem.code != Code::OpenTurn);
    found
}
