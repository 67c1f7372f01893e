//! One file a command: flags in, plain values out. Only this module knows clap.

mod bundle;
mod check;
mod flags;
mod list;
mod mark;
mod new;
mod practice;
mod stress;
mod target;

use std::env;

use anyhow::{Context, Result};
use clap::Parser;
use judge::Judge;
use judge::problem::catalog::Catalog;
use runner::{Cancel, Sight, Supervisor};

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask practice                          solve the problems, one by one
  cargo xtask check triangle-times mine.py      test your solution
  cargo xtask stress triangle-times mine.py     find a small input that it fails
  cargo xtask mark class -o marks               mark a class's work

Exit status: 0 if everything passed, 1 if a case failed, 2 if something was not judged.";

/// A local judge for programming exercises.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
enum Task {
    Practice(practice::Options),
    Check(check::Options),
    Stress(stress::Options),
    Mark(mark::Options),
    Bundle(bundle::Options),
    New(new::Options),
    /// List the problems in learning order, and which you have solved
    List,
}

/// How a command came out, as its exit status.
#[derive(Clone, Copy)]
pub enum Outcome {
    Success = 0,
    Failure = 1,
    /// The command has said what was not judged, and why.
    NotJudged = 2,
}

pub fn run(cancel: &Cancel) -> Result<Outcome> {
    let task = Task::parse();
    let supervisor = Supervisor::start(cancel)?;
    let catalog =
        Catalog::of_checkout(&env::current_dir().context("cannot read the current folder")?)?;
    let mut judge = Judge::new(catalog, cancel.clone(), terminal::observe)?;
    if env::var_os("JUDGE_WAITS").is_some_and(|way| way == "portable") {
        judge.sight = Sight::Portable;
    }
    match task {
        Task::Practice(options) => return practice::run(&judge, &supervisor, &options),
        Task::Check(options) => return check::run(&judge, &options),
        Task::Stress(options) => return stress::run(&judge, &options),
        Task::Mark(options) => return mark::run(&judge, &options),
        Task::Bundle(options) => bundle::run(&judge, &options)?,
        Task::New(options) => new::run(&judge, &options)?,
        Task::List => list::run(&judge)?,
    }
    Ok(Outcome::Success)
}

impl Outcome {
    fn of(has_passed: bool) -> Self {
        if has_passed { Self::Success } else { Self::Failure }
    }
}
