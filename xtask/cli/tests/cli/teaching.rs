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
fn a_hint_is_shown_only_if_the_replies_bear_it_out() {
    let hint = "hint: A sum can miss 180 in two directions.";
    for options in ["", "--case sum-one-short"] {
        edited("triangle-times", "!= 180", "> 180", options).prints(hint);
        edited("triangle-times", "\"Error\"", "\"No\"", options).exits(1).lacks("hint:");
    }
    edited("triangle-times", "\"Error\"", "\"No\"", "")
        .prints("wrong on every case whose answer is \"Error\"");
    edited("quadrant-selection", "} else if x < 0 && y > 0", "} if x < 0 && y > 0", "--all")
        .prints("the right answer, and also \"4\"")
        .lacks("hint:");
    edited("rock-paper-scissors", " Wins.", "0 Wins.", "--all")
        .prints("right only when two values of the input are equal")
        .lacks("hint:");
    edited("bonus-scoring-system", ".div_ceil(lectures)", " / lectures + 1", "--all")
        .prints("so it is allowed")
        .lacks("floating-point form");
}

#[test]
fn a_hint_that_names_no_mistake_waits_for_the_samples_and_for_a_clean_wrong_answer() {
    let check = |answer: &str| {
        let source = format!(
            "fn main() {{ let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); {answer} }}"
        );
        let cases = [("sample.in", "2"), ("sample.out", "2"), ("low.in", "-3"), ("low.out", "3")];
        let files = [&cases[..], &[("low.hint", "Mind the sign."), ("mine.rs", &source)]].concat();
        Scratch::with(&files).run("check @/mine.rs --fixtures @ --all").exits(1)
    };
    check(r#"println!("{n}")"#).prints("hint: Mind the sign.");
    check(r#"println!("{}", n + 1)"#).lacks("hint:");
    check(r#"if n < 0 { println!("{}", -n) } println!("{n}")"#).lacks("hint:");
}

#[test]
fn rustc_s_warning_is_shown_if_it_points_at_the_fault() {
    edited("tournament-selection", "wins += 1", "let wins = wins + 1", "")
        .prints("unused variable: `wins`");
    edited("tournament-selection", "for _ in 0..6", "for game in 1..6", "").lacks("warn");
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
    edited("rock-paper-scissors", "Player 1", "Player 2", "--all").exits(1).lacks("right but for");
}

#[test]
fn silence_sameness_and_reading_too_much_are_named() {
    edited("special-day", "println!", "format!", "").prints("prints nothing");
    edited("tournament-selection", "line.trim()", "line", "").prints("first with trim()");
    edited("tournament-selection", "== \"W\"", "== \"w\"", "")
        .prints("the same whatever the input");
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
        ("zero.py", "while True: print(input(), 'to', input(), 'is 0 km')"),
        ("text.py", "start, end = input('Start: '), input('End: ')\nprint(end - 1)"),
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
    folder.run("check planet-distance @/zero.py").exits(1).lacks("still asking");
    folder.run("check planet-distance @/text.py").exits(1).prints("> Start: 3");
    folder.run("check special-day @/slip.py").refuses("did you mean math?");
}
