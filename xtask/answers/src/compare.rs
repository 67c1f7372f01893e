//! Finds where two outputs first differ, without holding either in memory.

use std::io::{self, BufRead, BufReader, Read, Seek};

use crate::excerpt::Text;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A longer word is compared in pieces, and is no number.
const LONGEST_NUMBER: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Exact,
    Dmoj,
    Kattis,
    /// Here it is `Dmoj`. What more it forgives is in `reading`.
    Classroom,
}

/// By how much a number may differ from the expected one. Either figure will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub rule: Rule,
    pub tolerance: Option<Tolerance>,
    /// These two are arguments of Kattis's default validator. Other rules settle them.
    pub heeds_case: bool,
    pub heeds_spacing: bool,
}

/// A place in an output.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub offset: u64,
    /// The offset at which its line starts.
    pub line_start: u64,
    pub lines_before: u64,
}

pub struct Difference {
    pub expected: Place,
    pub actual: Place,
    /// In the actual output, from 1.
    pub line: u64,
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let fits = number.is_finite() && number >= 0.0;
        let both = Self { absolute: number, relative: number };
        fits.then_some(both).ok_or("expected a tolerance of 0 or more, such as 1e-6")
    }
}

impl Comparison {
    pub fn new(rule: Rule, tolerance: Option<Tolerance>) -> Self {
        Self {
            rule,
            tolerance,
            heeds_case: rule != Rule::Kattis,
            heeds_spacing: rule == Rule::Exact,
        }
    }

    /// An editor may have put a byte-order mark before `expected`; that is passed over.
    pub fn first_difference(
        self,
        expected: &mut dyn Text,
        actual: &mut dyn Text,
    ) -> io::Result<Option<Difference>> {
        expected.rewind()?;
        actual.rewind()?;
        let mut expected = Scanner::new(self, expected);
        let mut actual = Scanner::new(self, actual);
        // Most outputs are right byte for byte, which is quick to see.
        while let (left @ [_, ..], right) = (expected.reader.fill_buf()?, actual.reader.fill_buf()?)
            && left == right
        {
            let length = left.len();
            expected.reader.consume(length);
            actual.reader.consume(length);
        }
        if expected.reader.fill_buf()?.is_empty() && actual.reader.fill_buf()?.is_empty() {
            return Ok(None);
        }
        expected.reader.rewind()?;
        actual.reader.rewind()?;
        if expected.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK)
            && !actual.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK)
        {
            expected.reader.consume(BYTE_ORDER_MARK.len());
            expected.place.offset = BYTE_ORDER_MARK.len() as u64;
            expected.place.line_start = expected.place.offset;
        }
        if !self.heeds_spacing {
            expected.gap()?;
            actual.gap()?;
        }
        let longest = if self.tolerance.is_some() { LONGEST_NUMBER } else { 1 };
        let (mut left, mut right) = (Vec::new(), Vec::new());
        loop {
            let at_expected = expected.place;
            let at_actual = actual.place;
            expected.piece(longest, &mut left)?;
            actual.piece(longest, &mut right)?;
            if !self.words_agree(&left, &right) {
                // If one text ends where the other starts a line, this line is right.
                let is_next = !self.heeds_spacing && [&left[..], &right].concat() == b"\n";
                let line = at_actual.lines_before + 1 + u64::from(is_next);
                return Ok(Some(Difference { expected: at_expected, actual: at_actual, line }));
            }
            if left.is_empty() {
                return Ok(None);
            }
        }
    }

    /// The same for two texts in memory.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        self.first_difference(&mut io::Cursor::new(expected), &mut io::Cursor::new(actual))
            .expect("memory can be read")
    }

    fn words_agree(self, expected: &[u8], actual: &[u8]) -> bool {
        let number = |word| {
            str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
        };
        expected == actual
            || self.tolerance.is_some_and(|Tolerance { absolute, relative }| {
                number(expected).zip(number(actual)).is_some_and(|(answer, given)| {
                    (given - answer).abs() <= absolute.max(relative * answer.abs())
                })
            })
    }
}

/// Reads an output so that all spellings which a rule allows come out the same.
struct Scanner<R> {
    comparison: Comparison,
    reader: BufReader<R>,
    place: Place,
}

impl<R: Read> Scanner<R> {
    fn new(comparison: Comparison, source: R) -> Self {
        Self { comparison, reader: BufReader::new(source), place: Place::default() }
    }

    /// One gap, or up to `longest` bytes of a word. Nothing at the end.
    fn piece(&mut self, longest: usize, piece: &mut Vec<u8>) -> io::Result<()> {
        piece.clear();
        piece.extend(self.next()?);
        let is_in_word = |byte: u8| !byte.is_ascii_whitespace() && byte != b'\x0b';
        while piece.len() < longest
            && piece.last().copied().is_some_and(is_in_word)
            && self.peek()?.is_some_and(is_in_word)
        {
            piece.extend(self.next()?);
        }
        Ok(())
    }

