//! Judges the game by sailing it and reading each row of the sea.
//!
//! A right program fails only if the same five cells hold the same in 8 more seconds.
//! No way to fill them has a chance over 1/8, and 8⁻⁸ is under 10⁻⁷.

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::process::ExitCode;

use checker_io::text::{cells, integers};
use checker_io::{judge, must, Outcome, Program, Run, RUNS};

/// Between them they visit every position.
const VOYAGES: [[usize; 5]; 2] = [[3, 8, 1, 10, 6], [9, 2, 7, 4, 5]];

/// The sea as one line shows it.
struct Row {
    line: usize,
    /// Positions 1 to 10. The harbour may look as the learner likes.
    cells: Vec<char>,
}

fn main() -> ExitCode {
    judge(&[
        must("shows the sea as a row of #, P and T", |program| {
            let run = program.run(&answers(VOYAGES[0]))?;
            run.require(!rows(run).is_empty(), "no line has a row of 11 cells, each #, P or T")
        }),
        must("hides what has not been visited", |program| each_game(program, hides_the_rest)),
        must("shows the sea after each move", |program| {
            each_game(program, |run, voyage| follow(run, voyage).map(drop))
        }),
        must("ends with the gold that the sea has paid", |program| {
            each_game(program, has_the_gold)
        }),
        must("moves the pirates from game to game", |program| {
            let (voyage, fault) = (VOYAGES[0], "these five positions always hold the same");
            program.varies(&answers(voyage), 8, fault, |run| Ok(follow(run, voyage)?.0))
        }),
    ])
}

fn each_game(program: &Program, check: fn(&Run, [usize; 5]) -> Outcome) -> Outcome {
    (0..RUNS).try_for_each(|game| {
        check(program.again(&answers(VOYAGES[game % 2]), game / 2)?, VOYAGES[game % 2])
    })
}

/// The whole sea may be shown at the end, so only the rows of the first four moves count.
fn hides_the_rest(run: &Run, voyage: [usize; 5]) -> Outcome {
    let open: Vec<_> = rows(run).into_iter().filter(|row| !row.known().is_empty()).collect();
    for row in open.iter().take(if open.len() > 4 { 4 } else { 0 }) {
        let unvisited = row.known().into_iter().filter(|position| !voyage.contains(position));
        if let Some(position) = unvisited.min_by_key(|&position| row.at(position)) {
            return run.fail(format!(
                "position {position} shows {}, though the ship never goes there",
                row.at(position)
            ));
        }
    }
    Ok(())
}

fn has_the_gold(run: &Run, voyage: [usize; 5]) -> Outcome {
    let (found, fourth_line) = follow(run, voyage)?;
    let pirates = found.iter().fold(0, |count, cell| count + u64::from(*cell == 'P'));
    let gold = 150 - 30 * pirates;
    // In English, a running count does not make up for a wrong last word.
    let ending = run.output.lines().skip(fourth_line).collect::<Vec<_>>().join("\n").to_lowercase();
    let from_the_label =
        ending.rfind("final gold").and_then(|label| ending[label..].lines().next());
    let numbers = from_the_label.map(integers).filter(|numbers| !numbers.is_empty());
    let is_shown = numbers.unwrap_or_else(|| integers(&ending)).contains(&gold);
    run.require(
        is_shown,
        format!(
            "with {} T and {pirates} P the final gold is {gold}, which is not shown as such",
            5 - pirates
        ),
    )
}

/// What each move found, and the line of the row after the fourth.
fn follow(run: &Run, voyage: [usize; 5]) -> Outcome<(Vec<char>, usize)> {
    hides_the_rest(run, voyage)?;
    let (mut rows, mut found, mut line) = (rows(run).into_iter(), Vec::new(), 0);
    for moves in 1..=5 {
        let visited = &voyage[..moves];
        let fits = |row: &Row| {
            visited.iter().all(|&position| row.at(position) != '#')
                && (moves == 5 || row.known().len() == moves)
        };
        let Some(row) = rows.find(fits) else {
            let list: Vec<_> = visited.iter().map(usize::to_string).collect();
            return run.fail(format!(
                "after move {moves}, no row has P or T at just the positions visited: {}",
                list.join(", ")
            ));
        };
        let now: Vec<_> = visited.iter().map(|&position| row.at(position)).collect();
        run.require(
            now.starts_with(&found),
            format!("move {moves} changes what an earlier position holds"),
        )?;
        (found, line) = (now, if moves < 5 { row.line } else { line });
    }
    Ok((found, line))
}

fn rows(run: &Run) -> Vec<Row> {
    let row = |(line, text)| {
        let all = cells(text, "#PT");
        Some(Row { line, cells: all[all.len().checked_sub(10)?..].to_vec() })
    };
    run.output.lines().enumerate().filter_map(row).collect()
}

fn answers(voyage: [usize; 5]) -> String {
    voyage.map(|position| position.to_string()).join(" ")
}

impl Row {
    fn at(&self, position: usize) -> char {
        self.cells[position - 1]
    }

    fn known(&self) -> Vec<usize> {
        (1..=10).filter(|&position| self.at(position) != '#').collect()
    }
}
