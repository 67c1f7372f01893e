//! What `cargo metadata` says of a workspace.

use std::path::{self, Path, PathBuf};

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Workspace {
    workspace_root: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: PathBuf,
    kind: Vec<TargetKind>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TargetKind {
    Bin,
    Lib,
    CustomBuild,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub req: String,
    pub features: Vec<String>,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
    /// Absent for an ordinary dependency.
    pub kind: Option<String>,
}

impl Workspace {
    /// As a message names it.
    pub fn short<'a>(&self, path: &'a Path) -> path::Display<'a> {
        path.strip_prefix(&self.workspace_root).unwrap_or(path).display()
    }
}

impl Package {
    /// The binary named like the package or, failing that, its first.
    pub fn binary(&self) -> Option<&Target> {
        let binaries = self.targets.iter().filter(|target| target.is(TargetKind::Bin));
        binaries.min_by_key(|target| target.name != self.name)
    }
}

impl Target {
    pub fn is(&self, kind: TargetKind) -> bool {
        self.kind.contains(&kind)
    }
}
