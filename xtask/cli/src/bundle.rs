//! Turns a problem into one file for an online judge.

mod compile;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use bundler::{Bundle, Package};
use judge::problem::Problem;
use judge::program::{Program, cargo};
use judge::text::visible;
use judge::{Judge, parallel};

use crate::terminal;

/// The most that DMOJ takes.
const MAX_CHARACTERS: usize = 65_536;

/// Bundles each problem, and has the compiler check the file.
pub fn make(judge: &Judge, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    let bundles = assemble_all(judge, problems)?;
    parallel::map(&bundles, parallel::cores(), |bundle| compile::verify(judge, bundle))?;
    Ok(bundles)
}

/// Bundles each problem and compiles the file alone.
pub fn build(
    judge: &Judge,
    problems: &[&Problem],
    rustc: Option<&Path>,
    jobs: NonZeroUsize,
) -> Result<Vec<Program>> {
    parallel::map(&assemble_all(judge, problems)?, jobs, |bundle| {
        compile::build(judge, bundle, rustc)
    })
}

fn heading(Problem { name, about, .. }: &Problem) -> Vec<String> {
    let title = match (about.title.as_str(), about.origin.as_str()) {
        ("", _) | (_, "") => name.clone(),
        (title, origin) => format!("{title} ({origin})"),
    };
    let maker = format!("Made by: cargo xtask bundle {name}");
    [&title].into_iter().chain(&about.judges).chain([&maker]).map(visible).collect()
}

fn assemble_all(judge: &Judge, problems: &[&Problem]) -> Result<Vec<Bundle>> {
    #[derive(serde::Deserialize)]
    struct Metadata {
        workspace_root: std::path::PathBuf,
        packages: Vec<Package>,
    }
    let mut command = cargo::cargo();
    command
        .args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"])
        .arg(judge.catalog.root.join("Cargo.toml"));
    let Metadata { workspace_root, packages } = serde_json::from_str(
        &cargo::stdout_of(&mut command).context("cannot read the workspace")?,
    )?;
    let mut bundles = Vec::new();
    for problem in problems {
        let name = &problem.name;
        let package = packages
            .iter()
            .find(|package| package.name == *name)
            .with_context(|| format!("{name} is no crate, so there is nothing to bundle"))?;
        let bundle = Bundle::of(
            &bundler::Workspace { root: &workspace_root, packages: &packages },
            package,
            &heading(problem),
        )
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
