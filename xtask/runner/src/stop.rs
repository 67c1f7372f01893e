//! Whether running programs should be given up.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

use super::Interrupted;

/// A request to stop.
pub struct Request(AtomicBool);

/// The user pressed Ctrl-C.
pub static CTRL_C: Request = Request(AtomicBool::new(false));
/// Another signal told us to end.
pub static SIGNAL: Request = Request(AtomicBool::new(false));
/// The work in hand is out of date.
pub static CANCEL: Request = Request(AtomicBool::new(false));

impl Request {
    pub fn set(&self, is_asked: bool) {
        self.0.store(is_asked, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Whether xtask itself should end.
pub fn is_final() -> bool {
    CTRL_C.is_set() || SIGNAL.is_set()
}

/// Fails with `Interrupted` once a stop has been asked for.
pub fn go_on() -> Result<()> {
    ensure!(!is_asked(), Interrupted);
    Ok(())
}

pub fn is_asked() -> bool {
    is_final() || CANCEL.is_set()
}
