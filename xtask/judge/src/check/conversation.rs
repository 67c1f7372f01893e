//! Runs a program as a person at a terminal would, and gives a blank line to each pause.
//!
//! "Press Enter to start" wants no answer, and must not use one up. But we may mistake a
//! question for a pause. So if a program fails, we run it again and answer the pauses too.

mod probing;

use std::cell::Cell;
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::Result;
use runner::{Ending, Limits, Line, Run, Script, Sight, Turn};

use super::feed::Layout;
use super::habits::{Habits, Prompt, Wait};
use super::run::stop_a_runaway;
use crate::plan::Plan;
use crate::program::{Manner, Program};
use crate::verdict::Miss;
use crate::{Judge, files, text};

/// So many pauses are answered in one run.
const MOST_PAUSES: usize = 60;

/// A dialogue that prints more has run away.
const DIALOGUE_KIB: u64 = 256;

pub struct Conversation<'a> {
    program: &'a Program,
    limits: Limits,
    plausible_output_kib: Option<u64>,
    sight: Sight,
    is_a_dialogue: bool,
    /// A dialogue can show a new prompt in any run, so the runs share this.
    habits: Mutex<Habits>,
}

/// What is special about one run.
#[derive(Clone, Copy, Default)]
struct RunOptions<'a> {
    /// These pauses are treated as questions, and get the next answer.
    answered_pauses: &'a [Prompt],
    ends_at_once: bool,
    /// A prompt, and what to give where it first comes.
    probe: Option<(&'a Prompt, &'a str)>,
}

impl<'a> Conversation<'a> {
    pub fn new(judge: &Judge, plan: &Plan, program: &'a Program, layout: Layout) -> Self {
        let is_a_dialogue =
            plan.is_a_dialogue() || plan.cases.iter().any(|case| case.interaction.is_some());
        let output_kib = if is_a_dialogue { DIALOGUE_KIB } else { plan.limits.output_kib };
        Self {
            program,
            limits: Limits { output_kib, ..plan.limits },
            plausible_output_kib: plan.plausible_output_kib,
            sight: judge.sight,
            is_a_dialogue,
            habits: Mutex::new(Habits::new(layout)),
        }
    }

    /// Runs the program again and again, until a run shows no new pause.
    pub fn run_past_pauses(&self, answers: &[String], answered_pauses: &[Prompt]) -> Result<Run> {
        loop {
            let known = self.pauses();
            let mut run =
                self.run(answers, RunOptions { answered_pauses, ..RunOptions::default() })?;
            if run.turns.split(|turn| !is_a_pause(turn)).any(|row| row.len() >= MOST_PAUSES) {
                // So many pauses in a row are really the questions of a loop that ignores its answers.
                self.remember(|habits| {
                    habits.waits.values_mut().for_each(|wait| *wait = Wait::Question);
                });
                return self.run_answering_every_wait(answers);
            }
            self.learn(answers, answered_pauses, &mut run)?;
            if self.pauses() == known {
                return Ok(run);
            }
        }
    }

    /// One run, in which every wait gets the next answer.
    pub fn run_answering_every_wait(&self, answers: &[String]) -> Result<Run> {
        self.run(answers, RunOptions { answered_pauses: &self.pauses(), ..RunOptions::default() })
    }

    /// One run, in which the input ends straight after the last answer.
    pub fn run_and_end_the_input(&self, answers: &[String]) -> Result<Run> {
        let answered_pauses = &self.pauses();
        self.run(answers, RunOptions { answered_pauses, ends_at_once: true, probe: None })
    }

