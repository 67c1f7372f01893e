//! Which group does a player join after six games?
//!
//! The order of the games does not matter: count the wins, then match ranges.

use std::fmt;
use std::str::FromStr;

/// How many games each player plays.
pub const GAMES: usize = 6;

/// The result of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// Written `W`.
    Won,
    /// Written `L`.
    Lost,
}

/// Where a player is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Five or six wins.
    First,
    /// Three or four.
    Second,
    /// One or two.
    Third,
    /// None.
    Eliminated,
}

/// Text that is neither `W` nor `L`.
#[derive(Debug, PartialEq, Eq)]
pub struct NotAGame;

/// The group that these results earn.
///
/// ```
/// use tournament_selection::{group, Game, Group};
///
/// assert_eq!(group([Game::Won; 6]), Group::First);
/// ```
pub fn group(games: [Game; GAMES]) -> Group {
    let wins = games.iter().filter(|&&game| game == Game::Won).count();
    match wins {
        0 => Group::Eliminated,
        1..=2 => Group::Third,
        3..=4 => Group::Second,
        _ => Group::First,
    }
}

impl FromStr for Game {
    type Err = NotAGame;

    fn from_str(text: &str) -> Result<Self, NotAGame> {
        match text {
            "W" | "w" => Ok(Self::Won),
            "L" | "l" => Ok(Self::Lost),
            _ => Err(NotAGame),
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::First => "1",
            Self::Second => "2",
            Self::Third => "3",
            Self::Eliminated => "-1",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_64_tournaments_land_in_the_group_for_their_wins() {
        let by_wins = ["-1", "3", "3", "2", "2", "1", "1"];
        for bits in 0..64_usize {
            let games = [0, 1, 2, 3, 4, 5].map(|game| [Game::Lost, Game::Won][bits >> game & 1]);
            assert_eq!(group(games).to_string(), by_wins[bits.count_ones() as usize]);
        }
    }

    #[test]
    fn a_game_is_one_letter_in_either_case() {
        assert_eq!(["W", "w"].map(str::parse), [Ok(Game::Won), Ok(Game::Won)]);
        assert_eq!(["L", "l"].map(str::parse), [Ok(Game::Lost), Ok(Game::Lost)]);
        for text in ["", "D", "WL"] {
            assert_eq!(text.parse::<Game>(), Err(NotAGame));
        }
    }
}
