//! Does a roll of the die meet a Difficulty Class?
//!
//! Rolling and judging are separate steps. Only the first needs chance, so the
//! second can be tested with any roll.

use std::fmt;
use std::num::IntErrorKind;

use rand::{Rng, RngExt};

/// One attempt at a task.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// The Difficulty Class: the total to reach.
    pub difficulty: i128,
    /// What the die shows.
    pub roll: u8,
    /// What the character adds to the roll.
    pub modifier: i64,
}

/// Reads a Difficulty Class, or says why `text` is not one.
pub fn parse_difficulty(text: &str) -> Result<i128, &'static str> {
    text.parse::<i128>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "That number is too long.",
        _ => "Please type a whole number, such as 15.",
    })
}

/// Rolls a fair twenty-sided die.
pub fn roll_d20(rng: &mut impl Rng) -> u8 {
    rng.random_range(1..=20)
}

impl Check {
    /// The roll plus the modifier, in a type too wide to overflow.
    pub fn total(self) -> i128 {
        i128::from(self.roll) + i128::from(self.modifier)
    }

    /// Whether the total meets the difficulty. A 1 or a 20 is not special.
    ///
    /// ```
    /// let check = ability_check::Check { difficulty: 15, roll: 12, modifier: 3 };
    /// assert!(check.succeeds());
    /// ```
    pub fn succeeds(self) -> bool {
        self.total() >= self.difficulty
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Roll: {}", self.roll)?;
        writeln!(f, "Total: {} (modifier {:+})", self.total(), self.modifier)?;
        writeln!(f, "DC: {}", self.difficulty)?;
        f.write_str(if self.succeeds() { "Success!" } else { "Failure." })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::SeedableRng;

    #[test]
    fn each_face_comes_up_evenly() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut counts = [0; 20];
        for _ in 0..200_000 {
            counts[usize::from(roll_d20(&mut rng)) - 1] += 1;
        }
        // Four standard deviations either side of 10,000.
        assert!(counts.iter().all(|count| (9_610..=10_390).contains(count)), "{counts:?}");
    }

    #[test]
    fn the_report_ends_with_the_verdict() {
        let report = |difficulty| Check { difficulty, roll: 20, modifier: -2 }.to_string();
        assert_eq!(report(18), "Roll: 20\nTotal: 18 (modifier -2)\nDC: 18\nSuccess!");
        assert!(report(19).ends_with("\nFailure."));
    }

    #[test]
    fn the_largest_modifier_does_not_overflow() {
        assert!(Check { difficulty: 1 << 63, roll: 1, modifier: i64::MAX }.succeeds());
    }

    #[test]
    fn a_difficulty_is_a_whole_number_of_either_sign() {
        assert_eq!(parse_difficulty("-5"), Ok(-5));
        assert!(parse_difficulty("1.5").unwrap_err().contains("whole"));
        assert!(parse_difficulty(&"9".repeat(39)).unwrap_err().contains("too long"));
    }

    proptest! {
        #[test]
        fn each_point_of_difficulty_costs_one_face(
            difficulty in -30..50_i64,
            modifier in -20..20_i64,
        ) {
            let check = |roll| Check { difficulty: difficulty.into(), roll, modifier };
            let winning_faces: i64 = (1..=20).map(|roll| i64::from(check(roll).succeeds())).sum();
            prop_assert_eq!(winning_faces, (21 + modifier - difficulty).clamp(0, 20));
        }
    }
}
