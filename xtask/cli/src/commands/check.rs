//! `check`: runs programs against fixtures.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use common::{Checkout, parallel};
use judge::{Check, Pace, Patience, Plan, Purpose, Settings, check_attempt};
use problems::{Home, Problem, cases};
use programs::{Desk, Program};
use verdicts::{Detail, Judgement, Report, Row, Style, Unjudged};
use workshop::authoring;

use super::Outcome;
use super::flags::{CommandLine, Judging};
use super::target::Target;
use crate::report::answers;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask check
  cargo xtask check mu-online --case potion
  cargo xtask check triangle-times mine.py
  cargo xtask check mu-online my-project.zip
  cargo xtask check SpecialDay.java --compare classroom
  cargo xtask check triangle-times -- ruby mine.rb
  cargo xtask check mine.cpp --fixtures contest-data --tolerance 1e-6";

/// Judge your solution, or ours
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problems to check [default: all], and a source file, folder, zip or notebook of yours
    #[arg(value_name = "PROBLEM|ATTEMPT")]
    words: Vec<PathBuf>,
    /// Only the case of this name or, if there is none, those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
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
    /// Rewrite the expected answers from what the problem's own solution prints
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

pub fn run(desk: &Desk, options: &Options) -> Result<Outcome> {
    let target = Target::of(desk, "check", &options.words, &options.command, false)?;
    if let [problem] = &target.problems[..]
        && options.bless
        && !target.is_users()
        && judge::has_a_model_answer(problem)
    {
        return options.take_the_models_answers(desk, problem);
    }
    let settings = Settings { blesses: options.bless, ..options.judging.settings() };
    let problems = options.problems(desk, &target, &settings)?;
    let is_brief = target.is_users() && options.format == Format::Text && !options.all;
    let patience = if is_brief { Patience::FirstTimeOut } else { Patience::Endless };
    let jobs = options.jobs.unwrap_or_else(parallel::cores);
    let pace = Pace { only: options.case.as_deref(), jobs, patience, tells_steps: true };

    let judged = if target.is_users() {
        check_theirs(desk, &target, &problems[0], &settings, pace)
    } else {
        terminal::note(common::text::CHECKING_OUR_PROGRAMS);
        options.check_ours(desk, &problems, &settings, pace)
    };
    let (mut judgements, not_judged) = match judged.map_err(|error| target.explain(error)) {
        Ok(judgements) => (judgements, Vec::new()),
        Err(error) => {
            (Vec::new(), problems.iter().map(|it| Unjudged::of(&it.name, &error)).collect())
        }
    };
    for judgement in &mut judgements {
        if options.format != Format::Text {
            judgement.put_cases_in_order_of_name();
        } else if target.attempt.is_some() && settings.fixtures.is_none() {
            judgement.forget_unclean_cases();
        }
    }
    let report = Report {
        not_judged: &not_judged,
        is_by_problem: !target.is_users(),
        rerun: &|judgement, row| Some(options.rerun(desk, &target, judgement, row)),
        ..Report::new(&judgements, if is_brief { Detail::FirstFailure } else { Detail::Everything })
    };
    terminal::print(&match options.format {
        Format::Text if !not_judged.is_empty() => String::new(),
        Format::Text => report.text(Style::of_stdout()),
        Format::Json => report.json(),
        Format::Junit => report.junit(),
    })?;
    if let Some(Unjudged { reason, .. }) = not_judged.first() {
        terminal::note(&format!("not judged: {reason}"));
        return Ok(Outcome::NotJudged);
    }
    Ok(Outcome::of(judgements.iter().all(|judgement| judgement.first_failure().is_none())))
}

fn check_theirs(
    desk: &Desk,
    target: &Target,
    problem: &Problem,
    settings: &Settings,
    pace: Pace,
) -> Result<Vec<Judgement>> {
    let plan = Plan::for_cases(desk, problem, settings, Purpose::HelpALearner)?;
    if let Some(text) = pace.only {
        ensure!(
            !plan.is_judged_as_a_whole() || !plan.cases.is_empty(),
            "{} is judged as a whole, so leave out --case",
            problem.name
        );
        ensure!(!plan.selected(pace.only).is_empty(), "no case matches --case {text:?}");
        plan.require_a_case_to_run(&plan.selected(pace.only))?;
    }
    let outcome = if let Some(path) = &target.attempt {
        let attempt = desk.read_attempt(problem, path)?;
        check_attempt(desk, &plan, &attempt, &desk.build(&attempt, &plan.building(None))?, pace)?
    } else {
        Check::new(desk, &plan, &Program::command(desk, target.command)).run(pace)?
    };
    Ok(vec![outcome.without_a_teacher()?])
}

