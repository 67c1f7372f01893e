//! Keeps a program that is not the user's own away from files and the network.
//!
//! It may read the system's folders and what it is said to need, and nothing else.

#[cfg_attr(target_os = "linux", path = "sandbox/landlock.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sandbox/none.rs")]
mod rules;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::Limits;
use crate::system::Process;

/// Something that a confined program can do on this system, though not on a newer Linux.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Nothing is confined.
    Everything,
    /// It can empty any file that the user may write.
    Truncation,
    Tcp,
    /// It can send signals to other processes.
    Signals,
    /// It can connect to Unix sockets that have a path.
    PathSockets,
    Udp,
}

/// The first version of Landlock that closes each gap.
const CLOSED_BY: [(u8, Gap); 5] =
    [(3, Gap::Truncation), (4, Gap::Tcp), (6, Gap::Signals), (9, Gap::PathSockets), (10, Gap::Udp)];

/// The folders and devices that are the system's, and no user's.
const SYSTEM: &str = "/bin /etc /gnu/store /lib /lib32 /lib64 /nix/store /proc /sbin /snap /sys /usr \
    /dev/full /dev/random /dev/urandom /dev/zero";

/// The variables that any program gets. Those after the first two are Windows's.
const VARIABLES: &str = "HOME PATH APPDATA COMSPEC LOCALAPPDATA NUMBER_OF_PROCESSORS PATHEXT \
    PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) SYSTEMDRIVE SYSTEMROOT TEMP TMP USERPROFILE WINDIR";

/// Makes sandboxes, none of which can read another.
pub struct Sandboxes {
    hidden: Vec<PathBuf>,
    home: TempDir,
}

/// What one program needs, beyond what the system gives to all.
pub struct Needs {
    /// Files and folders that it may read.
    pub readable: Vec<PathBuf>,
    /// The names of those of our variables that it gets.
    pub variables: Vec<String>,
}

/// One program's scratch folder, which is all that it may write to.
pub struct Sandbox {
    folder: TempDir,
    rules: rules::Rules,
    variables: Vec<String>,
}

/// What this system cannot keep out.
pub fn gaps() -> Vec<Gap> {
    gaps_in(rules::version())
}

impl Sandboxes {
    /// `hidden` and the user's home stay hidden even if they lie in a folder that is readable.
    pub fn new(hidden: &[&Path]) -> Result<Self> {
        let home = TempDir::new().context("cannot create a temporary folder")?;
        let users_home = env::home_dir();
        let hidden = hidden.iter().copied().chain([home.path()]).chain(users_home.as_deref());
        Ok(Self { hidden: hidden.filter_map(|path| fs::canonicalize(path).ok()).collect(), home })
    }

    /// A new one, which is removed when it is dropped.
    pub fn sandbox(&self, needs: Needs) -> Result<Sandbox> {
        let mut readable = Vec::new();
        for path in SYSTEM.split(' ').map(PathBuf::from).chain(needs.readable) {
            if let Ok(path) = fs::canonicalize(path) {
                add_all_but(&self.hidden, &path, &mut readable);
            }
        }
        let folder = self.private_folder()?;
        let rules = rules::Rules::new(&readable, folder.path()).context("cannot confine")?;
        Ok(Sandbox { folder, rules, variables: needs.variables })
    }

    /// A temporary folder that no confined program can read.
    pub fn private_folder(&self) -> Result<TempDir> {
        TempDir::new_in(self.home.path()).context("cannot create a temporary folder")
    }
}

impl Sandbox {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn spawn(&self, command: &mut Command, limits: Limits) -> io::Result<Process> {
        let allowed: Vec<_> =
            VARIABLES.split(' ').chain(self.variables.iter().map(String::as_str)).collect();
        for (name, _) in env::vars_os() {
            let is_set_for_it = command.get_envs().any(|(own, _)| own == name);
            if !is_set_for_it && !allowed.iter().any(|it| name.eq_ignore_ascii_case(it)) {
                command.env_remove(name);
            }
        }
        self.rules.spawn(command.env("TMPDIR", self.path()), limits)
    }
}

fn gaps_in(version: u8) -> Vec<Gap> {
    if version == 0 {
        return vec![Gap::Everything];
    }
    CLOSED_BY.iter().filter(|(closed, _)| version < *closed).map(|(_, gap)| *gap).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_landlock_leaves_more_open() {
        assert_eq!(gaps_in(0), [Gap::Everything]);
        assert_eq!(gaps_in(2)[..2], [Gap::Truncation, Gap::Tcp]);
        assert_eq!(gaps_in(4), [Gap::Signals, Gap::PathSockets, Gap::Udp]);
        assert_eq!(gaps_in(9), [Gap::Udp]);
        assert_eq!(gaps_in(10), []);
    }
}
