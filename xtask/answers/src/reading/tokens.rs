//! Splits a text into words, numbers and marks.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Word(String),
    Number(String),
    /// Any other character but a space.
    Mark(char),
}

impl Token {
    pub fn is_a_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_a_mark(&self) -> bool {
        matches!(self, Self::Mark(_))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Word(text) | Self::Number(text) => text.clone(),
            Self::Mark(mark) => mark.to_string(),
        }
    }
}

pub fn of(text: &str) -> Vec<Token> {
    let symbols: Vec<char> = text.replace('’', "'").replace('−', "-").chars().collect();
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(&first) = symbols.get(start) {
        // In `3-1` and `No.5` the mark is no part of the number.
        let is_attached =
            symbols[..start].last().is_some_and(|it| it.is_alphanumeric() || *it == first);
        let rest = &symbols[start..];
        let number = if is_attached && !first.is_ascii_digit() { 0 } else { number_length(rest) };
        let is_in_a_list = symbols[..start].last().is_some_and(|it| "[(,".contains(*it));
        let number = grouped_length(rest, number).filter(|_| !is_in_a_list).unwrap_or(number);
        let length = number.max(word_length(rest)).max(1);
        let text: String = rest[..length].iter().collect();
        if number > 0 {
            tokens.push(Token::Number(text.replace(',', "")));
        } else if first.is_alphabetic() {
            tokens.push(Token::Word(text));
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
        start += length;
    }
    tokens
}

/// The numbers of a text and its words in lower case, without its marks.
pub fn plain(text: &str) -> Vec<Token> {
    of(&text.to_lowercase()).into_iter().filter(|token| !token.is_a_mark()).collect()
}

/// Chinese, Japanese and Thai have no spaces between words, so each character counts as one.
pub fn is_written_without_spaces(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        || matches!(letter, '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..)
}

/// How many of these symbols make a number, such as `-3`, `.5` or `1.0E7`.
fn number_length(symbols: &[char]) -> usize {
    let digits_from = |start: usize| {
        symbols.iter().skip(start).take_while(|symbol| symbol.is_ascii_digit()).count()
    };
    let sign = usize::from(symbols[0] == '-');
    let mut end = sign + digits_from(sign);
    let has_a_point = symbols.get(end) == Some(&'.') && digits_from(end + 1) > 0;
    if has_a_point {
        end += 1 + digits_from(end + 1);
    }
    if end == sign {
        return 0;
    }
    match symbols[end..] {
        ['e' | 'E', '+' | '-', '0'..='9', ..] => end + 2 + digits_from(end + 2),
        ['E', '0'..='9', ..] if has_a_point => end + 1 + digits_from(end + 1),
        _ => end,
    }
}

/// How many symbols make a number such as `1,234.50`, if its first `length` are such a start.
fn grouped_length(symbols: &[char], mut length: usize) -> Option<usize> {
    while let [',', '0'..='9', ..] = symbols[length..] {
        let rest = &symbols[length + 1..];
        if length == 0 || rest.iter().take_while(|it| it.is_ascii_digit()).count() != 3 {
            return None;
        }
        length += 1 + number_length(rest);
    }
    Some(length)
}

/// A word starts with a letter, and may go on with digits, as `a3b1` does.
fn word_length(symbols: &[char]) -> usize {
    let is_a_letter = |index: usize| {
        symbols.get(index).is_some_and(|it| it.is_alphabetic() && !is_written_without_spaces(*it))
    };
    let mut length = 0;
    while is_a_letter(length)
        || (length > 0 && symbols.get(length).is_some_and(char::is_ascii_digit))
        || (length > 0 && symbols.get(length) == Some(&'\'') && is_a_letter(length + 1))
    {
        length += 1;
    }
    length
}
