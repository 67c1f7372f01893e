//! Single keys from a terminal.

use std::io::{self, stdin};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

/// Ctrl-D, which also stands for a terminal that has gone.
const END: char = '\u{4}';

/// Dropping it leaves the terminal as it was.
pub struct Keyboard {
    before: Termios,
}

impl Keyboard {
    pub fn new() -> io::Result<Self> {
        Ok(Self { before: tcgetattr(stdin())? })
    }

    /// The next key, if one is pressed in time. An arrow or function key is none.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<char>> {
        // Asked every time, since a shell undoes it at Ctrl-Z.
        if tcgetattr(stdin())?.local_modes.contains(LocalModes::ICANON) {
            let mut by_key = self.before.clone();
            by_key.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
            by_key.special_codes[SpecialCodeIndex::VMIN] = 1;
            tcsetattr(stdin(), OptionalActions::Now, &by_key)?;
        }
        let patience = Timespec::try_from(patience).ok();
        match poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], patience.as_ref()) {
            Ok(0) | Err(Errno::INTR) => return Ok(None),
            polled => polled?,
        };
        let mut byte = [0];
        Ok(match (rustix::io::read(stdin(), &mut byte)?, byte) {
            (0, _) => Some(END),
            (_, [0x1b]) => {
                rustix::termios::tcflush(stdin(), rustix::termios::QueueSelector::IFlush)?;
                None
            }
            (_, [byte]) => Some(char::from(byte)),
        })
    }

    /// Gives the terminal its own ways back until the next key is asked for, and
    /// forgets what was typed ahead.
    pub fn release(&mut self) {
        let _ = tcsetattr(stdin(), OptionalActions::Flush, &self.before);
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.release();
    }
}
