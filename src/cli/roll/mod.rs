mod telling;

use std::path::{Path, PathBuf};

use super::console::{self, bold, printable};
use super::seed::Seed;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::advice::roll::{Orders, Rolled, roll};
use crate::campaign::edit::TurnEditor;
use crate::campaign::{LoadedCampaign, Turn};
use crate::project::{self, Error, Place, Project};
use crate::replay::{self, History, Wanted};
use crate::source::{Code, Diagnostic, Names, list};

/// Roll a month's missing dice and its event, and write them into the file
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// First add a month to the journal
    #[arg(long, conflicts_with = "turn")]
    next: bool,
    /// The turn to roll [default: the last that is not a draft]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Stop after this phase, such as upkeep or income
    #[arg(long, value_name = "PHASE")]
    through: Option<String>,
    #[command(flatten)]
    seed: Seed,
}

/// The file that holds the turn, or is to.
struct Page<'a> {
    path: PathBuf,
    /// None if the file is new.
    old: Option<&'a str>,
    editor: TurnEditor,
}

pub(super) fn run(args: Args) -> Outcome {
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    let Some(content) = &project.content else { return Ok(refuse(&project, &project.diagnostics(None))) };
    let through = args.through.as_deref().map(|name| phase_named(content, name)).transpose()?;
    let index = match chosen_turn(content, &args) {
        // The turn may be missing only because it could not be read.
        Err(_) if diagnostics::status(&project.diagnostics(None)) != Status::Fine => 0,
        chosen => chosen?,
    };
    let before = replay::replay(content, index);
    let found = project.diagnostics(Some(&before));
    if diagnostics::status(&found) != Status::Fine {
        return Ok(refuse(&project, &found));
    }
    if let Some(open) = before.months.iter().find(|month| !month.needs.is_empty()) {
        let lacks = format!("it lacks {}", printable(&open.needs[0].text));
        let help = format!("{lacks}\n`domesday roll --turn {}` rolls what is missing", open.number);
        return Err(Error::new(format!("{} is not finished", printable(&open.name))).with_help(help));
    }

    let page = if args.next { new_page(&project, content, &before)? } else { page_of(&project, content, index) };
    let seed = args.seed.get()?;
    let rolled = roll(content, &before, page.editor, Orders { seed, through }).ok_or_else(|| {
        Error::new("the dice cannot be written into this turn as it is laid out, so nothing was changed")
            .with_help("write each of its lists in brackets, as in `events = [{ type = \"Feud\" }]`")
    })?;
    let is_changed = page.old != Some(&rolled.text);
    match page.old {
        Some(old) if is_changed => project::replace_file(&page.path, old, &rolled.text)?,
        None if !project::create_file(&page.path, &rolled.text)? => {
            return Err(Error::new(format!("{} is already there", page.path.display())));
        }
        _ => {}
    }
    // The month is told from the file, so that what is heard at the table is what was written.
    report(&args.campaign.load()?, index, &rolled, through, is_changed)
}

fn refuse(project: &Project, found: &[Diagnostic]) -> Status {
    let status = diagnostics::report(&project.sources, found);
    console::remark("Nothing was rolled, since the figures may be wrong.");
    status
}

fn phase_named(content: &LoadedCampaign, name: &str) -> Result<usize, Error> {
    let mut names = Names::new("phase");
    content.rules.phases.iter().for_each(|phase| names.push(&phase.name.to_lowercase(), []));
    names.find(name).ok_or_else(|| {
        Error::new(format!("these rules have no phase called \"{}\"", printable(name)))
            .with_help(format!("the phases are {}", printable(&list(names.names(), "and"))))
    })
}

/// Its position in the journal.
fn chosen_turn(content: &LoadedCampaign, args: &Args) -> Result<usize, Error> {
    let turns = &content.campaign.turns;
    let played = turns.iter().rposition(|turn| !turn.draft);
    let drafted = || Error::new("the next month is a draft").with_help("to play it, remove its `draft = true`");
    match args.turn {
        Some(number) => project::turns_through(content, Some(number))?
            .checked_sub(1)
            .ok_or_else(|| Error::new("the opening position has no dice to roll")),
        None if turns.last().is_some_and(|turn| turn.draft) && (args.next || played.is_none()) => Err(drafted()),
        None if args.next => Ok(turns.len()),
        None => played.ok_or_else(|| {
            Error::new("the journal has no month to roll").with_help("`domesday roll --next` begins the first")
        }),
    }
}

