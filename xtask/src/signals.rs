//! Notices Ctrl-C, and the other signals that ask a program to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

/// While this lives, a signal is only recorded, so that the verdicts so far can be printed.
#[derive(Default)]
pub struct Signals {
    has_come: Arc<AtomicBool>,
    is_dropped: Arc<AtomicBool>,
}

impl Signals {
    #[cfg(unix)]
    pub fn watch() -> Result<Self> {
        use signal_hook::{consts::TERM_SIGNALS, flag};
        let signals = Self::default();
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, Arc::clone(&signals.is_dropped))?;
            flag::register(signal, Arc::clone(&signals.has_come))?;
        }
        Ok(signals)
    }

    /// On Windows the first handler stays for good, so a second one is not needed.
    #[cfg(windows)]
    pub fn watch() -> Result<Self> {
        let signals = Self::default();
        let has_come = Arc::clone(&signals.has_come);
        match ctrlc::set_handler(move || has_come.store(true, Ordering::Relaxed)) {
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(signals),
            Err(error) => Err(error.into()),
        }
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Ordering::Relaxed)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}
