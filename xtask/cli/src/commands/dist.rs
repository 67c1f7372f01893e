//! `dist`: makes the kit, for machines that have no Rust.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use common::cargo;
use common::text::visible;
use problems::{Home, kit};
use programs::Desk;

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask dist -o ../judge-kit";

/// Make a folder with the judge and the problems, which needs no Rust
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(desk: &Desk, Options { output }: &Options) -> Result<()> {
    let build = || {
        if let Home::Kit(..) = desk.catalog.home {
            return Ok(std::env::current_exe()?);
        }
        terminal::note("Building the judge, which takes a few minutes the first time…");
        let mut command = cargo::release("build", &desk.catalog.root);
        let artifacts = cargo::stdout_of(command.args(["--package", "judge-cli"]), || {});
        let mut built = cargo::executables(&artifacts.context("the build failed")?);
        built.pop().context("Cargo built no judge")
    };
    let made = desk.make_a_kit(output, build)?;
    let mib = made.bytes.div_ceil(1 << 20);
    let program = visible(output.join(kit::PROGRAM).display().to_string());
    let own = desk.catalog.problems.iter().filter(|problem| !problem.is_ours);
    let own: Vec<_> = own.map(|problem| visible(&problem.name)).collect();
    if !own.is_empty() {
        terminal::print(&format!(
            "The kit has the statements and the shown cases of your own problems: {}\n",
            own.join(", ")
        ))?;
    }
    for (problem, names) in made.left_out {
        terminal::print(&(visible(format!("Left out of {problem}: {}", names.join(", "))) + "\n"))?;
    }
    Ok(terminal::print(&format!(
        "Made the kit, of {mib} MiB. Copy the whole folder, and start it as {program}\n"
    ))?)
}
