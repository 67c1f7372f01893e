//! One run of a dialogue, kept for the checker to read and perhaps to blame.

use std::collections::HashSet;
use std::io::Cursor;

use answers::excerpt;
use runner::{Ending, Line};
use verdicts::{Cause, Evidence, Miss, Reason, Stream, Weight};

use crate::check::Check;
use crate::check::habits::Prompt;
use crate::check::transcript::{Transcript, reads_like_a_prompt};

pub struct Record {
    pub answers: Vec<String>,
    pub transcript: Transcript,
}

impl Record {
    /// Its line of `transcripts.txt`.
    pub fn line(&self) -> String {
        let state = match self.transcript.ending {
            Ending::Exited(0) => "ended",
            Ending::Waiting => "waiting",
            _ if self.has_quit() => "quit",
            _ => "broken",
        };
        let mut fields = vec![state.to_string(), self.answers.join("\n")];
        fields.extend(self.transcript.between_answers());
        let escape =
            |field: &String| field.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t");
        fields.iter().map(escape).collect::<Vec<_>>().join("\t") + "\n"
    }

    /// Whether it ended as `exit(1)` and `sys.exit("Bye")` do, and with no error's report.
    fn has_quit(&self) -> bool {
        let Transcript { ending, stderr, .. } = &self.transcript;
        // The shell complains of `system("cls")`, which is no report of the program's.
        let own_lines = stderr.lines().filter(|line| !line.starts_with("sh: ")).count();
        *ending == Ending::Exited(1) && own_lines <= 1 && !stderr.contains("Error")
    }

    /// What was seen, if it met our last answer with nothing but another question. A game
    /// may rightly be waiting, but then it has first said something about that answer.
    fn still_asking(&self, all: &[Self]) -> Option<String> {
        let last_words = |record: &Self| match record.transcript.ending {
            Ending::Waiting => record.transcript.between_answers().pop(),
            _ => None,
        };
        let words = last_words(self)?;
        let is_always_the_same =
            all.len() > 2 && all.iter().all(|it| last_words(it).as_ref() == Some(&words));
        if words.trim().lines().count() > 1 && !is_always_the_same {
            return None;
        }
        let answer = self.transcript.answers().last()?;
        Some(match words.trim().lines().last() {
            Some(prompt) if Prompt::of(prompt).reads_like_a_pause() => return None,
            // A program that reads until its input ends may be waiting after its last line of output.
            Some(prompt)
                if !reads_like_a_prompt(prompt) && !self.transcript.shown[0].contains(prompt) =>
            {
                return None;
            }
            Some(prompt) => {
                let prompt = excerpt::shortened(prompt.as_bytes());
                format!("after our last answer, \"{answer}\", it was still asking \"{prompt}\"")
            }
            None => format!("after our last answer, \"{answer}\", it was still waiting for input"),
        })
    }

    /// Adds this run to a miss that the checker blames on it.
    pub fn explain(&self, miss: &mut Miss, check: &Check, all: &[Self]) {
        let Self { answers, transcript } = self;
        let Transcript { ending, stderr, shown, given, .. } = transcript;
        let is_a_failure = miss.weight == Weight::Failure;
        if is_a_failure && !ending.is_success() {
            miss.reason = Reason::Ended(*ending);
        } else if let Reason::Said(effect) = &miss.reason
            && is_a_failure
            && let Some(seen) = self.still_asking(all)
        {
            miss.reason = Reason::Said(format!("{seen}. So {effect}"));
        }
        miss.evidence.push(Evidence::Transcript(transcript.lines()));
        let errors = excerpt::ends(&mut Cursor::new(stderr)).unwrap_or_default();
        if !errors.is_empty() {
            miss.evidence.push(Evidence::Printed(Stream::Stderr, errors));
        }
        let is_silent = is_a_failure && shown.concat().trim().is_empty();
        let cause = check.diagnose_the_ending(transcript, is_silent);
        miss.cause = cause.or(self.has_quit().then_some(Cause::Quits));

        let typed = given.iter().filter_map(|line| match line {
            Line::Answer(text) | Line::Aside(text) => Some(text),
            Line::End => None,
        });
        let unread = answers.iter().skip(transcript.answers().count());
        miss.input = Some(typed.chain(unread).flat_map(|line| [line, "\n"]).collect());
    }
}

pub fn has_any_hung(records: &[Record]) -> bool {
    records.iter().any(|record| record.transcript.stall.is_some())
}

/// Whether the program printed the same, whatever its answers were.
pub fn are_constant(records: &[Record]) -> bool {
    let inputs: HashSet<_> = records.iter().map(|record| &record.answers).collect();
    let outputs: HashSet<_> =
        records.iter().map(|record| record.transcript.shown.concat()).collect();
    let is_steady = records.iter().all(|record| record.transcript.ending.is_success());
    is_steady && inputs.len() > 1 && outputs.len() == 1
}
