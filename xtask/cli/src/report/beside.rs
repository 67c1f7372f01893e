//! The learner's solution beside ours, once the problem is solved.

use common::text::visible;
use console::{Alignment, measure_text_width, pad_str};

use super::wrap::wrap;

const RULE: &str = " │ ";

#[derive(Clone)]
pub struct Beside {
    /// The idea of ours, in words.
    pub idea: String,
    pub theirs: String,
    pub ours: String,
}

impl Beside {
    pub fn lines(&self, columns: usize) -> Vec<String> {
        let room = columns.saturating_sub(measure_text_width(RULE));
        let widest = self.theirs.lines().map(measure_text_width).max().unwrap_or(0);
        let left_width = widest.max("Yours".len()).min(room * 45 / 100);
        let left = folded("Yours", &self.theirs, left_width);
        let right = folded("Ours, in Rust: plain.rs", &self.ours, room - left_width);
        let row = |index: usize| {
            let [left, right] =
                [&left, &right].map(|side| side.get(index).map_or("", String::as_str));
            format!("{}{RULE}{right}", pad_str(left, left_width, Alignment::Left, None))
        };
        let mut lines = wrap(&self.idea, columns);
        lines.push(String::new());
        lines.extend((0..left.len().max(right.len())).map(row));
        lines
    }
}

fn folded(heading: &str, source: &str, width: usize) -> Vec<String> {
    let lines: Vec<_> = source.lines().map(|line| visible(line.replace('\t', "    "))).collect();
    wrap(&format!("{heading}\n\n{}", lines.join("\n")), width.max(1))
}
