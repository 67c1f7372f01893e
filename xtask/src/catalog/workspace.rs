//! The workspace as Cargo describes it: which problems exist, and building them.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// In learning order.
    pub problems: Vec<Problem>,
    pub packages: Vec<Package>,
}

/// A package under `crates/` that has a binary.
pub struct Problem {
    pub name: String,
    pub about: About,
    pub package: Package,
    pub binary: Target,
}

/// The manifest's `[package.metadata.problem]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    pub title: String,
    pub origin: String,
    pub judges: Vec<String>,
    pub concept: String,
    pub order: Option<u32>,
    pub kind: Kind,
    /// Regular expressions for `stress`.
    pub inputs: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Judge,
    Dialogue,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    metadata: serde_json::Value,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: PathBuf,
    kind: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub name: String,
    pub req: String,
    pub features: Vec<String>,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
    /// Absent for an ordinary dependency.
    pub kind: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    executable: PathBuf,
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn load() -> Result<Self> {
        let json = stdout_of(cargo().args(["metadata", "--no-deps", "--format-version=1"]))
            .context("cannot read the workspace")?;
        let metadata: Metadata = serde_json::from_str(&json)?;

        let crates = metadata.workspace_root.join("crates");
        let mut problems = Vec::new();
        for package in &metadata.packages {
            if package.manifest_path.starts_with(&crates) {
                problems.extend(Problem::of(package)?);
            }
        }
        problems
            .sort_by_key(|problem| (problem.about.order.unwrap_or(u32::MAX), problem.name.clone()));
        Ok(Self {
            root: metadata.workspace_root,
            target: metadata.target_directory,
            problems,
            packages: metadata.packages,
        })
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.ok_or_else(|| anyhow!("there is no problem {name:?}; {}", self.suggestion(name)))
    }

    /// Points from a name that is no problem's to the nearest one.
    pub fn suggestion(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let names = self.problems.iter().map(|problem| &problem.name);
        match names
            .min_by_key(|known| (!known.contains(&name), strsim::damerau_levenshtein(known, &name)))
        {
            Some(nearest) => format!("did you mean {nearest}?"),
            None => "add one with `cargo xtask new NAME`".to_string(),
        }
    }

    pub fn fixtures(&self) -> PathBuf {
        self.root.join("fixtures")
    }

    /// `path` as the docs would name it: from the root, if it is in the workspace.
    pub fn short<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }
}

impl Problem {
    fn of(package: &Package) -> Result<Option<Self>> {
        let binaries = package.targets.iter().filter(|target| target.is("bin"));
        let Some(binary) = binaries.min_by_key(|target| target.name != package.name) else {
            return Ok(None);
        };
        let about =
            Option::<About>::deserialize(&package.metadata["problem"]).with_context(|| {
                format!("{}: [package.metadata.problem]", package.manifest_path.display())
            })?;
        Ok(Some(Self {
            name: package.name.clone(),
            about: about.unwrap_or_default(),
            package: package.clone(),
            binary: binary.clone(),
        }))
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}

/// Builds the problems in one go and gives each one's executable.
pub fn build(problems: &[&Problem]) -> Result<Vec<PathBuf>> {
    let mut command = cargo();
    command.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
    for problem in problems {
        command.args(["--package", &problem.name]);
    }
    let messages = stdout_of(&mut command).context("the build failed")?;
    let mut built = executables(&messages);
    let executable = |problem: &&Problem| {
        built
            .remove(&problem.binary.src_path)
            .with_context(|| format!("cargo built no binary for {}", problem.name))
    };
    problems.iter().map(executable).collect()
}

/// The executables in Cargo's JSON messages, by their source file.
pub fn executables(messages: &str) -> HashMap<PathBuf, PathBuf> {
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    artifacts.map(|artifact| (artifact.target.src_path, artifact.executable)).collect()
}

/// The Cargo that started us.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn stdout_of(cargo: &mut Command) -> Result<String> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "see cargo's message above");
    Ok(String::from_utf8(output.stdout)?)
}
