//! Keeps a program that is not the user's own away from files and the network.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
use landlock as rules;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::system::Process;
pub use rules::protection;

/// How much this system can keep out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Protection {
    Full,
    /// A kernel before 6.7 cannot stop TCP.
    FilesOnly,
    None,
}

/// What all confined programs may read.
pub struct Sandboxes {
    readable: Vec<PathBuf>,
    /// Holds the cells, and is hidden so that none can read another.
    cells: TempDir,
}

/// One program's scratch folder, which is all that it may write to.
pub struct Sandbox {
    folder: TempDir,
    rules: rules::Rules,
}

impl Sandboxes {
    /// Everything is readable but `hidden`. `shown` may lie within that.
    pub fn new(hidden: &[&Path], shown: &Path) -> Result<Self> {
        let cells = TempDir::new().context("cannot create a temporary folder")?;
        let hidden = hidden.iter().copied().chain([cells.path()]);
        let hidden = hidden.map(fs::canonicalize).filter_map(Result::ok).collect::<Vec<_>>();
        let mut readable = vec![shown.to_path_buf()];
        add_all_but(&hidden, Path::new("/"), &mut readable);
        Ok(Self { readable, cells })
    }

    pub fn cell(&self) -> Result<Sandbox> {
        let place = self.cells.path();
        let folder =
            TempDir::new_in(place).with_context(|| format!("cannot write {}", place.display()))?;
        let rules = rules::Rules::new(&self.readable, folder.path()).context("cannot confine")?;
        Ok(Sandbox { folder, rules })
    }
}

impl Sandbox {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Process> {
        if command.get_current_dir().is_none() {
            command.current_dir(self.path());
        }
        self.rules.spawn(command.env("TMPDIR", self.path()))
    }
}

/// Rules can only allow, so hiding a folder means allowing all that lies beside
/// the way to it. A link is left out, since what it leads to has its own turn.
fn add_all_but(hidden: &[PathBuf], path: &Path, readable: &mut Vec<PathBuf>) {
    if path.is_symlink() || hidden.iter().any(|hidden| hidden == path) {
        return;
    }
    if !hidden.iter().any(|hidden| hidden.starts_with(path)) {
        return readable.push(path.to_path_buf());
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        add_all_but(hidden, &entry.path(), readable);
    }
}

#[cfg(not(target_os = "linux"))]
#[allow(clippy::unused_self, clippy::unnecessary_wraps)] // It mirrors `landlock.rs`.
mod rules {
    use super::{Command, Path, PathBuf, Process, Protection, Result, io};

    pub struct Rules;

    pub fn protection() -> Protection {
        Protection::None
    }

    impl Rules {
        pub fn new(_readable: &[PathBuf], _writable: &Path) -> Result<Self> {
            Ok(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
            Process::spawn(command)
        }
    }
}
