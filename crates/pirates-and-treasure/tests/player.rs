//! On level 2, thought beats luck. These players read nothing but the map.

use pirates_and_treasure::{Action, Game, LEVELS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

const GAMES: u32 = 1_000;

/// The eleven columns of the map's row with this label.
fn row(map: &str, label: &str) -> Vec<char> {
    let line = map.lines().find(|line| line.starts_with(label));
    let line = format!("{:<41}", line.expect("the map has this row"));
    line.chars().skip(10).step_by(3).collect()
}

fn unexplored(map: &str) -> Vec<usize> {
    let sea = row(map, "Sea");
    (1..=10).filter(|&position| sea[position] == '#').collect()
}

/// Of the 120 ways to hide three pirates, those that the map allows.
fn possible_seas(map: &str) -> Vec<[usize; 3]> {
    let (sea, clues) = (row(map, "Sea"), row(map, "Clue"));
    let fits = |pirates: &[usize; 3], position: usize| {
        let beside = pirates.iter().filter(|pirate| pirate.abs_diff(position) == 1);
        let clue_fits =
            clues[position] == ' ' || clues[position].to_string() == beside.count().to_string();
        clue_fits && (sea[position] == '#' || (sea[position] == 'P') == pirates.contains(&position))
    };
    let mut seas = Vec::new();
    for first in 1..=10 {
        for second in first + 1..=10 {
            seas.extend((second + 1..=10).map(|third| [first, second, third]));
        }
    }
    seas.retain(|pirates| (0..=10).all(|position| fits(pirates, position)));
    seas
}

fn safest(map: &str) -> Option<usize> {
    let seas = possible_seas(map);
    let risk = |position: &usize| seas.iter().filter(|sea| sea.contains(position)).count();
    unexplored(map).into_iter().min_by_key(risk)
}

fn average_gold(choose: impl Fn(&str) -> Option<usize>) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut gold = 0;
    for _ in 0..GAMES {
        let mut game = Game::new(LEVELS[1], &mut rng);
        for _ in 0..5 {
            let position = choose(&game.to_string()).expect("somewhere is unexplored");
            game.act(Action::Sail(position)).expect("the move is allowed");
        }
        gold += game.gold();
    }
    f64::from(gold) / f64::from(GAMES)
}

#[test]
fn taking_the_safest_cell_averages_at_least_135() {
    let average = average_gold(safest);
    assert!(average >= 135.0, "{average}");
}

#[test]
fn blind_play_averages_about_105() {
    let average = average_gold(|map| unexplored(map).pop());
    assert!((102.0..108.0).contains(&average), "{average}");
}
