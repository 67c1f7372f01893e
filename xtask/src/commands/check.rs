//! `cargo xtask check`: runs programs against fixtures.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use super::Outcome;
use super::flags::{CommandLine, Judging};
use super::target::Target;
use crate::catalog::cases;
use crate::catalog::problem::Problem;
use crate::catalog::workspace::Workspace;
use crate::report::{Detail, Report};
use crate::submission::{Author, Builder, Built, Submission};
use crate::terminal::{self, Progress, Style};
use crate::{files, parallel};
use judge::check::compare::Rule;
use judge::check::plan::{Pace, Patience, Plan};
use judge::check::standard::Standard;
use judge::check::verdict::{Judgement, Row};

const EXAMPLES: &str = "\
Examples:
  cargo xtask check
  cargo xtask check mu-online --case potion
  cargo xtask check triangle-times mine.py
  cargo xtask check SpecialDay.java --compare classroom
  cargo xtask check triangle-times -- ruby mine.rb
  cargo xtask check mine.cpp --fixtures contest-data --tolerance 1e-6";

/// Judge your solution, or ours
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problems to check [default: all], and a source file of yours
    #[arg(value_name = "PROBLEM|FILE")]
    words: Vec<PathBuf>,
    /// Only the case of this name or, if there is none, those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Take the cases from this folder and its subfolders
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Show every failure and note in full, and go on after a time-out
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    judging: Judging,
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
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Run this command, with no shell, in place of a source file
    #[arg(last = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let builder = Builder::new(workspace)?;
    let target = Target::of(&builder, "check", &options.words, &options.command)?;
    let submission = options.submission(&target)?;
    let problems = options.problems(workspace, &target)?;
    let jobs = options.jobs.unwrap_or_else(parallel::cores);
    let (plans, programs) = options.prepare(&builder, &submission, &problems, jobs)?;

    let is_brief =
        submission.author() == Author::User && options.format == Format::Text && !options.all;
    let patience = if is_brief { Patience::FirstTimeOut } else { Patience::Endless };
    let progress = Progress::new();
    let pace = Pace { only: options.case.as_deref(), jobs, patience, progress: &progress };
    let judgements = plans.iter().zip(&programs).map(|(plan, program)| plan.check(program, pace));
    let mut judgements =
        judgements.collect::<Result<Vec<_>>>().map_err(|error| target.explain(error))?;
    drop(progress);

    for judgement in &mut judgements {
        if options.format != Format::Text {
            judgement.put_cases_in_order_of_name();
        } else if target.file.is_some() && options.fixtures.is_none() {
            judgement.forget_unclean_cases();
        }
    }
    let report = Report {
        judgements: &judgements,
        detail: if is_brief { Detail::FirstFailure } else { Detail::Everything },
        rerun: &|judgement, row| Some(options.rerun(&target, judgement, row)),
    };
    terminal::print(&match options.format {
        Format::Text => report.text(Style::of_stdout()),
        Format::Json => report.json(),
        Format::Junit => report.junit(),
    })?;
    Ok(Outcome::of(judgements.iter().all(|judgement| judgement.first_failure().is_none())))
}

impl Options {
    fn submission(&self, target: &Target) -> Result<Submission> {
        let Some(theirs) = target.submission() else {
            return Ok(if self.bundled {
                Submission::Bundle { rustc: self.rustc.clone() }
            } else {
                Submission::Ours
            });
        };
        ensure!(
            !self.bless && !self.bundled,
            "--bless and --bundled are for our solutions, and cannot be used with a file"
        );
        Ok(theirs)
    }

    fn problems(&self, workspace: &Workspace, target: &Target) -> Result<Vec<Problem>> {
        let problems = match (&target.problems[..], target.submission(), &self.fixtures) {
            ([], None, None) => {
                cases::refuse_strays(workspace)?;
                workspace.solved_by_us()?
            }
            ([], Some(_), Some(folder)) => {
                return Ok(vec![Problem::outside(files::name(&files::resolve(folder)?))]);
            }
            ([_], ..) | (_, None, None) => target.problems.clone(),
            _ => return Err(target.needs_one_problem()),
        };
        Ok(problems.into_iter().cloned().collect())
    }

