//! Takes one program through a plan. Every command gets its verdicts from here.

pub mod bless;
mod case;
pub(crate) mod checker;
mod classroom;
mod conversation;
mod dialogue;
mod doubts;
mod explain;
pub(crate) mod feed;
mod form;
mod glance;
mod habits;
mod interactive;
mod learning;
pub(crate) mod model;
mod outcome;
mod run;
pub(crate) mod transcript;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, bail};
use runner::Interrupted;

use crate::attempt::{Attempt, Caveat};
use crate::plan::{Method, Plan};
use crate::problem::cases::Case;
use crate::program::{Building, Built, Program};
use crate::verdict::{Cause, InCase, Judgement, NotJudged, Row, Skip, Subject, Tried, Verdict};
use crate::{Event, Judge, files, parallel};
use conversation::Conversation;
use doubts::Doubts;
use feed::Layout;
use form::Form;
pub(crate) use glance::Glance;
use learning::Trial;

/// So many cases show which layout a program reads, or that it ignores its input.
const ENOUGH_CASES: usize = 3;

/// How to go through the cases.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    /// The case of this name or, if there is none, those whose names contain it.
    pub only: Option<&'a str>,
    pub jobs: NonZeroUsize,
    pub patience: Patience,
    /// Whether each run is told as an event.
    pub tells_steps: bool,
}

/// When time-outs end the check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Endless,
    FirstTimeOut,
    /// When the first few cases all time out. One slow case costs no others.
    OnlyTimeOuts,
}

/// One program, and all that its runs are held to.
pub(crate) struct Check<'a> {
    pub judge: &'a Judge,
    pub plan: &'a Plan,
    pub program: &'a Program,
    conversation: Conversation<'a>,
    /// How it takes its input and words its replies, once a case has made us find out.
    trial: OnceLock<Trial>,
    learning: Mutex<()>,
    doubts: Doubts,
    /// The names of the cases that passed on the input as it is given.
    passed_early: Mutex<BTreeSet<String>>,
}

/// Builds an attempt and checks it. The program is given too, if there is one.
pub(crate) fn check_attempt(
    judge: &Judge,
    plan: &Plan,
    attempt: &Attempt,
    sandboxes: Option<&runner::Sandboxes>,
    pace: Pace,
) -> Result<(Judgement, Built)> {
    let built =
        judge.build(attempt, &Building { sandboxes, overflow_wraps: plan.overflow_wraps })?;
    Ok((check_built_attempt(judge, plan, attempt, &built, pace)?, built))
}

/// A failure is no verdict if it may come from the way that we read the attempt.
pub(crate) fn check_built_attempt(
    judge: &Judge,
    plan: &Plan,
    attempt: &Attempt,
    built: &Built,
    pace: Pace,
) -> Result<Judgement> {
    let judgement = check(judge, plan, built, pace)?;
    let is_no_answer = judgement.is_constant
        || matches!(judgement.verdict(), Verdict::CompileError | Verdict::RuntimeError);
    let why = match attempt.caveat {
        Some(Caveat::Pasted) if is_no_answer => {
            "it was handed in as text, and does not run as it stands; it may have lost its layout, or be no program"
        }
        Some(Caveat::Displayed) if judgement.first_failure().is_some() => {
            "the notebook shows a value without printing it, and only what is printed can be judged"
        }
        _ if files::extension(attempt.name()) == "ipynb"
            && judgement.verdict() == Verdict::CompileError =>
        {
            "the notebook's cells do not compile as one program, though Jupyter may run them one by one; delete the cells that are no part of the solution"
        }
        _ => return Ok(judgement),
    };
    bail!(NotJudged::Unreadable(why.into()))
}

/// After Ctrl-C the judgement holds what was known by then.
pub(crate) fn check(judge: &Judge, plan: &Plan, built: &Built, pace: Pace) -> Result<Judgement> {
    let mut judgement =
        Judgement { problem: plan.problem.clone(), rows: Vec::new(), is_constant: false };
    let check = match built {
        Ok(program) => Check::new(judge, plan, program)?,
        Err(error) => {
            return Ok(Judgement { rows: vec![Row::compile_error(error)], ..judgement });
        }
    };
    let cases = plan.selected(pace.only);
    judgement.rows = check.rows(&cases, pace)?;
    if check.form() != Form::AsGiven {
        // The first few cases ran before we knew that the program wants another form.
        for (row, case) in judgement.rows.iter_mut().zip(&cases) {
            if check.passed_early.lock().expect("judging does not panic").contains(&case.name) {
                row.result = Ok(check.case(case)?);
            }
        }
    }
    judgement.is_constant = is_constant(&judgement.rows);
    if let Method::Dialogue(checker) = &plan.method {
        let (rows, is_constant) = check.dialogue(checker, pace)?;
        judgement.rows.extend(rows);
        judgement.is_constant = is_constant;
    }
    if !plan.is_for_ours() && !judge.cancel.is_asked() {
        check.review(&mut judgement, pace)?;
    }
    Ok(check.settle(judgement).map_err(NotJudged::Question)?)
}

