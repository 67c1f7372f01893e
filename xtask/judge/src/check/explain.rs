//! What follows a miss: its evidence, its excuse, or the reason why it is no verdict.

use std::io::{self, Cursor};

use anyhow::{Result, bail};
use runner::{Ending, Run};

use super::Check;
use super::case::{PROMPT_BYTES, shown};
use super::checker::Reply;
use super::transcript::Transcript;
use crate::compare::excerpt::{self, Text};
use crate::language::advice::Lack;
use crate::plan::ShownAs;
use crate::problem::cases::{self, Case};
use crate::verdict::{Evidence, Miss, NotJudged, Stream};

impl Check<'_> {
    /// Adds the evidence that is still missing, and the cause if it can be known.
    pub(super) fn explain(&self, miss: &mut Miss, case: &Case, run: &mut Run) -> Result<()> {
        // A miss against a file that nothing could match is no verdict.
        for path in case
            .stdout
            .iter()
            .chain(&case.stderr)
            .chain((case.is_clean() && case.interaction.is_none()).then_some(&case.input))
        {
            cases::refuse_utf_16(path)?;
        }
        let has = |miss: &Miss, stream| {
            miss.evidence.iter().any(|evidence| evidence.stream() == Some(stream))
        };
        if case.interaction.is_some() || self.plan.converses(case) {
            miss.evidence
                .insert(0, Evidence::Transcript(Transcript::of(run, self.program)?.lines()));
        } else if !matches!(miss.evidence[..], [Evidence::Input(_), ..]) {
            miss.evidence.insert(0, Evidence::Input(excerpt::ends(&mut self.input(case)?)?));
        }
        if self.plan.shown_as == ShownAs::TwoAnswers
            && miss.evidence.len() == 1
            && let Some(path) = &case.stdout
        {
            miss.evidence.push(Evidence::Expected(shown(path)?));
            miss.evidence.push(Evidence::Printed(Stream::Stdout, excerpt::ends(&mut run.stdout)?));
        }
        let stderr = excerpt::ends(&mut Cursor::new(self.program.stderr(run)?))?;
        for (stream, lines) in
            [(Stream::Stdout, excerpt::ends(&mut run.stdout)?), (Stream::Stderr, stderr)]
        {
            if !lines.is_empty() && !has(miss, stream) {
                miss.evidence.push(Evidence::Printed(stream, lines));
            }
        }
        if !self.plan.is_for_ours() {
            let input = match &case.interaction {
                Some(interaction) => Some(interaction.answers.join("\n") + "\n"),
                None => excerpt::whole(&mut self.input(case)?, PROMPT_BYTES)?,
            };
            (miss.input, miss.hint) = (input, case.hint.clone());
            miss.cause = miss.cause.take().or(self.diagnose(miss, case, run)?);
        }
        Ok(())
    }

    /// Asks the problem's note-checker whether the statement leaves room for this miss.
    pub(super) fn ask_the_note_checker(
        &self,
        miss: &mut Miss,
        case: &Case,
        run: &mut Run,
    ) -> Result<()> {
        let Some(checker) = &self.plan.note_checker else {
            return Ok(());
        };
        // Whatever a program printed before it crashed is no answer.
        let answer: &mut dyn Text =
            if run.ending.is_success() { &mut run.stdout } else { &mut io::empty() };
        if let Reply::Noted(remark) = checker.session(Some(case))?.show(answer)? {
            miss.remark = Some(remark);
            // The statement may leave the answer open, but a crash or a hang is no answer.
            if run.ending.is_success() {
                miss.weight = self.plan.weight_of_a_note();
            }
        }
        Ok(())
    }

    /// A failure is no verdict if it may come from something that this machine lacks.
    pub(super) fn require_no_missing_tool(&self, ending: Ending, stderr: &str) -> Result<()> {
        let diagnostics = &self.program.diagnostics;
        if diagnostics.key_wait.as_ref().is_some_and(|sign| stderr.contains(sign)) {
            let why = "it waits for a single key before it has finished, and only whole lines can be given to it";
            bail!(NotJudged::Machine(why.into()));
        }
        let has_crashed = matches!(ending, Ending::Exited(..=-1 | 1..) | Ending::Killed(_));
        if has_crashed
            && let Some(lack) = Lack::find(&diagnostics.lacks, &format!("{stderr}\n{ending}"))
        {
            if let Some((wrong, right)) = Lack::misspelling(&diagnostics.lacks, stderr) {
                let advice = format!(
                    "there is no module {wrong}. Check its spelling: did you mean {right}?"
                );
                bail!(NotJudged::Unreadable(self.program.with_the_line(advice, stderr)));
            }
            let error = stderr.lines().rfind(|line| line.contains("Error")).unwrap_or_default();
            bail!(NotJudged::Machine(format!("{lack}\n{error}")));
        }
        Ok(())
    }
}
