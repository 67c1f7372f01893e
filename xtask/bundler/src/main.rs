//! `cargo xtask bundle`, as a program that needs none of the judge.

use std::process::ExitCode;

use clap::Parser;
use common::text::note;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bundle(bundler::Options),
}

fn main() -> ExitCode {
    let Task::Bundle(options) = Task::parse();
    let Err(error) = options.run() else {
        return ExitCode::SUCCESS;
    };
    note(&format!("error: {error:#}"));
    ExitCode::from(2)
}
