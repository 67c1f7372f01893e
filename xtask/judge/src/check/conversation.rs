//! Speaks to one program, and learns which of its questions are only pauses.
//!
//! "Press Enter to start" wants no answer, and must not use one up. Its wording is no
//! guide, so a pause is known by experiment: it is a wait at which the program goes on
//! in the same way whatever it is given.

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
use pauses::key;

/// So many different prompts are tried, and so many pauses are answered in one run.
const MOST_PROMPTS: usize = 12;
const MOST_PAUSES: usize = 60;
const SPARE_ANSWERS: usize = 3;

/// A dialogue that prints more has run away.
const DIALOGUE_KIB: u64 = 256;

/// The prompts that were tried, and whether each is a pause.
type Prompts = BTreeMap<String, bool>;

pub struct Speaker<'a> {
    program: &'a Program,
    limits: Limits,
    sight: Sight,
    is_a_dialogue: bool,
    prompts: Mutex<Prompts>,
    /// Whether it was seen to read all its input before it answers.
    reads_to_the_end: AtomicBool,
}

/// How to speak in one run.
#[derive(Clone, Copy, Default)]
struct Way<'a> {
    heeds_pauses: bool,
    ends_at_once: bool,
    /// A prompt, and what to give where it first comes.
    probe: Option<(&'a str, &'a str)>,
}

impl<'a> Speaker<'a> {
    pub fn new(judge: &Judge, plan: &Plan, program: &'a Program) -> Self {
        let is_a_dialogue =
            plan.is_a_dialogue || plan.cases.iter().any(|case| case.interaction.is_some());
        let output_kib = if is_a_dialogue { DIALOGUE_KIB } else { plan.limits.output_kib };
        let (limits, prompts, reads_to_the_end) =
            (Limits { output_kib, ..plan.limits }, Mutex::default(), false.into());
        Self { program, limits, sight: judge.sight, is_a_dialogue, prompts, reads_to_the_end }
    }

    /// One run, with a blank line for each pause.
    pub fn speak(&self, answers: &[String]) -> Result<Run> {
        let way = Way { heeds_pauses: true, ..Way::default() };
        loop {
            let known = self.pauses();
            let mut run = self.run(answers, way)?;
            let is_a_pause = |turn: &Turn| matches!(turn.given, Line::Aside(_));
            if run.turns.split(|turn| !is_a_pause(turn)).any(|row| row.len() >= MOST_PAUSES) {
                // Pauses without end are the questions of a loop that ignores its answers.
                self.prompts().values_mut().for_each(|it| *it = false);
                return self.speak_plainly(answers);
            }
            self.learn(answers, &mut run)?;
            if self.pauses() == known {
                return Ok(run);
            }
        }
    }

    /// One run, in which every wait gets the next answer.
    pub fn speak_plainly(&self, answers: &[String]) -> Result<Run> {
        self.run(answers, Way::default())
    }

    /// Speaks in each way that the program may expect, until `judge` finds no miss.
    pub fn try_each_way(
        &self,
        answers: &[String],
        judge: impl Fn(&mut Run) -> Result<Option<Miss>>,
    ) -> Result<(Run, Option<Miss>)> {
        let judged = |mut run: Run| judge(&mut run).map(|miss| (run, miss));
        let usual = Way { heeds_pauses: true, ..Way::default() };
        let known = self.pauses();
        let mut first = judged(self.run(answers, usual)?)?;
        if first.1.is_none() || matches!(first.0.ending, Ending::Stopped(_)) {
            return Ok(first);
        }
        // A program that has read every answer and ended well lost none to a pause.
        if first.0.ending != Ending::Exited(0) {
            self.learn(answers, &mut first.0)?;
        }
        if self.pauses() != known {
            first = judged(self.speak(answers)?)?;
        }
        let (is_waiting, has_pauses) = (first.0.ending == Ending::Waiting, self.pauses() > 0);
        let others = [(true, true), (false, false), (false, true)]
            .map(|(heeds_pauses, ends_at_once)| Way { heeds_pauses, ends_at_once, probe: None });
        let may_help =
            |way: &Way| (way.heeds_pauses || has_pauses) && (!way.ends_at_once || is_waiting);
        for way in others.into_iter().filter(may_help) {
            if first.1.is_some()
                && let passed @ (_, None) = judged(self.run(answers, way)?)?
            {
                return Ok(passed);
            }
        }
        Ok(first)
    }

    /// What to believe if the pauses are questions after all: each in turn, and then all.
    pub fn doubts(&self) -> Vec<Prompts> {
        let known = self.prompts().clone();
        let without = |doubted: Option<&String>| {
            let stays = |key| doubted.is_some_and(|doubted| doubted != key);
            known.iter().map(|(key, is_a_pause)| (key.clone(), *is_a_pause && stays(key))).collect()
        };
        let pauses = known.iter().filter(|(_, is_a_pause)| **is_a_pause).map(|(key, _)| Some(key));
        pauses.chain((self.pauses() > 1).then_some(None)).map(without).collect()
    }

    pub fn believe(&self, prompts: Prompts) {
        *self.prompts() = prompts;
    }

    fn prompts(&self) -> MutexGuard<'_, Prompts> {
        self.prompts.lock().expect("no speaker panics")
    }

    fn pauses(&self) -> usize {
        self.prompts().values().filter(|is_a_pause| **is_a_pause).count()
    }

    fn run(&self, answers: &[String], way: Way) -> Result<Run> {
        let prompts = self.prompts().clone();
        let has_pauses = way.heeds_pauses && prompts.values().any(|is_a_pause| *is_a_pause);
        let probed_at = Cell::new(None);
        let aside = |prompt: &str, turns: &[Turn]| {
            let key = (has_pauses || way.probe.is_some()).then(|| key(&text::plain(prompt)))?;
            let pauses = turns.iter().filter(|turn| matches!(turn.given, Line::Aside(_))).count();
            match way.probe.filter(|(probed, _)| *probed == key) {
                Some((_, line)) if probed_at.get().is_none_or(|at| at == turns.len()) => {
                    probed_at.set(Some(turns.len()));
                    Some(line.to_string())
                }
                // It has asked again at once, so it is no pause.
                Some(_) if probed_at.get() == Some(turns.len() - 1) => None,
                probed => (pauses < MOST_PAUSES
                    && (probed.is_some() || prompts.get(&key) == Some(&true)))
                .then(String::new),
            }
        };
        let manner = if self.is_a_dialogue { Manner::Dialogue } else { Manner::Conversation };
        let (mut job, _folder) = self.program.job(self.limits, manner)?;
        if self.is_a_dialogue {
            // Where the language obeys this, a seed from the clock differs from run to run.
            let shift =
                files::fingerprint((SystemTime::now(), std::thread::current().id())) % 10_000_000;
            job.command.env("CLOCK_SHIFT", shift.to_string());
        }
        let ends_at_once = way.ends_at_once || self.reads_to_the_end.load(Ordering::Relaxed);
        let mut run =
            job.converse(&Script { answers, aside: &aside, ends_at_once, sight: self.sight })?;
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
        see_a_wait_for_a_key(self.program, &mut run)?;
        Ok(run)
    }
}

/// .NET cannot read a single key from a pipe, and says so by crashing. That is a wait.
pub fn see_a_wait_for_a_key(program: &Program, run: &mut Run) -> Result<()> {
    if let Some(sign) = program.clues.key_wait.as_ref().filter(|_| !run.ending.is_success())
        && program.stderr(run)?.contains(sign)
    {
        run.ending = Ending::Waiting;
    }
    Ok(())
}
