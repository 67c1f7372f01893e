//! One miss in full: what happened, the evidence, and the help.

use answers::Line;
use common::text::visible;

use super::{Voice, wording};
use crate::style::{Colour, Style};
use crate::verdict::{Cause, Evidence, Miss, Row, Stream, Subject, Verdict};

/// For a sample that has no hint of its own.
const SAMPLE_HINT: &str = "This is an example from the statement. Work it out by hand, then follow your program line by line to see where the two part.";

pub struct Block<'a> {
    pub subject: String,
    pub miss: &'a Miss,
    pub is_a_sample: bool,
    /// What to call the expected answer and the one given.
    pub sides: [&'static str; 2],
    pub voice: Voice,
    pub rerun: Option<String>,
}

impl<'a> Block<'a> {
    pub fn of(problem: &str, row: &Row, miss: &'a Miss, voice: Voice) -> Self {
        let subject = match row.subject {
            Subject::Compiling => problem.to_string(),
            Subject::Sample | Subject::Case => format!("{problem}/{}", row.name),
            Subject::Requirement | Subject::Extension => format!("{problem}, \"{}\"", row.name),
        };
        let sides =
            ["expected", if voice == Voice::Learner { "your program printed" } else { "stdout" }];
        let is_a_sample = row.subject == Subject::Sample;
        Self { subject, miss, is_a_sample, sides, voice, rerun: None }
    }

    pub fn write(&self, style: Style) -> String {
        let Self { subject, miss, rerun, voice, .. } = self;
        let verdict = painted(miss.verdict(), *voice, style);
        let reason = wording::reason(miss);
        let mut lines = vec![match voice {
            Voice::Judge => format!("{verdict} {}: {reason}", visible(subject)),
            Voice::Learner => format!(
                "{verdict} on {}: {}",
                visible(subject),
                reason.replace("stdout first", "the output first")
            ),
        }];
        let help = |label: &str, text: Option<String>| {
            text.map(|text| format!("  {} {text}", style.paint(Colour::Yellow, label)))
        };
        // The cause comes first, since a long trace would push it off a screen.
        lines.extend(help("note:", miss.remark.as_deref().map(wording::one_line)));
        let cause = miss.cause.as_ref().map(|cause| match cause {
            // Its second line quotes the source.
            Cause::Advice(advice) => {
                advice.trim().lines().map(visible).collect::<Vec<_>>().join("\n  ")
            }
            cause => wording::cause(cause, *voice),
        });
        lines.extend(help("cause:", cause));
        // A learner's screen is small, and a known cause says more than a hint.
        let has_a_cause = miss.cause.as_ref().is_some_and(|it| !it.is_only_what_was_seen());
        let usual = Some(SAMPLE_HINT).filter(|_| self.is_a_sample && miss.cause.is_none());
        let hint = match voice {
            Voice::Judge => miss.hint.as_deref(),
            Voice::Learner => miss.hint.as_deref().or(usual).filter(|_| !has_a_cause),
        };
        let mut hint = help("hint:", hint.map(wording::one_line));
        if *voice == Voice::Learner {
            lines.extend(hint.take());
        }
        let (warnings, rest): (Vec<_>, Vec<_>) =
            miss.evidence.iter().partition(|it| matches!(it, Evidence::Warnings(_)));
        let mut has_shown_a_conversation = false;
        for evidence in warnings.into_iter().chain(rest) {
            let mut shown = self.evidence(evidence, style);
            if let Evidence::Transcript(_) = evidence {
                if has_shown_a_conversation {
                    shown[0] = "  the second conversation:".into();
                }
                has_shown_a_conversation = true;
            }
            lines.extend(shown);
        }
        lines.extend(hint);
        lines.extend(rerun.as_ref().map(|rerun| format!("  rerun: {rerun}")));
        lines.join("\n") + "\n"
    }

    fn evidence(&self, evidence: &Evidence, style: Style) -> Vec<String> {
        let plain = |lines: &[String]| lines.iter().map(|line| indented(line)).collect::<Vec<_>>();
        let marked = |lines: &[Line]| lines.iter().map(|line| marked(line, style)).collect();
        let is_for_a_learner = self.voice == Voice::Learner;
        let (heading, lines) = match evidence {
            Evidence::Input(lines) => ("input", plain(lines)),
            Evidence::Expected(lines) => (self.sides[0], plain(lines)),
            Evidence::Printed(Stream::Stdout, lines) => (self.sides[1], plain(lines)),
            Evidence::Printed(Stream::Stderr, lines) => {
                (if is_for_a_learner { "its error messages" } else { "stderr" }, plain(lines))
            }
            Evidence::Compiler(lines) => ("the compiler says", plain(lines)),
            Evidence::Warnings(lines) => {
                ("the compiler warned, which may explain it", plain(lines))
            }
            Evidence::Transcript(lines) => {
                ("the conversation (> marks a line that ends in our answer)", marked(lines))
            }
            Evidence::Exchange(lines) => {
                ("the exchange, played again (> marks what the interactor said)", marked(lines))
            }
            Evidence::Diff(_, lines) if is_for_a_learner => {
                ("output (- expected, + yours)", marked(lines))
            }
            Evidence::Diff(Stream::Stdout, lines) => {
                ("stdout (- expected, + actual)", marked(lines))
            }
            Evidence::Diff(Stream::Stderr, lines) => {
                ("stderr (- expected, + actual)", marked(lines))
            }
        };
        [vec![format!("  {heading}:{}", if lines.is_empty() { " (empty)" } else { "" })], lines]
            .concat()
    }
}

/// For a judge's reader it is padded, so that a column of verdicts lines up.
pub fn painted(verdict: Verdict, voice: Voice, style: Style) -> String {
    let colour = if verdict == Verdict::Accepted { Colour::Green } else { Colour::Red };
    let words = if voice == Voice::Learner {
        wording::verdict(verdict).to_string()
    } else {
        format!("{verdict:<3}")
    };
    style.paint(colour, &words)
}

fn marked(line: &Line, style: Style) -> String {
    match line {
        Line::Plain(text) => indented(text),
        Line::Typed(text) => format!("  > {text}").trim_end().to_string(),
        Line::Expected(text) => style.paint(Colour::Green, format!("  - {text}").trim_end()),
        Line::Actual(text) => style.paint(Colour::Red, format!("  + {text}").trim_end()),
    }
}

fn indented(line: &str) -> String {
    format!("    {line}").trim_end().to_string()
}
