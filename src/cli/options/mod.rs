mod answer;

use super::console::{self, printable};
use super::{CampaignPath, Outcome, diagnostics};
use crate::advice::options::{Options, Spots, Subject};
use crate::campaign::Turn;
use crate::kingdom::{Kingdom, Where, lookup};
use crate::project::Error;
use crate::replay;
use crate::rules::{Changed, Stat};
use crate::source::{fold, nearest};

/// List what the month still allows: each building, claim, improvement and edict, with its price
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Look at the month after the last turn, instead of the last turn as written
    #[arg(long)]
    next: bool,
    /// Only what improves this figure, such as economy, unrest or defense; gain is then measured by it alone
    #[arg(long, value_name = "FIGURE", value_parser = figure_named)]
    stat: Option<Changed>,
    /// Only buildings in this settlement, village or manor
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// The order of the rows; `gain` is gain for each BP
    #[arg(long, value_name = "BY", default_value = "gain")]
    sort: Order,
    /// Say why a building, improvement, hex or edict is not possible
    #[arg(long, value_name = "NAME", conflicts_with = "stat")]
    why: Option<String>,
    /// Print the options as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Gain,
    Price,
    Name,
}

fn figure_named(name: &str) -> Result<Changed, String> {
    if fold(name) == "unrest" { Ok(Changed::Unrest) } else { name.parse::<Stat>().map(Changed::Figure) }
}

pub(super) fn run(args: Args) -> Outcome {
    let project = args.campaign.load()?;
    let Some((content, history)) = project.replay(None)? else {
        let found = project.diagnostics(None);
        if args.json {
            diagnostics::print_json(&project.sources, &found)?;
        }
        return Ok(diagnostics::report(&project.sources, &found));
    };
    let turns = &content.campaign.turns;
    let last = turns.last().filter(|_| !args.next).map(|last| (replay::replay(content, turns.len() - 1), last));
    let idle = Turn::default();
    let (before, turn) = last.as_ref().map_or((&history, &idle), |(before, last)| (before, &last.value));
    let manor = super::manors::books_named(&history.kingdom, args.settlement.as_deref())?;
    let manor = manor.filter(|manor| manor.index() < before.kingdom.land().manors.len());
    let mut options = Options::in_books(content, before, turn, manor, Spots::All);
    args.select(&mut options)?;
    if args.json {
        console::print_json(&answer::data(&options, args.stat, args.why.is_some()))?;
    } else {
        let mut text = answer::text(&options, args.stat, args.why.is_some());
        if !args.next && history.months.last().is_some_and(|month| month.needs.is_empty()) {
            text += "\n\nThis month's dice are already in. `domesday options --next` looks at the month after.";
        }
        console::print(text)?;
    }
    let found = project.diagnostics(Some(&history));
    if !found.is_empty() {
        console::remark("");
    }
    Ok(diagnostics::report(&project.sources, &found))
}

impl Args {
    fn select(&self, options: &mut Options) -> Result<(), Error> {
        options.sort_by_gain(self.stat);
        let Options { kingdom, offers, refusals, .. } = options;
        let manor = self.settlement.as_deref().and_then(|name| lookup::find_manor(kingdom, name));
        let town = self.settlement.as_deref().filter(|_| manor.is_none()).map(|name| {
            let towns = kingdom.land().all_towns().map(|(_, town)| &*town.name);
            lookup::find_settlement(kingdom, name).ok_or_else(|| unknown("no settlement", name, towns))
        });
        let town = town.transpose()?;
        let named = self.why.as_deref().map(|name| named(kingdom, name)).transpose()?;
        let is_wanted = |subject: Subject| {
            let site = if let Subject::Building { settlement, .. } = subject { Some(settlement) } else { None };
            town.is_none_or(|town| site == Some(town))
                && manor.is_none_or(|manor| site.is_some_and(|site| kingdom.land()[site].manor == Some(manor)))
                && named.as_ref().is_none_or(|is_named| is_named(subject))
        };
        offers.retain(|offer| is_wanted(offer.subject) && (self.stat.is_none() || offer.gain(self.stat) > 0));
        refusals.retain(|refusal| is_wanted(refusal.subject));
        match self.sort {
            Order::Gain => {}
            Order::Price => offers.sort_by_key(|offer| offer.cost),
            Order::Name => offers.sort_by_cached_key(|offer| offer.subject.name(kingdom)),
        }
        Ok(())
    }
}

/// Whether a subject is the building, improvement, hex, terrain, edict or level called `name`.
fn named<'a>(kingdom: &'a Kingdom, name: &'a str) -> Result<impl Fn(Subject) -> bool + 'a, Error> {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let (building, edict, hex) = (rules.buildings.find(name), rules.edicts.find(name), land.find_hex(name));
    let feature = rules.features.find(name).filter(|&feature| rules.features[feature].is_improvement());
    let is_level = rules.edicts.iter().any(|(_, edict)| edict.levels.find(name).is_some());
    if building.is_none() && edict.is_none() && hex.is_none() && feature.is_none() && !is_level {
        let improvements = rules.features.iter().filter(|(_, feature)| feature.is_improvement());
        let things = rules.buildings.names().spellings().chain(improvements.map(|(id, _)| rules.features.name(id)));
        let known = things.chain(rules.edicts.names().spellings()).chain(land.hexes.iter().map(|hex| &*hex.label));
        return Err(unknown("no building, improvement, hex or edict", name, known));
    }
    Ok(move |subject| match subject {
        Subject::Building { kind, .. } => building == Some(kind),
        Subject::Claim(place) => hex.map(Where::Hex) == Some(place),
        Subject::Improvement(kind, place) => feature == Some(kind) || hex.map(Where::Hex) == Some(place),
        Subject::Edict(kind, level) => edict == Some(kind) || rules.edicts[kind].levels.find(name) == Some(level),
    })
}

fn unknown<'a>(nothing: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let error = Error::new(format!("there is {nothing} called \"{}\"", printable(name)));
    nearest(name, known)
        .into_iter()
        .fold(error, |error, near| error.with_help(format!("did you mean {}?", printable(near))))
}
