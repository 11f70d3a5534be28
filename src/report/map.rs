//! The hex map, of what the reader knows.

use std::collections::HashSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::Edition;
use super::edition::{slug, unique_slug};
use super::reference::words::capital;
use crate::campaign::{CourseEntry, CourseKind, MapEntry, Stagger};
use crate::document::Purpose;
use crate::draw::Scene;
use crate::draw::map::{self, Cell, Fit, Map, Underlay};
use crate::kingdom::{Cause, Hex, Kingdom, Land};
use crate::rules::{Feature, Id};
use crate::source::{Code, Diagnostic, Spanned, Text, own_name};

/// The room that today's map has on its page.
pub(super) const ROOM: (f32, f32) = (510.0, 560.0);
/// The page that lists the hexes.
pub(super) const ROUTE: &str = "map";

/// How a map shows each of the rules' terrains and features.
pub(super) struct MapKey {
    terrain: Vec<map::Ground>,
    features: Vec<map::Feature>,
}

pub(super) fn cell((column, row): (i64, i64)) -> Cell {
    (column as i32, row as i32)
}

impl Edition<'_> {
    /// The `wanted` hexes of `kingdom`, with the claims made after turn `since` marked as new; none if there are none.
    pub(super) fn map<'m>(
        &'m self,
        kingdom: &'m Kingdom,
        since: i64,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Map<'m>> {
        let (rules, land, lens) = (&*kingdom.rules, kingdom.land(), self.at(kingdom.turn));
        let MapKey { terrain, features } = self.map_key.get_or_init(|| {
            let feature = |(id, feature): (_, &Feature)| {
                let name = rules.features.name(id);
                map::Feature::new(capital(name), slug(feature.icon.as_deref().unwrap_or(name)))
            };
            let terrain = rules
                .terrain
                .iter()
                .map(|(id, it)| map::Ground::new(capital(rules.terrain.name(id)), it.icon.as_deref()));
            MapKey { terrain: terrain.collect(), features: rules.features.iter().map(feature).collect() }
        });
        let (towns, realms) = (self.towns_by_hex(kingdom, &wanted), self.realms_by_hex(kingdom));
        let drawn = |(id, hex): (Id<Hex>, &'m Hex)| {
            Some(map::Hex {
                cell: hex.position.map(cell).filter(|&cell| wanted(cell))?,
                hidden: lens.mark(&hex.origin)?,
                label: &hex.label,
                terrain: hex.terrain.map(|id| &terrain[id.index()]),
                name: hex.name.as_deref(),
                claimed: hex.claimed,
                newly_claimed: hex.claimed && hex.claimed_in > Some(since.max(self.history.opening.number)),
                realm: realms.get(&id).cloned(),
                features: hex.has.iter().map(|has| &features[has.value.index()]).collect(),
                town: towns.get(&id).cloned(),
                ..map::Hex::default()
            })
        };
        let (entry, hexes) =
            (self.content.campaign.map.as_ref()?, land.all_hexes().filter_map(drawn).collect::<Vec<_>>());
        let course = |course: &CourseEntry| map::Course {
            is_river: course.kind == CourseKind::River,
            name: course.name.as_deref().map(str::to_owned),
            cells: course.hexes.iter().filter_map(|label| self.cell_of(label).ok()).collect(),
        };
        (!hexes.is_empty()).then(|| Map {
            name: self.content.campaign.kingdom.name.to_string(),
            stagger: stagger(entry),
            hexes,
            courses: entry.courses.iter().map(course).collect(),
            underlay: None,
        })
    }

    fn towns_by_hex(&self, kingdom: &Kingdom, wanted: impl Fn(Cell) -> bool) -> HashMap<Id<Hex>, map::Town> {
        let (land, lens, mut towns) = (kingdom.land(), self.at(kingdom.turn), HashMap::default());
        let manors = land.all_manors().filter_map(|(id, manor)| Some((manor.place.hex()?, Cause::Manor(id))));
        let settlements = land.all_towns().filter_map(|(id, town)| Some((town.hex?, Cause::Settlement(id))));
        let places = manors.chain(settlements).filter(|&(hex, _)| land[hex].position.map(cell).is_some_and(&wanted));
        for (hex, place, named) in places.filter_map(|(hex, it)| Some((hex, it, lens.name(it)?))) {
            let (capital, manor) =
                (kingdom.capital.map(Cause::Settlement) == Some(place), matches!(place, Cause::Manor(_)));
            towns.entry(hex).or_insert(map::Town { name: named.name, capital, manor, hidden: named.hidden });
        }
        towns
    }

    /// A hex that the kingdom has claimed is no other realm's.
    pub(super) fn realms_by_hex(&self, kingdom: &Kingdom) -> HashMap<Id<Hex>, map::Realm> {
        let (lens, mut realms) = (self.at(kingdom.turn), HashMap::default());
        let known = kingdom.realms().filter_map(|(_, realm)| Some((realm, lens.mark(&realm.origin)?)));
        for (number, (realm, hidden)) in known.filter(|(realm, _)| !realm.united && !realm.hexes.is_empty()).enumerate()
        {
            let held = realm.hexes.iter().filter(|&&hex| !kingdom.land()[hex].claimed);
            realms.extend(held.map(|&hex| (hex, map::Realm { number, name: realm.name.to_string(), hidden })));
        }
        realms
    }

    /// Today's whole map, over the GM's own if there is one.
    pub(super) fn todays_map(&self) -> Option<Map<'_>> {
        let mut map = self.map(self.kingdom(), self.kingdom().turn - 1, |_| true)?;
        let entry = self.content.campaign.map.as_ref()?;
        entry.courses.iter().for_each(|course| self.check_course(course, &map));
        map.underlay = self.underlay(entry);
        if !self.draws {
            return Some(map);
        }
        let anchors: HashMap<_, _> =
            self.hex_anchors().filter_map(|(_, hex, anchor)| Some((cell(hex.position?), anchor))).collect();
        map.hexes.iter_mut().for_each(|hex| hex.link = anchors.get(&hex.cell).map(|it| (ROUTE.into(), it.clone())));
        Some(map)
    }

    /// The named rivers and roads that are drawn in each hex today, by its position.
    pub(super) fn courses_by_cell(&self) -> HashMap<Cell, Vec<String>> {
        let mut names = HashMap::<_, Vec<_>>::default();
        let has_courses = self.content.campaign.map.as_ref().is_some_and(|map| !map.courses.is_empty());
        let Some(map) = has_courses.then(|| self.map(self.kingdom(), i64::MAX, |_| true)).flatten() else {
            return names;
        };
        for course in &map.courses {
            for hex in map.hexes.iter().filter(|hex| hex.carries(course.is_river) && course.cells.contains(&hex.cell)) {
                names.entry(hex.cell).or_default().extend(course.name.clone());
            }
        }
        names
    }

    /// Today's map as two pages show it.
    pub(super) fn drawn_map(&self, map: &Map) -> Arc<Scene> {
        if let Some(drawn) = self.drawn_map.get() {
            return drawn.clone();
        }
        // Outside the lock, since a thread that waits for the others takes on other pages meanwhile.
        let then = |&turn: &i64| self.map(self.kingdom_after(turn)?, i64::MAX, |_| true);
        let scene = Scene { growth: map::growth(map, ROOM, self.steps(), then), ..map.draw(ROOM.0, ROOM.1) };
        self.drawn_map.get_or_init(|| scene.into()).clone()
    }

    /// Each hex that the reader knows of, with the anchor of its row in the table of hexes.
    pub(super) fn hex_anchors(&self) -> impl Iterator<Item = (Id<Hex>, &Hex, String)> {
        let mut taken = HashSet::new();
        let known = self.kingdom().land().all_hexes().filter(|(_, hex)| self.today().mark(&hex.origin).is_some());
        known.map(move |(id, hex)| (id, hex, unique_slug(&format!("hex {}", hex.label), &mut taken)))
    }

    /// By the label alone, so that what is drawn does not tell whether a hidden hex is there.
    fn cell_of(&self, label: &Text) -> Result<Cell, Diagnostic> {
        let hexes = &self.content.campaign.hexes;
        let placed = hexes.iter().filter_map(|(other, hex)| Some((other, &hex.at.as_ref()?.value[..])));
        let given =
            placed.filter(|(other, _)| own_name(other) == own_name(label)).find_map(|(_, at)| at.try_into().ok());
        given.map(|at: [i64; 2]| at.into()).or_else(|| Land::position_of(label)).map(cell).ok_or_else(|| {
            Diagnostic::error(Code::BadValue, label.span, format!("the map cannot tell where \"{label}\" lies"))
                .hint("give a hex's label, like C4 or 0304")
        })
    }

    fn check_course(&self, course: &CourseEntry, map: &Map) {
        let cells = course
            .hexes
            .iter()
            .filter_map(|label| Some((label, self.cell_of(label).map_err(|it| self.report(it)).ok()?)));
        let cells: Vec<(&Text, Cell)> = cells.collect();
        for (&(from, first), &(to, second)) in cells.iter().zip(cells.iter().skip(1)) {
            if !map.stagger.neighbours(first).contains(&second) {
                let gap = Diagnostic::error(Code::BadValue, to.span, format!("{to} does not touch {from}"));
                self.report(
                    gap.hint("list every hex that it runs through, in order; give a branch a course of its own"),
                );
            }
        }
        // A road may be planned before it is built, and a river may end in a lake.
        let is_dry = |cell: Cell| map.hexes.iter().any(|hex| hex.cell == cell && !hex.carries(true));
        let inner = cells.get(1..cells.len().saturating_sub(1)).filter(|_| course.kind == CourseKind::River);
        for (label, _) in inner.unwrap_or_default().iter().filter(|(_, cell)| is_dry(*cell)) {
            let gap = Diagnostic::warning(
                Code::Suspicious,
                label.span,
                format!("{label} has no river, so none is drawn there"),
            );
            self.report(
                gap.hint(format!("give it `has = \"river\"` under [hexes], or take {label} out of the course")),
            );
        }
    }

    fn underlay(&self, entry: &MapEntry) -> Option<Underlay> {
        let path = entry.image.as_ref()?;
        let image = self.image(path, Purpose::Map)?;
        let fault =
            |span, message: &str, hint: &str| self.report(Diagnostic::error(Code::Picture, span, message).hint(hint));
        let Some(size) = image.size_in_pixels() else {
            fault(
                path.span,
                "a drawing cannot lie under the map, since it cannot be masked",
                "save it as a PNG or a JPEG",
            );
            return None;
        };
        let centre = |(label, at): (&Arc<str>, &Spanned<Vec<i64>>)| {
            let cell =
                self.cell_of(&Text { value: label.clone(), span: at.span }).map_err(|it| self.report(it)).ok()?;
            let pixel = <[i64; 2]>::try_from(&at.value[..]).ok()?.map(|along| along as f32);
            Some((cell, pixel, at.span))
        };
        let Ok([first, second]) = <[_; 2]>::try_from(entry.centres.iter().filter_map(centre).collect::<Vec<_>>())
        else {
            let hint = "find the middle of two hexes that lie far apart, in pixels from the picture's left and top:\n\
                        centres = { A1 = [112, 96], K12 = [1480, 1890] }";
            fault(path.span, "the map's image needs the centres of exactly two hexes", hint);
            return None;
        };
        if let Some((.., span)) = [first, second].into_iter().find(|(_, [x, y], _)| *x > size[0] || *y > size[1]) {
            let message = format!("this is outside the picture, which is {} by {} pixels", size[0], size[1]);
            fault(span, &message, "count from its left edge, and then from its top");
            return None;
        }
        let Some(fit) = Fit::new(stagger(entry), [first, second].map(|(cell, pixel, _)| (cell, pixel)), size) else {
            let hint = "check the two labels, that each pair is [from the left, from the top], and `stagger`";
            fault(second.2, "no grid of hexes has these two centres", hint);
            return None;
        };
        self.draws.then_some(Underlay { image, fit, is_whole: self.gm || entry.show_all })
    }
}

fn stagger(entry: &MapEntry) -> map::Stagger {
    match entry.stagger {
        Stagger::OddColumns => map::Stagger::OddColumns,
        Stagger::EvenColumns => map::Stagger::EvenColumns,
        Stagger::OddRows => map::Stagger::OddRows,
        Stagger::EvenRows => map::Stagger::EvenRows,
    }
}
