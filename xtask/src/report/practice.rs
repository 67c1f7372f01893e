//! What `practice` says of one problem and the attempt at it.

use std::process::ExitStatus;

use anyhow::Error;

use super::stress::StressReport;
use super::{Detail, Report, markdown, wording};
use crate::catalog::problem::Problem;
use crate::catalog::statement::Statement;
use crate::submission::Author;
use crate::terminal::{Colour, Style, visible};
use judge::check::course::{Assessment, SEED, Standing};
use judge::check::verdict::{Row, Totals, Verdict};

pub const KEYS: &str =
    "s statement   r result   h hint   t try it   n next problem   l list   q quit";
pub const ALL_SOLVED: &str =
    "Every problem is solved. To go on to others, see `cargo xtask new --help`.\n";

/// How far judging has got.
pub enum Stage {
    Checking,
    Stressing,
    Done(Box<Assessment>),
    /// Through no fault of the attempt.
    Impossible(Error),
}

pub struct Lesson<'a> {
    pub problem: &'a Problem,
    pub statement: Statement,
    /// The attempt, as the learner would name it.
    pub file: String,
    pub style: Style,
}

impl Lesson<'_> {
    pub fn title(&self, standings: &[(&Problem, Standing)]) -> String {
        let solved = standings.iter().filter(|(_, standing)| *standing == Standing::Solved).count();
        let file = self.style.paint(Colour::Bold, &visible(&self.file));
        format!("Open {file} in your editor.  {solved} of {} solved", standings.len())
    }

    pub fn task(&self) -> String {
        markdown::render(&self.statement.task, self.style)
    }

    /// The hint for this press of the key, from 0. After the last they start again.
    pub fn hint(&self, press: usize) -> String {
        let hints = &self.statement.hints;
        match press.checked_rem(hints.len()) {
            Some(index) => format!(
                "Hint {} of {}: {}",
                index + 1,
                hints.len(),
                markdown::render(&hints[index], self.style)
            ),
            None => "This problem has no hints.\n".to_string(),
        }
    }

    pub fn status(&self, stage: &Stage) -> String {
        let (colour, text) = match stage {
            Stage::Checking => (Colour::Yellow, "Judging…".to_string()),
            Stage::Stressing => {
                (Colour::Yellow, "Every case passes. Trying made-up inputs…".to_string())
            }
            Stage::Impossible(_) => {
                (Colour::Red, "It could not be judged; r says why.".to_string())
            }
            Stage::Done(done) if done.standing() == Standing::Solved => {
                (Colour::Green, "Solved! Press n for the next problem.".to_string())
            }
            Stage::Done(done) => {
                let why = match done.judgement.verdict() {
                    Verdict::Accepted => "it fails on a made-up input".to_string(),
                    Verdict::CompileError => "it does not compile".to_string(),
                    _ => wording::summary(Totals::of(&done.judgement.rows)),
                };
                (Colour::Red, format!("Not yet: {why}. Save the file to try again."))
            }
        };
        self.style.paint(colour, &text)
    }

    pub fn result(&self, stage: &Stage) -> String {
        match stage {
            Stage::Checking | Stage::Stressing => String::new(),
            Stage::Impossible(error) => {
                format!("{error:#}").lines().map(|line| visible(line) + "\n").collect()
            }
            Stage::Done(assessment) => self.assessment(assessment),
        }
    }

    pub fn assessment(&self, assessment: &Assessment) -> String {
        let Assessment { judgement, findings } = assessment;
        if let Some(findings) = findings.as_ref().filter(|findings| findings.failure.is_some()) {
            let problem = &self.problem.name;
            let report = StressReport {
                problem,
                seed: SEED,
                reference: Author::Us,
                on_trial: Author::User,
                rerun: None,
            };
            return report.text(findings, self.style);
        }
        let report = Report { judgements: &[], detail: Detail::FirstFailure, rerun: &|_, _| None };
        let mut parts = report.details(judgement, self.style);
        if assessment.standing() == Standing::Solved {
            parts.insert(0, self.congratulation());
        }
        let requirements = report.table(judgement, self.style);
        if !requirements.is_empty() && !judgement.rows.iter().any(Row::is_a_case) {
            parts.push(requirements.join("\n") + "\n");
        }
        parts.join("\n")
    }

    pub fn running(&self) -> String {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        format!(
            "\nRunning {}.\nType its input. {end} ends the input, and Ctrl-C stops the program.\n",
            visible(&self.file)
        )
    }

    pub fn ended(status: ExitStatus) -> String {
        let how = if status.success() { String::new() } else { format!(" with {status}") };
        format!("\nIt ended{how}. Press a key to go back.\n")
    }

    fn congratulation(&self) -> String {
        let Problem { name, about, package } = self.problem;
        let mut lines = vec![self.style.paint(Colour::Green, &format!("{name} is solved."))];
        for (path, what) in
            [("plain.rs", "as a beginner would write it"), ("src/lib.rs", "with types and tests")]
        {
            if package.as_ref().is_some_and(|package| package.folder().join(path).exists()) {
                lines.push(format!("  Ours, {what}: crates/{name}/{path}"));
            }
        }
        lines.extend(about.judges.iter().map(|link| format!("  Submit yours: {}", visible(link))));
        lines.join("\n") + "\n"
    }
}
