//! What can go wrong, and how it is worded.

use std::{fmt, io};

/// Why a program has no answer.
#[derive(Debug)]
pub enum Error {
    /// The numbered line does not fit, for the reason given.
    Input(usize, String),
    /// The numbered line is not UTF-8, or holds control codes.
    NotText(usize),
    /// The arguments do not fit.
    Usage(String),
    /// Reading or writing failed.
    Io(io::Error),
}

impl Error {
    /// `line` holds `found`, which is quoted and cut short.
    pub fn found(line: usize, expected: &str, found: &str) -> Self {
        let start: String = found.chars().take(40).collect();
        let more = if start == found { "" } else { "..." };
        Self::Input(line, format!("expected {expected}, found {start:?}{more}"))
    }

    /// The program does not take `argument`.
    pub fn unknown_argument(argument: &str) -> Self {
        Self::Usage(format!("unknown argument {argument:?}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(line, reason) => write!(f, "line {line}: {reason}"),
            Self::NotText(line) => write!(
                f,
                "line {line}: expected UTF-8 text, found another encoding or a control code"
            ),
            Self::Usage(reason) => write!(f, "{reason}; try --help"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
