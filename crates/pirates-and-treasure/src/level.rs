//! What changes from level to level, and how the rules are explained.

use std::fmt;

use crate::{PIRATE_GOLD, STARTING_GOLD, TREASURE_GOLD};

/// The rules of one level.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// What the player is told about it.
    title: &'static str,
    /// How many positions the sea has, counting the harbour at 0.
    pub(crate) length: usize,
    pub(crate) pirates: usize,
    pub(crate) moves: u32,
    /// Whether each visited position tells of the pirates next to it.
    pub(crate) has_clues: bool,
    /// How far the ship can sail in one move, if there is a limit.
    pub(crate) range: Option<usize>,
    /// What a look through the spyglass costs, if there is one.
    pub(crate) spyglass_price: Option<u32>,
}

/// The three levels, in order.
pub const LEVELS: [Level; 3] = [LUCK, CLUES, OPEN_SEA];

const LUCK: Level = Level {
    title: "LEVEL 1: TRUST YOUR LUCK",
    length: 11,
    pirates: 3,
    moves: 5,
    has_clues: false,
    range: None,
    spyglass_price: None,
};

const CLUES: Level = Level { title: "LEVEL 2: THE LOOKOUT", has_clues: true, ..LUCK };

const OPEN_SEA: Level = Level {
    title: "LEVEL 3: THE OPEN SEA",
    length: 21,
    pirates: 7,
    moves: 8,
    has_clues: true,
    range: Some(4),
    spyglass_price: Some(8),
};

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, pirates, moves, .. } = self;
        writeln!(f, "PIRATES AND TREASURE, {title}")?;
        write!(f, "Sail with Captain Deadwood. ")?;
        writeln!(f, "Have more than {STARTING_GOLD} gold after {moves} moves to win.")?;
        write!(f, "{pirates} positions hide pirates, who take {PIRATE_GOLD} gold. ")?;
        writeln!(f, "The rest hide {TREASURE_GOLD} gold each.")?;
        if self.has_clues {
            writeln!(f, "A clue counts the pirates just left and right of a place you have been.")?;
            writeln!(f, "Next to a 0 you are safe.")?;
        }
        if let Some(range) = self.range {
            writeln!(f, "You can sail up to {range} positions left or right in one move.")?;
        }
        if let Some(price) = self.spyglass_price {
            write!(f, "S 3 looks at position 3 through your spyglass, ")?;
            writeln!(f, "for {price} gold but no move.")?;
            writeln!(f, "It sees as far as you can sail, and marks the map with a small t or p.")?;
        }
        writeln!(f, "Map: # unknown   T treasure   P pirate   H harbour   ^ your ship")?;
        write!(f, "Type a position and press Enter. Q quits.")
    }
}
