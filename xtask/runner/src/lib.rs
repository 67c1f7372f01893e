//! Runs one program on one input, within limits. All platform code is below here.
#![allow(missing_docs)]

mod meter;
pub mod sandbox;
pub mod shell;
pub mod stop;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
use unix as system;

#[cfg(any(not(unix), test))]
mod portable;
#[cfg(not(unix))]
use portable as system;

use std::fmt;
use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

pub use meter::Memory;
use meter::Meter;
use sandbox::Sandbox;
pub use system::{Keyboard, Supervisor, run_by_hand, scratch_file};

/// Longer output goes to a temporary file, so that our own memory stays small.
const KEPT_IN_MEMORY: usize = 32 * 1024;

/// More than this at once is a program that forks without end.
pub const MAX_PROCESSES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    Stopped(Limit),
}

/// What a program did.
pub struct Run {
    pub stdout: SpooledTempFile,
    pub stderr: SpooledTempFile,
    pub ending: Ending,
    pub time: Duration,
    pub memory: Option<Memory>,
}

/// What the system tells of a process that has ended.
struct Exit {
    status: ExitStatus,
    processor_time: Duration,
    peak_kib: Option<u64>,
}

/// The user asked us to stop.
#[derive(Debug)]
pub struct Interrupted;

/// The context of the error for a program that never ran.
#[derive(Debug)]
pub struct CannotStart(PathBuf);

/// `input` is the program's stdin, so one that never reads blocks nothing.
pub fn run(
    mut command: Command,
    input: File,
    limits: Limits,
    cell: Option<&Sandbox>,
) -> Result<Run> {
    stop::go_on()?;
    command.stdin(input);
    let mut meter = Meter::start();
    let spawned = match cell {
        Some(cell) => cell.spawn(&mut command),
        None => system::Process::spawn(&mut command),
    };
    let mut process = spawned.with_context(|| CannotStart(command.get_program().into()))?;
    let mut outputs = [(); 2].map(|()| SpooledTempFile::new(KEPT_IN_MEMORY));

    let watched = watch(&mut process, &mut outputs, &mut meter, limits);
    let exit = process.finish()?;
    let (time, memory) = meter.finish(exit.processor_time, exit.peak_kib);
    let peak_kib = if let Some(Memory::Exactly(kib)) = memory { kib } else { 0 };
    let passed = watched?.or(limits.passed_by(time, peak_kib));

    let [stdout, stderr] = outputs;
    let ending = passed.map_or(Ending::Exited(exit.status), Ending::Stopped);
    Ok(Run { stdout, stderr, ending, time, memory })
}

/// Collects output until the program ends or passes a limit.
fn watch(
    process: &mut system::Process,
    outputs: &mut [SpooledTempFile; 2],
    meter: &mut Meter,
    limits: Limits,
) -> Result<Option<Limit>> {
    loop {
        let has_ended = process.pump(outputs).context("cannot collect the program's output")?;
        stop::go_on()?;
        for output in &mut *outputs {
            if output.stream_position()? > limits.output_kib * 1024 {
                return Ok(Some(Limit::OutputKib(limits.output_kib)));
            }
        }
        if has_ended {
            return Ok(None);
        }
        if let Some(usage) = meter.sample(process.id()) {
            let too_many = (usage.processes > MAX_PROCESSES).then_some(Limit::Processes);
            if let Some(limit) = too_many.or(limits.passed_by(usage.time, usage.memory_kib)) {
                return Ok(Some(limit));
            }
        }
    }
}

impl Limits {
    pub const DEFAULT: Self =
        Self { time: Duration::from_secs(5), memory_mib: 1024, output_kib: 64 * 1024 };

    /// For a compiler, checker, generator or reference, which is not on trial.
    pub const HELPER: Self =
        Self { time: Duration::from_secs(20), memory_mib: 2048, ..Self::DEFAULT };

    fn passed_by(self, time: Duration, memory_kib: u64) -> Option<Limit> {
        if memory_kib.div_ceil(1024) > self.memory_mib {
            Some(Limit::MemoryMib(self.memory_mib))
        } else {
            (time > self.time).then_some(Limit::Time(self.time))
        }
    }
}

impl Ending {
    /// `None` after a signal or a limit.
    pub fn code(self) -> Option<i32> {
        match self {
            Self::Exited(status) => status.code(),
            Self::Stopped(_) => None,
        }
    }

    pub fn is_success(self) -> bool {
        self.code() == Some(0)
    }
}

/// Follows the name of what ran, as in "the checker ran for more than 20 s".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "ended with {status}"),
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

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot start `{}`", self.0.display())
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}
