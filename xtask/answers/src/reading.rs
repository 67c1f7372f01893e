//! Reads a program's replies in the program's own words.
//!
//! One reply cannot show which of its words are the answer. So we look at the replies to a
//! few cases whose answers differ. What is the same in all of them is *wording*, such as a
//! banner or a goodbye. What differs holds the answer, and perhaps the input said back.
//!
//! Nothing here runs a program, knows a problem or has a list of synonyms.

mod choice;
mod fixed_lines;
pub mod model;
mod slots;
#[cfg(test)]
mod tests;
pub mod tokens;
pub mod values;

use std::collections::BTreeMap;

use crate::compare::Tolerance;
use choice::Choice;
use fixed_lines::FixedLines;
use slots::Slots;
use tokens::{Line, Token};
use values::Values;

/// What a program said on one case, without the prompts at which it waited.
#[derive(Clone)]
pub struct Reply {
    pub input: String,
    pub expected: String,
    /// What it printed between its first and its last line of input.
    pub meanwhile: String,
    /// What it printed after its last line of input.
    pub afterwards: String,
}

/// What is known of a problem's answers.
#[derive(Default)]
pub struct Key {
    /// The input and the expected answer of some of its cases.
    pub cases: Vec<(String, String)>,
    /// For an answer, the other forms of it that the problem's own sheet uses.
    pub other_forms: BTreeMap<String, Vec<String>>,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Right,
    /// The reply is wrong however the program words things.
    Wrong(Fault),
    /// Nothing is wrong with the reply, but only a person can tell what its words mean.
    InOwnWords,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It gives this answer of the problem's in place of the expected one.
    OtherAnswer(String),
    /// It gives this answer beside the expected one.
    SecondAnswer(String),
    Denial,
    NoAnswer,
    OtherValues,
    /// It gave the same reply in the sample with this index, whose answer is another.
    SameReplyAs(usize),
}

/// How one program words its replies.
pub struct Wording {
    fixed_lines: FixedLines,
    slots: Slots,
    samples: Vec<Said>,
    /// `None` unless the problem has only a few answers, and a program chooses among them.
    choice: Option<Choice>,
    values: Values,
}

/// A reply as tokens, with its wording set apart.
struct Said {
    input: Line,
    expected: Vec<Line>,
    /// The lines that are not in every reply.
    own_lines: Vec<Line>,
    /// The lines that are.
    fixed_lines: Vec<Line>,
    /// All of the reply, as it was printed.
    text: String,
}

impl Wording {
    pub fn learn(key: &Key, replies: &[Reply]) -> Self {
        let fixed_lines = FixedLines::learn(key, replies);
        let samples: Vec<_> = replies.iter().map(|reply| fixed_lines.set_apart(reply)).collect();
        let slots = Slots::learn(&samples);
        let choice = Choice::learn(key, &samples, &slots);
        let values = Values::learn(key, &samples, &slots);
        Self { fixed_lines, slots, samples, choice, values }
    }

    pub fn read(&self, reply: &Reply) -> Reading {
        let said = self.fixed_lines.set_apart(reply);
        let by_choice = self.choice.as_ref().and_then(|choice| choice.read(&said, &self.slots));
        let reading = by_choice.unwrap_or_else(|| self.values.read(&said, &self.slots));
        match (reading, self.sample_with_the_same_reply(&said)) {
            (Reading::InOwnWords, Some(sample)) => Reading::Wrong(Fault::SameReplyAs(sample)),
            (reading, _) => reading,
        }
    }

    /// A reply stands for the answer that it is given for most often. If that is not the
    /// answer expected here, this gives a sample in which it is.
    fn sample_with_the_same_reply(&self, said: &Said) -> Option<usize> {
        let phrase = self.slots.without_echoes(said);
        let is_the_same = |sample: &Said| self.slots.without_echoes(sample) == phrase;
        let share_in_per_cent = |sample: &Said| {
            let alike = self.samples.iter().filter(|other| other.expected == sample.expected);
            100 * alike.clone().filter(|other| is_the_same(other)).count() / alike.count()
        };
        let same = self.samples.iter().enumerate().filter(|(_, sample)| is_the_same(sample));
        let (index, usual) = same.rev().max_by_key(|(_, sample)| share_in_per_cent(sample))?;
        (usual.expected != said.expected).then_some(index)
    }
}

impl Said {
    /// The number, if the expected answer is one number with any words around it.
    fn expected_number(&self) -> Option<&Token> {
        let mut numbers = self.expected.iter().flatten().filter(|token| token.is_a_number());
        match (numbers.next(), numbers.next()) {
            (Some(number), None) => Some(number),
            _ => None,
        }
    }
}
