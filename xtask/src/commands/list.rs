//! `cargo xtask list`: the problems in learning order.

use anyhow::Result;

use crate::catalog::workspace::Workspace;
use crate::terminal::{self, visible};

pub fn run(workspace: &Workspace) -> Result<()> {
    let mut rows = vec![["PROBLEM", "CONCEPT", "ORIGIN", "JUDGE"].map(String::from)];
    for problem in &workspace.problems {
        let about = &problem.about;
        rows.push(
            [&problem.name, &about.concept, &about.origin, &about.judges.join(" ")].map(visible),
        );
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (first, second, third) = (width(0), width(1), width(2));
    for [name, concept, origin, judges] in &rows {
        let line = format!("{name:first$}  {concept:second$}  {origin:third$}  {judges}");
        terminal::print(&format!("{}\n", line.trim_end()))?;
    }
    Ok(())
}
