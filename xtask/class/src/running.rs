//! Runs one pupil's programs, on the problems that each may be for.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use answers::tokens;
use anyhow::{Result, anyhow};
use judge::{Check, Pace, Patience, Plan, Presence, check};
use problems::{Problem, names};
use programs::{Attempt, Built, Caveat, NotJudged};
use verdicts::{Evidence, Judgement, Outcome, Pair, Row, Verdict};

use crate::candidates::{Candidate, Claim};
use crate::marking::Marking;
use crate::placing::{self, Facts, Nature, Pointer, Seen, Signs};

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

    // A whole check is slow, so a program with little sign of its problem is tried only on those for
    // which the pupil lacks full marks.
    let has_full_marks = |column: &usize| {
        all.iter()
            .any(|(facts, _)| facts.problem() == Some(*column) && facts.mark(*column) == Some(100))
    };
    let open: Vec<_> = (0..assignment.problems.len()).filter(|it| !has_full_marks(it)).collect();
    for (facts, runs) in &mut all {
        if let Some(runs) = runs.as_mut().filter(|_| facts.is_loose()) {
            for &column in &open {
                runs.check(column, facts);
            }
        }
    }
    let (mut facts, runs): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    placing::place_by_elimination(&mut facts);
    let outcomes = runs.into_iter().map(|runs| runs.map(|it| it.outcomes).unwrap_or_default());
    facts.into_iter().zip(outcomes).collect()
}

impl Assignment<'_> {
    fn column_of(&self, problem: &Problem) -> Option<usize> {
        self.problems.iter().position(|own| own.name == problem.name)
    }
}

impl Runs<'_> {
    /// Checks it on the problem that its name says. If that says nothing, it is checked on those
    /// whose answers it gives at a glance, or else on the one that it has most signs of.
    fn try_the_likely_problems(&mut self, facts: &mut Facts) {
        let (name, source) = (self.attempt.name(), self.attempt.text());
        for (column, problem) in self.assignment.problems.iter().enumerate() {
            let plan = self.assignment.plans[column].as_ref();
            let mut in_the_source = plan.map_or(Presence::Unknown, |plan| plan.answers_in(&source));
            if names::has_a_part_of_the_title(problem, &source) {
                in_the_source = Presence::Present;
            }
            facts.signs.push(Signs {
                is_in_the_name: names::has_a_part_of_the_title(problem, &files::stem(name)),
                in_the_source,
                has_its_number: names::has_the_number_of(problem, name),
            });
        }
        if let Pointer::Told(column) | Pointer::Named(column) = facts.pointer {
            return self.check(column, facts);
        }
        for column in 0..self.assignment.problems.len() {
            if self.gives_the_answers_of(column).unwrap_or(false) {
                facts.fits.insert(column);
                self.check(column, facts);
            }
        }
        if let Some(column) = facts.likeliest().filter(|_| facts.fits.is_empty()) {
            self.check(column, facts);
        }
    }

    fn gives_the_answers_of(&mut self, column: usize) -> Result<bool> {
        let desk = self.marking.desk;
        match self.build(column)? {
            (plan, Ok(program)) => Check::new(desk, plan, program).gives_our_answers(),
            (_, Err(_)) => Ok(false),
        }
    }

    /// Checks it on this problem, unless that has been done, and adds the result to its facts.
    fn check(&mut self, column: usize, facts: &mut Facts) {
        if self.outcomes.contains_key(&column) {
            return;
        }
        let Self { marking, attempt, jobs, .. } = *self;
        let pace = Pace { only: None, jobs, patience: Patience::OnlyTimeOuts, tells_steps: false };
        let checked = self.build(column).and_then(|(plan, built)| {
            check::check_attempt(marking.desk, plan, attempt, built, pace)
        });
        let outcome = checked.map(with_one_failure_in_full).map_err(|error| NotJudged::of(&error));
        let judgement = outcome.as_ref().ok().and_then(Outcome::likely);
        let (mark, reach) = (judgement.map(Judgement::per_cent), judgement.map(Judgement::reach));
        let does_run = judgement.is_some_and(|it| it.verdict() != Verdict::CompileError);
        if mark >= Some(FITTING_MARK) && !outcome.as_ref().is_ok_and(has_two_replies_for_an_answer)
        {
            facts.fits.insert(column);
        }
        let is_in_doubt = matches!(outcome, Ok(Outcome::Question(_)));
        facts.results.insert(column, Seen { mark, is_in_doubt, reach: reach.filter(|_| does_run) });
        self.outcomes.insert(column, outcome);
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

/// Any program's replies may be taken for our answers in other words, but not if it has two for
/// one answer. The input that a reply says back is no difference.
fn has_two_replies_for_an_answer(outcome: &Outcome) -> bool {
    let Outcome::Question(question) = outcome else {
        return false;
    };
    let mut replies = BTreeMap::new();
    for Pair { input, expected, said, .. } in &question.pairs {
        let (typed, mut reply) = (tokens::plain(input), tokens::plain(said));
        reply.retain(|token| !typed.contains(token));
        if replies.insert(expected, reply.clone()).is_some_and(|other| other != reply) {
            return true;
        }
    }
    false
}

/// A report shows one failure in full and only the input of the others, and a class has many.
fn with_one_failure_in_full(mut outcome: Outcome) -> Outcome {
    if let Outcome::Judged(judgement) = &mut outcome {
        judgement.forget_unclean_cases();
        let shown = judgement.first_failure().map(|(row, _)| row.name.clone());
        let others = (judgement.rows.iter_mut())
            .filter(|row| row.failure().is_some() && Some(&row.name) != shown.as_ref());
        for miss in others.filter_map(Row::miss_mut) {
            miss.evidence.retain(|evidence| matches!(evidence, Evidence::Input(_)));
            miss.input = None;
        }
    }
    outcome
}
