//! Compiles a bundle with nothing of the workspace beside it, as a judge does.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use common::cargo;
use common::text::note;
use tempfile::TempDir;

use crate::assemble::Bundle;
use crate::problems::Problems;

const FILE: &str = "submission.rs";

impl Problems {
    /// Has the compiler check the file, which is quicker than building it.
    pub(crate) fn verify(&self, bundle: &Bundle) -> Result<()> {
        let folder = self.folder_with(bundle)?;
        match &bundle.rand {
            Some(rand) => self.run_cargo(bundle, rand, folder.path(), "check").map(drop),
            None => run_rustc(bundle, folder.path(), None, "--emit=metadata"),
        }
    }

    /// Builds the file, and gives the program with a folder that must outlive its runs.
    /// A bundle that needs rand always takes the workspace's compiler.
    pub fn build(&self, bundle: &Bundle, compiler: Option<&Path>) -> Result<(PathBuf, TempDir)> {
        let folder = self.folder_with(bundle)?;
        let executable = if let Some(rand) = &bundle.rand {
            let artifacts = self.run_cargo(bundle, rand, folder.path(), "build")?;
            cargo::executables(&artifacts).pop().context("cargo built no binary")?
        } else {
            run_rustc(bundle, folder.path(), compiler, "-O")?;
            folder.path().join(FILE).with_extension(env::consts::EXE_EXTENSION)
        };
        Ok((executable, folder))
    }

    /// A new folder that holds the bundle and nothing else.
    fn folder_with(&self, bundle: &Bundle) -> Result<TempDir> {
        let scratch = self.checkout.cache("scratch");
        fs_err::create_dir_all(&scratch)?;
        let folder = TempDir::new_in(scratch)?;
        fs_err::write(folder.path().join(FILE), &bundle.text)?;
        Ok(folder)
    }

    /// Gives Cargo's list of what it made.
    fn run_cargo(
        &self,
        bundle: &Bundle,
        rand: &str,
        folder: &Path,
        action: &str,
    ) -> Result<String> {
        let name = &bundle.name;
        let tables = format!("[[bin]]\nname = {name:?}\npath = {FILE:?}\n[dependencies]\n{rand}\n");
        cargo::write_project(folder, name, &tables, &self.checkout.root)?;
        let mut command = cargo::release(action, folder);
        command.arg("--message-format=json-diagnostic-short");
        command.arg("--target-dir").arg(self.checkout.cache("crates"));
        let report = cargo::run(&mut command, || {
            note(&format!("Compiling {name} as one file. The first time, this builds rand too."));
        })?;
        report_messages(bundle, report.has_succeeded, &report.messages)?;
        Ok(report.stdout)
    }
}

fn run_rustc(bundle: &Bundle, folder: &Path, compiler: Option<&Path>, flag: &str) -> Result<()> {
    let mut command = Command::new(match compiler {
        // A bare name is looked up on PATH; any other path starts where the user stands.
        Some(path) if path.components().count() > 1 => path::absolute(path)?,
        Some(name) => name.to_path_buf(),
        None => env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
    });
    command.args(["--edition", "2021", "--error-format=short", FILE, flag]).current_dir(folder);
    let output = command
        .output()
        .with_context(|| format!("cannot start `{}`", command.get_program().display()))?;
    report_messages(bundle, output.status.success(), &String::from_utf8_lossy(&output.stderr))
}

/// Shows a compiler's warnings, or fails with its errors. Both name the original files.
fn report_messages(bundle: &Bundle, has_compiled: bool, messages: &str) -> Result<()> {
    let lines = messages.lines().map(|line| relocate(bundle, line).unwrap_or(line.to_string()));
    let messages = lines.collect::<Vec<_>>().join("\n");
    ensure!(has_compiled, "{} does not compile as one file:\n{messages}", bundle.name);
    note(&messages);
    Ok(())
}

/// Rewrites `submission.rs:LINE:COLUMN: message`.
fn relocate(bundle: &Bundle, message: &str) -> Option<String> {
    let [FILE, line, _, rest] = message.splitn(4, ':').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(format!("{}:{rest}", bundle.source_of(line.parse().ok()?)?))
}
