//! Rolling a month, a stop at a time.

use serde::Deserialize;
use serde_json::{Value, json};

use super::changes;
use crate::answer::roll::{self, Next, Query};
use crate::answer::stop::{Awaited, Reply, Stop};
use crate::answer::{Refusal, planner};
use crate::campaign::Turn;
use crate::campaign::edit::{self, FileEdit, TurnEditor};
use crate::dice::{Hand, Say};
use crate::project::{Error, Project};
use crate::source::Sources;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    own_dice: bool,
    council: bool,
    #[serde(default)]
    play_draft: bool,
    seed: u64,
    turn: Option<u32>,
    reply: Option<Answer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Choice(usize),
    Typed(String),
    Die(Option<i64>),
}

/// `stop` is the last that was put to the table, and becomes the next.
pub fn roll(project: &Project, request: Request, stop: &mut Option<Stop>) -> Result<Value, Refusal> {
    let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let open = planner::open_turn(content);
    let written = content.campaign.turns.get(open);
    let turn =
        request.turn.or(written.and_then(|_| u32::try_from(content.campaign.kingdom.first_turn + open as i64).ok()));
    if let Some(mut change) = written.filter(|turn| turn.draft).and_then(|turn| undrafted(&project.sources, turn)) {
        if !request.play_draft {
            return Ok(Value::Null);
        }
        let mut answer = roll(&project.edited(std::slice::from_ref(&change))?, Request { turn, ..request }, stop)?;
        if let Some(rolled) = answer["changes"][0]["text"].as_str() {
            change.edits = vec![edit::difference(change.old.unwrap_or_default(), rolled)];
        }
        answer["changes"] = changes(&[change]);
        return Ok(answer);
    }
    let reply = request.reply.zip(stop.as_ref()).map(|(answer, stop)| reply(stop, answer)).transpose();
    let (reply, misheard) = reply.map_or_else(|error| (None, Some(error)), |reply| (reply, None));
    let Request { own_dice, council, seed, .. } = request;
    let query = Query { next: turn.is_none(), turn, through: None, seed, say: Say::Full, own_dice, council, reply };

    let mut rolled = roll::roll(project, &query)?;
    let after = project.edited(std::slice::from_ref(&rolled.change))?;
    let (account, _) = roll::account(&after, &rolled).map_err(|refusal| refusal.into_error(&after.sources))?;
    *stop = account.stop;
    let objection = misheard.or(rolled.objection.take());
    Ok(json!({
        "changes": changes(&[rolled.change]),
        "turn": account.turn,
        "month": account.month,
        "phases": account.phases,
        "balances": account.balances,
        "objection": objection.map(|error| error.help().map_or(error.to_string(), |help| format!("{error}; {help}"))),
        "stop": stop.as_ref().map(described),
        "is_complete": matches!(account.next, Next::NewMonth | Next::Draft | Next::Nothing),
    }))
}

fn reply(stop: &Stop, answer: Answer) -> Result<Reply, Error> {
    let reply = match (answer, stop.awaits) {
        (Answer::Choice(index), _) => stop.choices.get(index).map(|choice| stop.choose(choice)),
        (Answer::Typed(text), _) => stop.read(&text),
        (Answer::Die(Some(sum)), Awaited::Dice(dice)) if dice.can_show(sum) => Some(stop.throw(Hand::Shows(sum))),
        (Answer::Die(die), _) => die.is_none().then(|| stop.throw(Hand::Passes)),
    };
    reply.ok_or_else(|| Error::new("that is no answer to this question"))
}

fn described(stop: &Stop) -> Value {
    let (awaits, dice) = match stop.awaits {
        Awaited::Key(_) => ("key", Value::Null),
        Awaited::Decisions => ("decisions", Value::Null),
        Awaited::Dice(it) => {
            ("dice", json!({ "name": it.to_string(), "least": it.count, "most": it.count * it.sides }))
        }
    };
    json!({ "question": stop.question, "awaits": awaits, "dice": dice, "choices": stop.choices })
}

/// To roll a draft is to play it.
fn undrafted<'a>(sources: &'a Sources, turn: &Turn) -> Option<FileEdit<'a>> {
    let (keys, file) = (TurnEditor::node_at(sources, turn.span())?, turn.span().file);
    let draft = keys.entries().iter().find(|entry| entry.is("draft"))?;
    let edit = edit::removal(sources.text(file), draft.key_span.start as usize..draft.node.span.end as usize)?;
    Some(FileEdit::new(sources, file, vec![edit]))
}
