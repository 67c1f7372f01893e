//! What the first screen of `practice` tells a beginner.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Scratch, can_judge};

/// The rows that an 80 by 24 screen has for a result.
const ROWS: usize = 18;

#[derive(Deserialize)]
struct Attempt {
    says: String,
    code: String,
}

fn try_those(is_wanted: impl Fn(&str) -> bool) {
    let all: BTreeMap<String, BTreeMap<String, Attempt>> =
        toml::from_str(include_str!("first-attempts.toml")).unwrap();
    assert_eq!(all.values().map(BTreeMap::len).sum::<usize>(), 30);
    let mut missed = Vec::new();
    for (file, attempts) in &all {
        let extension = file.rsplit('.').next().unwrap();
        if !(is_wanted(extension) && can_judge(extension)) {
            continue;
        }
        for (name, Attempt { says, code }) in attempts {
            let ran = Scratch::with(&[(file, code)])
                .run(&format!("practice @/{file} --time-limit 1.5"))
                .exits(1);
            let result = ran.stdout.split_once(" solved\n\n").unwrap().1;
            let mut rows = 0;
            let fits = |line: &&str| {
                rows += line.len().div_ceil(78).max(1);
                rows <= ROWS
            };
            let screen = result.lines().take_while(fits).collect::<Vec<_>>().join("\n");
            assert!(
                !["WA ", "TLE ", "RE ", "CE ", "--compare", "stdout"]
                    .iter()
                    .any(|code| screen.contains(code)),
                "{screen}"
            );
            missed.extend((!screen.contains(says)).then(|| format!("{file}, {name}:\n{screen}")));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n\n"));
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_slip_of_the_first_month_is_named_with_its_line() {
    let all: BTreeMap<String, BTreeMap<String, Attempt>> =
        toml::from_str(include_str!("first-month.toml")).unwrap();
    for (file, attempts) in
        all.iter().filter(|(file, _)| can_judge(file.rsplit('.').next().unwrap()))
    {
        for (name, Attempt { says, code }) in attempts {
            let said =
                Scratch::with(&[(file, code)]).run(&format!("practice @/{file}")).exits(1).stdout;
            let cause: Vec<_> =
                said.lines().skip_while(|line| !line.starts_with("  cause: ")).collect();
            assert!(
                cause.len() > 1 && cause[0].contains(says) && cause[1].contains("Look at line"),
                "{name}\n{said}"
            );
        }
    }
}

#[test]
fn a_first_attempt_in_rust_or_c_is_told_its_cause() {
    try_those(|extension| ["rs", "c"].contains(&extension));
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_first_attempt_in_another_language_is_told_its_cause() {
    try_those(|extension| !["rs", "c"].contains(&extension));
}
