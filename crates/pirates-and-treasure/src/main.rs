//! Plays Pirates and Treasure at the terminal.

use std::process::ExitCode;

use dialogue_io::{Dialogue, Error, Next};
use pirates_and_treasure::{Game, Level, LEVELS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const USAGE: &str = "\
Usage: pirates-and-treasure [--level N] [--seed N]

Sail to hidden treasure and avoid the pirates. Reads one position a line;
q quits.

  --level N  start at level 1 (luck), 2 (clues) or 3 (a spyglass)
  --seed N   repeat a game exactly";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &["--level", "--seed"], |dialogue, options| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed()?);
        dialogue.play_levels(options, &LEVELS, |dialogue, level| {
            dialogue.say(level)?;
            play(dialogue, level, &mut rng)
        })
    })
}

fn play(dialogue: &mut Dialogue, level: Level, rng: &mut impl Rng) -> Result<Next, Error> {
    let mut game = Game::new(level, rng);
    loop {
        dialogue.say(format!("\n{game}"))?;
        if let Some(ending) = game.ending() {
            dialogue.say(format!("\n{ending}"))?;
            if game.is_ahead() || !dialogue.offer_retry()? {
                return Ok(Next::Offer);
            }
            game = Game::new(level, rng);
            continue;
        }
        match dialogue.ask_move(&game.prompt(), |answer| game.act(answer.parse()?))? {
            Some(event) => dialogue.say(event)?,
            None => return Ok(Next::Stop),
        }
    }
}
