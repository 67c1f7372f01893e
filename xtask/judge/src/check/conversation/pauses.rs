//! Learns which of a program's waits are only pauses.

use std::collections::BTreeMap;

use anyhow::Result;
use runner::{Ending, Run};

use super::{MOST_PROMPTS, SPARE_ANSWERS, Speaker, Way};
use crate::check::transcript::Transcript;
use crate::parallel;

/// What is tried at a wait after a blank line. The first is in no program's own text.
const PROBES: [&str; 4] = ["Qzx", "Y", "N", "1"];

impl Speaker<'_> {
    /// Tries the new prompts of this run, up to the first pause.
    pub(super) fn learn(&self, answers: &[String], run: &mut Run) -> Result<()> {
        if matches!(run.ending, Ending::Stopped(_)) {
            return Ok(());
        }
        let transcript = Transcript::of(run, self.program)?;
        let waits = transcript.given.len() + usize::from(run.ending == Ending::Waiting);
        for key in transcript
            .shown
            .iter()
            .take(waits)
            .map(|shown| key(shown))
            .filter(|key| !key.is_empty())
        {
            let is_new =
                |known: &BTreeMap<_, _>| !known.contains_key(&key) && known.len() < MOST_PROMPTS;
            if is_new(&self.prompts())
                && let Some(is_a_pause) = self.is_a_pause(&key, answers)?
            {
                self.prompts().insert(key, is_a_pause);
                if is_a_pause {
                    break;
                }
            }
        }
        Ok(())
    }

    /// `None` if chance kept the program from coming to that prompt again.
    fn is_a_pause(&self, prompt: &str, answers: &[String]) -> Result<Option<bool>> {
        // Later pauses may use up answers, and the run must still get far enough to show the probe.
        let spare =
            answers.last().filter(|_| self.is_a_dialogue).into_iter().cycle().take(SPARE_ANSWERS);
        let plenty: Vec<_> = answers.iter().chain(spare).cloned().collect();
        // What follows the probe: the next prompt or, if chance has no part, all of it.
        let sequel = |line: &&str| -> Result<Option<Option<(String, bool)>>> {
            let way = Way { heeds_pauses: true, probe: Some((prompt, line)), ..Way::default() };
            let seen = Transcript::of(&mut self.run(&plenty, way)?, self.program)?;
            let Some(at) =
                seen.shown[..seen.given.len()].iter().position(|shown| key(shown) == prompt)
            else {
                return Ok(None);
            };
            let next = key(&seen.shown[at + 1]);
            let asks_more = at + 1 < seen.given.len() || seen.ending == Ending::Waiting;
            let has_read_all = seen.answers().count() >= answers.len();
            let goes_on = if asks_more {
                next != prompt && !seen.shown[at + 1].is_empty()
            } else {
                has_read_all && seen.ending.is_success()
            };
            let is_echoed = seen
                .shown
                .iter()
                .any(|shown| shown.to_lowercase().contains(&PROBES[0].to_lowercase()));
            let sequel = if self.is_a_dialogue {
                if asks_more { next } else { String::new() }
            } else {
                seen.shown[at + 1..].concat()
            };
            Ok(Some((goes_on && !is_echoed).then_some((sequel, asks_more))))
        };
        let blank = match sequel(&"")? {
            Some(Some(blank)) => Some(blank),
            unmet_or_no_pause => return Ok(unmet_or_no_pause.map(|_| false)),
        };
        for pair in PROBES.chunks(2) {
            if parallel::map(pair, parallel::cores(), sequel)?
                .into_iter()
                .flatten()
                .any(|other| other != blank)
            {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }
}

/// Stands for a prompt: the letters of the last line that has any.
pub fn key(shown: &str) -> String {
    let line = shown.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default();
    let letters: Vec<_> = line.chars().filter(|symbol| symbol.is_alphabetic()).collect();
    letters[letters.len().saturating_sub(60)..].iter().collect()
}
