//! The lines around a difference, with only those marked that the rule rejects.

use std::io;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::compare::{Comparison, Difference, Place, Rule};
use crate::excerpt::{self, LINES, Line, Text, WIDTH, clipped};

/// The most bytes read from one place.
const WINDOW: u64 = 64 * 1024;
/// How much is shown before a difference: whole lines, or bytes of a long line.
const LINES_BEFORE: usize = 2;
const BYTES_BEFORE: usize = 40;

/// One output from the line of the difference on.
struct Window {
    lines: Vec<Vec<u8>>,
    /// Where in the first line the difference is.
    column: usize,
    is_cut: bool,
}

pub fn lines(
    comparison: Comparison,
    expected: &mut dyn Text,
    actual: &mut dyn Text,
    at: &Difference,
) -> io::Result<Vec<Line>> {
    let old = Window::at(comparison.rule, expected, at.expected)?;
    let new = Window::at(comparison.rule, actual, at.actual)?;
    let mut shown = context(expected, at.expected)?;

    // Lines that the rule lets pass for each other get the same number.
    let number = |line: &Vec<u8>| {
        old.lines.iter().position(|other| comparison.difference(other, line).is_none())
    };
    let [old_numbers, new_numbers] =
        [&old, &new].map(|side| side.lines.iter().map(number).collect::<Vec<_>>());
    let mut steps = capture_diff_slices(Algorithm::Myers, &old_numbers, &new_numbers);
    // A last change after others may only be where the two windows happen to end.
    let is_cut = old.is_cut || new.is_cut;
    if is_cut && steps.iter().filter(|step| step.tag() != DiffTag::Equal).count() > 1 {
        steps.pop_if(|last| last.tag() != DiffTag::Equal);
    }

    for (tag, olds, news) in steps.iter().map(similar::DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            shown.extend(old.lines[olds].iter().map(|line| Line::Plain(clipped(line, 0))));
            continue;
        }
        // Each changed line is cut where it differs from its opposite number.
        let columns = |step: usize| match (olds.start + step, news.start + step) {
            (0, 0) => (old.column, new.column),
            (left, right) => (old.lines.get(left).zip(new.lines.get(right)))
                .and_then(|(left, right)| comparison.difference(left, right))
                .map_or((0, 0), |at| (index(at.expected.offset), index(at.actual.offset))),
        };
        let rule = comparison.rule;
        shown.extend(
            olds.clone()
                .zip(0..)
                .map(|(line, step)| Line::Expected(old.show(rule, line, columns(step).0))),
        );
        shown.extend(
            news.clone()
                .zip(0..)
                .map(|(line, step)| Line::Actual(new.show(rule, line, columns(step).1))),
        );
    }
    if is_cut {
        shown.push(Line::Plain("… cut short".to_string()));
    }
    Ok(shown)
}

impl Window {
    fn at(rule: Rule, text: &mut dyn Text, place: Place) -> io::Result<Self> {
        let start = place.line_start.max(place.offset.saturating_sub(WINDOW / 2));
        let bytes = excerpt::read(text, start, WINDOW)?;
        // Where line breaks are free, the later lines of the two need not match up.
        let count = if rule == Rule::Kattis { 1 } else { LINES };
        let mut all = excerpt::lines(&bytes)
            .filter(|line| rule == Rule::Exact || !line.trim_ascii().is_empty());
        let lines = all.by_ref().take(count).map(<[u8]>::to_vec).collect();
        let is_cut = all.next().is_some() || start + WINDOW < excerpt::length(text)?;
        Ok(Self { lines, column: index(place.offset - start), is_cut })
    }

    fn show(&self, rule: Rule, line: usize, column: usize) -> String {
        let line = &self.lines[line];
        let start =
            if line.len() > WIDTH && column > 2 * BYTES_BEFORE { column - BYTES_BEFORE } else { 0 };
        let lacks_a_break = rule == Rule::Exact && !line.ends_with(b"\n") && !self.is_cut;
        clipped(line, start) + if lacks_a_break { " (no line break at the end)" } else { "" }
    }
}

