//! Reads a dungeon and prints the hero's quest through it.

use std::process::ExitCode;

use mu_online::play;

const USAGE: &str = "\
Usage: mu-online < INPUT

Reads one line of rooms separated by |, each a name and a number:
    rat 10|potion 30|chest 100
Prints what happens in each room and how the quest ends.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let dungeon = input.line("rooms such as rat 10|potion 30")?;
        play(&dungeon).map_err(|room| {
            let expected = format!("a name and a number (0 to 2^64-1) in room {}", room.number);
            input.error(&expected, &room.text)
        })
    })
}
