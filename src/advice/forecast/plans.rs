//! The courses that a forecast can compare: the campaign's drafts, a file of other turns, or other edicts.

use super::Forecast;
use crate::campaign::edit::read_turn;
use crate::campaign::{Expected, Turn};
use crate::dice::Dice;
use crate::replay::steps;
use crate::rules::{Edict, Id, Level, Rules};
use crate::source::{Diagnostic, FileId, Node, Read, Sources, record};

#[derive(Clone, Debug)]
pub struct Plan {
    /// None for the campaign's own.
    pub name: Option<String>,
    pub turns: Vec<Turn>,
}

record! {
    pub struct PlanFile {
        /// The months of the plan, which take the place of the campaign's drafts.
        [required] turns as "turn": Vec<Turn>,
    }
}

impl Plan {
    pub(super) fn new<'t>(name: Option<&str>, turns: impl IntoIterator<Item = &'t Turn>) -> Self {
        let unjudged = |turn: &Turn| Turn { expect: Expected::default(), ..turn.clone() };
        Self { name: name.map(str::to_owned), turns: turns.into_iter().map(unjudged).collect() }
    }
}

impl Forecast<'_> {
    /// The plan in `file`, or else its errors. A month that is already begun stays.
    pub fn read_plan(&self, sources: &Sources, file: FileId) -> Result<Plan, Vec<Diagnostic>> {
        let (mut reader, begun) = (self.content.reader(), &self.as_written.turns[..self.begun]);
        let tree = Node::parse(sources, file).map_err(|problem| reader.report(problem)).ok();
        let read = tree.and_then(|tree| PlanFile::read(&tree, &mut reader));
        let plan = read.map(|read| Plan::new(Some(sources.name(file)), begun.iter().chain(&read.turns)));
        let played = plan.iter().flat_map(|plan| self.problems_of(plan)).filter(|problem| problem.span.file == file);
        let errors: Vec<_> = reader.diagnostics.into_iter().chain(played).filter(Diagnostic::is_error).collect();
        plan.filter(|_| errors.is_empty()).ok_or(errors)
    }

    /// What is wrong with a plan before any die is rolled.
    fn problems_of(&self, plan: &Plan) -> Vec<Diagnostic> {
        let mut history = self.start.fork();
        for turn in &plan.turns {
            let record = history.play_with(self.content, turn, &mut Dice::default(), steps::play);
            history.violations.doubtful |= !record.needs.is_empty();
            history.months.push(record);
        }
        history.violations.diagnostics
    }

    /// The edicts that can change the Treasury or Unrest.
    pub fn weighty_edicts(&self) -> Vec<Id<Edict>> {
        let matters = |level: &Level| {
            let is_rolled = level.rolled_consumption.is_some() || level.income_divisor.is_some();
            is_rolled || level.unrest != 0 || level.figures.iter().any(|(stat, _)| !stat.is_local())
        };
        let edicts = self.content.rules.edicts.iter();
        edicts.filter(|(_, edict)| edict.levels.iter().any(|(_, level)| matters(level))).map(|(id, _)| id).collect()
    }

    /// The written plan with each legal combination of these edicts' levels issued in its first month.
    pub fn edict_plans(&self, edicts: &[Id<Edict>]) -> Vec<Plan> {
        let errors = |plan: &Plan| self.problems_of(plan).iter().filter(|problem| problem.is_error()).count();
        let plans = combinations(&self.content.rules, edicts).into_iter().filter_map(|levels| {
            let name = toml::Value::Table(levels).to_string();
            let change = read_turn(self.content, &format!("edicts = {name}")).ok()?;
            let mut turns = self.as_written.turns.clone();
            turns.resize_with(turns.len().max(1), Turn::default);
            turns[0].edicts.extend(change.edicts);
            Some(Plan { name: Some(name), turns })
        });
        let known = errors(&self.as_written);
        plans.filter(|plan| errors(plan) <= known).collect()
    }
}

fn combinations(rules: &Rules, edicts: &[Id<Edict>]) -> Vec<toml::Table> {
    edicts.iter().fold(vec![toml::Table::new()], |tables, &edict| {
        let levels = rules.edicts[edict].levels.names().names();
        let with = |table: &toml::Table, level: &String| {
            let mut table = table.clone();
            table.insert(rules.edicts.name(edict).to_owned(), level.as_str().into());
            table
        };
        tables.iter().flat_map(|table| levels.iter().map(move |level| with(table, level))).collect()
    })
}
