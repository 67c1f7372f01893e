//! Measures what a program, with all that it started, uses itself.
//!
//! Its time is its processor time plus the time it chose to sleep. Waiting for a
//! core, or for a judge that Ctrl-Z has stopped, is not its doing. Where there is
//! no `/proc` to tell, all the time that the judge was awake counts.

use std::fs;
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// How often a running program is looked at.
pub const INTERVAL: Duration = Duration::from_millis(20);

/// A longer gap between two looks means that the judge was not running.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Peak memory in KiB.
#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Exactly(u64),
    /// Linux starts a child's peak at its parent's size, which hides a smaller one.
    AtMost(u64),
}

pub struct Meter {
    start: Instant,
    last_look: Instant,
    asleep: Duration,
    computing: Duration,
    /// The processor time of the family as it was at the last look.
    last_ticks: u32,
}

/// So far.
pub struct Usage {
    pub time: Duration,
    pub memory_kib: u64,
    pub processes: usize,
}

impl Meter {
    pub fn start() -> Self {
        let start = Instant::now();
        Self {
            start,
            last_look: start,
            asleep: Duration::ZERO,
            computing: Duration::ZERO,
            last_ticks: 0,
        }
    }

    /// `None` if it is too soon to look again.
    pub fn sample(&mut self, leader: u32) -> Option<Usage> {
        let gap = Some(self.last_look.elapsed()).filter(|gap| *gap >= INTERVAL)?;
        self.last_look = Instant::now();

        let family = family(leader);
        let ticks = family.iter().map(|&id| ticks(id)).fold(0, u32::saturating_add);
        self.computing += TICK * ticks.saturating_sub(self.last_ticks);
        self.last_ticks = ticks;
        if !family.iter().any(|&id| wants_a_core(id)) {
            self.asleep += gap.min(LONGEST_GAP);
        }
        // Of several processes each counts its share of the pages they have in common.
        let (file, key) =
            if family.len() == 1 { ("status", "VmRSS:") } else { ("smaps_rollup", "Pss:") };
        let memory_kib = family.iter().filter_map(|&id| kib(id, file, key)).sum();
        Some(Usage { time: self.time(), memory_kib, processes: family.len() })
    }

    pub fn finish(
        mut self,
        computing: Duration,
        peak_kib: Option<u64>,
    ) -> (Duration, Option<Memory>) {
        self.computing = self.computing.max(computing);
        if cfg!(not(target_os = "linux")) {
            self.asleep += self.last_look.elapsed().min(LONGEST_GAP);
        }
        (self.time(), peak_kib.map(Memory::of_a_child))
    }

    /// Threads on several cores are not charged more than the clock shows.
    fn time(&self) -> Duration {
        self.start.elapsed().min(self.computing + self.asleep)
    }
}

impl Memory {
    fn of_a_child(peak_kib: u64) -> Self {
        // Our own peak only grows, so it is read again only if the child's looks larger.
        static FLOOR: AtomicU64 = AtomicU64::new(0);
        if peak_kib > FLOOR.load(Ordering::Relaxed) {
            // The kernel's counts are a little loose, so the floor has a margin.
            FLOOR.fetch_max(
                kib(process::id(), "status", "VmHWM:").map_or(0, |own| own + 1024),
                Ordering::Relaxed,
            );
        }
        if peak_kib > FLOOR.load(Ordering::Relaxed) {
            Self::Exactly(peak_kib)
        } else {
            Self::AtMost(peak_kib)
        }
    }

    pub fn kib(self) -> u64 {
        match self {
            Self::Exactly(kib) | Self::AtMost(kib) => kib,
        }
    }
}

/// The children of all of a process's threads.
pub fn children(id: u32) -> Vec<u32> {
    threads(id).into_iter().flat_map(|thread| children_of_thread(id, thread)).collect()
}

/// The leader, the orphans of its group that we adopted, and their descendants.
fn family(leader: u32) -> Vec<u32> {
    let mut family = children_of_thread(process::id(), process::id());
    family.retain(|&id| id != leader && stat(id).get(2) == Some(&leader.to_string()));
    family.push(leader);
    let mut next = 0;
    while let Some(&id) = family.get(next) {
        family.extend(children(id));
        next += 1;
    }
    family
}

fn children_of_thread(id: u32, thread: u32) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{id}/task/{thread}/children"));
    list.unwrap_or_default().split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn threads(id: u32) -> Vec<u32> {
    let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn wants_a_core(id: u32) -> bool {
    let is_runnable =
        |thread| stat(format!("{id}/task/{thread}")).first().is_some_and(|state| state == "R");
    threads(id).into_iter().any(is_runnable)
}

/// User and system time, its own and that of the children it has waited for.
fn ticks(id: u32) -> u32 {
    stat(id).iter().skip(11).take(4).filter_map(|field| field.parse::<u32>().ok()).sum()
}

/// The fields after the name: state, parent, group and so on.
fn stat(place: impl std::fmt::Display) -> Vec<String> {
    let line = fs::read(format!("/proc/{place}/stat")).unwrap_or_default();
    let line = String::from_utf8_lossy(&line);
    line.rsplit(')').next().unwrap_or_default().split_whitespace().map(String::from).collect()
}

fn kib(id: u32, file: &str, key: &str) -> Option<u64> {
    let text = fs::read(format!("/proc/{id}/{file}")).ok()?;
    String::from_utf8_lossy(&text).split_once(key)?.1.split_whitespace().next()?.parse().ok()
}
