//! A problem, as its manifest describes it.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::package::{Package, Target};

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub about: About,
    /// `None` for a problem that is only a folder of cases, or a generator.
    pub package: Option<Package>,
}

/// The manifest's `[package.metadata.problem]`. Its paths start at the crate.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct About {
    pub title: String,
    pub origin: String,
    pub judges: Vec<String>,
    pub concept: String,
    pub order: Option<u32>,
    pub kind: Kind,
    /// Regular expressions for `stress`.
    pub inputs: Vec<String>,
    pub generator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// A checker that is asked only about a miss, and may make it a note.
    pub note_checker: Option<PathBuf>,
    /// Whether a program may expect the input's words one a line.
    pub either_layout: bool,
    pub tolerance: Option<Tolerance>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<NonZeroU64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Judge,
    Dialogue,
}

/// By how much two numbers may differ, absolutely or relatively.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

/// More than none.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl Problem {
    /// A package is a problem if it has a binary, or says that it is one.
    pub fn of(package: &Package) -> Result<Option<Self>> {
        let description = &package.metadata["problem"];
        if package.binary().is_none() && description.is_null() {
            return Ok(None);
        }
        let about = Option::<About>::deserialize(description).with_context(|| {
            format!("{}: [package.metadata.problem]", package.manifest_path.display())
        })?;
        let mut about = about.unwrap_or_default();
        for path in [&mut about.generator, &mut about.checker, &mut about.note_checker] {
            *path = path.take().map(|path| package.folder().join(path));
        }
        Ok(Some(Self { name: package.name.clone(), about, package: Some(package.clone()) }))
    }

    /// One that the workspace does not know.
    pub fn outside(name: String) -> Self {
        Self { name, about: About::default(), package: None }
    }

    /// Our own solution.
    pub fn solution(&self) -> Result<(&Package, &Target)> {
        let found = self.package.as_ref().and_then(|package| Some((package, package.binary()?)));
        found
            .with_context(|| format!("{} has no solution of ours; name a file of yours", self.name))
    }

    /// Whether a file or folder of this name is meant for it, as `SpecialDay` is.
    pub fn is_named(&self, name: &str) -> bool {
        let letters = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        letters(name) == letters(&self.name)
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let fits = number.is_finite() && number >= 0.0;
        fits.then_some(Self(number)).ok_or("expected a tolerance of 0 or more, such as 1e-6")
    }
}

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(number).ok().filter(|time| !time.is_zero());
        time.map(Self).ok_or("expected a positive number of seconds, such as 0.5")
    }
}
