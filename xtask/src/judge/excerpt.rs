//! Short, printable views of texts that may be huge or hold anything.

use std::io::{self, Read, Seek, SeekFrom};

use similar::{ChangeTag, DiffTag};

use crate::judge::compare::{Difference, Place};
use crate::terminal::visible;

/// The most bytes read from one place.
const WINDOW: u64 = 4096;
/// The most lines shown from one place.
const LINES: usize = 10;
/// The most bytes shown of one line.
const WIDTH: usize = 160;
/// How much is shown before a difference: whole lines, or bytes of a long line.
const LINES_BEFORE: usize = 2;
const BYTES_BEFORE: u64 = 40;

/// A file or a program's output.
pub trait Text: Read + Seek {}
impl<T: Read + Seek> Text for T {}

pub enum Line {
    Plain(String),
    Expected(String),
    Actual(String),
}

/// All of a short text, or the two ends of a long one.
pub fn ends(text: &mut dyn Text) -> io::Result<Vec<Line>> {
    let length = text.seek(SeekFrom::End(0))?;
    let head = first_lines(read(text, 0, WINDOW)?);
    let head_end = head.len() as u64;
    let tail_start = head_end.max(length.saturating_sub(WINDOW));
    let tail = read(text, tail_start, WINDOW)?;
    // A window that does not follow on from a line's end opens with a scrap.
    let has_scrap = tail_start > head_end || !head.ends_with(b"\n");
    let tail: Vec<_> = lines(&tail).skip(has_scrap.into()).collect();
    let tail = &tail[tail.len().saturating_sub(LINES)..];

    let mut shown: Vec<_> = lines(&head).map(plain).collect();
    if head_end + (tail.concat().len() as u64) < length {
        shown.push(Line::Plain(format!("… cut short: {length} bytes in all")));
    }
    shown.extend(tail.iter().copied().map(plain));
    Ok(shown)
}

/// A diff of the lines around the first difference.
pub fn diff(
    expected: &mut dyn Text,
    actual: &mut dyn Text,
    at: &Difference,
) -> io::Result<Vec<Line>> {
    let is_far_along = at.expected.offset - at.expected.line_start > 2 * BYTES_BEFORE;
    let start = |place: Place| {
        if is_far_along { place.offset.saturating_sub(BYTES_BEFORE) } else { place.line_start }
    };
    let (old, old_is_cut) = window(expected, start(at.expected))?;
    let (new, new_is_cut) = window(actual, start(at.actual))?;

    let mut shown = Vec::new();
    if is_far_along {
        shown.push(Line::Plain(format!(
            "… from byte {} of the line",
            start(at.expected) - at.expected.line_start + 1
        )));
    } else if at.expected.lines_before > 0 {
        let from = at.expected.line_start.saturating_sub(WINDOW);
        let before = read(expected, from, at.expected.line_start - from)?;
        let before: Vec<_> = lines(&before).collect();
        shown
            .extend(before[before.len().saturating_sub(LINES_BEFORE)..].iter().copied().map(plain));
    }

    let diff = similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new);
    let mut steps = &diff[..];
    let is_cut = old_is_cut || new_is_cut;
    // A last change after others may only be where the two windows happen to end.
    if is_cut
        && let [earlier @ .., _, _] = steps
        && earlier.iter().any(|step| step.tag() != DiffTag::Equal)
    {
        steps = &steps[..steps.len() - 1];
    }
    for change in steps.iter().flat_map(|step| step.iter_changes(&old, &new)) {
        let line = change.value();
        shown.push(match change.tag() {
            ChangeTag::Equal => Line::Plain(line),
            ChangeTag::Delete => Line::Expected(line),
            ChangeTag::Insert => Line::Actual(line),
        });
    }
    if is_cut {
        shown.push(Line::Plain("… cut short".to_string()));
    }
    Ok(shown)
}

