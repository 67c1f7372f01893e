//! Learns how a program takes its input and words its replies, by running it on a few cases.
//!
//! This happens once, and only for a program that the first reading does not pass.

use anyhow::Result;
use runner::{Ending, Run};

use super::Check;
use super::form::{Form, NAMES};
use super::habits::Prompt;
use super::transcript::Transcript;
use crate::compare::excerpt;
use crate::files;
use crate::problem::cases::Case;
use crate::reading::tokens::{self, Token};
use crate::reading::{Key, Reading, Reply, Wording};

/// So many cases show what the problem's answers are, and so many of those are run.
const CASES_READ: usize = 100;
const SAMPLES: usize = 10;

/// A case with a longer input or answer is no sample.
const SAMPLE_BYTES: u64 = 4096;

/// A program that crashes on so many samples, and on all so far, is not run on the others.
const ENOUGH_CRASHES: usize = 3;

/// So many other forms of the input are tried on all the samples.
const FULL_TRIALS: usize = 2;

/// How a program did on the samples, in one form of the input.
pub struct Trial {
    pub form: Form,
    pub wording: Wording,
    /// The samples that `wording` was learned from, which are those that did not crash.
    pub replied: Vec<Sample>,
    pub crashed: Vec<Sample>,
    /// One for each of `replied`.
    readings: Vec<Reading>,
}

pub struct Sample {
    pub reply: Reply,
    pub transcript: Transcript,
    pub is_secret: bool,
    has_read_all: bool,
    /// Whether it ended at a prompt that is not known to be a pause.
    is_still_asking: bool,
}

/// Why no reply of a program can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unreadable {
    ReadsNothing,
    StopsEarly,
    AsksForMore,
    RefusesTheInput,
}

