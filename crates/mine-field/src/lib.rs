//! A walk across a field of hidden mines.
//!
//! The game is a state, [`Game`], and one step that changes it, [`Game::walk`].
//! Whether the player has won or lost is not stored: it follows from the square
//! that they stand on.

mod dealer;
mod direction;
mod field;
mod screen;

use std::collections::HashSet;

use rand::Rng;

pub use direction::{Direction, Refusal};
use field::{Field, Square};

/// The three levels, in order.
pub const LEVELS: [Level; 3] = [Level::Luck, Level::Detector, Level::LongField];

/// The rules of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Four rows and no clues. A safe path exists.
    Luck,
    /// Four rows and a mine detector. No guess is needed.
    Detector,
    /// The same on ten rows, with a score.
    LongField,
}

/// One crossing. It is shown as the field that the player may see.
#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    field: Field,
    player: Square,
    /// The squares that the player has left behind.
    trail: HashSet<Square>,
    steps: usize,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Still on the way.
    Walking,
    /// On a safe square of the top row.
    Won,
    /// On a mine.
    Lost,
}

impl Game {
    /// Deals a fair field and puts the player in its bottom left corner.
    pub fn new(level: Level, rng: &mut impl Rng) -> Self {
        let field = dealer::deal(level, rng);
        Self { level, player: field.start(), field, trail: HashSet::new(), steps: 0 }
    }

    /// Takes one step, or refuses it and changes nothing.
    ///
    /// ```
    /// use mine_field::{Direction, Game, Level, Refusal};
    /// use rand::{rngs::Xoshiro256PlusPlus, SeedableRng};
    ///
    /// let mut game = Game::new(Level::Luck, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    /// assert_eq!(game.walk(Direction::Left), Err(Refusal::OffTheEdge));
    /// assert_eq!(game.walk(Direction::Up), Ok(()));
    /// ```
    pub fn walk(&mut self, direction: Direction) -> Result<(), Refusal> {
        if self.status() != Status::Walking {
            return Err(Refusal::GameOver);
        }
        let next = self.field.step(self.player, direction).ok_or(Refusal::OffTheEdge)?;
        self.trail.insert(self.player);
        self.steps += 1;
        self.player = next;
        Ok(())
    }

    /// Takes the steps until the game ends. If one is refused, none is taken.
    pub fn follow(&mut self, route: &[Direction]) -> Result<(), Refusal> {
        let mut walked = self.clone();
        for &direction in route {
            walked.walk(direction)?;
            if walked.status() != Status::Walking {
                break;
            }
        }
        *self = walked;
        Ok(())
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        if self.field.has_mine(self.player) {
            Status::Lost
        } else if self.player.row == 0 {
            Status::Won
        } else {
            Status::Walking
        }
    }
}

impl Level {
    fn rows(self) -> usize {
        match self {
            Self::Luck | Self::Detector => 4,
            Self::LongField => 10,
        }
    }

    fn has_detector(self) -> bool {
        self != Self::Luck
    }
}

#[cfg(test)]
mod tests;
