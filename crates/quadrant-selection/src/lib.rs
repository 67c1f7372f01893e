//! Which quadrant is a point in?
//!
//! Only the two signs matter, so one `match` on the pair covers every case.

use std::fmt;
use std::num::NonZeroI64;

/// A quarter of the plane, counted anticlockwise from the top right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quadrant {
    /// Right and up.
    First,
    /// Left and up.
    Second,
    /// Left and down.
    Third,
    /// Right and down.
    Fourth,
}

/// The quadrant of (`x`, `y`). The types rule out a point on an axis.
///
/// ```
/// use quadrant_selection::{quadrant, Quadrant};
///
/// assert_eq!(quadrant("9".parse()?, "-13".parse()?), Quadrant::Fourth);
/// # Ok::<(), std::num::ParseIntError>(())
/// ```
pub fn quadrant(x: NonZeroI64, y: NonZeroI64) -> Quadrant {
    match (x.is_positive(), y.is_positive()) {
        (true, true) => Quadrant::First,
        (false, true) => Quadrant::Second,
        (false, false) => Quadrant::Third,
        (true, false) => Quadrant::Fourth,
    }
}

impl fmt::Display for Quadrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::First => "1",
            Self::Second => "2",
            Self::Third => "3",
            Self::Fourth => "4",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn answer(x: i64, y: i64) -> String {
        quadrant(x.try_into().unwrap(), y.try_into().unwrap()).to_string()
    }

    #[test]
    fn the_largest_coordinates_have_a_quadrant() {
        assert_eq!(answer(i64::MAX, i64::MAX), "1");
        assert_eq!(answer(i64::MIN, i64::MIN), "3");
    }

    proptest! {
        #[test]
        fn each_quarter_turn_reaches_the_next_quadrant(
            mut x in 1..=1000_i64,
            mut y in 1..=1000_i64,
        ) {
            for expected in ["1", "2", "3", "4"] {
                prop_assert_eq!(answer(x, y), expected);
                (x, y) = (-y, x);
            }
        }
    }
}
