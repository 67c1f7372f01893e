//! Times the judge against the least that any judge must do: a bare loop that
//! spawns, pipes and compares, with no limits, measuring or report.
//!
//! Run it with `cargo bench -p xtask --bench runner`, and add `cases`, `file` or
//! `class` for one part. The last needs Python. The sides take turns, so that a busy
//! moment on the machine falls on all of them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

const PROBLEM: &str = "quadrant-selection";
const CASES: usize = 2_000;
const PUPILS: usize = 30;
const JOBS: usize = 2;

/// A command, and the `.in` file to run it on.
type Job = (Vec<PathBuf>, PathBuf);

fn main() -> Result<()> {
    env::set_current_dir("..")?;
    xtask("check", &[])?;
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, part) in ["cases", "file", "class"].into_iter().zip([many_cases, one_file, a_class])
    {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            part(tempfile::tempdir()?.path())?;
        }
    }
    Ok(())
}

fn many_cases(folder: &Path) -> Result<()> {
    let metadata: serde_json::Value = serde_json::from_str(&run(Command::new("cargo").args([
        "metadata",
        "--no-deps",
        "--format-version=1",
    ]))?)?;
    let program = Path::new(metadata["target_directory"].as_str().context("no target folder")?)
        .join("release")
        .join(PROBLEM);
    let mut jobs = Vec::new();
    for case in 0..CASES {
        fs::write(folder.join(format!("{case}.in")), format!("{}\n-7\n", case + 1))?;
        fs::write(folder.join(format!("{case}.out")), "4\n")?;
        jobs.push((vec![program.clone()], folder.join(format!("{case}.in"))));
    }
    let [bare, judged, whole] = medians(
        11,
        [
            &|_| bare_loop(&jobs),
            &|_| xtask(&format!("check {PROBLEM} --fixtures"), &[folder]),
            &|_| xtask("check", &[]),
        ],
    )?;
    println!(
        "{CASES} cases: bare loop {bare:.2} s, check {judged:.2} s ({:.2} times)",
        judged / bare
    );
    println!("the whole workspace: check {whole:.2} s");
    Ok(())
}

fn one_file(folder: &Path) -> Result<()> {
    let (source, program) = (folder.join("mine.rs"), folder.join("mine"));
    let plain = fs::read_to_string(format!("crates/{PROBLEM}/plain.rs"))?;
    let jobs: Vec<_> =
        clean_inputs(PROBLEM)?.into_iter().map(|input| (vec![program.clone()], input)).collect();
    let check = |_| xtask(&format!("check {PROBLEM}"), &[&source]);
    let by_hand = |round| {
        fs::write(&source, format!("{plain}// {round}\n"))?;
        run(Command::new("rustc").args(["-O", "-o"]).args([&program, &source]))?;
        bare_loop(&jobs)
    };
    let [bare, changed, unchanged] = medians(11, [&by_hand, &check, &check])?;
    println!(
        "a Rust file: rustc and bare loop {bare:.2} s, check {changed:.2} s, check again {unchanged:.2} s"
    );
    Ok(())
}

/// Each pupil hands in a table of the right answers to each judge problem.
fn a_class(folder: &Path) -> Result<()> {
    let python = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let (class, tenth) = (folder.join("class"), folder.join("tenth"));
    let mut jobs = Vec::new();
    for entry in fs::read_dir("fixtures")? {
        let problem = entry?.file_name().to_string_lossy().into_owned();
        if !fs::read_to_string(format!("crates/{problem}/Cargo.toml"))
            .is_ok_and(|text| text.contains("kind = \"judge\""))
        {
            continue;
        }
        let inputs = clean_inputs(&problem)?;
        let mut answers = serde_json::Map::new();
        for input in &inputs {
            answers.insert(
                fs::read_to_string(input)?,
                fs::read_to_string(input.with_extension("out"))?.into(),
            );
        }
        let source = format!(
            "import sys\nprint({}[sys.stdin.read()], end='')\n",
            serde_json::Value::from(answers)
        );
        for pupil in 0..PUPILS {
            let name = format!("{pupil}/{problem}.py");
            for place in [&class, &tenth].into_iter().take(if pupil < PUPILS / 10 { 2 } else { 1 })
            {
                fs::create_dir_all(place.join(pupil.to_string()))?;
                fs::write(place.join(&name), &source)?;
            }
            // Started as the judge starts it.
            let command = vec![python.trim().into(), "-S".into(), class.join(name)];
            jobs.extend(inputs.iter().map(|input| (command.clone(), input.clone())));
        }
    }
    let mark = |place: &Path| xtask("mark -o", &[&folder.join("out"), place]);
    let [bare, marked, small] =
        medians(3, [&|_| bare_loop(&jobs), &|_| mark(&class), &|_| mark(&tenth)])?;
    println!(
        "{PUPILS} pupils, {} runs: bare loop {bare:.1} s, mark {marked:.1} s ({:.2} times)",
        jobs.len(),
        marked / bare
    );
    println!("a tenth of the pupils: mark {small:.1} s");
    Ok(())
}

/// In seconds. Each side is told the number of the round.
fn medians<const N: usize>(
    rounds: usize,
    sides: [&dyn Fn(usize) -> Result<()>; N],
) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for round in 0..rounds {
        for (side, times) in sides.iter().zip(&mut times) {
            let start = Instant::now();
            side(round)?;
            times.push(start.elapsed());
        }
    }
    Ok(times.map(|mut times| times.select_nth_unstable(rounds / 2).1.as_secs_f64()))
}

fn bare_loop(jobs: &[Job]) -> Result<()> {
    let share = |first: usize| -> Result<()> {
        for (words, input) in jobs.iter().skip(first).step_by(JOBS) {
            let mut command = Command::new(&words[0]);
            let mut child = command
                .args(&words[1..])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
            child.stdin.take().context("no stdin")?.write_all(&fs::read(input)?)?;
            ensure!(child.wait_with_output()?.stdout == fs::read(input.with_extension("out"))?);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..JOBS).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
    })
}

fn clean_inputs(problem: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(format!("fixtures/{problem}"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| {
        let is_untidy = path.to_string_lossy().contains("lenient-")
            || ["err", "args"].iter().any(|other| path.with_extension(other).exists());
        path.extension().is_some_and(|extension| extension == "in") && !is_untidy
    });
    Ok(paths)
}

/// Through Cargo, as a user would.
fn xtask(words: &str, paths: &[&Path]) -> Result<()> {
    run(Command::new("cargo")
        .arg("xtask")
        .args(words.split(' '))
        .args(paths)
        .args(["--jobs", &JOBS.to_string()]))
    .map(drop)
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
