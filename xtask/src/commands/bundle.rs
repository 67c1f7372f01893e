//! `cargo xtask bundle`: turns a problem into one file for an online judge.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::bundle::{Bundle, assemble_all, verify};
use crate::catalog::workspace::Workspace;
use crate::parallel;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle triangle-times > submission.rs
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

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let problems = match &options.problem {
        Some(name) => vec![workspace.problem(name)?],
        None => workspace.problems.iter().collect(),
    };
    let bundles = assemble_all(workspace, &problems)?;
    // Nothing is written until the compiler has accepted it all.
    parallel::map(&bundles, parallel::cores(), |bundle| verify(workspace, bundle))?;

    for bundle in &bundles {
        match &options.output {
            None => terminal::print(&bundle.text)?,
            Some(folder) if options.all => {
                fs::create_dir_all(folder)
                    .with_context(|| format!("cannot create {}", folder.display()))?;
                write(&folder.join(format!("{}.rs", bundle.name)), bundle)?;
            }
            Some(file) => write(file, bundle)?,
        }
    }
    Ok(())
}

fn write(path: &Path, bundle: &Bundle) -> Result<()> {
    fs::write(path, &bundle.text).with_context(|| format!("cannot write {}", path.display()))
}
