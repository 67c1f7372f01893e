//! Shows a class and draws teams from it until the teacher is happy.

use std::process::ExitCode;

use dialogue_io::{numbered, Error};
use football_teams::{draw, EXERCISE_CLASS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

const USAGE: &str = "\
Usage: football-teams [--players FILE] [--seed N]

Shows the class, draws two teams, and asks whether you are happy with them.

  --players FILE  use your own class, one name a line
  --seed N        repeat a run exactly";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &["--players", "--seed"], |dialogue, options| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed()?);
        let class = match options.file_lines("--players")? {
            None => EXERCISE_CLASS.map(String::from).to_vec(),
            Some(names) if names.len() >= 2 => names,
            Some(_) => {
                return Err(Error::Usage(
                    "--players needs two names or more, one a line".to_string(),
                ))
            }
        };

        dialogue.say(format!("Here is the class:\n{}\n", numbered(&class)))?;
        if !dialogue.confirm("Would you like to generate two teams Y/N ? ")? {
            return dialogue.say("No teams today. Goodbye!");
        }
        loop {
            let teams = draw(&class, &mut rng);
            dialogue.say(format!("\nTeam 1:\n{}", numbered(teams.first)))?;
            dialogue.say(format!("\nTeam 2:\n{}\n", numbered(teams.second)))?;
            if dialogue.confirm("Are you happy with these teams Y/N ? ")? {
                return dialogue.say("Enjoy the match!");
            }
        }
    })
}
