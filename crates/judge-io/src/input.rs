//! Reads values out of lines.

use std::io::{self, Read, Write};
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use crate::{Error, Lines};

/// Values or whole lines, read no further ahead than needed.
pub struct Input {
    lines: Lines,
    line: String,
    /// How many bytes of `line` have been handed out.
    used: usize,
    /// Whether to say on stderr what is wanted before each line is read.
    pub(crate) asks: bool,
    /// What to ask for next, where that is not what an error would say was expected.
    question: Option<&'static str>,
    /// How many characters on one line `split_joined` has said are a word each.
    joined: Option<usize>,
}

impl Input {
    /// Lets `solve` read `source`. It must finish any line that it starts.
    pub fn read<T>(
        source: impl Read + 'static,
        solve: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut input = Self {
            lines: Lines::new(source),
            line: String::new(),
            used: 0,
            asks: false,
            question: None,
            joined: None,
        };
        let answer = solve(&mut input)?;
        match input.rest() {
            "" => Ok(answer),
            rest => Err(input.error("the end of the line", rest)),
        }
    }

    /// The next word, parsed. `expected` describes it for an error.
    pub fn value<T: FromStr>(&mut self, expected: &str) -> Result<T, Error> {
        let word = self.word(expected)?;
        word.parse().map_err(|_| self.error(expected, &word))
    }

    /// Like `value`, but says so when a number does not fit its type.
    pub fn number<T: FromStr<Err = ParseIntError>>(&mut self, expected: &str) -> Result<T, Error> {
        let word = self.word(expected)?;
        T::from_str(&word).map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                self.error(&format!("a shorter number for {expected}"), &word)
            }
            _ => self.error(expected, &word),
        })
    }

    /// If the next line has just `count` characters, makes each one a word.
    pub fn split_joined(&mut self, count: usize) -> Result<(), Error> {
        self.joined = Some(count);
        // A person is asked first, and only the next value knows what to ask for.
        if !self.asks {
            self.has_more()?;
        }
        Ok(())
    }

    /// Says what a person at a terminal is asked for next.
    pub fn ask_next_for(&mut self, question: &'static str) {
        self.question = Some(question);
    }

    /// The next line that is not blank.
    pub fn line(&mut self, expected: &str) -> Result<String, Error> {
        self.require(expected)?;
        let line = self.rest().to_string();
        self.used = self.line.len();
        Ok(line)
    }

    /// Whether anything but white space is left.
    pub fn has_more(&mut self) -> Result<bool, Error> {
        while self.rest().is_empty() {
            match self.lines.read()? {
                Some(line) => (self.line, self.used) = (line, 0),
                None => return Ok(false),
            }
        }
        if let Some(count) = self.joined.take() {
            let symbols = self.rest().chars().filter(|symbol| !symbol.is_whitespace());
            let symbols: Vec<String> = symbols.map(String::from).collect();
            if symbols.len() == count {
                (self.line, self.used) = (symbols.join(" "), 0);
            }
        }
        Ok(true)
    }

    /// The number of the line last read, from 1.
    pub fn line_number(&self) -> usize {
        self.lines.count
    }

    /// An error in the line last read.
    pub fn error(&self, expected: &str, found: &str) -> Error {
        Error::found(self.line_number(), expected, found)
    }

    fn word(&mut self, expected: &str) -> Result<String, Error> {
        self.require(expected)?;
        let rest = self.rest();
        let end = rest.find(char::is_whitespace).unwrap_or(rest.len());
        let word = rest[..end].to_string();
        self.used = self.line.len() - rest.len() + end;
        Ok(word)
    }

    fn require(&mut self, expected: &str) -> Result<(), Error> {
        if self.asks && self.rest().is_empty() {
            write!(io::stderr(), "Enter {}: ", self.question.take().unwrap_or(expected))?;
        }
        if self.has_more()? {
            Ok(())
        } else {
            Err(self.lines.error(expected, "the end of the input"))
        }
    }

    fn rest(&self) -> &str {
        self.line[self.used..].trim_start()
    }
}
