//! Decides whether a program's replies bear a hint out and, where none is, says what they do show.
//! It runs nothing.

use std::collections::BTreeSet;

use answers::{Example, Token, tokens};
use problems::Hint;
use verdicts::{Cause, Miss, Reason, Row, Subject};

/// A pattern among the cases needs so many on each side of it.
const ENOUGH_TO_TELL: usize = 2;

/// Whether this is the reply that the hint's mistake gives. If the hint does not say which that
/// is, one clean wrong answer will do.
pub fn fits_the_reply(hint: &Hint, miss: &Miss, expected: &str, reply: &str) -> bool {
    let [says, expected, reply] = [&hint.says.join("\n"), expected, reply].map(tokens::plain);
    // In the program's own words the answer stands among others, and so may a second one.
    let answers_twice = holds(&reply, &expected) && !holds(&says, &expected);
    match miss.reason {
        _ if says.is_empty() && !hint.fails.is_empty() => true,
        Reason::Read(_) => holds(&reply, &says) && !answers_twice,
        Reason::Ended(_) => false,
        _ if says.is_empty() => miss.cause.is_none(),
        _ => reply == says,
    }
}

/// Whether the program is wrong just where the hint's mistake would be. If the hint does not say
/// where that is, it waits until the samples are right.
pub fn fits_the_other_cases(hint: &Hint, is_a_sample: bool, rows: &[Row]) -> bool {
    let missed = rows.iter().filter(|row| row.miss().is_some());
    if hint.fails.is_empty() {
        return is_a_sample || missed.clone().all(|row| row.subject != Subject::Sample);
    }
    hint.fails.contains(&missed.map(|row| row.name.clone()).collect())
}

/// What the cases that were right have in common, or those with the answer that was `due`.
pub fn pattern(right: &[Example], wrong: &[Example], due: &str) -> Option<Cause> {
    let has_equal_values = |case: &Example| {
        let values = tokens::plain(&case.input);
        values.iter().collect::<BTreeSet<_>>().len() < values.len()
    };
    let unequal = wrong.iter().filter(|case| !has_equal_values(case)).count();
    if right.len().min(unequal) >= ENOUGH_TO_TELL && right.iter().all(has_equal_values) {
        return Some(Cause::RightOnlyIfEqual);
    }
    let [hits, misses] =
        [right, wrong].map(|cases| cases.iter().filter(|case| case.expected == due).count());
    (hits == 0 && misses.min(right.len()) >= ENOUGH_TO_TELL)
        .then(|| Cause::NeverRightFor(due.trim().into()))
}

/// Whether all of the part stands in the whole, in its order.
fn holds(whole: &[Token], part: &[Token]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|token| rest.any(|own| own == token))
}
