//! Reads a list and prints it beside a sorted copy.

use std::process::ExitCode;

use get_sorted::{parse_numbers, Lists, NotANumber, EXERCISE_LIST};

const USAGE: &str = "\
Usage: get-sorted [< INPUT]

Reads whole numbers separated by commas or white space, with or without
brackets. Prints the list and a sorted copy. With a terminal or nothing on
stdin, sorts the list from the exercise.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        if judge_io::stdin_is_terminal() || !input.has_more()? {
            return Ok(Lists::new(EXERCISE_LIST.to_vec()));
        }
        let mut numbers = Vec::new();
        while input.has_more()? {
            for number in parse_numbers(&input.line("numbers")?) {
                match number {
                    Ok(number) => numbers.push(number),
                    Err(NotANumber(word)) => return Err(input.error("a 64-bit integer", &word)),
                }
            }
        }
        Ok(Lists::new(numbers))
    })
}
