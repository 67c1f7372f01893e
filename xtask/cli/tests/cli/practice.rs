//! `practice` and `list` off a terminal.

use std::fs;
use std::process::Command;

use crate::support::{Ran, Scratch, can_judge, plain, problems};

fn statuses(workspace: &Scratch) -> Vec<String> {
    let list = workspace.xtask("list").exits(0).stdout;
    list.lines().skip(1).map(|row| row.split_whitespace().nth(2).unwrap().to_string()).collect()
}

#[test]
fn progress_follows_from_the_files() {
    let workspace = Scratch::own(&["quadrant-selection", "special-day"]);
    assert_eq!(statuses(&workspace), ["-", "-"]);
    workspace
        .xtask("practice")
        .exits(1)
        .prints("The two axes")
        .prints("quadrant-selection.rs in your editor")
        .prints("Not started")
        .lacks("Traps")
        .lacks("Wrong");
    assert_eq!(statuses(&workspace), ["-", "-"]);
    workspace.write("mine/quadrant-selection.rs", "fn main() { println!(\"4\") }");
    workspace
        .xtask("practice")
        .exits(1)
        .prints("Wrong answer on quadrant-selection/sample-1")
        .prints("the same whatever the input");
    assert_eq!(statuses(&workspace), ["started", "-"]);

    workspace.write("mine/quadrant-selection.rs", plain("quadrant-selection"));
    assert_eq!(statuses(&workspace), ["solved", "-"]);
    workspace
        .xtask("practice quadrant-selection")
        .exits(0)
        .prints("plain.rs")
        .prints("https://dmoj.ca");

    // It passes every fixture, so only stress can tell.
    let sly = plain("special-day")
        .replace("day < 18", "day < 18 && day != 5 && day != 6 && day != 11 && day != 12");
    workspace.write("mine/SpecialDay.rs", &sly);
    workspace.xtask("practice").exits(1).prints("generated input").prints("1 of 2 solved");
    assert_eq!(workspace.read("mine/SpecialDay.rs"), sly);
    workspace.write("mine/SpecialDay.rs", plain("special-day"));
    workspace.xtask("practice").exits(0).prints("Every problem is solved");

    workspace.write("mine/problems/special-day/sample-1.out", "Other");
    assert_eq!(statuses(&workspace), ["solved", "started"]);
    fs::remove_file(workspace.path("mine/quadrant-selection.rs")).unwrap();
    assert_eq!(statuses(&workspace), ["-", "started"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_judged_twice_and_the_last_language_is_used_next() {
    let workspace = Scratch::own(&["quadrant-selection", "special-day"]);
    workspace.write(
        "mine/languages.toml",
        "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}', '{folder}']",
    );
    for (line, edit) in [("practice", "# a"), ("practice quadrant-selection", "# b")] {
        workspace.write(
            "mine/quadrant-selection.sh",
            format!("read x; read y; [ $x,$y = 9,-13 ] && echo >> \"$1/../runs\"; echo 1 {edit}"),
        );
        workspace.write("runs", "");
        workspace.xtask(line).exits(1);
        assert_eq!(workspace.read("runs"), "\n");
    }
    workspace.xtask("practice special-day").exits(1).prints("special-day.sh in");
    workspace.xtask("practice --lang cobol").refuses("Choose from c, cpp,");
}

/// Each must compile, read all of a sample, and print no answer.
fn try_starters(problems: &[String], extensions: &[&str]) {
    for extension in extensions.iter().filter(|extension| can_judge(extension)) {
        for problem in problems {
            let (folder, file) = (Scratch::with(&[]), format!("{problem}.{extension}"));
            folder.run(&format!("practice @/{file}")).exits(1).prints("Not started");
            if problem == "purchase-order" {
                folder.run(&format!("check @/{file}")).refuses("it is unfinished");
                continue;
            }
            let is_a_dialogue = folder.read(&file).contains("what to ask");
            let ran = folder
                .run(&format!(
                    "check @/{file} {}",
                    if is_a_dialogue { "" } else { "--case sample-1" }
                ))
                .exits(1)
                .prints("WA  ")
                .lacks("underscore");
            // An answer that is read and never used is what such a starter has left to do.
            let is_unused = is_a_dialogue && *extension == "rs";
            assert!(!ran.stdout.contains(if is_unused { "= [" } else { "warned" }), "{ran:?}");
            assert!(is_a_dialogue || ran.stdout.contains("prints nothing"), "{ran:?}");
        }
    }
}

#[test]
fn a_starter_reads_its_problems_input_and_solves_nothing() {
    try_starters(&["bonus-scoring-system".into(), "inventory".into()], &["rs"]);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn every_starter_runs() {
    try_starters(&problems(), &["c"]);
    let of_each_kind = [
        "bonus-scoring-system",
        "inventory",
        "tournament-selection",
        "planet-distance",
        "purchase-order",
    ];
    try_starters(&of_each_kind.map(String::from), &["rs", "py", "cpp", "java", "cs", "js"]);
}

#[test]
fn a_starter_has_the_data_of_the_statement() {
    for problem in problems() {
        let manifest: toml::Table =
            toml::from_str(&crate::support::read(format!("crates/{problem}/Cargo.toml"))).unwrap();
        let all =
            manifest["package"]["metadata"]["problem"].get("data").and_then(toml::Value::as_array);
        // Prices are in pounds there, and in pence here.
        let statement =
            crate::support::read(format!("crates/{problem}/README.md")).replace('.', "");
        let mut values: Vec<_> = all.into_iter().flatten().map(|data| &data["values"]).collect();
        while let Some(value) = values.pop() {
            match value {
                toml::Value::Array(items) => values.extend(items),
                toml::Value::String(text) => assert!(statement.contains(text), "{problem}: {text}"),
                number => assert!(
                    statement.contains(&number.as_integer().unwrap().to_string()),
                    "{problem}"
                ),
            }
        }
    }
}

#[test]
fn a_reset_keeps_each_old_file() {
    let folder = Scratch::with(&[]);
    for number in 1..=2 {
        folder.write("football-teams.rs", format!("// try {number}"));
        folder
            .run("practice @/football-teams.rs --reset --lang Rust")
            .exits(1)
            .prints("Not started");
    }
    assert_eq!(
        [1, 2].map(|it| folder.read(&format!("football-teams.rs.old-{it}"))),
        ["// try 1", "// try 2"]
    );
    assert!(folder.read("football-teams.rs").contains("\"Delia\""));
}

#[test]
fn a_starter_of_the_first_release_is_not_started() {
    let old = "# Read one line. Do this again for each line of the input.\r\ntext = input()\r\n\
        # For a number:  number = int(text)\r\n\r\nprint(\"The first line is\", text)\r\n";
    let workspace = Scratch::own(&["special-day"]);
    workspace.write("mine/special-day.py", old);
    workspace.xtask("practice").exits(1).prints("Not started");
    assert_eq!(workspace.read("mine/special-day.py"), old);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn rust_attempts_are_a_project_of_their_own() {
    let workspace = Scratch::course(&["quadrant-selection", "special-day"]);
    workspace.write("mine/special-day.rs", "fn main() { rand::random::<u8>(); }");
    workspace.write("mine/quadrant-selection.rs", "fn");
    workspace.write(".vscode/settings.json", "mine");
    for problem in ["quadrant-selection", "special-day", "special-day"] {
        workspace.xtask(&format!("practice {problem}")).exits(1);
    }
    let mut cargo = Command::new(env!("CARGO"));
    Ran::of(
        cargo
            .args(["check", "--offline", "--bin", "special-day"])
            .current_dir(workspace.path("mine")),
    )
    .exits(0);
    workspace.xtask_in("mine", "check special-day").exits(0);
    assert_eq!(workspace.read(".vscode/settings.json"), "mine");
}
