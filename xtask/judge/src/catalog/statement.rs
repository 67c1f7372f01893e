//! A problem's README, split into what is shown at once and what is asked for.

use super::problem::Problem;
use crate::files;

pub struct Statement {
    /// Markdown.
    pub task: String,
    /// Each folded block in turn, with its title on the first line.
    pub hints: Vec<String>,
}

impl Statement {
    /// Empty if the problem has no README.
    pub fn of(problem: &Problem) -> Self {
        let readme = problem.package.as_ref().map(|package| package.folder().join("README.md"));
        Self::parse(&readme.and_then(|path| files::read_text(&path).ok()).unwrap_or_default())
    }

    fn parse(readme: &str) -> Self {
        let (task, rest) = readme.split_once("## Hints").unwrap_or((readme, ""));
        let hint = |block: &str| {
            let (title, text) = block.split_once("</details>")?.0.split_once("</summary>")?;
            Some(format!("# {}\n\n{}", title.trim(), text.trim()))
        };
        Self {
            task: task.trim().to_string(),
            hints: rest.split("<summary>").skip(1).filter_map(hint).collect(),
        }
    }
}
