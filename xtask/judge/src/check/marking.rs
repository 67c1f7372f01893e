//! Takes every file of a class through its problem's exam, each in a cell.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::compare::Rule;
use super::exam::{Exam, Pace, Patience};
use super::standard::Settings;
use super::verdict::{Row, Sheet};
use crate::catalog::class::Class;
use crate::catalog::problem::Problem;
use crate::parallel;
use crate::process::confine::Fence;
use crate::process::stop;
use crate::submission::Builder;
use crate::terminal::Progress;

pub struct Marking<'a> {
    pub builder: &'a Builder<'a>,
    pub settings: Settings,
    pub fence: Fence,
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
    Marked(PathBuf, Sheet),
}

impl Marking<'_> {
    pub fn run(&self, class: &Class) -> Result<Marks> {
        let is_handed_in = |problem: &&Problem| {
            class.pupils.iter().any(|pupil| !pupil.files_for(problem).is_empty())
        };
        let problems: Vec<_> =
            self.builder.workspace.problems.iter().filter(is_handed_in).collect();
        let progress = Progress::new();
        let exams = parallel::map(&problems, self.jobs, &progress, |problem| {
            Ok(Exam::for_users(self.builder, problem, &self.settings, Rule::Classroom))
        })?;

        let mut tasks = Vec::new();
        for pupil in &class.pupils {
            tasks.extend(
                problems.iter().zip(&exams).map(|(problem, exam)| (pupil.files_for(problem), exam)),
            );
        }
        let marked = parallel::map(&tasks, self.jobs, &progress, |&(files, exam)| {
            let work = match files {
                [] => Work::NotHandedIn,
                [file] => match self.mark(file, exam) {
                    Ok(sheet) => Work::Marked(file.clone(), sheet),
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

    fn mark(&self, file: &Path, exam: &Result<Exam>) -> Result<Sheet> {
        let exam = exam.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let pace = Pace {
            only: None,
            jobs: NonZeroUsize::MIN,
            patience: Patience::OnlyTimeOuts,
            progress: &Progress::hidden(),
        };
        let mut sheet = exam.sit(&self.builder.confined(file, &self.fence)?, pace)?;
        sheet.forget_unclean_cases();
        // Only one failure is shown in full, and a large class has many.
        for row in sheet
            .rows
            .iter_mut()
            .skip_while(|row| row.failure().is_none())
            .skip(1)
            .filter_map(Row::miss_mut)
        {
            row.evidence = Vec::new();
        }
        Ok(sheet)
    }
}

impl Record {
    /// The sum of the per cents.
    pub fn total(&self) -> usize {
        self.work.iter().filter_map(|work| Some(work.sheet()?.per_cent())).sum()
    }
}

impl Work {
    pub fn sheet(&self) -> Option<&Sheet> {
        if let Self::Marked(_, sheet) = self { Some(sheet) } else { None }
    }
}
