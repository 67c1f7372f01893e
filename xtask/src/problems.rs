//! Finds the problems to check, and builds their programs.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use common::cargo;
use common::text::note;
use serde_json::Value;

/// A crate with a program.
pub struct Problem {
    pub name: String,
    pub is_a_dialogue: bool,
    /// Its `[package.metadata.problem]`.
    description: Value,
}

/// The problems with these names or, with no names, all of them. They are in learning
/// order. `None` means that a word is no crate's name, and so is the judge's to read.
pub fn named(root: &Path, names: &[OsString]) -> Result<Option<Vec<Problem>>> {
    let could_be_a_name = |word: &OsString| root.join("fixtures").join(word).is_dir();
    if !names.iter().all(could_be_a_name) {
        return Ok(None);
    }
    let metadata = cargo::metadata(root)?;
    let mut problems: Vec<_> = cargo::problems(&metadata).into_iter().map(Problem::of).collect();
    if names.is_empty() {
        require_no_stray_fixtures(root, &problems)?;
    } else {
        problems.retain(|problem| names.iter().any(|name| *name == *problem.name));
    }
    if problems.is_empty() || problems.len() < names.len() {
        return Ok(None);
    }
    problems.iter().try_for_each(Problem::require_a_plain_description)?;
    Ok(Some(problems))
}

/// Builds the programs in release mode, and gives the path of each program that was made.
pub fn build(root: &Path, problems: &[Problem]) -> Result<Vec<PathBuf>> {
    let mut command = cargo::release("build", root);
    for problem in problems {
        command.args(["--package", &problem.name]);
    }
    let announce = || note(&cargo::announcement("our programs"));
    Ok(cargo::executables(&cargo::stdout_of(command.arg("--bins"), announce)?))
}

impl Problem {
    /// Its own among the programs that were built.
    pub fn program<'a>(&self, built: &'a [PathBuf]) -> Result<&'a PathBuf> {
        let found = built.iter().find(|path| path.file_stem() == Some(self.name.as_ref()));
        found.with_context(|| format!("{} has no program of its own name", self.name))
    }

    fn of(package: &Value) -> Self {
        let description = package["metadata"]["problem"].clone();
        Self {
            name: package["name"].as_str().unwrap_or_default().to_string(),
            is_a_dialogue: description["kind"] == "dialogue",
            description,
        }
    }

    /// Refuses a key, such as a tolerance or a limit, that changes how fixtures are judged.
    fn require_a_plain_description(&self) -> Result<()> {
        for (key, value) in self.description.as_object().into_iter().flatten() {
            let is_plain = match key.as_str() {
                "title" | "origin" | "concept" | "note-checker" | "fixed-input" => {
                    value.is_string()
                }
                "data" | "names" | "judges" | "reads" | "inputs" => value.is_array(),
                "other-forms" => value.is_object(),
                "order" => value.is_u64(),
                "either-layout" => value.is_boolean(),
                "kind" => value == "judge" || value == "dialogue",
                // A dialogue's checker is for other people's programs.
                "checker" => self.is_a_dialogue,
                _ => false,
            };
            ensure!(is_plain, "The description of {} has `{key}`", self.name);
        }
        Ok(())
    }
}

fn require_no_stray_fixtures(root: &Path, problems: &[Problem]) -> Result<()> {
    for entry in fs::read_dir(root.join("fixtures")).context("There is no folder of fixtures")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_known = problems.iter().any(|problem| problem.name == name);
        ensure!(
            is_known || name == "README.md" || name.starts_with('.'),
            "fixtures/{name} belongs to none of our programs"
        );
    }
    Ok(())
}
