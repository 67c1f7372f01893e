//! The record of one conversation, and how it is shown in a question.

use std::io::Cursor;

use answers::{Example, Reply, excerpt};
use runner::Ending;
use verdicts::{Miss, Pair, Reach};

use super::habits::Prompt;
use super::transcript::Transcript;

/// The reader is given no longer answer or reply. Those are compared by the strict rule.
const LONGEST_READ: usize = 8 * 1024;

/// One conversation on one case.
#[derive(Clone)]
pub struct Talk {
    /// It has the case's input and answer too.
    pub reply: Reply,
    pub is_secret: bool,
    /// The lines that there were to type.
    pub answers: Vec<String>,
    pub transcript: Transcript,
    /// If it answered and then ended in this way, it is read as if it had ended well.
    pub odd_ending: Option<OddEnding>,
    /// What is wrong with it by the strict rule, which allows no prompts and no other words.
    pub miss: Option<Miss>,
}

#[derive(Clone, Copy)]
pub enum OddEnding {
    Sleep,
    ExitStatus,
}

impl Talk {
    pub fn has_read_all(&self) -> bool {
        self.transcript.answers().count() == self.answers.len()
    }

    pub fn has_hung(&self) -> bool {
        matches!(self.transcript.ending, Ending::Stopped(_))
    }

    /// Whether it has read the whole input, and has then said something more than a prompt.
    pub fn has_got_through(&self) -> bool {
        let has_only_asked =
            self.transcript.ending == Ending::Waiting && self.reply.afterwards.trim().is_empty();
        self.transcript.ending.is_success() && self.has_read_all() && !has_only_asked
    }

    pub fn reach(&self) -> Reach {
        let last_prompt = self.transcript.last_prompt();
        let asks_something_new = self.transcript.ending == Ending::Waiting
            && last_prompt != Prompt::of(&self.transcript.shown[0])
            && !last_prompt.reads_like_a_pause()
            && !last_prompt.reads_like_an_offer();
        match self.has_got_through() {
            true if asks_something_new => Reach::Beyond,
            true => Reach::Through,
            false => Reach::Lost,
        }
    }

    pub fn is_short(&self) -> bool {
        let Reply { case, meanwhile, afterwards } = &self.reply;
        case.expected.len().max(meanwhile.len() + afterwards.len()) <= LONGEST_READ
    }

    /// Whether it printed the answer and nothing else, so that there is nothing to learn.
    pub fn is_exact(&self) -> bool {
        let printed = self.transcript.shown.concat();
        let is_the_same =
            !self.is_short() || printed.trim_end() == self.reply.case.expected.trim_end();
        self.miss.is_none() && self.odd_ending.is_none() && is_the_same
    }
}

/// What was typed, beside what the program answered.
pub fn the_answer(Talk { answers, reply, is_secret, .. }: &Talk) -> Pair {
    let typed = if answers.is_empty() { reply.case.input.clone() } else { answers.join("\n") };
    pair(&typed, &reply.case.expected, &reply.text(), *is_secret)
}

pub fn the_whole_run(Talk { transcript, reply, is_secret, .. }: &Talk) -> Pair {
    let error = transcript.stderr.lines().rfind(|line| !line.starts_with(char::is_whitespace));
    let said = transcript.shown.join("\n") + "\n" + error.unwrap_or_default();
    let Example { input, expected } = &reply.case;
    pair(input, expected, &said, *is_secret)
}

/// Each text becomes a few short lines that are safe to print. A picture keeps its shape.
pub fn pair(input: &str, expected: &str, said: &str, is_secret: bool) -> Pair {
    let [input, expected, said] = [input, expected, said].map(|text| {
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let text = lines.collect::<Vec<_>>().join("\n");
        excerpt::ends(&mut Cursor::new(text)).unwrap_or_default().join("\n")
    });
    Pair { input, expected, said, is_secret }
}
