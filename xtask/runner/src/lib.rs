//! Runs one program within limits. All of the judge's platform code is in this crate,
//! behind the module `system`.
//!
//! A [`Job`] is run on a whole input, in a conversation, or against an interactor.
//! Each gives a [`Run`], which is a record of what was observed. Start at `watch`,
//! which all three use.
#![allow(missing_docs)] // Most names say all there is to say.

mod cancel;
mod conversation;
mod interaction;
mod limits;
mod meter;
mod sandbox;
pub mod shell;
mod watch;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use tempfile::SpooledTempFile;

pub use cancel::{Cancel, Interrupted};
pub use conversation::{Line, Script, Sight, Turn};
pub use interaction::{Interaction, Side};
pub use limits::{Ending, Limit, Limits};
pub use sandbox::{Gap, Needs, Sandbox, Sandboxes, gaps};
pub use system::{SingleKeys, Supervisor, scratch_file, widen_stack};
use watch::Watch;

/// Longer output goes to a temporary file, so that our own memory stays small.
const KEPT_IN_MEMORY: usize = 32 * 1024;

/// A program that is about to be run.
pub struct Job<'a> {
    /// Its standard streams are set here.
    pub command: Command,
    pub limits: Limits,
    pub sandbox: Option<&'a Sandbox>,
    /// Sent after a time-out, to make the program say where it is.
    pub trace: Option<TraceSignal>,
    pub cancel: &'a Cancel,
}

/// What a program did.
pub struct Run {
    pub stdout: SpooledTempFile,
    pub stderr: SpooledTempFile,
    /// In a conversation, the lines that it was given.
    pub turns: Vec<Turn>,
    pub ending: Ending,
    /// What counts against its limit.
    pub time: Duration,
    pub asleep: Duration,
    /// Its peak, where the system tells.
    pub memory: Option<Memory>,
    /// After a time-out, what it was doing.
    pub stall: Option<Stall>,
}

/// Peak memory in KiB.
#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Exactly(u64),
    /// Linux starts a child's peak at its parent's size, which hides a smaller one.
    AtMost(u64),
}

/// What a program was doing when its time ran out.
#[derive(Clone)]
pub struct Stall {
    pub activity: Activity,
    /// What it printed in answer to the trace signal.
    pub trace: String,
}

/// How a program spends its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Computing,
    /// It reads again and again, and gets nothing.
    Rereading,
    /// It sleeps, or waits for something.
    Sleeping,
}

/// A signal that makes some runtimes print a stack trace. Windows has none.
#[derive(Clone, Copy, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
pub enum TraceSignal {
    Interrupt,
    Quit,
}

/// The context of the error for a program that never ran.
#[derive(Debug, thiserror::Error)]
#[error("cannot start `{}`", .0.display())]
pub struct CannotStart(PathBuf);

impl Job<'_> {
    /// Gives the program all its input at once, so one that never reads blocks nothing.
    pub fn run(self, input: File) -> Result<Run> {
        let mut watch = Watch::start(self, input.into(), None)?;
        while watch.step(meter::INTERVAL) {}
        watch.finish()
    }
}

impl Memory {
    /// The figure, whether exact or not.
    pub fn kib(self) -> u64 {
        match self {
            Self::Exactly(kib) | Self::AtMost(kib) => kib,
        }
    }
}
