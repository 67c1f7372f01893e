use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

use super::{Direction, Field, Game, Level, Refusal, Square, Status, LEVELS};

const WINDING: [&str; 4] = ["MM.M......", "M..MM.....", "..MMM.....", ".MMM......"];

fn dealt(level: Level, seed: u64) -> Game {
    Game::new(level, &mut Xoshiro256PlusPlus::seed_from_u64(seed))
}

fn field(rows: &[&str]) -> Field {
    let row = |text: &&str| std::array::from_fn(|column| text.as_bytes()[column] == b'M');
    Field { mines: rows.iter().map(row).collect() }
}

/// A game on these rows, after one step for each letter.
fn played(level: Level, rows: &[&str], steps: &str) -> Game {
    let mut game = Game { field: field(rows), ..dealt(level, 0) };
    for letter in steps.chars() {
        game.walk(letter.to_string().parse().unwrap()).unwrap();
    }
    game
}

/// Floods the field from one square, using none of the game's own searching.
fn reaches_the_top(blocked: &mut [[bool; 10]], row: usize, column: usize) -> bool {
    if row >= blocked.len() || column >= 10 || blocked[row][column] {
        return false;
    }
    blocked[row][column] = true;
    row == 0
        || [(row - 1, column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)]
            .into_iter()
            .any(|(row, column)| reaches_the_top(blocked, row, column))
}

fn walks() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(Direction::ALL.to_vec()), 0..12)
}

#[test]
fn a_route_stops_at_a_mine_and_is_refused_whole_at_an_edge() {
    let mut game = played(Level::Luck, &WINDING, "");
    let route = |text| Direction::route(text).unwrap();
    assert_eq!(game.follow(&route("ul")), Err(Refusal::OffTheEdge));
    assert_eq!(game.steps, 0);
    assert_eq!(game.follow(&route("urrrr")), Ok(()));
    assert_eq!((game.status(), game.steps), (Status::Lost, 3));
}

#[test]
fn a_mine_ends_the_game_and_the_trail_stays() {
    let mut game = played(Level::Luck, &WINDING, "urr");
    assert_eq!(
        game.to_string(),
        "* * * * * * * * * *\n* * * * * * * * * *\n# # M * * * * * * *\n# * * * * * * * * *"
    );
    assert_eq!(
        game.ending().unwrap(),
        "GAME OVER – YOU LANDED ON A MINE\n\nHere is where the mines were:\n\
         M M * M * * * * * *\nM * * M M * * * * *\n# # M M M * * * * *\n# M M M * * * * * *"
    );
    assert_eq!(game.walk(Direction::Up), Err(Refusal::GameOver));
}

#[test]
fn only_a_safe_square_of_the_top_row_wins() {
    let status = |steps| played(Level::Luck, &WINDING, steps).status();
    assert_eq!(status("urur"), Status::Walking);
    assert_eq!(status("ururu"), Status::Won);
    assert_eq!(status("uruu"), Status::Lost);
}

#[test]
fn counts_stay_on_the_trail() {
    assert_eq!(
        played(Level::Detector, &WINDING, "uru").to_string(),
        "* * * * * * * * * *\n* D * * * * * * * *\n1 2 * * * * * * * *\n1 * * * * * * * * *\n\
         Detector: 2 mines next to you"
    );
}

#[test]
fn all_four_edges_are_closed() {
    let field = field(&WINDING);
    let corner = |row, column| field.neighbours(Square { row, column }).len();
    assert_eq!([corner(0, 0), corner(0, 9), corner(3, 0), corner(3, 9)], [2; 4]);
}

#[test]
fn the_shortest_route_goes_round_mines() {
    assert_eq!(field(&WINDING).shortest_route(), Some(5));
    assert_eq!(field(&["..........", "M.........", ".M........"]).shortest_route(), None);
}

#[test]
fn the_score_compares_the_walk_with_the_shortest_route() {
    let ending = |steps| played(Level::LongField, &[".......MMM"; 10], steps).ending().unwrap();
    assert!(ending("uuuuuuuuu").contains("Score: 100 out of 100"));
    assert!(
        ending("rlruuuuuuuuu").contains("12 steps; the shortest safe route takes 9. Score: 75 ")
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn each_row_has_three_mines_and_each_field_a_safe_path(seed: u64) {
        for (level, rows) in LEVELS.into_iter().zip([4, 4, 10]) {
            let mut mines = dealt(level, seed).field.mines;
            prop_assert_eq!(mines.len(), rows);
            prop_assert!(mines.iter().all(|row| row.iter().filter(|&&mine| mine).count() == 3));
            prop_assert!(level == Level::Luck || mines.iter().any(|row| row[0]));
            prop_assert!(reaches_the_top(&mut mines, rows - 1, 0));
        }
    }

    #[test]
    fn a_refusal_changes_nothing(seed: u64, walk in walks()) {
        let mut game = dealt(Level::Luck, seed);
        for direction in walk {
            let before = format!("{game:?}");
            let refused = game.walk(direction).is_err();
            prop_assert_eq!(refused, format!("{game:?}") == before);
        }
    }

    #[test]
    fn no_mine_shows_before_its_time(
        level in prop::sample::select(LEVELS.to_vec()),
        seed: u64,
        walk in walks(),
    ) {
        let mut game = dealt(level, seed);
        for direction in walk {
            let _ = game.walk(direction);
            let is_lost = game.status() == Status::Lost;
            prop_assert_eq!(game.to_string().matches('M').count(), usize::from(is_lost));
            prop_assert_eq!(game.ending().is_none(), game.status() == Status::Walking);
        }
    }
}