impl<'a> Check<'a> {
    /// Finds the layout that the program reads, where the problem allows a choice.
    pub fn new(judge: &'a Judge, plan: &'a Plan, program: &'a Program) -> Result<Self> {
        let with = |layout| Self {
            judge,
            plan,
            program,
            conversation: Conversation::new(judge, plan, program, layout),
            trial: OnceLock::new(),
            learning: Mutex::default(),
            doubts: Doubts::default(),
            passed_early: Mutex::default(),
        };
        // One layout serves for all cases, or a wrong program could pass half in each.
        let faults = |layout| -> Result<usize> {
            let (check, mut faults) = (with(layout), 0);
            for case in plan.cases.iter().filter(|case| case.is_clean()).take(ENOUGH_CASES) {
                faults += match check.first_miss(case)? {
                    None => 0,
                    Some(miss) if matches!(miss.cause, Some(Cause::Wording { .. })) => 1,
                    Some(miss) if miss.verdict() == Verdict::WrongAnswer => 2,
                    Some(_) => return Ok(usize::MAX),
                };
            }
            Ok(faults)
        };
        let as_stored = if plan.allows_either_layout() { faults(Layout::AsStored)? } else { 0 };
        let is_better = as_stored > 0 && faults(Layout::WordALine)? < as_stored;
        Ok(with(if is_better { Layout::WordALine } else { Layout::AsStored }))
    }

    /// A hint about a corner is no help to someone who fails the samples.
    pub fn passes_the_samples(&self) -> Result<bool> {
        for case in self.plan.cases.iter().filter(|case| case.is_sample() && case.is_clean()) {
            if self.case(case)?.verdict() != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn tell(&self, pace: Pace, event: Event) {
        if pace.tells_steps {
            self.judge.tell(event);
        }
    }

    fn rows(&self, cases: &[&Case], pace: Pace) -> Result<Vec<Row>> {
        let last_allowed = AtomicUsize::new(usize::MAX);
        let opening_time_outs = AtomicUsize::new(0);
        let started = AtomicUsize::new(0);
        let numbered: Vec<_> = cases.iter().copied().enumerate().collect();
        self.tell(pace, Event::Ahead(cases.len()));
        let results = parallel::map(&numbered, pace.jobs, |&(index, case)| {
            let is_opening = || started.fetch_add(1, Ordering::Relaxed) < ENOUGH_CASES;
            let (is_opening, result) = if !self.plan.is_for_ours() && !case.is_clean() {
                (false, Err(Skip::NotClean))
            } else if index > last_allowed.load(Ordering::Relaxed) {
                (false, Err(Skip::AfterTimeOut))
            } else {
                match (is_opening(), self.case(case)) {
                    (_, Err(error)) if error.is::<Interrupted>() => (false, Err(Skip::Interrupted)),
                    (is_opening, tried) => {
                        (is_opening, Ok(tried.with_context(|| InCase(case.name.clone()))?))
                    }
                }
            };
            let has_not_stopped = |tried: &Tried| {
                matches!(tried.verdict(), Verdict::TimeLimit | Verdict::OutputLimit)
            };
            let gives_up = result.as_ref().is_ok_and(has_not_stopped)
                && match pace.patience {
                    Patience::Endless => false,
                    Patience::FirstTimeOut => true,
                    Patience::OnlyTimeOuts => {
                        is_opening
                            && opening_time_outs.fetch_add(1, Ordering::Relaxed) + 1 == ENOUGH_CASES
                    }
                };
            if gives_up {
                last_allowed.fetch_min(index, Ordering::Relaxed);
            }
            self.tell(pace, Event::Step);
            Ok(result)
        })?;
        // Later cases that were under way are dropped, so that the report never varies.
        let last_allowed = last_allowed.into_inner();
        let row = |((index, case), result): ((usize, &Case), Result<Tried, Skip>)| Row {
            name: case.name.clone(),
            subject: if case.is_sample() { Subject::Sample } else { Subject::Case },
            result: result.and_then(|tried| {
                if index > last_allowed { Err(Skip::AfterTimeOut) } else { Ok(tried) }
            }),
        };
        Ok(numbered.into_iter().zip(results).map(row).collect())
    }

    /// Adds what only more runs, or the cases together, can show. Takes back early hints.
    fn review(&self, judgement: &mut Judgement, pace: Pace) -> Result<()> {
        let has_hints = judgement.rows.iter().filter_map(Row::miss).any(|miss| miss.hint.is_some());
        let fails_a_sample = judgement
            .rows
            .iter()
            .any(|row| row.subject == Subject::Sample && row.failure().is_some());
        let is_too_early =
            fails_a_sample || (has_hints && pace.only.is_some() && !self.passes_the_samples()?);
        // A few like cases that were picked out may well have the same answer.
        let is_constant = judgement.is_constant && pace.only.is_none();
        let mut is_first = true;
        for row in judgement.rows.iter_mut().filter(|row| row.miss().is_some()) {
            let is_a_sample = row.subject == Subject::Sample;
            let is_a_failure = row.failure().is_some();
            let case = self
                .plan
                .cases
                .iter()
                .find(|case| case.name == row.name && is_first && is_a_failure);
            let miss = row.miss_mut().expect("it has one");
            if is_too_early && !is_a_sample {
                miss.hint = None;
            }
            if is_constant && !matches!(miss.cause, Some(Cause::PrintsNothing { .. })) {
                miss.cause = Some(self.same_output());
            } else if let Some(case) = case {
                self.diagnose_by_rerunning(miss, case)?;
            }
            if is_first && is_a_failure {
                is_first = false;
                self.diagnose_the_source(miss);
                self.add_warnings(miss);
            }
        }
        Ok(())
    }
}

/// Whether a program that failed somewhere printed the same on every case.
fn is_constant(rows: &[Row]) -> bool {
    let printed: Vec<_> =
        rows.iter().filter_map(|row| Some(row.result.as_ref().ok()?.printed)).collect();
    printed.len() >= ENOUGH_CASES
        && printed.iter().all(|other| other.is_some() && *other == printed[0])
        && rows.iter().any(|row| row.failure().is_some())
}
