//! Takes every file of a class through its problem's plan, each in a cell.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::compare::Rule;
use super::plan::{Pace, Patience, Plan};
use super::standard::Settings;
use super::verdict::{Judgement, Row};
use crate::catalog::class::Class;
use crate::catalog::problem::Problem;
use crate::parallel;
use crate::process::Sandboxes;
use crate::process::stop;
use crate::submission::Builder;
use crate::terminal::Progress;

pub struct Marking<'a> {
    pub builder: &'a Builder<'a>,
    pub settings: Settings,
    pub sandboxes: Sandboxes,
    pub jobs: NonZeroUsize,
}

pub struct Marks {
    /// Those that anyone handed in, in learning order.
    pub problems: Vec<String>,
    pub pupils: Vec<Record>,
}

pub struct Record {
    pub pupil: String,
    /// One for each problem.
    pub work: Vec<Work>,
}

pub enum Work {
    NotHandedIn,
    /// There is more than one candidate.
    Ambiguous,
    /// Through no fault of the pupil's.
    Unmarked(PathBuf, String),
    Marked(PathBuf, Judgement),
}

impl Marking<'_> {
    pub fn run(&self, class: &Class) -> Result<Marks> {
        let is_handed_in = |problem: &&Problem| {
            class.pupils.iter().any(|pupil| !pupil.files_for(problem).is_empty())
        };
        let problems: Vec<_> =
            self.builder.workspace.problems.iter().filter(is_handed_in).collect();
        let progress = Progress::new();
        let plans = parallel::map(&problems, self.jobs, &progress, |problem| {
            Ok(Plan::for_users(self.builder, problem, &self.settings, Rule::Classroom))
        })?;

        let mut tasks = Vec::new();
        for pupil in &class.pupils {
            tasks.extend(
                problems.iter().zip(&plans).map(|(problem, plan)| (pupil.files_for(problem), plan)),
            );
        }
        let marked = parallel::map(&tasks, self.jobs, &progress, |&(files, plan)| {
            let work = match files {
                [] => Work::NotHandedIn,
                [file] => match self.mark(file, plan) {
                    Ok(judgement) => Work::Marked(file.clone(), judgement),
                    Err(error) => Work::Unmarked(file.clone(), format!("{error:#}")),
                },
                _ => Work::Ambiguous,
            };
            stop::go_on()?;
            Ok(work)
        })?;

        let mut marked = marked.into_iter();
        let record = |pupil: &String| Record {
            pupil: pupil.clone(),
            work: marked.by_ref().take(problems.len()).collect(),
        };
        Ok(Marks {
            pupils: class.pupils.iter().map(|pupil| &pupil.name).map(record).collect(),
            problems: problems.iter().map(|problem| problem.name.clone()).collect(),
        })
    }

    fn mark(&self, file: &Path, plan: &Result<Plan>) -> Result<Judgement> {
        let plan = plan.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let pace = Pace {
            only: None,
            jobs: NonZeroUsize::MIN,
            patience: Patience::OnlyTimeOuts,
            progress: &Progress::hidden(),
        };
        let mut judgement = plan.check(&self.builder.confined(file, &self.sandboxes)?, pace)?;
        judgement.forget_unclean_cases();
        // Only one failure is shown in full, and a large class has many.
        for row in judgement
            .rows
            .iter_mut()
            .skip_while(|row| row.failure().is_none())
            .skip(1)
            .filter_map(Row::miss_mut)
        {
            row.evidence = Vec::new();
        }
        Ok(judgement)
    }
}

impl Record {
    /// The sum of the per cents.
    pub fn total(&self) -> usize {
        self.work.iter().filter_map(|work| Some(work.judgement()?.per_cent())).sum()
    }
}

impl Work {
    pub fn judgement(&self) -> Option<&Judgement> {
        if let Self::Marked(_, judgement) = self { Some(judgement) } else { None }
    }
}
