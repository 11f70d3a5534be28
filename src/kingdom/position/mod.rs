//! A kingdom between two months, written as the opening position from which play goes on the same.
//!
//! Every struct is taken apart field by field, so that a new field does not compile until it is written here. What is
//! hidden is left out, and no story, secret or picture is written.

mod abroad;
mod armies;
mod council;
mod entry;
mod land;
mod manors;
mod ongoing;
mod settlements;
mod text;

use std::cell::RefCell;
use std::collections::HashSet;

use entry::{all, entry, joined};
use toml::Table;

use super::{Books, Kingdom, Repute};
use crate::campaign::{Color, Date, FORMAT, GridStyle, LoadedCampaign, Style};
use crate::rules::war::Rated;
use crate::rules::{Catalog, Id, Rules, Thing, UNDISCLOSED, house};

/// The rule things that a position names: each kind's noun, and a thing's place among them.
type Named = HashSet<(&'static str, usize)>;

pub struct Position<'a> {
    kingdom: &'a Kingdom,
    content: &'a LoadedCampaign,
    entries: Table,
    named: Named,
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    /// With the books open that are being written.
    kingdom: &'a Kingdom,
    rules: &'a Rules,
    turn: i64,
    named: &'a RefCell<Named>,
}

impl Writer<'_> {
    /// None for a thing of a hidden house rule.
    fn name<T: Thing>(self, catalog: &Catalog<T>, id: Id<T>) -> Option<&str> {
        self.named.borrow_mut().insert((T::NOUN, id.index()));
        Some(catalog.name(id)).filter(|&name| name != UNDISCLOSED)
    }

    fn rated<T: Thing>(self, catalog: &Catalog<T>, one: &Rated<T>) -> Option<String> {
        self.name(catalog, one.id).map(|_| one.label(catalog))
    }

    /// How many turns are to come, up to `last`. What is overdue happens in the next.
    fn months_to(self, last: i64) -> i64 {
        (last - self.turn).max(1)
    }
}

