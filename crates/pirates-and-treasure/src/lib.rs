//! A voyage over a row of hidden treasure and pirates.
//!
//! The game is a state, [`Game`], and one step that changes it, [`Game::act`].
//! A step checks all that could refuse it before it changes anything, so a
//! mistake never costs a move.

mod action;
mod level;
mod screen;

use rand::{Rng, RngExt};

pub use action::{Action, Refusal};
pub use level::{Level, LEVELS};

const STARTING_GOLD: u32 = 100;
const TREASURE_GOLD: u32 = 10;
const PIRATE_GOLD: u32 = 20;

/// One voyage. It is shown as the map that the player may see.
#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    sea: Vec<Cell>,
    ship: usize,
    gold: u32,
    moves_left: u32,
}

/// What came of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The ship found treasure.
    Treasure,
    /// The ship met a pirate.
    Raided,
    /// The spyglass showed treasure.
    SawTreasure,
    /// The spyglass showed a pirate.
    SawPirate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    has_pirate: bool,
    knowledge: Knowledge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Knowledge {
    Hidden,
    Spied,
    Visited,
}

impl Game {
    /// Hides the pirates anywhere but in the harbour, where the ship starts.
    pub fn new(level: Level, rng: &mut impl Rng) -> Self {
        let treasure = Cell { has_pirate: false, knowledge: Knowledge::Hidden };
        let mut sea = vec![treasure; level.length];
        sea[0].knowledge = Knowledge::Visited;

        let mut free: Vec<usize> = (1..level.length).collect();
        for _ in 0..level.pirates {
            let position = free.swap_remove(rng.random_range(0..free.len()));
            sea[position].has_pirate = true;
        }
        Self { level, sea, ship: 0, gold: STARTING_GOLD, moves_left: level.moves }
    }

    /// Carries out an action, or refuses it and changes nothing.
    ///
    /// ```
    /// use pirates_and_treasure::{Action, Game, Refusal, LEVELS};
    /// use rand::{rngs::Xoshiro256PlusPlus, SeedableRng};
    ///
    /// let mut game = Game::new(LEVELS[0], &mut Xoshiro256PlusPlus::seed_from_u64(1));
    /// assert!(game.act(Action::Sail(4)).is_ok());
    /// assert_eq!(game.act(Action::Sail(4)), Err(Refusal::Visited));
    /// ```
    pub fn act(&mut self, action: Action) -> Result<Event, Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        match action {
            Action::Sail(position) => self.sail(position),
            Action::Spy(position) => self.spy(position),
        }
    }

    /// Whether the moves are used up, or nowhere new is in range.
    pub fn is_over(&self) -> bool {
        let is_stuck = (0..self.sea.len()).all(|position| self.reach(position).is_err());
        self.moves_left == 0 || is_stuck
    }

    /// Whether the player has more gold than at the start, which wins.
    pub fn is_ahead(&self) -> bool {
        self.gold > STARTING_GOLD
    }

    /// The player's gold.
    pub fn gold(&self) -> u32 {
        self.gold
    }

    fn sail(&mut self, position: usize) -> Result<Event, Refusal> {
        let cell = self.reach(position)?;
        self.sea[position].knowledge = Knowledge::Visited;
        self.ship = position;
        self.moves_left -= 1;
        if cell.has_pirate {
            self.gold = self.gold.saturating_sub(PIRATE_GOLD);
            Ok(Event::Raided)
        } else {
            self.gold += TREASURE_GOLD;
            Ok(Event::Treasure)
        }
    }

    fn spy(&mut self, position: usize) -> Result<Event, Refusal> {
        let price = self.level.spyglass_price.ok_or(Refusal::NoSpyglass)?;
        let cell = self.reach(position)?;
        if cell.knowledge == Knowledge::Spied {
            return Err(Refusal::AlreadySeen);
        }
        self.gold = self.gold.checked_sub(price).ok_or(Refusal::TooPoor)?;
        self.sea[position].knowledge = Knowledge::Spied;
        Ok(if cell.has_pirate { Event::SawPirate } else { Event::SawTreasure })
    }

    /// The cell at `position`, if the ship could sail there now.
    fn reach(&self, position: usize) -> Result<Cell, Refusal> {
        let last = self.sea.len() - 1;
        let cell = *self.sea.get(position).ok_or(Refusal::PastTheEnd(last))?;
        if cell.knowledge == Knowledge::Visited {
            return Err(Refusal::Visited);
        }
        match self.level.range {
            Some(range) if position.abs_diff(self.ship) > range => Err(Refusal::OutOfRange(range)),
            _ => Ok(cell),
        }
    }

    fn pirates_next_to(&self, position: usize) -> usize {
        let cells = self.sea.iter().enumerate();
        cells.filter(|(other, cell)| other.abs_diff(position) == 1 && cell.has_pirate).count()
    }
}

#[cfg(test)]
mod tests;
