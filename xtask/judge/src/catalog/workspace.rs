//! The checkout: where things are, and which problems it has.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use super::package::Package;
use super::problem::Problem;
use crate::files;

/// What is written by hand, and so never by a command's `-o`.
const HAND_WRITTEN: [&str; 7] =
    ["crates", "xtask", "fixtures", "mine", "Cargo.toml", "Cargo.lock", "README.md"];

/// Artifacts on stdout as JSON, and errors on stderr for a person.
pub const BUILD_QUIETLY: [&str; 3] =
    ["--release", "--quiet", "--message-format=json-render-diagnostics"];

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub packages: Vec<Package>,
    /// In learning order.
    pub problems: Vec<Problem>,
    /// The problems whose metadata cannot be read, each with the reason.
    broken: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Package>,
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn load() -> Result<Self> {
        let mut command = cargo();
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        // `mine/` is a Cargo project of its own, which Cargo would stop at.
        let here = env::current_dir().context("cannot read the current folder")?;
        let is_root =
            |folder: &&Path| folder.join("crates").is_dir() && folder.join("Cargo.toml").is_file();
        if let Some(root) = here.ancestors().find(is_root) {
            command.arg("--manifest-path").arg(root.join("Cargo.toml"));
        }
        let json = stdout_of(&mut command).context("cannot read the workspace")?;
        let Metadata { workspace_root: root, target_directory: target, packages } =
            serde_json::from_str(&json)?;

        let (mut problems, mut broken) = (Vec::new(), Vec::new());
        for package in
            packages.iter().filter(|package| package.folder().starts_with(root.join("crates")))
        {
            match Problem::of(package) {
                Ok(problem) => problems.extend(problem),
                Err(error) => broken.push((package.name.clone(), format!("{error:#}"))),
            }
        }
        problems
            .sort_by_key(|problem| (problem.about.order.unwrap_or(u32::MAX), problem.name.clone()));
        Ok(Self { root, target, packages, problems, broken })
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.problems.iter().any(|problem| problem.name == name)
            || self.broken.iter().any(|(broken, _)| broken == name)
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        if let Some((_, reason)) = self.broken.iter().find(|(broken, _)| broken == name) {
            bail!("{reason}");
        }
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.ok_or_else(|| anyhow!("there is no problem {name:?}; {}", self.suggestion(name)))
    }

    /// The problem that a file's stem, or a folder's name, stands for.
    pub fn problem_named(&self, name: &str) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_named(name))
    }

    /// Every problem that we have solved. None may be broken.
    pub fn solved_by_us(&self) -> Result<Vec<&Problem>> {
        self.refuse_broken()?;
        let problems: Vec<_> =
            self.problems.iter().filter(|problem| problem.solution().is_ok()).collect();
        ensure!(!problems.is_empty(), "there are no problems in crates/");
        Ok(problems)
    }

    pub fn refuse_broken(&self) -> Result<()> {
        self.broken.first().map_or(Ok(()), |(_, reason)| bail!("{reason}"))
    }

    /// Points from a name that is no problem's to the nearest one, if one is near.
    pub fn suggestion(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let distance = |known: &str| {
            if known.contains(&name) { 0 } else { strsim::damerau_levenshtein(known, &name) }
        };
        let names = self.problems.iter().map(|problem| problem.name.as_str());
        match names.min_by_key(|known| distance(known)) {
            Some(nearest) if distance(nearest) <= nearest.len() / 2 => {
                format!("did you mean {nearest}?")
            }
            Some(_) => "`cargo xtask list` shows them all.".to_string(),
            None => "add one with `cargo xtask new NAME`".to_string(),
        }
    }

    pub fn fixtures(&self) -> PathBuf {
        self.root.join("fixtures")
    }

    /// A learner's attempts.
    pub fn mine(&self) -> PathBuf {
        self.root.join("mine")
    }

    /// For what can always be made again.
    pub fn cache(&self, name: &str) -> PathBuf {
        self.target.join("judge").join(name)
    }

    /// A new folder to build in, which is removed when dropped.
    pub fn scratch(&self) -> Result<TempDir> {
        fs_err::create_dir_all(&self.target)?;
        TempDir::new_in(&self.target).with_context(|| files::cannot("write", &self.target))
    }

    /// Makes `folder` a Cargo project with these further tables, and gives the
    /// command for `action`. All such share a target, so rand is built once.
    pub fn side_project(
        &self,
        folder: &Path,
        name: &str,
        tables: &str,
        action: &str,
    ) -> Result<Command> {
        let manifest =
            format!("[workspace]\n[package]\nname = {name:?}\nedition = \"2021\"\n{tables}");
        fs_err::write(&folder.join("Cargo.toml"), manifest)?;
        // The workspace's own versions, which are already downloaded.
        fs_err::write(&folder.join("Cargo.lock"), fs_err::read(&self.root.join("Cargo.lock"))?)?;
        let mut command = cargo();
        command.arg(action).args(BUILD_QUIETLY).current_dir(folder);
        command.arg("--target-dir").arg(self.cache("crates"));
        Ok(command)
    }

    /// Refuses an output path that would land on someone's own work.
    pub fn refuse_hand_written(&self, output: &Path) -> Result<()> {
        let resolved = files::resolve(output)?;
        for name in HAND_WRITTEN {
            ensure!(
                !resolved.starts_with(files::resolve(&self.root.join(name))?),
                "{} would overwrite or add to {name}; give -o another place",
                output.display()
            );
        }
        Ok(())
    }

    /// `path` as the docs would name it: from the root, if it is in the workspace.
    pub fn short<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }
}

/// The Cargo that started us.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn stdout_of(cargo: &mut Command) -> Result<String> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "see cargo's message above");
    Ok(String::from_utf8(output.stdout)?)
}
