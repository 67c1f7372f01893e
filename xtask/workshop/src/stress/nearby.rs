//! Makes inputs that lie near a teacher's own, each by changing one value. It runs nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use answers::{Token, tokens};

/// A longer text in the model answer's source is a message, and no value to try.
const LONGEST_LITERAL: usize = 12;

/// A number and a word are each changed in six ways, and to a copy of another value.
const KINDS_OF_CHANGE: usize = 7;

/// How likely it is that the task never allowed an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// Each value is a typed one, or lies between two.
    Low,
    /// It has a larger number than any that was typed, or a new word.
    Middling,
    /// It has a smaller number than any that was typed, such as 0.
    High,
}

/// One number or word of a typed input.
struct Value {
    span: Range<usize>,
    text: String,
}

impl Value {
    fn is_a_number(&self) -> bool {
        self.text.parse::<f64>().is_ok()
    }

    fn has_a_leading_zero(&self) -> bool {
        matches!(self.text.as_bytes(), [b'0', b'0'..=b'9', ..])
    }
}

/// The inputs in the order in which they should be tried, so that each kind of change comes soon.
pub fn inputs(typed: &[String], source: &str) -> Vec<String> {
    let has_negatives = typed.iter().flat_map(|input| numbers_in(input)).any(|it| it < 0.0);
    let is_padded =
        typed.iter().flat_map(|input| values_in(input)).any(|it| it.has_a_leading_zero());
    let (limits, literals) = (numbers_in(source), literals_in(source));
    let mut kinds = vec![Vec::new(); KINDS_OF_CHANGE];
    for input in typed {
        let values = values_in(input);
        for value in &values {
            let mut changes = if value.is_a_number() {
                of_a_number(&value.text, &limits)
            } else {
                of_a_word(&value.text, &literals)
            };
            let copies = values.iter().filter(|it| it.is_a_number() == value.is_a_number());
            changes.push(copies.map(|it| it.text.clone()).collect());
            let (before, after) = (&input[..value.span.start], &input[value.span.end..]);
            for (kind, texts) in kinds.iter_mut().zip(changes) {
                for text in texts.iter().filter(|text| has_negatives || !text.starts_with('-')) {
                    // Where times are written as 08:05, a program may count on their digits.
                    let needs_zeros = is_padded && text.parse::<u64>().is_ok();
                    let width = if needs_zeros { value.text.len() } else { 0 };
                    kind.push(format!("{before}{text:0>width$}{after}"));
                }
            }
        }
    }
    if has_negatives {
        // The first value may be a count.
        let both = |input| [all_negative(input, 0), all_negative(input, 1)];
        kinds.push(typed.iter().map(String::as_str).flat_map(both).collect());
    }
    in_turn(kinds, typed)
}

pub fn risk(input: &str, typed: &[String]) -> Risk {
    let known: Vec<_> = typed.iter().flat_map(|input| numbers_in(input)).collect();
    let words: BTreeSet<_> = typed.iter().flat_map(|input| tokens::of(input)).collect();
    let is_new = |token: &Token| !token.is_a_number() && !words.contains(token);
    let numbers = numbers_in(input);
    let has_a_new_zero = numbers.contains(&0.0) && !known.contains(&0.0);
    if has_a_new_zero || numbers.iter().any(|new| known.iter().all(|old| new < old && *old >= 0.0))
    {
        Risk::High
    } else if numbers.iter().any(|new| known.iter().all(|old| new > old))
        || tokens::of(input).iter().any(is_new)
    {
        Risk::Middling
    } else {
        Risk::Low
    }
}

/// A list for each kind of change. `limits` are the numbers in the model answer's source.
fn of_a_number(text: &str, limits: &[f64]) -> Vec<Vec<String>> {
    let number: f64 = text.parse().unwrap_or_default();
    let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let near_limits = [-1.0, 1.0].iter().flat_map(|step| limits.iter().map(move |it| it + step));
    let kinds = [
        vec![number + 1.0],
        vec![number - 1.0],
        vec![0.0],
        vec![number * 10.0],
        limits.to_vec(),
        near_limits.collect(),
    ];
    let written = |numbers: Vec<f64>| numbers.iter().map(|it| format!("{it:.decimals$}")).collect();
    kinds.map(written).into()
}

