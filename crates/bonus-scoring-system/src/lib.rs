//! What is the largest attendance bonus in a course?
//!
//! The bonus grows with attendance, so only the best attendance matters.
//! Multiplying before dividing keeps everything in whole numbers: in floating
//! point 9 / 14 × 42 lands just above 27, and rounds up to 28.

use std::fmt;

const BASE_BONUS: u128 = 5;

/// What all students of a course share.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// How many lectures were given.
    pub lectures: u32,
    /// What the course adds to the base bonus of 5.
    pub additional_bonus: u32,
}

/// The best student's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Award {
    /// Rounded up, and wide enough that no input overflows it.
    pub bonus: u128,
    /// How many lectures the student attended.
    pub attendance: u32,
}

/// The best award, or zeros with no students or no lectures. Takes O(n) time.
///
/// ```
/// use bonus_scoring_system::{best_award, Course};
///
/// let course = Course { lectures: 14, additional_bonus: 37 };
/// assert_eq!(best_award(course, &[3, 9, 4]).bonus, 27);
/// ```
pub fn best_award(course: Course, attendances: &[u32]) -> Award {
    if course.lectures == 0 {
        return Award::default();
    }
    let attendance = attendances.iter().copied().max().unwrap_or(0);
    let full_bonus = BASE_BONUS + u128::from(course.additional_bonus);
    let bonus = (u128::from(attendance) * full_bonus).div_ceil(u128::from(course.lectures));
    Award { bonus, attendance }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Max Bonus: {}.", self.bonus)?;
        write!(f, "The student has attended {} lectures.", self.attendance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn award(lectures: u32, additional_bonus: u32, attendances: &[u32]) -> Award {
        best_award(Course { lectures, additional_bonus }, attendances)
    }

    #[test]
    fn every_bonus_is_the_least_whole_number_that_covers_the_share() {
        for lectures in 1..=50 {
            for attendance in 0..=lectures {
                for additional in 0..=100 {
                    let share = attendance * (5 + additional);
                    let least = (0..=105).find(|bonus| bonus * lectures >= share).unwrap();
                    assert_eq!(award(lectures, additional, &[attendance]).bonus, least.into());
                }
            }
        }
    }

    #[test]
    fn no_students_or_no_lectures_give_zeros() {
        let zeros = "Max Bonus: 0.\nThe student has attended 0 lectures.";
        assert_eq!(award(10, 20, &[]).to_string(), zeros);
        assert_eq!(award(0, 20, &[3]).to_string(), zeros);
    }

    #[test]
    fn the_largest_input_does_not_overflow() {
        assert_eq!(award(1, u32::MAX, &[u32::MAX]).bonus, 18_446_744_086_594_453_500);
    }

    proptest! {
        #[test]
        fn no_student_beats_the_best(attendances in prop::collection::vec(0..=50_u32, 1..=50)) {
            let best = award(50, 30, &attendances);
            prop_assert!(attendances.contains(&best.attendance));
            for attendance in attendances {
                let alone = award(50, 30, &[attendance]);
                prop_assert!(alone.bonus <= best.bonus && attendance <= best.attendance);
            }
        }
    }
}
