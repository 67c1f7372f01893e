//! Calls a checker as Kattis calls an output validator.

use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::excerpt::{self, Text};
use super::feed::{self, Layout};
use crate::catalog::cases::Case;
use crate::files;
use crate::process::Limits;
use crate::submission::Program;

/// The most times that a checker may have the program run on one case.
const MAX_PASSES: usize = 500;

/// A checker that takes longer over one output has hung.
const LIMITS: Limits = Limits { time: Duration::from_secs(10), ..Limits::HELPER };

/// One checker's work on one case, over all its passes.
pub struct Checking<'a> {
    checker: &'a Program,
    folder: TempDir,
    passes: usize,
}

pub enum Reply {
    Accepted,
    Noted(String),
    Rejected(String),
    /// Run the program again, on this file.
    Again(PathBuf),
}

impl<'a> Checking<'a> {
    /// With no input and no answer.
    pub fn new(checker: &'a Program) -> Result<Self> {
        let folder = TempDir::new().context("cannot create a temporary folder")?;
        fs_err::create_dir_all(&folder.path().join("feedback"))?;
        for name in ["input", "answer"] {
            fs_err::write(&folder.path().join(name), "")?;
        }
        Ok(Self { checker, folder, passes: 0 })
    }

    pub fn about(checker: &'a Program, case: &Case) -> Result<Self> {
        let checking = Self::new(checker)?;
        for (name, source) in [("input", Some(&case.input)), ("answer", case.stdout.as_ref())] {
            if let Some(source) = source {
                let copy = File::create(checking.folder.path().join(name))?;
                feed::tidy(files::open(source)?, copy, Layout::AsStored)
                    .with_context(|| files::cannot("read", source))?;
            }
        }
        Ok(checking)
    }

    /// A file in the feedback folder.
    pub fn feedback(&self, name: &str) -> PathBuf {
        self.folder.path().join("feedback").join(name)
    }

    /// Shows the checker what the program printed.
    pub fn show(&mut self, output: &mut dyn Text) -> Result<Reply> {
        let [input, answer] = ["input", "answer"].map(|name| self.folder.path().join(name));
        let mut feedback = self.folder.path().join("feedback").into_os_string();
        feedback.push(MAIN_SEPARATOR_STR);
        let mut invocation = self.checker.invocation();
        invocation.args([&input, &answer]).arg(feedback);
        output.rewind()?;
        let mut run = self.checker.run(invocation, feed::of(output)?, LIMITS)?;

        let [for_judge, for_team] =
            ["judgemessage.txt", "teammessage.txt"].map(|name| message(&self.feedback(name)));
        let next = self.feedback("nextpass.in");
        Ok(match run.ending {
            runner::Ending::Exited(42) if next.exists() => {
                self.passes += 1;
                ensure!(
                    self.passes < MAX_PASSES,
                    "the checker asked for more than {MAX_PASSES} passes"
                );
                fs::rename(&next, &input).with_context(|| files::cannot("read", &next))?;
                Reply::Again(input)
            }
            runner::Ending::Exited(42) => for_team.map_or(Reply::Accepted, Reply::Noted),
            runner::Ending::Exited(43) => {
                let mut said: Vec<_> = for_team.into_iter().chain(for_judge).collect();
                said.dedup();
                Reply::Rejected(said.join("\n"))
            }
            _ => {
                let stderr = self.checker.relabel(&excerpt::head_and_tail(&mut run.stderr)?);
                let stderr = String::from_utf8_lossy(&stderr);
                bail!(
                    "the checker {}; it must exit with 42 to accept or 43 to reject\n{stderr}",
                    run.ending
                )
            }
        })
    }
}

fn message(path: &Path) -> Option<String> {
    let bytes = excerpt::read(&mut File::open(path).ok()?, 0, 2000).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_string()).filter(|text| !text.is_empty())
}
