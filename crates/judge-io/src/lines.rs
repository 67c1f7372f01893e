use std::io::{BufRead, Read, Take};

use crate::Error;

const MAX_BYTES: u64 = 16 * 1024 * 1024;

/// Trimmed lines of plain text, up to 16 MiB in all.
pub struct Lines {
    source: Take<Box<dyn BufRead>>,
    number: usize,
}

impl Lines {
    /// The lines of `source`.
    pub fn new(source: impl BufRead + 'static) -> Self {
        let source: Box<dyn BufRead> = Box::new(source);
        let source = source.take(MAX_BYTES + 1);
        Self { source, number: 0 }
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<String>, Error> {
        self.number += 1;
        let mut bytes = Vec::new();
        if self.source.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if self.source.limit() == 0 {
            let reason = "expected at most 16 MiB of input, found more";
            return Err(Error::Input(self.number, reason.to_string()));
        }
        let text = String::from_utf8(bytes).map_err(|_| Error::NotText(self.number))?;
        let unmarked = text.trim_start_matches('\u{feff}');
        let line = unmarked.trim().replace(['\t', '\r'], " ");
        if line.contains(char::is_control) {
            return Err(Error::NotText(self.number));
        }
        Ok(Some(line))
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The error for input that ended before `expected`.
    pub fn ended(&self, expected: &str) -> Error {
        let reason = format!("expected {expected}, found the end of the input");
        Error::Input(self.number, reason)
    }
}
