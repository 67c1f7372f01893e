//! Runs a case as a conversation, and decides what more must be learned of the program.

use std::collections::BTreeSet;

use answers::Reading;
use anyhow::Result;
use problems::Case;
use runner::Ending;
use verdicts::{Cause, Skip, Tried, Verdict};

use super::classroom::{self, Grade};
use super::form::Form;
use super::habits::Habits;
use super::talk::{OddEnding, Talk};
use super::transcript::Transcript;
use super::{Check, ENOUGH_CASES, Learned, Record, grade};
use crate::plan::{Plan, ShownAs};

/// At a glance, so many cases with different answers are tried, and so many must pass.
const GLANCED_CASES: usize = 4;
const ENOUGH_PASSES: usize = 2;

pub(super) enum Next {
    Read,
    /// The program wants its input in another way, and one way must serve for all cases.
    RunAgain,
}

impl Check<'_> {
    pub(super) fn talk(&self, case: &Case, habits: &Habits) -> Result<Talk> {
        let texts = self.plan.texts_of(case)?;
        let mut answers =
            case.interaction.as_ref().map_or(habits.lines(&texts.input), |it| it.answers.clone());
        let mut run = self.conversation.run(habits, &answers)?;
        if habits.form == Form::Arguments {
            answers.clear();
        }
        let mut transcript = Transcript::of(&mut run, self.program)?;
        let last_words = transcript.between_answers().into_iter().nth(answers.len());
        let odd_ending = match last_words {
            _ if case.interaction.is_some() => None,
            Some(words) if words.trim().is_empty() => None,
            Some(_) if transcript.ends_in_a_sleep() => Some(OddEnding::Sleep),
            Some(_) if transcript.has_quit() => Some(OddEnding::ExitStatus),
            _ => None,
        };
        if odd_ending.is_some() {
            (run.ending, transcript.ending) = (Ending::Exited(0), Ending::Exited(0));
        }
        let miss = match &case.interaction {
            Some(interaction) => grade::of_interaction(interaction, &transcript),
            None => self.compare(case, &mut run, ShownAs::TwoAnswers)?,
        };
        let reply = transcript.reply(texts);
        Ok(Talk { reply, is_secret: case.is_secret(), answers, transcript, odd_ending, miss })
    }

    /// Learns what these conversations make necessary. A dialogue that goes right once we heed
    /// the program's pauses takes the place of its record.
    pub(super) fn learn_from(
        &self,
        cases: &[&Case],
        records: &mut [Result<Record, Skip>],
        learned: &mut Learned,
    ) -> Result<Next> {
        let mut talks = Vec::new();
        for (&case, record) in cases.iter().zip(records) {
            match record {
                Ok(Record::Talk(talk)) if case.interaction.is_some() => {
                    self.try_again(case, talk, &mut learned.habits)?;
                }
                Ok(Record::Talk(talk)) => talks.push((case, &**talk)),
                _ => {}
            }
        }
        let is_unread = talks.iter().any(|(_, talk)| !talk.is_exact() && !talk.has_hung());
        if is_unread && learned.trial.is_none() {
            let examples = learned.examples.as_deref().unwrap_or(&self.plan.cases);
            let trial = learned.trial.insert(self.best_trial(&learned.habits, examples, &talks)?);
            if trial.other_habits.is_some() {
                return Ok(Next::RunAgain);
            }
        }
        Ok(Next::Read)
    }

    /// Replaces a dialogue that went wrong by one that goes right in another way, if there is one.
    fn try_again(&self, case: &Case, talk: &mut Talk, habits: &mut Habits) -> Result<()> {
        if talk.miss.is_none() {
            return Ok(());
        }
        let ways = self.conversation.other_ways(habits, &talk.answers, &talk.transcript)?;
        for (number, way) in ways.iter().enumerate() {
            let other = self.talk(case, way)?;
            // A dialogue that fails either way is clearest with its pauses heeded.
            let is_clearer = number == 0 && !way.pauses().is_empty();
            if other.miss.is_none() || is_clearer {
                *talk = other;
            }
            if talk.miss.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Explains any miss in a talk. Without a `grade`, the strict rule's miss stands.
    pub(super) fn tried(
        &self,
        case: &Case,
        talk: &Talk,
        grade: Option<&Grade>,
        form: Form,
    ) -> Result<Tried> {
        let (mut miss, doubt) = match grade {
            None => (talk.miss.clone().map(Box::new), None),
            Some(Grade::Right) => (None, None),
            Some(Grade::InDoubt(question)) => (None, Some(question.clone())),
            Some(Grade::Miss(miss)) => (Some(miss.clone()), None),
        };
        let transcript = &talk.transcript;
        let stdout = &mut std::io::Cursor::new(&transcript.printed);
        if let Some(miss) = &mut miss {
            // After Ctrl-C we may not have learned what would have made it pass.
            self.desk.cancel.go_on()?;
            self.explain(miss, case, form, transcript, stdout)?;
        }
        let printed = grade::stand_in_for(transcript.ending, stdout)?;
        Ok(Tried {
            time: transcript.time,
            memory: transcript.memory,
            miss,
            doubt,
            reach: talk.reach(),
            printed,
            blessed: None,
        })
    }

    /// Where the problem allows a choice, one layout must serve for all cases. A wrong
    /// program could otherwise pass half of them in each.
    pub fn learn_the_layout(&self) -> Result<Learned> {
        let is_better = self.plan.allows_either_layout()
            && match self.faults_in(Form::AsGiven)? {
                0 => self.prompts_between_words()?,
                faults => self.faults_in(Form::WordALine)? < faults,
            };
        let form = if is_better { Form::WordALine } else { Form::AsGiven };
        Ok(Learned { habits: Habits::in_form(form), ..Learned::default() })
    }

    /// A program that reads word by word may ask for each. If they are all on one line it never
    /// waits at those prompts, and they run into its answer.
    fn prompts_between_words(&self) -> Result<bool> {
        let Some(case) = Plan::short_ones(&self.plan.cases).find(|it| self.plan.converses(it))
        else {
            return Ok(false);
        };
        let parted = self.talk(case, &Habits::in_form(Form::WordALine))?;
        if !parted.has_got_through() {
            return Ok(false);
        }
        let whole = self.talk(case, &Habits::default())?;
        let prompts = whole.reply.afterwards.strip_suffix(&parted.reply.afterwards);
        Ok(prompts.is_some_and(|prompts| !prompts.is_empty()))
    }

    fn faults_in(&self, form: Form) -> Result<usize> {
        let (habits, mut faults) = (Habits::in_form(form), 0);
        for case in self.plan.cases.iter().filter(|case| case.is_clean()).take(ENOUGH_CASES) {
            let tried = match self.record(case, &habits)? {
                Record::Finished(tried) => tried,
                Record::Talk(talk) if talk.has_got_through() => continue,
                Record::Talk(_) => return Ok(usize::MAX),
            };
            faults += match tried.miss {
                None => 0,
                Some(miss) if matches!(miss.cause, Some(Cause::Wording { .. })) => 1,
                Some(miss) if miss.verdict() == Verdict::WrongAnswer => 2,
                Some(_) => return Ok(usize::MAX),
            };
        }
        Ok(faults)
    }

    /// Whether a few runs show that the program gives this problem's answers.
    pub fn gives_our_answers(&self) -> Result<bool> {
        let habits = self.learn_the_layout()?.habits;
        let (mut answers, mut cases) = (BTreeSet::new(), Vec::new());
        for case in self.plan.cases.iter().filter(|case| case.is_clean()) {
            if cases.len() < GLANCED_CASES {
                let answer = fs_err::read(case.stdout.as_ref().unwrap_or(&case.input))?;
                cases.extend(answers.insert(files::fingerprint(answer)).then_some(case));
            }
        }
        let (mut passes, mut talks) = (0, Vec::new());
        for case in &cases {
            match self.record(case, &habits)? {
                Record::Finished(tried) => passes += usize::from(tried.miss.is_none()),
                Record::Talk(mut talk) if case.interaction.is_some() => {
                    self.try_again(case, &mut talk, &mut habits.clone())?;
                    passes += usize::from(talk.miss.is_none());
                }
                Record::Talk(talk) if talk.has_got_through() && talk.is_short() => {
                    talks.push(*talk);
                }
                Record::Talk(_) => break,
            }
            let readings = classroom::readings(&self.plan.key, &Vec::from_iter(&talks));
            let right = readings.iter().filter(|reading| **reading == Reading::Right);
            if passes + right.count() >= ENOUGH_PASSES.min(cases.len()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
