//! Something that can be run, whatever it was made from.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::language::{Advice, Languages};
use crate::process::Sandbox;
use crate::process::{self, Limits, Run};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Us,
    User,
}

pub struct Program {
    pub author: Author,
    /// What its errors may mean.
    pub advice: Vec<Advice>,
    pub(super) words: Vec<OsString>,
    pub(super) environment: Vec<(String, OsString)>,
    /// The path that its messages give for the source, and the one that the user knows.
    pub(super) alias: Option<(PathBuf, PathBuf)>,
    pub(super) home: Home,
}

/// Where a program's files are. The last two are removed with it.
pub(super) enum Home {
    Lasting,
    Temporary(#[expect(dead_code, reason = "kept for its Drop")] TempDir),
    Confined(Sandbox),
}

impl Program {
    pub(super) fn ours(executable: PathBuf, folder: Option<TempDir>) -> Self {
        Self {
            author: Author::Us,
            advice: Vec::new(),
            words: vec![executable.into()],
            environment: Vec::new(),
            alias: None,
            home: folder.map_or(Home::Lasting, Home::Temporary),
        }
    }

    /// The words after `--`, which are run with no shell.
    pub(super) fn command(words: &[OsString], languages: &Languages) -> Self {
        Self {
            author: Author::User,
            advice: languages.advice_for_any(),
            words: words.to_vec(),
            environment: Vec::new(),
            alias: None,
            home: Home::Lasting,
        }
    }

    pub fn invocation(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        command
    }

    /// Runs an invocation of this program, in its cell if it has one.
    pub fn run(&self, invocation: Command, input: File, limits: Limits) -> Result<Run> {
        process::run(invocation, input, limits, self.home.cell())
    }

    /// Its messages, naming the user's file in place of our copy.
    pub fn relabel(&self, messages: &[u8]) -> Vec<u8> {
        let Some((copy, original)) = &self.alias else {
            return messages.to_vec();
        };
        let mut relabelled = Vec::new();
        for chunk in messages.utf8_chunks() {
            relabelled.extend(relabel(chunk.valid(), copy, original).bytes());
            relabelled.extend(chunk.invalid());
        }
        relabelled
    }
}

impl Home {
    pub(super) fn cell(&self) -> Option<&Sandbox> {
        if let Self::Confined(cell) = self { Some(cell) } else { None }
    }
}

pub(super) fn relabel(messages: &str, copy: &Path, original: &Path) -> String {
    messages.replace(&*copy.to_string_lossy(), &original.to_string_lossy())
}
