//! Tells when an answer is right but for one small kind of slip.

use crate::reading::{Key, tokens};

/// Characters that a word processor or another keyboard puts in, each above the
/// one that it passes for.
const LOOK_ALIKES: [&str; 2] = [
    "‘’´`“”‐‑–—−\u{a0}\u{202f}АВЕКМНОРСТХаеорсухіΑΒΕΙΚΜΝΟΡΤο",
    "''''\"\"-----  ABEKMHOPCTXaeopcyxiABEIKMNOPTo",
];
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{2060}', '\u{ad}'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    Spaces,
    Spelling(String),
    LetterCase,
    Punctuation,
    CaseAndPunctuation,
    LookAlike { found: char, wanted: Option<char> },
    Prompts,
}

impl Slip {
    /// `None` if more than that parts the two texts.
    pub fn between(key: &Key, expected: &str, actual: &str) -> Option<Self> {
        let squeezed = |text: &str| text.split_ascii_whitespace().collect::<String>();
        // `1 23` and `12 3` are different numbers.
        if squeezed(expected) == squeezed(actual) && numbers(expected) == numbers(actual) {
            return Some(Self::Spaces);
        }
        slip(expected, actual).or_else(|| misspelling(key, expected, actual))
    }
}

/// Whether some line has the numbers that are due, but with 10 before 2.
pub fn is_sorted_as_text(expected: &str, actual: &str) -> bool {
    expected.lines().zip(actual.lines()).any(|(wanted, printed)| {
        let mut sorted = numbers(wanted);
        let was_in_order = sorted.is_sorted_by_key(|number| number.parse::<i128>().ok());
        sorted.sort_unstable();
        was_in_order && sorted != numbers(wanted) && sorted == numbers(printed)
    })
}

/// One word that is a letter or two from the right one, and is no other answer.
fn misspelling(key: &Key, expected: &str, actual: &str) -> Option<Slip> {
    let [wanted, printed] =
        [expected, actual].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut pairs: Vec<_> =
        wanted.iter().zip(&printed).filter(|(wanted, printed)| wanted != printed).collect();
    pairs.dedup();
    let [pair] = pairs[..] else {
        return None;
    };
    let [right, found] =
        [pair.0, pair.1].map(|word| word.trim_matches(|it: char| it.is_ascii_punctuation()));
    let is_near = (1..=(right.chars().count() / 3).min(2))
        .contains(&strsim::damerau_levenshtein(right, found));
    let are_words = [right, found].iter().all(|word| word.chars().all(char::is_alphabetic));
    let mut known = key.examples.iter().flat_map(|example| tokens::plain(&example.expected));
    let is_another_answer = known.any(|word| word.text() == found.to_lowercase());
    (wanted.len() == printed.len() && is_near && are_words && !is_another_answer)
        .then(|| Slip::Spelling(found.into()))
}

fn numbers(text: &str) -> Vec<&str> {
    text.split(|it: char| !it.is_ascii_digit() && it != '-')
        .filter(|it| it.contains(|it: char| it.is_ascii_digit()))
        .collect()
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
