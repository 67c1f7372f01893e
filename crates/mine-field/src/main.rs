//! Plays Mine Field at the terminal.

use std::process::ExitCode;

use dialogue_io::{Dialogue, Error, Next};
use mine_field::{Game, Status, LEVELS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

const USAGE: &str = "\
Usage: mine-field [--level N] [--seed N]

Cross a field of hidden mines. Reads one move a line: U, D, L or R; q quits.

  --level N  start at level 1 (luck), 2 (a detector) or 3 (ten rows)
  --seed N   repeat a game exactly";

const PROMPT: &str = "WHERE WOULD YOU LIKE TO MOVE UP(U)/DOWN(D)/LEFT(L)/RIGHT(R)? ";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &["--level", "--seed"], |dialogue, options| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed()?);
        dialogue.play_levels(options, &LEVELS, |dialogue, level| {
            dialogue.say(level)?;
            play(dialogue, Game::new(level, &mut rng))
        })
    })
}

fn play(dialogue: &mut Dialogue, mut game: Game) -> Result<Next, Error> {
    loop {
        dialogue.say(format!("\n{game}"))?;
        if let Some(ending) = game.ending() {
            dialogue.say(ending)?;
            return Ok(match game.status() {
                Status::Won => Next::Offer,
                Status::Lost | Status::Walking => Next::Stop,
            });
        }
        if dialogue.ask_move(PROMPT, |answer| game.walk(answer.parse()?))?.is_none() {
            return Ok(Next::Stop);
        }
    }
}
