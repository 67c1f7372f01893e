//! The way in. `Judge` holds what all judging shares, and each of its methods calls the
//! function that does that job.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use runner::{Cancel, Sight};

use crate::attempt::Attempt;
use crate::language::{Language, Languages};
use crate::plan::{self, Plan, Purpose, Settings};
use crate::practice;
use crate::problem::Problem;
use crate::problem::catalog::Catalog;
use crate::program::{self, Building, Built, Program, Toolchains, cargo, compile, toolchain};

/// What all judging shares.
pub struct Judge {
    pub catalog: Catalog,
    pub languages: Languages,
    pub cancel: Cancel,
    pub sight: Sight,
    observer: Box<dyn Fn(Event) + Send + Sync>,
    pub(crate) toolchains: Toolchains,
}

/// What happens on the way to a result.
pub enum Event {
    /// So many more steps lie ahead.
    Ahead(usize),
    Step,
    Warning(String),
    /// With a sentence that says why the user has to wait.
    SlowBuild(String),
}

impl Judge {
    pub fn new(
        catalog: Catalog,
        cancel: Cancel,
        observer: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(Self {
            languages: Languages::load(&catalog.mine.join("languages.toml"))?,
            catalog,
            cancel,
            sight: Sight::Best,
            observer: Box::new(observer),
            toolchains: Toolchains::default(),
        })
    }

    pub fn tell(&self, event: Event) {
        (self.observer)(event);
    }

    /// The attempts in `mine/` that are named for a problem. The last one saved is first.
    pub fn attempts(&self) -> Result<Vec<(&Problem, PathBuf)>> {
        practice::attempts(self)
    }

    /// Reads an attempt at this problem, wherever it lies.
    pub fn read_attempt(&self, problem: &Problem, path: &Path) -> Result<Attempt> {
        practice::read_attempt(self, problem, path)
    }

    /// Whether the attempt is blank, or a starter as it was written.
    pub fn is_untouched(&self, attempt: &Attempt, problem: &Problem) -> bool {
        practice::is_untouched(self, attempt, problem)
    }

    /// The plan for judging on cases. A plan that would check nothing is an error.
    pub fn plan(&self, problem: &Problem, settings: &Settings, purpose: Purpose) -> Result<Plan> {
        plan::for_cases(self, problem, settings, purpose)
    }

    /// The plan for `stress`, which needs no cases and takes its answers from a reference.
    pub fn stress_plan(
        &self,
        problem: &Problem,
        settings: &Settings,
        purpose: Purpose,
    ) -> Result<Plan> {
        plan::for_stress(self, problem, settings, purpose)
    }

    /// The language that files with this extension are built in here.
    pub fn language_for(&self, extension: &str) -> Result<&Language> {
        toolchain::for_extension(self, extension).map(|(language, _)| language)
    }

    /// Builds an attempt, unless nothing has changed. An error means "not judged".
    pub fn build(&self, attempt: &Attempt, building: &Building) -> Result<Built> {
        compile::build(self, attempt, building)
    }

    /// Builds a checker, a generator or a reference.
    pub fn helper(&self, path: &Path) -> Result<Program> {
        program::helper(self, path)
    }

    /// Builds each problem's own solution.
    pub fn solutions(&self, problems: &[&Problem]) -> Result<Vec<Program>> {
        cargo::solutions(self, problems)
    }

    /// The executable for each of these sources that is a target of Cargo's.
    pub fn cargo_build(&self, sources: &[PathBuf]) -> Result<Vec<Option<PathBuf>>> {
        cargo::cargo_build(self, sources)
    }

    /// Cargo, about to do this to the checkout's workspace in release mode.
    pub fn cargo(&self, action: &str) -> Command {
        xtask_common::cargo::release(action, &self.catalog.root)
    }

    /// Makes `folder` a Cargo project with these further tables, and gives the command
    /// for `action`.
    pub fn side_project(
        &self,
        folder: &Path,
        name: &str,
        tables: &str,
        action: &str,
    ) -> Result<Command> {
        cargo::side_project(self, folder, name, tables, action)
    }
}
