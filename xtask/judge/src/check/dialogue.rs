//! Judges a dialogue by letting its checker choose the answers, run after run.

use std::collections::HashSet;
use std::io::{self, Cursor};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};

use super::checker::{Checking, Reply};
use super::verdict::{Cause, Evidence, Miss, Reason, Row, Skip, Subject, Tried, Weight};
use super::{Judge, excerpt, feed};
use crate::files;
use crate::process::{Ending, Interrupted, Limit, Limits, Run};
use crate::submission::language::Occasion;
use crate::submission::{self, Program};
use crate::terminal::Progress;

/// A program that asks again for ever once its input has ended is cut off here.
const OUTPUT_KIB: u64 = 32;

/// Answers to a closing question, for a program that cannot do without one.
const NO_MORE: &str = "N\nn\nno\n";

/// How many lines are shown from each end of what a run printed.
const LINES_SHOWN: usize = 30;

/// Whether runs get `NO_MORE` after the checker's answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    Untried,
    Needed,
    Useless,
}

/// One run, with the evidence in case the checker blames it.
struct Transcript {
    miss: Miss,
    time: Duration,
    /// It went wrong in a way that the end of the input does not explain.
    is_broken: bool,
    /// That, or it could not read an answer.
    has_crashed: bool,
    /// What its crash means, if that was not at a closing question.
    at_the_end: Option<Cause>,
}

