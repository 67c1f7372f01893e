//! A program's stdin in a conversation.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::windows::io::OwnedHandle;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// Dropping it ends the input.
pub struct Feed {
    texts: Sender<String>,
    /// A message for each text that the program has read.
    receipts: Receiver<()>,
    unread: usize,
}

impl Feed {
    pub fn new() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        let mut writer = File::from(OwnedHandle::from(writer));
        let (texts, queue) = mpsc::channel::<String>();
        let (receipt, receipts) = mpsc::channel();
        thread::spawn(move || {
            for text in queue {
                // Flushing a pipe waits until the other end has read everything.
                if writer.write_all(text.as_bytes()).and_then(|()| writer.sync_all()).is_ok() {
                    let _ = receipt.send(());
                }
            }
        });
        Ok((Self { texts, receipts, unread: 0 }, reader))
    }

    pub fn give(&mut self, text: &str) {
        self.unread += usize::from(self.texts.send(text.to_string()).is_ok());
    }

    /// Whether the program has read all that it was given.
    #[expect(clippy::unnecessary_wraps, reason = "it mirrors the one for Unix")]
    pub fn is_used(&mut self) -> io::Result<bool> {
        self.unread -= self.receipts.try_iter().count();
        Ok(self.unread == 0)
    }
}
