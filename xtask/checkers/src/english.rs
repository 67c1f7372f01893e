//! What can be read only in English. In another language it is not judged.

use super::program::{Outcome, Run, Stop};
use super::text::words;

const GOOD: [&str; 10] =
    ["congrat", "pass", "passed", "passes", "succe", "victor", "win", "winner", "wins", "won"];
const BAD: [&str; 9] =
    ["defeat", "fail", "lose", "loser", "loses", "loss", "lost", "missed", "unsucce"];

/// These stand for any word that starts with them, and the others for themselves.
const STEMS: [&str; 6] = ["congrat", "defeat", "fail", "succe", "unsucce", "victor"];

/// Whether the text has one of these words, in any case.
pub fn has_any(text: &str, wanted: &[&str]) -> bool {
    words(text)
        .iter()
        .any(|(_, word)| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

/// Fails if what is said only of good results reads as bad, and the reverse.
/// `run` is one with a good result.
pub fn require_the_right_way_round(run: &Run, of_good: &str, of_bad: &str, fault: &str) -> Outcome {
    match (reads_as_good(of_good), reads_as_good(of_bad)) {
        (Some(true), Some(false) | None) | (None, Some(false)) => Ok(()),
        (Some(false), Some(true)) => run.fail(fault),
        (Some(false), None) if words(of_bad).is_empty() => run.fail(fault),
        (None, Some(true)) if words(of_good).is_empty() => run.fail(fault),
        _ => {
            Err(Stop::Unreached("which outcome is the good one can be read only in plain English"))
        }
    }
}

/// By the first word that tells, and any "not" shortly before it.
pub fn reads_as_good(text: &str) -> Option<bool> {
    text.split(['.', ',', '!', ';', '\n']).find_map(|clause| {
        let words: Vec<_> = words(clause).iter().map(|(_, word)| word.to_lowercase()).collect();
        let is_in = |list: &[&str], word: &str| {
            list.iter().any(|own| word == *own || (STEMS.contains(own) && word.starts_with(own)))
        };
        let at = words.iter().position(|word| is_in(&GOOD, word) || is_in(&BAD, word))?;
        let earlier = words[at.saturating_sub(3)..at].join(" ");
        // "You needed 15 to win" tells of no outcome.
        let is_a_wish = words[..at].last().is_some_and(|word| word == "to" || word == "for");
        let is_denied = has_any(&earlier, &["no", "not", "never"])
            || earlier.contains("n't")
            || earlier.contains("n’t");
        (!is_a_wish).then_some(is_in(&GOOD, &words[at]) != is_denied)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outcome_is_read_with_its_negation_or_not_at_all() {
        for (text, reading) in [
            ("Success!", Some(true)),
            ("YOU WIN", Some(true)),
            ("You were not successful.", Some(false)),
            ("You didn't fail", Some(true)),
            ("Oh no, you lost", Some(false)),
            ("You needed more to win. You lose", Some(false)),
            ("Wygrana! Window passage", None),
        ] {
            assert_eq!(reads_as_good(text), reading, "{text}");
        }
    }
}
