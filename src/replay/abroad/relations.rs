//! Listing foreign realms, and what can be done about one without an edict.

use super::{Errand, Subject};
use crate::campaign::{Balance, Conduct, RealmEntry, Residence};
use crate::kingdom::{Realm, Regard, Source, Tie};
use crate::replay::{Halt, Month, Test};
use crate::rules::special::{Diplomacy, Relation};
use crate::rules::{Building, Id, Stat};
use crate::source::{Code, Diagnostic, Spanned, Text, nearest};

const MOST_REALMS: usize = 200;

impl Month<'_> {
    /// Adds the realms that are new and changes the others. They may name each other in any order.
    pub(super) fn meet(&mut self, entries: &[RealmEntry]) {
        let first_new = self.kingdom.affairs.realms.len();
        let mut listed = Vec::new();
        for entry in entries {
            // A realm keeps its story for itself.
            let origin = self.kingdom.origin(&entry.notes);
            let id = self.follow_up(&origin, &Subject::default(), |month| {
                let known = month.kingdom.find_realm(&entry.name);
                if let Some(twin) = known.filter(|id| id.index() >= first_new) {
                    let twice =
                        Diagnostic::error(Code::BadValue, entry.name.span, format!("{} is listed twice", entry.name));
                    let first = month.kingdom.realm(twin).origin.span();
                    month.object([twice.see(first, "first listed here").hint("put all its keys in one entry")]);
                }
                let id = known.or_else(|| month.add_realm(&entry.name, first_new))?;
                if known.is_none() {
                    let hidden = month.notes.hidden;
                    let realm = month.kingdom.realm_mut(id);
                    realm.origin = origin.clone();
                    realm.origin.notes.hidden = hidden;
                    month.tell(&Subject::realm(id), "realm_met");
                }
                Some(id)
            });
            listed.extend(id.map(|id| (id, entry)));
        }
        for (id, entry) in listed {
            self.action(&entry.notes, |month| month.describe_realm(id, entry, id.index() >= first_new));
        }
    }

    /// A new name that is close to one of the first `older` realms' is probably a slip.
    pub(super) fn add_realm(&mut self, name: &Text, older: usize) -> Option<Id<Realm>> {
        let count = self.kingdom.affairs.realms.len();
        let names = self.kingdom.affairs.realms[..older].iter().map(|realm| &*realm.name);
        let is_slip = |near: &&str| strsim::damerau_levenshtein(near, name) <= 2;
        if let Some(near) = nearest(name, names).filter(|near| name.len() < 200 && is_slip(near)) {
            let message = format!("this makes a new realm called \"{name}\"");
            let hint = format!("if you meant \"{near}\", mend the name");
            self.object([Diagnostic::warning(Code::Suspicious, name.span, message).hint(hint)]);
        }
        let (name, origin) = (name.value.clone(), self.legacy());
        let realm = Realm { name, agreed: origin.clone(), origin, ..Realm::default() };
        self.has_room(count, MOST_REALMS, "foreign realms").then(|| {
            self.kingdom.affairs_mut().realms.push(realm);
            Id::new(count)
        })
    }

    fn describe_realm(&mut self, id: Id<Realm>, entry: &RealmEntry, is_new: bool) {
        let subject = Subject::realm(id);
        self.conceal(&subject);
        for (names, regard) in
            [(&entry.allies, Regard::Ally), (&entry.treaties, Regard::Treaty), (&entry.enemies, Regard::Enemy)]
        {
            let Some(names) = names else { continue };
            let others: Vec<_> = names.iter().filter_map(|name| self.found(self.kingdom.realm_named(name))).collect();
            let regards = &mut self.kingdom.realm_mut(id).regards;
            regards.retain(|&(other, old)| old != regard && !others.contains(&other));
            regards.extend(others.into_iter().filter(|&other| other != id).map(|other| (other, regard)));
        }
        let realm = self.kingdom.realm_mut(id);
        let before = (realm.relation, realm.at_war);
        realm.ruler = entry.ruler.clone().or(realm.ruler.take());
        realm.alignment = entry.alignment.unwrap_or(realm.alignment);
        realm.size = entry.size.unwrap_or(realm.size);
        if let Some(attitude) = entry.attitude {
            (realm.attitude, realm.grudges) = (attitude, Vec::new());
        }
        realm.sponsor = entry.sponsor.unwrap_or(realm.sponsor);
        realm.vassal = entry.vassal.unwrap_or(realm.vassal || entry.subdued_for.is_some());
        realm.subdued_for = entry.subdued_for.or(realm.subdued_for).filter(|_| realm.vassal);
        realm.at_war = entry.at_war.unwrap_or(realm.at_war);
        realm.treasury = entry.treasury.unwrap_or(realm.treasury);
        realm.unrest = entry.unrest.unwrap_or(realm.unrest);
        realm.figures.extend(entry.figures());
        let implied = [
            (entry.sponsor == Some(true) || entry.embassy.is_some(), Relation::Embassy),
            (entry.treaty.is_some(), Relation::Treaty),
            (entry.alliance.is_some(), Relation::Alliance),
        ];
        let implied = implied.into_iter().filter(|&(given, _)| given).map(|(_, relation)| relation);
        let relation = entry.relation.unwrap_or(implied.fold(before.0, Relation::max));
        if relation != before.0 {
            self.set_relation(id, relation);
        }
        let realm = self.kingdom.realm_mut(id);
        (realm.treaty, realm.alliance) =
            (entry.treaty.unwrap_or(realm.treaty), entry.alliance.unwrap_or(realm.alliance));
        let (at_war, is_unknown) = (realm.at_war, !realm.figures.contains_key(&Stat::Economy));
        if let Some(kind) = entry.embassy.filter(|_| relation > Relation::None) {
            self.install_embassy(id, kind);
        }
        if relation >= Relation::Treaty && is_unknown && self.rules.special_edicts.diplomacy.is_some() {
            let message = format!("the treaty with {} gives nothing until its Economy is known", entry.name);
            self.needless(entry.name.span, &message, "add `economy = N`; its size plus 2d6 is a fair guess");
        }
        if !is_new && (entry.notes.story.is_some() || entry.notes.secret.is_some()) {
            self.tell(&subject, "realm_news");
        }
        if !is_new && relation != before.0 {
            self.tell(&subject.with(relation.phrase()), "relation_set");
        }
        if !is_new && at_war != before.1 {
            self.tell(&subject, if at_war { "war_began" } else { "peace_made" });
        }
    }

    /// An agreement that ends takes its terms, or its building, with it.
    pub(super) fn set_relation(&mut self, id: Id<Realm>, relation: Relation) {
        let agreed = self.legacy();
        let realm = self.kingdom.realm_mut(id);
        (realm.relation, realm.agreed) = (relation, agreed);
        realm.embassy.take_if(|_| relation == Relation::None);
        for (balance, needed) in [(&mut realm.treaty, Relation::Treaty), (&mut realm.alliance, Relation::Alliance)] {
            if relation < needed {
                *balance = Balance::default();
            }
        }
    }

    /// Objects unless the kingdom has at least `needed` with the realm, which it needs for `purpose`.
    pub(super) fn require(&mut self, id: Id<Realm>, needed: Relation, purpose: &str) {
        let realm = self.kingdom.realm(id);
        if realm.relation < needed {
            let (wanted, has) = (needed.phrase(), realm.relation.phrase());
            let message = format!("{purpose} needs {wanted} with {}, and the kingdom has {has}", realm.name);
            let hint = format!("seek it first by `diplomacy`, or give the realm `relation = \"{needed}\"`");
            self.refuse_with(Code::NeedsRelation, message, hint);
        }
    }

    pub(super) fn diplomacy_rules<'r>(&mut self, rules: &'r crate::rules::Rules) -> Result<&'r Diplomacy, Halt> {
        self.in_play(&rules.special_edicts.diplomacy, "special_edicts.diplomacy")
    }

    fn install_embassy(&mut self, id: Id<Realm>, kind: Spanned<Id<Building>>) {
        let rules = self.rules.clone();
        let Ok(diplomacy) = self.diplomacy_rules(&rules) else { return };
        if !rules.serves_as(kind.value, &diplomacy.embassy.buildings) {
            let message = format!("a {} cannot house an embassy", rules.buildings.name(kind.value));
            let hint = format!("it must be a {}", rules.buildings.either(&diplomacy.embassy.buildings));
            self.object([Diagnostic::error(Code::NeedsBuilding, kind.span, message).hint(hint)]);
        }
        self.kingdom.realm_mut(id).embassy = Some((kind.value, self.legacy()));
    }

    pub(super) fn house_embassy(&mut self, entry: &Residence) -> Option<()> {
        let id = self.found(self.kingdom.realm_named(&entry.realm))?;
        let subject = Subject::realm(id);
        self.conceal(&subject);
        self.object(self.kingdom.check_order(self.span()));
        self.require(id, Relation::Embassy, "a house for an ambassador");
        self.install_embassy(id, entry.kind);
        let cost = self.price(&entry.terms, Some(self.rules.buildings[entry.kind.value].cost));
        self.tell(&subject.with(self.rules.buildings.name(entry.kind.value)), "embassy_housed");
        self.change_treasury(-cost, Source::Realm(id, Tie::Agreement(Relation::Embassy)));
        Some(())
    }

    pub(super) fn deal(&mut self, entry: &Conduct, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let rules = self.rules.clone();
        let dealings = &self.diplomacy_rules(&rules)?.dealings;
        let act = self.found(dealings.look_up(&entry.act, entry.act.span)).ok_or(Halt)?;
        let id = self.found(self.kingdom.realm_named(&entry.with)).ok_or(Halt)?;
        self.concern(errand, id, Tie::Dealings);
        self.begin_errand(errand);
        let (dealing, relation) = (&dealings[act], self.kingdom.realm(id).relation);
        let Some(case) = dealing.cases.iter().rfind(|case| case.with <= relation).or(dealing.cases.first()) else {
            return Ok(());
        };
        self.require(id, case.with, &format!("\"{}\"", dealings.name(act)));
        if relation > dealing.up_to {
            let message = format!("the kingdom still has {} with {}", relation.phrase(), entry.with);
            self.refuse_with(Code::NeedsRelation, message, "end that first");
        }
        self.pay_if_priced(&entry.terms, errand.cause);
        let tested = case.check.map(|stat| self.check(&mut errand.cup, Test::new(errand.cause, stat))).transpose()?;
        self.undergo(errand, if tested.is_some_and(|tested| tested.failed()) { &case.fail } else { &case.pass }, 1)
    }
}
