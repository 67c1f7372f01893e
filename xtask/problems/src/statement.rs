//! A problem's README, split into what is shown at once and what is asked for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::problem::Problem;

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

const PICTURES: [&str; 7] = ["gif", "jpeg", "jpg", "pdf", "png", "svg", "webp"];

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
        let readme = PLACES.into_iter().find_map(read).unwrap_or_default().replace("\r\n", "\n");
        let (task, rest) = readme.split_once("## Hints").unwrap_or((&readme, ""));
        let hint = |block: &str| {
            let (title, text) = block.split_once("</details>")?.0.split_once("</summary>")?;
            let is_wanted = extension == "rs" || !title.trim().starts_with(RUST_ONLY);
            is_wanted.then(|| format!("# {}\n\n{}", title.trim(), text.trim()))
        };
        // How to run our solution is no part of the task, and the origin must not push the example down.
        let paragraphs = task.trim().split("\n\n").filter(|it| !it.starts_with("`cargo run"));
        let (origin, task): (Vec<_>, Vec<_>) = paragraphs.partition(|it| it.starts_with("Origin:"));
        Self {
            task: [task, origin].concat().join("\n\n"),
            hints: rest.split("<summary>").skip(1).filter_map(hint).collect(),
        }
    }
}

/// The statement in each of its languages, with the pictures that it names and, in a Kattis
/// package, its attachments.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_a_statement = |path: &PathBuf| {
        let is_in_place =
            ["statement", "problem_statement"].iter().any(|it| path.starts_with(folder.join(it)));
        *path == folder.join("README.md")
            || (is_in_place && files::name(path).starts_with("problem."))
    };
    let (mut taken, others): (Vec<_>, Vec<_>) =
        files::below(folder)?.into_iter().partition(is_a_statement);
    let text = taken.iter().map(|path| files::read_text(path)).collect::<Result<String>>()?;
    for path in others {
        if PICTURES.contains(&files::extension(&path).as_str())
            && text.contains(&files::name(&path))
        {
            taken.push(path);
        }
    }
    taken.push(folder.join("attachments"));
    Ok(taken)
}
