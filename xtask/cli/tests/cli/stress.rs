//! `stress`, with patterns, generators and references.

use crate::support::{Scratch, read, xtask};

const SUM: &str = "fn main() {
    let numbers = std::io::stdin().lines().skip(1).map(|line| line.unwrap().parse::<u64>().unwrap());
    println!(\"{}\", numbers.sum::<u64>());
}";

/// Prints SIZE, and then that many digits.
const GENERATOR: &str = "fn main() {
    let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap().parse::<u64>().unwrap());
    println!(\"{size}\");
    (0..size).for_each(|at| println!(\"{}\", 1 + (seed >> (at % 20)) % 9));
}";

fn edited(problem: &str, old: &str, new: &str) -> String {
    read(format!("crates/{problem}/plain.rs")).replace(old, new)
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_pattern_is_shrunk_or_refused() {
    let workspace = Scratch::workspace(&["get-sorted"]);
    workspace.write(
        "mine.rs",
        edited(
            "get-sorted",
            "sorted.insert(place, number);",
            "sorted.insert(place, number); sorted.dedup();",
        ),
    );
    let manifest = workspace.read("crates/get-sorted/Cargo.toml");
    let (start, rest) = manifest.split_once("inputs = [").unwrap();
    let end = rest.split_once("\n]").unwrap().1;
    let stress = |inputs| {
        workspace.write("crates/get-sorted/Cargo.toml", format!("{start}inputs = [{inputs}]{end}"));
        workspace.xtask("stress get-sorted mine.rs --seed 1")
    };

    let ran = stress(r"'\[1(,[1-9]){1,200}\]\n'")
        .exits(1)
        .prints("  input:\n    [1,")
        .prints("our answer");
    assert!(ran.stdout.lines().nth(2).unwrap().trim().len() <= "[1,2,2]".len());
    stress(r"'\[\d\]\n'")
        .exits(0)
        .prints("No difference on 0 fixtures and 10 generated inputs, seed 1\n");
    for (inputs, cause) in [
        ("", "has no `inputs`"),
        ("'('", "bad pattern"),
        ("'[a&&b]'", "matches nothing"),
        ("'x'", "gives no answer to \"x\""),
    ] {
        stress(inputs).refuses(cause);
    }
}

#[test]
fn fixtures_are_replayed_first_and_the_rerun_repeats_it() {
    let folder = Scratch::with(&[(
        "Mu Online.rs",
        &edited("mu-online", "name == \"chest\"", "name.contains(\"chest\")"),
    )]);
    let first = folder
        .run("stress @/'Mu Online.rs'")
        .exits(1)
        .prints("fixture monster-named-like-a-chest")
        .prints("hint: ");
    let rerun = first.stdout.split_once("rerun: cargo xtask ").unwrap().1;
    assert_eq!(xtask(rerun).stdout, first.stdout);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_note_is_a_failure_only_if_strict() {
    let folder =
        Scratch::with(&[("inventory.rs", &edited("inventory", ".position(", ".rposition("))]);
    folder.run("stress @/inventory.rs --seed 1").exits(0).prints("note: A command meets a name");
    folder.run("stress @/inventory.rs --seed 1 --strict").exits(1).prints("your answer");
    folder.run("check @/inventory.rs").exits(0).prints(" (note)\n").prints("note: ");
    folder.run("check @/inventory.rs --strict").exits(1).prints("WA  inventory/");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_generator_and_a_reference_need_no_problem_and_the_smallest_failure_is_kept() {
    let folder = Scratch::own(&[]);
    for (file, text) in [
        ("gen.rs", GENERATOR),
        ("slow.rs", SUM),
        ("mine.rs", &SUM.replace("skip(1)", "skip(1).take(3)")),
        ("bad.rs", "fn main() { panic!() }"),
        ("same.rs", "fn main() { println!(\"0\") }"),
    ] {
        folder.write(file, text);
    }
    let stress = |rest| folder.xtask(&format!("stress --runs 20 {rest}"));
    stress("slow.rs --generator gen.rs --reference slow.rs").exits(0);
    stress("mine.rs --generator gen.rs --reference slow.rs --save found")
        .exits(1)
        .prints("input:\n    4\n")
        .prints("the reference's answer");
    let sum: u64 =
        folder.read("found.in").lines().skip(1).map(|line| line.parse::<u64>().unwrap()).sum();
    assert_eq!(folder.read("found.out"), format!("{sum}\n"));
    stress("mine.rs --generator bad.rs --reference slow.rs").refuses("the generator bad.rs failed");
    stress("mine.rs --generator same.rs --reference slow.rs")
        .refuses("same.rs printed the same input");
    stress("mine.rs --generator gen.rs --reference bad.rs")
        .refuses("the reference bad.rs gives no answer");
    stress("mine.rs --generator gen.rs").refuses("is no problem's");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn with_a_reference_alone_our_crate_is_on_trial() {
    let workspace = Scratch::workspace(&["special-day"]);
    workspace.write("other.rs", edited("special-day", "\"Special\"", "\"Party\""));
    workspace
        .xtask("stress special-day --reference other.rs --seed 1 --save party")
        .exits(1)
        .prints("our answer:\n    Special");
    assert_eq!(workspace.read("fixtures/special-day/party.out"), "Party\n");
}

#[test]
fn a_file_that_does_not_compile_is_a_verdict() {
    Scratch::with(&[("mine.rs", "fn")])
        .run("stress special-day @/mine.rs")
        .exits(1)
        .prints("CE  special-day");
}

#[test]
fn save_overwrites_nothing_and_stays_in_its_folder() {
    xtask("stress mu-online --save sample-1 -- false").refuses("sample-1.in exists");
    xtask("stress mu-online --save ../up -- false").refuses("name a case with");
}