impl Check<'_> {
    /// The trial of the form that suits the program best.
    pub(super) fn learn(&self) -> Result<Trial> {
        let key = self.key()?;
        let cases = spread_over_answers(&key.cases);
        let usual = self.trial(Form::AsGiven, &key, &cases)?;
        let has_hung = usual.crashed.iter().any(Sample::has_hung);
        let Some(failing) = usual.first_failure().or(usual.replied.first()) else {
            return Ok(usual);
        };
        if has_hung || (usual.failures() == 0 && (usual.passes() > 0 || !usual.is_lost())) {
            return Ok(usual);
        }

        let habits = self.conversation.habits();
        let mut trials = 0;
        for form in Form::candidates(self.plan, &habits, &failing.transcript, usual.is_lost()) {
            // Where the order makes no difference, swapping would excuse a slip on one case.
            let is_one_slip = form == Form::Swapped && usual.failures() == 1 && usual.passes() > 1;
            if is_one_slip || trials == FULL_TRIALS || !self.is_promising(form, failing, &cases)? {
                continue;
            }
            trials += 1;
            let other = self.trial(form, &key, &cases)?;
            // Any wrong program is nearly right in some order, so that form must be wholly right.
            let is_rescued =
                usual.is_lost() && form != Form::Swapped && other.passes() >= usual.passes();
            if !other.is_lost() && (other.failures() == 0 || is_rescued) {
                return Ok(other);
            }
        }
        Ok(usual)
    }

    /// One run on an input in this form. An input that has no such form is given as it is.
    pub(super) fn run_in(&self, form: Form, input: &str) -> Result<Run> {
        let lines = lines_in(form, input);
        match form {
            Form::PastPauses => self.conversation.run_past_pauses(&lines, &[]),
            Form::AllAtOnce => self.conversation.run_and_end_the_input(&lines),
            _ => self.conversation.run_answering_every_wait(&lines),
        }
    }

    /// Why the program's replies can be neither right nor wrong, if that is so.
    pub(super) fn unreadable(&self, trial: &Trial) -> Option<Unreadable> {
        if trial.passes() > 0 {
            return None;
        }
        // A lone answer, or nothing, is a witness even from a program that reads no input.
        let says_more = |sample: &Sample| {
            let printed = tokens::plain(&sample.transcript.shown.concat());
            let answers = trial.replied.iter().map(|it| tokens::plain(&it.reply.expected).len());
            Some(printed.len()) > answers.max()
        };
        let refuses = |sample: &Sample| {
            let Transcript { shown, stderr, .. } = &sample.transcript;
            let signs = &self.program.diagnostics.misreads;
            !shown[0].trim().is_empty() && signs.iter().any(|sign| stderr.contains(sign))
        };
        if trial.replied.is_empty() {
            (!trial.crashed.is_empty() && trial.crashed.iter().all(refuses))
                .then_some(Unreadable::RefusesTheInput)
        } else if trial.is_mostly(|sample| sample.transcript.waits() == 0) {
            trial.replied.iter().any(says_more).then_some(Unreadable::ReadsNothing)
        } else if trial.is_mostly(|sample| !sample.has_read_all) {
            Some(Unreadable::StopsEarly)
        } else if trial.is_mostly(|sample| sample.is_still_asking) && trial.failures() > 0 {
            Some(Unreadable::AsksForMore)
        } else {
            None
        }
    }

    fn key(&self) -> Result<Key> {
        let mut cases = Vec::new();
        let is_usable = |case: &&Case| case.is_clean() && self.plan.converses(case);
        for case in self.plan.cases.iter().filter(is_usable).take(CASES_READ) {
            if let Some(path) = &case.stdout
                && let Some(input) = excerpt::whole(&mut self.input(case)?, SAMPLE_BYTES)?
                && let Some(expected) = excerpt::whole(&mut files::open(path)?, SAMPLE_BYTES)?
            {
                cases.push((input, files::text(expected.as_bytes())));
            }
        }
        let tolerance =
            self.plan.cases.first().and_then(|it| self.plan.comparison_for(it).tolerance);
        Ok(Key { cases, other_forms: self.plan.about.other_forms.clone(), tolerance })
    }

    fn trial(&self, form: Form, key: &Key, cases: &[&(String, String)]) -> Result<Trial> {
        let (mut replied, mut crashed) = (Vec::new(), Vec::new());
        for (input, expected) in cases {
            let sample = self.sample(form, input, expected)?;
            if sample.transcript.ending.is_success() { &mut replied } else { &mut crashed }
                .push(sample);
            // One hang costs a whole time limit, and it is a witness already.
            let only_crashes = replied.is_empty() && crashed.len() == ENOUGH_CRASHES;
            if only_crashes || crashed.iter().any(Sample::has_hung) {
                break;
            }
        }
        let all: Vec<_> = replied.iter().map(|sample| sample.reply.clone()).collect();
        let wording = Wording::learn(key, &all);
        let readings = all.iter().map(|reply| wording.read(reply)).collect();
        Ok(Trial { form, wording, replied, crashed, readings })
    }

    fn sample(&self, form: Form, input: &str, expected: &str) -> Result<Sample> {
        let mut run = self.run_in(form, input)?;
        self.excuse_a_closing_sleep(&mut run, lines_in(form, input).len())?;
        let transcript = Transcript::of(&mut run, self.program)?;
        let last_prompt = Prompt::of(transcript.shown.last().map_or("", String::as_str));
        Ok(Sample {
            reply: transcript.reply(input, expected),
            is_secret: self.is_secret(input),
            has_read_all: transcript.answers().count() == lines_in(form, input).len(),
            is_still_asking: transcript.ending == Ending::Waiting
                && !self.conversation.habits().pauses().contains(&last_prompt),
            transcript,
        })
    }

    /// Whether this sample's input is that of a hidden case.
    fn is_secret(&self, input: &str) -> bool {
        let hidden = self.plan.cases.iter().filter(|case| case.is_secret()).take(CASES_READ);
        let mut small = hidden.filter(|case| case.size() <= 2 * SAMPLE_BYTES);
        small.any(|case| self.texts_of(case).is_ok_and(|(own, _)| own == input))
    }

    /// Whether, in this form, the program does something new on a case that went wrong,
    /// and tells that case from one with another answer. This takes two runs at most.
    fn is_promising(
        &self,
        form: Form,
        failing: &Sample,
        cases: &[&(String, String)],
    ) -> Result<bool> {
        let Reply { input, expected, .. } = &failing.reply;
        let is_new = |lines| form == Form::PastPauses || lines != lines_in(Form::AsGiven, input);
        if !form.lines(input).is_some_and(is_new) {
            return Ok(false);
        }
        let first = self.sample(form, input, expected)?;
        let is_the_same = first.transcript.shown.concat() == failing.transcript.shown.concat();
        if is_the_same || !first.has_got_through() {
            return Ok(false);
        }
        let Some((input, expected)) = cases.iter().find(|(_, other)| other != expected) else {
            return Ok(true);
        };
        let second = self.sample(form, input, expected)?;
        Ok(second.has_got_through() && second.without_the_input() != first.without_the_input())
    }
}

