//! Is a date before, on or after 18 February?
//!
//! A derived `Ord` compares fields in order: months first, days on a tie.

use std::cmp::Ordering;
use std::fmt;

const SPECIAL_DAY: Date = Date { month: 2, day: 18 };

/// A day that some year has, so 29 February counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    month: u32,
    day: u32,
}

/// Where a date lies against the special day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Earlier in the year.
    Before,
    /// The day itself.
    Special,
    /// Later in the year.
    After,
}

impl Date {
    /// The date, if the calendar has it.
    pub fn new(month: u32, day: u32) -> Option<Self> {
        let days = 1..=days_in(month)?;
        days.contains(&day).then_some(Self { month, day })
    }

    /// Compares the date with 18 February.
    ///
    /// ```
    /// use special_day::{Date, Timing};
    ///
    /// assert_eq!(Date::new(1, 31).unwrap().timing(), Timing::Before);
    /// ```
    pub fn timing(self) -> Timing {
        match self.cmp(&SPECIAL_DAY) {
            Ordering::Less => Timing::Before,
            Ordering::Equal => Timing::Special,
            Ordering::Greater => Timing::After,
        }
    }
}

/// The most days that `month` can have, if it is a month.
pub fn days_in(month: u32) -> Option<u32> {
    match month {
        2 => Some(29),
        4 | 6 | 9 | 11 => Some(30),
        1..=12 => Some(31),
        _ => None,
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Before => "Before",
            Self::Special => "Special",
            Self::After => "After",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dates_in(month: u32) -> Vec<Date> {
        (0..=40).filter_map(|day| Date::new(month, day)).collect()
    }

    #[test]
    fn the_calendar_is_that_of_a_leap_year() {
        let lengths: Vec<_> = (0..=13).map(|month| dates_in(month).len()).collect();
        assert_eq!(lengths, [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0]);
    }

    #[test]
    fn the_special_day_is_the_49th_of_366() {
        let year = (1..=12).flat_map(dates_in);
        let answers: Vec<_> = year.map(|date| date.timing().to_string()).collect();
        assert_eq!(answers[..48], ["Before"; 48]);
        assert_eq!(answers[48], "Special");
        assert_eq!(answers[49..], ["After"; 317]);
    }
}
