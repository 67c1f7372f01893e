//! What kind of triangle has these angles?
//!
//! Ask first whether there is a triangle at all: 50, 50 and 50 are equal, but
//! they are not equilateral.

use std::fmt;

/// What three angles make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// All three angles are equal.
    Equilateral,
    /// Exactly two are equal.
    Isosceles,
    /// No two are equal.
    Scalene,
    /// No triangle has these angles.
    Impossible,
}

/// Classifies three angles, given in degrees.
///
/// ```
/// use triangle_times::{classify, Shape};
///
/// assert_eq!(classify([70, 40, 70]), Shape::Isosceles);
/// ```
pub fn classify(angles: [i64; 3]) -> Shape {
    let [first, second, third] = angles;
    // Checking the range first also keeps the sum from overflowing.
    let in_range = angles.iter().all(|angle| (1..180).contains(angle));

    if !in_range || first + second + third != 180 {
        Shape::Impossible
    } else if first == second && second == third {
        Shape::Equilateral
    } else if first == second || second == third || first == third {
        Shape::Isosceles
    } else {
        Shape::Scalene
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Equilateral => "Equilateral",
            Self::Isosceles => "Isosceles",
            Self::Scalene => "Scalene",
            Self::Impossible => "Error",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_triples_fall_into_the_counts_that_arithmetic_predicts() {
        let mut counts = [0; 4];
        for first in 0..=180 {
            for second in 0..=180 {
                for third in 0..=180 {
                    counts[classify([first, second, third]) as usize] += 1;
                }
            }
        }
        // Two cuts among the 179 gaps in 180 degrees.
        let triangles = 179 * 178 / 2;
        // The repeated angle is 1-89 but not 60; the odd one has three places.
        let isosceles = 88 * 3;
        let scalene = triangles - isosceles - 1;
        assert_eq!(counts, [1, isosceles, scalene, 181 * 181 * 181 - triangles]);
    }

    #[test]
    fn each_shape_has_its_word() {
        assert_eq!(classify([60, 60, 60]).to_string(), "Equilateral");
        assert_eq!(classify([1, 178, 1]).to_string(), "Isosceles");
        assert_eq!(classify([60, 70, 50]).to_string(), "Scalene");
        assert_eq!(classify([60, 75, 55]).to_string(), "Error");
    }

    #[test]
    fn negative_and_huge_angles_make_no_triangle() {
        assert_eq!(classify([-10, 95, 95]), Shape::Impossible);
        // These would add up to 180 if the sum wrapped round.
        assert_eq!(classify([i64::MAX, i64::MAX, 182]), Shape::Impossible);
    }
}
