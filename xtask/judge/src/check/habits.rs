//! What has been learned about how one program takes its input.

use std::collections::BTreeMap;

use super::feed::Layout;

/// So many letters tell one prompt from another.
const PROMPT_LETTERS: usize = 60;

/// Each of these facts is learned once. A run only reads them, from a copy of its own.
#[derive(Clone)]
pub struct Habits {
    pub layout: Layout,
    /// What each prompt that we have probed turned out to be.
    pub waits: BTreeMap<Prompt, Wait>,
    /// Whether the program reads all its input before it answers.
    pub reads_to_the_end: bool,
}

/// Stands for what was shown before a wait: the letters of the last line that has any.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prompt(String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The program does nothing with what it is given, as after "Press Enter".
    Pause,
    Question,
}

impl Habits {
    pub fn new(layout: Layout) -> Self {
        Self { layout, waits: BTreeMap::new(), reads_to_the_end: false }
    }

    pub fn pauses(&self) -> Vec<Prompt> {
        let pauses = self.waits.iter().filter(|(_, wait)| **wait == Wait::Pause);
        pauses.map(|(prompt, _)| prompt.clone()).collect()
    }
}

impl Prompt {
    pub fn of(shown: &str) -> Self {
        let line = shown.lines().rfind(|line| line.contains(char::is_alphabetic));
        let letters = line.unwrap_or_default().chars().filter(|symbol| symbol.is_alphabetic());
        Self(letters.rev().take(PROMPT_LETTERS).collect())
    }

    /// Whether its words say that it is a pause, in English. This never decides a verdict.
    pub fn reads_like_a_pause(&self) -> bool {
        let letters = self.0.chars().rev().collect::<String>().to_lowercase();
        let signs = ["press", "enterto", "key", "continue", "start", "ready"];
        letters.is_empty() || signs.iter().any(|sign| letters.contains(sign))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
