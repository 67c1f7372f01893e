//! Takes one program through a plan. Every command gets its verdicts from here.
//!
//! The cases are run side by side, and each run is recorded. If a conversation has gone
//! wrong, `probing` and `trial` learn how the program wants to be spoken to. `grade`,
//! `classroom` and `settle` then read the records, and run nothing. Last, `explain` adds the causes.

pub mod bless;
pub mod case;
mod classroom;
mod conversation;
mod diagnose;
mod dialogue;
mod explain;
mod form;
mod grade;
mod habits;
mod hints;
mod interactive;
mod learning;
pub mod model;
mod settle;
pub mod talk;
pub(crate) mod transcript;
mod trial;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use common::parallel;
use problems::Case;
use programs::{Attempt, Built, Caveat, Desk, Event, NotJudged, Program};
use runner::Interrupted;
use verdicts::{InCase, Judgement, Miss, Outcome, Row, Skip, Subject, Tried, Verdict};

use crate::plan::{Method, Plan};
use classroom::Grade;
use conversation::Conversation;
pub use explain::compile_error;
use habits::Habits;
use learning::Next;
use settle::OtherInput;
use talk::Talk;
use trial::Trial;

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

/// One program, and the plan that it is held to.
pub struct Check<'a> {
    pub desk: &'a Desk,
    pub plan: &'a Plan,
    pub(crate) program: &'a Program,
    conversation: Conversation<'a>,
}

/// What the runs so far have shown of a program. It changes only between runs.
#[derive(Default)]
pub struct Learned {
    habits: Habits,
    /// How it words its replies, once a reply has made us find out.
    trial: Option<Trial>,
    /// How a dialogue wants its input, if that is not as the statement gives it.
    of_a_dialogue: Option<OtherInput>,
    /// The cases to learn its words on, if they are not the plan's.
    pub examples: Option<Vec<Case>>,
}

/// One run on one case. A conversation may be read again when we know more of the program.
enum Record {
    Finished(Tried),
    Talk(Box<Talk>),
}

impl Pace<'_> {
    /// Every case, on every core, with no progress told.
    pub fn quiet(patience: Patience) -> Self {
        Self { only: None, jobs: parallel::cores(), patience, tells_steps: false }
    }
}

/// A failure is no verdict if it may come from the way that we read the attempt.
pub fn check_attempt(
    desk: &Desk,
    plan: &Plan,
    attempt: &Attempt,
    built: &Built,
    pace: Pace,
) -> Result<Outcome> {
    let outcome = match built {
        Ok(program) => Check::new(desk, plan, program).run(pace)?,
        Err(error) => Outcome::Judged(Judgement::new(&plan.problem, vec![compile_error(error)])),
    };
    let Outcome::Judged(judgement) = &outcome else {
        return Ok(outcome);
    };
    let is_no_answer = judgement.is_constant
        || matches!(judgement.verdict(), Verdict::CompileError | Verdict::RuntimeError);
    let why = match attempt.caveat {
        Some(Caveat::Pasted) if is_no_answer => {
            "it was handed in as text, and does not run as it stands; it may have lost its layout, or be no program"
        }
        Some(Caveat::Displayed) if judgement.first_failure().is_some() => {
            "the notebook shows a value without printing it, and only what is printed can be judged"
        }
        _ if files::extension(attempt.name()) == "ipynb" && built.is_err() => {
            "the notebook's cells do not compile as one program, though Jupyter may run them one by one; delete the cells that are no part of the solution"
        }
        _ => return Ok(outcome),
    };
    bail!(NotJudged::Unreadable(why.into()))
}

impl<'a> Check<'a> {
    pub fn new(desk: &'a Desk, plan: &'a Plan, program: &'a Program) -> Self {
        Self { desk, plan, program, conversation: Conversation::new(desk, plan, program) }
    }

    /// After Ctrl-C the judgement holds what was known by then.
    pub fn run(&self, pace: Pace) -> Result<Outcome> {
        let mut learned = self.learn_the_layout()?;
        let rows = self.try_cases(&self.plan.selected(pace.only), &mut learned, pace)?;
        let mut judgement = Judgement::new(&self.plan.problem, rows);
        judgement.is_constant = is_constant(&judgement.rows);
        if let Method::Dialogue(checker) = &self.plan.method {
            let held = self.dialogue(checker, learned.habits.clone(), pace)?;
            judgement.rows.extend(held.rows);
            judgement.is_constant = held.is_constant;
            learned.of_a_dialogue = held.other_input;
        }
        if !self.plan.is_for_ours() && !self.desk.cancel.is_asked() {
            self.explain_them_together(&mut judgement, &mut learned, pace)?;
        }
        Ok(self.settle(judgement, &learned))
    }

    pub fn settle(&self, judgement: Judgement, learned: &Learned) -> Outcome {
        let trial = learned.trial.as_ref();
        let of_the_cases = trial.and_then(|trial| OtherInput::of(trial, self.plan));
        settle::settle(self.plan, judgement, trial, of_the_cases.or(learned.of_a_dialogue.clone()))
    }

