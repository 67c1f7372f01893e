//! Kattis problem packages, in the legacy format and in 2025-09.
//!
//! Real packages mix the two, so every key is read whichever version is named. What
//! could change a verdict and is not supported is an error.

mod yaml;

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use answers::{Comparison, Rule, Tolerance};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use crate::problem::Seconds;
use yaml::Words;

pub const DESCRIPTION: &str = "problem.yaml";

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];

const KINDS: [&str; 7] =
    ["pass-fail", "scoring", "score", "interactive", "multi-pass", "custom", "default"];

/// Keys that say nothing about a verdict.
const HARMLESS: [&str; 15] = [
    "allow_file_writing",
    "author",
    "credits",
    "embargo_until",
    "grading",
    "keywords",
    "license",
    "name",
    "rights_owner",
    "scoring",
    "short-name",
    "source",
    "source_url",
    "uuid",
    "version",
];

/// The keys under `limits` that we read, and then those that are for other programs than a solution.
const LIMITS: [&str; 14] = [
    "time_limit",
    "memory",
    "output",
    "code",
    "compilation_memory",
    "compilation_time",
    "time_multiplier",
    "time_multipliers",
    "time_resolution",
    "time_safety_margin",
    "validation_memory",
    "validation_output",
    "validation_passes",
    "validation_time",
];

/// Folders that change how a submission is judged.
const UNSUPPORTED: [(&str, &str); 3] = [
    ("include", "adds files to each submission"),
    ("graders", "has graders of its own"),
    ("static_validator", "judges the source itself"),
];

pub struct Package {
    pub data: PathBuf,
    /// All must accept. For an interactive problem there is one.
    pub validators: Vec<PathBuf>,
    pub is_interactive: bool,
    pub is_scoring: bool,
    pub limits: Limits,
    pub unknown_limits: Vec<String>,
    flags: Vec<String>,
}

/// What a Kattis package adds to a case.
#[derive(Clone, Default)]
pub struct Extras {
    pub arguments: Vec<String>,
    /// Copied to where the program runs.
    pub files: Option<PathBuf>,
    pub validator_arguments: Vec<String>,
    pub comparison: Option<Comparison>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub time_limit: Option<Seconds>,
    pub memory: Option<NonZeroU64>,
    pub output: Option<NonZeroU64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Description {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    validator_flags: Words,
    languages: Words,
    limits: Option<Limits>,
    #[serde(flatten)]
    others: BTreeMap<String, serde_norway::Value>,
}

/// A `testdata.yaml`, a `test_group.yaml` or a `CASE.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    args: Option<Words>,
    grader_flags: Words,
}

impl Package {
    /// The package that `folder` is, or in whose `data` it lies.
    pub fn around(folder: &Path) -> Result<Option<Self>> {
        let resolved = files::resolve(folder)?;
        let above = resolved.ancestors().filter(|it| it.ends_with("data")).filter_map(Path::parent);
        let root = [folder].into_iter().chain(above).find(|it| it.join(DESCRIPTION).is_file());
        root.map(Self::read).transpose()
    }

    fn read(root: &Path) -> Result<Self> {
        let path = root.join(DESCRIPTION);
        let description: Description = yaml::read(&path)?;
        if let Some(what) = description.unsupported() {
            bail!("{} {what}, which we do not support", path.display());
        }
        let whole: serde_norway::Value = yaml::read(&path)?;
        let limits = whole["limits"].as_mapping().into_iter().flat_map(|it| it.keys());
        let mut unknown_limits: Vec<_> =
            limits.filter_map(|key| key.as_str().map(String::from)).collect();
        unknown_limits.retain(|key| !LIMITS.contains(&key.as_str()));
        for (folder, what) in UNSUPPORTED {
            let is_there = files::entries(&root.join(folder)).is_ok_and(|it| !it.is_empty());
            ensure!(!is_there, "{} {what}, which we do not support", root.join(folder).display());
        }
        Ok(Self {
            data: root.join("data"),
            validators: description.validators(root)?,
            is_interactive: description.is("interactive"),
            is_scoring: description.is("scoring") || description.is("score"),
            limits: description
                .limits
                .unwrap_or_default()
                .with_time_from(&root.join(".timelimit"))?,
            flags: description.validator_flags.0,
            unknown_limits,
        })
    }

