//! Judges a case under `classroom`.
//!
//! The first reading looks at one reply alone, and can only pass it. If it does not, we
//! learn how the program speaks, and read the reply again with that knowledge.

use anyhow::Result;
use runner::{Activity, Ending, Line, Run};

use super::Check;
use super::case::PROMPT_BYTES;
use super::feed;
use super::form::Form;
use super::learning::{Trial, lines_in};
use super::transcript::Transcript;
use crate::compare::{classroom, excerpt};
use crate::files;
use crate::plan::ShownAs;
use crate::problem::cases::Case;
use crate::reading::{Fault, Reading};
use crate::verdict::{Evidence, Miss, Pair, Reason, Topic};

impl Check<'_> {
    pub(super) fn run_in_a_classroom(&self, case: &Case) -> Result<(Run, Option<Miss>)> {
        let (input, expected) = self.texts_of(case)?;
        let first_reading = |run: &mut Run| self.first_reading(case, &input, &expected, run);

        let mut usual_run = None;
        if self.form() == Form::AsGiven {
            let (run, miss) =
                self.conversation.run_until_right(&feed::lines(&input), first_reading)?;
            if miss.is_none() {
                self.passed_early.lock().expect("judging does not panic").insert(case.name.clone());
            }
            if miss.is_none() || (matches!(run.ending, Ending::Stopped(_)) && !is_asleep(&run)) {
                return Ok((run, miss));
            }
            usual_run = Some(run).filter(|run| !has_skipped_a_wait(run));
        }
        let trial = self.trial_for_this_program()?;
        let mut run = match usual_run {
            Some(run) if trial.form == Form::AsGiven => run,
            _ => self.run_in(trial.form, &input)?,
        };
        let has_slept =
            self.excuse_a_closing_sleep(&mut run, lines_in(trial.form, &input).len())?;
        let mut miss = first_reading(&mut run)?;

        let transcript = Transcript::of(&mut run, self.program)?;
        let pair = || Pair::new(&transcript, &expected, case.is_secret());
        if run.ending.is_success()
            && let Some(first_miss) = miss.take()
        {
            match trial.wording.read(&transcript.reply(&input, &expected)) {
                Reading::Right => {}
                Reading::InOwnWords => self.doubts.add(Topic::Words, pair()),
                Reading::Wrong(fault) => miss = Some(witness(first_miss, &fault, trial)),
            }
        }
        if has_slept && miss.is_none() {
            self.doubts.add(Topic::Ending, pair());
        }
        Ok((run, miss))
    }

    /// How the case goes when nothing is learned of the program's words.
    pub(crate) fn first_miss(&self, case: &Case) -> Result<Option<Miss>> {
        if !self.plan.converses(case) || case.interaction.is_some() {
            return Ok(self.case(case)?.miss.map(|miss| *miss));
        }
        let (input, expected) = self.texts_of(case)?;
        let first_reading = |run: &mut Run| self.first_reading(case, &input, &expected, run);
        Ok(self.conversation.run_until_right(&feed::lines(&input), first_reading)?.1)
    }

    /// Its input and its expected answer.
    pub(super) fn texts_of(&self, case: &Case) -> Result<(String, String)> {
        let input = files::text(&excerpt::read(&mut self.input(case)?, 0, u64::MAX)?);
        let expected = case.stdout.as_deref().map(files::read_text).transpose()?;
        Ok((input, expected.unwrap_or_default()))
    }

    /// The form of the input that the program is known to want.
    pub(super) fn form(&self) -> Form {
        self.trial.get().map_or(Form::AsGiven, |trial| trial.form)
    }

    /// Pupils end with a long sleep to keep the window open. We cannot tell that from a
    /// hang, so the reply is read as if the program had ended, and the teacher is asked.
    pub(super) fn excuse_a_closing_sleep(&self, run: &mut Run, answers: usize) -> Result<bool> {
        if !is_asleep(run) {
            return Ok(false);
        }
        let pieces = Transcript::of(run, self.program)?.between_answers();
        let has_answered = pieces.get(answers).is_some_and(|last| !last.trim().is_empty());
        if has_answered {
            (run.ending, run.stall) = (Ending::Exited(0), None);
        }
        Ok(has_answered)
    }

    /// The first case to need it does the learning, and the others wait.
    fn trial_for_this_program(&self) -> Result<&Trial> {
        let _one_at_a_time = self.learning.lock().expect("learning does not panic");
        match self.trial.get() {
            Some(trial) => Ok(trial),
            None => self.learn().map(|trial| self.trial.get_or_init(|| trial)),
        }
    }

    pub(super) fn first_reading(
        &self,
        case: &Case,
        input: &str,
        expected: &str,
        run: &mut Run,
    ) -> Result<Option<Miss>> {
        let Some(mut miss) = self.compare(case, run, ShownAs::TwoAnswers)? else {
            return Ok(None);
        };
        if !run.ending.is_success() {
            return Ok(Some(miss));
        }
        if excerpt::length(&mut run.stdout)? <= 2 * expected.len() as u64 + PROMPT_BYTES {
            let answer = Transcript::of(run, self.program)?.answer(expected);
            let comparison = self.plan.comparison_for(case);
            if classroom::accepts(comparison, &self.plan.answers, input, expected, &answer) {
                return Ok(None);
            }
        }
        miss.reason = Reason::NotAtTheEnd;
        miss.evidence.retain(|evidence| !matches!(evidence, Evidence::Printed(..)));
        Ok(Some(miss))
    }
}

/// Says what the program did, which is wrong in any words.
fn witness(mut miss: Miss, fault: &Fault, trial: &Trial) -> Miss {
    let seen = match fault {
        Fault::OtherAnswer(other) => {
            format!("it gives the answer \"{other}\", which is wrong here")
        }
        Fault::SecondAnswer(other) => {
            format!("it gives two answers, and \"{other}\" is wrong here")
        }
        Fault::Denial => "it says that the right answer is not the answer".to_string(),
        Fault::NoAnswer => "it gives no answer for this input".to_string(),
        Fault::OtherValues => return miss,
        Fault::SameReplyAs(index) if trial.replied[*index].is_secret => {
            "it gives the same reply as on a hidden case that has another answer".to_string()
        }
        Fault::SameReplyAs(index) => {
            let other = &trial.replied[*index];
            miss.evidence.push(Evidence::Transcript(other.transcript.lines()));
            format!(
                "it gives the same reply as in the second conversation, where the answer is \"{}\"",
                excerpt::shortened(other.reply.expected.trim().replace('\n', " ").as_bytes())
            )
        }
    };
    Miss { reason: Reason::Said(seen), ..miss }
}

fn is_asleep(run: &Run) -> bool {
    run.stall.as_ref().is_some_and(|stall| stall.activity == Activity::Sleeping)
}

/// Whether a wait was taken for a pause before the last answer. It may have been a question.
fn has_skipped_a_wait(run: &Run) -> bool {
    run.turns.iter().any(|turn| matches!(turn.given, Line::Aside(_)))
}
