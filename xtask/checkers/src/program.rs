//! The learner's program, as a checker sees it.
//!
//! A checker cannot run anything; it can only ask the judge for more runs, and exit.
//! So every run is kept, and each call goes through the requirements from the start
//! until one needs a run that is not there yet. They read as plain code.

use std::cell::RefCell;
use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use super::call::Call;
use super::english::has_any;
use super::text::{integers, shape, words};

/// So many runs show a slip that depends on chance.
pub const RUNS: usize = 12;

/// A longer numbered list is no menu, but a class or the planets.
const MOST_CHOICES: u64 = 6;

/// What a requirement, or a step of one, comes to.
pub type Outcome<T = ()> = Result<T, Stop>;

/// Why a requirement has not passed.
#[derive(Clone, PartialEq, Eq)]
pub enum Stop {
    /// With the number of the run that shows it, and the fact that is missing or wrong.
    Fails(usize, String),
    /// With no reason, another has failed. With one, it cannot be judged, at no cost.
    Unreached(&'static str),
    /// With the input.
    NeedsRun(String),
}

impl Stop {
    /// The requirement cannot be tried until an earlier one is met.
    pub const RESTS_ON_A_MISS: Self = Self::Unreached("it rests on a requirement that was missed");
}

/// All runs so far, by their input.
pub struct Program {
    runs: HashMap<String, Vec<Run>>,
    /// The inputs of the runs that are needed next, which the judge makes side by side.
    requests: RefCell<Vec<String>>,
    /// How many runs on each input the requirements have looked at so far.
    used: RefCell<HashMap<String, usize>>,
}

/// One run of the program.
pub struct Run {
    /// What it printed, without colour codes.
    pub output: String,
    /// The same in pieces: before the first answer, and after each that it read.
    pieces: Vec<String>,
    number: usize,
    /// As `transcripts.txt` has it.
    ending: String,
}

impl Program {
    pub(super) fn recall(call: &Call) -> Self {
        let unescape = |field: &str| {
            let parts =
                field.split(r"\\").map(|part| part.replace(r"\n", "\n").replace(r"\t", "\t"));
            parts.collect::<Vec<_>>().join(r"\")
        };
        let mut runs: HashMap<_, Vec<_>> = HashMap::new();
        for (line, number) in call.read("transcripts.txt").lines().zip(1..) {
            let mut fields: Vec<_> = line.split('\t').map(unescape).collect();
            let pieces = fields.split_off(2);
            let run = Run { output: pieces.concat(), pieces, number, ending: fields.remove(0) };
            runs.entry(fields.remove(0) + "\n").or_default().push(run);
        }
        Self { runs, requests: RefCell::default(), used: RefCell::default() }
    }

    pub(super) fn numbered(&self, number: usize) -> &Run {
        self.runs.values().flatten().find(|run| run.number == number).expect("a run was blamed")
    }

    /// The lines of `nextruns.txt`, given the input that a requirement stopped at.
    pub(super) fn next_runs(&self, first: &str) -> String {
        let requests = self.requests.borrow();
        let inputs = if requests.is_empty() {
            vec![first]
        } else {
            requests.iter().map(String::as_str).collect()
        };
        inputs.iter().map(|input| input.lines().collect::<Vec<_>>().join("\t") + "\n").collect()
    }

    /// A run on these answers, which are parted by spaces here and get a line each.
    pub fn run(&self, answers: &str) -> Outcome<&Run> {
        self.again(answers, 0)
    }

    /// The run with this index among those on the same answers.
    pub fn again(&self, answers: &str, index: usize) -> Outcome<&Run> {
        let run = self.tries(&[answers], index + 1)?[index];
        run.require_no_crash().map(|()| run)
    }

    /// `count` runs on each of these lists of answers. Fails if one crashes or hangs.
    pub fn runs(&self, scripts: &[impl AsRef<str>], count: usize) -> Outcome<Vec<&Run>> {
        let made = scripts.iter().filter_map(|answers| self.runs.get(&input(answers.as_ref())));
        made.flat_map(|runs| runs.iter().take(count)).try_for_each(Run::require_no_crash)?;
        self.tries(scripts, count)
    }

    /// The same for answers that the program may not expect, so a crash is left to the caller.
    pub fn tries(&self, scripts: &[impl AsRef<str>], count: usize) -> Outcome<Vec<&Run>> {
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for input in scripts.iter().map(|answers| input(answers.as_ref())) {
            let made = self.runs.get(&input).map_or(&[][..], Vec::as_slice);
            found.extend(made.iter().take(count));
            missing.extend((made.len()..count).map(|_| input.clone()));
            self.used
                .borrow_mut()
                .entry(input)
                .and_modify(|used| *used = count.max(*used))
                .or_insert(count);
        }
        let Some(first) = missing.first().cloned() else {
            return Ok(found);
        };
        self.requests.replace(missing);
        Err(Stop::NeedsRun(first))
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
        self.varies_on(&[answers], seconds, fault, |_, run| {
            run.require_no_crash().and_then(|()| fact(run))
        })
    }

    /// The same over several lists of answers, which tell more in each second. `fact`
    /// is given the list's index, and is left to judge a crash.
    pub fn varies_on<T: PartialEq>(
        &self,
        scripts: &[impl AsRef<str>],
        seconds: usize,
        fault: &str,
        fact: impl Fn(usize, &Run) -> Outcome<T>,
    ) -> Outcome {
        // The runs that were made for earlier requirements were not a second apart.
        let used = |answers: &str| self.used.borrow().get(&input(answers)).copied();
        let earlier = scripts.iter().filter_map(|answers| used(answers.as_ref()));
        let quick = earlier.fold(RUNS.div_ceil(scripts.len()), usize::max);
        for count in [2].into_iter().chain(quick.max(2)..=quick + seconds) {
            let runs = self.tries(scripts, count);
            if count > quick && runs.is_err() {
                thread::sleep(Duration::from_secs(1));
            }
            for (script, runs) in runs?.chunks(count).enumerate() {
                let facts =
                    runs.iter().map(|run| fact(script, run)).collect::<Outcome<Vec<_>>>()?;
                if facts.iter().any(|other| *other != facts[0]) {
                    return Ok(());
                }
            }
        }
        let total = (quick + seconds) * scripts.len();
        self.tries(scripts, 1)?[0].fail(format!("{fault}, in {total} runs over {seconds} seconds"))
    }
}

impl Run {
    /// How many of its answers the program read.
    pub fn answers_read(&self) -> usize {
        self.pieces.len() - 1
    }

