//! `check`, `new` and `list`, on fixtures that are wrong on purpose.

use std::fs;

use crate::support::{Ran, Scratch, problems, xtask};

const RIGHT: [(&str, &str); 2] = [("a.in", "2\n18\n"), ("a.out", "Special\n")];
const NO_MONTH: &str = "error: line 1: expected the month (1-12), found \"x\"\n";

fn check(folder: &Scratch, options: &str) -> Ran {
    xtask(&format!("check special-day --fixtures {} {options}", folder.quoted()))
}

#[test]
fn half_a_case_is_refused() {
    for (file, cause) in [
        ("b.in", "b.in has no expectation"),
        ("b.out", "b.out has no input"),
        ("b.ans", "b.ans has no input"),
        ("b.err", "b.err has no input"),
        ("deep/b.args", "b.args has no input"),
        ("a.ans", "do the same job"),
    ] {
        check(&Scratch::with(&[RIGHT[0], RIGHT[1], (file, "")]), "").refuses(cause);
    }
}

#[test]
fn a_problem_without_cases_is_refused() {
    Scratch::workspace(&["special-day"]).xtask("check").refuses("special-day has no cases");
    check(&Scratch::with(&[("notes.txt", "")]), "").refuses("special-day has no cases");
    xtask("check special-day --fixtures nowhere").refuses("`nowhere`");
}

#[test]
fn fixtures_without_a_problem_are_refused() {
    let workspace = Scratch::workspace(&["special-day"]);
    workspace.write("fixtures/a.in", "");
    workspace.xtask("check").refuses("fixtures/a.in is in no problem's folder");
    fs::remove_file(workspace.path("fixtures/a.in")).unwrap();
    workspace.write("fixtures/specal-day/a.in", "");
    workspace
        .xtask("check")
        .refuses("fixtures/specal-day belongs to no problem; did you mean special-day?");
}

#[test]
fn a_run_of_nothing_is_refused() {
    xtask("check --case no-such-case").refuses("no case matches --case \"no-such-case\"");
    xtask("check special-day --case lenient -- mine").refuses("every case would be skipped");
}

#[test]
fn a_mistyped_problem_gets_the_nearest_name() {
    for (typed, nearest) in [
        ("mu-onlien", "mu-online"),
        ("Mine_Field", "mine-field"),
        ("bonus", "bonus-scoring-system"),
    ] {
        xtask(&format!("check {typed}")).refuses(&format!("did you mean {nearest}?"));
    }
}

#[test]
fn misuse_is_refused() {
    for (line, cause) in [
        ("check -- mine", "exactly one problem"),
        ("check special-day python3 mine.py", "put -- before"),
        ("check --fixtures .", "exactly one problem"),
        ("check --tolerance -1", "a tolerance of 0 or more"),
        ("stress special-day", "name your solution"),
        ("stress guest-list -- mine", "depend on our wording"),
        ("check --jobs 0", "--jobs"),
        ("check --time-limit 0", "positive number"),
        ("check --time-limit nan", "positive number"),
        ("check --rustc rustc", "--bundled"),
        ("check special-day --bless -- mine", "cannot be used"),
        ("bundle --all", "--output"),
    ] {
        xtask(line).refuses(cause);
    }
}

#[test]
fn a_failure_shows_its_evidence_and_a_command_that_repeats_it() {
    let folder = Scratch::with(&[
        ("it's.in", "x\n"),
        ("it's.out", "Special\n"),
        ("it's not.in", "2\n18\n"),
        ("it's not.out", "Special \n"),
    ]);
    let ran = check(&folder, "--compare exact")
        .exits(1)
        .prints("special-day/it's: ended with exit")
        .prints(&format!("  input:\n    x\n  stderr:\n    {NO_MONTH}"))
        .prints("  - Special·\n  + Special\n")
        .prints("0 passed, 2 failed\n");
    let reruns: Vec<_> =
        ran.stdout.lines().filter_map(|line| line.strip_prefix("  rerun: cargo xtask ")).collect();
    assert_eq!(reruns.len(), 2);
    for rerun in reruns {
        xtask(rerun).exits(1).prints("0 passed, 1 failed\n");
    }
}

#[test]
fn an_error_case_needs_a_bad_exit_the_exact_message_and_no_answer() {
    let case =
        |input: &str, error: &str| check(&Scratch::with(&[("a.in", input), ("a.err", error)]), "");
    case("x", NO_MONTH).exits(0);
    case("x", &NO_MONTH.replace(": ", ":  ")).exits(1).prints("stderr first differs on line 1");
    case("2 18", "").exits(1).prints("should have refused the input");
}

#[test]
fn archives_and_windows_files_are_read_as_they_come() {
    let folder = Scratch::with(&[
        ("j1/1.IN", "2\r\n18\r\n"),
        ("j1/1.ans", "\u{feff}Special \r\n\r\n"),
        ("j2/1.in", "1\n1"),
        ("j2/1.out", "Before"),
        ("j2/1.args", "\u{feff}\r\n"),
        ("__MACOSX/._1.in", ""),
    ]);
    check(&folder, "").exits(0).prints("2 passed, 0 failed\n");
    check(&folder, "--compare exact").exits(1).prints("0 passed, 2 failed\n");
}

