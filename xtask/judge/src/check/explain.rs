//! What follows a miss: its evidence, its excuse, or the reason why it is no verdict.

use std::io::{self, Cursor};

use answers::{Text, excerpt};
use anyhow::{Result, bail};
use problems::{Case, cases};
use programs::{CompileError, Lack, NotJudged, feed};
use runner::Ending;
use verdicts::{Cause, Evidence, Judgement, Miss, Reason, Row, Stream, Subject, Tried};

use super::form::Form;
use super::grade::KEPT_BYTES;
use super::habits::Habits;
use super::transcript::Transcript;
use super::{Check, Learned, Pace, Patience};
use crate::checker::Reply;
use crate::plan::ShownAs;

/// The most lines shown of a compiler's messages. The first errors matter most.
const COMPILER_LINES: usize = 30;

/// The one row of a program that does not compile.
pub fn compile_error(error: &CompileError) -> Row {
    let mut lines: Vec<_> = error.messages.trim_end().lines().map(excerpt::of_a_message).collect();
    if lines.len() > COMPILER_LINES {
        lines.splice(COMPILER_LINES.., ["… cut short".to_string()]);
    }
    let evidence = vec![Evidence::Compiler(lines)];
    let cause = error.advice.clone().map(Cause::Advice);
    let miss = Miss { evidence, cause, ..Miss::new(Reason::DoesNotCompile) };
    let tried = Tried { miss: Some(Box::new(miss)), ..Tried::default() };
    Row { name: "compile".to_string(), subject: Subject::Compiling, result: Ok(tried) }
}

