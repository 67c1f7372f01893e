//! Works out from `[PROBLEM]... [FILE] [-- COMMAND]` what is to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::flags::CommandLine;
use crate::catalog::problem::Problem;
use crate::files;
use crate::process::CannotStart;
use crate::submission::{Builder, Submission};

pub struct Target<'a> {
    builder: &'a Builder<'a>,
    /// The xtask command that was typed.
    task: &'static str,
    /// In learning order. They were named, or the file's name stands for one.
    pub problems: Vec<&'a Problem>,
    pub file: Option<PathBuf>,
    command: &'a [OsString],
}

impl<'a> Target<'a> {
    pub fn of(
        builder: &'a Builder,
        task: &'static str,
        words: &[PathBuf],
        command: &'a [OsString],
    ) -> Result<Self> {
        let workspace = builder.workspace;
        let mut target = Self { builder, task, problems: Vec::new(), file: None, command };
        let mut names = Vec::new();
        for word in words {
            let name = word.to_string_lossy();
            let is_a_path =
                word.extension().is_some() || word.components().count() > 1 || word.is_file();
            if is_a_path && !workspace.has_problem(&name) {
                target.take_file(word)?;
                continue;
            }
            match workspace.problem(&name) {
                Ok(problem) => names.push(&problem.name),
                Err(error)
                    if names.is_empty() || !command.is_empty() || workspace.has_problem(&name) =>
                {
                    return Err(error);
                }
                Err(error) => bail!(
                    "{error} To judge your own solution, name its file alone, or put -- before its command"
                ),
            }
        }
        target.problems =
            workspace.problems.iter().filter(|problem| names.contains(&&problem.name)).collect();
        if let Some(file) = target.file.as_ref().filter(|_| names.is_empty()) {
            target.problems.extend(workspace.problem_named(&files::stem(file)));
        }
        target.refuse_a_compiler()?;
        Ok(target)
    }

    /// The user's own, if they gave one.
    pub fn submission(&self) -> Option<Submission> {
        let command =
            (!self.command.is_empty()).then(|| Submission::Command(self.command.to_vec()));
        self.file.clone().map(Submission::File).or(command)
    }

    /// For when one problem is needed, and there are none or several.
    pub fn needs_one_problem(&self) -> Error {
        let line = CommandLine::default()
            .words([self.task, "PROBLEM"])
            .words(&self.file)
            .command(self.command)
            .typed();
        match self.file.as_ref().filter(|_| self.problems.is_empty()) {
            Some(file) => {
                let suggestion = self.builder.workspace.suggestion(&files::stem(file));
                anyhow!(
                    "the name of {} is no problem's; {suggestion} Say which it is for: {line}",
                    file.display()
                )
            }
            None => anyhow!("this needs exactly one problem: {line}"),
        }
    }

    /// Adds what to type, if the error is that the user's command is not one.
    pub fn explain(&self, error: Error) -> Error {
        let Some(first) = self.command.first().filter(|_| error.is::<CannotStart>()) else {
            return error;
        };
        let path = Path::new(first);
        let words: Vec<OsString> =
            first.to_string_lossy().split_whitespace().map(Into::into).collect();
        let line = if path.is_file() && self.builder.languages.knows(path) {
            self.start().words([path])
        } else if path.is_file() && path.components().count() == 1 {
            self.start().command(&[Path::new(".").join(path).into()]).words(&self.command[1..])
        } else if words.len() > 1 && !path.exists() {
            self.start().command(&words).words(&self.command[1..])
        } else {
            return error;
        };
        anyhow!("{error:#}\nType this instead: {}", line.typed())
    }

    fn start(&self) -> CommandLine {
        CommandLine::default()
            .words([self.task])
            .words(self.problems.iter().map(|problem| &problem.name))
    }

    fn take_file(&mut self, path: &Path) -> Result<()> {
        let shown = path.display();
        if !path.exists() {
            let is_in_mine = self.builder.workspace.mine().join(path).is_file();
            bail!(
                "there is no file {shown}{}",
                if is_in_mine { ", but there is one of that name in mine/" } else { "" }
            );
        }
        ensure!(
            !path.is_dir(),
            "{shown} is a folder; name a source file, or give a folder of cases to --fixtures"
        );
        if let Err(error) = self.builder.languages.of_extension(&files::extension(path)) {
            bail!("{shown}: {error}. To run a program that is built already, put -- before it");
        }
        ensure!(
            self.file.is_none() && self.command.is_empty(),
            "{shown} is a second solution; give one file or one command"
        );
        self.file = Some(path.to_path_buf());
        Ok(())
    }

    /// `-- gcc mine.c` would judge what the compiler prints.
    fn refuse_a_compiler(&self) -> Result<()> {
        let Some((program, arguments)) = self.command.split_first() else {
            return Ok(());
        };
        let program = program.to_string_lossy();
        let is_source =
            |path: &&Path| path.is_file() && self.builder.languages.is_compiler_of(path, &program);
        match arguments.iter().map(Path::new).find(is_source) {
            Some(file) => bail!(
                "`{program}` only compiles. Type this instead: {}",
                self.start().words([file]).typed()
            ),
            None => Ok(()),
        }
    }
}
