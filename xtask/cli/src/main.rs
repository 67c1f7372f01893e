//! `cargo xtask`: flags in, reports out. The judging is in the crate `judge`.

mod commands;
mod keyboard;
mod report;
mod server;
mod style;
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
