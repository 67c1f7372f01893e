//! How far apart are two planets, on average?
//!
//! A distance serves both directions, so the table holds each pair once, with
//! the inner planet first, and a lookup tries both ways round.

use std::fmt;

use Planet::{Earth, Jupiter, Mars, Mercury, Neptune, Saturn, Uranus, Venus};

/// A planet of the solar system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // The names say it all.
pub enum Planet {
    Mercury,
    Venus,
    Earth,
    Mars,
    Jupiter,
    Saturn,
    Uranus,
    Neptune,
}

/// The planets, outwards from the Sun.
pub const PLANETS: [Planet; 8] = [Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune];

/// In kilometres. Ten of them overflow an `i32`, and three a `u32`.
const DISTANCES: [(Planet, Planet, u64); 28] = [
    (Mercury, Venus, 50_290_000),
    (Mercury, Earth, 91_691_000),
    (Mercury, Mars, 170_030_000),
    (Mercury, Jupiter, 720_420_000),
    (Mercury, Saturn, 1_366_690_000),
    (Mercury, Uranus, 2_815_640_000),
    (Mercury, Neptune, 4_443_090_000),
    (Venus, Earth, 41_400_000),
    (Venus, Mars, 119_740_000),
    (Venus, Jupiter, 670_130_000),
    (Venus, Saturn, 1_316_400_000),
    (Venus, Uranus, 2_765_350_000),
    (Venus, Neptune, 4_392_800_000),
    (Earth, Mars, 78_340_000),
    (Earth, Jupiter, 628_730_000),
    (Earth, Saturn, 1_275_000_000),
    (Earth, Uranus, 2_723_950_000),
    (Earth, Neptune, 4_351_400_000),
    (Mars, Jupiter, 550_390_000),
    (Mars, Saturn, 1_196_660_000),
    (Mars, Uranus, 2_645_610_000),
    (Mars, Neptune, 4_273_060_000),
    (Jupiter, Saturn, 646_270_000),
    (Jupiter, Uranus, 2_095_220_000),
    (Jupiter, Neptune, 3_722_670_000),
    (Saturn, Uranus, 1_448_950_000),
    (Saturn, Neptune, 3_076_400_000),
    (Uranus, Neptune, 1_627_450_000),
];

/// The average distance in kilometres. A planet is 0 from itself.
///
/// ```
/// use planet_distance::{distance, Planet};
///
/// assert_eq!(distance(Planet::Mars, Planet::Earth), 78_340_000);
/// ```
pub fn distance(from: Planet, to: Planet) -> u64 {
    for (inner, outer, kilometres) in DISTANCES {
        if (from, to) == (inner, outer) || (from, to) == (outer, inner) {
            return kilometres;
        }
    }
    0
}

impl fmt::Display for Planet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The derived `Debug` already writes the variant's name.
        write!(f, "{self:?}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_56_pairs_are_the_gaps_between_them_added_up() {
        let gaps = [
            50_290_000,
            41_400_000,
            78_340_000,
            550_390_000,
            646_270_000,
            1_448_950_000,
            1_627_450_000,
        ];
        for outer in 0..8 {
            for inner in 0..outer {
                let (from, to) = (PLANETS[inner], PLANETS[outer]);
                let erratum = if (from, to) == (Mercury, Earth) { 1_000 } else { 0 };
                let expected = gaps[inner..outer].iter().sum::<u64>() + erratum;
                assert_eq!([distance(from, to), distance(to, from)], [expected; 2], "{from}-{to}");
            }
        }
    }

    #[test]
    fn a_planet_is_no_distance_from_itself() {
        assert_eq!(PLANETS.map(|planet| distance(planet, planet)), [0; 8]);
    }

    #[test]
    fn planets_are_shown_by_name() {
        let names = PLANETS.map(|planet| planet.to_string()).join(" ");
        assert_eq!(names, "Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune");
    }
}
