//! Do the last four digits of a phone number give a telemarketer away?
//!
//! The rule describes a shape, so an array pattern can state it directly.

use std::fmt;
use std::str::FromStr;

/// One of 0 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digit(u8);

/// What to do when the phone rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It is a telemarketer.
    Ignore,
    /// It is anyone else.
    Answer,
}

/// Text that is not a single digit.
#[derive(Debug, PartialEq, Eq)]
pub struct NotADigit;

/// Decides on a call from its last four digits.
///
/// ```
/// use telemarketer::{screen, Action};
///
/// let digits = ["9", "6", "6", "8"].map(|text| text.parse().unwrap());
/// assert_eq!(screen(digits), Action::Ignore);
/// ```
pub fn screen(digits: [Digit; 4]) -> Action {
    match digits {
        [Digit(8 | 9), second, third, Digit(8 | 9)] if second == third => Action::Ignore,
        _ => Action::Answer,
    }
}

impl FromStr for Digit {
    type Err = NotADigit;

    fn from_str(text: &str) -> Result<Self, NotADigit> {
        match text.as_bytes() {
            [byte] if byte.is_ascii_digit() => Ok(Self(byte - b'0')),
            _ => Err(NotADigit),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ignore => "ignore",
            Self::Answer => "answer",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_40_of_the_10000_numbers_are_ignored() {
        let mut telemarketers = Vec::new();
        for ends in [8008, 8009, 9008, 9009] {
            telemarketers.extend((0..10).map(|middle| ends + 110 * middle));
        }
        for number in 0..10_000 {
            let text = format!("{number:04}");
            let digits = [0, 1, 2, 3].map(|place| text[place..=place].parse().unwrap());
            let listed = telemarketers.contains(&number);
            let expected = if listed { "ignore" } else { "answer" };
            assert_eq!(screen(digits).to_string(), expected, "{text}");
        }
    }

    #[test]
    fn a_digit_stands_alone() {
        for text in ["", "x", "10", "08", "+1", "/", "٣"] {
            assert_eq!(text.parse::<Digit>(), Err(NotADigit), "{text}");
        }
    }
}
