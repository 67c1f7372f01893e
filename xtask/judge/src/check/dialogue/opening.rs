//! Finds ways past the questions that a dialogue asks before its task begins, such as a name or a
//! menu. Our answers would go to the wrong questions there, and a right program would fail.

use anyhow::Result;
use common::parallel;
use runner::Ending;

use crate::check::Check;
use crate::check::form::NAMES;
use crate::check::habits::{Habits, Opener, Prompt};

/// What is tried at any question.
const USUAL_ANSWERS: [&str; 5] = [NAMES[0], "N", "Y", "1", "2"];

/// If it takes none of those, so many of its own words are tried.
const MOST_WORDS: usize = 10;

/// So many questions may come before the task.
const MOST_QUESTIONS: usize = 2;

impl Check<'_> {
    /// Each set of openers that brings the program to another question, the shortest first.
    pub(super) fn openings(&self, habits: &Habits) -> Result<Vec<Habits>> {
        let (mut all, mut latest) = (Vec::new(), vec![habits.clone()]);
        for _ in 0..MOST_QUESTIONS {
            let mut longer = Vec::new();
            for habits in &latest {
                longer.extend(self.with_one_more_opener(habits)?);
            }
            all.extend(longer.clone());
            latest = longer;
        }
        Ok(all)
    }

    fn with_one_more_opener(&self, habits: &Habits) -> Result<Vec<Habits>> {
        let Some(shown) = self.first_question(habits)? else {
            return Ok(Vec::new());
        };
        let ways = self.ways_past(&shown, &USUAL_ANSWERS, habits)?;
        if ways.is_empty() { self.ways_past(&shown, &choices_in(&shown), habits) } else { Ok(ways) }
    }

    /// Of the answers that lead to the same question, the first will do.
    fn ways_past(&self, shown: &str, answers: &[&str], habits: &Habits) -> Result<Vec<Habits>> {
        let tries = parallel::map(answers, parallel::cores(), |answer| {
            let mut way = habits.clone();
            let question = Prompt::line_in(shown).into();
            way.openers.push(Opener { question, answer: answer.to_string() });
            Ok((self.first_question(&way)?, way))
        })?;
        let mut known: Vec<_> = habits.openers.iter().map(|it| Prompt::of(&it.question)).collect();
        known.push(Prompt::of(shown));
        let mut ways = Vec::new();
        for (next, way) in tries {
            if let Some(next) = next.map(|it| Prompt::of(&it)).filter(|it| !known.contains(it)) {
                known.push(next);
                ways.push(way);
            }
        }
        Ok(ways)
    }

    /// What it shows as it waits for the first answer of the task's, if it does so with words.
    fn first_question(&self, habits: &Habits) -> Result<Option<String>> {
        let mut transcript = self.conversation.transcript(habits, &[])?;
        let is_asking =
            transcript.ending == Ending::Waiting && !transcript.last_prompt().is_empty();
        Ok(transcript.shown.pop().filter(|_| is_asking))
    }
}

/// What a menu may offer: its single letters, and then its last words.
fn choices_in(shown: &str) -> Vec<&str> {
    let words = shown.split(|symbol: char| !symbol.is_alphabetic()).filter(|it| !it.is_empty());
    let mut words: Vec<_> = words.rev().collect();
    words.sort_by_key(|word| word.chars().count() > 1);
    words.truncate(MOST_WORDS);
    words
}
