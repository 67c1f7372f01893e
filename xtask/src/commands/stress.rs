//! `cargo xtask stress`: looks for a small input on which a solution is wrong.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Outcome;
use super::flags::{CommandLine, Judging};
use super::target::Target;
use crate::catalog::cases;
use crate::catalog::problem::{Kind, Problem};
use crate::catalog::workspace::Workspace;
use crate::files;
use crate::report::block::Block;
use crate::report::stress::StressReport;
use crate::submission::{Builder, Submission};
use crate::terminal::{self, Progress, Style};
use judge::check::inputs::Inputs;
use judge::check::plan;
use judge::check::stress::{Search, USUAL_RUNS};

const EXAMPLES: &str = "\
Examples:
  cargo xtask stress triangle-times mine.py
  cargo xtask stress mu-online --runs 2000 --seed 7 --save my-bug -- ./mine
  cargo xtask stress fast.cpp --generator inputs.py --reference slow.py";

/// Find a small input on which your solution differs from ours, or from a reference
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A judge program, not a dialogue, and a source file of yours
    #[arg(value_name = "PROBLEM|FILE")]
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

pub fn run(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let builder = Builder::new(workspace)?;
    let target = Target::of(&builder, "stress", &options.words, &options.command)?;
    let problem = &options.problem(&target)?;
    let submission = target.submission().or(options.reference.as_ref().map(|_| Submission::Ours));
    let submission = submission.context("name your solution: cargo xtask stress PROBLEM FILE")?;
    let keep_as =
        options.save.as_ref().map(|case| unused_case(workspace, problem, case)).transpose()?;
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);

    let inputs = match &options.generator {
        Some(path) => Inputs::Generator(builder.helper(path)?),
        None => Inputs::of(&builder, problem)?.with_context(|| {
            format!("crates/{}/Cargo.toml has no `inputs` to generate from; add some, or give --generator", problem.name)
        })?,
    };
    let program = match builder.build(&submission, &[problem], NonZeroUsize::MIN)?.remove(0) {
        Ok(program) => program,
        Err(error) => {
            let row = plan::compile_error(&error);
            let block = row
                .miss()
                .map(|miss| Block::of(&problem.name, &row, miss).write(Style::of_stdout()));
            terminal::print(&block.unwrap_or_default())?;
            return Ok(Outcome::Failure);
        }
    };
    let reference = match &options.reference {
        Some(path) => builder.helper(path)?,
        None => builder.ours(&[problem])?.remove(0),
    };
    let plan =
        plan::Plan::for_stress(&builder, problem, &options.judging.settings(), program.author)?;
    let search = Search {
        plan: &plan,
        reference: &reference,
        inputs: &inputs,
        runs: options.runs.get(),
        seed,
    };
    let findings = search.run(&program, &Progress::new()).map_err(|error| target.explain(error))?;

    let rerun = Some(options.rerun(&target, seed));
    let report = StressReport {
        problem: &problem.name,
        seed,
        reference: reference.author,
        on_trial: program.author,
        rerun,
    };
    terminal::print(&report.text(&findings, Style::of_stdout()))?;
    if let Some(([input, answer], found)) = keep_as.zip(findings.failure.as_ref()) {
        files::create(&input, &found.input)?;
        files::create(&answer, &found.answer)?;
        terminal::print(&format!("  saved: {} and .out\n", workspace.short(&input)))?;
    }
    Ok(Outcome::of(findings.failure.is_none()))
}

impl Options {
    fn problem(&self, target: &Target) -> Result<Problem> {
        let is_self_contained =
            self.generator.is_some() && self.reference.is_some() && target.submission().is_some();
        let problem = match target.problems[..] {
            [problem] => problem.clone(),
            [] if is_self_contained => {
                Problem::outside(target.file.as_deref().map_or("command".into(), files::stem))
            }
            _ => return Err(target.needs_one_problem()),
        };
        ensure!(
            problem.about.kind == Kind::Judge || is_self_contained,
            "{} is a dialogue: its answers depend on our wording, so they cannot judge yours. \
             `cargo xtask check` judges it by what it does",
            problem.name
        );
        Ok(problem)
    }

    fn rerun(&self, target: &Target, seed: u64) -> String {
        let line = CommandLine::default()
            .words(["stress"])
            .words(target.problems.iter().map(|problem| &problem.name))
            .words(&target.file)
            .words(["--seed", &seed.to_string(), "--runs", &self.runs.to_string()])
            .flag("--generator", self.generator.as_ref())
            .flag("--reference", self.reference.as_ref());
        self.judging.repeat(line).command(&self.command).typed()
    }
}

/// Where a new case's input and answer would go. With no problem, that is here.
fn unused_case(workspace: &Workspace, problem: &Problem, case: &str) -> Result<[PathBuf; 2]> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    ensure!(
        case.starts_with(char::is_alphanumeric) && case.chars().all(is_plain),
        "--save {case:?}: name a case with letters, digits and hyphens, as in death-at-zero"
    );
    let folder = if problem.package.is_some() {
        workspace.fixtures().join(&problem.name)
    } else {
        ".".into()
    };
    for file in cases::possible_files(&folder, case) {
        ensure!(!file.exists(), "{} exists; give --save another name", workspace.short(&file));
    }
    Ok(["in", "out"].map(|extension| folder.join(format!("{case}.{extension}"))))
}
