//! Processes with `std` alone, for systems other than Unix. Memory is not
//! measured, and a program's own children are not ended.
#![allow(clippy::unused_self, clippy::unnecessary_wraps)] // The methods mirror those for Unix.
#![cfg_attr(unix, allow(dead_code, unused_imports))] // There, only the test below uses this.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;
pub use tempfile::tempfile as scratch_file;

use super::Exit;

pub struct Process {
    child: Child,
    /// Stdout and stderr. Unlike a pipe, a file can be read without waiting.
    files: [NamedTempFile; 2],
}

/// Ctrl-C reaches every process on the console, so there is nothing to do.
pub struct Supervisor;

/// Takes the first letter of a line for a key.
pub struct Keyboard {
    /// The line that a thread is waiting for.
    awaited: Option<Receiver<char>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let files = [NamedTempFile::new()?, NamedTempFile::new()?];
        let child = command.stdout(files[0].reopen()?).stderr(files[1].reopen()?).spawn()?;
        Ok(Self { child, files })
    }

    pub fn pump(&mut self, outputs: &mut [impl Write; 2]) -> io::Result<bool> {
        let has_ended = self.child.try_wait()?.is_some();
        let mut copied = 0;
        for (file, output) in self.files.iter_mut().zip(outputs) {
            copied += io::copy(&mut file.take(1 << 20), output)?;
        }
        if copied == 0 && !has_ended {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(has_ended && copied == 0)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub(super) fn finish(mut self) -> io::Result<Exit> {
        self.child.kill()?;
        Ok(Exit { status: self.child.wait()?, processor_time: Duration::ZERO, peak_kib: None })
    }
}

impl Supervisor {
    pub fn start() -> Self {
        Self
    }

    pub fn sweep(&self) {}
}

impl Keyboard {
    pub fn new() -> io::Result<Self> {
        Ok(Self { awaited: None })
    }

    pub fn key(&mut self, patience: Duration) -> io::Result<Option<char>> {
        let awaited = self.awaited.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || {
                let mut line = String::new();
                let _ = io::stdin().read_line(&mut line);
                sender.send(line.chars().next().unwrap_or('\u{4}'))
            });
            receiver
        });
        let key = awaited.recv_timeout(patience).ok();
        self.awaited = key.is_none().then_some(awaited);
        Ok(key)
    }

    pub fn release(&mut self) {}
}

pub fn run_by_hand(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_streams_and_the_status_are_collected() {
        for (argument, succeeds) in [("--version", true), ("--no-such-flag", false)] {
            let mut process = Process::spawn(Command::new(env!("CARGO")).arg(argument)).unwrap();
            let mut outputs = [Vec::new(), Vec::new()];
            while !process.pump(&mut outputs).unwrap() {}
            assert_eq!(outputs.map(|output| output.is_empty()), [!succeeds, succeeds]);
            assert_eq!(process.finish().unwrap().status.success(), succeeds);
        }
    }
}
