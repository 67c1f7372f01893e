//! Where there is no Landlock, nothing is confined.
#![allow(clippy::unused_self, clippy::unnecessary_wraps)] // It mirrors `landlock.rs`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Limits, Process};

pub struct Rules;

pub fn version() -> u8 {
    0
}

impl Rules {
    pub fn new(_readable: &[PathBuf], _writable: &Path) -> Result<Self> {
        Ok(Self)
    }

    pub fn spawn(&self, command: &mut Command, limits: Limits) -> io::Result<Process> {
        Process::spawn(command, limits)
    }
}
