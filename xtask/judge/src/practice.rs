//! Which problems a learner has solved. That follows from the files in `mine/`, which
//! nothing here overwrites or deletes. A verdict is remembered only for as long as all
//! that it rests on stays the same.

mod editors;

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use crate::attempt::Attempt;
use crate::check::{Pace, Patience, check_attempt};
use crate::plan::{Plan, Purpose, Settings};
use crate::problem::catalog::Home;
use crate::problem::{Kind, Problem, names};
use crate::program::Program;
use crate::stress::{Findings, Inputs, Search, USUAL_RUNS};
use crate::verdict::{Judgement, Miss, NotJudged};
use crate::{Judge, archive, files};

/// Fixed, so that the same file is always solved or never.
pub const SEED: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    NotStarted,
    Started,
    Solved,
}

/// One problem, for one attempt after another. Its plan is made once.
pub struct Exercise<'a> {
    pub problem: &'a Problem,
    judge: &'a Judge,
    /// With settings of the user's own, no verdict is remembered.
    settings: Option<Settings>,
    plan: OnceLock<Plan>,
    stress: OnceLock<Option<(Plan, Inputs, Program)>>,
}

/// How one attempt did.
pub enum Assessment {
    /// It is blank, or an untouched starter.
    NotStarted,
    /// With what `stress` found, if the attempt got that far and the problem has inputs.
    Judged(Judgement, Option<Box<Findings>>),
}

/// The files, projects and zips in `mine/` that are named for a problem, last saved first.
pub(crate) fn attempts(judge: &Judge) -> Result<Vec<(&Problem, PathBuf)>> {
    let mine = &judge.catalog.mine;
    let mut paths = if mine.exists() { files::entries(mine)? } else { Vec::new() };
    let is_a_notebook = |path: &Path| files::extension(path) == "ipynb";
    paths.retain(|it| {
        it.is_dir() || judge.languages.of(it).is_some() || archive::is_zip(it) || is_a_notebook(it)
    });
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    Ok(paths
        .into_iter()
        .filter_map(|path| Some((judge.catalog.problem_named(&path)?, path)))
        .collect())
}

/// An attempt at this problem, wherever it lies.
pub(crate) fn read_attempt(judge: &Judge, problem: &Problem, path: &Path) -> Result<Attempt> {
    // The names inside the folder say what each file is for, just as they do in `mark`.
    let is_meant = |name: &Path| {
        let named = names::along(&judge.catalog.problems, name.strip_prefix(path).unwrap_or(name));
        named.is_some_and(|it| it.name == problem.name)
    };
    let is_a_starter = |attempt: &Attempt| is_untouched(judge, attempt, problem);
    Attempt::read(path, &judge.languages, &is_meant, &is_a_starter)
        .map_err(|error| NotJudged::Unreadable(format!("{error:#}")).into())
}

/// Whether this is blank, or a starter as it was written.
pub(crate) fn is_untouched(judge: &Judge, attempt: &Attempt, problem: &Problem) -> bool {
    let Ok(language) = judge.languages.of_extension(&attempt.extension()) else {
        return false;
    };
    language.is_untouched(&attempt.text(), &problem.about)
}

