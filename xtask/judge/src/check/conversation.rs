//! Speaks to one program, and gives a blank line to each wait that is only a pause.
//!
//! "Press Enter to start" wants no answer, and must not use one up. But a question whose
//! answer shows late, or never, can pass for a pause. So a program fails only if it also
//! fails with each pause *doubted*, which is to say given an answer like any other wait.

mod pauses;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;

use anyhow::Result;
use runner::{Ending, Limits, Line, Run, Script, Sight, Turn};

use crate::plan::Plan;
use crate::program::{Manner, Program};
use crate::verdict::Miss;
use crate::{Judge, files, text};
pub use pauses::Prompt;

/// So many pauses are answered in one run.
const MOST_PAUSES: usize = 60;

/// A dialogue that prints more has run away.
const DIALOGUE_KIB: u64 = 256;

pub struct Speaker<'a> {
    program: &'a Program,
    limits: Limits,
    sight: Sight,
    is_a_dialogue: bool,
    /// The prompts that were tried.
    waits: Mutex<BTreeMap<Prompt, Wait>>,
    /// Whether it was seen to read all its input before it answers.
    reads_to_the_end: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Pause,
    Question,
}

/// How to speak in one run.
#[derive(Clone, Copy, Default)]
struct Way<'a> {
    doubted: &'a [Prompt],
    ends_at_once: bool,
    /// A prompt, and what to give where it first comes.
    probe: Option<(&'a Prompt, &'a str)>,
}

impl<'a> Speaker<'a> {
    pub fn new(judge: &Judge, plan: &Plan, program: &'a Program) -> Self {
        let is_a_dialogue =
            plan.is_a_dialogue() || plan.cases.iter().any(|case| case.interaction.is_some());
        let output_kib = if is_a_dialogue { DIALOGUE_KIB } else { plan.limits.output_kib };
        Self {
            program,
            limits: Limits { output_kib, ..plan.limits },
            sight: judge.sight,
            is_a_dialogue,
            waits: Mutex::default(),
            reads_to_the_end: AtomicBool::new(false),
        }
    }

    /// A run in which no new pause was found.
    pub fn speak(&self, answers: &[String], doubted: &[Prompt]) -> Result<Run> {
        loop {
            let known = self.pauses();
            let mut run = self.run(answers, Way { doubted, ..Way::default() })?;
            if run.turns.split(|turn| !is_a_pause(turn)).any(|row| row.len() >= MOST_PAUSES) {
                // Pauses without end are the questions of a loop that ignores its answers.
                self.waits().values_mut().for_each(|wait| *wait = Wait::Question);
                return self.speak_plainly(answers);
            }
            self.learn(answers, doubted, &mut run)?;
            if self.pauses() == known {
                return Ok(run);
            }
        }
    }

    /// One run, in which every wait gets the next answer.
    pub fn speak_plainly(&self, answers: &[String]) -> Result<Run> {
        self.run(answers, Way { doubted: &self.pauses(), ..Way::default() })
    }

    /// The pauses to doubt after a failure: each in turn, and then all.
    pub fn doubts(&self) -> Vec<Vec<Prompt>> {
        let pauses = self.pauses();
        let mut doubts: Vec<_> = pauses.iter().map(|pause| vec![pause.clone()]).collect();
        doubts.extend((pauses.len() > 1).then_some(pauses));
        doubts
    }

