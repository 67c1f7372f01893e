//! Runs a teacher's model answer, to learn what it says.

use answers::{Example, Reply};
use anyhow::{Result, bail, ensure};
use programs::{Desk, Program, feed};
use runner::Ending;

use super::conversation::Conversation;
use super::habits::Habits;
use super::transcript::Transcript;
use crate::plan::Plan;

pub struct Model<'a>(Conversation<'a>);

impl<'a> Model<'a> {
    pub fn new(desk: &Desk, plan: &'a Plan, program: &'a Program) -> Self {
        Self(Conversation::new(desk, plan, program))
    }

    /// What it shows when just these lines are typed.
    pub fn transcript(&self, typed: &[String]) -> Result<Transcript> {
        self.0.transcript(&Habits::default(), typed)
    }

    /// Its answer, which it must give twice alike.
    pub fn steady_answer(&self, input: &str) -> Result<String> {
        let (first, second) = (self.answer(input)?, self.answer(input)?);
        ensure!(!first.trim().is_empty(), "it printed nothing once it had read the input");
        let difference = first.lines().zip(second.lines()).find(|(one, other)| one != other);
        let (one, other) = difference.unwrap_or((&first, &second));
        ensure!(
            one == other,
            "it said {one:?} on one run and {other:?} on the next, so no answer can be expected of a pupil; does it use chance or the time?"
        );
        Ok(first)
    }

    /// All that it prints once it has begun to read, without its prompts.
    pub fn answer(&self, input: &str) -> Result<String> {
        let answers = feed::lines(input);
        let first = self.transcript(&answers)?;
        if let Some(answer) = answer_in(&first) {
            return Ok(answer);
        }
        for way in self.0.other_ways(&mut Habits::default(), &answers, &first)? {
            if let Some(answer) = answer_in(&self.0.transcript(&way, &answers)?) {
                return Ok(answer);
            }
        }
        match first.ending {
            Ending::Waiting => bail!("it was still asking for more after the whole input"),
            ending => bail!("it {ending}\n{}", first.stderr.trim_end()),
        }
    }
}

/// `None` if it has not answered.
fn answer_in(transcript: &Transcript) -> Option<String> {
    let Reply { meanwhile, afterwards, .. } = transcript.reply(Example::default());
    let has_answered = match transcript.ending {
        Ending::Waiting => !afterwards.trim().is_empty(),
        ending => ending.is_success(),
    };
    has_answered.then(|| (meanwhile + &afterwards).trim_matches('\n').to_string() + "\n")
}
