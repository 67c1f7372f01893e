//! Reads a point and prints its quadrant.

use std::process::ExitCode;

use quadrant_selection::quadrant;

const USAGE: &str = "\
Usage: quadrant-selection < INPUT

Reads x, then y: whole numbers other than 0.
Prints the point's quadrant: 1, 2, 3 or 4.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let x = input.number("x (a whole number, not 0)")?;
        let y = input.number("y (a whole number, not 0)")?;
        Ok(quadrant(x, y))
    })
}
