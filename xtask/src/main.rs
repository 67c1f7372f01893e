//! `cargo xtask check` builds our programs, runs each on its fixtures and compares.
//!
//! That is all that this program does by itself, and its only verdict is "all passed".
//! When a fixture does not match or anything is unusual, it says so and hands the whole
//! command to the judge in `xtask/cli`. It hands over every other command too. So it is
//! quick to build, and no rule of the judge is written a second time here.

mod check;
mod fixtures;
mod handover;
mod problems;
mod run;
mod signals;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use common::text::note;
use handover::{BUNDLER, JUDGE};

fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    let program = match words.split_first() {
        Some((command, _)) if command == "bundle" => BUNDLER,
        Some((command, names)) if command == "check" => match check::run(names) {
            Ok(Some(status)) => return status,
            Ok(None) => JUDGE,
            Err(unusual) => {
                note(&format!("{unusual:#}, so the judge will have a closer look."));
                JUDGE
            }
        },
        _ => JUDGE,
    };
    program.take_over(&words).unwrap_or_else(|error| {
        note(&format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
