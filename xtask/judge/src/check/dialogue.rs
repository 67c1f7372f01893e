//! Judges a dialogue by letting its checker choose the answers, run after run.

use std::collections::HashSet;
use std::io::{self, Cursor, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use runner::{Ending, Interrupted, Stall};

use super::checker::{Checker, Reply, Session};
use super::conversation::Prompt;
use super::transcript::Transcript;
use super::{Check, Pace};
use crate::compare::excerpt;
use crate::verdict::{Evidence, Miss, Reason, Row, Skip, Stream, Subject, Tried, Weight};
use crate::{Event, files, parallel};

const MOST_RUNS: usize = 2000;

/// So many runs of a program that mostly sleeps go side by side.
const SLEEPERS: NonZeroUsize = NonZeroUsize::new(24).unwrap();

/// One run, in case the checker blames it.
struct Record {
    answers: Vec<String>,
    transcript: Transcript,
    stall: Option<Stall>,
    is_a_sleeper: bool,
}

impl Check<'_> {
    /// A row for each requirement, and whether every run printed the same.
    pub(super) fn dialogue(&self, checker: &Checker, pace: Pace) -> Result<(Vec<Row>, bool)> {
        let fails = |rows: &[Row]| rows.iter().any(|row| row.failure().is_some());
        let passed = |rows: &[Row]| {
            rows.iter().filter(|row| row.result.is_ok() && row.failure().is_none()).count()
        };
        let (mut rows, mut records) = self.follow(checker, &[], pace)?;
        for doubted in self.speaker.doubts() {
            if !fails(&rows) || self.judge.cancel.is_asked() {
                break;
            }
            let other = self.follow(checker, &doubted, pace)?;
            let is_better = !fails(&other.0) || passed(&other.0) > passed(&rows);
            if is_better && !self.judge.cancel.is_asked() {
                (rows, records) = other;
            }
        }
        if fails(&rows) {
            for Record { transcript, .. } in &records {
                self.refuse_what_we_lack(transcript.ending, &transcript.stderr)?;
            }
        }
        let inputs: HashSet<_> = records.iter().map(|record| &record.answers).collect();
        let outputs: HashSet<_> =
            records.iter().map(|record| record.transcript.shown.concat()).collect();
        let is_steady = records.iter().all(|record| record.transcript.ending.is_success());
        Ok((rows, is_steady && inputs.len() > 1 && outputs.len() == 1))
    }

    /// Makes the runs that the checker asks for, until it asks for no more.
    fn follow(
        &self,
        checker: &Checker,
        doubted: &[Prompt],
        pace: Pace,
    ) -> Result<(Vec<Row>, Vec<Record>)> {
        let (mut session, mut records) = (checker.session(None)?, Vec::new());
        let listed = session.feedback("requirements.txt");
        let mut reply = session.show(&mut io::empty())?;
        loop {
            reply = match self.next_round(&reply, &mut session, &mut records, doubted, pace) {
                Ok(Some(reply)) => reply,
                Ok(None) => break,
                // The list so far holds what is known.
                Err(error) if error.is::<Interrupted>() && listed.exists() => break,
                Err(error) => return Err(error),
            };
            // Each further requirement would wait for the same time-out.
            let has_hung = records.iter().any(|record| record.stall.is_some());
            if has_hung && files::read_text(&listed).is_ok_and(|list| list.contains("must\tfail")) {
                break;
            }
        }
        let rows = if listed.exists() {
            let rows: Result<_> =
                files::read_text(&listed)?.lines().map(|line| self.row(line, &records)).collect();
            rows.with_context(|| format!("the requirements.txt of {}", checker.name().display()))?
        } else {
            // The checker lists no requirements.
            let broken = records.iter().find(|record| !record.transcript.ending.is_success());
            let miss =
                broken.map(|_| Miss::new(Reason::Said(String::new()))).or(self.miss_for(reply));
            let tried = self.tried(broken.or(records.last()), miss);
            vec![Row {
                name: "dialogue".to_string(),
                subject: Subject::Requirement,
                result: Ok(tried),
            }]
        };
        Ok((rows, records))
    }

    /// `None` if the checker has asked for nothing.
    fn next_round(
        &self,
        reply: &Reply,
        session: &mut Session,
        records: &mut Vec<Record>,
        doubted: &[Prompt],
        pace: Pace,
    ) -> Result<Option<Reply>> {
        let wishes = session.feedback("nextruns.txt");
        if let Reply::Again(path) = reply {
            let answers = files::read_text(path)?.lines().map(String::from).collect();
            self.run_all(&[answers], records, doubted, pace)?;
            let last = &records[records.len() - 1].transcript;
            fs_err::write(
                session.feedback("broken.txt"),
                if last.ending.is_success() { "" } else { "yes" },
            )?;
            return session.show(&mut Cursor::new(last.shown.concat())).map(Some);
        } else if !wishes.exists() {
            return Ok(None);
        }
        let script =
            |line: &str| line.split('\t').filter(|_| !line.is_empty()).map(String::from).collect();
        let scripts: Vec<Vec<_>> = files::read_text(&wishes)?.lines().map(script).collect();
        fs_err::remove_file(&wishes)?;
        let is_fair = !scripts.is_empty() && records.len() + scripts.len() <= MOST_RUNS;
        ensure!(
            is_fair,
            "the checker {} asked for no runs, or for more than {MOST_RUNS}",
            session.name().display()
        );

        let known = records.len();
        self.run_all(&scripts, records, doubted, pace)?;
        let mut log = fs_err::OpenOptions::new()
            .append(true)
            .create(true)
            .open(session.feedback("transcripts.txt"))?;
        log.write_all(records[known..].iter().map(Record::line).collect::<String>().as_bytes())?;
        session.show(&mut io::empty()).map(Some)
    }

    /// Side by side. None is started after one has hung.
    fn run_all(
        &self,
        scripts: &[Vec<String>],
        records: &mut Vec<Record>,
        doubted: &[Prompt],
        pace: Pace,
    ) -> Result<()> {
        self.tell(pace, Event::Ahead(scripts.len()));
        let has_hung = AtomicBool::new(false);
        // The first run goes alone, so that the others find its pauses known.
        let (first, rest) = scripts.split_at(usize::from(records.is_empty()));
        for scripts in [first, rest] {
            let jobs = if records.iter().any(|record| record.is_a_sleeper) {
                SLEEPERS.max(pace.jobs)
            } else {
                pace.jobs
            };
            let made = parallel::map(scripts, jobs, |answers| {
                if has_hung.load(Ordering::Relaxed) {
                    return Ok(None);
                }
                let mut run = self.speaker.speak(answers, doubted)?;
                has_hung.fetch_or(matches!(run.ending, Ending::Stopped(_)), Ordering::Relaxed);
                self.tell(pace, Event::Step);
                let (transcript, is_a_sleeper) = (
                    Transcript::of(&mut run, self.program)?,
                    run.asleep > (4 * run.time).max(std::time::Duration::from_millis(200)),
                );
                Ok(Some(Record {
                    answers: answers.clone(),
                    transcript,
                    stall: run.stall,
                    is_a_sleeper,
                }))
            })?;
            records.extend(made.into_iter().flatten());
        }
        Ok(())
    }

    /// Reads `must|may`, a state, a run's number, the requirement and a message, with
    /// tabs between them.
    fn row(&self, line: &str, records: &[Record]) -> Result<Row> {
        let [kind, state, number, name, message] = line.splitn(5, '\t').collect::<Vec<_>>()[..]
        else {
            bail!("{line:?} does not have five fields");
        };
        let (subject, weight) = match kind {
            "must" => (Subject::Requirement, Weight::Failure),
            "may" => (Subject::Extension, self.leniency()),
            _ => bail!("{kind:?} is neither must nor may"),
        };
        let record =
            number.parse::<usize>().ok().and_then(|number| records.get(number.checked_sub(1)?));
        let result = match state {
            "pass" => Ok(self.tried(record, None)),
            "fail" => Ok(self.tried(
                record,
                Some(Miss { weight, ..Miss::new(Reason::Said(message.to_string())) }),
            )),
            "unreached" => Err(Skip::NotReached(message.to_string())),
            "unjudged" => Err(Skip::NotJudged(message.to_string())),
            _ => bail!("{state:?} is not pass, fail, unreached or unjudged"),
        };
        Ok(Row { name: name.to_string(), subject, result })
    }

    fn tried(&self, record: Option<&Record>, mut miss: Option<Miss>) -> Tried {
        if let Some((miss, Record { answers, transcript, stall, .. })) = miss.as_mut().zip(record) {
            if !transcript.ending.is_success() && miss.weight == Weight::Failure {
                miss.reason = Reason::Ended(transcript.ending);
            }
            miss.evidence.push(Evidence::Transcript(transcript.lines()));
            let stderr = excerpt::ends(&mut Cursor::new(&transcript.stderr))
                .ok()
                .filter(|lines| !lines.is_empty());
            miss.evidence.extend(stderr.map(|lines| Evidence::Printed(Stream::Stderr, lines)));
            let is_silent =
                miss.weight == Weight::Failure && transcript.shown.concat().trim().is_empty();
            miss.cause = self.diagnose_the_ending(
                transcript.ending,
                &transcript.stderr,
                stall.as_ref(),
                is_silent,
            );
            let typed = transcript.given.iter().filter_map(|line| match line {
                runner::Line::Answer(text) | runner::Line::Aside(text) => Some(text),
                runner::Line::End => None,
            });
            let unread = answers.iter().skip(transcript.answers().count());
            miss.input = Some(typed.chain(unread).flat_map(|line| [line, "\n"]).collect());
        }
        Tried {
            time: record.map(|it| it.transcript.time).unwrap_or_default(),
            miss: miss.map(Box::new),
            ..Tried::default()
        }
    }
}

impl Record {
    /// Its line of `transcripts.txt`.
    fn line(&self) -> String {
        let state = match self.transcript.ending {
            Ending::Exited(0) => "ended",
            Ending::Waiting => "waiting",
            _ => "broken",
        };
        let fields = [state.to_string(), self.answers.join("\n")]
            .into_iter()
            .chain(self.transcript.between_answers());
        let escaped: Vec<_> = fields
            .map(|it| it.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t"))
            .collect();
        escaped.join("\t") + "\n"
    }
}
