//! What `cargo metadata` says of a package.

use std::path::PathBuf;

use serde::Deserialize;

/// A member of the workspace.
#[derive(Clone, Deserialize)]
pub struct Package {
    /// As its manifest has it.
    pub name: String,
    pub(crate) manifest_path: PathBuf,
    pub(crate) targets: Vec<Target>,
    pub(crate) dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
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

impl Package {
    /// The binary named like the package or, failing that, its first.
    pub(crate) fn binary(&self) -> Option<&Target> {
        let binaries = self.targets.iter().filter(|target| target.is(TargetKind::Bin));
        binaries.min_by_key(|target| target.name != self.name)
    }
}

impl Target {
    pub fn is(&self, kind: TargetKind) -> bool {
        self.kind.contains(&kind)
    }
}
