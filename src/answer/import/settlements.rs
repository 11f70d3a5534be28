//! Joining what the tables say of a settlement with what the campaign has of it, so that no building counts twice.

use std::collections::BTreeSet;

use toml::{Table as Keys, Value};
use unicode_normalization::UnicodeNormalization;

use super::cells::{Mention, Why};
use super::grids::Grid;
use super::plan::{Entry, Kind, Source, one_or_many};
use super::sheet::address;
use super::{Importer, Remark, lots, titles};
use crate::campaign::{GridPlace, MOST_DISTRICTS, MOST_SETTLEMENTS, SettlementEntry, Side};
use crate::kingdom::settlements::placement;
use crate::kingdom::{Spot, lookup};
use crate::rules::{Building, Id};
use crate::source::{Span, fold, is_typo, own_name};

/// One building that a table names.
pub struct Wanted {
    pub mention: Mention,
    /// Its number or name.
    pub district: Option<String>,
    pub at: Option<GridPlace>,
    pub source: Source,
}

/// All that the file says of one settlement.
pub struct Town {
    pub name: String,
    source: Source,
    pub hex: Option<(String, Source)>,
    pub capital: bool,
    /// Each with its district.
    pub water: Vec<(Option<String>, Side)>,
    /// The districts that grids have drawn.
    grids: Vec<String>,
    drawn: Vec<Wanted>,
    pub listed: Vec<Wanted>,
    pub notes: Vec<String>,
}

impl Town {
    pub fn is_called(&self, name: &str) -> bool {
        own_name(&self.name) == own_name(name)
    }

    pub fn named<'i>(importer: &'i mut Importer, name: &str, source: &Source) -> Result<&'i mut Self, Why> {
        let (known, plain) = (importer.settlement_names(), |name: &str| fold(&name.nfkc().collect::<String>()));
        let same = known.iter().find(|it| own_name(it) == own_name(name));
        let same = same.or_else(|| known.iter().find(|it| plain(it) == plain(name)));
        if let Some(near) = known.iter().find(|it| same.is_none() && is_typo(name, it)) {
            importer.note(
                Remark::Assumed,
                source,
                format!("{name} was taken for a new settlement, and not for {near}"),
            );
        }
        let name = same.map_or(name, String::as_str);
        if let Some(index) = importer.towns.iter().position(|town| town.is_called(name)) {
            return Ok(&mut importer.towns[index]);
        }
        if entry_of(importer, name).is_none() && lookup::find_settlement(importer.opening, name).is_some() {
            return Err(format!("{name} is a manor's village, whose buildings are written under its [[manor]]"));
        }
        if importer.towns.len() == MOST_SETTLEMENTS {
            return Err(format!("the limit is {MOST_SETTLEMENTS} settlements"));
        }
        let (name, source) = (name.to_owned(), source.clone());
        importer.vet::<SettlementEntry>(&Keys::from_iter([("name".to_owned(), name.as_str().into())]))?;
        let (hex, capital, water, grids, drawn, listed, notes) = Default::default();
        importer.towns.push(Self { name, source, hex, capital, water, grids, drawn, listed, notes });
        let last = importer.towns.len() - 1;
        Ok(&mut importer.towns[last])
    }
}

fn entry_of<'a>(importer: &Importer<'a>, name: &str) -> Option<&'a SettlementEntry> {
    importer.campaign.settlements.iter().find(|entry| own_name(&entry.name) == own_name(name))
}

pub fn read_grid(importer: &mut Importer, grid: &Grid, source: &Source) -> Result<(), Why> {
    let (name, district) = titles::place(importer, grid.sheet, grid.title, source)?;
    if !grid.is_sure {
        let corner = address((grid.rows[0], grid.columns[0]));
        let message =
            format!("cell {corner} was taken for lot A1; labels A to F above and 1 to 6 beside would settle it");
        importer.note(Remark::Assumed, source, message);
    }
    let wanted = lots::read(importer, grid);
    let town = Town::named(importer, &name, source)?;
    let district =
        district.filter(|name| !town.grids.contains(name)).unwrap_or_else(|| (town.grids.len() + 1).to_string());
    town.drawn.extend(wanted.into_iter().map(|wanted| Wanted { district: Some(district.clone()), ..wanted }));
    town.water.extend(grid.water.iter().map(|&side| (Some(district.clone()), side)));
    town.grids.push(district);
    Ok(())
}

