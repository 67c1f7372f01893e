//! Turns a problem into one file for an online judge.

mod assemble;
mod compile;
mod editor;
mod edits;
mod names;
mod paths;
mod test_code;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use crate::catalog::problem::Problem;
use crate::catalog::workspace::Workspace;
use crate::parallel;
use crate::terminal::{self, Progress};
pub use assemble::Bundle;
pub use compile::Compiled;

/// The most that DMOJ takes.
const MAX_CHARACTERS: usize = 65_536;

/// Bundles each problem, and has the compiler check the file.
pub fn make(workspace: &Workspace, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    let bundles = assemble_all(workspace, problems)?;
    parallel::map(&bundles, parallel::cores(), &Progress::new(), |bundle| {
        compile::verify(workspace, bundle)
    })?;
    Ok(bundles)
}

/// Bundles each problem and compiles the file alone.
pub fn build(
    workspace: &Workspace,
    problems: &[&Problem],
    rustc: Option<&Path>,
    jobs: NonZeroUsize,
) -> Result<Vec<Compiled>> {
    let bundles = assemble_all(workspace, problems)?;
    parallel::map(&bundles, jobs, &Progress::new(), |bundle| {
        compile::build(workspace, bundle, rustc)
    })
}

fn assemble_all(workspace: &Workspace, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    let mut bundles = Vec::new();
    for problem in problems {
        let name = &problem.name;
        let bundle =
            Bundle::of(workspace, problem).with_context(|| format!("cannot bundle {name}"))?;
        if let Some(rand) = &bundle.rand {
            terminal::note(&format!(
                "warning: {name} needs Cargo and one outside crate: {rand}. No judge that we know has it."
            ));
        }
        let length = bundle.text.chars().count();
        if length > MAX_CHARACTERS {
            terminal::note(&format!(
                "warning: {name} has {length} characters, and DMOJ takes at most 65,536"
            ));
        }
        bundles.push(bundle);
    }
    Ok(bundles)
}
