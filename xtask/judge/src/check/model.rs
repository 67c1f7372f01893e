//! Runs a teacher's model answer, to learn what it says.

use answers::Reply;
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

    /// Its reply, which it must give twice alike. The reply's `expected` is all that it said.
    pub fn reply(&self, input: &str) -> Result<Reply> {
        let (first, second) = (self.one_reply(input)?, self.one_reply(input)?);
        let mut pairs = first.expected.lines().zip(second.expected.lines());
        let difference = pairs.find(|(one, other)| one != other);
        let (one, other) = difference.unwrap_or((&first.expected, &second.expected));
        ensure!(
            one == other,
            "it said {one:?} on one run and {other:?} on the next, so no answer can be expected of a pupil; does it use chance or the time?"
        );
        Ok(first)
    }

    fn one_reply(&self, input: &str) -> Result<Reply> {
        let answers = feed::lines(input);
        let first = self.transcript(&answers)?;
        if let Some(reply) = reply_in(&first, input) {
            return Ok(reply);
        }
        for way in self.0.other_ways(&mut Habits::default(), &answers, &first)? {
            if let Some(reply) = reply_in(&self.0.transcript(&way, &answers)?, input) {
                return Ok(reply);
            }
        }
        match first.ending {
            Ending::Waiting => bail!("it was still asking for more after the whole input"),
            Ending::Exited(0) => bail!("it printed nothing once it had read the input"),
            ending => bail!("it {ending}\n{}", first.stderr.trim_end()),
        }
    }
}

/// `None` if it has not answered.
fn reply_in(transcript: &Transcript, input: &str) -> Option<Reply> {
    let mut reply = transcript.reply(input, "");
    if transcript.waits() == 0 {
        reply.afterwards = transcript.shown.concat();
    } else if transcript.ending == Ending::Waiting {
        // What follows the last line break is a prompt, such as "Press Enter".
        reply.afterwards.truncate(reply.afterwards.rfind('\n').map_or(0, |at| at + 1));
    }
    reply.expected = format!("{}{}", reply.meanwhile, reply.afterwards);
    (transcript.ending.is_success() && !reply.expected.trim().is_empty()).then_some(reply)
}