struct Districts {
    all: Vec<(Option<String>, Vec<Side>)>,
    /// How many of them the campaign has written.
    written: usize,
    /// Whether it gives only their number, so that there is no list to add a name or a district to.
    is_counted: bool,
    /// Those that a table has spoken of.
    taken: BTreeSet<usize>,
}

impl Districts {
    /// A new name goes to the first district that has no entry and is not taken, and else to a new one.
    fn index(&mut self, text: &str) -> Result<usize, Why> {
        let number = super::cells::whole(text.to_lowercase().trim_start_matches("district").trim()).ok();
        let is_it = |(name, _): &(Option<String>, _)| name.as_ref().is_some_and(|name| fold(name) == fold(text));
        let without_entry = if self.is_counted { self.written } else { usize::from(self.written == 0) };
        let index = match (self.all.iter().position(is_it), number) {
            (Some(index), _) => index,
            (_, Some(number)) => usize::try_from(number - 1).unwrap_or(MOST_DISTRICTS),
            _ => (0..without_entry).find(|index| !self.taken.contains(index)).unwrap_or(self.all.len()),
        };
        if index >= MOST_DISTRICTS {
            return Err(format!("there can be no district {text}; they are numbered from 1 to {MOST_DISTRICTS}"));
        }
        if self.is_counted && index >= self.written {
            return Err(format!(
                "the campaign has `districts = {}` here; raise it to make room for {text}",
                self.written
            ));
        }
        self.taken.insert(index);
        self.all.resize(self.all.len().max(index + 1), Default::default());
        if number.is_none() {
            self.all[index].0.get_or_insert_with(|| text.to_owned());
        }
        Ok(index)
    }
}

struct Standing {
    kind: Id<Building>,
    district: Option<usize>,
    spot: Spot,
}

