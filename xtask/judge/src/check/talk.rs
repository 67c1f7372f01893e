//! The record of one conversation, and how it is shown in a question.

use std::io::Cursor;

use answers::{Reply, excerpt};
use runner::Ending;
use verdicts::{Miss, Pair};

use super::transcript::Transcript;

/// One conversation on one case.
#[derive(Clone)]
pub struct Talk {
    /// It has the case's input and answer too.
    pub reply: Reply,
    pub is_secret: bool,
    /// The lines that there were to type.
    pub answers: Vec<String>,
    pub transcript: Transcript,
    /// Whether it answered and then slept, and is read as if it had ended.
    pub has_slept: bool,
    /// What is wrong with it, if nothing is known of the program's words.
    pub miss: Option<Miss>,
}

impl Talk {
    pub fn has_read_all(&self) -> bool {
        self.transcript.answers().count() == self.answers.len()
    }

    pub fn has_hung(&self) -> bool {
        matches!(self.transcript.ending, Ending::Stopped(_))
    }
}

/// What was typed, beside what the program answered.
pub fn the_answer(Talk { transcript, reply, is_secret, .. }: &Talk) -> Pair {
    let typed = transcript.answers().collect::<Vec<_>>().join("\n");
    pair(&typed, &reply.expected, &transcript.answer(&reply.expected), *is_secret)
}

pub fn the_whole_run(Talk { transcript, reply, is_secret, .. }: &Talk) -> Pair {
    let error = transcript.stderr.lines().rfind(|line| !line.starts_with(char::is_whitespace));
    let said = transcript.shown.join("\n") + "\n" + error.unwrap_or_default();
    pair(&reply.input, &reply.expected, &said, *is_secret)
}

/// Each text becomes a few short lines that are safe to print.
pub fn pair(input: &str, expected: &str, said: &str, is_secret: bool) -> Pair {
    let [input, expected, said] = [input, expected, said].map(|text| {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        excerpt::ends(&mut Cursor::new(lines.join("\n"))).unwrap_or_default().join("\n")
    });
    Pair { input, expected, said, is_secret }
}
