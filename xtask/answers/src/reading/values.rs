//! Reads a reply to a problem whose answer is computed: a number, a list or several lines.
//!
//! The *values* of a text are its numbers, and the words that it takes from the input.

use std::collections::BTreeSet;

use super::slots::{self, Slots};
use super::tokens::{self, Line, Token};
use super::{Fault, Key, Reading, Said};
use crate::compare::Tolerance;

/// Floating point may be this far out, relatively, and still mean the same number.
const FLOATING_POINT_NOISE: f64 = 1e-9;

pub struct Values {
    /// The words that are in every answer of the problem.
    our_labels: BTreeSet<Token>,
    /// The words that are in any of them.
    our_words: BTreeSet<Token>,
    /// The words that are in every reply of the program.
    its_labels: BTreeSet<Token>,
    tolerance: Tolerance,
    /// Whether some sample is right, which shows that the program prints no values of its own.
    is_ever_right: bool,
}

impl Values {
    pub(super) fn learn(key: &Key, samples: &[Said], slots: &Slots) -> Self {
        let answers: Vec<_> = key.cases.iter().map(|(_, answer)| tokens::plain(answer)).collect();
        let replies: Vec<_> = samples.iter().map(|said| said.own_lines.concat()).collect();
        let mut values = Self {
            our_labels: words_in_all(&answers),
            our_words: answers.concat().into_iter().filter(Token::is_a_word).collect(),
            its_labels: words_in_all(&replies),
            tolerance: key.tolerance.unwrap_or_default(),
            is_ever_right: false,
        };
        values.is_ever_right =
            samples.iter().any(|said| values.read(said, slots) == Reading::Right);
        values
    }

    pub(super) fn read(&self, said: &Said, slots: &Slots) -> Reading {
        if self.is_our_column_of_numbers(said) {
            return Reading::Right;
        }
        let expected = said.expected.concat();
        let is_wording = |slot: &_| slots.is_an_echo(slot) || slots.is_constant(slot);
        let own: Line =
            said.own_lines.iter().flat_map(|line| slots::without(line, is_wording)).collect();
        let own = tokens::without_marks(&own);
        let as_printed = tokens::without_marks(&said.own_lines.concat());
        let is_value = |token: &&Token| {
            token.is_a_number()
                || (said.input.contains(token) && !self.is_a_label(token, &expected))
        };
        let wanted: Vec<_> = expected.iter().filter(is_value).collect();
        let has_just_our_values = [&own, &as_printed].iter().any(|tokens| {
            let given: Vec<_> = tokens.iter().filter(is_value).collect();
            given.len() == wanted.len() && given.iter().zip(&wanted).all(|(a, b)| self.agree(a, b))
        });

        if has_just_our_values
            && (self.has_our_words(&as_printed, &expected, wanted.len())
                || self.has_our_labels(said))
        {
            return Reading::Right;
        }
        if !has_just_our_values && let Some(reading) = self.read_the_answer_slot(said, slots) {
            return reading;
        }
        let is_in_our_words = own.iter().filter(|token| token.is_a_word()).all(|word| {
            self.our_words.contains(word)
                || self.its_labels.contains(word)
                || said.input.contains(word)
        });
        let has_values = own.iter().any(|token| is_value(&token));
        let is_bare = own.iter().all(Token::is_a_number);
        let is_there = has_just_our_values || holds(&said.text, &said.expected, &said.input);
        let is_rounded = wanted.iter().any(|value| own.iter().any(|it| is_rounded(it, value)));
        match (own.is_empty(), is_there) {
            (true, false) => Reading::Wrong(Fault::NoAnswer),
            (_, false) if has_values || is_in_our_words => Reading::Wrong(Fault::OtherValues),
            (false, true) if is_in_our_words && !is_rounded && !has_grouped_digits(&said.text) => {
                let has_too_many = is_bare && own.len() > wanted.len();
                if self.is_ever_right || has_too_many {
                    Reading::Wrong(Fault::OtherValues)
                } else {
                    Reading::InOwnWords
                }
            }
            _ => Reading::InOwnWords,
        }
    }

