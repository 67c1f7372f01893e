//! Turns bytes into tidy lines.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Take};

use crate::Error;

const MAX_BYTES: u64 = 16 * 1024 * 1024;

/// Trimmed lines of plain text, ended by LF, CRLF or CR, up to 16 MiB in all.
pub struct Lines {
    source: Take<BufReader<Box<dyn Read>>>,
    /// Lines that have been read but not yet handed out.
    waiting: VecDeque<Vec<u8>>,
    /// A terminal would let us read on after Ctrl-D.
    has_ended: bool,
    was_utf8: bool,
    pub(crate) count: usize,
}

impl Lines {
    /// The lines of `source`.
    pub fn new(source: impl Read + 'static) -> Self {
        let source: Box<dyn Read> = Box::new(source);
        Self {
            source: BufReader::new(source).take(MAX_BYTES + 1),
            waiting: VecDeque::new(),
            has_ended: false,
            was_utf8: true,
            count: 0,
        }
    }

    /// The next line, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<String>, Error> {
        if self.waiting.is_empty() && !self.has_ended {
            self.read_to_line_feed()?;
        }
        let Some(bytes) = self.waiting.pop_front() else {
            return Ok(None);
        };
        self.count += 1;
        let line = String::from_utf8(bytes).map(|text| tidy(&text));
        self.was_utf8 = line.is_ok();
        match line {
            Ok(line) if !line.contains(char::is_control) => Ok(Some(line)),
            _ => Err(Error::NotText(self.count)),
        }
    }

    /// Whether the last line was UTF-8. If so, a `NotText` was for a control code.
    pub fn was_utf8(&self) -> bool {
        self.was_utf8
    }

    /// An error in place of the next line.
    pub fn error(&self, expected: &str, found: &str) -> Error {
        Error::Input(self.count + 1, format!("expected {expected}, found {found}"))
    }

    fn read_to_line_feed(&mut self) -> Result<(), Error> {
        let mut bytes = Vec::new();
        self.source.read_until(b'\n', &mut bytes)?;
        if self.source.limit() == 0 {
            return Err(self.error("at most 16 MiB of input", "more"));
        }
        self.has_ended = !bytes.ends_with(b"\n");
        if !bytes.is_empty() {
            let text = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
            let text = text.strip_suffix(b"\r").unwrap_or(text);
            self.waiting.extend(text.split(|&byte| byte == b'\r').map(<[u8]>::to_vec));
        }
        Ok(())
    }
}

/// `text` without the spaces around it, and without what a paste hides in it.
fn tidy(text: &str) -> String {
    let mut text = text.replace('\t', " ");
    text.retain(|symbol| !is_invisible(symbol));
    // Some scripts spell with joiners, but ASCII does not.
    if text.chars().all(|symbol| symbol.is_ascii() || is_joiner(symbol)) {
        text.retain(|symbol| !is_joiner(symbol));
    }
    text.trim().to_string()
}

/// A soft hyphen, zero-width space, direction mark or byte-order mark.
fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

fn is_joiner(symbol: char) -> bool {
    matches!(symbol, '\u{200c}' | '\u{200d}')
}
