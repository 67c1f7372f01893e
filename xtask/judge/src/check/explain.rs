//! What follows a miss: its evidence, its excuse, or the reason why it is no verdict.

use std::io::{self, Cursor};

use answers::{Example, Text, excerpt};
use anyhow::{Result, bail};
use problems::{Case, cases};
use programs::{CompileError, Lack, NotJudged, feed};
use runner::Ending;
use verdicts::{Cause, Evidence, Judgement, Miss, Reason, Row, Stream, Subject, Tried};

use super::form::Form;
use super::grade::KEPT_BYTES;
use super::habits::Habits;
use super::transcript::Transcript;
use super::{Check, Learned, Pace, Patience, hints};
use crate::checker::Reply;
use crate::plan::{Plan, ShownAs};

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
            miss.cause = miss.cause.take().or(self.diagnose(miss, case, transcript)?);
            if let Some(hint) = &case.hint {
                let Example { expected, .. } = self.plan.texts_of(case)?;
                let fits = hints::fits_the_reply(hint, miss, &expected, &transcript.shown.concat());
                miss.hint = fits.then(|| hint.text.clone());
            }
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

    /// Adds what only more runs, or the cases together, can show. Takes back the hints that
    /// the other cases do not bear out.
    pub(super) fn explain_them_together(
        &self,
        judgement: &mut Judgement,
        learned: &mut Learned,
        pace: Pace,
    ) -> Result<()> {
        let has_hints = judgement.rows.iter().filter_map(Row::miss).any(|miss| miss.hint.is_some());
        let needs_the_rest = has_hints && pace.only.is_some();
        let all = if needs_the_rest { self.all_rows(learned)? } else { judgement.rows.clone() };
        // A few like cases that were picked out may well have the same answer.
        let is_constant = judgement.is_constant && pace.only.is_none();
        for row in &mut judgement.rows {
            let name = row.name.clone();
            let Some(miss) = row.miss_mut() else { continue };
            self.weigh_the_hint(miss, &name, &all);
            if is_constant && !matches!(miss.cause, Some(Cause::PrintsNothing { .. })) {
                (miss.cause, miss.hint) = (Some(self.same_output()), None);
            }
        }
        let Some((Row { name, .. }, miss)) = judgement.first_failure() else { return Ok(()) };
        let (name, mut miss) = (name.clone(), miss.clone());
        if let Some(case) = self.plan.case(&name) {
            self.diagnose_by_rerunning(&mut miss, case)?;
            if miss.cause.is_none() && miss.hint.is_none() && pace.only.is_none() {
                miss.cause = self.pattern_around(case, &all)?;
            }
        }
        self.diagnose_the_source(&mut miss);
        self.add_warnings(&mut miss);
        if let Some(first) =
            judgement.rows.iter_mut().find(|it| it.name == name).and_then(Row::miss_mut)
        {
            *first = miss;
        }
        Ok(())
    }

    pub fn all_rows(&self, learned: &mut Learned) -> Result<Vec<Row>> {
        self.try_cases(&self.plan.selected(None), learned, Pace::quiet(Patience::FirstTimeOut))
    }

    /// Takes back the hint of the case with this name, unless the rows bear it out.
    pub fn weigh_the_hint(&self, miss: &mut Miss, name: &str, rows: &[Row]) {
        if let Some(case @ Case { hint: Some(hint), .. }) = self.plan.case(name)
            && !hints::fits_the_other_cases(hint, case.is_sample(), rows)
        {
            miss.hint = None;
        }
    }

    fn pattern_around(&self, failed: &Case, rows: &[Row]) -> Result<Option<Cause>> {
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for case in Plan::short_ones(&self.plan.cases) {
            match rows.iter().find(|row| row.name == case.name).map(|row| &row.result) {
                Some(Ok(Tried { miss: None, .. })) => right.push(self.plan.texts_of(case)?),
                Some(Ok(_)) => wrong.push(self.plan.texts_of(case)?),
                _ => return Ok(None),
            }
        }
        let is_every_case =
            right.len() + wrong.len() == rows.iter().filter(|it| it.result.is_ok()).count();
        Ok(hints::pattern(&right, &wrong, &self.plan.texts_of(failed)?.expected)
            .filter(|_| is_every_case))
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
