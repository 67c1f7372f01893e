//! Single keys from a terminal, without waiting for one for ever.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use console::{Key, Term};
use runner::SingleKeys;

/// Dropping it leaves the terminal as it was.
#[derive(Default)]
pub struct Keyboard {
    mode: Option<SingleKeys>,
    /// The key that a thread is waiting for. None waits once a key has come, so that
    /// the terminal can then be lent to another program.
    awaited: Option<Receiver<Key>>,
}

impl Keyboard {
    /// The next key, if one is pressed in time. A terminal that has gone gives Ctrl-C.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<Key>> {
        if self.mode.is_none() {
            self.mode = Some(SingleKeys::start()?);
        }
        let awaited = self.awaited.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || {
                sender.send(match Term::stdout().read_key_raw() {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => Key::Unknown,
                    key => key.unwrap_or(Key::CtrlC),
                })
            });
            receiver
        });
        let key = awaited.recv_timeout(patience).ok();
        self.awaited = key.is_none().then_some(awaited);
        Ok(key)
    }

    /// Gives the terminal its own ways back until the next key is asked for.
    pub fn release(&mut self) {
        self.mode = None;
    }
}
