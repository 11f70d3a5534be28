//! Gives a twin the totals of the campaign with the secret, month by month, by hidden modifiers and adjustments.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::cases;
use crate::campaign::{Campaign, Headline, LoadedCampaign};
use crate::kingdom::Kingdom;
use crate::project::Project;
use crate::replay;
use crate::rules::Stat;
use crate::source::{Node, Read};

const MOST_CORRECTIONS: usize = 40;

/// In the order in which they are evened out, since each adds to those after it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    /// Figures that no modifier can change. The case itself must make them agree.
    Fixed,
    Settlement(String),
    ManorBooks(String),
    Manor(String),
    Books,
    Kingdom,
}

/// By month, holder and key.
type Totals = BTreeMap<(usize, Holder), BTreeMap<&'static str, i64>>;

/// Whether anything had to be added. `project` is of `twin`, and is spoilt.
pub fn even_out(twin: &mut Table, project: &mut Project, secret: &Project) -> Result<bool, String> {
    let (wanted, content) = (totals(secret.content.as_ref().unwrap()), project.content.as_mut().unwrap());
    for round in 0..MOST_CORRECTIONS {
        let gap = |(place, figures): (&(usize, Holder), &BTreeMap<&str, i64>)| {
            let gaps = figures.iter().filter_map(|(&key, &figure)| Some((key, wanted.get(place)?[key] - figure)));
            let gaps: Table = gaps.filter(|&(_, gap)| gap != 0).map(|(key, gap)| (key.into(), gap.into())).collect();
            (!gaps.is_empty()).then(|| (place.clone(), gaps))
        };
        let Some(((month, holder), gaps)) = totals(content).iter().find_map(gap) else { return Ok(round > 0) };
        if holder == Holder::Fixed || round + 1 == MOST_CORRECTIONS {
            return Err(format!("the twin cannot make up {gaps:?} for {holder:?} in turn {month}"));
        }
        cases::merge(twin, Table::from_iter([(month.to_string(), correction(month, holder, gaps).into())]));
        // Reading the rules again would take far longer than the replay.
        let file = project.sources.add("twin.toml", Some("twin.toml".into()), cases::campaign(twin).to_string());
        let tree = Node::parse(&project.sources, file).unwrap();
        content.campaign = Campaign::read(&tree, &mut content.reader()).unwrap();
    }
    unreachable!()
}

fn correction(month: usize, holder: Holder, mut entry: Table) -> Table {
    entry.insert("hidden".into(), true.into());
    if let Holder::Settlement(name) | Holder::Manor(name) = &holder {
        entry.insert("in".into(), name.as_str().into());
    }
    let list = |key: &str, entry: Table| Table::from_iter([(key.to_owned(), Value::from(vec![entry]))]);
    let mut own = list(if month == 0 { "modifier" } else { "adjust" }, entry);
    let Holder::ManorBooks(name) = holder else { return own };
    own.insert("name".into(), name.into());
    list("manor", own)
}

fn totals(content: &LoadedCampaign) -> Totals {
    let (mut all, mut month) = (Totals::new(), 0);
    replay::replay_watched(content, usize::MAX, |kingdom| {
        let mut add = |holder, figures| all.insert((month, holder), figures);
        let books = |own: &Kingdom| BTreeMap::from([("treasury", own.treasury), ("unrest", own.unrest)]);
        let shared = |own: &Kingdom| {
            let (totals, stats) = (own.totals(), Stat::ALL.iter().filter(|stat| !stat.is_local()));
            stats.map(|&stat| (stat.word(), totals[stat])).collect()
        };
        let fixed = [Headline::Size, Headline::StoredFood, Headline::Xp];
        add(Holder::Fixed, fixed.map(|figure| (figure.word(), kingdom.headline(figure))).into());
        for (id, town) in kingdom.land().all_towns().filter(|(_, town)| !town.origin.is_hidden()) {
            let totals = kingdom.totals_of(id);
            let figures = Stat::ALL.iter().map(|&stat| (stat.word(), totals[stat]));
            add(Holder::Settlement(town.name.to_string()), figures.collect());
        }
        for (id, manor) in kingdom.land().all_manors().filter(|(_, manor)| !manor.origin.is_hidden()) {
            let own = kingdom.manor_view(id);
            if manor.advanced {
                add(Holder::ManorBooks(manor.name.to_string()), books(&own));
            }
            add(Holder::Manor(manor.name.to_string()), shared(&own));
        }
        add(Holder::Books, books(kingdom));
        add(Holder::Kingdom, shared(kingdom));
        month += 1;
    });
    all
}
