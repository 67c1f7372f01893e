//! Looks for a small input on which a program and a reference part.

mod inputs;
mod nearby;
mod new_cases;
mod reference;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use answers::excerpt;
use anyhow::{Result, ensure};
use common::parallel;
use problems::Case;
use programs::{Desk, Event, Program};
use proptest::strategy::ValueTree;
use proptest::string::RegexGeneratorStrategy;
use runner::Run;
use verdicts::{Judgement, Miss, Row, Subject, Tried, Weight};

pub use inputs::{Inputs, near_the_cases};
use judge::Plan;
use judge::check::{Check, Learned, Pace, Patience};
pub use nearby::Risk;
pub use new_cases::{Difference, NewCases};
use reference::Reference;

/// Shrinking stops after this long, as it must when every try is a time-out.
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// How many more seeds each smaller size gets once a generator's input has failed.
const SEEDS_A_SIZE: usize = 20;

pub const USUAL_RUNS: NonZeroUsize = NonZeroUsize::new(200).unwrap();

pub struct Search<'a> {
    /// Its cases are tried first.
    pub plan: &'a Plan,
    pub reference: &'a Program,
    pub inputs: &'a Inputs,
    pub runs: usize,
    pub seed: u64,
}

#[derive(Default)]
pub struct Findings {
    pub fixtures: usize,
    /// Different from each other and from the fixtures.
    pub generated: usize,
    pub failure: Option<Finding>,
    pub notes: usize,
    pub first_note: Option<Finding>,
}

pub struct Finding {
    /// `None` for a generated input.
    pub fixture: Option<String>,
    pub input: Vec<u8>,
    /// The reference's.
    pub answer: Vec<u8>,
    pub miss: Miss,
}

/// Runs both programs on the same inputs.
struct Tester<'a> {
    check: Check<'a>,
    learned: Learned,
    /// The rows that were counted as right for the time being.
    doubtful: Vec<Row>,
    reference: Reference<'a>,
    /// Inputs that did not fail, which need not be run twice.
    passed: HashSet<u64>,
    findings: Findings,
}

impl Search<'_> {
    pub fn run(&self, desk: &Desk, program: &Program) -> Result<Findings> {
        let (check, folder) = (Check::new(desk, self.plan, program), &files::temporary_folder()?);
        let mut tester = Tester {
            learned: check.learn_the_layout()?,
            check,
            doubtful: Vec::new(),
            reference: Reference { desk, plan: self.plan, program: self.reference, folder },
            passed: HashSet::new(),
            findings: Findings::default(),
        };
        if self.plan.key.has_wording {
            // The reader must learn from the reference's words, and not from the stored ones.
            let fixtures: Vec<_> = Plan::short_ones(&self.plan.cases)
                .filter(|it| self.plan.converses(it))
                .enumerate()
                .collect();
            let examples = parallel::map(&fixtures, parallel::cores(), |&(index, case)| {
                tester.reference.make_a_case(
                    &format!("example-{index}"),
                    &fs_err::read(&case.input)?,
                    Some(case),
                )
            })?;
            tester.learned.examples = Some(examples);
        }
        let mut replays: Vec<_> = self.plan.cases.iter().collect();
        replays.sort_by_cached_key(|case| case.size());
        desk.tell(Event::Ahead(self.runs.saturating_add(replays.len())));
        for cases in replays.chunks(parallel::cores().get()) {
            let inputs = cases.iter().map(|&case| Ok((fs_err::read(&case.input)?, Some(case))));
            if let Some((_, mut found)) = tester.try_all(&inputs.collect::<Result<Vec<_>>>()?)? {
                if let Some(name) = found.fixture.as_ref().filter(|_| found.miss.hint.is_some()) {
                    let rows = tester.check.all_rows(&mut tester.learned)?;
                    tester.check.weigh_the_hint(&mut found.miss, name, &rows);
                }
                return tester.conclude(Some(found));
            }
        }

        let replayed = tester.passed.len();
        let failure = match self.inputs {
            Inputs::Patterns(patterns) => self.draw(&mut tester, patterns)?,
            Inputs::Nearby(inputs) => tester.try_each(&inputs[..inputs.len().min(self.runs)])?,
            Inputs::Generator(generator) => self.generate(&mut tester, generator)?,
        };
        tester.findings.fixtures = replays.len();
        tester.findings.generated = tester.passed.len() - replayed;
        tester.conclude(failure)
    }

    fn draw(
        &self,
        tester: &mut Tester,
        patterns: &[RegexGeneratorStrategy<String>],
    ) -> Result<Option<Finding>> {
        let mut generator = inputs::chance(self.seed);
        let width = 2 * parallel::cores().get();
        for first in (0..self.runs).step_by(width) {
            let tree = |run| inputs::drawn(patterns, run, self.runs, &mut generator);
            let mut trees = (first..self.runs).take(width).map(tree).collect::<Result<Vec<_>>>()?;
            let inputs: Vec<_> =
                trees.iter().map(|tree| (tree.current().into_bytes(), None)).collect();
            if let Some((index, found)) = tester.try_all(&inputs)? {
                return tester.shrink(trees.swap_remove(index), found).map(Some);
            }
        }
        Ok(None)
    }

    fn generate(&self, tester: &mut Tester, generator: &Program) -> Result<Option<Finding>> {
        let mut calls = 0_u64;
        let mut drawn = HashSet::new();
        let name = generator.name.display();
        let mut next_input = |size: usize| {
            calls += 1;
            inputs::generated(generator, (self.seed, calls - 1), size)
        };
        for size in 1..=self.runs {
            let input = next_input(size)?;
            drawn.insert(files::fingerprint(&input));
            let Some(mut smallest) = tester.try_one(input)? else {
                continue;
            };
            // Each size had only one try, so a smaller one may yet fail.
            let start = Instant::now();
            for size in (1..=size).flat_map(|size| [size; SEEDS_A_SIZE]).take(self.runs) {
                if start.elapsed() > SHRINK_TIME {
                    break;
                }
                let input = next_input(size)?;
                if input.len() < smallest.input.len() {
                    smallest = tester.try_one(input)?.unwrap_or(smallest);
                }
            }
            return Ok(Some(smallest));
        }
        ensure!(
            drawn.len() > 1 || self.runs == 1,
            "the generator {name} printed the same input {} times; it must use its arguments, SEED and SIZE",
            self.runs
        );
        Ok(None)
    }
}

