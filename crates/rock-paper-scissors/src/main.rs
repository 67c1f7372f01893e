//! Reads two choices and prints who wins.

use std::process::ExitCode;

use rock_paper_scissors::play;

const USAGE: &str = "\
Usage: rock-paper-scissors < INPUT

Reads player 1's choice, then player 2's: Rock, Paper or Scissors.
Prints who wins.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let first = input.value("player 1's choice (Rock, Paper or Scissors)")?;
        let second = input.value("player 2's choice (Rock, Paper or Scissors)")?;
        Ok(play(first, second))
    })
}
