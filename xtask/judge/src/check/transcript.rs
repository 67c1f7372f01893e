//! A conversation as the learner would have seen it.

use std::time::Duration;

use answers::{Example, Line, Reply, excerpt};
use anyhow::Result;
use common::text;
use programs::Program;
use runner::{Activity, Ending, Line as Given, Memory, Run, Stall, Turn};

use super::habits::Prompt;

/// No conversation that is worth reading is longer.
const LONGEST: u64 = 4 << 20;

/// How many lines are shown from each end.
const LINES_SHOWN: usize = 30;

const PROMPT_WORDS: [&str; 5] = ["enter ", "input ", "please ", "press ", "type "];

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
    pub fn ends_in_a_sleep(&self) -> bool {
        self.stall.as_ref().is_some_and(|stall| stall.activity == Activity::Sleeping)
    }

    /// How many times it waited, whether or not it was then given a line.
    pub fn waits(&self) -> usize {
        self.given.len() + usize::from(self.ending == Ending::Waiting)
    }

    pub(crate) fn last_prompt(&self) -> Prompt {
        Prompt::of(self.shown.last().map_or("", String::as_str))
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

    /// What it printed once it had read something, without the prompts at which it waited.
    pub fn reply(&self, case: Example) -> Reply {
        let mut pieces = self.between_answers();
        let first_prompt = Prompt::of(&pieces[0]);
        let mut afterwards = pieces.pop().unwrap_or_default();
        // An answer with no line break, after which it waits, is no prompt.
        if self.ending == Ending::Waiting
            && (afterwards.trim().contains('\n') || reads_like_a_prompt(&afterwards))
        {
            afterwards = without_its_prompt(&afterwards, &first_prompt).into();
        }
        let earlier = pieces.iter().skip(1).map(|piece| without_its_prompt(piece, &first_prompt));
        Reply { case, meanwhile: earlier.collect(), afterwards }
    }

    /// Whether it chose an exit status other than 0, and reported no error.
    pub fn has_quit(&self) -> bool {
        // The shell complains of `system("cls")`, which is no report of the program's.
        let has_a_report = self.stderr.lines().any(|line| !line.starts_with("sh: "));
        matches!(self.ending, Ending::Exited(1..=255)) && !has_a_report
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
                // Otherwise "Angle 1" and a typed 60 would read as "Angle 160".
                let gap = if prompt.ends_with(char::is_alphanumeric) { " " } else { "" };
                let typed = std::mem::take(&mut prompt) + gap + text;
                lines.extend(typed.split('\n').map(short).map(Line::Typed));
            }
        }
        lines.extend(prompt.lines().map(short).map(Line::Plain));
        excerpt::cut_short(lines, LINES_SHOWN)
    }
}

/// What follows the last line break is a prompt. If nothing does, the last line may be one.
fn without_its_prompt<'a>(piece: &'a str, first_prompt: &Prompt) -> &'a str {
    let (lines, rest) = piece.split_at(end_of_whole_lines(piece));
    let (earlier, last) = lines.split_at(end_of_whole_lines(lines.trim_end()));
    let is_asked_again = !first_prompt.is_empty() && Prompt::of(last) == *first_prompt;
    let is_a_prompt = rest.trim().is_empty() && (is_asked_again || reads_like_a_prompt(last));
    if is_a_prompt { earlier } else { lines }
}

pub(super) fn reads_like_a_prompt(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    line.ends_with([':', '?', '>']) || PROMPT_WORDS.iter().any(|word| line.starts_with(word))
}

fn end_of_whole_lines(text: &str) -> usize {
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
        for (text, ending, answer) in [
            ("Exercise: 1\nx: «3»y: «4»2\n", Ending::Exited(0), "|2\n"),
            ("«3»2\nPress 1 to go again: ", Ending::Waiting, "|2\n"),
            ("«3»2\nAgain?\n", Ending::Waiting, "|2\n"),
            ("«3»2", Ending::Waiting, "|2"),
            ("«3»Day: ", Ending::Waiting, "|"),
            ("Title\n«3»six\nnext? «4»eight\n", Ending::Exited(0), "six\n|eight\n"),
            ("Guess\n«3»Low\nGuess\n«4»Yes\n", Ending::Exited(0), "Low\n|Yes\n"),
            ("1\n«3»", Ending::Exited(0), "|"),
            ("«3»Ready?«»2\n", Ending::Exited(0), "|Ready?\n2\n"),
        ] {
            let reply = recorded(text, ending).reply(Example::default());
            assert_eq!(format!("{}|{}", reply.meanwhile, reply.afterwards), answer, "{text}");
        }
    }

    #[test]
    fn each_answer_stands_beside_its_prompt_without_colours() {
        let lines = recorded("\x1b[1mHi\x1b[0m\nName 1«Ann»Bye", Ending::Exited(0)).lines();
        assert_eq!(
            lines,
            [Line::Plain("Hi".into()), Line::Typed("Name 1 Ann".into()), Line::Plain("Bye".into())]
        );
    }
}
