//! Runs one pupil's programs, on the problems that each may be for.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use judge::{Check, Glance, Pace, Patience, Plan, check};
use problems::Problem;
use programs::{Attempt, Built, Caveat, NotJudged};
use verdicts::{Outcome, Row};

use crate::candidates::{Candidate, Claim};
use crate::marking::Marking;
use crate::placing::{Facts, Nature, Pointer};

/// A program in its own words fits a problem on which it earns at least this per cent.
const FITTING_MARK: usize = 70;

/// How a program did on a problem.
pub type Checked = Result<Outcome, NotJudged>;

/// The problems of the assignment. A problem is known by its index here.
pub struct Assignment<'a> {
    pub problems: Vec<&'a Problem>,
    /// A problem's plan, or the reason why it has none.
    pub plans: Vec<Result<Plan, NotJudged>>,
    /// Whether the teacher has named just one problem.
    pub is_one_named_problem: bool,
}

/// One program of a pupil's, and what has come of running it.
pub struct Runs<'a> {
    marking: &'a Marking<'a>,
    assignment: &'a Assignment<'a>,
    attempt: &'a Attempt,
    jobs: NonZeroUsize,
    /// The builds with and without overflow checks, once they are needed.
    builds: BTreeMap<bool, Result<Built, NotJudged>>,
    pub outcomes: BTreeMap<usize, Checked>,
}

/// Gives the facts about each candidate, and its outcomes.
pub fn run_all(
    marking: &Marking,
    assignment: &Assignment,
    candidates: &[Candidate],
    jobs: NonZeroUsize,
) -> Vec<(Facts, BTreeMap<usize, Checked>)> {
    let programs =
        candidates.iter().filter(|it| it.file.may_be_work && it.file.attempt().is_some());
    let is_alone = assignment.is_one_named_problem && programs.count() == 1;
    let mut all = Vec::new();
    for Candidate { file, claim } in candidates {
        let column = claim.problem().and_then(|problem| assignment.column_of(problem));
        let pointer = match (claim, column) {
            (Claim::Told(_), Some(column)) => Pointer::Told(column),
            (_, Some(column)) => Pointer::Named(column),
            (Claim::Nothing, _) if is_alone && file.attempt().is_some() => Pointer::Named(0),
            (Claim::Nothing, _) => Pointer::Nowhere,
            _ => Pointer::Elsewhere,
        };
        let nature = match file.attempt() {
            Some(attempt) if attempt.caveat == Some(Caveat::Pasted) => Nature::Pasted,
            Some(_) => Nature::Program,
            None => Nature::Unreadable,
        };
        let mut facts = Facts::new(pointer, file.may_be_work, nature);
        let mut runs = match file.attempt() {
            Some(attempt) if file.may_be_work => {
                let (builds, outcomes) = Default::default();
                Some(Runs { marking, assignment, attempt, jobs, builds, outcomes })
            }
            _ => None,
        };
        if let Some(runs) = &mut runs {
            runs.try_the_likely_problems(&mut facts);
        }
        all.push((facts, runs));
    }

    // A program in its own words shows what it is for only in a whole check. That is slow,
    // so it is tried only on the problems for which the pupil lacks full marks.
    let has_full_marks = |column: &usize| {
        let outcomes = all.iter().filter_map(|(_, runs)| runs.as_ref()?.outcomes.get(column));
        outcomes.flatten().any(|it| matches!(it, Outcome::Judged(it) if it.per_cent() == 100))
    };
    let open: Vec<_> = (0..assignment.problems.len()).filter(|it| !has_full_marks(it)).collect();
    let finish = |(mut facts, runs): (Facts, Option<Runs>)| {
        let Some(mut runs) = runs else {
            return (facts, BTreeMap::new());
        };
        if runs.outcomes.is_empty() {
            facts.fits = open.iter().copied().filter(|&column| fits(runs.check(column))).collect();
        }
        runs.describe(&mut facts);
        (facts, runs.outcomes)
    };
    all.into_iter().map(finish).collect()
}

impl Assignment<'_> {
    fn column_of(&self, problem: &Problem) -> Option<usize> {
        self.problems.iter().position(|own| own.name == problem.name)
    }
}

impl Runs<'_> {
    /// Checks it on the problem that its name says or, if that says nothing, on those
    /// whose answers it gives at a glance.
    fn try_the_likely_problems(&mut self, facts: &mut Facts) {
        if let Pointer::Told(column) | Pointer::Named(column) = facts.pointer {
            self.check(column);
            return;
        }
        for column in 0..self.assignment.problems.len() {
            if let Ok(Glance::GivesOurAnswers { asks_for_more }) = self.glance(column) {
                facts.fits.push(column);
                facts.may_hold_more |= asks_for_more;
                self.check(column);
            }
        }
    }

    fn describe(&self, facts: &mut Facts) {
        facts.marks = self.outcomes.iter().map(|(column, it)| (*column, likely_mark(it))).collect();

        let is_unread = |outcome: &Checked| outcome.as_ref().is_ok_and(|it| it.likely().is_none());
        facts.may_hold_more |= self.outcomes.values().all(is_unread);
    }

    fn glance(&mut self, column: usize) -> Result<Glance> {
        let desk = self.marking.desk;
        match self.build(column)? {
            (plan, Ok(program)) => Check::new(desk, plan, program).glance(),
            (_, Err(_)) => Ok(Glance::TellsNothing),
        }
    }

    fn check(&mut self, column: usize) -> &Checked {
        let Self { marking, attempt, jobs, .. } = *self;
        let pace = Pace { only: None, jobs, patience: Patience::OnlyTimeOuts, tells_steps: false };
        let checked = self.build(column).and_then(|(plan, built)| {
            check::check_attempt(marking.desk, plan, attempt, built, pace)
        });
        let outcome = checked.map(with_one_failure_in_full).map_err(|error| NotJudged::of(&error));
        self.outcomes.entry(column).or_insert(outcome)
    }

    fn build(&mut self, column: usize) -> Result<(&Plan, &Built)> {
        let Self { marking, assignment, attempt, .. } = *self;
        let plan = assignment.plans[column].as_ref().map_err(|why| anyhow!(why.clone()))?;
        let building = plan.building(Some(marking.sandboxes));
        let built = self.builds.entry(building.overflow_wraps).or_insert_with(|| {
            marking.desk.build(attempt, &building).map_err(|error| NotJudged::of(&error))
        });
        Ok((plan, built.as_ref().map_err(|why| anyhow!(why.clone()))?))
    }
}

/// The mark or, for a question, the mark that we propose.
pub fn likely_mark(outcome: &Checked) -> Option<usize> {
    Some(outcome.as_ref().ok()?.likely()?.per_cent())
}

fn fits(outcome: &Checked) -> bool {
    likely_mark(outcome).is_some_and(|mark| mark >= FITTING_MARK)
}

/// A report shows only one failure in full, and a large class has many.
fn with_one_failure_in_full(mut outcome: Outcome) -> Outcome {
    if let Outcome::Judged(judgement) = &mut outcome {
        judgement.forget_unclean_cases();
        let later = judgement.rows.iter_mut().skip_while(|row| row.failure().is_none()).skip(1);
        for miss in later.filter_map(Row::miss_mut) {
            (miss.evidence, miss.input) = (Vec::new(), None);
        }
    }
    outcome
}
