//! Judges a program on a case. Every command gets its verdicts from here.

mod bless;
mod checker;
mod classroom;
pub mod compare;
pub mod course;
mod diagnose;
mod dialogue;
mod diff;
mod excerpt;
mod feed;
pub mod inputs;
pub mod marking;
pub mod plan;
pub mod standard;
pub mod stress;
pub mod verdict;

use std::io;

use anyhow::Result;

use crate::catalog::cases::{self, Case};
use crate::catalog::problem::Kind;
use crate::files;
use crate::process::Run;
use crate::submission::{Author, Program};
use checker::{Checking, Reply};
use compare::{Comparison, Rule};
use excerpt::Text;
use feed::Layout;
use standard::Standard;
use verdict::{Evidence, Miss, Reason, Stream, Tried, Weight};

/// One program, and all that its runs are held to.
pub struct Judge<'a> {
    program: &'a Program,
    standard: &'a Standard,
    layout: Layout,
    /// Lines that answer some case of the problem.
    answers: &'a classroom::Answers,
}

impl Judge<'_> {
    pub fn case(&self, case: &Case) -> Result<Tried> {
        let mut run = self.run(case)?;
        let mut miss = match &self.standard.checker {
            Some(checker) if case.stderr.is_none() => self.ask(checker, case, &mut run)?,
            _ => self.compare(case, &mut run)?,
        };
        let is_stale = miss.is_some() || !case.has_expectation();
        let was_blessed = self.standard.blesses && is_stale && bless::rewrite(case, &mut run)?;
        if was_blessed {
            miss = None;
        }
        if let Some(miss) = &mut miss {
            self.explain(miss, case, &mut run)?;
            self.excuse(miss, case, &mut run)?;
        }
        let printed = diagnose::fingerprint(&mut run)?;
        Ok(Tried {
            time: run.time,
            memory: run.memory,
            miss: miss.map(Box::new),
            printed,
            was_blessed,
        })
    }

    fn run(&self, case: &Case) -> Result<Run> {
        let mut invocation = self.program.invocation();
        if let Some((arguments, folder)) = case.arguments.as_ref().zip(case.input.parent()) {
            // So that an argument can name a file that lies beside the case.
            invocation.args(arguments).current_dir(folder);
        }
        self.program.run(invocation, self.input(case)?, self.standard.limits)
    }

    /// Our own programs are tested on untidy input, so they get it as it is.
    fn input(&self, case: &Case) -> Result<std::fs::File> {
        let is_exact = self.standard.comparison.rule == Rule::Exact;
        if self.program.author == Author::Us || (is_exact && self.layout == Layout::AsStored) {
            files::open(&case.input)
        } else {
            feed::tidied(&case.input, self.layout)
        }
    }

    fn compare(&self, case: &Case, run: &mut Run) -> Result<Option<Miss>> {
        let must_fail = case.stderr.is_some();
        match run.ending {
            runner::Ending::Exited(0) if must_fail => {
                return Ok(Some(Miss::new(Reason::NotRefused)));
            }
            runner::Ending::Exited(code) if code == 0 || must_fail => {}
            _ => return Ok(Some(Miss::new(Reason::Ended(run.ending)))),
        }
        // A dialogue prompts before it can fail, but a judge program is silent.
        let is_free = must_fail && case.stdout.is_none() && self.standard.kind == Kind::Dialogue;
        if !is_free && let Some(miss) = self.mismatch(case, Stream::Stdout, &mut run.stdout)? {
            return Ok(Some(miss));
        }
        if must_fail { self.mismatch(case, Stream::Stderr, &mut run.stderr) } else { Ok(None) }
    }

    fn mismatch(&self, case: &Case, stream: Stream, actual: &mut dyn Text) -> Result<Option<Miss>> {
        let (path, comparison) = match stream {
            Stream::Stdout => (&case.stdout, self.standard.comparison),
            Stream::Stderr => (&case.stderr, Comparison::EXACT),
        };
        let expected: &mut dyn Text = match path {
            Some(path) => &mut files::open(path)?,
            None => &mut io::empty(),
        };
        let Some(difference) = comparison.first_difference(expected, actual)? else {
            return Ok(None);
        };
        let is_classroom = comparison.rule == Rule::Classroom;
        if is_classroom && classroom::accepts(comparison, self.answers, case, actual)? {
            return Ok(None);
        }
        let line = difference.line;
        let mut miss = Miss::new(if is_classroom {
            Reason::NotAtTheEnd
        } else {
            Reason::Differs { stream, line }
        });
        // Two short answers say more than a diff, if the lines need not match up.
        if (is_classroom || self.standard.shows_answers)
            && excerpt::fits(expected)?
            && excerpt::fits(actual)?
        {
            miss.evidence.push(Evidence::Expected(excerpt::ends(expected)?));
            miss.evidence.push(Evidence::Printed(stream, excerpt::ends(actual)?));
        } else {
            miss.evidence.push(Evidence::Diff(
                stream,
                diff::lines(comparison, expected, actual, &difference)?,
            ));
        }
        Ok(Some(miss))
    }

    /// Lets the checker judge, and have the program run again as often as it asks.
    fn ask(&self, checker: &Program, case: &Case, run: &mut Run) -> Result<Option<Miss>> {
        let mut checking = Checking::about(checker, case)?;
        let mut later_input = None;
        let mut miss = loop {
            if !run.ending.is_success() {
                break Miss::new(Reason::Ended(run.ending));
            }
            match checking.show(&mut run.stdout)? {
                Reply::Accepted => return Ok(None),
                Reply::Noted(note) => {
                    break Miss { weight: self.leniency(), ..Miss::new(Reason::Said(note)) };
                }
                Reply::Rejected(reason) => break Miss::new(Reason::Said(reason)),
                Reply::Again(path) => {
                    *run = self.program.run(
                        self.program.invocation(),
                        files::open(&path)?,
                        self.standard.limits,
                    )?;
                    later_input = Some(path);
                }
            }
        };
        if let Some(path) = later_input {
            miss.evidence.push(Evidence::Input(excerpt::ends(&mut files::open(&path)?)?));
        }
        Ok(Some(miss))
    }

    /// Adds the evidence that is still missing, and the cause if it can be known.
    fn explain(&self, miss: &mut Miss, case: &Case, run: &mut Run) -> Result<()> {
        // A miss against a file that nothing could match is no verdict.
        for path in case.stdout.iter().chain(&case.stderr) {
            cases::refuse_utf_16(path)?;
        }
        if case.is_clean() {
            cases::refuse_utf_16(&case.input)?;
        }
        if !matches!(miss.evidence[..], [Evidence::Input(_), ..]) {
            miss.evidence.insert(0, Evidence::Input(excerpt::ends(&mut self.input(case)?)?));
        }
        if let Some(path) =
            case.stdout.as_ref().filter(|_| self.standard.shows_answers && miss.evidence.len() == 1)
        {
            miss.evidence.push(Evidence::Expected(excerpt::ends(&mut files::open(path)?)?));
            miss.evidence.push(Evidence::Printed(Stream::Stdout, excerpt::ends(&mut run.stdout)?));
        }
        self.attach_output(miss, run, excerpt::LINES)?;
        if self.program.author == Author::User {
            miss.cause = self.diagnose(miss, case, run)?;
            miss.hint.clone_from(&case.hint);
        }
        Ok(())
    }

    /// Shows each stream, unless it is empty or is there already.
    fn attach_output(&self, miss: &mut Miss, run: &mut Run, lines: usize) -> io::Result<()> {
        let stderr = self.program.relabel(&excerpt::head_and_tail(&mut run.stderr)?);
        let shown = [
            (Stream::Stdout, excerpt::ends_of(&mut run.stdout, lines)?),
            (Stream::Stderr, excerpt::ends(&mut io::Cursor::new(stderr))?),
        ];
        for (stream, lines) in shown {
            if !lines.is_empty()
                && !miss.evidence.iter().any(|evidence| evidence.stream() == Some(stream))
            {
                miss.evidence.push(Evidence::Printed(stream, lines));
            }
        }
        Ok(())
    }

    /// Asks the problem's note-checker whether the statement leaves room for this miss.
    fn excuse(&self, miss: &mut Miss, case: &Case, run: &mut Run) -> Result<()> {
        let Some(checker) = &self.standard.note_checker else {
            return Ok(());
        };
        // Whatever a program printed before it crashed is no answer.
        let answer: &mut dyn Text =
            if run.ending.is_success() { &mut run.stdout } else { &mut io::empty() };
        if let Reply::Noted(remark) = Checking::about(checker, case)?.show(answer)? {
            (miss.weight, miss.remark) = (self.leniency(), Some(remark));
        }
        Ok(())
    }

    /// What a miss weighs where the statement leaves room.
    fn leniency(&self) -> Weight {
        if self.standard.is_strict || self.program.author == Author::Us {
            Weight::Failure
        } else {
            Weight::Note
        }
    }
}