impl<'a> Exercise<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem, settings: Option<Settings>) -> Self {
        Self { problem, judge, settings, plan: OnceLock::new(), stress: OnceLock::new() }
    }

    /// Those in `mine/`, last saved first.
    pub fn attempts(&self) -> Result<Vec<PathBuf>> {
        let all = self.judge.attempts()?.into_iter();
        Ok(all.filter(|(owner, _)| owner.name == self.problem.name).map(|(_, path)| path).collect())
    }

    /// Writes a starter there, unless there is a file already.
    pub fn start(&self, path: &Path) -> Result<()> {
        let catalog = &self.judge.catalog;
        if path.symlink_metadata().is_err() {
            catalog.refuse_the_kit(path)?;
            let language = self.judge.language_for(&files::extension(path))?;
            files::create(
                path,
                language.starter_with(&self.problem.about.data, &self.problem.about.reads),
            )?;
        }
        let is_in_mine = std::path::absolute(path)?.parent() == Some(&catalog.mine);
        if files::extension(path) == "rs" && is_in_mine && matches!(catalog.home, Home::Checkout(_))
        {
            editors::introduce(
                catalog,
                path,
                self.judge.languages.of_extension("rs")?.crates.iter(),
            )?;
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
        self.judge.catalog.refuse_the_kit(path)?;
        self.judge.language_for(&files::extension(path))?;
        let mut names = (1..=u32::MAX)
            .map(|number| path.with_file_name(format!("{}.old-{number}", files::name(path))));
        let kept =
            names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
        fs_err::rename(path, &kept)?;
        Ok(Some(kept))
    }

    /// Runs `check` and then, having called `before_stress`, `stress`.
    pub fn assess(&self, attempt: &Attempt, before_stress: impl Fn()) -> Result<Assessment> {
        let Self { judge, problem, .. } = *self;
        if judge.is_untouched(attempt, problem) {
            // A fault of the problem's own is better told before the learner has started.
            return self.plan().map(|_| Assessment::NotStarted);
        }
        let fingerprint = self.fingerprint(attempt);
        let plan = self.plan()?;
        let built = judge.build(attempt, &plan.building(None))?;
        let outcome =
            check_attempt(judge, plan, attempt, &built, Pace::quiet(Patience::FirstTimeOut))?;
        let mut judgement = outcome.without_secrets().without_a_teacher()?;
        judgement.forget_unclean_cases();

        let mut findings = None;
        if let Ok(program) = &built
            && judgement.first_failure().is_none()
            && !judge.cancel.is_asked()
            && let Some((plan, inputs, reference)) = self.stress(before_stress)?
        {
            findings = Some(
                Search { plan, reference, inputs, runs: USUAL_RUNS.get(), seed: SEED }
                    .run(judge, program)?
                    .into(),
            );
        }
        judge.cancel.go_on()?;

        let assessment = Assessment::Judged(judgement, findings);
        if self.settings.is_none() {
            fs_err::create_dir_all(judge.catalog.cache("verdicts"))?;
            files::replace(
                &self.verdict_file(attempt),
                record(fingerprint, assessment.standing()),
            )?;
        }
        Ok(assessment)
    }

    /// The attempt's standing, if it can be known without judging.
    pub fn remembered(&self, attempt: &Attempt) -> Option<Standing> {
        if self.judge.is_untouched(attempt, self.problem) {
            return Some(Standing::NotStarted);
        }
        let text = files::read_text(&self.verdict_file(attempt)).ok()?;
        let fingerprint = self.fingerprint(attempt);
        [Standing::Started, Standing::Solved]
            .into_iter()
            .find(|&standing| text == record(fingerprint, standing))
    }

    pub fn plan(&self) -> Result<&Plan> {
        let settings = self.settings.clone().unwrap_or_default();
        once(&self.plan, || self.judge.plan(self.problem, &settings, Purpose::HelpALearner))
    }

    fn stress(&self, before: impl Fn()) -> Result<Option<&(Plan, Inputs, Program)>> {
        let judge = self.judge;
        let problem = self.problem;
        let settings = self.settings.clone().unwrap_or_default();
        let about = &problem.about;
        let has_inputs = about.generator.is_some() || !about.inputs.is_empty();
        if about.kind != Kind::Judge
            || !has_inputs
            || problem.solution().is_err()
            || settings.fixtures.is_some()
        {
            return Ok(None);
        }
        before();
        let prepare = || {
            let plan = judge.stress_plan(problem, &settings, Purpose::HelpALearner)?;
            let reference = judge.solutions(&[problem])?.remove(0);
            Ok(Inputs::of(judge, problem)?.map(|inputs| (plan, inputs, reference)))
        };
        Ok(once(&self.stress, prepare)?.as_ref())
    }

    fn verdict_file(&self, attempt: &Attempt) -> PathBuf {
        let key =
            files::fingerprint((&self.problem.name, std::path::absolute(attempt.name()).ok()));
        self.judge.catalog.cache("verdicts").join(format!("{key:016x}"))
    }

    /// Stands for the attempt, the problem and the judge.
    fn fingerprint(&self, attempt: &Attempt) -> u64 {
        let Problem { folder, cases, .. } = self.problem;
        let catalog = &self.judge.catalog;
        let ours = [
            env::current_exe().ok(),
            folder.clone(),
            cases.clone(),
            Some(catalog.mine.join("languages.toml")),
        ];
        files::fingerprint((&attempt.files, ours.map(|path| path.as_deref().map(files::stamp))))
    }
}

impl Assessment {
    pub fn standing(&self) -> Standing {
        match self {
            Self::NotStarted => Standing::NotStarted,
            _ if self.failure().is_some() => Standing::Started,
            Self::Judged(..) => Standing::Solved,
        }
    }

    pub fn failure(&self) -> Option<&Miss> {
        let Self::Judged(judgement, findings) = self else {
            return None;
        };
        let generated = findings.as_ref().and_then(|findings| findings.failure.as_ref());
        judgement.first_failure().map(|(_, miss)| miss).or(generated.map(|found| &found.miss))
    }
}

/// An error is not kept, since its cause may be mended.
fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

fn record(fingerprint: u64, standing: Standing) -> String {
    format!("{fingerprint} {standing:?}\n")
}
