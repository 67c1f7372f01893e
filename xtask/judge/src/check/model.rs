//! Runs a teacher's model answer, to learn what it says.

use answers::{Example, Reply};
use anyhow::{Result, bail, ensure};
use programs::{Desk, Program, feed};
use runner::Ending;

use super::conversation::Conversation;
use super::habits::Habits;
use super::transcript::Transcript;
use crate::plan::Plan;

/// What to do about a model answer that uses chance or the time.
pub const WITHOUT_CHANCE: &str = "Have it read what it would draw by chance or from the clock, as the first line of its input, and tell pupils to do the same";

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
        let run = self.run_to_an_answer(input)?;
        let (first, second) = (answer_in(&run), self.answer(input)?);
        ensure!(
            run.answers().count() > 0 || !first.trim().is_empty(),
            "it read nothing and printed nothing. If it is only a function, add lines that read its values, call it and print the result"
        );
        let difference = first.lines().zip(second.lines()).find(|(one, other)| one != other);
        let (one, other) = difference.unwrap_or((&first, &second));
        ensure!(
            one == other,
            "it said {one:?} on one run and {other:?} on the next, so no answer can be expected of a pupil. {WITHOUT_CHANCE}"
        );
        Ok(first)
    }

    /// All that it prints once it has begun to read, without its prompts.
    pub fn answer(&self, input: &str) -> Result<String> {
        Ok(answer_in(&self.run_to_an_answer(input)?))
    }

    /// `None` unless it reads just this input, and then ends as it did in the `usual` run.
    pub fn answer_to_all_of(&self, input: &str, usual: &Transcript) -> Option<String> {
        let run = self.run_to_an_answer(input).ok()?;
        let asks_for_more = run.ending == Ending::Waiting
            && (usual.ending != Ending::Waiting || run.last_prompt() != usual.last_prompt());
        let has_read_all = run.answers().count() == feed::lines(input).len();
        Some(answer_in(&run)).filter(|it| has_read_all && !asks_for_more && !it.trim().is_empty())
    }

    pub fn run_to_an_answer(&self, input: &str) -> Result<Transcript> {
        let answers = feed::lines(input);
        let first = self.transcript(&answers)?;
        if has_answered(&first) {
            return Ok(first);
        }
        for way in self.0.other_ways(&mut Habits::default(), &answers, &first)? {
            let other = self.0.transcript(&way, &answers)?;
            if has_answered(&other) {
                return Ok(other);
            }
        }
        match first.ending {
            Ending::Waiting => bail!("it was still asking for more after the whole input"),
            ending => bail!("it {ending}\n{}", first.stderr.trim_end()),
        }
    }
}

fn has_answered(run: &Transcript) -> bool {
    match run.ending {
        Ending::Waiting => !run.reply(Example::default()).afterwards.trim().is_empty(),
        ending => ending.is_success(),
    }
}

fn answer_in(run: &Transcript) -> String {
    let Reply { meanwhile, afterwards, .. } = run.reply(Example::default());
    (meanwhile + &afterwards).trim_matches('\n').to_string() + "\n"
}