    /// A row for each case.
    pub fn try_cases(
        &self,
        cases: &[&Case],
        learned: &mut Learned,
        pace: Pace,
    ) -> Result<Vec<Row>> {
        let mut records = self.run_cases(cases, learned, pace)?;
        match self.learn_from(cases, &mut records, learned) {
            Ok(Next::RunAgain) => records = self.run_cases(cases, learned, pace)?,
            Err(error) if !error.is::<Interrupted>() => return Err(error),
            _ => {}
        }
        let grades = learned.grades(cases, &records);
        let all: Vec<_> = cases.iter().zip(&records).enumerate().collect();
        parallel::map(&all, pace.jobs, |&(index, (case, record))| {
            let result = match record {
                Ok(Record::Talk(talk)) => {
                    in_case(case, self.tried(case, talk, grades.get(&index), learned.habits.form))?
                }
                Ok(Record::Finished(tried)) => Ok(tried.clone()),
                Err(skip) => Err(skip.clone()),
            };
            let subject = if case.is_sample() { Subject::Sample } else { Subject::Case };
            Ok(Row { name: case.name.clone(), subject, result })
        })
    }

    fn run_cases(
        &self,
        cases: &[&Case],
        learned: &Learned,
        pace: Pace,
    ) -> Result<Vec<Result<Record, Skip>>> {
        let is_run = |case: &Case| self.plan.is_for_ours() || case.is_clean();
        let openers = cases.iter().enumerate().filter(|(_, case)| is_run(case)).take(ENOUGH_CASES);
        let last_opener = openers.map(|(index, _)| index).last().unwrap_or(0);
        let (last_allowed, hung_openers) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        self.tell(pace, Event::Ahead(cases.len()));
        let numbered: Vec<_> = cases.iter().enumerate().collect();
        let mut records = parallel::map(&numbered, pace.jobs, |&(index, case)| {
            let record = if !is_run(case) {
                Err(Skip::NotClean)
            } else if index > last_allowed.load(Ordering::Relaxed) {
                Err(Skip::AfterTimeOut)
            } else {
                in_case(case, self.record(case, &learned.habits_for(case)))?
            };
            let has_hung = record.as_ref().is_ok_and(Record::has_hung);
            if has_hung && pace.patience == Patience::FirstTimeOut {
                last_allowed.fetch_min(index, Ordering::Relaxed);
            } else if has_hung
                && pace.patience == Patience::OnlyTimeOuts
                && index <= last_opener
                && hung_openers.fetch_add(1, Ordering::Relaxed) + 1 == ENOUGH_CASES
            {
                last_allowed.store(last_opener, Ordering::Relaxed);
            }
            self.tell(pace, Event::Step);
            Ok(record)
        })?;
        // Later cases that were under way are dropped, so that the report never varies.
        let late = records.iter_mut().skip(last_allowed.into_inner().saturating_add(1));
        for record in late.filter(|record| record.is_ok()) {
            *record = Err(Skip::AfterTimeOut);
        }
        Ok(records)
    }

    fn record(&self, case: &Case, habits: &Habits) -> Result<Record> {
        Ok(if case.interaction.is_some() || self.plan.converses(case) {
            Record::Talk(self.talk(case, habits)?.into())
        } else {
            Record::Finished(self.try_all_at_once(case, habits.form)?)
        })
    }

    fn tell(&self, pace: Pace, event: Event) {
        if pace.tells_steps {
            self.desk.tell(event);
        }
    }
}

impl Learned {
    /// By the index of its case, the grade of each conversation that must be read.
    fn grades(&self, cases: &[&Case], records: &[Result<Record, Skip>]) -> BTreeMap<usize, Grade> {
        let Some(trial) = &self.trial else {
            return BTreeMap::new();
        };
        let (mut indices, mut talks) = (Vec::new(), Vec::new());
        for (index, record) in records.iter().enumerate() {
            if let (Ok(Record::Talk(talk)), None) = (record, &cases[index].interaction) {
                indices.push(index);
                talks.push(&**talk);
            }
        }
        indices.into_iter().zip(classroom::grade(&trial.key, &trial.replied, &talks)).collect()
    }

    /// At first every wait gets an answer, since a pause may be a question that we mistook.
    fn habits_for(&self, case: &Case) -> Habits {
        let other = self.trial.as_ref().and_then(|trial| trial.other_habits.clone());
        other.filter(|_| case.interaction.is_none()).unwrap_or(self.habits.without_pauses())
    }
}

impl Record {
    fn has_hung(&self) -> bool {
        let verdict = match self {
            Self::Finished(tried) => Some(tried.verdict()),
            Self::Talk(talk) => talk.miss.as_ref().map(Miss::verdict),
        };
        matches!(verdict, Some(Verdict::TimeLimit | Verdict::OutputLimit))
    }
}

/// Ctrl-C only skips the case. Any other error is said to be in it.
fn in_case<T>(case: &Case, result: Result<T>) -> Result<Result<T, Skip>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is::<Interrupted>() => Ok(Err(Skip::Interrupted)),
        Err(error) if case.name.is_empty() => Err(error),
        Err(error) => Err(error.context(InCase(case.name.clone()))),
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
