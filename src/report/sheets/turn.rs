//! Next month's worksheet.

use serde::Serialize;

use super::odds::Check;
use super::{bill, kingdom, ongoing};
use crate::campaign::{EventEntry, Headline, Turn};
use crate::document::signed;
use crate::kingdom::events::is_left_behind;
use crate::kingdom::{BUILDINGS, CLAIMS, Cause, Kingdom, SETTLEMENTS, allowance, council, edicts, items, manors};
use crate::replay::{Bill, Charge, Need, Record, Wanted, events, steps};
use crate::report::lens::Named;
use crate::report::reference;
use crate::report::reference::words::{self, bp, capital, given, joined};
use crate::report::{Edition, Outline};
use crate::rules::{self, Act, Stat};

#[derive(Serialize)]
struct Phase {
    name: String,
    steps: Vec<Step>,
}

#[derive(Default, Serialize)]
struct Step {
    name: String,
    /// What the rules say.
    rule: String,
    /// How things stand for this kingdom.
    status: String,
    rolls: Vec<Roll>,
    /// How many lines it needs for writing.
    lines: i64,
}

#[derive(Serialize)]
struct Roll {
    /// What it is for; it has no name if it is the step's own check.
    cause: Named,
    #[serde(flatten)]
    check: Check,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    let (kingdom, next) = (edition.kingdom(), edition.history.next_month(edition.content));
    let mut page = edition.sheet("turn-sheet", "turn-sheet.md", &format!("Turn sheet for {}", next.name));
    page.listed = false;
    let has_realm = !manors::is_only_manors(kingdom);
    let (due, phases) = (bill::of(edition), kingdom.rules.phases.iter().enumerate());
    let phases = phases.filter(|(_, phase)| has_realm && (!phase.needs_land || kingdom.size() > 0));
    let phases = phases.map(|(position, phase)| {
        let steps = phase.steps.iter().flat_map(|&one| with_charges(edition, &due, one));
        Phase { name: phase.name.to_string(), steps: steps.chain(further_checks(edition, &next, position)).collect() }
    });
    page.set("month", &next.name);
    page.set("turn", &next.number);
    page.set("stats", &has_realm.then(|| Stat::CHECKS.map(|stat| Check::of(kingdom, stat, 0))));
    page.set("bill", &bill::total(&due, edition.now().standing[Headline::Consumption]).unwrap_or_default());
    page.set("has_moves", &kingdom.rules.moves.is_some());
    page.set("phases", &phases.chain(manor_months(edition, &next)).collect::<Vec<_>>());
    page.set("matters", &ongoing::in_force(edition));
    page.set("options", &super::options::next_month(edition));
    Outline::printed(page)
}

/// A step, and a line for each kind of payment that falls due with it.
fn with_charges(edition: &Edition, due: &Bill, one: rules::Step) -> Vec<Step> {
    let line = |charge| {
        let status = format!("Pay {}", bp(bill::sum(due, charge)?));
        let rule = bill::payees(edition, due, charge) + ".";
        Some(Step { name: capital(bill::name(charge)), status, rule, ..Step::default() })
    };
    let own = step(edition, one);
    let lines = match one {
        rules::Step::Consumption => [Some(Step { status: consumption(due), ..own }), line(Charge::ArmyPay), None],
        rules::Step::Build => [line(Charge::Instalment), line(Charge::Spell), Some(own)],
        _ => [Some(own), None, None],
    };
    lines.into_iter().flatten().collect()
}