impl Options {
    fn take_the_models_answers(&self, desk: &Desk, problem: &Problem) -> Result<Outcome> {
        ensure!(
            self.case.is_none() && self.judging.any_settings().is_none(),
            "the answers of {} are worked out from all its cases together, so --bless takes no other flag here",
            problem.name
        );
        let taken = authoring::write_answers(desk, problem)?;
        terminal::print(&answers::table(&taken))?;
        answers::warn_of_weaknesses(&taken);
        Ok(Outcome::Success)
    }

    fn problems(&self, desk: &Desk, target: &Target, settings: &Settings) -> Result<Vec<Problem>> {
        let is_special = self.bless || self.bundled;
        ensure!(
            !is_special || !target.is_users(),
            "--bless and --bundled are for our solutions, and cannot be used with a file"
        );
        ensure!(
            !is_special || matches!(desk.catalog.home, Home::Checkout(_)),
            "--bundled needs the project's sources, and --bless needs those or a problem with a model answer"
        );
        let problems = match (&target.problems[..], &settings.fixtures) {
            (_, fixtures) if target.is_users() => {
                return Ok(vec![target.one_problem(fixtures.as_deref())?]);
            }
            ([], None) => {
                cases::refuse_strays(&desk.catalog)?;
                desk.catalog.solved_by_us()?
            }
            ([_], _) | (_, None) => target.problems.clone(),
            _ => return Err(target.needs_one_problem()),
        };
        Ok(problems.into_iter().cloned().collect())
    }

    fn check_ours(
        &self,
        desk: &Desk,
        problems: &[Problem],
        settings: &Settings,
        pace: Pace,
    ) -> Result<Vec<Judgement>> {
        let plans = || -> Result<(Vec<&Problem>, Vec<Plan>)> {
            let plans = problems
                .iter()
                .map(|it| Ok((it, Plan::for_cases(desk, it, settings, Purpose::TestOurs)?)));
            let mut plans = plans.collect::<Result<Vec<_>>>()?;
            plans.retain(|(_, plan)| !plan.selected(pace.only).is_empty());
            ensure!(
                !plans.is_empty(),
                "no case matches --case {:?}",
                pace.only.unwrap_or_default()
            );
            Ok(plans.into_iter().unzip())
        };
        let build = |problems: &[&Problem]| {
            if self.bundled {
                self.build_bundles(desk, problems, pace.jobs)
            } else {
                desk.solutions(problems)
            }
        };
        let (plans, programs) = if let [problem] = problems {
            // Cargo takes a while even to do nothing, so a lone problem's cases are found meanwhile.
            thread::scope(|scope| {
                let cargo = scope.spawn(|| build(&[problem]));
                anyhow::Ok((plans()?.1, cargo.join().expect("no builder panics")?))
            })?
        } else {
            let (problems, plans) = plans()?;
            (plans, build(&problems)?)
        };
        plans
            .iter()
            .zip(programs)
            .map(|(plan, program)| Check::new(desk, plan, &program).run(pace)?.without_a_teacher())
            .collect()
    }

    /// Bundles each problem, and compiles that file alone.
    fn build_bundles(
        &self,
        desk: &Desk,
        problems: &[&Problem],
        jobs: NonZeroUsize,
    ) -> Result<Vec<Program>> {
        let crates = bundler::Problems::of(Checkout::around(&std::env::current_dir()?)?)?;
        let bundles = problems.iter().map(|problem| crates.bundle(&problem.name));
        parallel::map(&bundles.collect::<Result<Vec<_>>>()?, jobs, |bundle| {
            let (executable, folder) = crates.build(bundle, self.rustc.as_deref())?;
            Ok(Program::executable(desk, &executable, Some(folder)))
        })
    }

    /// The command that checks this row again, in the same way.
    fn rerun(&self, desk: &Desk, target: &Target, judgement: &Judgement, row: &Row) -> String {
        let is_listed =
            !target.is_users() || target.problems.iter().any(|it| it.name == judgement.problem);
        let line = CommandLine::of(desk, "check")
            .words(is_listed.then_some(&judgement.problem))
            .words(&target.attempt)
            .flag("--case", row.is_a_case().then_some(&row.name))
            .words(self.bundled.then_some("--bundled"))
            .flag("--rustc", self.rustc.as_ref());
        self.judging.repeat(line).command(&self.command).typed()
    }
}
