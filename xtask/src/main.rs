//! `cargo xtask`: a local judge for the workspace's problems.
//!
//! Each command has a module of its own; README.md is the manual.

mod bundle;
mod catalog;
mod commands;
mod judge;
mod parallel;
mod process;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::catalog::workspace::Workspace;
use crate::commands::{check, list, new, stress};

const EXAMPLES: &str = "\
Examples:
  cargo xtask check                                     test all our solutions
  cargo xtask check triangle-times -- python3 mine.py   test your own
  cargo xtask stress triangle-times -- python3 mine.py  find a small input it fails
  cargo xtask bundle triangle-times > submission.rs     make one file for a judge

Exit status: 0 if everything passed, 1 if a case failed, 2 if nothing could be checked.";

/// A local judge for the workspace's problems.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
enum Task {
    Check(check::Options),
    Stress(stress::Options),
    Bundle(commands::bundle::Options),
    New(new::Options),
    /// List the problems in learning order
    List,
}

/// How a command that could do its work came out.
enum Outcome {
    Success,
    CaseFailed,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::CaseFailed) => ExitCode::from(1),
        Err(error) if error.is::<process::Interrupted>() => ExitCode::from(130),
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(task: Task) -> Result<Outcome> {
    let workspace = Workspace::load()?;
    match task {
        Task::Check(options) => return check::run(&workspace, &options),
        Task::Stress(options) => return stress::run(&workspace, &options),
        Task::Bundle(options) => commands::bundle::run(&workspace, &options)?,
        Task::New(options) => new::run(&workspace, &options)?,
        Task::List => list::run(&workspace)?,
    }
    Ok(Outcome::Success)
}
