//! Finds where two outputs first differ, without holding either in memory.

use std::io::{self, BufRead, BufReader, Read};

use clap::ValueEnum;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rule {
    /// The same bytes, once CRLF is LF
    Exact,
    /// The same words on the same lines; blank lines and other spacing are free
    Dmoj,
    /// The same words in any ASCII case; all white space is free
    Kattis,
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
}

/// An editor may have put a byte-order mark before `expected`; that is passed over.
pub fn first_difference(
    rule: Rule,
    expected: impl Read,
    actual: impl Read,
) -> io::Result<Option<Difference>> {
    let mut expected = Scanner::new(rule, expected);
    let mut actual = Scanner::new(rule, actual);
    if expected.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK)
        && !actual.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK)
    {
        expected.reader.consume(BYTE_ORDER_MARK.len());
        expected.place.offset = BYTE_ORDER_MARK.len() as u64;
        expected.place.line_start = expected.place.offset;
    }
    if rule != Rule::Exact {
        expected.gap()?;
        actual.gap()?;
    }
    loop {
        let difference = Difference { expected: expected.place, actual: actual.place };
        match (expected.next()?, actual.next()?) {
            (None, None) => return Ok(None),
            (left, right) if left == right => {}
            _ => return Ok(Some(difference)),
        }
    }
}

/// Reads an output so that all spellings which a rule allows come out the same.
struct Scanner<R> {
    rule: Rule,
    reader: BufReader<R>,
    place: Place,
}

impl<R: Read> Scanner<R> {
    fn new(rule: Rule, source: R) -> Self {
        Self { rule, reader: BufReader::new(source), place: Place::default() }
    }

    fn next(&mut self) -> io::Result<Option<u8>> {
        if self.rule == Rule::Exact {
            let byte = self.take()?;
            let is_crlf = byte == Some(b'\r') && self.peek()? == Some(b'\n');
            return if is_crlf { self.take() } else { Ok(byte) };
        }
        let gap = self.gap()?;
        Ok(match (self.rule, gap) {
            (_, Some(_)) if self.peek()?.is_none() => None,
            (Rule::Kattis, Some(_)) => Some(b' '),
            (Rule::Kattis, None) => self.take()?.map(|byte| byte.to_ascii_lowercase()),
            (_, Some(gap)) => Some(gap),
            (_, None) => self.take()?,
        })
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
            first_difference(rule, expected.as_bytes(), actual.as_bytes()).unwrap().is_none()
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