/// The printable lines from `start` on, and whether more follow them.
fn window(text: &mut dyn Text, start: u64) -> io::Result<(Vec<String>, bool)> {
    let bytes = first_lines(read(text, start, WINDOW)?);
    let is_cut = start + (bytes.len() as u64) < text.seek(SeekFrom::End(0))?;
    let show = |line: &[u8]| {
        let note = if line.ends_with(b"\n") || is_cut { "" } else { " (no line break at the end)" };
        printable(line) + note
    };
    Ok((lines(&bytes).map(show).collect(), is_cut))
}

fn plain(line: &[u8]) -> Line {
    Line::Plain(printable(line))
}

/// One line without its ending, and with a dot for each space at its end.
fn printable(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
    if line.len() > WIDTH {
        let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
        let end = (WIDTH - 3..WIDTH).rfind(|&end| !is_continuation(line[end])).unwrap_or(WIDTH);
        return visible(&line[..end]) + "…";
    }
    let text = visible(line);
    let trimmed = text.trim_end_matches(' ');
    trimmed.to_string() + &"·".repeat(text.len() - trimmed.len())
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn first_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(lines(&bytes).take(LINES).map(<[u8]>::len).sum());
    bytes
}

fn read(text: &mut dyn Text, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    text.seek(SeekFrom::Start(start))?;
    text.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;
    use crate::judge::compare::{Rule, first_difference};

    fn marked(lines: Vec<Line>) -> Vec<String> {
        let mark = |line| match line {
            Line::Plain(text) => text,
            Line::Expected(text) => format!("-{text}"),
            Line::Actual(text) => format!("+{text}"),
        };
        lines.into_iter().map(mark).collect()
    }

    fn diffed(expected: &str, actual: &str) -> Vec<String> {
        let at =
            first_difference(Rule::Exact, expected.as_bytes(), actual.as_bytes()).unwrap().unwrap();
        marked(diff(&mut Cursor::new(expected), &mut Cursor::new(actual), &at).unwrap())
    }

    fn numbers(last: u32) -> String {
        (1..=last).map(|number| number.to_string() + "\n").collect()
    }

    #[test]
    fn invisible_differences_show() {
        assert_eq!(diffed("a\n", "a  \n"), ["-a", "+a··"]);
        assert_eq!(diffed("a b\r\n", "a\tb\n"), ["-a b", r"+a\tb"]);
        assert_eq!(diffed("a\n", "a"), ["-a", "+a (no line break at the end)"]);
    }

    #[test]
    fn a_late_difference_is_shown_with_its_surroundings() {
        let lines = diffed(&numbers(9000), &numbers(9000).replace("\n5000\n", "\n"));
        assert_eq!(lines[..4], ["4998", "4999", "-5000", "5001"]);
        assert_eq!(lines[lines.len() - 2..], ["5009", "… cut short"]);
    }

    #[test]
    fn a_difference_far_along_a_line_is_shown() {
        let long = "x".repeat(100_000);
        let lines = diffed(&format!("{long}a{long}"), &format!("{long}b{long}"));
        assert_eq!(lines[0], "… from byte 99961 of the line");
        assert!(lines[1].contains("xax") && lines[2].contains("xbx"));
    }

    #[test]
    fn a_long_text_shows_its_two_ends() {
        let shown = |last| marked(ends(&mut Cursor::new(numbers(last))).unwrap());
        assert_eq!(shown(20).join("\n") + "\n", numbers(20));
        assert_eq!(shown(9000)[9..12], ["10", "… cut short: 43893 bytes in all", "8991"]);
    }

    proptest! {
        #[test]
        fn every_difference_shows_as_a_change(
            same in "[é\n]{0,30}x{0,200}",
            left in "[ab \n]{0,30}",
            right in "[ab \n]{0,30}",
        ) {
            prop_assume!(left != right);
            let lines = diffed(&(same.clone() + &left), &(same + &right));
            prop_assert!(lines.iter().any(|line| line.starts_with(['-', '+'])), "{lines:?}");
        }
    }
}
