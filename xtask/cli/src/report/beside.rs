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
    /// If the two do not fit side by side, ours comes first and the learner's below it.
    pub fn lines(&self, columns: usize) -> Vec<String> {
        let [left, right] = [("Yours", &self.theirs), ("Ours, in Rust: plain.rs", &self.ours)].map(
            |(heading, source)| {
                let code = source.lines().map(|line| visible(line.replace('\t', "    ")));
                [heading.into(), String::new()].into_iter().chain(code).collect::<Vec<_>>()
            },
        );
        let [left_width, right_width] = [&left, &right]
            .map(|side| side.iter().map(|it| measure_text_width(it)).max().unwrap_or(0));
        let mut lines = vec![self.idea.clone(), String::new()];
        if left_width + measure_text_width(RULE) + right_width > columns {
            lines.extend([right, vec![String::new()], left].concat());
        } else {
            for index in 0..left.len().max(right.len()) {
                let [left, right] =
                    [&left, &right].map(|side| side.get(index).map_or("", String::as_str));
                lines.push(format!(
                    "{}{RULE}{right}",
                    pad_str(left, left_width, Alignment::Left, None)
                ));
            }
        }
        wrap(&lines.join("\n"), columns)
    }
}
