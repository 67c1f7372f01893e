//! Reads six results and prints the player's group.

use std::process::ExitCode;

use tournament_selection::{group, Game, GAMES};

const USAGE: &str = "\
Usage: tournament-selection < INPUT

Reads six results, each W or L, one a line or together (WLWWLW).
Prints the player's group: 1, 2, 3, or -1 for no wins.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        input.split_joined(GAMES)?;
        let mut games = [Game::Lost; GAMES];
        for game in &mut games {
            *game = input.value("one of six results (W or L)")?;
        }
        Ok(group(games))
    })
}
