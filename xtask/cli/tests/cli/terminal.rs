//! What changes when a person, not a pipe, is at the other end.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::os::fd::FromRawFd;
use std::process::Command;
use std::ptr::null_mut;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustix::termios::{LocalModes, tcgetattr};

use crate::support::{Scratch, command, program, read, xtask};

/// A program that is silent for this long is stuck, and fails its test.
const PATIENCE: Duration = Duration::from_secs(90);

/// Runs a command on a pseudo-terminal. For each turn, waits until the screen
/// ends with the prompt and then types. Never sends Ctrl-D.
fn screen(command: Command, turns: &[(&str, &str)]) -> String {
    screen_with(command, turns, |_| {})
}

/// The same, calling `meanwhile` with each prompt before typing.
fn screen_with(mut command: Command, turns: &[(&str, &str)], meanwhile: impl Fn(&str)) -> String {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the call fills in two descriptors, which nothing else owns.
    let (mut ours, theirs) = unsafe {
        assert_eq!(
            libc::openpty(&raw mut ours, &raw mut theirs, null_mut(), null_mut(), null_mut()),
            0
        );
        for descriptor in [ours, theirs] {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    command.stdin(theirs.try_clone().unwrap()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
    let mut child = command.env("TERM", "xterm").spawn().unwrap();
    drop(command);

    let (sender, screen) = mpsc::channel();
    let reader = BufReader::new(ours.try_clone().unwrap());
    // Linux reports the far end's closing as an error.
    thread::spawn(move || {
        reader.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
    });

    let mut shown = Vec::new();
    let mut turns = turns.iter().peekable();
    loop {
        if let Some((prompt, typed)) =
            turns.next_if(|(prompt, _)| shown.ends_with(prompt.as_bytes()))
        {
            meanwhile(prompt);
            ours.write_all(typed.as_bytes()).unwrap();
        }
        match screen.recv_timeout(PATIENCE) {
            Ok(byte) => shown.push(byte),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => child.kill().unwrap(),
        }
    }
    let shown = String::from_utf8(shown).unwrap().replace("\r\n", "\n");
    assert!(child.wait().unwrap().success(), "{shown}");
    let modes = tcgetattr(&ours).unwrap().local_modes;
    assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO), "the terminal is as it was");
    shown
}

#[test]
fn a_judge_program_asks_for_each_value_and_answers_without_ctrl_d() {
    assert_eq!(
        screen(program("special-day"), &[(": ", "2\n"), (": ", "18\n")]),
        "Enter the month (1-12): 2\nEnter the day (1-29): 18\nSpecial\n"
    );
    assert_eq!(
        screen(program("telemarketer"), &[(": ", "9668\n")]),
        "Enter one of four digits (0-9): 9668\nignore\n"
    );
    let journal = [("between them: ", "A\n"), (": ", "Collect - B\n"), (": ", "Craft!\n")];
    assert!(screen(program("inventory"), &journal).ends_with("\nA, B\n"));
    assert!(screen(program("mu-online"), &[(": ", "rat 1\n")]).ends_with("Health: 99\n"));
    assert!(screen(program("get-sorted"), &[]).starts_with("Original: [3,45,"));
}

#[test]
fn a_dialogue_prompts_before_it_waits_and_does_not_echo() {
    assert_eq!(
        screen(program("guest-list"), &[("Y/N ? ", "n\n")]),
        "Would you like to add a guest Y/N ? n\nThere are no guests on the list.\n"
    );
}

#[test]
fn colour_is_for_terminals_without_no_color() {
    let with = |no_color| {
        let mut check = command("check special-day");
        check.env("NO_COLOR", no_color);
        screen(check, &[])
    };
    assert!(with("").contains("\x1b[32mAC"));
    assert!(!with("1").contains("\x1b[32m"));
    assert!(!xtask("check special-day").stdout.contains('\x1b'));
}

#[test]
fn a_long_run_shows_progress_on_a_terminal_only() {
    let folder = Scratch::with(&[("a.in", ""), ("a.out", ""), ("b.in", ""), ("b.out", "")]);
    let line = format!("check special-day --fixtures {} --jobs 1 -- sleep 0.8", folder.quoted());
    assert!(screen(command(&line), &[]).contains(" 1/2"));
    assert_eq!(xtask(&line).exits(0).stderr, "");
}

#[test]
fn a_lost_game_offers_another_try_and_takes_several_moves_on_a_line() {
    let mut game = program("mine-field");
    game.args(["--seed", "1"]);
    let shown = screen(game, &[("(R)? ", "uuu\n"), ("Y/N ? ", "y\n"), ("(R)? ", "q\n")]);
    assert!(shown.contains("GAME OVER") && shown.matches("(R)? ").count() == 2, "{shown}");

    let mut game = program("pirates-and-treasure");
    game.args(["--seed", "1"]);
    let turns = [("? ", "1\n7\n9\n2\n3\n"), ("try again Y/N ? ", "y\n"), ("? ", "q\n")];
    assert!(screen(game, &turns).split_once("try again").unwrap().1.contains("Moves left: 5"));
}

#[test]
fn practice_judges_each_save_and_answers_its_keys() {
    let workspace = Scratch::own(&["quadrant-selection", "special-day"]);
    let running = workspace.path("running");
    let save_by_renaming = |source: &str| {
        workspace.write("draft", source);
        fs::rename(workspace.path("draft"), workspace.path("mine/quadrant-selection.rs")).unwrap();
    };
    let meanwhile = |prompt: &str| match prompt {
        "Not started" => save_by_renaming("fn main("),
        "Not yet: it does not compile" => {
            save_by_renaming(&format!(
                "fn main() {{ std::fs::write({running:?}, \"\"); loop {{}} }}"
            ));
            crate::support::eventually(|| running.exists());
            workspace.write("mine/helper.rs", "pub fn main() { eprintln!(\"my debug line\") }");
            save_by_renaming("mod helper; fn main() { helper::main() }");
        }
        "go back." => workspace.write(
            "mine/helper.rs",
            read("crates/quadrant-selection/plain.rs").replace("fn main", "pub fn main"),
        ),
        _ => {}
    };
    let turns = [
        ("Not started", ""),
        ("Not yet: it does not compile", ""),
        ("Not yet: 0 passed", "f"),
        ("go back.", " "),
        ("Solved!", "h"),
        ("Hint 1 of 4", "t"),
        ("stops the program.", "-1\n-1\n"),
        ("Press a key", " "),
        ("Solved!", "e"),
        ("opened", ""),
        ("Solved!", "l"),
        ("derived ordering", "\x1b[B\r"),
        ("special-day.rs", "q"),
    ];
    let shown = {
        let mut practice = workspace.command("practice");
        practice.env("VISUAL", "echo opened");
        screen_with(practice, &turns, meanwhile)
    };
    assert!(
        shown.contains("It prints:\nmy debug line\n")
            && shown.contains("mine/quadrant-selection.rs --all"),
        "{shown}"
    );
    assert!(
        shown.contains("3\n\nIt ended.")
            && shown.contains("1 of 2 solved")
            && shown.ends_with("\x1b[?1049l"),
        "{shown}"
    );
}
