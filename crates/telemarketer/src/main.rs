//! Reads four digits and prints whether to answer the call.

use std::process::ExitCode;

use telemarketer::{screen, Digit};

const USAGE: &str = "\
Usage: telemarketer < INPUT

Reads the last four digits of a phone number, one a line or together (9668).
Prints ignore for a telemarketer, or else answer.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let mut digits = [Digit::default(); 4];
        input.split_joined(digits.len())?;
        for digit in &mut digits {
            *digit = input.value("one of four digits (0-9)")?;
        }
        Ok(screen(digits))
    })
}
