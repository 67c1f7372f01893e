//! What the report tells a learner.

use crate::support::{Ran, Scratch, read};

fn edited(problem: &str, old: &str, new: &str, options: &str) -> Ran {
    let source = read(format!("crates/{problem}/plain.rs"));
    assert!(source.contains(old));
    Scratch::with(&[("mine.rs", &source.replace(old, new))])
        .run(&format!("check {problem} @/mine.rs {options}"))
}

#[test]
fn one_failure_is_shown_in_full_unless_all_are_asked_for() {
    let ran = edited("special-day", ".trim()", "", "")
        .exits(1)
        .prints("line.trim().parse()")
        .prints("13 other cases failed too");
    assert_eq!(ran.stdout.matches("panicked").count(), 1);
    assert!(
        ran.stdout.starts_with("RE  sample-1 ") && ran.stdout.ends_with("\n0 passed, 14 failed\n")
    );
    assert_eq!(
        edited("special-day", ".trim()", "", "--all").stdout.matches("panicked").count(),
        14
    );
}

#[test]
fn nothing_is_run_after_a_time_out() {
    let endless =
        |options| edited("telemarketer", "let first", "loop {} let first", options).exits(1);
    endless("--time-limit 0.1")
        .prints("Not run after the time-out: 15 cases.")
        .prints("0 passed, 1 failed, 15 skipped\n");
    endless("--time-limit 0.1 --all").prints("0 passed, 16 failed\n");
}

#[test]
fn a_hint_waits_for_the_samples() {
    let hint = read("fixtures/triangle-times/sum-one-short.hint");
    edited("triangle-times", "!= 180", "> 180", "--all").prints(&format!("hint: {hint}"));
    let misnamed = |options| edited("triangle-times", "\"Error\"", "\"No\"", options).exits(1);
    assert_eq!(
        misnamed("--all")
            .prints("hint: Add these three angles up.")
            .stdout
            .matches("hint:")
            .count(),
        1
    );
    misnamed("--case sum-one-short").lacks("hint:");
}

#[test]
fn a_slip_of_wording_is_named_and_classroom_forgives_most() {
    for (old, new, cause, is_forgiven) in [
        ("let mut line", "print!(\"Your choices: \"); let mut line", "the prompts", true),
        ("Wins", "wins", "letter case", true),
        ("Game.", "Game!", "punctuation", true),
        ("Tie", "Tіe", "a look-alike character", false),
    ] {
        let cause = format!("right but for {cause}");
        edited("rock-paper-scissors", old, new, "")
            .exits(1)
            .prints(&cause)
            .prints("A judge would reject it");
        edited("rock-paper-scissors", old, new, "--compare classroom").exits(if is_forgiven {
            0
        } else {
            2
        });
    }
    edited("rock-paper-scissors", "Player 1", "Player 2", "--all").exits(1).lacks("cause:");
}

#[test]
fn silence_sameness_and_reading_too_much_are_named() {
    edited("special-day", "println!", "format!", "").prints("prints nothing");
    edited("tournament-selection", "line.trim()", "line", "")
        .prints("the same whatever the input")
        .prints("trim()");
    edited("special-day", "let day", "read_number(); let day", "")
        .prints("more lines than there are");
    edited("special-day", "    }\n}", "    } std::process::exit(1) }", "")
        .prints("The answer is right, but");
}

#[test]
fn numbers_compared_as_text_are_named() {
    let larger =
        r#"fn main() { println!("{}", std::io::stdin().lines().flatten().max().unwrap()) }"#;
    Scratch::with(&[("a.in", "9\n10\n"), ("a.out", "10\n"), ("mine.rs", larger)])
        .run("check @/mine.rs --fixtures @")
        .exits(1)
        .prints("seems to compare numbers as");
}

#[test]
fn either_layout_is_read_where_the_problem_allows_it() {
    let twice =
        "io::stdin().read_line(&mut line).unwrap(); assert!(!line.contains(' ')); io::stdin()";
    edited("rock-paper-scissors", "io::stdin()", twice, "--strict").exits(0);
}

#[test]
fn json_says_what_the_text_says() {
    let json =
        edited("triangle-times", "!= 180", "> 180", "--case sum-one-short --format json").json();
    let case = &json["cases"][0];
    assert_eq!([&case["verdict"], &case["reason"]], ["WA", "stdout first differs on line 1"]);
    assert!(
        case["hint"].is_string()
            && case["report"].as_str().unwrap().contains("+ Isosceles")
            && json["notes"] == 0
    );
}

#[test]
fn a_near_miss_on_the_command_line_is_told_what_to_type() {
    let workspace = Scratch::own(&["special-day"]);
    for file in ["mine.py", "mine.c", "built", "notes.txt", "mine-too/a", "specialday2.py"] {
        workspace.write(file, "");
    }
    for (rest, advice) in [
        ("special-day -- mine.py", "Type this instead: cargo xtask check special-day mine.py"),
        ("special-day -- ./mine.py", "Type this instead: cargo xtask check special-day ./mine.py"),
        ("special-day -- built", "Type this instead: cargo xtask check special-day -- ."),
        (
            "special-day -- 'python3 mine.py'",
            "Type this instead: cargo xtask check special-day -- python3 mine.py",
        ),
        ("special-day -- gcc mine.c", "Type this instead: cargo xtask check special-day mine.c"),
        ("special-day mine.rs", "there is no file mine.rs"),
        ("special-day notes.txt", "no language has the extension \"txt\""),
        ("special-day ./mine-too", "holds no source file"),
        ("special-day mine.py mine.c", "a second solution"),
        ("special-day mine.py --bless", "cannot be used with a file"),
        (
            "specialday2.py",
            "did you mean special-day? Say which it is for: cargo xtask check PROBLEM specialday2.py",
        ),
    ] {
        workspace.xtask(&format!("check {rest}")).refuses(advice);
    }
}

#[test]
fn a_report_starts_with_what_the_program_did() {
    if !crate::support::can_judge("py") {
        return;
    }
    let guests = "names = []\nwhile True:\n    if input('Add? ') == 'Y':\n        names.append(input('First: ') + input('Last: '))";
    let folder = Scratch::with(&[
        ("guests.py", guests),
        ("loop.py", "while True: print(1)"),
        ("slip.py", "import maths"),
    ]);
    folder
        .run("check guest-list @/guests.py")
        .exits(1)
        .prints("it was still asking \"Add?\"")
        .prints("> First: Ximena");
    folder
        .run("check special-day @/loop.py")
        .exits(1)
        .prints("keeps printing")
        .prints("Not run after the endless output");
    folder.run("check special-day @/slip.py").refuses("did you mean math?");
}
