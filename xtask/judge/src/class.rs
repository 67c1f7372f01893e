//! Marks a class. Every pupil has one row, and every file is either judged or named.

mod candidates;
pub mod download;
pub mod gradebook;
pub mod markbook;
mod placing;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use runner::Sandboxes;
use serde::Serialize;

use crate::attempt::Attempt;
use crate::check::{Pace, Patience};
use crate::plan::{Plan, Purpose, Settings};
use crate::problem::Problem;
use crate::verdict::{Judgement, Row};
use crate::{Event, Judge, files, parallel};
use download::{Class, Pupil};
use candidates::Found;

/// How much of a pupil's source is kept to show.
const SOURCE_BYTES: usize = 32 * 1024;

pub struct Marking<'a> {
    pub judge: &'a Judge,
    pub settings: Settings,
    /// The one problem that the class's work is for, if the teacher said so.
    pub problem: Option<&'a Problem>,
    /// Files whose names hold the text are for that problem.
    pub aliases: Vec<(String, &'a Problem)>,
    pub sandboxes: &'a Sandboxes,
    pub jobs: NonZeroUsize,
}

#[derive(Serialize)]
pub struct Marks {
    /// Those that anyone handed in, in learning order.
    pub problems: Vec<String>,
    pub records: Vec<Record>,
    /// What is no pupil's, and why.
    pub strays: Vec<Stray>,
}

#[derive(Serialize)]
pub struct Record {
    pub pupil: Pupil,
    /// One for each problem.
    pub work: Vec<Work>,
    /// The pupil's other files.
    pub strays: Vec<Stray>,
}

#[derive(Serialize)]
pub enum Work {
    NotHandedIn,
    /// With the reason, and the file if we know which was meant.
    NotJudged(String, Option<Shown>),
    Marked(Judgement, Shown),
}

/// An attempt, for the teacher to read.
#[derive(Serialize)]
pub struct Shown {
    pub name: PathBuf,
    pub source: String,
    /// Equal for identical files.
    pub fingerprint: u64,
}

/// A file that was not judged.
#[derive(Clone, Serialize)]
pub struct Stray {
    pub name: PathBuf,
    pub why: String,
    /// Whether it might be work that we could not place or read.
    pub may_be_work: bool,
}

impl Marking<'_> {
    /// Each pupil's files are read, judged and let go in turn, so a large class needs
    /// little more memory than a small one.
    pub fn run(&self, class: Class) -> Result<Marks> {
        let problems = &self.judge.catalog.problems;
        let plans: BTreeMap<_, _> =
            problems.iter().map(|it| (it.name.as_str(), OnceLock::new())).collect();
        let jobs_each = NonZeroUsize::new(self.jobs.get() / class.pupils.len().max(1))
            .unwrap_or(NonZeroUsize::MIN);
        self.judge.tell(Event::Ahead(class.pupils.len()));
        let marked = parallel::map(&class.pupils, self.jobs, |pupil| {
            let (found, strays) = self.find_work(pupil)?;
            let mut work = BTreeMap::new();
            for (problem, found) in found {
                let plan = plans[problem.name.as_str()].get_or_init(|| {
                    self.judge
                        .plan(problem, &self.settings, Purpose::MarkAClass)
                        .map_err(|error| format!("{error:#}"))
                });
                work.insert(problem.name.clone(), self.mark(plan, found, jobs_each));
            }
            self.judge.cancel.go_on()?;
            self.judge.tell(Event::Step);
            Ok((work, strays))
        })?;

        let is_set = |name: &&str| {
            marked.iter().any(|(work, _)| work.contains_key(*name))
                || self.problem.is_some_and(|it| it.name == *name)
        };
        let problems: Vec<_> =
            problems.iter().map(|problem| problem.name.as_str()).filter(is_set).collect();
        let record = |(pupil, (work, strays))| Record::of(pupil, work, strays, &problems);
        let records = class.pupils.into_iter().zip(marked).map(record).collect();
        Ok(Marks {
            problems: problems.into_iter().map(String::from).collect(),
            records,
            strays: class.strays,
        })
    }

    fn mark(&self, plan: &Result<Plan, String>, found: Found, jobs: NonZeroUsize) -> Work {
        let attempt = match found {
            Found::Attempt(attempt) => attempt,
            Found::Puzzle(why) => return Work::NotJudged(why, None),
        };
        let pace = Pace { only: None, jobs, patience: Patience::OnlyTimeOuts, tells_steps: false };
        let plan = plan.as_ref().map_err(|why| anyhow!("{why}"));
        match plan
            .and_then(|plan| self.judge.check_attempt(plan, &attempt, Some(self.sandboxes), pace))
        {
            Ok((mut judgement, _)) => {
                judgement.forget_unclean_cases();
                // Only one failure is shown in full, and a large class has many.
                let later =
                    judgement.rows.iter_mut().skip_while(|row| row.failure().is_none()).skip(1);
                later
                    .filter_map(Row::miss_mut)
                    .for_each(|miss| (miss.evidence, miss.input) = (Vec::new(), None));
                Work::Marked(judgement, Shown::of(&attempt))
            }
            Err(error) => Work::NotJudged(
                format!("{}: {error:#}", attempt.name().display()),
                Some(Shown::of(&attempt)),
            ),
        }
    }
}

