//! Whether a hex can be claimed, settled or improved, and at what price.

use super::{CLAIMS, Hex, Kingdom, SETTLEMENTS, Settlement, Source, Where};
use crate::rules::{Act, Feature, Id, Kind, Need, Terrain};
use crate::source::{Code, Diagnostic, Span, list};

impl Where {
    /// An error that names the terrain, which for land kept as counts is the name of the land itself.
    pub fn terrain_error(self, code: Code, span: Span, terrain: &str, message: impl Fn(&str) -> String) -> Diagnostic {
        match self {
            Self::Hex(_) => Diagnostic::error(code, span, message(terrain)),
            Self::Counted(_) => Diagnostic::about_land(code, span, terrain, message),
        }
    }
}

impl Kingdom {
    /// Everything but its price that forbids claiming `place` now.
    pub fn check_claim(&self, place: Where, span: Span) -> Vec<Diagnostic> {
        let vacancy = self.forbidden(|vacancy| vacancy.forbids.contains(&Act::Claim), "claim hexes", span);
        let hex = place.hex().and_then(|hex| self.check_frontier(hex, span));
        [self.check_order(span), vacancy, hex, self.check_limit(CLAIMS, span)].into_iter().flatten().collect()
    }

    fn check_frontier(&self, id: Id<Hex>, span: Span) -> Option<Diagnostic> {
        let (land, hex) = (self.land(), &self.land()[id]);
        let error =
            |code: Code, rest: &str| Diagnostic::about_land(code, span, &hex.label, |hex| format!("{hex} {rest}"));
        if hex.claimed {
            return Some(
                error(Code::HexOccupied, "is already part of the kingdom").hint("leave it out, or check the label"),
            );
        }
        if hex.origin.is_hidden() {
            let problem = error(Code::NotExplored, "has not been explored").see(hex.origin.span(), "it is hidden");
            return Some(problem.hint(format!("once the party has been there, add `reveal = \"{}\"`", hex.label)));
        }
        let borders = |hex: Id<Hex>| land.neighbours(hex).any(|other| land[other].claimed);
        // Land kept as counts could lie anywhere.
        let is_mapped = hex.position.is_some() && land.counted_size() == 0 && land.claimed().next().is_some();
        (is_mapped && !borders(id)).then(|| {
            let open = land.all_hexes().filter(|&(id, hex)| !hex.claimed && !hex.origin.is_hidden() && borders(id));
            let open = list(open.take(10).map(|(_, hex)| &*hex.label), "or");
            let hint =
                if open.is_empty() { "check `stagger` under [map]".into() } else { format!("it could claim {open}") };
            error(Code::NotAdjacent, "does not touch the kingdom").hint(hint)
        })
    }

    /// The error for using land that the kingdom does not have.
    pub fn check_claimed(&self, place: Where, span: Span) -> Option<Diagnostic> {
        let land = self.land();
        match place {
            Where::Hex(hex) if !land[hex].claimed => {
                let (label, message) = (&land[hex].label, |hex: &str| format!("{hex} is not part of the kingdom"));
                let hint =
                    format!("claim it first: `claim = \"{label}\"` in a turn, or `claimed = true` under [hexes]");
                Some(Diagnostic::about_land(Code::NotClaimed, span, label, message).hint(hint))
            }
            Where::Counted(terrain) if !self.has_counted(terrain) => {
                let terrain = terrain.map_or("land", |terrain| self.rules.terrain.name(terrain));
                let message = format!("the kingdom has no {terrain} among the hexes that it keeps as counts");
                Some(Diagnostic::error(Code::NotClaimed, span, message).hint("name a `hex`, or claim such land first"))
            }
            _ => None,
        }
    }

    fn has_counted(&self, wanted: Option<Id<Terrain>>) -> bool {
        let could_be = |terrain: Option<Id<Terrain>>| terrain.zip(wanted).is_none_or(|(a, b)| a == b);
        self.land().counted.iter().any(|&(terrain, count)| count.value > 0 && could_be(terrain))
    }

