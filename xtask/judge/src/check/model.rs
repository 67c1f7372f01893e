//! Runs a teacher's model answer, to learn what it says.

use anyhow::{Result, bail, ensure};
use runner::{Ending, Run};

use super::conversation::Conversation;
use super::feed::{self, Layout};
use super::transcript::Transcript;
use crate::Judge;
use crate::plan::Plan;
use crate::program::Program;
use crate::reading::Reply;
use crate::verdict::{Miss, Reason};

pub struct Model<'a> {
    program: &'a Program,
    conversation: Conversation<'a>,
}

impl<'a> Model<'a> {
    pub fn new(judge: &Judge, plan: &Plan, program: &'a Program) -> Self {
        Self { program, conversation: Conversation::new(judge, plan, program, Layout::AsStored) }
    }

    /// What it shows when just these lines are typed.
    pub fn transcript(&self, typed: &[String]) -> Result<Transcript> {
        Transcript::of(&mut self.conversation.run_answering_every_wait(typed)?, self.program)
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
        let has_not_answered = |run: &mut Run| {
            let said = reply_in(&Transcript::of(run, self.program)?, input).expected;
            let has_answered = run.ending.is_success() && !said.trim().is_empty();
            Ok((!has_answered).then(|| Miss::new(Reason::Ended(run.ending))))
        };
        let (mut run, miss) =
            self.conversation.run_until_right(&feed::lines(input), has_not_answered)?;
        let transcript = Transcript::of(&mut run, self.program)?;
        match (miss, transcript.ending) {
            (None, _) => Ok(reply_in(&transcript, input)),
            (_, Ending::Waiting) => bail!("it was still asking for more after the whole input"),
            (_, Ending::Exited(0)) => bail!("it printed nothing once it had read the input"),
            (_, ending) => bail!("it {ending}\n{}", transcript.stderr.trim_end()),
        }
    }
}

fn reply_in(transcript: &Transcript, input: &str) -> Reply {
    let mut reply = transcript.reply(input, "");
    if transcript.waits() == 0 {
        reply.afterwards = transcript.shown.concat();
    } else if transcript.ending == Ending::Waiting {
        // What follows the last line break is a prompt, such as "Press Enter".
        reply.afterwards.truncate(reply.afterwards.rfind('\n').map_or(0, |at| at + 1));
    }
    Reply { expected: format!("{}{}", reply.meanwhile, reply.afterwards), ..reply }
}
