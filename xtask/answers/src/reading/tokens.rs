//! Splits text into words, numbers and marks, so that case and spacing make no difference.

use std::iter::Peekable;
use std::str::Chars;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    /// In lower case.
    Word(String),
    /// Without needless zeros, so that `12.0` is `12`.
    Number(String),
    /// Any other character but a space.
    Mark(char),
}

pub type Line = Vec<Token>;

impl Token {
    pub fn is_a_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub fn is_a_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_a_mark(&self) -> bool {
        matches!(self, Self::Mark(_))
    }

    /// Whether this is that word, but for a slip of a letter or two in a long one.
    pub fn is_a_misspelling_of(&self, right: &Self) -> bool {
        let (Self::Word(word), Self::Word(right)) = (self, right) else {
            return false;
        };
        let slips = right.chars().count().saturating_sub(3).min(6) / 3;
        word.chars().next() == right.chars().next()
            && strsim::damerau_levenshtein(word, right) <= slips
    }

    /// Whether this is an English word that denies what follows it.
    pub fn is_a_denial(&self) -> bool {
        let Self::Word(word) = self else {
            return false;
        };
        ["cannot", "dont", "isnt", "never", "not"].contains(&word.as_str()) || word.ends_with("n't")
    }
}

/// The lines that are not blank.
pub fn lines(text: &str) -> Vec<Line> {
    text.lines().map(of).filter(|line| !line.is_empty()).collect()
}

/// The words and numbers of a text, without its marks.
pub fn plain(text: &str) -> Line {
    without_marks(&of(text))
}

pub fn without_marks(line: &[Token]) -> Line {
    line.iter().filter(|token| !token.is_a_mark()).cloned().collect()
}

/// Where `part` stands in `whole` in one piece.
pub fn find(whole: &[Token], part: &[Token]) -> Option<usize> {
    (0..=whole.len()).find(|&start| whole[start..].starts_with(part))
}

pub fn of(text: &str) -> Line {
    let text = text.replace('’', "'").replace('−', "-");
    let mut rest = text.chars().peekable();
    let mut tokens = Vec::new();
    let mut previous = ' ';
    while let Some(first) = rest.next() {
        // In `3-1` and `Group-1` the dash is no minus sign.
        let is_a_minus = first == '-'
            && rest.peek().is_some_and(char::is_ascii_digit)
            && !(previous.is_ascii_alphanumeric() || previous == '-');
        if first.is_ascii_digit() || is_a_minus {
            tokens.push(number(first, &mut rest));
        } else if first.is_alphabetic() {
            tokens.push(word(first, &mut rest));
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
        previous = if is_a_minus { '0' } else { first };
    }
    tokens
}

/// Chinese, Japanese and Thai have no spaces between words, so each character counts as one.
pub fn is_written_without_spaces(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        || matches!(letter, '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..)
}

fn number(first: char, rest: &mut Peekable<Chars>) -> Token {
    let mut text = String::from(first);
    loop {
        let is_a_point = rest.peek() == Some(&'.')
            && !text.contains('.')
            && rest.clone().nth(1).is_some_and(|next| next.is_ascii_digit());
        match rest.next_if(|next| next.is_ascii_digit() || is_a_point) {
            Some(next) => text.push(next),
            None => break,
        }
    }
    let digits = text.trim_start_matches('-');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let number = match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
        ("", "") => return Token::Number("0".into()),
        (whole, "") => whole.to_string(),
        (whole, fraction) => format!("{whole:0>1}.{fraction}"),
    };
    Token::Number(if first == '-' { format!("-{number}") } else { number })
}

fn word(first: char, rest: &mut Peekable<Chars>) -> Token {
    let mut text = String::from(first);
    while !text.ends_with(is_written_without_spaces) {
        let mut ahead = rest.clone();
        let goes_on = match (ahead.next(), ahead.next()) {
            (Some('\''), Some(next)) => next.is_alphabetic(),
            // A prompt with no line break runs straight into the answer, as in `dayBefore`.
            (Some(next), _) if next.is_uppercase() => !text.ends_with(char::is_lowercase),
            (Some(next), _) => next.is_alphabetic() && !is_written_without_spaces(next),
            (None, _) => false,
        };
        if !goes_on {
            break;
        }
        text.extend(rest.next());
    }
    Token::Word(text.to_lowercase())
}
