//! The problems, and how far the learner is with each.

use answers::Rule;
use common::text::visible;
use problems::{Kind, Problem};
use verdicts::columns;
use workshop::Standing;

pub fn in_full(standings: &[(&Problem, Standing)]) -> String {
    columns(&rows(standings)).join("\n") + "\n"
}

/// With as many of the columns as fit this width.
pub fn within(standings: &[(&Problem, Standing)], width: usize) -> String {
    let mut rows = rows(standings);
    let fits = |line: &String| console::measure_text_width(line) <= width;
    while rows[0].len() > 1 && !columns(&rows).iter().all(fits) {
        for row in &mut rows {
            row.pop();
        }
    }
    columns(&rows).join("\n") + "\n"
}

fn rows(standings: &[(&Problem, Standing)]) -> Vec<Vec<String>> {
    let heading = ["PROBLEM", "KIND", "STATUS", "CONCEPT", "ORIGIN", "JUDGE"].map(String::from);
    let rows = standings.iter().map(|&(problem, standing)| {
        let source = [&problem.about.origin, &problem.about.judges.join(" ")].map(visible);
        [cells(problem, standing), source.to_vec()].concat()
    });
    [heading.to_vec()].into_iter().chain(rows).collect()
}

/// For the screen of `practice`.
pub fn in_brief(standings: &[(&Problem, Standing)]) -> Vec<String> {
    columns(
        &standings.iter().map(|&(problem, standing)| cells(problem, standing)).collect::<Vec<_>>(),
    )
}

fn cells(problem: &Problem, standing: Standing) -> Vec<String> {
    let kind = match problem.about.kind {
        Kind::Judge if problem.about.compare == Some(Rule::Classroom) => "classroom",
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
