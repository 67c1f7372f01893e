//! Tells whether two spellings are one name, in any script.
//!
//! Case, accents, punctuation and the order of the words make no difference. So "Lee, Zoë"
//! is "Zoe Lee", and is also the "leezoe" of a download from Canvas.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What Excel's plain CSV has in place of a letter that it cannot write.
const LOST_LETTER: char = '?';

/// A text with more words than this is no name, and is not turned about.
const MOST_WORDS: usize = 12;

/// Finds a name among many, without comparing it with each.
#[derive(Default)]
pub struct Index(HashMap<String, Vec<usize>>);

impl Index {
    pub fn add(&mut self, name: &str, number: usize) {
        for key in keys(name) {
            self.0.entry(key).or_default().push(number);
        }
    }

    /// The numbers of the names that are the same as this one, in order.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let mut found: Vec<_> =
            keys(name).iter().filter_map(|key| self.0.get(key)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

pub fn are_the_same(one: &str, other: &str) -> bool {
    let others = keys(other);
    keys(one).iter().any(|key| others.contains(key))
}

/// The same, but the gradebook's spelling may have lost letters that are not ASCII. That
/// is allowed only while most of the name is left to go by.
pub fn agree(in_the_gradebook: &str, name: &str) -> bool {
    let is_kept = |symbol: &char| symbol.is_alphanumeric() || *symbol == LOST_LETTER;
    let [damaged, whole] = [in_the_gradebook, name]
        .map(|it| it.to_lowercase().nfc().filter(is_kept).collect::<Vec<_>>());
    let lost = damaged.iter().filter(|symbol| **symbol == LOST_LETTER).count();
    let fits = |(old, new): (&char, &char)| old == new || (*old == LOST_LETTER && !new.is_ascii());
    are_the_same(in_the_gradebook, name)
        || (2 * lost < whole.len()
            && damaged.len() == whole.len()
            && damaged.iter().zip(&whole).all(fits))
}

/// Two names are the same if they share one of these.
fn keys(name: &str) -> Vec<String> {
    let mut words = words(name);
    if words.is_empty() {
        return if name.is_empty() { Vec::new() } else { vec![name.into()] };
    }
    let mut keys = Vec::new();
    for _ in 0..words.len().min(MOST_WORDS) {
        keys.push(words.concat());
        words.rotate_left(1);
    }
    words.sort_unstable();
    keys.push(words.join(" "));
    keys
}

/// Moodle drops apostrophes and the like from a name, and turns `_` into a space.
fn words(name: &str) -> Vec<String> {
    let name: String = name.to_lowercase().nfd().collect();
    let words = name.split(|symbol: char| symbol.is_whitespace() || ",_-".contains(symbol));
    let words = words.map(|word| word.chars().filter(|it| is_a_letter(*it)).collect());
    words.filter(|word: &String| !word.is_empty()).collect()
}

/// In many scripts a combining mark is a vowel, so only the Latin accents do not count.
fn is_a_letter(symbol: char) -> bool {
    let is_an_accent = ('\u{300}'..='\u{36f}').contains(&symbol);
    !is_an_accent && (symbol.is_alphanumeric() || is_combining_mark(symbol))
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_agree_only_if_no_other_person_could_be_meant() {
        for (in_the_gradebook, name, do_agree) in [
            ("Lee, Zoe\u{308}", "Zoë Lee", true),
            ("Zoë de la Cruz", "delacruzzoe", true),
            ("?ukasz Nowak", "Łukasz Nowak", true),
            ("Ida's_Owls", "Idas Owls", true),
            ("山田\u{3000}花子", "山田 花子", true),
            ("佐藤 太郎", "山田 花子", false),
            ("?? ??", "山田 花子", false),
            ("かわた", "かわだ", false),
            ("Amy Lane", "May Neal", false),
            ("-", "*", false),
        ] {
            assert_eq!(super::agree(in_the_gradebook, name), do_agree, "{in_the_gradebook}");
        }
    }
}