    /// Speaks in each way that the program may expect, until `judge` finds no miss.
    pub fn try_each_way(
        &self,
        answers: &[String],
        judge: impl Fn(&mut Run) -> Result<Option<Miss>>,
    ) -> Result<(Run, Option<Miss>)> {
        let known = self.pauses();
        let mut run = self.run(answers, Way::default())?;
        let mut miss = judge(&mut run)?;
        if miss.is_none() || matches!(run.ending, Ending::Stopped(_)) {
            return Ok((run, miss));
        }
        // A program that has read every answer and ended well lost none to a pause.
        if run.ending != Ending::Exited(0) {
            self.learn(answers, &[], &mut run)?;
        }
        if self.pauses() != known {
            run = self.speak(answers, &[])?;
            miss = judge(&mut run)?;
        }
        // One that is left waiting may be reading until its input ends.
        let endings = if run.ending == Ending::Waiting { &[false, true][..] } else { &[false] };
        let doubts = [vec![Vec::new()], self.doubts()].concat();
        let ways = doubts.iter().flat_map(|doubted| {
            endings.iter().map(|&ends_at_once| Way { doubted, ends_at_once, probe: None })
        });
        // The first is the way that has just been tried.
        for way in ways.skip(1).take_while(|_| miss.is_some()) {
            let mut other = self.run(answers, way)?;
            if judge(&mut other)?.is_none() {
                return Ok((other, None));
            }
        }
        Ok((run, miss))
    }

    fn waits(&self) -> MutexGuard<'_, BTreeMap<Prompt, Wait>> {
        self.waits.lock().expect("no speaker panics")
    }

    fn pauses(&self) -> Vec<Prompt> {
        let waits = self.waits();
        let pauses = waits.iter().filter(|(_, wait)| **wait == Wait::Pause);
        pauses.map(|(prompt, _)| prompt.clone()).collect()
    }

    fn run(&self, answers: &[String], way: Way) -> Result<Run> {
        let manner = if self.is_a_dialogue { Manner::Dialogue } else { Manner::Conversation };
        let (mut job, _folder) = self.program.job(self.limits, manner)?;
        if self.is_a_dialogue {
            // Where the language obeys this, a seed from the clock differs from run to run.
            let shift = files::fingerprint((SystemTime::now(), std::thread::current().id()));
            job.command.env("CLOCK_SHIFT", (shift % 10_000_000).to_string());
        }
        let ends_at_once = way.ends_at_once || self.reads_to_the_end.load(Ordering::Relaxed);
        let aside = &way.asides(self.pauses());
        let mut run = job.converse(&Script { answers, aside, ends_at_once, sight: self.sight })?;
        // To see its last wait we may have had to give it a space, which it took for input.
        if let [.., Turn { given: Line::Answer(_), .. }, last] = &run.turns[..]
            && last.given == Line::End
            && last.was_offered
            && !ends_at_once
            && way.probe.is_none()
            && run.ending != Ending::Waiting
        {
            self.reads_to_the_end.store(true, Ordering::Relaxed);
            return self.run(answers, way);
        }
        self.program.see_a_wait_for_a_key(&mut run)?;
        Ok(run)
    }
}

impl Way<'_> {
    /// What to type at a wait in place of the next answer: a blank line, or the probe.
    fn asides(self, mut pauses: Vec<Prompt>) -> impl Fn(&str, &[Turn]) -> Option<String> {
        pauses.retain(|pause| !self.doubted.contains(pause));
        pauses.extend(self.probe.map(|(prompt, _)| prompt.clone()));
        let probed_at = Cell::new(None);
        move |shown, turns| {
            let prompt = Prompt::of(&text::plain(shown));
            if let Some((_, line)) = self.probe.filter(|(probed, _)| **probed == prompt) {
                // We may be asked about one wait twice: for the offer, and for the line.
                let first = probed_at.get().unwrap_or(turns.len());
                probed_at.set(Some(first));
                match turns.len() - first {
                    0 => return Some(line.to_string()),
                    // It has asked again at once, so it is no pause.
                    1 => return None,
                    _ => {}
                }
            }
            let has_room = turns.iter().filter(|turn| is_a_pause(turn)).count() < MOST_PAUSES;
            (has_room && pauses.contains(&prompt)).then(String::new)
        }
    }
}

fn is_a_pause(turn: &Turn) -> bool {
    matches!(turn.given, Line::Aside(_))
}