fn of_a_word(word: &str, literals: &[String]) -> Vec<Vec<String>> {
    let letters: Vec<char> = word.chars().collect();
    let mut neighbours = Vec::new();
    for literal in literals.iter().filter(|it| it.len() == 1) {
        let near = [literal.as_bytes()[0] - 1, literal.as_bytes()[0] + 1].map(char::from);
        neighbours.extend(near.into_iter().filter(char::is_ascii_alphabetic).map(String::from));
    }
    let shortened = letters[..letters.len().div_ceil(2)].iter().collect();
    let changed = [shortened, word.repeat(2), letters.iter().rev().collect(), word.to_uppercase()];
    changed.into_iter().map(|it| vec![it]).chain([literals.to_vec(), neighbours]).collect()
}

/// So many values are `kept` as they are, at the start.
fn all_negative(input: &str, kept: usize) -> String {
    let mut changed = input.to_string();
    for value in values_in(input).iter().skip(kept).rev() {
        if value.text.parse().is_ok_and(|number: f64| number > 0.0) {
            changed.insert(value.span.start, '-');
        }
    }
    changed
}

/// One of each kind, then another of each, and so on. A kind's own are shuffled in a fixed way,
/// so that the first few do not all come from one value.
fn in_turn(mut kinds: Vec<Vec<String>>, typed: &[String]) -> Vec<String> {
    let mut seen: BTreeSet<_> = typed.iter().cloned().collect();
    for kind in &mut kinds {
        kind.retain(|input| seen.insert(input.clone()));
        kind.sort_by_cached_key(|input| crc32fast::hash(input.as_bytes()));
    }
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest)
        .flat_map(|turn| kinds.iter().filter_map(move |kind| kind.get(turn)))
        .cloned()
        .collect()
}

fn values_in(input: &str) -> Vec<Value> {
    let (mut values, mut from) = (Vec::new(), 0);
    for text in tokens::of(input).iter().filter(|token| !token.is_a_mark()).map(Token::text) {
        if let Some(start) = input[from..].find(&text).map(|at| from + at) {
            from = start + text.len();
            values.push(Value { span: start..from, text });
        }
    }
    values
}

fn numbers_in(text: &str) -> Vec<f64> {
    let numbers = tokens::of(text).into_iter().filter(Token::is_a_number);
    numbers.filter_map(|number| number.text().parse().ok()).collect()
}

/// The quoted texts of a source that are only letters, such as `aeiou`.
fn literals_in(source: &str) -> Vec<String> {
    let quoted = source.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let is_a_value = |text: &&str| {
        (1..=LONGEST_LITERAL).contains(&text.len())
            && text.chars().all(|it| it.is_ascii_alphabetic())
    };
    quoted.filter(is_a_value).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_value_changes_at_a_time_and_the_source_gives_its_limits() {
        let near =
            inputs(&["7\n2.5 cat\n".into()], "if n >= 50 or word in 'aeiou': print('Well done')");
        for input in [
            "8\n2.5 cat\n",
            "7\n0.0 cat\n",
            "49\n2.5 cat\n",
            "7\n7 cat\n",
            "7\n2.5 tac\n",
            "7\n2.5 aeiou\n",
        ] {
            assert!(near.contains(&input.into()), "{input}");
        }
        assert!(!near.concat().contains(['-', 'W']));
    }

    #[test]
    fn values_are_negative_only_if_a_typed_one_is() {
        assert!(!inputs(&["0\n".into()], "").concat().contains('-'));
        assert!(inputs(&["2\n5\n-1\n".into()], "").contains(&"2\n-5\n-1\n".into()));
    }

    #[test]
    fn a_time_keeps_its_digits() {
        let near = inputs(&["10:05\n".into()], "");
        assert!(near.contains(&"09:05\n".into()) && near.contains(&"10:06\n".into()));
    }

    #[test]
    fn an_input_beyond_the_typed_ones_is_risky() {
        let typed = ["3 cat".to_string(), "9 dog".to_string()];
        let risks = ["5 dog", "90 dog", "5 god", "0 cat"].map(|input| risk(input, &typed));
        assert_eq!(risks, [Risk::Low, Risk::Middling, Risk::Middling, Risk::High]);
    }
}
