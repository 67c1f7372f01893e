//! Judges a dialogue by letting its checker choose the answers, run after run.

mod opening;
mod record;

use std::io::{self, Cursor, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::parallel;
use programs::Event;
use runner::{Ending, Interrupted};
use verdicts::{Miss, Reason, Row, Skip, Subject, Tried, Weight};

use super::habits::{Habits, Prompt};
use super::settle::OtherInput;
use super::transcript::Transcript;
use super::{Check, Pace};
use crate::checker::{Checker, Reply, Session};
use record::Record;

const MOST_RUNS: usize = 2000;

/// So many runs of a program that mostly sleeps go side by side.
const SLEEPERS: NonZeroUsize = NonZeroUsize::new(24).unwrap();

/// A program that sleeps for less than this is not worth more runs at once.
const LONG_SLEEP: Duration = Duration::from_millis(200);

/// One checker's work on one program, from its first run to its last.
struct Dialogue<'a> {
    check: &'a Check<'a>,
    session: Session<'a>,
    habits: Habits,
    pace: Pace<'a>,
    records: Vec<Record>,
}

/// How a dialogue has gone.
pub(super) struct Held {
    /// One for each requirement.
    pub rows: Vec<Row>,
    /// Whether every run printed the same.
    pub is_constant: bool,
    /// If it went better with openers, the rows are of those runs.
    pub other_input: Option<OtherInput>,
}

impl Check<'_> {
    pub(super) fn dialogue(&self, checker: &Checker, habits: Habits, pace: Pace) -> Result<Held> {
        let start = |habits| {
            let session = checker.session(None)?;
            anyhow::Ok(Dialogue { check: self, session, habits, pace, records: Vec::new() })
        };
        let mut first = start(habits)?;
        let (mut rows, mut records) = first.follow()?;
        for answered_pauses in first.habits.pauses_to_answer() {
            if is_right(&rows) || self.desk.cancel.is_asked() {
                break;
            }
            let other = start(first.habits.answering(&answered_pauses))?.follow()?;
            // If it fails either way, the learner should see their questions answered.
            let is_clearer = passed(&other.0) == passed(&rows)
                && !answered_pauses.iter().any(Prompt::reads_like_a_pause);
            let is_better = is_right(&other.0) || passed(&other.0) > passed(&rows) || is_clearer;
            if is_better && !self.desk.cancel.is_asked() {
                (rows, records) = other;
            }
        }

        let (as_given, mut other_input) = (rows.clone(), None);
        if may_be_out_of_step(&rows)
            && !record::has_any_hung(&records)
            && !self.desk.cancel.is_asked()
        {
            for habits in self.openings(&first.habits)? {
                let input = OtherInput::after(&habits.openers, &as_given);
                let other = start(habits)?.follow()?;
                if passed(&other.0) > passed(&rows) && !self.desk.cancel.is_asked() {
                    ((rows, records), other_input) = (other, Some(input));
                }
                if is_right(&rows) || self.desk.cancel.is_asked() {
                    break;
                }
            }
        }
        if fails(&rows) {
            for Record { transcript, .. } in &records {
                self.require_no_missing_tool(transcript)?;
            }
        }
        Ok(Held { rows, is_constant: record::are_constant(&records), other_input })
    }
}

