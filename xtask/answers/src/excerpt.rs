//! Short, printable views of texts that may be huge or hold anything.

use std::io::{self, Read, Seek, SeekFrom};

use common::text::visible;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Plain(String),
    Expected(String),
    Actual(String),
    /// The program was given this line, or the end of it.
    Typed(String),
}

/// The most lines shown from one place.
pub const LINES: usize = 10;
/// The most bytes shown of one line.
pub const WIDTH: usize = 160;
/// The most bytes read from one place.
const WINDOW: u64 = 8192;

/// A file or a program's output.
pub trait Text: Read + Seek {}
impl<T: Read + Seek> Text for T {}

/// All of a short text, or the two ends of a long one.
pub fn ends(text: &mut dyn Text) -> io::Result<Vec<String>> {
    let bytes = head_and_tail(text)?;
    let all: Vec<_> = lines(&bytes).collect();
    let (head, rest) = all.split_at(LINES.min(all.len()));
    let tail = &rest[rest.len().saturating_sub(LINES)..];

    let mut shown: Vec<_> = head.iter().copied().map(shortened).collect();
    let length = length(text)?;
    if tail.len() < rest.len() || length > 2 * WINDOW {
        shown.push(format!("… cut short: {length} bytes in all"));
    }
    shown.extend(tail.iter().copied().map(shortened));
    Ok(shown)
}

/// With only `count` lines from each end, if there are many.
pub fn cut_short(mut lines: Vec<Line>, count: usize) -> Vec<Line> {
    let total = lines.len();
    if total > 2 * count {
        let gap = Line::Plain(format!("… cut short: {total} lines in all"));
        lines.splice(count..total - count, [gap]);
    }
    lines
}

/// Whether `ends` would show all of it.
pub fn fits(text: &mut dyn Text) -> io::Result<bool> {
    let bytes = head_and_tail(text)?;
    Ok(lines(&bytes).count() <= 2 * LINES && lines(&bytes).all(|line| line.len() <= WIDTH))
}

/// The text, with `…` for the middle of a long one.
pub fn head_and_tail(text: &mut dyn Text) -> io::Result<Vec<u8>> {
    let length = length(text)?;
    if length <= 2 * WINDOW {
        return read(text, 0, length);
    }
    Ok([read(text, 0, WINDOW)?, "…".into(), read(text, length - WINDOW, WINDOW)?].concat())
}

/// All of a text of at most `most` bytes.
pub fn whole(text: &mut dyn Text, most: u64) -> io::Result<Option<String>> {
    let bytes = read(text, 0, most + 1)?;
    Ok((bytes.len() as u64 <= most).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

pub fn length(text: &mut dyn Text) -> io::Result<u64> {
    text.seek(SeekFrom::End(0))
}

pub fn read(text: &mut dyn Text, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    text.seek(SeekFrom::Start(start))?;
    text.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Each with its line break.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// The part of a line from about `start` on that fits the width. A space at the
/// line's end shows as a dot.
pub fn clipped(line: &[u8], start: usize) -> String {
    let line = without_break(line);
    let (start, end) = (boundary(line, start), boundary(line, start + WIDTH));
    let text = if start > 0 { "…" } else { "" }.to_string() + &visible(&line[start..end]);
    if end < line.len() {
        return text + "…";
    }
    let trimmed = text.trim_end_matches(' ');
    trimmed.to_string() + &"·".repeat(text.len() - trimmed.len())
}

/// A line of a compiler's, whose tabs only indent.
pub fn of_a_message(line: &str) -> String {
    clipped(line.replace('\t', "    ").trim_end().as_bytes(), 0)
}

/// A long line keeps both its ends, since an answer often follows many prompts.
pub fn shortened(line: &[u8]) -> String {
    let line = without_break(line);
    if line.len() <= WIDTH {
        return clipped(line, 0);
    }
    visible(&line[..boundary(line, WIDTH / 2)]) + &clipped(line, line.len() - WIDTH / 2)
}

fn without_break(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line)
}

/// The start of the character that holds the byte at `index`.
fn boundary(line: &[u8], index: usize) -> usize {
    let index = index.min(line.len());
    let is_a_start =
        |&index: &usize| line.get(index).is_none_or(|byte| byte & 0b1100_0000 != 0b1000_0000);
    (index.saturating_sub(3)..=index).rfind(is_a_start).unwrap_or(index)
}

#[cfg(test)]
pub mod tests {
    use std::io::Cursor;

    use super::*;

    pub fn numbers(last: u32) -> String {
        (1..=last).map(|number| number.to_string() + "\n").collect()
    }

    #[test]
    fn a_long_text_shows_its_two_ends() {
        let shown = |last| ends(&mut Cursor::new(numbers(last))).unwrap();
        assert_eq!(shown(20).join("\n") + "\n", numbers(20));
        assert_eq!(shown(21)[9..12], ["10", "… cut short: 54 bytes in all", "12"]);
        assert_eq!(shown(9000)[9..12], ["10", "… cut short: 43893 bytes in all", "8991"]);
        assert_eq!(
            [20, 21].map(|last| fits(&mut Cursor::new(numbers(last))).unwrap()),
            [true, false]
        );
    }

    #[test]
    fn a_long_line_shows_its_two_ends_in_whole_characters() {
        let mut line = Cursor::new(format!("a{}z\n", "é".repeat(50_000)));
        let shown = format!("a{}…{}z", "é".repeat(39), "é".repeat(40));
        assert_eq!(ends(&mut line).unwrap(), [&shown, "… cut short: 100003 bytes in all"]);
        assert!(!fits(&mut line).unwrap());
    }
}
