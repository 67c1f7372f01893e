//! Numbers, names and grids in text whose wording and layout are the learner's own.

/// Ways to write a number: the marks that group its digits, and the decimal mark.
const NOTATIONS: [(&str, char); 5] = [("", '.'), (",", '.'), (".", ','), (GAPS, '.'), (GAPS, ',')];
const GAPS: &str = " '_’\u{a0}\u{202f}";

/// Without colour codes, NULs and carriage returns.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces
        .map(|piece| piece.split_once(|end: char| end.is_ascii_alphabetic()).unwrap_or_default().1);
    [first]
        .into_iter()
        .chain(rest)
        .collect::<String>()
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\0', "")
}

/// Each run of digits.
pub fn integers(text: &str) -> Vec<u64> {
    text.split(|symbol: char| !symbol.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// With `#` for each run of digits, and one space or line break for each gap.
pub fn shape(text: &str) -> String {
    let mut shape = String::new();
    for symbol in text.chars() {
        let symbol = if symbol.is_ascii_digit() { '#' } else { symbol };
        let is_padding = symbol == ' ' && shape.ends_with([' ', '\n']);
        if !(is_padding || symbol == '#' && shape.ends_with('#')) {
            shape.push(symbol);
        }
    }
    shape
}

/// Whether `value` is written anywhere, in any usual notation, give or take `margin`.
pub fn shows(text: &str, value: f64, margin: f64) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    text.match_indices(is_digit).any(|(start, _)| {
        let (before, rest) = text.split_at(start);
        let is_inside = before.strip_suffix(['.', ',']).unwrap_or(before).ends_with(is_digit);
        let is_negative = before.strip_suffix('-').is_some_and(|before| {
            !before.ends_with(|last: char| last.is_alphanumeric() || last == '-')
        });
        let mut readings =
            NOTATIONS.iter().filter_map(|&(groups, point)| number(rest, groups, point));
        !is_inside && !is_negative && readings.any(|number| (number - value).abs() <= margin)
    })
}

/// The number that `text` starts with, if this notation reads all of it.
fn number(text: &str, groups: &str, point: char) -> Option<f64> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (mut number, mut rest) = (text[..digits(text)].to_string(), &text[digits(text)..]);
    // Each mark is followed by digits. India groups them in twos before the last three.
    let marks = [".", ",", "e+", "E+", "e", "E"]
        .map(String::from)
        .into_iter()
        .chain(groups.chars().map(String::from));
    let marks: Vec<_> = marks.collect();
    while let Some((mark, after)) = marks
        .iter()
        .find_map(|mark| Some((mark, rest.strip_prefix(mark).filter(|after| digits(after) > 0)?)))
    {
        let (part, after) = after.split_at(digits(after));
        let is_a_group =
            part.len() == 3 || (part.len() == 2 && mark == "," && after.starts_with(','));
        if groups.contains(mark) && is_a_group && number != "0" && !number.contains('.') {
            number += part;
        } else if mark.starts_with(point) {
            number = format!("{number}.{part}");
        } else if mark.starts_with(['e', 'E']) {
            number = format!("{number}e{part}");
        } else if mark.starts_with(['.', ',']) {
            return None;
        } else {
            break;
        }
        rest = after;
    }
    number.parse().ok()
}

/// Each run of letters, with where it starts. "Don't" is one word, and "teamDave" two.
pub fn words(text: &str) -> Vec<(usize, &str)> {
    let mut words: Vec<(usize, &str)> = Vec::new();
    for (start, letter) in text.match_indices(char::is_alphabetic) {
        let goes_on = |&(first, word): &(usize, &str)| match &text[first + word.len()..start] {
            "" => !(word.ends_with(char::is_lowercase) && letter.starts_with(char::is_uppercase)),
            "'" | "’" => letter.eq_ignore_ascii_case("t"),
            _ => false,
        };
        match words.last_mut().filter(|last| goes_on(last)) {
            Some((first, word)) => *word = &text[*first..start + letter.len()],
            None => words.push((start, letter)),
        }
    }
    words
}

/// The lines of a text. A list that JavaScript has spread over several counts as one.
pub fn lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.split_inclusive('\n').next() {
        let list = if first.trim_end().ends_with('[') { rest.find("\n]") } else { None };
        let (line, after) = rest.split_at(list.map_or(first.len(), |end| end + 2));
        lines.push(line.trim_end());
        rest = after;
    }
    lines
}

