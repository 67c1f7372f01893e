//! Runs a program on one case, in the way that the plan says. `outcome` reads the run.

use std::path::Path;

use anyhow::Result;
use runner::Run;

use super::checker::{Checker, Reply};
use super::feed;
use super::outcome::{self, Expected, Recorded, Rules};
use super::transcript::Transcript;
use super::{Check, bless};
use crate::compare::excerpt;
use crate::files;
use crate::plan::{Method, ShownAs};
use crate::problem::cases::Case;
use crate::verdict::{Evidence, Miss, Reason, Tried};

/// How much a program may print beyond twice the answer, under `classroom`.
pub(super) const PROMPT_BYTES: u64 = 64 * 1024;

impl Check<'_> {
    pub fn case(&self, case: &Case) -> Result<Tried> {
        let (mut run, miss) = self.run_and_read(case)?;
        let is_stale = case.interaction.is_none() && (miss.is_some() || !case.has_expectation());
        let blessed = if self.plan.settings.blesses && is_stale {
            bless::rewrite(case, &mut run)?
        } else {
            None
        };
        let mut miss = if blessed.is_some() { None } else { miss };
        if let Some(miss) = &mut miss {
            self.require_no_missing_tool(run.ending, &self.program.stderr(&mut run)?)?;
            self.explain(miss, case, &mut run)?;
            self.ask_the_note_checker(miss, case, &mut run)?;
        }
        let printed = if run.ending.is_success() && !self.plan.is_interactive() {
            excerpt::whole(&mut run.stdout, PROMPT_BYTES)?.map(files::fingerprint)
        } else {
            None
        };
        Ok(Tried { time: run.time, memory: run.memory, miss: miss.map(Box::new), printed, blessed })
    }

    fn run_and_read(&self, case: &Case) -> Result<(Run, Option<Miss>)> {
        if let Some(interaction) = &case.interaction {
            return self.conversation.run_until_right(&interaction.answers, |run| {
                Ok(outcome::of_interaction(interaction, &Transcript::of(run, self.program)?))
            });
        }
        if self.plan.converses(case) {
            return self.run_in_a_classroom(case);
        }
        if let Method::Interactor { interactor, checker } = &self.plan.method {
            return self.interact(interactor, checker.as_deref(), case);
        }
        let mut run = self.run(case, &self.input(case)?)?;
        let miss = match &self.plan.method {
            Method::Checkers(checkers) if case.stderr.is_none() => {
                self.ask_the_checkers(checkers, case, &mut run)?
            }
            _ => self.compare(case, &mut run, self.plan.shown_as)?,
        };
        Ok((run, miss))
    }

    /// Holds a run against the case's files.
    pub(super) fn compare(
        &self,
        case: &Case,
        run: &mut Run,
        shown_as: ShownAs,
    ) -> Result<Option<Miss>> {
        let comparison = self.plan.comparison_for(case);
        let rules = Rules { comparison, shown_as, is_a_dialogue: self.plan.is_a_dialogue() };
        let mut stdout = case.stdout.as_deref().map(files::open).transpose()?;
        let mut stderr = case.stderr.as_deref().map(files::open).transpose()?;
        let expected = Expected {
            stdout: stdout.as_mut().map(|file| file as _),
            stderr: stderr.as_mut().map(|file| file as _),
        };
        let mut recorded =
            Recorded { ending: run.ending, stdout: &mut run.stdout, stderr: &mut run.stderr };
        outcome::of_output(rules, expected, &mut recorded)
    }

    /// What it prints before it has read anything, which can be no answer.
    pub(crate) fn first_prompt(&self, input: &str) -> Result<Option<String>> {
        let transcript = Transcript::of(
            &mut self.conversation.run_answering_every_wait(&feed::lines(input))?,
            self.program,
        )?;
        if transcript.given.is_empty() {
            return Ok(None);
        }
        Ok(transcript.shown[0].trim().lines().next().map(|line| line.chars().take(40).collect()))
    }

    fn ask_the_checkers(
        &self,
        checkers: &[Checker],
        case: &Case,
        run: &mut Run,
    ) -> Result<Option<Miss>> {
        for checker in checkers {
            if let Some(miss) = self.ask(checker, case, run)? {
                return Ok(Some(miss));
            }
        }
        Ok(None)
    }

    /// Lets a checker judge, and have the program run again as often as it asks.
    fn ask(&self, checker: &Checker, case: &Case, run: &mut Run) -> Result<Option<Miss>> {
        let mut session = checker.session(Some(case))?;
        let mut later_input = None;
        let mut miss = loop {
            if !run.ending.is_success() {
                break Miss::new(Reason::Ended(run.ending));
            }
            match session.show(&mut run.stdout)? {
                Reply::Again(path) => {
                    *run = self.run(case, &files::open(&path)?)?;
                    later_input = Some(path);
                }
                reply => match self.miss_for(reply) {
                    Some(miss) => break miss,
                    None => return Ok(None),
                },
            }
        };
        miss.evidence
            .extend(later_input.map(|path| shown(&path).map(Evidence::Input)).transpose()?);
        Ok(Some(miss))
    }

    pub(super) fn miss_for(&self, reply: Reply) -> Option<Miss> {
        match reply {
            Reply::Accepted | Reply::Again(_) => None,
            Reply::Noted(note) => {
                Some(Miss { weight: self.plan.weight_of_a_note(), ..Miss::new(Reason::Said(note)) })
            }
            Reply::Rejected(reason) => Some(Miss::new(Reason::Said(reason))),
        }
    }
}

pub(super) fn shown(path: &Path) -> Result<Vec<String>> {
    Ok(excerpt::ends(&mut files::open(path)?)?)
}