impl Judge<'_> {
    /// A row for each requirement, and whether every run printed the same.
    pub(super) fn dialogue(
        &self,
        checker: &Program,
        progress: &Progress,
    ) -> Result<(Vec<Row>, bool)> {
        let mut checking = Checking::new(checker)?;
        let (mut passes, mut closing) = (Vec::new(), Closing::Untried);
        let (mut inputs, mut outputs) = (HashSet::new(), HashSet::new());
        let mut reply = checking.show(&mut io::empty())?;
        let mut next_pass = |path: &Path, checking: &mut Checking| {
            progress.expect(1);
            let (input, mut run) = self.converse(files::read_text(path)?, &mut closing)?;
            let pass = self.pass(&input, &mut run)?;
            fs_err::write(
                &checking.feedback("broken.txt"),
                if pass.is_broken { "yes" } else { "" },
            )?;
            passes.push(pass);
            let output = excerpt::read(&mut run.stdout, 0, OUTPUT_KIB * 1024)?;
            inputs.insert(input);
            outputs.insert(submission::fingerprint(&output));
            progress.advance();
            checking.show(&mut Cursor::new(output))
        };
        let listed = checking.feedback("requirements.txt");
        while let Reply::Again(path) = &reply {
            reply = match next_pass(path, &mut checking) {
                // The list so far holds what is known.
                Err(error) if error.is::<Interrupted>() && listed.exists() => break,
                next => next?,
            };
        }

        let rows = if listed.exists() {
            let row = |(index, line)| self.row(line, &passes, index == 0);
            let rows: Result<_> = files::read_text(&listed)?.lines().enumerate().map(row).collect();
            rows.context("the checker's requirements.txt")?
        } else {
            vec![self.only_row(reply, &passes)]
        };
        let is_steady = passes
            .iter()
            .all(|pass| matches!(pass.miss.reason, Reason::Ended(ending) if ending.is_success()));
        Ok((rows, is_steady && inputs.len() > 1 && outputs.len() == 1))
    }

    /// Runs the program once, and gives the input that it really got.
    fn converse(&self, answers: String, closing: &mut Closing) -> Result<(String, Run)> {
        let run = |input: String| -> Result<_> {
            let mut invocation = self.program.invocation();
            // Where the language obeys this, a seed from the clock differs from run to run.
            let shift = submission::fingerprint(SystemTime::now()) % 10_000_000;
            invocation.env("CLOCK_SHIFT", shift.to_string());
            let limits = Limits { output_kib: OUTPUT_KIB, ..self.standard.limits };
            let run = self.program.run(invocation, feed::of(input.as_bytes())?, limits)?;
            Ok((input, run))
        };
        if *closing == Closing::Needed {
            return run(answers + NO_MORE);
        }
        let mut first = run(answers.clone())?;
        if *closing == Closing::Useless || !self.is_in_trouble(&mut first.1)? {
            return Ok(first);
        }
        let mut second = run(answers + NO_MORE)?;
        let is_no_better = self.is_in_trouble(&mut second.1)?;
        *closing = if is_no_better { Closing::Useless } else { Closing::Needed };
        Ok(if is_no_better { first } else { second })
    }

    /// An empty answer to a closing question can cause a hang, or a bad index.
    fn is_in_trouble(&self, run: &mut Run) -> io::Result<bool> {
        Ok(matches!(run.ending, Ending::Stopped(_))
            || self.advice(&[Occasion::Bug], run)?.is_some())
    }

    fn pass(&self, input: &str, run: &mut Run) -> Result<Transcript> {
        let mut miss = Miss::new(Reason::Ended(run.ending));
        miss.evidence.push(Evidence::Answers(excerpt::ends(&mut Cursor::new(input))?));
        self.attach_output(&mut miss, run, LINES_SHOWN)?;
        let bug = self.advice(&[Occasion::Bug], run)?;
        let is_broken = match run.ending {
            Ending::Stopped(limit) => !matches!(limit, Limit::OutputKib(_)),
            _ => bug.is_some(),
        };
        miss.cause = bug.or(self.advice(&[Occasion::Misread], run)?).map(Cause::Advice);
        let has_crashed = is_broken || miss.cause.is_some();
        if run.ending.is_success() && excerpt::length(&mut run.stdout)? == 0 {
            miss.cause = Some(Cause::PrintsNothing);
        }
        let at_the_end = self.advice(&[Occasion::Crash], run)?.map(Cause::Advice);
        Ok(Transcript { miss, time: run.time, is_broken, has_crashed, at_the_end })
    }

    /// Reads `must|may`, `pass|fail|unreached`, a run's number, the requirement and
    /// a message, with tabs between them.
    fn row(&self, line: &str, passes: &[Transcript], is_first: bool) -> Result<Row> {
        let [kind, state, number, name, message] = line.splitn(5, '\t').collect::<Vec<_>>()[..]
        else {
            bail!("{line:?} does not have five fields");
        };
        let (subject, weight) = match kind {
            "must" => (Subject::Requirement, Weight::Failure),
            "may" => (Subject::Extension, self.leniency()),
            _ => bail!("{kind:?} is neither must nor may"),
        };
        let pass =
            number.parse::<usize>().ok().and_then(|number| passes.get(number.checked_sub(1)?));
        let result = match state {
            "pass" => Ok(tried(pass, None)),
            "fail" => Ok(tried(pass, Some((weight, message)))),
            "unreached" => Err(Skip::NotReached(message.to_string())),
            _ => bail!("{state:?} is not pass, fail or unreached"),
        };
        let mut row = Row { name: name.to_string(), subject, result };
        // A program that fails at the first step has hardly reached a closing question.
        if let Some((miss, pass)) = row.miss_mut().zip(pass).filter(|_| is_first) {
            miss.cause = miss.cause.take().or(pass.at_the_end.clone());
        }
        Ok(row)
    }

    /// For a checker that lists no requirements.
    fn only_row(&self, reply: Reply, passes: &[Transcript]) -> Row {
        let broken = passes.iter().find(|pass| pass.is_broken);
        let tried = match reply {
            _ if broken.is_some() => tried(broken, Some((Weight::Failure, ""))),
            Reply::Rejected(reason) => tried(passes.last(), Some((Weight::Failure, &reason))),
            Reply::Noted(note) => tried(passes.last(), Some((self.leniency(), &note))),
            Reply::Accepted | Reply::Again(_) => tried(passes.last(), None),
        };
        Row { name: "dialogue".to_string(), subject: Subject::Requirement, result: Ok(tried) }
    }
}

fn tried(pass: Option<&Transcript>, fault: Option<(Weight, &str)>) -> Tried {
    let miss = fault.map(|(weight, message)| {
        let said = Reason::Said(message.to_string());
        let miss = match pass {
            None => Miss::new(said),
            Some(pass) if pass.has_crashed && weight == Weight::Failure => pass.miss.clone(),
            Some(pass) => Miss { reason: said, ..pass.miss.clone() },
        };
        Box::new(Miss { weight, ..miss })
    });
    Tried { time: pass.map_or(Duration::ZERO, |pass| pass.time), miss, ..Tried::default() }
}
