//! `cargo xtask`: a local judge. README.md is the manual, and maps these modules.

mod commands;
mod keyboard;
mod report;

use std::process::ExitCode;

use judge::{bundle, catalog, files, parallel, process, submission, terminal};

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
