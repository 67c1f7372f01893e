//! Why an attempt has no verdict.

/// An error that says whose fault it is. Any other error is the problem's or this machine's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub enum NotJudged {
    /// We cannot make a program of what was handed in.
    Unreadable(String),
    /// The fault is in this machine, or in the problem's own files.
    OurFault(String),
}

impl NotJudged {
    /// The kind of this error, with its whole message.
    pub fn of(error: &anyhow::Error) -> Self {
        match error.downcast_ref() {
            Some(Self::Unreadable(_)) => Self::Unreadable(format!("{error:#}")),
            _ => Self::OurFault(format!("{error:#}")),
        }
    }
}
