//! What judging finds. `report` puts it into words.

mod hidden;
mod question;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use answers::{Line, Slip};
use runner::{Activity, Ending, Limit, Memory};

pub use question::{Outcome, Pair, Question, Topic};

/// The context of an error that kept this case, and so the attempt, from being judged.
#[derive(Debug, thiserror::Error)]
#[error("case {0}")]
pub struct InCase(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
    MemoryLimit,
    CompileError,
}

/// How one program did on one problem.
#[derive(Clone)]
pub struct Judgement {
    pub problem: String,
    pub rows: Vec<Row>,
    /// Whether it printed the same, or nothing, whatever the input.
    pub is_constant: bool,
}

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub subject: Subject,
    pub result: Result<Tried, Skip>,
}

/// What a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Compiling,
    Sample,
    Case,
    /// Something that a dialogue must do.
    Requirement,
    /// Something that it may do.
    Extension,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Skip {
    /// No judge would send the case.
    NotClean,
    AfterTimeOut,
    Interrupted,
    /// A requirement that could not be tried, and why if the checker says.
    NotReached(String),
    /// A requirement that we cannot tell, and why. It costs no marks.
    NotJudged(String),
}

#[derive(Clone, Default)]
pub struct Tried {
    pub time: Duration,
    pub memory: Option<Memory>,
    pub miss: Option<Box<Miss>>,
    /// If it is right only should a person say so, what we would ask them.
    pub doubt: Option<Box<Question>>,
    pub reach: Reach,
    /// Stands for the output of a run that ended well.
    pub printed: Option<u64>,
    /// If `--bless` has written its expectations, those that were others before.
    pub blessed: Option<Vec<Change>>,
}

/// How far a program came with a case's input, whatever it answered.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    /// It crashed, left some of the input unread, or wanted more before it would answer.
    #[default]
    Lost,
    Through,
    /// It answered, and went on to ask for something else, as a whole sheet in one file does.
    Beyond,
}

/// An expected answer that was replaced by another.
#[derive(Clone)]
pub struct Change {
    pub old: String,
    pub new: String,
    /// The copy of the old one.
    pub kept: PathBuf,
}

#[derive(Clone)]
pub struct Miss {
    pub reason: Reason,
    pub weight: Weight,
    /// Why the statement leaves room for it.
    pub remark: Option<String>,
    pub evidence: Vec<Evidence>,
    pub cause: Option<Cause>,
    pub hint: Option<String>,
    /// What the program was given, unless that is long.
    pub input: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Failure,
    /// It is shown, and the verdict stays `AC`.
    Note,
}

