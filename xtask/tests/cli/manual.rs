//! The commands that the manuals show print what they say.

use std::path::Path;

use crate::conventions::blocks;
use crate::support::{Scratch, read};

/// Times and memory differ from run to run.
fn without_figures(text: &str) -> Vec<String> {
    let line = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [verdict, case, _, "ms", _, "MiB"] => format!("{verdict} {case}"),
        _ => line.to_string(),
    };
    text.lines().map(line).collect()
}

/// Runs each `console` block, with the README's `python` block as `mine.py`.
#[test]
#[ignore = "needs python3; .ci/full runs it"]
fn console_blocks_are_real_output() {
    let workspace = Scratch::workspace(&["triangle-times", "mu-online"]);
    for problem in ["triangle-times", "mu-online"] {
        workspace.copy(&Path::new("fixtures").join(problem));
    }
    let manuals = read("README.md") + &read("xtask/README.md");
    workspace.write("mine.py", blocks(&manuals, "python")[0]);

    let examples = blocks(&manuals, "console");
    assert!(examples.len() >= 3);
    for example in examples {
        let (line, shown) =
            example.strip_prefix("$ cargo xtask ").unwrap().split_once('\n').unwrap();
        let ran = workspace.xtask(line);
        assert_eq!(without_figures(&ran.stdout), without_figures(shown), "{line}\n{}", ran.stderr);
    }
}
