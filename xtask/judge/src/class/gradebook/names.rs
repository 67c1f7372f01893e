//! Tells whether two spellings are one name, in any script.

use unicode_normalization::UnicodeNormalization;

/// What Excel or a wrong encoding leaves of a letter that it cannot write.
const LOST_LETTERS: [char; 2] = ['?', '\u{fffd}'];

/// Case, punctuation and the order of the words make no difference, so "Lee, Ann" is "Ann Lee".
pub fn are_the_same(one: &str, other: &str) -> bool {
    if one == other {
        return !one.is_empty();
    }
    let [one, other] = [one, other].map(words);
    let sorted = |words: &[String]| {
        let mut words = words.to_vec();
        words.sort_unstable();
        words
    };
    !one.is_empty() && (one.concat() == other.concat() || sorted(&one) == sorted(&other))
}

/// The same, but the gradebook's spelling may have lost letters that are not ASCII. That
/// is allowed only while most of the name is left to go by.
pub fn agree(in_the_gradebook: &str, name: &str) -> bool {
    let is_kept = |symbol: &char| symbol.is_alphanumeric() || LOST_LETTERS.contains(symbol);
    let [damaged, whole] = [in_the_gradebook, name]
        .map(|it| it.to_lowercase().nfc().filter(is_kept).collect::<Vec<_>>());
    let lost = damaged.iter().filter(|symbol| LOST_LETTERS.contains(symbol)).count();
    let fits =
        |(old, new): (&char, &char)| old == new || (LOST_LETTERS.contains(old) && !new.is_ascii());
    are_the_same(in_the_gradebook, name)
        || (2 * lost < whole.len()
            && damaged.len() == whole.len()
            && damaged.iter().zip(&whole).all(fits))
}

/// Moodle drops apostrophes and the like from a name, and turns `_` into a space.
fn words(name: &str) -> Vec<String> {
    let name: String = name.to_lowercase().nfc().collect();
    let is_a_letter = |symbol: &char| {
        symbol.is_alphanumeric() || unicode_normalization::char::is_combining_mark(*symbol)
    };
    let words = name.split(|symbol: char| symbol.is_whitespace() || ",_-".contains(symbol));
    words
        .map(|word| word.chars().filter(is_a_letter).collect())
        .filter(|word: &String| !word.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_agree_only_if_no_other_person_could_be_meant() {
        for (in_the_gradebook, name, do_agree) in [
            ("Lee, Zoe\u{308}", "Zoë Lee", true),
            ("Zo\u{fffd} Lee", "Zoë Lee", true),
            ("Ida's_Owls", "Idas Owls", true),
            ("山田\u{3000}花子", "山田 花子", true),
            ("佐藤 太郎", "山田 花子", false),
            ("?? ??", "山田 花子", false),
            ("Amy Lane", "May Neal", false),
            ("Zoe Lee", "Zoë Lee", false),
            ("-", "*", false),
        ] {
            assert_eq!(super::agree(in_the_gradebook, name), do_agree, "{in_the_gradebook}");
        }
    }
}