#[derive(Clone)]
pub enum Reason {
    DoesNotCompile,
    Ended(Ending),
    Differs {
        stream: Stream,
        line: u64,
    },
    /// What the reader saw, under `classroom`.
    Read(String),
    /// It answered an input that it should have refused.
    NotRefused,
    /// By a checker.
    Said(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// Its lines are short and printable.
#[derive(Clone)]
pub enum Evidence {
    Input(Vec<String>),
    Transcript(Vec<Line>),
    /// What the program and an interactor said to each other.
    Exchange(Vec<Line>),
    Expected(Vec<String>),
    Printed(Stream, Vec<String>),
    Diff(Stream, Vec<Line>),
    Compiler(Vec<String>),
    Warnings(Vec<String>),
}

/// Only what is certain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The answer is right but for this. `classroom` may forgive it.
    Wording {
        slip: Slip,
        is_forgiven: bool,
    },
    /// With a function that nothing calls, if there is one.
    PrintsNothing {
        uncalled: Option<String>,
    },
    PrintsWithoutEnd,
    /// It printed the whole answer, and this line too, which may be the answer to another case.
    ExtraLine {
        line: String,
        is_an_answer: bool,
    },
    RightOnlyIfEqual,
    /// It is wrong on every case that has this answer.
    NeverRightFor(String),
    /// It printed this before it read anything.
    Prompts(String),
    ComparesText,
    SortsText,
    /// After a time-out, with the file and line if the language told them.
    Stalled {
        activity: Activity,
        place: Option<(String, u32)>,
    },
    /// The program and the interactor were both waiting.
    Deadlock {
        has_replied: bool,
    },
    /// With the language's advice, if it has any.
    SameOutput(Option<String>),
    RightThenFailed,
    /// It chose an exit status that says that it failed.
    Quits,
    /// From the language's own table.
    Advice(String),
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// These have passed too.
    pub notes: usize,
}

impl Miss {
    pub fn new(reason: Reason) -> Self {
        Self {
            reason,
            weight: Weight::Failure,
            remark: None,
            evidence: Vec::new(),
            cause: None,
            hint: None,
            input: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.reason {
            _ if self.weight == Weight::Note => Verdict::Accepted,
            Reason::DoesNotCompile => Verdict::CompileError,
            Reason::Ended(Ending::Stopped(Limit::Time(_))) => Verdict::TimeLimit,
            Reason::Ended(Ending::Stopped(Limit::MemoryMib(_))) => Verdict::MemoryLimit,
            Reason::Ended(Ending::Stopped(Limit::OutputKib(_))) => Verdict::OutputLimit,
            Reason::Ended(_) => Verdict::RuntimeError,
            _ => Verdict::WrongAnswer,
        }
    }
}

impl Cause {
    /// Whether it tells what the program does, and not why. A hint may then tell more.
    pub fn is_only_what_was_seen(&self) -> bool {
        matches!(
            self,
            Self::ExtraLine { .. }
                | Self::RightOnlyIfEqual
                | Self::NeverRightFor(_)
                | Self::SameOutput(None)
                | Self::PrintsNothing { uncalled: None }
        )
    }
}

impl Evidence {
    pub fn stream(&self) -> Option<Stream> {
        match self {
            Self::Printed(stream, _) | Self::Diff(stream, _) => Some(*stream),
            Self::Transcript(_) => Some(Stream::Stdout),
            _ => None,
        }
    }
}

impl Tried {
    pub fn milliseconds(&self) -> u128 {
        self.time.as_micros().div_ceil(1000)
    }

    pub fn verdict(&self) -> Verdict {
        self.miss.as_ref().map_or(Verdict::Accepted, |miss| miss.verdict())
    }
}

impl Row {
    /// Whether it was tried, and has at most a note.
    pub fn has_passed(&self) -> bool {
        self.result.is_ok() && self.failure().is_none()
    }

    pub fn is_a_case(&self) -> bool {
        matches!(self.subject, Subject::Sample | Subject::Case)
    }

    pub fn miss(&self) -> Option<&Miss> {
        self.result.as_ref().ok()?.miss.as_deref()
    }

    pub fn miss_mut(&mut self) -> Option<&mut Miss> {
        self.result.as_mut().ok()?.miss.as_deref_mut()
    }

    pub fn failure(&self) -> Option<&Miss> {
        self.miss().filter(|miss| miss.weight == Weight::Failure)
    }

    pub fn note(&self) -> Option<&Miss> {
        self.miss().filter(|miss| miss.weight == Weight::Note)
    }
}

impl Judgement {
    pub fn new(problem: &str, rows: Vec<Row>) -> Self {
        Self { problem: problem.into(), rows, is_constant: false }
    }

    pub fn put_cases_in_order_of_name(&mut self) {
        self.rows.sort_by_cached_key(|row| row.is_a_case().then(|| row.name.clone()));
    }

    /// Our tests of untidy input are nothing that a learner should be told of.
    pub fn forget_unclean_cases(&mut self) {
        self.rows.retain(|row| !matches!(row.result, Err(Skip::NotClean)));
    }

    /// One that has a hint comes first, since it shows the mistake best.
    pub fn first_failure(&self) -> Option<(&Row, &Miss)> {
        let failures = self.rows.iter().filter_map(|row| Some((row, row.failure()?)));
        failures.min_by_key(|(_, miss)| miss.hint.is_none())
    }

