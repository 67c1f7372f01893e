//! What Cargo builds for us: our own solutions, and the crates that a file may use.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Builder, Program};
use crate::catalog::package::Artifact;
use crate::catalog::problem::Problem;
use crate::catalog::workspace::{self, BUILD_QUIETLY};

impl Builder<'_> {
    /// Builds the problems in one go.
    pub fn ours(&self, problems: &[&Problem]) -> Result<Vec<Program>> {
        let mut command = workspace::cargo();
        command.arg("build").args(BUILD_QUIETLY);
        command.arg("--manifest-path").arg(self.workspace.root.join("Cargo.toml"));
        for problem in problems {
            command.args(["--package", &problem.solution()?.0.name]);
        }
        let built = Artifact::all(&workspace::stdout_of(&mut command).context("the build failed")?);
        let program = |problem: &&Problem| {
            let main = &problem.solution()?.1.src_path;
            let artifact = built.iter().find(|artifact| artifact.target.src_path == *main);
            let executable = artifact.and_then(|artifact| artifact.executable.clone());
            Ok(Program::ours(
                executable
                    .with_context(|| format!("cargo built no binary for {}", problem.name))?,
                None,
            ))
        };
        problems.iter().map(program).collect()
    }

    /// Where the outside crates are built.
    pub fn crates_folder(&self) -> PathBuf {
        self.workspace.cache("crates")
    }

    /// Builds the crates, and gives the arguments with which `rustc` finds them.
    pub(super) fn link_crates(&self, crates: &BTreeMap<String, String>) -> Result<Vec<OsString>> {
        let mut known = self.crates.lock().expect("no builder panics");
        if let Some(arguments) = &*known {
            return Ok(arguments.clone());
        }
        let mut manifest = "[lib]\npath = \"lib.rs\"\n[dependencies]\n".to_string();
        for (name, version) in crates {
            writeln!(manifest, "{name} = {version:?}")?;
        }
        let project = self.workspace.scratch()?;
        fs_err::write(&project.path().join("lib.rs"), "")?;
        let mut command =
            self.workspace.side_project(project.path(), "crates", &manifest, "build")?;
        let messages =
            workspace::stdout_of(&mut command).context("cannot build the outside crates")?;

        let mut arguments: Vec<OsString> = Vec::new();
        for Artifact { target, filenames, .. } in Artifact::all(&messages) {
            if let Some(library) = filenames
                .first()
                .filter(|_| crates.keys().any(|name| name.replace('-', "_") == target.name))
            {
                let mut named = OsString::from(target.name + "=");
                named.push(library);
                arguments.extend([
                    "--extern".into(),
                    named,
                    "-L".into(),
                    library.with_file_name("").into(),
                ]);
            }
        }
        Ok(known.insert(arguments).clone())
    }
}
