//! The problems that a learner is going through, and how far each has got.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use common::parallel;
use judge::{Assessment, Exercise, Settings, Standing};
use problems::Problem;
use programs::{Attempt, Desk, Event};

pub struct Course<'a> {
    /// In learning order.
    pub exercises: Vec<Exercise<'a>>,
    /// For each, the standing of each attempt by its name.
    attempts: Vec<BTreeMap<String, Standing>>,
    /// What was judged at the start and has not been shown yet, by problem and files.
    unseen: Mutex<BTreeMap<(usize, u64), Assessment>>,
}

impl<'a> Course<'a> {
    pub fn of_one(desk: &'a Desk, problem: &'a Problem, settings: Option<Settings>) -> Self {
        Self {
            exercises: vec![Exercise::new(desk, problem, settings)],
            attempts: vec![BTreeMap::new()],
            unseen: Mutex::default(),
        }
    }

    /// Judges every attempt whose verdict is not remembered, but for those at `later`.
    pub fn of_all(
        desk: &'a Desk,
        settings: Option<&Settings>,
        later: Option<&str>,
    ) -> Result<Self> {
        let exercises =
            desk.catalog.problems.iter().map(|it| Exercise::new(desk, it, settings.cloned()));
        let mut course =
            Self { exercises: exercises.collect(), attempts: Vec::new(), unseen: Mutex::default() };
        course.attempts.resize(course.exercises.len(), BTreeMap::new());

        let found = desk
            .attempts()?
            .into_iter()
            .filter_map(|(it, path)| Some((course.index_of(&it.name)?, path)));
        let found: Vec<(usize, PathBuf)> = found.collect();
        let next = found
            .iter()
            .position(|(index, _)| Some(course.exercises[*index].problem.name.as_str()) == later);
        desk.tell(Event::Ahead(found.len()));
        let standings = parallel::map(&found, parallel::cores(), |this @ (index, path)| {
            let exercise = &course.exercises[*index];
            let standing = desk.read_attempt(exercise.problem, path).and_then(|attempt| {
                match exercise.remembered(&attempt) {
                    Some(standing) => Ok(standing),
                    None if next.is_some_and(|next| found[next] == *this) => Ok(Standing::Started),
                    None => {
                        let assessment = exercise.assess(&attempt, || {})?;
                        let standing = assessment.standing();
                        course
                            .unseen()
                            .insert((*index, files::fingerprint(&attempt.files)), assessment);
                        Ok(standing)
                    }
                }
            });
            desk.cancel.go_on()?;
            desk.tell(Event::Step);
            Ok(standing.unwrap_or_else(|error| {
                desk.tell(Event::Warning(format!("{} was not judged: {error:#}", path.display())));
                Standing::Started
            }))
        })?;
        for ((index, path), standing) in found.iter().zip(standings) {
            course.record(*index, path, standing);
        }
        Ok(course)
    }

    pub fn assess(
        &self,
        index: usize,
        attempt: &Attempt,
        before_stress: impl Fn(),
    ) -> Result<Assessment> {
        let known = self.unseen().remove(&(index, files::fingerprint(&attempt.files)));
        known.map_or_else(|| self.exercises[index].assess(attempt, before_stress), Ok)
    }

    pub fn record(&mut self, index: usize, attempt: &Path, standing: Standing) {
        self.attempts[index].insert(files::name(attempt), standing);
    }

    /// Each problem with the standing of its best attempt.
    pub fn standings(&self) -> Vec<(&'a Problem, Standing)> {
        let best = self
            .attempts
            .iter()
            .map(|it| it.values().copied().max().unwrap_or(Standing::NotStarted));
        self.exercises.iter().map(|exercise| exercise.problem).zip(best).collect()
    }

    /// The same, with this attempt's standing in place of the one recorded.
    pub fn standings_with(
        &self,
        index: usize,
        attempt: &Path,
        standing: Standing,
    ) -> Vec<(&'a Problem, Standing)> {
        let others = self.attempts[index].iter().filter(|(name, _)| **name != files::name(attempt));
        let mut standings = self.standings();
        standings[index].1 = others.fold(standing, |best, (_, other)| best.max(*other));
        standings
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.exercises.iter().position(|exercise| exercise.problem.name == name)
    }

    /// After the last problem it looks at the first again.
    pub fn unsolved_from(&self, start: usize) -> Option<usize> {
        let standings = self.standings();
        (start..standings.len())
            .chain(0..start)
            .find(|&index| standings[index].1 != Standing::Solved)
    }

    fn unseen(&self) -> std::sync::MutexGuard<'_, BTreeMap<(usize, u64), Assessment>> {
        self.unseen.lock().expect("judging does not panic")
    }
}