fn page_of<'a>(project: &'a Project, content: &LoadedCampaign, index: usize) -> Page<'a> {
    let span = content.campaign.turns[index].span();
    let (path, old) = (project.sources.path(span.file).unwrap_or(&project.home.file), project.sources.text(span.file));
    Page { path: path.to_owned(), old: Some(old), editor: TurnEditor::new(old, span) }
}

/// The end of the last turn's file; or a file of its own, if that is how the journal is kept.
fn new_page<'a>(project: &'a Project, content: &LoadedCampaign, before: &History) -> Result<Page<'a>, Error> {
    let turns = &content.campaign.turns;
    let file = turns.last().map(|turn| turn.span().file).unwrap_or_default();
    let path = project.sources.path(file).unwrap_or(&project.home.file);
    let is_alone = turns.iter().filter(|turn| turn.span().file == file).count() == 1;
    let is_included = |name: &PathBuf| {
        content.patterns.iter().any(|pattern| glob::Pattern::new(pattern).is_ok_and(|glob| glob.matches_path(name)))
    };
    let own = next_in_series(Path::new(project.sources.name(file)), before.kingdom.turn).filter(is_included);
    let own = own.and_then(|name| Some(path.with_file_name(name.file_name()?)));
    let own = own.filter(|own| is_alone && file != Default::default() && !own.exists());
    let old = own.is_none().then(|| project.sources.text(file));
    let (_, month) = before.fork().date_of(content, &Turn::default());
    let editor = TurnEditor::with_new_turn(old.unwrap_or_default(), &month).ok_or_else(|| {
        Error::new("a month cannot be added to a journal that is written as `turn = [ … ]`")
            .with_help("write each month under a [[turn]] heading of its own")
    })?;
    Ok(Page { path: own.unwrap_or(path.to_owned()), old, editor })
}

/// `turns/008.toml`, if turn 7 is in `turns/007.toml`.
fn next_in_series(path: &Path, turn: i64) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_str()?;
    let lead = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = &stem[lead.len()..];
    let next = format!("{lead}{:0width$}.{}", turn + 1, path.extension()?.to_str()?, width = digits.len());
    (digits.parse() == Ok(turn)).then(|| path.with_file_name(next))
}

fn report(project: &Project, index: usize, rolled: &Rolled, through: Option<usize>, is_changed: bool) -> Outcome {
    let history = project.content.as_ref().map(|content| replay::replay(content, index + 1));
    let mut found = project.diagnostics(history.as_ref());
    let Some((content, (history, month))) =
        project.content.as_ref().zip(history.as_ref().and_then(|history| Some((history, history.months.get(index)?))))
    else {
        return Ok(diagnostics::report(&project.sources, &found));
    };
    // What is still missing is said below, in a line.
    found.retain(|problem| ![Code::OpenTurn, Code::MissingRoll].contains(&problem.code));
    let turn = Place::of(&project.sources, content.campaign.turns[index].span());
    let next = month.needs.first();
    let last_phase = [through, next.and_then(|need| need.phase)].into_iter().flatten().min();
    let mut lines = match is_changed {
        true => vec![telling::tell(&history.kingdom, month, &rolled.draws, last_phase), format!("Written to {turn}.")],
        false => vec![format!("Nothing was rolled for {}, turn {}.", printable(&month.name), month.number)],
    };
    let is_sound = diagnostics::status(&found) == Status::Fine;
    lines.push(match next {
        _ if !is_sound && next.is_some() => "Mend the error below, and run `domesday roll` again to go on.".to_owned(),
        _ if !is_sound => "The month has an error to mend.".to_owned(),
        Some(need)
            if matches!(need.wanted, Wanted::Choice(_)) && through.is_none_or(|last| need.phase <= Some(last)) =>
        {
            let place = Place::of(&project.sources, need.span);
            format!(
                "{} At {place}, write {}.\nThen run `domesday roll` again.",
                bold("Your move."),
                printable(&need.text)
            )
        }
        None if through.is_none_or(|last| last + 1 == content.rules.phases.len()) => {
            match content.campaign.turns.get(index + 1) {
                Some(following) if following.draft => {
                    "The month is complete. The next is a draft; to play it, remove its `draft = true`."
                }
                Some(_) => "The month is complete.",
                None => "The month is complete. `domesday roll --next` begins another.",
            }
            .to_owned()
        }
        _ => "Write what the council decides, and `domesday roll` goes on from here.".to_owned(),
    });
    console::print(lines.join("\n"))?;
    if !found.is_empty() {
        console::remark("");
    }
    Ok(diagnostics::report(&project.sources, &found))
}
