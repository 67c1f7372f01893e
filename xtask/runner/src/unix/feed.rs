//! A program's stdin in a conversation.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};

/// Dropping it ends the input.
pub struct Feed {
    writer: PipeWriter,
    /// Kept to ask how much is unread, and so that writing never fails.
    reader: PipeReader,
    /// What did not fit into the pipe.
    unsent: VecDeque<u8>,
    pub(super) inode: u64,
}

impl Feed {
    pub fn new() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        let inode = rustix::fs::fstat(&reader)?.st_ino;
        let theirs = reader.try_clone()?;
        Ok((Self { writer, reader, unsent: VecDeque::new(), inode }, theirs))
    }

    pub fn give(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
        let _ = self.send();
    }

    /// Whether the program has read all that it was given.
    pub fn is_used(&mut self) -> io::Result<bool> {
        self.send()?;
        Ok(self.unsent.is_empty() && rustix::io::ioctl_fionread(&self.reader)? == 0)
    }

    fn send(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.writer.write(self.unsent.as_slices().0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                written => drop(self.unsent.drain(..written?)),
            }
        }
        Ok(())
    }
}
