//! The problems that a learner is going through, and how far each has got.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use common::parallel;
use judge::Settings;
use problems::Problem;
use programs::{Attempt, Desk, Event};
use workshop::{Assessment, Exercise, Standing};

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
        let mut exercises: Vec<_> = exercises.collect();
        // What the teacher has set comes first.
        exercises.sort_by_key(|it| it.problem.is_ours || !it.problem.about.judges.is_empty());
        let attempts = vec![BTreeMap::new(); exercises.len()];
        let mut course = Self { exercises, attempts, unseen: Mutex::default() };

        let found = desk.attempts()?;
        let next = found.iter().find(|(problem, _)| Some(problem.name.as_str()) == later);
        desk.tell(Event::Ahead(found.len()));
        let standings = parallel::map(&found, parallel::cores(), |(problem, path)| {
            let index = course.index_of(&problem.name).expect("every problem is in the course");
            let is_next = next.is_some_and(|(_, next)| next == path);
            let attempt = desk.read_attempt(problem, path);
            let standing = attempt.and_then(|attempt| course.standing_of(index, &attempt, is_next));
            desk.cancel.go_on()?;
            desk.tell(Event::Step);
            if let Err(error) = &standing {
                desk.tell(Event::Warning(format!("{} was not judged: {error:#}", path.display())));
            }
            Ok((index, path, standing.unwrap_or(Standing::Started)))
        })?;
        for (index, path, standing) in standings {
            course.record(index, path, standing);
        }
        Ok(course)
    }

    /// The attempt that comes next is not judged now, since the screen is about to do that.
    fn standing_of(&self, index: usize, attempt: &Attempt, is_next: bool) -> Result<Standing> {
        let exercise = &self.exercises[index];
        if let Some(known) = exercise.remembered(attempt).or(is_next.then_some(Standing::Started)) {
            return Ok(known);
        }
        let assessment = exercise.assess(attempt, || {})?;
        let standing = assessment.standing();
        self.unseen().insert((index, files::fingerprint(&attempt.files)), assessment);
        Ok(standing)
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