    /// Everything but its price that forbids a new settlement at `place`, or a further district of `existing`.
    pub fn check_settle(
        &self,
        place: Where,
        existing: Option<Id<Settlement>>,
        kind: Option<Id<Kind>>,
        span: Span,
    ) -> Vec<Diagnostic> {
        let vacancy = self.forbidden(|vacancy| vacancy.forbids.contains(&Act::Settle), "prepare a district", span);
        let counts = existing.is_none() || self.rules.settlements.districts_count;
        let limit = self.check_limit(SETTLEMENTS, span).filter(|_| counts);
        let mut found: Vec<Diagnostic> = [self.check_order(span), vacancy, limit].into_iter().flatten().collect();
        if existing.is_none() || place.hex().is_some() {
            found.extend(self.check_claimed(place, span));
        }
        match (existing, &self.rules.settlements.further_district) {
            (Some(town), Some(growth)) => found.extend(self.check_growth(&self.land()[town], growth, span)),
            (Some(_), None) => {}
            (None, _) => found.extend(self.check_town_site(place, kind, span)),
        }
        found
    }

    /// What is wrong with the land itself as the site of a new settlement. An exotic `kind` has terrain of its own.
    pub fn check_town_site(&self, place: Where, kind: Option<Id<Kind>>, span: Span) -> Vec<Diagnostic> {
        let (rules, land) = (&*self.rules, self.land());
        let has_no_site = |terrain: &Terrain| terrain.site_cost.is_none() && !terrain.unpriced;
        let barren = land.terrain_of(place).filter(|&terrain| kind.is_none() && has_no_site(&rules.terrain[terrain]));
        let barren = barren.map(|t| {
            Diagnostic::error(Code::WrongTerrain, span, format!("nobody can settle in {}", rules.terrain.name(t)))
        });
        let Some(hex) = place.hex() else { return barren.into_iter().collect() };
        let occupied = |by: &str, there: Span| {
            Diagnostic::error(Code::HexOccupied, span, format!("{} already holds {by}", land[hex].label))
                .see(there, "it is here")
        };
        let rival = land.towns_in(hex).find(|_| !rules.settlements.share_hexes);
        let rival = rival.map(|(_, town)| {
            occupied(&town.name, town.origin.span())
                .hint(format!("to add a district to it, write `settle = \"{}\"`", town.name))
        });
        let farm = land[hex].has.iter().find(|has| rules.features[has.value].excludes_settlement).map(|has| {
            let name = rules.features.name(has.value);
            let hint =
                format!("a {name} and a settlement cannot share a hex; `improve` with `demolish = true` clears it");
            occupied(&format!("a {name}"), has.span).hint(hint)
        });
        [barren, rival, farm].into_iter().flatten().collect()
    }

    /// The BP and the months to prepare a district, where the terrain is known and has a price.
    pub fn site_terms(&self, place: Where, is_further: bool) -> Option<(i64, i64)> {
        if let Some(growth) = self.rules.settlements.further_district.as_ref().filter(|_| is_further) {
            return Some((growth.cost, 0));
        }
        let terrain = &self.rules.terrain[self.land().terrain_of(place)?];
        Some((terrain.site_cost.or((!terrain.unpriced).then_some(0))?, terrain.site_months))
    }

    /// Everything but its price that forbids building an improvement now.
    pub fn check_improvement(&self, kind: Id<Feature>, place: Where, span: Span) -> Vec<Diagnostic> {
        let (feature, name) = (&self.rules.features[kind], self.rules.features.name(kind));
        let vacancy =
            self.forbidden(|vacancy| vacancy.forbids_features.contains(&kind), &format!("build a {name}"), span);
        let limit = feature.limit.as_ref().and_then(|limit| self.check_limit(limit, span));
        let size = (self.size() < feature.least_size).then(|| {
            let message =
                format!("a {name} needs a kingdom of size {}, and this one has {}", feature.least_size, self.size());
            Diagnostic::error(Code::NeedsSize, span, message)
        });
        let blocked = self.events.iter().find(|event| {
            let blocks = self.rules.events[event.kind].blocks.as_ref().is_some_and(|block| block.improving);
            blocks && event.begun && event.hex.is_some() && event.hex == place.hex()
        });
        let blocked = blocked.map(|event| {
            let message =
                format!("this hex cannot be improved while {} lasts", self.name_of(Source::Event(event.kind)));
            Diagnostic::error(Code::Blocked, span, message).see(event.origin.span(), "it began here")
        });
        let has_all = |town: &Settlement| {
            feature.requires.iter().all(|wanted| town.count(&wanted.of, &self.rules) >= wanted.count)
        };
        let lacking =
            (!feature.requires.is_empty() && !self.land().towns().any(|(_, town)| has_all(town))).then(|| {
                let wanted = list(
                    feature.requires.iter().map(|wanted| format!("a {}", self.rules.buildings.either(&wanted.of))),
                    "and",
                );
                Diagnostic::error(Code::NeedsBuilding, span, format!("{name} needs a settlement with {wanted}"))
            });
        let found = [self.check_order(span), vacancy, self.check_claimed(place, span), limit, size, blocked, lacking];
        let has = place.hex().map_or(0, |hex| self.land()[hex].has.len());
        found.into_iter().flatten().chain(self.check_feature(kind, place, has, span)).collect()
    }

