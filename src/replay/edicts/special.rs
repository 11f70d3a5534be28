//! Special edicts and foreign realms: where they fall in the month, and the limit that they share.

mod commission;
mod diplomacy;
mod endowment;
mod errand;
mod espionage;
mod exploration;
mod festival;
mod realms;
mod sovereignty;
mod trade;

use errand::Errand;
pub use errand::{Affair, Subject};

use super::{Halt, Happening, Month};
use crate::campaign::{Campaign, Decree, Notes};
use crate::dice::{Cup, Path, Rolls};
use crate::kingdom::Source;
use crate::rules::set_that_has;
use crate::rules::special::{OneMore, Special};
use crate::source::{Code, Diagnostic, Span};

const SPECIAL_EDICTS: &str = "special edicts";
const RECRUITMENT: &str = "recruitment edicts";

impl Month<'_> {
    pub(super) fn open_affairs(&mut self, campaign: &Campaign) {
        self.meet(&campaign.realms);
        campaign.trade_routes.iter().for_each(|entry| _ = self.action(&entry.notes, |month| month.resume_route(entry)));
        for entry in &campaign.endowments {
            let notes = &entry.decree.terms.notes;
            _ = self.action(notes, |month| month.add_endowment(entry, month.kingdom.origin(notes)));
        }
    }

    /// After the standing edicts.
    pub(super) fn special_edicts(&mut self) {
        let business = &self.turn.business;
        self.meet(&business.realms);
        self.traders_arrive();
        self.issue_each(Special::Diplomacy, &business.diplomacy, |entry| &entry.decree, Self::send_envoy);
        self.issue_each(Special::Exploration, &business.exploration, |entry| &entry.decree, Self::send_explorers);
        self.issue_each(Special::Trade, &business.trade, |entry| &entry.decree, Self::send_traders);
        self.issue_each(Special::Vassalage, &business.vassalage, |entry| &entry.decree, Self::take_vassal);
        self.issue_each(Special::Commission, &business.commission, |entry| &entry.decree, Self::commission);
        self.issue_each(Special::Endowment, &business.endowment, |entry| &entry.decree, Self::endow);
        self.issue_each(Special::Espionage, &business.espionage, |entry| &entry.decree, Self::send_spies);
        self.issue_each(Special::Festival, &business.festival, |entry| &entry.decree, Self::hold_festival);
        self.mourn_endowments();
        for entry in &business.embassies {
            _ = self.action(&entry.terms.notes, |month| month.house_embassy(entry));
        }
        self.run_each("relations", &business.relations, |entry| (&entry.rolls, &entry.terms.notes), Self::deal);
        self.run_each("encounters", &business.encounters, |entry| (&entry.rolls, &entry.notes), Self::encounter);
    }

    /// After the events.
    pub(super) fn close_affairs(&mut self) {
        let business = &self.turn.business;
        self.divide(&business.independence);
        business.unions.iter().for_each(|entry| _ = self.action(&entry.notes, |month| month.unite(entry)));
        self.explorers_return();
        self.deliver_commissions();
        self.close_routes();
        let affairs = &self.kingdom.affairs;
        if !affairs.festivals.is_empty() || affairs.endowments.iter().any(|endowed| endowed.neglected) {
            let affairs = self.kingdom.affairs_mut();
            affairs.festivals.clear();
            affairs.endowments.iter_mut().for_each(|endowed| endowed.neglected = false);
        }
    }

    /// However many armies it raises, and whether or not it also changes militarism, recruitment is one edict.
    pub(super) fn count_recruitment(&mut self, span: Span) {
        if self.kingdom.check_count(RECRUITMENT, 1, "", span).is_none() {
            self.kingdom.allowance.spend(RECRUITMENT, span);
            self.count_special_edict(span);
        }
    }

    /// The terms of a further special edict, if the kingdom has a building that allows one.
    fn one_more(&self) -> Option<&OneMore> {
        let terms = self.rules.special_edicts.one_more.as_ref()?;
        self.kingdom.land().towns().any(|(_, town)| town.count(&terms.with, &self.rules) > 0).then_some(terms)
    }

    /// What that further edict adds to the kingdom checks of all this month's. Recruitment comes first, so by now it
    /// has been counted.
    pub(super) fn haste(&self) -> i64 {
        let recruits = self.kingdom.check_count(RECRUITMENT, 1, "", self.span()).is_some();
        let issued = self.turn.business.decrees().filter(|decree| decree.edict).count() as i64 + i64::from(recruits);
        self.one_more().filter(|_| issued > self.rules.special_edicts.per_month).map_or(0, |terms| terms.checks)
    }

    fn count_special_edict(&mut self, span: Span) {
        let most = self.rules.special_edicts.per_month + i64::from(self.one_more().is_some());
        let reason = format!("the limit is {most}, of whatever kind");
        self.object(self.kingdom.check_count(SPECIAL_EDICTS, most, &reason, span));
        self.kingdom.allowance.spend(SPECIAL_EDICTS, span);
    }

    /// Takes each entry of the turn's list `key` whole or not at all.
    fn run_each<'e, T>(
        &mut self,
        key: &'static str,
        entries: &'e [T],
        parts: impl Fn(&'e T) -> (&'e Rolls, &'e Notes),
        run: impl Fn(&mut Self, &'e T, &mut Errand<'e>) -> Result<(), Halt>,
    ) {
        for (index, entry) in entries.iter().enumerate() {
            let (rolls, notes) = parts(entry);
            let mut errand = Errand::new(Cup::new(rolls, Path::new(key).index(index), notes.span));
            _ = self.action(notes, |month| month.carry_out(|month| run(month, entry, &mut errand)));
        }
    }

    fn issue_each<'e, T>(
        &mut self,
        edict: Special,
        entries: &'e [T],
        decree: impl Fn(&'e T) -> &'e Decree,
        issue: impl Fn(&mut Self, &'e T, &mut Errand<'e>) -> Result<(), Halt>,
    ) {
        let parts = |entry| (&decree(entry).rolls, &decree(entry).terms.notes);
        self.run_each(edict.word(), entries, parts, |month, entry, errand| {
            errand.cause = Source::Special(edict);
            errand.bonus = if decree(entry).edict { month.haste() } else { 0 };
            issue(month, entry, errand)
        });
    }

    /// `rules`, which stand under the heading `table` in a rule set, or else an error that names that set.
    fn in_play<'r, T>(&mut self, rules: &'r Option<T>, table: &str) -> Result<&'r T, Halt> {
        rules.as_ref().ok_or_else(|| {
            let name = table.rsplit('.').next().unwrap_or(table);
            let problem =
                Diagnostic::error(Code::BadValue, self.span(), format!("the rules for {name} are not in play"));
            let hints =
                set_that_has(table).map(|set| format!("add \"{set}\" to `rules`, after the set that it builds on"));
            self.object([hints.into_iter().fold(problem, Diagnostic::hint)]);
            Halt
        })
    }

    /// Counts and logs an edict, once it is known what it is about.
    fn promulgate(&mut self, edict: Special, decree: &Decree) {
        let (rules, span) = (self.rules.clone(), self.span());
        let Some(issuing) = rules.special_edicts.issuing(edict) else { return };
        let leader = issuing.leader.and_then(|role| self.kingdom.seat(role).serving().next());
        self.object(self.kingdom.check_order(span));
        if decree.edict {
            self.count_special_edict(span);
        }
        if let Some(role) = issuing.needs.filter(|&role| self.kingdom.seat(role).serving().next().is_none()) {
            let name = rules.roles.name(role);
            let message = format!("without a {name} the kingdom can issue no {}", edict.title().to_lowercase());
            let hint = format!("appoint one: leaders = {{ {} = \"Name\" }}", name.to_lowercase().replace(' ', "_"));
            self.refuse_with(Code::RoleVacant, message, hint);
        }
        self.record(Happening::Affair(Affair::Issued { edict, leader }));
    }

    fn refuse_with(&mut self, code: Code, message: String, hint: impl Into<String>) {
        self.object([Diagnostic::error(code, self.span(), message).hint(hint)]);
    }
}
