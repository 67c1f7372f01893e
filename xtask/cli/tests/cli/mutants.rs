//! Small mechanical edits to each `plain.rs`. If an edit changes the answer to a valid
//! input, a fixture must show that, or a pupil with that mistake would get full marks.

use crate::support::{Ran, Scratch, plain, problems, read};

const COMPARISONS: [&str; 6] = [" == ", " != ", " < ", " <= ", " > ", " >= "];
const CONNECTIVES: [&str; 2] = [" && ", " || "];

/// Each way to replace one of these texts in the line by another of them.
fn swaps(line: &str, texts: &[&str]) -> Vec<String> {
    let mut lines = Vec::new();
    for old in texts {
        for (start, _) in line.match_indices(old) {
            let edit = |new: &&str| [&line[..start], new, &line[start + old.len()..]].concat();
            lines.extend(texts.iter().filter(|new| *new != old).map(edit));
        }
    }
    lines
}

/// Each number one higher, and one lower.
fn moved_bounds(line: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (start, _) in line.match_indices(|it: char| it.is_ascii_digit()) {
        let (before, rest) = line.split_at(start);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let number: i64 = rest[..rest.len() - after.len()].parse().unwrap();
        if !before.ends_with(|it: char| it.is_alphanumeric() || it == '"') {
            lines.extend([number - 1, number + 1].map(|new| format!("{before}{new}{after}")));
        }
    }
    lines
}

/// The condition of an `if` with one of its tests dropped, or with its brackets moved.
fn changed_conditions(line: &str) -> Vec<String> {
    let Some((head, rest)) = line.split_once("if ").or(line.split_once("|| ")) else {
        return Vec::new();
    };
    let head = &line[..head.len() + 3];
    let end = rest.find(" {").unwrap_or(rest.len());
    let (condition, tail) = rest.split_at(end);
    let flat = condition.replace(['(', ')'], "");
    let tests: Vec<_> = flat.split(" && ").flat_map(|part| part.split(" || ")).collect();
    let mut conditions = vec![flat.clone()];
    for (index, test) in tests.iter().enumerate() {
        conditions.extend(["true", "false"].map(|new| condition.replacen(test, new, 1)));
        if let Some(next) = tests.get(index + 1) {
            for [old, new] in
                [[0, 0], [0, 1], [1, 0], [1, 1]].map(|pair| pair.map(|it| CONNECTIVES[it]))
            {
                conditions.push(flat.replacen(
                    &[test, old, next].concat(),
                    &format!("({test}{new}{next})"),
                    1,
                ));
            }
        }
    }
    conditions.iter().map(|condition| format!("{head}{condition}{tail}")).collect()
}

/// Each edited line, with the whole source that has it.
fn mutants(source: &str) -> Vec<(String, String)> {
    let lines: Vec<_> = source.lines().collect();
    let mut mutants = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.contains("//")) {
        let mut edits =
            [&COMPARISONS[..], &CONNECTIVES, &[" + ", " - "]].map(|it| swaps(line, it)).concat();
        edits.extend([moved_bounds(line), changed_conditions(line)].concat());
        edits.sort();
        edits.dedup();
        for edit in edits.into_iter().filter(|edit| edit != line) {
            let source = [&lines[..index], &[&edit], &lines[index + 1..]].concat().join("\n");
            mutants.push((edit, source));
        }
    }
    mutants
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_fixture_fails_each_small_edit_that_changes_an_answer() {
    let mut problems = problems();
    problems.retain(|it| read(format!("crates/{it}/Cargo.toml")).contains("kind = \"judge\""));
    problems.retain(|it| crate::support::root().join(format!("crates/{it}/plain.rs")).exists());
    let workspace = Scratch::own(&[]);
    let (mut caught, mut gaps) = (0, Vec::new());
    for problem in &problems {
        let mutants = mutants(&plain(problem));
        let reports =
            common::parallel::map(&mutants, common::parallel::cores(), |(edit, source)| {
                let file = format!("{:x}.rs", files::fingerprint(source));
                workspace.write(&file, source);
                // `stress` tries the fixtures first, and then inputs that it makes up.
                let line =
                    format!("stress {problem} @/{file} --seed 1 --runs 1000 --time-limit 0.5");
                Ok((edit, workspace.run(&line)))
            });
        for (edit, Ran { code, stdout, stderr }) in reports.unwrap() {
            match code {
                // It changes no answer, or it does not compile.
                Some(0) => {}
                Some(1) if stdout.starts_with("CE ") => {}
                Some(1) if stdout.contains(", fixture ") => caught += 1,
                // Only a generated input shows it, or it was not judged at all.
                _ => gaps.push(format!("{problem}: {edit}\n{stdout}{stderr}")),
            }
        }
    }
    assert!(gaps.is_empty(), "{}", gaps.join("\n"));
    assert!(caught > 200, "{caught}");
    println!("fixtures fail {caught} edits");
}
