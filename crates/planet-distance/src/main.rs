//! Asks for two planets and prints the distance between them.

use std::process::ExitCode;

use dialogue_io::numbered;
use planet_distance::{distance, PLANETS};

const USAGE: &str = "\
Usage: planet-distance

Asks for two planets, by number or name, and prints their average distance
in kilometres.";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &[], |dialogue, _| {
        dialogue.say("Please see the planet list below:")?;
        dialogue.say(numbered(PLANETS))?;
        let from = *dialogue.choose("Please select the starting planet 1-8: ", &PLANETS)?;
        let to = *dialogue.choose("Please select the destination planet 1-8: ", &PLANETS)?;
        let kilometres = distance(from, to);
        dialogue.say(format!("The Average distance from {from} to {to} is {kilometres}"))
    })
}
