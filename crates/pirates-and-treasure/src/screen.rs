//! All that the player reads: the rules, the map and the ending.

use std::fmt;

use crate::{Event, Game, Knowledge, Level, PIRATE_GOLD, STARTING_GOLD, TREASURE_GOLD};

impl Game {
    /// The question for the next action.
    pub fn prompt(&self) -> String {
        let (first, last) = (1, self.sea.len() - 1);
        match (self.level.range, self.level.spyglass_price) {
            (Some(range), Some(_)) => {
                let first = self.ship.saturating_sub(range).max(first);
                let last = last.min(self.ship + range);
                format!("Sail to which position ({first}-{last}, or S and a position to spy)? ")
            }
            _ => format!("Sail to which position ({first}-{last})? "),
        }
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
        let result = if self.gold > STARTING_GOLD {
            "You win! You came home with more gold than you took."
        } else {
            "You lose. You came home no richer than you left."
        };
        let positions = self.row("Position", |position| position.to_string());
        let sea = self.row("Sea", |position| self.content(position).to_string());
        Some(format!(
            "{reason} Here is the whole sea:\n{positions}\n{sea}\nFinal gold: {}\n{result}",
            self.gold
        ))
    }

    /// One line of the map, with a column for each position.
    fn row(&self, label: &str, column: impl Fn(usize) -> String) -> String {
        let columns: Vec<String> = (0..self.sea.len())
            .map(|position| format!("{:>3}", column(position)))
            .collect();
        format!("{label:<8}{}", columns.concat())
            .trim_end()
            .to_string()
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
        writeln!(
            f,
            "{}",
            self.row("Position", |position| position.to_string())
        )?;
        writeln!(
            f,
            "{}",
            self.row("Sea", |position| self.symbol(position).to_string())
        )?;
        if self.level.has_clues {
            writeln!(f, "{}", self.row("Clue", |position| self.clue(position)))?;
        }
        let marker = |position| if position == self.ship { "^" } else { "" };
        writeln!(
            f,
            "{}",
            self.row("Ship", |position| marker(position).to_string())
        )?;
        write!(f, "Gold: {}   Moves left: {}", self.gold, self.moves_left)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            title,
            pirates,
            moves,
            ..
        } = self;
        writeln!(f, "PIRATES AND TREASURE, {title}")?;
        writeln!(
            f,
            "Sail with Captain Deadwood. Have more than {STARTING_GOLD} gold after {moves} moves to win."
        )?;
        writeln!(f, "{pirates} positions hide pirates, who take {PIRATE_GOLD} gold. The rest hide {TREASURE_GOLD} gold each.")?;
        if self.has_clues {
            writeln!(
                f,
                "A clue counts the pirates just left and right of a place you have been."
            )?;
            writeln!(f, "Next to a 0 you are safe.")?;
        }
        if let Some(range) = self.range {
            writeln!(
                f,
                "You can sail up to {range} positions left or right in one move."
            )?;
        }
        if let Some(price) = self.spyglass_price {
            writeln!(
                f,
                "S 3 looks at position 3 through your spyglass, for {price} gold but no move."
            )?;
            writeln!(
                f,
                "It sees as far as you can sail, and marks the map with a small t or p."
            )?;
        }
        writeln!(
            f,
            "Map: # unknown   T treasure   P pirate   H harbour   ^ your ship"
        )?;
        write!(f, "Type a position and press Enter. Q quits.")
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
