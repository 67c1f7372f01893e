//! `cargo xtask` itself: what it does alone, and what it hands over.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A workspace with one problem, `echo`, and one case that it passes.
fn workspace(changes: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let files = [
        ("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '2'"),
        ("crates/echo/Cargo.toml", "[package]\nname = 'echo'\nedition = '2021'"),
        ("crates/echo/src/main.rs", ECHO),
        ("fixtures/echo/a.in", "1\n"),
        ("fixtures/echo/a.out", "1\n"),
    ];
    for (name, text) in files.iter().chain(changes) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(line.split(' ')).current_dir(folder).env_remove("CARGO_TARGET_DIR");
    command
}

/// The exit status, stdout and stderr.
fn xtask(folder: &Path, line: &str) -> (Option<i32>, String, String) {
    let output = command(folder, line).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_build_is_announced_once_and_our_passes_are_called_ours() {
    let folder = workspace(&[]);
    for (line, builds) in [("check", true), ("check echo", false)] {
        let (status, stdout, stderr) = xtask(folder.path(), line);
        assert_eq!((status, &*stdout), (Some(0), "AC  echo  1 case\n1 passed, 0 failed\n"));
        assert_eq!(stderr.contains("Building our programs"), builds, "{stderr}");
        assert!(stderr.contains("our own programs") && !stderr.contains("judge"), "{stderr}");
    }
}

#[test]
fn a_program_that_does_not_compile_is_not_judged() {
    let folder = workspace(&[("crates/echo/src/main.rs", "fn main() { oops }")]);
    let (status, stdout, stderr) = xtask(folder.path(), "check");
    assert_eq!((status, &*stdout), (Some(2), ""));
    assert!(stderr.contains("not judged: the build failed") && stderr.contains("oops"), "{stderr}");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn all_that_is_unusual_is_named_and_gets_the_judges_verdict() {
    let limited = "[package]\nname = 'echo'\n[package.metadata.problem]\ntime-limit = -1";
    for (change, named, status, verdict) in [
        (("fixtures/echo/a.out", "2\n"), "echo/a does not match", 1, "  - 2\n  + 1\n"),
        (("fixtures/echo/a.out", "1\r\n"), "echo/a does not match", 0, "1 passed"),
        (("fixtures/echo/a.err", ""), "echo/a does not match", 1, "should have refused"),
        (("fixtures/echo/b.in", ""), "echo/b has no .out", 2, ""),
        (("fixtures/echo/b.out", ""), "b.out is part of no case", 2, ""),
        (("fixtures/other/a.in", ""), "belongs to none", 2, ""),
        (("crates/echo/Cargo.toml", limited), "`time-limit`", 2, ""),
        (("crates/echo/src/main.rs", "fn main() { loop {} }"), "did not end", 1, "TLE"),
    ] {
        let (code, stdout, stderr) = xtask(workspace(&[change]).path(), "check");
        assert!(stderr.contains(named) && stdout.contains(verdict), "{stdout}{stderr}");
        assert_eq!(code, Some(status), "{change:?}");
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn the_runner_and_the_judge_print_the_same_and_bundle_is_handed_over() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (status, stdout, _) = xtask(root, "check");
    assert_eq!((status, stdout), (Some(0), xtask(root, "check --format text").1));
    assert!(xtask(root, "bundle special-day").1.contains("fn main()"));
    assert!(xtask(root, "bundle special-dya").2.contains("did you mean special-day?"));
}

#[cfg(unix)]
#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_signal_ends_the_check_with_130_before_and_after_a_handover() {
    let waits = "fn main() { std::fs::write(\"started\", \"\").unwrap(); loop {} }";
    for line in ["check", "check --jobs 1"] {
        let folder = workspace(&[("crates/echo/src/main.rs", waits)]);
        let mut check = command(folder.path(), line);
        let mut child = check.stdout(std::process::Stdio::piped()).spawn().unwrap();
        while !folder.path().join("started").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", "kill $0", &child.id().to_string()]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            "Interrupted, with 1 still to try.\n\n0 passed, 0 failed, 1 skipped\n"
        );
    }
}