impl Dialogue<'_> {
    /// Makes the runs that the checker asks for, until it asks for no more.
    fn follow(&mut self) -> Result<(Vec<Row>, Vec<Record>)> {
        let mut reply = self.session.show(&mut io::empty())?;
        loop {
            reply = match self.next_round(&reply) {
                Ok(Some(reply)) => reply,
                Ok(None) => break,
                // The list so far holds what is known.
                Err(error) if error.is::<Interrupted>() && self.listed_rows()?.is_some() => break,
                Err(error) => return Err(error),
            };
            // Each further requirement would wait for the same time-out.
            if record::has_any_hung(&self.records)
                && self.listed_rows()?.is_some_and(|rows| fails(&rows))
            {
                break;
            }
        }
        let has_rejected = matches!(reply, Reply::Rejected(_));
        let rows = self.listed_rows()?.unwrap_or_else(|| vec![self.only_row(reply)]);
        ensure!(
            is_a_verdict(&rows, has_rejected) || self.check.desk.cancel.is_asked(),
            "the checker {} has not passed the program, but its requirements.txt names no failure",
            self.session.name().display()
        );
        Ok((rows, std::mem::take(&mut self.records)))
    }

    /// `None` if the checker has asked for nothing.
    fn next_round(&mut self, reply: &Reply) -> Result<Option<Reply>> {
        let requests = self.session.feedback("nextruns.txt");
        match reply {
            Reply::Again(input) => self.next_pass(input).map(Some),
            _ if requests.exists() => self.next_runs(&requests).map(Some),
            _ => Ok(None),
        }
    }

    /// One run, whose output the checker reads on its stdin.
    fn next_pass(&mut self, input: &Path) -> Result<Reply> {
        self.run_all(&[files::read_text(input)?.lines().map(String::from).collect()])?;
        let last = &self.records[self.records.len() - 1].transcript;
        let broken = if last.ending.is_success() { "" } else { "yes" };
        fs_err::write(self.session.feedback("broken.txt"), broken)?;
        self.session.show(&mut Cursor::new(last.shown.concat()))
    }

    /// Any number of runs, which the checker finds in `transcripts.txt`.
    fn next_runs(&mut self, requests: &Path) -> Result<Reply> {
        let script = |line: &str| {
            if line.is_empty() { Vec::new() } else { line.split('\t').map(String::from).collect() }
        };
        let scripts: Vec<Vec<_>> = files::read_text(requests)?.lines().map(script).collect();
        fs_err::remove_file(requests)?;
        let known = self.records.len();
        ensure!(
            !scripts.is_empty() && known + scripts.len() <= MOST_RUNS,
            "the checker {} asked for no runs, or for more than {MOST_RUNS}",
            self.session.name().display()
        );
        // The first run goes alone, so that the others find its pauses known.
        let (first, rest) = scripts.split_at(usize::from(known == 0));
        self.run_all(first)?;
        self.run_all(rest)?;

        let lines: String = self.records[known..].iter().map(Record::line).collect();
        let log = self.session.feedback("transcripts.txt");
        fs_err::File::options().append(true).create(true).open(log)?.write_all(lines.as_bytes())?;
        self.session.show(&mut io::empty())
    }

    /// A run that shows a new pause is made again, and so are those after it.
    fn run_all(&mut self, mut scripts: &[Vec<String>]) -> Result<()> {
        while !scripts.is_empty() {
            let pauses = self.habits.pauses();
            for transcript in self.run_side_by_side(scripts)? {
                let Some(transcript) = transcript else { return Ok(()) };
                self.check.conversation.learn(&mut self.habits, &scripts[0], &transcript)?;
                if self.habits.pauses() != pauses {
                    break;
                }
                self.records.push(Record { answers: scripts[0].clone(), transcript });
                scripts = &scripts[1..];
            }
        }
        Ok(())
    }

    /// None is started after one has hung.
    fn run_side_by_side(&self, scripts: &[Vec<String>]) -> Result<Vec<Option<Transcript>>> {
        let Self { check, pace, .. } = *self;
        check.tell(pace, Event::Ahead(scripts.len()));
        let mut earlier = self.records.iter().map(|record| &record.transcript);
        let sleeps = earlier.any(|run| run.asleep > LONG_SLEEP.max(4 * run.time));
        let jobs = if sleeps { SLEEPERS.max(pace.jobs) } else { pace.jobs };
        let has_hung = AtomicBool::new(false);
        parallel::map(scripts, jobs, |answers| {
            if has_hung.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let transcript = check.conversation.transcript(&self.habits, answers)?;
            has_hung.fetch_or(matches!(transcript.ending, Ending::Stopped(_)), Ordering::Relaxed);
            check.tell(pace, Event::Step);
            Ok(Some(transcript))
        })
    }

    /// `None` if the checker lists no requirements.
    fn listed_rows(&self) -> Result<Option<Vec<Row>>> {
        let list = self.session.feedback("requirements.txt");
        if !list.exists() {
            return Ok(None);
        }
        let rows: Result<_> = files::read_text(&list)?.lines().map(|line| self.row(line)).collect();
        let checker = self.session.name().display();
        rows.map(Some).with_context(|| format!("the requirements.txt of {checker}"))
    }

    /// Reads `must|may`, a state, a run's number, the requirement and a message, with
    /// tabs between them.
    fn row(&self, line: &str) -> Result<Row> {
        let [kind, state, number, name, message] = line.splitn(5, '\t').collect::<Vec<_>>()[..]
        else {
            bail!("{line:?} does not have five fields");
        };
        let (subject, weight) = match kind {
            "must" => (Subject::Requirement, Weight::Failure),
            "may" => (Subject::Extension, self.check.plan.weight_of_a_note()),
            _ => bail!("{kind:?} is neither must nor may"),
        };
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let record = index.and_then(|index| self.records.get(index));
        let miss = || Miss { weight, ..Miss::new(Reason::Said(message.to_string())) };
        let result = match state {
            "pass" => Ok(self.tried(record, None)),
            "fail" => Ok(self.tried(record, Some(miss()))),
            "unreached" => Err(Skip::NotReached(message.to_string())),
            "unjudged" => Err(Skip::NotJudged(message.to_string())),
            _ => bail!("{state:?} is not pass, fail, unreached or unjudged"),
        };
        Ok(Row { name: name.to_string(), subject, result })
    }

    /// A crash in any run outweighs the checker's last word.
    fn only_row(&self, reply: Reply) -> Row {
        let broken = self.records.iter().find(|record| !record.transcript.ending.is_success());
        let miss = match broken {
            Some(record) => Some(Miss::new(Reason::Ended(record.transcript.ending))),
            None => self.check.miss_for(reply),
        };
        let tried = self.tried(broken.or(self.records.last()), miss);
        Row { name: "dialogue".to_string(), subject: Subject::Requirement, result: Ok(tried) }
    }

    fn tried(&self, record: Option<&Record>, mut miss: Option<Miss>) -> Tried {
        if let Some((record, miss)) = record.zip(miss.as_mut()) {
            record.explain(miss, self.check, &self.records);
        }
        Tried {
            time: record.map(|record| record.transcript.time).unwrap_or_default(),
            miss: miss.map(Box::new),
            ..Tried::default()
        }
    }
}

/// Whether the list shows a failure, proves a pass, or says why nothing could be tried.
fn is_a_verdict(rows: &[Row], has_rejected: bool) -> bool {
    if fails(rows) {
        return true;
    } else if passed(rows) == 0 {
        return rows.iter().any(|row| matches!(row.result, Err(Skip::NotJudged(_))));
    }
    let is_cut_off = |row: &Row| {
        row.subject == Subject::Requirement && matches!(row.result, Err(Skip::NotReached(_)))
    };
    let has_a_note = rows.iter().any(|row| row.note().is_some());
    !rows.iter().any(is_cut_off) && (has_a_note || !has_rejected)
}

/// A program that meets most requirements has had our answers where they belong.
fn may_be_out_of_step(rows: &[Row]) -> bool {
    let requirements = rows.iter().filter(|row| row.subject == Subject::Requirement);
    !is_right(rows) && 2 * passed(rows) <= requirements.count()
}

fn is_right(rows: &[Row]) -> bool {
    !fails(rows) && passed(rows) > 0
}

fn fails(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.failure().is_some())
}

fn passed(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.has_passed()).count()
}
