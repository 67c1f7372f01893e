//! Processes on Windows.
//!
//! Each program is in a job object of its own, which counts and limits all that it
//! starts, and ends them together.
#![allow(unsafe_code)] // The standard library knows no job objects.

#[path = "windows/feed.rs"]
mod feed;
#[path = "windows/job.rs"]
mod job;
#[path = "windows/supervisor.rs"]
mod supervisor;

use std::fs::OpenOptions;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

pub use tempfile::tempfile as scratch_file;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use crate::conversation::Wait;
use crate::meter::Snapshot;
use crate::watch::Exit;
use crate::{Ending, Limits, Memory, TraceSignal};
pub use feed::Feed;
use job::JobObject;
pub use supervisor::{SingleKeys, Supervisor};

/// The stack that a program is given, in place of the linker's 1 MiB. It is only
/// reserved, so it costs no memory until it is used.
const STACK: u64 = 1 << 30;

/// How long the last output may take to arrive once the program has ended.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

/// The exit codes of crashes that have a signal on Unix.
const CRASHES: [(u32, &str); 3] = [
    (0xC000_0005, "an access violation, which Unix calls SIGSEGV"),
    (0xC000_0094, "a division by zero, which Unix calls SIGFPE"),
    (0xC000_00FD, "a stack overflow"),
];

pub struct Process {
    child: Child,
    job: JobObject,
    /// What the threads that read stdout and stderr have read, with the stream's number.
    chunks: Receiver<(usize, Vec<u8>)>,
    peak_kib: u64,
}

impl Process {
    pub fn spawn(command: &mut Command, limits: Limits) -> io::Result<Self> {
        let job = JobObject::new(limits)?;
        // It must be in the job before it can start anything. In a group of its own it
        // does not get our Ctrl-C.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.adopt(&child).inspect_err(|_| drop(child.kill()))?;
        let (sender, chunks) = mpsc::sync_channel(16);
        collect(0, child.stdout.take(), sender.clone());
        collect(1, child.stderr.take(), sender);
        Ok(Self { child, job, chunks, peak_kib: 0 })
    }

    /// Waits up to `patience` for output and passes it on. True once the process has
    /// ended and no output is waiting.
    pub fn pump(&mut self, outputs: &mut [impl Write; 2], patience: Duration) -> io::Result<bool> {
        let has_ended = self.child.try_wait()?.is_some();
        if has_ended {
            self.job.terminate();
        }
        match self.chunks.recv_timeout(if has_ended { LAST_OUTPUT } else { patience }) {
            Ok((stream, chunk)) => return outputs[stream].write_all(&chunk).map(|()| false),
            Err(RecvTimeoutError::Disconnected) if !has_ended => {
                let milliseconds = u32::try_from(patience.as_millis()).unwrap_or(0).max(1);
                // SAFETY: the handle is open for as long as `child` lives.
                unsafe { WaitForSingleObject(self.child.as_raw_handle(), milliseconds) };
            }
            Err(_) => {}
        }
        Ok(has_ended)
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let now = self.job.snapshot(&self.child);
        self.peak_kib = self.peak_kib.max(now.memory_kib);
        now
    }

    #[expect(clippy::unused_self, reason = "Windows does not show a wait")]
    pub fn waits_on(&self, _: &Feed) -> Wait {
        Wait::Unknown
    }

    #[expect(clippy::unused_self, reason = "Windows has no such signals")]
    pub fn send(&self, _: TraceSignal) -> bool {
        false
    }

    /// Ends the job.
    pub fn finish(mut self) -> io::Result<Exit> {
        let processor_time = self.snapshot().processor_time;
        self.job.terminate();
        Ok(Exit {
            ending: Ending::Exited(self.child.wait()?.code().unwrap_or(1)),
            processor_time,
            memory: Some(Memory::Exactly(self.peak_kib)),
        })
    }
}

/// Gives an executable a judge's stack, whichever compiler made it, by changing the
/// size that its header asks for.
pub fn widen_stack(executable: &Path) -> io::Result<()> {
    let mut file = OpenOptions::new().read(true).write(true).open(executable)?;
    let mut word_at = |place: u64| {
        let mut bytes = [0; 4];
        file.seek(SeekFrom::Start(place))?;
        file.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
    };
    // The PE header starts with its signature, and a 64-bit one goes on with 0x20B.
    let header = u64::from(word_at(0x3C)?);
    if word_at(header)? == u32::from_le_bytes(*b"PE\0\0") && word_at(header + 24)? & 0xFFFF == 0x20B
    {
        file.seek(SeekFrom::Start(header + 96))?;
        file.write_all(&STACK.to_le_bytes())?;
    }
    Ok(())
}

pub fn describe_exit(code: i32) -> String {
    match CRASHES.iter().find(|(crash, _)| *crash == code.cast_unsigned()) {
        Some((_, name)) => (*name).to_string(),
        None if code < 0 => format!("exit status: {code:#X}"),
        None => format!("exit status: {code}"),
    }
}

pub fn describe_signal(signal: i32) -> String {
    format!("signal: {signal}")
}

fn collect(
    stream: usize,
    pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<(usize, Vec<u8>)>,
) {
    if let Some(mut pipe) = pipe {
        thread::spawn(move || {
            let mut buffer = vec![0; 64 * 1024];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && sender.send((stream, buffer[..length].to_vec())).is_ok()
            {}
        });
    }
}
