//! Words for a terminal.

use std::env;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write as _};

/// What `check` says when it is given no attempt, so that nobody takes our passes for theirs.
pub const CHECKING_OUR_PROGRAMS: &str =
    "This checks our own programs. To check yours, put its file after the problem's name.";

/// Spells out all that a terminal would obey or hide: control codes, odd
/// spaces, and bytes that are not UTF-8.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '"' | '\'' => text.push(character),
                // An accent or a vowel sign that sits on a letter is part of it.
                _ if text.ends_with(char::is_alphabetic) && is_a_mark(character) => {
                    text.push(character);
                }
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// `escape_debug` spells out a combining mark only at the start of a string.
fn is_a_mark(character: char) -> bool {
    let is_a_selector = matches!(character, '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
    !character.is_ascii() && !is_a_selector && format!("a{character}").escape_debug().count() == 2
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Points from a name that is no problem's to the nearest one, if one is near. `command`
/// is what the user types to start the judge.
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>, command: &str) -> String {
    let name = name.to_lowercase();
    let distance = |known: &str| {
        if known.contains(&name) { 0 } else { strsim::damerau_levenshtein(known, &name) }
    };
    match known.min_by_key(|known| distance(known)) {
        Some(nearest) if distance(nearest) <= nearest.len() / 2 => {
            format!("did you mean {nearest}?")
        }
        _ => format!("`{command} list` shows them all."),
    }
}

/// Writes lines to stderr, with any control codes in them spelt out.
pub fn note(text: &str) {
    for line in text.lines() {
        let _ = writeln!(io::stderr(), "{}", visible(line));
    }
}

/// Whether stdout is a terminal that obeys escape codes.
pub fn obeys_codes() -> bool {
    // On Windows, asking is also what makes the console obey them.
    #[cfg(windows)]
    if !console::Term::stdout().features().colors_supported() {
        return false;
    }
    io::stdout().is_terminal()
}

/// Whether to print in colour, which `NO_COLOR` turns off.
pub fn uses_colour() -> bool {
    obeys_codes() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A person's name as it is written, but for control codes. Many scripts need joiners,
/// wide spaces and marks of direction.
pub fn name(text: &str) -> String {
    let is_obeyed = |symbol: char| {
        symbol.is_control()
            || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}'..='\u{ffff}')
    };
    let spelt = |it: char| if is_obeyed(it) { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(spelt).collect()
}

/// What a terminal would show, without the codes that colour it or move its cursor.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        plain += match piece.split_at_checked(1) {
            Some(("[", rest)) => {
                rest.split_once(|end| ('@'..='~').contains(&end)).unwrap_or_default().1
            }
            Some(("]", rest)) => rest.split_once('\x07').unwrap_or_default().1,
            // These choose a character set, as `tput sgr0` does.
            Some(("(" | ")", rest)) => rest.get(1..).unwrap_or_default(),
            Some((_, rest)) => rest,
            None => piece,
        };
    }
    plain.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\x07', '\x0c'], "")
}

/// A text of a few lines as one printable line, with " / " between them.
pub fn in_one_line(text: &str) -> String {
    text.lines().map(name).collect::<Vec<_>>().join(" / ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_script_and_plain_text_loses_its_colours() {
        assert_eq!(name("山田\u{3000}太郎\u{200c}\x1b\n"), "山田\u{3000}太郎\u{200c}\\u{1b}\\n");
        assert_eq!(
            plain("\x1b[1;32ma\x1b(B\x1b[0m\x1b[2J\x1bc\x1b]0;title\x07\r\nb\rc"),
            "a\nb\nc"
        );
    }

    #[test]
    fn hidden_characters_are_spelt_out() {
        assert_eq!(
            visible("é \"a\" \\ \t\r\x1b[0m\u{a0}\u{ffff}"),
            r#"é "a" \ \t\r\u{1b}[0m\u{a0}\u{ffff}"#
        );
        assert_eq!(visible("Chloe\u{301} \u{301}"), "Chloe\u{301} \\u{301}");
        assert_eq!(visible(b"a\xff\0"), r"a\xff\0");
    }
}
