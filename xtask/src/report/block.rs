//! One miss in full: what happened, the evidence, and the help.

use super::wording;
use crate::terminal::{Colour, Style, visible};
use judge::check::verdict::{Evidence, Line, Miss, Row, Stream, Subject, Verdict};

pub struct Block<'a> {
    pub subject: String,
    pub miss: &'a Miss,
    /// What to call the expected answer and the one given.
    pub sides: [&'static str; 2],
    pub rerun: Option<String>,
}

impl<'a> Block<'a> {
    pub fn of(problem: &str, row: &Row, miss: &'a Miss) -> Self {
        let subject = match row.subject {
            Subject::Compiling => problem.to_string(),
            Subject::Sample | Subject::Case => format!("{problem}/{}", row.name),
            Subject::Requirement | Subject::Extension => format!("{problem}, \"{}\"", row.name),
        };
        Self { subject, miss, sides: ["expected", "stdout"], rerun: None }
    }

    pub fn write(&self, style: Style) -> String {
        let Self { subject, miss, rerun, .. } = self;
        let mut lines = vec![format!(
            "{} {}: {}",
            painted(miss.verdict(), style),
            visible(subject),
            wording::reason(miss)
        )];
        let help = |label: &str, text: Option<String>| {
            text.map(|text| format!("  {} {text}", style.paint(Colour::Yellow, label)))
        };
        // The cause comes first, since a long trace would push it off a screen.
        lines.extend(help("note:", miss.remark.as_deref().map(wording::one_line)));
        lines.extend(help("cause:", miss.cause.as_ref().map(wording::cause)));
        lines.extend(miss.evidence.iter().flat_map(|evidence| self.evidence(evidence, style)));
        lines.extend(help("hint:", miss.hint.as_deref().map(wording::one_line)));
        lines.extend(rerun.as_ref().map(|rerun| format!("  rerun: {rerun}")));
        lines.join("\n") + "\n"
    }

    fn evidence(&self, evidence: &Evidence, style: Style) -> Vec<String> {
        let (heading, lines) = match evidence {
            Evidence::Input(lines) => ("input", lines),
            Evidence::Answers(lines) => {
                return vec![format!("  answers given: {}", lines.join(" ⏎ "))];
            }
            Evidence::Expected(lines) => (self.sides[0], lines),
            Evidence::Printed(Stream::Stdout, lines) => (self.sides[1], lines),
            Evidence::Printed(Stream::Stderr, lines) => ("stderr", lines),
            Evidence::Compiler(lines) => ("the compiler says", lines),
            Evidence::Diff(stream, lines) => {
                let heading = format!("  {} (- expected, + actual):", wording::stream(*stream));
                return [heading]
                    .into_iter()
                    .chain(lines.iter().map(|line| marked(line, style)))
                    .collect();
            }
        };
        let heading = format!("  {heading}:{}", if lines.is_empty() { " (empty)" } else { "" });
        [heading].into_iter().chain(lines.iter().map(|line| indented(line))).collect()
    }
}

/// Padded so that a column of verdicts lines up.
pub fn painted(verdict: Verdict, style: Style) -> String {
    let colour = if verdict == Verdict::Accepted { Colour::Green } else { Colour::Red };
    style.paint(colour, &format!("{verdict:<3}"))
}

fn marked(line: &Line, style: Style) -> String {
    match line {
        Line::Plain(text) => indented(text),
        Line::Expected(text) => style.paint(Colour::Green, format!("  - {text}").trim_end()),
        Line::Actual(text) => style.paint(Colour::Red, format!("  + {text}").trim_end()),
    }
}

fn indented(line: &str) -> String {
    format!("    {line}").trim_end().to_string()
}
