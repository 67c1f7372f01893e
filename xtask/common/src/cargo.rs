//! Runs Cargo, and tells when it has something to build.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// With this flag Cargo lists what it made on stdout, and writes errors for a person.
pub const LIST_ARTIFACTS: &str = "--message-format=json-render-diagnostics";

/// The first words of the lines in which Cargo says that it has work to do.
const WORK: [&str; 3] = ["Checking", "Compiling", "Downloading"];

/// The first words of its other lines of progress.
const PROGRESS: [&str; 6] = ["Adding", "Blocking", "Downloaded", "Finished", "Locking", "Updating"];

/// What a run of Cargo came to.
pub struct Report {
    /// Whether it ended with the status 0.
    pub has_succeeded: bool,
    /// All that it printed there.
    pub stdout: String,
    /// Its errors and warnings, without its lines of progress.
    pub messages: String,
}

/// The Cargo that started us.
pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Cargo, about to do this to the workspace at `root` in release mode.
pub fn release(action: &str, root: &Path) -> Command {
    let mut cargo = command();
    cargo.args([action, "--release", LIST_ARTIFACTS, "--manifest-path"]);
    cargo.arg(root.join("Cargo.toml"));
    cargo
}

/// Makes `folder` a Cargo project with these further tables. It gets the versions that
/// the workspace at `root` has, since those are downloaded already.
pub fn write_project(folder: &Path, name: &str, tables: &str, root: &Path) -> Result<()> {
    let manifest = format!("[workspace]\n[package]\nname = {name:?}\nedition = \"2021\"\n{tables}");
    let failure = || format!("cannot write to {}", folder.display());
    fs::write(folder.join("Cargo.toml"), manifest).with_context(failure)?;
    if let Ok(lock) = fs::read(root.join("Cargo.lock")) {
        fs::write(folder.join("Cargo.lock"), lock).with_context(failure)?;
    }
    Ok(())
}

/// Runs Cargo to its end. `announce` is called as soon as it starts to build something.
pub fn run(cargo: &mut Command, announce: impl FnOnce()) -> Result<Report> {
    cargo.env("CARGO_TERM_COLOR", "never").stdin(Stdio::null());
    let child = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child =
        child.context("cannot start Rust's build tool; install Rust, from https://rustup.rs")?;
    let stdout = child.stdout.take().expect("it is piped");
    let stdout = thread::spawn(|| io::read_to_string(stdout));

    let mut announce = Some(announce);
    let mut messages = String::new();
    for line in BufReader::new(child.stderr.take().expect("it is piped")).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let first_word = line.split_whitespace().next().unwrap_or_default();
        if WORK.contains(&first_word) {
            if let Some(announce) = announce.take() {
                announce();
            }
        } else if !PROGRESS.contains(&first_word) {
            messages.extend([&line, "\n"]);
        }
    }
    let stdout = stdout.join().expect("reading does not panic")?;
    Ok(Report { has_succeeded: child.wait()?.success(), stdout, messages })
}

/// The same, but a failure is an error that holds Cargo's messages.
pub fn stdout_of(cargo: &mut Command, announce: impl FnOnce()) -> Result<String> {
    let report = run(cargo, announce)?;
    ensure!(report.has_succeeded, "\n{}", report.messages);
    Ok(report.stdout)
}

/// What `cargo metadata` says of the members of the workspace at `root`.
pub fn metadata(root: &Path) -> Result<Value> {
    let mut cargo = command();
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]);
    let text = stdout_of(cargo.arg(root.join("Cargo.toml")), || {});
    Ok(serde_json::from_str(&text.context("cannot read the workspace")?)?)
}

/// The packages of `metadata` that are problems with a program, in learning order.
pub fn problems(metadata: &Value) -> Vec<&Value> {
    let crates = Path::new(metadata["workspace_root"].as_str().unwrap_or_default()).join("crates");
    let is_a_problem = |package: &&Value| {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap_or_default());
        let mut targets = package["targets"].as_array().into_iter().flatten();
        manifest.starts_with(&crates) && targets.any(|target| target["kind"][0] == "bin")
    };
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let mut problems: Vec<_> = packages.filter(is_a_problem).collect();
    problems.sort_by_key(|package| {
        let order = package["metadata"]["problem"]["order"].as_u64();
        (order.unwrap_or(u64::MAX), package["name"].as_str())
    });
    problems
}

/// The programs in what a build has listed.
pub fn executables(artifacts: &str) -> Vec<PathBuf> {
    let messages = artifacts.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).collect()
}

/// The sentences that tell a user why they have to wait.
pub fn announcement(what: &str) -> String {
    format!("Building {what}. This happens only once, unless the source changes.")
}
