//! Listing foreign realms, and what can be done about one without an edict.

use crate::campaign::{EmbassyEntry, RealmEntry, RelationsEntry};
use crate::kingdom::{Cause, Realm, Regard, Tie, allowance, lookup};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, consequences, issuing};
use crate::replay::{Check, Halt, Month, Subject};
use crate::rules::abroad::{Diplomacy, Relation};
use crate::rules::{Building, Id, Rules, Stat};
use crate::source::{Code, Diagnostic, Spanned, Text, is_typo, nearest};

const MOST_REALMS: usize = 200;

/// Adds the realms that are new and changes the others. They may name each other in any order.
pub fn meet(month: &mut Month, entries: &[RealmEntry]) {
    let first_new = month.kingdom.affairs.realms.len();
    let mut listed = Vec::new();
    for entry in entries {
        // A realm keeps its story for itself.
        let origin = month.kingdom.origin(&entry.notes);
        let id = affair::follow_up(month, &origin, &Subject::default(), |month| {
            let known = lookup::find_realm(month.kingdom, &entry.name);
            if let Some(twin) = known.filter(|id| id.index() >= first_new) {
                let twice =
                    Diagnostic::error(Code::BadValue, entry.name.span, format!("{} is listed twice", entry.name));
                let first = month.kingdom.realm(twin).origin.span();
                month.report([twice.see(first, "first listed here").hint("put all its keys in one entry")]);
            }
            let id = known.or_else(|| add_realm(month, &entry.name, first_new))?;
            if known.is_none() {
                let hidden = month.notes.hidden;
                let realm = month.kingdom.realm_mut(id);
                realm.origin = origin.clone();
                realm.origin.notes.hidden = hidden;
                affair::tell(month, &Subject::realm(id), "realm_met");
            }
            Some(id)
        });
        listed.extend(id.map(|id| (id, entry)));
    }
    for (id, entry) in listed {
        month.action(&entry.notes, |month| describe_realm(month, id, entry, id.index() >= first_new));
    }
}

/// A new name that is close to one of the first `older` realms' is probably a slip.
pub(super) fn add_realm(month: &mut Month, name: &Text, older: usize) -> Option<Id<Realm>> {
    let count = month.kingdom.affairs.realms.len();
    let names = month.kingdom.affairs.realms[..older].iter().map(|realm| &*realm.name);
    if let Some(near) = nearest(name, names).filter(|near| is_typo(name, near)) {
        let message = format!("this makes a new realm called \"{name}\"");
        let hint = format!("if you meant \"{near}\", mend the name");
        month.report([Diagnostic::warning(Code::Suspicious, name.span, message).hint(hint)]);
    }
    let (name, origin) = (name.value.clone(), affair::origin(month));
    let realm = Realm { name, agreed: origin.clone(), origin, ..Realm::default() };
    month.has_room(count, MOST_REALMS, "foreign realms").then(|| {
        month.kingdom.affairs_mut().realms.push(realm);
        Id::new(count)
    })
}

fn describe_realm(month: &mut Month, id: Id<Realm>, entry: &RealmEntry, is_new: bool) {
    let subject = Subject::realm(id);
    affair::conceal(month, &subject);
    for (names, regard) in
        [(&entry.allies, Regard::Ally), (&entry.treaties, Regard::Treaty), (&entry.enemies, Regard::Enemy)]
    {
        let Some(names) = names else { continue };
        let others: Vec<_> = names.iter().filter_map(|name| month.found(lookup::realm(month.kingdom, name))).collect();
        let regards = &mut month.kingdom.realm_mut(id).regards;
        regards.retain(|&(other, old)| old != regard && !others.contains(&other));
        regards.extend(others.into_iter().filter(|&other| other != id).map(|other| (other, regard)));
    }
    entry.hexes.iter().for_each(|labels| hold(month, id, labels));
    let (turn, realm) = (month.kingdom.turn, month.kingdom.realm_mut(id));
    let before = (realm.relation, realm.at_war);
    realm.ruler = entry.ruler.clone().or(realm.ruler.take());
    realm.alignment = entry.alignment.unwrap_or(realm.alignment);
    realm.size = entry.size.unwrap_or(realm.size);
    if let Some(attitude) = entry.attitude {
        (realm.attitude, realm.grudges) = (attitude, Vec::new());
    }
    realm.grudges.extend(entry.grudges.iter().map(|grudge| (grudge.steps, turn + grudge.next_months + 1)));
    realm.refusals.extend(entry.refuses.iter().map(|refusal| (refusal.seek, turn + refusal.next_months + 1)));
    realm.goodwill = entry.goodwill.map(|goodwill| (goodwill, turn + goodwill.months)).or(realm.goodwill);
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
        consequences::set_relation(month, id, relation);
    }
    let realm = month.kingdom.realm_mut(id);
    (realm.treaty, realm.alliance) = (entry.treaty.unwrap_or(realm.treaty), entry.alliance.unwrap_or(realm.alliance));
    let (at_war, is_unknown) = (realm.at_war, !realm.figures.contains_key(&Stat::Economy));
    if let Some(kind) = entry.embassy.filter(|_| relation > Relation::None) {
        install_embassy(month, id, kind);
    }
    if relation >= Relation::Treaty && is_unknown && month.rules.special_edicts.diplomacy.is_some() {
        let message = format!("the treaty with {} gives nothing until its Economy is known", entry.name);
        month.needless(entry.name.span, &message, "add `economy = N`; its size plus 2d6 is a fair guess");
    }
    if !is_new && (entry.notes.story.is_some() || entry.notes.secret.is_some()) {
        affair::tell(month, &subject, "realm_news");
    }
    if !is_new && relation != before.0 {
        affair::tell(month, &subject.with(relation.phrase()), "relation_set");
    }
    if !is_new && at_war != before.1 {
        affair::tell(month, &subject, if at_war { "war_began" } else { "peace_made" });
    }
}

