//! Runs a program on all of a case's input at once, and judges it in the way that the plan says.

use std::fs::File;
use std::io::{self, Read, Seek};

use answers::{Example, excerpt};
use anyhow::Result;
use problems::Case;
use programs::{Manner, Program, RunFolder, feed};
use runner::{Job, Limits, Run};
use verdicts::{Evidence, Miss, Reach, Reason, Tried};

use super::conversation::stop_a_runaway;
use super::form::Form;
use super::grade::{self, Expected, Recorded, Rules};
use super::transcript::Transcript;
use super::{Check, bless};
use crate::checker::{Checker, Reply};
use crate::plan::{Method, Plan, ShownAs};

impl Check<'_> {
    pub(super) fn try_all_at_once(&self, case: &Case, form: Form) -> Result<Tried> {
        let (mut run, mut miss) = self.run_and_compare(case, form)?;
        let mut blessed = None;
        if self.plan.settings.blesses && (miss.is_some() || !case.has_expectation()) {
            blessed = bless::rewrite(case, &mut run)?;
            miss = miss.filter(|_| blessed.is_none());
        }
        if let Some(miss) = &mut miss {
            let transcript = Transcript::of(&mut run, self.program)?;
            self.explain(miss, case, form, &transcript, &mut run.stdout)?;
        }
        let printed = grade::stand_in_for(run.ending, &mut run.stdout)?;
        Ok(Tried {
            time: run.time,
            memory: run.memory,
            miss: miss.map(Box::new),
            doubt: None,
            reach: if run.ending.is_success() { Reach::Through } else { Reach::Lost },
            printed: printed.filter(|_| !self.plan.is_interactive()),
            blessed,
        })
    }

    fn run_and_compare(&self, case: &Case, form: Form) -> Result<(Run, Option<Miss>)> {
        if let Method::Interactor { interactor, checker } = &self.plan.method {
            return self.interact(interactor, checker.as_deref(), case);
        }
        let mut run = self.run_on(case, &self.plan.input_in(form, case)?)?;
        match &self.plan.method {
            Method::Checkers(checkers) if case.stderr.is_none() => {
                for checker in checkers {
                    if let Some(miss) = self.ask(checker, case, &mut run)? {
                        return Ok((run, Some(miss)));
                    }
                }
                Ok((run, None))
            }
            _ => self.compare(case, &mut run, self.plan.shown_as).map(|miss| (run, miss)),
        }
    }

    pub(crate) fn run_on(&self, case: &Case, input: &File) -> Result<Run> {
        stop_a_runaway(self.plan.limits, self.plan, |limits| {
            let mut input = input.try_clone()?;
            input.rewind()?;
            run_case(self.program, self.plan, limits, case, input)
        })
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
        grade::of_output(rules, expected, &mut recorded)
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
                    *run = self.run_on(case, &files::open(&path)?)?;
                    later_input = Some(path);
                }
                reply => match self.miss_for(reply) {
                    Some(miss) => break miss,
                    None => return Ok(None),
                },
            }
        };
        if let Some(path) = later_input {
            miss.evidence.push(Evidence::Input(excerpt::ends(&mut files::open(&path)?)?));
        }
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

impl Plan {
    /// The case's input, as a program that reads this layout is given it.
    pub(super) fn input_in(&self, form: Form, case: &Case) -> Result<File> {
        if form == Form::WordALine {
            Ok(feed::of(self.texts_of(case)?.input.replace(' ', "\n").as_bytes())?)
        } else if self.tidies_input() {
            feed::tidied(&case.input)
        } else {
            files::open(&case.input)
        }
    }

    /// Its input and its expected answer.
    pub fn texts_of(&self, case: &Case) -> Result<Example> {
        let input = excerpt::read(&mut self.input_in(Form::AsGiven, case)?, 0, u64::MAX)?;
        let expected = case.stdout.as_deref().map(files::read_text).transpose()?;
        Ok(Example { input: files::text(&input), expected: expected.unwrap_or_default() })
    }
}

/// Where the problem has files in place of stdin and stdout, the run's stdout is that file.
pub fn run_case(
    program: &Program,
    plan: &Plan,
    limits: Limits,
    case: &Case,
    mut input: File,
) -> Result<Run> {
    let (mut job, mut folder) = job_for(program, case, limits)?;
    if let Some(name) = &plan.about.input_file {
        let path = folder.enter(&mut job.command)?.join(&name.0);
        io::copy(&mut input, &mut fs_err::File::create(path)?)?;
    }
    let mut output = None;
    if let Some(name) = &plan.about.output_file {
        // One that was handed in with the program is not its answer.
        let path = output.insert(folder.enter(&mut job.command)?.join(&name.0));
        let _ = std::fs::remove_file(path);
    }
    let mut run = job.run(input)?;
    program.see_a_wait_for_a_key(&mut run)?;
    if let Some(path) = output {
        run.stdout.set_len(0)?;
        run.stdout.rewind()?;
        if path.is_file() && !path.is_symlink() {
            let most = limits.output_kib.saturating_mul(1024);
            io::copy(&mut files::open(&path)?.take(most), &mut run.stdout)?;
        }
    }
    Ok(run)
}

pub(super) fn job_for<'a>(
    program: &'a Program,
    case: &Case,
    limits: Limits,
) -> Result<(Job<'a>, RunFolder<'a>)> {
    let (mut job, mut folder) = program.job(limits, Manner::AllAtOnce)?;
    job.command.args(&case.extras.arguments);
    if let Some((arguments, place)) = case.arguments.as_ref().zip(case.input.parent()) {
        // So that an argument can name a file that lies beside the case.
        job.command.args(arguments).current_dir(place);
    }
    if let Some(source) = &case.extras.files {
        for file in files::below(source)? {
            let copy = folder.enter(&mut job.command)?.join(file.strip_prefix(source)?);
            fs_err::create_dir_all(copy.with_file_name(""))?;
            fs_err::write(copy, fs_err::read(&file)?)?;
        }
    }
    Ok((job, folder))
}
