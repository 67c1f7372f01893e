//! A learner's own attempts, which nothing here overwrites or deletes.

mod editors;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use files::archive;
use problems::{About, Home, Problem, names};

use crate::attempt::Attempt;
use crate::desk::Desk;
use crate::not_judged::NotJudged;

impl Desk {
    /// The files, projects and zips in `mine/` that are named for a problem, last saved first.
    pub fn attempts(&self) -> Result<Vec<(&Problem, PathBuf)>> {
        let mine = &self.catalog.mine;
        let mut paths = if mine.exists() { files::entries(mine)? } else { Vec::new() };
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        let mut attempts = Vec::new();
        for path in paths {
            let holds_sources =
                path.is_dir() || archive::is_zip(&path) || files::extension(&path) == "ipynb";
            if holds_sources || self.languages.of(&path).is_some() {
                attempts.extend(self.catalog.problem_named(&path).map(|problem| (problem, path)));
            }
        }
        Ok(attempts)
    }

    /// Reads an attempt at this problem, wherever it lies.
    pub fn read_attempt(&self, problem: &Problem, path: &Path) -> Result<Attempt> {
        // The names inside the folder say what each file is for, just as they do in `mark`.
        let is_meant = |name: &Path| {
            let inside = name.strip_prefix(path).unwrap_or(name);
            names::along(&self.catalog.problems, inside).is_some_and(|it| it.name == problem.name)
        };
        let is_a_starter = |attempt: &Attempt| self.is_untouched(attempt, problem);
        Attempt::read(path, &self.languages, &is_meant, &is_a_starter)
            .map_err(|error| NotJudged::Unreadable(format!("{error:#}")).into())
    }

    /// Whether the attempt is blank, or a starter as it was written.
    pub fn is_untouched(&self, attempt: &Attempt, problem: &Problem) -> bool {
        let language = self.languages.of_extension(&attempt.extension());
        language.is_ok_and(|language| language.is_untouched(&attempt.text(), &problem.about))
    }

    /// Writes a starter there, unless there is a file already.
    pub fn start(&self, problem: &Problem, path: &Path) -> Result<()> {
        let catalog = &self.catalog;
        if path.symlink_metadata().is_err() {
            catalog.refuse_the_kit(path)?;
            let language = self.language_for(&files::extension(path))?;
            let About { data, reads, .. } = &problem.about;
            files::create(path, language.starter_with(data, reads))?;
        }
        let is_in_mine = std::path::absolute(path)?.parent() == Some(&catalog.mine);
        if files::extension(path) == "rs" && is_in_mine && matches!(catalog.home, Home::Checkout(_))
        {
            editors::introduce(catalog, path, &self.languages.of_extension("rs")?.crates)?;
        }
        Ok(())
    }

    /// Gives the attempt another name, which no language has, so that a starter can take its
    /// place. `None` if there is no attempt there.
    pub fn set_aside(&self, path: &Path) -> Result<Option<PathBuf>> {
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        ensure!(path.is_file(), "{} is a project; only a single file can be reset", path.display());
        self.catalog.refuse_the_kit(path)?;
        self.language_for(&files::extension(path))?;
        let mut names = (1..=u32::MAX)
            .map(|number| path.with_file_name(format!("{}.old-{number}", files::name(path))));
        let kept =
            names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
        fs_err::rename(path, &kept)?;
        Ok(Some(kept))
    }
}