impl<'a> Position<'a> {
    /// `start` is the date of the month to come.
    pub fn of(kingdom: &'a Kingdom, content: &'a LoadedCampaign, start: Option<Date>) -> Self {
        // Reasons are written with their modifiers, and items and people with their settlements. An item that has
        // left the market matters only to the wording of an error.
        let Kingdom { turn, reasons: _, items: _, withdrawn_items: _, notables: _, secrets: _, land, books: _ } =
            kingdom;
        let Books {
            rules,
            alignment,
            treasury,
            unrest,
            own_unrest,
            stored_food,
            edicts,
            capital,
            modifiers,
            events,
            milestones,
            other_xp,
            battle_xp,
            armies,
            affairs,
            repute: Repute { choices, greatest_size, title, highest_rank },
            // With the council.
            people: _,
            seats: _,
            // Under `carried`.
            anarchy: _,
            petitions: _,
            quiet: _,
            next_consumption: _,
            spoilage: _,
            finds: _,
            // Unused between months.
            allowance: _,
            // The players' kingdom has none of these.
            seems_quiet: _,
            unread_armies: _,
            awarded: _,
        } = kingdom.books(None);
        let (named, campaign) = (RefCell::default(), &content.campaign);
        let writer = Writer { kingdom, rules, turn: *turn, named: &named };
        let highest =
            rules.ranks.get(*highest_rank).filter(|_| title.as_ref().is_some_and(|it| it.rank < *highest_rank));
        let reached = rules.milestones.iter().filter(|(id, _)| milestones.contains(id));
        let identity = entry! {
            "name" => &campaign.kingdom.name,
            "motto" => campaign.kingdom.motto.as_ref(),
            "alignment" => alignment.word(),
            "start" => start.map(|date| format!("{} {}", campaign.calendar.month_name(date), date.year)),
            "first_turn" => turn + 1,
            "as_played" => true,
            "treasury" => Some(*treasury),
            "unrest" => Some(*unrest),
            "own_unrest" => if rules.independence.is_some() { *own_unrest } else { 0 },
            "stored_food" => *stored_food,
            "renown" => all(choices.iter().map(|stat| stat.word())),
            "title" => title.as_ref().map(|title| &title.words),
            "highest_title" => highest.and_then(|rank| rank.title.split(" or ").next()),
            "greatest_size" => if *greatest_size > kingdom.size() { *greatest_size } else { 0 },
            "milestones" => all(reached.map(|(id, _)| rules.milestones.name(id))),
            "xp" => *other_xp,
            "battle_xp" => *battle_xp,
        };
        let towns = land.all_towns().filter(|(_, town)| town.manor.is_none() && !town.origin.is_hidden());
        let entries = joined([
            entry! {
                "calendar" => campaign.calendar.written(),
                "allow" => all(campaign.allow.iter().map(|code| code.word())),
                "kingdom" => identity,
                "leaders" => council::leaders(writer),
                "edicts" => council::edicts(writer, edicts),
                "settlement" => all(towns.map(|(id, _)| settlements::settlement(writer, id, *capital == Some(id)))),
                "manor" => all(land.all_manors().map(|(id, _)| manors::manor(writer, id))),
            },
            land::land(writer, land, campaign.map.as_ref()),
            entry! { "army" => all(armies.iter().map(|army| armies::army(writer, army))) },
            abroad::affairs(writer, affairs),
            entry! {
                "event" => all(events.iter().map(|event| ongoing::event(writer, event))),
                "modifier" => ongoing::modifiers(writer, modifiers),
                "carried" => ongoing::carried(writer),
                "style" => style(&campaign.style),
            },
        ]);
        // What the council can choose is no surprise.
        for (id, _) in rules.features.iter().filter(|(_, feature)| feature.is_improvement()) {
            writer.name(&rules.features, id);
        }
        for (id, sample) in rules.war.armies.iter().filter(|(_, sample)| !sample.foreign) {
            writer.name(&rules.war.armies, id);
            sample.troops.tactics.iter().for_each(|tactic| _ = writer.name(&rules.war.tactics, tactic.value));
            sample.troops.abilities.iter().for_each(|ability| _ = writer.name(&rules.war.abilities, ability.id));
        }
        Self { kingdom, content, entries, named: named.into_inner() }
    }

    /// The file, with only those of the GM's own events, lairs and the like that the position has.
    pub fn without_surprises(self) -> String {
        self.text(|noun, at| self.named.contains(&(noun, at)))
    }

    /// The file, with those of which `is_met` holds.
    pub fn text(&self, is_met: impl Fn(&'static str, usize) -> bool) -> String {
        let is_hidden = |rule| self.kingdom.secrets.rule_revealed(rule).is_none();
        let house::Folded { sets, house } = house::fold(&self.content.rules, is_hidden, is_met);
        let head = entry! { "format" => FORMAT, "rules" => Some(entry::one_or_all(&sets)) };
        let campaign = joined([head, self.entries.clone(), entry! { "house" => text::table_of(&house) }]);
        text::write(&campaign, self.kingdom.turn + 1)
    }
}

fn style(style: &Style) -> Table {
    let Style { paper, grid, language, colors, font_size, font: _, fallback_font: _ } = style;
    let code = |color: Option<Color>| color.map(|Color([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}"));
    entry! {
        "paper" => paper.map(|paper| paper.word()),
        "grid" => (*grid != GridStyle::default()).then(|| grid.word()),
        "language" => language.as_ref().map(|language| &*language.0),
        "font_size" => *font_size,
        "colors" => entry! {
            "accent" => code(colors.accent),
            "ink" => code(colors.ink),
            "muted" => code(colors.muted),
            "rule" => code(colors.rule),
            "tint" => code(colors.tint),
        },
    }
}
