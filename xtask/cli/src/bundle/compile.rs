//! Compiles a bundle with nothing of the workspace beside it, as a judge does.

use std::env;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, bail};
use bundler::Bundle;
use judge::Judge;
use judge::program::Program;
use judge::program::cargo::Artifact;
use tempfile::TempDir;

use crate::terminal;

const FILE: &str = "submission.rs";

/// Has the compiler check the file, which is quicker than building it.
pub fn verify(judge: &Judge, bundle: &Bundle) -> Result<()> {
    let folder = folder_with(bundle, judge)?;
    match &bundle.rand {
        Some(rand) => finish(bundle, &mut cargo(judge, bundle, rand, folder.path(), "check")?)?,
        None => finish(bundle, rustc(folder.path(), None)?.arg("--emit=metadata"))?,
    };
    Ok(())
}

/// Builds the file. One that needs rand always takes the workspace's compiler.
pub fn build(judge: &Judge, bundle: &Bundle, compiler: Option<&Path>) -> Result<Program> {
    let folder = folder_with(bundle, judge)?;
    let executable = if let Some(rand) = &bundle.rand {
        let messages = finish(bundle, &mut cargo(judge, bundle, rand, folder.path(), "build")?)?;
        Artifact::all(&messages)
            .into_iter()
            .find_map(|built| built.executable)
            .context("cargo built no binary")?
    } else {
        finish(bundle, rustc(folder.path(), compiler)?.arg("-O"))?;
        folder.path().join(FILE).with_extension(env::consts::EXE_EXTENSION)
    };
    Ok(Program::executable(judge, &executable, Some(folder)))
}

/// A new folder that holds the bundle and nothing else.
fn folder_with(bundle: &Bundle, judge: &Judge) -> Result<TempDir> {
    let folder = judge.catalog.scratch()?;
    fs_err::write(folder.path().join(FILE), &bundle.text)?;
    Ok(folder)
}

fn rustc(folder: &Path, compiler: Option<&Path>) -> Result<Command> {
    let mut command = Command::new(match compiler {
        // A bare name is looked up on PATH; any other path starts where the user stands.
        Some(path) if path.components().count() > 1 => path::absolute(path)?,
        Some(name) => name.to_path_buf(),
        None => env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
    });
    command.args(["--edition", "2021", "--error-format=short", FILE]).current_dir(folder);
    Ok(command)
}

fn cargo(
    judge: &Judge,
    bundle: &Bundle,
    rand: &str,
    project: &Path,
    action: &str,
) -> Result<Command> {
    let name = &bundle.name;
    let tables = format!("[[bin]]\nname = {name:?}\npath = {FILE:?}\n[dependencies]\n{rand}\n");
    let mut command = judge.side_project(project, name, &tables, action)?;
    command.args(["--quiet", "--color=never", "--message-format=json-diagnostic-short"]);
    Ok(command)
}

/// Runs a compiler and gives its stdout. Its messages name the original files.
fn finish(bundle: &Bundle, compiler: &mut Command) -> Result<String> {
    let output = compiler
        .output()
        .with_context(|| format!("cannot start `{}`", compiler.get_program().display()))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let messages: Vec<_> = stderr
        .lines()
        .map(|line| relocate(bundle, line).unwrap_or_else(|| line.to_string()))
        .collect();
    if !output.status.success() {
        bail!("{} does not compile as one file:\n{}", bundle.name, messages.join("\n"));
    }
    terminal::note(&messages.join("\n"));
    Ok(String::from_utf8(output.stdout)?)
}

/// Rewrites `submission.rs:LINE:COLUMN: message`.
fn relocate(bundle: &Bundle, message: &str) -> Option<String> {
    let [FILE, line, _, rest] = message.splitn(4, ':').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(format!("{}:{rest}", bundle.source_of(line.parse().ok()?)?))
}