    /// What it printed after it had read this many answers.
    pub fn after(&self, answers: usize) -> &str {
        &self.output[self.before(answers).len()..]
    }

    /// What it printed before it had read this many answers.
    pub fn before(&self, answers: usize) -> &str {
        &self.output[..self.pieces.iter().take(answers).map(String::len).sum()]
    }

    /// If it offers a few numbered choices just before it first reads, the line with the second.
    pub(super) fn menu(&self) -> Option<&str> {
        let (mut menu, mut previous) = (None, None);
        let has_a_word = |line: &&str| words(line).iter().any(|(_, word)| word.len() > 2);
        for line in self.before(1).lines().filter(has_a_word) {
            let numbers = integers(line);
            if numbers.iter().any(|number| *number > MOST_CHOICES) {
                menu = None;
            } else if numbers.starts_with(&[1, 2])
                || (previous, numbers.first()) == (Some(1), Some(&2))
            {
                menu = Some(line.trim());
            }
            previous = numbers.first().copied().or(previous);
        }
        menu
    }

    /// Whether it was left waiting at a question that it had not asked before. One that offers
    /// another go is not new, and nor is one that refuses our answer, as "Choose 1 to 8:" does.
    pub(super) fn ends_in_a_new_question(&self) -> bool {
        let question = self.after(self.answers_read()).trim().lines().last().unwrap_or_default();
        self.ending == "waiting"
            && question.ends_with(['?', ':', '>'])
            && !has_any(question, &["again", "another", "invalid", "valid"])
            && integers(question).len() < 2
            && !shape(self.before(self.answers_read())).contains(&shape(question))
    }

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

    /// Asking for more than there is, is no crash.
    pub fn require_no_crash(&self) -> Outcome {
        self.require(self.ending != "broken" && !self.has_quit(), "the program crashes or hangs")
    }

    /// Whether it chose to end with the status 1, as some do when a game is lost.
    pub fn has_quit(&self) -> bool {
        self.ending == "quit"
    }
}

fn input(answers: &str) -> String {
    answers.replace(' ', "\n") + "\n"
}
