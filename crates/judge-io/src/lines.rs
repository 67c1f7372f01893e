use std::io::{BufReader, Bytes, Read};
use std::iter::Fuse;

use crate::Error;

const MAX_BYTES: usize = 16 * 1024 * 1024;

/// Trimmed lines of plain text, ended by LF, CRLF or CR, up to 16 MiB in all.
pub struct Lines {
    bytes: Fuse<Bytes<BufReader<Box<dyn Read>>>>,
    last_byte: u8,
    bytes_read: usize,
    pub(crate) count: usize,
}

impl Lines {
    /// The lines of `source`.
    pub fn new(source: impl Read + 'static) -> Self {
        let source: Box<dyn Read> = Box::new(source);
        Self { bytes: BufReader::new(source).bytes().fuse(), last_byte: 0, bytes_read: 0, count: 0 }
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<String>, Error> {
        let mut line = Vec::with_capacity(64);
        for byte in &mut self.bytes {
            let previous = std::mem::replace(&mut self.last_byte, byte?);
            self.bytes_read += 1;
            if self.bytes_read > MAX_BYTES {
                return Err(self.error("at most 16 MiB of input", "more"));
            }
            match self.last_byte {
                b'\n' if previous == b'\r' => {}
                b'\n' | b'\r' => return self.decode(&line).map(Some),
                b'\t' => line.push(b' '),
                byte => line.push(byte),
            }
        }
        (!line.is_empty()).then(|| self.decode(&line)).transpose()
    }

    /// An error in place of the next line.
    pub fn error(&self, expected: &str, found: &str) -> Error {
        Error::Input(self.count + 1, format!("expected {expected}, found {found}"))
    }

    fn decode(&mut self, line: &[u8]) -> Result<String, Error> {
        self.count += 1;
        match std::str::from_utf8(line).map(|text| text.trim_start_matches('\u{feff}').trim()) {
            Ok(text) if !text.contains(char::is_control) => Ok(text.to_string()),
            _ => Err(Error::NotText(self.count)),
        }
    }
}
