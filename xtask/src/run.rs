//! Runs one program on one case.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::fixtures::Case;
use crate::signals::Signals;

/// These are below the judge's limits, so that what passes here passes there.
const TIME_LIMIT: Duration = Duration::from_secs(4);
const OUTPUT_BYTES: u64 = 16 << 20;

/// How often we look whether the program has ended.
const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// Fails if the program takes too long, or if a signal comes.
pub fn output_of(program: &Path, case: &Case, signals: &Signals) -> Result<Output> {
    let mut command = Command::new(program);
    command.stdin(File::open(&case.input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let (Some(arguments), Some(folder)) = (&case.arguments, case.input.parent()) {
        command.args(arguments).current_dir(folder);
    }
    let mut child = command.spawn()?;
    limit_memory(&child);
    let stdout = collect(child.stdout.take().expect("it is piped"));
    let stderr = collect(child.stderr.take().expect("it is piped"));

    let start = Instant::now();
    while !(stdout.is_finished() && stderr.is_finished() && child.try_wait()?.is_some()) {
        if start.elapsed() > TIME_LIMIT || signals.has_come() {
            child.kill().and_then(|()| child.wait())?;
            bail!("it did not end");
        }
        thread::sleep(POLL_INTERVAL);
    }
    let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().unwrap_or_default());
    Ok(Output { status: child.wait()?, stdout, stderr })
}

/// Whether the output is just what the case expects, byte for byte.
pub fn is_expected(output: &Output, case: &Case, is_a_dialogue: bool) -> bool {
    let stdout_matches = match &case.stdout {
        Some(expected) => output.stdout == *expected,
        // A dialogue prints its questions before it can meet an error.
        None => is_a_dialogue || output.stdout.is_empty(),
    };
    let ending_matches = match (&case.stderr, output.status.code()) {
        (None, Some(0)) => true,
        (Some(expected), Some(1 | 2)) => output.stderr == *expected,
        _ => false,
    };
    let is_whole = (output.stdout.len().max(output.stderr.len()) as u64) < OUTPUT_BYTES;
    stdout_matches && ending_matches && is_whole
}

fn collect(pipe: impl Read + Send + 'static) -> JoinHandle<Vec<u8>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.take(OUTPUT_BYTES).read_to_end(&mut bytes);
        bytes
    })
}

/// A program that asks for more than the judge allows then crashes, and so is handed over.
#[cfg(target_os = "linux")]
fn limit_memory(child: &Child) {
    let limit = Some((1 << 30, 1 << 30));
    let _ = rlimit::prlimit(child.id().cast_signed(), rlimit::Resource::AS, limit, None);
}

#[cfg(not(target_os = "linux"))]
fn limit_memory(_: &Child) {}
