//! Puts verdicts into words, in each format.

pub mod block;
mod json;
mod junit;
mod text;
pub mod wording;

use serde::Serialize;

use crate::verdict::{InCase, Judgement, Miss, Row, Totals};
use block::Block;

/// What `check` found.
pub struct Report<'a> {
    pub judgements: &'a [Judgement],
    pub not_judged: &'a [Unjudged],
    pub detail: Detail,
    pub voice: Voice,
    /// Whether the table has a line for each problem, and not for each case.
    pub is_by_problem: bool,
    /// The command that checks a row again, if the reader can run one.
    pub rerun: &'a dyn Fn(&Judgement, &Row) -> Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// One failure in full, and the rest a line each.
    FirstFailure,
    Everything,
}

/// Who reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Someone who knows what `WA` and stdout are, and can give flags.
    Judge,
    Learner,
}

/// An attempt, or one requirement, that has no verdict.
#[derive(Clone, Serialize)]
pub struct Unjudged {
    pub problem: String,
    pub case: Option<String>,
    pub reason: String,
}

impl Unjudged {
    pub fn of(problem: &str, error: &anyhow::Error) -> Self {
        let case = error.downcast_ref().map(|InCase(name)| name.clone());
        Self { problem: problem.into(), case, reason: format!("{error:#}").trim_end().into() }
    }
}

impl<'a> Report<'a> {
    pub fn new(judgements: &'a [Judgement], detail: Detail) -> Self {
        Self {
            judgements,
            not_judged: &[],
            detail,
            voice: Voice::Judge,
            is_by_problem: false,
            rerun: &|_, _| None,
        }
    }
}

impl Report<'_> {
    fn totals(&self) -> Totals {
        Totals::of(self.judgements.iter().flat_map(|judgement| &judgement.rows))
    }

    fn block<'a>(&self, judgement: &Judgement, row: &Row, miss: &'a Miss) -> Block<'a> {
        Block {
            rerun: (self.rerun)(judgement, row),
            ..Block::of(&judgement.problem, row, miss, self.voice)
        }
    }
}
