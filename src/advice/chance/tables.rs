//! Whether an event comes, and which.

use super::aim::Aim;
use crate::kingdom::land::countryside;
use crate::kingdom::{Kingdom, Manor, Settlement, Where, manors};
use crate::rules::{Event, EventTable, Id, Stat};

/// House rules can make tables that lead round in a circle.
const MOST_ROLLS: usize = 50;

/// The d% rolls of one Event phase.
#[derive(Clone, Debug)]
pub struct Draw {
    /// The manor whose own phase it is.
    pub manor: Option<Id<Manor>>,
    /// The percentage chance of an event; there is one if `die` is no higher.
    pub chance: i64,
    pub die: i64,
    /// Each table with its die, and the Danger added to that.
    pub rolls: Vec<(Id<EventTable>, i64, i64)>,
    /// Events that found nothing to strike.
    pub spared: Vec<Id<Event>>,
    /// The same, where the rules roll again.
    pub rerolled: Vec<Id<Event>>,
}

/// This month's percentage chance of an event, and the table that chooses it.
pub fn odds_of_event(kingdom: &Kingdom) -> Option<(i64, Id<EventTable>)> {
    if manors::is_only_manors(kingdom) || kingdom.viewpoint().is_some() && kingdom.size() == 0 {
        return None;
    }
    let rules = &kingdom.rules.event_phase;
    Some((if kingdom.quiet { rules.chance_after_quiet } else { rules.chance }, rules.table?))
}

/// An event that the tables bring.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub event: Id<Event>,
    /// Whether its table is one of settlement events.
    pub local: bool,
    /// The place whose Danger chose it.
    pub site: Option<Site>,
    /// The table to roll on again if it finds nothing to strike.
    pub otherwise: Option<Id<EventTable>>,
    pub may_repeat: bool,
}

#[derive(Clone, Copy)]
pub enum Site {
    Land(Where),
    Settlement(Id<Settlement>),
}

/// A roll that is still to be made.
#[derive(Clone, Copy)]
struct Pending {
    table: Id<EventTable>,
    /// Danger does not count in a reroll, or in what follows from one.
    is_reroll: bool,
    /// Whether two dice are rolled for the higher.
    twice: bool,
}

/// The rolls, and the events that they bring.
pub fn draw(aim: &mut Aim) -> Option<(Draw, Vec<Drawn>)> {
    let (chance, first) = odds_of_event(aim.kingdom)?;
    let mut draw = Draw {
        manor: aim.kingdom.viewpoint(),
        chance,
        die: aim.dice.unrecorded(100)?,
        rolls: Vec::new(),
        spared: Vec::new(),
        rerolled: Vec::new(),
    };
    let mut events = if draw.die <= chance { roll_on(first, None, aim, &mut draw)? } else { Vec::new() };
    if let Some(aftermath) = aim.kingdom.rules.event_phase.aftermath {
        for site in events.iter().map(|drawn| drawn.site).collect::<Vec<_>>() {
            if aim.dice.unrecorded(100)? <= aftermath.chance {
                let following = roll_on(aftermath.table, None, aim, &mut draw)?;
                events.extend(following.into_iter().map(|drawn| Drawn { site, otherwise: None, ..drawn }));
            }
        }
    }
    Some((draw, events))
}

/// A roll in place of an event that found nothing to strike.
pub struct Retry {
    pub site: Option<Site>,
    /// The events that have struck, and cannot again.
    pub once_only: Vec<Id<Event>>,
}

pub fn roll_on(first: Id<EventTable>, retry: Option<Retry>, aim: &mut Aim, draw: &mut Draw) -> Option<Vec<Drawn>> {
    let (phase, mut events) = (&aim.kingdom.rules.event_phase, Vec::new());
    let mut pending = vec![Pending { table: first, is_reroll: retry.is_some(), twice: false }];
    let (mut site, mut once_only) = retry.map(|retry| (retry.site, retry.once_only)).unwrap_or_default();
    while let Some(next) = pending.pop().filter(|_| draw.rolls.len() < MOST_ROLLS) {
        let table = &aim.kingdom.rules.event_tables[next.table];
        if table.danger && site.is_none() {
            site = random_site(aim, table.local);
        }
        let danger = site.filter(|_| table.danger && !next.is_reroll).map_or(0, |site| danger_at(aim.kingdom, site));
        let second = if next.twice { aim.dice.unrecorded(100)? } else { 1 };
        let die = aim.dice.unrecorded(100)?.max(second);
        draw.rolls.push((next.table, die, danger));
        let covers =
            |range: &[i64]| range.first().zip(range.last()).is_some_and(|(&a, &b)| (a..=b).contains(&(die + danger)));
        let reroll = Pending { is_reroll: true, twice: false, ..next };
        let row = table.rows.iter().find(|row| covers(&row.roll));
        let Some(row) = row.filter(|row| row.event.is_some() || row.table.is_some() || row.nothing) else {
            pending.push(Pending { twice: row.is_some_and(|row| row.worse_of_two), ..reroll });
            continue;
        };
        if let Some(event) = row.event {
            if once_only.contains(&event) {
                // Where Danger brought a bonus event, its twin is rolled again; elsewhere it is dropped.
                pending.extend(site.map(|_| reroll));
                continue;
            }
            once_only.extend((!row.may_repeat).then_some(event));
            // A table of settlement events may hold nothing for a kingdom that has no settlement.
            let is_futile = table.local && aim.kingdom.land().towns().next().is_none();
            let otherwise = if is_futile { phase.table } else { Some(next.table) }.filter(|_| phase.reroll_idle);
            events.push(Drawn { event, local: table.local, site, otherwise, may_repeat: row.may_repeat });
        }
        pending.extend(row.again.then_some(reroll));
        pending.extend(row.table.map(|table| Pending { table, twice: false, ..next }));
    }
    Some(events)
}

fn random_site(aim: &mut Aim, local: bool) -> Option<Site> {
    let land = aim.kingdom.land();
    if local {
        return aim.pick(land.towns()).map(|(id, _)| Site::Settlement(id));
    }
    let counted = land.counted.iter().map(|&(terrain, count)| (Where::Counted(terrain), count.value));
    let places: Vec<(Where, i64)> = land.claimed().map(|(id, _)| (Where::Hex(id), 1)).chain(counted).collect();
    aim.pick_counted(&places).map(Site::Land)
}

fn danger_at(kingdom: &Kingdom, site: Site) -> i64 {
    match site {
        Site::Settlement(id) => kingdom.totals_of(id)[Stat::Danger],
        Site::Land(land) => countryside::danger_of(kingdom, land),
    }
}
