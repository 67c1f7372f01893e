//! Joins a solution and an interactor, each one's stdout to the other's stdin.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::watch::Watch;
use crate::{Ending, Job, Run, meter};

/// How much longer than the solution the interactor may wait, to give its verdict.
const LAST_WORD: Duration = Duration::from_secs(2);

/// How much of an exchange is recorded.
const RECORDED_BYTES: usize = 256 * 1024;

/// What the two programs did.
pub struct Interaction {
    /// If the interactor ended first and did not accept, this was ended as it stood.
    pub solution: Run,
    /// Its exit status is its verdict.
    pub interactor: Run,
    pub first: Side,
    /// What each said, in order, if that was recorded.
    pub said: Vec<(Side, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

type Record = Arc<Mutex<Vec<(Side, Vec<u8>)>>>;

/// One program's ends of the two pipes. We hold them too until it has been reaped,
/// so the other cannot learn of its end before we do.
struct Ends(PipeReader, PipeWriter);

impl Job<'_> {
    /// `accepts` is the exit status with which the interactor does. Recording makes
    /// each exchange take about twice as long.
    pub fn interact(self, interactor: Job, accepts: i32, records: bool) -> Result<Interaction> {
        let record = records.then(Record::default);
        let (heard, to_solution) = pipe(Side::Interactor, record.clone())?;
        let (overheard, to_interactor) = pipe(Side::Solution, record.clone())?;
        let patience = self.limits.time.saturating_mul(2);
        let first = OnceLock::new();
        let awake = Mutex::new([Duration::ZERO; 2]);

        let play = |side, job, Ends(mut reader, writer), patience: Duration| -> Result<Run> {
            let mut watch =
                Watch::start(job, reader.try_clone()?.into(), Some(writer.try_clone()?))?;
            watch.may_sleep_until = Some(patience);
            while watch.step(meter::INTERVAL) {
                // Waiting while the other works is free, however busy the machine is.
                let mut awake = awake.lock().expect("a run does not panic");
                awake[side as usize] = watch.meter.awake();
                watch.may_sleep_until = Some(patience.saturating_add(awake[1 - side as usize]));
                if matches!(first.get(), Some((Side::Interactor, false))) {
                    watch.leave_waiting();
                    break;
                }
            }
            let run = watch.finish()?;
            let _ = first.set((side, run.ending == Ending::Exited(accepts)));
            drop(writer);
            // The other may go on writing, and must neither block nor be killed for it.
            thread::spawn(move || io::copy(&mut reader, &mut io::sink()));
            Ok(run)
        };
        let (solution, interactor) = thread::scope(|scope| {
            let ends = Ends(overheard, to_solution);
            let longer = patience.saturating_add(LAST_WORD);
            let other = scope.spawn(move || play(Side::Interactor, interactor, ends, longer));
            let solution = play(Side::Solution, self, Ends(heard, to_interactor), patience);
            (solution, other.join().expect("a run does not panic"))
        });
        let (solution, interactor) = (solution?, interactor?);
        let said = record.map(|record| record.lock().expect("a relay does not panic").clone());
        let first = first.get().map_or(Side::Solution, |&(side, _)| side);
        Ok(Interaction { solution, interactor, first, said: said.unwrap_or_default() })
    }
}

/// A plain pipe, or two with a relay between them that keeps a record.
fn pipe(speaker: Side, record: Option<Record>) -> io::Result<(PipeReader, PipeWriter)> {
    let (mut source, writer) = io::pipe()?;
    let Some(record) = record else {
        return Ok((source, writer));
    };
    let (reader, mut sink) = io::pipe()?;
    thread::spawn(move || {
        let (mut buffer, mut total) = ([0; 8192], 0);
        while let Ok(length @ 1..) = source.read(&mut buffer) {
            if total < RECORDED_BYTES {
                total += length;
                let said = (speaker, buffer[..length].to_vec());
                record.lock().expect("a relay does not panic").push(said);
            }
            let _ = sink.write_all(&buffer[..length]);
        }
    });
    Ok((reader, writer))
}
