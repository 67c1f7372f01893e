//! Where the project's folders are, and which of them no command may write to.

use std::env;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// What is written by hand, and so never by a command's `-o`.
const HAND_WRITTEN: [&str; 6] =
    ["crates", "xtask", "fixtures", "Cargo.toml", "Cargo.lock", "README.md"];

/// A copy of the project.
pub struct Checkout {
    /// The folder that holds `crates`.
    pub root: PathBuf,
    /// Where Cargo builds.
    pub target: PathBuf,
}

impl Checkout {
    /// The checkout that the folder `here` is in.
    pub fn around(here: &Path) -> Result<Self> {
        let is_root =
            |folder: &&Path| folder.join("crates").is_dir() && folder.join("Cargo.toml").is_file();
        let root =
            here.ancestors().find(is_root).context("run this inside the project's folder")?;
        let target =
            ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].into_iter().find_map(env::var_os);
        let target = target.map_or(root.join("target"), |target| here.join(target));
        Ok(Self { root: root.into(), target })
    }

    /// A folder for files of the judge's that can always be made again.
    pub fn cache(&self, name: &str) -> PathBuf {
        self.target.join("judge").join(name)
    }
}

/// Refuses an output path that would land on the project's sources or on the user's work.
pub fn refuse_hand_written(output: &Path, root: &Path, mine: &Path) -> Result<()> {
    let resolved = resolve(output)?;
    for place in HAND_WRITTEN.iter().map(|name| root.join(name)).chain([mine.into()]) {
        ensure!(
            !resolved.starts_with(resolve(&place)?),
            "{} would overwrite or add to {}; give -o another place",
            output.display(),
            place.file_name().unwrap_or_default().display()
        );
    }
    Ok(())
}

/// Where a path leads once links are followed, even if its end does not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    let absolute =
        path::absolute(path).with_context(|| format!("cannot find {}", path.display()))?;
    for part in absolute.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if resolved.is_absolute() {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}
