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

use anyhow::Result;
use clap::Parser;

use crate::catalog::workspace::Workspace;
use crate::process::Supervisor;

const EXAMPLES: &str = "\
Examples:
  cargo xtask practice                          solve the problems, one by one
  cargo xtask check                             test all our solutions
  cargo xtask check triangle-times mine.py      test your own
  cargo xtask stress triangle-times mine.py     find a small input that it fails
  cargo xtask mark class -o marks               mark a class's work
  cargo xtask bundle triangle-times -o one.rs   make one file for a judge

Exit status: 0 if everything passed, 1 if a case failed, 2 if nothing could be checked.";

/// A local judge for the workspace's problems.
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

/// How a command that could do its work came out.
pub enum Outcome {
    Success,
    Failure,
}

pub fn run() -> Result<Outcome> {
    let task = Task::parse();
    let supervisor = Supervisor::start(&crate::process::stop::CANCEL)?;
    let workspace = Workspace::load()?;
    match task {
        Task::Practice(options) => return practice::run(&workspace, &supervisor, &options),
        Task::Check(options) => return check::run(&workspace, &options),
        Task::Stress(options) => return stress::run(&workspace, &options),
        Task::Mark(options) => mark::run(&workspace, &options)?,
        Task::Bundle(options) => bundle::run(&workspace, &options)?,
        Task::New(options) => new::run(&workspace, &options)?,
        Task::List => list::run(&workspace)?,
    }
    Ok(Outcome::Success)
}

impl Outcome {
    fn of(has_passed: bool) -> Self {
        if has_passed { Self::Success } else { Self::Failure }
    }
}
