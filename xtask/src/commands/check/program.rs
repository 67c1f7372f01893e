//! What gets run on a problem's cases.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::Options;
use crate::bundle;
use crate::catalog::fixtures::Case;
use crate::catalog::workspace::{self, Problem, Workspace};
use crate::process;

pub enum Program<'a> {
    Built(PathBuf),
    Bundled(bundle::Compiled),
    /// The words after `--`.
    Theirs(&'a [OsString]),
}

impl<'a> Program<'a> {
    /// Builds what needs building, and gives one program for each problem.
    pub fn prepare(
        workspace: &Workspace,
        problems: &[&Problem],
        options: &'a Options,
    ) -> Result<Vec<Self>> {
        Ok(if !options.command.is_empty() {
            problems.iter().map(|_| Self::Theirs(&options.command)).collect()
        } else if options.bundled {
            let compiled =
                bundle::build(workspace, problems, options.rustc.as_deref(), options.jobs())?;
            compiled.into_iter().map(Self::Bundled).collect()
        } else {
            workspace::build(problems)?.into_iter().map(Self::Built).collect()
        })
    }

    /// The command for this case, or `None` if the case is to be skipped.
    pub fn command(&self, case: &Case) -> Option<Command> {
        let mut command = match self {
            Self::Built(executable) => process::our_command(executable),
            Self::Bundled(compiled) => process::our_command(&compiled.executable),
            Self::Theirs(words) => return case.is_clean().then(|| process::their_command(words)),
        };
        if let Some((arguments, folder)) = case.arguments.as_ref().zip(case.input.parent()) {
            // So that an argument can name a file that lies beside the case.
            command.args(arguments).current_dir(folder);
        }
        Some(command)
    }
}
