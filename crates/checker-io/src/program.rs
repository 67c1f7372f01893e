//! The learner's program, as a checker sees it.
//!
//! A checker cannot run anything; it can only ask the judge for one more run, and
//! exit. So every run is kept, and each call goes through the requirements from the
//! start until one needs a run that is not there yet. They read as plain code.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use super::call::Call;
use super::text;

/// So many runs show a slip that depends on chance.
pub const RUNS: usize = 12;

/// Holds three fields for each run so far, each ended by a NUL.
const LOG: &str = "runs.txt";

/// What a requirement, or a step of one, comes to.
pub type Outcome<T = ()> = Result<T, Stop>;

/// Why a requirement has not passed.
#[derive(Clone, PartialEq, Eq)]
pub enum Stop {
    /// With the number of the run that shows it, and the fact that is missing or wrong.
    Fails(usize, String),
    /// With the reason, if there is more to say than that another has failed.
    Unreached(&'static str),
    /// With the input.
    NeedsRun(String),
}

/// All runs so far, by their input.
pub struct Program(HashMap<String, Vec<Run>>);

/// One run of the program.
pub struct Run {
    /// What it printed, without colour codes.
    pub output: String,
    number: usize,
    is_broken: bool,
}

impl Program {
    /// Adds the run that the judge has just made, if any, to the earlier ones.
    pub(super) fn recall(call: &Call) -> Self {
        let mut log = call.read(LOG);
        if !call.input.is_empty() {
            let output = text::plain(&call.output);
            log += &[&call.input, &call.read("broken.txt"), &output, ""].join("\0");
            call.write(LOG, &log);
        }
        let mut runs: HashMap<_, Vec<_>> = HashMap::new();
        let fields: Vec<_> = log.split('\0').collect();
        for (fields, number) in fields.chunks_exact(3).zip(1..) {
            let run = Run { output: fields[2].into(), number, is_broken: !fields[1].is_empty() };
            runs.entry(fields[0].to_string()).or_default().push(run);
        }
        Self(runs)
    }

    /// A run on these answers, which are parted by spaces here and get a line each.
    pub fn run(&self, answers: &str) -> Outcome<&Run> {
        self.again(answers, 0)
    }

    /// The run with this index among those on the same answers.
    pub fn again(&self, answers: &str, index: usize) -> Outcome<&Run> {
        let input = answers.replace(' ', "\n") + "\n";
        let run =
            self.0.get(&input).and_then(|runs| runs.get(index)).ok_or(Stop::NeedsRun(input))?;
        run.require(!run.is_broken, "the program crashes or hangs")?;
        Ok(run)
    }

    /// Fails if `fact` is the same on every run. A program may take its seed from
    /// the clock's seconds, so the last `seconds` runs are a second apart.
    pub fn varies<T: PartialEq>(
        &self,
        answers: &str,
        seconds: usize,
        fault: &str,
        fact: impl Fn(&Run) -> Outcome<T>,
    ) -> Outcome {
        let first = self.run(answers)?;
        let usual = fact(first)?;
        for index in 1..RUNS + seconds {
            let run = self.again(answers, index);
            if index >= RUNS && matches!(run, Err(Stop::NeedsRun(_))) {
                thread::sleep(Duration::from_secs(1));
            }
            if fact(run?)? != usual {
                return Ok(());
            }
        }
        first.fail(format!("{fault}, in {} runs over {seconds} seconds", RUNS + seconds))
    }
}

impl Run {
    /// Blames this run.
    pub fn fail<T>(&self, fault: impl Into<String>) -> Outcome<T> {
        Err(Stop::Fails(self.number, fault.into()))
    }

    /// Blames this run unless the fact holds.
    pub fn require(&self, holds: bool, fault: impl Into<String>) -> Outcome {
        if holds {
            Ok(())
        } else {
            self.fail(fault)
        }
    }
}
