//! What Cargo builds for us: our own programs, and the crates that a file may use.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use common::cargo as common;
use problems::CargoTarget;
use serde::Deserialize;

use crate::desk::{Desk, Event};

/// Something that `cargo build` made.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    target: Target,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

impl Artifact {
    /// Those in Cargo's JSON messages.
    fn all(messages: &str) -> Vec<Self> {
        messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }
}

/// The executable for each of these sources that is a target of Cargo's.
pub fn build(desk: &Desk, sources: &[PathBuf]) -> Result<Vec<Option<PathBuf>>> {
    let target_of = |source: &PathBuf| {
        desk.catalog.cargo_targets.iter().find(|it| are_one_file(&it.source, source))
    };
    let targets: Vec<_> = sources.iter().map(target_of).collect();
    let mut built = Vec::new();
    if targets.iter().any(Option::is_some) {
        let mut command = common::release("build", &desk.catalog.root);
        for CargoTarget { package, example, .. } in targets.iter().flatten() {
            command.args(["--package", package]);
            command.args(example.iter().flat_map(|name| ["--example", name]));
        }
        command.args(targets.iter().flatten().any(|it| it.example.is_none()).then_some("--bins"));
        let has_a_solution = targets.iter().flatten().any(|target| target.example.is_none());
        let what = if has_a_solution { "our programs" } else { "the problem's checker" };
        let announce = || desk.tell(Event::SlowBuild(common::announcement(what)));
        let artifacts = common::stdout_of(&mut command, announce).context("the build failed")?;
        built = Artifact::all(&artifacts);
    }
    let executable = |target: &CargoTarget| {
        let name = target.example.as_ref().unwrap_or(&target.package);
        let programs = built.iter().filter(|it| it.executable.is_some());
        let by_name = programs.clone().find(|it| it.target.name == *name);
        let by_place = programs.clone().find(|it| are_one_file(&it.manifest_path, &target.source));
        let executable = by_name.or(by_place).and_then(|it| it.executable.clone());
        executable.with_context(|| format!("Cargo built no program for {name}"))
    };
    targets.into_iter().map(|target| target.map(executable).transpose()).collect()
}

fn are_one_file(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name() && files::resolve(one).ok() == files::resolve(other).ok()
}

/// Builds the crates, and gives the arguments with which `rustc` finds them.
pub(crate) fn link_crates(desk: &Desk, crates: &BTreeMap<String, String>) -> Result<Vec<OsString>> {
    let mut known = desk.crates.lock().expect("no builder panics");
    if let Some(arguments) = &*known {
        return Ok(arguments.clone());
    }
    let mut manifest = "[lib]\npath = \"lib.rs\"\n[dependencies]\n".to_string();
    for (name, version) in crates {
        writeln!(manifest, "{name} = {version:?}")?;
    }
    let project = desk.catalog.scratch()?;
    fs_err::write(project.path().join("lib.rs"), "")?;
    common::write_project(project.path(), "crates", &manifest, &desk.catalog.root)?;
    let mut command = common::release("build", project.path());
    // The bundler builds there too, so rand is built once.
    command.arg("--target-dir").arg(desk.catalog.cache("crates"));
    let announce =
        || desk.tell(Event::SlowBuild(common::announcement("the crates that the file uses")));
    let messages = common::stdout_of(&mut command, announce)
        .context("cannot build the crates that the file uses")?;

    let mut arguments: Vec<OsString> = Vec::new();
    for Artifact { target, filenames, .. } in Artifact::all(&messages) {
        let is_wanted = crates.keys().any(|name| name.replace('-', "_") == target.name);
        if let Some(library) = filenames.first()
            && is_wanted
        {
            let mut named = OsString::from(target.name + "=");
            named.push(library);
            let folder = library.with_file_name("");
            arguments.extend(["--extern".into(), named, "-L".into(), folder.into()]);
        }
    }
    Ok(known.insert(arguments).clone())
}