fn step(edition: &Edition, step: rules::Step) -> Step {
    use rules::Step::*;
    let kingdom = edition.kingdom();
    let (name, mut sentences) = reference::describe_step(&kingdom.rules, step);
    // The rare cases are left to the rules reference, so that the sheet is one page.
    match step {
        Leaders | Claim | Settle | Edicts => sentences.truncate(1),
        Build | Improve | Events => sentences.clear(),
        Consumption => drop(sentences.drain(..sentences.len().min(1))),
        Sell => sentences.truncate(4),
        _ => {}
    }
    let rule =
        given(sentences.into_iter().flatten().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; "), |rule| {
            capital(&rule) + "."
        });
    let plain = Step { name: name.into(), rule: rule.unwrap_or_default(), ..Step::default() };
    let own = |stat| vec![Roll { cause: Named::default(), check: Check::of(kingdom, stat, 0) }];
    let forbidden = |act: Act| {
        let role = council::vacancy_that(kingdom, |vacancy| vacancy.forbids.contains(&act))?;
        Some(format!("Not without a {}", kingdom.rules.roles.name(role)))
    };
    let limited = |plain: Step, act: Option<Act>, is_its: &dyn Fn(&str) -> bool| match act.and_then(forbidden) {
        Some(status) => Step { status, ..plain },
        None => within_limits(kingdom, plain, is_its),
    };
    match step {
        Stability => Step { rolls: own(Stat::Stability), ..plain },
        Withdraw if kingdom.rules.moves.is_some() => Step { rolls: own(Stat::Loyalty), ..plain },
        Sell if kingdom.rules.moves.is_some() => Step { rolls: own(Stat::Economy), ..plain },
        Items => Step { status: empty_slots(edition), ..plain },
        Unrest => Step { status: standing_unrest(edition), ..plain },
        Leaders => Step { status: vacancies(kingdom), ..plain },
        Claim => limited(plain, Some(Act::Claim), &|limit| limit == CLAIMS),
        Settle => limited(plain, Some(Act::Settle), &|limit| limit == SETTLEMENTS),
        Build => Step { lines: 2, ..limited(plain, None, &|limit| limit == BUILDINGS) },
        Improve => limited(plain, None, &|limit| {
            kingdom.rules.features.iter().any(|(_, it)| it.limit.as_deref() == Some(limit))
        }),
        Edicts => {
            let edicts = kingdom::edicts(kingdom)
                .into_iter()
                .map(|edict| Some(format!("{}: {}", edict.name, edict.level.to_lowercase())));
            let special = kingdom.rules.special_edicts.in_play().map(|(edict, issuing)| {
                let leader = issuing.leader.map(|role| format!(" ({})", kingdom.rules.roles.name(role)));
                Some(edict.word().to_owned() + &leader.unwrap_or_default())
            });
            let most = words::count(kingdom.rules.special_edicts.per_month, "special edict");
            let special = given(joined(special), |kinds| format!(" Then {most}: {kinds}."));
            let lines = special.iter().count() as i64;
            Step { status: joined(edicts), rule: plain.rule + &special.unwrap_or_default(), lines, ..plain }
        }
        Income => match forbidden(Act::Income) {
            Some(status) => Step { status, ..plain },
            None => Step { status: income(kingdom), rolls: own(Stat::Economy), ..plain },
        },
        Events => {
            let phase = &kingdom.rules.event_phase;
            let chance = if kingdom.quiet { phase.chance_after_quiet } else { phase.chance };
            Step {
                status: format!("A new event on {chance} or less on d%"),
                rolls: running_events(edition),
                lines: 1,
                ..plain
            }
        }
        _ => plain,
    }
}

/// A few lines for each manor that plays a month of its own.
fn manor_months<'a>(edition: &'a Edition, next: &'a Record) -> impl Iterator<Item = Phase> + 'a {
    let manors = edition.kingdom().land().all_manors().filter(|(_, manor)| manor.advanced);
    manors.filter_map(|(id, _)| {
        let (name, own) = (edition.today().name(Cause::Manor(id))?.name, edition.of_manor(id));
        let books = own.kingdom();
        let checks = |step: rules::Step| {
            let phase = books.rules.phases.iter().position(|phase| phase.steps.contains(&step));
            let needs = next.needs.iter().filter(|need| need.manor == Some(id) && need.phase == phase);
            let rolls = needs.filter_map(|need| asked(books, need));
            rolls.map(|check| Roll { cause: Named::default(), check }).collect()
        };
        let due = bill::of(&own);
        let pay = if due.charges.is_empty() { consumption(&due) } else { format!("Pay {}", bill::parts(&due)) };
        let upkeep = format!("Treasury {}, Unrest {}. {pay}", bp(books.treasury), books.unrest);
        let income = Roll { cause: Named::default(), check: Check::of(books, Stat::Economy, 0) };
        let steps = vec![
            Step { name: "Upkeep".into(), status: upkeep, rolls: checks(rules::Step::Stability), ..Step::default() },
            Step { name: "Build".into(), rule: "One structure, or a faire.".into(), lines: 1, ..Step::default() },
            Step {
                name: "Income".into(),
                rule: "Or grant a tax holiday.".into(),
                rolls: vec![income],
                ..Step::default()
            },
            step(&own, rules::Step::Events),
        ];
        Some(Phase { name, steps })
    })
}

fn within_limits(kingdom: &Kingdom, plain: Step, is_its: &dyn Fn(&str) -> bool) -> Step {
    let limits = allowance::limits(kingdom).into_iter().filter(|(limit, _)| is_its(limit));
    let status = joined(limits.map(|(limit, most)| Some(format!("{limit}: up to {most}"))));
    Step { status: capital(&status), lines: 1, ..plain }
}

