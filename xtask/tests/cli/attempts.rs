//! `check` and `stress`, against the mistakes that beginners make.
//!
//! `tests/attempts/<problem>.awk` is a second solution to each judge program.
//! Each of its opening comments, `# mistake: case`, names a mistake that it can
//! make on request and the fixture that is there to expose it.

use std::path::PathBuf;

use crate::support::{Scratch, problems, read, root, xtask};

fn attempt(problem: &str) -> PathBuf {
    root().join(format!("xtask/tests/attempts/{problem}.awk"))
}

fn attempted() -> Vec<String> {
    problems().into_iter().filter(|problem| attempt(problem).exists()).collect()
}

fn mistakes(problem: &str) -> Vec<(String, String)> {
    let source = read(attempt(problem));
    let pairs = source.lines().filter_map(|line| line.strip_prefix("# ")?.split_once(": "));
    pairs.map(|(mistake, case)| (mistake.into(), case.into())).collect()
}

fn making(problem: &str, mistake: &str) -> String {
    let file = attempt(problem);
    format!("-- awk -v mistake={mistake} -f {}", shlex::try_quote(file.to_str().unwrap()).unwrap())
}

#[test]
fn a_right_attempt_passes_check_and_stress() {
    assert!(attempted().len() >= 10);
    for problem in attempted() {
        let right = making(&problem, "none");
        xtask(&format!("check {problem} {right}")).exits(0);
        xtask(&format!("stress {problem} --seed 1 {right}")).exits(0).prints("No difference");
    }
}

#[test]
fn each_mistake_has_a_fixture_that_exposes_it() {
    for problem in attempted() {
        assert!(mistakes(&problem).len() >= 3);
        for (mistake, case) in mistakes(&problem) {
            let ran =
                xtask(&format!("check {problem} --case {case} {}", making(&problem, &mistake)));
            ran.exits(1).prints("0 passed, 1 failed");
        }
    }
}

#[test]
fn stress_finds_each_mistake_on_a_small_input_without_fixtures() {
    let problems = attempted();
    let workspace = Scratch::workspace(&problems.iter().map(String::as_str).collect::<Vec<_>>());
    for problem in &problems {
        for (mistake, _) in mistakes(problem) {
            let line =
                format!("stress {problem} --seed 1 --save {mistake} {}", making(problem, &mistake));
            workspace.xtask(&line).exits(1).prints("generated input, seed 1").prints("your answer");

            let saved = workspace.path(format!("fixtures/{problem}"));
            let input = read(saved.join(format!("{mistake}.in")));
            assert!(input.len() <= 64, "{problem} {mistake}: {input}");
            workspace.xtask(&format!("check {problem}")).exits(0);
            std::fs::remove_dir_all(saved).unwrap();
        }
    }
}

#[test]
fn stress_shrinks_what_it_finds() {
    let workspace = Scratch::workspace(&["get-sorted"]);
    let manifest = workspace.read("crates/get-sorted/Cargo.toml");
    let (start, rest) = manifest.split_once("inputs = [").unwrap();
    let end = rest.split_once("\n]").unwrap().1;
    let with_inputs = |inputs| {
        workspace.write("crates/get-sorted/Cargo.toml", format!("{start}inputs = [{inputs}]{end}"));
    };
    let stress = || {
        workspace.xtask(&format!(
            "stress get-sorted --seed 1 {}",
            making("get-sorted", "duplicates-lost")
        ))
    };

    with_inputs(r"'\[1(,[1-9]){1,200}\]\n'");
    stress().exits(1).prints("  input:\n    [1,").prints("our answer");
    assert!(stress().stdout.lines().nth(2).unwrap().trim().len() <= "[1,2,2]".len());

    for (inputs, cause) in [
        ("", "has no `inputs`"),
        ("'('", "bad pattern"),
        ("'x'", "our solution gives no answer to \"x\""),
    ] {
        with_inputs(inputs);
        stress().refuses(cause);
    }
}

#[test]
fn stress_replays_fixtures_first_and_its_rerun_repeats_it() {
    let wrong = making("mu-online", "survives-on-zero");
    let first = xtask(&format!("stress mu-online {wrong}"))
        .exits(1)
        .prints("fixture death-at-exactly-zero");
    let rerun = first.stdout.split_once("rerun: cargo xtask ").unwrap().1;
    assert_eq!(xtask(rerun).stdout, first.stdout);
}

#[test]
fn save_overwrites_nothing_and_stays_in_its_folder() {
    xtask("stress mu-online --save sample-1 -- false").refuses("sample-1.in exists");
    xtask("stress mu-online --save ../up -- false").refuses("name a case with");
}