    /// How far the program comes on most cases. A dialogue is through if it meets any requirement.
    pub fn reach(&self) -> Reach {
        let cases = self.rows.iter().filter(|row| row.is_a_case());
        let reaches: Vec<_> =
            cases.filter_map(|row| Some(row.result.as_ref().ok()?.reach)).collect();
        let is_usual =
            |reach| 2 * reaches.iter().filter(|it| **it == reach).count() >= reaches.len();
        match self.rows.first() {
            Some(first) if reaches.is_empty() && first.has_passed() => Reach::Through,
            _ if self.is_constant || is_usual(Reach::Lost) => Reach::Lost,
            _ if is_usual(Reach::Beyond) => Reach::Beyond,
            _ => Reach::Through,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure().map_or(Verdict::Accepted, |(_, miss)| miss.verdict())
    }

    /// Of the rows that count, and 100 only if none failed. A program that prints
    /// the same whatever its input has earned nothing by being right at times.
    pub fn per_cent(&self) -> usize {
        if self.first_failure().is_none() {
            return 100;
        }
        if self.is_constant {
            return 0;
        }
        let (mut counted, mut passed) = (0, 0);
        for row in &self.rows {
            let is_optional = row.subject == Subject::Extension && row.failure().is_none();
            let is_left_out = matches!(row.result, Err(Skip::NotClean | Skip::NotJudged(_)));
            if !is_optional && !is_left_out && row.note().is_none() {
                counted += 1;
                passed += usize::from(row.result.is_ok() && row.miss().is_none());
            }
        }
        ((passed * 100 + counted / 2) / counted).min(99)
    }
}

impl Totals {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut totals = Self::default();
        for row in rows {
            match (&row.result, row.failure()) {
                (Err(_), _) => totals.skipped += 1,
                (Ok(_), Some(_)) => totals.failed += 1,
                (Ok(_), None) => totals.passed += 1,
            }
            totals.notes += usize::from(row.note().is_some());
        }
        totals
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
            Self::CompileError => "CE",
        })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// `+` passes, `-` fails, `n` is a note, `?` was not reached, `j` not judged, and `u` is unclean.
    /// `E` passes and `F` fails an extension.
    pub fn judgement(rows: &str) -> Judgement {
        let miss = |weight| Some(Box::new(Miss { weight, ..Miss::new(Reason::NotRefused) }));
        let row = |symbol: char| Row {
            name: symbol.to_string(),
            subject: if symbol.is_uppercase() { Subject::Extension } else { Subject::Case },
            result: match symbol {
                '?' => Err(Skip::NotReached(String::new())),
                'u' => Err(Skip::NotClean),
                'j' => Err(Skip::NotJudged(String::new())),
                '-' | 'F' => Ok(Tried { miss: miss(Weight::Failure), ..Tried::default() }),
                'n' => Ok(Tried { miss: miss(Weight::Note), ..Tried::default() }),
                _ => Ok(Tried::default()),
            },
        };
        Judgement::new("", rows.chars().map(row).collect())
    }

    #[test]
    fn a_mark_is_the_share_of_what_counts() {
        let almost = "+".repeat(300) + "-";
        for (rows, mark) in [
            ("+n?u", 100),
            ("++-", 67),
            ("+--", 33),
            ("+-nujE", 50),
            ("+-??", 25),
            ("+++F", 75),
            (&almost, 99),
        ] {
            assert_eq!(judgement(rows).per_cent(), mark, "{rows}");
        }
        assert_eq!(Judgement { is_constant: true, ..judgement("++-") }.per_cent(), 0);
    }

    #[test]
    fn a_note_has_passed() {
        let Totals { passed, failed, skipped, notes } = Totals::of(&judgement("++nn---?").rows);
        assert_eq!([passed, failed, skipped, notes], [4, 3, 1, 2]);
    }
}
