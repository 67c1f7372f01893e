//! Compiles a bundle with nothing of the workspace beside it, as a judge does.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::assemble::Bundle;
use crate::terminal;
use crate::workspace::{self, Workspace};

const FILE: &str = "submission.rs";

pub struct Compiled {
    pub executable: PathBuf,
    /// Holds the executable until this is dropped.
    _folder: Option<TempDir>,
}

/// Has the compiler check the file, which is quicker than building it.
pub fn verify(workspace: &Workspace, bundle: &Bundle) -> Result<()> {
    match &bundle.rand {
        Some(rand) => finish(bundle, &mut cargo(workspace, bundle, rand, "check")?)?,
        None => finish(
            bundle,
            rustc(bundle, TempDir::new()?.path(), None)?.arg("--emit=metadata"),
        )?,
    };
    Ok(())
}

/// Builds the file. One that needs rand always takes the workspace's compiler.
pub fn build(workspace: &Workspace, bundle: &Bundle, compiler: Option<&Path>) -> Result<Compiled> {
    if let Some(rand) = &bundle.rand {
        let messages = finish(bundle, &mut cargo(workspace, bundle, rand, "build")?)?;
        let executable = workspace::executables(&messages)
            .into_values()
            .next()
            .context("cargo built no binary")?;
        return Ok(Compiled {
            executable,
            _folder: None,
        });
    }
    let folder = TempDir::new()?;
    finish(bundle, rustc(bundle, folder.path(), compiler)?.arg("-O"))?;
    let executable = folder
        .path()
        .join(FILE)
        .with_extension(env::consts::EXE_EXTENSION);
    Ok(Compiled {
        executable,
        _folder: Some(folder),
    })
}

fn rustc(bundle: &Bundle, folder: &Path, compiler: Option<&Path>) -> Result<Command> {
    fs::write(folder.join(FILE), &bundle.text)?;
    let mut command = Command::new(match compiler {
        // A bare name is looked up on PATH; any other path starts where the user stands.
        Some(path) if path.components().count() > 1 => path::absolute(path)?,
        Some(name) => name.to_path_buf(),
        None => env::var_os("RUSTC").unwrap_or("rustc".into()).into(),
    });
    command
        .args(["--edition", "2021", "--error-format=short", FILE])
        .current_dir(folder);
    Ok(command)
}

/// Lays out a Cargo project under `target`, where rand is built only once.
fn cargo(workspace: &Workspace, bundle: &Bundle, rand: &str, action: &str) -> Result<Command> {
    let name = &bundle.name;
    let scratch = workspace.target.join("bundles");
    let project = scratch.join("projects").join(name);
    let manifest = format!(
        "[workspace]\n[package]\nname = {name:?}\nedition = \"2021\"\n\
         [[bin]]\nname = {name:?}\npath = {FILE:?}\n[dependencies]\n{rand}\n"
    );
    fs::create_dir_all(&project)?;
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::write(project.join(FILE), &bundle.text)?;
    // The workspace's own versions, which are already downloaded.
    fs::copy(
        workspace.root.join("Cargo.lock"),
        project.join("Cargo.lock"),
    )
    .context("cannot copy Cargo.lock")?;

    let mut command = workspace::cargo();
    command.args([
        action,
        "--release",
        "--quiet",
        "--color=never",
        "--message-format=json-render-diagnostics,json-diagnostic-short",
    ]);
    command
        .arg("--target-dir")
        .arg(scratch)
        .current_dir(project);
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
        bail!(
            "{} does not compile as one file:\n{}",
            bundle.name,
            messages.join("\n")
        );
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
