//! What holds for all programs at once: Ctrl-C and the console.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

use crate::Cancel;

/// The console calls its handler with no argument of ours.
static CANCEL: OnceLock<Cancel> = OnceLock::new();

/// Once one is started, Ctrl-C cancels the runs in place of ending the judge.
pub struct Supervisor(Cancel);

/// A console gives single keys to whoever asks for them, so this has nothing to do.
pub struct SingleKeys;

impl Supervisor {
    /// Call this once.
    pub fn start(cancel: &Cancel) -> io::Result<Self> {
        extern "system" fn record(_event: u32) -> i32 {
            CANCEL.get().map(|cancel| cancel.ctrl_c.store(true, Ordering::Relaxed)).is_some().into()
        }
        CANCEL.get_or_init(|| cancel.clone());
        // SAFETY: the handler lives for ever, and does nothing but store to an atomic.
        if unsafe { SetConsoleCtrlHandler(Some(record), 1) } == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Self(cancel.clone()))
    }

    /// A job object leaves no strays to end.
    pub fn sweep(&self) {}

    /// Runs a program on our own console. Ctrl-C then ends it alone.
    pub fn run_by_hand(&self, command: &mut Command) -> io::Result<ExitStatus> {
        let status = command.status();
        // The handler runs on a thread of its own, which may be later than the program's end.
        std::thread::sleep(5 * crate::meter::INTERVAL);
        self.0.ctrl_c.store(false, Ordering::Relaxed);
        status
    }

    /// Windows has no Ctrl-Z of that kind.
    pub fn suspend(&self) {}
}

impl SingleKeys {
    pub fn start() -> io::Result<Self> {
        Ok(Self)
    }
}
