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
        let exact = points.checked_div(lectures).filter(|_| points % lectures == 0)?;
        // Halves are exact in floating point, so an extra one there has another cause.
        let can_overshoot = best > 0 && !lectures.is_power_of_two();
        let is_one_too_high = integers(output).ends_with(&[exact + 1, best]);
        (can_overshoot && is_one_too_high).then_some(
            "The bonus is exactly whole here, and yours is one too high. The exam's own \
             solution can do the same, so it is allowed.",
        )
    })
}