    /// The arguments and files of the case with this input, and of the groups above it.
    pub fn extras(&self, input: &Path) -> Result<Extras> {
        let home = files::resolve(&input.with_file_name(""))?;
        let data = files::resolve(&self.data)?;
        let folders = home.ancestors().take_while(|folder| folder.starts_with(&data));
        let groups = folders
            .flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|it| folder.join(it)));
        let (mut flags, mut arguments) = (None, None);
        for path in
            [input.with_extension("yaml")].into_iter().chain(groups).filter(|it| it.is_file())
        {
            let group: Group = yaml::read(&path)?;
            let is_lenient = |flag: &&String| {
                ["accept_if_any_accepted", "always_accept"].contains(&flag.as_str())
            };
            if let Some(flag) = group.grader_flags.0.iter().find(is_lenient)
                && !self.is_scoring
            {
                bail!("{} has the grader flag {flag}, which we do not support", path.display());
            }
            (flags, arguments) = (flags.or(group.output_validator_args), arguments.or(group.args));
        }
        let validator_arguments = [self.flags.clone(), flags.unwrap_or_default().0].concat();
        let comparison =
            self.validators.is_empty().then(|| default_validator(&validator_arguments));
        Ok(Extras {
            arguments: arguments.unwrap_or_default().0,
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
            validator_arguments,
            comparison: comparison
                .transpose()
                .with_context(|| format!("the validator's arguments for {}", input.display()))?,
        })
    }
}

impl Description {
    /// The legacy format says some of this under `validation`.
    fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kind.0.iter().chain(&self.validation.0).map(String::as_str)
    }

    fn is(&self, wanted: &str) -> bool {
        self.kinds().any(|kind| kind == wanted)
    }

    /// Follows the file's name in a message.
    fn unsupported(&self) -> Option<String> {
        let version = self.problem_format_version.as_deref();
        if let Some(version) = version.filter(|it| !VERSIONS.contains(it)) {
            Some(format!("has the format {version}"))
        } else if let Some(kind) = self.kinds().find(|kind| !KINDS.contains(kind)) {
            Some(format!("is of the type {kind}"))
        } else if self.is("interactive") && self.is("multi-pass") {
            Some("is both interactive and multi-pass".into())
        } else if let Some(key) = self.others.keys().find(|key| !HARMLESS.contains(&key.as_str())) {
            Some(format!("has the key `{key}`"))
        } else if self.languages.0.iter().any(|language| language != "all") {
            Some("allows only some `languages`".into())
        } else {
            None
        }
    }

    /// In the legacy format they count only if they are asked for.
    fn validators(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let is_legacy =
            self.problem_format_version.as_ref().is_none_or(|it| it.starts_with("legacy"));
        let needs_one = self.is("custom") || self.is("interactive") || self.is("multi-pass");
        let new = root.join("output_validator");
        let old = root.join("output_validators");
        let validators = if new.exists() && !self.is("default") {
            vec![new]
        } else if old.exists() && (needs_one || !(is_legacy || self.is("default"))) {
            files::entries(&old)?
        } else {
            Vec::new()
        };
        ensure!(
            !needs_one || !validators.is_empty(),
            "{} asks for a validator, but the package has none",
            root.join(DESCRIPTION).display()
        );
        ensure!(
            !self.is("interactive") || validators.len() == 1,
            "{} holds more than one interactor",
            old.display()
        );
        Ok(validators)
    }
}

impl Limits {
    /// Older packages keep their time limit in a file of its own.
    fn with_time_from(mut self, path: &Path) -> Result<Self> {
        if self.time_limit.is_none() && path.is_file() {
            let seconds = files::read_text(path)?.trim().parse().unwrap_or(f64::NAN);
            let limit = Seconds::try_from(seconds);
            self.time_limit = Some(limit.map_err(|why| anyhow!("{}: {why}", path.display()))?);
        }
        Ok(self)
    }
}

fn default_validator(arguments: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison::new(Rule::Kattis, None);
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let mut figure = || {
            let number = words.next().and_then(|figure| figure.parse::<f64>().ok());
            number
                .and_then(|it| Tolerance::try_from(it).ok())
                .with_context(|| format!("{word} needs a number after it"))
        };
        match word.as_str() {
            "case_sensitive" => comparison.heeds_case = true,
            "space_change_sensitive" => comparison.heeds_spacing = true,
            "float_tolerance" => comparison.tolerance = Some(figure()?),
            "float_absolute_tolerance" => {
                comparison.tolerance.get_or_insert_default().absolute = figure()?.absolute;
            }
            "float_relative_tolerance" => {
                comparison.tolerance.get_or_insert_default().relative = figure()?.relative;
            }
            _ => bail!("the default validator has no argument `{word}`"),
        }
    }
    Ok(comparison)
}
