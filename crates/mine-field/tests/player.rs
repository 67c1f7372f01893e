//! With a detector, thought always wins. This player reads nothing but the
//! screen, and steps only where it has proved the ground safe.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mine_field::{Direction, Game, Level, Status};
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

/// A row and a column.
type Place = (usize, usize);

/// What a person reads off the screen.
struct View {
    rows: usize,
    player: Place,
    counts: BTreeMap<Place, usize>,
}

impl View {
    fn read(screen: &str) -> Option<Self> {
        let (grid, detector) = screen.split_once("\nDetector: ")?;
        let (mut player, mut counts) = (None, BTreeMap::new());
        for (row, line) in grid.lines().enumerate() {
            for (column, mut symbol) in line.split(' ').enumerate() {
                if symbol == "D" {
                    player = Some((row, column));
                    symbol = &detector[..1];
                }
                if let Ok(count) = symbol.parse() {
                    counts.insert((row, column), count);
                }
            }
        }
        Some(Self { rows: grid.lines().count(), player: player?, counts })
    }

    fn around(&self, (row, column): Place) -> Vec<(Direction, Place)> {
        let places = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let steps = Direction::ALL.into_iter().zip(places);
        steps.filter(|&(_, (row, column))| row < self.rows && column < 10).collect()
    }

    fn proved_safe(&self) -> BTreeSet<Place> {
        let mut safe: BTreeSet<Place> = self.counts.keys().copied().collect();
        let mut mines = BTreeSet::new();
        let mut known = 0;
        while known < safe.len() + mines.len() {
            known = safe.len() + mines.len();
            for (&place, &count) in &self.counts {
                let around: BTreeSet<Place> =
                    self.around(place).iter().map(|step| step.1).collect();
                if (&around & &mines).len() == count {
                    safe.extend(&around - &mines);
                }
                if (&around - &safe).len() == count {
                    mines.extend(&around - &safe);
                }
            }
        }
        safe
    }

    /// The way to the nearest safe square that has not been visited.
    fn route(&self) -> Option<Vec<Direction>> {
        let mut open = self.proved_safe();
        let mut queue = VecDeque::from([(self.player, Vec::new())]);
        while let Some((place, route)) = queue.pop_front() {
            if !self.counts.contains_key(&place) {
                return Some(route);
            }
            for (direction, next) in self.around(place) {
                if open.remove(&next) {
                    queue.push_back((next, [&route[..], &[direction]].concat()));
                }
            }
        }
        None
    }
}

fn wins(level: Level, boards: u64) -> u64 {
    let mut wins = 0;
    for seed in 0..boards {
        let mut game = Game::new(level, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        while let Some(route) = View::read(&game.to_string()).and_then(|view| view.route()) {
            for direction in route {
                game.walk(direction).expect("the step is allowed");
            }
        }
        wins += u64::from(game.status() == Status::Won);
    }
    wins
}

#[test]
fn level_two_is_won_on_each_of_1000_boards() {
    assert_eq!(wins(Level::Detector, 1_000), 1_000);
}

#[test]
fn level_three_is_won_on_each_of_50_boards() {
    assert_eq!(wins(Level::LongField, 50), 50);
}
