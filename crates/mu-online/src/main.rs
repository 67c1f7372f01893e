//! Reads a dungeon and prints the hero's quest through it.

use std::process::ExitCode;

use mu_online::Quest;

const USAGE: &str = "\
Usage: mu-online < INPUT

Reads rooms separated by |, each a name and a number:
    rat 10|potion 30|chest 100
From a file or a pipe it reads every line, and a line break separates rooms too.
Prints what happens in each room and how the quest ends.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let is_typed = judge_io::stdin_is_terminal();
        let mut quest = Quest::default();
        loop {
            let rooms = input.line("rooms such as rat 10|potion 30")?;
            quest.explore(&rooms).map_err(|room| {
                let expected = format!("a name and a number (0 to 2^64-1) in room {}", room.number);
                input.error(&expected, &room.text)
            })?;
            if is_typed || !input.has_more()? {
                return Ok(quest);
            }
        }
    })
}
