//! Splits a class into two teams at random.
//!
//! Draw a random index and take that player out of the pool. Nobody can be
//! picked twice, no draw is wasted, and every split is equally likely.

use rand::{Rng, RngExt};

/// The class that the exercise gives.
pub const EXERCISE_CLASS: [&str; 22] = [
    "Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John",
    "Jill", "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia",
    "Sam",
];

/// Two teams that share out a class.
#[derive(Debug, Default)]
pub struct Teams {
    /// Gets the extra player of an odd class.
    pub first: Vec<String>,
    /// Everyone else.
    pub second: Vec<String>,
}

/// Lets the two teams draw in turn. Takes O(n) time.
///
/// ```
/// use rand::{rngs::Xoshiro256PlusPlus, SeedableRng};
///
/// let class = football_teams::EXERCISE_CLASS.map(String::from);
/// let teams = football_teams::draw(&class, &mut Xoshiro256PlusPlus::seed_from_u64(1));
/// assert_eq!((teams.first.len(), teams.second.len()), (11, 11));
/// ```
pub fn draw(class: &[String], rng: &mut impl Rng) -> Teams {
    let mut pool = class.to_vec();
    let mut teams = Teams::default();
    while !pool.is_empty() {
        let index = rng.random_range(0..pool.len());
        let player = pool.swap_remove(index);
        if teams.first.len() == teams.second.len() {
            teams.first.push(player);
        } else {
            teams.second.push(player);
        }
    }
    teams
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::SeedableRng;
    use std::collections::BTreeMap;

    #[test]
    fn all_20_splits_of_six_players_are_equally_likely() {
        let class = ["A", "B", "C", "D", "E", "F"].map(String::from);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut counts = BTreeMap::new();
        for _ in 0..40_000 {
            let mut team = draw(&class, &mut rng).first;
            team.sort();
            *counts.entry(team).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 20);
        // Four standard deviations either side of 2,000.
        assert!(counts.values().all(|count| (1_825..=2_175).contains(count)), "{counts:?}");
    }

    proptest! {
        #[test]
        fn the_teams_partition_the_class(
            mut class in prop::collection::vec("[A-Z]", 0..40),
            seed: u64,
        ) {
            let teams = draw(&class, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            prop_assert_eq!(teams.second.len(), class.len() / 2);

            let mut players = [teams.first, teams.second].concat();
            players.sort();
            class.sort();
            prop_assert_eq!(players, class);
        }
    }
}
