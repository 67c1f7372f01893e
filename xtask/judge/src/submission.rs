//! Makes a runnable program, or a compile error, of whatever is to be judged.

mod adapter;
mod cache;
mod cargo;
pub mod language;
mod program;
mod source;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail};

use crate::bundle;
use crate::catalog::problem::Problem;
use crate::catalog::workspace::Workspace;
pub use cache::fingerprint;
use language::Languages;
pub use program::{Author, Program};
pub use source::CompileError;

/// What the user asked to have judged.
pub enum Submission {
    Ours,
    Bundle { rustc: Option<PathBuf> },
    Command(Vec<OsString>),
    File(PathBuf),
}

/// A compile error is the submission's fault. Any other error is not.
pub type Built = Result<Program, CompileError>;

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub languages: Languages,
    /// The compiler's arguments for the outside crates, once they are built.
    crates: Mutex<Option<Vec<OsString>>>,
    /// What each `locate` command has printed.
    located: Mutex<BTreeMap<Vec<String>, Vec<String>>>,
}

impl Submission {
    pub fn author(&self) -> Author {
        match self {
            Self::Ours | Self::Bundle { .. } => Author::Us,
            Self::Command(_) | Self::File(_) => Author::User,
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        let languages = Languages::load(&workspace.mine().join("languages.toml"))?;
        Ok(Self { workspace, languages, crates: Mutex::default(), located: Mutex::default() })
    }

    /// One program for each problem. A user's submission is for one problem only.
    pub fn build(
        &self,
        submission: &Submission,
        problems: &[&Problem],
        jobs: NonZeroUsize,
    ) -> Result<Vec<Built>> {
        Ok(match submission {
            Submission::Ours => self.ours(problems)?.into_iter().map(Ok).collect(),
            Submission::Bundle { rustc } => {
                let compiled = bundle::build(self.workspace, problems, rustc.as_deref(), jobs)?;
                compiled
                    .into_iter()
                    .map(|one| Ok(Program::ours(one.executable, Some(one.folder))))
                    .collect()
            }
            Submission::Command(words) => vec![Ok(Program::command(words, &self.languages))],
            Submission::File(path) => vec![self.file(path)?],
        })
    }

    /// A checker, generator or reference, which is no use unless it compiles.
    pub fn helper(&self, path: &Path) -> Result<Program> {
        match self.file(path)? {
            Ok(program) => Ok(program),
            Err(error) => bail!("{} does not compile:\n{}", path.display(), error.messages),
        }
    }
}
