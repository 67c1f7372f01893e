//! Tells in a few runs whether a program is for this problem at all.

use std::collections::BTreeSet;

use anyhow::Result;
use runner::Ending;

use super::Check;
use super::form::Form;
use super::transcript::Transcript;
use crate::files;

/// So many cases with different answers are tried, and so many of them must pass.
const MOST_CASES: usize = 4;
const ENOUGH_PASSES: usize = 2;

pub enum Glance {
    /// With whether it then goes on to ask for something else.
    GivesOurAnswers { asks_for_more: bool },
    /// It may be for another problem, or speak in its own words.
    TellsNothing,
}

impl Check<'_> {
    pub(crate) fn glance(&self) -> Result<Glance> {
        let mut answers = BTreeSet::new();
        let mut cases = Vec::new();
        for case in self.plan.cases.iter().filter(|case| case.is_clean()) {
            let answer =
                files::fingerprint(fs_err::read(case.stdout.as_ref().unwrap_or(&case.input))?);
            cases.extend(answers.insert(answer).then_some(case));
            if cases.len() == MOST_CASES {
                break;
            }
        }
        let (mut passes, mut asks_for_more) = (0, false);
        for case in &cases {
            if self.plan.converses(case) && case.interaction.is_none() {
                let (input, expected) = self.texts_of(case)?;
                let mut run = self.run_in(Form::AsGiven, &input)?;
                let has_passed = self.first_reading(case, &input, &expected, &mut run)?.is_none();
                let has_read_all = Transcript::of(&mut run, self.program)?.answers().count()
                    >= input.lines().count();
                if !has_passed && (run.ending != Ending::Exited(0) || !has_read_all) {
                    break;
                }
                passes += usize::from(has_passed);
                asks_for_more |= run.ending == Ending::Waiting;
            } else {
                passes += usize::from(self.first_miss(case)?.is_none());
            }
            if passes == ENOUGH_PASSES.min(cases.len()) {
                return Ok(Glance::GivesOurAnswers { asks_for_more });
            }
        }
        Ok(Glance::TellsNothing)
    }
}
