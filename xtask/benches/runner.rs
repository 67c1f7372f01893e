//! Times `cargo xtask check` against the least that any judge must do.
//!
//! Run it with `cargo bench -p xtask`. The sides take turns, so that a busy
//! moment on the machine falls on all of them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

const PROBLEM: &str = "quadrant-selection";
const CASES: usize = 2_000;
const JOBS: usize = 2;
const ROUNDS: usize = 11;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    for case in 0..CASES {
        fs::write(folder.join(format!("{case}.in")), format!("{}\n-7\n", case + 1))?;
        fs::write(folder.join(format!("{case}.out")), "4\n")?;
    }
    cargo(&["xtask", "check"])?;
    let metadata: serde_json::Value =
        serde_json::from_slice(&cargo(&["metadata", "--no-deps", "--format-version=1"])?)?;
    let target = metadata["target_directory"].as_str().context("no target folder")?;
    let program = Path::new(target).join("release").join(PROBLEM);

    let (jobs, fixtures) = (JOBS.to_string(), folder.to_string_lossy());
    let check = ["xtask", "check", PROBLEM, "--jobs", &jobs, "--fixtures", &fixtures];
    let mut times: [Vec<Duration>; 3] = Default::default();
    for _ in 0..ROUNDS {
        times[0].push(time(|| bare_loop(&program, folder))?);
        times[1].push(time(|| cargo(&check))?);
        times[2].push(time(|| cargo(&["xtask", "check"]))?);
    }

    let [bare, judged, whole] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64()
    });
    println!("Medians of {ROUNDS} rounds");
    println!("bare loop, {CASES} cases on {JOBS} threads  {bare:.3} s");
    println!("cargo xtask check, the same cases   {judged:.3} s  ({:.2} times)", judged / bare);
    println!("cargo xtask check, whole workspace  {whole:.3} s");
    Ok(())
}

fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

/// Spawns, pipes and compares: no limits, no measuring, no report.
fn bare_loop(program: &Path, folder: &Path) -> Result<()> {
    let share = |first: usize| -> Result<()> {
        for case in (first..CASES).step_by(JOBS) {
            let mut child = Command::new(program)
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
            let input = fs::read(folder.join(format!("{case}.in")))?;
            child.stdin.take().context("no stdin")?.write_all(&input)?;
            ensure!(
                child.wait_with_output()?.stdout == fs::read(folder.join(format!("{case}.out")))?
            );
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..JOBS).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
    })
}

fn cargo(arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("cargo").args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo {arguments:?} failed");
    Ok(output.stdout)
}
