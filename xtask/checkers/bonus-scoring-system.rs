//! Says which misses are only notes: those that the exam's own solution shares.

use std::process::ExitCode;

use checker_io::text::integers;

fn main() -> ExitCode {
    checker_io::excuse(|input, output| {
        let [_students, lectures, additional, ref attendances @ ..] = integers(input)[..] else {
            return None;
        };
        let best = *attendances.iter().max()?;
        let points = best.checked_mul(additional.checked_add(5)?)?;
        // Halves are exact in floating point, so an extra one there has another cause.
        let can_overshoot =
            points.checked_rem(lectures)? == 0 && best > 0 && !lectures.is_power_of_two();
        let is_one_too_high = integers(output).ends_with(&[points / lectures + 1, best]);
        (can_overshoot && is_one_too_high).then_some(
            "The bonus is exactly whole here, and yours is one too high. Dividing first in \
             floating point can do that, and the exam's own solution does it too.",
        )
    })
}
