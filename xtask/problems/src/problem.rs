//! A problem is a folder: a statement, cases, a way to judge, perhaps a solution.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use answers::{Rule, Tolerance};
use anyhow::{Context, Result};
use serde::Deserialize;

use crate::input::{Data, Read};

/// Describes a problem that is no crate.
pub const DESCRIPTION: &str = "problem.toml";

#[derive(Clone, Default)]
pub struct Problem {
    pub name: String,
    pub about: About,
    /// Holds its statement.
    pub folder: Option<PathBuf>,
    /// A folder or a zip, which may not exist yet.
    pub cases: Option<PathBuf>,
    /// Whether it came with the judge or is a crate, and is not from `mine/problems`.
    pub is_ours: bool,
}

/// A crate's `[package.metadata.problem]`, or a folder's `problem.toml`. The reference
/// says what each key means. Its paths start at the problem's folder.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct About {
    pub title: String,
    pub names: Vec<String>,
    pub origin: String,
    pub judges: Vec<String>,
    pub concept: String,
    pub order: Option<u32>,
    pub kind: Kind,
    pub reads: Vec<Read>,
    pub data: Vec<Data>,
    pub inputs: Vec<String>,
    pub compare: Option<Rule>,
    pub other_forms: BTreeMap<String, Vec<String>>,
    pub fixed_input: Option<String>,
    pub solution: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub note_checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub either_layout: bool,
    pub overflow_wraps: bool,
    pub tolerance: Option<Tolerance>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<NonZeroU64>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub not_judged: Option<String>,
    pub missing_cases: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Judge,
    Dialogue,
    Interactive,
}

/// More than none.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

/// A name with no folder, which every system allows.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl Problem {
    /// One with no statement and no cases.
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// A folder with its cases in it, or a zip of cases.
    pub fn at(path: &Path) -> Result<Self> {
        let description = path.join(DESCRIPTION);
        let text =
            if description.is_file() { files::read_text(&description)? } else { String::new() };
        let about: About =
            toml::from_str(&text).with_context(|| description.display().to_string())?;
        let resolved = files::resolve(path)?;
        let name = if path.is_dir() { files::name(&resolved) } else { files::stem(&resolved) };
        let folder = Some(path.to_path_buf());
        let cases = Some(path.to_path_buf());
        Ok(Self { name, about: about.in_folder(path), folder, cases, is_ours: false })
    }

    /// The solution to trust.
    pub fn solution(&self) -> Result<PathBuf> {
        let accepted = self.folder.as_ref().map(|folder| folder.join("submissions/accepted"));
        let accepted = accepted.and_then(|it| files::entries(&it).ok()?.into_iter().next());
        let found = self.about.solution.clone().or(accepted);
        found.with_context(|| format!("{} has no solution to compare with", self.name))
    }
}

impl About {
    pub(crate) fn in_folder(mut self, folder: &Path) -> Self {
        let Self { solution, generator, checker, note_checker, interactor, .. } = &mut self;
        for path in [solution, generator, checker, note_checker, interactor] {
            *path = path.take().map(|path| folder.join(path));
        }
        self
    }
}

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(number).ok().filter(|time| !time.is_zero());
        time.map(Self).ok_or("expected a positive number of seconds, such as 0.5")
    }
}

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let fits = files::portable(&name) == name;
        fits.then_some(Self(name)).ok_or("expected a file's name with no folder, such as input.txt")
    }
}
