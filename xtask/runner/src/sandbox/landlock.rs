//! Confinement on Linux.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::{Process, Protection};

/// An older kernel enforces the part of this that it knows.
const WANTED: ABI = ABI::V6;

/// So that printing to a file without end does not fill the disk.
const LARGEST_FILE: u64 = 64 << 20;

pub struct Rules(RulesetCreated);

pub fn protection() -> Protection {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if required().handle_access(AccessNet::from_all(ABI::V4)).and_then(Ruleset::create).is_ok() {
        Protection::Full
    } else if required()
        .handle_access(AccessFs::from_all(ABI::V1))
        .and_then(Ruleset::create)
        .is_ok()
    {
        Protection::FilesOnly
    } else {
        Protection::None
    }
}

impl Rules {
    pub fn new(readable: &[PathBuf], writable: &Path) -> Result<Self> {
        let rules = Ruleset::default()
            .handle_access(AccessFs::from_all(WANTED))?
            .handle_access(AccessNet::from_all(WANTED))?
            .scope(Scope::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules(
                [writable, Path::new("/dev/null")],
                AccessFs::from_all(WANTED),
            ))?;
        Ok(Self(rules))
    }

    /// Landlock binds a thread and what it starts, so a thread is given up for it.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
        let rules = self.0.try_clone()?;
        let confined = || {
            rules.restrict_self().map_err(io::Error::other)?;
            Process::spawn(command)
        };
        let process =
            thread::scope(|scope| scope.spawn(confined).join().expect("it cannot panic"))?;
        let limit = Rlimit { current: Some(LARGEST_FILE), maximum: Some(LARGEST_FILE) };
        let _ = prlimit(Pid::from_raw(process.id().cast_signed()), Resource::Fsize, limit);
        Ok(process)
    }
}
