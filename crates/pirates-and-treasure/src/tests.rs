use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

use super::{Action, Event, Game, Knowledge, Refusal, LEVELS};

fn dealt(level: usize, seed: u64) -> Game {
    Game::new(LEVELS[level - 1], &mut Xoshiro256PlusPlus::seed_from_u64(seed))
}

/// A game with pirates at just these positions, after these actions.
fn played(level: usize, pirates: &[usize], actions: &[&str]) -> Game {
    let mut game = dealt(level, 0);
    for (position, cell) in game.sea.iter_mut().enumerate() {
        cell.has_pirate = pirates.contains(&position);
    }
    for action in actions {
        game.act(action.parse().unwrap()).unwrap();
    }
    game
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action =
        prop_oneof![(0..23_usize).prop_map(Action::Sail), (0..23_usize).prop_map(Action::Spy)];
    prop::collection::vec(action, 0..40)
}

#[test]
fn the_map_shows_visits_clues_and_sightings() {
    let game = played(3, &[1, 3, 6], &["2", "3", "s 6", "s 7"]);
    let map = game.to_string();
    let lines: Vec<_> = map.lines().map(|line| &line[..line.len().min(35)]).collect();
    assert_eq!(
        lines,
        [
            "Position  0  1  2  3  4  5  6  7  8",
            "Sea       H  #  T  P  #  #  p  t  #",
            "Clue      1     2  0",
            "Ship               ^",
            "Gold: 74   Moves left: 6",
        ]
    );
}

#[test]
fn level_one_opens_with_eleven_hashes_and_no_clues() {
    let map = dealt(1, 0).to_string();
    assert_eq!(map.matches('#').count(), 11);
    assert!(!map.contains("Clue"));
}

#[test]
fn only_more_than_the_starting_gold_wins() {
    let ending = |game: Game| game.ending().unwrap();
    let five = ["1", "2", "3", "4", "5"];
    assert!(ending(played(1, &[5, 6, 7], &five)).contains("Final gold: 120\nYou win"));
    assert!(ending(played(1, &[4, 5, 6], &five)).contains("Final gold: 90\nYou lose"));
    let mut even = played(1, &[], &five);
    even.gold = 100;
    assert!(ending(even).contains("Final gold: 100\nYou lose"));
    assert_eq!(played(1, &[], &five[..4]).ending(), None);
}

#[test]
fn the_voyage_ends_when_nowhere_new_is_in_range() {
    let mut game = played(3, &[], &["2", "3", "4", "5", "1"]);
    assert!(game.ending().unwrap().starts_with("There is nowhere new"));
    assert_eq!(game.act(Action::Sail(6)), Err(Refusal::GameOver));
}

#[test]
fn each_refusal_has_its_cause() {
    let refusal = |level, text: &str| {
        let mut game = played(level, &[], &["2"]);
        game.act(text.parse().unwrap()).unwrap_err()
    };
    assert_eq!(refusal(1, "0"), Refusal::Visited);
    assert_eq!(refusal(1, "2"), Refusal::Visited);
    assert_eq!(refusal(1, "11"), Refusal::PastTheEnd(10));
    assert_eq!(refusal(2, "s 3"), Refusal::NoSpyglass);
    assert_eq!(refusal(3, "7"), Refusal::OutOfRange(4));
    assert_eq!(refusal(3, "s 7"), Refusal::OutOfRange(4));
    assert_eq!(played(3, &[], &["s 4"]).act(Action::Spy(4)), Err(Refusal::AlreadySeen));
}

#[test]
fn gold_stops_at_zero_and_then_buys_nothing() {
    let mut game = played(3, &[1, 2, 3, 4, 5, 6], &["1", "2", "3", "4", "5"]);
    assert_eq!(game.act(Action::Sail(6)), Ok(Event::Raided));
    assert_eq!(game.gold(), 0);
    assert_eq!(game.act(Action::Spy(7)), Err(Refusal::TooPoor));
}

#[test]
fn the_prompt_gives_the_range() {
    assert!(dealt(1, 0).prompt().contains("(1-10)"));
    assert!(played(3, &[], &["2"]).prompt().contains("(1-6,"));
    assert!(played(3, &[], &["4", "8", "12", "16", "19"]).prompt().contains("(15-20,"));
}

proptest! {
    #[test]
    fn the_sea_has_its_pirates_and_none_in_the_harbour(seed: u64) {
        for (level, length, pirates) in [(1, 11, 3), (2, 11, 3), (3, 21, 7)] {
            let sea = dealt(level, seed).sea;
            prop_assert_eq!(sea.len(), length);
            prop_assert_eq!(sea.iter().filter(|cell| cell.has_pirate).count(), pirates);
            prop_assert!(!sea[0].has_pirate);
        }
    }

    #[test]
    fn a_refusal_changes_nothing(level in 1..=3_usize, seed: u64, actions in actions()) {
        let mut game = dealt(level, seed);
        for action in actions {
            let before = format!("{game:?}");
            let refused = game.act(action).is_err();
            prop_assert_eq!(refused, format!("{game:?}") == before);
        }
    }

    #[test]
    fn nothing_hidden_shows_before_its_time(level in 1..=3_usize, seed: u64, actions in actions()) {
        let mut game = dealt(level, seed);
        for action in actions {
            let _ = game.act(action);
        }
        // Change all that the player has no way to know: the map must not.
        let mut other = game.clone();
        for (position, cell) in other.sea.iter_mut().enumerate() {
            let in_a_clue = level > 1
                && game.sea.iter().enumerate().any(|(visit, cell)| {
                    cell.knowledge == Knowledge::Visited && visit.abs_diff(position) == 1
                });
            if cell.knowledge == Knowledge::Hidden && !in_a_clue {
                cell.has_pirate = !cell.has_pirate;
            }
        }
        prop_assert_eq!(other.to_string(), game.to_string());
    }
}