impl Trial {
    pub fn passes(&self) -> usize {
        self.readings.iter().filter(|reading| **reading == Reading::Right).count()
    }

    pub fn failures(&self) -> usize {
        let wrong = self.readings.iter().filter(|reading| matches!(reading, Reading::Wrong(_)));
        wrong.count() + self.crashed.len()
    }

    /// Whether the program printed the same on every sample.
    pub fn is_constant(&self) -> bool {
        let printed = |sample: &Sample| sample.transcript.shown.concat();
        self.crashed.is_empty()
            && self.replied.windows(2).all(|it| printed(&it[0]) == printed(&it[1]))
    }

    fn first_failure(&self) -> Option<&Sample> {
        let mut read = self.replied.iter().zip(&self.readings);
        let wrong = read.find(|(_, reading)| matches!(reading, Reading::Wrong(_)));
        wrong.map(|(sample, _)| sample).or(self.crashed.first())
    }

    /// Whether the program mostly does not get through this form of the input: it crashes,
    /// leaves some of it unread, or wants more before it answers.
    fn is_lost(&self) -> bool {
        let is_lost = |(sample, reading): &(&Sample, &Reading)| {
            let is_waiting = sample.transcript.ending == Ending::Waiting;
            !sample.has_read_all || (is_waiting && matches!(reading, Reading::Wrong(_)))
        };
        let lost = self.replied.iter().zip(&self.readings).filter(is_lost).count();
        2 * (lost + self.crashed.len()) >= self.replied.len() + self.crashed.len()
    }

    fn is_mostly(&self, holds: impl Fn(&Sample) -> bool) -> bool {
        2 * self.replied.iter().filter(|sample| holds(sample)).count() > self.replied.len()
    }
}

impl Sample {
    fn has_got_through(&self) -> bool {
        let has_only_asked = self.transcript.ending == Ending::Waiting
            && !self.reply.afterwards.trim_start().contains('\n');
        self.transcript.ending.is_success() && self.has_read_all && !has_only_asked
    }

    /// What it printed in the end, but for the case's values. A name that we have made up
    /// stays, since it may be the answer, as in "Ann wins".
    fn without_the_input(&self) -> Vec<Token> {
        let values = self.transcript.answers().filter(|answer| !NAMES.contains(answer));
        let given = tokens::plain(&values.collect::<Vec<_>>().join("\n"));
        tokens::of(&self.reply.afterwards)
            .into_iter()
            .filter(|token| !given.contains(token))
            .collect()
    }

    fn has_hung(&self) -> bool {
        matches!(self.transcript.ending, Ending::Stopped(_))
    }
}

pub fn lines_in(form: Form, input: &str) -> Vec<String> {
    form.lines(input).unwrap_or_else(|| super::feed::lines(input))
}

/// The first case of each answer, then the second of each, and so on.
fn spread_over_answers(cases: &[(String, String)]) -> Vec<&(String, String)> {
    let mut numbered: Vec<_> = cases.iter().enumerate().collect();
    numbered.sort_by_cached_key(|(index, (_, answer))| {
        cases[..*index].iter().filter(|(_, earlier)| earlier == answer).count()
    });
    numbered.into_iter().take(SAMPLES).map(|(_, case)| case).collect()
}
