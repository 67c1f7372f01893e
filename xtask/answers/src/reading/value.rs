//! Tells whether values of the program's are ours.

use super::tokens::{self, Token};
use crate::compare::Tolerance;

/// A `float` may be this far out, relatively, and still mean the same number.
const FLOATING_POINT_NOISE: f64 = 1e-6;

/// A number that is as near as this may come from taking 3.14 for π.
const ROUGH_CONSTANT: f64 = 1e-3;

/// With more decimals than this, our number was not rounded on purpose.
const DECIMALS_ON_PURPOSE: usize = 2;

/// They are ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Same,
    /// It may be the same value, written in another way.
    Near,
    Other,
}

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub tolerance: Tolerance,
    /// Whether our words come from the input, so that no other word can mean the same.
    pub are_texts_made: bool,
    /// Whether each answer has words of its own, as a reversed text has. They are values then.
    pub is_open: bool,
}

impl Rules {
    pub fn agreement(self, ours: &[Token], theirs: &[Token]) -> Agreement {
        if ours.len() == theirs.len() {
            let each = ours.iter().zip(theirs).map(|(our, their)| self.of_one(our, their));
            // "8:05" may pass for "08:05", but "08:5" may not.
            let zeros = |value: &Token| leading_zeros(&value.text());
            let lacks_a_zero = ours.iter().zip(theirs).skip(1).any(|(a, b)| zeros(a) > zeros(b));
            return if lacks_a_zero {
                Agreement::Other
            } else {
                each.max().unwrap_or(Agreement::Same)
            };
        }
        // The pieces may be one value, as in "J S", "1,234" and "3,5".
        let joined = |values: &[Token], between: &str| {
            tokens::of(&values.iter().map(Token::text).collect::<Vec<_>>().join(between))
        };
        for between in ["", "."] {
            if let ([our], [their]) = (&joined(ours, between)[..], &joined(theirs, between)[..])
                && self.of_one(our, their) != Agreement::Other
            {
                return Agreement::Near;
            }
        }
        Agreement::Other
    }

    /// Whether each of our values stands among theirs, in this order.
    pub fn are_among(self, ours: &[Token], theirs: &[Token]) -> bool {
        let mut rest = theirs.iter();
        ours.iter().all(|our| rest.any(|their| self.of_one(our, their) != Agreement::Other))
    }

    fn of_one(self, ours: &Token, theirs: &Token) -> Agreement {
        match (ours, theirs) {
            _ if ours == theirs => Agreement::Same,
            (Token::Number(ours), Token::Number(theirs)) => self.of_numbers(ours, theirs),
            _ if ours.text().to_lowercase() != theirs.text().to_lowercase() => Agreement::Other,
            _ if self.are_texts_made && self.is_open => Agreement::Other,
            _ if self.are_texts_made => Agreement::Near,
            _ => Agreement::Same,
        }
    }

    fn of_numbers(self, ours: &str, theirs: &str) -> Agreement {
        if simplest(ours) == simplest(theirs) {
            let are_padded_alike = leading_zeros(ours) == leading_zeros(theirs);
            return if are_padded_alike { Agreement::Same } else { Agreement::Near };
        }
        let [our, their] = [ours, theirs].map(|text| text.parse().unwrap_or(f64::NAN));
        let is_within = |margin: f64| margin > 0.0 && (our - their).abs() <= margin;
        let (fewer, more) =
            (decimals(ours).min(decimals(theirs)), decimals(ours).max(decimals(theirs)));
        let is_rounded = fewer > 0 && fewer < more && is_within(half_a_unit(fewer));
        let is_noise = more > DECIMALS_ON_PURPOSE
            && is_within((FLOATING_POINT_NOISE * our.abs().max(1.0)).min(half_a_unit(2)));
        let is_rough = fewer > 0 && is_within(ROUGH_CONSTANT * our.abs());
        let is_in_per_cent = more > 0 && ((our / their).max(their / our) - 100.0).abs() < 0.1;
        if is_within(self.tolerance.absolute.max(self.tolerance.relative * our.abs()))
            || is_noise
            || (is_rounded && decimals(ours) > decimals(theirs).max(DECIMALS_ON_PURPOSE))
        {
            Agreement::Same
        } else if is_rounded
            || is_rough
            || is_in_per_cent
            || (theirs.contains(['e', 'E']) && is_within(ROUGH_CONSTANT * our.abs()))
        {
            Agreement::Near
        } else {
            Agreement::Other
        }
    }
}

/// A value in one spelling, so that `Ann` is `ann`, `12.0` is `12` and `.5` is `0.5`.
pub fn essence(value: &Token) -> String {
    match value {
        Token::Number(text) => simplest(text),
        _ => value.text().to_lowercase(),
    }
}

fn simplest(number: &str) -> String {
    let digits = number.trim_start_matches('-');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let sign = if number.starts_with('-') { "-" } else { "" };
    match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
        _ if number.contains(['e', 'E']) => number.parse().unwrap_or(f64::NAN).to_string(),
        ("", "") => "0".to_string(),
        (whole, "") => format!("{sign}{whole}"),
        (whole, fraction) => format!("{sign}{whole:0>1}.{fraction}"),
    }
}

fn leading_zeros(number: &str) -> usize {
    let whole = number.trim_start_matches('-').split('.').next().unwrap_or_default();
    whole.len().saturating_sub(whole.trim_start_matches('0').len().max(1))
}

fn decimals(number: &str) -> usize {
    number
        .split_once('.')
        .map_or(0, |(_, rest)| rest.chars().take_while(char::is_ascii_digit).count())
}

/// How far rounding to so many decimals can move a number.
fn half_a_unit(decimals: usize) -> f64 {
    0.500_001 * 0.1_f64.powi(i32::try_from(decimals).unwrap_or(i32::MAX))
}
