//! What changes from level to level.

/// The rules of one level.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// What the player is told about it.
    pub(crate) title: &'static str,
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

const CLUES: Level = Level {
    title: "LEVEL 2: THE LOOKOUT",
    has_clues: true,
    ..LUCK
};

const OPEN_SEA: Level = Level {
    title: "LEVEL 3: THE OPEN SEA",
    length: 21,
    pirates: 7,
    moves: 8,
    has_clues: true,
    range: Some(4),
    spyglass_price: Some(8),
};