/// It takes them from any other realm, unless the players do not know of it: they would see the other lose them.
fn hold(month: &mut Month, id: Id<Realm>, labels: &[Text]) {
    let hexes: Vec<_> = labels.iter().filter_map(|label| month.found(lookup::hex(month.kingdom, label))).collect();
    let is_open = !month.kingdom.realm(id).origin.is_hidden();
    for other in month.kingdom.affairs_mut().realms.iter_mut().filter(|_| is_open) {
        other.hexes.retain(|hex| !hexes.contains(hex));
    }
    month.kingdom.realm_mut(id).hexes = hexes;
}

/// Objects unless the kingdom has at least `needed` with the realm, which it needs for `purpose`.
pub(super) fn require(month: &mut Month, id: Id<Realm>, needed: Relation, purpose: &str) {
    let realm = month.kingdom.realm(id);
    if realm.relation < needed {
        let (wanted, has) = (needed.phrase(), realm.relation.phrase());
        let message = format!("{purpose} needs {wanted} with {}, and the kingdom has {has}", realm.name);
        let hint = format!("seek it first by `diplomacy`, or give the realm `relation = \"{needed}\"`");
        month.refuse(Code::NeedsRelation, message, hint);
    }
}

pub(super) fn diplomacy_rules<'r>(month: &mut Month, rules: &'r Rules) -> Result<&'r Diplomacy, Halt> {
    issuing::in_play(month, &rules.special_edicts.diplomacy, "special_edicts.diplomacy")
}

fn install_embassy(month: &mut Month, id: Id<Realm>, kind: Spanned<Id<Building>>) {
    let rules = month.rules.clone();
    let Ok(diplomacy) = diplomacy_rules(month, &rules) else { return };
    if !rules.serves_as(kind.value, &diplomacy.embassy.buildings) {
        let message = format!("a {} cannot house an embassy", rules.buildings.name(kind.value));
        let hint = format!("it must be a {}", rules.buildings.either(&diplomacy.embassy.buildings));
        month.report([Diagnostic::error(Code::NeedsBuilding, kind.span, message).hint(hint)]);
    }
    month.kingdom.realm_mut(id).embassy = Some((kind.value, affair::origin(month)));
}

pub fn house_embassy(month: &mut Month, entry: &EmbassyEntry) -> Option<()> {
    let id = month.found(lookup::realm(month.kingdom, &entry.realm))?;
    let subject = Subject::realm(id);
    affair::conceal(month, &subject);
    month.report(allowance::check_order(month.kingdom, month.span()));
    require(month, id, Relation::Embassy, "a house for an ambassador");
    install_embassy(month, id, entry.kind);
    let cost = month.price(&entry.terms, Some(month.rules.buildings[entry.kind.value].cost));
    affair::tell(month, &subject.with(month.rules.buildings.name(entry.kind.value)), "embassy_housed");
    month.change_treasury(-cost, Cause::Realm(id, Tie::Agreement(Relation::Embassy)));
    Some(())
}

pub fn deal(month: &mut Month, entry: &RelationsEntry, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let dealings = &diplomacy_rules(month, &rules)?.dealings;
    let act = month.found(dealings.look_up(&entry.act, entry.act.span)).ok_or(Halt)?;
    let id = month.found(lookup::realm(month.kingdom, &entry.with)).ok_or(Halt)?;
    context::concern(month, context, id, Tie::Dealings);
    context::begin(month, context);
    let (dealing, relation) = (&dealings[act], month.kingdom.realm(id).relation);
    let Some(case) = dealing.cases.iter().rfind(|case| case.with <= relation).or(dealing.cases.first()) else {
        return Ok(());
    };
    require(month, id, case.with, &format!("\"{}\"", dealings.name(act)));
    if relation > dealing.up_to {
        let message = format!("the kingdom still has {} with {}", relation.phrase(), entry.with);
        month.refuse(Code::NeedsRelation, message, "end that first");
    }
    month.pay_if_priced(&entry.terms, context.cause);
    let tested = case.check.map(|stat| month.check(&mut context.rolls, Check::new(context.cause, stat))).transpose()?;
    consequences::apply(
        month,
        context,
        if tested.is_some_and(|tested| tested.failed()) { &case.fail } else { &case.pass },
        1,
    )
}