    /// Whether the land suits a feature. It can clash only with the first `earlier` features of its hex.
    pub fn check_feature(&self, kind: Id<Feature>, place: Where, earlier: usize, span: Span) -> Vec<Diagnostic> {
        let (rules, feature) = (&*self.rules, &self.rules.features[kind]);
        let (allowed, name) = (feature.allowed_terrain(), rules.features.name(kind));
        let terrain = self.land().terrain_of(place);
        if let Some(terrain) = terrain.filter(|terrain| !allowed.is_empty() && !allowed.contains(terrain)) {
            let message = |land: &str| format!("there can be no {name} in {land}");
            let problem = place.terrain_error(Code::WrongTerrain, span, rules.terrain.name(terrain), message);
            return vec![problem.hint(format!("it needs {}", rules.terrain.either(&allowed)))];
        }
        let Some(hex) = place.hex() else { return Vec::new() };
        let applies = |need: &&Need| need.on.is_empty() || terrain.is_some_and(|terrain| need.on.contains(&terrain));
        let unmet = feature.needs.iter().filter(applies).find(|need| !self.meets(need, kind, hex));
        let unmet = unmet.map(|need| {
            let message = |hex: &str| format!("a {name} in {hex} needs {}", self.describe_need(need, kind));
            let problem = Diagnostic::about_land(need.code, span, &self.land()[hex].label, message);
            let buildable = need.has.iter().find(|&&other| rules.features[other].is_improvement());
            let hint = buildable.map_or("choose another hex, or add what it lacks to its `has`".to_owned(), |&other| {
                format!("build a {} there first; in a turn, list it earlier", rules.features.name(other))
            });
            problem.see(self.land()[hex].origin.span(), "the hex is described here").hint(hint)
        });
        self.check_sharing(kind, hex, earlier, span).into_iter().chain(unmet).collect()
    }

    /// Land kept as counts has no places, so only what the counts themselves rule out draws a warning.
    pub fn check_counts(&self, kind: Id<Feature>, span: Span) -> Option<Diagnostic> {
        let (rules, land) = (&*self.rules, self.land());
        let (feature, name, count) =
            (&rules.features[kind], rules.features.name(kind), land.counted_with(&[kind], rules));
        let allowed = feature.allowed_terrain();
        let suits = |terrain: Option<Id<Terrain>>| allowed.is_empty() || terrain.is_none_or(|t| allowed.contains(&t));
        let room: i64 = land.counted.iter().filter(|&&(terrain, _)| suits(terrain)).map(|(_, count)| count.value).sum();
        let warn = |code: Code, lack: String| {
            Diagnostic::warning(code, span, format!("the land kept as counts has {count} × {name}, but {lack}"))
                .hint("check the counts under [land]")
        };
        if feature.is_improvement() && count > room {
            return Some(warn(Code::WrongTerrain, format!("only {room} hexes that could hold one")));
        }
        let is_countable = |need: &&Need| {
            let only_has = need.on.is_empty() && need.terrain.is_empty() && need.beside.is_empty();
            only_has && !need.has.is_empty() && need.has.iter().all(|&other| rules.features[other].is_improvement())
        };
        let need =
            feature.needs.iter().filter(is_countable).find(|need| land.counted_with(&need.has, rules) < count)?;
        Some(warn(need.code, format!("each needs {}", self.describe_need(need, kind))))
    }

