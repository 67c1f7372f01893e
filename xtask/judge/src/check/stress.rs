//! Looks for a small input on which a program and a reference part.

use std::collections::HashSet;
use std::io::{self, Seek};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use proptest::strategy::{Strategy, ValueTree};
use proptest::string::RegexGeneratorStrategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::TempDir;

use super::feed::{self, Layout};
use super::inputs::Inputs;
use super::plan::Plan;
use super::verdict::{Miss, Weight};
use super::{Judge, excerpt};
use crate::catalog::cases::Case;
use crate::process::{self, Limits, Run};
use crate::submission::{self, Author, Program};
use crate::terminal::Progress;

/// Shrinking stops after this long, as it must when every try is a time-out.
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// How many more seeds each smaller size gets once a generator's input has failed.
const SEEDS_A_SIZE: usize = 20;

pub const USUAL_RUNS: NonZeroUsize = NonZeroUsize::new(200).unwrap();

pub struct Search<'a> {
    /// Its clean cases are tried first.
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

/// Runs both programs on one input at a time.
struct Tester<'a> {
    judge: Judge<'a>,
    reference: &'a Program,
    folder: TempDir,
    /// Inputs that did not fail, which need not be run twice.
    passed: HashSet<u64>,
    findings: Findings,
}

impl Search<'_> {
    pub fn run(&self, program: &Program, progress: &Progress) -> Result<Findings> {
        let mut tester = Tester {
            judge: self.plan.judge(program)?,
            reference: self.reference,
            folder: TempDir::new().context("cannot create a temporary folder")?,
            passed: HashSet::new(),
            findings: Findings::default(),
        };
        let mut replays: Vec<_> = self.plan.cases.iter().filter(|case| case.is_clean()).collect();
        replays.sort_by_cached_key(|case| case.size());
        progress.expect(self.runs.saturating_add(replays.len()));
        for case in &replays {
            if let Some(mut found) = tester.try_input(&fs_err::read(&case.input)?, Some(case))? {
                if !self.plan.passes_the_samples(&tester.judge)? {
                    found.miss.hint = None;
                }
                return Ok(Findings { failure: Some(found), ..tester.findings });
            }
            progress.advance();
        }

        let replayed = tester.passed.len();
        let failure = match self.inputs {
            Inputs::Patterns(patterns) => self.draw(&mut tester, patterns, progress)?,
            Inputs::Generator(generator) => self.generate(&mut tester, generator, progress)?,
        };
        Ok(Findings {
            fixtures: replays.len(),
            generated: tester.passed.len() - replayed,
            failure,
            ..tester.findings
        })
    }

    fn draw(
        &self,
        tester: &mut Tester,
        patterns: &[RegexGeneratorStrategy<String>],
        progress: &Progress,
    ) -> Result<Option<Finding>> {
        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &self.seed.to_le_bytes().repeat(4));
        let mut generator = TestRunner::new_with_rng(Config::default(), rng);
        for run in 0..self.runs {
            // Each pattern gets an equal share in turn, so small inputs come first.
            let pattern = &patterns[run * patterns.len() / self.runs];
            let tree = pattern.new_tree(&mut generator).map_err(|reason| anyhow!("{reason}"))?;
            if let Some(found) = tester.try_input(tree.current().as_bytes(), None)? {
                return tester.shrink(tree, found).map(Some);
            }
            progress.advance();
        }
        Ok(None)
    }

    fn generate(
        &self,
        tester: &mut Tester,
        generator: &Program,
        progress: &Progress,
    ) -> Result<Option<Finding>> {
        let mut calls = 0;
        let mut next_input = |size: usize| {
            // It fits a 32-bit integer, so that any language can read it.
            let seed = submission::fingerprint((self.seed, calls)) % (1 << 31);
            calls += 1_u64;
            let mut invocation = generator.invocation();
            invocation.args([seed.to_string(), size.to_string()]);
            let run = generator.run(invocation, process::scratch_file()?, Limits::HELPER)?;
            output_of(generator, run, || format!("the generator failed on `{seed} {size}`"), "")
        };
        for size in 1..=self.runs {
            let Some(mut smallest) = tester.try_input(&next_input(size)?, None)? else {
                progress.advance();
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
                    smallest = tester.try_input(&input, None)?.unwrap_or(smallest);
                }
            }
            return Ok(Some(smallest));
        }
        Ok(None)
    }
}

impl Tester<'_> {
    fn shrink(
        &mut self,
        mut tree: impl ValueTree<Value = String>,
        mut smallest: Finding,
    ) -> Result<Finding> {
        let start = Instant::now();
        let mut has_moved = tree.simplify();
        while has_moved && start.elapsed() < SHRINK_TIME {
            has_moved = match self.try_input(tree.current().as_bytes(), None)? {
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

    /// The failure on this input, if there is one. A note is only recorded.
    fn try_input(&mut self, input: &[u8], fixture: Option<&Case>) -> Result<Option<Finding>> {
        let fingerprint = submission::fingerprint(input);
        if self.passed.contains(&fingerprint) {
            return Ok(None);
        }
        let [input_path, answer_path] =
            ["case.in", "case.out"].map(|name| self.folder.path().join(name));
        fs_err::write(&input_path, input)?;
        let tidied = feed::tidied(&input_path, Layout::AsStored)?;
        let run = self.reference.run(self.reference.invocation(), tidied, Limits::HELPER)?;
        let whose =
            if self.reference.author == Author::Us { "our solution" } else { "the reference" };
        let start = String::from_utf8_lossy(&input[..input.len().min(200)]);
        let failure = || format!("{whose} gives no answer to {start:?}");
        let answer = output_of(self.reference, run, failure, "; mend it, or the inputs")?;
        fs_err::write(&answer_path, &answer)?;

        let hint = fixture.and_then(|case| case.hint.clone());
        let case = Case { input: input_path, stdout: Some(answer_path), hint, ..Case::default() };
        let found = self.judge.case(&case)?.miss.map(|miss| Finding {
            fixture: fixture.map(|case| case.name.clone()),
            input: input.to_vec(),
            answer,
            miss: *miss,
        });
        match found {
            Some(found) if found.miss.weight == Weight::Failure => return Ok(Some(found)),
            Some(found) => {
                self.findings.notes += 1;
                self.findings.first_note.get_or_insert(found);
            }
            None => {}
        }
        self.passed.insert(fingerprint);
        Ok(None)
    }
}

/// What a helper printed. If it failed, nothing can be judged.
fn output_of(
    helper: &Program,
    mut run: Run,
    failure: impl Fn() -> String,
    remedy: &str,
) -> Result<Vec<u8>> {
    let stderr = helper.relabel(&excerpt::head_and_tail(&mut run.stderr)?);
    ensure!(
        run.ending.is_success(),
        "{} (it {}){remedy}\n{}",
        failure(),
        run.ending,
        String::from_utf8_lossy(&stderr)
    );
    let mut output = Vec::new();
    run.stdout.rewind()?;
    io::copy(&mut run.stdout, &mut output)?;
    Ok(output)
}
