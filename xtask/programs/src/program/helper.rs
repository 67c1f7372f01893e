//! The programs that are not on trial: solutions, checkers, generators and references.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail};
use problems::Problem;

use super::compile::Building;
use super::{Program, cargo};
use crate::attempt::Attempt;
use crate::desk::Desk;

impl Desk {
    /// Each problem's own solution. Those that are crates are built in one go.
    pub fn solutions(&self, problems: &[&Problem]) -> Result<Vec<Program>> {
        let paths =
            problems.iter().map(|problem| problem.solution()).collect::<Result<Vec<_>>>()?;
        let mut programs = Vec::new();
        for (path, built) in paths.iter().zip(cargo::build(self, &paths)?) {
            programs.push(match built {
                Some(executable) => Program::executable(self, &executable, None),
                None => self.helper(path)?,
            });
        }
        Ok(programs)
    }

    /// Builds a source file, a folder of sources, a target of Cargo's, or an executable.
    pub fn helper(&self, path: &Path) -> Result<Program> {
        let built = cargo::build(self, &[path.into()])?.remove(0);
        if built.is_some() || is_an_executable(path) {
            let executable = built.unwrap_or(path::absolute(path)?);
            return Ok(Program {
                name: path.into(),
                ..Program::executable(self, &executable, None)
            });
        }
        for script in ["build", "run"].map(|name| path.join(name)) {
            if script.is_file() {
                bail!(
                    "{} is a script that starts a program, which we do not support",
                    script.display()
                );
            }
        }
        let built = self.build(&self.read_a_helper(path)?, &Building::default());
        match built.with_context(|| format!("cannot build {}", path.display()))? {
            // It may read a file by its path from where the user stands.
            Ok(program) => {
                Ok(Program { data: program.data.filter(|data| !data.is_empty()), ..program })
            }
            Err(error) => bail!("{} does not compile:\n{}", path.display(), error.messages),
        }
    }

    /// The files or the folder that such a program is made of.
    pub(crate) fn files_of_a_helper(&self, path: &Path) -> Result<Vec<PathBuf>> {
        if path.is_dir() || is_an_executable(path) {
            return Ok(vec![path.into()]);
        }
        Ok(self.read_a_helper(path)?.files.into_iter().map(|file| file.shown).collect())
    }

    fn read_a_helper(&self, path: &Path) -> Result<Attempt> {
        let is_meant = |name: &Path| files::stem(name).trim_matches('_') == "main";
        Attempt::read(path, &self.languages, &is_meant, &|_| false)
    }
}

fn is_an_executable(path: &Path) -> bool {
    path.is_file() && ["", "exe"].contains(&files::extension(path).as_str())
}
