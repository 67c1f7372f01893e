//! The problems, and how far the learner is with each.

use super::columns;
use crate::catalog::problem::{Kind, Problem};
use crate::terminal::visible;
use judge::check::course::Standing;

pub fn in_full(standings: &[(&Problem, Standing)]) -> String {
    let heading =
        ["PROBLEM", "KIND", "STATUS", "CONCEPT", "ORIGIN", "JUDGE"].map(String::from).to_vec();
    let rows = standings.iter().map(|&(problem, standing)| {
        let source = [&problem.about.origin, &problem.about.judges.join(" ")].map(visible);
        [cells(problem, standing), source.to_vec()].concat()
    });
    columns(&[heading].into_iter().chain(rows).collect::<Vec<_>>()).join("\n") + "\n"
}

/// For a narrow screen, with an arrow at the current problem.
pub fn in_brief(standings: &[(&Problem, Standing)], current: usize) -> String {
    let rows = standings.iter().enumerate().map(|(index, &(problem, standing))| {
        [vec![if index == current { ">" } else { "" }.to_string()], cells(problem, standing)]
            .concat()
    });
    columns(&rows.collect::<Vec<_>>()).join("\n") + "\n"
}

fn cells(problem: &Problem, standing: Standing) -> Vec<String> {
    let kind = match problem.about.kind {
        Kind::Judge => "judge",
        Kind::Dialogue => "dialogue",
    };
    let status = match standing {
        Standing::Untouched => "-",
        Standing::Started => "started",
        Standing::Solved => "solved",
    };
    [&problem.name, kind, status, &problem.about.concept].map(visible).to_vec()
}
