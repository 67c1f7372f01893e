//! Processes on Unix.
//!
//! Each program leads a process group of its own, so one signal ends it with
//! all that it started.

#[path = "unix/feed.rs"]
mod feed;
#[path = "unix/proc.rs"]
mod proc;
#[path = "unix/supervisor.rs"]
mod supervisor;
#[path = "unix/watchdog.rs"]
mod watchdog;

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::conversation::Wait;
use crate::meter::Snapshot;
use crate::watch::Exit;
use crate::{Ending, Limits, TraceSignal};
pub use feed::Feed;
pub use supervisor::{SingleKeys, Supervisor};

pub struct Process {
    pid: Pid,
    /// Stdout and stderr, until each is closed.
    pipes: [Option<File>; 2],
    /// Becomes readable when the process ends, where the system offers that.
    end_notice: Option<OwnedFd>,
}

impl Process {
    pub fn spawn(command: &mut Command, _: Limits) -> io::Result<Self> {
        supervisor::leave_out_cargos_libraries(command);
        let child = command.process_group(0).spawn()?;
        watchdog::watch(child.id());
        let pid = Pid::from_child(&child);
        let pipes = [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)];
        #[cfg(target_os = "linux")]
        let end_notice =
            rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let end_notice = None;
        Ok(Self { pid, pipes: pipes.map(|pipe| pipe.map(File::from)), end_notice })
    }

    pub fn id(&self) -> u32 {
        self.pid.as_raw_pid().cast_unsigned()
    }

    /// Waits up to `patience` for output and passes it on. True once the process has
    /// ended and no output is waiting, even if a stray child holds a pipe open.
    pub fn pump(&mut self, outputs: &mut [impl Write; 2], patience: Duration) -> io::Result<bool> {
        // It is left unreaped, so that its id cannot yet go to another.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let has_ended = waitid(WaitId::Pid(self.pid), peek)?.is_some();
        let patience = match (has_ended, &self.end_notice) {
            (true, _) => Duration::ZERO,
            (false, None) => patience.min(Duration::from_millis(1)),
            (false, Some(_)) => patience,
        };
        if has_ended {
            let _ = kill_process_group(self.pid, Signal::KILL);
            if self.pipes.iter().all(Option::is_none) {
                return Ok(true);
            }
        }
        let pipes = self.pipes.iter().flatten().map(AsFd::as_fd);
        let sources = pipes.chain(self.end_notice.iter().map(AsFd::as_fd));
        let mut watched: Vec<_> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Err(Errno::INTR) => return Ok(false),
            polled => polled?,
        };
        let ready: Vec<_> = watched.iter().map(|source| !source.revents().is_empty()).collect();

        let mut is_drained = true;
        let open = self.pipes.iter_mut().zip(outputs).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, output), is_ready) in open.zip(ready) {
            let (Some(file), true) = (pipe.as_mut(), is_ready) else {
                continue;
            };
            let mut buffer = [0; 16 * 1024];
            match file.read(&mut buffer)? {
                0 => *pipe = None,
                length => {
                    output.write_all(&buffer[..length])?;
                    is_drained = false;
                }
            }
        }
        Ok(has_ended && is_drained)
    }

    pub fn snapshot(&self) -> Snapshot {
        proc::snapshot(self.id())
    }

    pub fn waits_on(&self, feed: &Feed) -> Wait {
        proc::waits_on(self.id(), feed.inode)
    }

    /// Whether the signal could be sent.
    pub fn send(&self, signal: TraceSignal) -> bool {
        let signal = match signal {
            TraceSignal::Interrupt => Signal::INT,
            TraceSignal::Quit => Signal::QUIT,
        };
        kill_process(self.pid, signal).is_ok()
    }

    /// Ends the group.
    pub fn finish(self) -> io::Result<Exit> {
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = kill_process(self.pid, Signal::KILL);
        watchdog::forget(self.id());
        let (status, usage) = reap(self.pid.as_raw_pid())?;
        let mut peak = usage.ru_maxrss;
        while let Ok((_, adopted)) = reap(-self.pid.as_raw_pid()) {
            peak = peak.max(adopted.ru_maxrss);
        }
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec.try_into().unwrap_or(0))
                + Duration::from_micros(time.tv_usec.try_into().unwrap_or(0))
        };
        let units_per_kib = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
        Ok(Exit {
            ending: status
                .code()
                .map_or(Ending::Killed(status.signal().unwrap_or(0)), Ending::Exited),
            processor_time: duration(usage.ru_utime) + duration(usage.ru_stime),
            memory: u64::try_from(peak / units_per_kib).ok().map(proc::peak_of_a_child),
        })
    }
}

/// A file with no name, which even a confined program can open as `/dev/stdin`.
pub fn scratch_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

/// Gives an executable a judge's stack. Here every program inherits one already.
pub fn widen_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}

pub fn describe_exit(code: i32) -> String {
    format!("exit status: {code}")
}

pub fn describe_signal(signal: i32) -> String {
    ExitStatus::from_raw(signal).to_string()
}

/// Waits for a child or, if `target` is negative, for one of that group.
#[expect(unsafe_code, reason = "rustix has no wait4")]
fn reap(target: libc::pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call only writes to the two.
    unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        if libc::wait4(target, &raw mut status, 0, &raw mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(status), usage))
    }
}
