//! Turns a problem into one file for an online judge.

mod assemble;
mod compile;
mod editor;
mod edits;
mod paths;
mod test_code;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use crate::catalog::workspace::{Problem, Workspace};
use crate::parallel;
use crate::terminal;
pub use assemble::Bundle;
pub use compile::{Compiled, verify};

/// Bundles each problem and compiles the file alone.
pub fn build(
    workspace: &Workspace,
    problems: &[&Problem],
    rustc: Option<&Path>,
    jobs: NonZeroUsize,
) -> Result<Vec<Compiled>> {
    let bundles = assemble_all(workspace, problems)?;
    parallel::map(&bundles, jobs, |bundle| compile::build(workspace, bundle, rustc))
}

pub fn assemble_all(workspace: &Workspace, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    let mut bundles = Vec::new();
    for problem in problems {
        let bundle = Bundle::of(workspace, problem)
            .with_context(|| format!("cannot bundle {}", problem.name))?;
        if let Some(rand) = &bundle.rand {
            terminal::note(&format!(
                "note: {} needs Cargo and one outside crate: {rand}",
                problem.name
            ));
        }
        bundles.push(bundle);
    }
    Ok(bundles)
}