    /// An plan, and a program to sit it, for each problem that has a case to run.
    fn prepare(
        &self,
        builder: &Builder,
        submission: &Submission,
        problems: &[Problem],
        jobs: NonZeroUsize,
    ) -> Result<(Vec<Plan>, Vec<Built>)> {
        let plans = || self.plans(builder, problems, submission.author());
        // Cargo takes a while even to do nothing, so a lone problem's cases are found meanwhile.
        if let ([problem], Submission::Ours) = (problems, submission) {
            return thread::scope(|scope| {
                let built = scope.spawn(|| builder.build(submission, &[problem], jobs));
                Ok((plans()?.1, built.join().expect("no builder panics")?))
            });
        }
        let (problems, plans) = plans()?;
        Ok((plans, builder.build(submission, &problems, jobs)?))
    }

    /// The problems that have a case to run. Whatever would check nothing is an error.
    fn plans<'a>(
        &self,
        builder: &Builder,
        problems: &'a [Problem],
        author: Author,
    ) -> Result<(Vec<&'a Problem>, Vec<Plan>)> {
        let mut plans = Vec::new();
        for problem in problems {
            let plan = self.plan(builder, problem, author)?;
            let selected = plan.selected(self.case.as_deref());
            if plan.is_a_dialogue() {
                ensure!(
                    self.case.is_none(),
                    "{} is judged as a whole, so leave out --case",
                    problem.name
                );
            } else if selected.is_empty() {
                continue;
            } else {
                ensure!(
                    author == Author::Us || selected.iter().any(|case| case.is_clean()),
                    "every case would be skipped: your solution is not run on lenient-… cases or those with .args or .err"
                );
            }
            plans.push((problem, plan));
        }
        ensure!(
            !plans.is_empty(),
            "no case matches --case {:?}",
            self.case.as_deref().unwrap_or_default()
        );
        Ok(plans.into_iter().unzip())
    }

    fn plan(&self, builder: &Builder, problem: &Problem, author: Author) -> Result<Plan> {
        let (name, settings) = (&problem.name, self.judging.settings());
        let (cases, folder, usual_rule) = match (&self.fixtures, author) {
            (Some(folder), _) => (cases::find(folder)?, folder.clone(), Rule::Dmoj),
            (None, Author::Us) => (
                cases::of_problem(builder.workspace, name)?,
                format!("fixtures/{name}").into(),
                Rule::Exact,
            ),
            (None, Author::User) => {
                return Plan::for_users(builder, problem, &settings, Rule::Dmoj);
            }
        };
        ensure!(!cases.is_empty(), "{name} has no cases: {} holds no .in file", folder.display());
        let standard = Standard {
            blesses: self.bless,
            ..Standard::new(builder, problem, &settings, author, usual_rule)?
        };
        for case in &cases {
            let can_be_written = self.bless && !case.is_our_sample();
            if standard.checker.is_none() && !can_be_written {
                cases::require_expectation(case)?;
            }
        }
        Ok(Plan::new(problem, cases, standard, author))
    }

    /// The command that checks this row again, in the same way.
    fn rerun(&self, target: &Target, judgement: &Judgement, row: &Row) -> String {
        let is_outside = target.problems.is_empty() && self.fixtures.is_some();
        let line = CommandLine::default()
            .words(["check"])
            .words((!is_outside).then_some(&judgement.problem))
            .words(&target.file)
            .flag("--case", row.is_a_case().then_some(&row.name))
            .words(self.bundled.then_some("--bundled"))
            .flag("--rustc", self.rustc.as_ref())
            .flag("--fixtures", self.fixtures.as_ref());
        self.judging.repeat(line).command(&self.command).typed()
    }
}