/// How often `name` occurs, in any case.
pub fn mentions(text: &str, name: &str) -> usize {
    text.to_lowercase().matches(&name.to_lowercase()).count()
}

/// The characters of a line that could each be a cell of a map: all but spaces, the
/// marks that lists are printed with, and those in `between`. An emoji counts once.
pub fn symbols(line: &str, between: &str) -> Vec<char> {
    let mut found = Vec::new();
    let mut is_joined = false;
    for symbol in line.chars() {
        let is_a_part = matches!(symbol, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
        if !(is_joined
            || is_a_part
            || symbol.is_whitespace()
            || ",:'\"[](){}|│".contains(symbol)
            || between.contains(symbol))
        {
            found.push(symbol);
        }
        is_joined = symbol == '\u{200d}';
    }
    found
}

/// The longest run of these symbols in a line, whatever marks and numbers part them.
/// A letter that starts a word is no symbol, and nor is one in a key, as in `P = pirate`.
pub fn cells(line: &str, symbols: &str) -> Vec<char> {
    let is_foreign = |symbol: char| symbol.is_alphabetic() && !symbols.contains(symbol);
    let mut runs = vec![Vec::new()];
    for (index, symbol) in line.char_indices() {
        let rest = &line[index + symbol.len_utf8()..];
        let starts_a_word = symbol.is_alphabetic() && rest.starts_with(is_foreign);
        let is_explained = symbols.contains(symbol) && rest.trim_start().starts_with('=');
        if is_foreign(symbol) || starts_a_word || is_explained {
            runs.push(Vec::new());
        } else if symbols.contains(symbol) {
            let last = runs.len() - 1;
            runs[last].push(symbol);
        }
    }
    runs.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_found_in_any_notation() {
        for text in [
            "£1,234.50",
            "1234.5.",
            "2 1.234,50 €",
            "1 234,5",
            "x-1234.50 3",
            "1234.5000000002",
            "1.2345E3",
            "1.2345e+03",
        ] {
            assert!(shows(text, 1234.5, 0.001), "{text}");
        }
        assert!(
            shows("7,83,40,000 km", 78_340_000.0, 0.0) && shows("78'340'000.00", 78_340_000.0, 0.0)
        );
    }

    #[test]
    fn a_part_of_a_number_is_not_found() {
        for text in
            ["258.75", "258,75", "1258", "1,258", "0.258", "2580", "is -258", "25 8", "25,8,"]
        {
            assert!(!shows(text, 258.0, 0.001), "{text}");
        }
    }

    #[test]
    fn words_part_where_a_reader_would_part_them() {
        let found = words("Don't: teamsDave,'Jo''Zoë' SAM");
        assert_eq!(
            found,
            [(0, "Don't"), (7, "teams"), (12, "Dave"), (18, "Jo"), (22, "Zoë"), (28, "SAM")]
        );
    }

    #[test]
    fn cells_are_found_in_any_layout() {
        for line in [
            "#TP#",
            "Pick: ['#', 'T', 'P', '#'] Treasure!",
            "H#TP# TOTAL",
            "|#|T|P|#| (P = pirate)",
            "0:# 1:T 2:P 3:#",
        ] {
            assert_eq!(cells(line, "#PT"), ['#', 'T', 'P', '#'], "{line}");
        }
    }

    #[test]
    fn a_list_over_several_lines_is_one() {
        assert_eq!(lines("a\nSea [\n 1,\n 2\n]b\n[\nc"), ["a", "Sea [\n 1,\n 2\n]", "b", "[", "c"]);
    }

    #[test]
    fn a_cell_may_be_any_character() {
        assert_eq!(symbols("1: ['#', '🏴‍☠️', '$'] |é|", "1"), ['#', '🏴', '$', 'é']);
    }

    #[test]
    fn colours_and_padding_make_no_difference() {
        assert_eq!(plain("\x1b[1;32ma\x1b[0m\0\r\nb\rc"), "a\nb\nc");
        assert_eq!(shape("a  12,\n\n  3 b"), "a #,\n\n# b");
        assert_eq!(mentions("LAPTOP, laptops", "Laptop"), 2);
        assert_eq!(integers("d20: -7"), [20, 7]);
    }
}
