//! What holds for all programs at once: signals, the stack, and strays.

use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};
use std::{env, io};

use libc::c_int;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};

use super::reap;
use crate::{meter, stop};

/// The stack of a program that no memory limit watches over.
const USUAL_STACK: u64 = 8 << 20;

/// Once one is started, a signal stops the runs in place of xtask. Dropping it
/// ends what they left.
pub struct Supervisor {
    /// Children that a shell left us, as in `> >(tee log)`. They are not ours to end.
    inherited: Vec<u32>,
}

impl Supervisor {
    /// Call this before any thread is started.
    pub fn start() -> Self {
        forget_cargos_libraries();
        catch_signals();
        // As on a judge, only the memory limit bounds the stack. Programs inherit this.
        limit_stack(None);
        // Processes that leave their group come to us.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self { inherited: meter::children(process::id()) }
    }

    /// Ends every stray. Nothing else may be running.
    pub fn sweep(&self) {
        let is_stray = |id: &u32| !self.inherited.contains(id);
        // Ending one stray hands us its children in turn.
        while let Some(stray) = meter::children(process::id()).into_iter().find(is_stray) {
            let killed =
                Pid::from_raw(stray.cast_signed()).map(|pid| kill_process(pid, Signal::KILL));
            if killed != Some(Ok(())) || reap(stray.cast_signed()).is_err() {
                break;
            }
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.sweep();
    }
}

/// Runs a program on our own terminal. Ctrl-C then ends it alone.
pub fn run_by_hand(command: &mut Command) -> io::Result<ExitStatus> {
    limit_stack(Some(USUAL_STACK));
    let status = command.status();
    limit_stack(None);
    stop::CTRL_C.set(false);
    status
}

/// `cargo run` puts its own folders on the path, and searching them slows every start.
#[expect(unsafe_code, reason = "changing it for each program would copy the environment")]
fn forget_cargos_libraries() {
    let (Some(all), Ok(xtask)) = (env::var_os("LD_LIBRARY_PATH"), env::current_exe()) else {
        return;
    };
    let target = xtask.ancestors().nth(2).filter(|folder| folder.join("CACHEDIR.TAG").exists());
    let is_cargos = |folder: &PathBuf| {
        let is_built = target.is_some_and(|target| folder.starts_with(target));
        is_built || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    let own = env::join_paths(env::split_paths(&all).filter(|folder| !is_cargos(folder)));
    // SAFETY: there is no other thread yet.
    unsafe { env::set_var("LD_LIBRARY_PATH", own.unwrap_or(all)) };
}

/// `None` is as much as the system allows.
fn limit_stack(bytes: Option<u64>) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let _ = setrlimit(Resource::Stack, Rlimit { current: bytes.or(maximum), maximum });
}

#[expect(unsafe_code, reason = "rustix has no signal handlers")]
fn catch_signals() {
    extern "C" fn record(signal: c_int) {
        if signal == libc::SIGINT { &stop::CTRL_C } else { &stop::SIGNAL }.set(true);
    }
    let handler = record as extern "C" fn(c_int) as libc::sighandler_t;
    // SAFETY: the handler does nothing but store to an atomic.
    unsafe {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT] {
            libc::signal(signal, handler);
        }
        // Under `nohup` a hang-up is ignored already, and stays so.
        if libc::signal(libc::SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
            libc::signal(libc::SIGHUP, handler);
        }
    }
}
