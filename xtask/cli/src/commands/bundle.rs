//! `bundle`: turns a problem into one file for an online judge.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use judge::Judge;

use crate::{bundle, terminal};

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle triangle-times -o submission.rs
  cargo xtask bundle --all -o submissions";

/// Turn a problem into one file that an online judge accepts
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem to bundle
    #[arg(required_unless_present = "all")]
    problem: Option<String>,
    /// Bundle every problem, into the folder that -o names
    #[arg(long, conflicts_with = "problem", requires = "output")]
    all: bool,
    /// The file to write, or with --all the folder [default: stdout]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(judge: &Judge, options: &Options) -> Result<()> {
    let problems = match &options.problem {
        Some(name) => vec![judge.catalog.problem(name)?],
        None => judge.catalog.solved_by_us()?,
    };
    let place = |name: &str| {
        let output = options.output.as_ref()?;
        Some(if options.all { output.join(format!("{name}.rs")) } else { output.clone() })
    };
    for path in problems.iter().filter_map(|problem| place(&problem.name)) {
        judge.catalog.refuse_hand_written(&path)?;
    }
    // Nothing is written until the compiler has accepted it all.
    let bundles = bundle::make(judge, &problems)?;
    if let Some(folder) = options.output.as_ref().filter(|_| options.all) {
        fs_err::create_dir_all(folder)?;
    }
    for bundle in bundles {
        match place(&bundle.name) {
            Some(path) => fs_err::write(&path, &bundle.text)?,
            None => terminal::print(&bundle.text)?,
        }
    }
    Ok(())
}
