//! All that the player reads: the rules, the field and the ending.

use std::fmt;

use crate::field::{Square, COLUMNS};
use crate::{Game, Level, Status};

const LUCK_RULES: &str = "\
There is always a safe way across.
Field: D is Dan, * is unknown, # is your trail, M is a mine.";

const DETECTOR_RULES: &str = "\
Your detector counts the mines one step up, down, left and right (not corners).
At 0, every step is safe. You never have to guess: if you are unsure, go back
and explore another safe square.
Field: D is Dan, * is unknown, a number is your trail's count, M is a mine.";

const VICTORY: &str = "YOU WIN – THE VILLAGERS HAVE A SAFE PATH";

impl Game {
    /// The result and all the mines, once the game is over.
    pub fn ending(&self) -> Option<String> {
        let result = match (self.status(), self.level) {
            (Status::Walking, _) => return None,
            (Status::Lost, _) => "GAME OVER – YOU LANDED ON A MINE".to_string(),
            (Status::Won, Level::LongField) => format!("{VICTORY}\n{}", self.score()?),
            (Status::Won, _) => VICTORY.to_string(),
        };
        let revealed = self.grid(|square| {
            if self.field.has_mine(square) {
                "M".to_string()
            } else {
                self.symbol(square)
            }
        });
        Some(format!("{result}\n\nHere is where the mines were:\n{revealed}"))
    }

    fn score(&self) -> Option<String> {
        let (steps, shortest) = (self.steps, self.field.shortest_route()?);
        let score = 100 * shortest / steps;
        Some(format!(
            "You took {steps} steps; the shortest safe route takes {shortest}. \
             Score: {score} out of 100."
        ))
    }

    fn grid(&self, symbol: impl Fn(Square) -> String) -> String {
        let mut lines = Vec::new();
        for row in 0..self.level.rows() {
            let symbols: Vec<String> =
                (0..COLUMNS).map(|column| symbol(Square { row, column })).collect();
            lines.push(symbols.join(" "));
        }
        lines.join("\n")
    }

    fn symbol(&self, square: Square) -> String {
        if square == self.player {
            let is_lost = self.status() == Status::Lost;
            if is_lost { "M" } else { "D" }.to_string()
        } else if !self.trail.contains(&square) {
            "*".to_string()
        } else if self.level.has_detector() {
            self.field.mines_next_to(square).to_string()
        } else {
            "#".to_string()
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.grid(|square| self.symbol(square)))?;
        if self.level.has_detector() && self.status() == Status::Walking {
            match self.field.mines_next_to(self.player) {
                1 => write!(f, "\nDetector: 1 mine next to you")?,
                count => write!(f, "\nDetector: {count} mines next to you")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (title, rules) = match self {
            Self::Luck => ("LEVEL 1: TRUST YOUR LUCK", LUCK_RULES),
            Self::Detector => ("LEVEL 2: THE DETECTOR", DETECTOR_RULES),
            Self::LongField => ("LEVEL 3: THE LONG FIELD", DETECTOR_RULES),
        };
        writeln!(f, "MINE FIELD, {title}")?;
        writeln!(f, "Lead Dangerous Dan to the top row. Each row hides three mines.")?;
        if *self == Self::LongField {
            writeln!(f, "The fewer steps you take, the higher you score.")?;
        }
        writeln!(f, "{rules}")?;
        write!(f, "Type U, D, L or R and press Enter. Q quits.")
    }
}
