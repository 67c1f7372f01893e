//! A learner's files in `mine/`. Nothing here overwrites or deletes one.

use std::cmp::Reverse;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::problem::Problem;
use super::workspace::Workspace;
use crate::files;

/// Marks a manifest as one that `practice` may add to.
const HEADER: &str =
    "# So that an editor understands the Rust attempts. `practice` adds each new one.\n";

/// Inside `mine/`, Cargo would look for xtask in the wrong project.
const ALIAS: &str =
    "[alias]\nxtask = \"run --quiet --manifest-path ../Cargo.toml --package xtask --\"\n";

const LINKED_PROJECTS: &str =
    "{ \"rust-analyzer.linkedProjects\": [\"Cargo.toml\", \"mine/Cargo.toml\"] }\n";

/// The files that are named for a problem, last saved first. Any may be no source.
pub fn all(workspace: &Workspace) -> Result<Vec<(&Problem, PathBuf)>> {
    let mine = workspace.mine();
    let mut paths = if mine.exists() { files::entries(&mine)? } else { Vec::new() };
    paths.retain(|path| path.is_file());
    paths.sort_by_cached_key(|path| {
        Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    Ok(paths
        .into_iter()
        .filter_map(|path| Some((workspace.problem_named(&files::stem(&path))?, path)))
        .collect())
}

/// Makes a Rust attempt part of a Cargo project of its own, for rust-analyzer. It is
/// no member of ours, so one that does not compile harms nothing.
pub fn introduce_to_editors<'a>(
    workspace: &Workspace,
    attempt: &Path,
    crates: impl Iterator<Item = (&'a String, &'a String)>,
) -> Result<()> {
    let manifest = workspace.mine().join("Cargo.toml");
    let dependencies: Vec<_> =
        crates.map(|(name, version)| format!("{name} = {version:?}\n")).collect();
    let project = format!(
        "{HEADER}[workspace]\n\n[package]\nname = \"mine\"\nedition = \"2021\"\n\n[dependencies]\n"
    );
    for (path, text) in [
        (manifest.clone(), project + &dependencies.concat()),
        (workspace.mine().join(".cargo/config.toml"), ALIAS.to_string()),
        (workspace.root.join(".vscode/settings.json"), LINKED_PROJECTS.to_string()),
    ] {
        if fs::symlink_metadata(&path).is_err() {
            files::create(&path, text)?;
        }
    }
    let (text, path) = (files::read_text(&manifest)?, format!("path = {:?}", files::name(attempt)));
    if text.starts_with(HEADER) && !text.contains(&path) {
        let entry =
            format!("\n[[bin]]\nname = {:?}\n{path}\n", files::stem(attempt).replace(' ', "_"));
        let added = OpenOptions::new()
            .append(true)
            .open(&manifest)
            .and_then(|mut file| file.write_all(entry.as_bytes()));
        added.with_context(|| files::cannot("write", &manifest))?;
    }
    Ok(())
}
