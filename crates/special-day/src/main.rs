//! Reads a date and prints where it lies against 18 February.

use std::process::ExitCode;

use special_day::{days_in, Date};

const USAGE: &str = "\
Usage: special-day < INPUT

Reads a month (1-12), then a day of that month.
Prints Before, Special (for 18 February) or After.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let expected = "the month (1-12)";
        let month: u32 = input.value(expected)?;
        let days = days_in(month).ok_or_else(|| input.error(expected, &month.to_string()))?;

        let expected = format!("the day (1-{days})");
        let day: u32 = input.value(&expected)?;
        let date = Date::new(month, day).ok_or_else(|| input.error(&expected, &day.to_string()))?;
        Ok(date.timing())
    })
}