#[test]
fn the_report_is_the_same_for_any_number_of_jobs() {
    let folder = Scratch::with(&[]);
    for day in 1..=28 {
        folder.write(format!("{day}.in"), format!("2\n{day}\n"));
        folder.write(format!("{day}.out"), "Before\n");
    }
    let alone = check(&folder, "--jobs 1").prints("17 passed, 11 failed\n");
    assert_eq!(check(&folder, "--jobs 8").stdout, alone.stdout);
}

#[test]
fn json_stands_alone_on_stdout() {
    let folder =
        Scratch::with(&[RIGHT[0], RIGHT[1], ("b & é.in", "1\n1\n"), ("b & é.out", "After\n")]);
    let json = check(&folder, "--format json").exits(1).json();
    assert_eq!([&json["passed"], &json["failed"], &json["skipped"]], [1, 1, 0]);
    let case = &json["cases"][1];
    assert_eq!([&case["problem"], &case["case"], &case["verdict"]], ["special-day", "b & é", "WA"]);
    assert!(case["time_ms"].is_u64() && case["memory_kib"].is_u64());
}

#[test]
fn bless_rewrites_stale_expectations_and_writes_missing_ones() {
    let folder = Scratch::with(&[
        ("stale.in", "1\n1\n"),
        ("stale.ans", "?\n"),
        ("stale-error.in", "x\n"),
        ("stale-error.err", "?\n"),
        ("new.in", "3\n3\n"),
        ("new-error.in", "x\n"),
    ]);
    check(&folder, "--bless")
        .exits(0)
        .prints("blessed special-day/stale\n  was: ?\n  now: Before\n");
    assert_eq!(folder.read(".kept/1/stale.ans"), "?\n");
    let written =
        ["stale.ans", "stale-error.err", "new.out", "new-error.err"].map(|file| folder.read(file));
    assert_eq!(written, ["Before\n", NO_MONTH, "After\n", NO_MONTH]);
    check(&folder, "").exits(0);
}

#[test]
fn bless_spares_samples_and_answers_that_became_errors() {
    let folder = Scratch::with(&[
        ("sample-1.in", "1\n1\n"),
        ("sample-1.out", "?\n"),
        ("broken.in", "x\n"),
        ("broken.out", "?\n"),
    ]);
    check(&folder, "--bless").exits(1).prints("0 passed, 2 failed\n");
    assert_eq!([folder.read("sample-1.out"), folder.read("broken.out")], ["?\n"; 2]);
    folder.write("sample-2.in", "1\n1\n");
    check(&folder, "--bless").refuses("sample-2.in has no expectation");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_new_problem_builds_at_once_and_fails_until_solved() {
    let workspace = Scratch::workspace(&["special-day"]);
    workspace.xtask_in("crates", "new add-up").exits(0);
    workspace.xtask("check add-up").exits(1).prints("not yet implemented");

    let solve = |body| {
        workspace.write(
            "crates/add-up/src/lib.rs",
            format!("pub fn solve(a: i64, b: i64) -> i64 {{ {body} }}"),
        );
    };
    solve("a +");
    workspace.xtask("check add-up").refuses("the build failed");
    solve("a + b");
    workspace.xtask_in("fixtures", "check add-up --fixtures add-up").exits(0);
    workspace.xtask("check add-up --bundled").exits(0);
    assert!(workspace.xtask("list").stdout.lines().last().unwrap().starts_with("add-up"));
    assert!(!workspace.path("target").exists(), "CARGO_TARGET_DIR is respected");
}

#[test]
fn new_overwrites_nothing_and_refuses_names_that_would_not_build() {
    let workspace = Scratch::workspace(&["special-day"]);
    workspace.write("fixtures/mine/sample-1.in", "kept");
    workspace.xtask("new mine").refuses("fixtures/mine exists already");
    workspace.xtask("new special-day").refuses("crates/special-day exists already");
    for name in ["../up", "Mine", "2048", "a--b", "'a b'", "''"] {
        workspace.xtask(&format!("new {name}")).refuses("cannot name a problem");
    }
    for name in ["match", "std", "build", "rand", "xtask"] {
        workspace.xtask(&format!("new {name}")).refuses("is taken");
    }
    assert_eq!(workspace.read("fixtures/mine/sample-1.in"), "kept");
    assert_eq!(fs::read_dir(workspace.path("crates")).unwrap().count(), 3);
}

#[test]
fn list_gives_every_problem_in_learning_order() {
    let list = xtask("list").exits(0).stdout;
    let rows: Vec<_> = list.lines().skip(1).collect();
    assert_eq!(rows.len(), problems().len());
    for part in
        ["quadrant-selection", "match on a tuple", "CCC 2017 J1", "https://dmoj.ca/problem/ccc17j1"]
    {
        assert!(rows[0].contains(part), "{list}");
    }
}
