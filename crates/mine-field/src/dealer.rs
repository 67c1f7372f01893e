//! Deals fields until one is fair.
//!
//! Building a fair field directly is hard, but checking one is easy, and a deal
//! is cheap enough to throw away. About 78% of deals suit level 1, 1 in 16 suits
//! level 2, and 1 in 60 suits level 3.

use rand::{Rng, RngExt};

use crate::field::{Field, Square, COLUMNS};
use crate::Level;

const MINES_PER_ROW: usize = 3;

pub fn deal(level: Level, rng: &mut impl Rng) -> Field {
    loop {
        let field = lay_mines(level.rows(), rng);
        let is_fair = if level.has_detector() {
            blocks_the_straight_way(&field) && needs_no_guess(&field)
        } else {
            field.shortest_route().is_some()
        };
        if is_fair {
            return field;
        }
    }
}

/// Three mines in each row, but none on the start.
fn lay_mines(rows: usize, rng: &mut impl Rng) -> Field {
    let mut field = Field { mines: vec![[false; COLUMNS]; rows] };
    for row in 0..rows {
        let mut laid = 0;
        while laid < MINES_PER_ROW {
            let column = rng.random_range(0..COLUMNS);
            if (Square { row, column }) != field.start() && !field.mines[row][column] {
                field.mines[row][column] = true;
                laid += 1;
            }
        }
    }
    field
}

fn blocks_the_straight_way(field: &Field) -> bool {
    field.mines.iter().any(|row| row[0])
}

/// Whether a player reaches the top by two rules, applied to one count at a
/// time: if the known mines explain a count, its other neighbours are safe; if
/// it needs all its unknown neighbours, they are mines.
fn needs_no_guess(field: &Field) -> bool {
    let mut safe = vec![field.start()];
    let mut mines = Vec::new();
    loop {
        let known = safe.len() + mines.len();
        for square in safe.clone() {
            if square.row == 0 {
                return true;
            }
            let mut unknown = field.neighbours(square);
            let found = unknown.iter().filter(|next| mines.contains(*next)).count();
            unknown.retain(|next| !safe.contains(next) && !mines.contains(next));

            let missing = field.mines_next_to(square) - found;
            if missing == 0 {
                safe.extend(unknown);
            } else if missing == unknown.len() {
                mines.extend(unknown);
            }
        }
        if safe.len() + mines.len() == known {
            return false;
        }
    }
}
