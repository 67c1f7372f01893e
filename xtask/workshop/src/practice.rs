//! Which problems a learner has solved. That follows from the files in `mine/`, which
//! nothing here overwrites or deletes. A verdict is remembered only for as long as all
//! that it rests on stays the same.

use std::env;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use problems::{Kind, Problem};
use programs::{Attempt, Desk, Program};
use verdicts::{Judgement, Miss};

use crate::stress::{Findings, Inputs, Search, USUAL_RUNS};
use judge::check::{Pace, Patience, check_attempt};
use judge::{Plan, Purpose, Settings};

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
    desk: &'a Desk,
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

impl<'a> Exercise<'a> {
    pub fn new(desk: &'a Desk, problem: &'a Problem, settings: Option<Settings>) -> Self {
        Self { problem, desk, settings, plan: OnceLock::new(), stress: OnceLock::new() }
    }

    /// Runs `check` and then, having called `before_stress`, `stress`.
    pub fn assess(&self, attempt: &Attempt, before_stress: impl Fn()) -> Result<Assessment> {
        let Self { desk, problem, .. } = *self;
        if desk.is_untouched(attempt, problem) {
            // A fault of the problem's own is better told before the learner has started.
            return self.plan().map(|_| Assessment::NotStarted);
        }
        let fingerprint = self.fingerprint(attempt);
        let plan = self.plan()?;
        let built = desk.build(attempt, &plan.building(None))?;
        let outcome =
            check_attempt(desk, plan, attempt, &built, Pace::quiet(Patience::FirstTimeOut))?;
        let mut judgement = outcome.without_secrets().without_a_teacher()?;
        judgement.forget_unclean_cases();

        let mut findings = None;
        if let Ok(program) = &built
            && judgement.first_failure().is_none()
            && !desk.cancel.is_asked()
            && let Some((plan, inputs, reference)) = self.stress(before_stress)?
        {
            let search = Search { plan, reference, inputs, runs: USUAL_RUNS.get(), seed: SEED };
            findings = Some(search.run(desk, program)?.into());
        }
        desk.cancel.go_on()?;

        let assessment = Assessment::Judged(judgement, findings);
        if self.settings.is_none() {
            fs_err::create_dir_all(desk.catalog.cache("verdicts"))?;
            let text = record(fingerprint, assessment.standing());
            files::replace(&self.verdict_file(attempt), text)?;
        }
        Ok(assessment)
    }

    /// The attempt's standing, if it can be known without judging.
    pub fn remembered(&self, attempt: &Attempt) -> Option<Standing> {
        if self.desk.is_untouched(attempt, self.problem) {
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
        once(&self.plan, || {
            Plan::for_cases(self.desk, self.problem, &settings, Purpose::HelpALearner)
        })
    }

    fn stress(&self, before: impl Fn()) -> Result<Option<&(Plan, Inputs, Program)>> {
        let Self { desk, problem, .. } = *self;
        let settings = self.settings.clone().unwrap_or_default();
        let about = &problem.about;
        let has_inputs = about.generator.is_some() || !about.inputs.is_empty();
        let has_a_reference = about.kind == Kind::Judge && problem.solution().is_ok();
        if !has_inputs || !has_a_reference || settings.fixtures.is_some() {
            return Ok(None);
        }
        before();
        let prepare = || {
            let plan = Plan::for_stress(desk, problem, &settings, Purpose::HelpALearner)?;
            let reference = desk.solutions(&[problem])?.remove(0);
            Ok(Inputs::of(desk, problem)?.map(|inputs| (plan, inputs, reference)))
        };
        Ok(once(&self.stress, prepare)?.as_ref())
    }

    fn verdict_file(&self, attempt: &Attempt) -> PathBuf {
        let key =
            files::fingerprint((&self.problem.name, std::path::absolute(attempt.name()).ok()));
        self.desk.catalog.cache("verdicts").join(format!("{key:016x}"))
    }

    /// Stands for the attempt, the problem and the judge.
    fn fingerprint(&self, attempt: &Attempt) -> u64 {
        let Problem { folder, cases, about, .. } = self.problem;
        let judge = env::current_exe().ok();
        let languages = Some(self.desk.catalog.mine.join("languages.toml"));
        let ours = [&judge, &languages, folder, cases, &about.checker, &about.note_checker];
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
