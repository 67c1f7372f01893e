//! Checkers, called as Kattis calls an output validator.

use crate::support::{Ran, Scratch, read};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A checker whose `main` ends in `body`, which gives the exit status.
fn checker(body: &str) -> String {
    format!(
        "fn main() {{
            let paths: Vec<String> = std::env::args().skip(1).collect();
            let [input, answer] = [0, 1].map(|at| std::fs::read_to_string(&paths[at]).unwrap());
            let output = std::io::read_to_string(std::io::stdin()).unwrap();
            let write = |name: &str, text: &str| std::fs::write(paths[2].clone() + name, text).unwrap();
            std::process::exit({{ {body} }})
        }}"
    )
}

fn check(body: &str, options: &str) -> Ran {
    let folder = Scratch::with(&[
        ("a.in", "1\n"),
        ("a.ans", "7\n"),
        ("mine.rs", ECHO),
        ("checker.rs", &checker(body)),
    ]);
    folder.run(&format!("check @/mine.rs --fixtures @ --checker @/checker.rs {options}"))
}

#[test]
fn it_accepts_rejects_or_notes() {
    check(r#"if [input, answer, output] == ["1\n", "7\n", "1\n"] { 42 } else { 43 }"#, "")
        .exits(0)
        .lacks("note");
    check(r#"write("judgemessage.txt", "too \x1b small"); 43"#, "")
        .exits(1)
        .prints(r"/a: too \u{1b} small")
        .prints("--checker");
    let note = r#"write("teammessage.txt", "nearly"); 42"#;
    check(note, "").exits(0).prints("note: a: nearly\n");
    check(note, "--strict").exits(1).prints("WA ");
    check(note, "--format junit").exits(0).prints("<system-out>AC ");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn it_can_have_the_program_run_again_but_not_for_ever() {
    let until_three =
        r#"if output.len() < 4 { write("nextpass.in", &format!("x{output}")); 42 } else { 43 }"#;
    check(until_three, "").exits(1).prints("input:\n    xx1\n");
    check(r#"write("nextpass.in", "1"); 42"#, "").refuses("more than 500 passes");
}

#[test]
fn one_that_fails_gives_no_verdict() {
    check("0", "").refuses("it must exit with 42");
    check("panic!(\"oops\")", "").refuses("oops");
    check("nonsense", "").refuses("checker.rs does not compile");
}

#[test]
fn a_problem_can_name_its_own() {
    let workspace = Scratch::own(&[]);
    for (name, text) in [
        ("problem.toml", "checker = 'any.rs'"),
        ("any.rs", &checker("42")),
        ("a.in", "1"),
        ("a.out", "2"),
    ] {
        workspace.write(format!("mine/problems/special-day/{name}"), text);
    }
    workspace.write("mine.rs", ECHO);
    workspace.xtask("check special-day mine.rs").exits(0);
    workspace.xtask("check special-day mine.rs --compare dmoj").exits(1);
}

#[test]
fn a_table_that_is_read_one_way_is_not_accused_of_overflow() {
    let source = read("crates/planet-distance/plain.rs").replace("from == to", "from >= to");
    Scratch::with(&[("planet-distance.rs", &source)])
        .run("check @/planet-distance.rs")
        .exits(1)
        .prints("WA  gives each distance inwards too\nAC  gives the distances that are past");
}

#[test]
fn a_program_for_another_task_earns_nothing_in_a_dialogue() {
    let folder = Scratch::with(&[(
        "other.rs",
        r#"use std::hash::{BuildHasher, RandomState};
        fn main() {
            let line = std::io::stdin().lines().next().unwrap().unwrap();
            let digits = RandomState::new().hash_one(line).to_string();
            println!("{}", String::from_iter(digits.bytes().map(|it| char::from(it + 49))));
        }"#,
    )]);
    folder.run("check planet-distance @/other.rs").refuses("no planet and no distance");
    folder.run("check ability-check @/other.rs").refuses("never says the same twice");
}

#[test]
fn a_dialogue_that_asks_something_first_is_a_question_with_both_marks() {
    let plain = read("crates/planet-distance/plain.rs");
    let asking = |question: &str, wanted: &str| {
        let ask = format!(
            "fn main() {{ loop {{ println!({question:?}); let mut line = String::new(); \
             io::stdin().read_line(&mut line).unwrap(); if line.trim() == {wanted:?} {{ break; }} }}"
        );
        plain.replace("fn main() {", &ask)
    };
    let folder = Scratch::with(&[
        ("class/al/planet-distance.rs", &asking("Ready?", "Y")),
        ("class/bo/planet-distance.rs", &asking("Type go to begin:", "go")),
        ("class/cy/planet-distance.rs", &asking("Ready?", "Y").replace("41_400", "4_140")),
        ("class/di/planet-distance.rs", &plain.replace("41_400", "4_140")),
    ]);
    folder.run("mark @/class -o @/out").exits(2);
    assert_eq!(folder.marks()[1..], ["al,?,?", "bo,?,?", "cy,?,?", "di,60,60"]);
    let questions = folder.read("out/questions.csv");
    for (pupil, proposal, answer) in [("al", 100, "Y"), ("bo", 100, "go"), ("cy", 60, "Y")] {
        let row = questions.lines().find(|row| row.starts_with(pupil)).unwrap();
        assert!(row.contains(&format!(",{proposal},planet-distance.rs,")), "{row}");
        assert!(row.contains(&format!("after the answer “{answer}”")), "{row}");
    }
}

#[test]
fn a_dialogue_that_stops_at_a_question_of_its_own_is_not_failed() {
    let asks = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        println!("First name?");
        let mut name = lines.next();
        for question in ["Last name?", "Age?", "Town?", "Street?", "Food?", "Drink?", "Seat?", "Hat?"] {
            println!("{question}");
            name = name.max(lines.next());
        }
        println!("{}", name.unwrap_or_default());
    }"#;
    Scratch::with(&[("asks.rs", asks)])
        .run("check guest-list @/asks.rs")
        .refuses("asks for something that the task does not give");

    let refuses = r#"fn main() {
        let mut lines = std::io::stdin().lines();
        for question in ["From:", "To:"].into_iter().chain(["Choose 1 to 8:"; 99]) {
            println!("{question}");
            lines.next();
        }
    }"#;
    Scratch::with(&[("refuses.rs", refuses)])
        .run("check planet-distance @/refuses.rs")
        .exits(1)
        .prints("still asking");
}

#[test]
fn a_menu_that_comes_back_fails_no_requirement() {
    let menu = r#"fn main() {
        println!("Beyond Earth v1.0");
        loop {
            println!("1) Find a distance\n2) Exit");
            let mut choice = String::new();
            std::io::stdin().read_line(&mut choice).unwrap();
            match choice.trim() {
                "find it" => find(),
                "2" | "" => break,
                other => println!("{other} is no option"),
            }
        }
    }"#;
    let plain = read("crates/planet-distance/plain.rs").replace("fn main()", "fn find()");
    Scratch::with(&[("menu.rs", &(plain + menu))])
        .run("check planet-distance @/menu.rs")
        .refuses("a menu");
}

#[test]
fn a_dialogue_is_reported_by_requirement() {
    let plain = read("crates/guest-list/plain.rs");
    let folder = Scratch::with(&[
        ("guest_list.rs", &plain.replace("index + 1", "index")),
        ("silent.rs", "fn main() {}"),
        ("menu.rs", r#"fn main() { println!("1 add, 2 list"); std::io::stdin().lines().next(); }"#),
    ]);
    folder
        .run("check @/guest_list.rs")
        .exits(1)
        .prints("AC  lists every guest, in order of arrival\nWA  numbers the guests from 1\n?   keeps guests who share a name (not judged: it rests on a requirement that was missed)\n")
        .prints("\"numbers the guests from 1\": the line of Ximena Okafor lacks the number 1\n")
.prints("    Please enter the first name:\n  > Ximena\n")
        .prints("    0: Ximena Okafor\n")
        .prints("3 passed, 1 failed, 3 skipped\n");
    folder
        .run("check guest-list @/silent.rs")
        .exits(1)
        .prints("prints nothing")
        .prints("0 passed, 1 failed, 6 skipped\n");
    folder.run("check guest-list @/menu.rs").refuses("a menu");
    folder.run("check @/guest_list.rs --case x").refuses("leave out --case");
}

#[test]
fn a_closing_question_is_no_failure_but_a_crash_or_a_hang_is() {
    let plain = read("crates/planet-distance/plain.rs");
    let ending = |code: &str| {
        let source = plain.replace("PLANETS[to]);", &format!("PLANETS[to]); {code}"));
        Scratch::with(&[("mine.rs", &source)]).run("check planet-distance @/mine.rs --time-limit 1")
    };
    ending("ask_number(\"Again?\");").exits(0);
    ending("loop { println!(\"Again?\"); let mut line = String::new(); io::stdin().read_line(&mut line); if line == \"N\\n\" { break } }").exits(0);
    ending("let mut line = String::new(); io::stdin().read_line(&mut line); assert!(line.as_bytes()[0] == b'N');").exits(0);
    ending("println!(\"{}\", PLANETS[to + 1]);")
        .exits(1)
        .prints("RE  planet-distance")
        .prints("An index is past the end");
    ending("loop {}").exits(1).prints("TLE planet-distance");
}

#[test]
fn a_seed_from_the_clocks_seconds_is_right() {
    // Its clock starts at its first run, so that the test does not depend on the time of day.
    let folder = Scratch::with(&[]);
    let seconds = format!(
        "{{ let start = {:?}; let _ = std::fs::File::create_new(start);
        let age = std::fs::metadata(start).unwrap().modified().unwrap().elapsed();
        (age.unwrap_or_default().as_secs() * 7 % 20 + 1) as i32 }}",
        folder.path("start").to_string_lossy()
    );
    let plain = read("crates/ability-check/plain.rs");
    folder.write("mine.rs", plain.replace("rand::random_range(1..=20)", &seconds));
    folder.run("check ability-check @/mine.rs").exits(0);
}

#[test]
fn transcripts_of_the_users_own_are_compared_as_any_case_is() {
    let folder = Scratch::with(&[("a.in", "N\n"), ("a.out", "N\n"), ("mine.rs", ECHO)]);
    folder.run("check guest-list @/mine.rs --fixtures @").exits(0).prints("1 passed, 0 failed\n");
}
