//! Gives a program its input as an online judge would, however the file was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use answers::BYTE_ORDER_MARK;
use anyhow::Result;

/// In a conversation, the middle of an input with more lines than this goes in one piece.
const MOST_TURNS: usize = 200;

/// The file with LF at the end of every line, and no byte-order mark.
pub fn tidied(path: &Path) -> Result<File> {
    let source = fs_err::File::open(path)?;
    Ok(scratch(|file| tidy(source, file))?)
}

/// The answers to give for this input.
pub fn lines(input: &str) -> Vec<String> {
    let mut lines: Vec<_> = input.lines().map(String::from).collect();
    if lines.len() > MOST_TURNS {
        let middle = MOST_TURNS - 2..lines.len() - 1;
        let joined = lines[middle.clone()].join("\n");
        lines.splice(middle, [joined]);
    }
    lines
}

/// A file that holds what `source` gives.
pub fn of(mut source: impl Read) -> io::Result<File> {
    scratch(|file| io::copy(&mut source, file).map(drop))
}

pub fn tidy(source: impl Read, destination: impl Write) -> io::Result<()> {
    let mut source = BufReader::new(source);
    let mut destination = BufWriter::new(destination);
    if source.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        source.consume(BYTE_ORDER_MARK.len());
    }
    let mut previous = b'\n';
    for byte in source.bytes() {
        let byte = byte?;
        match (previous, byte) {
            (b'\r', b'\n') => {}
            (_, b'\r') => destination.write_all(b"\n")?,
            _ => destination.write_all(&[byte])?,
        }
        previous = byte;
    }
    if !matches!(previous, b'\n' | b'\r') {
        destination.write_all(b"\n")?;
    }
    destination.flush()
}

fn scratch(write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let mut file = runner::scratch_file()?;
    write(&mut file)?;
    file.rewind()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_the_mark_change() {
        let tidied = |text: &str| {
            let mut bytes = Vec::new();
            tidy(text.as_bytes(), &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        for text in ["a b \n\nc\n", "\u{feff}a b \r\n\r\nc", "a b \r\rc\r"] {
            assert_eq!(tidied(text), "a b \n\nc\n");
        }
        assert_eq!(tidied(""), "");
    }
}
