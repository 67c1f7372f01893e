//! A conversation as the learner would have seen it.

use std::time::Duration;

use answers::{Line, Reply, excerpt};
use anyhow::Result;
use common::text;
use programs::Program;
use runner::{Activity, Ending, Line as Given, Memory, Run, Stall, Turn};

/// No conversation that is worth reading is longer.
const LONGEST: u64 = 4 << 20;

/// How many lines are shown from each end.
const LINES_SHOWN: usize = 30;

#[derive(Clone, Default)]
pub struct Transcript {
    /// Its stdout, as it was.
    pub printed: Vec<u8>,
    /// What was printed before each of `given`, and after the last, without colour codes.
    pub shown: Vec<String>,
    pub given: Vec<Given>,
    pub ending: Ending,
    pub stderr: String,
    pub time: Duration,
    pub asleep: Duration,
    pub memory: Option<Memory>,
    pub stall: Option<Stall>,
}

impl Transcript {
    pub fn of(run: &mut Run, program: &Program) -> Result<Self> {
        let bytes = excerpt::read(&mut run.stdout, 0, LONGEST)?;
        Ok(Self {
            stderr: program.stderr(run)?,
            time: run.time,
            asleep: run.asleep,
            memory: run.memory,
            stall: run.stall.clone(),
            ..Self::new(&bytes, &run.turns, run.ending)
        })
    }

    fn new(stdout: &[u8], turns: &[Turn], ending: Ending) -> Self {
        let cuts = turns
            .iter()
            .map(|turn| usize::try_from(turn.after).unwrap_or(usize::MAX).min(stdout.len()));
        let cuts: Vec<_> = [0].into_iter().chain(cuts).chain([stdout.len()]).collect();
        let shown = cuts
            .windows(2)
            .map(|cut| text::plain(&String::from_utf8_lossy(&stdout[cut[0]..cut[1].max(cut[0])])));
        Self {
            printed: stdout.to_vec(),
            shown: shown.collect(),
            given: turns.iter().map(|turn| turn.given.clone()).collect(),
            ending,
            ..Self::default()
        }
    }

    /// Pupils end with a long sleep to keep the window open. We cannot tell that from a hang.
    pub fn ends_in_a_sleep(&self, answers: usize) -> bool {
        self.stall.as_ref().is_some_and(|stall| stall.activity == Activity::Sleeping)
            && self.between_answers().get(answers).is_some_and(|last| !last.trim().is_empty())
    }

    /// How many times it waited, whether or not it was then given a line.
    pub fn waits(&self) -> usize {
        self.given.len() + usize::from(self.ending == Ending::Waiting)
    }

    /// The answers that it read.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.given.iter().filter_map(|line| {
            if let Given::Answer(text) = line { Some(text.as_str()) } else { None }
        })
    }

    /// What was printed before each answer, and after the last. A pause parts nothing.
    pub fn between_answers(&self) -> Vec<String> {
        let mut pieces = vec![self.shown[0].clone()];
        for (given, shown) in self.given.iter().zip(&self.shown[1..]) {
            match (given, pieces.last_mut()) {
                (Given::Aside(_), Some(last)) => last.extend(["\n", shown]),
                (Given::End, Some(last)) => last.push_str(shown),
                _ => pieces.push(shown.clone()),
            }
        }
        pieces
    }

    /// What it printed in answer to its input: all that came after the last line, and
    /// earlier text only if that is too little. A question that it waited at is left out.
    pub fn answer(&self, expected: &str) -> String {
        let count = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
        let mut answer = String::new();
        for (number, piece) in self.between_answers().iter().enumerate().rev() {
            let is_the_last = number == self.answers().count();
            let has_a_prompt = !is_the_last || self.ending == Ending::Waiting;
            if !is_the_last && (number == 0 || count(&answer) >= count(expected)) {
                break;
            }
            let end = if has_a_prompt { end_of_whole_lines(piece) } else { piece.len() };
            // A program that prints its answer with no line break, and then waits, asks nothing.
            answer.insert_str(0, if end == 0 && is_the_last { piece } else { &piece[..end] });
        }
        answer
    }

    /// What it printed once it had read something, without the prompts at which it waited.
    pub fn reply(&self, input: &str, expected: &str) -> Reply {
        let mut pieces = self.between_answers().split_off(1);
        let afterwards = pieces.pop().unwrap_or_default();
        let whole_lines = pieces.iter().map(|piece| &piece[..end_of_whole_lines(piece)]);
        Reply {
            input: input.into(),
            expected: expected.into(),
            meanwhile: whole_lines.collect(),
            afterwards,
        }
    }

    /// Each answer stands beside its prompt.
    pub fn lines(&self) -> Vec<Line> {
        let short = |line: &str| excerpt::shortened(line.trim_end().as_bytes());
        let (mut lines, mut prompt) = (Vec::new(), String::new());
        for (turn, shown) in self.shown.iter().enumerate() {
            prompt += shown;
            let whole_lines: String = prompt.drain(..end_of_whole_lines(&prompt)).collect();
            lines.extend(whole_lines.lines().map(short).map(Line::Plain));
            if let Some(Given::Answer(text) | Given::Aside(text)) = self.given.get(turn) {
                let typed = std::mem::take(&mut prompt) + text;
                lines.extend(typed.split('\n').map(short).map(Line::Typed));
            }
        }
        lines.extend(prompt.lines().map(short).map(Line::Plain));
        excerpt::cut_short(lines, LINES_SHOWN)
    }
}

/// What follows the last line break is a prompt.
pub fn end_of_whole_lines(text: &str) -> usize {
    text.rfind('\n').map_or(0, |at| at + 1)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// An answer stands in «», and a pause is «».
    pub fn recorded(text: &str, ending: Ending) -> Transcript {
        let (mut stdout, mut turns) = (String::new(), Vec::new());
        for (number, piece) in text.split(['«', '»']).enumerate() {
            let given = match (number % 2, piece) {
                (0, _) => {
                    stdout += piece;
                    continue;
                }
                (_, "") => Given::Aside(String::new()),
                _ => Given::Answer(piece.into()),
            };
            turns.push(Turn { after: stdout.len() as u64, was_offered: false, given });
        }
        Transcript::new(stdout.as_bytes(), &turns, ending)
    }

    #[test]
    fn the_answer_is_what_follows_the_input() {
        for (text, ending, expected, answer) in [
            ("Exercise: 1\nx: «3»y: «4»2\n", Ending::Exited(0), "2", "2\n"),
            ("«3»2\nPress 1 to go again: ", Ending::Waiting, "2", "2\n"),
            ("«3»2", Ending::Waiting, "2", "2"),
            ("Title\n«3»six\nnext? «4»eight\n", Ending::Exited(0), "six\neight", "six\neight\n"),
            ("«3»answer\nPress Enter«4»", Ending::Exited(0), "answer", "answer\n"),
            ("1\n«3»", Ending::Exited(0), "1", ""),
            ("«3»Ready?«»2\n", Ending::Exited(0), "2", "Ready?\n2\n"),
        ] {
            assert_eq!(recorded(text, ending).answer(expected), answer, "{text}");
        }
    }

    #[test]
    fn each_answer_stands_beside_its_prompt_without_colours() {
        let lines = recorded("\x1b[1mHi\x1b[0m\nName: «Ann»Bye", Ending::Exited(0)).lines();
        assert_eq!(
            lines,
            [Line::Plain("Hi".into()), Line::Typed("Name: Ann".into()), Line::Plain("Bye".into())]
        );
    }
}