impl Check<'_> {
    /// Adds the evidence that is still missing, and the cause if it can be known.
    pub(super) fn explain(
        &self,
        miss: &mut Miss,
        case: &Case,
        form: Form,
        transcript: &Transcript,
        stdout: &mut dyn Text,
    ) -> Result<()> {
        self.require_no_missing_tool(transcript)?;
        // A miss against a file that nothing could match is no verdict.
        let input = (case.is_clean() && case.interaction.is_none()).then_some(&case.input);
        for path in case.stdout.iter().chain(&case.stderr).chain(input) {
            cases::refuse_utf_16(path)?;
        }
        let mut input = self.plan.input_in(form, case)?;
        if case.interaction.is_some() || self.plan.converses(case) {
            miss.evidence.insert(0, Evidence::Transcript(transcript.lines()));
        }
        if case.interaction.is_none() && !matches!(miss.evidence[..], [Evidence::Input(_), ..]) {
            miss.evidence.insert(0, Evidence::Input(excerpt::ends(&mut input)?));
        }
        let is_a_crash_in_a_talk = self.plan.converses(case) && miss.evidence.len() == 2;
        if (is_a_crash_in_a_talk
            || self.plan.shown_as == ShownAs::TwoAnswers && miss.evidence.len() == 1)
            && let Some(path) = &case.stdout
        {
            miss.evidence.push(Evidence::Expected(excerpt::ends(&mut files::open(path)?)?));
            if !is_a_crash_in_a_talk {
                miss.evidence.push(Evidence::Printed(Stream::Stdout, excerpt::ends(stdout)?));
            }
        }
        let errors = excerpt::ends(&mut Cursor::new(&transcript.stderr))?;
        for (stream, lines) in [(Stream::Stdout, excerpt::ends(stdout)?), (Stream::Stderr, errors)]
        {
            if !lines.is_empty() && miss.evidence.iter().all(|it| it.stream() != Some(stream)) {
                miss.evidence.push(Evidence::Printed(stream, lines));
            }
        }
        if !self.plan.is_for_ours() {
            miss.input = match &case.interaction {
                Some(interaction) => Some(interaction.answers.join("\n") + "\n"),
                None => excerpt::whole(&mut input, KEPT_BYTES)?,
            };
            miss.hint.clone_from(&case.hint);
            miss.cause = miss.cause.take().or(self.diagnose(miss, case, transcript)?);
        }
        self.ask_the_note_checker(miss, case, transcript.ending, stdout)
    }

    /// Asks the problem's note-checker whether the statement leaves room for this miss.
    fn ask_the_note_checker(
        &self,
        miss: &mut Miss,
        case: &Case,
        ending: Ending,
        stdout: &mut dyn Text,
    ) -> Result<()> {
        let Some(checker) = &self.plan.note_checker else {
            return Ok(());
        };
        // The statement may leave the answer open, but a crash or a hang is no answer.
        let answer = if ending.is_success() { stdout } else { &mut io::empty() };
        if let Reply::Noted(remark) = checker.session(Some(case))?.show(answer)? {
            miss.remark = Some(remark);
            if ending.is_success() {
                miss.weight = self.plan.weight_of_a_note();
            }
        }
        Ok(())
    }

    /// Adds what only more runs, or the cases together, can show. Takes back early hints.
    pub(super) fn explain_them_together(
        &self,
        judgement: &mut Judgement,
        learned: &mut Learned,
        pace: Pace,
    ) -> Result<()> {
        let has_hints = judgement.rows.iter().filter_map(Row::miss).any(|miss| miss.hint.is_some());
        let is_too_early = fails_a_sample(&judgement.rows)
            || (has_hints && pace.only.is_some() && self.fails_a_sample(learned)?);
        // A few like cases that were picked out may well have the same answer.
        let is_constant = judgement.is_constant && pace.only.is_none();
        let first_failure = judgement.rows.iter().position(|row| row.failure().is_some());
        for (index, Row { name, subject, result }) in judgement.rows.iter_mut().enumerate() {
            let Some(miss) = result.as_mut().ok().and_then(|tried| tried.miss.as_deref_mut())
            else {
                continue;
            };
            if is_too_early && *subject != Subject::Sample {
                miss.hint = None;
            }
            if is_constant && !matches!(miss.cause, Some(Cause::PrintsNothing { .. })) {
                miss.cause = Some(self.same_output());
            }
            if Some(index) == first_failure {
                if let Some(case) = self.plan.cases.iter().find(|case| case.name == *name) {
                    self.diagnose_by_rerunning(miss, case)?;
                }
                self.diagnose_the_source(miss);
                self.add_warnings(miss);
            }
        }
        Ok(())
    }

    /// A hint about a corner is no help to someone who fails the samples.
    pub(crate) fn fails_a_sample(&self, learned: &mut Learned) -> Result<bool> {
        let samples: Vec<_> =
            self.plan.cases.iter().filter(|it| it.is_sample() && it.is_clean()).collect();
        let rows = self.try_cases(&samples, learned, Pace::quiet(Patience::FirstTimeOut))?;
        Ok(fails_a_sample(&rows))
    }

    /// What it prints before it has read anything, which can be no answer.
    pub(crate) fn first_prompt(&self, input: &str) -> Result<Option<String>> {
        let transcript = self.conversation.transcript(&Habits::default(), &feed::lines(input))?;
        let line =
            transcript.shown[0].trim().lines().next().filter(|_| !transcript.given.is_empty());
        Ok(line.map(|line| line.chars().take(40).collect()))
    }

    /// A failure is no verdict if it may come from something that this machine lacks.
    pub(super) fn require_no_missing_tool(&self, transcript: &Transcript) -> Result<()> {
        let Transcript { ending, stderr, .. } = transcript;
        let diagnostics = &self.program.diagnostics;
        if diagnostics.key_wait.as_ref().is_some_and(|sign| stderr.contains(sign)) {
            bail!(
                "it waits for a single key before it has finished, and only whole lines can be given to it"
            );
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
            bail!("{lack}\n{error}");
        }
        Ok(())
    }
}

fn fails_a_sample(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.subject == Subject::Sample && row.failure().is_some())
}