    /// Whether the reply says what our answer says, and adds no other answer's words and no
    /// denial. One value needs no label, but several could be under each other's labels.
    fn has_our_words(&self, own: &Line, expected: &Line, values: usize) -> bool {
        let mut wanted = expected.clone();
        if values == 1 {
            wanted.retain(|token| !self.our_labels.contains(token));
        }
        let mut rest = own.iter().filter(|token| token.is_a_word());
        let mut added = Vec::new();
        for word in wanted.iter().filter(|token| token.is_a_word()) {
            if rest.clone().all(|own| own != word) {
                return false;
            }
            added.extend(rest.by_ref().take_while(|own| *own != word));
        }
        let is_a_rival =
            |word: &Token| self.our_words.contains(word) && !self.is_a_label(word, expected);
        !added.into_iter().chain(rest).any(|word| word.is_a_denial() || is_a_rival(word))
    }

    /// Whether each line of numbers has a word of our label for it, and none of another line's.
    /// Then "Maximum bonus: 34" is our "Max Bonus: 34.", and the lines cannot be mixed up.
    fn has_our_labels(&self, said: &Said) -> bool {
        let own: Vec<_> =
            said.own_lines.iter().filter(|line| line.iter().any(Token::is_a_number)).collect();
        let line_of = |word: &Token| {
            let mut lines =
                (0..said.expected.len()).filter(|&line| said.expected[line].contains(word));
            let is_telling = matches!(word, Token::Word(text) if text.chars().count() > 3);
            if is_telling { lines.next().xor(lines.next()) } else { None }
        };
        let is_labelled = |(index, line): (usize, &&Line)| {
            line.iter().filter_map(line_of).collect::<BTreeSet<_>>() == BTreeSet::from([index])
                && !line.iter().any(Token::is_a_denial)
        };
        let mut our_words = said.expected.iter().flatten().filter(|token| token.is_a_word());
        our_words.all(|word| self.our_labels.contains(word))
            && own.len() == said.expected.len()
            && own.iter().enumerate().all(is_labelled)
    }

    /// For an answer with one number on each line, such as a times table. Each line of the
    /// reply must end in our number. Its other numbers may only be the input, or count the lines.
    fn is_our_column_of_numbers(&self, said: &Said) -> bool {
        let is_one_number = |line: &Line| matches!(line[..], [Token::Number(_)]);
        if said.expected.len() < 2 || !said.expected.iter().all(is_one_number) {
            return false;
        }
        let is_right = |(index, line): (usize, &Line)| {
            let mut numbers: Vec<_> = line.iter().filter(|token| token.is_a_number()).collect();
            let counter = Token::Number((index + 1).to_string());
            numbers.pop().is_some_and(|last| self.agree(last, &said.expected[index][0]))
                && numbers.iter().all(|number| **number == counter || said.input.contains(number))
                && !line.iter().any(Token::is_a_denial)
        };
        let lines = tokens::lines(&said.text);
        lines.windows(said.expected.len()).enumerate().any(|(start, column)| {
            let mut others = lines[..start].iter().chain(&lines[start + column.len()..]);
            column.iter().enumerate().all(is_right)
                && others.all(|line| said.fixed_lines.contains(line))
        })
    }

    /// For one number among others, such as the 12 in "The 3 numbers add up to 12".
    fn read_the_answer_slot(&self, said: &Said, slots: &Slots) -> Option<Reading> {
        let expected = said.expected_number()?;
        if said.expected.concat().iter().any(|it| it.is_a_word() && !self.our_labels.contains(it)) {
            return None;
        }
        let numbers = said.own_lines.iter().flat_map(|line| slots::numbers_in(line));
        let given: Vec<_> = numbers.filter(|(slot, _)| slots.is_the_answer(slot)).collect();
        let [(_, number)] = given[..] else {
            return None;
        };
        if said.own_lines.iter().flatten().any(Token::is_a_denial) || has_grouped_digits(&said.text)
        {
            None
        } else if self.agree(number, expected) {
            Some(Reading::Right)
        } else if is_rounded(number, expected) {
            Some(Reading::InOwnWords)
        } else {
            Some(Reading::Wrong(Fault::OtherValues))
        }
    }