fn consumption(due: &Bill) -> String {
    match due.consumption.range {
        [least, most] if least == most && most < 0 => format!("Gain {}", bp(-most)),
        _ => format!("Pay {} BP", bill::consumption(due)),
    }
}

fn empty_slots(edition: &Edition) -> String {
    let kingdom = edition.kingdom();
    let empty = |class: &rules::Class| {
        let count: i64 = kingdom.land().towns().map(|(id, _)| items::slots::empty(kingdom, id, *class)).sum();
        words::when(count > 0, format!("{count} {class}"))
    };
    given(joined(rules::Class::ALL.iter().map(empty)), |slots| format!("Empty: {slots}")).unwrap_or_default()
}

fn standing_unrest(edition: &Edition) -> String {
    let kingdom = edition.kingdom();
    let vacancies = council::vacancies(kingdom).map(|(role, vacancy)| (Cause::Vacancy(role), vacancy.unrest));
    let edicts = edicts::levels_in_force(kingdom).map(|(source, level)| (source, level.unrest));
    let held = kingdom.rules.roles.iter().filter(|&(id, _)| !kingdom.seat(id).holders.is_empty());
    let duties = held.map(|(id, role)| (Cause::Role(id), role.upkeep_unrest));
    let causes = vacancies.chain(edicts).chain(duties).filter(|&(_, unrest)| unrest != 0);
    joined(causes.map(|(cause, unrest)| Some(format!("{} {}", kingdom.name_of(cause), signed(unrest)))))
}

fn vacancies(kingdom: &Kingdom) -> String {
    let felt =
        council::vacancies(kingdom).filter(|&(role, _)| !super::council::penalty(&kingdom.rules, role).is_empty());
    let roles = felt.map(|(role, _)| Some(kingdom.rules.roles.name(role).to_owned()));
    given(joined(roles), |roles| format!("Vacant: {roles}")).unwrap_or_default()
}

fn income(kingdom: &Kingdom) -> String {
    let standing = kingdom.total(Stat::Income);
    words::when(standing != 0, format!("Standing income: {}", bp(standing))).unwrap_or_default()
}

fn running_events(edition: &Edition) -> Vec<Roll> {
    let running = edition
        .kingdom()
        .events
        .iter()
        .enumerate()
        .filter(|(_, running)| running.begun && !is_left_behind(edition.kingdom(), running));
    let known = running.filter_map(|(position, running)| Some((position, ongoing::event(edition, running)?)));
    let rolls = known.flat_map(|(position, cause)| {
        event_checks(edition.kingdom(), position).into_iter().map(move |check| Roll { cause: cause.clone(), check })
    });
    rolls.collect()
}

/// Plays a running event without dice, to learn which checks it asks for, with every bonus counted.
fn event_checks(kingdom: &Kingdom, position: usize) -> Vec<Check> {
    let (kind, mut trial, turn) = (kingdom.events[position].kind, kingdom.clone(), Turn::default());
    let event = &kingdom.rules.events[kind];
    if event.checks_optional {
        return event.checks.iter().map(|&stat| Check::of(kingdom, stat, kingdom.total(Stat::EventChecks))).collect();
    }
    trial.events.swap(0, position);
    let (mut dice, mut violations) = Default::default();
    let mut month = steps::begin(&mut trial, &turn, &mut dice, &mut violations);
    events::play(&mut month, &[EventEntry::bare(kind)]);
    month.needs.iter().filter(|need| need.cause == Cause::Event(kind)).filter_map(|need| asked(kingdom, need)).collect()
}

fn asked(kingdom: &Kingdom, need: &Need) -> Option<Check> {
    let Wanted::Check { stat, modifier, dc } = need.wanted else { return None };
    Some(Check::against(kingdom, stat, modifier, dc))
}

/// Checks that next month asks for in this phase, beyond those of its steps.
fn further_checks(edition: &Edition, next: &Record, phase: usize) -> Option<Step> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let needs = next.needs.iter().filter(|need| need.phase == Some(phase) && need.manor.is_none());
    let rolls = needs
        .filter(|need| !matches!(need.cause, Cause::Rule(_)))
        .filter_map(|need| Some(Roll { cause: lens.name(need.cause)?, check: asked(kingdom, need)? }));
    let rolls: Vec<Roll> = rolls.collect();
    (!rolls.is_empty()).then(|| Step { name: "Also".into(), rolls, ..Step::default() })
}
