//! A problem's README, split into what is shown at once and what is asked for.

use super::Problem;
use crate::files;

/// Where a statement may be, in a folder of ours or in a Kattis package.
const PLACES: [&str; 7] = [
    "statement/problem.en.md",
    "statement/problem.md",
    "problem_statement/problem.en.md",
    "README.md",
    "statement/problem.en.tex",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
];

/// A hint whose title starts so is about one language.
const RUST_ONLY: &str = "In Rust";

#[derive(Default)]
pub struct Statement {
    /// Markdown.
    pub task: String,
    /// Each folded block in turn, with its title as a heading.
    pub hints: Vec<String>,
}

impl Statement {
    /// For someone who writes files with this extension. Empty if the problem has none.
    pub fn of(problem: &Problem, extension: &str) -> Self {
        let read = |place| files::read_text(&problem.folder.as_ref()?.join(place)).ok();
        let readme = PLACES.into_iter().find_map(read).unwrap_or_default();
        let (task, rest) = readme.split_once("## Hints").unwrap_or((&readme, ""));
        let hint = |block: &str| {
            let (title, text) = block.split_once("</details>")?.0.split_once("</summary>")?;
            let is_wanted = extension == "rs" || !title.trim().starts_with(RUST_ONLY);
            is_wanted.then(|| format!("# {}\n\n{}", title.trim(), text.trim()))
        };
        // How to run our solution is no part of the task.
        let task: Vec<_> =
            task.trim().lines().filter(|line| !line.starts_with("`cargo run")).collect();
        Self {
            task: task.join("\n"),
            hints: rest.split("<summary>").skip(1).filter_map(hint).collect(),
        }
    }
}
