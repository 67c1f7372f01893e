//! How running programs are given up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

/// A request to stop. Its clones share it.
#[derive(Clone, Default)]
pub struct Cancel {
    pub(crate) ctrl_c: Arc<AtomicBool>,
    /// Another signal told us to end.
    pub(crate) signal: Arc<AtomicBool>,
    outdated: Arc<AtomicBool>,
}

/// The error for work that was cancelled.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Cancel {
    /// Gives up the work in hand, or lets new work start.
    pub fn set(&self, is_outdated: bool) {
        self.outdated.store(is_outdated, Ordering::Relaxed);
    }

    /// Whether the judge itself should end.
    pub fn is_final(&self) -> bool {
        self.ctrl_c.load(Ordering::Relaxed) || self.signal.load(Ordering::Relaxed)
    }

    /// Whether the work in hand should end.
    pub fn is_asked(&self) -> bool {
        self.is_final() || self.outdated.load(Ordering::Relaxed)
    }

    /// Fails with [`Interrupted`] once a stop has been asked for.
    pub fn go_on(&self) -> Result<()> {
        ensure!(!self.is_asked(), Interrupted);
        Ok(())
    }
}