    /// The sets of pauses to treat as questions after a failure: each alone, then those
    /// that do not read like pauses, and then all.
    pub fn pauses_to_answer(&self) -> Vec<Vec<Prompt>> {
        let pauses = self.pauses();
        let mut sets: Vec<_> = pauses.iter().map(|pause| vec![pause.clone()]).collect();
        let mut doubtful = pauses.clone();
        doubtful.retain(|pause| !pause.reads_like_a_pause());
        for set in [doubtful, pauses] {
            if set.len() > 1 && !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }

    /// Runs the program with each set of options that it may expect, until `judge` finds no miss.
    pub fn run_until_right(
        &self,
        answers: &[String],
        judge: impl Fn(&mut Run) -> Result<Option<Miss>>,
    ) -> Result<(Run, Option<Miss>)> {
        let known = self.pauses();
        let mut run = self.run(answers, RunOptions::default())?;
        let mut miss = judge(&mut run)?;
        if miss.is_none() || matches!(run.ending, Ending::Stopped(_)) {
            return Ok((run, miss));
        }
        // A program that has read every answer and ended well lost none to a pause.
        if run.ending != Ending::Exited(0) {
            self.learn(answers, &[], &mut run)?;
        }
        if self.pauses() != known {
            run = self.run_past_pauses(answers, &[])?;
            miss = judge(&mut run)?;
        }
        // One that is left waiting may be reading until its input ends.
        let endings = if run.ending == Ending::Waiting { &[false, true][..] } else { &[false] };
        let sets = [vec![Vec::new()], self.pauses_to_answer()].concat();
        let retries = sets.iter().flat_map(|answered_pauses| {
            endings.iter().map(|&ends_at_once| RunOptions {
                answered_pauses,
                ends_at_once,
                probe: None,
            })
        });
        if miss.is_none() {
            return Ok((run, None));
        }
        // The first options are those that have just been tried.
        for options in retries.skip(1) {
            let mut other = self.run(answers, options)?;
            if judge(&mut other)?.is_none() {
                return Ok((other, None));
            }
        }
        Ok((run, miss))
    }

    /// A copy of what is known so far.
    pub fn habits(&self) -> Habits {
        self.habits.lock().expect("learning does not panic").clone()
    }

    fn remember(&self, fact: impl FnOnce(&mut Habits)) {
        fact(&mut self.habits.lock().expect("learning does not panic"));
    }

    fn pauses(&self) -> Vec<Prompt> {
        self.habits().pauses()
    }

    fn run(&self, answers: &[String], options: RunOptions) -> Result<Run> {
        stop_a_runaway(self.limits, self.plausible_output_kib, |limits| {
            self.run_within(limits, answers, options)
        })
    }

    fn run_within(&self, limits: Limits, answers: &[String], options: RunOptions) -> Result<Run> {
        // In a dialogue's environment, the languages that allow it do not wait for a sleep.
        let shifts_the_clock = self.is_a_dialogue || self.program.diagnostics.may_sleep;
        let manner = if shifts_the_clock { Manner::Dialogue } else { Manner::Conversation };
        let (mut job, _folder) = self.program.job(limits, manner)?;
        if shifts_the_clock {
            // Where the language obeys this, a seed from the clock differs from run to run.
            let shift = files::fingerprint((SystemTime::now(), std::thread::current().id()));
            job.command.env("CLOCK_SHIFT", (shift % 10_000_000).to_string());
        }
        let habits = self.habits();
        let ends_at_once = options.ends_at_once || habits.reads_to_the_end;
        let aside = &options.asides(habits.pauses());
        let mut run = job.converse(&Script { answers, aside, ends_at_once, sight: self.sight })?;
        // To see its last wait we may have had to give it a space, which it took for input.
        if let [.., Turn { given: Line::Answer(_), .. }, last] = &run.turns[..]
            && last.given == Line::End
            && last.was_offered
            && !ends_at_once
            && options.probe.is_none()
            && run.ending != Ending::Waiting
        {
            self.remember(|habits| habits.reads_to_the_end = true);
            return self.run_within(limits, answers, options);
        }
        self.program.see_a_wait_for_a_key(&mut run)?;
        Ok(run)
    }
}

impl RunOptions<'_> {
    /// What to type at a wait in place of the next answer: a blank line, or the probe.
    fn asides(self, mut pauses: Vec<Prompt>) -> impl Fn(&str, &[Turn]) -> Option<String> {
        pauses.retain(|pause| !self.answered_pauses.contains(pause));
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
