//! What `cargo metadata` says of a package.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub metadata: serde_json::Value,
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

/// Something that `cargo build` made.
#[derive(Deserialize)]
pub struct Artifact {
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
}

impl Artifact {
    /// Those in Cargo's JSON messages.
    pub fn all(messages: &str) -> Vec<Self> {
        messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }
}

impl Package {
    pub fn folder(&self) -> PathBuf {
        self.manifest_path.with_file_name("")
    }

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