    /// A word that every reply has is a label, unless this case's answer has it too.
    fn is_a_label(&self, word: &Token, expected: &Line) -> bool {
        self.our_labels.contains(word)
            || (self.its_labels.contains(word)
                && !self.our_words.contains(word)
                && !expected.contains(word))
    }

    fn agree(&self, given: &Token, expected: &Token) -> bool {
        let Tolerance { absolute, relative } = self.tolerance;
        let is_near = |(given, expected): (f64, f64)| {
            let noise = if given.fract() == 0.0 && expected.fract() == 0.0 {
                0.0
            } else {
                FLOATING_POINT_NOISE
            };
            let margin = absolute.max(relative.max(noise) * expected.abs());
            margin > 0.0 && (given - expected).abs() <= margin
        };
        given == expected || as_float(given).zip(as_float(expected)).is_some_and(is_near)
    }
}

/// Whether the values of each expected line stand somewhere in the text, in their order.
/// This is the most lenient reading, so a text that fails it is a witness.
pub fn holds(text: &str, expected: &[Line], input: &Line) -> bool {
    let has_numbers = expected.iter().flatten().any(Token::is_a_number);
    let is_value =
        |token: &Token| if has_numbers { token.is_a_number() } else { input.contains(token) };
    let values_of = |line: &Line| line.iter().filter(|it| is_value(it)).cloned().collect::<Line>();
    let wanted: Vec<_> = expected.iter().map(values_of).collect();
    // A comma may part two numbers, group the digits of one, or be its decimal mark.
    [text.to_string(), text.replace(',', ""), text.replace(',', ".")].iter().any(|text| {
        let mut pool = values_of(&tokens::plain(text));
        // A first line that only says the input back may be left out.
        let lines = match &wanted[..] {
            [echo, rest @ ..] if *echo == values_of(input) && !rest.is_empty() => {
                let is_printed = pool.len() > echo.len() && tokens::find(&pool, echo).is_some();
                if is_printed { &wanted } else { rest }
            }
            all => all,
        };
        lines.iter().all(|line| take_from(&mut pool, line))
    })
}

/// Removes these values from the pool, in one piece if they stand so. False if some are missing.
fn take_from(pool: &mut Line, values: &Line) -> bool {
    let mut position = tokens::find(pool, values).unwrap_or(0);
    for value in values {
        let is_it = |given: &Token| given == value || is_rounded(given, value);
        let Some(offset) = pool[position..].iter().position(is_it) else {
            return false;
        };
        position += offset;
        pool.remove(position);
    }
    true
}

/// Whether one of two numbers is the other with fewer decimals, as 3.14 is of 3.14159.
fn is_rounded(one: &Token, other: &Token) -> bool {
    let decimals = |token: &Token| match token {
        Token::Number(text) => text.split_once('.').map(|(_, fraction)| fraction.len()),
        _ => None,
    };
    let (Some(ones), Some(others)) = (decimals(one), decimals(other)) else {
        return false;
    };
    let half_a_unit = 0.500_001 * 0.1_f64.powi(i32::try_from(ones.min(others)).unwrap_or(i32::MAX));
    let difference = as_float(one).zip(as_float(other)).map(|(one, other)| (one - other).abs());
    ones != others && difference.is_some_and(|difference| difference <= half_a_unit)
}

/// Whether the text has a comma between digits, as in 1,234 and 3,5.
fn has_grouped_digits(text: &str) -> bool {
    let mut triples = text.as_bytes().windows(3);
    !text.contains('[')
        && triples.any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit())
}

fn as_float(token: &Token) -> Option<f64> {
    if let Token::Number(text) = token { text.parse().ok() } else { None }
}

/// One text alone cannot show which of its words are labels.
fn words_in_all(texts: &[Line]) -> BTreeSet<Token> {
    if texts.iter().all(|text| *text == texts[0]) {
        return BTreeSet::new();
    }
    let is_in_all =
        |word: &&Token| word.is_a_word() && texts.iter().all(|text| text.contains(word));
    texts[0].iter().filter(is_in_all).cloned().collect()
}
