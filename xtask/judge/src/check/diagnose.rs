//! Names the cause of a miss. A wrong diagnosis is worse than none, so each of
//! these states only what the run has shown.

use std::io;

use anyhow::Result;

use super::compare::{Comparison, Rule};
use super::verdict::{Cause, Miss, Reason, Slip};
use super::{Judge, classroom, excerpt};
use crate::catalog::cases::Case;
use crate::files;
use crate::process::{Ending, Run};
use crate::submission;
use crate::submission::language::{Advice, Occasion};

/// Longer outputs get the diff alone.
const LONGEST: u64 = 64 * 1024;

/// Characters that a word processor or another keyboard puts in, each above the
/// one that it passes for.
const LOOK_ALIKES: [&str; 2] = [
    "‘’´`“”‐‑–—−\u{a0}\u{202f}АВЕКМНОРСТХаеорсухіΑΒΕΙΚΜΝΟΡΤο",
    "''''\"\"-----  ABEKMHOPCTXaeopcyxiABEIKMNOPTo",
];
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{2060}', '\u{ad}'];

impl Judge<'_> {
    pub(super) fn diagnose(
        &self,
        miss: &Miss,
        case: &Case,
        run: &mut Run,
    ) -> Result<Option<Cause>> {
        if let Some(advice) =
            self.advice(&[Occasion::Bug, Occasion::Misread, Occasion::Crash], run)?
        {
            return Ok(Some(Cause::Advice(advice)));
        }
        let expected = case.stdout.as_deref().map(files::open).transpose()?;
        let expected =
            expected.map(|mut file| excerpt::whole(&mut file, LONGEST)).transpose()?.flatten();
        let Some((expected, actual)) = expected.zip(excerpt::whole(&mut run.stdout, LONGEST)?)
        else {
            return Ok(None);
        };
        let expected = expected.trim_start_matches('\u{feff}');
        let comparison = self.standard.comparison;
        Ok(match miss.reason {
            _ if expected.trim().is_empty() => None,
            Reason::Ended(Ending::Exited(_)) => {
                let is_right =
                    comparison.difference(expected.as_bytes(), actual.as_bytes()).is_none();
                is_right.then_some(Cause::RightThenFailed)
            }
            Reason::Ended(_) => None,
            _ if actual.trim().is_empty() => Some(Cause::PrintsNothing),
            Reason::Differs { .. } | Reason::NotAtTheEnd => {
                let loosely = Comparison { rule: Rule::Classroom, ..comparison };
                let is_forgiven = classroom::accepts(loosely, self.answers, case, &mut run.stdout)?;
                let is_spacing =
                    loosely.difference(expected.as_bytes(), actual.as_bytes()).is_none();
                let slip = slip(expected, &actual).or(is_forgiven.then_some(Slip::Prompts));
                slip.filter(|_| !is_spacing).map(|slip| Cause::Wording { slip, is_forgiven })
            }
            _ => None,
        })
    }

    /// What the language has to say about the way this run crashed.
    pub(super) fn advice(
        &self,
        occasions: &[Occasion],
        run: &mut Run,
    ) -> io::Result<Option<String>> {
        if run.ending.is_success() || matches!(run.ending, Ending::Stopped(_)) {
            return Ok(None);
        }
        let stderr = excerpt::head_and_tail(&mut run.stderr)?;
        let stderr = String::from_utf8_lossy(&stderr);
        // Python tells first of the exceptions that were caught on the way.
        let last = stderr.rsplit("Traceback (most recent call last)").next().unwrap_or_default();
        let error = format!("{last}\n{}", run.ending);
        Ok(Advice::find(&self.program.advice, occasions, &error).map(|advice| advice.say.clone()))
    }

    /// The cause for a program that printed the same on every input.
    pub(super) fn same_output(&self) -> Cause {
        let advice = Advice::find(&self.program.advice, &[Occasion::Constant], "");
        Cause::SameOutput(advice.map(|advice| advice.say.clone()))
    }
}

/// Equal for two runs that ended well and printed the same.
pub fn fingerprint(run: &mut Run) -> io::Result<Option<u64>> {
    let output = excerpt::whole(&mut run.stdout, LONGEST)?;
    Ok(output.filter(|_| run.ending.is_success()).map(submission::fingerprint))
}

/// The one kind of slip that parts the two texts, if that is all.
fn slip(expected: &str, actual: &str) -> Option<Slip> {
    let agree = |tidy: &dyn Fn(&str) -> String| words(&tidy(expected)) == words(&tidy(actual));
    let plain = |text: &str| text.chars().filter_map(plain_form).collect::<String>();
    if agree(&plain) {
        let found = actual
            .chars()
            .find(|&found| plain_form(found) != Some(found) && !expected.contains(found))?;
        Some(Slip::LookAlike { found, wanted: plain_form(found) })
    } else if agree(&str::to_lowercase) {
        Some(Slip::LetterCase)
    } else if !expected.contains(char::is_alphanumeric) {
        None
    } else if agree(&without_punctuation) {
        Some(Slip::Punctuation)
    } else {
        agree(&|text| without_punctuation(&text.to_lowercase())).then_some(Slip::CaseAndPunctuation)
    }
}

fn plain_form(symbol: char) -> Option<char> {
    let [odd, plain] = LOOK_ALIKES;
    let twin = odd.chars().zip(plain.chars()).find(|&(odd, _)| odd == symbol);
    Some(twin.map_or(symbol, |(_, plain)| plain)).filter(|symbol| !INVISIBLE.contains(symbol))
}

/// A minus sign and a decimal point are not punctuation.
fn without_punctuation(text: &str) -> String {
    let mut kept = String::new();
    for (index, symbol) in text.char_indices() {
        let is_before_a_digit =
            text[index + symbol.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        match symbol {
            '\'' => {}
            '.' if is_before_a_digit => kept.push(symbol),
            '.' | ',' | ':' | ';' | '!' | '?' | '"' | '(' | ')' | '[' | ']' => kept.push(' '),
            _ => kept.push(symbol),
        }
    }
    kept
}

/// Line by line. Only ASCII white space parts them, as for a judge.
fn words(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
    lines.filter(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_named_only_if_it_is_the_whole_difference() {
        let look_alike = |found, wanted| Some(Slip::LookAlike { found, wanted });
        for (expected, actual, named) in [
            ("Tie Game.", "tie game.", Some(Slip::LetterCase)),
            ("Tie Game.", "Tie Game!", Some(Slip::Punctuation)),
            ("You've [1,2]", "Youve [1, 2]", Some(Slip::Punctuation)),
            ("Tie Game.", "Tie game", Some(Slip::CaseAndPunctuation)),
            ("You've", "You’ve", look_alike('’', Some('\''))),
            ("a b", "a\u{a0}b", look_alike('\u{a0}', Some(' '))),
            ("Error", "\u{feff}Error", look_alike('\u{feff}', None)),
            ("а–o", "а–ο", look_alike('ο', Some('o'))),
            ("1", "-1", None),
            ("1.5", "1 5", None),
            ("[1,2]", "[12]", None),
            ("()", "[]", None),
            ("a\nb", "a b", None),
        ] {
            assert_eq!(slip(expected, actual), named, "{actual}");
        }
    }
}
