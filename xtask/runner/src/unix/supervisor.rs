//! What holds for all programs at once: signals, the stack, strays and the terminal.

use std::ffi::OsString;
use std::io::{self, stdin};
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};
use std::sync::LazyLock;
use std::sync::atomic::Ordering;
use std::{env, fs};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::flag::register;

use super::{proc, reap, watchdog};
use crate::Cancel;

const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// The stack of a program that no memory limit watches over.
const USUAL_STACK: u64 = 8 << 20;

/// Once one is started, a signal cancels the runs in place of ending the judge.
/// Dropping it ends what they left.
pub struct Supervisor {
    /// The watchdog, and children that a shell left us, as in `> >(tee log)`. They are no strays.
    inherited: Vec<u32>,
    cancel: Cancel,
}

/// While this lives, what is typed is neither shown nor held back until Enter.
pub struct SingleKeys(Termios);

impl Supervisor {
    /// Call this once.
    pub fn start(cancel: &Cancel) -> io::Result<Self> {
        register(SIGINT, cancel.ctrl_c.clone())?;
        for signal in [SIGTERM, SIGQUIT].into_iter().chain((!is_under_nohup()).then_some(SIGHUP)) {
            register(signal, cancel.signal.clone())?;
        }
        watchdog::start()?;
        // As on a judge, only the memory limit bounds the stack. Programs inherit this.
        limit_stack(None);
        // Processes that leave their group come to us.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(Self { inherited: proc::children(process::id()), cancel: cancel.clone() })
    }

    /// Ends every stray. Nothing else may be running.
    pub fn sweep(&self) {
        let is_stray = |id: &u32| !self.inherited.contains(id);
        // Ending one stray hands us its children in turn.
        while let Some(stray) = proc::children(process::id()).into_iter().find(is_stray) {
            let killed =
                Pid::from_raw(stray.cast_signed()).map(|pid| kill_process(pid, Signal::KILL));
            if killed != Some(Ok(())) || reap(stray.cast_signed()).is_err() {
                break;
            }
        }
    }

    /// Runs a program on our own terminal. Ctrl-C then ends it alone, and what it
    /// leaves running, as an editor does its window, is no stray.
    pub fn run_by_hand(&self, command: &mut Command) -> io::Result<ExitStatus> {
        limit_stack(Some(USUAL_STACK));
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(None);
        leave_out_cargos_libraries(command);
        let status = command.status();
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        limit_stack(None);
        self.cancel.ctrl_c.store(false, Ordering::Relaxed);
        status
    }

    /// Does what Ctrl-Z would, and returns once the shell lets us go on.
    pub fn suspend(&self) {
        let _ = rustix::process::kill_current_process_group(Signal::TSTP);
        // Another thread may take the signal, and stop this one a moment later.
        std::thread::sleep(crate::meter::INTERVAL);
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.sweep();
    }
}

impl SingleKeys {
    /// Fails off a terminal.
    pub fn start() -> io::Result<Self> {
        let before = tcgetattr(stdin())?;
        let mut by_key = before.clone();
        by_key.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG);
        tcsetattr(stdin(), OptionalActions::Now, &by_key)?;
        Ok(Self(before))
    }
}

impl Drop for SingleKeys {
    fn drop(&mut self) {
        let _ = tcsetattr(stdin(), OptionalActions::Flush, &self.0);
    }
}

/// `nohup` has a hang-up ignored, and so it must stay.
fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & 1 << (SIGHUP - 1) != 0,
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    }
}

/// `cargo run` puts its own folders on the library path, and searching them slows the
/// start of every program. A command that sets the path itself is left alone.
pub fn leave_out_cargos_libraries(command: &mut Command) {
    static SHORTER_PATH: LazyLock<Option<OsString>> = LazyLock::new(library_path_without_cargo);
    if let Some(path) = &*SHORTER_PATH
        && command.get_envs().all(|(name, _)| name != LIBRARY_PATH)
    {
        command.env(LIBRARY_PATH, path);
    }
}

fn library_path_without_cargo() -> Option<OsString> {
    let all = env::var_os(LIBRARY_PATH)?;
    let judge = env::current_exe().ok()?;
    let target = judge.ancestors().nth(2).filter(|folder| folder.join("CACHEDIR.TAG").exists());
    let is_cargos = |folder: &PathBuf| {
        let is_built = target.is_some_and(|target| folder.starts_with(target));
        is_built || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    env::join_paths(env::split_paths(&all).filter(|folder| !is_cargos(folder))).ok()
}

/// `None` is as much as the system allows.
fn limit_stack(bytes: Option<u64>) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let _ = setrlimit(Resource::Stack, Rlimit { current: bytes.or(maximum), maximum });
}
