//! Runs a program as a person at a terminal would, and gives a blank line to each pause.
//!
//! "Press Enter to start" wants no answer, and must not use one up. But we may mistake a
//! question for a pause. So if a program fails, we run it again and answer the pauses too.

mod probing;

use std::cell::Cell;
use std::time::{Duration, SystemTime};

use answers::excerpt;
use anyhow::Result;
use common::text;
use programs::{Desk, Manner, Program};
use runner::{Ending, Limit, Limits, Line, Run, Script, Sight, Turn};

use super::form::Form;
use super::habits::{Giving, Habits, Prompt};
use super::transcript::Transcript;
use crate::plan::Plan;

/// So many pauses are answered in one run.
const MOST_PAUSES: usize = 60;

/// A dialogue that prints more has run away.
const DIALOGUE_KIB: u64 = 256;

/// How long a program that has printed far too much may go on.
const LAST_CHANCE: Duration = Duration::from_millis(500);

pub struct Conversation<'a> {
    plan: &'a Plan,
    program: &'a Program,
    sight: Sight,
    is_a_dialogue: bool,
}

/// A prompt, and what to give where it first comes.
type Probe<'a> = Option<(&'a Prompt, &'a str)>;

impl<'a> Conversation<'a> {
    pub fn new(desk: &Desk, plan: &'a Plan, program: &'a Program) -> Self {
        let has_interactions = plan.cases.iter().any(|case| case.interaction.is_some());
        Self {
            plan,
            program,
            sight: desk.sight,
            is_a_dialogue: plan.is_a_dialogue() || has_interactions,
        }
    }

    pub fn run(&self, habits: &Habits, answers: &[String]) -> Result<Run> {
        self.run_with(None, habits, answers)
    }

    pub fn transcript(&self, habits: &Habits, answers: &[String]) -> Result<Transcript> {
        Transcript::of(&mut self.run(habits, answers)?, self.program)
    }

    /// After a run that went wrong with every wait answered, this learns the program's pauses.
    /// It gives the other ways in which the program may expect to be run.
    pub fn other_ways(
        &self,
        habits: &mut Habits,
        answers: &[String],
        failed: &Transcript,
    ) -> Result<Vec<Habits>> {
        let mut ending = failed.ending;
        match ending {
            Ending::Stopped(_) => return Ok(Vec::new()),
            // A program that has read every answer and ended well lost none to a pause.
            Ending::Exited(0) => {}
            _ => self.learn(habits, answers, failed)?,
        }
        let mut heeded = Vec::new();
        while heeded != habits.pauses() {
            heeded = habits.pauses();
            let transcript = self.transcript(habits, answers)?;
            self.learn(habits, answers, &transcript)?;
            ending = transcript.ending;
        }
        let mut ways = Vec::new();
        for pauses in [vec![Vec::new()], habits.pauses_to_answer()].concat() {
            let way = habits.answering(&pauses);
            ways.extend((!way.pauses().is_empty()).then(|| way.clone()));
            // One that is left waiting may be reading until its input ends.
            ways.extend(
                (ending == Ending::Waiting).then_some(Habits { giving: Giving::ThenTheEnd, ..way }),
            );
        }
        Ok(ways)
    }

    fn run_with(&self, probe: Probe, habits: &Habits, answers: &[String]) -> Result<Run> {
        let usual = self.plan.limits;
        let output_kib = if self.is_a_dialogue { DIALOGUE_KIB } else { usual.output_kib };
        let ends_at_once = habits.giving != Giving::LineByLine;
        let (arguments, answers) =
            if habits.form == Form::Arguments { (answers, &[][..]) } else { (&[][..], answers) };
        let mut run = stop_a_runaway(Limits { output_kib, ..usual }, self.plan, |limits| {
            let aside = &asides(habits, probe);
            let script = Script { answers, aside, ends_at_once, sight: self.sight };
            self.converse(limits, arguments, &script)
        })?;
        // To see its last wait we may have had to give it a space, which it took for input.
        if let [.., Turn { given: Line::Answer(_), .. }, last] = &run.turns[..]
            && (last.given == Line::End && last.was_offered)
            && (!ends_at_once && probe.is_none() && run.ending != Ending::Waiting)
        {
            return self.run(&Habits { giving: Giving::ThenTheEnd, ..habits.clone() }, answers);
        }
        self.program.see_a_wait_for_a_key(&mut run)?;
        Ok(run)
    }

    fn converse(&self, limits: Limits, arguments: &[String], script: &Script) -> Result<Run> {
        // In a dialogue's environment, the languages that allow it do not wait for a sleep.
        let shifts_the_clock = self.is_a_dialogue || self.program.diagnostics.may_sleep;
        let manner = if shifts_the_clock { Manner::Dialogue } else { Manner::Conversation };
        let (mut job, _folder) = self.program.job(limits, manner)?;
        job.command.args(arguments);
        if shifts_the_clock {
            // Where the language obeys this, a seed from the clock differs from run to run.
            let shift = files::fingerprint((SystemTime::now(), std::thread::current().id()));
            job.command.env("CLOCK_SHIFT", (shift % 10_000_000).to_string());
        }
        job.converse(script)
    }
}

/// What to type at a wait in place of the next answer: an opener, the probe, or a blank line.
fn asides(habits: &Habits, probe: Probe) -> impl Fn(&str, &[Turn]) -> Option<String> {
    let mut pauses = habits.pauses();
    pauses.extend(probe.map(|(prompt, _)| prompt.clone()));
    let probed_at = Cell::new(None);
    move |shown, turns| {
        let prompt = Prompt::of(&text::plain(shown));
        let is_said = |turn: &&Turn| matches!(&turn.given, Line::Aside(text) if !text.is_empty());
        let opener = habits.openers.get(turns.iter().filter(is_said).count());
        if let Some(opener) = opener.filter(|it| Prompt::of(&it.question) == prompt) {
            return Some(opener.answer.clone());
        } else if let Some((_, line)) = probe.filter(|(probed, _)| **probed == prompt) {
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
        let given = turns.iter().filter(|turn| matches!(turn.given, Line::Aside(_))).count();
        (given < MOST_PAUSES && pauses.contains(&prompt)).then(String::new)
    }
}

/// Runs a program so that one which prints without end is stopped early. Once it has
/// printed more than any right answer could need, it gets only a moment more to finish.
pub(super) fn stop_a_runaway(
    limits: Limits,
    plan: &Plan,
    run: impl Fn(Limits) -> Result<Run>,
) -> Result<Run> {
    let Some(output_kib) = plan.plausible_output_kib.filter(|kib| *kib < limits.output_kib) else {
        return run(limits);
    };
    let mut first = run(Limits { output_kib, ..limits })?;
    if !matches!(first.ending, Ending::Stopped(Limit::OutputKib(_))) {
        return Ok(first);
    }
    // Much text on stderr does not make the answer wrong.
    if excerpt::length(&mut first.stdout)? <= output_kib * 1024 {
        return run(limits);
    }
    let second = run(Limits { time: limits.time.min(LAST_CHANCE), ..limits })?;
    Ok(if matches!(second.ending, Ending::Stopped(Limit::Time(_))) { first } else { second })
}
