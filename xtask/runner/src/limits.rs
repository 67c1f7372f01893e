//! What a program may use, and the ways in which it can end.

use std::fmt;
use std::time::Duration;

use crate::system;

/// More than this at once is a program that forks without end.
pub(crate) const MAX_PROCESSES: usize = 256;

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Processor time and, unless the program is waiting for us, the time it sleeps.
    pub time: Duration,
    /// For all its processes together.
    pub memory_mib: u64,
    /// For each of stdout and stderr.
    pub output_kib: u64,
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time(Duration),
    MemoryMib(u64),
    OutputKib(u64),
    Processes,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub enum Ending {
    /// With this exit status.
    Exited(i32),
    /// By the signal of this number.
    Killed(i32),
    Stopped(Limit),
    /// In a conversation it asked for more than there was, which is no failure.
    #[default]
    Waiting,
}

impl Limits {
    /// For a problem that sets none.
    pub const DEFAULT: Self =
        Self { time: Duration::from_secs(5), memory_mib: 1024, output_kib: 64 * 1024 };

    /// For a compiler, checker, generator or reference, which is not on trial.
    pub const HELPER: Self =
        Self { time: Duration::from_secs(20), memory_mib: 2048, ..Self::DEFAULT };

    pub(crate) fn passed_by(self, time: Duration, memory_kib: u64) -> Option<Limit> {
        if memory_kib.div_ceil(1024) > self.memory_mib {
            Some(Limit::MemoryMib(self.memory_mib))
        } else {
            (time > self.time).then_some(Limit::Time(self.time))
        }
    }
}

impl Ending {
    /// Whether the program ended well, or was only waiting.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(0) | Self::Waiting)
    }
}

/// Follows the name of what ran, as in "the checker ran for more than 20 s".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "ended with {}", system::describe_exit(code)),
            Self::Killed(signal) => write!(f, "ended with {}", system::describe_signal(signal)),
            Self::Waiting => f.write_str("waited for more input"),
            Self::Stopped(Limit::Time(time)) => {
                write!(f, "ran for more than {} s", time.as_secs_f64())
            }
            Self::Stopped(Limit::MemoryMib(mib)) => write!(f, "used more than {mib} MiB"),
            Self::Stopped(Limit::OutputKib(kib @ ..1024)) => {
                write!(f, "printed more than {kib} KiB")
            }
            Self::Stopped(Limit::OutputKib(kib)) => {
                write!(f, "printed more than {} MiB", kib / 1024)
            }
            Self::Stopped(Limit::Processes) => {
                write!(f, "started more than {MAX_PROCESSES} processes")
            }
        }
    }
}
