//! Marks a class. Every pupil has one row, and every file is either judged or named.
//!
//! For each pupil, `candidates` finds the files, `running` tries them on the problems,
//! `placing` decides which counts for which, and `entry` makes a row of the markbook.

use std::sync::Arc;

use anyhow::Result;
use common::parallel;
use judge::{Plan, Purpose};
use problems::{Problem, Statement};
use programs::{Event, NotJudged};

use crate::download::Class;
use crate::markbook::{Cell, Entry, Markbook, Task};
use crate::marking::Marking;
use crate::running::{self, Assignment};
use crate::{candidates, entry};

impl<'a> Marking<'a> {
    /// Marks the class on these problems or, with none, on those that files are named for.
    pub fn mark(&self, class: Class, named: &[&'a Problem]) -> Result<Markbook> {
        let wanted =
            if named.is_empty() { self.problems_in_names(&class)? } else { named.to_vec() };
        let all = self.desk.catalog.problems.iter();
        let mut problems: Vec<_> =
            all.filter(|it| wanted.iter().any(|own| own.name == it.name)).collect();
        // A caller may name a problem that is not in the catalog.
        problems.extend(named.iter().filter(|it| !self.desk.catalog.has_problem(&it.name)));
        let plan = |problem: &&Problem| {
            let plan = Plan::for_cases(self.desk, problem, &self.settings, Purpose::MarkAClass);
            plan.map_err(|error| NotJudged::of(&error))
        };
        let plans = problems.iter().map(plan).collect();
        let is_one_named_problem = !named.is_empty() && problems.len() == 1;
        let assignment = Assignment { problems, plans, is_one_named_problem };

        let jobs_each = self.jobs_each(class.pupils.len());
        self.desk.tell(Event::Ahead(class.pupils.len()));
        let mut entries = parallel::map(&class.pupils, self.jobs, |pupil| {
            let candidates = candidates::find(self, pupil)?;
            let runs = running::run_all(self, &assignment, &candidates, jobs_each);
            self.desk.cancel.go_on()?;
            self.desk.tell(Event::Step);
            Ok(entry::of(pupil, candidates, runs, assignment.problems.len()))
        })?;

        let mut warnings = Vec::new();
        for (column, problem) in assignment.problems.iter().enumerate() {
            if let Err(error) = self.try_new_inputs(problem, column, &mut entries) {
                self.desk.cancel.go_on()?;
                warnings.push(format!("No new inputs were tried for {}: {error:#}", problem.name));
            }
        }

        let problems: Vec<_> =
            assignment.problems.iter().map(|problem| problem.name.clone()).collect();
        let doubtful_problems =
            if named.is_empty() { done_by_few(&problems, &entries) } else { Vec::new() };
        let task = |(problem, plan): (&&Problem, &Result<Plan, _>)| Task {
            statement: Statement::of(problem, "").task,
            example_input: plan.as_ref().ok().and_then(Plan::example_input).unwrap_or_default(),
        };
        let tasks = assignment.problems.iter().zip(&assignment.plans).map(task).collect();
        let lacks_cases =
            |it: &&Problem| it.about.missing_cases > 0 && self.settings.fixtures.is_none();
        let incomplete = assignment.problems.into_iter().filter(lacks_cases);
        let incomplete_problems = incomplete.map(|problem| problem.name.clone()).collect();
        let markbook = Markbook {
            problems,
            tasks,
            entries,
            strays: class.strays,
            doubtful_problems,
            incomplete_problems,
            warnings,
        };
        self.store.keep_only(&markbook)?;
        Ok(markbook)
    }

    fn problems_in_names(&self, class: &Class) -> Result<Vec<&'a Problem>> {
        let named = parallel::map(&class.pupils, self.jobs, |pupil| {
            let work = candidates::find(self, pupil)?.into_iter().filter(|it| it.file.may_be_work);
            Ok(work.filter_map(|candidate| candidate.claim.problem()).collect::<Vec<_>>())
        })?;
        Ok(named.concat())
    }
}

/// The problems that fewer than half of the pupils with work have done. One pupil's old
/// file would otherwise lower the total of all the others.
fn done_by_few(problems: &[String], entries: &[Entry]) -> Vec<String> {
    let with_work = entries.iter().filter(|entry| !entry.has_handed_in_nothing()).count();
    // A file that may be for any problem says nothing about this one.
    let has_done = |entry: &&Entry, column: usize| {
        let cell = &entry.cells[column];
        let has = |cell: &&Cell, file| cell.files.iter().any(|own| Arc::ptr_eq(own, file));
        let is_only_here = |file| entry.cells.iter().filter(|it| has(it, file)).count() == 1;
        cell.judgement.is_some() || cell.files.iter().any(is_only_here)
    };
    let is_rare =
        |column: &usize| 2 * entries.iter().filter(|it| has_done(it, *column)).count() < with_work;
    (0..problems.len()).filter(is_rare).map(|column| problems[column].clone()).collect()
}
