//! Watches over one running program: collects its output, and stops it at a limit.

use std::io::{PipeWriter, Seek};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use tempfile::SpooledTempFile;

use crate::limits::MAX_PROCESSES;
use crate::meter::{self, Meter};
use crate::system::Process;
use crate::{
    Cancel, CannotStart, Ending, Job, KEPT_IN_MEMORY, Limit, Limits, Memory, Run, Stall,
    TraceSignal,
};

/// How long a program has to print where it is, and how much of that is kept.
const TRACE_TIME: Duration = Duration::from_millis(400);
const TRACE_BYTES: usize = 32 * 1024;

pub struct Watch<'a> {
    pub process: Process,
    pub meter: Meter,
    /// If set, sleeping is free until the meter shows this much of it.
    pub may_sleep_until: Option<Duration>,
    outputs: [SpooledTempFile; 2],
    limits: Limits,
    trace: Option<TraceSignal>,
    cancel: &'a Cancel,
    /// Why we ended it, if we did.
    end: Result<Option<Ending>, Error>,
}

/// What the system tells of a process that has ended.
pub struct Exit {
    pub ending: Ending,
    pub processor_time: Duration,
    pub memory: Option<Memory>,
}

impl<'a> Watch<'a> {
    /// Its stdout is collected, unless it is given another place.
    pub fn start(job: Job<'a>, stdin: Stdio, stdout: Option<PipeWriter>) -> Result<Self> {
        let Job { mut command, limits, sandbox, trace, cancel } = job;
        cancel.go_on()?;
        command.stdin(stdin).stderr(Stdio::piped());
        command.stdout(stdout.map_or_else(Stdio::piped, Stdio::from));
        let meter = Meter::start();
        let spawned = match sandbox {
            Some(sandbox) => sandbox.spawn(&mut command, limits),
            None => Process::spawn(&mut command, limits),
        };
        let process = spawned.with_context(|| CannotStart(command.get_program().into()))?;
        let outputs = [(); 2].map(|()| SpooledTempFile::new(KEPT_IN_MEMORY));
        let (may_sleep_until, end) = (None, Ok(None));
        Ok(Self { process, meter, may_sleep_until, outputs, limits, trace, cancel, end })
    }

    /// Waits up to `patience` for output. False once the run is over.
    pub fn step(&mut self, patience: Duration) -> bool {
        let has_ended = self.process.pump(&mut self.outputs, patience);
        let has_ended = has_ended.context("cannot collect the program's output");
        match has_ended.and_then(|has_ended| self.cancel.go_on().map(|()| has_ended)) {
            Ok(has_ended) => {
                self.end = Ok(self.passed_limit(has_ended).map(Ending::Stopped));
                !has_ended && matches!(self.end, Ok(None))
            }
            Err(error) => {
                self.end = Err(error);
                false
            }
        }
    }

    /// How many bytes are on its stdout so far.
    pub fn printed(&mut self) -> u64 {
        self.outputs[0].stream_position().unwrap_or(0)
    }

    pub fn stdout(&mut self) -> &mut SpooledTempFile {
        &mut self.outputs[0]
    }

    /// Records that the program is being ended while it waits.
    pub fn leave_waiting(&mut self) {
        self.end = Ok(Some(Ending::Waiting));
    }

    /// Ends the program and all that it started.
    pub fn finish(mut self) -> Result<Run> {
        let activity = self.meter.activity();
        let is_late = matches!(self.end, Ok(Some(Ending::Stopped(Limit::Time(_)))));
        let trace = if is_late { self.ask_where_it_is() } else { String::new() };
        let Exit { ending, processor_time, memory } = self.process.finish()?;
        self.meter.computing = self.meter.computing.max(processor_time);

        let time = self.meter.time(self.may_sleep_until.is_none());
        let peak_kib = if let Some(Memory::Exactly(kib)) = memory { kib } else { 0 };
        let passed = self.limits.passed_by(time, peak_kib).map(Ending::Stopped);
        let ending = match self.end? {
            Some(Ending::Waiting) => passed.unwrap_or(Ending::Waiting),
            end => end.or(passed).unwrap_or(ending),
        };
        let [stdout, stderr] = self.outputs;
        let asleep = self.meter.asleep;
        let stall = is_late.then_some(Stall { activity, trace });
        Ok(Run { stdout, stderr, turns: Vec::new(), ending, time, asleep, memory, stall })
    }

    fn passed_limit(&mut self, has_ended: bool) -> Option<Limit> {
        let most = self.limits.output_kib;
        let is_over = |output: &mut SpooledTempFile| {
            output.stream_position().is_ok_and(|length| length > most.saturating_mul(1024))
        };
        if self.outputs.iter_mut().any(is_over) {
            return Some(Limit::OutputKib(most));
        } else if has_ended || !self.meter.is_due() {
            return None;
        }
        let now = self.process.snapshot();
        self.meter.record(now);
        if now.processes > MAX_PROCESSES {
            Some(Limit::Processes)
        } else if self.may_sleep_until.is_some_and(|most| self.meter.asleep > most) {
            Some(Limit::Time(self.limits.time))
        } else {
            self.limits.passed_by(self.meter.time(self.may_sleep_until.is_none()), now.memory_kib)
        }
    }

    fn ask_where_it_is(&mut self) -> String {
        let mut said = [Vec::new(), Vec::new()];
        let start = Instant::now();
        if self.trace.is_some_and(|signal| self.process.send(signal)) {
            while start.elapsed() < TRACE_TIME
                && self.process.pump(&mut said, meter::INTERVAL).is_ok_and(|has_ended| !has_ended)
            {
                for text in &mut said {
                    text.truncate(TRACE_BYTES);
                }
            }
        }
        String::from_utf8_lossy(&said.concat()).into_owned()
    }
}
