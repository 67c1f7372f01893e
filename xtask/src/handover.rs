//! Builds a larger program, and gives it the whole command.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use common::cargo;
use common::text::note;

/// A program of this workspace that can take a command over.
pub struct Program {
    package: &'static str,
    /// What to call it while the user waits.
    description: &'static str,
}

pub const JUDGE: Program =
    Program { package: "judge-cli", description: "the judge, which takes a minute or two" };

pub const BUNDLER: Program =
    Program { package: "bundler", description: "the bundler, which takes about half a minute" };

impl Program {
    /// Runs it with these words. An error means that it could not be built or started.
    pub fn take_over(&self, words: &[OsString]) -> Result<ExitCode> {
        let path = self.build().with_context(|| format!("cannot build {}", self.package))?;
        replace_this_process(Command::new(&path).args(words))
            .with_context(|| format!("cannot start {}", path.display()))
    }

    /// Only Cargo knows whether the program is up to date, so it is asked every time.
    fn build(&self) -> Result<PathBuf> {
        // The program is built from the same sources as this one, and into the same folder.
        let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("Cargo.toml");
        let own_path = env::current_exe()?;
        let target = own_path.ancestors().nth(2).context("xtask is in no target folder")?;

        let mut command = cargo::command();
        command.args(["build", cargo::LIST_ARTIFACTS, "--package", self.package]);
        command.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(target);
        let announce = || note(&cargo::announcement(self.description));
        let artifacts = cargo::stdout_of(&mut command, announce)?;
        cargo::executables(&artifacts).pop().context("Cargo built no program")
    }
}

/// The program keeps this process's id, so it gets every signal that is meant for us.
#[cfg(unix)]
fn replace_this_process(command: &mut Command) -> Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command).into())
}

/// Windows cannot replace a process. It sends Ctrl-C to both, so this one lets that pass,
/// waits, and ends with the program's status.
#[cfg(not(unix))]
fn replace_this_process(command: &mut Command) -> Result<ExitCode> {
    let _signals = crate::signals::Signals::watch()?;
    std::process::exit(command.status()?.code().unwrap_or(2))
}