/// Makes the entries for what the campaign lacks of a settlement.
pub fn settle(importer: &mut Importer, mut town: Town) {
    hand_notes_to_grid(&mut town);
    let (opening, entry) = (importer.opening, entry_of(importer, &town.name));
    let there = lookup::find_settlement(opening, &town.name).map(|id| &opening.land()[id]);
    let old = there.into_iter().flat_map(|there| &there.districts);
    let mut all: Vec<_> = old.map(|it| (it.name.as_deref().map(str::to_owned), it.water.clone())).collect();
    all.resize(all.len().max(1), Default::default());
    let written = entry.map_or(&[][..], |entry| &entry.districts.0);
    let is_counted = written.first().is_some_and(|first| first.notes.allow_site.is_none());
    let mut districts = Districts { all, written: written.len(), is_counted, taken: BTreeSet::new() };
    let old = there.into_iter().flat_map(|there| &there.buildings);
    let mut standing: Vec<_> = old.map(|it| Standing { kind: it.kind, district: it.district, spot: it.spot }).collect();
    let in_campaign = standing.len();

    // A grid and a list are two accounts of the same buildings.
    let (mut new, mut seen) = (Vec::new(), vec![false; in_campaign]);
    for account in [&town.drawn, &town.listed] {
        let mut wanted = Vec::new();
        for one in account {
            match locate(importer, &mut districts, one) {
                Ok(building) => wanted.push((one, building)),
                Err(why) => importer.note(Remark::Unused, &one.source, why),
            }
        }
        for (one, building) in lacking(wanted, &standing, &mut seen) {
            match check_room(importer, &standing, &building) {
                Ok(()) => {
                    new.push(one);
                    standing.push(building);
                }
                Err(why) => importer.note(Remark::Unused, &one.source, why),
            }
        }
    }
    let is_drawn = |kind| town.drawn.iter().any(|one| one.mention.kind == kind);
    let is_placed = |kind| standing.iter().any(|it| it.kind == kind && it.spot != Spot::Unplaced);
    if standing.iter().zip(&seen).any(|(it, &seen)| seen && is_drawn(it.kind) && !is_placed(it.kind)) {
        let message = "the campaign has some of these buildings without lots; delete them there to bring the lots in";
        importer.note(Remark::Unused, &town.source, message);
    }
    importer.already += seen.into_iter().filter(|&seen| seen).count();

    let name = entry.map_or(town.name.clone(), |entry| entry.name.to_string());
    let keys = own_keys(importer, &town, entry, &mut districts);
    for (index, (own, _)) in districts.all.iter_mut().enumerate().filter(|_| is_counted) {
        if let Some(own) = own.take() {
            importer.note(Remark::Assumed, &town.source, format!("{own} was taken to be district {}", index + 1));
        }
    }
    importer.entries.push(Entry { kind: Kind::Settlement, key: name.clone(), keys, source: town.source.clone() });
    let mut groups: Vec<(&Wanted, Option<usize>, Vec<Spot>)> = Vec::new();
    for (one, building) in new.into_iter().zip(&standing[in_campaign..]) {
        let district = building.district.filter(|_| districts.all.len() > 1);
        match groups.iter_mut().find(|(first, own, _)| first.mention == one.mention && *own == district) {
            Some((.., spots)) => spots.push(building.spot),
            None => groups.push((one, district, vec![building.spot])),
        }
    }
    for (Wanted { mention, source, .. }, district, spots) in groups {
        let at: Vec<String> = spots.iter().filter_map(|spot| spot.label()).collect();
        let district =
            district.map(|index| districts.all[index].0.clone().map_or(Value::from(index as i64 + 1), Value::from));
        let mut keys = Keys::from_iter([("type".to_owned(), importer.rules.buildings.name(mention.kind).into())]);
        keys.extend(district.map(|district| ("district".into(), district)));
        keys.extend((!at.is_empty()).then(|| ("at".into(), one_or_many(at.iter().map(String::as_str)))));
        keys.extend((spots.len() > at.len().max(1)).then(|| ("count".into(), (spots.len() as i64).into())));
        keys.extend(mention.name.clone().map(|name| ("name".into(), name.into())));
        keys.extend(mention.damaged.then(|| ("damaged".into(), true.into())));
        keys.extend(mention.notes.clone().map(|notes| ("secret".into(), notes.into())));
        importer.entries.push(Entry { kind: Kind::Building, key: name.clone(), keys, source: source.clone() });
    }
}

/// Where a list and a grid have the same building, the grid's is the one that comes in.
fn hand_notes_to_grid(town: &mut Town) {
    for one in town.listed.iter().filter(|one| one.mention.notes.is_some()) {
        let is_it = |drawn: &&mut Wanted| {
            drawn.mention.kind == one.mention.kind
                && drawn.mention.notes.is_none()
                && one.at.is_none_or(|at| drawn.at == Some(at))
        };
        town.drawn.iter_mut().find(is_it).into_iter().for_each(|it| it.mention.notes.clone_from(&one.mention.notes));
    }
}

fn locate(importer: &Importer, districts: &mut Districts, wanted: &Wanted) -> Result<Standing, Why> {
    let kind = wanted.mention.kind;
    let spot = wanted.at.map(|place| placement::spot_for(importer.opening, kind, place, Span::default()));
    let spot = spot.transpose().map_err(|problem| problem.message)?;
    let district = wanted.district.as_deref().map(|text| districts.index(text)).transpose()?;
    Ok(Standing { kind, district: district.or(spot.map(|_| 0)), spot: spot.unwrap_or(Spot::Unplaced) })
}

