//! Putting a roll's stops to the GM at a terminal.

use std::io::{self, BufRead, IsTerminal};

use super::console::{self, bold, dim, printable};
use crate::answer::roll::Query;
use crate::answer::stop::{Awaited, Stop};
use crate::dice::Hand;
use crate::project::{Attempt, Error};

/// A question that goes into a file or a pipe would never be seen.
pub(super) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Explains the dice and the council once each.
#[derive(Default)]
pub(super) struct Asker {
    explained: Vec<&'static str>,
}

impl Asker {
    /// Puts the answer into `query`, for the next roll. False means that the GM leaves the month where it is.
    pub fn ask(&mut self, stop: &Stop, query: &mut Query) -> Result<bool, Error> {
        let (question, lettered) = (printable(&stop.question), || ('a'..).zip(&stop.choices));
        let (prompt, help) = match stop.awaits {
            Awaited::Dice(dice) => {
                let help =
                    "Type each die as it falls. Enter has Domesday roll one, `rest` all that are left, and `q` stops.";
                (format!("{question}. {}", bold(format!("Roll {dice}:"))), help)
            }
            Awaited::Decisions => (
                format!("{question}\n>"),
                "Type one key of the turn a line, such as `build Inn` or `claim C5`. Enter goes on.\n\
                 `q` stops, so that you can change a line in the file; `domesday roll --ask` then goes on.",
            ),
            Awaited::Key(key) => {
                let rows = lettered().map(|(letter, choice)| format!("  {letter}) {}\n", printable(&choice.label)));
                let help = match key {
                    _ if stop.choices.is_empty() => "Type it, or Enter to leave it for later.",
                    "roll" => "Type a letter, or the players' own die. Enter leaves it for later.",
                    _ => "Type a letter. Enter leaves it for later.",
                };
                console::print(format!(
                    "\n{} {question}\n{}{}",
                    bold("Your move."),
                    rows.collect::<String>(),
                    dim(help)
                ))?;
                (">".to_owned(), help)
            }
        };
        if !matches!(stop.awaits, Awaited::Key(_)) && !self.explained.contains(&help) {
            self.explained.push(help);
            console::print(format!("\n{}", dim(help)))?;
        }
        loop {
            let Some(typed) = read_line(&prompt)? else { return Ok(false) };
            let word = typed.to_lowercase();
            let reply = match (stop.awaits, word.as_str()) {
                (_, "q" | "quit") | (Awaited::Key(_), "") => return Ok(false),
                (Awaited::Decisions, "") => {
                    (query.council, query.reply) = (false, None);
                    return Ok(true);
                }
                (Awaited::Dice(_), "rest") => {
                    (query.own_dice, query.reply) = (false, None);
                    return Ok(true);
                }
                (Awaited::Dice(_), "") => Some(stop.throw(Hand::Passes)),
                (Awaited::Dice(dice), _) if !word.contains('=') => {
                    word.parse().ok().filter(|&sum| dice.can_show(sum)).map(|sum| stop.throw(Hand::Shows(sum)))
                }
                _ => match lettered().find(|(letter, _)| word == letter.to_string()) {
                    Some((_, choice)) => Some(stop.choose(choice)),
                    None => stop.read(&typed),
                },
            };
            if reply.is_some() {
                query.reply = reply;
                return Ok(true);
            }
            console::print(match stop.awaits {
                Awaited::Dice(dice) => {
                    format!("Give the die alone, from {} to {}.", dice.count, dice.count * dice.sides)
                }
                _ => format!("That is not understood. {help}"),
            })?;
        }
    }
}

/// None at the end of the input.
pub(super) fn read_line(prompt: &str) -> Result<Option<String>, Error> {
    console::write(format!("{prompt} "))?;
    let mut line = Vec::new();
    let length = io::stdin().lock().read_until(b'\n', &mut line).or_cannot("read", "the answer".as_ref())?;
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}
