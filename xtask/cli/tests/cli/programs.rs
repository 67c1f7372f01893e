//! What holds for every problem's program.

use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;

use crate::support::{Ran, problems, program, root, xtask};

#[test]
fn all_fixtures_pass() {
    xtask("check").exits(0).prints(" passed, 0 failed\n");
}

#[test]
fn each_answers_help_and_refuses_other_arguments() {
    for problem in problems() {
        let executable = program(&problem);
        let with =
            |argument| Ran::of(std::process::Command::new(executable.get_program()).arg(argument));
        for flag in ["--help", "-h"] {
            with(flag).exits(0).prints(&format!("Usage: {problem}"));
        }
        with("--bogus").refuses("error: unknown argument \"--bogus\"; try --help\n");
    }
}

#[test]
fn a_closed_stdout_ends_a_program_quietly() {
    for problem in ["mu-online", "guest-list"] {
        let (_, closed) = io::pipe().unwrap();
        let input = File::open(root().join("fixtures").join(problem).join("sample-1.in")).unwrap();
        assert_eq!(Ran::of(program(problem).stdin(input).stdout(closed)).exits(0).stderr, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let ran = Ran::of(program("get-sorted").stdout(File::create("/dev/full").unwrap())).exits(1);
    assert!(ran.stderr.starts_with("error: No space left"), "{ran:?}");
}

#[test]
fn endless_input_is_refused() {
    for problem in ["get-sorted", "guest-list"] {
        let (reader, mut writer) = io::pipe().unwrap();
        let feeder = std::thread::spawn(move || while writer.write_all(&[b'1'; 4096]).is_ok() {});
        let ran = Ran::of(program(problem).stdin(reader).stdout(Stdio::null())).exits(1);
        assert_eq!(ran.stderr, "error: line 1: expected at most 16 MiB of input, found more\n");
        feeder.join().unwrap();
    }
}

#[test]
fn a_game_tells_a_seed_that_replays_it() {
    for game in ["pirates-and-treasure", "mine-field"] {
        let play = |arguments: &[&str]| {
            let moves =
                File::open(root().join("fixtures").join(game).join("level-1-loss.in")).unwrap();
            Ran::of(program(game).args(arguments).stdin(moves))
        };
        let first = play(&["--level", "2"]);
        let hint = first.stderr.split_once(": ").unwrap().1.split_once(')').unwrap().0;
        let again = play(&hint.split(' ').collect::<Vec<_>>());
        assert_eq!(again.stdout, first.stdout);
        assert!(!again.stderr.contains("--seed"));
    }
}
