//! The four ways to move, and why a move may be refused.

use std::fmt;
use std::str::FromStr;

/// Which way to take one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the goal.
    Up,
    /// Away from it.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last.
    Right,
}

/// Why a move changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The text is not a direction.
    NotADirection,
    /// The step would leave the field.
    OffTheEdge,
    /// The game has ended.
    GameOver,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// One move or several, as words or letters: `up right`, `U, R` or `uur`.
    pub fn route(text: &str) -> Result<Vec<Self>, Refusal> {
        let mut route = Vec::new();
        for word in text.split([' ', ',']) {
            if let Ok(direction) = word.parse() {
                route.push(direction);
            } else {
                for letter in word.chars() {
                    route.push(letter.to_string().parse()?);
                }
            }
        }
        if route.is_empty() {
            return Err(Refusal::NotADirection);
        }
        Ok(route)
    }
}

impl FromStr for Direction {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.to_ascii_lowercase().as_str() {
            "u" | "up" => Ok(Self::Up),
            "d" | "down" => Ok(Self::Down),
            "l" | "left" => Ok(Self::Left),
            "r" | "right" => Ok(Self::Right),
            _ => Err(Refusal::NotADirection),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotADirection => "Please type one of U, D, L or R, or Q to quit.",
            Self::OffTheEdge => "That is the edge of the field. Try another way.",
            Self::GameOver => "The game is over.",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_is_words_or_letters() {
        for text in ["udlr", "U, D, L, R", "up down lr"] {
            assert_eq!(Direction::route(text), Ok(Direction::ALL.to_vec()));
        }
        for text in ["", ",", "uux", "upp"] {
            assert_eq!(Direction::route(text), Err(Refusal::NotADirection));
        }
    }

    #[test]
    fn letters_and_words_work_in_any_case() {
        for texts in [["u", "D", "l", "R"], ["UP", "down", "Left", "riGHT"]] {
            assert_eq!(texts.map(str::parse), Direction::ALL.map(Ok));
        }
        for text in ["", "uu", "north"] {
            assert_eq!(text.parse::<Direction>(), Err(Refusal::NotADirection));
        }
    }
}
