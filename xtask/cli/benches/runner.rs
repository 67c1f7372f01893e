//! Times the judge against the least that any judge must do: a bare loop that
//! spawns, pipes and compares, with no limits, measuring or report.
//!
//! Run it with `cargo bench -p judge-cli --bench runner`, and add a part's name for that
//! part alone. Some need Python. The sides take turns, so that a busy moment on the
//! machine falls on all of them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

const PROBLEM: &str = "quadrant-selection";
const CASES: usize = 2_000;
const JOBS: usize = 2;

/// What each pupil hands in.
const SOLUTIONS: [(&str, &str); 3] = [
    (PROBLEM, "x, y = int(input()), int(input())\nprint([1, 4, 2, 3][2 * (x < 0) + (y < 0)])"),
    (
        "special-day",
        "d = int(input()), int(input())\nprint('Special' if d == (2, 18) else 'Before' if d < (2, 18) else 'After')",
    ),
    (
        "telemarketer",
        "a, b, c, d = (int(input()) for _ in range(4))\nprint('ignore' if a > 7 < d and b == c else 'answer')",
    ),
];

/// Says 10,000 numbers and wants each back. With no argument, it is the other side.
const INTERACTOR: &str = r#"fn main() {
let leads = std::env::args().count() > 1;
let mut lines = std::io::stdin().lines().map(Result::unwrap);
    for number in 0..10_000 {
        if leads { println!("{number}"); lines.next(); } else { println!("{}", lines.next().unwrap()); }
    }
    std::process::exit(if leads { 42 } else { 0 }) }"#;

/// A command, and the `.in` file to run it on.
type Job = (Vec<PathBuf>, PathBuf);
type Part = fn(&Path) -> Result<()>;

fn main() -> Result<()> {
    env::set_current_dir("../..")?;
    through_cargo("check", &[])?;
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, Part); 6] = [
        ("cases", many_cases),
        ("file", one_file),
        ("dialogue", dialogues),
        ("interactor", exchanges),
        ("class", a_class),
        ("model", a_teachers_problem),
    ];
    for (_, part) in
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        part(tempfile::tempdir()?.path())?;
    }
    Ok(())
}

fn many_cases(folder: &Path) -> Result<()> {
    let cases = folder.join("cases");
    let kit = folder.join("kit");
    let mut jobs = Vec::new();
    fs::create_dir(&cases)?;
    for case in 0..CASES {
        fs::write(cases.join(format!("{case}.in")), format!("{}\n-7\n", case + 1))?;
        fs::write(cases.join(format!("{case}.out")), "4\n")?;
        jobs.push((vec![built("release", PROBLEM)], cases.join(format!("{case}.in"))));
    }
    print!("{}", run(Command::new("cargo").args(["xtask", "dist", "-o"]).arg(&kit), 0)?);
    let in_the_kit = |words: &[&str], path: &[&Path]| {
        run(Command::new(kit.join("judge")).args(words).args(path).current_dir(folder), 0).map(drop)
    };
    let [bare, judged, by_kit, start, whole] = medians(
        9,
        [
            &|_| bare_loop(&jobs),
            &|_| through_cargo(&format!("check {PROBLEM} --jobs {JOBS} --fixtures"), &[&cases]),
            &|_| {
                in_the_kit(
                    &["check", PROBLEM, "--jobs", &JOBS.to_string(), "--fixtures"],
                    &[&cases],
                )
            },
            &|_| in_the_kit(&["list"], &[]),
            &|_| through_cargo("check", &[]),
        ],
    )?;
    println!(
        "{CASES} cases: bare loop {bare:.2} s, check {judged:.2} s ({:.2} times), the kit {by_kit:.2} s ({:.2} times)",
        judged / bare,
        by_kit / bare
    );
    println!("the kit's list {start:.3} s; check on the whole workspace {whole:.2} s");
    Ok(())
}

