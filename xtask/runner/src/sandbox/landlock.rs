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

use super::{Limits, Process};

/// An older kernel enforces the part of this that it knows.
const WANTED: ABI = ABI::V10;

/// So that printing to a file without end does not fill the disk.
const LARGEST_FILE: u64 = 64 << 20;

pub struct Rules(RulesetCreated);

/// The newest version that closes a gap and that the kernel has, or 0 for none.
pub fn version() -> u8 {
    let has = |abi| -> Result<_> {
        let mut rules = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(abi))?;
        if abi >= ABI::V4 {
            rules = rules.handle_access(AccessNet::from_all(abi))?;
        }
        if abi >= ABI::V6 {
            rules = rules.scope(Scope::from_all(abi))?;
        }
        Ok(rules.create()?)
    };
    let versions = [ABI::V10, ABI::V9, ABI::V6, ABI::V4, ABI::V3, ABI::V1];
    versions.into_iter().find(|&abi| has(abi).is_ok()).map_or(0, |abi| abi as u8)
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
    pub fn spawn(&self, command: &mut Command, limits: Limits) -> io::Result<Process> {
        let rules = self.0.try_clone()?;
        let confined = || {
            rules.restrict_self().map_err(io::Error::other)?;
            Process::spawn(command, limits)
        };
        let process =
            thread::scope(|scope| scope.spawn(confined).join().expect("it cannot panic"))?;
        let limit = Rlimit { current: Some(LARGEST_FILE), maximum: Some(LARGEST_FILE) };
        let _ = prlimit(Pid::from_raw(process.id().cast_signed()), Resource::Fsize, limit);
        Ok(process)
    }
}
