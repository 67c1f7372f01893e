//! Plays Mine Field at the terminal.

use std::process::ExitCode;

use dialogue_io::{Dialogue, Error, Next};
use mine_field::{Direction, Game, Level, Status, LEVELS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const USAGE: &str = "\
Usage: mine-field [--level N] [--seed N]

Cross a field of hidden mines. Reads one move a line: U, D, L or R; q quits.
At a terminal a line may hold several moves, such as UUR.

  --level N  start at level 1 (luck), 2 (a detector) or 3 (ten rows)
  --seed N   repeat a game exactly";

const PROMPT: &str = "WHERE WOULD YOU LIKE TO MOVE UP(U)/DOWN(D)/LEFT(L)/RIGHT(R)? ";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &["--level", "--seed"], |dialogue, options| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed()?);
        dialogue.play_levels(options, &LEVELS, |dialogue, level| {
            dialogue.say(level)?;
            if dialogue.is_typed() {
                dialogue.say("Several moves on a line, such as UUR, work too.")?;
            }
            play(dialogue, level, &mut rng)
        })
    })
}

fn play(dialogue: &mut Dialogue, level: Level, rng: &mut impl Rng) -> Result<Next, Error> {
    let is_typed = dialogue.is_typed();
    let mut game = Game::new(level, rng);
    loop {
        dialogue.say(format!("\n{game}"))?;
        if let Some(ending) = game.ending() {
            dialogue.say(ending)?;
            if game.status() == Status::Won {
                return Ok(Next::Offer);
            } else if !dialogue.offer_retry()? {
                return Ok(Next::Stop);
            }
            game = Game::new(level, rng);
            continue;
        }
        let moved = dialogue.ask_move(PROMPT, |answer| {
            let route = if is_typed { Direction::route(answer)? } else { vec![answer.parse()?] };
            game.follow(&route)
        })?;
        if moved.is_none() {
            return Ok(Next::Stop);
        }
    }
}