impl Tester<'_> {
    /// Raises the question that a whole check would, if there is one.
    fn conclude(mut self, failure: Option<Finding>) -> Result<Findings> {
        self.doubtful.extend(failure.iter().map(|found| Row {
            name: found.fixture.clone().unwrap_or_default(),
            subject: Subject::Case,
            result: Ok(Tried { miss: Some(found.miss.clone().into()), ..Tried::default() }),
        }));
        let judgement = Judgement::new(&self.check.plan.problem, self.doubtful);
        self.check.settle(judgement, &self.learned).without_a_teacher()?;
        Ok(Findings { failure, ..self.findings })
    }

    fn shrink(
        &mut self,
        mut tree: impl ValueTree<Value = String>,
        mut smallest: Finding,
    ) -> Result<Finding> {
        let start = Instant::now();
        let mut has_moved = tree.simplify();
        while has_moved && start.elapsed() < SHRINK_TIME {
            has_moved = match self.try_one(tree.current().into_bytes())? {
                Some(found) => {
                    if found.input.len() <= smallest.input.len() {
                        smallest = found;
                    }
                    tree.simplify()
                }
                None => tree.complicate(),
            };
        }
        Ok(smallest)
    }

    fn try_each(&mut self, inputs: &[String]) -> Result<Option<Finding>> {
        for some in inputs.chunks(2 * parallel::cores().get()) {
            let some: Vec<_> =
                some.iter().map(|input| (input.clone().into_bytes(), None)).collect();
            if let Some((_, found)) = self.try_all(&some)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn try_one(&mut self, input: Vec<u8>) -> Result<Option<Finding>> {
        Ok(self.try_all(&[(input, None)])?.map(|(_, found)| found))
    }

    /// The first failure on these inputs, with its index. A note is only recorded.
    fn try_all(&mut self, inputs: &[(Vec<u8>, Option<&Case>)]) -> Result<Option<(usize, Finding)>> {
        let mut new: Vec<usize> = Vec::new();
        for (index, (input, _)) in inputs.iter().enumerate() {
            let is_a_repeat = new.iter().any(|&earlier| inputs[earlier].0 == *input);
            if !is_a_repeat && !self.passed.contains(&files::fingerprint(input)) {
                new.push(index);
            }
            self.check.desk.tell(Event::Step);
        }
        let made = parallel::map(&new, parallel::cores(), |&index| {
            Ok(self.reference.make_a_case(&index.to_string(), &inputs[index].0, inputs[index].1))
        })?;
        // A failure on an earlier input comes before the reference's error on a later one.
        let cases: Vec<_> = made.iter().map_while(|case| case.as_ref().ok()).collect();
        let rows =
            self.check.try_cases(&cases, &mut self.learned, Pace::quiet(Patience::Endless))?;
        self.check.desk.cancel.go_on()?;
        for ((index, case), row) in new.into_iter().zip(cases).zip(rows) {
            let (input, fixture) = &inputs[index];
            if let Some(miss) = row.miss().cloned() {
                let answer = fs_err::read(case.input.with_extension("out"))?;
                let fixture = fixture.map(|case| case.name.clone());
                let found = Finding { fixture, input: input.clone(), answer, miss };
                if found.miss.weight == Weight::Failure {
                    return Ok(Some((index, found)));
                }
                self.findings.notes += 1;
                self.findings.first_note.get_or_insert(found);
            } else if row.result.as_ref().is_ok_and(|tried| tried.doubt.is_some()) {
                self.doubtful.push(row);
            }
            self.passed.insert(files::fingerprint(input));
        }
        made.into_iter().find_map(Result::err).map_or(Ok(None), Err)
    }
}

/// What a helper printed. If it failed, nothing can be judged.
fn output_of(helper: &Program, mut run: Run, failure: &str, remedy: &str) -> Result<Vec<u8>> {
    let stderr = helper.stderr(&mut run)?;
    ensure!(run.ending.is_success(), "{failure} (it {}){remedy}\n{stderr}", run.ending);
    Ok(excerpt::read(&mut run.stdout, 0, u64::MAX)?)
}
