//! Why an attempt has no verdict.

use std::fmt;

use super::Question;

/// The error for an attempt that has neither passed nor failed. Any function of this
/// crate may return it, and [`NotJudged::of`] finds it in an error again.
#[derive(Clone, Debug)]
pub enum NotJudged {
    /// We cannot make a program of what was handed in.
    Unreadable(String),
    /// The program needs something that this machine lacks.
    Machine(String),
    /// The fault is in the problem's own cases, checker or description.
    Problem(String),
    /// The program runs, and only a person can tell whether it is right.
    Question(Box<Question>),
}

impl NotJudged {
    /// The kind of this error, with its whole message.
    pub fn of(error: &anyhow::Error) -> Self {
        let message = format!("{error:#}");
        match error.downcast_ref() {
            Some(Self::Unreadable(_)) => Self::Unreadable(message),
            Some(Self::Machine(_)) => Self::Machine(message),
            Some(Self::Question(question)) => Self::Question(question.clone()),
            Some(Self::Problem(_)) | None => Self::Problem(message),
        }
    }
}

impl fmt::Display for NotJudged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(why) | Self::Machine(why) | Self::Problem(why) => f.write_str(why),
            Self::Question(question) => question.fmt(f),
        }
    }
}

impl std::error::Error for NotJudged {}
