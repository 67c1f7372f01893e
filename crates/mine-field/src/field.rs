//! The ground: where the mines are, and what lies next to what.

use std::collections::{HashSet, VecDeque};

use crate::Direction;

pub const COLUMNS: usize = 10;

/// A square of the field. Row 0 is the top one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// By row, then by column.
    pub mines: Vec<[bool; COLUMNS]>,
}

impl Field {
    /// The bottom left square.
    pub fn start(&self) -> Square {
        Square { row: self.mines.len() - 1, column: 0 }
    }

    pub fn has_mine(&self, square: Square) -> bool {
        self.mines[square.row][square.column]
    }

    /// The square one step away, unless that is off the edge.
    pub fn step(&self, from: Square, direction: Direction) -> Option<Square> {
        let Square { mut row, mut column } = from;
        match direction {
            Direction::Up => row = row.checked_sub(1)?,
            Direction::Down => row += 1,
            Direction::Left => column = column.checked_sub(1)?,
            Direction::Right => column += 1,
        }
        (row < self.mines.len() && column < COLUMNS).then_some(Square { row, column })
    }

    pub fn neighbours(&self, square: Square) -> Vec<Square> {
        let steps = Direction::ALL.iter();
        steps.filter_map(|&direction| self.step(square, direction)).collect()
    }

    /// What the detector shows on `square`.
    pub fn mines_next_to(&self, square: Square) -> usize {
        let neighbours = self.neighbours(square);
        neighbours.iter().filter(|&&next| self.has_mine(next)).count()
    }

    /// The fewest safe steps to the top row, if it can be reached. A
    /// breadth-first search meets squares in order of their distance.
    pub fn shortest_route(&self) -> Option<usize> {
        let mut seen = HashSet::from([self.start()]);
        let mut queue = VecDeque::from([(self.start(), 0)]);
        while let Some((square, steps)) = queue.pop_front() {
            if square.row == 0 {
                return Some(steps);
            }
            for next in self.neighbours(square) {
                if !self.has_mine(next) && seen.insert(next) {
                    queue.push_back((next, steps + 1));
                }
            }
        }
        None
    }
}
