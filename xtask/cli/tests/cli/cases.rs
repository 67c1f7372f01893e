//! Other judges' test data, and a problem's own limits.

use std::fs;

use crate::support::{Scratch, read};

const DAY: &str = "2\r\n18\r\n";
const ANSWER: &str = "Special\r\n";

#[test]
fn every_layout_is_read_with_or_without_a_problem() {
    let mine = Scratch::with(&[("mine.rs", &read("crates/special-day/plain.rs"))]);
    for (input, answer) in [
        ("data/secret/g1/1.in", "data/secret/g1/1.ans"),
        ("test.001.in.txt", "test.001.out.txt"),
        ("j1.01.in", "j1.01.out"),
        ("input/input00.txt", "output/output00.txt"),
        ("01", "01.a"),
        ("in/1.txt", "out/1.txt"),
    ] {
        let folder = Scratch::with(&[(input, DAY), (answer, ANSWER)]);
        for whose in ["special-day".to_string(), format!("{}/mine.rs", mine.quoted())] {
            let ran = folder
                .run(&format!("check {whose} --fixtures @"))
                .exits(0)
                .prints("1 passed, 0 failed\n");
            assert!(!ran.stderr.contains("warning"), "{ran:?}");
        }
    }
}

#[test]
fn a_kattis_package_keeps_its_extras_to_itself() {
    let folder = Scratch::with(&[
        ("problem.yaml", ""),
        ("data/sample/1.in", DAY),
        ("data/sample/1.ans", ANSWER),
        ("data/sample/1.out", "for display"),
        ("data/invalid_input/1.in", "x"),
        ("data/secret/2.expected", ANSWER),
    ]);
    folder
        .run("check special-day --fixtures @")
        .exits(0)
        .prints("1 passed, 0 failed\n")
        .warns("2.expected, which looks like test data");
}

#[test]
fn utf_16_is_named() {
    let folder = Scratch::with(&[("a.in", DAY)]);
    folder.write("a.out", b"\xff\xfeS\0p\0");
    folder.run("check special-day --fixtures @").refuses("a.out is saved as UTF-16");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_entered_once_and_a_pipe_is_refused() {
    let folder = Scratch::with(&[("a.in", DAY), ("a.out", ANSWER)]);
    std::os::unix::fs::symlink(".", folder.path("again")).unwrap();
    folder.run("check special-day --fixtures @").exits(0).prints("1 passed, 0 failed\n");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("b.in")).status().unwrap().success()
    );
    folder.run("check special-day --fixtures @").refuses("b.in is a pipe");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn anothers_clutter_does_not_stop_a_named_problem() {
    let workspace = Scratch::course(&["special-day", "telemarketer"]);
    fs::create_dir(workspace.path("fixtures/my-tests")).unwrap();
    workspace.write("crates/.vscode/settings.json", "{}");
    workspace.xtask("check --case sample").exits(0);
    let manifest = workspace.read("crates/telemarketer/Cargo.toml");
    workspace.write("crates/telemarketer/Cargo.toml", manifest.replace("concept", "colour"));
    workspace.xtask("check special-day").exits(0);
    for line in ["check", "check telemarketer"] {
        workspace.xtask(line).refuses("unknown field `colour`");
    }
}

#[test]
fn new_starts_from_a_download_and_its_template_reads_decimals_and_lists() {
    let workspace = Scratch::workspace(&[]);
    for (file, text) in [
        ("test.000.001.in.txt", "1 2 13.8235 2 1 2"),
        ("test.000.001.out.txt", "41.470"),
        ("test.001.in.txt", "0 0 0 0"),
        ("test.001.out.txt", "0.0"),
    ] {
        workspace.write(format!("download/{file}"), text);
    }
    workspace.xtask("new price --from crates").refuses("holds no cases");
    workspace.xtask("new price --from download").exits(0).prints("2 cases");
    assert_eq!(workspace.read("fixtures/price/sample-1.out"), "41.470\n");

    let main = workspace.read("crates/price/src/main.rs").replace("//     ", "");
    workspace.write(
        "crates/price/src/main.rs",
        main.replace("solve(first, second)", "price * list.iter().sum::<i64>() as f64"),
    );
    workspace.xtask("check price").exits(1);
    workspace.xtask("check price --tolerance 1e-4").exits(0);
    workspace.describe("price", "tolerance = 1e-4");
    workspace.xtask("check price").exits(0);
    workspace.xtask("check price --tolerance 0").exits(1);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_problems_limits_hold_unless_a_flag_is_given() {
    let workspace = Scratch::course(&["special-day"]);
    workspace.describe("special-day", "time-limit = 0.2\nmemory-limit = 30");
    workspace.write("loop.rs", "fn main() { loop {} }");
    workspace.write("hoard.rs", "fn main() { std::hint::black_box(vec![1_u8; 90 << 20]); }");
    workspace.xtask("check special-day loop.rs").prints("more than 0.2 s");
    workspace.xtask("check special-day loop.rs --time-limit 0.1").prints("more than 0.1 s");
    if cfg!(unix) {
        workspace.xtask("check special-day hoard.rs --time-limit 60").prints("more than 30 MiB");
        workspace
            .xtask("check special-day hoard.rs --time-limit 60 --memory-limit 40")
            .prints("more than 40 MiB");
    }
}

#[test]
fn new_that_fails_halfway_leaves_nothing() {
    let workspace = Scratch::workspace(&[]);
    // The sample is renamed to what the folder of the other case is called.
    for file in ["a-sample.in", "a-sample.out", "sample-1.in/b.in", "sample-1.in/b.err"] {
        workspace.write(format!("download/{file}"), "1");
    }
    workspace.xtask("new half --from download").refuses("sample-1.in");
    assert!(!workspace.path("crates/half").exists() && !workspace.path("fixtures/half").exists());
}
