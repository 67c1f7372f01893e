//! Works out from `[PROBLEM]... [ATTEMPT] [-- COMMAND]` what is to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};
use files::archive;
use problems::Problem;
use programs::Desk;
use runner::CannotStart;

use super::flags::CommandLine;

pub struct Target<'a> {
    desk: &'a Desk,
    /// The command that was typed.
    task: &'static str,
    /// In learning order. They were named, or the attempt's name stands for one.
    pub problems: Vec<&'a Problem>,
    /// Whether they were named.
    pub are_named: bool,
    pub attempt: Option<PathBuf>,
    pub command: &'a [OsString],
}

impl<'a> Target<'a> {
    /// With `may_be_new`, the attempt need not exist yet.
    pub fn of(
        desk: &'a Desk,
        task: &'static str,
        words: &[PathBuf],
        command: &'a [OsString],
        may_be_new: bool,
    ) -> Result<Self> {
        let catalog = &desk.catalog;
        let mut target =
            Self { desk, task, problems: Vec::new(), are_named: false, attempt: None, command };
        let mut names: Vec<&String> = Vec::new();
        for word in words {
            let name = word.to_string_lossy();
            let is_a_path =
                word.extension().is_some() || word.components().count() > 1 || word.exists();
            // In `check special-day special-day`, the second is a project's folder.
            if is_a_path
                && (!catalog.has_problem(&name) || names.iter().any(|known| **known == name))
            {
                target.take_attempt(word, may_be_new)?;
                continue;
            }
            match catalog.problem(&name) {
                Ok(problem) => names.push(&problem.name),
                Err(error)
                    if names.is_empty() || !command.is_empty() || catalog.has_problem(&name) =>
                {
                    return Err(error);
                }
                Err(error) => bail!(
                    "{error} To judge your own solution, name its file alone, or put -- before its command"
                ),
            }
        }
        target.problems =
            catalog.problems.iter().filter(|problem| names.contains(&&problem.name)).collect();
        target.are_named = !names.is_empty();
        if let Some(path) = target.attempt.as_ref()
            && names.is_empty()
        {
            target.problems.extend(
                catalog.problem_named(&files::resolve(path)?).or(catalog.problem_named(path)),
            );
        }
        target.refuse_a_compiler()?;
        Ok(target)
    }

    /// Whether the user gave a solution of their own.
    pub fn is_users(&self) -> bool {
        self.attempt.is_some() || !self.command.is_empty()
    }

    /// The one problem to judge the user's solution on.
    pub fn one_problem(&self, fixtures: Option<&Path>) -> Result<Problem> {
        // A folder that describes a problem outweighs what the attempt happens to be called.
        let describes = |folder: &Path| {
            ["problem.yaml", "problem.toml"].iter().any(|it| folder.join(it).is_file())
        };
        match (&self.problems[..], fixtures) {
            (problems, Some(place))
                if !self.are_named && (problems.is_empty() || describes(place)) =>
            {
                Problem::at(place)
            }
            ([problem], _) => Ok((*problem).clone()),
            _ => Err(self.needs_one_problem()),
        }
    }

    /// For when one problem is needed, and there are none or several.
    pub fn needs_one_problem(&self) -> Error {
        let line = CommandLine::of(self.desk, self.task)
            .words(["PROBLEM"])
            .words(&self.attempt)
            .command(self.command)
            .typed();
        match &self.attempt {
            Some(file) if self.problems.is_empty() => {
                let suggestion = self.desk.catalog.suggestion(&files::stem(file));
                anyhow!(
                    "the name of {} is no problem's; {suggestion} Say which it is for: {line}",
                    file.display()
                )
            }
            _ => anyhow!("this needs exactly one problem: {line}"),
        }
    }

    /// Adds what to type, if the error is that the user's command is not one.
    pub fn explain(&self, error: Error) -> Error {
        let first = match self.command.first() {
            Some(first) if error.is::<CannotStart>() => first,
            _ => return error,
        };
        let path = Path::new(first);
        let words: Vec<OsString> =
            first.to_string_lossy().split_whitespace().map(Into::into).collect();
        let line = if path.is_file() && self.desk.languages.of(path).is_some() {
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
        CommandLine::of(self.desk, self.task)
            .words(self.problems.iter().map(|problem| &problem.name))
    }

    fn take_attempt(&mut self, path: &Path, may_be_new: bool) -> Result<()> {
        let shown = path.display();
        let extension = files::extension(path);
        if !path.exists() {
            let is_in_mine = self.desk.catalog.mine.join(path).is_file();
            let aside = if is_in_mine { ", but there is one of that name in mine/" } else { "" };
            ensure!(may_be_new && !is_in_mine, "there is no file {shown}{aside}");
        }
        let holds_sources = path.is_dir()
            || archive::is_zip(path)
            || ["ipynb", "txt", "html"].contains(&extension.as_str());
        // `check` reports a file that it cannot read in the format that was asked for.
        if !holds_sources
            && self.task != "check"
            && let Err(error) = self.desk.languages.of_extension(&extension)
        {
            bail!("{shown}: {error}. To run a program that is built already, put -- before it");
        }
        ensure!(!self.is_users(), "{shown} is a second solution; give one file, folder or command");
        self.attempt = Some(path.to_path_buf());
        Ok(())
    }

    /// `-- gcc mine.c` would judge what the compiler prints.
    fn refuse_a_compiler(&self) -> Result<()> {
        let Some((program, arguments)) = self.command.split_first() else {
            return Ok(());
        };
        let program = program.to_string_lossy();
        let is_source =
            |path: &&Path| path.is_file() && self.desk.languages.is_compiler_of(path, &program);
        match arguments.iter().map(Path::new).find(is_source) {
            Some(file) => bail!(
                "`{program}` only compiles. Type this instead: {}",
                self.start().words([file]).typed()
            ),
            None => Ok(()),
        }
    }
}
