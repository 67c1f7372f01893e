//! The judge, against right attempts and the mistakes that beginners make.
//!
//! A problem's folder in `xtask/tests/corpus` has `mistakes.toml`, with edits to its
//! `plain.rs`. A dialogue also has `styles.toml`, with edits that leave it right, and
//! `attempts/`, with programs in other words and languages. Those are right, unless their
//! names start with `wrong-`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::process::Command;

use serde::Deserialize;

use crate::chance::seeded;
use crate::support::{Ran, Scratch, can_judge, command, problems, program, read, root, xtask};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Mistake {
    /// A fixture, or a dialogue's requirement.
    exposed_by: String,
    replace: String,
    with: String,
    #[serde(default)]
    is_a_note: bool,
    /// Part of what the checker must say.
    #[serde(default)]
    says: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Style {
    /// Each is a text to replace, and what replaces it.
    edits: Vec<[String; 2]>,
    /// Requirements that cannot be told from it.
    #[serde(default)]
    not_judged: Vec<String>,
}

fn is_a_dialogue(problem: &str) -> bool {
    read(format!("crates/{problem}/Cargo.toml")).contains("kind = \"dialogue\"")
}

/// The path of a problem's file. A user's own problem may keep all of them in its crate.
fn place(problem: &str, name: &str) -> String {
    let in_the_crate = format!("crates/{problem}/{name}");
    if root().join(&in_the_crate).exists() {
        in_the_crate
    } else {
        format!("xtask/tests/corpus/{problem}/{name}")
    }
}

/// The problems that have this file. One that a user has added need have none.
fn with_file(name: &str) -> Vec<String> {
    problems().into_iter().filter(|problem| root().join(place(problem, name)).exists()).collect()
}

/// A folder in which `mine.rs` is the problem's `plain.rs` with these edits.
fn edited(problem: &str, edits: &[[String; 2]]) -> Scratch {
    let mut source = read(format!("crates/{problem}/plain.rs")).replace("\r\n", "\n");
    for [old, new] in edits {
        assert_eq!(source.matches(old).count(), 1, "{problem}: {old}");
        source = source.replace(old, new);
    }
    seeded(&source)
}

/// Each mistake, with a folder in which `mine.rs` makes it.
fn mistakes(problem: &str) -> Vec<(String, Mistake, Scratch)> {
    let all: BTreeMap<String, Mistake> =
        toml::from_str(&read(place(problem, "mistakes.toml"))).unwrap();
    assert!(all.len() >= 3, "{problem}");
    let make = |(name, mistake): (String, Mistake)| {
        let folder = edited(problem, &[[mistake.replace.clone(), mistake.with.clone()]]);
        (name, mistake, folder)
    };
    all.into_iter().map(make).collect()
}

fn attempts(problem: &str, are_right: bool) -> Vec<String> {
    let entries = fs::read_dir(root().join(place(problem, "attempts"))).unwrap();
    let names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let names: Vec<_> =
        names.into_iter().filter(|name| name.starts_with("wrong-") != are_right).collect();
    assert!(names.len() >= 2, "{problem}");
    let usable = names.into_iter().filter(|name| can_judge(name.rsplit('.').next().unwrap()));
    usable.map(|name| format!("{}/{name}", place(problem, "attempts"))).collect()
}

#[test]
fn each_plain_solution_passes_strictly() {
    assert!(with_file("plain.rs").len() >= 17);
    for problem in with_file("plain.rs") {
        edited(&problem, &[])
            .run(&format!("check {problem} @/mine.rs --strict --compare exact --jobs 1"))
            .exits(0)
            .lacks("not reached");
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_plain_solution_is_formatted_and_linted() {
    let mut manifest = "[workspace]\n[package]\nname = \"plain\"\nedition = \"2021\"\n[dependencies]\nrand = \"0.10\"\n".to_string();
    let project = Scratch::with(&[
        ("Cargo.lock", &read("Cargo.lock")),
        (".rustfmt.toml", &read(".rustfmt.toml")),
    ]);
    for problem in with_file("plain.rs") {
        write!(manifest, "[[bin]]\nname = \"{problem}\"\npath = \"{problem}.rs\"\n").unwrap();
        project.write(format!("{problem}.rs"), read(format!("crates/{problem}/plain.rs")));
    }
    project.write("Cargo.toml", manifest);
    for line in ["fmt --check", "clippy --quiet -- -D warnings -D clippy::pedantic"] {
        let mut cargo = Command::new(env!("CARGO"));
        let ran = Ran::of(
            cargo
                .args(line.split(' '))
                .current_dir(project.path(""))
                .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR")),
        );
        // A minimal Rust has neither tool; `.ci/run` installs both.
        if !["no such command", "is not installed"].iter().any(|lack| ran.stderr.contains(lack)) {
            ran.exits(0);
        }
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_mistake_gets_its_own_hint_and_no_other() {
    for problem in with_file("mistakes.toml").iter().filter(|problem| !is_a_dialogue(problem)) {
        let mut unused = files::entries(&root().join("fixtures").join(problem)).unwrap();
        unused.retain(|path| files::extension(path) == "hint");
        for (name, Mistake { exposed_by, is_a_note, .. }, folder) in mistakes(problem) {
            for rule in ["dmoj", "classroom"] {
                let line = format!("check {problem} @/mine.rs --compare {rule} --format json");
                let json = folder.run(&line).json();
                let cases = json["cases"].as_array().unwrap().iter();
                let hinted: Vec<_> =
                    cases.filter(|it| it["hint"].is_string()).map(|it| &it["case"]).collect();
                // In a pupil's own words, a reply may show too little for any hint.
                if rule == "classroom" && hinted.is_empty() {
                    continue;
                }
                assert_eq!(hinted, [&exposed_by], "{problem} {name} {rule}");
                assert_eq!(json["failed"] == 0, is_a_note, "{problem} {name}");
            }
            unused.retain(|path| files::stem(path) != exposed_by);
        }
        assert!(unused.is_empty(), "no known mistake shows these: {unused:?}");
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn stress_passes_plain_solutions_and_finds_each_mistake_on_a_small_input_without_fixtures() {
    let mut problems = with_file("mistakes.toml");
    problems.retain(|problem| !is_a_dialogue(problem));
    let workspace = Scratch::workspace(&problems.iter().map(String::as_str).collect::<Vec<_>>());
    for problem in &problems {
        workspace
            .xtask(&format!("stress {problem} crates/{problem}/plain.rs --seed 1 --strict"))
            .exits(0);
        for (name, _, folder) in mistakes(problem) {
            let line = format!(
                "stress {problem} {}/mine.rs --seed 1 --strict --save {name}",
                folder.quoted()
            );
            println!("{problem} {name}");
            workspace.xtask(&line).exits(1).prints("generated input, seed 1").prints("your answer");

            let saved = workspace.path(format!("fixtures/{problem}"));
            let input = read(saved.join(format!("{name}.in")));
            assert!(input.len() <= 72, "{problem} {name}: {input}");
            workspace.xtask(&format!("check {problem}")).exits(0);
            fs::remove_dir_all(saved).unwrap();
        }
    }
}

#[test]
fn our_dialogues_pass_their_checkers() {
    assert!(with_file("attempts").len() >= 7);
    for problem in with_file("attempts") {
        let ours = program(&problem).get_program().to_string_lossy().into_owned();
        let has_chance = read(format!("crates/{problem}/Cargo.toml")).contains("rand.workspace");
        let seed = if has_chance { r#".arg("--seed").arg(rand::seed().to_string())"# } else { "" };
        let status = format!("std::process::Command::new({ours:?}){seed}.status().unwrap()");
        seeded(&format!("fn main() {{ std::process::exit({status}.code().unwrap()) }}"))
            .run(&format!("check {problem} @/mine.rs --strict --jobs 1"))
            .exits(0)
            .lacks("not reached");
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_kept_attempt_gets_its_verdict_and_no_right_one_gets_a_cause() {
    for problem in with_file("attempts") {
        for file in attempts(&problem, true) {
            xtask(&format!("check {problem} {file} --all"))
                .exits(0)
                .lacks("not reached")
                .lacks("cause:")
                .lacks("is tried, but");
        }
        for file in attempts(&problem, false) {
            xtask(&format!("check {problem} {file}")).exits(1).prints("WA  ");
        }
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_style_of_a_dialogue_passes_strictly() {
    assert!(with_file("styles.toml").len() >= 7);
    let mut changed = Vec::new();
    for problem in with_file("styles.toml") {
        let all: BTreeMap<String, Style> =
            toml::from_str(&read(place(&problem, "styles.toml"))).unwrap();
        for (name, Style { edits, not_judged }) in all {
            println!("{problem} {name}");
            let line = format!("check {problem} @/mine.rs --strict --format json --jobs 1");
            let json = edited(&problem, &edits).run(&line).exits(0).json();
            let open = json["not_judged"].as_array().unwrap().iter().map(|it| &it["case"]);
            if !open.eq(&not_judged) {
                changed.push(format!("{problem} {name}: {}", json["not_judged"]));
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_mistake_in_a_dialogue_is_the_first_miss_and_is_named() {
    let mut unnamed = Vec::new();
    for problem in with_file("mistakes.toml").iter().filter(|problem| is_a_dialogue(problem)) {
        for (name, mistake, folder) in mistakes(problem) {
            let ran = folder.run(&format!("check {problem} @/mine.rs --format json --jobs 1"));
            let json = ran.json();
            let first =
                json["cases"].as_array().unwrap().iter().find(|case| case["reason"].is_string());
            let is_named = |first: &serde_json::Value| {
                first["case"] == mistake.exposed_by
                    && first["reason"].as_str().unwrap().contains(&mistake.says)
            };
            if ran.code != Some((!mistake.is_a_note).into()) || !first.is_some_and(is_named) {
                let said = first.map(|it| format!("{} {}", it["case"], it["reason"]));
                unnamed.push(format!("{problem} {name}: exit {:?}, {said:?}", ran.code));
            }
        }
    }
    assert!(unnamed.is_empty(), "{}", unnamed.join("\n"));
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn neither_chance_nor_a_busy_machine_fails_a_right_attempt() {
    // A round checks each by both ways of seeing a wait. ROUNDS=15 checks every attempt thirty times.
    let rounds = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for problem in with_file("attempts") {
        let mut files = attempts(&problem, true);
        files.retain(|file| rounds > 1 || file.contains(".c") && !file.contains(".cs"));
        for file in files.into_iter().chain([format!("crates/{problem}/plain.rs")]) {
            let check = |sight: &&str| {
                Ran::of(command(&format!("check {problem} {file}")).env("JUDGE_WAITS", sight))
                    .exits(0);
                Ok(())
            };
            let sights = ["best", "portable"].repeat(rounds);
            common::parallel::map(&sights, common::parallel::cores().saturating_add(1), check)
                .unwrap();
        }
    }
}
