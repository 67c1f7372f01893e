//! `stress`: looks for a small input on which a solution is wrong.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::{Plan, Purpose, compile_error};
use problems::{Kind, Problem, cases};
use programs::{Desk, Program};
use verdicts::{Block, Style, Voice};
use workshop::{Inputs, Search, USUAL_RUNS};

use super::Outcome;
use super::flags::{CommandLine, Judging};
use super::target::Target;
use crate::report::stress::StressReport;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask stress triangle-times mine.py
  cargo xtask stress mu-online --runs 2000 --seed 7 --save my-bug -- ./mine
  cargo xtask stress fast.cpp --generator inputs.py --reference slow.py";

/// Find a small input on which your solution differs from ours, or from a reference
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A judge program, not a dialogue, and a source file, folder, zip or notebook of yours
    #[arg(value_name = "PROBLEM|ATTEMPT")]
    words: Vec<PathBuf>,
    /// A program that prints one input, called as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The solution to trust. With no other solution named, our crate is on trial
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = USUAL_RUNS)]
    runs: NonZeroUsize,
    /// Generate the same inputs as an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the failing input, with the trusted answer, as a fixture of this name
    #[arg(long, value_name = "CASE")]
    save: Option<String>,
    #[command(flatten)]
    judging: Judging,
    /// Run this command, with no shell, in place of a source file
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(desk: &Desk, options: &Options) -> Result<Outcome> {
    let target = Target::of(desk, "stress", &options.words, &options.command, false)?;
    let problem = &options.problem(&target)?;
    ensure!(
        target.is_users() || options.reference.is_some(),
        "name your solution: {} stress PROBLEM FILE",
        desk.catalog.command
    );
    let keep_as = options.save.as_ref().map(|case| unused_case(desk, problem, case)).transpose()?;
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);

    let search = || {
        let inputs = match &options.generator {
            Some(path) => Inputs::Generator(desk.helper(path)?.into()),
            None => Inputs::of(desk, problem)?.with_context(|| {
                format!(
                    "{} has no `inputs` to generate from; add some, or give --generator",
                    problem.name
                )
            })?,
        };
        let purpose = if target.is_users() { Purpose::HelpALearner } else { Purpose::TestOurs };
        let plan = &Plan::for_stress(desk, problem, &options.judging.settings(), purpose)?;
        let ours = || anyhow::Ok(desk.solutions(&[problem])?.remove(0));
        let building = plan.building(None);
        let program = match &target.attempt {
            Some(path) => match desk.build(&desk.read_attempt(problem, path)?, &building)? {
                Ok(program) => program,
                Err(error) => return Ok(Err(compile_error(&error))),
            },
            None if target.is_users() => Program::command(desk, target.command),
            None => ours()?,
        };
        let reference = &options.reference.as_ref().map_or_else(ours, |path| desk.helper(path))?;
        Search { plan, reference, inputs: &inputs, runs: options.runs.get(), seed }
            .run(desk, &program)
            .map(Ok)
    };
    let findings = match search().map_err(|error| target.explain(error)).context("not judged")? {
        Ok(findings) => findings,
        Err(row) => {
            let block = row.miss().map(|miss| Block::of(&problem.name, &row, miss, Voice::Judge));
            terminal::print(&block.map(|it| it.write(Style::of_stdout())).unwrap_or_default())?;
            return Ok(Outcome::Failure);
        }
    };

    let trusted = if options.reference.is_some() { "the reference's answer" } else { "our answer" };
    let report = StressReport {
        problem: &problem.name,
        seed,
        sides: [trusted, if target.is_users() { "your answer" } else { "our answer" }],
        voice: Voice::Judge,
        rerun: Some(options.rerun(desk, &target, seed)),
    };
    terminal::print(&report.text(&findings, Style::of_stdout()))?;
    if let Some(([input, answer], found)) = keep_as.zip(findings.failure.as_ref()) {
        files::create(&input, &found.input)?;
        files::create(&answer, &found.answer)?;
        terminal::print(&format!("  saved: {} and .out\n", desk.catalog.short(&input)))?;
    }
    Ok(Outcome::of(findings.failure.is_none()))
}

impl Options {
    fn problem(&self, target: &Target) -> Result<Problem> {
        let is_self_contained =
            self.generator.is_some() && self.reference.is_some() && target.is_users();
        let problem = match (&target.problems[..], self.judging.settings().fixtures) {
            ([], None) if is_self_contained => {
                Problem::named(target.attempt.as_deref().map_or("command".into(), files::stem))
            }
            (_, fixtures) => target.one_problem(fixtures.as_deref())?,
        };
        ensure!(
            problem.about.kind != Kind::Dialogue || is_self_contained,
            "{} is a dialogue: its answers depend on our wording, so they cannot judge yours. \
             `check` judges it by what it does",
            problem.name
        );
        Ok(problem)
    }

    fn rerun(&self, desk: &Desk, target: &Target, seed: u64) -> String {
        let line = CommandLine::of(desk, "stress")
            .words(target.problems.iter().map(|problem| &problem.name))
            .words(&target.attempt)
            .words(["--seed", &seed.to_string(), "--runs", &self.runs.to_string()])
            .flag("--generator", self.generator.as_ref())
            .flag("--reference", self.reference.as_ref());
        self.judging.repeat(line).command(&self.command).typed()
    }
}

/// Where a new case's input and answer would go. With no problem, that is here.
fn unused_case(desk: &Desk, problem: &Problem, case: &str) -> Result<[PathBuf; 2]> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    ensure!(
        case.starts_with(char::is_alphanumeric) && case.chars().all(is_plain),
        "--save {case:?}: name a case with letters, digits and hyphens, as in death-at-zero"
    );
    // The kit is never changed, and nor is a zip.
    let is_fit = |place: &PathBuf| !place.is_file() && desk.catalog.refuse_the_kit(place).is_ok();
    let folder = problem.cases.clone().filter(is_fit).unwrap_or(".".into());
    desk.catalog.refuse_the_kit(&folder)?;
    for file in cases::possible_files(&folder, case) {
        ensure!(!file.exists(), "{} exists; give --save another name", desk.catalog.short(&file));
    }
    Ok(["in", "out"].map(|extension| folder.join(format!("{case}.{extension}"))))
}
