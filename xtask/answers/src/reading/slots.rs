//! Learns what each number in a reply is for. In "The point (1, 1) is in quadrant 1", two
//! of the ones are the input said back and only the last is the answer.

use std::collections::BTreeMap;

use super::Said;
use super::tokens::{Line, Token};

/// A place where a program prints a number: the word before it on its line, and how many
/// other numbers have come since that word.
pub type Slot = (Option<Token>, usize);

/// What each slot has held in the samples.
pub struct Slots {
    histories: BTreeMap<Slot, History>,
    /// How many samples have lines of their own.
    samples: usize,
}

#[derive(Default)]
pub struct History {
    pub numbers: Vec<Token>,
    /// How many times it held the expected number.
    pub hits: usize,
    /// The positions in the input whose number it has always held.
    echoes: Vec<usize>,
}

impl Slots {
    pub fn learn(samples: &[Said]) -> Self {
        let mut histories: BTreeMap<Slot, History> = BTreeMap::new();
        for said in samples {
            for (slot, number) in said.own_lines.iter().flat_map(|line| numbers_in(line)) {
                let history = histories.entry(slot).or_default();
                if history.numbers.is_empty() {
                    history.echoes = (0..said.input.len()).collect();
                }
                history.echoes.retain(|&position| said.input.get(position) == Some(number));
                history.hits += usize::from(said.expected_number() == Some(number));
                history.numbers.push(number.clone());
            }
        }
        let samples = samples.iter().filter(|said| !said.own_lines.is_empty()).count();
        Self { histories, samples }
    }

    pub fn history(&self, slot: &Slot) -> Option<&History> {
        self.histories.get(slot)
    }

    /// Whether every reply says the same value of the input back in this slot.
    pub fn is_an_echo(&self, slot: &Slot) -> bool {
        self.is_always(slot, |history| history.varies() && !history.echoes.is_empty())
    }

    /// Whether every reply has the same number in this slot, as in "February 18".
    pub fn is_constant(&self, slot: &Slot) -> bool {
        self.is_always(slot, |history| !history.varies())
    }

    /// Whether this slot has held the expected number in most of the samples.
    pub fn is_the_answer(&self, slot: &Slot) -> bool {
        self.history(slot).is_some_and(|history| {
            let is_mostly_right = 2 * history.hits > self.samples.max(history.numbers.len());
            is_mostly_right && history.varies() && !self.is_an_echo(slot)
        })
    }

    /// The reply's own lines, without the numbers that only say the input back.
    pub fn without_echoes(&self, said: &Said) -> Vec<Line> {
        let strip = |line: &Line| without(line, |slot| self.is_an_echo(slot));
        said.own_lines.iter().map(strip).collect()
    }

    /// A slot that has always held the expected number is the answer, whatever else is true of it.
    fn is_always(&self, slot: &Slot, holds: impl Fn(&History) -> bool) -> bool {
        self.history(slot).is_some_and(|history| {
            let count = history.numbers.len();
            count >= self.samples.max(2) && history.hits < count && holds(history)
        })
    }
}

impl History {
    pub fn varies(&self) -> bool {
        self.numbers.iter().any(|number| *number != self.numbers[0])
    }
}

/// The line without the numbers in some slots.
pub fn without(line: &Line, is_left_out: impl Fn(&Slot) -> bool) -> Line {
    let mut slots = numbers_in(line).into_iter().map(|(slot, _)| slot);
    let mut kept = line.clone();
    kept.retain(|token| !token.is_a_number() || !slots.next().is_some_and(|it| is_left_out(&it)));
    kept
}

/// Each number of a line, with its slot.
pub fn numbers_in(line: &[Token]) -> Vec<(Slot, &Token)> {
    let mut numbers = Vec::new();
    let mut slot = (None, 0);
    for token in line {
        match token {
            Token::Word(_) => slot = (Some(token.clone()), 0),
            Token::Number(_) => {
                numbers.push((slot.clone(), token));
                slot.1 += 1;
            }
            Token::Mark(_) => {}
        }
    }
    numbers
}
