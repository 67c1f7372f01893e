//! Measures what a program, with all that it started, uses itself.
//!
//! Waiting for a core, or for a judge that Ctrl-Z has stopped, is not its doing, and
//! counts neither as computing nor as sleeping.

use std::time::{Duration, Instant};

use crate::Activity;

/// How often a running program is looked at.
pub const INTERVAL: Duration = Duration::from_millis(20);

/// A longer gap between two looks means that the judge was not running.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// One look at a program's processes.
#[derive(Clone, Copy, Default)]
pub struct Snapshot {
    pub processor_time: Duration,
    /// `None` where the system does not tell.
    pub wants_a_core: Option<bool>,
    pub memory_kib: u64,
    pub processes: usize,
    /// How many times it has called `read`, and how many bytes that gave.
    pub reads: (u64, u64),
}

pub struct Meter {
    start: Instant,
    last_look: Instant,
    last: Snapshot,
    is_rereading: bool,
    pub asleep: Duration,
    pub computing: Duration,
}

impl Snapshot {
    /// Whether the program has done nothing since `earlier`.
    pub fn is_idle_since(&self, earlier: &Self) -> bool {
        !self.wants_a_core.unwrap_or(self.processor_time > earlier.processor_time)
    }
}

impl Meter {
    pub fn start() -> Self {
        let (start, none) = (Instant::now(), Duration::ZERO);
        let last = Snapshot::default();
        Self { start, last_look: start, last, is_rereading: false, asleep: none, computing: none }
    }

    pub fn is_due(&self) -> bool {
        self.last_look.elapsed() >= INTERVAL
    }

    pub fn record(&mut self, now: Snapshot) {
        self.computing += now.processor_time.saturating_sub(self.last.processor_time);
        if now.is_idle_since(&self.last) {
            self.asleep += self.last_look.elapsed().min(LONGEST_GAP);
        } else if now.processor_time > self.last.processor_time {
            self.is_rereading = now.reads.0 > self.last.reads.0 && now.reads.1 == self.last.reads.1;
        }
        (self.last, self.last_look) = (now, Instant::now());
    }

    /// Threads on several cores are not charged more than the clock shows.
    pub fn time(&self, counts_sleep: bool) -> Duration {
        let asleep = if counts_sleep { self.asleep } else { Duration::ZERO };
        self.start.elapsed().min(self.computing + asleep)
    }

    /// For how long it has been computing, or waiting for a core.
    pub fn awake(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.asleep)
    }

    pub fn activity(&self) -> Activity {
        if self.asleep > self.computing {
            Activity::Sleeping
        } else if self.is_rereading {
            Activity::Rereading
        } else {
            Activity::Computing
        }
    }
}
