//! The problems, and how far the learner is with each.

use judge::practice::Standing;
use judge::problem::{Kind, Problem};
use judge::text::visible;

use super::columns;

pub fn in_full(standings: &[(&Problem, Standing)]) -> String {
    let heading =
        ["PROBLEM", "KIND", "STATUS", "CONCEPT", "ORIGIN", "JUDGE"].map(String::from).to_vec();
    let rows = standings.iter().map(|&(problem, standing)| {
        let source = [&problem.about.origin, &problem.about.judges.join(" ")].map(visible);
        [cells(problem, standing), source.to_vec()].concat()
    });
    columns(&[heading].into_iter().chain(rows).collect::<Vec<_>>()).join("\n") + "\n"
}

/// For a narrow screen.
pub fn in_brief(standings: &[(&Problem, Standing)]) -> Vec<String> {
    columns(
        &standings.iter().map(|&(problem, standing)| cells(problem, standing)).collect::<Vec<_>>(),
    )
}

fn cells(problem: &Problem, standing: Standing) -> Vec<String> {
    let kind = match problem.about.kind {
        Kind::Judge => "judge",
        Kind::Dialogue => "dialogue",
        Kind::Interactive => "interactive",
    };
    let status = match standing {
        Standing::NotStarted => "-",
        Standing::Started => "started",
        Standing::Solved => "solved",
    };
    [&problem.name, kind, status, &problem.about.concept].map(visible).to_vec()
}
