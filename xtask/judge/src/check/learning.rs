//! Runs a case as a conversation, and decides what more must be learned of the program.

use std::collections::BTreeSet;

use anyhow::Result;
use problems::Case;
use runner::Ending;
use verdicts::{Cause, Skip, Tried, Verdict};

use super::form::Form;
use super::habits::Habits;
use super::talk::Talk;
use super::transcript::Transcript;
use super::{Check, ENOUGH_CASES, Learned, Record, grade};
use crate::plan::ShownAs;

/// At a glance, so many cases with different answers are tried, and so many must pass.
const GLANCED_CASES: usize = 4;
const ENOUGH_PASSES: usize = 2;

pub(super) enum Next {
    Read,
    /// The program wants its input in another way, and one way must serve for all cases.
    RunAgain,
}

/// What a few runs tell of whether a program is for this problem at all.
pub enum Glance {
    /// With whether it then goes on to ask for something else.
    GivesOurAnswers { asks_for_more: bool },
    /// It may be for another problem, or speak in its own words.
    TellsNothing,
}

impl Check<'_> {
    pub(super) fn talk(&self, case: &Case, habits: &Habits) -> Result<Talk> {
        let (input, expected) = self.plan.texts_of(case)?;
        let answers =
            case.interaction.as_ref().map_or(habits.lines(&input), |it| it.answers.clone());
        let mut run = self.conversation.run(habits, &answers)?;
        let mut transcript = Transcript::of(&mut run, self.program)?;
        let has_slept = case.interaction.is_none() && transcript.ends_in_a_sleep(answers.len());
        if has_slept {
            (run.ending, transcript.ending) = (Ending::Exited(0), Ending::Exited(0));
        }
        let reply = transcript.reply(&input, &expected);
        let miss = if let Some(interaction) = &case.interaction {
            grade::of_interaction(interaction, &transcript)
        } else {
            let strictly = self.compare(case, &mut run, ShownAs::TwoAnswers)?;
            strictly
                .and_then(|miss| grade::with_prompts(self.plan, case, &reply, &transcript, miss))
        };
        Ok(Talk { reply, is_secret: case.is_secret(), answers, transcript, has_slept, miss })
    }

    /// Learns what the conversations that went wrong make necessary. One that goes right once
    /// we heed the program's pauses takes the place of its record.
    pub(super) fn learn_from(
        &self,
        cases: &[&Case],
        records: &mut [Result<Record, Skip>],
        learned: &mut Learned,
    ) -> Result<Next> {
        let has_other_habits = learned.trial.as_ref().is_some_and(|it| it.other_habits.is_some());
        let (mut first_talks, mut needs_a_trial) = (Vec::new(), false);
        for (&case, record) in cases.iter().zip(records) {
            let Ok(Record::Talk(talk)) = record else { continue };
            first_talks.push((case, Talk::clone(talk)));
            if !has_other_habits || case.interaction.is_some() {
                self.try_again(case, talk, &mut learned.habits)?;
            }
            let is_unread = talk.has_slept || (talk.miss.is_some() && !talk.has_hung());
            needs_a_trial |= is_unread && case.interaction.is_none();
        }
        if needs_a_trial && learned.trial.is_none() {
            let trial = learned.trial.insert(self.best_trial(&learned.habits, &first_talks)?);
            if trial.other_habits.is_some() {
                return Ok(Next::RunAgain);
            }
        }
        Ok(Next::Read)
    }

    /// Replaces a talk that went wrong by one that goes right in another way, if there is one.
    fn try_again(&self, case: &Case, talk: &mut Talk, habits: &mut Habits) -> Result<()> {
        if talk.miss.is_none() || talk.has_slept {
            return Ok(());
        }
        let ways = self.conversation.other_ways(habits, &talk.answers, &talk.transcript)?;
        for (number, way) in ways.iter().enumerate() {
            let other = self.talk(case, way)?;
            // A dialogue that fails either way is clearest with its pauses heeded.
            let is_clearer = number == 0 && case.interaction.is_some() && !way.pauses().is_empty();
            if other.miss.is_none() || is_clearer {
                *talk = other;
            }
            if talk.miss.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Grades a talk with all that has been learned, and explains any miss.
    pub(super) fn read(&self, case: &Case, talk: &Talk, learned: &Learned) -> Result<Tried> {
        let (mut miss, doubt) = match &learned.trial {
            Some(trial) if case.interaction.is_none() => grade::in_its_own_words(talk, trial),
            _ => (talk.miss.clone(), None),
        };
        let transcript = &talk.transcript;
        let stdout = &mut std::io::Cursor::new(&transcript.printed);
        if let Some(miss) = &mut miss {
            // After Ctrl-C we may not have learned what would have made it pass.
            self.desk.cancel.go_on()?;
            self.explain(miss, case, learned.habits.form, transcript, stdout)?;
        }
        Ok(Tried {
            time: transcript.time,
            memory: transcript.memory,
            miss: miss.map(Box::new),
            doubt,
            printed: grade::stand_in_for(transcript.ending, stdout)?,
            blessed: None,
        })
    }

    /// Where the problem allows a choice, one layout must serve for all cases. A wrong
    /// program could otherwise pass half of them in each.
    pub(crate) fn learn_the_layout(&self) -> Result<Learned> {
        let as_given =
            if self.plan.allows_either_layout() { self.faults_in(Form::AsGiven)? } else { 0 };
        let is_better = as_given > 0 && self.faults_in(Form::WordALine)? < as_given;
        let form = if is_better { Form::WordALine } else { Form::AsGiven };
        Ok(Learned { habits: Habits::in_form(form), trial: None })
    }

    fn faults_in(&self, form: Form) -> Result<usize> {
        let (mut habits, mut faults) = (Habits::in_form(form), 0);
        for case in self.plan.cases.iter().filter(|case| case.is_clean()).take(ENOUGH_CASES) {
            let mut record = self.record(case, &habits)?;
            if let Record::Talk(talk) = &mut record {
                self.try_again(case, talk, &mut habits)?;
            }
            faults += match record.miss() {
                None => 0,
                Some(miss) if matches!(miss.cause, Some(Cause::Wording { .. })) => 1,
                Some(miss) if miss.verdict() == Verdict::WrongAnswer => 2,
                Some(_) => return Ok(usize::MAX),
            };
        }
        Ok(faults)
    }

    pub fn glance(&self) -> Result<Glance> {
        let habits = self.learn_the_layout()?.habits;
        let (mut answers, mut cases) = (BTreeSet::new(), Vec::new());
        for case in self.plan.cases.iter().filter(|case| case.is_clean()) {
            if cases.len() < GLANCED_CASES {
                let answer = fs_err::read(case.stdout.as_ref().unwrap_or(&case.input))?;
                cases.extend(answers.insert(files::fingerprint(answer)).then_some(case));
            }
        }
        let (mut passes, mut asks_for_more) = (0, false);
        for case in &cases {
            let mut record = self.record(case, &habits)?;
            match &mut record {
                Record::Talk(talk) if case.interaction.is_some() => {
                    self.try_again(case, talk, &mut habits.clone())?;
                }
                Record::Talk(talk) => {
                    let ending = talk.transcript.ending;
                    if talk.miss.is_some() && (ending != Ending::Exited(0) || !talk.has_read_all())
                    {
                        break;
                    }
                    asks_for_more |= ending == Ending::Waiting;
                }
                Record::Finished(_) => {}
            }
            passes += usize::from(record.miss().is_none());
            if passes == ENOUGH_PASSES.min(cases.len()) {
                return Ok(Glance::GivesOurAnswers { asks_for_more });
            }
        }
        Ok(Glance::TellsNothing)
    }
}
