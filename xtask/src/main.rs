//! `cargo xtask`: a local judge. README.md is the manual, and maps these modules.

mod bundle;
mod catalog;
mod commands;
mod files;
mod judge;
mod parallel;
mod report;
mod submission;
mod terminal;

use std::process::ExitCode;

use runner as process;

use crate::commands::Outcome;

fn main() -> ExitCode {
    match commands::run() {
        _ if process::stop::is_final() => ExitCode::from(130),
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::from(1),
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
