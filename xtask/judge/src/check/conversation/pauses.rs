//! Learns which of a program's waits are only pauses.
//!
//! Their wording is no guide, so a pause is known by experiment: it is a wait at which
//! the program goes on in the same way whatever it is given.

use anyhow::Result;
use runner::{Ending, Line, Run};

use super::{Speaker, Wait, Way};
use crate::check::transcript::Transcript;
use crate::parallel;

/// What is tried at a wait after a blank line. The first is in no program's own text.
const PROBES: [&str; 4] = ["Qzx", "Y", "N", "1"];

/// So many different prompts are tried.
const MOST_PROMPTS: usize = 12;

/// Later pauses may use up answers, and a run must still get far enough to show the probe.
const SPARE_ANSWERS: usize = 3;

/// So many letters tell one prompt from another.
const PROMPT_LETTERS: usize = 60;

/// Stands for what was shown before a wait: the letters of the last line that has any.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prompt(String);

/// What a program did after a probe.
#[derive(PartialEq)]
enum Sequel {
    /// Chance kept it from coming to that prompt again.
    Unknown,
    /// It said the probe back, asked again, crashed or ended early.
    Heeded,
    /// In a dialogue, where chance may change all else, it went on to this prompt or ended.
    Asked(Option<Prompt>),
    Printed {
        text: String,
        asks_more: bool,
    },
}

impl Prompt {
    pub fn of(shown: &str) -> Self {
        let line = shown.lines().rfind(|line| line.contains(char::is_alphabetic));
        let letters = line.unwrap_or_default().chars().filter(|symbol| symbol.is_alphabetic());
        Self(letters.rev().take(PROMPT_LETTERS).collect())
    }
}

impl Speaker<'_> {
    /// Tries the new prompts of this run, up to the first pause.
    pub(super) fn learn(
        &self,
        answers: &[String],
        doubted: &[Prompt],
        run: &mut Run,
    ) -> Result<()> {
        if matches!(run.ending, Ending::Stopped(_)) {
            return Ok(());
        }
        let transcript = Transcript::of(run, self.program)?;
        for (turn, shown) in transcript.shown[..transcript.waits()].iter().enumerate() {
            let prompt = Prompt::of(shown);
            let answer = match transcript.given.get(turn) {
                Some(Line::Answer(text)) => Some(text.as_str()),
                _ => None,
            };
            let is_new = !prompt.0.is_empty() && !self.waits().contains_key(&prompt);
            if is_new
                && self.waits().len() < MOST_PROMPTS
                && let Some(wait) = self.try_out(&prompt, answer, answers, doubted)?
            {
                self.waits().insert(prompt, wait);
                if wait == Wait::Pause {
                    break;
                }
            }
        }
        Ok(())
    }

    /// `answer` is the one that it got there, which may be all that it takes. Gives `None`
    /// if the prompt has to be tried another time.
    fn try_out(
        &self,
        prompt: &Prompt,
        answer: Option<&str>,
        answers: &[String],
        doubted: &[Prompt],
    ) -> Result<Option<Wait>> {
        let spare = answers.last().filter(|_| self.is_a_dialogue);
        let spares = spare.into_iter().cycle().take(SPARE_ANSWERS);
        let plenty: Vec<_> = answers.iter().chain(spares).cloned().collect();
        let probe = |line: &&str| {
            let way = Way { doubted, ends_at_once: false, probe: Some((prompt, line)) };
            let seen = Transcript::of(&mut self.run(&plenty, way)?, self.program)?;
            Ok(self.sequel(&seen, prompt, answers.len()))
        };
        let blank = match probe(&"")? {
            Sequel::Unknown => return Ok(None),
            Sequel::Heeded => return Ok(Some(Wait::Question)),
            sequel => sequel,
        };
        let lines: Vec<_> = answer.into_iter().chain(PROBES).collect();
        for pair in lines.chunks(2) {
            let others = parallel::map(pair, parallel::cores(), probe)?;
            if others.iter().any(|other| *other != blank && *other != Sequel::Unknown) {
                return Ok(Some(Wait::Question));
            }
        }
        Ok(Some(Wait::Pause))
    }

    fn sequel(&self, seen: &Transcript, prompt: &Prompt, answers: usize) -> Sequel {
        let prompts = &seen.shown[..seen.given.len()];
        let Some(at) = prompts.iter().position(|shown| Prompt::of(shown) == *prompt) else {
            return Sequel::Unknown;
        };
        let later = &seen.shown[at + 1..];
        let next = Prompt::of(&later[0]);
        let asks_more = at + 1 < seen.waits();
        let goes_on = if asks_more {
            next != *prompt && !later[0].is_empty()
        } else {
            seen.answers().count() >= answers && seen.ending.is_success()
        };
        let is_echoed = seen.shown.concat().to_lowercase().contains(&PROBES[0].to_lowercase());
        if is_echoed || !goes_on {
            Sequel::Heeded
        } else if self.is_a_dialogue {
            Sequel::Asked(asks_more.then_some(next))
        } else {
            Sequel::Printed { text: later.concat(), asks_more }
        }
    }
}
