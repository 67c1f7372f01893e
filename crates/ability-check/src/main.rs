//! Asks for a Difficulty Class and rolls against it.

use std::process::ExitCode;

use ability_check::{parse_difficulty, roll_d20, Check};
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

const USAGE: &str = "\
Usage: ability-check [--modifier N] [--seed N]

Asks for a Difficulty Class and rolls a twenty-sided die against it.

  --modifier N  add N, which may be negative, to the roll
  --seed N      repeat a run exactly";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &["--modifier", "--seed"], |dialogue, options| {
        let modifier = options.value("--modifier", "a 64-bit integer")?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed()?);

        let difficulty =
            dialogue.ask("Please enter the Difficulty Class (DC): ", parse_difficulty)?;
        dialogue.say(Check {
            difficulty,
            roll: roll_d20(&mut rng),
            modifier: modifier.unwrap_or(0),
        })
    })
}
