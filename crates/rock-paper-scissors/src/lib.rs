//! Who wins a game of rock, paper, scissors?
//!
//! Each choice beats exactly one other. Saying which, once, replaces a table
//! of nine games.

use std::fmt;
use std::str::FromStr;

/// What a player shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Blunts scissors.
    Rock,
    /// Wraps rock.
    Paper,
    /// Cut paper.
    Scissors,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Both chose the same.
    Tie,
    /// Player 1 wins.
    FirstWins,
    /// Player 2 wins.
    SecondWins,
}

/// Text that names none of the three choices.
#[derive(Debug, PartialEq, Eq)]
pub struct NotAChoice;

/// Decides one game.
///
/// ```
/// use rock_paper_scissors::{play, Choice, Outcome};
///
/// assert_eq!(play(Choice::Rock, Choice::Paper), Outcome::SecondWins);
/// ```
pub fn play(first: Choice, second: Choice) -> Outcome {
    if first == second {
        Outcome::Tie
    } else if first.beats() == second {
        Outcome::FirstWins
    } else {
        Outcome::SecondWins
    }
}

impl Choice {
    fn beats(self) -> Self {
        match self {
            Self::Rock => Self::Scissors,
            Self::Paper => Self::Rock,
            Self::Scissors => Self::Paper,
        }
    }
}

impl FromStr for Choice {
    type Err = NotAChoice;

    fn from_str(text: &str) -> Result<Self, NotAChoice> {
        match text.to_ascii_lowercase().as_str() {
            "rock" => Ok(Self::Rock),
            "paper" => Ok(Self::Paper),
            "scissors" => Ok(Self::Scissors),
            _ => Err(NotAChoice),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Tie => "Tie Game.",
            Self::FirstWins => "Player 1 Wins.",
            Self::SecondWins => "Player 2 Wins.",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_all_nine_games_the_next_choice_round_the_circle_wins() {
        let circle = ["Rock", "PAPER", "scissors"].map(|text| text.parse().unwrap());
        for first in 0..3 {
            let against = |steps: usize| play(circle[first], circle[(first + steps) % 3]);
            assert_eq!(against(0).to_string(), "Tie Game.");
            assert_eq!(against(1).to_string(), "Player 2 Wins.");
            assert_eq!(against(2).to_string(), "Player 1 Wins.");
        }
    }

    #[test]
    fn other_words_are_no_choice() {
        for text in ["", "r", "Scissor", "Spock"] {
            assert_eq!(text.parse::<Choice>(), Err(NotAChoice));
        }
    }
}