fn one_file(folder: &Path) -> Result<()> {
    let source = folder.join("mine.rs");
    let program = folder.join("mine");
    let plain = fs::read_to_string(format!("crates/{PROBLEM}/plain.rs"))?;
    let jobs: Vec<_> =
        clean_inputs(PROBLEM)?.into_iter().map(|input| (vec![program.clone()], input)).collect();
    let save =
        |code: &str| fs::write(&source, format!("{code}// {:?}\n", std::time::SystemTime::now()));
    let check = |_| through_cargo(&format!("check {PROBLEM}"), &[&source]);
    let by_hand = |_| {
        save(&plain)?;
        run(Command::new("rustc").args(["-O", "-o"]).args([&program, &source]), 0)?;
        bare_loop(&jobs)
    };
    let direct = |task: &str, code: String, status| {
        save(&code)?;
        xtask(&format!("{task} {PROBLEM}"), &[&source], status)
    };
    let [bare, changed, unchanged, alone, practice] = medians(
        9,
        [&by_hand, &check, &check, &|_| direct("check", plain.clone(), 0), &|_| {
            direct("practice", plain.replace("\"3\"", "\"4\""), 1)
        }],
    )?;
    println!(
        "a Rust file: rustc and bare loop {bare:.2} s, check {changed:.2} s, check again {unchanged:.2} s"
    );
    println!("the same without Cargo: check {alone:.2} s, practice on a wrong one {practice:.2} s");
    Ok(())
}

fn dialogues(folder: &Path) -> Result<()> {
    let source = folder.join("sum.py");
    let fixed = folder.join("fixed.rs");
    fs::write(&source, "print(sum(int(input('Number: ')) for _ in range(5)))")?;
    for case in 0..100 {
        fs::write(folder.join(format!("{case}.in")), "1\n".repeat(5))?;
        fs::write(folder.join(format!("{case}.out")), "Number: ".repeat(5) + "5\n")?;
    }
    let sums =
        |rule: &str| xtask(&format!("check --compare {rule} --fixtures"), &[folder, &source], 0);
    let rolls =
        |_| xtask("check ability-check xtask/tests/corpus/ability-check/attempts/terse.py", &[], 0);
    let [piped, spoken, rolled] = medians(5, [&|_| sums("dmoj"), &|_| sums("classroom"), &rolls])?;
    println!(
        "100 runs of five answers: on a pipe {piped:.2} s, in conversation {spoken:.2} s ({:.2} times)",
        spoken / piped
    );
    fs::write(
        &fixed,
        fs::read_to_string("crates/mine-field/plain.rs")?
            .replace("rand::random_range(0..10)", "hidden * 3 + 2"),
    )?;
    let [slowest] = medians(1, [&|_| xtask("check mine-field", &[&fixed], 1)])?;
    println!("a right Python ability-check {rolled:.2} s; mines that never move {slowest:.1} s");
    Ok(())
}

fn exchanges(folder: &Path) -> Result<()> {
    let source = folder.join("both.rs");
    let program = folder.join("both");
    fs::write(&source, INTERACTOR)?;
    fs::write(folder.join("a.in"), "")?;
    run(Command::new("rustc").args(["-O", "-o"]).args([&program, &source]), 0)?;
    let joined = |_| {
        let (heard, to_solution) = io::pipe()?;
        let (overheard, to_interactor) = io::pipe()?;
        let mut interactor =
            Command::new(&program).arg("leads").stdin(overheard).stdout(to_solution).spawn()?;
        Command::new(&program).stdin(heard).stdout(to_interactor).status()?;
        Ok(interactor.wait().map(drop)?)
    };
    let judged = |_| {
        xtask(
            "check",
            &[&source, "--interactor".as_ref(), &source, "--fixtures".as_ref(), folder],
            0,
        )
    };
    let [bare, judged] = medians(11, [&joined, &judged])?;
    println!(
        "10,000 exchanges: bare pipes {bare:.2} s, check {judged:.2} s ({:.2} times)",
        judged / bare
    );
    Ok(())
}