    fn next(&mut self) -> io::Result<Option<u8>> {
        let Comparison { rule, heeds_case, heeds_spacing, .. } = self.comparison;
        let byte = match if heeds_spacing { None } else { self.gap()? } {
            Some(_) if self.peek()?.is_none() => None,
            Some(_) if rule == Rule::Kattis => Some(b' '),
            Some(gap) => Some(gap),
            None => match self.take()? {
                Some(b'\r') if self.peek()? == Some(b'\n') => self.take()?,
                byte => byte,
            },
        };
        Ok(if heeds_case { byte } else { byte.map(|byte| byte.to_ascii_lowercase()) })
    }

    /// Skips any white space, and sums it up as a line break or a space.
    fn gap(&mut self) -> io::Result<Option<u8>> {
        let mut gap = None;
        loop {
            gap = match self.peek()? {
                Some(b'\n' | b'\r') => Some(b'\n'),
                Some(b' ' | b'\t' | b'\x0b' | b'\x0c') => gap.or(Some(b' ')),
                _ => return Ok(gap),
            };
            self.take()?;
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn take(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else {
            return Ok(None);
        };
        self.reader.consume(1);
        self.place.offset += 1;
        if byte == b'\n' {
            self.place.line_start = self.place.offset;
            self.place.lines_before += 1;
        }
        Ok(Some(byte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Under exact, dmoj and kattis.
    fn agree(expected: &str, actual: &str) -> [bool; 3] {
        [Rule::Exact, Rule::Dmoj, Rule::Kattis].map(|rule| {
            Comparison::new(rule, None).difference(expected.as_bytes(), actual.as_bytes()).is_none()
        })
    }

    #[test]
    fn each_rule_forgives_more_than_the_last() {
        for (actual, verdicts) in [
            ("a b\r\nc\r\n", [true, true, true]),
            ("a b\nc", [false, true, true]),
            ("\n a \t b \n\nc \n\n", [false, true, true]),
            ("a b c\n", [false, false, true]),
            ("A b\nc\n", [false, false, true]),
            ("ab\nc\n", [false, false, false]),
            ("a b\n", [false, false, false]),
            ("a b\nc\nd\n", [false, false, false]),
            ("", [false, false, false]),
        ] {
            assert_eq!(agree("a b\nc\n", actual), verdicts, "{actual:?}");
        }
    }

    #[test]
    fn only_an_expectation_may_carry_a_byte_order_mark() {
        assert_eq!(agree("\u{feff}a\r\n", "a\n"), [true; 3]);
        assert_eq!(agree("a\n", "\u{feff}a\n"), [false; 3]);
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_for_numbers_only() {
        let within = Comparison::new(Rule::Dmoj, Tolerance::try_from(0.25).ok());
        for (expected, actual, agrees) in [
            ("41.470 x", "41.47  x", true),
            ("0", "-0.25", true),
            ("0", "0.26", false),
            ("100", "1.25e2", true),
            ("100", "126", false),
            ("-100", "-75", true),
            ("75", "100", false),
            ("1 2", "1\n2", false),
            ("1", "1 1", false),
            ("1", "nan", false),
            ("inf", "1e300", false),
            ("x1", "x1.0", false),
        ] {
            let difference = within.difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(difference.is_none(), agrees, "{expected} {actual}");
        }
    }

    #[test]
    fn a_missing_or_extra_line_is_the_one_that_differs() {
        let line = |rule, expected: &str, actual: &str| {
            Comparison::new(rule, None)
                .difference(expected.as_bytes(), actual.as_bytes())
                .unwrap()
                .line
        };
        assert_eq!([line(Rule::Dmoj, "a\nb\n", "a\n"), line(Rule::Dmoj, "a\n", "a\nb")], [2, 2]);
        assert_eq!([line(Rule::Dmoj, "a b", "a"), line(Rule::Exact, "a\n", "a")], [1, 1]);
    }

    proptest! {
        #[test]
        fn scanning_agrees_with_the_definitions(
            left in "[aA \r\n]{0,5}",
            right in "[aA \r\n]{0,5}",
        ) {
            let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
            let lines = |text: &str| -> Vec<_> {
                text.split(['\r', '\n']).map(words).filter(|line| !line.is_empty()).collect()
            };
            let definitions = [
                left.replace("\r\n", "\n") == right.replace("\r\n", "\n"),
                lines(&left) == lines(&right),
                words(&left.to_lowercase()) == words(&right.to_lowercase()),
            ];
            prop_assert_eq!(agree(&left, &right), definitions);
        }
    }
}
