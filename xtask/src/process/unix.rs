//! Processes on Unix. All of the tool's `unsafe` is here.
//!
//! Each program leads a process group of its own, so one signal ends it with
//! all that it started.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use libc::{c_int, pid_t};

const SIGNALS: [c_int; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Process {
    pid: pid_t,
    /// Stdout and stderr, until each is closed.
    pipes: [Option<File>; 2],
    /// Becomes readable when the process ends, where the system offers that.
    end_notice: Option<OwnedFd>,
}

/// Catches Ctrl-C and, on Linux, adopts processes that leave their group.
pub struct Supervisor {
    handlers: [libc::sighandler_t; 4],
    /// Children that a shell left us, as in `> >(tee log)`. They are not ours to end.
    inherited: Vec<pid_t>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let child =
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn()?;
        let pid = child.id().cast_signed();
        let pipes = [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)];
        Ok(Self { pid, pipes: pipes.map(|pipe| pipe.map(File::from)), end_notice: end_notice(pid) })
    }

    /// Waits a moment for output and passes it on. True once the process has
    /// ended and no output is waiting, even if a stray child holds a pipe open.
    pub fn pump(&mut self, outputs: &mut [impl Write; 2]) -> io::Result<bool> {
        let has_ended = self.has_ended()?;
        let patience_ms = match (has_ended, &self.end_notice) {
            (true, _) => 0,
            (false, None) => 1,
            (false, Some(_)) => 10,
        };
        if has_ended {
            kill(-self.pid);
        }
        let mut watched = [
            watch(self.pipes[0].as_ref()),
            watch(self.pipes[1].as_ref()),
            watch(self.end_notice.as_ref()),
        ];
        // SAFETY: `watched` has the three entries that the call is told of.
        if unsafe { libc::poll(watched.as_mut_ptr(), 3, patience_ms) } < 0 {
            let error = io::Error::last_os_error();
            return if error.kind() == io::ErrorKind::Interrupted { Ok(false) } else { Err(error) };
        }

        let mut is_drained = true;
        for ((pipe, output), state) in self.pipes.iter_mut().zip(outputs).zip(watched) {
            let Some(file) = pipe.as_mut().filter(|_| state.revents != 0) else {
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

    /// The memory in use now, where `/proc` tells.
    pub fn resident_kib(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
    }

    /// Ends the group. Gives the exit status and the largest peak memory in KiB.
    pub fn finish(self) -> io::Result<(ExitStatus, Option<u64>)> {
        kill(-self.pid);
        kill(self.pid);
        let (status, mut peak_kib) = reap(self.pid)?;
        while let Ok((_, adopted_kib)) = reap(-self.pid) {
            peak_kib = peak_kib.max(adopted_kib);
        }
        Ok((status, Some(peak_kib)))
    }

    /// Leaves the process unreaped, so that its id cannot yet go to another.
    fn has_ended(&self) -> io::Result<bool> {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and the call only writes to it.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            if libc::waitid(libc::P_PID, self.pid.cast_unsigned(), &raw mut info, flags) < 0 {
                return Err(io::Error::last_os_error());
            }
            Ok(info.si_signo != 0)
        }
    }
}

impl Supervisor {
    pub fn start() -> Self {
        extern "C" fn interrupt(_: c_int) {
            INTERRUPTED.store(true, Ordering::Relaxed);
        }
        // SAFETY: this option takes one integer.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize);
        }
        let handler = interrupt as extern "C" fn(c_int) as libc::sighandler_t;
        // SAFETY: the handler does nothing but store to an atomic.
        let handlers = SIGNALS.map(|signal| unsafe { libc::signal(signal, handler) });
        Self { handlers, inherited: children() }
    }

    #[expect(clippy::unused_self, reason = "only a supervisor makes the answer meaningful")]
    pub fn is_interrupted(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Ending one stray hands us its children in turn.
        while let Some(stray) = children().into_iter().find(|pid| !self.inherited.contains(pid)) {
            if !kill(stray) || reap(stray).is_err() {
                break;
            }
        }
        for (signal, handler) in SIGNALS.into_iter().zip(self.handlers) {
            // SAFETY: this handler was in place before.
            unsafe { libc::signal(signal, handler) };
        }
    }
}

/// `poll` passes over a negative descriptor.
fn watch(source: Option<&impl AsRawFd>) -> libc::pollfd {
    libc::pollfd { fd: source.map_or(-1, AsRawFd::as_raw_fd), events: libc::POLLIN, revents: 0 }
}

/// A negative `target` is a process group. True if the signal was sent.
fn kill(target: pid_t) -> bool {
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) == 0 }
}

/// Waits for a child, or for one of a group. Gives its status and peak KiB.
fn reap(target: pid_t) -> io::Result<(ExitStatus, u64)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call only writes to the two.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        if libc::wait4(target, &raw mut status, 0, &raw mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        usage
    };
    let units_per_kib = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Ok((ExitStatus::from_raw(status), u64::try_from(usage.ru_maxrss).unwrap_or(0) / units_per_kib))
}

/// Our children, where `/proc` lists them.
fn children() -> Vec<pid_t> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}

#[cfg(target_os = "linux")]
fn end_notice(pid: pid_t) -> Option<OwnedFd> {
    use std::os::fd::FromRawFd;
    // SAFETY: the call takes no pointers, and a descriptor that it returns is ours alone.
    unsafe {
        let descriptor = c_int::try_from(libc::syscall(libc::SYS_pidfd_open, pid, 0)).ok()?;
        (descriptor >= 0).then(|| OwnedFd::from_raw_fd(descriptor))
    }
}

#[cfg(not(target_os = "linux"))]
fn end_notice(_: pid_t) -> Option<OwnedFd> {
    None
}