fn a_class(folder: &Path) -> Result<()> {
    let python = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), 0)?;
    let class = folder.join("class");
    let school = folder.join("school");
    let mut jobs = Vec::new();
    for (problem, source) in SOLUTIONS {
        for (place, pupil) in (0..30).map(|it| (&class, it)).chain((0..300).map(|it| (&school, it)))
        {
            let file = place.join(format!("{pupil}/{problem}.py"));
            files::create(&file, source)?;
            let inputs =
                if *place == class { clean_inputs(problem)? } else { Vec::new() }.into_iter();
            jobs.extend(inputs.map(|input| (vec![python.trim().into(), file.clone()], input)));
        }
    }
    let out = folder.join("out");
    let [bare, marked] = medians(
        3,
        [&|_| bare_loop(&jobs), &|_| {
            through_cargo(&format!("mark --jobs {JOBS} -o"), &[&out, &class])
        }],
    )?;
    println!(
        "30 pupils, {} runs: bare loop {bare:.1} s, mark {marked:.1} s ({:.2} times)",
        jobs.len(),
        marked / bare
    );

    let (start, mut peak) = (Instant::now(), String::new());
    let mut mark = Command::new(built("debug", "judge-cli"))
        .args(["mark", "--jobs", &JOBS.to_string(), "-o"])
        .args([&out, &school])
        .stdout(Stdio::null())
        .spawn()?;
    while mark.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", mark.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .map_or(peak, |it| it.trim().into());
        thread::sleep(Duration::from_millis(20));
    }
    ensure!(mark.wait()?.success(), "mark failed");
    println!("300 pupils: mark {:.1} s, with a peak of {peak}", start.elapsed().as_secs_f64());
    Ok(())
}

/// The bare loop makes as many runs as `mark` does: each pupil's on the typed inputs and on 40 new ones.
fn a_teachers_problem(folder: &Path) -> Result<()> {
    let python = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), 0)?;
    let source = "print(min(int(input()) for _ in range(4)))";
    let (model, kit, mut jobs) = (folder.join("model.py"), folder.join("kit"), Vec::new());
    fs::write(&model, source)?;
    for case in 0..45 {
        let place = folder.join(if case < 5 { "typed" } else { "new" });
        let input = place.join(format!("{case}.in"));
        files::create(&input, format!("{}\n{case}\n77\n{}\n", case + 50, case + 60))?;
        fs::write(input.with_extension("out"), format!("{case}\n"))?;
        jobs.extend(vec![(vec![python.trim().into(), model.clone()], input); 30]);
    }
    for pupil in 0..30 {
        files::create(&folder.join(format!("class/{pupil}/least.py")), source)?;
    }
    run(Command::new("cargo").args(["xtask", "dist", "-o"]).arg(&kit), 0)?;
    let judge = |words: &str| {
        run(Command::new(kit.join("judge")).args(words.split(' ')).current_dir(folder), 0).map(drop)
    };
    judge("new least --solution model.py --from typed")?;
    let mark = format!("mark class --problem least --jobs {JOBS} -o out");
    let [bare, marked] = medians(3, [&|_| bare_loop(&jobs), &|_| judge(&mark)])?;
    println!(
        "30 pupils on a teacher's problem, {} runs: bare loop {bare:.1} s, mark {marked:.1} s ({:.2} times)",
        jobs.len(),
        marked / bare
    );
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
    let mut paths = files::entries(&Path::new("fixtures").join(problem))?;
    paths.retain(|path| {
        let is_untidy = path.to_string_lossy().contains("lenient-")
            || ["err", "args"].iter().any(|other| path.with_extension(other).exists());
        path.extension().is_some_and(|extension| extension == "in") && !is_untidy
    });
    Ok(paths)
}

fn built(profile: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(profile).join(name)
}

/// As a user would start it.
fn through_cargo(words: &str, paths: &[&Path]) -> Result<()> {
    run(Command::new("cargo").arg("xtask").args(words.split(' ')).args(paths), 0).map(drop)
}

/// The same program, without the time that Cargo takes to start it.
fn xtask(words: &str, paths: &[&Path], status: i32) -> Result<()> {
    run(Command::new(built("debug", "judge-cli")).args(words.split(' ')).args(paths), status)
        .map(drop)
}

fn run(command: &mut Command, status: i32) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.code() == Some(status), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
