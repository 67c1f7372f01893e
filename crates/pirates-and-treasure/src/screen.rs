//! What the player reads on the way: the map, the news and the ending.

use std::fmt;

use crate::{Event, Game, Knowledge, PIRATE_GOLD, TREASURE_GOLD};

impl Game {
    /// The question for the next action.
    pub fn prompt(&self) -> String {
        let end = self.sea.len() - 1;
        let range = self.level.range.unwrap_or(end);
        let first = self.ship.saturating_sub(range).max(1);
        let last = end.min(self.ship + range);
        let spying = match self.level.spyglass_price {
            Some(_) => ", or S and a position to spy",
            None => "",
        };
        format!("Sail to which position ({first}-{last}{spying})? ")
    }

    /// The whole sea and the result, once the voyage is over.
    pub fn ending(&self) -> Option<String> {
        if !self.is_over() {
            return None;
        }
        let reason = match self.moves_left {
            0 => "That was your last move.",
            _ => "There is nowhere new in range.",
        };
        let result = if self.is_ahead() {
            "You win! You came home with more gold than you took."
        } else {
            "You lose. You came home no richer than you left."
        };
        let (positions, gold) = (self.positions(), self.gold);
        let sea = self.row("Sea", |position| self.content(position));
        Some(format!(
            "{reason} Here is the whole sea:\n{positions}\n{sea}\nFinal gold: {gold}\n{result}"
        ))
    }

    /// One line of the map, with a column for each position.
    fn row<T: fmt::Display>(&self, label: &str, column: impl Fn(usize) -> T) -> String {
        let columns: Vec<String> =
            (0..self.sea.len()).map(|position| format!("{:>3}", column(position))).collect();
        format!("{label:<8}{}", columns.concat().trim_end())
    }

    fn positions(&self) -> String {
        self.row("Position", |position| position)
    }

    fn content(&self, position: usize) -> char {
        match (position, self.sea[position].has_pirate) {
            (0, _) => 'H',
            (_, true) => 'P',
            (_, false) => 'T',
        }
    }

    fn symbol(&self, position: usize) -> char {
        match self.sea[position].knowledge {
            Knowledge::Hidden => '#',
            Knowledge::Spied => self.content(position).to_ascii_lowercase(),
            // The exercise opens with a # in every cell, even the harbour.
            Knowledge::Visited if self.ship == 0 => '#',
            Knowledge::Visited => self.content(position),
        }
    }

    fn clue(&self, position: usize) -> String {
        match self.sea[position].knowledge {
            Knowledge::Visited => self.pirates_next_to(position).to_string(),
            Knowledge::Hidden | Knowledge::Spied => String::new(),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.positions())?;
        writeln!(f, "{}", self.row("Sea", |position| self.symbol(position)))?;
        if self.level.has_clues {
            writeln!(f, "{}", self.row("Clue", |position| self.clue(position)))?;
        }
        let marker = |position| if position == self.ship { '^' } else { ' ' };
        writeln!(f, "{}", self.row("Ship", marker))?;
        write!(f, "Gold: {}   Moves left: {}", self.gold, self.moves_left)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Treasure => write!(f, "Treasure! You gain {TREASURE_GOLD} gold."),
            Self::Raided => write!(f, "Pirates! They take {PIRATE_GOLD} gold."),
            Self::SawTreasure => write!(f, "Through the spyglass you see treasure."),
            Self::SawPirate => write!(f, "Through the spyglass you see a pirate."),
        }
    }
}
