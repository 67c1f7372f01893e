//! Learns which of a program's waits are only pauses.
//!
//! Their wording is no guide, so a pause is known by experiment: it is a wait at which
//! the program goes on in the same way whatever it is given.

use anyhow::Result;
use common::parallel;
use runner::{Ending, Line};

use super::{Conversation, MOST_PAUSES};
use crate::check::habits::{Habits, Prompt, Wait};
use crate::check::transcript::Transcript;

/// What is tried at a wait after a blank line. The first is in no program's own text.
const PROBES: [&str; 4] = ["Qzx", "Y", "N", "1"];

/// So many different prompts are tried.
const MOST_PROMPTS: usize = 12;

/// Later pauses may use up answers, and a run must still get far enough to show the probe.
const SPARE_ANSWERS: usize = 3;

/// A dialogue is run so many more times to bring a prompt back.
const MORE_TRIES: usize = 10;

/// What a program did after a probe.
#[derive(PartialEq)]
enum AfterProbe {
    /// The program uses random numbers, and did not show this prompt in the second run.
    PromptNotShown,
    /// It said the probe back, asked again, crashed or ended early.
    UsedTheInput,
    /// A dialogue went on to this prompt, or ended. The rest of its output may be random.
    Asked(Option<Prompt>),
    Printed {
        text: String,
        asks_more: bool,
    },
}

impl Conversation<'_> {
    /// Tries the new prompts of this run, up to the first pause.
    pub fn learn(
        &self,
        habits: &mut Habits,
        answers: &[String],
        transcript: &Transcript,
    ) -> Result<()> {
        let mut pauses_in_a_row = transcript.given.split(|line| !matches!(line, Line::Aside(_)));
        if pauses_in_a_row.any(|row| row.len() >= MOST_PAUSES) {
            // So many are really the questions of a loop that ignores its answers.
            *habits = habits.without_pauses();
            return Ok(());
        } else if matches!(transcript.ending, Ending::Stopped(_)) {
            return Ok(());
        }
        for (turn, shown) in transcript.shown[..transcript.waits()].iter().enumerate() {
            let prompt = Prompt::of(shown);
            let answer = match transcript.given.get(turn) {
                Some(Line::Answer(text)) => Some(text.as_str()),
                _ => None,
            };
            let is_new = !prompt.is_empty() && !habits.waits.contains_key(&prompt);
            if is_new
                && habits.waits.len() < MOST_PROMPTS
                && let Some(wait) = self.classify(&prompt, answer, answers, habits)?
            {
                habits.waits.insert(prompt, wait);
                if wait == Wait::Pause {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Finds out whether a prompt is a pause. `answer` is the line that the program was given
    /// there, which may be the only one that it takes. `None` means that we must try again later.
    fn classify(
        &self,
        prompt: &Prompt,
        answer: Option<&str>,
        answers: &[String],
        habits: &Habits,
    ) -> Result<Option<Wait>> {
        let mut plenty = answers.to_vec();
        if self.is_a_dialogue
            && let Some(last) = answers.last()
        {
            plenty.extend(vec![last.clone(); SPARE_ANSWERS]);
        }
        let probe = |line: &&str| {
            let mut run = self.run_with(Some((prompt, line)), habits, &plenty)?;
            let seen = Transcript::of(&mut run, self.program)?;
            Ok(self.after_probe(&seen, prompt, answers.len()))
        };
        // Chance may end a game before the prompt, and an unknown pause would use up an answer.
        let mut blank = probe(&"")?;
        for _ in 0..MORE_TRIES {
            if self.is_a_dialogue && blank == AfterProbe::PromptNotShown {
                blank = probe(&"")?;
            }
        }
        let blank = match blank {
            AfterProbe::PromptNotShown => return Ok(None),
            AfterProbe::UsedTheInput => return Ok(Some(Wait::Question)),
            after_probe => after_probe,
        };
        let lines: Vec<_> = answer.into_iter().chain(PROBES).collect();
        for pair in lines.chunks(2) {
            let others = parallel::map(pair, parallel::cores(), probe)?;
            if others.iter().any(|other| *other != blank && *other != AfterProbe::PromptNotShown) {
                return Ok(Some(Wait::Question));
            }
        }
        Ok(Some(Wait::Pause))
    }

    fn after_probe(&self, seen: &Transcript, prompt: &Prompt, answers: usize) -> AfterProbe {
        let prompts = &seen.shown[..seen.given.len()];
        let Some(at) = prompts.iter().position(|shown| Prompt::of(shown) == *prompt) else {
            return AfterProbe::PromptNotShown;
        };
        let later = &seen.shown[at + 1..];
        let next = Prompt::of(&later[0]);
        let asks_more = at + 1 < seen.waits();
        let goes_on = if asks_more {
            // A menu may ask again with no more than its closing "> ".
            next != *prompt && !seen.shown[at].ends_with(&later[0])
        } else {
            seen.answers().count() >= answers && seen.ending.is_success()
        };
        let is_echoed = seen.shown.concat().to_lowercase().contains(&PROBES[0].to_lowercase());
        if is_echoed || !goes_on {
            AfterProbe::UsedTheInput
        } else if self.is_a_dialogue {
            AfterProbe::Asked(asks_more.then_some(next))
        } else {
            AfterProbe::Printed { text: later.concat(), asks_more }
        }
    }
}
