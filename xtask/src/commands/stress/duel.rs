//! Sets a command against our solution, and shrinks the input that parts them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use proptest::strategy::{Strategy, ValueTree};
use proptest::string::RegexGeneratorStrategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::SpooledTempFile;

use super::Options;
use crate::judge::compare::Rule;
use crate::judge::failure::Failure;
use crate::judge::{self, Expected};
use crate::process::{self, Runner};
use crate::terminal::{Progress, visible};

/// Shrinking stops after this long, as it must when every try is a time-out.
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// Runs both solutions on one input at a time.
pub struct Duel<'a> {
    options: &'a Options,
    ours: PathBuf,
    runner: Runner,
    /// Inputs that they agree on, which need not be run twice.
    agreed: HashSet<Vec<u8>>,
}

pub struct Counterexample {
    pub input: Vec<u8>,
    pub our_answer: SpooledTempFile,
    pub failure: Failure,
}

impl<'a> Duel<'a> {
    pub fn new(options: &'a Options, ours: PathBuf) -> Self {
        Self {
            options,
            ours,
            runner: Runner::new(options.judging.limits()),
            agreed: HashSet::new(),
        }
    }

    /// The first counterexample, and where it came from.
    pub fn search(
        mut self,
        replays: &[(String, Vec<u8>)],
        patterns: &[RegexGeneratorStrategy<String>],
        seed: u64,
    ) -> Result<Option<(String, Counterexample)>> {
        let runs = self.options.runs.get();
        let progress = Progress::new(runs.saturating_add(replays.len()));
        for (name, input) in replays {
            if let Some(found) = self.try_input(input)? {
                return Ok(Some((format!("fixture {}", visible(name)), found)));
            }
            progress.advance();
        }

        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut generator = TestRunner::new_with_rng(Config::default(), rng);
        for run in 0..runs {
            // Each pattern gets an equal share in turn, so small inputs come first.
            let pattern = &patterns[run * patterns.len() / runs];
            let tree = pattern.new_tree(&mut generator).map_err(|reason| anyhow!("{reason}"))?;
            if let Some(found) = self.try_input(tree.current().as_bytes())? {
                return Ok(Some(("generated input".to_string(), self.shrink(tree, found)?)));
            }
            progress.advance();
        }
        Ok(None)
    }

    fn shrink(
        &mut self,
        mut tree: impl ValueTree<Value = String>,
        mut smallest: Counterexample,
    ) -> Result<Counterexample> {
        let start = Instant::now();
        let mut has_moved = tree.simplify();
        while has_moved && start.elapsed() < SHRINK_TIME {
            has_moved = match self.try_input(tree.current().as_bytes())? {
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

    fn try_input(&mut self, input: &[u8]) -> Result<Option<Counterexample>> {
        if self.agreed.contains(input) {
            return Ok(None);
        }
        let mut ours = self.runner.run(process::our_command(&self.ours), as_file(input)?)?;
        if !ours.status.success() {
            ours.stderr.rewind()?;
            let start = String::from_utf8_lossy(&input[..input.len().min(200)]);
            let message = io::read_to_string(ours.stderr).unwrap_or_default();
            bail!(
                "our solution gives no answer to {start:?} ({}); \
                 mend it, or its `inputs`\n{message}",
                ours.status
            );
        }
        let mut theirs =
            self.runner.run(process::their_command(&self.options.command), as_file(input)?)?;

        let expected = Expected { stdout: Some(&mut ours.stdout), stderr: None };
        let rule = self.options.judging.compare.unwrap_or(Rule::Dmoj);
        let Some(mut failure) = judge::judge(&mut theirs, expected, rule, self.runner.limits)?
        else {
            self.agreed.insert(input.to_vec());
            return Ok(None);
        };
        // On an input this small, the two answers say more than a diff.
        failure.evidence.clear();
        failure.show_input(&mut io::Cursor::new(input))?;
        failure.show("our answer", &mut ours.stdout)?;
        failure.show("your answer", &mut theirs.stdout)?;
        failure.show_if_any("stderr", &mut theirs.stderr)?;
        Ok(Some(Counterexample { input: input.to_vec(), our_answer: ours.stdout, failure }))
    }
}

fn as_file(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}
