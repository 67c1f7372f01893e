//! Turns a problem into one file for an online judge.

mod compile;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use crate::catalog::problem::Problem;
use crate::catalog::workspace::Workspace;
use crate::parallel;
use crate::terminal::{self, Progress};
pub use bundler::Bundle;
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

fn heading(Problem { name, about, .. }: &Problem) -> Vec<String> {
    let title = match (about.title.as_str(), about.origin.as_str()) {
        ("", _) | (_, "") => name.clone(),
        (title, origin) => format!("{title} ({origin})"),
    };
    let maker = format!("Made by: cargo xtask bundle {name}");
    [&title].into_iter().chain(&about.judges).chain([&maker]).map(terminal::visible).collect()
}

fn assemble_all(workspace: &Workspace, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    let mut bundles = Vec::new();
    for problem in problems {
        let name = &problem.name;
        let members = bundler::Workspace { root: &workspace.root, packages: &workspace.packages };
        let bundle = problem
            .solution()
            .and_then(|(package, _)| Bundle::of(&members, package, &heading(problem)))
            .with_context(|| format!("cannot bundle {name}"))?;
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
