//! Reads three angles and prints the kind of triangle they make.

use std::process::ExitCode;

use triangle_times::classify;

const USAGE: &str = "\
Usage: triangle-times < INPUT

Reads three angles in whole degrees.
Prints Equilateral, Isosceles, Scalene, or Error if they make no triangle.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let first = input.number("the first angle (whole degrees)")?;
        let second = input.number("the second angle (whole degrees)")?;
        let third = input.number("the third angle (whole degrees)")?;
        Ok(classify([first, second, third]))
    })
}
