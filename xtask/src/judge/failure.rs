//! Verdicts, and the report that explains a bad one.

use std::fmt::{self, Write};
use std::io;

use crate::judge::excerpt::{self, Line, Text};
use crate::terminal::{Colour, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
    MemoryLimit,
}

pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// Each with its heading.
    pub evidence: Vec<(String, Vec<Line>)>,
}

impl Failure {
    /// Puts the input before the evidence.
    pub fn show_input(&mut self, input: &mut dyn Text) -> io::Result<()> {
        self.evidence.insert(0, ("input".to_string(), excerpt::ends(input)?));
        Ok(())
    }

    pub fn show(&mut self, heading: &str, text: &mut dyn Text) -> io::Result<()> {
        self.evidence.push((heading.to_string(), excerpt::ends(text)?));
        Ok(())
    }

    /// Shows a stream, unless it is empty or a diff of it is there already.
    pub fn show_if_any(&mut self, stream: &str, text: &mut dyn Text) -> io::Result<()> {
        let has_diff = self.evidence.iter().any(|(heading, _)| heading.starts_with(stream));
        if has_diff || text.seek(io::SeekFrom::End(0))? == 0 {
            return Ok(());
        }
        self.show(stream, text)
    }

    /// The whole report, for a failure on `subject` that the command `rerun` repeats.
    pub fn report(&self, subject: &str, rerun: &str, style: Style) -> String {
        let mut report = format!("{} {subject}: {}\n", self.verdict.painted(style), self.reason);
        for (heading, lines) in &self.evidence {
            let _ =
                writeln!(report, "  {heading}:{}", if lines.is_empty() { " (empty)" } else { "" });
            for line in lines {
                let line = match line {
                    Line::Plain(text) => format!("  {text}"),
                    Line::Expected(text) => style.paint(Colour::Green, &format!("- {text}")),
                    Line::Actual(text) => style.paint(Colour::Red, &format!("+ {text}")),
                };
                let _ = writeln!(report, "{}", format!("  {line}").trim_end());
            }
        }
        report + "  rerun: " + rerun + "\n"
    }
}

impl Verdict {
    /// Padded so that a column of verdicts lines up.
    pub fn painted(self, style: Style) -> String {
        let colour = if self == Self::Accepted { Colour::Green } else { Colour::Red };
        style.paint(colour, &format!("{self:<3}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::OutputLimit => "OLE",
            Self::MemoryLimit => "MLE",
        })
    }
}
