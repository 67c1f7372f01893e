//! What has been learned about how one program takes its input.

use std::collections::BTreeMap;

use programs::feed;

use super::form::Form;

/// So many letters tell one prompt from another.
const PROMPT_LETTERS: usize = 60;

/// One way of giving a program its input.
#[derive(Clone, Default)]
pub struct Habits {
    pub form: Form,
    pub giving: Giving,
    /// What each prompt that we have probed turned out to be.
    pub waits: BTreeMap<Prompt, Wait>,
    pub openers: Vec<Opener>,
}

/// A question that a dialogue asks before its task begins, and what we say to it.
#[derive(Clone)]
pub struct Opener {
    pub question: String,
    pub answer: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Giving {
    /// Each line answers one wait.
    #[default]
    LineByLine,
    /// The same, and the input ends straight after the last.
    ThenTheEnd,
    /// The whole input is there from the start, as on an online judge.
    AllAtOnce,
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
    pub fn in_form(form: Form) -> Self {
        Self { form, ..Self::default() }
    }

    /// The lines to type. An input that cannot be put in this form is given as it is.
    pub fn lines(&self, input: &str) -> Vec<String> {
        let lines = self.form.lines(input).unwrap_or_else(|| feed::lines(input));
        if self.giving == Giving::AllAtOnce { vec![lines.join("\n")] } else { lines }
    }

    /// The same, but these pauses are taken for questions.
    pub fn answering(&self, pauses: &[Prompt]) -> Self {
        let mut habits = self.clone();
        habits.waits.extend(pauses.iter().map(|pause| (pause.clone(), Wait::Question)));
        habits
    }

    pub fn without_pauses(&self) -> Self {
        self.answering(&self.pauses())
    }

    /// The sets of pauses to take for questions after a failure: each alone, then those
    /// that do not read like pauses, and then all.
    pub fn pauses_to_answer(&self) -> Vec<Vec<Prompt>> {
        let pauses = self.pauses();
        let mut sets: Vec<_> = pauses.iter().map(|pause| vec![pause.clone()]).collect();
        let mut doubtful = pauses.clone();
        doubtful.retain(|pause| !pause.reads_like_a_pause());
        for set in [doubtful, pauses] {
            if set.len() > 1 && !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }

    pub fn pauses(&self) -> Vec<Prompt> {
        let pauses = self.waits.iter().filter(|(_, wait)| **wait == Wait::Pause);
        pauses.map(|(prompt, _)| prompt.clone()).collect()
    }
}

impl Prompt {
    pub fn of(shown: &str) -> Self {
        let letters = Self::line_in(shown).chars().filter(|symbol| symbol.is_alphabetic());
        Self(letters.rev().take(PROMPT_LETTERS).collect())
    }

    /// The line that a prompt is made of.
    pub fn line_in(shown: &str) -> &str {
        shown.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default().trim()
    }

    /// Whether its words say that it is a pause, in English. This never decides a verdict.
    pub fn reads_like_a_pause(&self) -> bool {
        self.is_empty()
            || self.has_any(&["press", "enterto", "key", "continue", "tostart", "ready"])
    }

    /// Whether it offers another go, in English.
    pub fn reads_like_an_offer(&self) -> bool {
        self.has_any(&["again", "another", "yesno", "yesorno", "quit", "exit"])
            || self.0.to_lowercase().starts_with("ny")
    }

    fn has_any(&self, signs: &[&str]) -> bool {
        let letters = self.0.chars().rev().collect::<String>().to_lowercase();
        signs.iter().any(|sign| letters.contains(sign))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
