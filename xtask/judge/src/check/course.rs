//! Which problems a learner has solved. That follows from the files in `mine/`; a
//! verdict is remembered only for as long as all that it rests on stays the same.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::compare::Rule;
use super::inputs::Inputs;
use super::plan::{Pace, Patience, Plan};
use super::standard::Settings;
use super::stress::{Findings, Search, USUAL_RUNS};
use super::verdict::Judgement;
use crate::catalog::attempts;
use crate::catalog::package::Package;
use crate::catalog::problem::{Kind, Problem};
use crate::process::stop;
use crate::submission::{Author, Builder, fingerprint};
use crate::terminal::{self, Progress};
use crate::{files, parallel};

/// Fixed, so that the same file is always solved or never.
pub const SEED: u64 = 1;

#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub builder: &'a Builder<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Untouched,
    Started,
    Solved,
}

/// How one attempt did.
pub struct Assessment {
    pub judgement: Judgement,
    /// Of `stress`, if the attempt got that far and the problem has inputs.
    pub findings: Option<Findings>,
}

impl<'a> Course<'a> {
    /// The problem's source files, last saved first. With `None`, every problem's.
    pub fn attempts(self, problem: Option<&Problem>) -> Result<Vec<PathBuf>> {
        let is_wanted = |(owner, path): &(&Problem, PathBuf)| {
            problem.is_none_or(|problem| problem.name == owner.name)
                && self.builder.languages.knows(path)
        };
        Ok(attempts::all(self.builder.workspace)?
            .into_iter()
            .filter(is_wanted)
            .map(|(_, path)| path)
            .collect())
    }

    /// Every problem, in learning order.
    pub fn standings(self) -> Result<Vec<(&'a Problem, Standing)>> {
        let problems = &self.builder.workspace.problems;
        parallel::map(problems, parallel::cores(), &Progress::new(), |problem| {
            Ok((problem, self.standing(problem)?))
        })
    }

    /// That of its best attempt.
    pub fn standing(self, problem: &Problem) -> Result<Standing> {
        let mut best = Standing::Untouched;
        for path in self.attempts(Some(problem))? {
            let standing = match self.remembered(problem, &path) {
                Some(standing) => standing,
                None => match self.assess(problem, &path, || {}) {
                    Ok(assessment) => assessment.standing(),
                    Err(error) if stop::is_asked() => return Err(error),
                    Err(error) => {
                        terminal::note(&format!(
                            "warning: cannot judge {}: {error:#}",
                            path.display()
                        ));
                        Standing::Started
                    }
                },
            };
            best = best.max(standing);
        }
        Ok(best)
    }

    /// Runs `check` and then, having called `before_stress`, `stress`.
    pub fn assess(
        self,
        problem: &Problem,
        path: &Path,
        before_stress: impl Fn(),
    ) -> Result<Assessment> {
        let Self { builder } = self;
        let (grounds, settings, progress) =
            (self.grounds(problem, path), Settings::default(), Progress::hidden());
        let built = builder.file(path)?;
        let pace = Pace {
            only: None,
            jobs: parallel::cores(),
            patience: Patience::FirstTimeOut,
            progress: &progress,
        };
        let mut judgement =
            Plan::for_users(builder, problem, &settings, Rule::Dmoj)?.check(&built, pace)?;
        judgement.forget_unclean_cases();

        let mut findings = None;
        if let Ok(program) = &built
            && judgement.first_failure().is_none()
            && problem.about.kind == Kind::Judge
            && problem.solution().is_ok()
            && let Some(inputs) = &Inputs::of(builder, problem)?
        {
            before_stress();
            let plan = &Plan::for_stress(builder, problem, &settings, Author::User)?;
            let reference = &builder.ours(&[problem])?[0];
            findings = Some(
                Search { plan, reference, inputs, runs: USUAL_RUNS.get(), seed: SEED }
                    .run(program, &progress)?,
            );
        }
        stop::go_on()?;

        let assessment = Assessment { judgement, findings };
        if grounds == self.grounds(problem, path) {
            fs_err::create_dir_all(&builder.workspace.cache("verdicts"))?;
            fs_err::write(&self.memory(path), record(grounds, assessment.standing()))?;
        }
        Ok(assessment)
    }

    fn remembered(self, problem: &Problem, path: &Path) -> Option<Standing> {
        let (text, grounds) =
            (fs::read_to_string(self.memory(path)).ok()?, self.grounds(problem, path));
        [Standing::Started, Standing::Solved]
            .into_iter()
            .find(|&standing| text == record(grounds, standing))
    }

    fn memory(self, path: &Path) -> PathBuf {
        self.builder.workspace.cache("verdicts").join(files::name(path))
    }

    /// Stands for the attempt, the helpers beside it, the problem and the judge.
    fn grounds(self, problem: &Problem, path: &Path) -> u64 {
        let workspace = self.builder.workspace;
        let support = workspace.packages.iter().filter(|package| package.binary().is_none());
        let crates = problem.package.iter().chain(support).map(Package::folder);
        let ours =
            crates.chain([workspace.fixtures().join(&problem.name)]).chain(env::current_exe());
        let is_a_helper = |path: &PathBuf| {
            let name = files::stem(path);
            workspace.problem_named(&name).is_none()
                && !["Cargo", "target", "__pycache__"].contains(&name.as_str())
        };
        let helpers = files::entries(&workspace.mine()).into_iter().flatten().filter(is_a_helper);
        fingerprint((fs::read(path).ok(), ours.chain(helpers).flat_map(stamps).collect::<Vec<_>>()))
    }
}

impl Assessment {
    pub fn standing(&self) -> Standing {
        let has_failed = self.findings.as_ref().is_some_and(|findings| findings.failure.is_some());
        if has_failed || self.judgement.first_failure().is_some() {
            Standing::Started
        } else {
            Standing::Solved
        }
    }
}

fn record(grounds: u64, standing: Standing) -> String {
    format!("{grounds} {}\n", standing as u8)
}

/// Each file at or below `path`, with its size and when it was saved.
fn stamps(path: PathBuf) -> Vec<(PathBuf, Option<(u64, SystemTime)>)> {
    if path.is_dir() && !path.is_symlink() {
        return files::entries(&path).into_iter().flatten().flat_map(stamps).collect();
    }
    let stamp = fs::metadata(&path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
    vec![(path, stamp)]
}