/// The lines just before `place`.
fn context(text: &mut dyn Text, place: Place) -> io::Result<Vec<Line>> {
    if place.lines_before == 0 {
        return Ok(Vec::new());
    }
    let from = place.line_start.saturating_sub(WINDOW);
    let bytes = excerpt::read(text, from, place.line_start - from)?;
    let before: Vec<_> = excerpt::lines(&bytes).collect();
    let last = &before[before.len().saturating_sub(LINES_BEFORE)..];
    Ok(last.iter().map(|line| Line::Plain(clipped(line, 0))).collect())
}

fn index(offset: u64) -> usize {
    usize::try_from(offset).expect("it lies within a window")
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;
    use crate::compare::Tolerance;
    use crate::excerpt::tests::numbers;

    fn under(comparison: Comparison, expected: &str, actual: &str) -> Option<Vec<String>> {
        let at = comparison.difference(expected.as_bytes(), actual.as_bytes())?;
        let mark = |line| match line {
            Line::Plain(text) | Line::Typed(text) => text,
            Line::Expected(text) => format!("-{text}"),
            Line::Actual(text) => format!("+{text}"),
        };
        let shown = lines(comparison, &mut Cursor::new(expected), &mut Cursor::new(actual), &at);
        Some(shown.unwrap().into_iter().map(mark).collect())
    }

    fn diffed(rule: Rule, expected: &str, actual: &str) -> Vec<String> {
        under(Comparison::new(rule, None), expected, actual).unwrap()
    }

    #[test]
    fn invisible_differences_show() {
        assert_eq!(diffed(Rule::Exact, "a\n", "a  \n"), ["-a", "+a··"]);
        assert_eq!(diffed(Rule::Exact, "a b\r\n", "a\tb\n"), ["-a b", r"+a\tb"]);
        assert_eq!(diffed(Rule::Exact, "a\n", "a"), ["-a", "+a (no line break at the end)"]);
    }

    #[test]
    fn what_the_rule_accepts_is_not_marked() {
        assert_eq!(diffed(Rule::Dmoj, "a\nb c\nd\n", "x\n\nb  c \nd"), ["-a", "+x", "b c", "d"]);
        assert_eq!(diffed(Rule::Kattis, "a\nb c\n", "x\nB\nc\n"), ["-a", "+x", "… cut short"]);
        let within = Comparison::new(Rule::Dmoj, Tolerance::try_from(0.01).ok());
        assert_eq!(under(within, "1\n2.50\n", "3\n2.5\n").unwrap(), ["-1", "+3", "2.50"]);
    }

    #[test]
    fn a_late_difference_is_shown_with_its_surroundings() {
        let lines = diffed(Rule::Exact, &numbers(9000), &numbers(9000).replace("\n5000\n", "\n"));
        assert_eq!(lines[..4], ["4998", "4999", "-5000", "5001"]);
        assert_eq!(lines[lines.len() - 2..], ["5009", "… cut short"]);
    }

    #[test]
    fn each_long_line_is_cut_where_it_differs() {
        for length in [170, 5000, 100_000] {
            let long = "x".repeat(length);
            let lines = diffed(Rule::Dmoj, &format!("{long}a{long}"), &format!("   {long}b{long}"));
            let (before, after) = (&long[..40], &long[..119]);
            assert_eq!(
                lines[..2],
                [format!("-…{before}a{after}…"), format!("+…{before}b{after}…")]
            );
        }
        let long = "x".repeat(5000);
        let lines = diffed(Rule::Exact, &format!("1\n{long}a\n"), &format!("2\n{long}b\n"));
        assert!(lines[1].ends_with("xa") && lines[3].ends_with("xb"), "{lines:?}");
    }

    proptest! {
        #[test]
        fn every_difference_shows_as_a_change(
            rule in prop::sample::select(&[Rule::Exact, Rule::Dmoj][..]),
            same in "[é\n]{0,30}x{0,200}",
            left in "[ab \n]{0,30}",
            right in "[ab \n]{0,30}",
        ) {
            let comparison = Comparison::new(rule, None);
            if let Some(lines) = under(comparison, &(same.clone() + &left), &(same + &right)) {
                prop_assert!(lines.iter().any(|line| line.starts_with(['-', '+'])), "{lines:?}");
            }
        }
    }
}
