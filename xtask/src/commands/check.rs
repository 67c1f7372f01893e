//! `cargo xtask check`: runs programs against fixtures.

mod bless;
mod plan;
mod program;
mod report;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::Outcome;
use crate::catalog::fixtures::Case;
use crate::catalog::workspace::{Kind, Problem, Workspace};
use crate::judge::compare::Rule;
use crate::judge::excerpt::Text;
use crate::judge::failure::{Failure, Verdict};
use crate::judge::{self, Expected};
use crate::parallel;
use crate::process::Runner;
use crate::terminal;
use program::Program;

const EXAMPLES: &str = "\
Examples:
  cargo xtask check
  cargo xtask check mu-online --case potion
  cargo xtask check triangle-times -- python3 mine.py
  cargo xtask check special-day --fixtures ~/contest-data
  cargo xtask check --bundled --format junit > report.xml";

/// Run our solutions, or your own, against the fixtures
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the case of this name or, if there is none, those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Take one problem's cases from this folder and its subfolders
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Check the single files that `bundle` makes
    #[arg(long, conflicts_with = "command")]
    bundled: bool,
    /// Compile the bundles with this compiler
    #[arg(long, value_name = "PATH", requires = "bundled")]
    #[arg(conflicts_with_all = ["command", "bless"])]
    rustc: Option<PathBuf>,
    /// Rewrite expectations from what our solutions print, except for sample-N
    #[arg(long, conflicts_with_all = ["command", "bundled"])]
    bless: bool,
    /// How many cases to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: judge::Options,
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: report::Format,
    /// Run this command, with no shell, in place of one problem's solution
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// What became of one case.
struct Checked<'a> {
    problem: &'a Problem,
    case: &'a Case,
    /// `None` if the case was skipped.
    result: Option<Tried>,
}

struct Tried {
    time: Duration,
    memory_kib: Option<u64>,
    failure: Option<Failure>,
    was_blessed: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let plan = plan::select(workspace, options)?;
    let problems: Vec<_> = plan.iter().map(|(problem, _)| *problem).collect();
    let programs = Program::prepare(workspace, &problems, options)?;

    let mut work = Vec::new();
    for ((problem, cases), program) in plan.iter().zip(&programs) {
        work.extend(cases.iter().map(|case| (*problem, case, program)));
    }
    let runner = Runner::new(options.judging.limits());
    let checked = parallel::map(&work, options.jobs(), |&(problem, case, program)| {
        let result =
            program.command(case).map(|command| try_case(&runner, command, problem, case, options));
        Ok(Checked { problem, case, result: result.transpose()? })
    })?;
    drop(runner);

    terminal::print(&report::write(&checked, options))?;
    let any_failed = checked.iter().any(|checked| checked.failure().is_some());
    Ok(if any_failed { Outcome::CaseFailed } else { Outcome::Success })
}

impl Options {
    fn jobs(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(parallel::cores)
    }

    fn rule(&self) -> Rule {
        let all_ours = self.command.is_empty() && self.fixtures.is_none();
        self.judging.compare.unwrap_or(if all_ours { Rule::Exact } else { Rule::Dmoj })
    }

    /// The command that checks this case alone, in the same way.
    fn rerun(&self, checked: &Checked) -> String {
        let mut words: Vec<OsString> =
            ["check", &checked.problem.name, "--case", &checked.case.name].map(Into::into).into();
        words.extend(self.bundled.then(|| "--bundled".into()));
        for (flag, path) in [("--rustc", &self.rustc), ("--fixtures", &self.fixtures)] {
            words.extend(path.iter().flat_map(|path| [flag.into(), path.into()]));
        }
        words.extend(self.judging.arguments());
        if !self.command.is_empty() {
            words.push("--".into());
            words.extend_from_slice(&self.command);
        }
        terminal::command_line(&words)
    }
}

impl Checked<'_> {
    fn failure(&self) -> Option<&Failure> {
        self.result.as_ref()?.failure.as_ref()
    }
}

impl Tried {
    fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

fn try_case(
    runner: &Runner,
    command: Command,
    problem: &Problem,
    case: &Case,
    options: &Options,
) -> Result<Tried> {
    let mut run = runner.run(command, open(&case.input)?)?;

    let mut stdout = case.stdout.as_deref().map(open).transpose()?;
    let mut stderr = case.stderr.as_deref().map(open).transpose()?;
    let mut nothing = io::empty();
    let expected = Expected {
        stdout: match (&mut stdout, problem.about.kind) {
            (Some(file), _) => Some(file),
            // A dialogue prompts before it can fail, but a judge program is silent.
            (None, Kind::Dialogue) if stderr.is_some() => None,
            (None, _) => Some(&mut nothing),
        },
        stderr: stderr.as_mut().map(|file| file as &mut dyn Text),
    };
    let mut failure = judge::judge(&mut run, expected, options.rule(), runner.limits)?;

    let is_stale = failure.is_some() || !case.has_expectation();
    let was_blessed = options.bless && is_stale && bless::rewrite(case, &mut run)?;
    if was_blessed {
        failure = None;
    }
    if let Some(failure) = &mut failure {
        failure.show_input(&mut open(&case.input)?)?;
        failure.show_if_any("stdout", &mut run.stdout)?;
        failure.show_if_any("stderr", &mut run.stderr)?;
    }
    Ok(Tried { time: run.time, memory_kib: run.memory_kib, failure, was_blessed })
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}