impl Shown {
    fn of(attempt: &Attempt) -> Self {
        let mut source = attempt.text();
        let fingerprint = files::fingerprint(source.replace('\r', "").trim());
        if let Some((end, _)) = source.char_indices().nth(SOURCE_BYTES) {
            source.replace_range(end.., "\n… cut short");
        }
        Self { name: attempt.name().into(), source, fingerprint }
    }
}

impl Marks {
    /// Each problem with the pupils who handed in the same file for it.
    pub fn identical(&self) -> Vec<(&str, Vec<&Pupil>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for record in &self.records {
            for (column, shown) in
                record.work.iter().enumerate().filter_map(|(at, work)| Some((at, work.shown()?)))
            {
                groups.entry((column, shown.fingerprint)).or_default().push(&record.pupil);
            }
        }
        let groups = groups.into_iter().filter(|(_, pupils)| pupils.len() > 1);
        groups.map(|((column, _), pupils)| (self.problems[column].as_str(), pupils)).collect()
    }
}

impl Record {
    /// Work that is missing is not judged, if a file that we could not place may be it.
    fn of(
        pupil: Pupil,
        mut work: BTreeMap<String, Work>,
        strays: Vec<Stray>,
        problems: &[&str],
    ) -> Self {
        let missing = || match strays.iter().find(|stray| stray.may_be_work) {
            Some(Stray { name, why, .. }) => {
                Work::NotJudged(format!("{} may be meant for it, but {why}", name.display()), None)
            }
            None => Work::NotHandedIn,
        };
        let work = problems.iter().map(|it| work.remove(*it).unwrap_or_else(missing)).collect();
        Self { pupil, work, strays }
    }
    /// The sum of the per cents. `None` if any work was not judged.
    pub fn total(&self) -> Option<usize> {
        let is_unplaced = self.work.is_empty() && self.strays.iter().any(|stray| stray.may_be_work);
        self.work.iter().map(Work::per_cent).sum::<Option<_>>().filter(|_| !is_unplaced)
    }

    pub fn has_handed_in_nothing(&self) -> bool {
        self.total().is_some() && self.work.iter().all(|work| matches!(work, Work::NotHandedIn))
    }
}

impl Work {
    /// What it adds to a total. `None` if it was not judged.
    pub fn per_cent(&self) -> Option<usize> {
        match self {
            Self::NotHandedIn => Some(0),
            Self::NotJudged(..) => None,
            Self::Marked(judgement, _) => Some(judgement.per_cent()),
        }
    }

    pub fn judgement(&self) -> Option<&Judgement> {
        if let Self::Marked(judgement, _) = self { Some(judgement) } else { None }
    }

    pub fn shown(&self) -> Option<&Shown> {
        match self {
            Self::NotHandedIn => None,
            Self::NotJudged(_, shown) => shown.as_ref(),
            Self::Marked(_, shown) => Some(shown),
        }
    }
}
