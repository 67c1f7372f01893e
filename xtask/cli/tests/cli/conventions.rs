//! Every problem has the same shape, and its README tells the truth.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, command, problems, program, read, root, xtask};

/// Each problem's name and `[package.metadata.problem]`.
fn described() -> Vec<(String, Value)> {
    let arguments = ["metadata", "--no-deps", "--format-version=1"];
    let metadata = Ran::of(Command::new(env!("CARGO")).args(arguments).current_dir(root())).json();
    let packages = metadata["packages"].as_array().unwrap();
    let about = |name: &str| {
        packages.iter().find(|package| package["name"] == name).unwrap()["metadata"]["problem"]
            .clone()
    };
    problems().into_iter().map(|name| (name.clone(), about(&name))).collect()
}

/// The contents of a problem's fixtures with this extension, by case.
fn fixtures(problem: &str, extension: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(root().join("fixtures").join(problem))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .map(|path| {
            (
                path.file_stem().unwrap().to_str().unwrap().into(),
                String::from_utf8_lossy(&fs::read(&path).unwrap()).into(),
            )
        })
        .collect()
}

/// The contents of the fenced blocks in this language.
pub fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn each_problem_is_described_and_has_its_own_place_in_the_order() {
    let mut places = BTreeSet::new();
    for (name, about) in described() {
        for field in ["title", "origin", "concept", "kind"] {
            assert!(
                about[field].as_str().is_some_and(|text| !text.is_empty()),
                "crates/{name}/Cargo.toml needs `{field}`"
            );
        }
        assert!(
            about["order"].as_u64().is_some_and(|order| places.insert(order)),
            "crates/{name}/Cargo.toml needs an `order` of its own"
        );
        assert_eq!(
            about["inputs"].is_array(),
            about["kind"] == "judge",
            "{name}: judge programs, and only they, need `inputs`"
        );
        assert!(about["reads"].is_array(), "crates/{name}/Cargo.toml needs `reads`");
        assert!(
            root().join("crates").join(&name).join("src/lib.rs").exists(),
            "{name} needs a lib.rs"
        );
    }
}

#[test]
fn the_readme_has_a_row_for_each_problem_in_learning_order() {
    let mut problems = described();
    problems.sort_by_key(|(_, about)| about["order"].as_u64());
    let readme = read("README.md");
    let mut rows = readme.lines().filter(|line| {
        line.starts_with("| [") && line.contains("](crates/") && !line.contains(".md)")
    });
    for (name, about) in &problems {
        let text = |field: &str| about[field].as_str().unwrap_or_default();
        let start = format!(
            "| [{name}](crates/{name}) | {} | {} | {} |",
            text("kind"),
            text("concept"),
            text("origin")
        );
        let row = rows.next().unwrap_or_default();
        assert!(
            row.starts_with(&start),
            "the next row of the table in README.md should start\n{start}"
        );
        for link in about["judges"].as_array().into_iter().flatten() {
            assert!(row.contains(link.as_str().unwrap()), "{name}'s row lacks {link}");
        }
    }
    assert_eq!(rows.next(), None);
}

#[test]
fn a_problems_readme_poses_the_problem_before_it_gives_anything_away() {
    for (name, about) in described() {
        let readme = read(format!("crates/{name}/README.md"));
        let origin = format!("Origin: {}", about["origin"].as_str().unwrap_or_default());
        let mut rest = readme.as_str();
        for part in [
            &origin,
            "## Format",
            "## Example",
            "## Hints",
            "<details>",
            "</details>",
            "## Decisions",
        ] {
            rest = rest
                .split_once(part)
                .unwrap_or_else(|| {
                    panic!("crates/{name}/README.md lacks {part:?}, or has it out of order")
                })
                .1;
        }
    }
}

/// A judge program's `text` blocks are pairs of input and output; a dialogue's
/// are transcripts. All are fixtures, which the programs are checked against.
#[test]
fn the_examples_in_a_problems_readme_are_fixtures() {
    for (name, about) in described() {
        let readme = read(format!("crates/{name}/README.md"));
        let examples = blocks(&readme, "text");
        assert!(!examples.is_empty(), "crates/{name}/README.md needs an example");
        let (inputs, outputs) = (fixtures(&name, "in"), fixtures(&name, "out"));
        for example in examples.chunks(if about["kind"] == "judge" { 2 } else { 1 }) {
            let is_real = outputs.iter().any(|(case, output)| match example {
                [input, shown] => {
                    shown == output && inputs.contains(&(case.clone(), (*input).into()))
                }
                _ => example == [output],
            });
            assert!(
                is_real,
                "crates/{name}/README.md shows what no fixture holds:\n{}",
                example.concat()
            );
        }
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_judge_program_answers_all_that_its_patterns_generate() {
    for (name, about) in described() {
        if about["kind"] == "judge" {
            let ours = program(&name);
            Ran::of(command(&format!("stress {name} --seed 2 --")).arg(ours.get_program()))
                .exits(0);
        }
    }
}

#[test]
fn hints_speak_of_rust_only_under_that_heading() {
    for (name, _) in described() {
        let readme = read(format!("crates/{name}/README.md"));
        let general = readme.split("<summary>").skip(1).filter(|hint| !hint.starts_with("In Rust"));
        let hints = fixtures(&name, "hint");
        for hint in general
            .map(|hint| hint.split("</details>").next().unwrap())
            .chain(hints.iter().map(|(_, hint)| hint.as_str()))
        {
            assert!(
                !["Rust", ".rs", "Vec", "i32", "i64", "::"].iter().any(|word| hint.contains(word)),
                "{name}: {hint}"
            );
        }
    }
}

#[test]
fn each_command_has_help_with_an_example() {
    for task in ["", "practice", "check", "stress", "mark", "import", "bundle", "new", "dist"] {
        xtask(&format!("{task} --help"))
            .exits(0)
            .prints("Example")
            .prints(&format!("\n  cargo xtask {task}"));
    }
}