    fn check_sharing(&self, kind: Id<Feature>, id: Id<Hex>, earlier: usize, span: Span) -> Option<Diagnostic> {
        let (features, hex) = (&self.rules.features, &self.land()[id]);
        let feature = &features[kind];
        let clashes = |other: Id<Feature>| {
            let is_twin = feature.is_improvement() && self.rules.feature_serves_as(other, &[kind]);
            let excluded = feature.excludes.contains(&other) || features[other].excludes.contains(&kind);
            is_twin || excluded && !feature.upgrades.contains(&other)
        };
        let other = hex.has[..earlier].iter().find(|other| clashes(other.value));
        let other = other.map(|other| (format!("a {}", features.name(other.value)), other.span));
        let town = self.land().towns_in(id).next().filter(|_| feature.excludes_settlement);
        let (by, there) = other.or(town.map(|(_, town)| (town.name.to_string(), town.origin.span())))?;
        let message = |hex: &str| format!("{hex} has no room for a {}: it already holds {by}", features.name(kind));
        let problem = Diagnostic::about_land(Code::HexOccupied, span, &hex.label, message);
        Some(problem.see(there, "it is here").hint("choose another hex"))
    }

    fn meets(&self, need: &Need, kind: Id<Feature>, id: Id<Hex>) -> bool {
        let (rules, land) = (&*self.rules, self.land());
        let offers = |hex: &Hex, has: &[Id<Feature>], terrain: &[Id<Terrain>]| {
            hex.has_any(has, rules) || hex.terrain.is_some_and(|own| terrain.contains(&own))
        };
        let looks_around = !need.beside.is_empty() || !need.beside_terrain.is_empty() || need.beside_same.is_some();
        let alike = land.neighbours(id).filter(|&other| land[other].has_any(&[kind], rules));
        offers(&land[id], &need.has, &need.terrain)
            || looks_around && land[id].position.is_none()
            || land.neighbours(id).any(|other| offers(&land[other], &need.beside, &need.beside_terrain))
            || need.beside_same.is_some_and(|least| alike.count() as i64 >= least)
    }

    /// "a road", or "a river or lake; or a neighbouring marsh".
    pub fn describe_need(&self, need: &Need, kind: Id<Feature>) -> String {
        let names = |features: &[Id<Feature>], terrain: &[Id<Terrain>]| {
            let features = features.iter().map(|&id| self.rules.features.name(id));
            list(features.chain(terrain.iter().map(|&id| self.rules.terrain.name(id))), "or")
        };
        let ways =
            [("a ", names(&need.has, &need.terrain)), ("a neighbouring ", names(&need.beside, &need.beside_terrain))];
        let ways =
            ways.into_iter().filter(|(_, names)| !names.is_empty()).map(|(lead, names)| lead.to_owned() + &names);
        let alike =
            need.beside_same.map(|n| format!("{n} neighbouring hexes with a {}", self.rules.features.name(kind)));
        ways.chain(alike).collect::<Vec<_>>().join("; or ")
    }

    /// The price of an improvement in a hex of this terrain that `has` these features, and the one that it replaces.
    /// No price means that the terrain has none.
    pub fn improvement_price(
        &self,
        kind: Id<Feature>,
        terrain: Option<Id<Terrain>>,
        has: &[Id<Feature>],
    ) -> (Option<i64>, Option<Id<Feature>>) {
        let price = |kind: Id<Feature>| {
            let feature = &self.rules.features[kind];
            let has_any = |wanted: &[Id<Feature>]| has.iter().any(|&has| self.rules.feature_serves_as(has, wanted));
            Some(
                feature.price(terrain)? * if has_any(&feature.doubled_by) && !has_any(&feature.unless) { 2 } else { 1 },
            )
        };
        let old = has.iter().copied().find(|old| self.rules.features[kind].upgrades.contains(old));
        (price(kind).map(|new| (new - old.and_then(price).unwrap_or(0)).max(0)), old)
    }
}
