//! Judges a program on one case.

use std::io;
use std::path::Path;

use anyhow::Result;
use runner::{Ending, Run};

use super::checker::{Checker, Reply};
use super::feed;
use super::transcript::Transcript;
use super::{Check, bless};
use crate::compare::excerpt::{self, Text};
use crate::compare::{Comparison, Rule, classroom, diff};
use crate::files;
use crate::plan::{Method, ShownAs};
use crate::problem::cases::Case;
use crate::verdict::{Evidence, Miss, Reason, Stream, Tried};

/// How much a program may print beyond twice the answer, under `classroom`.
pub(super) const PROMPT_BYTES: u64 = 64 * 1024;

impl Check<'_> {
    pub fn case(&self, case: &Case) -> Result<Tried> {
        let plan = self.plan;
        let (mut run, mut miss) = match (&case.interaction, &plan.method) {
            (Some(interaction), _) => self.speaker.try_each_way(&interaction.answers, |run| {
                if !run.ending.is_success() {
                    return Ok(Some(Miss::new(Reason::Ended(run.ending))));
                }
                let shown = Transcript::of(run, self.program)?.between_answers();
                Ok(interaction.fault(&shown).map(|fault| Miss::new(Reason::Said(fault))))
            })?,
            (None, Method::Interactor { interactor, checker }) => {
                self.interact(interactor, checker.as_deref(), case)?
            }
            (None, _) if self.plan.converses(case) => {
                let input = files::text(&excerpt::read(&mut self.input(case)?, 0, u64::MAX)?);
                self.speaker.try_each_way(&feed::lines(&input), |run| {
                    self.compare_in_a_classroom(case, &input, run)
                })?
            }
            (None, Method::Checkers(checkers)) if case.stderr.is_none() => {
                let mut run = self.run(case, self.input(case)?)?;
                let miss = self.ask_the_checkers(checkers, case, &mut run)?;
                (run, miss)
            }
            (None, _) => {
                let mut run = self.run(case, self.input(case)?)?;
                let miss = compare(
                    plan.comparison_for(case),
                    case,
                    &mut run,
                    plan.is_a_dialogue(),
                    plan.shown_as == ShownAs::TwoAnswers,
                )?;
                (run, miss)
            }
        };
        let is_stale = case.interaction.is_none() && (miss.is_some() || !case.has_expectation());
        let was_blessed = plan.settings.blesses && is_stale && bless::rewrite(case, &mut run)?;
        miss = miss.filter(|_| !was_blessed);
        if let Some(miss) = &mut miss {
            self.refuse_what_we_lack(run.ending, &self.program.stderr(&mut run)?)?;
            self.explain(miss, case, &mut run)?;
            self.excuse(miss, case, &mut run)?;
        }
        let output = excerpt::whole(&mut run.stdout, PROMPT_BYTES)?
            .filter(|_| run.ending.is_success() && !plan.is_interactive());
        Ok(Tried {
            time: run.time,
            memory: run.memory,
            miss: miss.map(Box::new),
            printed: output.map(files::fingerprint),
            was_blessed,
        })
    }

    /// What it prints before it has read anything, which can be no answer.
    pub(crate) fn first_prompt(&self, input: &str) -> Result<Option<String>> {
        let transcript =
            Transcript::of(&mut self.speaker.speak_plainly(&feed::lines(input))?, self.program)?;
        let prompt =
            transcript.shown[0].trim().lines().next().filter(|_| !transcript.given.is_empty());
        Ok(prompt.map(|line| line.chars().take(40).collect()))
    }

    fn compare_in_a_classroom(
        &self,
        case: &Case,
        input: &str,
        run: &mut Run,
    ) -> Result<Option<Miss>> {
        let comparison = self.plan.comparison_for(case);
        let Some(mut miss) = compare(comparison, case, run, false, true)? else {
            return Ok(None);
        };
        if !run.ending.is_success() {
            return Ok(Some(miss));
        }
        let expected =
            case.stdout.as_deref().map(files::read_text).transpose()?.unwrap_or_default();
        if excerpt::length(&mut run.stdout)? <= 2 * expected.len() as u64 + PROMPT_BYTES {
            let answer = Transcript::of(run, self.program)?.answer(&expected);
            if classroom::accepts(comparison, &self.plan.answers, input, &expected, &answer) {
                return Ok(None);
            }
        }
        miss.reason = Reason::NotAtTheEnd;
        miss.evidence.retain(|evidence| !matches!(evidence, Evidence::Printed(..)));
        Ok(Some(miss))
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
                    *run = self.run(case, files::open(&path)?)?;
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

/// Holds a run against a case's expectations. `prompts` is for a program that asks
/// before it can fail, where any other is silent.
fn compare(
    comparison: Comparison,
    case: &Case,
    run: &mut Run,
    prompts: bool,
    shows_answers: bool,
) -> Result<Option<Miss>> {
    let must_fail = case.stderr.is_some();
    match run.ending {
        ending if ending.is_success() && must_fail => {
            return Ok(Some(Miss::new(Reason::NotRefused)));
        }
        Ending::Exited(_) if must_fail => {}
        ending if ending.is_success() => {}
        ending => return Ok(Some(Miss::new(Reason::Ended(ending)))),
    }
    let stdout = (Stream::Stdout, comparison, &case.stdout, &mut run.stdout);
    let stderr =
        (Stream::Stderr, Comparison::new(Rule::Exact, None), &case.stderr, &mut run.stderr);
    let is_free = must_fail && case.stdout.is_none() && prompts;
    for (stream, comparison, path, actual) in
        [(!is_free).then_some(stdout), must_fail.then_some(stderr)].into_iter().flatten()
    {
        let expected: &mut dyn Text = match path {
            Some(path) => &mut files::open(path)?,
            None => &mut io::empty(),
        };
        let Some(difference) = comparison.first_difference(expected, actual)? else {
            continue;
        };
        // Two short answers say more than a diff, if the lines need not match up.
        let evidence = if shows_answers && excerpt::fits(expected)? && excerpt::fits(actual)? {
            vec![
                Evidence::Expected(excerpt::ends(expected)?),
                Evidence::Printed(stream, excerpt::ends(actual)?),
            ]
        } else {
            vec![Evidence::Diff(stream, diff::lines(comparison, expected, actual, &difference)?)]
        };
        return Ok(Some(Miss {
            evidence,
            ..Miss::new(Reason::Differs { stream, line: difference.line })
        }));
    }
    Ok(None)
}

pub(super) fn shown(path: &Path) -> Result<Vec<String>> {
    Ok(excerpt::ends(&mut files::open(path)?)?)
}
