//! The judge's program: flags in, reports out. The kit's `judge` is this same program.
//!
//! Start at `commands`, which has a file for each command.

mod commands;
mod keyboard;
mod report;
mod terminal;

use std::process::ExitCode;

use runner::Cancel;

fn main() -> ExitCode {
    let cancel = Cancel::default();
    match commands::run(&cancel) {
        _ if cancel.is_final() => ExitCode::from(130),
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