/// Those that nothing standing answers to. The closest matches are made first; `seen` notes them for the first buildings.
fn lacking<'w>(
    mut wanted: Vec<(&'w Wanted, Standing)>,
    standing: &[Standing],
    seen: &mut [bool],
) -> Vec<(&'w Wanted, Standing)> {
    let mut is_matched = vec![false; standing.len()];
    let tests: [fn(&Standing, &Standing) -> bool; 3] = [
        |one, other| one.spot == other.spot && one.district == other.district,
        |one, other| one.district == other.district && [one.spot, other.spot].contains(&Spot::Unplaced),
        |one, other| one.district.is_none() || other.district.is_none(),
    ];
    for is_same in tests {
        wanted.retain(|(_, one)| {
            let fits = |&at: &usize| !is_matched[at] && standing[at].kind == one.kind && is_same(one, &standing[at]);
            let Some(at) = (0..standing.len()).find(fits) else { return true };
            is_matched[at] = true;
            false
        });
    }
    seen.iter_mut().zip(is_matched).for_each(|(seen, is_matched)| *seen |= is_matched);
    wanted
}

fn check_room(importer: &Importer, standing: &[Standing], new: &Standing) -> Result<(), Why> {
    let buildings = &importer.rules.buildings;
    let is_in_the_way = |other: &&Standing| match (other.spot, new.spot) {
        _ if other.district != new.district => false,
        (Spot::Lots(taken), Spot::Lots(lots)) => {
            taken.overlaps(lots) && !buildings[other.kind].can_share() && !buildings[new.kind].can_share()
        }
        _ => false,
    };
    let Some(other) = standing.iter().find(is_in_the_way) else { return Ok(()) };
    let [name, other_name] = [new, other].map(|it| buildings.name(it.kind));
    Err(format!("the {name} has no room, since the {other_name} stands on {}", other.spot.label().unwrap_or_default()))
}

/// The settlement's own keys, but for those that the campaign has.
fn own_keys(importer: &mut Importer, town: &Town, entry: Option<&SettlementEntry>, districts: &mut Districts) -> Keys {
    let (mut keys, land) = (Keys::new(), importer.opening.land());
    if let Some((label, source)) = &town.hex {
        match entry.and_then(|entry| entry.hex.as_ref()) {
            Some(own) if land.find_hex(own) == land.find_hex(label) => {}
            Some(_) => importer.note(Remark::Unused, source, super::differs(&format!("the hex of {}", town.name))),
            None if importer.has_hex(label) => _ = keys.insert("hex".into(), label.as_str().into()),
            None => {
                let message = format!("there is no hex {label}; bring in the hexes, and then this file again");
                importer.note(Remark::Unused, source, message);
            }
        }
    }
    let has_capital = importer.campaign.settlements.iter().any(|entry| entry.capital);
    if town.capital && !has_capital {
        keys.insert("capital".into(), true.into());
    } else if town.capital && !entry.is_some_and(|entry| entry.capital) {
        importer.note(Remark::Unused, &town.source, super::differs("the capital"));
    }
    if !town.notes.is_empty() && entry.is_none_or(|entry| entry.notes.secret.is_none()) {
        keys.insert("secret".into(), town.notes.join("; ").into());
    }
    let fixed = districts.written.max(entry.map_or(0, |entry| entry.water.len().min(1)));
    for (district, side) in &town.water {
        let Ok(index) = district.as_deref().map_or(Ok(0), |text| districts.index(text)) else { continue };
        match &mut districts.all[index].1 {
            water if water.contains(side) => {}
            _ if index < fixed => {
                importer.note(Remark::Unused, &town.source, super::differs(&format!("the water of {}", town.name)))
            }
            water => water.push(*side),
        }
    }
    let described = |(index, (name, water)): (usize, &(Option<String>, Vec<Side>))| {
        let water = (index >= fixed && !water.is_empty()).then(|| one_or_many(water.iter().map(|side| side.word())));
        let name = name.clone().map(|name| ("name".to_owned(), name.into()));
        name.into_iter().chain(water.map(|water| ("water".to_owned(), water))).collect::<Keys>()
    };
    let new: Vec<Keys> = districts.all.iter().enumerate().skip(districts.written).map(described).collect();
    match &new[..] {
        [] => {}
        [only] if districts.written == 0 && !only.contains_key("name") => keys.extend(only.clone()),
        _ => _ = keys.insert("districts".into(), new.into()),
    }
    keys
}
