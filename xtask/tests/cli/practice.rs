//! `practice` and `list` off a terminal.

use std::fs;
use std::process::Command;

use crate::languages::{SOLUTIONS, extension};
use crate::support::{Ran, Scratch, can_judge, read};

fn statuses(workspace: &Scratch) -> Vec<String> {
    let list = workspace.xtask("list").exits(0).stdout;
    list.lines().skip(1).map(|row| row.split_whitespace().nth(2).unwrap().to_string()).collect()
}

#[test]
fn progress_follows_from_the_files() {
    let workspace = Scratch::course(&["quadrant-selection", "special-day"]);
    let plain = |problem| read(format!("crates/{problem}/plain.rs"));
    assert_eq!(statuses(&workspace), ["-", "-"]);
    workspace
        .xtask("practice")
        .exits(1)
        .prints("The two axes")
        .prints("quadrant-selection.rs in your editor")
        .prints("WA  ")
        .lacks("Traps");
    assert_eq!(statuses(&workspace), ["started", "-"]);

    workspace.write("mine/quadrant-selection.rs", plain("quadrant-selection"));
    assert_eq!(statuses(&workspace), ["solved", "-"]);
    workspace
        .xtask("practice quadrant-selection")
        .exits(0)
        .prints("crates/quadrant-selection/plain.rs")
        .prints("https://dmoj.ca");

    // It passes every fixture, so only stress can tell.
    let sly = plain("special-day")
        .replace("day < 18", "day < 18 && day != 5 && day != 6 && day != 11 && day != 12");
    workspace.write("mine/SpecialDay.rs", &sly);
    workspace.xtask("practice").exits(1).prints("generated input").prints("1 of 2 solved");
    assert_eq!(workspace.read("mine/SpecialDay.rs"), sly);
    workspace.write("mine/SpecialDay.rs", plain("special-day"));
    workspace.xtask("practice").exits(0).prints("Every problem is solved");

    fs::remove_dir_all(workspace.path("built/judge/verdicts")).unwrap();
    workspace.write("fixtures/special-day/sample-1.out", "Other");
    assert_eq!(statuses(&workspace), ["solved", "started"]);
    fs::remove_file(workspace.path("mine/quadrant-selection.rs")).unwrap();
    assert_eq!(statuses(&workspace), ["-", "started"]);
}

#[test]
fn each_starter_runs_and_its_language_is_used_next() {
    let workspace = Scratch::course(&["quadrant-selection", "special-day"]);
    for extension in SOLUTIONS
        .map(|(name, ..)| extension(name))
        .into_iter()
        .filter(|extension| can_judge(extension))
    {
        workspace
            .xtask(&format!("practice --lang {extension}"))
            .exits(1)
            .prints("+ The first line is 12\n");
        workspace
            .xtask("practice special-day")
            .exits(1)
            .prints(&format!("special-day.{extension} in"));
        for problem in ["quadrant-selection", "special-day"] {
            fs::remove_file(workspace.path(format!("mine/{problem}.{extension}"))).unwrap();
        }
    }
    workspace.xtask("practice --lang cobol").refuses("no language has the extension");
}

#[test]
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
