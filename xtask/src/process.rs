//! Runs one program on one input, within limits of time, memory and output.

#[cfg(any(not(unix), test))]
mod portable;
#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::Seek;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::SpooledTempFile;

#[cfg(not(unix))]
use portable as system;
#[cfg(unix)]
use unix as system;

/// For each of stdout and stderr.
pub const OUTPUT_LIMIT_MIB: u64 = 64;

/// Longer output goes to a temporary file. Our own memory must stay small,
/// because Linux starts a child's peak memory at its parent's.
const KEPT_IN_MEMORY: usize = 32 * 1024;

/// How often a running program's memory is looked at.
const MEMORY_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
}

#[derive(Clone, Copy)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

/// What a program did.
pub struct Run {
    pub stdout: SpooledTempFile,
    pub stderr: SpooledTempFile,
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    pub time: Duration,
    pub memory_kib: Option<u64>,
}

/// While one exists, Ctrl-C stops the runs. Dropping it ends what they left.
pub struct Runner {
    pub limits: Limits,
    supervisor: system::Supervisor,
}

/// The user asked us to stop.
#[derive(Debug)]
pub struct Interrupted;

impl Runner {
    pub fn new(limits: Limits) -> Self {
        Self { limits, supervisor: system::Supervisor::start() }
    }

    /// The input file is the program's stdin, so one that never reads blocks nothing.
    pub fn run(&self, mut command: Command, input: File) -> Result<Run> {
        let start = Instant::now();
        let mut process = system::Process::spawn(command.stdin(input))
            .with_context(|| format!("cannot start `{}`", command.get_program().display()))?;
        let mut outputs = [(); 2].map(|()| SpooledTempFile::new(KEPT_IN_MEMORY));

        let watched = self.watch(&mut process, &mut outputs, start);
        let time = start.elapsed();
        let (status, memory_kib) = process.finish()?;
        let exceeded = watched?.or(self.is_too_much(memory_kib).then_some(Limit::Memory));

        let [stdout, stderr] = outputs;
        Ok(Run { stdout, stderr, status, exceeded, time, memory_kib })
    }

    /// Collects output until the program ends or passes a limit.
    fn watch(
        &self,
        process: &mut system::Process,
        outputs: &mut [SpooledTempFile; 2],
        start: Instant,
    ) -> Result<Option<Limit>> {
        let mut measured = start;
        loop {
            let has_ended = process.pump(outputs).context("cannot collect the program's output")?;
            ensure!(!self.supervisor.is_interrupted(), Interrupted);
            for output in &mut *outputs {
                if output.stream_position()? > OUTPUT_LIMIT_MIB << 20 {
                    return Ok(Some(Limit::Output));
                }
            }
            if start.elapsed() > self.limits.time {
                return Ok(Some(Limit::Time));
            }
            if has_ended {
                return Ok(None);
            }
            if measured.elapsed() > MEMORY_INTERVAL {
                measured = Instant::now();
                if self.is_too_much(process.resident_kib()) {
                    return Ok(Some(Limit::Memory));
                }
            }
        }
    }

    fn is_too_much(&self, kib: Option<u64>) -> bool {
        kib.is_some_and(|kib| kib.div_ceil(1024) > self.limits.memory_mib)
    }
}

/// A command that runs one of our own executables.
pub fn our_command(executable: &Path) -> Command {
    let mut command = Command::new(executable);
    // Cargo points this at its own folders, and searching them slows every start.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// A command that runs the words after `--`, with no shell.
pub fn their_command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}
